//! Differences between two groups of networks.
