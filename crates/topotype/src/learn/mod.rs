//! Classifiers and cross-validation on labelled tables.
