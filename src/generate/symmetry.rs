//! The symmetries that a layout can have.

use super::GenerateError;
use crate::support::names::{Named, names};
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
    pub(super) const fn on(self, size: usize) -> Square {
        Square { symmetry: self, size }
    }

    /// The cells in the least symmetric set, on a grid with no middle line.
    pub(super) const fn least_on_even_grid(self) -> usize {
        match self {
            Self::None | Self::Diagonal => 1,
            Self::Rotational | Self::Mirror => 2,
            Self::Quarter => 4,
        }
    }
}

/// A grid of some size, with a symmetry.
#[derive(Clone, Copy)]
pub(super) struct Square {
    symmetry: Symmetry,
    size: usize,
}

impl Square {
    pub(super) const fn cells(self) -> CellSet {
        CellSet::rectangle(0, 0, self.size, self.size)
    }

    fn turn(self, cell: Cell) -> Cell {
        let (row, column, last) = (cell.row(), cell.column(), self.size - 1);
        let (row, column) = match self.symmetry {
            Symmetry::None => (row, column),
            Symmetry::Rotational => (last - row, last - column),
            Symmetry::Quarter => (column, last - row),
            Symmetry::Mirror => (row, last - column),
            Symmetry::Diagonal => (column, row),
        };
        Cell::at(row * 9 + column)
    }

    /// `cells`, and each different set that the symmetry takes it to.
    pub(super) fn images(self, cells: CellSet) -> impl Iterator<Item = CellSet> + Clone {
        std::iter::successors(Some(cells), move |image| {
            if self.symmetry == Symmetry::None {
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
        let orbits = self.cells().iter().map(|cell| (cell, self.orbit(CellSet::single(cell))));
        orbits
            .filter(|(cell, orbit)| orbit.first() == Some(*cell))
            .map(|(_, orbit)| orbit)
            .collect()
    }

    /// The cells on the axis or at the centre, whose cages must be symmetric themselves.
    pub(super) fn pivots(self) -> CellSet {
        self.cells()
            .iter()
            .filter(|&cell| self.symmetry != Symmetry::None && self.turn(cell) == cell)
            .collect()
    }
}
