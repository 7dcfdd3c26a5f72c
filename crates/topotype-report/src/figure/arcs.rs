//! Pictures in which direction shows: a network in layers, and a triad with its arrows.

use topotype::algo::triads::Triad;
use topotype::graph::Node;

use super::Panel;
use super::names::clipped;
use super::plot::Size;
use super::style::{GREY, SERIES, Style, Swatch};
use super::svg::{Anchor, Canvas, DARK, MUTED, Path, width_of};

/// The most levels that are marked on the axis.
const MOST_TICKS: f64 = 10.0;
/// Lines of one path do not darken where they cross, so arcs are dealt among this many.
const PATHS: usize = 12;

/// A network with each node at the height of its level.
pub(crate) struct Layers {
    /// Each node's place across, from 0 to 1, and its level.
    pub places: Vec<[f64; 2]>,
    pub arcs: Vec<[Node; 2]>,
    /// Names to write beside nodes, each unless an earlier one is in the way.
    pub labels: Vec<(Node, String)>,
}

impl From<Layers> for Panel {
    fn from(Layers { places, arcs, labels }: Layers) -> Self {
        let [half, _, font] = Size::Half.measures();
        let (width, height, highest) = (2.0 * half, half, places.iter().map(|place| place[1]).fold(1.0, f64::max));
        let (left, right) = (width_of(&format!("level {highest:.0}"), font) + font, width - font);
        let up = |level: f64| height - font - level / highest * (height - 3.0 * font);
        let at = |node: Node| [left + places[node as usize][0] * (right - left), up(places[node as usize][1])];
        let mut canvas = Canvas::new(width, height, font);
        for level in (0..=highest as usize).step_by((highest / MOST_TICKS).ceil() as usize) {
            let y = up(level as f64);
            canvas.path(Path::of(|path| path.line([[left, y], [right, y]])), &Style::plain("#e6eaef").stroke(1.0));
            canvas.text([left - font / 2.0, y], Anchor::End, &format!("level {level}"), "");
        }

        let opacity = (9.0 / (arcs.len() as f64).sqrt()).clamp(0.08, 0.7);
        let styles = [Style::plain(SERIES[0]).named("arcs that climb"), Style::plain(SERIES[5]).named("other arcs")];
        let (climbing, others): (Vec<_>, Vec<_>) =
            arcs.into_iter().partition(|&[tail, head]| places[head as usize][1] > places[tail as usize][1]);
        let mut keys = Vec::new();
        for (arcs, style) in [climbing, others].iter().zip(styles).filter(|(arcs, _)| !arcs.is_empty()) {
            for first in 0..PATHS {
                let path =
                    Path::of(|path| arcs.iter().skip(first).step_by(PATHS).for_each(|arc| path.line(arc.map(at))));
                canvas.path(path, &format!(r#"{} stroke-opacity="{opacity:.2}""#, style.stroke(0.9)));
            }
            keys.extend(style.key(Swatch::Line));
        }
        let radius = (45.0 / (places.len() as f64).sqrt()).clamp(1.5, 6.0);
        let dots = Path::of(|path| (0..places.len() as Node).for_each(|node| path.circle(at(node), radius)));
        canvas.path(dots, &Style::plain(DARK).fill(1.0));
        (0..places.len() as Node).for_each(|node| canvas.keep_in_sight(at(node), radius));
        for (node, text) in labels {
            canvas.label_beside(at(node), radius, &clipped(&text, 18), 0);
        }
        Self { svg: canvas.finish(), width, keys }
    }
}

/// A triad drawn with arrows, over its name and a note.
pub(crate) struct TriadSketch {
    pub triad: Triad,
    pub note: String,
    pub style: Style,
}

impl From<TriadSketch> for Panel {
    fn from(TriadSketch { triad, note, style }: TriadSketch) -> Self {
        const RADIUS: f64 = 5.0;
        const ARROWHEAD: [f64; 2] = [10.0, 4.0];
        let [width, _, font] = Size::Sixth.measures();
        let corners = [[width / 2.0, 28.0], [width / 2.0 - 34.0, 84.0], [width / 2.0 + 34.0, 84.0]];
        let mut canvas = Canvas::new(width, 96.0 + 3.0 * font, font);
        canvas.title(triad.code);
        let (mut shafts, mut heads) = (Path::default(), Path::default());
        for [from, to] in triad.arcs.iter().map(|arc| arc.map(|end| corners[end])) {
            let length = (to[0] - from[0]).hypot(to[1] - from[1]);
            let [dx, dy] = [0, 1].map(|axis| (to[axis] - from[axis]) / length);
            let point = |back: f64, aside: f64| [to[0] - back * dx - aside * dy, to[1] - back * dy + aside * dx];
            let (tip, base) = (RADIUS + 1.0, RADIUS + 1.0 + ARROWHEAD[0]);
            shafts.line([point(length - tip - 2.0, 0.0), point(base, 0.0)]);
            heads.polygon([point(tip, 0.0), point(base, ARROWHEAD[1]), point(base, -ARROWHEAD[1])]);
        }
        canvas.path(shafts, &style.stroke(1.6));
        canvas.path(heads, &style.fill(1.0));
        let dots = Path::of(|path| corners.into_iter().for_each(|corner| path.circle(corner, RADIUS)));
        canvas.path(dots, &Style::plain(if style.color == GREY { MUTED } else { DARK }).fill(1.0));
        canvas.text([width / 2.0, 92.0 + 0.8 * font], Anchor::Middle, triad.words, &format!(r#"fill="{DARK}""#));
        canvas.text([width / 2.0, 92.0 + 2.1 * font], Anchor::Middle, &note, "");
        Self { svg: canvas.finish(), width, keys: style.key(Swatch::Line).into_iter().collect() }
    }
}
