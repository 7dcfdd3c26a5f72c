//! The report of `walk`.

use topotype::graph::Node;
use topotype::internal::text::{grouped, sentence};
use topotype::row;
use topotype::walk::{Agent, Query, Stop, Walk};
use topotype::{Outcome, Table};

use crate::figure::{Axis, Drawing, GREY, Plot, Style, shares};
use crate::page::{Page, Section};
use crate::{Report, Subject, layout};

/// The most queries that are drawn or listed, and the most nodes drawn in all.
const MOST_QUERIES: usize = 300;
const MOST_NODES: usize = 1200;

impl Report for Walk {
    fn page(&self, subject: Subject<'_>) -> Page {
        let why = match self.stopped {
            Stop::Budget => "when its budget was spent",
            Stop::Confidence => "when it was confident",
            Stop::Exhausted => "when no node was left to ask about",
            Stop::Failed => "when the source failed",
            Stop::Interrupted => "when it was interrupted",
        };
        let cautions = self.failure.iter().chain(&self.caveats).map(|caution| sentence(caution));
        let estimates = self.estimates.iter().flat_map(|estimates| estimates.named());
        let estimates = estimates.map(|(name, estimate)| row![name.replace('_', " "), estimate.to_string()]);
        let probabilities = self.probabilities.iter().map(|(topology, p)| (Some(topology), topology.words(), p));
        let verdict = cautions
            .fold(Section::new("The verdict"), Section::caution)
            .figure("Each type's probability at the end.", shares("probability", probabilities))
            .figure("The probabilities after each query.", beliefs(self))
            .types(self.probabilities.iter().map(|(topology, _)| topology.words()))
            .table(
                "Estimates for the start's component, with 95% intervals.",
                Table::new(["quantity", "estimate"], estimates),
            );
        let confidence =
            self.confidence.map(|level| format!(", to stop at a probability of {level}")).unwrap_or_default();
        Page::new(subject.titled("walk"), self.verdict())
            .meaning(self.meaning())
            .lead(format!("The walk began at {}, and stopped {why}.", self.seen.label(0)))
            .fact("Queries", grouped(self.queries))
            .fact("Nodes seen", grouped(self.seen.node_count()))
            .fact("Edges seen", grouped(self.seen.edge_count()))
            .section(verdict)
            .section(seen(self))
            .methods(format!(
                "A query asks for one node's neighbours, and the verdict rests on the answers alone. The agent was {}. \
                 Its budget was {} queries{confidence}. The seed was {}.",
                if self.agent == Agent::Paper {
                    "that of Silva and Costa, which goes by the degrees that it has seen"
                } else {
                    "a classifier trained on walks of generated networks of known type, after Silva and Costa"
                },
                grouped(self.budget),
                self.seed
            ))
            .how_read(&self.graph)
    }
}

/// Some hundreds of the queries, evenly spread, each with its number from 1.
fn spread(walk: &Walk) -> impl Iterator<Item = (f64, &Query)> {
    (1..).map(f64::from).zip(&walk.history).step_by(walk.history.len().div_ceil(MOST_QUERIES).max(1))
}

fn beliefs(walk: &Walk) -> Plot {
    let plot = Plot::new(Axis::linear("queries"), Axis::percent("probability").range(0.0, 1.02));
    walk.probabilities.iter().fold(plot, |plot, (topology, _)| {
        let points = spread(walk).map(|(count, query)| [count, query.probabilities.of(topology)]);
        if walk.history.len() <= 30 {
            plot.marked_line(Style::of(topology), points)
        } else {
            plot.line(Style::of(topology), points)
        }
    })
}

fn seen(walk: &Walk) -> Section {
    let (all, asked) = (walk.seen.adjacency(), &walk.history[..walk.history.len().min(MOST_QUERIES)]);
    let mut nodes: Vec<Node> = asked.iter().map(|query| query.number).collect();
    let share = (MOST_NODES - asked.len()) / asked.len().max(1);
    let named = asked.iter().flat_map(|query| all.neighbors(query.number).iter().take(share));
    let mut named: Vec<Node> = named.filter(|node| !nodes.contains(node)).copied().collect();
    named.sort_unstable();
    named.dedup();
    nodes.extend(named);
    let adjacency = all.induced(&nodes);
    let kinds = || (0..nodes.len()).map(|place| usize::from(place > 0) + usize::from(place >= asked.len()));
    let styles =
        vec![Style::series(1, "the start"), Style::series(0, "asked about"), Style::plain(GREY).named("only named")];
    let drawing = Drawing::new(layout(&adjacency), adjacency.edges().collect())
        .grouped(kinds().collect(), styles)
        .weighted(kinds().map(|kind| [12.0, 5.0, 1.0][kind]).collect());
    let drawing = (0..).zip(asked).take(15).fold(drawing, |drawing, (place, query)| drawing.label(place, &query.node));
    let part =
        if nodes.len() < all.node_count() { format!(": {} of its nodes", grouped(nodes.len())) } else { String::new() };
    let degrees = spread(walk).map(|(count, query)| [count, query.degree as f64]);
    let plot = Plot::new(Axis::linear("queries"), Axis::log("degree")).points(Style::observed().named(""), degrees);
    let mean = walk.estimates.iter().map(|estimates| estimates.mean_degree.value);
    let mut table = walk.table();
    table.rows.truncate(MOST_QUERIES);
    Section::new("What was seen")
        .figure(format!("The part of the network that the walk saw{part}."), drawing)
        .figure(
            "The degree of each node asked about. Walks favour hubs.",
            mean.fold(plot, |plot, mean| plot.mark_y(mean, "estimated mean")),
        )
        .folded_table(if walk.history.len() > MOST_QUERIES { "The first queries" } else { "Every query" }, table)
}
