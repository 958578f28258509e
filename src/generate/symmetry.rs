//! The symmetries that a layout can have.

use super::GenerateError;
use crate::names::{Named, names};
use crate::{Cell, CellSet};

/// The symmetry of the cages' shapes and the givens' places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// None.
    #[default]
    None,
    /// The same after a half turn.
    Rotational,
    /// The same after a quarter turn.
    Quarter,
    /// The same from left to right.
    Mirror,
    /// The same across the diagonal from the top left.
    Diagonal,
}

names! {
    Symmetry, "symmetry", GenerateError = |text: String| GenerateError::Options(Symmetry::unknown(&text));
    None = "none",
    Rotational = "rotational",
    Quarter = "quarter",
    Mirror = "mirror",
    Diagonal = "diagonal",
}

impl Symmetry {
    fn turn(self, cell: Cell) -> Cell {
        let (row, column) = (cell.row(), cell.column());
        let (row, column) = match self {
            Self::None => (row, column),
            Self::Rotational => (8 - row, 8 - column),
            Self::Quarter => (column, 8 - row),
            Self::Mirror => (row, 8 - column),
            Self::Diagonal => (column, row),
        };
        Cell::at(row * 9 + column)
    }

    /// `cells`, and each different set that the symmetry takes it to.
    pub(super) fn images(self, cells: CellSet) -> impl Iterator<Item = CellSet> + Clone {
        std::iter::successors(Some(cells), move |image| {
            if self == Self::None {
                return None;
            }
            Some(image.iter().map(|cell| self.turn(cell)).collect()).filter(|&next| next != cells)
        })
    }

    /// The least symmetric set that holds `cells`.
    pub(super) fn orbit(self, cells: CellSet) -> CellSet {
        self.images(cells).fold(CellSet::NONE, |orbit, image| orbit | image)
    }

    /// The grid, parted into the least symmetric sets.
    pub(super) fn orbits(self) -> Vec<CellSet> {
        let orbits = Cell::all().map(|cell| (cell, self.orbit(CellSet::single(cell))));
        orbits
            .filter(|(cell, orbit)| orbit.first() == Some(*cell))
            .map(|(_, orbit)| orbit)
            .collect()
    }

    /// The cells on the axis or at the centre, whose cages must be symmetric themselves.
    pub(super) fn pivots(self) -> CellSet {
        Cell::all().filter(|&cell| self != Self::None && self.turn(cell) == cell).collect()
    }
}
