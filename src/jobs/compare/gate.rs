//! `--fail-if-slower`: a limit on a ratio, and whether the measurements show it to be broken.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::stats::{Ratio, Sample};

/// As a gate's reference, this stands for the candidate's namesake in the baseline.
pub(super) const BASELINE: &str = "baseline";

/// `candidate` may take at most `limit` times as long as `reference`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Gate {
    pub(super) candidate: String,
    pub(super) reference: String,
    limit: f64,
}

impl FromStr for Gate {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (candidate, reference, limit) = match text.split(':').collect::<Vec<_>>()[..] {
            [a, b] => (a, b, Some(1.0)),
            [a, b, limit] => (a, b, limit.parse().ok().filter(|&l: &f64| l.is_finite() && l > 0.0)),
            _ => return Err("write A:B or A:B:RATIO, as in bitset:baseline:1.1"),
        };
        let limit = limit.ok_or("RATIO must be a positive number, such as 1.1")?;
        Ok(Self { candidate: candidate.to_owned(), reference: reference.to_owned(), limit })
    }
}

impl Gate {
    /// Checks that both sides will have times.
    pub(super) fn check(
        &self,
        entrants: &[&str],
        is_saved: impl Fn(&str) -> bool,
    ) -> Result<(), String> {
        let Self { candidate, reference, .. } = self;
        let sides = [Some(candidate), Some(reference).filter(|&name| name != BASELINE)];
        if let Some(name) =
            sides.into_iter().flatten().find(|name| !entrants.contains(&name.as_str()))
        {
            let entrants = entrants.join(", ");
            return Err(format!("--fail-if-slower names `{name}`, but the solvers are {entrants}"));
        }
        if reference == BASELINE && !is_saved(candidate) {
            return Err(format!(
                "--fail-if-slower {candidate}:{BASELINE} needs a --baseline in which \
                 `{candidate}` solved these puzzles"
            ));
        }
        Ok(())
    }

    /// Rules on the candidate's and the reference's times, if both have any.
    pub(super) fn rule(&self, samples: Option<(&Sample, &Sample)>) -> Verdict {
        let ratio = samples.map(|(candidate, reference)| candidate.ratio_to(reference));
        let ruling =
            samples.zip(ratio).map_or(Ruling::Unclear, |((candidate, reference), ratio)| {
                // A side that gave up where the other finished is slower than its mean says.
                if ratio.estimate.low.is_some_and(|low| low > self.limit)
                    && !reference.gave_up_before(candidate)
                {
                    Ruling::Slower
                } else if ratio.estimate.high.is_some_and(|high| high <= self.limit)
                    && candidate.timeouts() == 0
                {
                    Ruling::Within
                } else {
                    Ruling::Unclear
                }
            });
        Verdict { gate: self.clone(), ratio, ruling }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Ruling {
    /// The whole interval is over the limit.
    Slower,
    /// The whole interval is within the limit.
    Within,
    Unclear,
}

/// A gate's ruling on one set.
#[derive(Debug, Serialize)]
pub(super) struct Verdict {
    #[serde(flatten)]
    gate: Gate,
    ratio: Option<Ratio>,
    pub(super) ruling: Ruling,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Gate { candidate, reference, limit } = &self.gate;
        let Some(ratio) = self.ratio else {
            return write!(f, "No verdict on {candidate} against {reference}: one has no times.");
        };
        let interval = ratio.estimate.low.map_or("no interval".to_owned(), |_| ratio.interval());
        write!(f, "{candidate} takes {ratio} times as long as {reference} ({interval}): ")?;
        match self.ruling {
            Ruling::Slower => write!(f, "slower than the limit of {limit}."),
            Ruling::Within => write!(f, "within the limit of {limit}."),
            Ruling::Unclear => write!(
                f,
                "no verdict on the limit of {limit}; more puzzles, --runs or --timeout may give one."
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ruling(gate: &str, candidate: &[f64], reference: &[f64]) -> Ruling {
        let [a, b] = [candidate, reference].map(|times| Sample::new(times.chunks(1), 1000.0));
        gate.parse::<Gate>().unwrap().rule(Some((&a, &b))).ruling
    }

    #[test]
    fn only_a_whole_interval_past_the_limit_is_slower() {
        let (slow, fast) = ([20.0, 41.0, 59.0, 80.0], [10.0, 20.0, 30.0, 40.0]);
        assert_eq!(ruling("a:b", &slow, &fast), Ruling::Slower);
        assert_eq!(ruling("a:b:1.99", &slow, &fast), Ruling::Unclear);
        assert_eq!(ruling("a:b:2.5", &slow, &fast), Ruling::Within);
        assert_eq!(ruling("a:b", &[50.0], &[1.0]), Ruling::Unclear);
    }

    #[test]
    fn a_side_that_timed_out_gains_nothing_by_it() {
        let (finished, mut gave_up) = ([900.0; 100], [10.0; 100]);
        gave_up[0] = 1000.0;
        assert_eq!(ruling("a:b", &finished, &gave_up), Ruling::Unclear);
        assert_eq!(ruling("a:b", &gave_up, &finished), Ruling::Unclear);
        assert_eq!(ruling("a:b", &[1000.0; 100], &finished), Ruling::Slower);
    }

    #[test]
    fn malformed_gates_are_refused() {
        for text in ["a", "a:b:c", "a:b:0", "a:b:nan", "a:b:1:2"] {
            assert!(text.parse::<Gate>().is_err(), "{text}");
        }
    }
}
