//! Self-contained HTML reports and SVG figures, for every front end.
//!
//! A [`Report`] turns a result into a [`page::Page`], whose figures come from [`figure`].

mod blocks;
mod compare;
pub mod figure;
mod fit;
mod folder;
mod identify;
mod measures;
mod metrics;
mod network;
pub mod page;
mod significance;
#[cfg(test)]
mod tests;
mod types;
mod walk;
mod walks;

use std::path::Path;

use topotype::{Graph, Result};

pub use folder::Folder;
pub use network::layout;

/// What a result was computed from.
#[derive(Clone, Copy, Default)]
pub struct Subject<'a> {
    /// What to call it, such as its file's path; may be empty. A page leaves out the folders.
    pub name: &'a str,
    /// The network, to draw. Without it, a page leaves out the drawings.
    pub graph: Option<&'a Graph>,
}

impl Subject<'_> {
    /// The line above a page's verdict: the command, and the name if there is one.
    fn titled(&self, command: &str) -> String {
        if self.name.is_empty() { command.into() } else { format!("{command} · {}", page::file_name(self.name)) }
    }
}

/// A result that can be shown as a page.
pub trait Report {
    /// The page: the verdict in words, the figures that show it, and the methods.
    fn page(&self, subject: Subject<'_>) -> page::Page;

    /// Writes the page of a result that is about no one network, such as a study.
    fn write_report(&self, path: &Path) -> Result<()> {
        self.page(Subject::default()).write(path)
    }

    /// The page of several results, each with its network's name. Unless a result knows better, it binds their pages.
    fn comparison(results: &[(String, Self)]) -> page::Page
    where
        Self: Sized,
    {
        page::Page::bound(results.iter().map(|(name, result)| (name.as_str(), result.page(Subject::default()))))
    }
}

impl<T: Report> Report for [(String, T)] {
    fn page(&self, _: Subject<'_>) -> page::Page {
        T::comparison(self)
    }
}
