//! The report of `metrics`.

use topotype::Table;
use topotype::internal::text::counted;
use topotype::metrics::{Metric, Metrics};
use topotype::sweep::Swept;

use crate::figure::{Axis, Bins, Figure, Plot, Size, Style};
use crate::network::{degree_tail, tail_plot};
use crate::page::{Page, Section};
use crate::{Report, Subject};

impl Report for Metrics {
    fn page(&self, subject: Subject<'_>) -> Page {
        let mut section = Section::new("Metrics");
        if let Some(graph) = subject.graph.filter(|graph| graph.edge_count() > 0) {
            let plot = tail_plot().points(Style::series(0, ""), degree_tail(graph.adjacency().degrees()));
            section = section.figure("The tail of the degrees.", plot);
        }
        for table in self.tables() {
            let is_by_family = table.columns.iter().any(|column| column == "mean");
            section =
                section.table(if is_by_family { "Over the nodes, or pairs." } else { "The network's values." }, table);
        }
        let page =
            Page::new(subject.titled("metrics"), format!("{} of the network.", counted(self.metrics.len(), "metric")));
        page.size_of(&self.graph).section(section).methods(method(self)).how_read(&self.graph)
    }

    fn comparison(results: &[(String, Self)]) -> Page {
        let all = || results.iter().map(|(_, found)| found);
        let metrics = all().next().map_or(&[][..], |first| &first.metrics);
        let plots = metrics.iter().map(|metric| {
            let values: Vec<f64> = all().filter_map(|found| defined(found, metric)).collect();
            let plot = Plot::new(Axis::linear(""), Axis::hidden()).title(title(metric)).size(Size::Sixth);
            plot.histogram(Style::series(0, ""), &Bins::of(&values, 16))
        });
        let rows = results.iter().map(|(name, found)| {
            std::iter::once(name.as_str().into())
                .chain(metrics.iter().map(|metric| found.get(metric.name).into()))
                .collect()
        });
        let table = Table::new(std::iter::once("network".into()).chain(metrics.iter().map(title)), rows);
        let section =
            Section::new("Metrics").figure("Each metric's histogram over the networks.", plots.collect::<Figure>());
        let verdict = format!("{} of {}.", counted(metrics.len(), "metric"), counted(results.len(), "network"));
        let page = Page::new("metrics", verdict).section(section.table("Each network's values.", table));
        all().max_by_key(|found| found.sample.is_some()).map(method).into_iter().fold(page, Page::methods)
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
        first
            .map(method)
            .into_iter()
            .fold(Page::new(subject.titled("metrics"), verdict).section(section), Page::methods)
    }
}

fn title(metric: &Metric) -> String {
    metric.uncertainty.map_or(metric.name.into(), |_| format!("{} ({})", metric.name, metric.kind()))
}

/// A metric's value in another result, unless it is undefined there.
fn defined(found: &Metrics, metric: &Metric) -> Option<f64> {
    found.get(metric.name).filter(|value| !value.is_nan())
}

fn method(metrics: &Metrics) -> String {
    let exactness = match (metrics.sample, metrics.seed) {
        (Some(sample), _) => {
            format!("Estimates come from {}. The seed was {}.", counted(sample.sources, "source"), sample.seed)
        }
        (None, Some(seed)) => format!("Values that are not marked otherwise are exact. The seed was {seed}."),
        (None, None) => "Every value is exact.".into(),
    };
    std::iter::once(exactness).chain(metrics.remarks()).collect::<Vec<_>>().join(" ")
}
