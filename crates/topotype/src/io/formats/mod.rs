//! The table of formats. A new format is one file here and one row.

mod edge_list;
mod gml;

use super::builder::Builder;
use super::sink::Sink;
use super::source::Source;
use crate::base::text::choose;
use crate::{Result, refuse};

type Reader = fn(&Source) -> Result<Vec<Builder>>;
type Writer = fn(&mut Sink) -> Result<()>;

/// How a format is known by its content.
enum Mark {
    /// Its first bytes.
    Binary(&'static [u8]),
    /// A test of its text.
    Text(fn(&Source) -> bool),
    /// It has none, and is only read on request.
    None,
}

/// A file format.
pub struct Format {
    /// Its name for `--format`.
    pub name: &'static str,
    /// The extensions that it usually has.
    pub extensions: &'static [&'static str],
    /// What notes call it, unless its reader says more exactly.
    pub(super) title: Option<&'static str>,
    mark: Mark,
    pub(super) read: Reader,
    pub(super) write: Option<Writer>,
}

const fn format(
    name: &'static str,
    title: Option<&'static str>,
    extensions: &'static [&'static str],
    mark: Mark,
    read: Reader,
    write: Option<Writer>,
) -> Format {
    Format { name, extensions, title, mark, read, write }
}

/// Every format, in the order in which they are tried.
#[rustfmt::skip]
pub static FORMATS: &[Format] = &[
    format("gml", Some("GML"), &["gml"], Mark::Text(gml::recognise), gml::read, Some(gml::write)),
    format("edgelist", None, &["txt", "edges", "edgelist"], Mark::None, edge_list::read, Some(edge_list::write)),
];

impl Format {
    /// The format with this name or extension.
    pub fn named(name: &str) -> Result<&'static Self> {
        let unknown = |error| Self::with_extension(&name.to_lowercase()).ok_or(error);
        choose("format", name, FORMATS, |format| format.name).or_else(unknown)
    }

    /// The format that [`write`](super::write) uses: the one named, or that of the file's extension, or an edge list.
    pub fn for_writing(name: Option<&str>, file: &str) -> Result<&'static Self> {
        let format = match name {
            Some(name) => Self::named(name)?,
            None => Self::with_extension(&extension(file)).map_or_else(|| Self::named("edgelist"), Ok)?,
        };
        if !format.is_writable() {
            let names: Vec<_> =
                FORMATS.iter().filter(|format| format.is_writable()).map(|format| format.name).collect();
            refuse!("{} can be read but not written; choose a `--format` from {}", format.name, names.join(", "));
        }
        Ok(format)
    }

    /// Whether graphs can be written in it.
    pub fn is_writable(&self) -> bool {
        self.write.is_some()
    }

    fn with_extension(extension: &str) -> Option<&'static Self> {
        FORMATS.iter().find(|format| format.extensions.contains(&extension))
    }

    pub(super) fn of_binary(bytes: &[u8]) -> Option<&'static Self> {
        FORMATS.iter().find(|format| matches!(format.mark, Mark::Binary(start) if bytes.starts_with(start)))
    }

    /// The first format that knows the text for its own, or else the last, which takes any table.
    pub(super) fn of_text(source: &Source) -> &'static Self {
        let known = FORMATS.iter().find(|format| matches!(format.mark, Mark::Text(recognise) if recognise(source)));
        known.unwrap_or(&FORMATS[FORMATS.len() - 1])
    }
}

/// A file's last extension but for `.gz`, in lower case.
pub fn extension(file: &str) -> String {
    let name = file.to_lowercase();
    let stem = std::path::Path::new(name.strip_suffix(".gz").unwrap_or(&name));
    stem.extension().unwrap_or_default().to_string_lossy().into_owned()
}
