//! A study's folder: what it belongs to, and the chunks that are done.
//!
//! Every file appears whole or not at all, so a study may be killed at any moment. A chunk ends with a checksum
//! that covers the study and its own number; one that is damaged or misplaced is measured again.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::base::file::write_whole;
use crate::base::random::{derive, mix};
use crate::{Error, Result, refuse};

const FORMAT: u64 = 1;
const MANIFEST: &str = "study.json";
/// How the names of unfinished files begin.
const DRAFT: &str = ".topotype-";

/// What a folder belongs to.
#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    format: u64,
    /// The version that began it, for the record: any later one may go on with it.
    topotype: String,
    design: String,
    quick: bool,
    seed: u64,
    /// A hash of every network's setting and seed. Comments and layout in the design do not change it.
    fingerprint: u64,
}

impl Manifest {
    pub fn new(options: &super::Options, fingerprint: u64) -> Self {
        let (topotype, design) = (env!("CARGO_PKG_VERSION").into(), options.design.clone());
        Self { format: FORMAT, topotype, design, quick: options.quick, seed: options.seed, fingerprint }
    }

    /// Refuses to go on with a folder whose manifest is `text`, unless it is of this same study.
    fn admit(&self, text: &[u8]) -> Result<()> {
        let value: serde_json::Value = serde_json::from_slice(text).unwrap_or_default();
        if let Some(format) = value["format"].as_u64().filter(|&format| format > FORMAT) {
            refuse!("the study is in format {format}, and this topotype reads up to {FORMAT}; upgrade topotype");
        }
        let Ok(Self { design, quick, seed, fingerprint, .. }) = serde_json::from_value(value) else {
            refuse!("its {MANIFEST} is not that of a study of types; choose another `--output`");
        };
        if fingerprint != self.fingerprint {
            let quick = if quick { ", `--quick`" } else { "" };
            refuse!(
                "the folder holds another study (design {design:?} as in its design.toml, seed {seed}{quick}); \
                 give the same to resume it, or choose another `--output`"
            );
        }
        Ok(())
    }
}

pub(super) struct Folder {
    path: PathBuf,
    fingerprint: u64,
}

impl Folder {
    /// Claims a new or empty folder, or reopens one that holds the same study.
    pub fn open(path: &Path, manifest: &Manifest, design: &str) -> Result<Self> {
        if path.exists() && !path.is_dir() {
            refuse!("{} is a file, but `--output` takes a folder", path.display());
        }
        fs::create_dir_all(path).map_err(Error::io(path))?;
        let own = path.join(MANIFEST);
        if !own.exists() {
            if let Some(name) = names_in(path)?.into_iter().find(|name| !name.starts_with('.')) {
                refuse!("{} holds {name:?} and no study; give `--output` a new or empty folder", path.display());
            }
            claim(&own, path, manifest).map_err(Error::io(&own))?;
        }
        manifest.admit(&fs::read(&own).map_err(Error::io(&own))?).map_err(|error| error.within(path.display()))?;
        let chunks = path.join("chunks");
        fs::create_dir_all(&chunks).map_err(Error::io(&chunks))?;
        for folder in [path, &chunks] {
            for draft in names_in(folder)?.iter().filter(|name| name.starts_with(DRAFT)).map(|name| folder.join(name)) {
                fs::remove_file(&draft).map_err(Error::io(&draft))?;
            }
        }
        let folder = Self { path: path.to_owned(), fingerprint: manifest.fingerprint };
        if !path.join("design.toml").exists() {
            folder.write("design.toml", |out| out.write_all(design.as_bytes()))?;
        }
        Ok(folder)
    }

    pub fn write(&self, name: &str, write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>) -> Result<()> {
        write_whole(&self.path.join(name), write)
    }

    pub fn store(&self, chunk: usize, records: &[u8]) -> Result<()> {
        self.write(&chunk_name(chunk), |out| out.write_all(&[records, &self.checksum(chunk, records)].concat()))
    }

    /// A chunk's records, if they are here and sound.
    pub fn load(&self, chunk: usize) -> Option<Vec<u8>> {
        let bytes = fs::read(self.path.join(chunk_name(chunk))).ok()?;
        let (records, checksum) = bytes.split_last_chunk()?;
        (*checksum == self.checksum(chunk, records)).then(|| records.to_vec())
    }

    fn checksum(&self, chunk: usize, records: &[u8]) -> [u8; 8] {
        hash(derive(self.fingerprint, chunk as u64), records).to_le_bytes()
    }
}

/// A hash that is the same on every machine and in every release.
pub(super) fn hash(start: u64, bytes: &[u8]) -> u64 {
    let word = |bytes: &[u8]| bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
    bytes.chunks(8).fold(derive(start, bytes.len() as u64), |hash, bytes| mix(hash ^ word(bytes)))
}

fn chunk_name(chunk: usize) -> String {
    format!("chunks/{chunk:06}.bin")
}

fn names_in(folder: &Path) -> Result<Vec<String>> {
    let name = |entry: io::Result<fs::DirEntry>| Ok(entry?.file_name().to_string_lossy().into_owned());
    fs::read_dir(folder).and_then(|entries| entries.map(name).collect()).map_err(Error::io(folder))
}

/// Writes the manifest, unless another study that began at the same moment got there first.
fn claim(path: &Path, folder: &Path, manifest: &Manifest) -> io::Result<()> {
    let mut draft = tempfile::Builder::new().prefix(DRAFT).make_in(folder, |path| fs::File::create_new(path))?;
    writeln!(draft, "{}", serde_json::to_string_pretty(manifest)?)?;
    draft.as_file().sync_all()?;
    match draft.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != io::ErrorKind::AlreadyExists => Err(failure.error),
        _ => Ok(()),
    }
}
