//! The report of one job on several files.

use topotype::Table;
use topotype::internal::text::{counted, grouped};
use topotype::row;

use crate::page::{Page, Section};
use crate::{Report, Subject};

/// What one job made of several files, each under its name.
pub struct Folder<T> {
    /// The results.
    pub results: Vec<(String, T)>,
    /// Why each other file has none.
    pub errors: Vec<(String, String)>,
}

impl<T: Report> Report for Folder<T> {
    fn page(&self, _: Subject<'_>) -> Page {
        let (failed, files) = (self.errors.len(), counted(self.results.len() + self.errors.len(), "file"));
        let summary = format!("No result for {} of {files}.", grouped(failed));
        let page = match (&self.results[..], failed) {
            ([], _) => Page::new(files, summary).meaning("No file could be analysed. The table says why, for each."),
            (results, 0) => T::comparison(results),
            (results, _) => T::comparison(results).lead(format!("{summary} The last table says why.")),
        };
        let rows = self.errors.iter().map(|(name, error)| row![name.as_str(), error.as_str()]);
        page.section(
            Section::new("Files without a result").table("Each file's error.", Table::new(["file", "error"], rows)),
        )
    }
}
