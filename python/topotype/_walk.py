"""`topotype.walk`."""
