"""`topotype.significance`."""
