use std::collections::{BTreeMap, BTreeSet};

use rand::RngExt;
use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::*;
use crate::base::random::stream;
use crate::base::simd;

fn lists(nodes: usize, pairs: &[[Node; 2]]) -> Adjacency {
    Adjacency::undirected(nodes, pairs, &Context::default()).unwrap()
}

fn scattered(nodes: Node, edges: usize) -> Adjacency {
    let mut rng = stream(nodes.into(), 0);
    let pairs: Vec<_> = (0..edges).map(|_| [rng.random_range(0..nodes), rng.random_range(0..nodes)]).collect();
    lists(nodes as usize, &pairs)
}

/// Checks that samples fall evenly on every graph with these degrees, as listed by brute force.
fn assert_uniform(start: &Adjacency, sides: Option<&[bool]>) {
    let allowed = |&[u, v]: &[Node; 2]| sides.is_none_or(|sides| sides[u as usize] != sides[v as usize]);
    let possible: Vec<_> = start.nodes().flat_map(|u| (0..u).map(move |v| [v, u])).filter(allowed).collect();
    let alike = (0..1u32 << possible.len())
        .filter(|subset| subset.count_ones() as usize == start.edge_count())
        .map(|subset| crate::graph::ones(subset.into()).map(|place| possible[place]).collect::<Vec<_>>())
        .filter(|pairs| lists(start.node_count(), pairs).degrees().eq(start.degrees()))
        .count();
    let (mut counts, mut rng, context) = (BTreeMap::new(), stream(1, 0), Context::default());
    for _ in 0..200 * alike {
        let sample = rewired(start, sides, 40.0, &mut rng, &context).unwrap();
        *counts.entry(sample.targets().to_vec()).or_insert(0.0) += 1.0;
    }
    assert_even(&counts, alike);
}

fn assert_even<Sample>(counts: &BTreeMap<Sample, f64>, alike: usize) {
    assert_eq!(counts.len(), alike);
    let statistic: f64 = counts.values().map(|count| (count - 200.0).powi(2) / 200.0).sum();
    assert!(ChiSquared::new(alike as f64 - 1.0).unwrap().sf(statistic) > 0.001, "{statistic} over {alike} graphs");
}

#[test]
fn samples_are_uniform_on_sparse_hubbed_dense_and_two_mode_graphs() {
    let ring = lists(6, &[[0, 1], [1, 2], [2, 3], [3, 4], [4, 5], [5, 0]]);
    assert_uniform(&ring, None);
    assert_uniform(&lists(6, &[[0, 1], [0, 2], [0, 3], [0, 4], [1, 2], [1, 5], [3, 4]]), None);
    assert_uniform(&complement(&ring, None, &Context::default()).unwrap(), None);
    let sides = [false, true, false, true, false, true, true];
    let two_mode = lists(7, &[[0, 1], [0, 3], [2, 3], [2, 5], [4, 6]]);
    assert_uniform(&two_mode, Some(&sides));
    assert_uniform(&complement(&two_mode, Some(&sides), &Context::default()).unwrap(), Some(&sides));
}

#[test]
fn arcs_are_uniform_even_where_no_swap_reverses_a_triangle() {
    let (context, mut rng) = (Context::default(), stream(1, 0));
    let check = |nodes: Node, start: &[[Node; 2]], sides: Option<&[bool]>, rng: &mut Rng| {
        let degrees = |arcs: &[[Node; 2]]| {
            let ends = |end: usize| (0..nodes).map(move |node| arcs.iter().filter(|arc| arc[end] == node).count());
            ends(0).chain(ends(1)).collect::<Vec<_>>()
        };
        let allowed = |&[u, v]: &[Node; 2]| u != v && sides.is_none_or(|sides| sides[u as usize] != sides[v as usize]);
        let possible: Vec<_> = (0..nodes).flat_map(|u| (0..nodes).map(move |v| [u, v])).filter(allowed).collect();
        let subsets = (0..1u64 << possible.len()).filter(|subset| subset.count_ones() as usize == start.len());
        let arcs = |subset| crate::graph::ones(subset).map(|place| possible[place]).collect::<Vec<_>>();
        let alike = subsets.filter(|&subset| degrees(&arcs(subset)) == degrees(start)).count();
        let graph = crate::Graph::from_edges(nodes as usize, start, true, &context).unwrap();
        let mut counts = BTreeMap::new();
        for _ in 0..200 * alike {
            let sample = rewired_arcs(graph.arcs().unwrap(), sides, 30, rng, &context).unwrap();
            assert_eq!(degrees(&sample), degrees(start));
            *counts.entry(BTreeSet::from_iter(sample)).or_insert(0.0) += 1.0;
        }
        assert_even(&counts, alike);
    };
    check(3, &[[0, 1], [1, 2], [2, 0]], None, &mut rng);
    check(4, &[[0, 1], [1, 2], [2, 0], [3, 0], [3, 1], [3, 2], [0, 3], [1, 3], [2, 3]], None, &mut rng);
    check(5, &[[0, 1], [1, 2], [2, 0], [3, 4], [4, 3]], None, &mut rng);
    check(5, &[[0, 1], [0, 2], [1, 2], [2, 3], [3, 0], [4, 0], [3, 4]], None, &mut rng);
    check(5, &[[0, 2], [1, 3], [2, 0], [4, 1]], Some(&[false, false, true, true, true]), &mut rng);
}

#[test]
fn degrees_survive_at_every_size_and_density() {
    for (nodes, edges) in [(0, 0), (1, 0), (2, 9), (5, 200), (40, 900), (300, 900), (70_000, 30_000)] {
        let start = scattered(nodes, edges);
        let sample = rewired(&start, None, 3.0, &mut stream(2, 0), &Context::default()).unwrap();
        assert!(sample.degrees().eq(start.degrees()));
        assert_eq!(sample == start, nodes <= 5);
    }
}

#[test]
fn one_brief_sweep_forgets_which_nodes_were_near() {
    let (nodes, context) = (20_000, Context::default());
    let pairs: Vec<_> = (0..nodes).flat_map(|u| (1..=3).map(move |step| [u, (u + step) % nodes])).collect();
    let ring = lists(nodes as usize, &pairs);
    assert_eq!(length::brief_sweeps(&ring), 1);
    let sample = lists(nodes as usize, &scrambled(&ring, None, &mut stream(1, 0), &context).unwrap());
    let mut between_quarters = [0; 16];
    sample.entries().for_each(|[u, v]| between_quarters[(4 * (4 * u / nodes) + 4 * v / nodes) as usize] += 1);
    assert!(between_quarters.iter().all(|count| (7200..7800).contains(count)), "{between_quarters:?}");
    // A random regular graph of degree k has (k - 1)³ / 6 triangles, or 21.
    let triangles = crate::algo::triangles::count(&sample, &context).unwrap().total();
    assert!(sample.degrees().eq(ring.degrees()) && (8..38).contains(&triangles), "{triangles}");
}

impl PairSet for BTreeSet<[Node; 2]> {
    const DISTANT: bool = false;

    fn insert(&mut self, [u, v]: [Node; 2]) {
        self.extend([[u, v], [v, u]]);
    }

    fn exchange(&mut self, old: [[Node; 2]; 2], new: [[Node; 2]; 2]) -> bool {
        let free = new.iter().all(|pair| pair[0] != pair[1] && !self.contains(pair));
        for ([u, v], pair) in old.into_iter().zip(new).filter(|_| free) {
            assert!(self.remove(&[u, v]) && self.remove(&[v, u]));
            PairSet::insert(self, pair);
        }
        free
    }
}

#[test]
fn the_matrix_and_the_table_follow_a_plain_set() {
    fn walked(start: &Adjacency, set: impl PairSet) -> Vec<[Node; 2]> {
        let (mut pairs, context) = (start.edges().collect::<Vec<_>>(), &Context::default());
        Chain { pairs: &mut pairs, two_mode: false, sweeps: 5, rng: &mut stream(3, 0), context }.run(set).unwrap();
        pairs
    }
    let start = scattered(150, 3000);
    let expected = walked(&start, BTreeSet::new());
    assert_eq!(walked(&start, PairMatrix::new(150)), expected);
    // The second table is far too small, so that its buckets spill.
    for ((_, level), room) in simd::available().into_iter().flat_map(|level| [(level, 3000), (level, 800)]) {
        assert_eq!(dispatch!(level, simd => walked(&start, PairTable::new(simd, 150, room))), expected);
    }
}

#[test]
fn bytes_and_bits_of_arcs_follow_the_general_chain() {
    for nodes in [40, 700] {
        let (start, context) = (scattered(nodes, 500).edge_list(), &Context::default());
        let [quick, general] = [heads::swap_heads, arcs::swap_in_two_modes].map(|run| {
            let (mut pairs, rng) = (start.clone(), &mut stream(3, 0));
            run(&mut Chain { pairs: &mut pairs, two_mode: true, sweeps: 5, rng, context }, nodes as usize).unwrap();
            pairs
        });
        assert!(quick == general && quick != start);
    }
}
