//! The count of guesses and solutions that holds a search to its limits.

use std::ops::ControlFlow;

use super::limits::Limits;
use super::{Deadline, End, Outcome};
use crate::Grid;

/// Guesses between looks at the clock and the cancel flag.
const POLL_INTERVAL: u64 = 32;

/// Counts a search's guesses and solutions, and says when a limit ends it.
pub(super) struct Tally<'a> {
    limits: &'a Limits,
    deadline: Option<Deadline>,
    next_poll: u64,
    outcome: Outcome,
}

impl<'a> Tally<'a> {
    /// The clock starts at the first guess: reading it costs as much as a thirtieth of an easy
    /// puzzle, and what comes before that guess is brief.
    #[inline]
    pub(super) fn new(limits: &'a Limits) -> Self {
        Self::until(limits, None)
    }

    /// For a piece of a search whose clock is already running.
    #[inline]
    pub(super) fn until(limits: &'a Limits, deadline: Option<Deadline>) -> Self {
        Self { limits, deadline, next_poll: 0, outcome: Outcome::new(End::Exhausted) }
    }

    /// Counts a choice among several branches, made under `depth - 1` earlier ones.
    #[inline]
    pub(super) fn guess(&mut self, depth: u32) -> ControlFlow<End> {
        if self.outcome.guesses >= self.next_poll {
            self.poll()?;
        }
        self.outcome.guesses += 1;
        self.outcome.max_depth = self.outcome.max_depth.max(depth);
        ControlFlow::Continue(())
    }

    #[cold]
    fn poll(&mut self) -> ControlFlow<End> {
        let max_guesses = self.limits.max_guesses.unwrap_or(u64::MAX);
        if self.outcome.guesses >= max_guesses {
            return ControlFlow::Break(End::GuessLimit);
        }
        if self.limits.is_cancelled() {
            return ControlFlow::Break(End::Cancelled);
        }
        if self.deadline.get_or_insert_with(|| Deadline::after(self.limits.timeout)).has_passed() {
            return ControlFlow::Break(End::Timeout);
        }
        self.next_poll = (self.outcome.guesses + POLL_INTERVAL).min(max_guesses);
        ControlFlow::Continue(())
    }

    /// Counts a solution; `grid` is called only for the first two.
    #[inline]
    pub(super) fn solution(&mut self, grid: impl FnOnce() -> Grid) -> ControlFlow<End> {
        match self.outcome.solutions {
            0 => self.outcome.solution = Some(grid()),
            1 => self.outcome.second_solution = Some(grid()),
            _ => {}
        }
        self.outcome.solutions += 1;
        if self.outcome.solutions == self.limits.max_solutions {
            return ControlFlow::Break(End::SolutionLimit);
        }
        ControlFlow::Continue(())
    }

    pub(super) fn limits(&self) -> &'a Limits {
        self.limits
    }

    pub(super) fn deadline(&self) -> Option<Deadline> {
        self.deadline.clone()
    }

    /// Counts what a piece of this search found, as if it had been searched here.
    pub(super) fn absorb(&mut self, piece: &Outcome) -> ControlFlow<End> {
        self.outcome.guesses += piece.guesses;
        self.outcome.max_depth = self.outcome.max_depth.max(piece.max_depth);
        let total = self.outcome.solutions + piece.solutions;
        for grid in [piece.solution, piece.second_solution].into_iter().flatten() {
            self.solution(|| grid)?;
        }
        self.outcome.solutions = total;
        if (1..=total).contains(&self.limits.max_solutions) {
            self.outcome.solutions = self.limits.max_solutions;
            return ControlFlow::Break(End::SolutionLimit);
        }
        match piece.end {
            End::Exhausted => ControlFlow::Continue(()),
            end => ControlFlow::Break(end),
        }
    }

    /// Prepares for a search that starts again and will meet the same solutions. Returns those.
    pub(super) fn forget_solutions(&mut self) -> Outcome {
        self.recall_solutions(Outcome::new(End::Exhausted))
    }

    /// Takes the solutions of `found` in place of its own, which it returns.
    pub(super) fn recall_solutions(&mut self, found: Outcome) -> Outcome {
        let Outcome { guesses, max_depth, .. } = self.outcome;
        std::mem::replace(&mut self.outcome, Outcome { guesses, max_depth, ..found })
    }

    pub(super) fn solutions(&self) -> u64 {
        self.outcome.solutions
    }

    pub(super) fn guesses(&self) -> u64 {
        self.outcome.guesses
    }

    /// The outcome of a search that ran to its end, or that broke off as `flow` says.
    #[inline]
    pub(super) fn finish(mut self, flow: ControlFlow<End>) -> Outcome {
        self.outcome.end = flow.break_value().unwrap_or(End::Exhausted);
        self.outcome
    }
}
