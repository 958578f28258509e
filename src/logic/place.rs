//! Where a step tells a player to look.

use crate::puzzle::House;
use crate::{Cell, CellSet};

/// Where to look.
#[derive(Default)]
pub(super) struct Place {
    /// Such as `box 1`.
    pub(super) name: String,
    pub(super) cells: CellSet,
}

impl Place {
    pub(super) fn new(name: impl ToString, cells: CellSet) -> Self {
        Self { name: name.to_string(), cells }
    }
}

impl From<House> for Place {
    fn from(house: House) -> Self {
        Self::new(house, house.cells())
    }
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self::new(cell, CellSet::single(cell))
    }
}
