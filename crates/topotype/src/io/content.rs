//! From a path to its content: loaded, unpacked and decoded.

use std::cell::Cell;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::binary;
use super::limits::{self, MAX_BYTES};
use crate::base::text::grouped;
use crate::{Context, Error, Result, message, option, refuse};

/// The bytes of a file, or of standard input for `-`.
pub fn load(path: &Path, context: &Context) -> Result<Vec<u8>> {
    let stream =
        |stream: &mut dyn Read| read_all(stream, 0, MAX_BYTES, context).map_err(|error| error.within(path.display()));
    let bytes = if path == Path::new("-") {
        stream(&mut std::io::stdin().lock())?
    } else {
        match std::fs::metadata(path).map_err(Error::io(path))? {
            about if about.len() > MAX_BYTES as u64 => {
                refuse!("{}: it holds over {} bytes, the most that is read", path.display(), grouped(MAX_BYTES))
            }
            about if about.is_file() => std::fs::read(path),
            _ => stream(&mut File::open(path).map_err(Error::io(path))?)?,
        }
    };
    bytes.map_err(Error::io(path))
}

/// The content of a gzip or bzip2 file, or else the bytes as they are.
pub fn unpacked(bytes: Vec<u8>, context: &Context) -> Result<Vec<u8>> {
    Budget::new(bytes.len(), context).unpacked(bytes)
}

/// How far one file may expand, over all its parts and layers of packing.
pub struct Budget<'a> {
    pub context: &'a Context,
    packed: usize,
    spent: Cell<usize>,
}

impl<'a> Budget<'a> {
    pub fn new(packed: usize, context: &'a Context) -> Self {
        Self { context, packed, spent: Cell::new(0) }
    }

    /// The file's size, with all that has been unpacked from it.
    pub fn size(&self) -> usize {
        self.packed + self.spent.get()
    }

    /// Whether anything has been unpacked.
    pub fn is_touched(&self) -> bool {
        self.spent.get() > 0
    }

    /// The content of a gzip or bzip2 file, or else the bytes as they are.
    pub fn unpacked(&self, bytes: Vec<u8>) -> Result<Vec<u8>> {
        match bytes[..] {
            [0x1f, 0x8b, ..] => self.inflate(flate2::read::MultiGzDecoder::new(&bytes[..]), "gzip"),
            [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', b'Y', b'&', b'S', b'Y', ..] => self.bunzip(&bytes),
            _ => Ok(bytes),
        }
    }

    #[cfg(feature = "archives")]
    fn bunzip(&self, bytes: &[u8]) -> Result<Vec<u8>> {
        self.inflate(bzip2::bufread::MultiBzDecoder::new(bytes), "bzip2")
    }

    #[cfg(not(feature = "archives"))]
    fn bunzip(&self, _bytes: &[u8]) -> Result<Vec<u8>> {
        super::disabled::refuse("bzip2 files", "archives")
    }

    /// All that a decoder gives.
    pub fn inflate(&self, decoder: impl Read, kind: &str) -> Result<Vec<u8>> {
        let bytes = read_all(decoder, self.spent.get(), limits::unpacked(self.packed), self.context)?
            .map_err(|failure| Error::Input(message!("the {kind} data is damaged or cut short ({failure})")))?;
        self.spent.set(self.spent.get() + bytes.len());
        Ok(bytes)
    }
}

/// All that a stream holds, or its failure. It is refused once it takes the bytes already `spent` over `limit`.
fn read_all(mut stream: impl Read, spent: usize, limit: usize, context: &Context) -> Result<std::io::Result<Vec<u8>>> {
    let mut bytes = Vec::new();
    loop {
        context.check()?;
        match stream.by_ref().take(1 << 22).read_to_end(&mut bytes) {
            Ok(0) => return Ok(Ok(bytes)),
            Ok(_) if spent + bytes.len() <= limit => {}
            Ok(_) if limit < MAX_BYTES => {
                let advice = "unpack it first, or save it without compression";
                refuse!("it unpacks to over {} bytes, more than real data does; {advice}", grouped(limit))
            }
            Ok(_) => refuse!("it holds over {} bytes, the most that is read", grouped(limit)),
            Err(failure) => return Ok(Err(failure)),
        }
    }
}

/// The bytes as text, and their encoding's name unless that is UTF-8.
pub fn decoded(bytes: Vec<u8>, label: Option<&str>) -> Result<(String, Option<&'static str>)> {
    if label.is_none() && Encoding::for_bom(&bytes).is_none() {
        binary::refuse_any(&bytes)?;
    }
    let (bytes, encoding) = match (Encoding::for_bom(&bytes), label) {
        (Some((encoding, _)), _) => (bytes, encoding),
        (None, Some(label)) => match Encoding::for_label(label.as_bytes()) {
            Some(encoding) => (bytes, encoding),
            None => refuse!("there is no {} {label:?}; try windows-1252 or utf-16le", option("encoding")),
        },
        (None, None) => match String::from_utf8(bytes) {
            Ok(text) => return Ok((with_plain_lines(text)?, None)),
            Err(failure) => {
                let bytes = failure.into_bytes();
                let encoding = declared_in_xml(&bytes).unwrap_or_else(|| code_page(&bytes));
                (bytes, encoding)
            }
        },
    };
    let (text, damaged) = encoding.decode_with_bom_removal(&bytes);
    if damaged {
        // Replacement characters would merge distinct names.
        let line = line_of('\u{fffd}', &text);
        refuse!(
            "line {line}: the text is not valid {}; name its encoding with {}",
            encoding.name(),
            option("encoding")
        );
    }
    Ok((with_plain_lines(text.into_owned())?, (encoding != UTF_8).then(|| encoding.name())))
}

/// The detector is slow, so it sees a mebibyte from the first byte beyond ASCII.
fn code_page(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + (1 << 20))], false);
    detector.guess(None, Utf8Detection::Deny)
}

fn line_of(letter: char, text: &str) -> usize {
    text.split(letter).next().unwrap_or_default().split('\n').count()
}

fn declared_in_xml(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = &bytes[..memchr::memmem::find(bytes.strip_prefix(b"<?xml")?, b"?>")? + 7];
    match quick_xml::Reader::from_reader(declaration).read_event().ok()? {
        quick_xml::events::Event::Decl(declaration) => Encoding::for_label(declaration.encoding()?.ok()?.as_bytes()),
        _ => None,
    }
}

fn with_plain_lines(mut text: String) -> Result<String> {
    // DOS programs end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\u{1a}').len());
    let bytes = text.as_bytes();
    match memchr::memchr2_iter(b'\r', 0, bytes).find(|&at| bytes[at] == 0 || bytes.get(at + 1) != Some(&b'\n')) {
        None => Ok(text),
        Some(_) if text.contains('\0') => {
            let advice = message!(
                "if this is UTF-16 text give {}, and save any binary data as CSV",
                option("encoding").set_to("utf-16le")
            );
            refuse!("line {} holds a zero byte; {advice}", line_of('\0', &text))
        }
        Some(_) => Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")),
    }
}
