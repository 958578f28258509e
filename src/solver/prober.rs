//! Many searches under one deadline.

use super::{Deadline, End, Limits, Outcome, Solver, Verdict};
use crate::Draft;

/// Runs the searches of one job, whose timeout covers them all.
pub(crate) struct Prober<'a> {
    solver: &'a mut dyn Solver,
    deadline: Deadline,
}

impl<'a> Prober<'a> {
    /// Starts the clock.
    pub(crate) fn new(solver: &'a mut dyn Solver, limits: &Limits) -> Self {
        Self { solver, deadline: Deadline::start(limits) }
    }

    /// Whether the time is up, or the job was cancelled.
    pub(crate) fn is_stopped(&self) -> bool {
        self.deadline.has_passed()
    }

    /// Looks for a second solution. A draft that is not well formed has none.
    pub(crate) fn solve(&mut self, draft: &Draft) -> Outcome {
        self.search(draft, 2, None)
    }

    /// Looks for `max_solutions`, in at most `max_guesses`.
    pub(crate) fn search(
        &mut self,
        draft: &Draft,
        max_solutions: u64,
        max_guesses: Option<u64>,
    ) -> Outcome {
        let Ok(puzzle) = draft.clone().validate() else { return Outcome::new(End::Exhausted) };
        let mut limits = self.deadline.limits(max_solutions);
        // With no time left, only a plain contradiction can still show.
        if self.is_stopped() && puzzle.plain_contradiction().is_none() {
            return Outcome::new(End::Timeout);
        }
        limits.max_guesses = max_guesses.into_iter().chain(limits.max_guesses).min();
        Verdict::on(&puzzle, self.solver, &limits).outcome
    }
}
