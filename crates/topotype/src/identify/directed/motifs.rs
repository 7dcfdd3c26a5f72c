//! The motif profile: the 13 connected triads, each against rewirings that keep degrees and returned arcs.

use schemars::JsonSchema;
use serde::Serialize;

use super::{measured, rewirings};
use crate::algo::triads::{TRIADS, Triad, UNCONNECTED, census};
use crate::base::stats::{mean, ratio, sample_std};
use crate::base::text::{counted, grouped, percent, significant};
use crate::identify::traits::SIGNIFICANT_Z;
use crate::{Context, Graph, Result};

/// The rewirings have about this many arcs between them, within these bounds on their number.
const ARCS: usize = 3_000_000;
const SAMPLES: [usize; 2] = [12, 500];
/// A count must differ from the null's mean by this share of it, as in Milo et al. 2002. That leaves out the open
/// triads that only mirror a surplus of closed ones.
const LEAST_SHARE: f64 = 0.1;
/// It must also differ by this many, since a rare triad's count is too skewed for its z to be trusted.
const LEAST_GAP: f64 = 3.0;

/// How common each connected triad is, against rewirings (Milo et al. 2004).
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MotifProfile {
    /// How many rewirings were drawn. They keep each node's in-degree, out-degree and returned arcs.
    pub samples: usize,
    /// The 13 connected triads.
    pub triads: Vec<Motif>,
}

/// One triad's count, and what the rewirings give.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Motif {
    /// Holland and Leinhardt's code, such as `030T`.
    pub code: &'static str,
    /// Its name in words, such as `feed-forward loop`.
    pub name: &'static str,
    /// How many the network has.
    pub count: u64,
    /// The rewirings' mean.
    pub null_mean: f64,
    /// Their standard deviation.
    pub null_std: f64,
    /// How many standard deviations the count lies above the mean. A deviation is at least 1 / √samples, as if one
    /// sample had differed by one.
    pub z: f64,
    /// Its z, with those of all 13 scaled to unit length.
    pub profile: f64,
    /// The conclusion.
    pub representation: Representation,
}

/// Whether a triad's count is both significant and far enough from the null's to matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Representation {
    /// It is over-represented: a motif.
    Over,
    /// It is under-represented.
    Under,
    /// It is neither.
    Ordinary,
}

impl MotifProfile {
    pub(super) fn of(graph: &Graph, seed: u64, context: &Context) -> Result<Self> {
        let samples = (ARCS / graph.edge_count()).clamp(SAMPLES[0], SAMPLES[1]);
        let drawn = measured(&rewirings("degree-reciprocity", graph, context)?, samples, census, seed, context)?;
        let observed = census(graph, context)?;
        let motif = |place: usize| {
            let counts: Vec<f64> = drawn.iter().map(|counts| counts[place] as f64).collect();
            Motif::of(&TRIADS[place], observed[place] as u64, &counts)
        };
        let mut triads: Vec<Motif> = (UNCONNECTED..TRIADS.len()).map(motif).collect();
        let length = triads.iter().map(|motif| motif.z * motif.z).sum::<f64>().sqrt();
        triads.iter_mut().for_each(|motif| motif.profile = ratio(motif.z, length));
        Ok(Self { samples, triads })
    }

    /// A line for each triad that stands out, the over-represented first, and one on the null.
    pub(super) fn figures(&self) -> Vec<(&'static str, String)> {
        let mut unusual: Vec<_> =
            self.triads.iter().filter(|motif| motif.representation != Representation::Ordinary).collect();
        unusual.sort_by(|a, b| b.z.total_cmp(&a.z));
        let null = format!("{} that keep degrees and returned arcs", counted(self.samples, "rewiring"));
        let finding = if unusual.is_empty() { "no triad stands out" } else { "these triads stand out" };
        let line = |motif: &Motif| {
            let Motif { code, name, z, .. } = motif;
            let (count, expected) = (grouped(motif.count as usize), significant(motif.null_mean, 3));
            let how = if motif.representation == Representation::Over { "over" } else { "under" };
            ("", format!("{name} ({code}) is {how}-represented: {count}, against {expected} (z {z:+.1})"))
        };
        [("motifs", format!("{finding} from {null}"))].into_iter().chain(unusual.into_iter().map(line)).collect()
    }

    /// How the triads were tested, as a sentence for a paper.
    pub(in crate::identify) fn method(&self) -> String {
        format!(
            "Triads were counted against {} that keep degrees and returned arcs (Milo et al. 2004). One stood out at \
             |z| ≥ {SIGNIFICANT_Z}, with a count at least {} and at least {LEAST_GAP} from their mean.",
            counted(self.samples, "rewiring"),
            percent(LEAST_SHARE, 0)
        )
    }
}

impl Motif {
    fn of(triad: &Triad, count: u64, samples: &[f64]) -> Self {
        let (null_mean, null_std) = (mean(samples), sample_std(samples));
        let gap = count as f64 - null_mean;
        let z = gap / null_std.max((samples.len() as f64).sqrt().recip());
        let representation = match z.abs() >= SIGNIFICANT_Z && gap.abs() >= LEAST_GAP.max(LEAST_SHARE * null_mean) {
            true if gap > 0.0 => Representation::Over,
            true => Representation::Under,
            false => Representation::Ordinary,
        };
        Self { code: triad.code, name: triad.words, count, null_mean, null_std, z, profile: 0.0, representation }
    }
}
