//! Numeric arrays as MATLAB and NumPy save them, and which of a file's variables hold networks.

mod dense;
mod sparse;

use std::collections::{HashMap, HashSet};

pub use dense::Stack;
pub use sparse::{Sparse, each_compressed};

use super::builder::Builder;
use super::ids::Ids;
use super::limits::MAX_GRAPHS;
use super::parts::{Parts, choose_graph};
use super::source::quoted;
use super::{ReadOptions, pick};
use crate::base::text::grouped;
use crate::graph::Labels;
use crate::{Context, Result, refuse};

/// Words in the name of a variable that labels the nodes.
const LABEL_WORDS: &[&str] = &["name", "label", "region", "roi", "species", "node"];

pub enum Array {
    Dense(Stack),
    Sparse(Sparse),
}

/// How a file's nodes get their names.
#[derive(Default)]
pub struct Naming {
    /// The number of the first row: 1 in MATLAB.
    first: u64,
    /// Lists of distinct texts with their variables' names, by length. Other data on the nodes would join them here.
    lists: HashMap<usize, Vec<(String, Labels)>>,
}

type List<'a> = Option<&'a (String, Labels)>;

impl Naming {
    /// The lists that label the rows, and the columns if those are other nodes.
    fn lists(&self, height: usize, width: usize, two_mode: bool) -> [List<'_>; 2] {
        let list = |length| {
            let lists = self.lists.get(&length)?;
            let is_named = |name: &str| LABEL_WORDS.iter().any(|word| name.to_lowercase().contains(word));
            lists.iter().find(|list| is_named(&list.0) || lists.len() == 1)
        };
        match height == width {
            true if two_mode => [None, None],
            true => [list(height), None],
            false => [list(height), list(width)],
        }
    }

    fn note(lists: [List; 2], builder: &mut Builder) {
        if lists.iter().any(Option::is_some) {
            builder.note(format!("labels in {}", quoted(lists.into_iter().flatten().map(|list| &list.0))));
        }
    }
}

/// An array whose cells are converted only if it is chosen.
struct Stored<'a> {
    shape: Vec<usize>,
    load: Box<dyn Fn() -> Result<Array> + 'a>,
}

impl Stored<'_> {
    /// How many nodes it has, if it is square or a stack of squares.
    fn side(&self) -> Option<usize> {
        match self.shape[..] {
            [a, b] | [a, b, _] if a == b => Some(a),
            [_, b, c] if b == c => Some(b),
            _ => None,
        }
    }
}

/// What a file holds.
#[derive(Default)]
pub struct Variables<'a> {
    names: Ids,
    /// Each name's arrays: several, if it is a cell array.
    arrays: Vec<Vec<Stored<'a>>>,
    count: usize,
    naming: Naming,
}

impl<'a> Variables<'a> {
    /// With rows that are numbered from `first`.
    pub fn new(first: u64) -> Self {
        Self { naming: Naming { first, ..Naming::default() }, ..Self::default() }
    }

    /// Adds an array, unless it is a scalar or a vector.
    pub fn add(&mut self, name: &str, shape: Vec<usize>, load: impl Fn() -> Result<Array> + 'a) -> Result<()> {
        if shape.iter().filter(|&&size| size > 1).count() < 2 || shape.contains(&0) {
            return Ok(());
        }
        self.count += 1;
        if self.count > MAX_GRAPHS {
            refuse!("it holds over {} matrices", grouped(MAX_GRAPHS));
        }
        let number = self.names.number(name) as usize;
        self.arrays.resize_with(self.names.len(), Vec::new);
        self.arrays[number].push(Stored { shape, load: Box::new(load) });
        Ok(())
    }

    /// Adds a list of texts, which may label the nodes if all differ.
    pub fn add_texts(&mut self, name: &str, texts: Labels) {
        /// Each matrix looks through the lists of its length.
        const MOST_LISTS: usize = 100;
        let mut seen = Ids::default();
        if texts.len() > 1 && texts.iter().zip(0..).all(|(text, index)| !text.is_empty() && seen.number(text) == index)
        {
            let lists = self.naming.lists.entry(texts.len()).or_default();
            lists.extend((lists.len() < MOST_LISTS).then(|| (name.to_owned(), texts)));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.arrays.is_empty()
    }

    /// The networks of the wanted variable, or else of those that seem to hold some.
    pub fn read(&self, wanted: Option<&str>, options: &ReadOptions, context: &Context) -> Result<Vec<Builder>> {
        let names = self.names.labels().iter().collect();
        Parts { kind: "variable", names, likely: self.likely(options) }.read(wanted, |variable, wanted| {
            let build = |stored: &Stored| match (stored.load)()? {
                Array::Dense(stack) => stack.build(&self.naming, options, context),
                Array::Sparse(matrix) => Ok(vec![matrix.build(&self.naming, options, context)?]),
            };
            let arrays = &self.arrays[variable];
            if let Some(wanted) = wanted.filter(|_| arrays.iter().all(|array| array.shape.len() == 2)) {
                let index = pick("graph", wanted, &vec![""; arrays.len()])?;
                let mut builders = build(&arrays[index])?;
                builders[0].note_first(format!("graph {} of {}", index + 1, arrays.len()));
                return Ok(builders);
            }
            let mut builders = Vec::new();
            for array in arrays {
                builders.append(&mut build(array)?);
                if builders.len() > MAX_GRAPHS {
                    refuse!("it holds over {} matrices", grouped(MAX_GRAPHS));
                }
            }
            choose_graph(builders, wanted)
        })
    }

    /// The square matrices, and any other that is not data on their nodes, such as coordinates or time series.
    fn likely(&self, options: &ReadOptions) -> Vec<usize> {
        // SuiteSparse keeps other matrices of the same size beside this one.
        if let Some(matrix) = self.names.find("Problem.A") {
            return vec![matrix as usize];
        }
        let firsts = || self.arrays.iter().map(|arrays| &arrays[0]);
        let sides: HashSet<_> = firsts().filter_map(Stored::side).filter(|&side| side > 2).collect();
        let is_likely = |array: &Stored| match array.side() {
            Some(side) => side > 2 && !options.two_mode && !options.series,
            None => options.two_mode || options.series || !array.shape.iter().any(|size| sides.contains(size)),
        };
        let likely: Vec<_> = firsts().enumerate().filter(|(_, array)| is_likely(array)).map(|(at, _)| at).collect();
        if likely.is_empty() { (0..self.arrays.len()).collect() } else { likely }
    }
}
