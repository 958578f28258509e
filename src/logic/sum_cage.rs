//! A cage whose sum is known.

use std::fmt;

use crate::CellSet;

/// A cage with a known sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SumCage {
    pub(super) cells: CellSet,
    pub(super) sum: i32,
    /// Whether the sum is known only by an `=` sign.
    pub(super) is_by_sign: bool,
}

impl fmt::Display for SumCage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let corner = self.cells.first().expect("a cage has cells");
        match self.is_by_sign {
            true => write!(f, "the cage at {corner} ({}, by its = sign)", self.sum),
            false => write!(f, "the {} cage at {corner}", self.sum),
        }
    }
}
