//! Puzzles as they were written, and their validation.

use std::fmt;

use super::combos::sum_range_up_to;
use super::{Cage, Cell, CellSet, Grid, Puzzle, Sign, Variant};
use crate::support::text::by_count;

/// A puzzle that nobody has checked yet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draft {
    /// The digits given at the start.
    pub givens: Grid,
    /// The cages, in any order; none for a classic puzzle.
    pub cages: Vec<Cage>,
    pub(crate) variant: Variant,
}

impl Variant {
    /// A draft of this variant. A smaller grid takes the top left corner of `givens`.
    #[inline]
    pub fn draft(&self, givens: Grid, cages: Vec<Cage>) -> Draft {
        Draft { givens, cages, variant: self.clone() }
    }
}

impl Draft {
    /// An empty grid with no cages.
    pub fn new() -> Self {
        Self::default()
    }

    /// The size of the grid, its houses and its other rules.
    #[inline]
    pub const fn variant(&self) -> &Variant {
        &self.variant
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
        Ok(Puzzle { givens: self.givens, cages: self.cages, variant: self.variant })
    }

    fn faults(&self) -> Vec<Fault> {
        let (mut faults, side) = (Vec::new(), self.variant.size());
        let (mut covered, mut shared) = (CellSet::NONE, CellSet::NONE);
        for &cage in &self.cages {
            shared |= covered & cage.cells;
            covered |= cage.cells;
            faults.extend(cage.repeated.map(Fault::Repeated));
            let sums = sum_range_up_to(cage.cells.len(), side);
            if !sums.is_some_and(|sums| cage.sum.is_none_or(|sum| sums.contains(&sum))) {
                faults.push(Fault::Unfillable(cage, side));
            }
        }
        if !shared.is_empty() {
            faults.push(Fault::Overlap(shared));
        }
        if !self.variant.is_plain() {
            self.fit_to_variant(covered, &mut faults);
        }
        faults
    }

    fn fit_to_variant(&self, covered: CellSet, faults: &mut Vec<Fault>) {
        if self.variant.size() < 9 {
            let named = self.variant.signs().flat_map(|sign| sign.cells).collect();
            self.fit_to_small_grid(covered | named, faults);
        }
        for sign in self.variant.signs() {
            let [lesser, greater] = sign.sides(&self.cages);
            if lesser.is_empty() || greater.is_empty() {
                faults.push(Fault::SignOffCage(sign, sign.cells[usize::from(!lesser.is_empty())]));
            } else if lesser == greater {
                faults.push(Fault::OneSidedSign(sign));
            }
        }
    }

    /// Drops the cages that are not to be `kept`, and the signs on them.
    pub(crate) fn retain_cages(&mut self, kept: impl Fn(&Cage) -> bool) {
        let dropped = Vec::from_iter(self.cages.extract_if(.., |cage| !kept(cage)));
        self.retain_signs(|sign| !dropped.iter().any(|cage| sign.is_on(cage)));
    }

    pub(crate) fn retain_signs(&mut self, kept: impl Fn(&Sign) -> bool) {
        self.variant = self.variant.with_signs(self.variant.signs().filter(kept));
    }

    /// Adds what a small grid has no room for.
    fn fit_to_small_grid(&self, covered: CellSet, faults: &mut Vec<Fault>) {
        let side = self.variant.size();
        let outside = (covered | self.givens.filled()) - self.variant.cells();
        if !outside.is_empty() {
            faults.push(Fault::OffGrid(outside, side));
        }
        for cell in self.variant.cells().iter() {
            let digit = self.givens.get(cell).filter(|&digit| usize::from(digit) > side);
            faults.extend(digit.map(|digit| Fault::LargeGiven(cell, digit, side)));
        }
    }
}

impl From<Puzzle> for Draft {
    fn from(puzzle: Puzzle) -> Self {
        Self { givens: puzzle.givens, cages: puzzle.cages, variant: puzzle.variant }
    }
}

/// One way in which a draft is not a well-formed puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// These cells are in more than one cage.
    Overlap(CellSet),
    /// This cell is listed twice in one cage.
    Repeated(Cell),
    /// These cells have a cage, a given or a sign, and lie outside a grid with so many cells a side.
    OffGrid(CellSet, usize),
    /// This cell's given is too large for a grid with so many cells a side.
    LargeGiven(Cell, u8, usize),
    /// No set of the digits of a grid with so many cells a side has this cage's size and sum.
    Unfillable(Cage, usize),
    /// This sign compares the total of the cage of this cell, which is in none.
    SignOffCage(Sign, Cell),
    /// This sign has the same cell or cage on both sides.
    OneSidedSign(Sign),
}

impl Fault {
    /// The cells at fault.
    pub(crate) fn cells(&self) -> CellSet {
        match *self {
            Self::Overlap(cells) | Self::OffGrid(cells, _) => cells,
            Self::Repeated(cell) | Self::LargeGiven(cell, ..) | Self::SignOffCage(_, cell) => {
                CellSet::single(cell)
            }
            Self::OneSidedSign(sign) => sign.named_cells(),
            Self::Unfillable(cage, _) => cage.cells,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cage, side) = match *self {
            Self::Overlap(cells) => {
                return write!(f, "cages overlap at {cells}; a cell can be in only one cage");
            }
            Self::Repeated(cell) => return write!(f, "{cell} is listed twice in one cage"),
            Self::OffGrid(cells, side) => {
                let lie = by_count(cells.len(), "lies", "lie");
                return write!(f, "{cells} {lie} outside the {side}x{side} grid");
            }
            Self::LargeGiven(cell, digit, side) => {
                return write!(f, "{cell} is {digit}; a {side}x{side} grid has digits 1 to {side}");
            }
            Self::SignOffCage(sign, cell) => {
                return write!(
                    f,
                    "the sign {sign} compares the cage of {cell}, which is in no cage"
                );
            }
            Self::OneSidedSign(sign) => {
                let side = if sign.is_between_cages { "cage" } else { "cell" };
                return write!(f, "the sign {sign} compares a {side} with itself");
            }
            Self::Unfillable(cage, side) => (cage, side),
        };
        let size = cage.cells.len();
        let cells = by_count(size, "cell", "cells");
        match sum_range_up_to(size, side).map(|sums| sums.into_inner()) {
            None => write!(f, "cage {cage} has {size} cells; a cage has 1 to {side}"),
            Some((least, most)) => write!(
                f,
                "cage {cage} cannot have that sum; the sum of {size} {cells} is {least} to {most}"
            ),
        }?;
        if side < 9 { write!(f, " in a {side}x{side} grid") } else { Ok(()) }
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

impl Puzzle {
    /// A plain puzzle of these givens and cages; [`Variant::draft`] makes the others.
    ///
    /// # Errors
    /// As [`Draft::validate`].
    #[inline]
    pub fn new(givens: Grid, cages: Vec<Cage>) -> Result<Self, InvalidPuzzle> {
        Variant::PLAIN.draft(givens, cages).validate()
    }
}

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
    fn what_a_small_grid_has_no_room_for_is_named() {
        let fault = |givens, cages| draft(givens, cages).validate().unwrap_err().to_string();
        assert_eq!(fault(".7", "6x6"), "r1c2 is 7; a 6x6 grid has digits 1 to 6");
        assert_eq!(fault("", "4x4;3:r1c4 r1c5"), "r1c5 lies outside the 4x4 grid");
        assert_eq!(
            fault("", "6x6;18:r1c1 r1c2"),
            "cage 18:r1c1 r1c2 cannot have that sum; the sum of 2 cells is 3 to 11 in a 6x6 grid"
        );
        assert!(fault("", "4x4;?:r1c1 r1c2 r1c3 r1c4 r2c1").contains("a cage has 1 to 4"));
    }

    #[test]
    fn the_order_of_the_cages_does_not_matter() {
        assert_eq!(puzzle("", "3:r1c1 r1c2;9:r5c5"), puzzle("", "9:r5c5;3:r1c2 r1c1"));
    }
}
