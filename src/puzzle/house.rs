//! Houses: sets of cells that hold each digit once.

use std::fmt;

use super::{Cell, CellSet};

/// What sort of house one is, in the order in which a variant lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HouseKind {
    Row,
    Column,
    Box,
    /// A piece of a jigsaw, which has no boxes.
    Region,
    Diagonal,
    Window,
    Extra,
}

impl HouseKind {
    /// The word for one, and for several.
    pub(crate) const fn nouns(self) -> [&'static str; 2] {
        match self {
            Self::Row => ["row", "rows"],
            Self::Column => ["column", "columns"],
            Self::Box => ["box", "boxes"],
            Self::Region => ["region", "regions"],
            Self::Diagonal => ["diagonal", "diagonals"],
            Self::Window => ["window", "windows"],
            Self::Extra => ["extra house", "extra houses"],
        }
    }

    pub(crate) const fn is_line(self) -> bool {
        matches!(self, Self::Row | Self::Column)
    }

    /// Whether it is a box, or stands in for one.
    pub(crate) const fn is_block(self) -> bool {
        matches!(self, Self::Box | Self::Region)
    }
}

/// A house. It prints as `row 3`, counting from 1, or as `the region at r1c4`.
///
/// The bits of its cells have its number above them, and its kind above that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct House(u128);

impl House {
    #[inline]
    pub(super) const fn new(kind: HouseKind, number: usize, cells: CellSet) -> Self {
        Self((kind as u128) << 120 | (number as u8 as u128) << 112 | cells.bits())
    }

    /// A row of the plain grid.
    #[inline]
    pub(crate) const fn row(row: usize) -> Self {
        Self::new(HouseKind::Row, row, CellSet::rectangle(row, 0, 1, 9))
    }

    /// A column of the plain grid.
    #[inline]
    pub(crate) const fn column(column: usize) -> Self {
        Self::new(HouseKind::Column, column, CellSet::rectangle(0, column, 9, 1))
    }

    /// A box of the plain grid.
    #[inline]
    pub(crate) const fn boxed(number: usize) -> Self {
        Self::new(HouseKind::Box, number, CellSet::rectangle(number / 3 * 3, number % 3 * 3, 3, 3))
    }

    /// The plain grid's rows, then its columns, then its boxes.
    #[inline]
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        PLAIN.iter().copied()
    }

    /// The place in [`House::all`], for one of those.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        9 * (self.0 >> 120) as usize + self.number()
    }

    #[inline]
    pub(crate) const fn kind(self) -> HouseKind {
        match self.0 >> 120 {
            0 => HouseKind::Row,
            1 => HouseKind::Column,
            2 => HouseKind::Box,
            3 => HouseKind::Region,
            4 => HouseKind::Diagonal,
            5 => HouseKind::Window,
            _ => HouseKind::Extra,
        }
    }

    /// The place among the houses of its kind, from 0.
    #[inline]
    pub(crate) const fn number(self) -> usize {
        (self.0 >> 112) as u8 as usize
    }

    #[inline]
    pub(crate) const fn cells(self) -> CellSet {
        CellSet::from_bits(self.0)
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [noun, _] = self.kind().nouns();
        match (self.kind(), self.cells().first()) {
            (HouseKind::Diagonal, _) => {
                write!(f, "the {} {noun}", ["falling", "rising"][self.number()])
            }
            (HouseKind::Region | HouseKind::Window | HouseKind::Extra, Some(first)) => {
                write!(f, "the {noun} at {first}")
            }
            _ => write!(f, "{noun} {}", self.number() + 1),
        }
    }
}

pub(super) static PLAIN: [House; 27] = {
    let mut houses = [House(0); 27];
    let mut number = 0;
    while number < 9 {
        houses[number] = House::row(number);
        houses[9 + number] = House::column(number);
        houses[18 + number] = House::boxed(number);
        number += 1;
    }
    houses
};

impl Cell {
    /// The cell's row, column and box on a plain grid.
    #[inline]
    pub(crate) const fn houses(self) -> [House; 3] {
        [House::row(self.row()), House::column(self.column()), House::boxed(self.box_index())]
    }

    /// The 20 other cells that share a house with this one on a plain grid.
    #[inline]
    pub(crate) const fn peers(self) -> CellSet {
        PEERS[self.index()]
    }
}

static PEERS: [CellSet; 81] = {
    let mut peers = [CellSet::NONE; 81];
    let mut index = 0;
    while index < 81 {
        let [row, column, boxed] = Cell::at(index).houses();
        peers[index] =
            CellSet::from_bits(row.cells().bits() | column.cells().bits() | boxed.cells().bits());
        peers[index].remove(Cell::at(index));
        index += 1;
    }
    peers
};
