//! The kernel for puzzles with cages.

mod branch;
mod cages;
mod confine;
mod model;
mod node;
mod propagate;
mod rule45;
mod search;
mod share;
mod sums;
mod turns;
mod watch;

use std::ops::ControlFlow;

use super::board::Slot;
use super::{BitsetOptions, bits};
use crate::solver::End;
use crate::solver::limits::Tally;
use crate::solver::simd::{self, Kernel, Simd};
use crate::{CellSet, Puzzle};
use branch::Weights;
use model::{Contradiction, Model};
use node::Node;
use search::{Branch, DEEPEST, Search};
pub(in crate::solver) use turns::Turns;

/// After this many guesses a quick search gives way to a deep one.
const QUICK_GUESSES: u64 = 32;

/// After this many guesses a deep search is cut into pieces that other threads can take.
const GUESSES_ALONE: u64 = 100_000;

/// How much set-up a search gets.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effort {
    /// A few short equations: most puzzles are solved before more would have paid for itself.
    Quick,
    /// Every equation, and slower rules that shrink a large tree.
    Deep,
}

/// The working memory of the kernel.
pub(super) struct Killer {
    model: Model,
    open: Vec<Branch>,
    weights: Weights,
    equations: Vec<(CellSet, CellSet, i32)>,
}

impl Killer {
    pub(super) fn new() -> Self {
        Self {
            model: Model::new(),
            open: Vec::with_capacity(DEEPEST),
            weights: Weights::EVEN,
            equations: Vec::with_capacity(1024),
        }
    }

    pub(super) fn solve(
        &mut self,
        puzzle: &Puzzle,
        options: BitsetOptions,
        tally: &mut Tally,
    ) -> ControlFlow<End> {
        if !options.eager_equations {
            self.open_root(puzzle, options, Effort::Quick);
            self.search(options, QUICK_GUESSES, tally)?;
            if self.open.is_empty() {
                return ControlFlow::Continue(());
            }
            tally.forget_solutions();
        }
        self.open_root(puzzle, options, Effort::Deep);
        if options.digit_sets {
            let turns = options.turns.unwrap_or_else(|| Turns::of(puzzle));
            return self.take_turns(puzzle, turns, options, tally);
        }
        self.finish(options, tally)
    }

    /// Leaves the root as the one open branch, or none if the equations contradict the puzzle.
    fn open_root(&mut self, puzzle: &Puzzle, options: BitsetOptions, effort: Effort) {
        self.open.clear();
        if simd::run(options.backend, SetUp { killer: self, puzzle, options, effort }).is_ok() {
            let node = Node::new(self.model.start);
            self.open.push(Branch { node, guessed: Slot::default(), depth: 0 });
        }
    }

    /// Searches the open branches for up to `guesses`, and leaves those that are still open.
    fn search(
        &mut self,
        options: BitsetOptions,
        guesses: u64,
        tally: &mut Tally,
    ) -> ControlFlow<End> {
        let Self { model, open, weights, .. } = self;
        let learn = options.conflict_weights;
        simd::run(options.backend, Search { model, open, weights, tally, guesses, learn })
    }

    /// Searches the open branches to the end: at first alone, and then in pieces.
    fn finish(&mut self, options: BitsetOptions, tally: &mut Tally) -> ControlFlow<End> {
        // A limit on guesses must fall at the same point on every run, so it rules out sharing.
        let alone = match tally.limits().max_guesses {
            Some(_) => u64::MAX,
            None => GUESSES_ALONE.saturating_sub(tally.guesses()),
        };
        self.search(options, alone, tally)?;
        if self.open.is_empty() {
            return ControlFlow::Continue(());
        }
        share::finish(&self.model, &mut self.open, &self.weights, options, tally)
    }
}

/// Builds the model.
struct SetUp<'a> {
    killer: &'a mut Killer,
    puzzle: &'a Puzzle,
    options: BitsetOptions,
    effort: Effort,
}

impl Kernel for SetUp<'_> {
    type Output = Result<(), Contradiction>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let Killer { model, weights, equations, .. } = self.killer;
        model.reset(self.puzzle, self.effort);
        match (self.options.rule_of_45, self.effort) {
            (true, Effort::Quick) => rule45::derive_short(simd, self.puzzle, model)?,
            (true, Effort::Deep) => rule45::derive_all(simd, self.puzzle, model, equations)?,
            (false, _) => {}
        }
        model.index();
        *weights = Weights::EVEN;
        if self.effort == Effort::Deep {
            model.number_cages(self.puzzle);
            *weights = Weights::of_structure(model);
        }
        Ok(())
    }
}
