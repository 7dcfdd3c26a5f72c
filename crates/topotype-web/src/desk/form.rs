//! A form's fields, made from the JSON Schema of an options struct, so that a new option needs no work here.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use topotype::internal::schema::{has_type, of_options};
use topotype::{Result, option, refuse};

use super::upload::File;
use super::words;

/// The text in each field that was filled in, by its option's name.
pub type Given = BTreeMap<String, String>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    /// A box to tick.
    Flag,
    /// Yes, no, or left for the file to show.
    YesOrNo,
    Whole,
    Real,
    Text,
    /// The id of a list of nodes that was sent.
    Nodes,
}

#[derive(Serialize)]
pub struct Field {
    pub name: String,
    kind: Kind,
    label: String,
    help: String,
    /// The heading that it stands under.
    group: String,
    /// Whether it takes several values, parted by commas.
    several: bool,
    /// Its values, if they are known beforehand.
    choices: Vec<String>,
    /// What applies if it is left empty.
    default: String,
    /// The option without which it means nothing.
    needs: Option<String>,
}

/// A field for each option of `T`.
pub fn fields<T: JsonSchema>() -> Vec<Field> {
    let schema = of_options::<T>();
    schema["properties"].as_object().into_iter().flatten().map(|(name, schema)| Field::new(name, schema)).collect()
}

/// A value as it would be typed.
pub fn typed(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(typed).collect::<Vec<_>>().join(", "),
        other => other.to_string().trim_end_matches(".0").to_owned(),
    }
}

impl Field {
    fn new(name: &str, schema: &Value) -> Self {
        let is_nodes = schema["format"] == "nodes";
        let several = has_type(schema, "array") && !is_nodes;
        let item = if several { &schema["items"] } else { schema };
        let kind = match item {
            _ if is_nodes => Kind::Nodes,
            // The page may ask whether there are two modes, and "no" is then more than no answer.
            item if has_type(item, "boolean") && (has_type(item, "null") || name == "two_mode") => Kind::YesOrNo,
            item if has_type(item, "boolean") => Kind::Flag,
            item if has_type(item, "integer") => Kind::Whole,
            item if has_type(item, "number") => Kind::Real,
            _ => Kind::Text,
        };
        let listed = item["enum"].as_array().into_iter().flatten().filter_map(Value::as_str);
        Self {
            name: name.into(),
            kind,
            label: words::label(name),
            help: words::help(name, &typed(&schema["description"])),
            group: words::group(name).map_or_else(|| typed(&schema["group"]), String::from),
            several,
            choices: listed.map(String::from).chain(words::choices(name).into_iter().map(String::from)).collect(),
            default: typed(&schema["default"]),
            needs: schema["needs"].as_str().map(String::from),
        }
    }

    /// The option's value for the text in this field.
    fn value(&self, text: &str, file: &File) -> Result<Value> {
        if self.kind == Kind::Nodes {
            return Ok(file.list(text)?.ids.clone().into());
        }
        if !self.several {
            return self.one_value(text);
        }
        text.split(',').map(str::trim).filter(|part| !part.is_empty()).map(|part| self.one_value(part)).collect()
    }

    fn one_value(&self, text: &str) -> Result<Value> {
        let (value, expected) = match self.kind {
            Kind::Flag | Kind::YesOrNo => (text.parse::<bool>().ok().map(Value::from), "yes or no"),
            Kind::Whole => (text.trim().parse::<u64>().ok().map(Value::from), "a whole number"),
            Kind::Real => (text.trim().parse().ok().filter(|x: &f64| x.is_finite()).map(Value::from), "a number"),
            Kind::Text | Kind::Nodes => return Ok(text.into()),
        };
        value.map_or_else(|| refuse!("{} must be {expected}, not {text:?}", option(self.name.clone())), Ok)
    }
}

/// The options that a form's text stands for.
pub fn options<T: JsonSchema + DeserializeOwned>(given: &Given, file: &File) -> Result<T> {
    let (fields, mut values) = (fields::<T>(), Map::new());
    for (name, text) in given {
        let Some(field) = fields.iter().find(|field| field.name == *name) else {
            refuse!("there is no option {name:?}")
        };
        let value = field.value(text, file)?;
        // Alone, so that a fault is told with its field.
        if let Err(fault) = serde_json::from_value::<T>(Map::from_iter([(name.clone(), value.clone())]).into()) {
            refuse!("{}: {fault}", option(name.clone()));
        }
        values.insert(name.clone(), value);
    }
    serde_json::from_value(values.into()).or_else(|fault| refuse!("{fault}"))
}
