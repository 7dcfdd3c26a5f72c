//! Nested: in a two-mode network, the specialists' partners are among the generalists'.
//!
//! Degrees explain most of nestedness, as they do of a core. So the trait is judged against random two-mode networks of
//! the same size, and rewirings only say whether it goes beyond the degrees.

use super::Judged;
use crate::algo::nestedness::nodf;
use crate::base::random::{derive, stream};
use crate::base::text::significant as rounded;
use crate::graph::{Need, Needs, View};
use crate::identify::Options;
use crate::identify::contrast::Contrast;
use crate::identify::evidence::Effort;
use crate::identify::subject::Subject;
use crate::identify::traits::{Effect, SIGNIFICANT_Z, Trait, at_least, either, significant};
use crate::null::{Null, NullModel, SameSize, Sampler, Tuning, modes};
use crate::{Context, Graph, Result};

/// NODF must be this many times a random network's. A dense network has no room for that, so this many points do too.
const TIMES_RANDOM: f64 = 1.25;
const AMPLE_POINTS: f64 = 10.0;
/// In a large, sparse network any hubs multiply an NODF that stays near 0. So it must also gain this many points.
const LEAST_POINTS: f64 = 2.0;

pub fn rule() -> String {
    format!(
        "an NODF (Almeida-Neto et al. 2008) {LEAST_POINTS} points above that of random two-mode networks of the same \
         size, and either {TIMES_RANDOM} times it or {AMPLE_POINTS} points above, with z ≥ {SIGNIFICANT_Z}"
    )
}

pub fn judge(graph: &Graph, options: &Options, seed: u64, context: &Context) -> Result<Option<Judged>> {
    if options.observed.is_some() || modes::sides(graph).is_none() {
        return Ok(None);
    }
    let view = View::new(graph, Needs { modes: Need::IfPresent, ..Needs::EDGES })?;
    let subject = Subject::of(view.graph(), None, context)?;
    let Some(sides) = subject.nulls.pairs.sides() else { return Ok(None) };
    let (web, edges) = (subject.graph.clone().with_sides(sides.to_vec())?, subject.graph.edge_count());
    let observed = nodf(web.adjacency(), sides);
    if observed.is_nan() {
        return Ok(Some((Trait::undefined("NODF", "pairs of one mode", "a single edge has no nesting"), None)));
    }
    let samples = options.samples.unwrap_or(Effort::new(edges, &subject.nulls, options.full).samples);
    let against = |null: &Sampler, task| {
        let serial = &context.serial();
        let measure = |number: usize| {
            let sample = null.draw(&mut stream(derive(seed, task), number as u64), serial)?;
            Ok(nodf(sample.graph.adjacency(), sides))
        };
        context.map(0..samples, measure).map(|values| Contrast::new(&[observed], values, Vec::new(), edges))
    };

    let random = against(&SameSize { pairs: &subject.nulls.pairs }.prepare(&web, Tuning::default(), context)?, 0)?;
    let facts = format!("NODF {}, against {} in random networks", rounded(observed, 3), rounded(random.null_mean, 3));
    let (gap, faint) = (random.gap(), "too like a random network");
    let times = at_least("NODF over a random network's", random.times_null(), TIMES_RANDOM, 0.05);
    let tests = vec![
        (at_least("NODF above a random network's", gap, LEAST_POINTS, 0.25), faint),
        (either(times, at_least("NODF above a random network's, enough by itself", gap, AMPLE_POINTS, 1.0)), faint),
        significant(&random),
    ];
    let mut nested = Trait::new(Effect::of("NODF", &random), facts, tests);
    if !nested.present {
        return Ok(Some((nested, None)));
    }

    let rewired = against(&Null::from("degree").prepare(&web, Tuning::default(), context)?.sampler, 1)?;
    let degrees = match rewired.z {
        z if z >= SIGNIFICANT_Z => "beyond what its degrees explain",
        z if z <= -SIGNIFICANT_Z => "though less than its degrees would give",
        _ => "but no more than its degrees predict",
    };
    nested.sentence += &format!("; nested, {degrees} ({} when rewired)", rounded(rewired.null_mean, 3));
    nested.beyond_degrees = Some(rewired.z >= SIGNIFICANT_Z);
    Ok(Some((nested, Some(format!("nested, {degrees}")))))
}
