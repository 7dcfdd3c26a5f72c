//! SVG text. Styles are attributes, so that a saved figure needs no stylesheet.

use askama::filters::{Html, escape};
use topotype::internal::text::printable;

use super::names::clipped;

/// The colour of text, and of what was observed.
pub const DARK: &str = "#1c2430";
pub(super) const MUTED: &str = "#566070";

/// A user's text as SVG content.
fn escaped(text: &str) -> String {
    let Ok(text) = escape(printable(text), Html);
    text.to_string()
}

/// About how wide a text is.
pub(super) fn width_of(text: &str, font: f64) -> f64 {
    let width = |c: char| match c {
        'i' | 'j' | 'l' | 't' | 'f' | 'r' | '.' | ',' | ' ' | '-' | '(' | ')' => 0.36,
        '%' | 'm' | 'w' | 'M' | 'W' | '\u{2e80}'.. => 0.97,
        _ => 0.63,
    };
    font * text.chars().map(width).sum::<f64>()
}

/// A coordinate, to a tenth of a pixel.
fn short(value: f64) -> f64 {
    (value * 10.0).round() / 10.0 + 0.0
}

/// The outline of one or many shapes.
#[derive(Default)]
pub(super) struct Path(String);

impl Path {
    pub fn of(draw: impl FnOnce(&mut Self)) -> Self {
        let mut path = Self::default();
        draw(&mut path);
        path
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = [f64; 2]>) {
        for (index, [x, y]) in points.into_iter().enumerate() {
            self.0 += &format!("{}{} {}", if index == 0 { 'M' } else { ' ' }, short(x), short(y));
        }
    }

    /// A curve between two points that is drawn towards a third.
    pub fn curve(&mut self, points: [[f64; 2]; 3]) {
        let [[a, b], [c, d], [e, f]] = points.map(|point| point.map(short));
        self.0 += &format!("M{a} {b}Q{c} {d} {e} {f}");
    }

    pub fn polygon(&mut self, points: impl IntoIterator<Item = [f64; 2]>) {
        let before = self.0.len();
        self.line(points);
        self.0.extend((self.0.len() > before).then_some('z'));
    }

    pub fn rectangle(&mut self, [left, top]: [f64; 2], [right, bottom]: [f64; 2]) {
        self.0 += &format!("M{0} {1}H{2}V{3}H{0}z", short(left), short(top), short(right), short(bottom));
    }

    pub fn circle(&mut self, [x, y]: [f64; 2], radius: f64) {
        let r = short(radius);
        self.0 += &format!("M{} {}a{r} {r} 0 1 0 .01 0z", short(x), short(y - r));
    }
}

/// How a text lies about its point.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// A picture being drawn.
pub(super) struct Canvas {
    svg: String,
    width: f64,
    height: f64,
    font: f64,
    /// The left end, right end and height of each label.
    labels: Vec<[f64; 3]>,
    /// The centre and radius of each mark that labels should leave in sight.
    marks: Vec<([f64; 2], f64)>,
}

impl Canvas {
    pub fn new(width: f64, height: f64, font: f64) -> Self {
        let (width, height) = (width.ceil(), height.ceil());
        let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
        let svg = format!(r#"<svg {size} font-size="{font}" fill="{MUTED}">"#);
        Self { svg, width, height, font, labels: Vec::new(), marks: Vec::new() }
    }

    pub fn path(&mut self, path: Path, style: &str) {
        if !path.0.is_empty() {
            self.svg += &format!(r#"<path d="{}" {style}/>"#, path.0);
        }
    }

    /// Writes a text whose middle height is at the point.
    pub fn text(&mut self, [x, y]: [f64; 2], anchor: Anchor, text: &str, style: &str) {
        let anchor = ["", r#" text-anchor="middle""#, r#" text-anchor="end""#][anchor as usize];
        let (x, y) = (short(x), short(y + 0.35 * self.font));
        self.svg += &format!(r#"<text x="{x}" y="{y}"{anchor} {style}>{}</text>"#, escaped(text));
    }

    /// Writes a text turned anticlockwise about the point.
    pub fn turned(&mut self, [x, y]: [f64; 2], degrees: f64, anchor: Anchor, text: &str) {
        self.text([x, y], anchor, text, &format!(r#"transform="rotate(-{degrees} {} {})""#, short(x), short(y)));
    }

    /// Writes a dark text that stays legible over lines, unless an earlier label is in the way.
    pub fn label(&mut self, point @ [x, y]: [f64; 2], anchor: Anchor, text: &str) {
        let width = width_of(text, self.font);
        let left = x - width * f64::from(anchor as u8) / 2.0;
        if text.is_empty() || self.meets_a_label([left, left + width, y]) {
            return;
        }
        self.labels.push([left, left + width, y]);
        // The halo is a text of its own, beneath the letters. Many renderers ignore `paint-order`.
        self.text(point, anchor, text, r##"fill="#fff" stroke="#fff" stroke-width="3" stroke-linejoin="round""##);
        self.text(point, anchor, text, &format!(r#"fill="{DARK}""#));
    }

    /// Notes a mark that labels should not hide.
    pub fn keep_in_sight(&mut self, centre: [f64; 2], radius: f64) {
        self.marks.push((centre, radius));
    }

    /// Labels a mark, on the side that hides the fewest others. If that is over `most_hidden`, it goes without.
    pub fn label_beside(&mut self, [x, y]: [f64; 2], radius: f64, text: &str, most_hidden: usize) {
        let (width, gap, rise) = (width_of(text, self.font), radius + 2.5, radius + 0.65 * self.font);
        let middle = (x - width / 2.0).min(self.width - width).max(0.0);
        let sides = [
            (x + gap, y, Anchor::Start),
            (x - gap - width, y, Anchor::End),
            (middle, y - rise, Anchor::Middle),
            (middle, y + rise, Anchor::Middle),
            (x, y - rise, Anchor::Start),
            (x, y + rise, Anchor::Start),
            (x - width, y - rise, Anchor::End),
            (x - width, y + rise, Anchor::End),
        ];
        let fits = |&(left, y, _): &(f64, f64, Anchor)| {
            let is_within = left >= 0.0
                && left + width <= self.width
                && (y - self.height / 2.0).abs() < (self.height - self.font) / 2.0;
            is_within && !self.meets_a_label([left, left + width, y])
        };
        let hidden = |&(left, y, _): &(f64, f64, Anchor)| {
            let is_hidden = |&&([across, up], radius): &&([f64; 2], f64)| {
                across + radius > left && across - radius < left + width && (up - y).abs() < radius + self.font / 2.0
            };
            self.marks.iter().filter(is_hidden).count()
        };
        let best = sides.into_iter().filter(fits).min_by_key(hidden).filter(|side| hidden(side) <= most_hidden);
        if let Some((left, y, anchor)) = best {
            self.label([left + width * f64::from(anchor as u8) / 2.0, y], anchor, text);
        }
    }

    fn meets_a_label(&self, [left, right, y]: [f64; 3]) -> bool {
        self.labels.iter().any(|&[from, to, at]| left < to && right > from && (y - at).abs() < self.font)
    }

    /// Writes the panel's title, if it has one.
    pub fn title(&mut self, title: &str) {
        if !title.is_empty() {
            let title = clipped(title, (self.width / (0.56 * self.font)) as usize);
            let style = format!(r#"fill="{DARK}" font-weight="600""#);
            self.text([self.width / 2.0, 0.7 * self.font], Anchor::Middle, &title, &style);
        }
    }

    pub fn finish(self) -> String {
        self.svg + "</svg>"
    }
}

/// The height that a title takes.
pub(super) fn title_height(title: &str, font: f64) -> f64 {
    if title.is_empty() { 0.0 } else { 1.5 * font }
}
