//! A study as text and as tables.

use std::fmt;

use super::{Contrast, Evaluation, Scores, Study};
use crate::base::table::{Cell, Outcome, Table};
use crate::base::text::{counted, printable};
use crate::row;

/// One task of one classifier: `separability`, `stability` or `all types`, its classes, and its errors.
type Task<'a> = (&'static str, Vec<&'a str>, &'a Contrast);

fn percent(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}

impl Contrast {
    fn folds(&self) -> impl Iterator<Item = (&'static str, &Scores)> {
        std::iter::once(("stratified", &self.stratified)).chain(self.grouped.iter().map(|scores| ("grouped", scores)))
    }
}

impl Study {
    /// What the study found, in a sentence or two.
    pub fn verdict(&self) -> String {
        let found = &self.headline;
        let between = found.mean_between_types(|contrast| Some(contrast.stratified.balanced_error));
        let between = between.map(|error| format!("The types are told apart with a mean error of {}.", percent(error)));
        let wholes = || found.stability.iter().filter(|stability| stability.whole);
        // Told apart: wrong less than half as often as a guess.
        let chance = |classes: usize| 1.0 - 1.0 / classes as f64;
        let unstable =
            wholes().filter(|one| one.contrast.stratified.balanced_error < chance(one.algorithms.len()) / 2.0);
        let within = (wholes().count() > 0).then(|| {
            let (unstable, types) = (unstable.count(), counted(wholes().count(), "type"));
            format!("The algorithm shows through in {unstable} of {types}.")
        });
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

    fn tasks<'a>(&'a self, found: &'a Evaluation) -> impl Iterator<Item = Task<'a>> {
        let names = |types: &[crate::Topology]| types.iter().map(|topology| topology.name()).collect();
        let between = found.separability.iter().map(move |pair| ("separability", names(&pair.types), &pair.contrast));
        let within = found
            .stability
            .iter()
            .map(|one| ("stability", one.algorithms.iter().map(String::as_str).collect(), &one.contrast));
        between.chain(within).chain(found.all_types.iter().map(move |all| ("all types", names(&self.types), all)))
    }

    /// The tables of the folder, by name.
    pub(super) fn tables(&self) -> [(&'static str, Table); 7] {
        [
            ("errors", self.table()),
            ("confusion", self.confusion_table()),
            ("density", self.density_table()),
            ("gain", self.gain_table()),
            ("profiles", self.profile_table()),
            ("plane", self.plane_table()),
            ("p-values", self.p_table()),
        ]
    }

    fn confusion_table(&self) -> Table {
        let mut table = Table::new(["classifier", "task", "classes", "folds", "truth", "given", "networks"], []);
        for found in self.evaluations() {
            for (task, classes, contrast) in self.tasks(found) {
                for (folds, scores) in contrast.folds() {
                    let start = row![found.classifier.name(), task, classes.join(" / "), folds];
                    for (truth, counts) in classes.iter().zip(&scores.confusion.0) {
                        let ends = classes.iter().zip(counts).map(|(given, count)| row![*truth, *given, *count]);
                        table.rows.extend(ends.map(|end| [start.clone(), end].concat()));
                    }
                }
            }
        }
        table
    }

    fn density_table(&self) -> Table {
        let pairs = self.evaluations().flat_map(|found| found.separability.iter().map(|pair| (found.classifier, pair)));
        let rows = pairs.flat_map(|(classifier, pair)| {
            pair.by_density.iter().map(move |band| {
                let ([a, b], [low, high], sizes) = (pair.types, band.density, &band.networks);
                row![classifier.name(), a.name(), b.name(), low, high, sizes[0], sizes[1], band.balanced_error]
            })
        });
        let columns = [
            "classifier",
            "type_a",
            "type_b",
            "density_from",
            "density_to",
            "networks_a",
            "networks_b",
            "balanced_error",
        ];
        Table::new(columns, rows)
    }

    fn gain_table(&self) -> Table {
        let within = self.profiles.iter().map(|profile| (profile.topology.name(), &profile.gains));
        let sets = std::iter::once(("all types", &self.information_gain)).chain(within);
        let rows = sets.flat_map(|(among, gains)| gains.iter().map(move |gain| row![among, gain.metric, gain.bits]));
        Table::new(["among", "metric", "bits"], rows)
    }

    fn profile_table(&self) -> Table {
        let mut table = Table::new(["type", "algorithm", "metric", "min", "max", "mean", "std"], []);
        for profile in &self.profiles {
            for (metric, spreads) in &profile.metrics {
                table.rows.extend(profile.algorithms.iter().zip(spreads).map(|(algorithm, spread)| {
                    let [least, most, mean, std] = spread.statistics;
                    row![profile.topology.name(), algorithm.as_str(), *metric, least, most, mean, std]
                }));
            }
        }
        table
    }

    fn plane_table(&self) -> Table {
        let rows = self.plane.iter().map(|p| row![p.topology.name(), p.place[0], p.place[1], p.density, p.clustering]);
        Table::new(["type", "discriminant_1", "discriminant_2", "density", "clustering_mean"], rows)
    }

    fn p_table(&self) -> Table {
        let mut table = Table::new(["type", "nodes", "critical_under", "clustering_mean", "null", "density", "p"], []);
        for found in &self.clustering_p {
            for source in &found.nulls {
                let start = row![found.topology.name(), found.nodes, source.algorithm.as_str(), source.critical];
                let ends =
                    found.nulls.iter().zip(&source.p).map(|(null, &p)| row![null.algorithm.as_str(), null.density, p]);
                table.rows.extend(ends.map(|end| [start.clone(), end].concat()));
            }
        }
        table
    }
}

/// Every error of every classifier: the paper's Tables 3 and 4.
impl Outcome for Study {
    fn table(&self) -> Table {
        let columns = ["classifier", "task", "classes", "folds", "balanced_error", "error", "roc_area", "published"];
        let mut table = Table::new(columns, []);
        for found in self.evaluations() {
            for (task, classes, contrast) in self.tasks(found) {
                table.rows.extend(contrast.folds().map(|(folds, &Scores { balanced_error, error, roc_area, .. })| {
                    let (classifier, classes) = (found.classifier.name(), classes.join(" / "));
                    row![classifier, task, classes, folds, balanced_error, error, roc_area, contrast.published]
                }));
            }
        }
        table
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
        let rows = self.types.iter().map(|&first| {
            let cells = self.types.iter().map(|&second| {
                Cell::from(self.headline.cell(first, second).map(|contrast| {
                    let published = contrast.published.map(|error| format!(" ({:.2})", 100.0 * error));
                    format!("{:5.2}{}", 100.0 * contrast.stratified.balanced_error, published.unwrap_or_default())
                }))
            });
            std::iter::once(first.name().into()).chain(cells).collect()
        });
        write!(f, "{}", Table::new(std::iter::once("").chain(self.types.iter().map(|one| one.name())), rows))?;
        match self.comparison() {
            table if table.rows.is_empty() => Ok(()),
            table => write!(f, "\n\nBetween types:\n\n{table}"),
        }
    }
}
