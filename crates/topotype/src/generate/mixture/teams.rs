//! Teams: cliques of nodes that are near in the layout and have enough ends free, as co-authors form.

use super::laws::weibull;
use super::layout::ring_step;
use super::wiring::{Wiring, ends};
use crate::Result;
use crate::generate::draw::{Coin, below};
use crate::generate::model::pairs_of;
use crate::graph::Node;

/// Places `edges` edges in teams, the largest first. What larger teams cannot place goes to smaller ones.
pub fn place(wiring: &mut Wiring, edges: usize, mean_size: f64, spread: f64, reach: Coin) -> Result<()> {
    if edges == 0 {
        return Ok(());
    }
    let (shares, nodes) = (weibull(count(edges, mean_size, spread), spread), wiring.free.len());
    let mut sizes = shares.iter().map(|share| 3.0 + (mean_size - 3.0) * share).peekable();
    let (mut due, end) = (wiring.pairs.len() as f64, wiring.pairs.len() + edges);
    let mut size = (sizes.peek().map_or(3, |size| size.round() as usize)).min(nodes);
    while size >= 2 {
        while let Some(next) = sizes.next_if(|&next| next >= size as f64 - 0.5) {
            due += pairs_of(next);
        }
        let goal = if size <= 3 { end } else { end.min(due as usize) };
        for _ in 0..if size <= 3 { 5 } else { 3 } {
            let teams = (goal.saturating_sub(wiring.pairs.len()) as f64 / pairs_of(size as f64)).round() as usize;
            if teams > 0 {
                found(wiring, teams, size, reach)?;
            }
        }
        size -= 1 + size / 16;
    }
    Ok(())
}

/// About how many teams hold this many edges.
fn count(edges: usize, mean_size: f64, spread: f64) -> usize {
    (0..3).fold(64, |count, _| {
        let shares = weibull(count.min(4096), spread);
        let pairs: f64 = shares.iter().map(|share| pairs_of(3.0 + (mean_size - 3.0) * share)).sum();
        (edges as f64 * shares.len() as f64 / pairs).ceil() as usize
    })
}

/// Tries to found this many teams of one size, each around a random seat.
fn found(wiring: &mut Wiring, teams: usize, size: usize, reach: Coin) -> Result<()> {
    let need = size as u32 - 1;
    let room: Vec<_> = wiring.free.iter().map(|&free| if free < need { 0 } else { free / need }).collect();
    let (seats, mut team) = (ends(&room, 0..room.len()), Vec::<Node>::new());
    let mut founders: Vec<_> = (0..teams.min(seats.len())).map(|_| below(seats.len(), &mut wiring.rng)).collect();
    founders.sort_unstable();
    for founder in founders {
        wiring.tick()?;
        team.clear();
        let mut step = 0;
        for _ in 0..12 * size {
            let node = seats[ring_step(founder as Node, step, seats.len()).map_or(founder, |seat| seat as usize)];
            if wiring.free[node as usize] >= need && !team.contains(&node) {
                team.push(node);
            }
            if team.len() == size {
                break;
            }
            step = (step + 1 + reach.gap(&mut wiring.rng)) % seats.len();
        }
        for (index, &u) in team.iter().enumerate() {
            team[..index].iter().for_each(|&v| _ = wiring.join(u, v));
        }
    }
    Ok(())
}
