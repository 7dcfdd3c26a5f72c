//! SVG text. Styles are attributes, so that a saved figure needs no stylesheet.

use askama::filters::{Html, escape};
use topotype::internal::text::printable;

/// The colour of text, and of what was observed.
pub const DARK: &str = "#1c2430";
pub(super) const MUTED: &str = "#566070";

/// A user's text as SVG content.
fn escaped(text: &str) -> String {
    let Ok(text) = escape(printable(text), Html);
    text.to_string()
}

/// The text, cut to this many characters.
pub(super) fn clipped(text: &str, most: usize) -> String {
    if text.chars().count() <= most { text.to_owned() } else { text.chars().take(most - 1).chain(['…']).collect() }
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
    font: f64,
    /// The left end, right end and height of each label.
    labels: Vec<[f64; 3]>,
}

impl Canvas {
    pub fn new(width: f64, height: f64, font: f64) -> Self {
        let (width, height) = (width.ceil(), height.ceil());
        let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
        Self { svg: format!(r#"<svg {size} font-size="{font}" fill="{MUTED}">"#), width, font, labels: Vec::new() }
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

    /// Writes a dark text that stays legible over marks, unless an earlier label is in the way.
    pub fn label(&mut self, point @ [x, y]: [f64; 2], anchor: Anchor, text: &str) {
        let width = width_of(text, self.font);
        let left = x - width * f64::from(anchor as u8) / 2.0;
        let hits = |&[from, to, at]: &[f64; 3]| left < to && left + width > from && (y - at).abs() < self.font;
        if text.is_empty() || self.labels.iter().any(hits) {
            return;
        }
        self.labels.push([left, left + width, y]);
        let halo = r##"stroke="#fff" stroke-width="3" stroke-linejoin="round" paint-order="stroke""##;
        self.text(point, anchor, text, &format!(r#"fill="{DARK}" {halo}"#));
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
