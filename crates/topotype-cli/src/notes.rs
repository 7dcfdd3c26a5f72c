//! Notes on how files were understood.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use topotype::base::lock;
use topotype::base::text::{listed_briefly, printable};

use crate::output;

/// Says how a file was read.
pub fn tell_how_read(path: &Path, notes: &[String]) {
    let readings = Readings::default();
    readings.add(path, notes);
    readings.tell();
}

/// The first few of these files.
pub fn some_of<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> String {
    listed_briefly(paths.into_iter().map(|path| printable(&path.to_string_lossy()).into_owned()), 3)
}

/// Files by how they were read, so that a thousand alike take one line.
#[derive(Default)]
pub struct Readings(Mutex<BTreeMap<String, BTreeSet<PathBuf>>>);

impl Readings {
    pub fn add(&self, path: &Path, notes: &[String]) {
        if !notes.is_empty() {
            lock(&self.0).entry(notes.join("; ")).or_default().insert(path.to_owned());
        }
    }

    /// Tells what was added since the last call.
    pub fn tell(&self) {
        let mut readings = Vec::from_iter(std::mem::take(&mut *lock(&self.0)));
        readings.sort_by(|a, b| a.1.cmp(&b.1));
        readings.iter().for_each(|(notes, paths)| output::note(format!("{}: {notes}", some_of(paths))));
    }
}
