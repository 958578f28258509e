//! The sums that a puzzle states, and those that the rule of 45 (or of 21, or of 10) adds.

use super::node::{Node, indices};
use super::places;
use crate::combos::sets_of;
use crate::puzzle::House;
use crate::solver::simd::Lanes;
use crate::{CellSet, Puzzle};

/// So many that a set of them is a `u128`. A puzzle's own come first, and are at most 40.
const MOST_SUMS: usize = 128;

/// How far to take the rule of 45.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    None,
    /// One or two houses, and runs of lines from an edge, for sums of up to three cells.
    Quick,
    /// Every run of lines and connected set of boxes or regions, for sums of up to five.
    Deep,
}

/// Which filter a sum takes. Those of a shape run together, so that branches predict well.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Cage2,
    Cage3,
    Cage4,
    LargeCage,
    /// Two cells that may be equal, or with a known difference.
    Pair,
    Equation,
}

/// Says that the digits in the first `added` cells, less those in the others, make `total`.
pub(super) struct Sum {
    /// The digit sets of a cage, one to a lane.
    pub sets: Lanes,
    pub cells: [u8; 9],
    pub len: usize,
    pub added: usize,
    pub total: i32,
}

/// The added cells, the subtracted ones and the total.
type Equation = (CellSet, CellSet, i32);

pub(super) struct Sums {
    pub list: Vec<Sum>,
    /// A bit for each sum of each shape.
    pub of_shape: [u128; Shape::Equation as usize + 1],
    /// A bit for each sum that reads each cell.
    pub readers: [u128; 128],
    /// The cells and the sum of each cage that has one.
    cages: Vec<(CellSet, i32)>,
    derived: Vec<Equation>,
}

impl Sums {
    pub(super) fn new() -> Self {
        let (list, cages, derived) = Default::default();
        Self { list, of_shape: Default::default(), readers: [0; 128], cages, derived }
    }

    /// Starts again with `puzzle`; `false` if arithmetic shows it to have no solution.
    /// `reach` has the cells that share a house with each cell.
    #[inline(always)]
    pub(super) fn reset(
        &mut self,
        puzzle: &Puzzle,
        effort: Effort,
        mut reach: [CellSet; 81],
        root: &mut Node,
    ) -> bool {
        self.list.clear();
        self.cages.clear();
        self.derived.clear();
        self.of_shape.fill(0);
        self.readers[..81].fill(0);
        for cage in puzzle.cages() {
            let Some(sum) = cage.sum else { continue };
            cage.cells.iter().for_each(|cell| reach[cell.index()] |= cage.cells);
            self.cages.push((cage.cells, sum as i32));
            self.add((cage.cells, CellSet::NONE, sum as i32), true, root);
        }
        if effort != Effort::None && !self.cages.is_empty() {
            self.derive(puzzle, effort);
        }
        for index in 0..self.derived.len().min(MOST_SUMS - self.list.len()) {
            let (added, subtracted, total) = self.derived[index];
            let (plus, minus) = (added.len() as i32, subtracted.len() as i32);
            if !(plus - 9 * minus..=9 * plus - minus).contains(&total) {
                return false;
            }
            let all_differ = added.iter().all(|cell| added.is_subset(reach[cell.index()]));
            self.add((added, subtracted, total), minus == 0 && all_differ, root);
        }
        true
    }

    #[inline(always)]
    fn add(&mut self, (added, subtracted, total): Equation, is_cage: bool, root: &mut Node) {
        let (plus, len) = (added.len(), (added | subtracted).len());
        let mut sum = Sum { sets: [0; 16], cells: indices(added), len, added: plus, total };
        for (index, cell) in sum.cells[plus..].iter_mut().zip(subtracted.iter()) {
            *index = cell.index() as u8;
        }
        if is_cage {
            for (lane, set) in sum.sets.iter_mut().zip(sets_of(total as u32, len)) {
                *lane = set.bits();
            }
        }
        let shape = match (len, is_cage) {
            (0 | 1, _) => return root[sum.cells[0]] &= sum.sets[0],
            (2, true) => Shape::Cage2,
            (3, true) => Shape::Cage3,
            (4, true) => Shape::Cage4,
            (_, true) => Shape::LargeCage,
            (2, false) => Shape::Pair,
            (_, false) => Shape::Equation,
        };
        let bit = 1 << self.list.len();
        self.of_shape[shape as usize] |= bit;
        sum.cells[..len].iter().for_each(|&cell| self.readers[usize::from(cell & 127)] |= bit);
        self.list.push(sum);
    }

    /// Fills `derived`, shortest first.
    #[inline(always)]
    fn derive(&mut self, puzzle: &Puzzle, effort: Effort) {
        let variant = puzzle.variant();
        let (size, deep) = (variant.size(), effort == Effort::Deep);
        let mut regions = Vec::with_capacity(if deep { 640 } else { 96 });
        for lines in variant.house_list()[..2 * size].chunks(size) {
            for first in 0..size {
                let mut run = CellSet::NONE;
                for (more, line) in lines[first..].iter().enumerate() {
                    run |= line.cells();
                    if deep || first == 0 || more < 2 {
                        regions.push(run);
                    }
                }
            }
        }
        add_unions(variant.blocks(), deep, &mut regions);
        regions.extend(variant.further_houses().iter().map(|house| house.cells()));
        for region in regions {
            let total = variant.total_of(region) as i32;
            let (added, subtracted, total) = self.leftover(region, total);
            let len = (added | subtracted).len();
            // The sum of a region in pieces only adds up those of the pieces.
            let is_useful = len <= 3 || deep && len <= 5 && region.is_connected();
            if is_useful && (len, total) != (0, 0) {
                self.derived.push((added, subtracted, total));
            }
        }
        self.derived.sort_unstable_by_key(|&sum| ((sum.0 | sum.1).len(), sum));
        self.derived.dedup();
    }

    /// What is left of `region` once the cages that lie mostly inside it are taken away.
    #[inline(always)]
    fn leftover(&self, region: CellSet, mut total: i32) -> Equation {
        let mut taken = 0;
        for &(cells, sum) in &self.cages {
            let is_taken = (cells & region).len() > (cells - region).len();
            taken |= cells.bits() & u128::from(is_taken).wrapping_neg();
            total -= sum * i32::from(is_taken);
        }
        let taken = CellSet::from_bits(taken);
        let (innies, outies) = (region - taken, taken - region);
        if innies >= outies { (innies, outies, total) } else { (outies, innies, -total) }
    }
}

/// Adds every union of `blocks`, or only each one and each pair that touch.
fn add_unions(blocks: &[House], every: bool, regions: &mut Vec<CellSet>) {
    if every {
        let union = |chosen| places(chosen).fold(CellSet::NONE, |all, i| all | blocks[i].cells());
        return regions.extend((1..1 << blocks.len()).map(union));
    }
    for (i, block) in blocks.iter().map(|block| block.cells()).enumerate() {
        let around = block.neighbours();
        let touching = blocks[..i].iter().filter(|other| other.cells().intersects(around));
        regions.push(block);
        regions.extend(touching.map(|other| other.cells() | block));
    }
}
