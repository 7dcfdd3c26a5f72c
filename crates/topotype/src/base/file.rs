//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::error::{Error, Result};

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
    let create = |path: &Path| File::create_new(path);
    let draft = tempfile::Builder::new().prefix(".topotype-").make_in(target.parent().unwrap_or(&target), create)?;
    if let Some(earlier) = earlier {
        draft.as_file().set_permissions(earlier.permissions())?;
    }
    fill(draft.as_file())?;
    draft.persist(&target).map(drop).map_err(|failure| failure.error)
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
