//! What kind of network is this?
//!
//! A verdict has two layers. Each trait is present or absent on its own evidence, read against null samples of the
//! network itself. The closest pure type is a small, monotone function of that evidence.

mod caveat;
mod citable;
pub mod closest;
mod contrast;
mod damage;
mod directed;
mod evidence;
mod headline;
mod meaning;
mod methods;
mod nulls;
mod order;
mod robustness;
mod screen;
mod step;
mod subject;
#[cfg(test)]
mod tests;
mod traits;
mod verdict;
mod weights;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::algo::communities::Partition;
use crate::algo::tail;
use crate::base::random::{DEFAULT_SEED, derive};
use crate::graph::{Need, Needs, Summary, Usage, View};
use crate::{Context, Graph, Result, Topology, attributes, blocks, option, refuse};
pub use caveat::Caveat;
pub use citable::Sigma;
pub use contrast::Contrast;
pub use damage::Fault;
pub use directed::{Directed, Motif, MotifProfile, Position, Representation};
use evidence::{Effort, Findings};
pub use evidence::{Evidence, ModeDegrees, Shortcuts};
use headline::Judgement;
pub use nulls::NullKind;
pub use robustness::{Change, Flip, Robustness, Step};
use subject::Subject;
use traits::further::{Further, JUDGES};
use traits::in_weights;
pub use traits::{Criterion, Effect, Trait, cutoffs, judge};
pub use verdict::{Analysis, NamedPlace, Place, Verdict};
pub use weights::{Club, Cut, Pattern};

/// What the seven types need of a network.
const EDGES: Needs = Needs { modes: Need::IfPresent, ..Needs::EDGES };

const BOOTSTRAP_SAMPLES: usize = 999;
/// Two searches for communities are the fewest that can be compared.
pub(crate) const FEWEST_RUNS: usize = 2;
/// Sets no limit on them.
pub(crate) const ALL_RUNS: usize = usize::MAX;
const MOST_SAMPLES: usize = 10_000;
const MOST_REPEATS: usize = 1000;
const MOST_RATES: usize = 100;

/// What to add to a verdict, and how the network was measured.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Add the slow parts: more null samples, omega, the rich-club curve, and tests of the power law.
    pub full: bool,
    /// How many null samples to draw; by default 32, fewer for large networks, and more before calling one random.
    pub samples: Option<usize>,
    /// Give each node's community, how firmly it belongs there, and whether it is in the core.
    pub per_node: bool,
    /// The nodes whose edges were recorded, if that was not all of them.
    #[schemars(extend("format" = "nodes", "group" = "Missing data"))]
    pub observed: Option<Vec<String>>,
    /// Drop edges and nodes, add false edges, and report where the verdict flips.
    #[schemars(extend("group" = "Missing data"))]
    pub robustness: bool,
    /// The shares of edges or nodes to change.
    #[schemars(extend("needs" = "robustness", "group" = "Missing data"))]
    pub rates: Vec<f64>,
    /// How many damaged copies to judge for each fault and rate.
    #[schemars(extend("needs" = "robustness", "group" = "Missing data"))]
    pub repeats: usize,
    /// The seed of the null samples and of the searches for communities.
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            full: false,
            samples: None,
            per_node: false,
            observed: None,
            robustness: false,
            rates: vec![0.05, 0.1, 0.2, 0.3, 0.5],
            repeats: 5,
            seed: DEFAULT_SEED,
        }
    }
}

impl Options {
    /// Refuses values that make no sense for any network.
    pub fn check(&self) -> Result<()> {
        if let Some(samples) = self.samples.filter(|samples| !(2..=MOST_SAMPLES).contains(samples)) {
            refuse!("{} must be from 2 to {MOST_SAMPLES}, not {samples}", option("samples"));
        }
        if !(1..=MOST_REPEATS).contains(&self.repeats) {
            refuse!("{} must be from 1 to {MOST_REPEATS}, not {}", option("repeats"), self.repeats);
        }
        if !(1..=MOST_RATES).contains(&self.rates.len()) {
            refuse!("{} takes from 1 to {MOST_RATES} rates, not {}", option("rates"), self.rates.len());
        }
        if let Some(rate) = self.rates.iter().find(|&&rate| !(rate > 0.0 && rate < 1.0)) {
            refuse!("{} must be above 0 and below 1, not {rate}; write 10% as 0.1", option("rates"));
        }
        Ok(())
    }
}

/// Which type the undirected view of a network is closest to, which traits it has, and on what evidence.
///
/// Where most pairs are joined, the type comes from any weights. Elsewhere they add further traits.
///
/// ```
/// use topotype::identify::{Options, identify};
/// use topotype::{Context, Graph, Topology};
///
/// let context = Context::default();
/// let pairs: Vec<_> = (0..100).flat_map(|u| [[u, (u + 1) % 100], [u, (u + 2) % 100]]).collect();
/// let verdict = identify(&Graph::from_edges(100, &pairs, false, &context)?, &Options::default(), &context)?;
/// assert_eq!(verdict.closest, Topology::RingLattice);
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn identify(graph: &Graph, options: &Options, context: &Context) -> Result<Verdict> {
    options.check()?;
    let seed = |task| derive(options.seed, task);
    let view = View::new(graph, Needs { weights: Need::IfPresent, ..EDGES })?;
    let (mut cut, mut unusable) = (None, None);
    if options.robustness || options.observed.is_some() {
        // Both are about missing edges, so the user must say which pairs count as edges.
        View::new(graph, EDGES)?;
    } else if Cut::is_needed(view.graph()) {
        match Cut::of(view.graph(), seed(5), context) {
            Err(fault) if fault.is_input() => unusable = Some(fault.to_string()),
            made => cut = Some(made?),
        }
    }
    let analysed = cut.as_ref().map_or(view.graph(), |cut| &cut.graph).clone();
    let subject = Subject::of(&analysed, options.observed.as_deref(), context)?;
    let mut verdict = seven_types(&analysed, view.summary(), &subject, cut, options, ALL_RUNS, context)?;

    // A full matrix shows no other trait in its edges either, until it is cut.
    let whole = if View::new(graph, EDGES).is_ok() { graph } else { &analysed };
    let further = Further::of(JUDGES, whole, options, seed(4), context)?;
    verdict.headline.insert_str(0, &further.opening);
    verdict.further_traits = further.traits;
    directed::add_to(&mut verdict, whole, options, seed(8), context)?;
    verdict.weights_unused = unusable;
    let adds_traits = weights::add_traits(&mut verdict, &analysed, seed(6), context)?;
    if options.full {
        weights::add_rich_club(&mut verdict, &subject, seed(7), context)?;
        // A block model knows nothing of the noise in correlations, or of nodes that were not observed.
        if matches!(verdict.analysis.null, NullKind::Rewiring | NullKind::TwoMode) {
            let search = blocks::Options { seed: options.seed, ..blocks::Options::default() };
            verdict.blocks = Some(blocks::blocks(whole, &search, context)?.headline);
        }
    }
    let communities = verdict.places.iter().map(|place| place.community.unwrap_or(0)).collect();
    verdict.attributes = attributes::matches(whole, &[communities], seed(9), context)?;
    if let Some(used) = verdict.graph.used.as_mut().filter(|_| graph.is_weighted()) {
        used.weights = if adds_traits || verdict.cut.is_some() { Usage::Used } else { Usage::Ignored };
    }
    Ok(verdict)
}

/// The verdict on the edges alone, without further traits: all that other jobs need. It makes at most `most_runs`
/// searches for communities.
pub(crate) fn identify_edges(graph: &Graph, options: &Options, most_runs: usize, context: &Context) -> Result<Verdict> {
    let view = View::new(graph, EDGES)?;
    let subject = Subject::of(view.graph(), options.observed.as_deref(), context)?;
    seven_types(view.graph(), view.summary(), &subject, None, options, most_runs, context)
}

/// The verdict on the seven types. With a `cut`, the graph is its strongest edges.
fn seven_types(
    graph: &Graph,
    summary: Summary,
    subject: &Subject,
    cut: Option<Cut>,
    options: &Options,
    most_runs: usize,
    context: &Context,
) -> Result<Verdict> {
    let (adjacency, seed) = (subject.graph.adjacency(), |task| derive(options.seed, task));
    let mut effort = Effort::new(adjacency.edge_count(), &subject.nulls, options.full);
    effort.runs = effort.runs.min(most_runs);
    // A cut's weights decide whether it is random.
    if let Some(samples) = options.samples.or(cut.as_ref().map(|_| effort.samples)) {
        effort = effort.with_samples(samples);
    }
    let findings = evidence::gather(&subject.graph, &subject.nulls, effort, seed(0), context)?;
    let judgement = match &cut {
        Some(cut) => Judgement::with_traits(&findings.evidence, in_weights::judge(cut, &findings.evidence)),
        None => Judgement::of(&findings.evidence),
    };
    let analysis = analysis(graph, subject, effort.with_samples(findings.samples), options.seed);
    let has_core = judgement.traits[&Topology::CorePeriphery].present;
    let places = match cut.as_ref().and_then(|cut| cut.pattern.as_ref()) {
        Some(pattern) => pattern.places(graph.node_count(), has_core),
        None => places(graph, subject, &findings, has_core),
    };
    let Findings { evidence, balls, .. } = findings;

    let mut caveats = judgement.caveats(&evidence, analysis.null, graph.node_count());
    if cut.is_some() {
        // A few nodes may touch all the strongest edges, but every pair was observed.
        caveats.retain(|&caveat| caveat != Caveat::PartlyObserved);
        caveats.push(Caveat::FromWeights);
    }
    let (mut sigma, mut omega, mut power_law) = (citable::sigmas(&evidence), None, None);
    if options.full {
        let against_size;
        (against_size, omega) = citable::slow(subject, &evidence, seed(1), context)?;
        sigma.extend(against_size);
        power_law = tail::test(adjacency.degrees(), BOOTSTRAP_SAMPLES, seed(2), context)?;
    }
    let robustness = || Robustness::of(subject, &judgement, options, seed(3), context);
    let named =
        |(node, &place)| NamedPlace { node: graph.label(node).into_owned(), place, trophic_level: None, bow_tie: None };
    Ok(Verdict {
        graph: summary,
        headline: judgement.headline(&evidence, &caveats),
        closest: judgement.ranking[0],
        robustness: options.robustness.then(robustness).transpose()?,
        probabilities: judgement.probabilities,
        caveats,
        traits: judgement.traits,
        further_traits: BTreeMap::new(),
        directed: None,
        attributes: Vec::new(),
        blocks: None,
        analysis,
        evidence,
        cut,
        weights_unused: None,
        weighted_rich_club: Vec::new(),
        rich_club: Vec::new(),
        small_world_propensity: None,
        sigma,
        omega,
        tail: tail::fit(adjacency.degrees()),
        power_law,
        per_node: options.per_node.then(|| (0..).zip(&places).map(named).collect()),
        places,
        balls,
    })
}

fn analysis(graph: &Graph, subject: &Subject, Effort { samples, runs, .. }: Effort, seed: u64) -> Analysis {
    let marked = subject.nulls.pairs.marked();
    Analysis {
        null: subject.nulls.kind(),
        samples,
        runs,
        isolated: graph.node_count() - subject.origin.len(),
        marked,
        seed,
    }
}

fn places(graph: &Graph, subject: &Subject, findings: &Findings, has_core: bool) -> Vec<Place> {
    let Findings { partition, membership_stability, core, .. } = findings;
    let numbers = numbers_by_size(partition);
    let mut places = vec![Place::default(); graph.node_count()];
    for ((&node, &community), &stability) in subject.origin.iter().zip(&partition.of_node).zip(membership_stability) {
        let community = (graph.adjacency().degree(node) > 0).then(|| numbers[community as usize]);
        places[node as usize] = Place { community, membership_stability: stability, core: false };
    }
    core.iter().for_each(|&node| places[subject.origin[node as usize] as usize].core = has_core);
    places
}

/// A new number for each community, from 0 for the largest.
fn numbers_by_size(partition: &Partition) -> Vec<u32> {
    let (sizes, mut by_size) = (partition.sizes(), Vec::from_iter(0..partition.count));
    by_size.sort_by_key(|&community| std::cmp::Reverse(sizes[community]));
    let mut numbers = vec![0; partition.count];
    (0..).zip(by_size).for_each(|(number, community)| numbers[community] = number);
    numbers
}
