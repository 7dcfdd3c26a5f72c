//! Steering: rewiring a sample's largest component until some of its statistics meet stored targets.
//!
//! A model gives a sample its mechanisms, but real networks differ from any model in many small ways. Steering mends
//! those by local moves: first the degrees, and then by swaps all else. The component keeps its nodes and its number of
//! edges, and stays connected. The work is counted, not timed, so one seed gives one result.

mod broad;
mod degrees;
mod ends;
mod forecast;
mod global;
mod goal;
mod load;
mod local;
mod path;
mod plan;
mod proposal;
mod swaps;
#[cfg(test)]
mod tests;

use fearless_simd::dispatch;

use self::broad::Outline;
use self::degrees::Moments;
use self::global::Surveyor;
use self::goal::{About, Statistic};
use self::local::Ledger;
use super::modes::{is_two_mode, sides_of};
use crate::base::random::stream;
use crate::base::stats::mean;
use crate::generate::draw::Pair;
use crate::graph::{Adjacency, Components};
use crate::{Context, Result, refuse};

pub use goal::Targets;

/// A larger component is not steered: the work allowed would move too few of its edges to matter.
pub const MOST_EDGES: usize = 250_000;
/// Nor is one with fewer nodes, in which no swap is possible.
const FEWEST_NODES: usize = 4;
/// A target is the mean of this many measurements, since communities and sources are drawn at random.
const MEASUREMENTS: usize = 4;

fn all() -> impl Iterator<Item = About> {
    let of_degrees = degrees::STATISTICS.iter().chain(&degrees::OF_SECOND_MODE).map(|row| row.about);
    let of_swaps = local::STATISTICS.map(|row| row.about).into_iter().chain(global::STATISTICS.map(|row| row.about));
    of_degrees.chain(of_swaps).chain(broad::STATISTICS.iter().chain(&broad::OF_SMALL).map(|row| row.about))
}

fn is_steerable(main: &Adjacency) -> bool {
    main.node_count() >= FEWEST_NODES && main.edge_count() <= MOST_EDGES
}

/// Up to `room` targets that describe a connected network, the most telling first.
pub fn targets_of(
    main: &Adjacency,
    sides: Option<&[bool]>,
    room: usize,
    seed: u64,
    context: &Context,
) -> Result<Targets> {
    fn read<S>(table: &[Statistic<S>], states: &[S]) -> Vec<(About, f64)> {
        table.iter().map(|row| (row.about, mean(&Vec::from_iter(states.iter().map(row.value))))).collect()
    }
    if !is_steerable(main) {
        return Ok(Targets::new());
    }
    let (rng, mut ledger) = (&mut stream(seed, 0), Ledger::new(main, context)?);
    let (mut surveyor, mut means, mut shapes) = (Surveyor::new(main.node_count(), rng), Vec::new(), Vec::new());
    dispatch!(context.simd(), simd => surveyor.survey(simd, &ledger.ends));
    for _ in 0..MEASUREMENTS {
        ledger.find_communities(rng, context)?;
        means.push(ledger.means);
        for _ in 0..MEASUREMENTS {
            surveyor.choose_sources(rng);
            shapes.extend(dispatch!(context.simd(), simd => surveyor.survey(simd, &ledger.ends)));
        }
    }
    let moments = [Moments::of(main, sides)];
    let of_second_mode = sides.map_or_else(Vec::new, |_| read(&degrees::OF_SECOND_MODE, &moments));
    let mut found = [read(&degrees::STATISTICS, &moments), of_second_mode].concat();
    found.extend(read(&local::STATISTICS, &means).into_iter().chain(read(&global::STATISTICS, &shapes)));
    let outline = |task| Outline::of(main, shapes[0].depth(), &mut stream(seed, 1 + task as u64), context);
    let outlines = context.map(0..MEASUREMENTS, outline)?;
    found.extend(read(&broad::STATISTICS, &outlines));
    if broad::is_small(main) {
        found.extend(read(&broad::OF_SMALL, &outlines));
    }
    found.retain(|(about, _)| !(about.needs_triangles && sides.is_some()));
    found.sort_by_key(|(about, _)| about.tier);
    let stored = |(about, value): (About, f64)| (about.name.to_owned(), (value * 1e5).round() / 1e5 + 0.0);
    Ok(found.into_iter().take(room).map(stored).collect())
}

/// Refuses a target that is not known, or is no number.
pub fn check(targets: &Targets) -> Result<()> {
    for (name, value) in targets {
        if all().all(|about| about.name != name) {
            refuse!("there is no target {name:?}; there are {}", Vec::from_iter(all().map(|one| one.name)).join(", "));
        }
        if !value.is_finite() {
            refuse!("the target {name:?} is {value}, but must be a finite number");
        }
    }
    Ok(())
}

/// Drops the targets that hold at only one size.
pub fn keep_size_free(targets: &mut Targets) {
    targets.retain(|name, _| all().any(|about| about.name == name && about.is_size_free));
}

/// The edges of a sample, once its largest component is steered. `second_mode` is the share of its nodes in that mode.
pub fn steer(
    sample: &Adjacency,
    second_mode: Option<f64>,
    targets: &Targets,
    seed: u64,
    context: &Context,
) -> Result<Vec<Pair>> {
    let (components, mut pairs) = (Components::of(sample), sample.edge_list());
    let (members, rng) = (components.largest(), &mut stream(seed, 0));
    let main = sample.induced(members);
    if !is_steerable(&main) {
        return Ok(pairs);
    }
    let sides = second_mode.map(|share| sides_of(&main, share)).filter(|sides| is_two_mode(&main, sides));
    let slid = degrees::steer(&main, sides.as_deref(), targets, rng, context)?;
    let main = Adjacency::undirected(members.len(), &slid, context)?;
    let swapped = swaps::steer(&main, sides.as_deref(), targets, rng, context)?;
    pairs.retain(|&[u, _]| components.holding(u) != components.holding(members[0]));
    pairs.extend(swapped.into_iter().map(|pair| pair.map(|node| members[node as usize])));
    Ok(pairs)
}
