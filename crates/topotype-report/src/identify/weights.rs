//! What a verdict says of the weights, and the rich-club curve.

use topotype::graph::Node;
use topotype::identify::{Club, Contrast, Cut, Verdict};
use topotype::internal::stats::quantile;
use topotype::null::Propensity;
use topotype::{Graph, Table, Topology, row};

use crate::figure::{Axis, Figure, GREY, Heat, Plot, Style, against};
use crate::page::Section;

/// The most rows of the matrix, and the most points of a curve.
const MATRIX_SIDE: usize = 120;
const POINTS: usize = 60;

pub fn section(verdict: &Verdict, graph: Option<&Graph>) -> Section {
    let mut section = Section::new("The weights");
    let graph = graph.filter(|graph| graph.node_count() == verdict.places.len()).map(Graph::undirected);
    if let Some((graph, _)) = graph.as_ref().zip(verdict.cut.as_ref()) {
        let (caption, heat) = matrix(verdict, graph);
        section = section.figure(caption, heat);
    }
    if let Some(Cut { pattern: Some(pattern), .. }) = &verdict.cut {
        let contrasts = [("strength CV²", &pattern.strength_cv2), ("likeness of partners", &pattern.likeness)];
        let plot = |(name, one): (&str, &Contrast)| against(&one.samples, one.observed, "shuffled weights").title(name);
        let caption = "Two values (the dark lines), against the same weights shuffled among all pairs.";
        section = section.figure(caption, contrasts.map(plot).into_iter().collect::<Figure>());
    }
    if let Some(graph) = graph.filter(|_| verdict.further_traits.contains_key("strong-communities")) {
        let caption = "The weights of edges within communities and between them, each from the least to the greatest.";
        section = section.figure(caption, within_and_between(verdict, &graph));
    }
    if let Some(found) = verdict.small_world_propensity {
        let caption = "Small-world propensity is 1 at the origin, and at least 0.6 within the dashed line.";
        section = section.figure(caption, propensity(found));
    }
    section
}

pub fn rich_club(verdict: &Verdict) -> Section {
    let curves = [
        (&verdict.weighted_rich_club, "The weight among the nodes above each degree", "shuffled weights"),
        (&verdict.rich_club, "The density among the nodes above each degree", "rewirings"),
    ];
    let mut section = Section::new("Rich club");
    for (curve, what, null) in curves.into_iter().filter(|(curve, ..)| !curve.is_empty()) {
        let shown = || curve.iter().filter(|club| club.null_mean > 0.0).step_by(curve.len().div_ceil(POINTS));
        let span = |club: &Club| {
            let width = 2.0 * club.spread / club.null_mean;
            [club.degree as f64, (1.0 - width).max(0.0), 1.0 + width]
        };
        let plot = Plot::new(Axis::linear("degree"), Axis::linear("times the null's"))
            .band(Style::series(0, null), shown().map(span))
            .marked_line(Style::observed(), shown().map(|club| [club.degree as f64, club.ratio]));
        let rows = curve
            .iter()
            .map(|one| row![one.degree, one.nodes, one.edges, one.observed, one.null_mean, one.ratio, one.z]);
        let columns = ["degree above", "nodes", "edges", "observed", "null mean", "ratio", "z"];
        section = section
            .figure(
                format!(
                    "{what}, over that with {null}. The band is two standard deviations each way; above it, \
                     those nodes favour each other. The trait asks for more, and counts only small clubs, which are the \
                     last rows: see the methods."
                ),
                plot,
            )
            .folded_table(format!("{what}, as numbers"), Table::new(columns, rows));
    }
    section
}

/// Each entry of the adjacency that has a weight, with its strength.
fn strengths(graph: &Graph) -> impl Iterator<Item = ([Node; 2], f64)> {
    let strengths =
        graph.neighbor_weights().unwrap_or_default().iter().map(|&weight| graph.weight_kind().strength(weight));
    graph.adjacency().entries().zip(strengths).filter(|(_, strength)| strength.is_finite())
}

/// All the weights, in the order that shows the closest type, with a caption.
fn matrix(verdict: &Verdict, graph: &Graph) -> (String, Heat) {
    let mut totals = vec![0.0; graph.node_count()];
    strengths(graph).for_each(|([node, _], strength)| totals[node as usize] += strength);
    let mut nodes: Vec<usize> = (0..totals.len()).filter(|&node| graph.adjacency().degree(node as Node) > 0).collect();
    nodes.sort_by(|&a, &b| totals[b].total_cmp(&totals[a]));
    let by_strength = matches!(verdict.closest, Topology::ScaleFree | Topology::CorePeriphery | Topology::Random);
    if !by_strength {
        nodes.sort_by_key(|&node| verdict.places[node].community.unwrap_or(u32::MAX));
    }
    let (side, mut bin) = (nodes.len().min(MATRIX_SIDE), vec![0; totals.len()]);
    let mut members = vec![0.0; side];
    for (rank, &node) in nodes.iter().enumerate() {
        bin[node] = rank * side / nodes.len();
        members[bin[node]] += 1.0;
    }
    let mut means = vec![0.0; side * side];
    for (ends, strength) in strengths(graph) {
        let [row, column] = ends.map(|end| bin[end as usize]);
        means[row * side + column] += strength / (members[row] * (members[column] - f64::from(row == column)));
    }
    // Weights often span orders of magnitude, so the shade follows their rank.
    let mut sorted = means.clone();
    sorted.sort_by(f64::total_cmp);
    let shades = means.iter().map(|mean| (sorted.partition_point(|other| other < mean) as f64).powi(2)).collect();
    let order = if by_strength { "strength" } else { "community" };
    (
        format!("All the weights, with the nodes ordered by {order}. Darker is stronger, by rank."),
        Heat::new(side, shades),
    )
}

fn within_and_between(verdict: &Verdict, graph: &Graph) -> Plot {
    let mut groups = [Vec::new(), Vec::new()];
    for (ends, weight) in graph.edges().zip(graph.weights().unwrap_or_default()) {
        let [first, second] = ends.map(|end| verdict.places[end as usize].community);
        groups[usize::from(first != second)].push(weight);
    }
    let mut plot = Plot::new(Axis::percent("share of the edges"), Axis::log("weight"));
    for (place, (mut weights, name)) in groups.into_iter().zip(["within", "between"]).enumerate() {
        weights.sort_unstable_by(f64::total_cmp);
        let shares = (0..=POINTS).map(|step| step as f64 / POINTS as f64).filter(|_| !weights.is_empty());
        plot = plot.line(Style::series(place, name), shares.map(|share| [share, quantile(&weights, share)]));
    }
    plot
}

fn propensity(found: Propensity) -> Plot {
    let radius = (1.0 - Propensity::HIGH) * std::f64::consts::SQRT_2;
    let arc =
        (0..=30).map(|step| f64::from(3 * step).to_radians()).map(|turn| [radius * turn.cos(), radius * turn.sin()]);
    let point = [found.clustering_shortfall, found.distance_excess];
    let [across, up] =
        ["ΔC, from a lattice's clustering", "ΔL, from random paths"].map(|name| Axis::linear(name).range(0.0, 1.0));
    Plot::new(across, up)
        .line(Style::plain(GREY).dashed(), arc)
        .points(Style::observed(), [point])
        .note(point, format!("{:.2}", found.value))
}
