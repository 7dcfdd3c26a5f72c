//! A crawl's answers on disk: a header, then one line of JSON for each answer.

use std::fs::{File, TryLockError};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::{Error, Result, refuse};

const FORMAT: &str = "topotype-walk-log";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    #[serde(default)]
    start: String,
}

#[derive(Serialize, Deserialize)]
struct Entry<N, A> {
    node: N,
    neighbors: A,
}

pub(super) struct Log {
    path: PathBuf,
    file: File,
    earlier: HashMap<String, Vec<String>>,
}

impl Log {
    /// Opens the log of a crawl from `start`, or begins one. Any other file is refused and left as it is.
    pub fn open(path: &Path, start: &str) -> Result<Self> {
        let name = path.display();
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        if file.as_mut().is_ok_and(|file| file.metadata().is_ok_and(|about| !about.is_file())) {
            refuse!("{name} is not a regular file; give `--log` one");
        }
        let mut log = Self { path: path.to_owned(), file: file.map_err(Error::io(path))?, earlier: HashMap::default() };
        match log.file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                refuse!("another crawl is writing to {name}; wait, or choose another `--log`")
            }
            other => other.map_err(|failure| Error::io(path)(failure.into()))?,
        }
        let mut bytes = Vec::new();
        log.file.read_to_end(&mut bytes).map_err(Error::io(path))?;
        if bytes.is_empty() {
            log.write(&Header { format: FORMAT.into(), version: VERSION, start: start.into() })?;
            return Ok(log);
        }
        let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
        let first = lines.next().unwrap_or_default();
        check_header(first, start).map_err(|error| error.within(&name))?;
        let mut whole = first.len();
        for (number, line) in (2..).zip(lines) {
            match serde_json::from_slice::<Entry<String, Vec<String>>>(line) {
                Ok(entry) => drop(log.earlier.insert(entry.node, entry.neighbors)),
                Err(_) if line.trim_ascii().is_empty() => {}
                // A kill cut the last line short.
                Err(_) if !line.ends_with(b"\n") => break,
                Err(failure) => refuse!("{name}, line {number} is damaged ({failure}); delete it to ask again"),
            }
            whole += line.len();
        }
        log.keep(&bytes[..whole]).map_err(Error::io(path))?;
        Ok(log)
    }

    /// The answer that an earlier run got about `node`.
    pub fn take(&mut self, node: &str) -> Option<Vec<String>> {
        self.earlier.remove(node)
    }

    pub fn add(&mut self, node: &str, neighbors: &[String]) -> Result<()> {
        self.write(&Entry { node, neighbors })
    }

    /// Cuts the file down to `whole`, and goes on from a new line after it.
    fn keep(&mut self, whole: &[u8]) -> std::io::Result<()> {
        self.file.set_len(whole.len() as u64)?;
        std::io::Seek::seek(&mut self.file, std::io::SeekFrom::End(0))?;
        self.file.write_all(if whole.ends_with(b"\n") { b"" } else { b"\n" })
    }

    fn write(&mut self, value: &impl Serialize) -> Result<()> {
        let line = serde_json::to_string(value).expect("text and numbers serialise") + "\n";
        self.file.write_all(line.as_bytes()).map_err(Error::io(&self.path))
    }
}

fn check_header(line: &[u8], start: &str) -> Result<()> {
    let Some(header) = serde_json::from_slice::<Header>(line).ok().filter(|header| header.format == FORMAT) else {
        refuse!("this is not the log of a walk; give `--log` a new file");
    };
    if header.version > VERSION {
        refuse!("the log has format version {}, and this topotype reads up to {VERSION}; upgrade it", header.version);
    }
    if header.start != start {
        let logged = header.start;
        refuse!(
            "this crawl started at {logged:?}, not {start:?}; start there to resume it, or give `--log` a new file"
        );
    }
    Ok(())
}
