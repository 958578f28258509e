//! Puzzles as they were written, and their validation.

use std::fmt;

use super::{Cage, Cell, CellSet, Grid, Puzzle};
use crate::combos::sum_range;
use crate::text::by_count;

/// A puzzle that nobody has checked yet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draft {
    /// The digits given at the start.
    pub givens: Grid,
    /// The cages, in any order; none for a classic puzzle.
    pub cages: Vec<Cage>,
}

impl Draft {
    /// An empty grid with no cages.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a cage; `sum` is `None` for one that only keeps digits from repeating.
    pub fn add_cage(
        &mut self,
        sum: Option<u32>,
        cells: impl IntoIterator<Item = Cell>,
    ) -> &mut Self {
        self.cages.push(Cage::new(sum, cells.into_iter().collect()));
        self
    }

    /// Turns the draft into a puzzle.
    ///
    /// # Errors
    /// With every fault of form. Clashing givens are not one: that puzzle is well formed and has
    /// no solution.
    #[inline]
    pub fn validate(mut self) -> Result<Puzzle, InvalidPuzzle> {
        let faults = self.faults();
        if !faults.is_empty() {
            return Err(InvalidPuzzle { draft: Box::new(self), faults });
        }
        let first_cell = |cage: &Cage| cage.cells.bits().trailing_zeros();
        if !self.cages.is_sorted_by_key(first_cell) {
            self.cages.sort_unstable_by_key(first_cell);
        }
        Ok(Puzzle { givens: self.givens, cages: self.cages })
    }

    fn faults(&self) -> Vec<Fault> {
        let mut faults = Vec::new();
        let (mut covered, mut shared) = (CellSet::NONE, CellSet::NONE);
        for &cage in &self.cages {
            shared |= covered & cage.cells;
            covered |= cage.cells;
            match (sum_range(cage.cells.len()), cage.sum) {
                (None, _) => faults.push(Fault::CageSize(cage)),
                (Some(sums), Some(sum)) if !sums.contains(&sum) => {
                    faults.push(Fault::CageSum(cage))
                }
                _ => {}
            }
        }
        if !shared.is_empty() {
            faults.push(Fault::Overlap(shared));
        }
        faults
    }
}

impl From<Puzzle> for Draft {
    fn from(puzzle: Puzzle) -> Self {
        Self { givens: puzzle.givens, cages: puzzle.cages }
    }
}

/// One way in which a draft is not a well-formed puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// These cells are in more than one cage.
    Overlap(CellSet),
    /// This cage has no cells, or more than nine.
    CageSize(Cage),
    /// No set of different digits has this cage's size and sum.
    CageSum(Cage),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cage = match self {
            Self::Overlap(cells) => {
                return write!(f, "cages overlap at {cells}; a cell can be in only one cage");
            }
            Self::CageSize(cage) | Self::CageSum(cage) => cage,
        };
        let size = cage.cells.len();
        let cells = by_count(size, "cell", "cells");
        match sum_range(size).map(|sums| sums.into_inner()) {
            None => write!(f, "cage {cage} has {size} cells; a cage has 1 to 9"),
            Some((least, most)) => write!(
                f,
                "cage {cage} cannot have that sum; the sum of {size} {cells} is {least} to {most}"
            ),
        }
    }
}

/// A draft that failed validation, with every fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidPuzzle {
    draft: Box<Draft>,
    faults: Vec<Fault>,
}

impl InvalidPuzzle {
    /// The draft, as it was.
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// What is wrong with it; never empty.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }
}

impl fmt::Display for InvalidPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (i, fault) in self.faults.iter().enumerate() {
            write!(f, "{}{fault}", if i == 0 { "" } else { "; also, " })?;
        }
        Ok(())
    }
}

impl std::error::Error for InvalidPuzzle {}

#[cfg(test)]
mod tests {
    use crate::testing::{draft, puzzle};

    #[test]
    fn every_fault_is_listed() {
        let error = draft("", "18:r1c1 r1c2;5:r1c2 r1c3").validate().unwrap_err();
        assert_eq!(
            error.to_string(),
            "cage 18:r1c1 r1c2 cannot have that sum; the sum of 2 cells is 3 to 17; also, \
             cages overlap at r1c2; a cell can be in only one cage"
        );
    }

    #[test]
    fn a_cage_of_ten_cells_is_refused_even_without_a_sum() {
        let cells = "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r1c9 r2c1";
        let error = draft("", &format!("?:{cells}")).validate().unwrap_err();
        assert!(error.to_string().contains("has 10 cells"), "{error}");
    }

    #[test]
    fn the_order_of_the_cages_does_not_matter() {
        assert_eq!(puzzle("", "3:r1c1 r1c2;9:r5c5"), puzzle("", "9:r5c5;3:r1c2 r1c1"));
    }
}
