//! What the arcs show: levels, the bow-tie and motifs.

use topotype::algo::bow_tie::Part;
use topotype::algo::triads::{TRIADS, UNCONNECTED};
use topotype::identify::{Motif, MotifProfile, Representation, Verdict};
use topotype::internal::text::{counted, grouped, significant};
use topotype::{Graph, Table, row};

use crate::figure::{Axis, Figure, GREY, Plot, SERIES, Style, TriadSketch, shares};
use crate::network::by_level;
use crate::page::Section;

/// A layered network, drawn by level.
pub(super) fn levels(verdict: &Verdict, graph: Option<&Graph>) -> Section {
    let section = Section::new("Levels");
    let is_layered = verdict.further_traits.get("layered").is_some_and(|layered| layered.present);
    match (&verdict.directed, graph) {
        (Some(directed), Some(graph)) if is_layered && graph.node_count() == directed.positions.len() => {
            let (caption, layers) = by_level(graph, &directed.positions);
            section.figure(caption, layers)
        }
        _ => section,
    }
}

pub(super) fn section(verdict: &Verdict) -> Section {
    let mut section = Section::new("Along the arcs");
    let Some(directed) = &verdict.directed else { return section };
    if let Some(profile) = &directed.motifs {
        section = motifs(section, profile);
    }
    let Some(bow_tie) = &directed.bow_tie else { return section };
    section.figure(
        "The share of the nodes in each part of the bow-tie.",
        shares("nodes", Part::ALL.into_iter().map(|part| (None, part.name(), bow_tie[part.name()]))),
    )
}

fn motifs(section: Section, profile: &MotifProfile) -> Section {
    let sketches = profile.triads.iter().zip(&TRIADS[UNCONNECTED..]).map(|(motif, &triad)| {
        let note = format!("{}, against {}", grouped(motif.count as usize), significant(motif.null_mean, 3));
        TriadSketch { triad, note, style: style(motif) }
    });
    let names = profile.triads.iter().map(|motif| motif.name);
    let plot = Plot::new(Axis::linear("scaled z").range(-1.0, 1.0), Axis::categories(names));
    let bars = profile.triads.iter().enumerate();
    let plot = bars.fold(plot, |plot, (place, motif)| plot.bars(style(motif), [(place, motif.profile)]));
    let rows = profile.triads.iter().map(|motif| {
        row![motif.name, motif.code, motif.count as usize, motif.null_mean, motif.null_std, format!("{:+.1}", motif.z)]
    });
    let caption = format!(
        "Each connected triad's count, against the mean of {} that keep every node's degrees and returned arcs.",
        counted(profile.samples, "rewiring")
    );
    section
        .figure(caption, sketches.collect::<Figure>())
        .folded_table("The triads as numbers", Table::new(["triad", "code", "count", "null mean", "sd", "z"], rows))
        .figure("The motif profile: the triads' z-scores, scaled to unit length so that networks compare.", plot)
}

fn style(motif: &Motif) -> Style {
    match motif.representation {
        Representation::Over => Style::plain(SERIES[0]).named("over-represented"),
        Representation::Under => Style::plain(SERIES[5]).named("under-represented"),
        Representation::Ordinary => Style::plain(GREY).named("neither"),
    }
}
