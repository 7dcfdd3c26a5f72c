//! Plots that several reports share.

use topotype::Topology;
use topotype::internal::text::{probability, significant};

use super::{Axis, Bins, Plot, Size, Style};

/// Bars of named shares, the largest first, in their types' colours.
pub(crate) fn shares<'a>(axis: &str, shares: impl Iterator<Item = (Option<Topology>, &'a str, f64)>) -> Plot {
    let mut shares: Vec<_> = shares.collect();
    shares.sort_by(|a, b| b.2.total_cmp(&a.2));
    let plot = Plot::new(Axis::percent(axis).range(0.0, 1.19), Axis::categories(shares.iter().map(|share| share.1)));
    shares.iter().enumerate().fold(plot, |plot, (place, &(topology, _, share))| {
        let style = topology.map_or(Style::series(0, ""), |topology| Style::of(topology).named(""));
        plot.bars(style, [(place, share)]).note([share, place as f64], probability(share))
    })
}

/// An observed value against the histogram of its null samples.
pub(crate) fn against(samples: &[f64], value: f64, name: &str) -> Plot {
    let [low, high] = Bins::of(samples, 1).range;
    // A null that is narrow beside its distance from the value gets few bins, and is never thinner than one.
    let least = (high.max(value) - low.min(value)) / 40.0;
    let count = (((high - low) / least) as usize).clamp(1, (samples.len() as f64).sqrt() as usize + 2);
    let room = (least - (high - low)).max(0.0) / 2.0;
    Plot::new(Axis::linear(""), Axis::hidden())
        .size(Size::Quarter)
        .histogram(Style::series(0, name), &Bins::within([low - room, high + room], samples, count))
        .mark_x(value, significant(value, 3))
}
