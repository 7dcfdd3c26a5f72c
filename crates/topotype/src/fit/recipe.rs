//! The mixture's parameters as a point of the unit cube, around what the network shows directly.

use super::likeness::Main;
use super::part::Part;
use super::search::Space;
use super::statistics::{COMMUNITIES, OPEN_EDGES, STATISTICS, Signature};
use crate::algo::assortativity::end_correlation;
use crate::base::stats::{mean, ratio, variation};
use crate::generate::mixture::{Degrees, Islands, ONE_MODE_SHARES};
use crate::generate::{Spec, logarithmic};
use crate::graph::{Adjacency, Components};

impl Part {
    /// The coordinates that shape it, beside its weight.
    fn axes(self) -> &'static [usize] {
        match self {
            Self::Anywhere => &[MIXING],
            Self::Ring => &[REACH],
            Self::Plane => &[REACH, REACH_TAIL],
            Self::Communities => &[MIXING, COMMUNITY_COUNT, COMMUNITY_SPREAD],
            Self::Core => &[SPREAD, CORE_INSIDE, CORE_DENSITY],
            Self::Teams => &[REACH, TEAM_SIZE, TEAM_SPREAD],
            Self::Closure => &[],
        }
    }
}

const SPREAD: usize = 7;
const TAIL: usize = 8;
const FLOOR: usize = 9;
const MIXING: usize = 10;
const REACH: usize = 11;
const COMMUNITY_COUNT: usize = 12;
const COMMUNITY_SPREAD: usize = 13;
const CORE_INSIDE: usize = 14;
const CORE_DENSITY: usize = 15;
const TEAM_SIZE: usize = 16;
const TEAM_SPREAD: usize = 17;
const CHAINS: usize = 18;
const REACH_TAIL: usize = 19;
const CLUMPING: usize = 20;
const NESTING: usize = 21;
const AXES: usize = 22;

// Set by hand. `benches/recovery.py shares` measures what they recover.

/// The coordinate at which degrees spread as the network's do.
const OWN_SPREAD: f64 = 0.65;
const MOST_TAIL: f64 = 1.2;
/// Where a search starts on the coordinates that the network does not show directly.
const FIRST_GUESSES: [(usize, f64); 12] = [
    (SPREAD, OWN_SPREAD),
    (MIXING, 0.5),
    (REACH, 0.15),
    (COMMUNITY_SPREAD, 0.2),
    (CORE_INSIDE, 0.5),
    (CORE_DENSITY, 0.75),
    (TEAM_SIZE, 0.35),
    (TEAM_SPREAD, 0.3),
    (CHAINS, 0.7),
    (REACH_TAIL, 0.3),
    (CLUMPING, 0.3),
    (NESTING, 0.2),
];
/// Chains and far-reaching edges are searched for only below this mean degree, where maps lie. In denser networks they
/// would only mimic other parts.
pub const SPARSE: f64 = 4.0;
/// Hubs may clump only where the logarithms of neighbours' degrees correlate by this much.
const ASSORTATIVE: f64 = 0.15;
/// The `tail` and `floor` that are tried for a first guess.
const TAILS: [f64; 7] = [0.0, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9];
const FLOORS: [f64; 4] = [0.0, 0.15, 0.3, 0.45];
/// In that guess each tenfold range of ranks counts alike, and this much weight is spread evenly besides.
const EVEN_WEIGHT: f64 = 8.0;
/// A core is first taken to be one node in this many.
const CORE_ONE_IN: usize = 20;
/// The least mean size of a community, and the least upper end of the range of their count.
const SMALLEST_COMMUNITY: f64 = 4.0;
const NARROWEST_COUNT: f64 = 2.5;
/// A tight one has at most this many times the mean degree in nodes.
const TIGHT: f64 = 2.0;
/// A community has this many times the nodes that its share of a node's edges needs.
const ROOM: f64 = 1.05;
/// That share is taken to be at least this.
const USUAL_COMMUNITY_SHARE: f64 = 0.5;
/// Near edges reach across at most this share of the nodes, or they would be edges anywhere; and the bounds on that reach.
const NEAR_SHARE: f64 = 0.2;
const REACHES: [f64; 2] = [2.0, 40.0];
/// Triangles need other edges to close.
const MOST_CLOSURE: f64 = 0.8;
/// Teams and closure make triangles, so their share is held to this many times that of the edges in any, and this much.
/// In a sparse network their edges could otherwise pass unseen, by being moved to connect it.
const CLOSED_MARGIN: f64 = 2.0;
const CLOSED_SLACK: f64 = 0.02;
/// A stand-in has this many nodes over the squared radius: noise falls with the root of the nodes, and the effect of a
/// move with its length.
const STAND_IN_PRECISION: f64 = 8.0;
/// It is so many times smaller than the network, or not worth making.
const STAND_IN_SHRINKING: [f64; 2] = [2.5, 16.0];
/// To leave its hubs room, it has this many times the mean degree in nodes, and more by the degrees' CV².
const STAND_IN_ROOM: f64 = 60.0;
const STAND_IN_ROOM_PER_CV2: f64 = 10.0;

/// Each part's share at a point. Squaring the weights gives small shares, such as shortcuts', the room they need.
pub fn shares(point: &[f64]) -> [f64; 7] {
    let weights = Part::ALL.map(|part| point[part as usize].powi(2));
    let total: f64 = weights.iter().sum();
    weights.map(|weight| weight / total.max(1e-12))
}

/// The parts that have weight at a point.
pub fn parts(point: &[f64]) -> Vec<Part> {
    Part::ALL.into_iter().filter(|&part| point[part as usize] > 0.0).collect()
}

/// How far the parts at a point are stretched from their plain forms, each way from 0 to 1: near edges by reaching far,
/// and edges anywhere by staying near.
pub fn stretch(point: &[f64]) -> f64 {
    let parts = parts(point);
    let reaches = parts.iter().any(|part| part.axes().contains(&REACH));
    f64::from(reaches) * point[REACH] + f64::from(can_nest(&parts)) * point[NESTING]
}

fn can_nest(parts: &[Part]) -> bool {
    parts.contains(&Part::Anywhere) && parts.contains(&Part::Communities)
}

/// The mixtures with the size and density of one connected network.
pub struct Recipe {
    nodes: f64,
    degree: f64,
    spread: f64,
    /// With two modes: the second's share of the nodes, and the spread of its degrees. `spread` is then the first's.
    second_mode: Option<[f64; 2]>,
    /// The share of nodes of degree 2, which chains cannot exceed.
    degree_two: f64,
    /// The largest share that teams and closure can have together.
    most_closed: f64,
    /// The coordinates that the network gives no reason to search.
    unused: Vec<usize>,
    /// The parts that it may have.
    pub parts: Vec<Part>,
    /// A first guess at everything but the weights.
    guess: Vec<f64>,
    /// The spread of all but the highest degrees, over that of all.
    spread_without_core: f64,
}

impl Recipe {
    pub fn new(main: &Main, signature: &Signature) -> Self {
        let Main { adjacency, sides } = main;
        let [first, second] = [false, true].map(|side| {
            let of_side =
                adjacency.nodes().filter(|&node| sides.as_ref().is_some_and(|all| all[node as usize]) == side);
            let mut degrees: Vec<_> = of_side.map(|node| adjacency.degree(node) as f64).collect();
            degrees.sort_unstable_by(|a, b| b.total_cmp(a));
            degrees
        });
        let nodes = adjacency.node_count() as f64;
        let is_possible = |part: &Part| sides.is_none() || !ONE_MODE_SHARES.contains(&part.name());
        let degree = adjacency.entry_count() as f64 / nodes;
        let closed = 1.0 - STATISTICS[OPEN_EDGES].plain(signature[OPEN_EDGES]);
        let needless = [
            (CHAINS, degree >= SPARSE || sides.is_some()),
            (REACH_TAIL, degree >= SPARSE),
            (CLUMPING, end_correlation(adjacency, |node| (adjacency.degree(node) as f64).ln()) < ASSORTATIVE),
        ];
        let mut recipe = Self {
            nodes,
            degree,
            degree_two: adjacency.degrees().filter(|&degree| degree == 2).count() as f64 / nodes,
            unused: needless.into_iter().filter(|&(_, is_needless)| is_needless).map(|(axis, _)| axis).collect(),
            most_closed: if sides.is_some() { 1.0 } else { CLOSED_MARGIN * closed + CLOSED_SLACK },
            spread: variation(&first),
            second_mode: sides.as_ref().map(|_| [second.len() as f64 / nodes, variation(&second)]),
            parts: Part::ALL.into_iter().filter(is_possible).collect(),
            guess: vec![0.0; AXES],
            spread_without_core: ratio(variation(&first[first.len() / CORE_ONE_IN..]), variation(&first)).min(1.0),
        };
        let larger = if second.len() > first.len() { &second } else { &first };
        let (tail, floor) = nearest_law(larger, mean(larger), variation(larger));
        let communities = ((signature[COMMUNITIES] - 2f64.ln())
            / (recipe.most_communities(nodes, USUAL_COMMUNITY_SHARE) / 2.0).ln())
        .clamp(0.0, 1.0);
        let shown = [(TAIL, tail / MOST_TAIL), (FLOOR, floor), (COMMUNITY_COUNT, communities)];
        for (axis, value) in FIRST_GUESSES.into_iter().chain(shown) {
            recipe.guess[axis] = value;
        }
        recipe
    }

    /// Where a search for these parts starts, but for their weights. A core accounts for the highest degrees itself.
    pub fn guess(&self, parts: &[Part]) -> Vec<f64> {
        let mut point = self.guess.clone();
        if parts.contains(&Part::Core) {
            (point[SPREAD], point[TAIL], point[FLOOR]) = (OWN_SPREAD * self.spread_without_core, 0.0, 0.0);
        }
        point
    }

    /// The coordinates that matter for these parts, with or without those of the degrees' law.
    pub fn axes(&self, parts: &[Part], degrees: bool) -> Vec<usize> {
        let own = parts
            .iter()
            .flat_map(|&part| part.axes().iter().copied().chain((parts.len() > 1).then_some(part as usize)));
        let of_degrees = [SPREAD, TAIL, FLOOR, CHAINS].into_iter().filter(|_| degrees);
        let shared = [CLUMPING].into_iter().chain(can_nest(parts).then_some(NESTING));
        let mut axes: Vec<_> = own.chain(of_degrees).chain(shared).filter(|axis| !self.unused.contains(axis)).collect();
        axes.sort_unstable();
        axes.dedup();
        axes
    }

    pub fn is_sparse(&self) -> bool {
        self.degree < SPARSE
    }

    /// Whether so many communities are so small that a node's near neighbours make up most of one.
    pub fn are_tight(&self, communities: f64) -> bool {
        self.nodes / communities <= TIGHT * self.degree
    }

    fn most_reach(&self) -> f64 {
        (NEAR_SHARE * self.nodes / self.degree).clamp(REACHES[0], REACHES[1])
    }

    /// The most that have room for this share of the edges.
    fn most_communities(&self, nodes: f64, share: f64) -> f64 {
        let smallest = (ROOM * self.degree * share.max(USUAL_COMMUNITY_SHARE) + 1.0).max(SMALLEST_COMMUNITY);
        (nodes / smallest).max(NARROWEST_COUNT)
    }

    /// The connected mixture of this many nodes at a point. Only the parameters that matter are set.
    fn sized(&self, nodes: f64, point: &[f64]) -> Option<Spec> {
        let shares = shares(point);
        let parts = parts(point);
        let most_communities = self.most_communities(nodes, shares[Part::Communities as usize]);
        let [teams, closure] = [Part::Teams, Part::Closure].map(|part| shares[part as usize]);
        let possible = !parts.is_empty() && closure <= MOST_CLOSURE && teams + closure <= self.most_closed;
        // Each parameter's range of search. A power over 1 gives small values more of the coordinate.
        let value = |axis: usize| match (axis, point[axis]) {
            (SPREAD, x) => ("spread", (self.spread * x / OWN_SPREAD).min(100.0)),
            (TAIL, x) => ("tail", MOST_TAIL * x),
            (FLOOR, x) => ("floor", x),
            (MIXING, x) => ("mixing", 2.0 * x - 1.0),
            (REACH, x) => ("reach", logarithmic(x.powf(1.5), 1.0, self.most_reach())),
            (COMMUNITY_COUNT, x) => ("cell_count", logarithmic(x, 2.0, most_communities).round()),
            (COMMUNITY_SPREAD, x) => ("cell_spread", 2.0 * x.powf(1.5)),
            (CORE_INSIDE, x) => ("core_inside", 0.05 + 0.95 * x),
            (CORE_DENSITY, x) => ("core_density", logarithmic(x, 0.15, 1.0).min(1.0)),
            (TEAM_SIZE, x) => ("team_size", (3.0 + (self.degree + 4.0) * x * x).min(1000.0)),
            (TEAM_SPREAD, x) => ("team_spread", 3.0 * x),
            (CHAINS, x) => ("chains", self.degree_two * x),
            (REACH_TAIL, x) => ("reach_tail", MOST_TAIL * x),
            (CLUMPING, x) => ("clumping", x),
            (NESTING, x) => ("cell_nesting", x),
            (part, _) => (Part::ALL[part].name(), shares[part]),
        };
        let weights = parts.iter().map(|&part| part as usize);
        let set = self
            .axes(&parts, true)
            .into_iter()
            .chain(weights)
            .filter(|&axis| axis != Part::Anywhere as usize)
            .map(value);
        let mut spec = Spec::new("mixture").with("nodes", nodes).with("degree", self.degree);
        if let Some([share, spread]) = self.second_mode {
            spec =
                spec.with("second_mode", share).with("second_spread", (spread * point[SPREAD] / OWN_SPREAD).min(100.0));
        }
        // Cut, not rounded, so that the shares cannot add up to more than 1.
        possible.then(|| set.fold(spec, |spec, (name, value)| spec.with(name, (value * 1e4).trunc() / 1e4 + 0.0)))
    }
}

impl Space for Recipe {
    fn spec(&self, point: &[f64]) -> Option<Spec> {
        self.sized(self.nodes, point)
    }

    fn stand_in(&self, point: &[f64], radius: f64) -> Option<Spec> {
        let [least_shrinking, most_shrinking] = STAND_IN_SHRINKING;
        let precise = (STAND_IN_PRECISION / radius.powi(2)).max(self.nodes / most_shrinking);
        let with_room_for_hubs = self.degree
            * (STAND_IN_ROOM
                + STAND_IN_ROOM_PER_CV2
                    * self.second_mode.map_or(self.spread, |[_, other]| other.max(self.spread)).powi(2));
        let nodes = precise.max(with_room_for_hubs).round();
        (nodes <= self.nodes / least_shrinking).then(|| self.sized(nodes, point))?
    }
}

/// Which `tail` and `floor`, of a few, come nearest to these descending degrees.
fn nearest_law(degrees: &[f64], mean: f64, spread: f64) -> (f64, f64) {
    let misfit = |(tail, floor): (f64, f64)| {
        let dealt = Degrees { mean, spread, tail, floor }.ranked(degrees.len());
        let miss = |rank: usize| (f64::from(dealt[rank].max(1)) / degrees[rank]).ln().abs();
        (0..degrees.len())
            .map(|rank| miss(rank) * (1.0 / (rank + 1) as f64 + EVEN_WEIGHT / degrees.len() as f64))
            .sum::<f64>()
    };
    let laws = TAILS.into_iter().flat_map(|tail| FLOORS.map(|floor| (tail, floor)));
    laws.map(|law| (misfit(law), law)).min_by(|a, b| a.0.total_cmp(&b.0)).map_or((0.0, 0.0), |(_, law)| law)
}

/// Extends a mixture for the largest component to the whole network, with its small components and isolated nodes.
pub fn with_the_rest(mut spec: Spec, adjacency: &Adjacency, components: &Components) -> Spec {
    let (nodes, largest) = (adjacency.node_count() as f64, components.largest());
    let (alone, small): (Vec<_>, Vec<_>) =
        components.iter().filter(|members| members[0] != largest[0]).partition(|members| members.len() == 1);
    if !alone.is_empty() {
        spec = spec.with("isolated", alone.len() as f64 / nodes);
    }
    if !small.is_empty() {
        let ends: usize = small.iter().copied().flatten().map(|&node| adjacency.degree(node)).sum();
        let islands = Islands::like(&small.iter().map(|members| members.len()).collect::<Vec<_>>(), ends / 2);
        spec = spec.with("islands", islands.nodes as f64 / nodes).with("island_size", islands.size);
        spec = spec.with("island_spread", islands.spread).with("island_links", islands.links);
    }
    spec.with("nodes", nodes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Context;
    use crate::base::random::stream;
    use crate::fit::statistics::{COUNT, signature};
    use rand::RngExt;

    fn recipe(nodes: f64) -> Recipe {
        let spec = Spec::new("barabasi-albert").with("nodes", nodes).with("links", 3.0);
        let adjacency = spec.sample(1, &Context::default()).unwrap().adjacency().clone();
        Recipe::new(&Main { adjacency, sides: None }, &[-1.0; COUNT])
    }

    #[test]
    fn every_point_gives_a_valid_mixture_of_the_networks_size_or_none() {
        let (recipe, mut rng, mut valid) = (recipe(200.0), stream(1, 0), 0);
        for _ in 0..500 {
            // The cube's faces are where limits are met.
            let point: Vec<f64> = (0..AXES).map(|_| rng.random_range(-0.5..1.5f64).clamp(0.0, 1.0)).collect();
            if let Some(spec) = recipe.spec(&point) {
                spec.check().unwrap_or_else(|error| panic!("{spec}: {error}"));
                assert_eq!(spec.get("nodes"), Some(200.0));
                valid += 1;
            }
        }
        assert!(valid > 450, "{valid}");
        assert_eq!(recipe.spec(&[0.0; AXES]), None);
    }

    #[test]
    fn a_network_without_triangles_gets_next_to_no_teams() {
        let ring = Vec::from_iter((0..50).map(|node| [node, (node + 1) % 50]));
        let main = Main { adjacency: Adjacency::undirected(50, &ring, &Context::default()).unwrap(), sides: None };
        let recipe = Recipe::new(&main, &signature(&main.adjacency, 1, &Context::default()).unwrap());
        let is_possible = |weight: f64| {
            let mut point = recipe.guess(&[]);
            (point[Part::Ring as usize], point[Part::Teams as usize]) = (1.0, weight);
            recipe.spec(&point).is_some()
        };
        assert_eq!([0.1, 0.3].map(is_possible), [true, false]);
    }

    #[test]
    fn a_lone_part_has_no_weight_to_search() {
        assert_eq!(recipe(200.0).axes(&[Part::Ring], false), [REACH]);
        assert_eq!(recipe(200.0).axes(&[Part::Ring, Part::Plane], true), [1, 2, SPREAD, TAIL, FLOOR, REACH]);
    }

    #[test]
    fn only_a_large_network_and_a_long_move_get_a_stand_in() {
        let nodes = |size: f64, radius: f64| recipe(size).stand_in(&[0.5; AXES], radius)?.get("nodes");
        assert_eq!([nodes(5000.0, 0.1), nodes(5000.0, 0.02), nodes(500.0, 0.1)], [Some(800.0), None, None]);
    }

    #[test]
    fn the_first_guess_finds_the_law_that_dealt_the_degrees() {
        let dealt = Degrees { mean: 12.0, spread: 1.0, tail: 0.35, floor: 0.15 }.ranked(2000);
        let degrees: Vec<_> = dealt.into_iter().map(|degree| f64::from(degree.max(1))).collect();
        assert_eq!(nearest_law(&degrees, 12.0, 1.0), (0.35, 0.15));
    }

    #[test]
    fn small_components_and_isolated_nodes_become_shares_of_the_whole() {
        let pairs = [[0, 1], [1, 2], [2, 3], [3, 4], [5, 6]];
        let adjacency = Adjacency::undirected(10, &pairs, &Context::default()).unwrap();
        let spec = with_the_rest(Spec::new("mixture"), &adjacency, &Components::of(&adjacency));
        assert_eq!(["nodes", "isolated", "islands"].map(|name| spec.get(name)), [10.0, 0.3, 0.2].map(Some));
    }
}
