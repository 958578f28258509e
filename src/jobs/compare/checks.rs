//! Checks of answers and of a peer's clock.
//!
//! No entrant is trusted. A solution proves itself, so when verdicts differ, the one that admits
//! fewer solutions than have been shown is the wrong one.

use std::time::Duration;

use super::answer::Answer;
use super::stats::micros;
use crate::support::text::duration;
use crate::{Grid, Puzzle, Status};

/// Up to two different solutions of one puzzle, each checked, with who found it.
#[derive(Clone, Default)]
pub(super) struct Evidence<'a>(Vec<(Grid, &'a str)>);

impl<'a> Evidence<'a> {
    pub(super) fn add(&mut self, solution: Grid, finder: &'a str) {
        if self.0.len() < 2 && self.0.iter().all(|known| known.0 != solution) {
            self.0.push((solution, finder));
        }
    }

    /// What shows `verdict` to be false, if anything does.
    pub(super) fn against(&self, verdict: Status) -> Option<String> {
        match (verdict, &self.0[..]) {
            (Status::Unsolvable, [(solution, finder), ..]) => {
                let solution = solution.solution_text();
                Some(format!("it says unsolvable, but {finder} found the solution {solution}"))
            }
            (Status::Unique, [(first, a), (second, b)]) => {
                let [first, second] = [first, second].map(Grid::solution_text);
                Some(format!("it says unique, but {a} found {first} and {b} found {second}"))
            }
            _ => None,
        }
    }
}

/// How many solutions come with `status`; `None` if it is no verdict.
pub(super) fn solutions_due(status: Status) -> Option<usize> {
    [Status::Unsolvable, Status::Unique, Status::Multiple].iter().position(|&s| s == status)
}

/// What is wrong with `answer` on its face, if anything.
pub(super) fn objection(puzzle: &Puzzle, answer: &Answer) -> Option<String> {
    let (status, shown) = (answer.status, answer.solutions.iter().flatten());
    if let Some(rule) = shown.clone().find_map(|grid| puzzle.broken_rule(grid)) {
        return Some(format!("it says {status}, but its solution breaks a rule: {rule}"));
    }
    if status == Status::Solved {
        return Some("it stopped at the first solution".to_owned());
    }
    let repeated = answer.solutions[0].is_some() && answer.solutions[0] == answer.solutions[1];
    let (count, due) = (shown.count() - usize::from(repeated), solutions_due(status)?);
    (count != due)
        .then(|| format!("it says {status}, but shows {count} different solutions, not {due}"))
}

/// Compares the times that a peer reports with our own clock.
#[derive(Clone, Copy, Default)]
pub(super) struct ClockCheck {
    answers: u32,
    implausible: u32,
    reported: Duration,
    observed: Duration,
}

impl ClockCheck {
    /// Far more than a pipe takes, there and back.
    const SLACK: Duration = Duration::from_millis(2);
    /// Less than it takes to read a clock twice.
    const SHORTEST: Duration = Duration::from_nanos(10);

    pub(super) fn add(&mut self, reported: Duration, round_trip: Duration) {
        let too_short = reported < Self::SHORTEST || round_trip > 2 * reported + Self::SLACK;
        let too_long = reported > round_trip + Self::SLACK;
        self.answers += 1;
        self.implausible += u32::from(too_short || too_long);
        self.reported += reported;
        self.observed += round_trip;
    }

    /// What we saw of each answer beyond the reported time, on average, in microseconds.
    pub(super) fn overhead(&self) -> Option<f64> {
        let total = micros(self.observed.saturating_sub(self.reported));
        (self.answers > 0).then(|| total / f64::from(self.answers))
    }

    /// A busy machine delays some answers, so only a clock that is nearly always off is blamed.
    pub(super) fn objection(&self) -> Option<String> {
        let is_off = self.answers >= 3 && self.implausible >= self.answers - self.answers / 10;
        is_off.then(|| {
            let [reported, observed] = [self.reported, self.observed].map(|t| duration(micros(t)));
            format!(
                "it reports {reported} for answers that took {observed}; it must time all its \
                 work, in nanoseconds"
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn objection_to(times: impl IntoIterator<Item = (u64, u64)>) -> Option<String> {
        let mut check = ClockCheck::default();
        for (reported, round_trip) in times {
            check.add(Duration::from_micros(reported), Duration::from_micros(round_trip));
        }
        check.objection()
    }

    #[test]
    fn a_false_clock_is_told_from_a_busy_machine() {
        assert_eq!(objection_to([(3, 60), (3, 90_000), (3, 50_000), (20_000, 25_000)]), None);
        assert!(
            objection_to([(20, 20_000); 5])
                .unwrap()
                .contains("100 µs for answers that took 100 ms")
        );
        assert!(objection_to([(0, 60); 5]).is_some());
        assert!(objection_to([(50_000, 60); 5]).is_some());
    }
}
