//! Plots on two axes: lines, bands, points, histograms and bars, in layers.

use super::Panel;
use super::axis::Axis;
use super::histogram::Bins;
use super::style::{GREY, Style, Swatch};
use super::svg::{Anchor, Canvas, DARK, Path, title_height, width_of};

/// The radius of a point's marker, unless there are many.
const POINT_RADIUS: f64 = 3.6;

/// How large a panel is, by how many fit across the page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    /// Two across.
    Half,
    /// Three across.
    Third,
    /// Four across.
    Quarter,
    /// Six across, and two on a phone.
    Sixth,
}

impl Size {
    /// The width, the height of a plot, and the font size.
    pub(super) fn measures(self) -> [f64; 3] {
        match self {
            Self::Half => [490.0, 330.0, 14.0],
            Self::Third => [334.0, 230.0, 12.5],
            Self::Quarter => [248.0, 170.0, 12.0],
            Self::Sixth => [162.0, 100.0, 11.0],
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum LayerKind {
    Line,
    Band,
    Points,
    Histogram,
    Bars,
    Segments,
}

struct Layer {
    kind: LayerKind,
    style: Style,
    points: Vec<[f64; 2]>,
}

/// A plot. Later layers lie over earlier ones.
pub struct Plot {
    axes: [Axis; 2],
    title: String,
    size: Size,
    layers: Vec<Layer>,
    /// For each axis, the values marked by a line across the plot.
    marks: [Vec<(f64, String)>; 2],
    notes: Vec<([f64; 2], String)>,
}

impl Plot {
    /// An empty plot, half the page wide.
    pub fn new(x: Axis, y: Axis) -> Self {
        let marks = Default::default();
        Self { axes: [x, y], title: String::new(), size: Size::Half, layers: vec![], marks, notes: vec![] }
    }

    /// Gives it a title, as one of several panels needs.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Gives it another size.
    pub fn size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// Adds a line through `[x, y]` points.
    pub fn line(self, style: Style, points: impl IntoIterator<Item = [f64; 2]>) -> Self {
        self.layer(LayerKind::Line, style, points)
    }

    /// Adds a line with a marker at each point.
    pub fn marked_line(self, style: Style, points: impl IntoIterator<Item = [f64; 2]>) -> Self {
        let points: Vec<_> = points.into_iter().collect();
        self.line(style.clone(), points.clone()).points(style, points)
    }

    /// Adds a pale band through `[x, low, high]` spans.
    pub fn band(self, style: Style, spans: impl IntoIterator<Item = [f64; 3]>) -> Self {
        let spans: Vec<_> = spans.into_iter().collect();
        let (lows, highs) = (spans.iter().map(|&[x, low, _]| [x, low]), spans.iter().map(|&[x, _, high]| [x, high]));
        self.layer(LayerKind::Band, style, lows.chain(highs.rev()))
    }

    /// Adds markers at `[x, y]` points, smaller and paler where there are many.
    pub fn points(self, style: Style, points: impl IntoIterator<Item = [f64; 2]>) -> Self {
        self.layer(LayerKind::Points, style, points)
    }

    /// Adds a histogram, through which others show.
    pub fn histogram(self, style: Style, bins: &Bins) -> Self {
        self.layer(LayerKind::Histogram, style, bins.outline())
    }

    /// Adds bars from 0, each given as its place among the y axis's categories and its length.
    pub fn bars(self, style: Style, bars: impl IntoIterator<Item = (usize, f64)>) -> Self {
        let corners = |(place, length): (usize, f64)| [[0.0, place as f64 - 0.34], [length, place as f64 + 0.34]];
        self.pairs(LayerKind::Bars, style, bars.into_iter().map(corners))
    }

    /// Adds straight segments, such as intervals, each given by its ends.
    pub fn segments(self, style: Style, segments: impl IntoIterator<Item = [[f64; 2]; 2]>) -> Self {
        self.pairs(LayerKind::Segments, style, segments)
    }

    /// Marks a value of x, such as the observed one, with a dark line.
    pub fn mark_x(self, x: f64, label: impl Into<String>) -> Self {
        self.mark(0, x, label.into())
    }

    /// Marks a value of y, such as a null model's mean, with a dashed line.
    pub fn mark_y(self, y: f64, label: impl Into<String>) -> Self {
        self.mark(1, y, label.into())
    }

    /// Writes a text beside a point, if there is room for it that hides no point or earlier text.
    pub fn note(mut self, point: [f64; 2], text: impl Into<String>) -> Self {
        self.notes.extend(self.holds(&point).then(|| (point, text.into())));
        self
    }

    fn mark(mut self, axis: usize, value: f64, label: String) -> Self {
        self.marks[axis].extend(self.axes[axis].holds(value).then_some((value, label)));
        self
    }

    fn holds(&self, &[x, y]: &[f64; 2]) -> bool {
        self.axes[0].holds(x) && self.axes[1].holds(y)
    }

    fn pairs(self, kind: LayerKind, style: Style, pairs: impl IntoIterator<Item = [[f64; 2]; 2]>) -> Self {
        let whole: Vec<_> = pairs.into_iter().filter(|pair| pair.iter().all(|point| self.holds(point))).collect();
        self.layer(kind, style, whole.into_iter().flatten())
    }

    fn layer(mut self, kind: LayerKind, style: Style, points: impl IntoIterator<Item = [f64; 2]>) -> Self {
        let points = points.into_iter().filter(|point| self.holds(point)).collect();
        self.layers.push(Layer { kind, style, points });
        self
    }

    fn values(&self, axis: usize) -> impl Iterator<Item = f64> + '_ {
        let points = self.layers.iter().flat_map(|layer| &layer.points);
        points.map(move |point| point[axis]).chain(self.marks[axis].iter().map(|(value, _)| *value))
    }

    fn swatch(&self, style: &Style) -> Swatch {
        let has = |kind| self.layers.iter().any(|layer| layer.kind == kind && layer.style == *style);
        match (has(LayerKind::Line) || has(LayerKind::Segments), has(LayerKind::Points)) {
            (true, true) => Swatch::MarkedLine,
            (true, false) => Swatch::Line,
            (false, true) => Swatch::Marker,
            (false, false) => Swatch::Area,
        }
    }
}

impl Layer {
    fn draw(&self, canvas: &mut Canvas, place: impl Fn([f64; 2]) -> [f64; 2]) {
        let (style, points) = (&self.style, self.points.iter().map(|&point| place(point)));
        let pairs = self.points.as_chunks::<2>().0.iter().map(|pair| pair.map(&place));
        let mut path = Path::default();
        let style = match self.kind {
            LayerKind::Line => {
                path.line(points);
                style.stroke(2.0)
            }
            LayerKind::Band => {
                path.polygon(points);
                style.fill(0.18)
            }
            LayerKind::Histogram => {
                path.polygon(points);
                format!(r#"{} stroke="{}""#, style.fill(0.4), style.color)
            }
            LayerKind::Points => {
                let (radius, opacity) = if self.points.len() > 80 { (2.2, 0.6) } else { (POINT_RADIUS, 1.0) };
                for point in points {
                    style.marker(&mut path, point, radius);
                    canvas.keep_in_sight(point, radius);
                }
                style.fill(opacity)
            }
            LayerKind::Bars => {
                pairs.for_each(|[from, to]| path.rectangle(from, to));
                style.fill(0.9)
            }
            LayerKind::Segments => {
                pairs.for_each(|ends| path.line(ends));
                style.stroke(2.0)
            }
        };
        canvas.path(path, &style);
    }
}

impl From<Plot> for Panel {
    fn from(plot: Plot) -> Self {
        let ([width, height, font], [x_axis, y_axis]) = (plot.size.measures(), &plot.axes);
        let room_for = |label: &str| if label.is_empty() { 0.0 } else { 1.5 * font };
        let top = title_height(&plot.title, font) + 0.6 * font;
        let below = 1.7 * font + room_for(&x_axis.label);
        let height = y_axis.category_count().map_or(height, |count| top + count as f64 * 1.8 * font + below);
        let y = y_axis.fitted(plot.values(1), (height / 65.0).max(2.0));
        let widest = y.ticks.iter().map(|(_, label)| width_of(label, font) + 8.0).fold(font, f64::max);
        let (left, right, bottom) = (widest + room_for(&y_axis.label), width - 1.3 * font, height - below);
        let x = x_axis.fitted(plot.values(0), ((right - left) / 80.0).max(2.0));
        let across = |value: f64| left + x.share(value) * (right - left);
        let up = |value: f64| bottom - y.share(value) * (bottom - top);

        let mut canvas = Canvas::new(width, height, font);
        canvas.title(&plot.title);
        let (mut grid, mut frame) = (Path::default(), Path::default());
        frame.line([[left, bottom], [right, bottom]]);
        for (value, label) in &x.ticks {
            frame.line([[across(*value), bottom], [across(*value), bottom + 4.0]]);
            canvas.text([across(*value), bottom + font], Anchor::Middle, label, "");
            canvas.keep_in_sight([across(*value), bottom + font], font / 2.0);
            if y_axis.category_count().is_some() {
                grid.line([[across(*value), top], [across(*value), bottom]]);
            }
        }
        for (value, label) in &y.ticks {
            canvas.text([left - 6.0, up(*value)], Anchor::End, label, "");
            if y_axis.category_count().is_none() {
                grid.line([[left, up(*value)], [right, up(*value)]]);
            }
        }
        canvas.path(grid, &Style::plain("#e6eaef").stroke(1.0));
        canvas.path(frame, &Style::plain(GREY).stroke(1.0));
        canvas.text([(left + right) / 2.0, height - 0.7 * font], Anchor::Middle, &x_axis.label, "");
        canvas.turned([0.6 * font, (top + bottom) / 2.0], 90.0, Anchor::Middle, &y_axis.label);

        plot.layers.iter().for_each(|layer| layer.draw(&mut canvas, |[x, y]| [across(x), up(y)]));
        let beside = |canvas: &mut Canvas, [x, y]: [f64; 2], text: &str| {
            let fits = x + 6.0 + width_of(text, font) < width;
            let (x, anchor) = if fits { (x + 6.0, Anchor::Start) } else { (x - 6.0, Anchor::End) };
            canvas.label([x, y], anchor, text);
        };
        for (value, label) in &plot.marks[0] {
            let rule = Path::of(|path| path.line([[across(*value), top], [across(*value), bottom]]));
            canvas.path(rule, &Style::plain(DARK).stroke(1.6));
            beside(&mut canvas, [across(*value), top + 0.5 * font], label);
        }
        for (value, label) in &plot.marks[1] {
            let rule = Path::of(|path| path.line([[left, up(*value)], [right, up(*value)]]));
            canvas.path(rule, &Style::plain(DARK).dashed().stroke(1.0));
            canvas.label([right, up(*value) - 0.7 * font], Anchor::End, label);
        }
        for ([x, y], text) in &plot.notes {
            canvas.label_beside([across(*x), up(*y)], POINT_RADIUS + 1.0, text, 0);
        }
        let keys = plot.layers.iter().filter_map(|layer| layer.style.key(plot.swatch(&layer.style))).collect();
        Self { svg: canvas.finish(), width, keys }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_that_cannot_be_placed_are_left_out() {
        let points = [[0.0, 1.0], [f64::NAN, 1.0], [1.0, f64::INFINITY], [10.0, 2.0]];
        let plot = Plot::new(Axis::log("x"), Axis::linear("y")).points(Style::plain(DARK), points).mark_x(-1.0, "");
        let svg = Panel::from(plot.histogram(Style::plain(GREY), &Bins::of(&[], 5))).svg;
        assert!(!svg.contains("NaN") && !svg.contains("inf"));
        assert_eq!(svg.matches("a3.6 3.6").count(), 1);
    }
}
