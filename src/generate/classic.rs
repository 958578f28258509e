//! Classics: take givens from a full grid for as long as the puzzle stays unique.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::context::{Context, Recipe};
use super::random;
use super::symmetry::Square;
use crate::{CellSet, Puzzle, Status};

pub(super) struct Classic {
    /// With every digit given.
    full: Puzzle,
    square: Square,
    /// Where to stop taking givens.
    fewest_givens: usize,
}

impl Classic {
    pub(super) fn new(full: Puzzle, square: Square, fewest_givens: usize) -> Self {
        Self { full, square, fewest_givens }
    }

    fn puzzle(&self, givens: CellSet) -> Puzzle {
        self.full.with_givens(self.full.givens().only(givens))
    }
}

impl Recipe for Classic {
    fn make(&mut self, context: &mut Context, from: Option<&Puzzle>) -> Option<Puzzle> {
        let old = from.map_or(self.square.cells(), |puzzle| puzzle.givens().filled());
        let rng = &mut context.rng;
        let added: CellSet = (0..rng.random_range(1..=3))
            .filter_map(|_| random::cell(rng, self.square.cells() - old))
            .collect();
        let mut givens = old | self.square.orbit(added);

        let mut orbits = self.square.orbits();
        orbits.retain(|orbit| orbit.is_subset(givens));
        orbits.shuffle(rng);
        // The new givens are tried last, or they would mostly just go again.
        orbits.sort_by_key(|orbit| !orbit.is_subset(old));
        for orbit in orbits {
            let fewer = givens - orbit;
            if fewer.len() >= self.fewest_givens
                && context.solve(&self.puzzle(fewer)).status() == Status::Unique
            {
                givens = fewer;
            }
        }
        Some(self.puzzle(givens))
    }
}
