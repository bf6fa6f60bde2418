"""What learned stages share: the model file and the CRF decoder."""
