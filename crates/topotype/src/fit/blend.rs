//! Fitting the mixture: pairs of parts first, then all parts, and then as few as fit as well.

use std::collections::BTreeSet;

use super::intervals::Blend;
use super::likeness::Main;
use super::part::Part;
use super::recipe::{Recipe, parts, shares};
use super::score::score;
use super::search::{Schedule, Search, Space};
use super::target::{Simulator, Target};
use crate::Result;
use crate::base::random::derive;

// Set by hand. `benches/recovery.py shares` measures what they recover.

/// A stage of the fit: its share of the simulations, and the first and last radius of its searches.
#[derive(Clone, Copy)]
struct Round {
    budget: f64,
    radii: [f64; 2],
}

const PAIRS: Round = Round { budget: 0.13, radii: [0.16, 0.10] };
const LIKELY_PAIRS: Round = Round { budget: 0.13, radii: [0.10, 0.06] };
const BEST_PAIRS: Round = Round { budget: 0.11, radii: [0.07, 0.03] };
const ALL_PARTS: Round = Round { budget: 0.16, radii: [0.10, 0.04] };
const FEWER_PARTS: Round = Round { budget: 0.07, radii: [0.05, 0.03] };
const SWAPS: Round = Round { budget: 0.11, radii: [0.12, 0.03] };
/// The last rounds, and how many of the best searches each takes.
const FINALS: [(Round, usize); 2] =
    [(Round { budget: 0.14, radii: [0.05, 0.025] }, 4), (Round { budget: 0.11, radii: [0.03, 0.02] }, 2)];

/// With more simulations than these, two searches of all parts are made, not one; four pairs are kept, not two; and
/// every pair of parts is tried, not only those with edges anywhere.
const BUDGET_FOR_TWO_STARTS: usize = 600;
const BUDGET_FOR_FOUR_PAIRS: usize = 1000;
const BUDGET_FOR_EVERY_PAIR: usize = 1400;
/// The better half of the pairs, up to this many, get a second round.
const MOST_LIKELY_PAIRS: usize = 8;
/// Each so many simulations pay for trying without one more part.
const BUDGET_PER_DROPPED_PART: usize = 1000;
/// One simulation in so many measures the noise, at first and in the last rounds, and one in so many the intervals.
const NOISE_SAMPLES: Portion = Portion { one_in: 100, least: FEWEST_NOISE_SAMPLES, most: 28 };
const FINAL_NOISE_SAMPLES: Portion = Portion { one_in: 50, least: 2 * FEWEST_NOISE_SAMPLES, most: 64 };
const INTERVAL_SAMPLES: Portion = Portion { one_in: 60, least: 8, most: 30 };

/// The noise is that of up to so many searches, each with at least so many samples.
const MOST_LEADERS: usize = 2;
const FEWEST_NOISE_SAMPLES: usize = 4;

/// The weights at which a pair starts.
const START_WEIGHT: f64 = 0.55;
const START_WEIGHT_ANYWHERE: f64 = 0.4;
/// To make room for all parts, the weights shrink by this factor, and none starts below these.
const SHRINKING: f64 = 0.75;
const LEAST_WEIGHT: f64 = 0.2;
const LEAST_WEIGHT_ANYWHERE: f64 = 0.05;
/// Teams and closure shrink so up to this often, where they would make more triangles than the network has.
const RETREATS: usize = 8;
/// Edges anywhere may be shortcuts. In choosing the part to swap, their weight counts for this share...
const SWAP_WEIGHT_ANYWHERE: f64 = 0.5;
/// ...and only this share of them is swapped.
const SWAPPED_ANYWHERE: f64 = 0.6;
/// Parts with less than this share are tried without.
const MINOR: f64 = 0.04;
/// And with less than this, dropped.
const TRACE: f64 = 0.02;

/// A small part of the simulations.
struct Portion {
    one_in: usize,
    least: usize,
    most: usize,
}

impl Portion {
    fn of(&self, simulations: usize) -> usize {
        (simulations / self.one_in).clamp(self.least, self.most)
    }
}

struct Fitter<'a> {
    recipe: Recipe,
    target: Target,
    simulator: &'a Simulator<'a>,
    simulations: usize,
    seed: u64,
}

/// Fits the mixture with about this many simulations.
pub fn fit(main: &Main, target: Target, simulations: usize, seed: u64, simulator: &Simulator) -> Result<Blend> {
    let mut fitter = Fitter { recipe: Recipe::new(main, &target.signature), target, simulator, simulations, seed };
    let simple = fitter.simplest()?;
    let (rich, lean) = fitter.richer(&simple)?;
    let finalists = fitter.with_swaps(simple.into_iter().chain(lean).chain(rich).collect())?;
    let finalists = fitter.polished(finalists)?;
    fitter.conclude(&finalists)
}

impl Fitter<'_> {
    /// The best mixtures of two parts. Only the likely ones get their degrees' law fitted.
    fn simplest(&mut self) -> Result<Vec<Search>> {
        let mut simple = self.pairs();
        self.advance(&mut simple, PAIRS)?;
        simple.truncate(simple.len().div_ceil(2).min(MOST_LIKELY_PAIRS));
        simple.iter_mut().for_each(|search| search.free = self.recipe.axes(&parts(&search.point), true));
        self.advance(&mut simple, LIKELY_PAIRS)?;
        self.measure_noise(&mut simple, NOISE_SAMPLES)?;
        simple.truncate(if self.simulations > BUDGET_FOR_FOUR_PAIRS { 4 } else { 2 });
        self.advance(&mut simple, BEST_PAIRS)?;
        Ok(simple)
    }

    /// Mixtures of all parts, from the best simple ones; and the best of those without its smallest parts.
    fn richer(&self, simple: &[Search]) -> Result<(Vec<Search>, Vec<Search>)> {
        let starts = simple.iter().take(if self.simulations > BUDGET_FOR_TWO_STARTS { 2 } else { 1 });
        let mut rich: Vec<_> = starts.map(|search| self.widened(search)).collect();
        self.advance(&mut rich, ALL_PARTS)?;
        let mut lean = self.narrowed(&rich[0]);
        self.advance(&mut lean, FEWER_PARTS)?;
        Ok((rich, lean))
    }

    /// The searches, with the best one's look-alikes.
    fn with_swaps(&self, mut searches: Vec<Search>) -> Result<Vec<Search>> {
        self.rank(&mut searches);
        let mut swapped = self.swapped(&searches[0]);
        self.advance(&mut swapped, SWAPS)?;
        searches.extend(swapped);
        Ok(searches)
    }

    /// The best search of each set of parts, ranked, once the best of those have had the rest of the budget.
    fn polished(&mut self, mut searches: Vec<Search>) -> Result<Vec<Search>> {
        for (round, count) in FINALS {
            self.rank(&mut searches);
            searches.iter_mut().take(count).for_each(|search| self.drop_traces(search));
            let mut seen = BTreeSet::new();
            searches.retain(|search| seen.insert(parts(&search.point)));
            let count = count.min(searches.len());
            self.measure_noise(&mut searches, FINAL_NOISE_SAMPLES)?;
            self.advance(&mut searches[..count], round)?;
            searches[..count].iter_mut().for_each(|search| search.smooth(round.radii[1]));
        }
        self.rank(&mut searches);
        Ok(searches)
    }

    /// Takes out the parts that have dwindled to next to nothing.
    fn drop_traces(&self, search: &mut Search) {
        let (shares, mut parts) = (shares(&search.point), parts(&search.point));
        parts.retain(|&part| part == Part::Anywhere || shares[part as usize] >= TRACE);
        if let Some(lean) = self.only(search, &parts) {
            *search = lean;
        }
    }

    /// The search with just these of its parts.
    fn only(&self, search: &Search, parts: &[Part]) -> Option<Search> {
        let mut narrow = search.clone();
        Part::ALL.iter().filter(|part| !parts.contains(part)).for_each(|&part| narrow.point[part as usize] = 0.0);
        (narrow.spec, narrow.free) = (self.recipe.spec(&narrow.point)?, self.recipe.axes(parts, true));
        Some(narrow)
    }

    fn score(&self, search: &Search) -> f64 {
        score(search, &self.recipe, &self.target)
    }

    fn rank(&self, searches: &mut [Search]) {
        searches.sort_by(|a, b| self.score(a).total_cmp(&self.score(b)));
    }

    /// Shares a part of the budget among searches, and ranks them.
    fn advance(&self, searches: &mut [Search], Round { budget, radii }: Round) -> Result<()> {
        let schedule =
            Schedule { simulations: (budget * self.simulations as f64) as usize / searches.len().max(1), radii };
        let run = |search: &mut Search| search.run(&self.recipe, &self.target, schedule, self.simulator);
        self.simulator.context.map(searches.iter_mut(), run)?;
        self.rank(searches);
        Ok(())
    }

    /// Sets the units of misfit by samples of the best searches.
    fn measure_noise(&mut self, searches: &mut [Search], portion: Portion) -> Result<()> {
        let total = portion.of(self.simulations);
        let leaders = (total / FEWEST_NOISE_SAMPLES).min(MOST_LEADERS).min(searches.len());
        let mut samples = Vec::new();
        for search in &mut searches[..leaders] {
            self.seed = derive(self.seed, 1);
            let own = self.simulator.repeat(&search.spec, total / leaders, self.seed)?;
            search.record(&own);
            samples.push(own);
        }
        self.target = self.target.allowing_for(&samples);
        self.rank(searches);
        Ok(())
    }

    /// A search over the parts that have weight at this point.
    fn search(&self, mut point: Vec<f64>, degrees: bool) -> Option<Search> {
        for _ in 0..RETREATS {
            if self.recipe.spec(&point).is_none() {
                [Part::Teams, Part::Closure].iter().for_each(|&part| point[part as usize] *= SHRINKING);
            }
        }
        let seed = point.iter().fold(self.seed, |seed, x| derive(seed, x.to_bits()));
        let (spec, free) = (self.recipe.spec(&point)?, self.recipe.axes(&parts(&point), degrees));
        Some(Search::new(point, spec, free, seed))
    }

    /// Each part with edges anywhere; every pair of parts, where the budget allows. A sparse network may be a
    /// map, which a few edges anywhere would ruin, so the plane is tried alone too.
    fn pairs(&self) -> Vec<Search> {
        let parts = &self.recipe.parts;
        let firsts = &parts[..if self.simulations > BUDGET_FOR_EVERY_PAIR { parts.len() } else { 1 }];
        let pairs = firsts.iter().flat_map(|&a| parts.iter().copied().filter(move |&b| b > a).map(move |b| (a, b)));
        let start = |(a, b): (Part, Part)| {
            let mut point = self.recipe.guess(&[a, b]);
            point[a as usize] = if a == Part::Anywhere { START_WEIGHT_ANYWHERE } else { START_WEIGHT };
            point[b as usize] = START_WEIGHT;
            self.search(point, false)
        };
        pairs.chain(self.recipe.is_sparse().then_some((Part::Plane, Part::Plane))).filter_map(start).collect()
    }

    /// The search with a little of every part.
    fn widened(&self, search: &Search) -> Search {
        let (mut point, shares) = (search.point.clone(), shares(&search.point));
        for &part in &self.recipe.parts {
            let least = if part == Part::Anywhere { LEAST_WEIGHT_ANYWHERE } else { LEAST_WEIGHT };
            point[part as usize] = (SHRINKING * shares[part as usize].sqrt()).max(least);
        }
        self.search(point, true).unwrap_or_else(|| search.clone())
    }

    /// Searches without the minor parts, and without one and two more of the smallest. A few shortcuts are no minor
    /// matter, so edges anywhere go only when they are the smallest part of all.
    fn narrowed(&self, search: &Search) -> Vec<Search> {
        let shares = shares(&search.point);
        let share = |part: &Part| shares[*part as usize];
        let mut parts = parts(&search.point);
        parts.retain(|part| *part == Part::Anywhere || share(part) >= MINOR);
        parts.sort_by(|a, b| share(b).total_cmp(&share(a)));
        let mut sets = vec![parts.clone()];
        if parts.len() > 1 && parts.last() == Some(&Part::Anywhere) {
            sets.push(parts[..parts.len() - 1].to_vec());
        }
        while sets.len() < 2 + self.simulations / BUDGET_PER_DROPPED_PART && parts.len() > 1 {
            let smallest = parts.iter().rposition(|&part| part != Part::Anywhere).unwrap_or(0);
            parts.remove(smallest);
            sets.push(parts.clone());
        }
        sets.iter().filter_map(|parts| self.only(search, parts)).collect()
    }

    /// Searches in which another part takes over from the largest of those that can mimic one another.
    fn swapped(&self, search: &Search) -> Vec<Search> {
        let alike = [Part::Anywhere, Part::Ring, Part::Plane, Part::Communities, Part::Teams];
        let weight = |part: &Part| {
            search.point[*part as usize] * if *part == Part::Anywhere { SWAP_WEIGHT_ANYWHERE } else { 1.0 }
        };
        let old = alike.into_iter().max_by(|a, b| weight(a).total_cmp(&weight(b))).filter(|part| weight(part) > 0.0);
        let swap = |(old, new): (Part, Part)| {
            let mut point = search.point.clone();
            let moved = if old == Part::Anywhere { SWAPPED_ANYWHERE } else { 1.0 } * point[old as usize].powi(2);
            point[new as usize] = (point[new as usize].powi(2) + moved).sqrt().min(1.0);
            point[old as usize] = (point[old as usize].powi(2) - moved).sqrt();
            self.search(point, true)
        };
        let heirs = alike.into_iter().filter(|new| self.recipe.parts.contains(new));
        heirs.filter_map(|new| Some((old.filter(|&old| old != new)?, new))).filter_map(swap).collect()
    }

    fn conclude(&self, ranked: &[Search]) -> Result<Blend> {
        let count = INTERVAL_SAMPLES.of(self.simulations);
        let samples = self.simulator.repeat(&ranked[0].spec, count, derive(self.seed, 2))?;
        let scored: Vec<_> = ranked.iter().map(|search| (search, self.score(search))).collect();
        Ok(Blend::new(&scored, &samples, &self.target))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Context;
    use crate::generate::Spec;
    use crate::graph::Components;

    #[test]
    fn a_ring_with_shortcuts_is_recovered_within_its_intervals() {
        let context = Context::default();
        let truth = Spec::new("mixture").with("nodes", 300.0).with("degree", 8.0).with("ring", 0.8);
        let graph = truth.sample(1, &context).unwrap();
        let target = Target::of(graph.adjacency(), 2, &context).unwrap();
        let blend =
            fit(&Main::of(&graph, &Components::of(graph.adjacency())), target, 600, 3, &Simulator::for_tests(&context))
                .unwrap();
        for (part, share) in [(Part::Ring, 0.8), (Part::Anywhere, 0.2)] {
            let [low, high] = blend.interval(&[part]);
            assert!((low..=high).contains(&share), "{part}: {low} to {high}");
            assert!((blend.shares[part as usize] - share).abs() < 0.1, "{}", blend.spec);
        }
    }
}
