//! The report of `identify`.

mod classification;
mod several;

use topotype::base::table::Table;
use topotype::base::text::{counted, grouped, significant};
use topotype::identify::{Contrast, Fault, Robustness, Step, Verdict};
use topotype::{Graph, Topology, row};

use crate::figure::{Axis, Figure, GREY, Ink, Plot, Size, against, shares};
use crate::network::{Focus, Portrait, degree_tail, observed};
use crate::page::{Page, Section, percent, sentence};
use crate::{Report, Subject};

impl Report for Verdict {
    fn page(&self, subject: Subject<'_>) -> Page {
        let (verdict, rest) = self.headline.split_once(". ").unwrap_or((&self.headline, ""));
        let page = Page::new(subject.titled("identify"), sentence(verdict))
            .lead(rest)
            .fact("Nodes", grouped(self.graph.nodes))
            .fact(if self.graph.directed { "Arcs" } else { "Edges" }, grouped(self.graph.edges))
            .fact("Mean degree", significant(self.evidence.mean_degree(), 3))
            .fact("Closest type", self.closest.words())
            .section(pictures(self, subject.graph))
            .section(traits(self))
            .section(against_chance(self))
            .section(growth(self, subject.graph))
            .section(robustness(self))
            .methods(sentence(&self.what_was_analysed()))
            .how_read(&self.graph);
        methods(page, self)
    }

    fn comparison(results: &[(String, Self)]) -> Page {
        several::page(results)
    }
}

fn methods(page: Page, verdict: &Verdict) -> Page {
    let options = [
        verdict
            .power_law
            .as_ref()
            .map(|test| format!(" The power law was tested on {} bootstrap samples.", test.samples)),
        verdict.robustness.as_ref().map(|found| format!(" Each fault and rate was tried on {} copies.", found.repeats)),
    ];
    page.methods(format!(
        "Chance is {}. Cells come from Louvain's method, and the core is the best Borgatti-Everett split by degree. \
         A trait is present when it is both significant and large enough to matter.{} The seed was {}.",
        verdict.what_chance_is(),
        options.into_iter().flatten().collect::<String>(),
        verdict.analysis.seed
    ))
}

fn pictures(verdict: &Verdict, graph: Option<&Graph>) -> Section {
    use Topology::{Cellular, CorePeriphery, Random, ScaleFree};
    let section = Section::new("The network");
    let Some(graph) = graph.filter(|graph| graph.node_count() == verdict.places.len()) else { return section };
    let focus = match (verdict.has(Cellular), verdict.has(CorePeriphery), verdict.closest) {
        (_, true, CorePeriphery | ScaleFree) | (false, true, _) => Focus::Core,
        (true, ..) => Focus::Cells,
        (.., ScaleFree | CorePeriphery | Random) => Focus::Hubs,
        _ => Focus::Neighborhoods,
    };
    let portrait = Portrait { graph, places: &verdict.places, focus };
    let ((drawn, drawing), (ordered, matrix)) = (portrait.drawing(), portrait.matrix());
    section.figure(drawn, drawing).figure(ordered, matrix)
}

/// The types, those whose traits are present first and then the likeliest.
fn ranked(verdict: &Verdict) -> [Topology; 7] {
    let (mut order, chance) = (Topology::ALL, &verdict.probabilities);
    order.sort_by(|a, b| verdict.has(*b).cmp(&verdict.has(*a)).then(chance[b].total_cmp(&chance[a])));
    order
}

fn traits(verdict: &Verdict) -> Section {
    let order = ranked(verdict);
    let rows = order.map(|topology| {
        let judged = &verdict.traits[&topology];
        let doubt = if judged.close_call { " (a close call)" } else { "" };
        row![topology.words(), judged.present, format!("{}{doubt}", judged.sentence)]
    });
    let criteria = order.into_iter().flat_map(|topology| {
        verdict.traits[&topology].criteria.iter().map(move |one| {
            row![
                topology.words(),
                one.name,
                one.value,
                format!("{} {}", one.needs, significant(one.cutoff, 3)),
                one.margin >= 0.0
            ]
        })
    });
    let figures = verdict.figures().into_iter().map(|(name, text)| row![name, text]);
    Section::new("Traits")
        .table(
            "Each trait is judged on its own evidence, so a network may have several.",
            Table::new(["trait", "present", "evidence"], rows),
        )
        .figure(
            "How often generated networks with such evidence are of each pure type. These are not p-values.",
            shares(
                "probability",
                verdict.probabilities.iter().map(|(&topology, &p)| (Some(topology), topology.words(), p)),
            ),
        )
        .folded_table("What each trait needs", Table::new(["trait", "criterion", "value", "needs", "met"], criteria))
        .folded_table("Figures to cite", Table::new(["figure", "value"], figures))
}

fn against_chance(verdict: &Verdict) -> Section {
    let evidence = &verdict.evidence;
    let contrasts = [
        (if evidence.two_mode { "square clustering" } else { "mean clustering" }, &evidence.clustering),
        (if evidence.distance_estimated { "mean distance (estimated)" } else { "mean distance" }, &evidence.distance),
        ("dimension", &evidence.dimension),
        ("modularity", &evidence.modularity),
        ("stability of the cells", &evidence.stability),
        ("unevenness of degrees (CV²)", &evidence.unevenness),
        ("core fit", &evidence.core_fit),
        ("nodes that touch every tie", &evidence.cover),
    ];
    let plot = |(name, contrast): &(&str, &Contrast)| {
        let chance = if contrast.noise.is_some() { "correlated noise" } else { "chance samples" };
        against(&contrast.samples, contrast.observed, chance).title(*name)
    };
    let rows = contrasts.map(|(name, one)| row![name, one.observed, one.chance, one.spread, format!("{:+.1}", one.z)]);
    Section::new("Against chance")
        .figure(
            "Each value (the dark line) against its null distribution.",
            contrasts.iter().filter(|(_, contrast)| !contrast.samples.is_empty()).map(plot).collect::<Figure>(),
        )
        .folded_table("The same as numbers", Table::new(["value", "observed", "chance", "spread", "z"], rows))
}

fn growth(verdict: &Verdict, graph: Option<&Graph>) -> Section {
    let mut section = Section::new("Degrees and distances");
    if let Some(graph) = graph {
        let points = degree_tail(graph.ties().degrees().filter(|&degree| degree > 0));
        let most = points.last().map_or(1.0, |point| point[0]);
        let mut plot = Plot::new(Axis::log("degree"), Axis::log("share of nodes with at least this"));
        let floor = 1.0 / verdict.evidence.nodes as f64;
        plot = plot.line(
            Ink::plain(GREY).named("a random graph").dashed(),
            poisson_tail(verdict.evidence.mean_degree(), floor),
        );
        let mut caption = "The tail of the degrees.".to_owned();
        if let Some(law) = verdict.tail.filter(|_| verdict.has(Topology::ScaleFree) || verdict.power_law.is_some()) {
            let (cutoff, share) = (law.cutoff as f64, law.tail_nodes as f64 * floor);
            let degrees = (0..=20).map(|step| cutoff * (most / cutoff).powf(f64::from(step) / 20.0));
            let line =
                degrees.map(|degree| [degree, share * ((degree - 0.5) / (cutoff - 0.5)).powf(1.0 - law.exponent)]);
            plot = plot.line(
                Ink::of(Topology::ScaleFree).named("the best power law"),
                line.filter(|point| point[1] > floor / 10.0),
            );
            let test = verdict.power_law.as_ref().map_or("not tested".into(), ToString::to_string);
            caption += &format!(
                " The best power law has exponent {:.2} ± {:.2} from degree {} up ({}), and is {test}.",
                law.exponent,
                law.standard_error,
                law.cutoff,
                counted(law.tail_nodes, "node")
            );
        }
        section = section.figure(caption, plot.points(observed(), points));
    }
    let sizes = &verdict.balls.sizes;
    let balls =
        (0..).map(f64::from).zip(sizes).step_by(sizes.len().div_ceil(60).max(1)).map(|(steps, &size)| [steps, size]);
    let plot = Plot::new(Axis::linear("steps"), Axis::log("nodes reached")).marked_line(observed(), balls);
    section.figure("How many nodes lie within a number of steps, on average. In a small world the line climbs straight; on a ring or a map it bends early.", plot)
}

/// The tail of a Poisson distribution without its zeros, down to a share of `floor`.
fn poisson_tail(mean: f64, floor: f64) -> Vec<[f64; 2]> {
    let (mut log_chance, mut left, mut points) = (-mean, 1.0 - (-mean).exp(), Vec::new());
    let whole = left;
    for degree in (1..).map(f64::from) {
        if left < floor * whole / 2.0 {
            break;
        }
        points.extend((left < 0.9999 * whole || degree >= mean / 2.0).then_some([degree, left / whole]));
        log_chance += (mean / degree).ln();
        left -= log_chance.exp().max(f64::from(degree > mean) * 1e-12);
    }
    points
}

fn robustness(verdict: &Verdict) -> Section {
    let section = Section::new("Under measurement error");
    let Some(found) = &verdict.robustness else { return section };
    let present = |topology: Topology| f64::from(verdict.has(topology));
    let closest = |topology: Topology| f64::from(verdict.closest == topology);
    let flips = found.flips.iter().map(|flip| {
        let change = ["loses", "gains", "is closest to"][flip.change as usize];
        row![flip.fault.name().replace('-', " "), percent(flip.rate, 0), format!("{change} {}", flip.topology.words())]
    });
    let section = if found.flips.is_empty() {
        section.text("No trait changes at any rate tried, nor does the closest type.")
    } else {
        section
    };
    section
        .table(
            "The lowest rate at which most damaged copies change.",
            Table::new(["fault", "rate", "the network"], flips),
        )
        .figure(
            "The share of damaged copies that have each trait.",
            damage(found, present, |step, one| step.traits[&one]),
        )
        .figure("The share that are closest to each type.", damage(found, closest, |step, one| step.closest[&one]))
}

/// For each fault, a share against its rate, for the types that ever have any.
fn damage(found: &Robustness, intact: impl Fn(Topology) -> f64, share: fn(&Step, Topology) -> f64) -> Figure {
    let seen = |&one: &Topology| intact(one) > 0.0 || found.steps.iter().any(|step| share(step, one) > 0.0);
    let plots = Fault::ALL.into_iter().map(|fault| {
        let plot = Plot::new(Axis::percent("rate"), Axis::percent("").range(-0.05, 1.05));
        Topology::ALL.into_iter().filter(seen).fold(
            plot.title(fault.name().replace('-', " ")).size(Size::Quarter),
            |plot, one| {
                let steps =
                    found.steps.iter().filter(|step| step.fault == fault).map(|step| [step.rate, share(step, one)]);
                plot.marked_line(Ink::of(one), std::iter::once([0.0, intact(one)]).chain(steps))
            },
        )
    });
    plots.collect()
}
