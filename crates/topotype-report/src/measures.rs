//! What the pages that show metrics say of them.

use topotype::internal::text::listed;
use topotype::measure::{Measure, Selection};
use topotype::{Table, row};

/// How to read a definition, for the caption of a table that has some.
pub(crate) const NOTATION: &str = "The network has n nodes. A name that ends in _min, _max, _mean or _std is the \
                                   least, the greatest, the mean or the standard deviation over all nodes or pairs.";

/// The measures behind these metrics, each once. A user's own metric has none.
pub(crate) fn behind<'a>(metrics: impl IntoIterator<Item = &'a str>) -> Vec<&'static Measure> {
    let known: Vec<_> = metrics.into_iter().filter(|name| Selection::parse(&[name]).is_ok()).collect();
    Selection::parse(&known).map(|chosen| chosen.measures().to_vec()).unwrap_or_default()
}

/// A row for each measure, with its definition.
pub(crate) fn definitions(measures: &[&Measure]) -> Table {
    Table::new(["measure", "what it is"], measures.iter().map(|measure| row![measure.name, measure.definition]))
}

/// The measures and whom to cite for each, as a sentence for a paper.
pub(crate) fn cited(measures: &[&Measure]) -> String {
    let runs = measures.chunk_by(|a, b| a.reference == b.reference);
    let cite = |run: &[&Measure]| format!("{} ({})", listed(run.iter().map(|measure| measure.name)), run[0].reference);
    if measures.is_empty() {
        "We used measures of our own.".into()
    } else {
        format!("We measured {}.", listed(runs.map(cite)))
    }
}
