//! Cells and sets of cells.

use std::fmt;
use std::str::FromStr;

/// One of the 81 cells. It prints and parses as `r1c1`, counting from 1; its numbers count from 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The cell at `row` and `column`, if both are 0 to 8.
    #[inline]
    pub const fn new(row: usize, column: usize) -> Option<Self> {
        if row < 9 && column < 9 { Some(Self((row * 9 + column) as u8)) } else { None }
    }

    /// The cell at `index` in reading order, if that is 0 to 80.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < 81 { Some(Self(index as u8)) } else { None }
    }

    /// [`Cell::from_index`] for an index known to be on the grid.
    #[inline]
    pub(crate) const fn at(index: usize) -> Self {
        assert!(index < 81);
        Self(index as u8)
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..81).map(Self)
    }

    /// The place in reading order, 0 to 80.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The row, 0 to 8.
    #[inline]
    pub const fn row(self) -> usize {
        self.index() / 9
    }

    /// The column, 0 to 8.
    #[inline]
    pub const fn column(self) -> usize {
        self.index() % 9
    }

    /// The box, 0 to 8 in reading order.
    #[inline]
    pub const fn box_index(self) -> usize {
        self.row() / 3 * 3 + self.column() / 3
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that names no cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a cell of the grid; cells run from r1c1 to r9c9")]
pub struct ParseCellError(String);

impl FromStr for Cell {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match *text.as_bytes() {
            [b'r' | b'R', row @ b'1'..=b'9', b'c' | b'C', column @ b'1'..=b'9'] => {
                Ok(Self((row - b'1') * 9 + (column - b'1')))
            }
            _ => Err(ParseCellError(text.to_owned())),
        }
    }
}

/// A set of cells. It prints as `r1c1 r1c2`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellSet(u128);

impl CellSet {
    /// No cell.
    pub const NONE: Self = Self(0);
    /// The whole grid.
    pub const ALL: Self = Self((1 << 81) - 1);

    /// The set of `cell` alone.
    #[inline]
    pub const fn single(cell: Cell) -> Self {
        Self(1 << cell.0)
    }

    /// The set in which bit `i` stands for the cell of index `i`.
    #[inline]
    pub(crate) const fn from_bits(bits: u128) -> Self {
        Self(bits & Self::ALL.0)
    }

    #[inline]
    pub(crate) const fn bits(self) -> u128 {
        self.0
    }

    /// The `rows` by `columns` cells that start at `row` and `column`.
    #[inline]
    pub(crate) const fn rectangle(row: usize, column: usize, rows: usize, columns: usize) -> Self {
        const FIRST_COLUMN: u128 = CellSet::ALL.0 / 511;
        Self::from_bits(
            ((FIRST_COLUMN >> (81 - 9 * rows)) * ((1 << columns) - 1)) << (9 * row + column),
        )
    }

    /// How many cells the set holds.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no cell.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set holds `cell`.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.0 & 1 != 0
    }

    /// Whether every cell of this set is in `other`.
    #[inline]
    pub const fn is_subset(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    /// Whether the two sets share a cell.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Adds `cell`.
    #[inline]
    pub const fn insert(&mut self, cell: Cell) {
        self.0 |= 1 << cell.0;
    }

    /// Takes `cell` out.
    #[inline]
    pub const fn remove(&mut self, cell: Cell) {
        self.0 &= !(1 << cell.0);
    }

    /// The first cell in reading order.
    #[inline]
    pub fn first(self) -> Option<Cell> {
        (self.0 != 0).then(|| Cell(self.0.trailing_zeros() as u8))
    }

    /// The first and the last cell, in reading order.
    #[inline]
    pub(crate) fn ends(self) -> Option<[Cell; 2]> {
        Some([self.first()?, Cell(self.0.ilog2() as u8)])
    }

    /// The cells, in reading order.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Cell> + Clone {
        std::iter::from_fn(move || {
            let cell = self.first()?;
            self.0 &= self.0 - 1;
            Some(cell)
        })
    }

    /// The cells outside the set that share a side with it.
    #[inline]
    pub(crate) fn neighbours(self) -> Self {
        let left = (self - Self::rectangle(0, 0, 9, 1)).0 >> 1;
        let right = (self - Self::rectangle(0, 8, 9, 1)).0 << 1;
        Self::from_bits(left | right | self.0 >> 9 | self.0 << 9) - self
    }

    /// Each cell of the set with each cell of `other` that shares a side with it.
    pub(crate) fn walls_with(self, other: Self) -> impl Iterator<Item = [Cell; 2]> {
        self.iter().flat_map(move |cell| {
            (Self::single(cell).neighbours() & other).iter().map(move |beside| [cell, beside])
        })
    }

    /// Whether the cells hang together by their sides.
    pub fn is_connected(self) -> bool {
        let mut reached = Self(self.0 & self.0.wrapping_neg());
        loop {
            let next = reached.neighbours() & self;
            if next.is_empty() {
                return reached == self;
            }
            reached |= next;
        }
    }
}

crate::puzzle::combos::set_operators!(CellSet);

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, |set, cell| set | Self::single(cell))
    }
}

impl fmt::Display for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (i, cell) in self.iter().enumerate() {
            write!(f, "{}{cell}", if i == 0 { "" } else { " " })?;
        }
        Ok(())
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{self}}}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::cells;

    #[test]
    fn every_cell_parses_from_its_name() {
        for cell in Cell::all() {
            assert_eq!(cell.to_string().parse(), Ok(cell));
            assert_eq!(cell.peers().len(), 20);
        }
        assert!("r0c1".parse::<Cell>().is_err());
        assert!("r1c10".parse::<Cell>().is_err());
    }

    #[test]
    fn cells_connect_by_sides_and_not_round_the_edge() {
        assert!(cells("r1c1 r2c1 r2c2").is_connected());
        assert!(!cells("r1c1 r2c2").is_connected());
        assert!(!cells("r1c9 r2c1").is_connected());
    }
}
