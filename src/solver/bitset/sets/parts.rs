//! The parts of a puzzle, and the ways in which they make up one another.

use std::cmp::Reverse;

use super::family::{Family, OF_SIZE};
use crate::puzzle::combos::sets_of;
use crate::solver::bitset::implied;
use crate::{Cage, Cell, CellSet, Variant};

/// Cells whose digits differ: a cage, a house, what the two share, or what a house has uncaged.
pub(super) struct Part {
    pub cells: CellSet,
    /// The sets that it may hold at the start.
    pub start: Family,
    /// The partitions that it is in.
    pub readers: Vec<usize>,
}

/// Says that the sets of `members` are disjoint, and together are the set of `whole`.
pub(super) struct Partition {
    pub whole: usize,
    pub members: Vec<usize>,
}

pub(super) struct Parts {
    /// The single cells come first, in reading order.
    pub all: Vec<Part>,
    pub partitions: Vec<Partition>,
}

impl Parts {
    /// Cuts each house by the cages, each cage by the rows, the columns and the boxes or regions, and what
    /// is not cut further into its cells.
    pub(super) fn new(variant: &Variant, cages: &[Cage]) -> Self {
        let mut parts = Self { all: Vec::new(), partitions: Vec::new() };
        let cells: Vec<CellSet> = Cell::all().map(CellSet::single).collect();
        for &cell in &cells {
            parts.add(cell);
        }
        let houses: Vec<CellSet> = implied::houses(variant).collect();
        let mut pieces: Vec<CellSet> = cages.iter().map(|cage| cage.cells).collect();
        pieces.push(pieces.iter().fold(variant.cells(), |uncaged, &cage| uncaged - cage));
        for cage in cages {
            let whole = parts.number(cage.cells);
            if let Some(sum) = cage.sum {
                parts.all[whole].start = sets_of(sum, cage.cells.len()).iter().copied().collect();
            }
            houses.chunks(variant.size()).take(3).for_each(|kind| parts.cut(cage.cells, kind));
        }
        houses.iter().for_each(|&house| parts.cut(house, &pieces));
        for number in cells.len()..parts.all.len() {
            if parts.partitions.iter().all(|partition| partition.whole != number) {
                parts.cut(parts.all[number].cells, &cells);
            }
        }
        parts
    }

    /// The number of the part that is `cells`, which is added if it is new.
    pub(super) fn number(&mut self, cells: CellSet) -> usize {
        self.all.iter().position(|part| part.cells == cells).unwrap_or_else(|| self.add(cells))
    }

    fn add(&mut self, cells: CellSet) -> usize {
        self.all.push(Part { cells, start: OF_SIZE[cells.len()], readers: Vec::new() });
        self.all.len() - 1
    }

    /// Adds the partition of `cells` by `pieces`, which are disjoint and cover them.
    fn cut(&mut self, cells: CellSet, pieces: &[CellSet]) {
        let pieces = pieces.iter().map(|&piece| piece & cells).filter(|piece| !piece.is_empty());
        let mut members: Vec<usize> = pieces.map(|piece| self.number(piece)).collect();
        // The first member's sets are never gone through one by one, so it should have the most.
        members.sort_by_cached_key(|&member| (Reverse(self.all[member].start.len()), member));
        let whole = self.number(cells);
        let is_known = |&known: &usize| self.partitions[known].members == members;
        if members.len() > 1 && !self.all[whole].readers.iter().any(is_known) {
            for &part in members.iter().chain([&whole]) {
                self.all[part].readers.push(self.partitions.len());
            }
            self.partitions.push(Partition { whole, members });
        }
    }
}
