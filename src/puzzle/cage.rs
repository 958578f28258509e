//! Cages.

use std::fmt;

use super::cell::{Cell, CellSet};

/// Cells in which no digit repeats. It prints as `3:r1c1 r1c2`, with `?` for no sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cage {
    /// What the digits total, if that is stated.
    pub sum: Option<u32>,
    /// The cells, which need not touch.
    pub cells: CellSet,
    /// A cell that was listed twice. Only a draft's cage can have one.
    pub(crate) repeated: Option<Cell>,
}

impl Cage {
    /// A cage, not yet checked: see [`Draft::validate`](super::Draft::validate).
    #[inline]
    pub const fn new(sum: Option<u32>, cells: CellSet) -> Self {
        Self { sum, cells, repeated: None }
    }

    /// Adds `cell` as a file lists it, which may be for the second time.
    #[inline]
    pub(crate) fn list(&mut self, cell: Cell) {
        if self.cells.contains(cell) {
            self.repeated = Some(cell);
        }
        self.cells.insert(cell);
    }
}

impl fmt::Display for Cage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.sum {
            Some(sum) => write!(f, "{sum}:{}", self.cells),
            None => write!(f, "?:{}", self.cells),
        }?;
        self.repeated.map_or(Ok(()), |cell| write!(f, " {cell}"))
    }
}
