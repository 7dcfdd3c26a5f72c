//! The files in a zip or tar archive. They are read in memory, and links are never followed.

use std::fmt::Display;
use std::io::Cursor;

use zip::ZipArchive;

use crate::base::text::{grouped, printable};
use crate::io::content::Budget;
use crate::io::limits::MAX_GRAPHS;
use crate::{Error, Result, message, refuse};

/// The longest path that any system allows, in bytes.
const MAX_PATH: usize = 4096;

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub fn is_tar(bytes: &[u8]) -> bool {
    bytes.get(257..).is_some_and(|mark| mark.starts_with(b"ustar\0") || mark.starts_with(b"ustar  \0"))
}

/// Holds a workbook that was itself packed to the limit of the file that it came in.
pub fn check_inner_zip(bytes: &[u8], budget: &Budget) -> Result<()> {
    if budget.is_touched() && is_zip(bytes) {
        let mut members = Members::open(bytes)?;
        for (_, number) in std::mem::take(&mut members.files) {
            members.content(number, budget)?;
        }
    }
    Ok(())
}

enum Store<'a> {
    Zip(ZipArchive<Cursor<&'a [u8]>>),
    Tar(Vec<&'a [u8]>),
}

/// An archive's plain files.
pub struct Members<'a> {
    /// Each one's path, and its number in the store.
    pub files: Vec<(String, usize)>,
    store: Store<'a>,
}

fn damaged(failure: impl Display) -> Error {
    Error::Input(message!("the archive is damaged or cut short ({:.200})", printable(&failure.to_string())))
}

impl<'a> Members<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let members = if is_zip(bytes) { Self::of_zip(bytes) } else { Self::of_tar(bytes) }?;
        if members.files.len() > MAX_GRAPHS {
            refuse!("the archive holds over {} files; unpack it first", grouped(MAX_GRAPHS));
        }
        if members.files.iter().any(|(path, _)| path.len() > MAX_PATH) {
            return Err(damaged(format!("a path is over {MAX_PATH} bytes long")));
        }
        Ok(members)
    }

    fn of_zip(bytes: &'a [u8]) -> Result<Self> {
        let (zip, mut files) = (ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?, Vec::new());
        for (index, path) in zip.file_names().enumerate() {
            // Some Windows tools part folders with backslashes.
            let path = path.map_err(damaged)?.replace('\\', "/");
            files.extend((!path.ends_with('/')).then_some((path, index)));
        }
        Ok(Self { files, store: Store::Zip(zip) })
    }

    fn of_tar(bytes: &'a [u8]) -> Result<Self> {
        let (mut tar, mut files, mut contents) = (tar::Archive::new(bytes), Vec::new(), Vec::new());
        for entry in tar.entries().map_err(damaged)? {
            let entry = entry.map_err(damaged)?;
            let kind = entry.header().entry_type();
            if kind.is_gnu_sparse() {
                refuse!("the archive holds a file with holes; unpack it first");
            }
            if kind.is_file() {
                let rest = bytes.get(entry.raw_file_position() as usize..);
                let content = rest.and_then(|rest| rest.get(..usize::try_from(entry.size()).ok()?));
                files.push((String::from_utf8_lossy(&entry.path_bytes()).into_owned(), contents.len()));
                contents.push(content.ok_or_else(|| damaged("it ends inside a file"))?);
            }
        }
        Ok(Self { files, store: Store::Tar(contents) })
    }

    /// The content of the file with this number. The size that a zip file states is not trusted.
    pub fn content(&mut self, number: usize, budget: &Budget) -> Result<Vec<u8>> {
        match &mut self.store {
            Store::Tar(contents) => Ok(contents[number].to_vec()),
            Store::Zip(zip) => match zip.by_index(number) {
                Ok(file) => budget.inflate(file, "zip"),
                Err(failure) => refuse!("it cannot be unpacked here ({failure}); unpack the archive first"),
            },
        }
    }
}
