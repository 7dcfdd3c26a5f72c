//! What a study keeps in its folder in order to resume: the manifest, and the chunks that are done.
//!
//! A chunk ends with a checksum that covers the study and its own number. One that is cut short, damaged or misplaced
//! is measured again, so a study may be killed at any moment.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Options;
use crate::folder::{Folder, MANIFEST};
use topotype::internal::file::check_version;
use topotype::internal::random::{derive, mix};
use topotype::{Error, Message, Result, message, option, refuse};

const FORMAT: u32 = 1;
const CHUNKS: &str = "chunks";
const DESIGN: &str = "design.toml";

/// What a folder belongs to.
#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    /// The version that began it, for the record: any later one may go on with it.
    topotype: String,
    design: String,
    quick: bool,
    seed: u64,
    /// A hash of every network's setting and seed. Comments and layout in the design do not change it.
    fingerprint: u64,
}

pub(super) struct Store {
    path: PathBuf,
    fingerprint: u64,
}

impl Store {
    /// Claims a new or empty folder, or reopens one that holds the same study.
    pub fn open(options: &Options, fingerprint: u64, design_text: &str) -> Result<Self> {
        let store = Self { path: options.output.clone(), fingerprint };
        let folder = store.hold()?;
        let [manifest, design, chunks] = [MANIFEST, DESIGN, CHUNKS].map(|name| folder.file(name));
        if !manifest.exists() {
            let Options { design, quick, seed, .. } = options.clone();
            let topotype = env!("CARGO_PKG_VERSION").into();
            let new = Manifest { format: FORMAT, topotype, design, quick, seed, fingerprint };
            folder.write(MANIFEST, |out| writeln!(out, "{}", serde_json::to_string_pretty(&new)?))?;
            // It alone cannot be made again, so it must outlast a power cut.
            File::options()
                .write(true)
                .open(&manifest)
                .and_then(|file| file.sync_all())
                .map_err(Error::io(&manifest))?;
        }
        if !design.exists() {
            folder.write(DESIGN, |out| out.write_all(design_text.as_bytes()))?;
        }
        fs::create_dir_all(&chunks).map_err(Error::io(&chunks))?;
        Ok(store)
    }

    /// The folder, for as long as it is held.
    pub fn hold(&self) -> Result<Folder> {
        Folder::hold(&self.path, |manifest| self.admit(manifest))
    }

    fn admit(&self, manifest: Value) -> Result<()> {
        check_version("the study", u32::deserialize(&manifest["format"]).unwrap_or(FORMAT), FORMAT)?;
        let Ok(Manifest { design, quick, seed, fingerprint, .. }) = serde_json::from_value(manifest) else {
            refuse!("its {MANIFEST} is not that of a study of types; choose another {}", option("output"));
        };
        if fingerprint != self.fingerprint {
            let quick = if quick { message!(", {}", option("quick")) } else { Message::default() };
            refuse!(
                "the folder holds another study (design {design:?} as in its {DESIGN}, seed {seed}{quick}); \
                 give the same to resume it, or choose another {}",
                option("output")
            );
        }
        Ok(())
    }

    /// Needs no hold on the folder: any run of this study would write the same bytes over these.
    pub fn save(&self, chunk: usize, records: &[u8]) -> Result<()> {
        let path = self.file(chunk);
        overwrite(&path, &[records, &self.checksum(chunk, records)].concat()).map_err(Error::io(&path))
    }

    /// A chunk's records, if they are here and sound.
    pub fn load(&self, chunk: usize) -> Option<Vec<u8>> {
        let bytes = fs::read(self.file(chunk)).ok()?;
        let (records, checksum) = bytes.split_last_chunk()?;
        (*checksum == self.checksum(chunk, records)).then(|| records.to_vec())
    }

    fn file(&self, chunk: usize) -> PathBuf {
        self.path.join(CHUNKS).join(format!("{chunk:06}.bin"))
    }

    fn checksum(&self, chunk: usize, records: &[u8]) -> [u8; 8] {
        hash(derive(self.fingerprint, chunk as u64), records).to_le_bytes()
    }
}

/// Writes in place without emptying the file first, so that a reader of the same bytes never finds them gone.
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)
}

/// A hash that is the same on every machine and in every release.
pub(super) fn hash(start: u64, bytes: &[u8]) -> u64 {
    let word = |bytes: &[u8]| bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
    bytes.chunks(8).fold(derive(start, bytes.len() as u64), |hash, bytes| mix(hash ^ word(bytes)))
}
