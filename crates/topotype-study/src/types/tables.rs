//! The tables in a study's folder.

use super::{Contrast, Evaluation, Scores, Study};
use topotype::{Outcome, Table};
use topotype::{Topology, row};

/// One task of one classifier: `separability`, `stability` or `all types`, its classes, and its errors.
type Task<'a> = (&'static str, Vec<&'a str>, &'a Contrast);

impl Contrast {
    fn folds(&self) -> impl Iterator<Item = (&'static str, &Scores)> {
        std::iter::once(("stratified", &self.stratified)).chain(self.grouped.iter().map(|scores| ("grouped", scores)))
    }
}

impl Study {
    fn tasks<'a>(&'a self, found: &'a Evaluation) -> impl Iterator<Item = Task<'a>> {
        let names = |types: &[Topology]| types.iter().map(|topology| topology.name()).collect();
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
