//! The study's results as tables, one for each of the paper's figures.

use super::{Ensemble, Setting, Study};
use topotype::internal::text::percent;
use topotype::internal::walk::paper::{BINS, TYPES, centre};
use topotype::{Cell, Outcome, Table};
use topotype::{Topology, row};

impl Setting {
    /// The decision regions after `t` distinct nodes: each type with the range of the statistic in which it wins.
    pub fn decisions(&self, t: usize) -> Vec<(Topology, [f64; 2])> {
        let winner = |bin: &usize| self.regions.decide(t, centre(*bin));
        let bins: Vec<usize> = (0..BINS).collect();
        let range = |run: &[usize]| [run[0], run[0] + run.len()].map(|edge| edge as f64 / BINS as f64);
        bins.chunk_by(|a, b| winner(a) == winner(b)).map(|run| (TYPES[winner(&run[0])], range(run))).collect()
    }
}

impl Study {
    /// Each table with the name of its file.
    pub(super) fn tables(&self) -> [(&'static str, Table); 7] {
        let degrees = self.by_model(&["degree", "share"], |model| {
            model.degree_shares.iter().enumerate().map(|(degree, &share)| row![degree, share]).collect()
        });
        let statistic = self.by_model(&["mean", "std"], |model| vec![row![model.statistic_mean, model.statistic_std]]);
        let histograms = self.by_model(&["statistic", "share", "parzen_density"], |model| {
            (0..BINS).map(|bin| row![centre(bin), model.histogram[bin], model.density[bin]]).collect()
        });
        let bias = self.by_model(&["true_mean_degree", "plain_walk", "our_estimate"], |model| {
            vec![row![model.true_mean_degree, model.plain_walk, model.our_estimate]]
        });
        let by_degree = self
            .accuracy
            .iter()
            .flat_map(|score| self.settings.iter().map(|setting| accuracy_row(setting, score.steps)));
        [
            ("figure-1-degrees", degrees),
            ("figure-2-statistic", statistic),
            ("figure-3-histograms", histograms),
            ("figure-6-regions", self.regions_table()),
            ("figure-7-accuracy-by-steps", self.table()),
            ("figure-9-accuracy-by-degree", Table::new(ACCURACY, by_degree)),
            ("mean-degree-bias", bias),
        ]
    }

    /// The agents' accuracy beside the published figures, for people to read.
    pub fn scores(&self) -> Table {
        let percent = |share| percent(share, 1);
        let rows = self
            .accuracy
            .iter()
            .map(|score| row![score.steps, percent(score.paper_agent), score.our_agent.map(percent), score.published]);
        Table::new(["steps", "paper's agent", "our agent", "published"], rows)
    }

    /// How walks see the mean degree in these settings, for people to read.
    pub fn biases<'a>(&self, settings: impl Iterator<Item = &'a Setting>) -> Table {
        let rows = settings.flat_map(|setting| &setting.models).map(|model| {
            let times = model.plain_walk / model.true_mean_degree;
            row![model.topology.words(), model.true_mean_degree, model.plain_walk, times, model.our_estimate]
        });
        let ours = format!("our estimate at {}", self.options.budget);
        Table::new(["model", "true", "plain walk", "times too high", &ours], rows)
    }

    fn regions_table(&self) -> Table {
        let mut table = Table::new(["mean_degree", "steps", "statistic_from", "statistic_to", "decision"], []);
        for setting in &self.settings {
            for steps in 1..=setting.paper_agent.len() {
                for (winner, [low, high]) in setting.decisions(steps) {
                    table.rows.push(row![setting.mean_degree, steps, low, high, winner.name()]);
                }
            }
        }
        table
    }

    fn by_model(&self, columns: &[&str], rows: impl Fn(&Ensemble) -> Vec<Vec<Cell>>) -> Table {
        let mut table = Table::new(["mean_degree", "model"].iter().chain(columns).copied(), []);
        for setting in &self.settings {
            for model in &setting.models {
                let names = row![setting.mean_degree, model.topology.name()];
                table.rows.extend(rows(model).into_iter().map(|row| [names.clone(), row].concat()));
            }
        }
        table
    }
}

const ACCURACY: [&str; 4] = ["mean_degree", "steps", "paper_agent", "our_agent"];

fn accuracy_row(setting: &Setting, steps: usize) -> Vec<Cell> {
    row![setting.mean_degree, steps, setting.paper_agent[steps - 1], setting.our_agent.get(steps - 1).copied()]
}

/// Each agent's share of right answers, by mean degree and steps.
impl Outcome for Study {
    fn table(&self) -> Table {
        let rows = self
            .settings
            .iter()
            .flat_map(|setting| (1..=setting.paper_agent.len()).map(|steps| accuracy_row(setting, steps)));
        Table::new(ACCURACY, rows)
    }
}
