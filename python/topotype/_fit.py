"""`topotype.fit`."""
