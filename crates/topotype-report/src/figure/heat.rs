//! Heat maps: a small labelled table of values, or a large matrix.

use super::Panel;
use super::names::told_apart;
use super::plot::Size;
use super::style::{GREY, Style, Swatch};
use super::svg::{Anchor, Canvas, DARK, Path, title_height, width_of};

/// From nothing to the most. Lightness alone carries the value.
const SHADES: [&str; 9] =
    ["#f4f6f9", "#dbe9f5", "#bcd8ec", "#93c0e0", "#66a3d1", "#2f78b5", "#1b619e", "#104a80", "#0a3259"];

/// How many degrees the columns' names are turned, where they would not fit.
const SLANT: f64 = 40.0;

/// A grid of values from 0 up, darker where larger. A NaN leaves its cell blank.
pub struct Heat {
    columns: usize,
    values: Vec<f64>,
    most: f64,
    title: String,
    size: Size,
    /// The names of the rows and of the columns.
    names: [Vec<String>; 2],
    texts: Vec<String>,
    /// Each outline, with the shares of the rows and of the columns that it spans.
    blocks: Vec<(Style, [[f64; 2]; 2])>,
}

impl Heat {
    /// A map of `values`, row after row, each row of this many columns.
    pub fn new(columns: usize, values: Vec<f64>) -> Self {
        let most = values.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        let (title, names) = (String::new(), Default::default());
        Self { columns: columns.max(1), values, most, title, size: Size::Half, names, texts: vec![], blocks: vec![] }
    }

    /// Names the rows and columns, and writes in each cell the `text` of its place among the values.
    pub fn labelled<S: AsRef<str>>(
        self,
        rows: impl IntoIterator<Item = S>,
        columns: impl IntoIterator<Item = S>,
        text: impl Fn(usize) -> String,
    ) -> Self {
        let names = [told_apart(rows, 24), told_apart(columns, 24)];
        Self { names, texts: (0..self.values.len()).map(text).collect(), ..self }
    }

    /// Fixes the value that is darkest, so that several maps compare.
    pub fn up_to(self, most: f64) -> Self {
        Self { most, ..self }
    }

    /// Outlines a square on the diagonal, between two shares of the way along it.
    pub fn block(self, style: Style, span: [f64; 2]) -> Self {
        self.outline(style, span, span)
    }

    /// Outlines the cells between two shares of the way down, and two of the way across.
    pub fn outline(mut self, style: Style, down: [f64; 2], across: [f64; 2]) -> Self {
        self.blocks.push((style, [down, across]));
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

    /// Only 0 is palest, so that a faint cell is never lost.
    fn shade(&self, value: f64) -> Option<usize> {
        let steps = (SHADES.len() - 1) as f64;
        (!value.is_nan()).then(|| (value / self.most * steps).ceil().clamp(0.0, steps) as usize)
    }
}

impl From<Heat> for Panel {
    fn from(heat: Heat) -> Self {
        let [width, _, font] = heat.size.measures();
        let (rows, labelled) = (heat.values.len() / heat.columns, !heat.texts.is_empty());
        let [row_width, column_width] =
            heat.names.each_ref().map(|names| names.iter().map(|name| width_of(name, font) + 8.0).fold(1.0, f64::max));
        // A long name under the first column slants out to the left, beyond short names of rows.
        let first_name = heat.names[1].first().map_or(0.0, |name| width_of(name, font));
        let row_width = row_width.max(SLANT.to_radians().cos() * first_name - 0.5 * width / heat.columns as f64);
        let wide = (width - row_width - 1.0) / heat.columns as f64;
        let tall = if labelled { wide.clamp(1.5 * font, 2.7 * font) } else { wide };
        let slanted = labelled && column_width > wide + 6.0;
        let below = if slanted {
            0.66 * column_width + font
        } else if labelled {
            1.8 * font
        } else {
            1.0
        };
        let (left, top) = (row_width, title_height(&heat.title, font) + 1.0);
        let corner = |column: f64, row: f64| [left + column * wide, top + row * tall];
        let mut canvas = Canvas::new(width, top + rows as f64 * tall + below, font);
        canvas.title(&heat.title);

        let mut paths = SHADES.map(|_| Path::default());
        for (row, values) in (0..).map(f64::from).zip(heat.values.chunks(heat.columns)) {
            let mut column = 0.0;
            for run in values.chunk_by(|&a, &b| !labelled && heat.shade(a) == heat.shade(b)) {
                let end = column + run.len() as f64;
                if let Some(shade) = heat.shade(run[0]).filter(|&shade| labelled || shade > 0) {
                    paths[shade].rectangle(corner(column, row), corner(end, row + 1.0));
                }
                column = end;
            }
        }
        let edges = if labelled { r##"stroke="#fff" stroke-width="2""## } else { r#"shape-rendering="crispEdges""# };
        paths
            .into_iter()
            .zip(SHADES)
            .for_each(|(path, shade)| canvas.path(path, &format!(r#"fill="{shade}" {edges}"#)));

        for (place, text) in heat.texts.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
            let color = if heat.shade(heat.values[place]) > Some(4) { "#fff" } else { DARK };
            let middle = corner((place % heat.columns) as f64 + 0.5, (place / heat.columns) as f64 + 0.5);
            canvas.text(middle, Anchor::Middle, text, &format!(r#"fill="{color}" font-size="{}""#, font - 1.0));
        }
        for (row, name) in heat.names[0].iter().enumerate() {
            canvas.text([left - 6.0, corner(0.0, row as f64 + 0.5)[1]], Anchor::End, name, "");
        }
        for (column, name) in heat.names[1].iter().enumerate() {
            let [x, y] = corner(column as f64 + 0.5, rows as f64);
            if slanted {
                canvas.turned([x + 4.0, y + 0.6 * font], SLANT, Anchor::End, name);
            } else {
                canvas.text([x, y + 0.9 * font], Anchor::Middle, name, "");
            }
        }
        let frame = (!labelled).then(|| (Style::plain(GREY), [[0.0, 1.0]; 2], 1.0));
        for (style, [down, across], weight) in
            frame.into_iter().chain(heat.blocks.iter().map(|(style, span)| (style.clone(), *span, 1.6)))
        {
            let [from, to] = [0, 1].map(|end| corner(across[end] * heat.columns as f64, down[end] * rows as f64));
            canvas.path(Path::of(|path| path.rectangle(from, to)), &style.stroke(weight));
        }
        let keys = heat.blocks.iter().filter_map(|(style, _)| style.key(Swatch::Line)).collect();
        Self { svg: canvas.finish(), width, keys }
    }
}
