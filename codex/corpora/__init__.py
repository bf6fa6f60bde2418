"""Readers of the public corpora that training and evaluation share."""
