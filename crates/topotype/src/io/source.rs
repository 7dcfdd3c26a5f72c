//! A file's content, unpacked and decoded, and the messages that point into it.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::ReadOptions;
use super::limits::{self, MAX_BYTES};
use crate::base::text::grouped;
use crate::{Context, Error, Result, refuse};

/// What a reader is given.
pub struct Source<'a> {
    /// The text, with lines that end in `\n` or `\r\n`; empty for a binary format.
    pub text: &'a str,
    /// The content of a binary format.
    pub bytes: &'a [u8],
    /// The file's last extension but for `.gz`, in lower case.
    pub extension: &'a str,
    pub options: &'a ReadOptions,
    pub context: &'a Context,
}

impl Source<'_> {
    /// Where a part of the text starts.
    #[inline]
    pub fn place(&self, part: &str) -> usize {
        part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr())
    }

    /// The line that holds a place, from 1. The end of the text is on its last line.
    pub fn line(&self, place: usize) -> usize {
        1 + memchr::memchr_iter(b'\n', &self.text.as_bytes()[..place.min(self.text.len().saturating_sub(1))]).count()
    }

    /// An error at a place in the text.
    #[cold]
    pub fn fault(&self, place: usize, message: impl Display) -> Error {
        let message = message.to_string();
        // A value that is quoted in the message may be a whole file long.
        let cut = message.floor_char_boundary(400);
        Error::Input(format!(
            "line {}: {}{}",
            self.line(place),
            &message[..cut],
            if cut < message.len() { "…" } else { "" }
        ))
    }

    /// Stops if the job is cancelled, looking only at some of a loop's steps.
    #[inline]
    pub fn check_now_and_then(&self, step: usize) -> Result<()> {
        if step % (1 << 16) == 1 << 15 { self.context.check() } else { Ok(()) }
    }

    /// A declared number of nodes or the like, within what a file of this size may declare.
    pub fn count(&self, text: &str, what: &str, place: usize) -> Result<usize> {
        let most = limits::implied(self.text.len());
        let message = || format!("the number of {what} must be from 0 to {}, not {text:?}", grouped(most));
        text.parse().ok().filter(|&count| count <= most).ok_or_else(|| self.fault(place, message()))
    }

    /// A matrix's cell.
    pub fn number(&self, text: &str, place: usize) -> Result<f64> {
        text.parse().map_err(|_| self.fault(place, format!("{text:?} is not a number")))
    }

    /// The weight that this text spells. An empty one is unknown.
    pub fn weight(&self, text: &str, place: usize) -> Result<f64> {
        let weight = if text.trim().is_empty() { Ok(f64::NAN) } else { text.trim().parse() };
        weight.map_err(|_| {
            self.fault(place, format!("the weight {text:?} is not a number; `--weight none` ignores weights"))
        })
    }

    /// An edge's weight from an attribute that [`ReadOptions::is_weight`]. Text is none, unless it was chosen.
    pub fn attribute_weight(&self, text: &str, place: usize) -> Result<Option<f64>> {
        match self.options.weight {
            Some(_) => self.weight(text, place).map(Some),
            None => Ok(text.trim().parse().ok()),
        }
    }
}

/// Whether an attribute's value says yes.
pub fn is_true(value: &str) -> bool {
    let value = value.trim().trim_matches('"');
    value.parse::<f64>().map_or_else(|_| value.eq_ignore_ascii_case("true"), |number| number != 0.0)
}

/// Text with HTML's character references resolved.
pub fn unescaped(text: &str) -> Cow<'_, str> {
    html_escape::decode_html_entities(text)
}

/// The first few of these names, quoted.
pub fn listed<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    let mut names = names.into_iter();
    let quote = |name: S| format!("{:?}", &name.as_ref()[..name.as_ref().floor_char_boundary(40)]);
    let shown = names.by_ref().take(8).map(quote).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => shown,
        more => format!("{shown} and {} more", grouped(more)),
    }
}

/// The content of a gzip file, or else the bytes as they are.
pub fn unpacked(bytes: Vec<u8>, context: &Context) -> Result<Vec<u8>> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes);
    }
    read_all(flate2::read::MultiGzDecoder::new(&bytes[..]), limits::unpacked(bytes.len()), context)?
        .map_err(|failure| Error::Input(format!("the gzip data is damaged or cut short ({failure})")))
}

/// All that a stream holds, or its failure. More than `limit` bytes are refused.
pub fn read_all(mut stream: impl Read, limit: usize, context: &Context) -> Result<std::io::Result<Vec<u8>>> {
    let mut bytes = Vec::new();
    loop {
        context.check()?;
        match stream.by_ref().take(1 << 22).read_to_end(&mut bytes) {
            Ok(0) => return Ok(Ok(bytes)),
            Ok(_) if bytes.len() <= limit => {}
            Ok(_) if limit < MAX_BYTES => {
                refuse!("it unpacks to over {} bytes, more than real data does; unpack it first", grouped(limit))
            }
            Ok(_) => refuse!("it holds over {} bytes, the most that is read", grouped(limit)),
            Err(failure) => return Ok(Err(failure)),
        }
    }
}

/// The bytes as text, and their encoding's name unless that is UTF-8.
pub fn decoded(bytes: Vec<u8>, label: Option<&str>) -> Result<(String, Option<&'static str>)> {
    let encoding = match (Encoding::for_bom(&bytes), label) {
        (Some((encoding, _)), _) => encoding,
        (None, Some(label)) => Encoding::for_label(label.as_bytes())
            .ok_or_else(|| Error::Input(format!("there is no `--encoding` {label:?}; try windows-1252 or utf-16le")))?,
        (None, None) => match String::from_utf8(bytes) {
            Ok(text) => return Ok((with_plain_lines(text)?, None)),
            Err(failure) => {
                let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
                let start = failure.utf8_error().valid_up_to().saturating_sub(64);
                let sample = &failure.as_bytes()[start..failure.as_bytes().len().min(start + (1 << 20))];
                detector.feed(sample, false);
                let encoding =
                    declared_in_xml(failure.as_bytes()).unwrap_or_else(|| detector.guess(None, Utf8Detection::Deny));
                return decoded(failure.into_bytes(), Some(encoding.name()));
            }
        },
    };
    let (text, damaged) = encoding.decode_with_bom_removal(&bytes);
    if damaged {
        // Replacement characters would merge distinct names.
        let line = text.split('\u{fffd}').next().unwrap_or_default().split('\n').count();
        refuse!("line {line}: the text is not valid {}; name its encoding with `--encoding`", encoding.name());
    }
    Ok((with_plain_lines(text.into_owned())?, (encoding != UTF_8).then(|| encoding.name())))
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
            refuse!("this is neither text nor a known binary format; if it is UTF-16, give `--encoding utf-16le`")
        }
        Some(_) => Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")),
    }
}
