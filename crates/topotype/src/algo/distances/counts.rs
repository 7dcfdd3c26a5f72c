//! How many nodes lie at each distance from some sources.

use fearless_simd::dispatch;

use super::padded::PaddedSteps;
use super::search::{Search, Sources, Visitor};
use crate::algo::batches::Batch;
use crate::algo::layout::Steps;
use crate::base::simd::outgrows_cache;
use crate::graph::{Adjacency, Node};
use crate::{Context, Result, refuse};

/// How many nodes lie at each distance from the `sources`, summed over them. Entry 0 counts the sources.
///
/// One pass over the graph serves 64 sources.
///
/// ```
/// # use topotype::{Context, Graph, algo::distances};
/// # let context = Context::default();
/// let graph = Graph::from_edges(3, &[[0, 1], [1, 2]], false, &context)?;
/// assert_eq!(distances::distance_counts(graph.adjacency(), &[0, 1], &context)?, [2, 3, 1]);
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn distance_counts(adjacency: &Adjacency, sources: &[Node], context: &Context) -> Result<Vec<u64>> {
    Ok(distance_counts_of_each(adjacency, &[sources], context)?.swap_remove(0))
}

/// The [`distance_counts`] of several sets of sources, which share their passes.
pub(crate) fn distance_counts_of_each(
    adjacency: &Adjacency,
    sets: &[&[Node]],
    context: &Context,
) -> Result<Vec<Vec<u64>>> {
    sets.iter().try_for_each(|sources| check_sources(adjacency, sources))?;
    let words =
        Vec::from_iter(sets.iter().enumerate().flat_map(|(set, all)| all.chunks(64).map(move |word| (set, word))));
    let is_wide = words.len() > 1 && !outgrows_cache(4 * adjacency.node_count());
    let count = if is_wide { count_by_level::<4> } else { count_by_level::<1> };
    let mut counts = vec![Vec::new(); sets.len()];
    count(adjacency, &words, &mut counts, context)?;
    Ok(counts)
}

/// Searches from `words` of up to 64 sources, and adds what each finds to the `counts` of the set that it names.
fn count_by_level<const WORDS: usize>(
    adjacency: &Adjacency,
    words: &[(usize, &[Node])],
    counts: &mut [Vec<u64>],
    context: &Context,
) -> Result<()> {
    let padded = PaddedSteps::of(Steps::symmetric(adjacency));
    let search = |space: &mut Search<WORDS>, words: &[(usize, &[Node])]| {
        let (mut sources, mut by_level) =
            (Vec::new(), ByLevel { lanes: [0; WORDS], current: [0; WORDS], counts: Vec::new() });
        for (word, (_, own)) in words.iter().enumerate() {
            // Lanes that are left over repeat a source, and are not counted.
            sources.resize(64 * word, own[0]);
            sources.extend_from_slice(own);
            (by_level.lanes[word], by_level.current[word]) = (u64::MAX >> (64 - own.len()), own.len() as u64);
        }
        by_level.end_level();
        let batch = Batch { sources, scope: adjacency.nodes(), share: 0.0 };
        dispatch!(context.simd(), _ => space.run(&padded, &batch, &mut by_level));
        Ok((Vec::from_iter(words.iter().map(|&(set, _)| set)), by_level.counts))
    };
    let add = |(sets, levels): (Vec<usize>, Vec<[u64; WORDS]>)| {
        for (word, set) in sets.into_iter().enumerate() {
            let (whole, depth) = (&mut counts[set], levels.partition_point(|level| level[word] > 0));
            whole.resize(whole.len().max(depth), 0);
            whole.iter_mut().zip(&levels).for_each(|(whole, level)| *whole += level[word]);
        }
        Ok(())
    };
    let context = context.sized_for(words.len() * adjacency.entry_count() * 4);
    context.fold_with(words.chunks(WORDS), || Search::new(adjacency.node_count()), search, add)
}

pub(crate) fn check_sources(adjacency: &Adjacency, sources: &[Node]) -> Result<()> {
    if let Some(source) = sources.iter().find(|source| !adjacency.nodes().contains(source)) {
        refuse!("the source {source} is not among the {} nodes, which are numbered from 0", adjacency.node_count());
    }
    Ok(())
}

/// Counts for each word of sources.
struct ByLevel<const WORDS: usize> {
    lanes: Sources<WORDS>,
    current: [u64; WORDS],
    counts: Vec<[u64; WORDS]>,
}

impl<const WORDS: usize> Visitor<WORDS> for ByLevel<WORDS> {
    #[inline(always)]
    fn reach(&mut self, _: Node, sources: &Sources<WORDS>) {
        for word in 0..WORDS {
            self.current[word] += u64::from((sources[word] & self.lanes[word]).count_ones());
        }
    }

    #[inline(always)]
    fn end_level(&mut self) {
        self.counts.push(std::mem::replace(&mut self.current, [0; WORDS]));
    }
}
