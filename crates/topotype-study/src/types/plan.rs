//! A design spelt out: every setting, and the seed of every network.

use rand::seq::index;
use schemars::JsonSchema;
use serde::Serialize;

use super::chunk::Chunk;
use super::design::{self, Design, Entry, MOST_NETWORKS};
use super::store::hash;
use crate::learn::FOLDS;
use topotype::generate::{Model, Spec};
use topotype::internal::random::{Rng, derive, stream};
use topotype::internal::text::{counted, grouped};
use topotype::{Error, Result, Spelling, Topology, refuse};

const DEFAULT_REPEATS: usize = 10;
/// What `quick` keeps of each entry.
const QUICK_SETTINGS: usize = 30;
const QUICK_REPEATS: usize = 5;
/// A chunk ends at this many networks, or sooner at this sum of their squared sizes: about a tenth of a second.
const CHUNK_NETWORKS: usize = 1000;
const CHUNK_WORK: f64 = 200.0 * 250.0 * 250.0;
/// The most algorithms of one type, which are compared in pairs.
const MOST_ALGORITHMS: usize = 20;

/// One way to sample a type.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Algorithm {
    /// Its model's name, or the design's label for it.
    pub name: String,
    /// The type that it stands for.
    #[serde(rename = "type")]
    pub topology: Topology,
    /// How many settings it has.
    pub settings: usize,
    /// How many networks.
    pub networks: usize,
}

/// One model with one value of each parameter.
pub(super) struct Setting {
    pub algorithm: usize,
    pub spec: Spec,
    pub repeats: usize,
}

pub(super) struct Plan {
    pub algorithms: Vec<Algorithm>,
    pub settings: Vec<Setting>,
    seed: u64,
}

impl Plan {
    pub fn new(design: &Design, quick: bool, seed: u64) -> Result<Self> {
        let (mut plan, mut networks) = (Self { algorithms: Vec::new(), settings: Vec::new(), seed }, 0);
        for (number, entry) in (1..).zip(&design.entries) {
            let added = plan.add(entry, quick, MOST_NETWORKS - networks, &mut stream(seed, number));
            networks += added.map_err(|error| as_keys(error).within(format!("model {number} ({})", entry.name)))?;
        }
        if plan.algorithms.len() < 2 {
            refuse!("a study compares two or more algorithms; add a [[model]], or give each entry its own label");
        }
        for Algorithm { name, topology, networks, .. } in &plan.algorithms {
            if *networks < FOLDS {
                refuse!("{name} has {}, but {FOLDS} folds need {FOLDS}; raise repeats", counted(*networks, "network"));
            }
            if plan.algorithms.iter().filter(|other| other.topology == *topology).count() > MOST_ALGORITHMS {
                refuse!("{topology} has over {MOST_ALGORITHMS} algorithms; give some the same label");
            }
        }
        Ok(plan)
    }

    /// Adds an entry's settings, and says how many networks they make.
    fn add(&mut self, entry: &Entry, quick: bool, room: usize, rng: &mut Rng) -> Result<usize> {
        let model = Model::named(&entry.name)?;
        let Some(topology) = entry.topology.or(model.topology) else { refuse!("say which type it stands for") };
        let name = entry.label.as_deref().unwrap_or(model.name);
        let algorithm = self.algorithms.iter().position(|known| known.name == name).unwrap_or_else(|| {
            self.algorithms.push(Algorithm { name: name.into(), topology, settings: 0, networks: 0 });
            self.algorithms.len() - 1
        });
        if self.algorithms[algorithm].topology != topology {
            refuse!("{name} already stands for {}; give this entry its own label", self.algorithms[algorithm].topology);
        }
        let mut repeats = entry.repeats.unwrap_or(DEFAULT_REPEATS);
        if repeats == 0 {
            refuse!("repeats is 0, but must be at least 1");
        }
        let mut specs = specs(entry, model, room / repeats, rng)?;
        if quick {
            let mut kept = index::sample(rng, specs.len(), QUICK_SETTINGS.min(specs.len())).into_vec();
            kept.sort_unstable();
            (specs, repeats) = (kept.into_iter().map(|at| specs[at].clone()).collect(), repeats.min(QUICK_REPEATS));
        }
        // A model with no freedom gives the same matched draw each time, and grouped folds must keep those together.
        for same in specs.chunk_by(|a, b| a == b) {
            self.settings.push(Setting { algorithm, spec: same[0].clone(), repeats: repeats * same.len() });
            self.algorithms[algorithm].settings += 1;
        }
        self.algorithms[algorithm].networks += repeats * specs.len();
        Ok(repeats * specs.len())
    }

    pub fn network_count(&self) -> usize {
        self.algorithms.iter().map(|algorithm| algorithm.networks).sum()
    }

    /// Each network's setting and seed. Seeds are below 2^53, which any reader of tables keeps whole.
    pub fn networks(&self) -> impl Iterator<Item = (usize, u64)> {
        let settings = self.settings.iter().enumerate().flat_map(|(at, one)| std::iter::repeat_n(at, one.repeats));
        settings.zip(0..).map(|(setting, network)| (setting, derive(derive(self.seed, 0), network) >> 11))
    }

    pub fn chunks(&self) -> Vec<Chunk> {
        let (mut chunks, mut draws, mut count, mut work) = (Vec::new(), Vec::<(Spec, Vec<u64>)>::new(), 0, 0.0);
        for (setting, seed) in self.networks() {
            let spec = &self.settings[setting].spec;
            match draws.last_mut() {
                Some((last, seeds)) if last == spec => seeds.push(seed),
                _ => draws.push((spec.clone(), vec![seed])),
            }
            (count, work) = (count + 1, work + spec.get("nodes").unwrap_or(0.0).powi(2));
            if count == CHUNK_NETWORKS || work >= CHUNK_WORK {
                chunks.push(Chunk::new(std::mem::take(&mut draws)));
                (count, work) = (0, 0.0);
            }
        }
        chunks.extend((count > 0).then(|| Chunk::new(draws)));
        chunks
    }

    /// A hash of all that decides the networks and their classes.
    pub fn fingerprint(&self) -> u64 {
        self.settings.iter().fold(self.seed, |sum, setting| {
            let Algorithm { name, topology, .. } = &self.algorithms[setting.algorithm];
            hash(sum, format!("{name} {topology} {} {}", setting.repeats, arguments(&setting.spec)).as_bytes())
        })
    }

    /// Whether this is the paper's design, thinned or not, under whatever name.
    pub fn is_papers(&self, quick: bool) -> Result<bool> {
        let paper = Self::new(&Design::parse(&design::text_of("paper")?)?, quick, self.seed)?;
        Ok(paper.fingerprint() == self.fingerprint())
    }
}

/// The arguments that make `generate` draw from a setting.
pub(super) fn arguments(spec: &Spec) -> String {
    let options = spec.parameters.iter().map(|(name, value)| format!(" --{} {value}", name.replace('_', "-")));
    spec.model.clone() + &options.collect::<String>()
}

/// Every combination of an entry's grids, each checked; at most `room` of them.
fn specs(entry: &Entry, model: &Model, room: usize, rng: &mut Rng) -> Result<Vec<Spec>> {
    let grids = grids(entry)?;
    let draws = entry.matched.as_ref().map_or(1, |matched| matched.draws);
    if draws == 0 {
        refuse!("draws is 0, but must be at least 1");
    }
    if grids.iter().fold(draws, |count, (_, values)| count.saturating_mul(values.len())) > room {
        refuse!("a study has at most {} networks; lower repeats or thin the grids", grouped(MOST_NETWORKS));
    }
    let mut specs = vec![Spec::new(model.name)];
    for (name, values) in &grids {
        specs = specs.iter().flat_map(|spec| values.iter().map(|&value| spec.clone().with(name, value))).collect();
    }
    if entry.matched.is_some() {
        let sizes = specs.iter().flat_map(|spec| std::iter::repeat_n(spec, draws));
        specs = sizes.map(|size| matched(model, size, rng)).collect::<Result<_>>()?;
    }
    specs.iter().try_for_each(Spec::check)?;
    Ok(specs)
}

/// The values of the nodes, and then of each parameter or of the edges to match.
fn grids(entry: &Entry) -> Result<Vec<(&str, Vec<f64>)>> {
    let Some(nodes) = &entry.nodes else { refuse!("give nodes, here or at the top of the design") };
    if entry.matched.is_some() && !entry.parameters.is_empty() {
        refuse!("give either matched or parameters, not both");
    }
    let nodes = nodes.values("nodes")?;
    if let Some(nodes) = nodes.iter().find(|nodes| **nodes < 3.0 || nodes.fract() != 0.0) {
        refuse!("nodes is {nodes}, but must be a whole number from 3 up");
    }
    let parameters = entry.parameters.iter().map(|(name, grid)| (name.as_str(), grid));
    let others = parameters.chain(entry.matched.iter().map(|matched| ("edges", &matched.edges)));
    std::iter::once(Ok(("nodes", nodes))).chain(others.map(|(name, grid)| Ok((name, grid.values(name)?)))).collect()
}

fn matched(model: &Model, size: &Spec, rng: &mut Rng) -> Result<Spec> {
    let [nodes, edges] = ["nodes", "edges"].map(|name| size.get(name).unwrap_or(0.0));
    // The prior gives up after a number of tries, which a long design would meet by chance.
    match (0..20).find_map(|_| model.matched(nodes as usize, edges as usize, rng)) {
        Some(spec) => Ok(spec),
        None => refuse!("it does not represent its type at {nodes} nodes and {edges} edges; give its parameters"),
    }
}

/// The error with a model's options spelt as a design's keys, whatever the front end.
fn as_keys(error: Error) -> Error {
    let Error::Input(message) = error else { return error };
    Error::Input(message.spelt(|option| option.spelt(Spelling::Field)).into())
}
