//! The report of `identify`.

mod classification;
mod directed;
mod robustness;
mod several;
mod swept;
mod weights;

use topotype::Table;
use topotype::glossary::meaning_of;
use topotype::identify::{Contrast, Verdict};
use topotype::internal::sides;
use topotype::internal::text::{counted, grouped, sentence, significant};
use topotype::{Graph, Topology, row};

use crate::figure::{Axis, Figure, GREY, Plot, Style, against, shares};
use crate::network::{Focus, Portrait, Web, degree_tail, poisson_tail, tail_plot};
use crate::page::{Page, Section};
use crate::{Report, Subject};

impl Report for Verdict {
    fn page(&self, subject: Subject<'_>) -> Page {
        let analysed = self.cut.as_ref().map(|cut| &cut.graph).or(subject.graph);
        // The traits are the verdict, and the closest type sums them up.
        let (found, closest) = self.headline.split_at(self.headline.find(" Closest pure type").unwrap_or(0));
        let page = Page::new(subject.titled("identify"), found).meaning(self.meaning()).lead(closest.trim_start());
        let page = facts(page, self)
            .section(directed::levels(self, subject.graph))
            .section(pictures(self, analysed))
            .section(traits(self))
            .section(directed::section(self))
            .section(weights::section(self, subject.graph))
            .section(weights::rich_club(self))
            .section(crate::blocks::attributes(&self.attributes, "communities"))
            .section(against_nulls(self))
            .section(growth(self, analysed))
            .section(robustness::section(self))
            .methods(format!("The network had {}.", self.what_was_analysed()))
            .how_read(&self.graph);
        self.methods().into_iter().fold(page, Page::methods)
    }

    fn comparison(results: &[(String, Self)]) -> Page {
        several::page(results)
    }
}

/// The network's size, and that of the part which was judged.
fn facts(page: Page, verdict: &Verdict) -> Page {
    let (mut page, evidence) = (page.size_of(&verdict.graph), &verdict.evidence);
    if let Some(cut) = &verdict.cut {
        page = page.fact("Strongest edges, analysed", grouped(cut.edges));
    } else if verdict.graph.directed {
        page = page.fact("Edges, ignoring direction", grouped(evidence.edges));
    }
    let mut mean_degree = if verdict.cut.is_some() { "Their mean degree" } else { "Mean degree" }.to_owned();
    if verdict.analysis.isolated > 0 {
        page = page.fact("Isolated nodes, left out", grouped(verdict.analysis.isolated));
        mean_degree += &format!(" over the other {}", grouped(evidence.nodes));
    }
    page.fact(mean_degree, significant(evidence.mean_degree(), 3)).fact("Closest type", verdict.closest.words())
}

fn pictures(verdict: &Verdict, graph: Option<&Graph>) -> Section {
    use Topology::{Cellular, CorePeriphery, Random, ScaleFree};
    let section = Section::new(if verdict.cut.is_some() { "The strongest edges" } else { "The network" });
    let Some(graph) = graph.filter(|graph| graph.node_count() == verdict.places.len()) else { return section };
    let focus = match (verdict.has(Cellular), verdict.has(CorePeriphery), verdict.closest) {
        (_, true, CorePeriphery | ScaleFree) | (false, true, _) => Focus::Core,
        (true, ..) => Focus::Communities,
        (.., ScaleFree | CorePeriphery | Random) => Focus::Hubs,
        _ => Focus::Neighborhoods,
    };
    let sides = verdict.evidence.two_mode.then(|| sides(graph)).flatten();
    let portrait = Portrait { graph, places: &verdict.places, sides: sides.as_deref(), focus };
    let (drawn, drawing) = portrait.drawing();
    let matrices = match &sides {
        Some(sides) => {
            let web = Web { graph, sides, places: &verdict.places };
            let mut both = vec![web.by_nesting(), web.by_module(verdict.has(Cellular))];
            // The order that shows the network's trait comes first.
            both.rotate_left(usize::from(verdict.has(Cellular)));
            both
        }
        None => vec![portrait.matrix()],
    };
    matrices.into_iter().fold(section.figure(drawn, drawing), |section, (order, matrix)| section.figure(order, matrix))
}

fn traits(verdict: &Verdict) -> Section {
    let rows = verdict.every_trait().map(|(name, judged)| {
        let doubt = if judged.close_call { " (a close call)" } else { "" };
        row![name, judged.present, sentence(meaning_of(name)), sentence(&format!("{}{doubt}", judged.sentence))]
    });
    let criteria = verdict.every_trait().flat_map(|(name, judged)| {
        judged.criteria.iter().map(move |one| {
            let [value, needs] = one.in_words();
            row![name, one.name, value, needs, one.margin >= 0.0]
        })
    });
    let figures = verdict.figures().into_iter().map(|(name, text)| row![name, text]);
    Section::new("Traits")
        .table(
            "Each trait is judged on its own evidence, so a network may have several. Every “no” begins with its \
             reason.",
            Table::new(["trait", "present", "what it means", "evidence"], rows),
        )
        .folded_table("What each trait needs", Table::new(["trait", "criterion", "found", "needed", "met"], criteria))
        .figure(
            "How often generated networks with such evidence are of each pure type. These are not p-values.",
            shares(
                "probability",
                verdict.probabilities.iter().map(|(&topology, &p)| (Some(topology), topology.words(), p)),
            ),
        )
        .table("Figures that papers often cite.", Table::new(["figure", "value"], figures))
}

fn against_nulls(verdict: &Verdict) -> Section {
    let evidence = &verdict.evidence;
    let distance = if evidence.distance_estimated { "mean distance (estimated)" } else { "mean distance" };
    let contrasts = [
        (if evidence.two_mode { "square clustering" } else { "mean clustering" }, Some(&evidence.clustering)),
        (distance, Some(&evidence.distance)),
        ("width", evidence.width.as_ref()),
        ("dimension", Some(&evidence.dimension)),
        (if evidence.two_mode { "two-mode modularity" } else { "modularity" }, Some(&evidence.modularity)),
        ("agreement of searches", Some(&evidence.stability)),
        ("degree CV²", Some(&evidence.degree_cv2)),
        ("core fit", evidence.core_fit.as_ref()),
        ("nodes that touch every edge", Some(&evidence.cover)),
    ];
    let contrasts: Vec<_> = contrasts.into_iter().filter_map(|(name, contrast)| Some((name, contrast?))).collect();
    let plot = |(name, contrast): &(&str, &Contrast)| {
        let null = if contrast.noise.is_some() { "correlated noise" } else { "null samples" };
        against(&contrast.samples, contrast.observed, null).title(*name)
    };
    let rows = contrasts
        .iter()
        .map(|&(name, one)| row![name, one.observed, one.null_mean, one.spread, format!("{:+.1}", one.z)]);
    Section::new("Against the null models")
        .figure(
            format!(
                "Each value (the dark line) against its null distribution: what the null samples gave. A line far \
                 outside that is more than they explain. The samples are {}.",
                verdict.what_the_nulls_are()
            ),
            contrasts.iter().filter(|(_, contrast)| !contrast.samples.is_empty()).map(plot).collect::<Figure>(),
        )
        .folded_table("The same as numbers", Table::new(["value", "observed", "null mean", "sd", "z"], rows))
}

/// The tail of the degrees, with its caption.
fn degrees(verdict: &Verdict, graph: &Graph) -> (String, Plot) {
    let points = degree_tail(graph.adjacency().degrees().filter(|&degree| degree > 0));
    let most = points.last().map_or(1.0, |point| point[0]);
    let mut plot = tail_plot();
    let floor = 1.0 / verdict.evidence.nodes as f64;
    plot = plot
        .line(Style::plain(GREY).named("a random graph").dashed(), poisson_tail(verdict.evidence.mean_degree(), floor));
    let mut caption = "The tail of the degrees. Points far to the right of the dashed line are hubs.".to_owned();
    if let Some(law) = verdict.tail.filter(|_| verdict.has(Topology::ScaleFree) || verdict.power_law.is_some()) {
        let (cutoff, share) = (law.cutoff as f64, law.tail_nodes as f64 * floor);
        let degrees = (0..=20).map(|step| cutoff * (most / cutoff).powf(f64::from(step) / 20.0));
        let line = degrees.map(|degree| [degree, share * ((degree - 0.5) / (cutoff - 0.5)).powf(1.0 - law.exponent)]);
        plot = plot.line(
            Style::of(Topology::ScaleFree).named("the best power law"),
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
    (caption, plot.points(Style::observed(), points))
}

fn growth(verdict: &Verdict, graph: Option<&Graph>) -> Section {
    let mut section = Section::new("Degrees and distances");
    if let Some((caption, plot)) = graph.map(|graph| degrees(verdict, graph)) {
        section = section.figure(caption, plot);
    }
    let sizes = &verdict.balls.sizes;
    let balls =
        (0..).map(f64::from).zip(sizes).step_by(sizes.len().div_ceil(60).max(1)).map(|(steps, &size)| [steps, size]);
    let plot = Plot::new(Axis::linear("steps"), Axis::log("nodes reached")).marked_line(Style::observed(), balls);
    let caption = "How many nodes lie within a number of steps, on average. In a small world the line climbs \
                   straight; on a ring or a map it bends early.";
    section.figure(caption, plot)
}
