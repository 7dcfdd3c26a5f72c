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
/// A device or a pipe, which cannot be replaced, is written to directly. A write-protected file is refused.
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
    check_unprotected(path)?;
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
    // On Windows, `persist` cannot replace a file that anyone is reading, and the standard rename can.
    let mut draft = draft.into_temp_path();
    fs::rename(&draft, &target)?;
    draft.disable_cleanup(true);
    Ok(())
}

/// Fails on a write-protected file. A rename would replace one, and so would any write by an administrator.
pub fn check_unprotected(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(about) if about.is_file() && about.permissions().readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is write-protected"))
        }
        Ok(about) if about.is_file() => File::options().write(true).open(path).map(drop),
        _ => Ok(()),
    }
}

/// Fails where [`write_whole`] would fail to begin, so that no work is done in vain. It leaves nothing behind.
pub fn check_writable(path: &Path) -> io::Result<()> {
    if path.exists() && !path.is_file() {
        return Ok(());
    }
    check_unprotected(path)?;
    let target = resolved(path);
    tempfile::tempfile_in(target.parent().unwrap_or(&target)).map(drop)
}

/// The one spelling of a path, through any links, whether or not its file exists yet.
pub fn resolved(path: &Path) -> PathBuf {
    let to_be = || {
        let path = std::path::absolute(path).ok()?;
        let path = fs::read_link(&path).map_or(path.clone(), |target| path.with_file_name(target));
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(to_be).unwrap_or_else(|| path.to_owned())
}

/// Whether writing to one path would change the file at the other.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    if one.exists() {
        // Opening a pipe to compare it would block.
        return one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false);
    }
    let (one, other) = (resolved(one), resolved(other));
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    one == other || ignores_case && one.as_os_str().eq_ignore_ascii_case(other)
}

/// Whether the shell has redirected standard input from this file, or standard output to it.
pub fn is_standard_stream(path: &Path) -> bool {
    use same_file::Handle;
    let is_open = |file: Handle| [Handle::stdin(), Handle::stdout()].into_iter().flatten().any(|open| open == file);
    // `/dev/stdout` asks for the stream by name.
    path.is_file() && !path.starts_with("/dev") && Handle::from_path(path).is_ok_and(is_open)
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

    #[test]
    fn a_file_is_replaced_while_it_is_being_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("result.txt");
        write_whole(&path, |out| out.write_all(b"first")).unwrap();
        let reader = File::open(&path).unwrap();
        write_whole(&path, |out| out.write_all(b"second")).unwrap();
        assert_eq!([io::read_to_string(reader).unwrap(), fs::read_to_string(&path).unwrap()], ["first", "second"]);
    }

    #[test]
    fn a_write_protected_file_is_kept() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut permissions = file.as_file().metadata().unwrap().permissions();
        permissions.set_readonly(true);
        file.as_file().set_permissions(permissions).unwrap();
        let error = write_whole(file.path(), |out| out.write_all(b"new")).unwrap_err();
        assert!(error.to_string().contains("write-protected"), "{error}");
        assert_eq!(fs::read(file.path()).unwrap(), b"");
    }
}
