//! A file's content as readers see it, and the messages that point into it.

use std::borrow::Cow;
use std::fmt::Display;

use super::ReadOptions;
use super::limits::{self, MAX_GRAPHS};
use crate::base::text::{grouped, listed_briefly};
use crate::{Context, Error, Message, Result, message, option};

/// What a reader is given.
pub struct Source<'a> {
    /// The text, with lines that end in `\n` or `\r\n`; empty for a binary format.
    pub text: &'a str,
    /// The content of a binary format.
    pub bytes: &'a [u8],
    /// The file's last extension but for `.gz` or `.bz2`, in lower case.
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
        // A value that is quoted in the message may be a whole file long.
        Error::Input(message!("line {}: {}", self.line(place), Message::new(message).abridged(400)))
    }

    /// Stops if the job is cancelled, looking only at some of a loop's steps.
    #[inline]
    pub fn check_now_and_then(&self, step: usize) -> Result<()> {
        self.context.check_now_and_then(step, 1 << 16)
    }

    /// A declared number of nodes or the like, within what a file of this size may declare.
    pub fn count(&self, text: &str, what: &str, place: usize) -> Result<usize> {
        let most = limits::implied(self.text.len());
        let message = || format!("the number of {what} must be from 0 to {}, not {text:?}", grouped(most));
        text.parse().ok().filter(|&count| count <= most).ok_or_else(|| self.fault(place, message()))
    }

    /// Refuses one more graph after so many.
    pub fn check_room(&self, graphs: usize, place: usize) -> Result<()> {
        if graphs < MAX_GRAPHS { Ok(()) } else { Err(self.fault(place, format!("there are over {MAX_GRAPHS} graphs"))) }
    }

    /// A matrix's cell.
    pub fn number(&self, text: &str, place: usize) -> Result<f64> {
        text.parse().map_err(|_| self.fault(place, format!("{text:?} is not a number")))
    }

    /// The weight that this text spells. An empty one is unknown.
    pub fn weight(&self, text: &str, place: usize) -> Result<f64> {
        let weight = if text.trim().is_empty() { Ok(f64::NAN) } else { text.trim().parse() };
        weight.map_err(|_| {
            self.fault(
                place,
                message!("the weight {text:?} is not a number; {} ignores weights", option("weight").set_to("none")),
            )
        })
    }

    /// An edge's weight from an attribute that [`ReadOptions::is_weight`]. Text is none, unless the user counts on it.
    pub fn attribute_weight(&self, text: &str, place: usize) -> Result<Option<f64>> {
        let is_misspelt =
            || self.options.threshold().is_set() && text.starts_with(|letter: char| letter.is_ascii_digit());
        match text.trim().parse() {
            Err(_) if self.options.chosen_weight().is_some() || is_misspelt() => self.weight(text, place).map(Some),
            parsed => Ok(parsed.ok()),
        }
    }
}

/// Whether text is one of these words, in any case.
pub fn is_among(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.eq_ignore_ascii_case(word))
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
pub fn quoted<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    let quote = |name: S| format!("{:?}", &name.as_ref()[..name.as_ref().floor_char_boundary(40)]);
    listed_briefly(names.into_iter().map(quote), 8)
}
