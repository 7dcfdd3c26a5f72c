//! Axes: their ranges, and round ticks.

use topotype::internal::stats::extent;

use super::names::told_apart;

#[derive(Clone, PartialEq)]
enum Kind {
    Linear,
    Percent,
    Log,
    Hidden,
    Categories(Vec<String>),
}

/// An axis of a plot. It fits the data unless given a range.
#[derive(Clone)]
pub struct Axis {
    pub(super) label: String,
    kind: Kind,
    range: Option<[f64; 2]>,
}

impl Axis {
    /// An even scale.
    pub fn linear(label: impl Into<String>) -> Self {
        Self { label: label.into(), kind: Kind::Linear, range: None }
    }

    /// An even scale of shares, written as percentages.
    pub fn percent(label: impl Into<String>) -> Self {
        Self { kind: Kind::Percent, ..Self::linear(label) }
    }

    /// A logarithmic scale, which leaves out values that are not positive.
    pub fn log(label: impl Into<String>) -> Self {
        Self { kind: Kind::Log, ..Self::linear(label) }
    }

    /// An even scale with no ticks, as for the height of a histogram.
    pub fn hidden() -> Self {
        Self { kind: Kind::Hidden, ..Self::linear("") }
    }

    /// Named places 0, 1, ...; made for the y axis, where they run down from the top.
    pub fn categories<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> Self {
        let names = told_apart(names, 28);
        Self { range: Some([names.len() as f64 - 0.5, -0.5]), kind: Kind::Categories(names), label: String::new() }
    }

    /// The axis with fixed ends. A value beyond one is drawn at that end.
    pub fn range(self, low: f64, high: f64) -> Self {
        let usable = self.holds(low) && self.holds(high) && low != high;
        Self { range: usable.then_some([low, high]), ..self }
    }

    pub(super) fn holds(&self, value: f64) -> bool {
        value.is_finite() && (self.kind != Kind::Log || value > 0.0)
    }

    pub(super) fn category_count(&self) -> Option<usize> {
        if let Kind::Categories(names) = &self.kind { Some(names.len()) } else { None }
    }

    /// The scale that shows these values, with about `wanted` ticks.
    pub(super) fn fitted(&self, values: impl Iterator<Item = f64>, wanted: f64) -> Scale {
        let log = self.kind == Kind::Log;
        let straighten = |value: f64| if log { value.log10() } else { value };
        let [low, high] = self.range.map_or_else(|| padded(values.map(straighten)), |range| range.map(straighten));
        let ticks = match &self.kind {
            Kind::Hidden => Vec::new(),
            Kind::Categories(names) => (0..).map(f64::from).zip(names.iter().cloned()).collect(),
            Kind::Log if high - low > 0.8 => log_ticks(low, high, wanted),
            Kind::Log => even_ticks(10f64.powf(low), 10f64.powf(high), wanted, 1.0, ""),
            Kind::Percent => even_ticks(low, high, wanted, 100.0, "%"),
            Kind::Linear => even_ticks(low, high, wanted, 1.0, ""),
        };
        Scale { low, high, log, ticks }
    }
}

/// An axis fitted to its data.
pub(super) struct Scale {
    low: f64,
    high: f64,
    log: bool,
    pub ticks: Vec<(f64, String)>,
}

impl Scale {
    /// How far along a value lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        let value = if self.log { value.log10() } else { value };
        ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }
}

/// The values' range with a little room at each end, except at 0.
fn padded(values: impl Iterator<Item = f64>) -> [f64; 2] {
    let [low, high] = extent(values);
    if low > high {
        return [0.0, 1.0];
    }
    let flat = high - low <= 1e-9 * high.abs();
    let room = if !flat {
        0.04 * (high - low)
    } else if high == 0.0 {
        1.0
    } else {
        0.1 * high.abs()
    };
    [if low == 0.0 { 0.0 } else { low - room }, high + room]
}

fn even_ticks(low: f64, high: f64, wanted: f64, factor: f64, unit: &str) -> Vec<(f64, String)> {
    let (low, high) = (low.min(high) * factor, low.max(high) * factor);
    let rough = (high - low) / wanted;
    let power = 10f64.powf(rough.log10().floor());
    let step = power * [1.0, 2.0, 5.0].into_iter().find(|multiple| multiple * 1.5 * power >= rough).unwrap_or(10.0);
    let values = (0..20).map(|index| ((low / step - 1e-9).ceil() + f64::from(index)) * step);
    let values = values.take_while(|value| *value <= high + 1e-9 * step);
    let ticks: Vec<_> = values.map(|value| (value / factor, written(value, step) + unit)).collect();
    // One tick gives no scale.
    if ticks.len() < 2 && wanted < 8.0 {
        even_ticks(low / factor, high / factor, 1.3 * wanted, factor, unit)
    } else {
        ticks
    }
}

fn log_ticks(low: f64, high: f64, wanted: f64) -> Vec<(f64, String)> {
    let multiples: &[f64] = if 2.2 * (high - low) <= wanted.max(3.0) { &[1.0, 2.0, 5.0] } else { &[1.0] };
    let stride = ((high - low) / (wanted + 1.0)).ceil().max(1.0) as i32;
    let powers = (low.floor() as i32..=high.ceil() as i32).filter(|power| power % stride == 0);
    let values = powers.flat_map(|power| multiples.iter().map(move |multiple| multiple * 10f64.powi(power)));
    let values = values.filter(|value| (low - 1e-9..=high + 1e-9).contains(&value.log10()));
    values.map(|value| (value, written(value, value))).collect()
}

/// A tick's value, with the digits that its step needs.
fn written(value: f64, step: f64) -> String {
    match step {
        _ if value == 0.0 => "0".into(),
        1e6.. => format!("{}M", (value / 1e6).round()),
        5e3.. => format!("{}k", (value / 1e3).round()),
        _ if value.abs() < 0.9e-3 && step < 0.9e-4 => {
            format!("{value:.*e}", (value.abs().log10().floor() - step.log10().floor()).max(0.0) as usize)
        }
        _ => format!("{value:.*}", (-step.log10() - 1e-9).ceil().max(0.0) as usize),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: Axis, values: &[f64]) -> Vec<String> {
        axis.fitted(values.iter().copied(), 5.0).ticks.into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn ticks_are_round() {
        assert_eq!(labels(Axis::linear(""), &[0.0, 0.61]), ["0", "0.1", "0.2", "0.3", "0.4", "0.5", "0.6"]);
        assert_eq!(labels(Axis::percent("").range(0.0, 1.0), &[]), ["0%", "20%", "40%", "60%", "80%", "100%"]);
        assert_eq!(labels(Axis::log(""), &[1.0, 20_000.0]), ["1", "10", "100", "1000", "10k"]);
    }

    #[test]
    fn one_value_or_none_still_has_a_scale() {
        for values in [&[][..], &[0.0], &[3.0, 3.0], &[-1e-12]] {
            let scale = Axis::linear("").fitted(values.iter().copied(), 5.0);
            assert!(scale.ticks.len() > 1 && values.iter().all(|&value| scale.share(value).is_finite()));
        }
    }
}
