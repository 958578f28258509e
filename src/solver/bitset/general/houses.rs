//! Cells in which no digit repeats, worked sixteen sets at a time: a lane is a house, or a cage
//! without a sum, and a vector is the first cell of each, or the second.

use super::node::{NOWHERE, Node, indices};
use super::places;
use crate::solver::simd::{Lanes, Simd, Vector};
use crate::{CellSet, Puzzle, Variant};

/// Sixteen sets of cells.
struct Block {
    /// The first cell of each, then the second, and so on.
    cells: [[u8; 16]; 9],
    sizes: Lanes,
}

/// A variant's tables, which are kept while the puzzles that come share it.
pub(super) struct Houses {
    variant: Variant,
    /// The variant's houses, and then the puzzle's cages that have no sum.
    members: Vec<[u8; 9]>,
    blocks: Vec<Block>,
    /// For each cell, all ones in the lane of each of the first 32 houses that it is not in.
    outside: [[Lanes; 2]; 128],
    /// For each cell, the cells of its houses.
    pub reach: [CellSet; 81],
}

impl Houses {
    pub(super) fn new() -> Self {
        Self {
            variant: Variant::PLAIN,
            members: Vec::new(),
            blocks: Vec::new(),
            outside: [[[0; 16]; 2]; 128],
            reach: [CellSet::NONE; 81],
        }
    }

    pub(super) fn reset(&mut self, puzzle: &Puzzle) {
        let variant = puzzle.variant();
        let sumless = puzzle.cages().iter().filter(|cage| cage.sum.is_none());
        let is_same = *variant == self.variant && self.members.len() == variant.house_list().len();
        if is_same && sumless.clone().next().is_none() {
            return;
        }
        self.variant = variant.clone();
        self.members.clear();
        self.blocks.clear();
        self.outside[..81].fill([[!0; 16]; 2]);
        self.reach = [CellSet::NONE; 81];
        variant.houses().chain(sumless.map(|cage| cage.cells)).for_each(|cells| self.add(cells));
    }

    fn add(&mut self, cells: CellSet) {
        let (number, members) = (self.members.len(), indices(cells));
        self.members.push(members);
        if number % 16 == 0 {
            self.blocks.push(Block { cells: [[NOWHERE; 16]; 9], sizes: [0; 16] });
        }
        let (block, lane) = (&mut self.blocks[number / 16], number % 16);
        for (row, &cell) in block.cells.iter_mut().zip(&members).filter(|&(_, &c)| c != NOWHERE) {
            row[lane] = cell;
            block.sizes[lane] += 1;
            self.reach[usize::from(cell)] |= cells;
            if let Some(outside) = self.outside[usize::from(cell)].get_mut(number / 16) {
                outside[lane] = 0;
            }
        }
    }

    #[inline(always)]
    pub(super) fn outside(&self, cell: u8) -> &[Lanes; 2] {
        &self.outside[usize::from(cell & 127)]
    }

    /// Takes `digits` from every cell of a house. The claiming cage then writes its own cells back.
    #[inline(always)]
    pub(super) fn claim(&self, node: &mut Node, house: usize, digits: u16) {
        node.claimed.as_flattened_mut()[house % 32] |= digits;
        for cell in self.members[house] {
            node[cell] &= !digits;
        }
    }

    /// Applies naked and hidden singles once; `false` if some cells have too few digits left.
    #[inline(always)]
    pub(super) fn sweep<S: Simd>(&self, simd: S, node: &mut Node) -> bool {
        let size = self.variant.size().min(9);
        let zero = Vector::splat(simd, 0);
        let mut cells = [[0; 16]; 9];
        for (block, members) in self.blocks.iter().zip(self.members.chunks(16)) {
            for (lanes, row) in cells.iter_mut().zip(&block.cells).take(size) {
                for (lane, &cell) in lanes.iter_mut().zip(row) {
                    *lane = node[cell];
                }
            }
            let (mut once, mut twice, mut placed) = (zero, zero, zero);
            for lanes in &cells[..size] {
                let digits = zero.like(lanes);
                twice |= once & digits;
                once |= digits;
                placed |= digits.singles();
            }
            let (count, sizes) = (once.count(), zero.like(&block.sizes));
            if sizes.exceeds(count).any() {
                return false;
            }
            // Only cells with no digit to spare must hold each one that they have.
            let lone = once & !twice & sizes.equals(count);
            let mut changed = zero;
            for lanes in &mut cells[..size] {
                let old = zero.like(lanes);
                let hidden = old & lone;
                let new = old & !placed & hidden.is_zero() | hidden | old.singles();
                changed |= old ^ new;
                *lanes = new.lanes();
            }
            for lane in places((!changed.zero_lanes()).into()) {
                for (&cell, lanes) in members[lane].iter().zip(&cells) {
                    node[cell] &= lanes[lane % 16];
                }
            }
        }
        true
    }
}
