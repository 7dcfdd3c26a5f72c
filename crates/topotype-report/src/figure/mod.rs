//! Small SVG figures: [`Plot`]s, [`Heat`] maps and network [`Drawing`]s.
//!
//! Each becomes a [`Panel`]. A [`Figure`] is one panel, or several collected from an iterator (small multiples), over
//! one legend of their named [`Style`]s. Every text is escaped, and a value that cannot be placed is left out.

mod arcs;
mod axis;
mod charts;
mod drawing;
mod heat;
mod histogram;
mod names;
mod plot;
mod style;
mod svg;

use askama::Template;

pub(crate) use arcs::{Layers, TriadSketch};
pub use axis::Axis;
pub(crate) use charts::{against, shares};
pub use drawing::Drawing;
pub use heat::Heat;
pub use histogram::Bins;
pub(crate) use names::told_apart;
pub use plot::{Plot, Size};
pub use style::{GREY, SERIES, Style, color_of};
pub use svg::DARK;

/// One finished picture.
pub struct Panel {
    svg: String,
    width: f64,
    keys: Vec<Key>,
}

/// A line of a legend.
#[derive(Clone)]
struct Key {
    name: String,
    swatch: String,
}

/// Panels that wrap to the page's width, and their legend. `to_string` gives its HTML.
#[derive(Template)]
#[template(path = "figure.html")]
pub struct Figure {
    pub(crate) panels: Vec<Panel>,
    keys: Vec<Key>,
}

impl Figure {
    /// The share of the page's width that it needs, as a class of the stylesheet.
    pub(crate) fn share(&self) -> &'static str {
        match self.panels.iter().map(|panel| panel.width).sum::<f64>() {
            ..340.0 => "third",
            340.0..520.0 => "half",
            _ => "row",
        }
    }

    /// Every text that it shows.
    pub(crate) fn words(&self) -> String {
        let texts =
            self.panels.iter().flat_map(|panel| panel.svg.split("</text>").filter_map(|part| part.rsplit('>').next()));
        Vec::from_iter(texts.chain(self.keys.iter().map(|key| key.name.as_str()))).join("\n")
    }
}

impl<P: Into<Panel>> FromIterator<P> for Figure {
    fn from_iter<I: IntoIterator<Item = P>>(panels: I) -> Self {
        let panels: Vec<Panel> = panels.into_iter().map(Into::into).collect();
        let mut keys: Vec<Key> = Vec::new();
        for key in panels.iter().flat_map(|panel| &panel.keys) {
            if keys.iter().all(|known| known.name != key.name) {
                keys.push(key.clone());
            }
        }
        Self { panels, keys }
    }
}

impl<P: Into<Panel>> From<P> for Figure {
    fn from(panel: P) -> Self {
        Self::from_iter([panel])
    }
}
