//! A model with its parameters: checked, stored and sampled.

use std::collections::BTreeMap;
use std::fmt;

use rand::seq::SliceRandom;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use super::draw::Pieces;
use super::likeness::{self, steer};
use super::model::Values;
use super::room::check_room;
use super::{ArcPattern, Fallback, Model, WeightPattern};
use crate::base::random::stream;
use crate::base::text::significant;
use crate::graph::{Adjacency, Node};
use crate::{Context, Graph, Message, Result, option, refuse};

/// A model and its parameters. Nothing is checked until it is used.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Spec {
    /// The model's name.
    pub model: String,
    /// The values given, by name.
    #[serde(serialize_with = "whole_where_possible")]
    pub parameters: BTreeMap<String, f64>,
    /// Whether samples keep the arcs that the model adds.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub directed: bool,
    /// Statistics that each sample's largest component is steered to, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub targets: BTreeMap<String, f64>,
    /// How samples' edges are given a direction.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub direction: Option<ArcPattern>,
    /// How they are given weights.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weights: Option<WeightPattern>,
    /// Whether the samples of a model with two modes pass for one-mode networks, as the fitted network did.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hide_modes: bool,
}

fn whole_where_possible<S: Serializer>(values: &BTreeMap<String, f64>, serializer: S) -> Result<S::Ok, S::Error> {
    let number = |value: f64| if value as i64 as f64 == value { (value as i64).into() } else { value.into() };
    serializer.collect_map(values.iter().map(|(name, &value)| -> (_, serde_json::Value) { (name, number(value)) }))
}

impl Spec {
    /// The model of this name, with no parameter yet.
    pub fn new(model: &str) -> Self {
        Self {
            model: model.to_owned(),
            parameters: BTreeMap::new(),
            directed: false,
            targets: BTreeMap::new(),
            direction: None,
            weights: None,
            hide_modes: false,
        }
    }

    /// Sets a parameter.
    pub fn with(mut self, name: &str, value: f64) -> Self {
        self.parameters.insert(name.replace('-', "_"), value);
        self
    }

    /// Asks for the directed form, or not.
    pub fn directed(self, directed: bool) -> Self {
        Self { directed, ..self }
    }

    /// The value given for a parameter.
    pub fn get(&self, name: &str) -> Option<f64> {
        self.parameters.get(name).copied()
    }

    /// About how many edges a sample has. Impossible parameters are refused.
    pub fn expected_edges(&self) -> Result<f64> {
        self.values()?.expected_edges()
    }

    /// Refuses whatever [`sample`](Self::sample) would, without sampling.
    pub fn check(&self) -> Result<()> {
        self.values()?.check()
    }

    /// The same model with another number of nodes, and about the same mean degree, community size and core density.
    /// Targets that hold at only one size, such as distances, are dropped.
    pub fn resized(&self, nodes: f64) -> Result<Self> {
        let (values, mut resized) = (self.values()?, self.clone().with("nodes", nodes));
        let factor = resized.values()?.nodes.max(1) as f64 / values.nodes.max(1) as f64;
        if factor != 1.0 {
            steer::keep_size_free(&mut resized.targets);
        }
        // In space, lengths follow a root of the number of nodes.
        let factor = factor.powf(values.optional("dimensions").map_or(1.0, f64::recip));
        for parameter in values.model.parameters.iter().filter(|parameter| parameter.growth != 0.0) {
            if let Some(value) = resized.parameters.get_mut(parameter.name) {
                let scaled = (*value * factor.powf(parameter.growth)).clamp(parameter.least, parameter.most);
                *value = if parameter.whole { scaled.round() } else { scaled };
            }
        }
        Ok(resized)
    }

    /// The graph that this seed gives. Node numbers may tell a node's age, place or community.
    pub fn sample(&self, seed: u64, context: &Context) -> Result<Graph> {
        let (nodes, pieces) = self.pieces(seed, context)?;
        self.assemble(nodes, pieces, seed, context)
    }

    /// The same graph as [`sample`](Self::sample) gives, with its nodes numbered at random.
    pub fn sample_shuffled(&self, seed: u64, context: &Context) -> Result<Graph> {
        let (nodes, mut pieces) = self.pieces(seed, context)?;
        let mut numbers: Vec<Node> = (0..nodes as Node).collect();
        numbers.shuffle(&mut stream(seed, u64::MAX));
        if !self.is_bare() {
            return likeness::renumbered(&self.assemble(nodes, pieces, seed, context)?, &numbers, context);
        }
        pieces.iter_mut().flat_map(|piece| piece.as_flattened_mut()).for_each(|end| *end = numbers[*end as usize]);
        self.assemble(nodes, pieces, seed, context)
    }

    /// The number of nodes, and the pairs that this seed joins. Loops and repeats among them are no edges.
    pub(crate) fn pieces(&self, seed: u64, context: &Context) -> Result<(usize, Pieces)> {
        let values = self.values()?;
        values.check()?;
        let pieces = if values.nodes < 2 { Vec::new() } else { (values.model.sample)(&values, seed, context)? };
        check_room(values.nodes, pieces.iter().map(Vec::len).sum::<usize>() as f64, self.directed)?;
        Ok((values.nodes, pieces))
    }

    fn assemble(&self, nodes: usize, pieces: Pieces, seed: u64, context: &Context) -> Result<Graph> {
        if self.directed {
            return Ok(Graph::from_edges(nodes, &pieces.concat(), true, context)?.with_notes(Vec::new()));
        }
        self.finished(Adjacency::from_pieces(nodes, &pieces, context)?, seed, context)
    }

    fn values(&self) -> Result<Values> {
        let model = Model::named(&self.model)?;
        if self.directed && !model.directed {
            refuse!("{} has no directed form; leave out {}", model.name, option("directed"));
        }
        if let Some(name) = self.parameters.keys().find(|name| model.parameters.iter().all(|p| p.name != *name)) {
            let known = Message::joined(model.parameters.iter().map(|known| option(known.name)), ", ");
            refuse!("{} takes no {}; it takes {known}", model.name, option(name.clone()));
        }
        self.check_likeness()?;
        let mut values = Vec::with_capacity(model.parameters.len());
        for parameter in model.parameters {
            let allowed = |value: f64| {
                (parameter.least..=parameter.most).contains(&value) && (!parameter.whole || value.fract() == 0.0)
            };
            values.push(match (self.get(parameter.name), parameter.fallback) {
                (Some(value), _) if allowed(value) => Some(value),
                (Some(value), _) => {
                    let value = if value.abs() < 1e19 { value.to_string() } else { format!("{value:e}") };
                    refuse!("{} is {value}, but must be {}", option(parameter.name), parameter.range())
                }
                (None, Fallback::Value(value)) => Some(value),
                (None, Fallback::Absent) => None,
                (None, Fallback::Required) => {
                    refuse!("{} needs {}, {}", model.name, option(parameter.name), parameter.range())
                }
            });
        }
        Ok(Values { model, nodes: values[0].unwrap_or(0.0) as usize, directed: self.directed, values })
    }
}

/// The name and parameters, as in `random-gnm nodes=250 edges=500`.
impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.model)?;
        let known = Model::named(&self.model).map_or(&[][..], |model| model.parameters);
        let mut given: Vec<_> = self.parameters.iter().collect();
        given.sort_by_key(|(name, _)| known.iter().position(|parameter| parameter.name == *name));
        given.into_iter().try_for_each(|(name, &value)| write!(f, " {name}={}", significant(value, 3)))?;
        f.write_str(if self.directed { " directed" } else { "" })
    }
}
