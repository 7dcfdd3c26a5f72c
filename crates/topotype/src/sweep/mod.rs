//! A job at each threshold of a sweep, and how its result moves across them.

mod values;

use std::fmt;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use crate::base::table::{Outcome, Table};
use crate::base::warnings;
use crate::graph::{Network, Threshold};
use crate::{Context, Graph, Result, option, refuse};
pub use values::Sweep;

/// A [`Threshold`] with a [`Sweep`] in place of each number. The default cuts nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Thresholds {
    /// Keep the strongest edges, enough to join this share of all pairs.
    ///
    /// A list, or a range such as "0.05:0.30:0.05", gives a sweep.
    #[schemars(extend("placeholder" = "SHARE"))]
    pub density: Option<Sweep>,
    /// Keep the edges of at least this weight.
    ///
    /// A list, or a range such as "1:5:1", gives a sweep.
    #[schemars(extend("placeholder" = "WEIGHT"))]
    pub min_weight: Option<Sweep>,
    /// Rank edges by the size of their weight, whatever its sign.
    pub absolute: bool,
    /// Keep the strongest spanning tree too, so that the cut splits nothing. Its edges count towards the density.
    pub spanning_tree: bool,
}

impl Thresholds {
    /// Whether there are several.
    pub fn is_sweep(&self) -> bool {
        [&self.density, &self.min_weight].into_iter().flatten().any(|sweep| sweep.single().is_none())
    }

    /// Refuses values that make no sense for any network.
    pub fn check(&self) -> Result<()> {
        self.each().iter().try_for_each(Threshold::check)
    }

    /// Runs `job` on the network as cut at each threshold.
    pub fn run<T: Outcome + Send>(
        &self,
        network: &Arc<Network>,
        context: &Context,
        job: impl Fn(&Graph) -> Result<T> + Sync,
    ) -> Result<Swept<T>> {
        self.check()?;
        let Some((option, sweep)) = self.sweep() else {
            refuse!("a sweep needs {} or {}", option("density"), option("min_weight"))
        };
        let stage = context.stage("thresholds", sweep.values().len());
        let steps = context.map(sweep.values().iter().zip(self.each()), |(&value, threshold)| {
            let outcome = job(&network.graph(&threshold, context)?);
            stage.advance(1);
            Ok((value, outcome.map_err(|error| error.within(format_args!("at {option} {value}")))?))
        })?;
        Ok(Swept { option, steps })
    }

    /// What is swept, `density` or `min_weight`, and over which values.
    pub fn sweep(&self) -> Option<(&'static str, &Sweep)> {
        let density = self.density.as_ref().map(|sweep| ("density", sweep));
        density.or(self.min_weight.as_ref().map(|sweep| ("min_weight", sweep)))
    }

    /// Each threshold in turn; without any, the one that keeps every edge.
    pub fn each(&self) -> Vec<Threshold> {
        let steps = self.sweep().map_or(1, |(_, sweep)| sweep.values().len());
        let at =
            |sweep: &Option<Sweep>, step: usize| sweep.as_ref().and_then(|sweep| sweep.values().get(step).copied());
        let threshold = |step| Threshold {
            density: at(&self.density, step),
            min_weight: at(&self.min_weight, step),
            absolute: self.absolute,
            spanning_tree: self.spanning_tree,
        };
        (0..steps).map(threshold).collect()
    }

    /// The mean height of a curve with one for each threshold: its area over its width. Without a sweep, its one height.
    pub(crate) fn mean(&self, heights: &[f64]) -> f64 {
        match self.sweep().map(|(_, sweep)| (sweep, sweep.values())) {
            Some((sweep, [low, .., high])) => sweep.area(heights) / (high - low),
            _ => heights[0],
        }
    }
}

/// A job's result at each threshold of a sweep.
#[derive(Clone, Debug)]
pub struct Swept<T> {
    /// What was swept, such as `density`.
    pub option: &'static str,
    /// Each threshold, ascending, with its result.
    pub steps: Vec<(f64, T)>,
}

/// `{"sweep": option, "steps": [...]}`, each step being the job's own JSON and its `"threshold"`.
impl<T: Serialize> Serialize for Swept<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Step<'a, T> {
            threshold: f64,
            #[serde(flatten)]
            outcome: &'a T,
        }
        let steps: Vec<_> =
            self.steps.iter().map(|(threshold, outcome)| Step { threshold: *threshold, outcome }).collect();
        let mut fields = serializer.serialize_struct("Swept", 2)?;
        fields.serialize_field("sweep", self.option)?;
        fields.serialize_field("steps", &steps)?;
        fields.end()
    }
}

impl<T: Outcome> Outcome for Swept<T> {
    fn table(&self) -> Table {
        let mut table = Table::default();
        for (threshold, outcome) in &self.steps {
            table.append(outcome.table().prefixed(self.option, *threshold));
        }
        table
    }
}

/// Results of one row each are set side by side, so that each quantity moves along a line.
impl<T: Outcome> fmt::Display for Swept<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = self.table();
        let warnings = warnings::take(&mut table);
        if table.rows.len() == self.steps.len() {
            // As text, the thresholds are not rounded.
            table.rows.iter_mut().zip(&self.steps).for_each(|(row, step)| row[0] = step.0.to_string().into());
            table = table.transposed();
        }
        table.fmt(f)?;
        warnings.iter().try_for_each(|warning| write!(f, "\n{warning}"))
    }
}
