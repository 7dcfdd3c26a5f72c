//! The report of `blocks`.

use topotype::attributes::AttributeMatch;
use topotype::blocks::Blocks;
use topotype::internal::text::{grouped, percent};

use crate::figure::{Axis, DARK, Heat, Plot, Style};
use crate::page::{Page, Section};
use crate::{Report, Subject};

/// The most blocks that a figure shows; a higher level is drawn in place of more.
const MOST_DRAWN: usize = 80;
/// The most blocks whose numbers of edges fit in their cells.
const MOST_LABELLED: usize = 12;

impl Report for Blocks {
    fn page(&self, subject: Subject<'_>) -> Page {
        let sure = self.blocks.iter().map(|block| block.certainty * block.nodes as f64).sum::<f64>();
        Page::headed(subject.titled("blocks"), &self.headline)
            .lead(
                "A block is a group of nodes that are joined to the rest of the network in the same way. Blocks are kept \
                 only if they make the network shorter to describe; the saving is in nats, and a few are weak evidence.",
            )
            .size_of(&self.graph)
            .fact("Blocks", grouped(self.blocks.len()))
            .fact("Mean certainty", percent(sure / self.graph.nodes as f64, 0))
            .section(pictures(self))
            .section(Section::new("The blocks").table(
                "A block is closest to the one that its nodes are most densely joined to. Certainty is the mean \
                 probability of its nodes' places, each given all the others.",
                self.block_table(),
            ))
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

/// How the nodes' attributes bear on these `groups`.
pub(crate) fn attributes(matches: &[AttributeMatch], groups: &str) -> Section {
    let caption = format!(
        "Adjusted mutual information is 1 if an attribute gives the same groups as the {groups}, and about 0 if it is \
         unrelated. Assortativity is 1 if edges join only like to like; p is from shuffling the values among the nodes."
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
    section
        .figure(format!("A row and a column for each {kind}: the darker, the more densely the two are joined."), matrix)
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
