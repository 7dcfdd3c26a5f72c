//! The report of the study of types.

use topotype::Topology;
use topotype::internal::text::{grouped, percent, significant};
use topotype::row;
use topotype::{Cell, Table};
use topotype_study::learn::FOLDS;
use topotype_study::types::{Contrast, Evaluation, FEATURES, Point, RING_NODES, Sensitivity, Study, Variability};

use crate::figure::{Axis, Bins, Drawing, Figure, Heat, Plot, SERIES, Size, Style};
use crate::page::{Page, Section, file_name};
use crate::{Report, Subject};

impl Report for Study {
    fn page(&self, _: Subject<'_>) -> Page {
        let quick = if self.quick { ", quick" } else { "" };
        let mut page = Page::new(format!("study types · {}{quick}", file_name(&self.design)), self.verdict())
            .meaning(
                "Many networks were generated, by several algorithms for each type, and a classifier tried to tell \
                 them apart by their metrics alone. Types that it tells apart are separable, and a type is stable only \
                 if it cannot tell which algorithm made a network.",
            )
            .fact("Networks", grouped(self.networks))
            .fact("Settings of the algorithms", grouped(self.settings));
        for found in self.evaluations().take(2) {
            if let Some(error) = found.mean_between_types(balanced) {
                page = page.fact(format!("Error, {}", found.classifier.words()), percent(error, 2));
            }
        }
        if let Some(error) = self.headline.mean_between_types(|contrast| contrast.published) {
            page = page.fact("Published error", percent(error, 2));
        }
        page.section(types(self))
            .section(separability(self))
            .section(stability(self))
            .section(density(self))
            .section(gain(self))
            .section(p_values(self))
            .section(profiles(self))
            .methods(format!(
                "The design was {}{quick}, and the seed {}. Each network is described by the first {FEATURES} \
                 metrics. Errors come from {FOLDS}-fold cross-validation: stratified, as in the paper, or grouped, so \
                 that no setting is both learnt and tested. Scaling is learnt inside the fold. Classes weigh the \
                 same, and a classifier learns from at most {} rows of each; every tree of the ensemble draws its \
                 own. The balanced error is the mean of the classes' errors. The naive Bayes classifiers read each \
                 metric as a count from 0 to 10 over its training range.",
                file_name(&self.design),
                self.seed,
                grouped(self.cap)
            ))
            .methods("The study follows Airoldi and Carley (2005), whose tables and figures are those named above.")
    }
}

fn balanced(contrast: &Contrast) -> Option<f64> {
    Some(contrast.stratified.balanced_error)
}

fn types(study: &Study) -> Section {
    let rings = study.types.iter().zip(&study.rings).map(|(&topology, edges)| {
        let style = Style::of(topology).named("");
        Drawing::ring(RING_NODES, edges.clone()).style(style).title(topology.words()).size(Size::Sixth)
    });
    let scatter = |plot: Plot, place: fn(&Point) -> [f64; 2]| {
        let by_type = study.plane.chunk_by(|a, b| a.topology == b.topology);
        by_type.fold(plot, |plot, points| plot.points(Style::of(points[0].topology), points.iter().map(place)))
    };
    let planes = [
        scatter(Plot::new(Axis::linear("density"), Axis::linear("mean clustering")), |p| [p.density, p.clustering]),
        scatter(Plot::new(Axis::linear("first discriminant"), Axis::linear("second discriminant")), |p| p.place),
    ];
    let rows =
        study.algorithms.iter().map(|one| row![one.name.as_str(), one.topology.words(), one.settings, one.networks]);
    Section::new("The types")
        .figure("A small network of each type, drawn on a ring (the paper's Figure 2).", rings.collect::<Figure>())
        .types(study.types.iter().map(|topology| topology.words()))
        .figure(
            "Some of the study's networks in a plane (Figure 1): by two metrics, and by the two combinations of all \
             their ranks that part the types best.",
            Figure::from_iter(planes),
        )
        .folded_table("What was sampled", Table::new(["algorithm", "type", "settings", "networks"], rows))
}

/// The paper's Table 4, of one figure of each contrast.
fn table_4(study: &Study, found: &Evaluation, figure: fn(&Contrast) -> Option<f64>) -> Heat {
    let cells = study.types.iter().flat_map(|&row| study.types.iter().map(move |&column| (row, column)));
    let errors: Vec<_> = cells.map(|(row, column)| found.cell(row, column).and_then(figure)).collect();
    let names = || study.types.iter().map(|topology| topology.words());
    let text = |place: usize| errors[place].map_or_else(String::new, |error| format!("{:.1}", 100.0 * error));
    // Rounded as it is written, so that a cell that reads 0.0 is palest.
    let values = errors.iter().map(|error| error.map_or(f64::NAN, |error| (1000.0 * error).round()));
    Heat::new(study.types.len(), values.collect()).up_to(500.0).labelled(names(), names(), text).size(Size::Third)
}

fn error_table<'a>(first: &str, contrasts: impl Iterator<Item = (String, &'a Contrast)> + Clone) -> Table {
    let published = contrasts.clone().any(|(_, contrast)| contrast.published.is_some());
    let rows = contrasts.map(|(name, Contrast { stratified, grouped, published: figure, .. })| {
        let [balanced, plain] = [stratified.balanced_error, stratified.error].map(|error| percent(error, 2));
        let grouped = grouped.as_ref().map(|scores| percent(scores.balanced_error, 2));
        let mut row = row![name, balanced, grouped, plain, format!("{:.3}", stratified.roc_area)];
        row.extend(published.then(|| Cell::from(figure.map(|error| percent(error, 2)))));
        row
    });
    let columns = [first, "balanced error", "grouped folds", "plain error", "ROC area", "published"];
    Table::new(columns.into_iter().take(5 + usize::from(published)), rows)
}

fn separability(study: &Study) -> Section {
    let (mut section, found) = (Section::new("Separability"), &study.headline);
    let (Some(hardest), Some(all)) = (found.hardest(), &found.all_types) else { return section };
    let pair = |[a, b]: [Topology; 2]| format!("{} and {}", a.words(), b.words());
    section = section.text(match hardest.contrast.stratified.balanced_error {
        0.0 => format!("The {} never takes one type of a pair for the other.", found.classifier.words()),
        error => format!(
            "For the {}, the hardest pair is {}, with a balanced error of {}. A guess would be wrong half of the time.",
            found.classifier.words(),
            pair(hardest.types),
            percent(error, 2)
        ),
    });
    let mut maps: Vec<_> =
        study.evaluations().map(|one| table_4(study, one, balanced).title(one.classifier.words())).collect();
    if hardest.contrast.published.is_some() {
        maps.insert(maps.len().min(2), table_4(study, found, |contrast| contrast.published).title("published"));
        section = section.text(
            "The published figures are plain errors of a Poisson naive Bayes, on metrics from another program and on \
             classes of very unequal size. Naive Bayes gives each type one centre, though a type's networks range from \
             sparse to dense, so its errors show what that classifier can do, and not how far the types overlap.",
        );
    }
    let (sizes, counts) = (all.stratified.confusion.sizes(), all.stratified.confusion.0.concat());
    let shares = counts.iter().enumerate().map(|(place, &count)| count as f64 / sizes[place / sizes.len()] as f64);
    let names = || study.types.iter().map(|topology| topology.words());
    let confusion = Heat::new(sizes.len(), shares.collect()).labelled(names(), names(), |place| grouped(counts[place]));
    section = section
        .figure(
            "Balanced error in percent (the paper's Table 4). Off the diagonal, a low error means separable types. The \
             diagonal is among one type's algorithms, where a low error means an unstable type.",
            Figure::from_iter(maps),
        )
        .table("Mean errors over the pairs of types; the last two columns are balanced errors too.", study.comparison())
        .figure("All types at once: networks by true type (rows) and by the type given (columns).", confusion);
    study.evaluations().fold(section, |section, found| {
        let pairs = found.separability.iter().map(|one| (pair(one.types), &one.contrast));
        section.folded_table(format!("Every pair: {}", found.classifier.words()), error_table("types", pairs))
    })
}

fn stability(study: &Study) -> Section {
    let table = |found: &Evaluation| {
        let sets = found.stability.iter().map(|one| {
            let whole = format!("{}: {} algorithms", one.topology.words(), one.algorithms.len());
            (if one.whole { whole } else { format!("\u{2003}{}", one.algorithms.join(" and ")) }, &one.contrast)
        });
        error_table("algorithms", sets)
    };
    let section = Section::new("Stability");
    if study.headline.stability.is_empty() {
        return section;
    }
    let section = section
        .text(
            "A type is stable if its algorithms cannot be told apart: an error of 50% between two, or 67% among \
             three. A low error means that what one finds for the type may hang on the algorithm, or on the settings \
             that were tried.",
        )
        .table(
            format!("Errors of the {} (Table 3, and Table 4's diagonal).", study.headline.classifier.words()),
            table(&study.headline),
        );
    study.others.iter().fold(section, |section, found| {
        section.folded_table(format!("The same: {}", found.classifier.words()), table(found))
    })
}

fn density(study: &Study) -> Section {
    let pairs = study.headline.separability.iter().enumerate().filter(|(_, pair)| !pair.by_density.is_empty());
    let bands = study.evaluations().flat_map(|found| &found.separability).flat_map(|pair| &pair.by_density);
    let [densest, worst] = bands.fold([0.0, 0.01], |[x, y], band| [band.density[1].max(x), band.balanced_error.max(y)]);
    let plots = pairs.map(|(place, pair)| {
        let plot = Plot::new(Axis::linear("density").range(0.0, densest), Axis::percent("").range(0.0, 1.05 * worst));
        let plot = plot.title(pair.types.map(Topology::words).join(" and ")).size(Size::Quarter);
        study.evaluations().enumerate().fold(plot, |plot, (index, found)| {
            let bands = found.separability[place].by_density.iter();
            let points = bands.map(|band| [band.density[0].midpoint(band.density[1]), band.balanced_error]);
            plot.marked_line(Style::series(index, found.classifier.words()), points)
        })
    });
    let caption = "Balanced error among the networks in each band of density that both types reach. The classifiers \
                   learnt from all densities.";
    Section::new("Separability by density").figure(caption, plots.collect::<Figure>())
}

fn gain(study: &Study) -> Section {
    let (section, gains) = (Section::new("Which metrics tell"), &study.information_gain);
    if gains.is_empty() {
        return section;
    }
    let most = (study.types.len() as f64).log2();
    let extreme = |metric: &str| metric.ends_with("_min") || metric.ends_with("_max");
    let plots = gains.chunks(gains.len().div_ceil(3)).map(|gains| {
        let bars =
            |kind| (0..gains.len()).filter(move |&at| extreme(gains[at].metric) == kind).map(|at| (at, gains[at].bits));
        Plot::new(Axis::linear("bits").range(0.0, most), Axis::categories(gains.iter().map(|gain| gain.metric)))
            .size(Size::Third)
            .bars(Style::plain(SERIES[1]).named("a minimum or maximum"), bars(true))
            .bars(Style::plain(SERIES[0]).named("any other"), bars(false))
    });
    let extremes = gains.iter().take(10).filter(|gain| extreme(gain.metric)).count();
    section
        .text(format!(
            "The type holds {most:.2} bits, and {} alone gives {:.2}. Of the ten most telling metrics, minima and \
             maxima make up {extremes}.",
            gains[0].metric, gains[0].bits
        ))
        .figure(
            "Each metric's information gain about the type, with the types weighing the same.",
            plots.collect::<Figure>(),
        )
}

fn p_values(study: &Study) -> Section {
    let section = Section::new("The p-value of clustering");
    if study.clustering_p.is_empty() {
        return section;
    }
    let section = section.text(
        "An analyst tunes an algorithm to a network's size and density, and asks how often its samples are as \
         clustered. If the type alone mattered, the curves in each panel would be one. Each algorithm keeps the \
         design's settings that come nearest to a common density.",
    );
    let rows = study.clustering_p.iter().flat_map(|found| {
        found.nulls.iter().enumerate().map(|(own, null)| {
            let others = (0..null.p.len()).filter(|&at| at != own);
            let others = others.map(|at| format!("{:.3} under {}", null.p[at], found.nulls[at].algorithm));
            let [density, critical] = [null.density, null.critical].map(|value| significant(value, 3));
            row![null.algorithm.as_str(), density, critical, others.collect::<Vec<_>>().join("; ")]
        })
    });
    let table = Table::new(["algorithm", "density", "clustering at p = 0.05", "the same clustering has p ="], rows);
    let caption =
        |found: &Sensitivity| format!("The p-value of a mean clustering, under each {} algorithm.", found.topology);
    let section =
        study.clustering_p.iter().fold(section, |section, found| section.figure(caption(found), p_curves(found)));
    section.table("A clustering that is just significant under one algorithm, tested against the others.", table)
}

fn p_curves(found: &Sensitivity) -> Plot {
    let plot = Plot::new(Axis::linear("mean clustering"), Axis::linear("p").range(0.0, 1.0)).mark_y(0.05, "");
    found.nulls.iter().enumerate().fold(plot.title(found.topology.words()).size(Size::Third), |plot, (index, null)| {
        let values = null.values.iter().step_by(null.values.len().div_ceil(100)).chain(null.values.last());
        plot.line(Style::series(index, &null.algorithm), values.map(|&value| [value, null.p_of(value)]))
    })
}

fn profiles(study: &Study) -> Section {
    let section = Section::new("Variability profiles").text(
        "Each metric's histogram under each algorithm of a type (the paper's Figures 3 to 5). A spike is a metric that \
         an algorithm leaves no freedom.",
    );
    study.profiles.iter().fold(section, |section, profile| {
        let telling = profile
            .gains
            .first()
            .map(|gain| format!(": {} says most about the algorithm, {:.2} bits", gain.metric, gain.bits));
        section
            .folded_figure(format!("{}{}", profile.topology.words(), telling.unwrap_or_default()), histograms(profile))
    })
}

fn histograms(profile: &Variability) -> Figure {
    let plots = profile.metrics.iter().map(|(metric, spreads)| {
        let plot = Plot::new(Axis::linear(""), Axis::hidden()).title(*metric).size(Size::Sixth);
        profile.algorithms.iter().zip(spreads).enumerate().fold(plot, |plot, (index, (name, spread))| {
            plot.histogram(Style::series(index, name), &Bins { range: spread.range, heights: spread.shares.clone() })
        })
    });
    plots.collect()
}
