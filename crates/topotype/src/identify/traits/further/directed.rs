//! `layered` and `reciprocal`. Degrees explain most layering, as they do a core, so both traits are judged against random
//! arcs. A trait that is present also says whether it goes beyond the degrees.

use super::Judged;
use crate::algo::reciprocity::reciprocity;
use crate::algo::trophic::{self, rough_incoherence};
use crate::base::random::derive;
use crate::base::text::{counted, percent};
use crate::identify::directed::{applies, measured, rewirings};
use crate::identify::traits::{Effect, SIGNIFICANT_Z, Trait, at_least, significant};
use crate::identify::{Contrast, Options};
use crate::null::{RandomArcs, Sampler, modes};
use crate::{Context, Graph, Result};

/// A null's samples have about this many arcs between them, within these bounds on their number.
const ARCS: usize = 100_000;
const SAMPLES: [usize; 2] = [2, 32];
/// The share of random arcs' incoherence that layers must remove. Food webs remove half or more, and networks of
/// friendship or trade under a fifth.
const LAYERED_EXCESS: f64 = 0.4;
/// Any forest has perfect levels, so random arcs that are nearly one show nothing. Those of a tree's size have an
/// incoherence of 0.16, and a tree passes.
const LAYERED_GAP: f64 = 0.125;
/// The least of Garlaschelli and Loffredo's rho: the share of the way from random arcs' reciprocity to 1.
const RECIPROCAL_EXCESS: f64 = 0.1;
/// From this rho up, returned arcs are common enough to open the headline.
const LEADING_EXCESS: f64 = 0.25;
/// The least gap from the rewirings that counts as going beyond the degrees, where it is significant.
const BEYOND_DEGREES: f64 = 0.01;

pub fn layered_rule() -> String {
    format!(
        "a trophic incoherence (MacKay, Johnson and Sansom 2020) at least {} and {LAYERED_GAP} below that of as many \
         random arcs, with z ≥ {SIGNIFICANT_Z}",
        percent(LAYERED_EXCESS, 0)
    )
}

pub fn reciprocal_rule() -> String {
    format!(
        "an excess reciprocity (Garlaschelli and Loffredo 2004) of {RECIPROCAL_EXCESS} over as many random arcs, with \
         z ≥ {SIGNIFICANT_Z}"
    )
}

/// Whether arcs climb from each trophic level to the next. The statistic is coherence, 1 - F0, so that more is more layered.
pub fn layered(graph: &Graph, options: &Options, seed: u64, context: &Context) -> Result<Option<Judged>> {
    let coherence = |sample: &Graph, context: &Context| Ok(1.0 - rough_incoherence(sample, context)?);
    let Some(test) = Test::of(graph, options, coherence, seed, context) else { return Ok(None) };
    let levels = trophic::levels(graph, context)?;
    let random = test.against_random_arcs(1.0 - levels.incoherence)?;
    let incoherence = |coherence: f64| format!("{:.2}", (1.0 - coherence).max(0.0));
    let facts =
        format!("incoherence {:.2}, against {} with random arcs", levels.incoherence, incoherence(random.null_mean));
    let tests = vec![
        significant(&random),
        (at_least("excess coherence", random.excess(), LAYERED_EXCESS, 0.05), "too little"),
        (at_least("gap in coherence", random.gap(), LAYERED_GAP, 0.02), "too sparse to tell"),
    ];
    let mut judged = Trait::new(Effect::of("trophic coherence", &random), facts, tests);
    if !judged.present {
        return Ok(Some((judged, None)));
    }
    let count = counted(levels.count(), "level");
    judged.sentence = format!("{count}; {}", judged.sentence);
    test.compare_with_degrees(&mut judged, random.observed, incoherence)?;
    Ok(Some((judged, Some(format!("layered, with {count}")))))
}

/// Whether arcs tend to be returned.
pub fn reciprocal(graph: &Graph, options: &Options, seed: u64, context: &Context) -> Result<Option<Judged>> {
    let Some(test) = Test::of(graph, options, |sample, _| Ok(reciprocity(sample)), seed, context) else {
        return Ok(None);
    };
    let (random, share) = (test.against_random_arcs(reciprocity(graph))?, |share| percent(share, 0));
    let facts =
        format!("{} of arcs are returned, against {} of random arcs", share(random.observed), share(random.null_mean));
    let tests = vec![
        significant(&random),
        (at_least("excess reciprocity", random.excess(), RECIPROCAL_EXCESS, 0.02), "too few"),
    ];
    let mut judged = Trait::new(Effect::of("reciprocity", &random), facts, tests);
    if judged.present {
        test.compare_with_degrees(&mut judged, random.observed, share)?;
    }
    // Where every arc is returned, the network is an undirected one that was stored both ways.
    let leads = judged.present && random.excess() >= LEADING_EXCESS && random.observed < 1.0;
    Ok(Some((judged, leads.then(|| format!("reciprocal, with {} of arcs returned", share(random.observed))))))
}

type Statistic = fn(&Graph, &Context) -> Result<f64>;

/// One statistic of a directed network, to be set against nulls.
struct Test<'a> {
    graph: &'a Graph,
    statistic: Statistic,
    samples: usize,
    seed: u64,
    context: &'a Context,
}

impl<'a> Test<'a> {
    /// `None` where directions say nothing, as when they all lead from one declared mode to the other.
    fn of(graph: &'a Graph, options: &Options, statistic: Statistic, seed: u64, context: &'a Context) -> Option<Self> {
        let is_one_way = |sides: &[bool]| {
            [false, true].into_iter().any(|side| graph.edges().all(|[tail, _]| sides[tail as usize] == side))
        };
        if !applies(graph, options) || modes::declared_sides(graph).is_some_and(is_one_way) {
            return None;
        }
        let samples = options.samples.unwrap_or((ARCS / graph.edge_count()).clamp(SAMPLES[0], SAMPLES[1]));
        Some(Self { graph, statistic, samples, seed, context })
    }

    fn against(&self, null: &Sampler, observed: f64, task: u64) -> Result<Contrast> {
        let values = measured(null, self.samples, self.statistic, derive(self.seed, task), self.context)?;
        Ok(Contrast::new(&[observed], values, Vec::new(), self.graph.edge_count()))
    }

    /// Isolated nodes are left out, as they are of the whole verdict.
    fn against_random_arcs(&self, observed: f64) -> Result<Contrast> {
        let nodes = self.graph.adjacency().degrees().filter(|&degree| degree > 0).count();
        self.against(&RandomArcs::sampler(nodes, self.graph.edge_count()), observed, 0)
    }

    fn compare_with_degrees(&self, judged: &mut Trait, observed: f64, shown: impl Fn(f64) -> String) -> Result<()> {
        let rewired = self.against(&rewirings("degree", self.graph, self.context)?, observed, 1)?;
        let is_beyond = rewired.z >= SIGNIFICANT_Z && rewired.gap() >= BEYOND_DEGREES;
        let reading = if is_beyond { "beyond the degrees" } else { "not clearly beyond the degrees" };
        judged.sentence += &format!("; {reading} ({} when rewired)", shown(rewired.null_mean));
        judged.beyond_degrees = Some(is_beyond);
        Ok(())
    }
}
