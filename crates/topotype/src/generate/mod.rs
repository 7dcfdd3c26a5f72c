//! Models of networks, and samples from them.
