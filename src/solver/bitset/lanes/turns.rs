//! A long search, in which the one in lanes takes turns with runs of the search by digit sets.
//!
//! The search in lanes goes on where it stopped. Each run starts again, with more guesses than the
//! last, and whichever search comes to an end first gives the outcome. Turns are measured in
//! guesses, so they fall alike on every machine.

use std::ops::ControlFlow;

use super::LaneSearch;
use super::round::LANES;
use crate::solver::bitset::BitsetOptions;
use crate::solver::bitset::sets::{Ending, Goal, SetSearch};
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
    /// The guesses in lanes for each guess of a run.
    lane_share: u64,
    count: usize,
}

impl Turns {
    /// Most of the time goes to digit sets, for some seconds.
    const LOOSE: Self = Self { first_run: 64, lane_share: 32, count: 16 };
    /// With small cages only, or in a variant, the lanes nearly always win, and get the most time.
    const SPARSE: Self = Self { first_run: 64, lane_share: 1024, count: 8 };
    /// One short run, once the search in lanes has had as long as it gets alone.
    const TIGHT: Self = Self { first_run: 64, lane_share: super::GUESSES_ALONE / 64, count: 1 };
    /// Runs alone, which are short enough to be cut off on a small puzzle.
    #[cfg(test)]
    pub(in crate::solver) const SETS_ONLY: Self = Self { first_run: 2, lane_share: 0, count: 64 };

    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let is_telling = |cage: &&Cage| cage.sum.is_some() && cage.cells.len() <= 6;
        let telling = || puzzle.cages().iter().filter(is_telling);
        if telling().map(|cage| cage.cells.len()).sum::<usize>() >= TIGHT_FROM {
            Self::TIGHT
        } else if telling().count() == puzzle.cages().len() || !puzzle.variant().is_plain() {
            Self::SPARSE
        } else {
            Self::LOOSE
        }
    }
}

impl LaneSearch {
    /// Finishes the search in lanes, whose root is open.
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
            flow = self.search(options, LANES, guesses * turns.lane_share, tally);
            // With two solutions it is only counting, at which it is much the faster.
            if flow.is_break() || self.open.is_empty() || tally.solutions() >= 2 {
                break;
            }
            let runs = runs.get_or_insert_with(|| Runs::new(puzzle, options));
            let in_lanes = tally.forget_solutions();
            match runs.take_turn(if options.restarts { guesses } else { u64::MAX }, tally) {
                ControlFlow::Continue(Ending::Exhausted) => return ControlFlow::Continue(()),
                ControlFlow::Continue(_) => runs.keep_best(tally.recall_solutions(in_lanes)),
                ControlFlow::Break(end) => {
                    runs.keep_best(in_lanes);
                    flow = ControlFlow::Break(end);
                    break;
                }
            }
            guesses += guesses / 2;
            // The lanes may be stuck under a bad guess, so they go to the nodes nearest the root.
            self.open.sort_by_key(|node| node.depth);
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
    /// `None` if the puzzle has a constraint that the search by digit sets cannot obey.
    search: Option<SetSearch>,
    /// The puzzle without that constraint, or else without its sums, until that proves to have a
    /// solution. Sums tell digits apart, so cages whose very shapes cannot be filled are refuted
    /// far sooner without them.
    looser: Option<SetSearch>,
    /// The most that an unfinished search has found.
    best: Outcome,
}

impl Runs {
    fn new(puzzle: &Puzzle, options: BitsetOptions) -> Self {
        let cages = puzzle.cages();
        let best = Outcome::new(End::Exhausted);
        let search = SetSearch::new(puzzle, cages, options);
        if !search.is_exact_for(puzzle) {
            return Self { search: None, looser: Some(search), best };
        }
        let shapes: Vec<Cage> = cages.iter().map(|cage| Cage::new(None, cage.cells)).collect();
        let is_telling =
            |cage: &Cage| cage.sum.is_some() && cage.cells.len() < puzzle.variant().size();
        let differs = options.symmetry && cages.iter().any(is_telling);
        Self {
            search: Some(search),
            looser: differs.then(|| SetSearch::new(puzzle, &shapes, options)),
            best,
        }
    }

    fn take_turn(&mut self, guesses: u64, tally: &mut Tally) -> ControlFlow<End, Ending> {
        let ending = match &mut self.search {
            Some(search) => search.run(Goal::Count, guesses, tally)?,
            None => Ending::Unfinished,
        };
        if ending == Ending::Exhausted || tally.solutions() > 0 {
            self.looser = None;
        }
        let Some(looser) = &mut self.looser else { return ControlFlow::Continue(ending) };
        let ending = looser.run(Goal::Refute, guesses, tally)?;
        if ending == Ending::Solvable {
            self.looser = None;
        }
        ControlFlow::Continue(ending)
    }

    fn keep_best(&mut self, found: Outcome) {
        if found.solutions > self.best.solutions {
            self.best = found;
        }
    }
}
