//! The cells, digits and houses of a puzzle: all that the exact covers know of the grid.

use super::links::{Item, Links};
use crate::puzzle::Constraint;
use crate::puzzle::combos::Digits;
use crate::{Cell, CellSet, Grid, Puzzle};

#[derive(Default, PartialEq, Eq)]
pub(super) struct Geometry {
    pub cells: CellSet,
    pub digits: Digits,
    /// Each holds every digit once. Those of a kind, such as the rows, stand together.
    pub houses: Vec<CellSet>,
    /// Two cells that differ, though no house holds both.
    pairs: Vec<CellSet>,
}

/// Whether the exact covers can say `constraint`.
pub(super) fn is_encoded(constraint: Constraint) -> bool {
    match constraint {
        Constraint::Apart(_) => true,
        Constraint::Sign(_) => false,
    }
}

impl Geometry {
    /// `None` if the puzzle has a constraint that is not encoded.
    pub(super) fn of(puzzle: &Puzzle) -> Option<Self> {
        let variant = puzzle.variant();
        let (cells, houses) = (variant.cells(), Vec::from_iter(variant.houses()));
        let mut pairs = Vec::new();
        for constraint in variant.constraints() {
            match *constraint {
                Constraint::Apart(step) => pairs.extend(step.pairs(cells).map(CellSet::from_iter)),
                Constraint::Sign(_) => return None,
            }
        }
        pairs.retain(|pair| !houses.iter().any(|&house| pair.is_subset(house)));
        Some(Self { cells, digits: variant.digits(), houses, pairs })
    }

    /// For each cell its given, or else the digits that no given in its houses has taken.
    pub(super) fn candidates(&self, givens: &Grid) -> [Digits; 81] {
        let mut candidates = [self.digits; 81];
        for &house in self.houses.iter().chain(&self.pairs) {
            let taken = givens.digits_in(house);
            house.iter().for_each(|cell| candidates[cell.index()] -= taken);
        }
        for cell in givens.filled().iter() {
            candidates[cell.index()] = Digits::single(givens.digits()[cell.index()]);
        }
        candidates
    }
}

/// An item for each digit.
pub(super) type DigitItems = [Item; 9];

/// An item for each digit of each house, and a secondary one for each digit of each pair.
pub(super) struct HouseItems(Vec<(CellSet, Vec<Item>)>);

impl HouseItems {
    pub(super) fn add(geometry: &Geometry, links: &mut Links) -> Self {
        let mut items = || geometry.digits.iter().map(|_| links.add_primary()).collect();
        let mut all: Vec<_> = geometry.houses.iter().map(|&house| (house, items())).collect();
        let mut items = || geometry.digits.iter().map(|_| links.add_secondary()).collect();
        all.extend(geometry.pairs.iter().map(|&pair| (pair, items())));
        Self(all)
    }

    /// Makes the current option write `digit` in `cell`.
    pub(super) fn push_placement(&self, cell: Cell, digit: u8, links: &mut Links) {
        for (_, items) in self.0.iter().filter(|(house, _)| house.contains(cell)) {
            links.push_writing(items[usize::from(digit - 1)], cell, digit);
        }
    }
}
