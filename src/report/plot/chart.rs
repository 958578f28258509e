//! Bars, histograms, lines, scatters and maps. A chart's size is bounded, however many points it has.

use std::collections::BTreeSet;

use super::axis::{Axis, Scale};
use crate::support::text::{markup, with_commas};

const WIDTH: f64 = 520.0;
const HEIGHT: f64 = 340.0;
/// The edges of the plotting area.
const LEFT: f64 = 70.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 14.0;
const BOTTOM: f64 = HEIGHT - 48.0;

/// Okabe and Ito's palette, which colour-blind readers can tell apart, with a grey and a violet.
const COLOURS: [&str; 8] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#888888", "#7c4dcc"];

/// A dash pattern and a marker for each series too, so that a chart reads in grey.
const DASHES: [&str; 6] = ["none", "8 4", "2 3", "10 3 2 3", "4 4", "14 4"];
const MARKERS: [&str; 6] = [
    "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
    "m-3-3l6 6m0-6l-6 6",
    "m0-4l4 7h-8z",
    "m-3-3h6v6h-6z",
    "m-4 0h8m-4-4v8",
    "m0-4l4 4l-4 4l-4-4z",
];
const KEY_ROW: f64 = 18.0;

/// Named points. A series gets its colour from its place in the list, even if it is empty.
pub(crate) struct Series {
    name: String,
    points: Vec<(f64, f64)>,
    /// An x, and the least and the greatest y that the point there may truly have.
    intervals: Vec<(f64, f64, f64)>,
}

impl Series {
    pub(crate) fn new(name: &str, points: Vec<(f64, f64)>) -> Self {
        Self { name: name.to_owned(), points, intervals: Vec::new() }
    }

    /// Has [`Chart::lines`] draw a bar for each of `intervals`.
    pub(crate) fn with_intervals(self, intervals: Vec<(f64, f64, f64)>) -> Self {
        Self { intervals, ..self }
    }
}

/// A finished drawing, for a page or a file of its own.
pub(crate) struct Chart {
    title: String,
    height: f64,
    shapes: String,
}

impl Chart {
    /// A horizontal bar for each labelled count.
    pub(crate) fn bars(title: &str, bars: &[(impl AsRef<str>, f64)]) -> Self {
        const ROW: f64 = 26.0;
        const CHARACTER: f64 = 7.0;
        let longest = bars.iter().map(|bar| bar.0.as_ref().chars().count()).max().unwrap_or(0);
        let left = (longest as f64 * CHARACTER + 16.0).min(WIDTH / 2.0);
        let most = bars.iter().fold(f64::MIN_POSITIVE, |most, bar| most.max(bar.1));
        let mut svg = String::new();
        for (index, (label, count)) in bars.iter().enumerate() {
            let (top, length) = (index as f64 * ROW, count / most * (WIDTH - left - 100.0));
            svg += &text(left - 8.0, top + 17.0, "end", label.as_ref());
            svg += &format!(
                r#"<rect x="{left}" y="{}" width="{length:.1}" height="18" fill="{}"/>"#,
                top + 4.0,
                COLOURS[0]
            );
            svg += &text(left + length + 6.0, top + 17.0, "start", &with_commas(*count));
        }
        Self::figure(title, bars.len() as f64 * ROW, &svg, &[])
    }

    /// How many puzzles fall in each part of `axis`, from points that are a value and its count.
    pub(crate) fn histogram(title: &str, axis: Axis, series: &[Series]) -> Self {
        let counted = points(series).filter(|point| point.1 > 0.0);
        let x = axis.fit(counted.map(|point| point.0));
        let bins = x.bins().max(1);
        let binned = |series: &Series| {
            let mut counts = vec![0.0; bins];
            for &(value, count) in &series.points {
                counts[((x.fraction(value) * bins as f64 + 1e-9) as usize).min(bins - 1)] += count;
            }
            counts
        };
        let counts: Vec<Vec<f64>> = series.iter().map(binned).collect();
        let y = Axis::linear("puzzles").fit(counts.iter().flatten().copied());
        let frame = Frame { x, y };
        let mut svg = frame.svg();
        for (index, counts) in counts.iter().enumerate() {
            let mut path = format!("M{LEFT} {BOTTOM}");
            for (bin, &count) in counts.iter().enumerate() {
                let edge = across((bin + 1) as f64 / bins as f64);
                path += &format!("V{:.1}H{edge:.1}", up(frame.y.fraction(count)));
            }
            svg += &format!(
                r#"<path {} fill="{}" fill-opacity="0.12" d="{path}V{BOTTOM}"/>"#,
                stroke(index),
                colour(index)
            );
        }
        Self::figure(title, HEIGHT, &svg, series)
    }

    /// A line through each series' points.
    pub(crate) fn lines(title: &str, x: Axis, y: Axis, series: &[Series]) -> Self {
        let ends = series.iter().flat_map(|it| &it.intervals).flat_map(|it| [it.1, it.2]);
        let frame = Frame {
            x: x.fit(points(series).map(|point| point.0)),
            y: y.fit(points(series).map(|point| point.1).chain(ends)),
        };
        let mut svg = frame.svg();
        for (index, series) in series.iter().enumerate() {
            let mut pixels: Vec<_> = series.points.iter().map(|&p| frame.pixel(p, 1.0)).collect();
            pixels.dedup();
            let corners: String = pixels.iter().map(|(x, y)| format!("{x},{y} ")).collect();
            svg += &format!(r#"<polyline {} fill="none" points="{corners}"/>"#, stroke(index));
            if pixels.len() <= 50 {
                svg += &dots(index, pixels);
            }
            let bars = series.intervals.iter().map(|&(x, low, high)| {
                let [(x, bottom), (_, top)] = [low, high].map(|y| frame.pixel((x, y), 1.0));
                format!("M{x} {bottom}h-4h8h-4V{top}h-4h8")
            });
            if !series.intervals.is_empty() {
                let (colour, bars) = (colour(index), bars.collect::<String>());
                svg += &format!(
                    r#"<path class="interval" fill="none" stroke="{colour}" d="{bars}"/>"#
                );
            }
        }
        Self::figure(title, HEIGHT, &svg, series)
    }

    /// A square for each cell of a grid, with its count, and the darker the greater that is.
    pub(crate) fn map(title: &str, rows: &[&[u64]]) -> Self {
        const MARGIN: f64 = 22.0;
        let size = (HEIGHT - MARGIN) / rows.len() as f64;
        let most = rows.iter().copied().flatten().fold(1, |most, &count| count.max(most));
        let middle = |start: f64, index: usize| start + (index as f64 + 0.5) * size;
        let mut svg = String::new();
        for (row, counts) in rows.iter().enumerate() {
            let y = middle(MARGIN, row);
            svg += &text(middle(LEFT, row), MARGIN - 6.0, "middle", &format!("c{}", row + 1));
            svg += &text(LEFT - 6.0, y + 4.0, "end", &format!("r{}", row + 1));
            for (column, &count) in counts.iter().enumerate() {
                let (x, shade) = (middle(LEFT, column), 0.04 + 0.66 * count as f64 / most as f64);
                svg += &format!(
                    r#"<rect x="{:.1}" y="{:.1}" width="{side:.1}" height="{side:.1}" fill="{}" fill-opacity="{shade:.2}"/>"#,
                    x - size / 2.0,
                    y - size / 2.0,
                    COLOURS[1],
                    side = size - 1.0
                );
                let label = if count < 10_000 { count.to_string() } else { thousands(count) };
                svg += &text(x, y + 4.0, "middle", &label);
            }
        }
        Self::figure(title, HEIGHT, &svg, &[])
    }

    /// A dot for each point, on axes of one range, with the diagonal where both are equal.
    pub(crate) fn scatter(title: &str, x: Axis, y: Axis, series: &[Series]) -> Self {
        let values = || points(series).flat_map(|(x, y)| [x, y]);
        let frame = Frame { x: x.fit(values()), y: y.fit(values()) };
        let mut svg = frame.svg() + &line("mark", (LEFT, BOTTOM), (RIGHT, TOP));
        for (index, series) in series.iter().enumerate() {
            let pixels: BTreeSet<_> = series.points.iter().map(|&p| frame.pixel(p, 4.0)).collect();
            svg += &dots(index, pixels);
        }
        Self::figure(title, HEIGHT, &svg, series)
    }

    /// With a key to the `series` below it; a lone one needs none.
    fn figure(title: &str, height: f64, svg: &str, series: &[Series]) -> Self {
        let (mut shapes, mut rows) = (svg.to_owned(), 0);
        let drawn =
            series.iter().enumerate().filter(|it| series.len() > 1 && !it.1.points.is_empty());
        for (place, (index, series)) in drawn.enumerate() {
            rows = place / 2 + 1;
            let (x, y) = (LEFT + 220.0 * (place % 2) as f64, height + KEY_ROW * rows as f64 - 8.0);
            shapes += &format!(r#"<path {} d="M{x} {y}h44"/>"#, stroke(index));
            shapes += &dots(index, [(x as i32 + 22, y as i32)]);
            shapes += &text(x + 52.0, y + 4.0, "start", &series.name);
        }
        Self { title: markup(title), height: height + KEY_ROW * rows as f64, shapes }
    }

    pub(super) fn html(&self) -> String {
        let Self { title, height, shapes } = self;
        format!(
            "<figure><figcaption>{title}</figcaption>\
             <svg viewBox=\"0 0 {WIDTH} {height}\" role=\"img\" aria-label=\"{title}\">{shapes}</svg>\
             </figure>\n"
        )
    }

    /// An SVG document, black on white. Its title is left for a caption to show.
    pub(crate) fn svg(&self) -> String {
        let Self { title, height, shapes } = self;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
             viewBox=\"0 0 {WIDTH} {height}\" font-family=\"sans-serif\" font-size=\"12\" color=\"#000\">\
             <title>{title}</title><rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>{shapes}</svg>\n"
        )
    }
}

/// The two axes round a plotting area.
struct Frame {
    x: Scale,
    y: Scale,
}

impl Frame {
    /// Where `point` is drawn, rounded to a multiple of `grain`.
    fn pixel(&self, (x, y): (f64, f64), grain: f64) -> (i32, i32) {
        let round = |place: f64| ((place / grain).round() * grain) as i32;
        (round(across(self.x.fraction(x))), round(up(self.y.fraction(y))))
    }

    fn svg(&self) -> String {
        let mut svg = String::new();
        for (fraction, label) in self.x.ticks() {
            let x = across(fraction);
            svg += &line("grid", (x, TOP), (x, BOTTOM));
            svg += &text(x, BOTTOM + 18.0, "middle", &label);
        }
        for (fraction, label) in self.y.ticks() {
            let y = up(fraction);
            svg += &line("grid", (LEFT, y), (RIGHT, y));
            svg += &text(LEFT - 6.0, y + 4.0, "end", &label);
        }
        if let Some((value, label)) = &self.x.axis.mark {
            let x = across(self.x.fraction(*value));
            svg += &line("mark", (x, TOP), (x, BOTTOM));
            svg += &text(x - 8.0, TOP + 14.0, "end", label);
        }
        if let Some((value, label)) = &self.y.axis.mark {
            let y = up(self.y.fraction(*value));
            svg += &line("mark", (LEFT, y), (RIGHT, y));
            svg += &text(LEFT + 4.0, y - 4.0, "start", label);
        }
        svg += &text(across(0.5), HEIGHT - 8.0, "middle", &self.x.axis.label);
        let upright = text(-up(0.5), 12.0, "middle", &self.y.axis.label);
        svg + &format!(r#"<g transform="rotate(-90)">{upright}</g>"#)
    }
}

/// A large count in four characters: `12k`, `340M`.
fn thousands(count: u64) -> String {
    match count {
        ..1_000_000 => format!("{}k", count / 1000),
        _ => format!("{}M", count / 1_000_000),
    }
}

fn across(fraction: f64) -> f64 {
    LEFT + fraction * (RIGHT - LEFT)
}

fn up(fraction: f64) -> f64 {
    BOTTOM - fraction * (BOTTOM - TOP)
}

fn points(series: &[Series]) -> impl Iterator<Item = (f64, f64)> {
    series.iter().flat_map(|series| series.points.iter().copied())
}

fn colour(index: usize) -> &'static str {
    COLOURS[index % COLOURS.len()]
}

fn line(class: &str, (x1, y1): (f64, f64), (x2, y2): (f64, f64)) -> String {
    let style = if class == "grid" {
        r#"opacity="0.2""#
    } else {
        r#"opacity="0.6" stroke-dasharray="4 4""#
    };
    format!(r#"<path stroke="currentColor" {style} d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}"/>"#)
}

fn text(x: f64, y: f64, anchor: &str, text: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#, markup(text))
}

fn stroke(index: usize) -> String {
    let (colour, dashes) = (colour(index), DASHES[index % DASHES.len()]);
    format!(r#"stroke="{colour}" stroke-width="1.8" stroke-dasharray="{dashes}""#)
}

/// One path of markers, which is far shorter than an element for each.
fn dots(index: usize, pixels: impl IntoIterator<Item = (i32, i32)>) -> String {
    let marker = MARKERS[index % MARKERS.len()];
    let path: String = pixels.into_iter().map(|(x, y)| format!("M{x} {y}{marker}")).collect();
    format!(r#"<path fill="none" stroke="{}" stroke-width="1.3" d="{path}"/>"#, colour(index))
}
