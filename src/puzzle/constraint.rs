//! The rules that are no house.
//!
//! Whatever solves, checks, writes or draws a puzzle matches [`Constraint`] with no wildcard. So a
//! new kind does not compile until each of them obeys it or refuses it.

use std::fmt;

use super::{Cell, CellSet, Sign};

/// A rule of a [`Variant`](super::Variant) beyond its size and houses. It prints as an item of the
/// `cages` field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Constraint {
    /// Cells that are this move apart hold different digits.
    Apart(ChessMove),
    /// Two digits, or the totals of two cages, compare as this sign says.
    Sign(Sign),
}

impl Constraint {
    /// The name of its kind: `anti-knight`, `anti-king`, `cell-signs` or `cage-signs`.
    pub const fn kind(self) -> &'static str {
        match self {
            Self::Apart(ChessMove::Knight) => "anti-knight",
            Self::Apart(ChessMove::King) => "anti-king",
            Self::Sign(Sign { is_between_cages: false, .. }) => "cell-signs",
            Self::Sign(Sign { is_between_cages: true, .. }) => "cage-signs",
        }
    }

    /// Its kind, for a message that refuses it.
    pub(crate) const fn in_words(self) -> &'static str {
        match self {
            Self::Apart(ChessMove::Knight) => "the anti-knight rule",
            Self::Apart(ChessMove::King) => "the anti-king rule",
            Self::Sign(Sign { is_between_cages: false, .. }) => "greater-than signs between cells",
            Self::Sign(Sign { is_between_cages: true, .. }) => "greater-than signs between cages",
        }
    }

    /// The same rule with each cell taken `to` another, by a turn or a reflection of the grid.
    pub(super) fn moved(self, to: impl Fn(Cell) -> Cell) -> Self {
        match self {
            Self::Apart(_) => self,
            Self::Sign(sign) => Self::Sign(sign.with_cells(sign.cells.map(to))),
        }
    }
}

impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Apart(_) => f.write_str(self.kind()),
            Self::Sign(sign) => sign.fmt(f),
        }
    }
}

/// How a chess piece moves. It prints as `a knight's move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ChessMove {
    /// Two cells one way, and one cell across.
    Knight,
    /// One cell in any direction.
    King,
}

impl ChessMove {
    /// The cells of a 9x9 grid that are this move from `cell`.
    #[inline]
    pub(crate) fn reach(self, cell: Cell) -> CellSet {
        static REACH: [[CellSet; 81]; 2] = {
            let mut reach = [[CellSet::NONE; 81]; 2];
            let mut pair = 0;
            while pair < 81 * 81 {
                let (from, to) = (Cell::at(pair / 81), Cell::at(pair % 81));
                match (from.row().abs_diff(to.row()), from.column().abs_diff(to.column())) {
                    (1, 2) | (2, 1) => reach[ChessMove::Knight as usize][from.index()].insert(to),
                    (0 | 1, 1) | (1, 0) => reach[ChessMove::King as usize][from.index()].insert(to),
                    _ => {}
                }
                pair += 1;
            }
            reach
        };
        REACH[self as usize][cell.index()]
    }

    /// Each two of `cells` that are this move apart, the earlier first.
    pub(crate) fn pairs(self, cells: CellSet) -> impl Iterator<Item = [Cell; 2]> {
        cells.iter().flat_map(move |first| {
            let later = (self.reach(first) & cells).iter().filter(move |&other| other > first);
            later.map(move |second| [first, second])
        })
    }
}

impl fmt::Display for ChessMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Knight => "a knight's move",
            Self::King => "a king's move",
        })
    }
}
