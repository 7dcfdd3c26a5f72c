//! Networks drawn as nodes and lines.

use std::f64::consts::TAU;

use topotype::graph::Node;
use topotype::internal::stats::extent;

use super::Panel;
use super::names::told_apart;
use super::plot::Size;
use super::style::{Style, Swatch};
use super::svg::{Canvas, DARK, MUTED, Path, title_height};

/// A network whose nodes have places. It is scaled to fit a square panel.
pub struct Drawing {
    places: Vec<[f64; 2]>,
    edges: Vec<[Node; 2]>,
    styles: Vec<Style>,
    groups: Vec<usize>,
    weights: Vec<f64>,
    labels: Vec<(Node, String)>,
    title: String,
    size: Size,
    ring: bool,
}

impl Drawing {
    /// Nodes at these places, in any units, and the edges among them.
    pub fn new(places: Vec<[f64; 2]>, edges: Vec<[Node; 2]>) -> Self {
        let (groups, weights) = (vec![0; places.len()], vec![1.0; places.len()]);
        let (styles, title) = (vec![Style::plain(DARK)], String::new());
        Self { places, edges, styles, groups, weights, labels: vec![], title, size: Size::Half, ring: false }
    }

    /// Nodes in order round a ring.
    pub fn ring(nodes: usize, edges: Vec<[Node; 2]>) -> Self {
        let angles = (0..nodes).map(|node| TAU * node as f64 / nodes as f64);
        Self { ring: true, ..Self::new(angles.map(|angle| [angle.sin(), -angle.cos()]).collect(), edges) }
    }

    /// Draws every node in one style.
    pub fn style(self, style: Style) -> Self {
        Self { styles: vec![style], groups: vec![0; self.places.len()], ..self }
    }

    /// Draws node `i` in `styles[groups[i]]`.
    pub fn grouped(self, groups: Vec<usize>, styles: Vec<Style>) -> Self {
        Self { groups, styles, ..self }
    }

    /// Makes each node's area grow with its weight.
    pub fn weighted(self, weights: Vec<f64>) -> Self {
        Self { weights, ..self }
    }

    /// Writes a name beside a node, unless an earlier name is in the way.
    pub fn label(mut self, node: Node, text: &str) -> Self {
        self.labels.push((node, text.to_owned()));
        self
    }

    /// Gives it a title.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Gives it another size.
    pub fn size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// The places, centred in a square of this side whose top is at `top`.
    fn fitted(&self, side: f64, margin: f64, top: f64) -> Vec<[f64; 2]> {
        let [[left, right], [high, low]] = [0, 1].map(|axis| extent(self.places.iter().map(|place| place[axis])));
        let scale = (side - 2.0 * margin) / (right - left).max(low - high).max(1e-9);
        let middle = [(left + right) / 2.0, (high + low) / 2.0];
        let place =
            |&[x, y]: &[f64; 2]| [side / 2.0 + (x - middle[0]) * scale, top + side / 2.0 + (y - middle[1]) * scale];
        self.places.iter().map(place).collect()
    }
}

impl From<Drawing> for Panel {
    fn from(drawing: Drawing) -> Self {
        let [side, _, font] = drawing.size.measures();
        let (top, nodes) = (title_height(&drawing.title, font), drawing.places.len().max(1) as f64);
        let typical = (0.11 * side / nodes.sqrt()).clamp(1.1, 7.0);
        let mean = (drawing.weights.iter().sum::<f64>() / nodes).max(f64::MIN_POSITIVE);
        let radius = |node: usize| (typical * (0.3 + 0.7 * drawing.weights[node] / mean).sqrt()).min(side / 30.0);
        let places = drawing.fitted(side, side / 26.0, top);
        let mut canvas = Canvas::new(side, top + side, font);
        canvas.title(&drawing.title);

        // Lines of one path do not darken where they cross, so many paths show where edges are dense.
        let opacity = (1.1 * nodes / drawing.edges.len() as f64).min(60.0 / nodes.sqrt()).clamp(0.08, 0.6);
        let style = format!(r#"{} stroke-opacity="{opacity:.2}""#, Style::plain(MUTED).stroke(0.8));
        for first in 0..16 {
            let mut path = Path::default();
            for [from, to] in
                drawing.edges.iter().skip(first).step_by(16).map(|edge| edge.map(|end| places[end as usize]))
            {
                let (middle, centre) =
                    ([0, 1].map(|axis| from[axis].midpoint(to[axis])), [side / 2.0, top + side / 2.0]);
                // On a ring, short chords would hide along the rim, so they bow inwards.
                let bow = (2.0 * (from[0] - to[0]).hypot(from[1] - to[1]) / side - 0.1).clamp(0.0, 0.6);
                let pull = [0, 1].map(|axis| middle[axis] + bow * (centre[axis] - middle[axis]));
                if drawing.ring { path.curve([from, pull, to]) } else { path.line([from, to]) }
            }
            canvas.path(path, &style);
        }
        for (group, style) in drawing.styles.iter().enumerate().rev() {
            let members = (0..places.len()).filter(|&node| drawing.groups[node] == group);
            let path = Path::of(|path| members.for_each(|node| style.marker(path, places[node], radius(node))));
            canvas.path(
                path,
                &format!(r##"{} stroke="#fff" stroke-width="{:.1}""##, style.fill(1.0), (typical - 1.1) / 5.0),
            );
        }
        places.iter().enumerate().for_each(|(node, &place)| canvas.keep_in_sight(place, radius(node)));
        let texts = told_apart(drawing.labels.iter().map(|(_, text)| text), 18);
        for (node, text) in drawing.labels.iter().map(|&(node, _)| node as usize).zip(texts) {
            // A hub has neighbours on every side, and its name says more than the few that it hides.
            canvas.label_beside(places[node], radius(node), &text, usize::MAX);
        }
        let keys = drawing.styles.iter().filter_map(|style| style.key(Swatch::Marker)).collect();
        Self { svg: canvas.finish(), width: side, keys }
    }
}
