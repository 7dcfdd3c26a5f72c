//! How long the chain must run to forget where it began.
//!
//! Ten trials an edge are plenty for most networks, but most swaps are refused at a hub that is tied to much of the
//! network. While a chain remembers its start, it goes on losing the starting edges faster than it regains them.

use super::rewired;
use crate::base::random::stream;
use crate::graph::Adjacency;
use crate::{Context, Result};

const LEAST: usize = 10;
/// The search ends here, and a result that reaches it says so.
pub const MOST_TRIALS: usize = 1280;
const RUNS: u64 = 3;
/// How many standard errors of drift count as memory.
const DRIFT: f64 = 2.5;

/// The swap trials for each edge that this graph needs: 10, doubled until half as many are seen to be enough.
pub fn sufficient_trials(ties: &Adjacency, sides: Option<&[bool]>, context: &Context) -> Result<usize> {
    let mut trials = LEAST;
    while trials < MOST_TRIALS && remembers(ties, sides, trials / 2, context)? {
        trials *= 2;
    }
    Ok(trials)
}

/// McNemar's test of whether the starting edges are still being lost between `trials` and four times as many.
fn remembers(ties: &Adjacency, sides: Option<&[bool]>, trials: usize, context: &Context) -> Result<bool> {
    let stage = context.stage("timing the swap chain", RUNS as usize);
    let (mut lost, mut regained) = (0.0, 0.0_f64);
    let run = |(): &mut (), run| {
        let mut rng = stream(trials as u64, run);
        let early = rewired(ties, sides, trials as f64, &mut rng, context)?;
        let late = rewired(&early, sides, 3.0 * trials as f64, &mut rng, context)?;
        let states = ties.edges().map(|[u, v]| (early.contains(u, v), late.contains(u, v)));
        Ok(states.fold((0u32, 0u32), |(lost, regained), (was, is)| {
            (lost + u32::from(was & !is), regained + u32::from(is & !was))
        }))
    };
    context.fold(
        0..RUNS,
        || (),
        run,
        |counts| {
            (lost, regained) = (lost + f64::from(counts.0), regained + f64::from(counts.1));
            stage.advance(1);
            Ok(())
        },
    )?;
    Ok(lost - regained > DRIFT * (lost + regained).sqrt())
}
