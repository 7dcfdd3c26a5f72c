//! The report of `blocks`.

use std::cmp::Reverse;

use topotype::attributes::AttributeMatch;
use topotype::blocks::{BlockShape, Blocks};
use topotype::internal::text::{grouped, percent};
use topotype::{Graph, Table, row};

use crate::figure::{Axis, DARK, Heat, Plot, Style};
use crate::page::{Page, Section};
use crate::{Report, Subject};

/// The most blocks that a figure shows; a higher level is drawn in place of more.
const MOST_DRAWN: usize = 80;
/// The most blocks whose numbers of edges fit in their cells.
const MOST_LABELLED: usize = 12;
/// How many of a block's members are named.
const MOST_NAMED: usize = 20;

impl Report for Blocks {
    fn page(&self, subject: Subject<'_>) -> Page {
        let sure = self.blocks.iter().map(|block| block.certainty * block.nodes as f64).sum::<f64>();
        Page::headed(subject.titled("blocks"), &self.headline)
            .meaning(meaning(self))
            .size_of(&self.graph)
            .fact("Blocks", grouped(self.blocks.len()))
            .fact("Mean certainty", percent(sure / self.graph.nodes as f64, 0))
            .section(pictures(self))
            .section(Section::new("The blocks").table(
                "A block is closest to the one that its nodes are most densely joined to. A community is closest to \
                 itself, and so is a core, which also has a periphery that is closest to it. A side is closest to any \
                 other block.",
                self.block_table(),
            ))
            .section(members(self, subject.graph))
            .section(attributes(&self.attributes, "blocks"))
            .methods(format!(
                "The nested microcanonical stochastic block model (Peixoto 2017) was fitted with and without degree \
                 correction, by minimum description length. {}. The effort was {} and the seed {}.",
                self.fits().join(". "),
                self.effort,
                self.seed
            ))
            .how_read(&self.graph)
    }
}

fn meaning(found: &Blocks) -> String {
    let shape = match found.shape {
        BlockShape::None => {
            return "No way of sorting the nodes into groups explains the edges better than leaving them together. Any \
                    groups that a drawing or a search seems to show are no more than randomness would give."
                .to_owned();
        }
        BlockShape::Assortative => "most edges stay within a group",
        BlockShape::Disassortative => "edges mostly run between groups, and not within them",
        BlockShape::CorePeriphery => "the outer groups hang on a tightly joined core",
        _ => "the groups are not all of one kind",
    };
    format!(
        "The nodes fall into groups (blocks) whose members are joined to the rest in the same way, and {shape}. A \
         group is kept only if it makes the network shorter to describe, which guards against seeing groups where \
         there are none."
    )
}

/// The best-connected members of each block.
fn members(found: &Blocks, graph: Option<&Graph>) -> Section {
    let section = Section::new("Who is in each block");
    let Some(graph) = graph.filter(|_| (2..=MOST_DRAWN).contains(&found.blocks.len())) else { return section };
    let (mut nodes, mut names) = (Vec::from_iter(graph.adjacency().nodes()), vec![Vec::new(); found.blocks.len()]);
    nodes.sort_by_key(|&node| Reverse(graph.adjacency().degree(node)));
    for node in nodes {
        let names = &mut names[found.shorter_levels()[0][node as usize] as usize];
        names.extend((names.len() < MOST_NAMED).then(|| graph.label(node)));
    }
    let rows = names.iter().enumerate().map(|(block, names)| row![block, names.join(", ")]);
    let caption = format!("Up to {MOST_NAMED} nodes of each block, those with most edges first.");
    section.table(caption, Table::new(["block", "nodes"], rows))
}

/// How the nodes' attributes bear on these `groups`.
pub(crate) fn attributes(matches: &[AttributeMatch], groups: &str) -> Section {
    let caption = format!(
        "Whether what is known of the nodes goes with the {groups} (mutual information) and with the edges \
         (assortativity). The p is from shuffling the values among the nodes."
    );
    Section::new("The nodes' attributes").table(caption, AttributeMatch::table(matches))
}

fn pictures(found: &Blocks) -> Section {
    let section = Section::new("How the blocks are joined");
    if found.blocks.len() < 2 {
        return section;
    }
    let (mut levels, mut group) = (&found.shorter_levels()[1..], Vec::from_iter(0..found.blocks.len()));
    while levels.len() > 1 && levels[0].len() > MOST_DRAWN {
        group.iter_mut().for_each(|block| *block = levels[0][*block] as usize);
        levels = &levels[1..];
    }
    let count = levels[0].len();
    if count > MOST_DRAWN {
        return section.text(format!("There are too many blocks to draw: {}.", grouped(count)));
    }
    let (mut sizes, mut edges) = (vec![0.0; count], vec![0; count * count]);
    found.blocks.iter().zip(&group).for_each(|(block, &group)| sizes[group] += block.nodes as f64);
    for &[r, s, between] in &found.block_edges {
        let [r, s] = [r, s].map(|block| group[block as usize]);
        edges[r * count + s] += between as usize;
        edges[s * count + r] += if found.graph.directed || r == s { 0 } else { between as usize };
    }
    let density = |cell: usize| {
        let (r, s) = (cell / count, cell % count);
        let ordered = if r == s && !found.graph.directed { 2.0 } else { 1.0 };
        (ordered * edges[cell] as f64 / (sizes[r] * sizes[s])).sqrt()
    };
    let mut matrix = Heat::new(count, (0..count * count).map(density).collect());
    if count <= MOST_LABELLED {
        let names = || (0..count).map(|block| block.to_string());
        matrix = matrix.labelled(names(), names(), |cell| grouped(edges[cell]));
    }
    let kind = if count < found.blocks.len() { "group of blocks" } else { "block" };
    let mut caption =
        format!("A row and a column for each {kind}: the darker, the larger the share of pairs that are joined.");
    if count <= MOST_LABELLED {
        caption += " The numbers count edges, so a large pair can have many and still be pale.";
    }
    if found.graph.directed {
        caption += " Arcs lead from the row to the column.";
    }
    section
        .figure(caption, matrix)
        .figure(format!("The hierarchy. Each dot at the foot is a {kind}, in the matrix's order."), tree(levels))
}

/// Each block above the middle of its children, which are numbered side by side.
fn tree(levels: &[Vec<u32>]) -> Plot {
    let mut places: Vec<f64> = (0..levels[0].len()).map(|block| block as f64).collect();
    let (leaves, mut lines): (Vec<_>, _) = (places.iter().map(|&x| [x, 1.0]).collect(), Vec::new());
    for (height, level) in (1..).map(f64::from).zip(levels) {
        let children: Vec<_> = level.iter().zip(places).collect();
        places = Vec::new();
        for siblings in children.chunk_by(|a, b| a.0 == b.0) {
            let [first, last] = [siblings[0].1, siblings[siblings.len() - 1].1];
            lines.extend(siblings.iter().map(|&(_, x)| [[x, height], [x, height + 1.0]]));
            lines.push([[first, height + 1.0], [last, height + 1.0]]);
            places.push(first.midpoint(last));
        }
    }
    Plot::new(Axis::linear("block"), Axis::linear("level"))
        .segments(Style::plain(DARK), lines)
        .points(Style::plain(DARK), leaves)
}
