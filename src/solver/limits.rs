//! When a search gives up, and the tally that holds it to that.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::{Deadline, End, Outcome};
use crate::Grid;

/// When a search stops short. The default looks for a second solution, for as long as it takes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// Stop at this many solutions; 0 counts them all.
    pub max_solutions: u64,
    /// Stop after this long on one puzzle.
    pub timeout: Option<Duration>,
    /// Stop after this many guesses: a limit that falls alike on every machine.
    pub max_guesses: Option<u64>,
    /// Stop soon after this flag is set.
    pub cancel: Option<Arc<AtomicBool>>,
    /// Let idle threads of the current rayon pool join a long search. Only `guesses` and
    /// `max_depth` can come out differently. Ignored under `max_guesses`.
    pub share_search: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_solutions: 2,
            timeout: None,
            max_guesses: None,
            cancel: None,
            share_search: false,
        }
    }
}

impl Limits {
    /// Sets [`Limits::max_solutions`].
    #[must_use]
    pub fn with_max_solutions(self, max_solutions: u64) -> Self {
        Self { max_solutions, ..self }
    }

    /// Sets [`Limits::timeout`].
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Sets [`Limits::max_guesses`].
    #[must_use]
    pub fn with_max_guesses(self, max_guesses: u64) -> Self {
        Self { max_guesses: Some(max_guesses), ..self }
    }

    /// Sets [`Limits::cancel`].
    #[must_use]
    pub fn with_cancel(self, cancel: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// Whether the cancel flag is set.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }
}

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
