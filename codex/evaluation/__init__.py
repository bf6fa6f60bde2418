"""Scores on benchmarks, one module for each."""
