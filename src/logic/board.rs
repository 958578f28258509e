//! The digits and candidates of a puzzle in progress, and what a step does to them.

use std::ops::{BitAndAssign, BitOrAssign, Index, IndexMut};

use super::geometry::Geometry;
use crate::puzzle::combos::Digits;
use crate::{Cell, CellSet, Grid};

/// A set of candidates: for each digit, some cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Marks([CellSet; 9]);

impl Marks {
    pub(super) fn of(cells: CellSet, digits: Digits) -> Self {
        let mut marks = Self::default();
        marks.add(cells, digits);
        marks
    }

    pub(super) fn add(&mut self, cells: CellSet, digits: Digits) {
        for digit in digits.iter() {
            self[digit] |= cells;
        }
    }

    pub(super) fn cells(&self) -> CellSet {
        self.0.iter().fold(CellSet::NONE, |all, &cells| all | cells)
    }

    pub(super) fn digits(&self) -> Digits {
        (1..=9).filter(|&digit| !self[digit].is_empty()).collect()
    }

    pub(super) fn at(&self, cell: Cell) -> Digits {
        (1..=9).filter(|&digit| self[digit].contains(cell)).collect()
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|cells| cells.len()).sum()
    }

    /// The candidates that are in just one of the two.
    pub(super) fn differences(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|i| (self.0[i] | other.0[i]) - (self.0[i] & other.0[i])))
    }

    pub(super) fn intersects(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(a, &b)| a.intersects(b))
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Cell, u8)> {
        (1..=9).flat_map(|digit| self[digit].iter().map(move |cell| (cell, digit)))
    }
}

impl Index<u8> for Marks {
    type Output = CellSet;

    #[inline]
    fn index(&self, digit: u8) -> &CellSet {
        &self.0[usize::from(digit) - 1]
    }
}

impl IndexMut<u8> for Marks {
    #[inline]
    fn index_mut(&mut self, digit: u8) -> &mut CellSet {
        &mut self.0[usize::from(digit) - 1]
    }
}

impl BitOrAssign<&Self> for Marks {
    fn bitor_assign(&mut self, other: &Self) {
        for (cells, &more) in self.0.iter_mut().zip(&other.0) {
            *cells |= more;
        }
    }
}

impl BitAndAssign<&Self> for Marks {
    fn bitand_assign(&mut self, other: &Self) {
        for (cells, &kept) in self.0.iter_mut().zip(&other.0) {
            *cells &= kept;
        }
    }
}

/// What a step concludes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    Place(Cell, u8),
    /// Candidates that are there now, and cannot be right.
    Remove(Marks),
    /// The position has no solution.
    Impossible,
}

/// The digits that each cell holds or may hold.
pub(super) type Pencilling = [Digits; 81];

/// A puzzle in progress. A placed digit leaves the cells that see it at once.
#[derive(Clone)]
pub(super) struct Board<'a> {
    pub(super) geometry: &'a Geometry<'a>,
    digits: Grid,
    /// A filled cell keeps its digit as its one candidate.
    candidates: Pencilling,
    /// The candidates of the empty cells again, by digit.
    places: Marks,
    open: CellSet,
    broken: bool,
}

impl<'a> Board<'a> {
    /// The puzzle's givens, and nothing else.
    pub(super) fn new(geometry: &'a Geometry<'a>) -> Self {
        let (open, digits) = (geometry.variant.cells(), geometry.digits);
        let mut candidates = [digits; 81];
        (!open).iter().for_each(|cell| candidates[cell.index()] = Digits::NONE);
        let mut board = Self {
            geometry,
            digits: Grid::EMPTY,
            candidates,
            places: Marks::of(open, digits),
            open,
            broken: false,
        };
        board.fill(geometry.puzzle.givens());
        board
    }

    /// Places each digit of `grid`.
    pub(super) fn fill(&mut self, grid: &Grid) {
        for cell in grid.filled().iter() {
            self.place(cell, grid.digits()[cell.index()]);
        }
    }

    pub(super) fn digits(&self) -> &Grid {
        &self.digits
    }

    /// The empty cells.
    #[inline]
    pub(super) fn open(&self) -> CellSet {
        self.open
    }

    /// Whether a step has shown that there is no solution from here.
    pub(super) fn is_broken(&self) -> bool {
        self.broken
    }

    #[inline]
    pub(super) fn candidates(&self, cell: Cell) -> Digits {
        self.candidates[cell.index()]
    }

    pub(super) fn pencilling(&self) -> &Pencilling {
        &self.candidates
    }

    /// The digits that any of `cells` holds or may hold.
    #[inline]
    pub(super) fn candidates_in(&self, cells: CellSet) -> Digits {
        cells.iter().fold(Digits::NONE, |digits, cell| digits | self.candidates(cell))
    }

    /// The empty cells that may hold `digit`.
    #[inline]
    pub(super) fn places(&self, digit: u8) -> CellSet {
        self.places[digit]
    }

    /// The cells that lose `digit` if one of the empty ones among `cells` holds it.
    #[inline]
    pub(super) fn shadow(&self, digit: u8, cells: CellSet) -> CellSet {
        let (places, others) = (self.places[digit] & cells, self.places[digit] - cells);
        let Some([first, last]) = places.ends() else { return others };
        // The two that lie furthest apart mostly settle it, with no loop whose end is hard to foresee.
        let shadow = others & self.geometry.sees(first) & self.geometry.sees(last);
        if shadow.is_empty() { shadow } else { shadow & self.geometry.sees_all(places) }
    }

    /// Every candidate of the empty cells.
    pub(super) fn marks(&self) -> &Marks {
        &self.places
    }

    /// The empty cells with exactly `count` candidates.
    pub(super) fn cells_with(&self, count: usize) -> CellSet {
        self.open.iter().filter(|&cell| self.candidates(cell).len() == count).collect()
    }

    /// The total of the digits placed in `cells`.
    #[inline]
    pub(super) fn placed_total(&self, cells: CellSet) -> i32 {
        (cells - self.open).iter().map(|cell| i32::from(self.digits.digits()[cell.index()])).sum()
    }

    /// The effect of ruling out `marks`, unless none of them is a candidate.
    pub(super) fn removing(&self, mut marks: Marks) -> Option<Effect> {
        marks &= &self.places;
        (!marks.cells().is_empty()).then_some(Effect::Remove(marks))
    }

    /// Carries out `effect`, and returns the cells that it changed.
    pub(super) fn apply(&mut self, effect: &Effect) -> CellSet {
        match effect {
            Effect::Place(cell, digit) => self.place(*cell, *digit),
            Effect::Remove(marks) => {
                (1..=9).fold(CellSet::NONE, |all, digit| all | self.remove(marks[digit], digit))
            }
            Effect::Impossible => {
                self.broken = true;
                CellSet::NONE
            }
        }
    }

    /// Leaves each empty cell only its digits in `kept`.
    pub(super) fn keep(&mut self, kept: &Pencilling) {
        for (index, (digits, &kept)) in self.candidates.iter_mut().zip(kept).enumerate() {
            if !digits.is_subset(kept) && self.open.contains(Cell::at(index)) {
                (*digits - kept)
                    .iter()
                    .for_each(|digit| self.places[digit].remove(Cell::at(index)));
                *digits &= kept;
            }
        }
    }

    fn place(&mut self, cell: Cell, digit: u8) -> CellSet {
        self.broken |= !self.candidates(cell).contains(digit);
        if self.broken || !self.open.contains(cell) {
            return CellSet::NONE;
        }
        for other in self.candidates(cell).iter() {
            self.places[other].remove(cell);
        }
        self.candidates[cell.index()] = Digits::single(digit);
        self.digits.set(cell, digit);
        self.open.remove(cell);
        self.remove(self.geometry.sees(cell), digit) | CellSet::single(cell)
    }

    fn remove(&mut self, cells: CellSet, digit: u8) -> CellSet {
        let changed = cells & self.places[digit];
        self.places[digit] -= changed;
        for cell in changed.iter() {
            self.candidates[cell.index()] -= Digits::single(digit);
        }
        changed
    }
}
