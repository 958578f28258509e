//! A long search, in which the deep one takes turns with runs of the search by digit sets.
//!
//! The deep search goes on where it stopped. Each run starts again, with more guesses than the
//! last, and whichever search comes to an end first gives the outcome. Turns are measured in
//! guesses, so they fall alike on every machine.

use std::ops::ControlFlow;

use super::super::BitsetOptions;
use super::super::sets::{Ending, Goal, SetSearch};
use super::Killer;
use crate::solver::limits::Tally;
use crate::solver::{End, Outcome};
use crate::{Cage, Puzzle};

/// A puzzle is *tight* if so many cells lie in cages with a sum and up to six cells.
const TIGHT_FROM: usize = 54;

/// How the guesses are shared out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solver) struct Turns {
    /// The guesses of the first run.
    first_run: u64,
    /// The deep search's guesses for each of a run's.
    deep_share: u64,
    count: usize,
}

impl Turns {
    /// Most of the time goes to digit sets, for some seconds.
    const LOOSE: Self = Self { first_run: 64, deep_share: 4, count: 16 };
    /// With small cages only, the deep search nearly always wins: digit sets get about a tenth.
    const SPARSE: Self = Self { first_run: 64, deep_share: 256, count: 6 };
    /// One short run, once the deep search has had as long as it gets alone.
    const TIGHT: Self = Self { first_run: 64, deep_share: super::GUESSES_ALONE / 64, count: 1 };
    /// Runs alone, which are short enough to be cut off on a small puzzle.
    #[cfg(test)]
    pub(in crate::solver) const SETS_ONLY: Self = Self { first_run: 2, deep_share: 0, count: 64 };

    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let is_telling = |cage: &&Cage| cage.sum.is_some() && cage.cells.len() <= 6;
        let telling = || puzzle.cages().iter().filter(is_telling);
        if telling().map(|cage| cage.cells.len()).sum::<usize>() >= TIGHT_FROM {
            Self::TIGHT
        } else if telling().count() == puzzle.cages().len() {
            Self::SPARSE
        } else {
            Self::LOOSE
        }
    }
}

impl Killer {
    /// Finishes the deep search, whose root is open.
    pub(super) fn take_turns(
        &mut self,
        puzzle: &Puzzle,
        turns: Turns,
        options: BitsetOptions,
        tally: &mut Tally,
    ) -> ControlFlow<End> {
        let (mut runs, mut guesses) = (None, turns.first_run);
        let mut flow = ControlFlow::Continue(());
        for _ in 0..turns.count {
            flow = self.search(options, guesses * turns.deep_share, tally);
            // With two solutions it is only counting, at which it is much the faster.
            if flow.is_break() || self.open.is_empty() || tally.solutions() >= 2 {
                break;
            }
            let runs = runs.get_or_insert_with(|| Runs::new(puzzle, options));
            let deep = tally.forget_solutions();
            match runs.take_turn(if options.restarts { guesses } else { u64::MAX }, tally) {
                ControlFlow::Continue(Ending::Exhausted) => return ControlFlow::Continue(()),
                ControlFlow::Continue(_) => runs.keep_best(tally.recall_solutions(deep)),
                ControlFlow::Break(end) => {
                    runs.keep_best(deep);
                    flow = ControlFlow::Break(end);
                    break;
                }
            }
            guesses += guesses / 2;
        }
        if flow.is_continue() {
            flow = self.finish(options, tally);
        }
        // A search that is cut short reports the most solutions that were seen.
        if let Some(Runs { best, .. }) = runs.filter(|runs| runs.best.solutions > tally.solutions())
        {
            tally.recall_solutions(best);
        }
        flow
    }
}

struct Runs {
    search: SetSearch,
    /// The puzzle without its sums, until that proves to have a solution. Sums tell digits apart,
    /// so cages whose very shapes cannot be filled are refuted far sooner without them.
    shapes: Option<SetSearch>,
    /// The most that an unfinished search has found.
    best: Outcome,
}

impl Runs {
    fn new(puzzle: &Puzzle, options: BitsetOptions) -> Self {
        let (givens, cages) = (puzzle.givens(), puzzle.cages());
        let shapes: Vec<Cage> = cages.iter().map(|cage| Cage::new(None, cage.cells)).collect();
        let is_telling = |cage: &Cage| cage.sum.is_some() && cage.cells.len() < 9;
        let differs = options.symmetry && cages.iter().any(is_telling);
        Self {
            search: SetSearch::new(givens, cages, options),
            shapes: differs.then(|| SetSearch::new(givens, &shapes, options)),
            best: Outcome::new(End::Exhausted),
        }
    }

    fn take_turn(&mut self, guesses: u64, tally: &mut Tally) -> ControlFlow<End, Ending> {
        let ending = self.search.run(Goal::Count, guesses, tally)?;
        if ending == Ending::Exhausted || tally.solutions() > 0 {
            self.shapes = None;
        }
        let Some(shapes) = &mut self.shapes else { return ControlFlow::Continue(ending) };
        let ending = shapes.run(Goal::Refute, guesses, tally)?;
        if ending == Ending::Solvable {
            self.shapes = None;
        }
        ControlFlow::Continue(ending)
    }

    fn keep_best(&mut self, found: Outcome) {
        if found.solutions > self.best.solutions {
            self.best = found;
        }
    }
}
