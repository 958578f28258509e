//! The runs of the search by digit sets, between which the search in lanes goes on.

use std::ops::ControlFlow;

use crate::solver::bitset::BitsetOptions;
use crate::solver::bitset::sets::{Ending, Goal, SetSearch};
use crate::solver::tally::Tally;
use crate::solver::{End, Outcome};
use crate::{Cage, Puzzle};

pub(super) struct Runs {
    /// `None` if the puzzle has a constraint that the search by digit sets cannot obey.
    search: Option<SetSearch>,
    /// The puzzle without that constraint, or else without its sums, until that proves to have a
    /// solution. Sums tell digits apart, so cages whose very shapes cannot be filled are refuted
    /// far sooner without them.
    looser: Option<SetSearch>,
    /// The most that an unfinished search has found.
    pub(super) best: Outcome,
}

impl Runs {
    pub(super) fn new(puzzle: &Puzzle, options: BitsetOptions) -> Self {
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

    pub(super) fn take_turn(
        &mut self,
        guesses: u64,
        tally: &mut Tally,
    ) -> ControlFlow<End, Ending> {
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

    pub(super) fn keep_best(&mut self, found: Outcome) {
        if found.solutions > self.best.solutions {
            self.best = found;
        }
    }
}
