//! Cells, cages and puzzles.
//!
//! A [`Draft`] holds whatever was written. Validation turns it into a [`Puzzle`], which is always
//! well formed, or into a list of every [`Fault`]. Each has a [`Variant`], which is plain unless it
//! was asked for.

mod cage;
mod cell;
pub mod combos;
mod constraint;
mod draft;
mod grid;
mod house;
mod notation;
mod rules;
mod sign;
mod variant;

use std::sync::LazyLock;

pub use cell::{Cell, CellSet, ParseCellError};
pub use constraint::{ChessMove, Constraint};
pub use draft::{Draft, Fault, InvalidPuzzle};
pub use grid::{Grid, ParseGridError};
pub(crate) use house::{House, HouseKind};
pub use sign::Sign;
pub(crate) use sign::{Inequality, Relation};
pub use variant::{Variant, VariantError};

pub use cage::Cage;
use combos::{Digits, sets_of};

/// A well-formed puzzle: no cages overlap, and each has a size and sum that digits can make.
///
/// It may still have no solution, or many.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    givens: Grid,
    cages: Vec<Cage>,
    variant: Variant,
}

impl Puzzle {
    /// A plain puzzle with no cages.
    #[inline]
    pub const fn classic(givens: Grid) -> Self {
        Self { givens, cages: Vec::new(), variant: Variant::PLAIN }
    }

    /// The digits given at the start.
    #[inline]
    pub const fn givens(&self) -> &Grid {
        &self.givens
    }

    /// The cages, ordered by first cell.
    #[inline]
    pub fn cages(&self) -> &[Cage] {
        &self.cages
    }

    /// The size of the grid, its houses and its other rules.
    #[inline]
    pub const fn variant(&self) -> &Variant {
        &self.variant
    }

    /// The same puzzle with other givens, which must fit its grid.
    pub(crate) fn with_givens(&self, givens: Grid) -> Self {
        Self { givens, ..self.clone() }
    }

    /// Whether the puzzle has no cages, whatever its variant.
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.cages.is_empty()
    }

    /// The cells that are in a cage.
    pub fn covered(&self) -> CellSet {
        self.cages.iter().fold(CellSet::NONE, |cells, cage| cells | cage.cells)
    }

    /// The size of the largest cage; 0 for a classic puzzle.
    pub fn largest_cage(&self) -> usize {
        self.cages.iter().map(|cage| cage.cells.len()).max().unwrap_or(0)
    }

    /// The sum over the cages of log2 of the ways to fill each, order included.
    pub fn filling_bits(&self) -> f64 {
        /// By size and sum, with 0 standing for no sum.
        static BITS: LazyLock<[[f64; 46]; 10]> = LazyLock::new(|| {
            std::array::from_fn(|size| {
                std::array::from_fn(|sum| filling_bits(size, sum as u32, Digits::ALL))
            })
        });
        let digits = self.variant.digits();
        self.cages.iter().fold(0.0, |bits, cage| {
            let (size, sum) = (cage.cells.len(), cage.sum.unwrap_or(0));
            bits + match digits {
                Digits::ALL => BITS[size][sum as usize],
                fewer => filling_bits(size, sum, fewer),
            }
        })
    }
}

/// Log2 of the ways to fill one cage from `digits`, with 0 standing for no sum.
fn filling_bits(size: usize, sum: u32, digits: Digits) -> f64 {
    let sums = if sum == 0 { 1..=45 } else { sum..=sum };
    let sets = sums.flat_map(|sum| sets_of(sum, size)).filter(|set| set.is_subset(digits));
    ((sets.count() * (1..=size).product::<usize>()) as f64).log2()
}

#[cfg(test)]
mod tests {
    use crate::testing::puzzle;

    #[test]
    fn filling_bits_counts_ordered_fillings() {
        assert_eq!(puzzle("", "3:r1c1 r1c2;9:r2c1 r2c2").filling_bits(), 1.0 + 3.0);
        assert_eq!(puzzle("", "?:r1c1 r1c2").filling_bits(), 72f64.log2());
        assert_eq!(puzzle("", "4x4;5:r1c1 r1c2").filling_bits(), 2.0);
        assert_eq!(puzzle("", "").filling_bits().to_string(), "0");
    }
}
