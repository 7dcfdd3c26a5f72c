//! The generated networks that the closest type is fitted to, and those that it is only tried on.

use rand::RngExt;
use topotype::Topology::{self, Cellular, CorePeriphery, Random, RingLattice, ScaleFree, SmallWorld, Spatial};
use topotype::generate::{Model, Spec, logarithmic};
use topotype::internal::random::Rng;
use topotype::{Context, Graph, Result};

use crate::{lattices, lifelike};

/// A source of networks of a known type.
pub struct Family {
    pub name: &'static str,
    /// The answers that count as right.
    pub types: &'static [Topology],
    /// How many of its networks are fitted to.
    pub fitted: usize,
    source: Source,
}

const KEPT_OUT: usize = 0;

enum Source {
    /// The model of the family's name, from its matched prior.
    Prior,
    /// A model beyond that prior, with a faint signal or little room for one.
    Faint(fn(Size, &mut Rng) -> Spec),
    Lifelike(fn(Size, &mut Rng, &Context) -> Result<Graph>),
}

#[derive(Clone, Copy)]
pub struct Size {
    pub nodes: usize,
    pub degree: f64,
}

impl Size {
    pub fn edges(self) -> usize {
        (self.nodes as f64 * self.degree / 2.0) as usize
    }

    fn spec(self, model: &str) -> Spec {
        Spec::new(model).with("nodes", self.nodes as f64)
    }
}

const fn family(name: &'static str, types: &'static [Topology], fitted: usize, source: Source) -> Family {
    Family { name, types, fitted, source }
}

use Source::{Faint, Lifelike, Prior};

pub static FAMILIES: &[Family] = &[
    family("ring-lattice", &[RingLattice], 150, Prior),
    family("random-gnm", &[Random], 400, Prior),
    family("small-world-rewire", &[SmallWorld], 200, Prior),
    family("small-world-airoldi", &[SmallWorld], 100, Prior),
    family("barabasi-albert", &[ScaleFree], 80, Prior),
    family("scale-free-static", &[ScaleFree], 120, Prior),
    family("holme-kim", &[ScaleFree], KEPT_OUT, Prior),
    family("core-periphery-uniform", &[CorePeriphery], 100, Prior),
    family("core-periphery-block", &[CorePeriphery], 200, Prior),
    family("cellular-power", &[Cellular], 120, Prior),
    family("planted-partition", &[Cellular], 200, Prior),
    family("geometric", &[Spatial], 150, Prior),
    family("grid", &[Spatial], 200, Prior),
    family("small random", &[Random], 300, Faint(scattered)),
    family("small rings", &[RingLattice], 100, Faint(|size, _| ring(size, 0.0))),
    family("faint small world", &[SmallWorld], 500, Faint(|size, rng| ring(size, between(rng, 0.03, 0.45)))),
    family("faint communities", &[Cellular], 500, Faint(faint_communities)),
    family("faint hubs", &[ScaleFree], 450, Faint(faint_hubs)),
    family("faint core", &[CorePeriphery], 300, Faint(faint_core)),
    family("crowded plane", &[Spatial], 400, Faint(crowded_plane)),
    family("roads", &[Spatial], 200, Lifelike(lifelike::roads)),
    family("communities with hubs", &[Cellular], 400, Lifelike(lifelike::communities_with_hubs)),
    family("hubs with weak communities", &[ScaleFree], 350, Lifelike(lifelike::hubs_with_weak_communities)),
    family("uneven small world", &[SmallWorld], 300, Lifelike(lifelike::uneven_small_world)),
    family("soft core", &[CorePeriphery], 300, Lifelike(lifelike::soft_core)),
    family("teams", &[SmallWorld, Cellular], 200, Lifelike(lifelike::teams)),
    family("random-gnp", &[Random], KEPT_OUT, Prior),
    family("small-world-kleinberg", &[SmallWorld], KEPT_OUT, Prior),
    family("duplication-divergence", &[ScaleFree], KEPT_OUT, Prior),
    family("girg", &[ScaleFree], KEPT_OUT, Prior),
    family("core-periphery-preferential", &[CorePeriphery], KEPT_OUT, Prior),
    family("cellular-uniform", &[Cellular], KEPT_OUT, Prior),
    family("nearest neighbours", &[Spatial], KEPT_OUT, Lifelike(lifelike::nearest_neighbors)),
    family("even communities", &[Cellular], 300, Lifelike(lifelike::even_communities)),
    family("even random", &[Random], 150, Lifelike(lifelike::even_random)),
    family("tori", &[Spatial], 40, Lifelike(lattices::tori)),
    family("grid with shortcuts", &[SmallWorld], 100, Lifelike(lattices::grid_with_shortcuts)),
    family("barely rewired rings", &[SmallWorld], 100, Lifelike(lattices::barely_rewired)),
    family("rewired cliques", &[Cellular], 100, Lifelike(lattices::caves)),
    family("transit lines", &[Spatial], 120, Lifelike(lattices::transit_lines)),
];

impl Family {
    /// All families of a kind draw their size and density alike, so that neither gives the type away.
    pub fn sample(&self, rng: &mut Rng, context: &Context) -> Result<Graph> {
        loop {
            let mut size = |fewest: f64, most: f64, sparsest, densest| {
                let nodes = logarithmic(rng.random::<f64>().powf(1.5), fewest, most);
                Size { nodes: nodes as usize, degree: between(rng, sparsest, f64::min(densest, 0.42 * nodes)) }
            };
            let spec = match self.source {
                Prior => {
                    let size = size(40.0, 4000.0, 2.5, 24.0);
                    Model::named(self.name)?.matched(size.nodes, size.edges(), rng)
                }
                Faint(spec) => Some(spec(size(30.0, 400.0, 4.5, 20.0), rng)),
                Lifelike(sample) => return sample(size(32.0, 4000.0, 4.0, 30.0), rng, context),
            };
            if let Some(spec) = spec {
                return spec.sample(rng.random(), context);
            }
        }
    }
}

/// A draw that is uniform on a logarithmic scale.
pub fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    logarithmic(rng.random(), low, high)
}

fn scattered(size: Size, _: &mut Rng) -> Spec {
    size.spec("random-gnm").with("edges", size.edges() as f64)
}

fn ring(size: Size, p: f64) -> Spec {
    size.spec("small-world-rewire").with("neighbors", 2.0 * (size.degree / 2.0).round()).with("p", p)
}

fn faint_communities(size: Size, rng: &mut Rng) -> Spec {
    let (nodes, outside) = (size.nodes as f64, rng.random_range(0.03..0.45));
    let communities = between(rng, 3.0, (nodes / size.degree / 1.5).clamp(5.0, 12.0)).floor();
    let within = ((1.0 - outside) * size.degree / (nodes / communities - 1.0)).min(1.0);
    let between = outside * size.degree / (nodes - nodes / communities);
    size.spec("planted-partition").with("cells", communities).with("p_within", within).with("p_between", between)
}

fn faint_hubs(size: Size, rng: &mut Rng) -> Spec {
    if rng.random() {
        return size.spec("barabasi-albert").with("links", size.degree / 2.0);
    }
    size.spec("scale-free-static").with("edges", size.edges() as f64).with("exponent", rng.random_range(2.1..3.0))
}

fn faint_core(size: Size, rng: &mut Rng) -> Spec {
    let (nodes, edges) = (size.nodes as f64, size.edges() as f64);
    let (inside, p_core) = (rng.random_range(0.25..0.65), rng.random_range(0.4..0.9));
    let core = f64::sqrt(2.0 * inside * edges / p_core).min(0.6 * nodes).round();
    let outside = 0.1 * rng.random::<f64>().powi(3);
    let p_between = ((1.0 - inside - outside) * edges / (core * (nodes - core))).min(0.85 * p_core);
    let spec = size.spec("core-periphery-block").with("core_share", core / nodes).with("p_core", p_core);
    spec.with("p_between", p_between).with("p_periphery", 2.0 * outside * edges / (nodes - core).powi(2))
}

fn crowded_plane(size: Size, rng: &mut Rng) -> Spec {
    if rng.random_bool(0.25) {
        return size.spec("grid").with("radius", if rng.random_bool(0.7) { 1.0 } else { 1.5 });
    }
    size.spec("geometric").with("radius", (size.degree.max(7.0) / std::f64::consts::PI / size.nodes as f64).sqrt())
}
