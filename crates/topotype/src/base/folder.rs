//! The data files that a folder stands for.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::error::{Error, Result};
use crate::refuse;

/// Documents, pictures and scripts, which come with data and could pass for a list of names.
const OTHER_EXTENSIONS: [&str; 19] = [
    "bib", "doc", "docx", "gif", "htm", "html", "ipynb", "jpeg", "jpg", "m", "md", "pdf", "png", "py", "r", "rmd",
    "rst", "sh", "svg",
];
/// Notes, by their names up to the first full stop; `meta` and `ent` are KONECT's.
const OTHER_NAMES: [&str; 6] = ["citation", "ent", "licence", "license", "meta", "readme"];

/// What some paths stand for.
#[derive(Debug, Default)]
pub struct Listing {
    /// Each file as given, and in a folder's place the data files anywhere under it, in the order of their names.
    pub files: Vec<PathBuf>,
    /// The documents, pictures and scripts in those folders.
    pub passed_over: Vec<PathBuf>,
}

impl Listing {
    /// Lists these files and folders. A folder without data files is an error.
    pub fn of(paths: &[PathBuf]) -> Result<Self> {
        let mut listing = Self::default();
        for path in paths {
            if path.is_dir() { listing.add_folder(path)? } else { listing.files.push(path.clone()) }
        }
        Ok(listing)
    }

    fn add_folder(&mut self, folder: &Path) -> Result<()> {
        let before = self.files.len();
        let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| !is_hidden(&entry.file_name().to_string_lossy())) {
            let path = entry.map_err(|failure| Error::io(folder)(failure.into()))?.into_path();
            if path.is_file() {
                if is_data(&path) { &mut self.files } else { &mut self.passed_over }.push(path);
            }
        }
        if self.files.len() == before {
            refuse!("the folder {} holds no data files", folder.display());
        }
        Ok(())
    }
}

/// Whether a system or a spreadsheet left it there, unseen.
pub(crate) fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("~$") || ["__MACOSX", "desktop.ini", "Thumbs.db"].contains(&name)
}

pub(crate) fn is_data(path: &Path) -> bool {
    let is_among = |part: Option<&std::ffi::OsStr>, others: &[&str]| {
        part.is_some_and(|part| others.iter().any(|other| part.eq_ignore_ascii_case(other)))
    };
    !is_among(path.extension(), &OTHER_EXTENSIONS) && !is_among(path.file_prefix(), &OTHER_NAMES)
}
