//! A study's design, as a TOML file gives it: which models to sample, at which parameters, and how often.
//!
//! `designs/paper.toml` and `designs/matched.toml` are examples.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use topotype::internal::file::check_version;
use topotype::internal::text::grouped;
use topotype::{Error, Result, Topology, message, option, refuse};

/// The newest version of the design file that can be read.
const FORMAT: u32 = 1;
/// The share of a step by which rounding may leave a grid short of its last value, which is then still included.
const STEP_TOLERANCE: f64 = 1e-9;
/// The most networks that a study samples.
pub(super) const MOST_NETWORKS: usize = 2_000_000;

const BUILT_IN: [(&str, &str); 2] =
    [("paper", include_str!("designs/paper.toml")), ("matched", include_str!("designs/matched.toml"))];

/// A whole design file. Its `nodes`, `repeats` and `matched` are defaults for the entries.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Design {
    /// Checked through [`Versioned`]. It is here only so that the key is not refused as unknown.
    #[serde(rename = "format")]
    _format: Option<u32>,
    nodes: Option<Grid>,
    repeats: Option<usize>,
    /// For models that give no parameters of their own.
    matched: Option<Matched>,
    #[serde(rename = "model")]
    pub entries: Vec<Entry>,
}

/// A design file's version, with all its other keys ignored.
#[derive(Deserialize)]
struct Versioned {
    #[serde(default)]
    format: u32,
}

/// One `[[model]]` table: a generator, and the values of its parameters to sample it at.
#[derive(Deserialize)]
pub(super) struct Entry {
    pub name: String,
    /// Sets it apart from other entries of the same model.
    pub label: Option<String>,
    #[serde(rename = "type")]
    pub topology: Option<Topology>,
    /// How many networks to sample at each combination of values.
    pub repeats: Option<usize>,
    pub matched: Option<Matched>,
    pub nodes: Option<Grid>,
    #[serde(flatten)]
    pub parameters: BTreeMap<String, Grid>,
}

/// Asks for networks that are matched in their numbers of edges, so that density does not give their type away.
///
/// For each number of `edges`, the model's parameters are drawn `draws` times from the range that gives its type.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Matched {
    pub edges: Grid,
    pub draws: usize,
}

/// The values of one parameter.
#[derive(Clone, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "expected a number, a list of numbers or { from, to, step }")]
pub(super) enum Grid {
    One(f64),
    List(Vec<f64>),
    Steps { from: f64, to: f64, step: f64 },
}

/// The text of a built-in design, or of a file.
pub(super) fn text_of(design: &str) -> Result<String> {
    let path = Path::new(design);
    match BUILT_IN.iter().find(|(name, _)| *name == design) {
        Some((_, text)) => Ok((*text).to_owned()),
        None if !path.exists() => {
            refuse!("there is no design {design:?}; give {} paper, matched or a TOML file", option("design"))
        }
        None => String::from_utf8(std::fs::read(path).map_err(Error::io(path))?)
            .map_err(|_| Error::Input(message!("{design} is not a TOML file in UTF-8"))),
    }
}

impl Design {
    /// Reads a design, and hands its defaults down to each entry.
    pub fn parse(text: &str) -> Result<Self> {
        let unreadable = |failure: toml::de::Error| Error::Input(failure.to_string().trim_end().into());
        // The version is read alone, since a newer design may have keys that are unknown here.
        check_version("the design", toml::from_str::<Versioned>(text).map_err(unreadable)?.format, FORMAT)?;
        let mut design: Self = toml::from_str(text).map_err(unreadable)?;
        for entry in &mut design.entries {
            entry.nodes = entry.nodes.take().or(design.nodes.clone());
            entry.repeats = entry.repeats.or(design.repeats);
            entry.matched = entry.matched.take().or(design.matched.clone().filter(|_| entry.parameters.is_empty()));
        }
        Ok(design)
    }
}

impl Grid {
    pub fn values(&self, name: &str) -> Result<Vec<f64>> {
        let values = match *self {
            Self::One(value) => vec![value],
            Self::List(ref values) => values.clone(),
            Self::Steps { from, to, step } => {
                let steps = ((to - from) / step + STEP_TOLERANCE).floor();
                if step <= 0.0 || !(0.0..MOST_NETWORKS as f64).contains(&steps) {
                    let most = grouped(MOST_NETWORKS);
                    refuse!("{name} must rise from {from} to {to} in at most {most} steps, but its step is {step}");
                }
                // Rounded to 12 significant digits, so that three steps of 0.1 are 0.3.
                let rounded = |value: f64| format!("{value:.11e}").parse().unwrap_or(value);
                (0..=steps as u32).map(|index| rounded(from + f64::from(index) * step)).collect()
            }
        };
        if values.is_empty() {
            refuse!("{name} has no values");
        }
        Ok(values)
    }
}
