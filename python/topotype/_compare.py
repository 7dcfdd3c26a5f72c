"""`topotype.compare`."""
