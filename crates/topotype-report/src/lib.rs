//! Self-contained HTML reports and SVG figures, for every front end.
//!
//! A [`Report`] turns a result into a [`page::Page`], whose figures come from [`figure`].

pub mod figure;
pub mod page;
mod types;
pub mod walks;

use topotype::Graph;

/// What a result was computed from.
#[derive(Clone, Copy, Default)]
pub struct Subject<'a> {
    /// What to call it, such as its file's name; may be empty.
    pub name: &'a str,
    /// The network, to draw. Without it, a page leaves out the drawings.
    pub graph: Option<&'a Graph>,
}

/// A result that can be shown as a page.
pub trait Report {
    /// The page: the verdict in words, the figures that show it, and the methods.
    fn page(&self, subject: Subject<'_>) -> page::Page;
}
