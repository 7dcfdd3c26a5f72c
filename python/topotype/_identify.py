"""`topotype.identify`."""
