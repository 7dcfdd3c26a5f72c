//! The folder that a study writes to. One run holds it at a time, and it holds one study.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::Value;

use topotype::internal::claim::Claim;
use topotype::internal::file::write_whole;
use topotype::{Error, Result, refuse};
use topotype::{Table, option};

/// The name of the report in a study's folder.
pub const REPORT: &str = "report.html";
/// The file that says which study a folder holds. It is written first.
pub(crate) const MANIFEST: &str = "study.json";
const LOCK: &str = ".lock";
/// How the names of unfinished files begin.
const DRAFT: &str = ".topotype-";

/// A folder that this run holds.
pub(crate) struct Folder {
    path: PathBuf,
    _claim: Claim,
}

impl Folder {
    /// Refuses a path unless it is a new or empty folder, or one whose manifest `admit` accepts. It writes nothing.
    pub fn check(path: &Path, admit: impl Fn(Value) -> Result<()>) -> Result<()> {
        if !path.exists() {
            return Ok(());
        }
        if !path.is_dir() {
            refuse!("{} is a file, but {} takes a folder", path.display(), option("output"));
        }
        let (names, manifest) = (names_in(path)?, path.join(MANIFEST));
        if names.iter().any(|name| name == MANIFEST) {
            let text = fs::read(&manifest).map_err(Error::io(&manifest))?;
            admit(serde_json::from_slice(&text).unwrap_or_default()).map_err(|error| error.within(path.display()))?;
        } else if let Some(name) = names.iter().find(|name| !name.starts_with('.')) {
            refuse!("{} holds {name:?} and no study; give {} a new or empty folder", path.display(), option("output"));
        }
        Ok(())
    }

    /// Takes hold of a folder that passes the [`check`](Self::check), and clears away a killed run's drafts.
    pub fn hold(path: &Path, admit: impl Fn(Value) -> Result<()>) -> Result<Self> {
        // Checked before, so that a refused folder is untouched, and after, since another run may have got there first.
        Self::check(path, &admit)?;
        fs::create_dir_all(path).map_err(Error::io(path))?;
        let lock = path.join(LOCK);
        // Windows may refuse to empty a file that another run has locked.
        let file = File::options().write(true).create(true).truncate(false).open(&lock);
        let Some(lock) = Claim::new(file.map_err(Error::io(&lock))?) else {
            refuse!("another run is using {}; wait for it, or choose another {}", path.display(), option("output"));
        };
        Self::check(path, &admit)?;
        for draft in names_in(path)?.iter().filter(|name| name.starts_with(DRAFT)).map(|name| path.join(name)) {
            fs::remove_file(&draft).map_err(Error::io(&draft))?;
        }
        Ok(Self { path: path.to_owned(), _claim: lock })
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    pub fn write(&self, name: &str, write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>) -> Result<()> {
        write_whole(&self.file(name), write)
    }

    pub fn write_tables(&self, tables: &[(&str, Table)]) -> Result<()> {
        tables.iter().try_for_each(|(name, table)| self.write(&format!("{name}.csv"), |out| table.write_csv(out)))
    }
}

fn names_in(folder: &Path) -> Result<Vec<String>> {
    let name = |entry: io::Result<fs::DirEntry>| Ok(entry?.file_name().to_string_lossy().into_owned());
    fs::read_dir(folder).and_then(|entries| entries.map(name).collect()).map_err(Error::io(folder))
}
