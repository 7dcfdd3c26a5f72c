//! Identifying a network from neighbour queries.
