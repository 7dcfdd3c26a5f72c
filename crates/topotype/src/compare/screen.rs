//! A comparison as people and spreadsheets read it.

use std::fmt;

use super::difference::pairs;
use super::{Comparison, Contrast, Difference, Estimate, Member, Test};
use crate::base::table::{Cell, Outcome, Table};
use crate::base::text::{counted, grouped, printable, significant};
use crate::base::warnings;
use crate::glossary::footnotes;
use crate::row;

/// How many findings on nodes the text lists.
const MOST_NODES_SHOWN: usize = 30;

impl Comparison {
    /// A row for each subject at each threshold.
    pub(super) fn subject_table(&self) -> Table {
        let row = |Member { name, group, pair, densities, values, graphs, .. }: &Member, step: usize| {
            let (threshold, graph) = (self.cut.sweep().map(|(_, sweep)| sweep.values()[step]), &graphs[step]);
            let mut row = row![&**name, group.as_deref(), pair.as_deref(), threshold, graph.nodes, densities[step]];
            row.extend(values[step].iter().map(|&value| Cell::from(value)));
            row.push(graph.notes.join("; ").into());
            row
        };
        let rows = self.members.iter().flat_map(|member| (0..member.values.len()).map(move |step| row(member, step)));
        let columns = ["subject", "group", "pair", "threshold", "nodes", "density"].into_iter();
        Table::new(columns.chain(self.tests.iter().map(|test| test.metric)).chain(["read_as"]), rows)
    }

    /// The effect at each threshold, to show how it moves.
    fn curves(&self) -> Option<Table> {
        let (option, sweep) = self.cut.sweep().filter(|(_, sweep)| sweep.single().is_none())?;
        let columns = std::iter::once(format!("effect at {option}")).chain(sweep.values().iter().map(f64::to_string));
        let row = |test: &Test| {
            let effects = test.curve.iter().map(|at| signed(at.estimate.effect).into());
            std::iter::once(test.metric.into()).chain(effects).collect()
        };
        Some(Table::new(columns, self.tests.iter().map(row)))
    }

    /// Some of the tests as people read them: the means that were compared, the estimate and its p-values.
    pub fn test_table<'a>(&self, tests: impl IntoIterator<Item = &'a Test>) -> Table {
        let mut columns = vec!["metric"];
        columns.extend(self.groups.iter().map(|group| group.name.as_str()));
        columns.extend(match self.groups.len() {
            0 => &["mean", "slope", "95% interval", "effect"][..],
            2 if self.linear_model => &["difference", "95% interval", "effect"],
            2 => &["effect", "95% interval"],
            _ => &["F", "effect"],
        });
        columns.extend(["p", "adjusted", if self.groups.len() > 2 { "highest in" } else { "higher in" }]);
        let row = |test: &Test| {
            let (estimate, mut row) = (&test.overall.estimate, row![test.title()]);
            row.extend(test.overall.compared_means().iter().map(|&mean| Cell::from(mean)));
            let interval = estimate.effect_interval.map(|[low, high]| format!("{low:+.2} to {high:+.2}"));
            row.extend(match self.groups.len() {
                2 if !self.linear_model => row![signed(estimate.effect), interval],
                0 | 2 => estimated(estimate),
                _ => row![significant(estimate.statistic, 3), estimate.effect.map(|share| format!("{share:.2}"))],
            });
            [row, judged(estimate, test.p_adjusted, test.higher_in.as_deref())].concat()
        };
        Table::new(columns, tests.into_iter().map(row))
    }

    /// The contrasts of some of the tests, if there are any.
    pub fn contrast_table<'a>(&self, tests: impl IntoIterator<Item = &'a Test>) -> Option<Table> {
        let row = |test: &Test, Contrast { groups, estimate, p_adjusted, higher_in }: &Contrast| {
            let verdict = judged(estimate, *p_adjusted, higher_in.as_deref());
            [row![test.title(), groups.join(" less ")], estimated(estimate), verdict].concat()
        };
        let rows = tests.into_iter().flat_map(|test| test.contrasts.iter().map(move |contrast| row(test, contrast)));
        let columns = ["metric", "contrast", "difference", "95% interval", "effect", "p", "adjusted", "higher in"];
        Some(Table::new(columns, rows)).filter(|table| !table.rows.is_empty())
    }

    /// The tests of nodes that are findings, the clearest first.
    pub fn node_findings(&self) -> Vec<&Test> {
        let mut found: Vec<_> = self.per_node.iter().filter(|test| test.higher_in.is_some()).collect();
        let size = |test: &Test| test.overall.estimate.statistic.abs();
        found.sort_by(|a, b| a.p_adjusted.total_cmp(&b.p_adjusted).then(size(b).total_cmp(&size(a))));
        found
    }

    /// What was tested against what, and on how many permutations.
    fn heading(&self) -> String {
        let groups = self.groups.iter().map(|group| format!("{} ({})", group.name, counted(group.networks, "network")));
        let mut heading = match &self.predictor {
            Some(predictor) => format!("{} against {predictor}", counted(self.members.len(), "network")),
            None => Vec::from_iter(groups).join(" against "),
        };
        heading.extend(self.paired.then_some(", paired"));
        heading.extend(self.within.as_ref().map(|name| format!(", within each {name}")));
        heading.extend(self.adjusted_for().map(|covariates| format!(", adjusted for {covariates}")));
        format!("{heading}; {}{} permutations", if self.exact { "all " } else { "" }, grouped(self.permutations))
    }

    /// A test's row for a spreadsheet, and then one for each of its contrasts.
    fn rows(&self, test: &Test) -> Vec<Vec<Cell>> {
        let Difference { means, stds, adjusted_means, estimate } = &test.overall;
        let row = |pair: Option<[usize; 2]>, estimate: &Estimate, p_adjusted: f64, higher_in: Option<&str>| {
            let both =
                |values: &[f64]| [0, 1].map(|end| Cell::from(pair.and_then(|pair| values.get(pair[end]).copied())));
            let ends = |interval: Option<[f64; 2]>| [0, 1].map(|end| Cell::from(interval.map(|ends| ends[end])));
            let mut row = Vec::from_iter(test.node.as_deref().map(Cell::from));
            row.push(test.metric.into());
            row.extend([0, 1].map(|end| Cell::from(pair.and_then(|pair| Some(&*self.groups.get(pair[end])?.name)))));
            row.extend(both(means).into_iter().chain(both(stds)).chain(row![estimate.difference, estimate.effect]));
            row.extend(ends(estimate.effect_interval).into_iter().chain(row![estimate.p, p_adjusted, higher_in]));
            row.extend(ends(estimate.difference_interval).into_iter().chain(both(adjusted_means)));
            row.extend(row![estimate.statistic, self.predictor.as_deref(), warnings::cell(&self.warnings)]);
            row
        };
        let whole =
            row((self.groups.len() <= 2).then_some([0, 1]), estimate, test.p_adjusted, test.higher_in.as_deref());
        let contrasts = pairs(self.groups.len()).zip(&test.contrasts);
        let contrasts =
            contrasts.map(|(pair, one)| row(Some(pair), &one.estimate, one.p_adjusted, one.higher_in.as_deref()));
        std::iter::once(whole).chain(contrasts).collect()
    }
}

impl Test {
    /// Its metric, and any node.
    fn title(&self) -> String {
        self.node.as_ref().map_or_else(|| self.metric.to_owned(), |node| format!("{} of node {node}", self.metric))
    }
}

fn signed(effect: Option<f64>) -> Option<String> {
    effect.map(|effect| format!("{effect:+.2}"))
}

/// The cells of a difference, its interval and its effect.
fn estimated(estimate: &Estimate) -> Vec<Cell> {
    let interval = estimate.difference_interval.map(|ends| ends.map(|end| significant(end, 3)).join(" to "));
    row![significant(estimate.difference, 3), interval, signed(estimate.effect)]
}

/// The cells of the two p-values and the verdict.
fn judged(estimate: &Estimate, p_adjusted: f64, higher_in: Option<&str>) -> Vec<Cell> {
    row![significant(estimate.p, 2), significant(p_adjusted, 2), higher_in]
}

impl Outcome for Comparison {
    fn table(&self) -> Table {
        let columns = "node metric group_1 group_2 mean_1 mean_2 std_1 std_2 difference effect effect_low effect_high p \
                       p_adjusted higher_in difference_low difference_high adjusted_mean_1 adjusted_mean_2 statistic \
                       predictor warning";
        let columns = columns.split(' ').skip(usize::from(self.per_node.is_empty()));
        let tests = if self.per_node.is_empty() { &self.tests } else { &self.per_node };
        self.per_subject.clone().unwrap_or_else(|| Table::new(columns, tests.iter().flat_map(|test| self.rows(test))))
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", printable(&self.heading()))?;
        self.values_note().iter().try_for_each(|note| write!(f, "\n{note}"))?;
        write!(f, "\n\n{}\n\n", self.test_table(&self.tests))?;
        let tables = [self.contrast_table(&self.tests), self.curves()];
        tables.iter().flatten().chain(&self.per_subject).try_for_each(|table| write!(f, "{table}\n\n"))?;
        if !self.per_node.is_empty() {
            let (found, made) = (self.node_findings(), self.per_node.iter().filter(|test| test.was_made()).count());
            write!(
                f,
                "{} among the nodes, with {}.",
                counted(found.len(), "finding"),
                self.correction.described(made)
            )?;
            if found.len() > MOST_NODES_SHOWN {
                write!(f, " These are the clearest; the CSV table has every node.")?;
            }
            if !found.is_empty() {
                write!(f, "\n{}", self.test_table(found.into_iter().take(MOST_NODES_SHOWN)))?;
            }
            write!(f, "\n\n")?;
        }
        let adjusted = if self.covariates.is_empty() || self.groups.is_empty() { "" } else { "Means are adjusted. " };
        let of_pairs = if self.groups.len() > 2 { ", and for contrasts Hedges' g" } else { "" };
        write!(f, "{adjusted}The effect is {}{of_pairs}. ", self.effect_name())?;
        write!(f, "Findings are two-sided, at {}, with {}.", self.alpha, self.correction.described(self.made()))?;
        self.notes.iter().try_for_each(|note| write!(f, "\n{}", printable(note)))?;
        f.write_str(&footnotes(&format!("{}{of_pairs}, p, adjusted p", self.effect_name())))
    }
}
