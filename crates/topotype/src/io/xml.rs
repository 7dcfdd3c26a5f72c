//! Walking an XML document. No entity is expanded but XML's own five, and nothing is fetched.

use std::borrow::Cow;
use std::io::BufRead;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::limits::MAX_DEPTH;
use super::malformed;
use super::source::Source;
use crate::Result;

/// A place in a document. Each element that [`child`](Self::child) opens must be read to its end, or skipped.
pub struct Xml<'a> {
    pub source: &'a Source<'a>,
    reader: Reader<&'a [u8]>,
    depth: usize,
    /// Whether the element just opened closes itself.
    empty: bool,
    elements: usize,
}

/// An element's opening tag.
pub struct Element<'a> {
    source: &'a Source<'a>,
    tag: BytesStart<'a>,
    pub place: usize,
}

/// Whether a document's root has one of these names.
pub fn has_root(source: &Source, names: &[&str]) -> bool {
    let is_named = |root: Element| names.iter().any(|name| root.name().eq_ignore_ascii_case(name));
    source.text.trim_start().starts_with('<') && Xml::new(source).child().is_ok_and(|root| root.is_some_and(is_named))
}

impl<'a> Xml<'a> {
    pub fn new(source: &'a Source<'a>) -> Self {
        let mut reader = Reader::from_str(source.text);
        reader.config_mut().allow_dangling_amp = true;
        reader.config_mut().trim_text_start = true;
        Self { source, reader, depth: 0, empty: false, elements: 0 }
    }

    /// The text that is yet to be read.
    pub fn rest(&self) -> &'a str {
        &self.source.text[self.reader.buffer_position() as usize..]
    }

    /// Passes over so many bytes of whole elements, which were read in some other way.
    pub fn pass(&mut self, bytes: usize) {
        self.reader.stream().consume(bytes);
    }

    /// Opens the next element within the current one, or else closes that.
    #[inline]
    pub fn child(&mut self) -> Result<Option<Element<'a>>> {
        self.step(None)
    }

    #[inline]
    fn step(&mut self, mut text: Option<&mut String>) -> Result<Option<Element<'a>>> {
        let source = self.source;
        if std::mem::take(&mut self.empty) {
            return Ok(None);
        }
        loop {
            let event =
                self.reader.read_event().map_err(|error| source.fault(self.reader.error_position() as usize, error))?;
            let place = (self.reader.buffer_position() as usize).saturating_sub(1);
            self.empty = matches!(event, Event::Empty(_));
            match (event, &mut text) {
                (Event::Start(tag) | Event::Empty(tag), _) => {
                    self.depth += usize::from(!self.empty);
                    self.elements += 1;
                    source.check_now_and_then(self.elements)?;
                    if self.depth > MAX_DEPTH {
                        malformed!(source, place, "elements nest over {MAX_DEPTH} deep");
                    }
                    return Ok(Some(Element { source, tag, place }));
                }
                (Event::End(_), _) => {
                    self.depth = self.depth.saturating_sub(1);
                    return Ok(None);
                }
                (Event::Eof, _) if self.depth == 0 => return Ok(None),
                (Event::Eof, _) => malformed!(source, place, "the file ends inside an element; it may be cut short"),
                (Event::Text(part), Some(text)) => text.push_str(&part.xml10_content()),
                (Event::CData(part), Some(text)) => text.push_str(&part),
                (Event::GeneralRef(name), Some(text)) => {
                    let reference = format!("&{};", &*name);
                    text.push_str(
                        &quick_xml::escape::unescape(&reference).map_err(|error| source.fault(place, error))?,
                    );
                }
                _ => {}
            }
        }
    }

    /// Passes over the rest of the current element.
    #[inline]
    pub fn skip(&mut self) -> Result<()> {
        while self.child()?.is_some() {
            self.skip()?;
        }
        Ok(())
    }

    /// The current element's own text.
    pub fn text(&mut self) -> Result<String> {
        let mut text = String::new();
        self.reader.config_mut().trim_text_start = false;
        while self.step(Some(&mut text))?.is_some() {
            self.skip()?;
        }
        self.reader.config_mut().trim_text_start = true;
        Ok(text)
    }

    /// Visits each element of one of these names within the current one, at any depth. `visit` must read it to its end.
    pub fn each(&mut self, names: &[&str], visit: &mut dyn FnMut(&mut Self, Element<'a>) -> Result<()>) -> Result<()> {
        while let Some(element) = self.child()? {
            if names.contains(&element.name()) { visit(self, element)? } else { self.each(names, visit)? }
        }
        Ok(())
    }
}

impl Element<'_> {
    /// Its name, without any namespace.
    #[inline]
    pub fn name(&self) -> &str {
        self.tag.local_name().into_inner()
    }

    /// The values of these attributes.
    #[inline]
    pub fn attributes<const N: usize>(&self, names: [&str; N]) -> Result<[Option<Cow<'_, str>>; N]> {
        let mut values = [const { None }; N];
        for attribute in self.tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| self.source.fault(self.place, error))?;
            if let Some(index) = names.iter().position(|&name| name == attribute.key.0) {
                let value = attribute.normalized_value(XmlVersion::Implicit1_0);
                values[index] = Some(value.map_err(|error| self.source.fault(self.place, error))?);
            }
        }
        Ok(values)
    }

    /// The value of an attribute that it must have.
    #[inline]
    pub fn required<'v>(&self, name: &str, value: Option<Cow<'v, str>>) -> Result<Cow<'v, str>> {
        value.ok_or_else(|| self.source.fault(self.place, format!("<{}> has no {name}", self.name())))
    }
}
