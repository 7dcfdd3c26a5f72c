"""`topotype.study_walks`."""
