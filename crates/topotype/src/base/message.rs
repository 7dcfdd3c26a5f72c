//! Text for users that names options, which each front end spells in its own way.
//!
//! An option is never written out by hand. It enters text as an [`OptionRef`], which is spelt as it is formatted, so
//! no finished text is searched or rewritten, and a user's words cannot pass for an option.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt::{self, Display};
use std::sync::Mutex;

use serde_json::Value;

use super::lock;

/// How a front end writes an option.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Spelling {
    /// As a field of an options struct: `min_weight: 5`. This is the default.
    Field,
    /// As on the command line: `--min-weight 5`.
    Flag,
    /// As in Python: `min_weight=5`.
    Keyword,
    /// As this function writes it, such as by its label on a form.
    Custom(fn(&OptionRef) -> String),
}

static SPELLING: Mutex<Spelling> = Mutex::new(Spelling::Field);

impl Spelling {
    /// Makes this the spelling in the whole process's errors, notes and results, and returns the one that it replaces.
    ///
    /// A front end calls it once, before any job.
    pub fn adopt(self) -> Self {
        std::mem::replace(&mut lock(&SPELLING), self)
    }
}

/// A reference to an option, perhaps with a value. It displays in backticks, in the adopted [`Spelling`].
#[derive(Clone, Debug, PartialEq)]
pub struct OptionRef {
    name: Cow<'static, str>,
    value: Option<Value>,
}

/// Refers to the option with this field name, such as `min_weight`.
pub fn option(name: impl Into<Cow<'static, str>>) -> OptionRef {
    OptionRef { name: name.into(), value: None }
}

impl OptionRef {
    /// The same option, with a value to give it.
    pub fn set_to(self, value: impl Into<Value>) -> Self {
        Self { value: Some(value.into()), ..self }
    }

    /// The name of its field.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value that the message suggests.
    pub fn value(&self) -> Option<&Value> {
        self.value.as_ref()
    }

    /// The option and any value; in backticks, unless the spelling is custom.
    pub fn spelt(&self, spelling: Spelling) -> String {
        let (name, flag) = (&self.name, self.name.replace('_', "-"));
        match (spelling, &self.value) {
            (Spelling::Custom(spell), _) => spell(self),
            (Spelling::Flag, None) => format!("`--{flag}`"),
            (Spelling::Flag, Some(Value::Bool(yes))) => format!("`--{flag} {}`", if *yes { "yes" } else { "no" }),
            (Spelling::Flag, Some(Value::String(text))) => format!("`--{flag} {text}`"),
            (Spelling::Flag, Some(value)) => format!("`--{flag} {value}`"),
            (_, None) => format!("`{name}`"),
            (Spelling::Keyword, Some(Value::Bool(yes))) => format!("`{name}={}`", if *yes { "True" } else { "False" }),
            (Spelling::Keyword, Some(value)) => format!("`{name}={value}`"),
            (Spelling::Field, Some(value)) => format!("`{name}: {value}`"),
        }
    }
}

thread_local! {
    /// The reference that is being displayed. A formatter passes on only text, so this is how a `Message` learns of it.
    static DISPLAYED: Cell<Option<OptionRef>> = const { Cell::new(None) };
}

impl Display for OptionRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelt = self.spelt(*lock(&SPELLING));
        DISPLAYED.set(Some(self.clone()));
        let written = f.write_str(&spelt);
        DISPLAYED.set(None);
        written
    }
}

/// Text that keeps its references to options apart from its words. [`message!`](crate::message) makes one.
///
/// ```
/// use topotype::{Spelling, message, option};
///
/// let advice = message!("{:?} is too dense; try {}", "--density", option("min_weight").set_to(5));
/// assert_eq!(advice.to_string(), r#""--density" is too dense; try `min_weight: 5`"#);
/// assert!(advice.spelt(|option| option.spelt(Spelling::Flag)).ends_with("try `--min-weight 5`"));
/// assert!(advice.options().map(|option| option.name()).eq(["min_weight"]));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Message(Vec<Part>);

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Words(String),
    Option(OptionRef),
}

impl Message {
    /// What `text` displays, with the references that it holds.
    pub fn new(text: impl Display) -> Self {
        let mut message = Self::default();
        fmt::write(&mut message, format_args!("{text}")).expect("writing to a message cannot fail");
        message
    }

    /// The options that it names, in order.
    pub fn options(&self) -> impl Iterator<Item = &OptionRef> {
        self.0.iter().filter_map(|part| if let Part::Option(option) = part { Some(option) } else { None })
    }

    /// The text, with each option as `spell` writes it.
    pub fn spelt(&self, spell: impl Fn(&OptionRef) -> String) -> String {
        let text = |part: &Part| match part {
            Part::Words(words) => words.clone(),
            Part::Option(option) => spell(option),
        };
        self.0.iter().map(text).collect()
    }

    /// The message, ending in dots where its words pass this many bytes.
    pub(crate) fn abridged(mut self, mut bytes: usize) -> Self {
        let last = self.0.iter_mut().position(|part| match part {
            Part::Words(words) if words.len() > bytes => {
                words.replace_range(words.floor_char_boundary(bytes).., "…");
                true
            }
            Part::Words(words) => {
                bytes -= words.len();
                false
            }
            Part::Option(_) => false,
        });
        self.0.truncate(last.map_or(usize::MAX, |last| last + 1));
        self
    }

    /// The messages one after another, with `separator` between them.
    pub fn joined(messages: impl IntoIterator<Item = impl Display>, separator: &str) -> Self {
        let mut parts = Vec::new();
        for (place, message) in messages.into_iter().enumerate() {
            parts.extend((place > 0).then(|| Part::Words(separator.to_owned())));
            parts.extend(Self::new(message).0);
        }
        Self(parts)
    }
}

impl fmt::Write for Message {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        match (DISPLAYED.take(), self.0.last_mut()) {
            (Some(option), _) => self.0.push(Part::Option(option)),
            (None, Some(Part::Words(words))) => words.push_str(text),
            (None, _) => self.0.push(Part::Words(text.to_owned())),
        }
        Ok(())
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|part| match part {
            Part::Words(words) => f.write_str(words),
            Part::Option(option) => option.fmt(f),
        })
    }
}

impl From<String> for Message {
    fn from(words: String) -> Self {
        Self(vec![Part::Words(words)])
    }
}

impl From<&str> for Message {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

/// Makes a [`Message`], formatted as by `format!`.
#[macro_export]
macro_rules! message {
    ($($text:tt)*) => {
        $crate::Message::new(format_args!($($text)*))
    };
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Error;

    #[test]
    fn each_front_end_has_its_spelling() {
        let all = |option: OptionRef| [Spelling::Field, Spelling::Flag, Spelling::Keyword].map(|way| option.spelt(way));
        assert_eq!(all(option("min_weight").set_to(5)), ["`min_weight: 5`", "`--min-weight 5`", "`min_weight=5`"]);
        assert_eq!(all(option("header").set_to(true)), ["`header: true`", "`--header yes`", "`header=True`"]);
        assert_eq!(all(option("sheet").set_to("a")), ["`sheet: \"a\"`", "`--sheet a`", "`sheet=\"a\"`"]);
    }

    #[test]
    fn references_survive_wrapping_and_text_forges_none() {
        let forged = option("seed").to_string();
        let error = Error::Input(message!("no node {forged} or `--seed`; see {}", option("start"))).within("a.txt");
        assert_eq!(error.options(), ["start"]);
        let spelt = Message::new(&error).spelt(|option| option.name().to_uppercase());
        assert_eq!(spelt, "a.txt: no node `seed` or `--seed`; see START");
    }
}
