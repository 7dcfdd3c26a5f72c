//! The report of `compare`.

use topotype::Table;
use topotype::compare::{Comparison, Difference, Test};
use topotype::internal::random::mix;
use topotype::internal::stats::{defined, mean, sample_std};
use topotype::internal::text::{counted, grouped, listed, significant};
use topotype::row;

use crate::figure::{Axis, DARK, Figure, GREY, Plot, Size, Style};
use crate::page::{Page, Section};
use crate::{Report, Subject};

impl Report for Comparison {
    fn page(&self, subject: Subject<'_>) -> Page {
        let [first, second] = self.groups.each_ref().map(|group| group.name.as_str());
        let findings = || self.tests.iter().filter(|test| test.higher_in.is_some());
        let verdict = match findings().count() {
            0 if !self.could_find() => format!("There is too little to tell whether {first} and {second} differ."),
            0 => format!("No difference was found between {first} and {second}."),
            count => format!("The groups differ in {count} of {}.", counted(self.tests.len(), "measure")),
        };
        let higher = [first, second].map(|group| {
            let metrics = findings().filter(|test| test.higher_in.as_deref() == Some(group));
            Some(listed(metrics.map(|test| test.metric)))
                .filter(|list| !list.is_empty())
                .map(|list| format!("Higher in {group}: {list}."))
        });
        let values = match self.cut.sweep().map(|(option, sweep)| (option.replace('_', " "), sweep.values())) {
            Some((option, [only])) => format!(" Values are at {option} {only}."),
            Some((option, [low, .., high])) => {
                format!(" Values are areas under the curve, over {option} {low} to {high}.")
            }
            _ => String::new(),
        };
        let (all, within) =
            (if self.exact { "all " } else { "" }, if self.paired { " within their pairs" } else { "" });
        let page = higher.into_iter().flatten().fold(Page::new(subject.titled("compare"), verdict), Page::lead);
        self.groups
            .iter()
            .fold(page, |page, group| page.fact(&group.name, counted(group.networks, "network")))
            .fact("Permutations", grouped(self.permutations))
            .section(effects(self, &values))
            .section(Section::new("Each network").figure(
                format!("Each network's value, with its group's mean.{values}"),
                self.tests.iter().filter(|test| test.was_made()).map(|test| strip(self, test)).collect::<Figure>(),
            ))
            .section(curves(self))
            .section(confounds(self))
            .methods(format!(
                "Subjects were permuted{within}, in {all}{} ways.{values} Effects are Hedges' g. Findings are \
                 two-sided, at {}, with {}. The seed was {}.",
                grouped(self.permutations),
                self.alpha,
                self.correction.described(self.made()),
                self.seed
            ))
    }
}

fn effects(found: &Comparison, values: &str) -> Section {
    let [first, second] = found.groups.each_ref().map(|group| group.name.as_str());
    let names = Axis::categories(found.tests.iter().map(|test| test.metric));
    let plot = Plot::new(Axis::linear("Hedges' g"), names).mark_x(0.0, "");
    let plot = found.tests.iter().zip((0..).map(f64::from)).fold(plot, |plot, (test, y)| {
        let style = match &test.higher_in {
            Some(group) => Style::series(usize::from(group == second), format!("higher in {group}")),
            None => Style::plain(GREY).named("no finding"),
        };
        let interval = test.overall.effect_interval.map(|ends| ends.map(|end| [end, y]));
        plot.segments(style.clone(), interval).points(style, test.overall.effect.map(|effect| [effect, y]))
    });
    let rows = found.tests.iter().map(|Test { metric, overall, p_adjusted, higher_in, .. }| {
        let ([p, adjusted], effect) =
            ([overall.p, *p_adjusted].map(|p| significant(p, 2)), overall.effect.map(|g| format!("{g:+.2}")));
        row![*metric, overall.means[0], overall.means[1], effect, p, adjusted, higher_in.as_deref()]
    });
    found
        .notes
        .iter()
        .fold(Section::new("Effects"), Section::caution)
        .figure(format!("Each effect, {first} less {second}, with its 95% interval."), plot)
        .table(
            format!("The groups' means, and the tests.{values}"),
            Table::new(["measure", first, second, "effect", "p", "adjusted", "higher in"], rows),
        )
}

/// The numbers of one group's members.
fn members(found: &Comparison, group: usize) -> impl Iterator<Item = usize> + Clone {
    (0..found.members.len()).filter(move |&member| found.members[member].group == found.groups[group].name)
}

fn strip(found: &Comparison, test: &Test) -> Plot {
    let plot = Plot::new(Axis::hidden().range(-0.6, 1.6), Axis::linear("")).title(test.metric).size(Size::Quarter);
    (0..2).fold(plot, |plot, group| {
        let jitter = |member: usize| group as f64 + (mix(member as u64) % 101) as f64 / 200.0 - 0.25;
        let points = members(found, group)
            .filter(|&member| !test.values[member].is_nan())
            .map(|member| [jitter(member), test.values[member]]);
        let level = [-0.4, 0.4].map(|end| [group as f64 + end, test.overall.means[group]]);
        plot.points(Style::series(group, &found.groups[group].name), points).segments(Style::plain(DARK), [level])
    })
}

fn curves(found: &Comparison) -> Section {
    let section = Section::new("Across thresholds");
    let Some((option, sweep)) = found.cut.sweep().filter(|_| found.cut.is_sweep()) else { return section };
    let plots = found.tests.iter().enumerate().filter(|(_, test)| test.was_made()).map(|(place, test)| {
        let plot =
            Plot::new(Axis::linear(option.replace('_', " ")), Axis::linear("")).title(test.metric).size(Size::Quarter);
        (0..2).fold(plot, |plot, group| {
            let steps = sweep.values().iter().enumerate().map(|(step, &x)| {
                let values: Vec<_> =
                    members(found, group).map(|member| found.members[member].values[step][place]).collect();
                let values = defined(&values);
                [x, mean(&values), sample_std(&values)]
            });
            let style = Style::series(group, &found.groups[group].name);
            let band = steps.clone().map(|[x, mean, spread]| [x, mean - spread, mean + spread]);
            plot.band(style.clone(), band).marked_line(style, steps.map(|[x, mean, _]| [x, mean]))
        })
    });
    section.figure("Each group's mean, with one standard deviation among its networks.", plots.collect::<Figure>())
}

fn confounds(found: &Comparison) -> Section {
    let row = |name: &str, one: &Difference| row![name, one.means[0], one.means[1], significant(one.p, 2)];
    let all = &found.confounds;
    let rows = [row("nodes", &all.nodes), row("density", &all.density), row("mean weight", &all.mean_weight)];
    let columns = ["mean of", &found.groups[0].name, &found.groups[1].name, "p"];
    Section::new("Size and density").table("What could pass for a difference in shape.", Table::new(columns, rows))
}
