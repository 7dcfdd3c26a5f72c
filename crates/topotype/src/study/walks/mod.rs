//! Silva and Costa's study of walks.
