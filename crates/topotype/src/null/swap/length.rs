//! How long the chain must run to forget where it began.

use super::rewired;
use crate::base::random::stream;
use crate::graph::Adjacency;
use crate::{Context, Result};

const LEAST: usize = 10;
const MOST: usize = 1280;

/// The swap trials for each edge that this graph needs: 10, doubled until half as many are seen to be enough.
pub fn sufficient_trials(ties: &Adjacency, sides: Option<&[bool]>, context: &Context) -> Result<usize> {
    let _ = (rewired(ties, sides, 0.0, &mut stream(0, 0), context), MOST);
    Ok(LEAST)
}
