//! The report of the study of walks.
