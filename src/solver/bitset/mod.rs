//! The default strategy. A plain puzzle goes first to the kernel for classics or for killers, which
//! settle most within microseconds. The hard ones, and every variant, go to the search in lanes.
//!
//! `docs/solver.md` explains how they work.

mod board;
mod classic;
mod guess;
mod houses;
mod implied;
mod killer;
mod lanes;
mod rule45;
mod sets;

use std::ops::ControlFlow;

use super::limits::Tally;
use super::{Backend, BackendError, End, Limits, Outcome, Solver, simd};
use crate::Puzzle;
use crate::puzzle::Constraint;
use board::Board;
use killer::Killer;
use lanes::{LaneSearch, Turns};

/// Variants of the `bitset` strategy, to measure what each of its ideas buys.
///
/// They change speed and guess counts, never verdicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitsetOptions {
    backend: Backend,
    rule_of_45: bool,
    eager_equations: bool,
    conflict_weights: bool,
    digit_sets: bool,
    templates: bool,
    symmetry: bool,
    restarts: bool,
    /// In place of those that suit the puzzle.
    turns: Option<Turns>,
}

impl Default for BitsetOptions {
    fn default() -> Self {
        Self {
            backend: Backend::current(),
            rule_of_45: true,
            eager_equations: false,
            conflict_weights: true,
            digit_sets: true,
            templates: true,
            symmetry: true,
            restarts: true,
            turns: None,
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

    /// Whether a long search takes turns with one by digit sets; on by default. The next three
    /// options are about that search.
    #[must_use]
    pub fn with_digit_sets(self, digit_sets: bool) -> Self {
        Self { digit_sets, ..self }
    }

    /// Whether to keep a digit to the cells in which it can be placed nine times; on by default.
    #[must_use]
    pub fn with_templates(self, templates: bool) -> Self {
        Self { templates, ..self }
    }

    /// Whether to try only one of the digits that nothing tells apart; on by default.
    #[must_use]
    pub fn with_symmetry(self, symmetry: bool) -> Self {
        Self { symmetry, ..self }
    }

    /// Whether to start again at each turn, and not to run to the end in the first; on by default.
    #[must_use]
    pub fn with_restarts(self, restarts: bool) -> Self {
        Self { restarts, ..self }
    }

    /// Leaves every guess of the search in lanes to the search by digit sets.
    #[cfg(test)]
    pub(super) fn with_sets_only(self) -> Self {
        Self { eager_equations: true, turns: Some(Turns::SETS_ONLY), ..self }
    }

    /// A new solver.
    pub fn solver(self) -> Box<dyn Solver> {
        Box::new(Bitset {
            options: self,
            open: [Board::filled(0); classic::DEEPEST],
            killer: Killer::new(),
            lanes: None,
        })
    }
}

struct Bitset {
    options: BitsetOptions,
    /// The classic kernel's branches.
    open: [Board<9>; classic::DEEPEST],
    killer: Killer,
    /// Made when the first variant or hard puzzle comes.
    lanes: Option<Box<LaneSearch>>,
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

    fn supports(&self, constraint: Constraint) -> bool {
        match constraint {
            Constraint::Apart(_) | Constraint::Sign(_) => true,
        }
    }
}

impl Bitset {
    #[inline]
    fn search(&mut self, puzzle: &Puzzle, tally: &mut Tally) -> ControlFlow<End> {
        if puzzle.variant().is_plain() {
            if puzzle.is_classic() {
                let (givens, open) = (puzzle.givens(), &mut self.open);
                let search = classic::Search { givens, open, tally };
                if simd::run(self.options.backend, search)? == classic::Ending::Exhausted {
                    return ControlFlow::Continue(());
                }
            }
            if !self.options.eager_equations && self.killer.settles(puzzle, self.options, tally)? {
                return ControlFlow::Continue(());
            }
            tally.forget_solutions();
        }
        self.lanes.get_or_insert_default().solve(puzzle, self.options, tally)
    }
}

/// The places of the set bits, lowest first.
#[inline(always)]
fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let place = (word != 0).then_some(word.trailing_zeros() as usize)?;
            word &= word - 1;
            Some(place)
        },
    )
}
