//! Each node's metrics straight from their definitions: the plain twins of the fast kernels.

use std::collections::{BTreeMap, VecDeque};

use crate::Graph;
use crate::graph::{Adjacency, Node, Rows};

/// Distances and numbers of shortest paths from one source.
fn search(lists: &Rows, source: Node) -> (Vec<Option<usize>>, Vec<f64>) {
    let (mut distance, mut paths) = (vec![None; lists.node_count()], vec![0.0; lists.node_count()]);
    (distance[source as usize], paths[source as usize]) = (Some(0), 1.0);
    let mut queue = VecDeque::from([source]);
    while let Some(node) = queue.pop_front() {
        let further = distance[node as usize].map(|distance| distance + 1);
        for &next in lists.neighbors(node) {
            if distance[next as usize].is_none() {
                distance[next as usize] = further;
                queue.push_back(next);
            }
            if distance[next as usize] == further {
                paths[next as usize] += paths[node as usize];
            }
        }
    }
    (distance, paths)
}

fn lengths(lists: &Rows, source: Node) -> Vec<f64> {
    search(lists, source).0.into_iter().flatten().filter(|&length| length > 0).map(|length| length as f64).collect()
}

fn inverse_closeness(lists: &Rows, node: Node) -> f64 {
    lengths(lists, node).iter().map(|length| 1.0 / length).sum::<f64>() / (lists.node_count() - 1).max(1) as f64
}

fn betweenness(lists: &Rows) -> Vec<f64> {
    let n = lists.node_count();
    let searches: Vec<_> = lists.nodes().map(|source| search(lists, source)).collect();
    let through = |v: usize| {
        let mut total = 0.0;
        for (s, t) in (0..n).flat_map(|s| (0..n).map(move |t| (s, t))).filter(|&(s, t)| s != v && t != v) {
            if let (Some(first), Some(second)) = (searches[s].0[v], searches[v].0[t])
                && searches[s].0[t] == Some(first + second)
            {
                total += searches[s].1[v] * searches[v].1[t] / searches[s].1[t];
            }
        }
        total / ((n - 1) * n.saturating_sub(2)).max(1) as f64
    };
    (0..n).map(through).collect()
}

fn outward(graph: &Graph) -> &Rows {
    graph.arcs().map_or(graph.adjacency().rows(), |arcs| &arcs.outward)
}

/// Every family with a value for each node, but the eigenvector.
pub fn per_node(graph: &Graph) -> BTreeMap<&'static str, Vec<f64>> {
    let (adjacency, arcs, others) = (graph.adjacency(), outward(graph), (graph.node_count() - 1).max(1) as f64);
    let each = |value: &dyn Fn(Node) -> f64| adjacency.nodes().map(value).collect::<Vec<_>>();
    let arcs_between = |u, v| f64::from(u8::from(arcs.contains(u, v)) + u8::from(arcs.contains(v, u)));
    let around = |u, value: &dyn Fn(Node) -> f64| adjacency.neighbors(u).iter().map(|&v| value(v)).sum::<f64>();
    let total = each(&|u| around(u, &|v| arcs_between(u, v)));
    let strongest = each(&|u| adjacency.neighbors(u).iter().map(|&v| arcs_between(u, v)).fold(0.0, f64::max));
    let share = |u: Node, v| arcs_between(u, v) / total[u as usize];
    let triads = |u| adjacency.induced(adjacency.neighbors(u)).edge_count() as f64;
    let closeness = |lengths: Vec<f64>| (lengths.len() as f64).powi(2) / lengths.iter().sum::<f64>().max(1.0) / others;
    let redundancy = |u, v: Node| around(u, &|w| share(u, w) * arcs_between(v, w) / strongest[v as usize]);
    BTreeMap::from([
        ("degree", total.iter().map(|total| total / 2.0 / others).collect()),
        ("betweenness", betweenness(arcs)),
        ("closeness", each(&|u| closeness(lengths(arcs, u)))),
        ("inverse_closeness", each(&|u| inverse_closeness(arcs, u))),
        (
            "clustering",
            each(&|u| 2.0 * triads(u) / (adjacency.degree(u) * adjacency.degree(u).saturating_sub(1)).max(1) as f64),
        ),
        ("effective_size", each(&|u| around(u, &|v| 1.0 - redundancy(u, v)))),
        ("constraint", each(&|u| around(u, &|v| (share(u, v) + around(u, &|w| share(u, w) * share(w, v))).powi(2)))),
        ("levels", each(&|u| lengths(arcs, u).into_iter().fold(0.0, f64::max))),
        ("triads", each(&triads)),
    ])
}

pub fn local_efficiency(adjacency: &Adjacency) -> f64 {
    let of_ego =
        |ego: Adjacency| ego.nodes().map(|node| inverse_closeness(&ego, node) / ego.node_count() as f64).sum::<f64>();
    adjacency.nodes().map(|node| of_ego(adjacency.induced(adjacency.neighbors(node)))).sum::<f64>()
        / adjacency.node_count() as f64
}

/// Hierarchy and upper boundedness.
pub fn krackhardt(graph: &Graph) -> [f64; 2] {
    let n = graph.node_count();
    let reach_by = |lists: &Rows| -> Vec<Vec<bool>> {
        lists.nodes().map(|node| search(lists, node).0.iter().map(Option::is_some).collect()).collect()
    };
    let (reach, joined) = (reach_by(outward(graph)), reach_by(graph.adjacency()));
    let pairs = || (0..n).flat_map(|u| (0..u).map(move |v| (u, v)));
    let either = pairs().filter(|&(u, v)| reach[u][v] || reach[v][u]).count();
    let one_way = pairs().filter(|&(u, v)| reach[u][v] != reach[v][u]).count();
    let has_least = |u: usize, v: usize| {
        let bounds: Vec<usize> = (0..n).filter(|&bound| reach[bound][u] && reach[bound][v]).collect();
        bounds.iter().any(|&least| bounds.iter().all(|&bound| reach[bound][least]))
    };
    let unbounded = pairs().filter(|&(u, v)| joined[u][v] && !has_least(u, v)).count();
    let components = crate::graph::Components::of(graph.adjacency());
    let spare: usize = components.iter().map(|part| (part.len() - 1) * part.len().saturating_sub(2) / 2).sum();
    [one_way as f64 / either.max(1) as f64, 1.0 - unbounded as f64 / spare.max(1) as f64]
}
