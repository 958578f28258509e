//! What every recipe works with: random numbers, a solver and a budget.

use rand::SeedableRng;

use super::random::Rng;
use crate::{Limits, Outcome, Puzzle, Solver, Verdict};

/// The cost of a search beside its guesses, in guesses.
const SEARCH_COST: u64 = 8;

/// A way to make unique puzzles that share one solution.
pub(super) trait Recipe {
    /// A unique puzzle, made from nothing or by a small change to `from`.
    fn make(&mut self, context: &mut Context, from: Option<&Puzzle>) -> Option<Puzzle>;
}

/// The means of making one puzzle. Work is counted in guesses, never timed, so that it runs out at
/// the same point on every machine.
pub(super) struct Context<'a> {
    pub(super) rng: Rng,
    solver: &'a mut dyn Solver,
    limits: &'a Limits,
    budget: u64,
    /// The last puzzle searched to its end, and the guesses that took.
    last: Option<(Puzzle, u64)>,
}

impl<'a> Context<'a> {
    pub(super) fn new(
        seed: u128,
        solver: &'a mut dyn Solver,
        limits: &'a Limits,
        budget: u64,
    ) -> Self {
        Self { rng: Rng::from_seed(seed.to_le_bytes()), solver, limits, budget, last: None }
    }

    /// Whether there is budget left, and nobody has cancelled.
    pub(super) fn has_budget(&self) -> bool {
        self.budget > 0 && !self.limits.is_cancelled()
    }

    pub(super) fn spend(&mut self, cost: u64) {
        self.budget = self.budget.saturating_sub(cost);
    }

    /// Looks for a second solution.
    pub(super) fn solve(&mut self, puzzle: &Puzzle) -> Outcome {
        let outcome = Verdict::on(puzzle, &mut *self.solver, self.limits).outcome;
        self.spend(SEARCH_COST + outcome.guesses);
        self.last = outcome.count_is_exact().then(|| (puzzle.clone(), outcome.guesses));
        outcome
    }

    /// Looks for one solution, for up to `guesses`.
    pub(super) fn complete(&mut self, puzzle: &Puzzle, guesses: u64) -> Outcome {
        let limits = self.limits.clone().with_max_solutions(1).with_max_guesses(guesses);
        let outcome = Verdict::on(puzzle, &mut *self.solver, &limits).outcome;
        self.spend(SEARCH_COST + outcome.guesses);
        outcome
    }

    /// The guesses that the proof of uniqueness takes.
    pub(super) fn guesses(&mut self, puzzle: &Puzzle) -> u64 {
        match &self.last {
            Some((last, guesses)) if last == puzzle => *guesses,
            _ => self.solve(puzzle).guesses,
        }
    }
}
