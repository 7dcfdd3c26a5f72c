"""`topotype.generate`."""
