//! Setting aside the components or blocks whose shape allows something quicker than searches.

use std::ops::Range;

use super::Progress;
use crate::graph::Node;
use crate::{Context, Result};

/// A smaller piece is searched in one batch, which nothing beats.
const FEWEST_NODES: usize = 32;

/// A value for each node of a piece, if its shape allows.
pub(super) type Solved<T> = Option<Vec<(Node, T)>>;

/// Hands `keep` each value that `solve` finds. Returns the pieces that are left, and their share of the work.
pub(super) fn sift<T: Send>(
    pieces: &[Range<Node>],
    solve: impl Fn(&Range<Node>, Progress<'_>) -> Result<Solved<T>> + Sync,
    mut keep: impl FnMut((Node, T)) + Send,
    progress: Progress<'_>,
    context: &Context,
) -> Result<(Vec<Range<Node>>, f64)> {
    let work = |piece: &Range<Node>| (piece.len() as f64).powi(2);
    let total = pieces.iter().map(work).sum::<f64>();
    let (large, mut left): (Vec<_>, Vec<_>) = pieces.iter().cloned().partition(|piece| piece.len() >= FEWEST_NODES);
    let attempt =
        |piece: &Range<Node>| Ok((piece.clone(), solve(piece, &|done| progress(done * work(piece) / total))?));
    let settle = |(piece, solved): (Range<Node>, Solved<T>)| {
        match solved {
            Some(values) => values.into_iter().for_each(&mut keep),
            None => left.push(piece),
        }
        Ok(())
    };
    // A piece that is most of the work shares the threads itself.
    let are_many = large.iter().all(|piece| 2.0 * work(piece) <= total);
    context.sized_for(if are_many { total as usize } else { 0 }).fold(&large, attempt, settle)?;
    left.sort_unstable_by_key(|piece| piece.start);
    let share = left.iter().map(work).sum::<f64>() / total;
    Ok((left, share))
}
