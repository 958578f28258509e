//! From repeated times to means, percentiles and ratios with a confidence interval.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use crate::support::text::figures;

/// The lower median; 0 if there are no values.
pub(super) fn median(values: &[f64]) -> f64 {
    percentile(values, 0.5)
}

/// The least value that `fraction` of the values do not exceed; 0 if there are none.
pub(super) fn percentile(values: &[f64], fraction: f64) -> f64 {
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    let rank = ((values.len() as f64 * fraction).ceil() as usize).saturating_sub(1).min(last);
    *values.to_vec().select_nth_unstable_by(rank, f64::total_cmp).1
}

pub(super) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

/// Half the width of the 95% confidence interval for the mean; `None` for fewer than two values.
fn margin(values: &[f64]) -> Option<f64> {
    const STUDENT: [f64; 9] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262];
    let freedom = values.len().checked_sub(1).filter(|&freedom| freedom > 0)?;
    // Past the table, this is within 0.4% of the quantile.
    let t = STUDENT.get(freedom - 1).copied().unwrap_or(1.96 + 2.6 / freedom as f64);
    let centre = mean(values);
    let variance = values.iter().map(|v| (v - centre).powi(2)).sum::<f64>() / freedom as f64;
    Some(t * (variance / values.len() as f64).sqrt())
}

/// A measured value, with its 95% confidence interval if it was measured more than once.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Estimate {
    pub(super) value: f64,
    pub(super) low: Option<f64>,
    pub(super) high: Option<f64>,
}

impl Estimate {
    /// The geometric mean of `runs`, which are positive.
    pub(super) fn of_runs(runs: &[f64]) -> Self {
        let logarithms = Vec::from_iter(runs.iter().map(|run| run.ln()));
        Self::within(mean(&logarithms).exp(), [margin(&logarithms)])
    }

    /// `value`, whose logarithm has these independent margins.
    fn within(value: f64, margins: impl IntoIterator<Item = Option<f64>>) -> Self {
        let factor = margins.into_iter().flatten().reduce(f64::hypot).map(f64::exp);
        let (low, high) = factor.map(|factor| (value / factor, value * factor)).unzip();
        Self { value, low, high }
    }

    /// The interval in words; empty if there is none.
    pub(super) fn interval(&self) -> String {
        let words = |(low, high)| format!("{} to {}", figures(low), figures(high));
        self.low.zip(self.high).map(words).unwrap_or_default()
    }
}

/// One entrant's times on a list of puzzles.
pub(super) struct Sample {
    /// For each puzzle, the median of its runs, and at most `cap`.
    pub(super) times: Vec<f64>,
    /// The timeout.
    pub(super) cap: f64,
    /// The margin of the mean's logarithm, from the spread between runs.
    noise: Option<f64>,
}

impl Sample {
    /// A time over this multiple of its puzzle's median was an interruption, and is cut to it.
    const OUTLIER: f64 = 2.0;

    /// From each puzzle's time in each run.
    pub(super) fn new<'a>(puzzles: impl Iterator<Item = &'a [f64]> + Clone, cap: f64) -> Self {
        let times: Vec<f64> = puzzles.clone().map(|runs| median(runs).min(cap)).collect();
        let total = |run: usize| -> f64 {
            let time = |(runs, &usual): (&[f64], &f64)| {
                runs.get(run).map_or(usual, |time| time.min(Self::OUTLIER * usual).min(cap))
            };
            puzzles.clone().zip(&times).map(time).sum()
        };
        let runs = puzzles.clone().map(<[f64]>::len).max().unwrap_or(0);
        let noise = margin(&(0..runs).map(|run| total(run).ln()).collect::<Vec<_>>());
        Self { times, cap, noise }
    }

    pub(super) fn mean(&self) -> f64 {
        mean(&self.times)
    }

    /// The mean, as far as other runs, and other puzzles of the kind, would bear it out.
    pub(super) fn estimate(&self) -> Estimate {
        let mean = self.mean();
        Estimate::within(mean, [margin(&self.times).map(|margin| margin / mean), self.noise])
    }

    pub(super) fn timeouts(&self) -> usize {
        self.times.iter().filter(|&&time| time >= self.cap).count()
    }

    /// This sample's mean over that of `other`, which holds the same puzzles.
    pub(super) fn ratio_to(&self, other: &Self) -> Ratio {
        let (ours, theirs) = (self.mean(), other.mean());
        let pairs = || self.times.iter().zip(&other.times);
        // The delta method: how far each puzzle pulls the logarithm of the ratio.
        let pulls: Vec<f64> = pairs().map(|(a, b)| a / ours - b / theirs).collect();
        Ratio {
            estimate: Estimate::within(ours / theirs, [margin(&pulls), self.noise, other.noise]),
            bound: match (self.timeouts() > 0, other.timeouts() > 0) {
                (false, false) => Bound::Exact,
                (true, false) => Bound::AtLeast,
                (false, true) => Bound::AtMost,
                (true, true) => Bound::Unknown,
            },
        }
    }

    /// Whether this sample timed out on a puzzle that `other` finished.
    pub(super) fn gave_up_before(&self, other: &Self) -> bool {
        self.times.iter().zip(&other.times).any(|(&a, &b)| a >= self.cap && b < other.cap)
    }
}

/// What timeouts leave of a ratio's meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Bound {
    Exact,
    AtLeast,
    AtMost,
    Unknown,
}

/// A ratio of mean times. One run of one puzzle has no interval.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Ratio {
    #[serde(flatten)]
    pub(super) estimate: Estimate,
    pub(super) bound: Bound,
}

impl Ratio {
    /// The ratio of a sample to itself.
    pub(super) const ONE: Self =
        Self { estimate: Estimate { value: 1.0, low: None, high: None }, bound: Bound::Exact };

    /// The 95% confidence interval in words; empty if there is none.
    pub(super) fn interval(&self) -> String {
        match (self.bound, self.estimate.low, self.estimate.high) {
            (Bound::AtLeast, Some(low), _) => format!("over {}", figures(low)),
            (Bound::AtMost, _, Some(high)) => format!("under {}", figures(high)),
            _ => self.estimate.interval(),
        }
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = match self.bound {
            Bound::Exact => "",
            Bound::AtLeast => ">",
            Bound::AtMost => "<",
            Bound::Unknown => "~",
        };
        write!(f, "{mark}{}", figures(self.estimate.value))
    }
}

pub(super) fn micros(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e3
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::testing::rng;

    fn sample(puzzles: &[Vec<f64>], cap: f64) -> Sample {
        Sample::new(puzzles.iter().map(Vec::as_slice), cap)
    }

    #[test]
    fn percentiles_are_nearest_ranks() {
        let values: Vec<f64> = (1..=200).rev().map(f64::from).collect();
        assert_eq!([0.5, 0.99, 1.0].map(|part| percentile(&values, part)), [100.0, 198.0, 200.0]);
    }

    #[test]
    fn the_margin_is_students() {
        assert!((margin(&[1.0, 2.0, 3.0]).unwrap() - 2.484).abs() < 0.001);
        assert_eq!(margin(&[1.0]), None);
    }

    #[test]
    fn a_timeout_stays_in_the_mean_and_marks_the_ratio() {
        let slow = sample(&[vec![20.0, 900.0, 20.0], vec![100.0]], 100.0);
        let fast = sample(&[vec![10.0], vec![20.0]], 100.0);
        assert_eq!((slow.mean(), slow.timeouts()), (60.0, 1));
        assert_eq!(slow.ratio_to(&fast).to_string(), ">4.00");
        assert_eq!(fast.ratio_to(&slow).to_string(), "<0.250");
    }

    #[test]
    fn the_interval_holds_the_true_ratio_and_is_narrow_enough_to_use() {
        let mut rng = rng(11);
        let (mut held, mut told_from_one) = (0, 0);
        for _ in 0..200 {
            let sizes: Vec<f64> = (0..40).map(|_| rng.random_range(0.0..3.0f64).exp()).collect();
            let [slow, fast] = [1.5, 1.0].map(|speed| {
                let drifts = [(); 5].map(|()| rng.random_range(0.9..1.1));
                let runs = |size| {
                    let luck = rng.random_range(0.5..1.5);
                    drifts.iter().map(|drift| speed * size * luck * drift).collect()
                };
                sample(&sizes.iter().map(runs).collect::<Vec<_>>(), f64::INFINITY)
            });
            let ratio = slow.ratio_to(&fast).estimate;
            held += u32::from((ratio.low.unwrap()..ratio.high.unwrap()).contains(&1.5));
            told_from_one += u32::from(ratio.low.unwrap() > 1.0);
        }
        assert!(held >= 184 && told_from_one >= 184, "{held} {told_from_one}");
    }
}
