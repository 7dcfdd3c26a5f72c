//! Notes on how files were understood.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use topotype::internal::lock;
use topotype::internal::notes::summarise;
use topotype::internal::text::{listed_briefly, printable};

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

/// The notes on each file, kept until they can be summarised.
#[derive(Default)]
pub struct Readings(Mutex<BTreeMap<PathBuf, Vec<String>>>);

impl Readings {
    /// A sweep adds a file's notes once for each threshold.
    pub fn add(&self, path: &Path, notes: &[String]) {
        let mut readings = lock(&self.0);
        let known = readings.entry(path.to_owned()).or_default();
        for note in notes {
            if !known.contains(note) {
                known.push(note.clone());
            }
        }
    }

    /// Tells what was added since the last call.
    pub fn tell(&self) {
        let readings = std::mem::take(&mut *lock(&self.0));
        let named: Vec<_> = readings.into_iter().map(|(path, notes)| (path.display().to_string(), notes)).collect();
        summarise(&named).iter().for_each(output::note);
    }
}
