"""`topotype.metrics`."""
