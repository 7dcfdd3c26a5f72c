//! Files that appear whole or not at all, and the versions of their formats.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::error::{Error, Result};
use super::lock;
use crate::refuse;

/// The files being written, under their temporary names.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Writes a file beside `path` and renames it into place, so that an interrupted run never damages an earlier one.
///
/// A device or a pipe, which cannot be replaced, is written to directly.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>) -> Result<()> {
    replace(path, write).map_err(|failure| failure.downcast::<Error>().unwrap_or_else(Error::io(path)))
}

fn replace(path: &Path, write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>) -> io::Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        write(&mut out)?;
        out.flush()
    };
    let earlier = fs::metadata(path).ok();
    if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
        return fill(&File::options().write(true).open(path)?);
    }
    let target = if earlier.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    let create = |path: &Path| {
        let mut drafts = lock(&DRAFTS);
        File::create_new(path).inspect(|_| drafts.push(path.to_owned()))
    };
    let draft = tempfile::Builder::new().prefix(".topotype-").make_in(target.parent().unwrap_or(&target), create)?;
    let filled = earlier
        .map_or(Ok(()), |earlier| draft.as_file().set_permissions(earlier.permissions()))
        .and_then(|()| fill(draft.as_file()));
    let mut drafts = lock(&DRAFTS);
    drafts.retain(|listed| listed != draft.path());
    filled?;
    draft.persist(&target).map(drop).map_err(|failure| failure.error)
}

/// Refuses a stored `thing`, such as "the log", whose format is newer than the one `known` here.
pub fn check_version(thing: &str, version: u32, known: u32) -> Result<()> {
    if version > known {
        refuse!("{thing} has format version {version}, and this topotype reads up to {known}; upgrade topotype");
    }
    Ok(())
}

/// Deletes every unfinished file and then calls `exit`, for a process that a signal is about to end.
pub fn discard_drafts(exit: impl FnOnce()) {
    // Held to the end, so that no other write begins or finishes.
    let drafts = lock(&DRAFTS);
    drafts.iter().for_each(|draft| drop(fs::remove_file(draft)));
    exit();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_earlier_file_and_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("result.txt");
        write_whole(&path, |out| out.write_all(b"first")).unwrap();
        let outcome = write_whole(&path, |out| out.write_all(b"sec").and(Err(io::Error::other(Error::Cancelled))));
        assert!(matches!(outcome, Err(Error::Cancelled)));
        assert_eq!(fs::read_to_string(&path).unwrap(), "first");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
