//! A long search, in which the one in lanes takes turns with runs of the search by digit sets.
//!
//! The search in lanes goes on where it stopped. Each run starts again, with more guesses than the
//! last, and whichever search comes to an end first gives the outcome. Turns are measured in
//! guesses, so they fall alike on every machine.

use crate::{Cage, Puzzle};

/// After this many guesses a search is cut into pieces that other threads can take.
pub(super) const GUESSES_ALONE: u64 = 100_000;

/// A puzzle is *tight* if so many cells lie in cages with a sum and up to six cells.
const TIGHT_FROM: usize = 54;

/// How the guesses are shared out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Turns {
    /// The guesses of the first run.
    pub(super) first_run: u64,
    /// The guesses in lanes for each guess of a run.
    pub(super) lane_share: u64,
    pub(super) count: usize,
}

impl Turns {
    /// Most of the time goes to digit sets, for some seconds.
    const LOOSE: Self = Self { first_run: 64, lane_share: 32, count: 16 };
    /// With small cages only, or in a variant, the lanes nearly always win, and get the most time.
    const SPARSE: Self = Self { first_run: 64, lane_share: 1024, count: 8 };
    /// One short run, once the search in lanes has had as long as it gets alone. With small cages,
    /// digit sets make fewer guesses, but in many times the time.
    const TIGHT: Self = Self { first_run: 64, lane_share: GUESSES_ALONE / 64, count: 1 };
    /// Runs alone, which are short enough to be cut off on a small puzzle.
    #[cfg(test)]
    pub(super) const SETS_ONLY: Self = Self { first_run: 2, lane_share: 0, count: 64 };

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
