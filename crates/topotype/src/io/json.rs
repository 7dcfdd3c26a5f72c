//! Walking a JSON document a level at a time. Values stay slices of its text, so that no tree is held.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::graph::ValueType;
use crate::{Error, message};

/// The text with `null` for the numbers that Python writes, though JSON has none such.
pub fn with_nulls(text: &str) -> Cow<'_, str> {
    let mut mended = Cow::from(text);
    for word in ["\": NaN", "\": Infinity", "\": -Infinity"].into_iter().filter(|word| text.contains(word)) {
        mended = mended.replace(word, "\": null").into();
    }
    mended
}

pub fn malformed_json(error: serde_json::Error) -> Error {
    Error::Input(message!("the JSON is malformed or cut short: {:.400}", error.to_string()))
}

/// The text of one well-formed value.
#[derive(Clone, Copy)]
pub struct Json<'a>(pub &'a str);

/// An object's keys and values, in order.
#[derive(Default)]
pub struct Fields<'a>(pub Vec<(Cow<'a, str>, Json<'a>)>);

impl<'a> Json<'a> {
    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_null(self) -> bool {
        self.0 == "null"
    }

    /// The type that its spelling declares: text for a string, and for a list or an object, which stay as JSON.
    pub fn declared_type(self) -> Option<ValueType> {
        self.0.starts_with(['"', '[', '{']).then_some(ValueType::Text)
    }

    /// An array's items.
    pub fn items(self) -> Option<Vec<Self>> {
        self.0.starts_with('[').then(|| serde_json::from_str(self.0).ok())?
    }

    /// An object's fields; none for any other value.
    pub fn fields(self) -> Fields<'a> {
        self.is_object().then(|| serde_json::from_str(self.0).ok()).flatten().unwrap_or_default()
    }

    /// A string's content, or any other value's text without the blanks between its parts.
    pub fn text(self) -> Cow<'a, str> {
        let spelt = match self.0.as_bytes() {
            [b'"', inner @ .., _] if !inner.contains(&b'\\') => return self.0[1..=inner.len()].into(),
            [b'"', ..] => serde_json::from_str(self.0),
            [b'[' | b'{', ..] => serde_json::from_str(self.0).map(|value: serde_json::Value| value.to_string()),
            _ => return self.0.into(),
        };
        spelt.map_or(self.0.into(), Cow::from)
    }
}

impl<'a> Fields<'a> {
    /// The value of the first of these keys that has one.
    pub fn get(&self, keys: &[&str]) -> Option<Json<'a>> {
        keys.iter().find_map(|key| Some(self.0.iter().find(|(own, value)| own == key && !value.is_null())?.1))
    }
}

impl<'a> Deserialize<'a> for Json<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        <&RawValue>::deserialize(deserializer).map(|raw| Self(raw.get()))
    }
}

impl<'a> Deserialize<'a> for Fields<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'a> Visitor<'a> for Fields<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some((key, value)) = map.next_entry::<Json, Json>()? {
            self.0.push((key.text(), value));
        }
        Ok(self)
    }
}
