//! The chain for arcs, where a matrix of them stays in cache. It makes the general chain's very trials, but sooner.
//!
//! An arc's tail never moves, so it is kept as the start of its row, and a pair's place is one sum.

use std::hint::select_unpredictable;

use fearless_simd::dispatch;

use super::Chain;
use crate::Result;
use crate::graph::Node;

/// Up to this many nodes, a pair gets a byte, which takes 256 kB. Bits would share so few words that trials would wait
/// for each other's writes.
const MOST_NODES_IN_BYTES: usize = 512;

/// Runs the chain on its arcs among fewer than 2^16 `nodes`, and never makes a loop.
pub fn swap_heads(chain: &mut Chain<'_>, nodes: usize) -> Result<()> {
    if nodes <= MOST_NODES_IN_BYTES {
        run::<bool>(chain, nodes)
    } else {
        dispatch!(chain.context.simd(), _simd => run::<u32>(chain, nodes))
    }
}

#[inline(always)]
fn run<W: Word>(chain: &mut Chain<'_>, nodes: usize) -> Result<()> {
    assert!(nodes < 1 << 16 && chain.pairs.as_flattened().iter().all(|&end| (end as usize) < nodes));
    let mut words = vec![W::default(); (nodes * nodes).div_ceil(W::PAIRS)];
    let rows: Vec<u32> = chain.pairs.iter().map(|&[tail, _]| tail * nodes as u32).collect();
    let mut heads: Vec<Node> = chain.pairs.iter().map(|&[_, head]| head).collect();
    let loops = (0..nodes).map(|node| node * nodes + node);
    for place in loops.chain(rows.iter().zip(&heads).map(|(row, head)| (row + head) as usize)) {
        words[place / W::PAIRS].insert(place);
    }
    chain.each_block(
        #[inline(always)]
        |_, first, partners| {
            let (words, rows, heads) = (words.as_mut_slice(), rows.as_slice(), &mut heads[..rows.len()]);
            assert!(first + partners.len() <= rows.len());
            for (arc, &end) in (first..).zip(partners) {
                let partner = end as usize / 2;
                let (a, b, c, d) = (rows[arc], heads[arc], rows[partner], heads[partner]);
                let places = [(a + d) as usize, (c + b) as usize, (a + b) as usize, (c + d) as usize];
                // SAFETY: every tail and head is below `nodes`, as asserted, so each place is below `nodes * nodes`.
                let done = unsafe { W::exchange(words, places) };
                heads[arc] = select_unpredictable(done, d, b);
                heads[partner] = select_unpredictable(done, b, d);
            }
        },
    )?;
    chain.pairs.iter_mut().zip(heads).for_each(|(arc, head)| arc[1] = head);
    Ok(())
}

/// What holds some of the matrix's pairs.
trait Word: Copy + Default {
    const PAIRS: usize;

    fn insert(&mut self, place: usize);

    /// Moves the arcs at the last two places to the first two, if those are free, and says whether it did.
    ///
    /// # Safety
    ///
    /// Each place must be below `PAIRS * words.len()`.
    unsafe fn exchange(words: &mut [Self], places: [usize; 4]) -> bool;
}

impl Word for bool {
    const PAIRS: usize = 1;

    #[inline(always)]
    fn insert(&mut self, _: usize) {
        *self = true;
    }

    #[inline(always)]
    unsafe fn exchange(words: &mut [Self], [one, other, old, older]: [usize; 4]) -> bool {
        // SAFETY: the caller keeps the places within the words.
        unsafe {
            let (has_one, has_other) = (*words.get_unchecked(one), *words.get_unchecked(other));
            let free = !(has_one | has_other);
            *words.get_unchecked_mut(one) = has_one | free;
            *words.get_unchecked_mut(other) = has_other | free;
            *words.get_unchecked_mut(old) = !free;
            *words.get_unchecked_mut(older) = !free;
            free
        }
    }
}

impl Word for u32 {
    const PAIRS: usize = 32;

    #[inline(always)]
    fn insert(&mut self, place: usize) {
        *self |= 1 << (place % 32);
    }

    #[inline(always)]
    unsafe fn exchange(words: &mut [Self], places @ [one, other, ..]: [usize; 4]) -> bool {
        // SAFETY: the caller keeps the places within the words.
        unsafe {
            let free =
                !(words.get_unchecked(one / 32) >> (one % 32) | words.get_unchecked(other / 32) >> (other % 32)) & 1;
            for place in places {
                *words.get_unchecked_mut(place / 32) ^= free << (place % 32);
            }
            free == 1
        }
    }
}
