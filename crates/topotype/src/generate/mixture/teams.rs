//! Teams: cliques of nodes that are near in the layout and have enough ends free, as co-authors form.

use rand::seq::SliceRandom;

use super::laws::weibull;
use super::wiring::Wiring;
use crate::Result;
use crate::generate::draw::Coin;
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
        if wiring.pairs.len() + pairs_of(size as f64) as usize / 2 < goal {
            of_size(wiring, size, goal, reach)?;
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

/// Founds teams of one size until there are about `goal` edges, or no node has room.
fn of_size(wiring: &mut Wiring, size: usize, goal: usize, reach: Coin) -> Result<()> {
    let need = size as u32 - 1;
    let seats = |(node, &free): (Node, &u32)| std::iter::repeat_n(node, (free / need) as usize);
    let seats: Vec<Node> = (0..).zip(&wiring.free).flat_map(seats).collect();
    let (mut order, mut team): (Vec<_>, Vec<Node>) = ((0..seats.len() as u32).collect(), Vec::new());
    order.shuffle(&mut wiring.rng);
    for founder in order {
        if wiring.pairs.len() + pairs_of(size as f64) as usize / 2 >= goal {
            break;
        }
        wiring.tick()?;
        team.clear();
        let mut step = 0;
        for _ in 0..12 * size {
            let offset = if step % 2 == 1 { 1 + step / 2 } else { seats.len() - step / 2 % seats.len() };
            let node = seats[(founder as usize + offset) % seats.len()];
            if wiring.free[node as usize] >= need && !team.contains(&node) {
                team.push(node);
            }
            if team.len() == size || team.is_empty() {
                break;
            }
            step += 1 + reach.gap(&mut wiring.rng);
        }
        for (index, &u) in team.iter().enumerate() {
            team[..index].iter().for_each(|&v| _ = wiring.join(u, v));
        }
    }
    Ok(())
}
