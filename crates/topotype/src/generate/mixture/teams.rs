//! Teams: cliques of nodes that are near in the layout and have enough ends free, as co-authors form.

use std::hint::select_unpredictable;

use super::laws::{Gaps, weibull};
use super::layout::on_ring;
use super::wiring::{Counts, Wiring, list_ends};
use crate::Result;
use crate::generate::draw::below;
use crate::generate::numbers::pairs_of;
use crate::graph::{Node, ones};

/// The smallest team that the law gives. Pairs only make up what is left.
const SMALLEST: f64 = 3.0;

/// Places `edges` edges in teams, the largest first. What larger teams cannot place goes to smaller ones.
pub fn place(wiring: &mut Wiring, edges: usize, mean_size: f64, spread: f64, gaps: &Gaps) -> Result<()> {
    if edges == 0 {
        return Ok(());
    }
    let mut sizes = sizes(count(edges, mean_size, spread), mean_size, spread).peekable();
    let (mut due, end) = (wiring.pairs.len() as f64, wiring.pairs.len() + edges);
    let mut size = sizes.peek().map_or(SMALLEST, |size| size.round()).min(wiring.nodes().len() as f64) as usize;
    while size >= 2 {
        while let Some(next) = sizes.next_if(|&next| next >= size as f64 - 0.5) {
            due += pairs_of(next);
        }
        let goal = if size <= 3 { end } else { end.min(due as usize) };
        wiring.begin(goal.saturating_sub(wiring.pairs.len()));
        let teams = wiring.missing() as f64 / pairs_of(size as f64);
        if teams >= 0.5 {
            // Teams that are rare are not shared out among districts, and their members may lie far apart.
            let span = wiring.nodes().len() as f64 / teams * gaps.reach as f64;
            wiring.locally(span as usize, |wiring| found_all(wiring, size, gaps))?;
        }
        size -= 1 + size / 16;
    }
    Ok(())
}

fn sizes(count: usize, mean_size: f64, spread: f64) -> impl ExactSizeIterator<Item = f64> {
    weibull(count, spread).into_iter().map(move |share| SMALLEST + (mean_size - SMALLEST) * share)
}

/// About how many teams hold this many edges.
fn count(edges: usize, mean_size: f64, spread: f64) -> usize {
    (0..3).fold(64, |count, _| {
        let sizes = sizes(count.min(4096), mean_size, spread);
        (edges as f64 * sizes.len() as f64 / sizes.map(pairs_of).sum::<f64>()).ceil() as usize
    })
}

/// Places the current part in teams of one size. A node has a seat for each such team that its free ends allow.
fn found_all(wiring: &mut Wiring, size: usize, gaps: &Gaps) -> Result<()> {
    let (goal, need) = (wiring.pairs.len() + wiring.missing(), size as u32 - 1);
    let (mut able, mut seats, mut team) = (with_at_least(need, &wiring.free), Vec::new(), vec![(0, 0); size]);
    let pairs = pairs_of(size as f64);
    let negligible = wiring.missing() as f64 / pairs / 32.0;
    // A team is founded whole, even if it overshoots the goal.
    wiring.begin(usize::MAX);
    for _ in 0..if size <= 3 { 5 } else { 3 } {
        let teams = (goal.saturating_sub(wiring.pairs.len()) as f64 / pairs).round() as usize;
        if teams <= negligible as usize {
            break;
        }
        able.iter_mut().for_each(|(node, seats)| *seats = wiring.free[*node] / need);
        list_ends(able.iter().copied(), &mut seats);
        let mut founders: Vec<_> =
            (0..teams.min(seats.len())).map(|_| below(seats.len(), &mut wiring.rng) as Node).collect();
        founders.sort_unstable();
        for founder in founders {
            let found = gather(wiring, &seats, founder, gaps, &mut team);
            wiring.tick(found * size)?;
            wiring.prefetch(team[..found].iter().map(|&(node, _)| node));
            for (index, &(u, _)) in team[..found].iter().enumerate() {
                team[..index].iter().for_each(|&(v, _)| _ = wiring.join([u, v]));
            }
        }
    }
    Ok(())
}

/// The nodes whose count is at least `least`, each beside a 0. Few can join a large team, so this looks at runs.
fn with_at_least(least: u32, free: &Counts) -> Vec<(Node, u32)> {
    let mut nodes = Vec::new();
    for (first, run) in (free.first..).step_by(32).zip(free.counts.chunks(32)) {
        if run.iter().fold(false, |any, &count| any | (count >= least)) {
            let bits = run.iter().rev().fold(0, |bits, &count| bits << 1 | u64::from(count >= least));
            nodes.extend(ones(bits).map(|place| (first + place as Node, 0)));
        }
    }
    nodes
}

/// Fills `team` from the seats around the founder's, with each member's free ends, and says how far it got.
fn gather(wiring: &mut Wiring, seats: &[Node], founder: Node, gaps: &Gaps, team: &mut [(Node, u32)]) -> usize {
    let (mut rng, mut step, mut found) = (wiring.rng.clone(), 0, 0);
    for _ in 0..12 * team.len() {
        let seat = on_ring(founder, step, seats.len());
        // A district is only an arc of the ring: its two ends do not meet.
        let is_beyond = wiring.is_district & (seat.abs_diff(founder) as usize > 1 + step / 2);
        let node = seats[if is_beyond { founder } else { seat } as usize];
        // A member's ends are hidden meanwhile, so that its other seats do not count.
        let ends = wiring.free[node];
        let joins = ends as usize + 1 >= team.len();
        (team[found], wiring.free[node]) = ((node, ends), select_unpredictable(joins, 0, ends));
        found += usize::from(joins);
        if found == team.len() {
            break;
        }
        step += 1 + gaps.draw(&mut rng) as usize;
        if step >= seats.len() {
            step %= seats.len();
        }
    }
    team[..found].iter().for_each(|&(node, ends)| wiring.free[node] = ends);
    wiring.rng = rng;
    found
}
