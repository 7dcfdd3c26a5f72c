//! Arguments that follow from one of the library's options structs, by way of its JSON Schema.
//!
//! A field gives an argument its name and type, and the first paragraph of its doc comment gives the help. A field may
//! add these keywords with `#[schemars(extend(...))]`:
//!
//! | Keyword | Meaning |
//! |---|---|
//! | `"format" = "path"` | It names a file or folder, which [`crate::destination`] then protects. |
//! | `"format" = "nodes"` | It lists nodes, which the command line reads from a file. |
//! | `"format" = "name-or-number"` | Python also takes a whole number for its text. |
//! | `"needs" = "robustness"` | It means nothing without that option. |
//! | `"opposite" = "undirected"` | An `Option<bool>` is two flags, and this one says no. |
//! | `"group" = "Missing data"` | The heading that it stands under. |
//! | `"placeholder" = "SHARE"` | What the help calls its value. |

use std::ffi::OsStr;
use std::marker::PhantomData;
use std::path::PathBuf;

use clap::builder::{BoolishValueParser, PossibleValue, StringValueParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches, value_parser};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use topotype::internal::schema::{has_type, of_options};
use topotype::{Context, Result, io, refuse};

/// What was given for the options struct `T`, which must have `#[serde(default)]`.
///
/// Flatten it into a command's arguments. Structs in one command share the argument for a name that both have.
#[derive(Clone)]
pub struct Declared<T> {
    given: Map<String, Value>,
    node_lists: Vec<(String, PathBuf)>,
    options: PhantomData<fn() -> T>,
}

impl<T: DeserializeOwned> Declared<T> {
    /// The options, with any lists of nodes read in.
    pub fn options(&self, context: &Context) -> Result<T> {
        let mut given = self.given.clone();
        for (name, path) in &self.node_lists {
            given.insert(name.clone(), io::read_node_list(path, context)?.into());
        }
        serde_json::from_value(given.into()).or_else(|failure| refuse!("{failure}"))
    }

    /// The names of the options that the user gave.
    pub fn given(&self) -> impl Iterator<Item = &str> {
        self.given.keys().chain(self.node_lists.iter().map(|(name, _)| name)).map(String::as_str)
    }

    /// Takes the file of a list of nodes, for a caller that reads more of it than their names.
    pub fn take_node_list(&mut self) -> Option<PathBuf> {
        self.node_lists.pop().map(|(_, path)| path)
    }

    /// Leaves the options that `other` was given to it alone.
    pub fn without<U>(mut self, other: &Declared<U>) -> Self {
        self.given.retain(|name, _| !other.given.contains_key(name));
        self
    }
}

impl<T: JsonSchema + DeserializeOwned> clap::Args for Declared<T> {
    fn augment_args(command: Command) -> Command {
        let check: Check = |given| serde_json::from_value::<T>(given).map(drop);
        fields(of_options::<T>()).fold(command, |command, field| {
            let is_shared = command.get_arguments().any(|known| *known.get_id() == field.name);
            if is_shared { command } else { command.args(field.arguments(check)) }
        })
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T: JsonSchema> FromArgMatches for Declared<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let (mut given, mut node_lists) = (Map::new(), Vec::new());
        for field in fields(of_options::<T>()) {
            if field.kind() == Kind::Nodes {
                node_lists.extend(matches.get_one(&field.name).cloned().map(|path| (field.name, path)));
            } else if let Some(value) = field.value(matches)? {
                given.insert(field.name, value);
            }
        }
        Ok(Self { given, node_lists, options: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|declared| *self = declared)
    }
}

/// Whether the options struct takes this JSON.
type Check = fn(Value) -> serde_json::Result<()>;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Flag,
    YesOrNo,
    Whole,
    Real,
    Text,
    /// A type that parses its own text, such as a sweep.
    Parsed,
    Path,
    Nodes,
}

/// One field of an options struct.
#[derive(Clone)]
struct Field {
    name: String,
    schema: Value,
}

fn fields(mut schema: Value) -> impl Iterator<Item = Field> {
    let properties = schema["properties"].as_object_mut().map(std::mem::take);
    properties.into_iter().flatten().map(|(name, schema)| Field { name, schema })
}

fn long(name: &str) -> Arg {
    Arg::new(name.to_owned()).long(name.replace('_', "-"))
}

impl Field {
    fn keyword(&self, name: &str) -> Option<&str> {
        self.schema[name].as_str()
    }

    fn is_list(&self) -> bool {
        has_type(&self.schema, "array") && self.keyword("format") != Some("nodes")
    }

    /// The schema of one value.
    fn item(&self) -> &Value {
        if self.is_list() { &self.schema["items"] } else { &self.schema }
    }

    fn kind(&self) -> Kind {
        let is = |name| has_type(self.item(), name);
        match self.keyword("format") {
            Some("path") => Kind::Path,
            Some("nodes") => Kind::Nodes,
            _ if is("boolean") && is("null") && self.keyword("opposite").is_none() => Kind::YesOrNo,
            _ if is("boolean") => Kind::Flag,
            _ if is("integer") => Kind::Whole,
            _ if is("number") => Kind::Real,
            _ if is("string") => Kind::Text,
            _ => Kind::Parsed,
        }
    }

    fn placeholder(&self) -> String {
        let usual = match (self.kind(), self.is_list()) {
            (Kind::Path | Kind::Nodes, _) => "FILE",
            (Kind::YesOrNo, _) => "YES|NO",
            (Kind::Whole, false) => "N",
            (Kind::Real, false) => "X",
            (Kind::Whole | Kind::Real, true) => "X,X",
            (_, false) => "NAME",
            (_, true) => "NAMES",
        };
        self.keyword("placeholder").unwrap_or(usual).to_owned()
    }

    fn help(&self) -> String {
        let paragraph = self.keyword("description").and_then(|doc| doc.split("\n\n").next()).unwrap_or_default();
        let summary = paragraph.trim_end_matches('.').replace('\n', " ");
        match typed(&self.schema["default"]) {
            _ if self.kind() == Kind::Nodes => format!("{summary}: a file that lists them"),
            default if default.is_empty() => summary,
            default => format!("{summary} [default: {default}]"),
        }
    }

    /// Its argument, and that of any opposite.
    fn arguments(&self, check: Check) -> Vec<Arg> {
        let valued = long(&self.name).value_name(self.placeholder());
        let mut argument = match self.kind() {
            Kind::Flag => long(&self.name).action(ArgAction::SetTrue),
            Kind::YesOrNo => valued.value_parser(BoolishValueParser::new().map(Value::from)).hide_possible_values(true),
            Kind::Path | Kind::Nodes => valued.value_parser(value_parser!(PathBuf)),
            kind => valued
                .value_parser(Parser { field: self.clone(), check })
                .allow_negative_numbers(true)
                .allow_hyphen_values(kind == Kind::Parsed),
        };
        argument = argument.help(self.help());
        if self.is_list() {
            argument = argument.action(ArgAction::Append).value_delimiter(',');
        }
        if self.name == "output" {
            argument = argument.short('o').required(self.schema["default"] == "");
        }
        if let Some(other) = self.keyword("needs") {
            argument = argument.requires(other.to_owned());
        }
        if let Some(heading) = self.keyword("group") {
            argument = argument.help_heading(heading.to_owned());
        }
        let Some(opposite) = self.keyword("opposite") else { return vec![argument] };
        let no = long(opposite).action(ArgAction::SetTrue).conflicts_with(self.name.clone());
        let help = self.help();
        let question = help.strip_prefix("Whether ").unwrap_or(&help);
        vec![argument.help(format!("Take it that {question}")), no.help("Take it that this is not so")]
    }

    /// Its value, if the user gave one.
    fn value(&self, matches: &ArgMatches) -> Result<Option<Value>, clap::Error> {
        let name = self.name.as_str();
        Ok(match self.kind() {
            Kind::Flag if self.keyword("opposite").is_some_and(|no| matches.get_flag(no)) => Some(false.into()),
            Kind::Flag => matches.get_flag(name).then_some(true.into()),
            Kind::Path => {
                let unreadable = |failure| clap::Error::raw(ErrorKind::InvalidUtf8, format!("{name}: {failure}\n"));
                matches.get_one::<PathBuf>(name).map(serde_json::to_value).transpose().map_err(unreadable)?
            }
            _ if self.is_list() => matches.get_many::<Value>(name).map(|values| values.cloned().collect()),
            _ => matches.get_one(name).cloned(),
        })
    }
}

/// A default as a user would type it; empty if there is nothing to type.
fn typed(default: &Value) -> String {
    match default {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string().trim_end_matches(".0").to_owned(),
        Value::Array(items) => items.iter().map(typed).collect::<Vec<_>>().join(","),
        _ => String::new(),
    }
}

/// Turns one typed value into JSON that the options struct takes, so that a fault is reported beside its flag.
#[derive(Clone)]
struct Parser {
    field: Field,
    check: Check,
}

impl Parser {
    fn json(&self, text: &str) -> Result<Value, String> {
        let value: Value = match self.field.kind() {
            Kind::Whole => text.parse::<u64>().map_err(|_| "it must be a whole number from 0 to 2^64 - 1")?.into(),
            Kind::Real => text.parse().ok().filter(|x: &f64| x.is_finite()).ok_or("it must be a finite number")?.into(),
            _ => text.into(),
        };
        let whole = if self.field.is_list() { json!([value]) } else { value.clone() };
        (self.check)(json!({ &self.field.name: whole })).map_err(|failure| failure.to_string())?;
        Ok(value)
    }
}

impl TypedValueParser for Parser {
    type Value = Value;

    fn parse_ref(&self, command: &Command, argument: Option<&Arg>, text: &OsStr) -> Result<Value, clap::Error> {
        let parser = self.clone();
        StringValueParser::new().try_map(move |text| parser.json(&text)).parse_ref(command, argument, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let names = self.field.item()["enum"].as_array()?.iter().filter_map(Value::as_str);
        Some(Box::new(names.map(|name| PossibleValue::new(name.to_owned()))))
    }
}
