"""`topotype.study_types`."""
