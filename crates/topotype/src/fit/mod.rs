//! Fitting models and mixtures.
