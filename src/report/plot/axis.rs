//! Axes: their range, their ticks, and where a value falls on them.

use crate::support::text::{figures, in_time_unit};

/// An axis has about this many ticks at most.
const MOST_TICKS: f64 = 7.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Linear,
    Log,
    Micros,
}

/// What an axis shows. Its range follows from the data.
#[derive(Clone)]
pub(crate) struct Axis {
    pub(super) label: String,
    pub(super) mark: Option<(f64, String)>,
    kind: Kind,
    /// What 0, 1, 2 and so on stand for, if they are no amounts.
    names: Vec<String>,
    /// The least and the most that an even scale shows, if that does not follow from the data.
    span: Option<(f64, f64)>,
}

impl Axis {
    /// An even scale from 0.
    pub(crate) fn linear(label: &str) -> Self {
        let label = label.to_owned();
        Self { label, mark: None, kind: Kind::Linear, names: Vec::new(), span: None }
    }

    /// Has an even scale of whole numbers run from about `least` to about `most`.
    pub(crate) fn spanning(self, least: f64, most: f64) -> Self {
        Self { span: Some((least, most)), ..self }
    }

    /// A place for each of `names`, at 0, 1, 2 and so on.
    pub(crate) fn named(label: &str, names: impl Iterator<Item = String>) -> Self {
        Self { names: names.collect(), ..Self::linear(label) }
    }

    /// A logarithmic scale; 0 falls at its lower end.
    pub(crate) fn log(label: &str) -> Self {
        Self { kind: Kind::Log, ..Self::linear(label) }
    }

    /// A logarithmic scale of times, given in microseconds.
    pub(crate) fn micros(label: &str) -> Self {
        Self { kind: Kind::Micros, ..Self::linear(label) }
    }

    /// Adds a dashed line at `value`, such as a timeout.
    pub(crate) fn marked(self, value: f64, label: &str) -> Self {
        Self { mark: Some((value, label.to_owned())), ..self }
    }

    /// The axis with a round range that holds `values`.
    pub(super) fn fit(self, values: impl Iterator<Item = f64>) -> Scale {
        if let count @ 1.. = self.names.len() {
            return Scale { axis: self, low: -0.5, high: count as f64 - 0.5, step: 1.0 };
        }
        if let Some((least, most)) = self.span {
            let step = round_step((most - least).max(MOST_TICKS) / MOST_TICKS);
            let low = (least / step).floor() * step;
            let high = ((most / step).ceil() * step).max(low + step);
            return Scale { axis: self, low, high, step };
        }
        let values = values.chain(self.mark.as_ref().map(|mark| mark.0));
        let (least, most) = values
            .filter(|&value| value.is_finite() && value > 0.0)
            .fold(None, |range, value| {
                let (least, most) = range.unwrap_or((value, value));
                Some((value.min(least), value.max(most)))
            })
            .unwrap_or((1.0, 1.0));
        if self.kind == Kind::Linear {
            // Whole steps where they fit, as most linear axes show counts.
            let step = round_step(most / MOST_TICKS).max(if most >= 1.0 { 1.0 } else { 0.0 });
            return Scale { axis: self, low: 0.0, high: (most / step).ceil() * step, step };
        }
        let low = least.log10().floor();
        let high = most.log10().ceil().max(low + 1.0);
        Scale { axis: self, low, high, step: ((high - low) / MOST_TICKS).ceil() }
    }
}

/// The least of 1, 2 or 5 times a power of ten that is at least `step`.
fn round_step(step: f64) -> f64 {
    let power = 10f64.powf(step.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|m| m * power).find(|&s| s >= step).unwrap_or(10.0 * power)
}

/// An axis with its range. On a logarithmic one, the numbers are powers of ten.
pub(super) struct Scale {
    pub(super) axis: Axis,
    low: f64,
    high: f64,
    step: f64,
}

impl Scale {
    /// How far along the axis `value` lies, from 0 to 1.
    pub(super) fn fraction(&self, value: f64) -> f64 {
        let value = if self.axis.kind == Kind::Linear { value } else { value.log10() };
        let fraction = (value - self.low) / (self.high - self.low);
        if fraction.is_nan() { 0.0 } else { fraction.clamp(0.0, 1.0) }
    }

    /// How many bars a histogram has: a multiple of the ticks, and none narrower than 1 if linear.
    pub(super) fn bins(&self) -> usize {
        let span = self.high - self.low;
        match self.axis.kind {
            Kind::Linear if self.step >= 1.0 => (span / self.step * self.step.min(5.0)) as usize,
            Kind::Linear => (span / self.step).round() as usize * 5,
            _ => (span * (48.0 / span).ceil().min(16.0)) as usize,
        }
    }

    /// Each tick's fraction and text.
    pub(super) fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let span = self.high - self.low;
        let first = if self.axis.names.is_empty() { 0.0 } else { 0.5 };
        (0..=((span - first) / self.step + 1e-9) as u32).map(move |index| {
            let offset = first + f64::from(index) * self.step;
            (offset / span, self.tick_text(self.low + offset))
        })
    }

    fn tick_text(&self, position: f64) -> String {
        let names = &self.axis.names;
        if let Some(name) = names.get(position as usize) {
            return crate::support::text::printable(name, 60 / names.len());
        }
        match self.axis.kind {
            Kind::Linear => short(position),
            Kind::Log => short(10f64.powf(position)),
            Kind::Micros => {
                let (value, unit) = in_time_unit(10f64.powf(position));
                format!("{} {unit}", short(value))
            }
        }
    }
}

/// A round number in few characters: `0.5`, `2,000`, `1.5M`.
fn short(value: f64) -> String {
    let (value, suffix) = match value {
        1e9.. => (value / 1e9, "G"),
        1e6.. => (value / 1e6, "M"),
        _ => (value, ""),
    };
    let text = figures(value);
    let trimmed =
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    format!("{trimmed}{suffix}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(axis: Axis, values: &[f64]) -> Vec<String> {
        axis.fit(values.iter().copied()).ticks().map(|tick| tick.1).collect()
    }

    #[test]
    fn ticks_are_round_and_span_the_data() {
        assert_eq!(ticks(Axis::linear(""), &[42.0]), ["0", "10", "20", "30", "40", "50"]);
        assert_eq!(ticks(Axis::linear(""), &[2.0]), ["0", "1", "2"]);
        assert_eq!(
            ticks(Axis::micros(""), &[0.0, 35.0, 1200.0]),
            ["10 µs", "100 µs", "1 ms", "10 ms"]
        );
    }

    #[test]
    fn values_fall_in_proportion() {
        let scale = Axis::log("").fit([1.0, 100.0].into_iter());
        assert_eq!(
            [0.0, 1.0, 10.0, 100.0].map(|value| scale.fraction(value)),
            [0.0, 0.0, 0.5, 1.0]
        );
    }
}
