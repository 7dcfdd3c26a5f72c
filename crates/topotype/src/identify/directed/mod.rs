//! What a verdict says of a network's arcs, beside the traits that they give it.

mod motifs;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Options, Verdict};
use crate::algo::bow_tie::{self, Part};
use crate::algo::reciprocity::reciprocity;
use crate::algo::trophic;
use crate::base::random::stream;
use crate::base::text::{listed, percent};
use crate::graph::Usage;
use crate::null::{Null, Sampler, Tuning};
use crate::{Context, Graph, Result, option};
pub use motifs::{Motif, MotifProfile, Representation};

/// The swap trials for each arc in a verdict's rewirings.
const SWEEPS: usize = 10;

/// The measures of a directed network.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Directed {
    /// The share of arcs that are returned.
    pub reciprocity: f64,
    /// F0: 0 if every arc climbs one trophic level, and 1 if there are no levels.
    pub trophic_incoherence: f64,
    /// How many whole trophic levels the nodes span.
    pub levels: usize,
    /// The share of the nodes in each part of the bow-tie; `None` without a cycle of arcs, and so without a core.
    pub bow_tie: Option<BTreeMap<&'static str, f64>>,
    /// The connected triads against rewirings; with `full`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub motifs: Option<MotifProfile>,
    /// Each node's position, in the graph's own order.
    #[serde(skip)]
    pub positions: Vec<Position>,
}

/// Where a node stands along the arcs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Position {
    /// Its trophic level, from 0.
    pub level: f64,
    /// Its part of the bow-tie, if there is one.
    pub part: Option<Part>,
}

/// Whether directions can be judged. They cannot if only some nodes' arcs were recorded, since all would then start there.
pub(super) fn applies(graph: &Graph, options: &Options) -> bool {
    graph.is_directed() && options.observed.is_none()
}

/// Adds to a verdict what the arcs show, if there are any.
pub(super) fn add_to(
    verdict: &mut Verdict,
    graph: &Graph,
    options: &Options,
    seed: u64,
    context: &Context,
) -> Result<()> {
    if !applies(graph, options) {
        return Ok(());
    }
    let directed = Directed::of(graph, options, seed, context)?;
    for (named, position) in verdict.per_node.iter_mut().flatten().zip(&directed.positions) {
        (named.trophic_level, named.bow_tie) = (Some(position.level), position.part);
    }
    if let Some(used) = &mut verdict.graph.used {
        used.direction = Usage::Used;
    }
    verdict.directed = Some(directed);
    Ok(())
}

impl Directed {
    fn of(graph: &Graph, options: &Options, seed: u64, context: &Context) -> Result<Self> {
        let (levels, parts) = (trophic::levels(graph, context)?, bow_tie::parts(graph, context)?);
        let position = |(node, &level): (usize, _)| Position { level, part: parts.as_ref().map(|parts| parts[node]) };
        Ok(Self {
            reciprocity: reciprocity(graph),
            trophic_incoherence: levels.incoherence,
            levels: levels.count(),
            bow_tie: parts.as_ref().map(|parts| Part::ALL.map(|part| (part.name(), part.share(parts))).into()),
            motifs: options.full.then(|| MotifProfile::of(graph, seed, context)).transpose()?,
            positions: levels.of_node.iter().enumerate().map(position).collect(),
        })
    }

    /// Its lines among a verdict's figures.
    pub(super) fn figures(&self) -> Vec<(&'static str, String)> {
        let bow_tie =
            self.bow_tie.as_ref().map_or("none: no path of arcs comes back to its start".to_owned(), |shares| {
                let filled = Part::ALL.into_iter().filter(|part| shares[part.name()] > 0.0);
                let share = |share: f64| if share < 0.005 { "under 1%".to_owned() } else { percent(share, 0) };
                listed(filled.map(|part| format!("{} {part}", share(shares[part.name()]))))
            });
        let mut lines = vec![("bow-tie", bow_tie)];
        match &self.motifs {
            Some(profile) => lines.extend(profile.figures()),
            None => lines.push(("motifs", format!("not tested; that needs the full verdict ({})", option("full")))),
        }
        lines
    }
}

/// Rewirings by the null of this name.
pub(super) fn rewirings(null: &str, graph: &Graph, context: &Context) -> Result<Sampler> {
    Ok(Null::from(null).prepare(graph, Tuning { swaps: Some(SWEEPS) }, context)?.sampler)
}

/// A statistic of each of a null's samples.
pub(super) fn measured<T: Send>(
    null: &Sampler,
    samples: usize,
    statistic: impl Fn(&Graph, &Context) -> Result<T> + Sync,
    seed: u64,
    context: &Context,
) -> Result<Vec<T>> {
    let stage = context.stage("directed null samples", samples);
    context.map(0..samples as u64, |sample| {
        let value = statistic(&null.draw(&mut stream(seed, sample), context)?.graph, context);
        stage.advance(1);
        value
    })
}
