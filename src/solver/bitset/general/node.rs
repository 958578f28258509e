//! What is known at one point of the search.

use std::ops::{Index, IndexMut};

use crate::solver::simd::{Lanes, Simd, Vector};
use crate::{CellSet, Grid, Puzzle};

/// The vectors that the 81 cells take.
const VECTORS: usize = 6;

/// The index of no cell, to pad a short list with. It has no candidates.
pub(super) const NOWHERE: u8 = 127;

#[derive(Clone)]
#[repr(align(32))]
pub(super) struct Node {
    /// By a cell's index, with bit 0 for digit 1. Cells off the grid hold a 1 that no rule reads.
    candidates: [Lanes; 8],
    /// The candidates when [`Node::take_changes`] last looked.
    seen: [Lanes; VECTORS],
    /// For the first 32 houses, the digits that a cage has claimed: they have left its other cells.
    pub claimed: [Lanes; 2],
}

impl Node {
    /// The candidates that the givens leave, before any rule is applied.
    #[inline(always)]
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let mut node =
            Self { candidates: [[1; 16]; 8], seen: [[0; 16]; VECTORS], claimed: [[0; 16]; 2] };
        let (any, givens) = (puzzle.variant().digits().bits(), puzzle.givens().digits());
        for cell in puzzle.variant().cells().iter() {
            let given = (1u16 << givens[cell.index()]) >> 1;
            node[cell.index() as u8] = if given == 0 { any } else { any & given };
        }
        node[NOWHERE] = 0;
        node
    }

    /// A bit for each cell that changed since the last call; `None` if one has no candidate.
    #[inline(always)]
    pub(super) fn take_changes<S: Simd>(&mut self, simd: S) -> Option<u128> {
        let (mut changed, mut emptied) = (0, Vector::splat(simd, 0));
        for (i, seen) in self.seen.iter_mut().enumerate() {
            let now = Vector::load(simd, &self.candidates[i]);
            changed |= u128::from(!(now ^ now.like(seen)).zero_lanes()) << (16 * i);
            emptied |= now.is_zero();
            *seen = now.lanes();
        }
        (!emptied.any()).then_some(changed)
    }

    /// A bit for each cell with several candidates.
    #[inline(always)]
    pub(super) fn open<S: Simd>(&self, simd: S) -> u128 {
        let mut open = 0;
        for (i, lanes) in self.candidates[..VECTORS].iter().enumerate() {
            let solved = Vector::load(simd, lanes).without_lowest().zero_lanes();
            open |= u128::from(!solved) << (16 * i);
        }
        open
    }

    /// The digits in `cells`, each of which has one candidate.
    pub(super) fn solution(&self, cells: CellSet) -> Grid {
        let mut grid = Grid::EMPTY;
        for cell in cells.iter() {
            grid.set(cell, self[cell.index() as u8].trailing_zeros() as u8 + 1);
        }
        grid
    }
}

impl Index<u8> for Node {
    type Output = u16;

    #[inline(always)]
    fn index(&self, cell: u8) -> &u16 {
        &self.candidates.as_flattened()[usize::from(cell & 127)]
    }
}

impl IndexMut<u8> for Node {
    #[inline(always)]
    fn index_mut(&mut self, cell: u8) -> &mut u16 {
        &mut self.candidates.as_flattened_mut()[usize::from(cell & 127)]
    }
}

/// The indices of up to nine cells, and then [`NOWHERE`].
#[inline(always)]
pub(super) fn indices(cells: CellSet) -> [u8; 9] {
    let mut indices = [NOWHERE; 9];
    for (index, cell) in indices.iter_mut().zip(cells.iter()) {
        *index = cell.index() as u8;
    }
    indices
}
