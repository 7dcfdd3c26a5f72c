//! Colours and shapes. The palette is Okabe and Ito's, which colour-blind people can tell apart.

use topotype::Topology;

use super::Key;
use super::svg::{Canvas, DARK, Path};

/// The colours of series that are not types, in the order to use them.
pub const SERIES: [&str; 7] = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#7a7f87"];
/// The colour of a null model, and of whatever is in the background.
pub const GREY: &str = "#9aa3af";

/// A type's colour, the same in every figure.
pub fn color_of(topology: Topology) -> &'static str {
    SERIES[place(topology)]
}

fn place(topology: Topology) -> usize {
    [4, 0, 6, 5, 3, 2, 1][topology as usize]
}

/// How a series is drawn, and its name in the legend. Shapes differ along with colours.
#[derive(Clone, Debug, PartialEq)]
pub struct Style {
    pub(super) color: &'static str,
    name: String,
    shape: usize,
    dashed: bool,
}

impl Style {
    /// Series number `index`, from 0.
    pub fn series(index: usize, name: impl Into<String>) -> Self {
        // Colours and shapes pair up anew on each round, which lasts for 49 series.
        Self { shape: (index + index / 7) % 7, ..Self::plain(SERIES[index % SERIES.len()]).named(name) }
    }

    /// A type's style.
    pub fn of(topology: Topology) -> Self {
        Self::series(place(topology), topology.words())
    }

    /// The style of what was observed.
    pub fn observed() -> Self {
        Self::plain(DARK).named("this network")
    }

    /// A colour with no line in the legend.
    pub fn plain(color: &'static str) -> Self {
        Self { color, name: String::new(), shape: 0, dashed: false }
    }

    /// The style under another name; an empty one keeps it out of the legend.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The style with dashed lines.
    pub fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }

    pub(super) fn stroke(&self, width: f64) -> String {
        let dashes = if self.dashed { r#" stroke-dasharray="5 4""# } else { "" };
        format!(r#"fill="none" stroke="{}" stroke-width="{width}" stroke-linejoin="round"{dashes}"#, self.color)
    }

    pub(super) fn fill(&self, opacity: f64) -> String {
        format!(r#"fill="{}" fill-opacity="{opacity}""#, self.color)
    }

    /// Adds this style's marker to a path.
    pub(super) fn marker(&self, path: &mut Path, [x, y]: [f64; 2], radius: f64) {
        let corners: &[[f64; 2]] = match self.shape {
            0 => return path.circle([x, y], radius),
            1 => &[[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
            2 => &[[0.0, -1.3], [1.2, 0.9], [-1.2, 0.9]],
            3 => &[[0.0, -1.3], [1.3, 0.0], [0.0, 1.3], [-1.3, 0.0]],
            4 => &[[0.0, 1.3], [-1.2, -0.9], [1.2, -0.9]],
            5 => &[[1.3, 0.0], [-0.9, 1.2], [-0.9, -1.2]],
            _ => &[[-1.3, 0.0], [0.9, -1.2], [0.9, 1.2]],
        };
        path.polygon(corners.iter().map(|[dx, dy]| [x + dx * radius, y + dy * radius]));
    }

    /// The line of the legend, if the style has a name.
    pub(super) fn key(&self, swatch: Swatch) -> Option<Key> {
        if self.name.is_empty() {
            return None;
        }
        let mut canvas = Canvas::new(24.0, 14.0, 0.0);
        if matches!(swatch, Swatch::Line | Swatch::MarkedLine) {
            canvas.path(Path::of(|path| path.line([[0.0, 7.0], [24.0, 7.0]])), &self.stroke(2.0));
        }
        match swatch {
            Swatch::Line => {}
            Swatch::Area => canvas.path(Path::of(|path| path.rectangle([4.0, 1.0], [20.0, 13.0])), &self.fill(0.8)),
            _ => canvas.path(Path::of(|path| self.marker(path, [12.0, 7.0], 4.2)), &self.fill(1.0)),
        }
        Some(Key { name: self.name.clone(), swatch: canvas.finish() })
    }
}

/// How a series looks in the legend.
#[derive(Clone, Copy)]
pub(super) enum Swatch {
    Line,
    MarkedLine,
    Marker,
    Area,
}
