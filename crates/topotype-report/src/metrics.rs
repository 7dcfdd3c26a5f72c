//! The report of `metrics`.

use topotype::internal::text::{counted, listed, sentence};
use topotype::metrics::{Metric, Metrics};
use topotype::sweep::Swept;
use topotype::{Outcome, Table, row};

use crate::figure::{Axis, Bins, Figure, Plot, Size, Style};
use crate::measures::{NOTATION, behind, cited, definitions};
use crate::network::{degree_tail, tail_plot};
use crate::page::{Page, Section};
use crate::{Report, Subject};

const MEANING: &str = "Each metric is one number that describes a network's shape, and the tables say what each one \
                       measures. They are descriptions and not tests: they do not say whether a value is unusual.";
/// The most metrics side by side in a table, so that it fits a printed page: two whole families.
const MOST_COLUMNS: usize = 8;

impl Report for Metrics {
    fn page(&self, subject: Subject<'_>) -> Page {
        let mut section = self.remarks().fold(Section::new("Metrics"), Section::text);
        for table in self.tables() {
            let caption = match table.columns.iter().any(|column| column == "mean") {
                true => "The least, the greatest, the mean and the standard deviation over all n nodes, or all pairs.",
                false if self.sample.is_some() => NOTATION,
                false => "Values for the whole network.",
            };
            section = section.table(caption, defining(table));
        }
        let mut degrees = Section::new("Degrees");
        if let Some(graph) = subject.graph.filter(|graph| graph.edge_count() > 0) {
            let plot = tail_plot().points(Style::series(0, ""), degree_tail(graph.adjacency().degrees()));
            degrees = degrees.figure("The tail of the degrees, counted in neighbours and not normalised.", plot);
        }
        let verdict = format!("{} of the network.", counted(self.metrics.len(), "metric"));
        let page = Page::new(subject.titled("metrics"), verdict).meaning(MEANING).size_of(&self.graph);
        methods(self).into_iter().fold(page.section(section).section(degrees), Page::methods).how_read(&self.graph)
    }

    fn comparison(results: &[(String, Self)]) -> Page {
        let all = || results.iter().map(|(_, found)| found);
        let metrics = all().next().map_or(&[][..], |first| &first.metrics);
        let plots = metrics.iter().map(|metric| {
            let values: Vec<f64> = all().filter_map(|found| defined(found, metric)).collect();
            let plot = Plot::new(Axis::linear(""), Axis::hidden()).title(title(metric)).size(Size::Sixth);
            plot.histogram(Style::series(0, ""), &Bins::of(&values, 16))
        });
        let table = |metrics: &[Metric]| {
            let values = |found: &Metrics| Vec::from_iter(metrics.iter().map(|metric| found.get(metric.name).into()));
            let rows = results.iter().map(|(name, found)| [row![name.as_str()], values(found)].concat());
            Table::new(std::iter::once("network".into()).chain(metrics.iter().map(title)), rows)
        };
        let values = metrics.chunks(MOST_COLUMNS).fold(Section::new("Each network's values"), |section, metrics| {
            section.table(sentence(&listed(behind(names(metrics)).iter().map(|measure| measure.name))), table(metrics))
        });
        let histograms = Section::new("Over the networks")
            .figure("Each metric's histogram: how many of the networks have each value.", plots.collect::<Figure>());
        let verdict = format!("{} of {}.", counted(metrics.len(), "metric"), counted(results.len(), "network"));
        Page::new("metrics", verdict)
            .meaning(MEANING)
            .section(what_they_are(all().next()))
            .section(values)
            .section(histograms)
            .methods_of_each(&Vec::from_iter(results.iter().map(|(name, found)| (name.clone(), methods(found)))))
            .how_each_was_read(results.iter().map(|(name, found)| (name.clone(), &found.graph)))
    }
}

impl Report for Swept<Metrics> {
    fn page(&self, subject: Subject<'_>) -> Page {
        let (option, first) = (self.option.replace('_', " "), self.steps.first().map(|(_, first)| first));
        let metrics = first.map_or(&[][..], |first| &first.metrics);
        let plots = metrics.iter().map(|metric| {
            let curve = self.steps.iter().filter_map(|(threshold, found)| Some([*threshold, defined(found, metric)?]));
            let plot = Plot::new(Axis::linear(&option), Axis::linear("")).title(title(metric)).size(Size::Quarter);
            plot.marked_line(Style::series(0, ""), curve)
        });
        let verdict =
            format!("{} across {}.", counted(metrics.len(), "metric"), counted(self.steps.len(), "threshold"));
        let section = Section::new("Across thresholds")
            .figure(format!("Each metric against the {option}."), plots.collect::<Figure>());
        Page::new(subject.titled("metrics"), verdict)
            .meaning(
                "The weakest edges were dropped at each threshold, and what was left was measured. Most metrics change \
                 with the number of edges, so compare two networks only at the same density.",
            )
            .section(section.folded_table("As numbers", self.table().transposed()))
            .section(what_they_are(first))
            .swept(self, |found| &found.graph, methods)
    }
}

fn names(metrics: &[Metric]) -> impl Iterator<Item = &str> {
    metrics.iter().map(|metric| metric.name)
}

fn what_they_are(found: Option<&Metrics>) -> Section {
    let section =
        found.into_iter().flat_map(Metrics::remarks).fold(Section::new("What the metrics are"), Section::text);
    section.table(NOTATION, definitions(&behind(found.into_iter().flat_map(|found| names(&found.metrics)))))
}

/// A table whose rows are metrics or their families, with each measure's definition beside its first row.
fn defining(mut table: Table) -> Table {
    table.columns[0] = "metric".into();
    table.columns.push("what it is".into());
    let mut last = "";
    for row in &mut table.rows {
        let name = row[0].to_string();
        let measure = behind([name.as_str()]).pop().expect("a metric is in the table of measures");
        if measure.name == "degree" {
            row[0] = format!("{name} (normalised)").into();
        }
        row.push((measure.name != last).then_some(measure.definition).into());
        last = measure.name;
    }
    table
}

fn title(metric: &Metric) -> String {
    metric.uncertainty.map_or(metric.name.into(), |_| format!("{} ({})", metric.name, metric.kind()))
}

/// A metric's value in another result, unless it is undefined there.
fn defined(found: &Metrics, metric: &Metric) -> Option<f64> {
    found.get(metric.name).filter(|value| !value.is_nan())
}

fn methods(metrics: &Metrics) -> Vec<String> {
    let exactness = match (metrics.sample, metrics.seed) {
        (Some(sample), _) => {
            format!(
                "Estimates come from the paths that start at a random sample of {}. The seed was {}.",
                counted(sample.sources, "node"),
                sample.seed
            )
        }
        (None, Some(seed)) => format!("Values that are not marked otherwise are exact. The seed was {seed}."),
        (None, None) => "Every value is exact.".into(),
    };
    let sentences = [cited(&behind(names(&metrics.metrics))), exactness].into_iter().chain(metrics.remarks());
    vec![Vec::from_iter(sentences).join(" ")]
}
