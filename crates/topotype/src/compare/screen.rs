//! A comparison as people and spreadsheets read it.

use std::fmt;

use super::{Comparison, Difference, Member, Test};
use crate::base::table::{Cell, Outcome, Table};
use crate::base::text::{counted, grouped, printable, significant};
use crate::base::warnings;
use crate::row;

impl Comparison {
    /// A row for each subject at each threshold.
    pub(super) fn subject_table(&self) -> Table {
        let row = |Member { name, group, pair, densities, values, graphs, .. }: &Member, step: usize| {
            let (threshold, graph) = (self.cut.sweep().map(|(_, sweep)| sweep.values()[step]), &graphs[step]);
            let mut row = row![&**name, &**group, pair.as_deref(), threshold, graph.nodes, densities[step]];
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
            std::iter::once(test.metric.into()).chain(test.curve.iter().map(|at| signed(at.effect).into())).collect()
        };
        Some(Table::new(columns, self.tests.iter().map(row)))
    }
}

fn signed(effect: Option<f64>) -> Option<String> {
    effect.map(|effect| format!("{effect:+.2}"))
}

impl Outcome for Comparison {
    fn table(&self) -> Table {
        let columns = "metric group_1 group_2 mean_1 mean_2 std_1 std_2 difference effect effect_low effect_high p \
                       p_adjusted higher_in warning";
        let row = |test: &Test| {
            let Difference { means, stds, difference, effect, effect_interval, p, .. } = test.overall;
            let [low, high] = [0, 1].map(|end| effect_interval.map(|ends| ends[end]));
            let mut row =
                row![test.metric, &*self.groups[0].name, &*self.groups[1].name, means[0], means[1], stds[0], stds[1]];
            row.extend(row![difference, effect, low, high, p, test.p_adjusted, test.higher_in.as_deref()]);
            row.push(warnings::cell(&self.warnings));
            row
        };
        self.per_subject.clone().unwrap_or_else(|| Table::new(columns.split(' '), self.tests.iter().map(row)))
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self
            .groups
            .each_ref()
            .map(|group| format!("{} ({})", printable(&group.name), counted(group.networks, "network")));
        let (pairs, all) = (if self.paired { ", paired" } else { "" }, if self.exact { "all " } else { "" });
        write!(f, "{first} against {second}{pairs}; {all}{} permutations", grouped(self.permutations))?;
        match self.cut.sweep().map(|(option, sweep)| (option, sweep.values())) {
            Some((option, [only])) => write!(f, "\nValues are at {option} {}.", significant(*only, 3))?,
            Some((option, [low, .., high])) => {
                write!(f, "\nValues are areas under the curve, over {option} {low} to {high}.")?
            }
            _ => {}
        }
        let rows = self.tests.iter().map(|Test { metric, overall, p_adjusted, higher_in, .. }| {
            let interval = overall.effect_interval.map(|[low, high]| format!("{low:+.2} to {high:+.2}"));
            let ([first, second], [p, adjusted]) = (overall.means, [overall.p, *p_adjusted].map(|p| significant(p, 2)));
            row![*metric, first, second, signed(overall.effect), interval, p, adjusted, higher_in.as_deref()]
        });
        let [first, second] = self.groups.each_ref().map(|group| group.name.as_str());
        let columns = ["metric", first, second, "effect", "95% interval", "p", "adjusted", "higher in"];
        write!(f, "\n\n{}\n\n", Table::new(columns, rows))?;
        self.curves().iter().chain(&self.per_subject).try_for_each(|table| write!(f, "{table}\n\n"))?;
        let correction = self.correction.described(self.made());
        write!(f, "Effects are Hedges' g. Findings are two-sided, at {}, with {correction}.", self.alpha)?;
        self.notes.iter().try_for_each(|note| write!(f, "\n{}", printable(note)))
    }
}
