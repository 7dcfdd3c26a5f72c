//! A crawl's answers on disk: a header, then one line of JSON for each answer.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::base::claim::Claim;
use crate::base::file::{check_unprotected, check_version};
use crate::{Error, Result, option, refuse};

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
    file: Claim,
    earlier: HashMap<String, Vec<String>>,
    /// Where each answer that this run added begins.
    added: Vec<u64>,
}

impl Log {
    /// Opens the log of a crawl from `start`, or begins one. Any other file is refused and left as it is.
    pub fn open(path: &Path, start: &str) -> Result<Self> {
        let name = path.display();
        if path.exists() && !path.is_file() {
            refuse!("{name} is not a regular file; give {} one", option("log"));
        }
        check_unprotected(path).map_err(Error::io(path))?;
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let Some(file) = Claim::new(file.map_err(Error::io(path))?) else {
            refuse!("another crawl is writing to {name}; wait, or choose another {}", option("log"));
        };
        let mut log = Self { path: path.to_owned(), file, earlier: HashMap::default(), added: Vec::new() };
        let mut bytes = Vec::new();
        log.file.0.read_to_end(&mut bytes).map_err(Error::io(path))?;
        let header = line_of(&Header { format: FORMAT.into(), version: VERSION, start: start.into() });
        if header.starts_with(&bytes) {
            log.append(&header[bytes.len()..])?;
        } else {
            let sound = log.read(&bytes, start).map_err(|error| error.within(name))?;
            log.go_on_after(&bytes[..sound]).map_err(Error::io(path))?;
        }
        Ok(log)
    }

    /// The answer that an earlier run got about `node`.
    pub fn take(&mut self, node: &str) -> Option<Vec<String>> {
        self.earlier.remove(node)
    }

    pub fn add(&mut self, node: &str, neighbors: &[String]) -> Result<()> {
        self.added.push(self.file.0.stream_position().map_err(Error::io(&self.path))?);
        self.append(&line_of(&Entry { node, neighbors }))
    }

    /// Takes back the last `count` answers that this run added.
    pub fn retract(&mut self, count: usize) -> Result<()> {
        let Some(end) = self.added.drain(self.added.len() - count..).next() else { return Ok(()) };
        let file = &mut self.file.0;
        file.set_len(end).and_then(|()| file.seek(SeekFrom::End(0))).map(drop).map_err(Error::io(&self.path))
    }

    /// Takes in the earlier answers, and says how many bytes are sound: a kill may have cut the last line short.
    fn read(&mut self, bytes: &[u8], start: &str) -> Result<usize> {
        let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
        check_header(lines.next().unwrap_or_default(), start)?;
        for (number, line) in (2..).zip(lines) {
            match serde_json::from_slice::<Entry<String, Vec<String>>>(line) {
                Ok(entry) => drop(self.earlier.insert(entry.node, entry.neighbors)),
                Err(_) if !line.ends_with(b"\n") => return Ok(bytes.len() - line.len()),
                Err(_) if line.trim_ascii().is_empty() => {}
                Err(failure) => refuse!("line {number} is damaged ({failure}); delete that line to ask again"),
            }
        }
        Ok(bytes.len())
    }

    /// Cuts the file down to `sound`, and goes on from a new line after it.
    fn go_on_after(&mut self, sound: &[u8]) -> io::Result<()> {
        let file = &mut self.file.0;
        file.set_len(sound.len() as u64)?;
        file.seek(SeekFrom::End(0))?;
        file.write_all(if sound.ends_with(b"\n") { b"" } else { b"\n" })
    }

    fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.0.write_all(bytes).map_err(Error::io(&self.path))
    }
}

fn line_of(value: &impl Serialize) -> Vec<u8> {
    (serde_json::to_string(value).expect("text and numbers serialise") + "\n").into_bytes()
}

fn check_header(line: &[u8], start: &str) -> Result<()> {
    let Some(header) = serde_json::from_slice::<Header>(line).ok().filter(|header| header.format == FORMAT) else {
        refuse!("this is not the log of a walk; give {} a new file", option("log"));
    };
    check_version("the log", header.version, VERSION)?;
    if header.start != start {
        let logged = header.start;
        refuse!(
            "this crawl started at {logged:?}, not {start:?}; start there to resume it, or give {} a new file",
            option("log")
        );
    }
    Ok(())
}
