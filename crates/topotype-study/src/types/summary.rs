//! A study as people read it.

use std::fmt;

use super::{Contrast, Stability, Study};
use topotype::internal::text::{self, counted, printable};
use topotype::{Cell, Table};
use topotype::{Topology, row};

fn percent(share: f64) -> String {
    text::percent(share, 2)
}

impl Stability {
    /// Whether the algorithms are told apart: wrongly less than half as often as by a guess.
    fn is_unstable(&self) -> bool {
        self.contrast.stratified.balanced_error < (1.0 - 1.0 / self.algorithms.len() as f64) / 2.0
    }
}

impl Study {
    /// What the study found, in a sentence or two.
    pub fn verdict(&self) -> String {
        let found = &self.headline;
        let between = found.mean_between_types(|contrast| Some(contrast.stratified.balanced_error));
        let between = between.map(|error| format!("The types are told apart with a mean error of {}.", percent(error)));
        let wholes: Vec<_> = found.stability.iter().filter(|stability| stability.whole).collect();
        let unstable = wholes.iter().filter(|stability| stability.is_unstable()).count();
        let within = (!wholes.is_empty())
            .then(|| format!("The algorithm shows through in {unstable} of {}.", counted(wholes.len(), "type")));
        between.into_iter().chain(within).collect::<Vec<_>>().join(" ")
    }

    /// Each classifier's errors between types, as percentages.
    pub fn comparison(&self) -> Table {
        let columns = ["classifier", "balanced error", "grouped folds", "plain error", "worst pair", "all types"];
        let rows = self.evaluations().filter_map(|found| {
            let mean = |figure: fn(&Contrast) -> Option<f64>| found.mean_between_types(figure).map(percent);
            Some(row![
                found.classifier.name(),
                mean(|contrast| Some(contrast.stratified.balanced_error)),
                mean(|contrast| Some(contrast.grouped.as_ref()?.balanced_error)),
                mean(|contrast| Some(contrast.stratified.error)),
                percent(found.hardest()?.contrast.stratified.balanced_error),
                percent(found.all_types.as_ref()?.stratified.balanced_error),
            ])
        });
        let mut table = Table::new(columns, rows);
        if let Some(mean) = self.headline.mean_between_types(|contrast| contrast.published) {
            table.append(Table::new(["classifier", "plain error"], [row!["published", percent(mean)]]));
        }
        table
    }

    /// The paper's Table 4, with its figures in brackets.
    fn matrix(&self) -> Table {
        let cell = |row: Topology, column: Topology| {
            let contrast = self.headline.cell(row, column)?;
            let published = contrast.published.map(|error| format!(" ({:.2})", 100.0 * error));
            Some(format!("{:5.2}{}", 100.0 * contrast.stratified.balanced_error, published.unwrap_or_default()))
        };
        let rows = self.types.iter().map(|&row| {
            let cells = self.types.iter().map(|&column| Cell::from(cell(row, column)));
            std::iter::once(row.name().into()).chain(cells).collect()
        });
        Table::new(std::iter::once("").chain(self.types.iter().map(|one| one.name())), rows)
    }
}

impl fmt::Display for Study {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (networks, settings) = (counted(self.networks, "network"), counted(self.settings, "setting"));
        let quick = if self.quick { ", quick" } else { "" };
        writeln!(f, "{networks} from {settings} (design {}{quick}; seed {})\n", printable(&self.design), self.seed)?;
        writeln!(f, "{}\n", self.verdict())?;
        let published =
            self.types.iter().any(|&one| self.headline.cell(one, one).is_some_and(|c| c.published.is_some()));
        let brackets = if published { ", with the paper's plain error in brackets" } else { "" };
        writeln!(f, "Balanced error of the {} in percent{brackets}.", self.headline.classifier.words())?;
        writeln!(f, "The diagonal is among one type's algorithms, where a low error means that it is unstable.\n")?;
        write!(f, "{}", self.matrix())?;
        match self.comparison() {
            table if table.rows.is_empty() => Ok(()),
            table => write!(f, "\n\nBetween types:\n\n{table}"),
        }
    }
}
