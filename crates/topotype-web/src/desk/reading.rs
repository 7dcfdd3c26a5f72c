//! Reading the kept file as the form says, and showing how it was understood.

use std::sync::Arc;

use serde::Serialize;
use topotype::graph::Network;
use topotype::internal::text::{grouped, sentence, significant};
use topotype::internal::{Outline, preview};
use topotype::io::ReadOptions;
use topotype::sweep::Thresholds;
use topotype::{Context, Error, Graph, Message, Result, message, option};

use super::form::{self, Field, Given, typed};
use super::upload::File;

/// How many of a network's edges are shown.
const EDGES_SHOWN: usize = 5;

/// The options for reading, with thresholds that take several values.
pub fn fields() -> Vec<Field> {
    let (mut all, thresholds) = (form::fields::<ReadOptions>(), form::fields::<Thresholds>());
    all.retain(|field| thresholds.iter().all(|threshold| threshold.name != field.name));
    all.into_iter().chain(thresholds).collect()
}

/// One attempt to read the file.
#[derive(Serialize)]
pub struct Reading {
    /// That of the work that made it. Ids rise, so a report with this one or a larger is of this reading.
    id: u64,
    given: Given,
    outline: Outline,
    understood: Option<Understood>,
}

/// A network, and what the page shows of it.
#[derive(Serialize)]
pub struct Understood {
    /// The options that gave it, with any that an answer implied.
    #[serde(skip)]
    pub given: Given,
    #[serde(skip)]
    pub network: Arc<Network>,
    #[serde(skip)]
    pub thresholds: Thresholds,
    /// The network at the first threshold.
    #[serde(skip)]
    pub graph: Graph,
    facts: Vec<[String; 2]>,
    notes: Vec<String>,
    /// The first edges: two ends, and any weight.
    edges: Vec<Vec<String>>,
}

impl Reading {
    /// Reads a file, and says whether that gave a network.
    pub fn new(id: u64, file: &File, given: &Given, earlier: Option<&Self>, context: &Context) -> (Self, Result<()>) {
        let outline = earlier.map(|earlier| earlier.outline.clone()).unwrap_or_default();
        let mut reading = Self { id, given: given.clone(), outline, understood: None };
        let mut outcome = reading.read(file, given, context);
        let said_no = given.get("two_mode").is_some_and(|answer| answer == "false");
        if let Some(asked) = outcome.as_ref().err().filter(|error| said_no && asks_for_modes(error)) {
            let mut settled = given.clone();
            settled.extend(reading_of_one_mode(asked));
            outcome = reading.read(file, &settled, context).map_err(without_asking_for_modes);
        }
        (reading, outcome.map_err(with_columns_as_lists))
    }

    /// Whether it gave a network, with these options.
    pub fn answers(&self, given: &Given) -> bool {
        self.understood.is_some() && self.given == *given
    }

    pub fn network(&self) -> Option<&Understood> {
        self.understood.as_ref()
    }

    fn read(&mut self, file: &File, given: &Given, context: &Context) -> Result<()> {
        let (options, thresholds) = options(given, file)?;
        let (mut outline, network) = preview(&file.bytes, &file.name, &options, context);
        // Once a graph is chosen, the others are not read.
        if options.graph.is_some() && !self.outline.graphs.is_empty() {
            outline.graphs = std::mem::take(&mut self.outline.graphs);
        }
        self.outline = outline;
        let network = network?;
        let graph = network.graph(&thresholds.each()[0], context)?;
        if options.weight.is_none() && self.outline.columns.len() > 2 && lacks_its_weights(&graph) {
            let message = message!(
                "nearly every pair of nodes has a row, so the network's shape must lie in another column; choose it \
                 under {}",
                option("weight")
            );
            return Err(Error::Ambiguous { message, options: vec!["weight"] });
        }
        self.understood = Some(Understood::new(given.clone(), network, thresholds, graph));
        Ok(())
    }
}

fn options(given: &Given, file: &File) -> Result<(ReadOptions, Thresholds)> {
    let (mut others, mut cut) = (given.clone(), Given::new());
    cut.extend(form::fields::<Thresholds>().iter().filter_map(|field| others.remove_entry(&field.name)));
    let (mut options, thresholds) =
        (form::options::<ReadOptions>(&others, file)?, form::options::<Thresholds>(&cut, file)?);
    thresholds.check()?;
    if let Some(list) = given.get("node_list") {
        options.node_attributes = file.list(list)?.attributes.clone();
    }
    // A reader is stricter about weights that will be cut.
    let first = thresholds.each()[0];
    Ok((ReadOptions { min_weight: first.min_weight, density: first.density, ..options }, thresholds))
}

/// Whether the reader's notes ask for a column of weights, without which the network would say nothing.
fn lacks_its_weights(graph: &Graph) -> bool {
    let weight = option("weight").to_string();
    !graph.is_weighted() && graph.notes().iter().any(|note| note.ends_with(&weight))
}

fn asks_for_modes(error: &Error) -> bool {
    matches!(error, Error::Ambiguous { options, .. } if options.contains(&"two_mode"))
}

/// What a question about two modes offers for one kind of node, if that is a single reading.
fn reading_of_one_mode(asked: &Error) -> Given {
    let mut offered = Given::new();
    for option in asked.message().into_iter().flat_map(Message::options) {
        let value = option.value().map(typed).or((option.name() == "directed").then(|| "true".into()));
        let Some(value) = value else { continue };
        if offered.insert(option.name().into(), value.clone()).is_some_and(|other| other != value) {
            return Given::new();
        }
    }
    let is_two_readings = offered.contains_key("format") && offered.contains_key("source");
    if is_two_readings { Given::new() } else { offered }
}

/// The library shows a table's first rows and suggests columns by number. Here both are on the page, by name.
fn with_columns_as_lists(error: Error) -> Error {
    let suggests_columns = error.options().starts_with(&["source", "target"]) && error.to_string().contains('\n');
    match error {
        Error::Ambiguous { options, .. } if suggests_columns => {
            let [source, target, matrix] = [option("source"), option("target"), option("format").set_to("matrix")];
            let offers = [
                ("source", message!("it is not clear which two columns hold the ends of an edge")),
                ("target", message!("Choose them under {source} and {target}")),
                ("format", message!("If the table is a matrix, choose {matrix} instead")),
                ("two_mode", message!("Also say whether there are {}", option("two_mode"))),
            ];
            let offers = offers.into_iter().filter(|(name, _)| options.contains(name)).map(|(_, offer)| offer);
            Error::Ambiguous { message: Message::joined(offers, ". "), options }
        }
        other => other,
    }
}

/// The error for someone who has already said that there is one kind of node.
fn without_asking_for_modes(error: Error) -> Error {
    match error {
        _ if !asks_for_modes(&error) => error,
        _ if error.options().contains(&"source") => Error::Input(message!(
            "for one kind of node, choose the columns of an edge's ends under {} and {}, or else {}",
            option("source"),
            option("target"),
            option("format").set_to("matrix")
        )),
        _ => Error::Input(message!(
            "then this file cannot be read as it is. A matrix of one kind of node has a row and a column for each \
             node, and here they do not match. Check whether rows were lost or labels misspelt, and choose the mended \
             file"
        )),
    }
}

impl Understood {
    fn new(given: Given, network: Arc<Network>, thresholds: Thresholds, graph: Graph) -> Self {
        let yes_or_no = |yes: bool| if yes { "yes" } else { "no" }.to_owned();
        let facts = [
            ("Nodes", grouped(graph.node_count())),
            ("Edges", grouped(graph.edge_count())),
            ("Directed", yes_or_no(graph.is_directed())),
            ("Weighted", yes_or_no(graph.is_weighted())),
        ];
        let weights = graph.weights().unwrap_or_default();
        let edge = |(at, ends): (usize, [_; 2])| {
            let weight = weights.get(at).map(|&weight| significant(weight, 4));
            ends.map(|node| graph.label(node).into_owned()).into_iter().chain(weight).collect()
        };
        let edges = graph.edges().take(EDGES_SHOWN).enumerate().map(edge).collect();
        let notes = graph.notes().iter().map(|note| sentence(note)).collect();
        Self {
            given,
            network,
            thresholds,
            graph,
            facts: facts.map(|(name, value)| [name.into(), value]).into(),
            notes,
            edges,
        }
    }
}
