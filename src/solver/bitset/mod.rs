//! The default strategy: a kernel for classics and one for killers, on one board layout, and a
//! general one for variants.
//!
//! `docs/solver.md` explains how they work.

mod board;
mod classic;
mod general;
mod houses;
mod killer;

use std::ops::ControlFlow;

use super::limits::Tally;
use super::{Backend, BackendError, End, Limits, Outcome, Solver, simd};
use crate::Puzzle;
use board::Board;
use general::General;
use killer::Killer;

/// Variants of the `bitset` strategy, to measure what each of its ideas buys.
///
/// They change speed and guess counts, never verdicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitsetOptions {
    backend: Backend,
    rule_of_45: bool,
    eager_equations: bool,
    conflict_weights: bool,
}

impl Default for BitsetOptions {
    fn default() -> Self {
        Self {
            backend: Backend::current(),
            rule_of_45: true,
            eager_equations: false,
            conflict_weights: true,
        }
    }
}

impl BitsetOptions {
    /// Runs on `backend`, in place of [`Backend::current`].
    ///
    /// # Errors
    /// If this processor cannot run it.
    pub fn with_backend(self, backend: Backend) -> Result<Self, BackendError> {
        Ok(Self { backend: backend.checked()?, ..self })
    }

    /// Whether to derive equations from the rule of 45; on by default.
    #[must_use]
    pub fn with_rule_of_45(self, rule_of_45: bool) -> Self {
        Self { rule_of_45, ..self }
    }

    /// Whether to derive every equation before the first guess, and not only once a puzzle proves
    /// hard; off by default.
    #[must_use]
    pub fn with_eager_equations(self, eager_equations: bool) -> Self {
        Self { eager_equations, ..self }
    }

    /// Whether to branch where the search has failed most; on by default.
    #[must_use]
    pub fn with_conflict_weights(self, conflict_weights: bool) -> Self {
        Self { conflict_weights, ..self }
    }

    /// A new solver.
    pub fn solver(self) -> Box<dyn Solver> {
        Box::new(Bitset {
            options: self,
            open: [Board::filled(0); classic::DEEPEST],
            killer: Killer::new(),
            general: None,
        })
    }
}

struct Bitset {
    options: BitsetOptions,
    /// The classic kernel's branches.
    open: [Board<9>; classic::DEEPEST],
    killer: Killer,
    /// Made when the first variant comes.
    general: Option<Box<General>>,
}

impl Solver for Bitset {
    fn name(&self) -> &str {
        "bitset"
    }

    fn solve(&mut self, puzzle: &Puzzle, limits: &Limits) -> Outcome {
        let mut tally = Tally::new(limits);
        let flow = self.search(puzzle, &mut tally);
        tally.finish(flow)
    }

    fn sees_contradictions(&self) -> bool {
        true
    }

    fn supports_variants(&self) -> bool {
        true
    }
}

impl Bitset {
    #[inline]
    fn search(&mut self, puzzle: &Puzzle, tally: &mut Tally) -> ControlFlow<End> {
        if !puzzle.variant().is_plain() {
            return self.general.get_or_insert_with(General::new).solve(
                puzzle,
                self.options,
                tally,
            );
        }
        if puzzle.is_classic() {
            let search = classic::Search { givens: puzzle.givens(), open: &mut self.open, tally };
            if simd::run(self.options.backend, search)? == classic::Ending::Exhausted {
                return ControlFlow::Continue(());
            }
        }
        self.killer.solve(puzzle, self.options, tally)
    }
}
