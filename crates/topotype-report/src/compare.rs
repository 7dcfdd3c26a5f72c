//! The report of `compare`.

use topotype::Table;
use topotype::compare::{Comparison, Contrast, Difference, Test};
use topotype::internal::random::mix;
use topotype::internal::stats::{defined, mean, sample_std};
use topotype::internal::text::{counted, grouped, listed, significant};
use topotype::row;

use crate::figure::{Axis, DARK, Figure, GREY, Plot, Size, Style};
use crate::measures::{NOTATION, behind, definitions};
use crate::page::{Page, Section, file_name};
use crate::{Report, Subject};

impl Report for Comparison {
    fn page(&self, subject: Subject<'_>) -> Page {
        let names = listed(self.groups.iter().map(|group| &group.name));
        let (findings, measures) = (ends(self), counted(self.tests.len(), "measure"));
        let count = self.tests.iter().filter(|test| test.higher_in.is_some()).count();
        let verdict = match (&self.predictor, count) {
            (Some(name), 0) if !self.could_find() => format!("There is too little to tell what goes with {name}."),
            (Some(name), 0) => format!("No measure of the whole network was found to go with {name}."),
            (Some(name), _) => format!("The networks change with {name} in {count} of {measures}."),
            (None, 0) if !self.could_find() => format!("There is too little to tell whether {names} differ."),
            (None, 0) if !self.node_findings().is_empty() => "The groups differ only in single nodes.".to_owned(),
            (None, 0) => format!("No difference was found between {names}."),
            (None, _) => format!("The groups differ in {count} of {measures}."),
        };
        let higher = findings.iter().filter_map(|end| {
            let metrics = self.tests.iter().filter(|test| test.higher_in.as_ref() == Some(end));
            let list = listed(metrics.map(|test| test.metric));
            (!list.is_empty())
                .then(|| format!("{} in {end}: {list}.", if findings.len() > 2 { "Highest" } else { "Higher" }))
        });
        let values = self.values_note().map(|note| format!(" {note}")).unwrap_or_default();
        let page = higher.fold(Page::new(subject.titled("compare"), verdict).meaning(meaning(self)), Page::lead);
        let page =
            self.groups.iter().fold(page, |page, group| page.fact(&group.name, counted(group.networks, "network")));
        let each = match self.predictor {
            Some(_) => format!("Each network's value, not adjusted.{values}"),
            None => format!("Each network's value, with its group's mean, not adjusted.{values}"),
        };
        let plots = self.tests.iter().filter(|test| test.was_made()).map(|test| match &self.predictor {
            Some(name) => scatter(self, test, name),
            None => strip(self, test),
        });
        let measures = behind(self.tests.iter().map(|test| test.metric));
        let what = Section::new("What was measured").table(NOTATION, definitions(&measures));
        let page = if self.cut.absolute { page.lead("Weights were taken by their absolute value.") } else { page };
        self.adjusted_for()
            .into_iter()
            .fold(page, |page, covariates| page.fact("Adjusted for", covariates))
            .fact("Permutations", grouped(self.permutations))
            .section(effects(self, &values))
            .section(what.types(measures.iter().map(|measure| measure.name)))
            .section(nodes(self))
            .section(Section::new("Each network").figure(each, plots.collect::<Figure>()))
            .section(curves(self))
            .section(confounds(self))
            .methods(&self.methods)
            .how_each_was_read(
                self.members
                    .iter()
                    .flat_map(|one| one.graphs.iter().map(|graph| (file_name(&one.name).to_owned(), graph))),
            )
    }
}

fn meaning(found: &Comparison) -> String {
    let (test, caution) = match &found.predictor {
        Some(name) => (format!("tested for a trend with {name}"), "that there is no trend"),
        None => ("compared between the groups".to_owned(), "that the groups are alike"),
    };
    format!(
        "Each network was summed up by a few measures, and each measure was {test}. A finding is an effect larger \
         than reshuffling the subjects would give (an adjusted p of at most {}), and the lack of one does not show \
         {caution}.",
        found.alpha
    )
}

/// Where a measure can be higher: the groups, or the predictor's two ends.
fn ends(found: &Comparison) -> Vec<String> {
    match &found.predictor {
        Some(name) => vec![format!("high {name}"), format!("low {name}")],
        None => found.groups.iter().map(|group| group.name.clone()).collect(),
    }
}

fn effects(found: &Comparison, values: &str) -> Section {
    // With more than two groups, the contrasts have the effects that can be drawn.
    let mut effects = Vec::new();
    for Test { metric, overall, higher_in, contrasts, .. } in &found.tests {
        effects.extend(contrasts.is_empty().then(|| ((*metric).to_owned(), &overall.estimate, higher_in)));
        let title = |contrast: &Contrast| format!("{metric}, {}", contrast.groups.join(" less "));
        effects.extend(contrasts.iter().map(|contrast| (title(contrast), &contrast.estimate, &contrast.higher_in)));
    }
    let (ends, names) = (ends(found), Axis::categories(effects.iter().map(|(name, ..)| name.as_str())));
    let scale = if found.predictor.is_some() { found.effect_name() } else { "Hedges' g" };
    let plot = Plot::new(Axis::linear(scale), names).mark_x(0.0, "");
    let plot = effects.iter().zip((0..).map(f64::from)).fold(plot, |plot, ((_, estimate, higher_in), y)| {
        let style = match ends.iter().position(|end| Some(end) == higher_in.as_ref()) {
            Some(end) => Style::series(end, format!("higher in {}", ends[end])),
            None => Style::plain(GREY).named("no finding"),
        };
        let interval = estimate.effect_interval.map(|ends| ends.map(|end| [end, y]));
        plot.segments(style.clone(), interval).points(style, estimate.effect.map(|effect| [effect, y]))
    });
    let sense = if found.groups.len() == 2 { format!(", {},", ends.join(" less ")) } else { String::new() };
    let means = if found.covariates.is_empty() || found.groups.is_empty() { "means" } else { "adjusted means" };
    let caption = format!("The {means}, and the tests. The effect is {}.{values}", found.effect_name());
    let section = found
        .notes
        .iter()
        .fold(Section::new("Effects"), Section::caution)
        .figure(format!("Each effect{sense} with its 95% interval. The dark line is no effect."), plot)
        .table(caption, found.test_table(&found.tests));
    found
        .contrast_table(&found.tests)
        .into_iter()
        .fold(section, |section, table| section.table("Each pair of groups.", table))
}

fn nodes(found: &Comparison) -> Section {
    let (mut section, findings) = (Section::new("Each node"), found.node_findings());
    if found.per_node.is_empty() {
        return section;
    }
    let (count, tests) = (counted(findings.len(), "finding"), counted(found.per_node.len(), "test"));
    section = section.text(format!("{count} among {tests} of nodes."));
    if !findings.is_empty() {
        section = section.table("The findings, the clearest first.", found.test_table(findings.iter().copied()));
    }
    if let Some(table) = found.contrast_table(findings) {
        section = section.folded_table("Each pair of groups, in those findings.", table);
    }
    section.folded_table("Every node.", found.test_table(&found.per_node))
}

/// The numbers of one group's members; with a predictor, of everyone.
fn members(found: &Comparison, group: usize) -> impl Iterator<Item = usize> + Clone {
    let name = found.groups.get(group).map(|group| &group.name);
    (0..found.members.len()).filter(move |&member| name.is_none() || found.members[member].group.as_ref() == name)
}

fn strip(found: &Comparison, test: &Test) -> Plot {
    let across = Axis::hidden().range(-0.6, found.groups.len() as f64 - 0.4);
    let plot = Plot::new(across, Axis::linear("")).title(test.metric).size(Size::Quarter);
    (0..found.groups.len()).fold(plot, |plot, group| {
        let jitter = |member: usize| group as f64 + (mix(member as u64) % 101) as f64 / 200.0 - 0.25;
        let points = members(found, group)
            .filter(|&member| !test.values[member].is_nan())
            .map(|member| [jitter(member), test.values[member]]);
        let level = [-0.4, 0.4].map(|end| [group as f64 + end, test.overall.means[group]]);
        plot.points(Style::series(group, &found.groups[group].name), points).segments(Style::plain(DARK), [level])
    })
}

fn scatter(found: &Comparison, test: &Test, predictor: &str) -> Plot {
    let points = found.predictor_values.iter().zip(&test.values).filter(|(_, y)| !y.is_nan()).map(|(&x, &y)| [x, y]);
    let plot = Plot::new(Axis::linear(predictor), Axis::linear("")).title(test.metric).size(Size::Quarter);
    plot.points(Style::plain(DARK), points)
}

fn curves(found: &Comparison) -> Section {
    let section = Section::new("Across thresholds");
    let Some((option, sweep)) = found.cut.sweep().filter(|_| found.cut.is_sweep()) else { return section };
    let plots = found.tests.iter().enumerate().filter(|(_, test)| test.was_made()).map(|(place, test)| {
        let plot =
            Plot::new(Axis::linear(option.replace('_', " ")), Axis::linear("")).title(test.metric).size(Size::Quarter);
        series(found).enumerate().fold(plot, |plot, (group, name)| {
            let steps = sweep.values().iter().enumerate().map(|(step, &x)| {
                let values: Vec<_> =
                    members(found, group).map(|member| found.members[member].values[step][place]).collect();
                let values = defined(&values);
                [x, mean(&values), sample_std(&values)]
            });
            let style = Style::series(group, name);
            let band = steps.clone().map(|[x, mean, spread]| [x, mean - spread, mean + spread]);
            plot.band(style.clone(), band).marked_line(style, steps.map(|[x, mean, _]| [x, mean]))
        })
    });
    section.figure("Each group's mean, with one standard deviation among its networks.", plots.collect::<Figure>())
}

fn confounds(found: &Comparison) -> Section {
    let row = |name: &str, one: &Difference| {
        let means = one.compared_means().iter().map(|&mean| mean.into());
        row![name].into_iter().chain(means).chain(row![significant(one.estimate.p, 2)]).collect()
    };
    let all = &found.confounds;
    let rows = [row("nodes", &all.nodes), row("density", &all.density), row("mean weight", &all.mean_weight)];
    let columns = ["mean of"].into_iter().chain(series(found)).chain(["p"]);
    Section::new("Size and density")
        .table("A difference in any of these could pass for a difference in shape.", Table::new(columns, rows))
}

/// The groups' names, or with a predictor one for everyone.
fn series(found: &Comparison) -> impl Iterator<Item = &str> {
    found.groups.iter().map(|group| group.name.as_str()).chain(found.groups.is_empty().then_some("all networks"))
}
