//! Finding the constraints that read a changed cell, for all of them at once.

use crate::solver::bitset::board::{Slot, Spots};
use crate::solver::simd::{Lanes, Simd, Vector};

/// Constraints are numbered below this, so that a set of them is a `u128`.
pub(super) const MOST_CONSTRAINTS: usize = 128;

/// The lanes of a board that are boxes.
const BOXES: [usize; 9] = [0, 1, 2, 4, 5, 6, 8, 9, 10];

#[repr(align(32))]
pub(super) struct Watch {
    /// For each sixteen constraints and each box's lane: the spots that each constraint reads.
    spots: [[Lanes; 11]; MOST_CONSTRAINTS / 16],
    groups: usize,
}

impl Watch {
    pub(super) fn new() -> Self {
        Self { spots: [[[0; 16]; 11]; MOST_CONSTRAINTS / 16], groups: 0 }
    }

    /// Makes room for `count` constraints that read nothing.
    #[inline(always)]
    pub(super) fn reset(&mut self, count: usize) {
        self.groups = count.div_ceil(16);
        self.spots[..self.groups].fill([[0; 16]; 11]);
    }

    #[inline(always)]
    pub(super) fn add(&mut self, number: usize, slots: &[Slot]) {
        for slot in slots {
            self.spots[number / 16][slot.lane()][number % 16] |= 1 << slot.spot();
        }
    }

    /// The constraints that read any of `changes`.
    #[inline(always)]
    pub(super) fn readers<S: Simd>(&self, changes: Vector<S>) -> u128 {
        let changed_spots = changes.lanes();
        let mut readers = 0;
        for group in self.spots[..self.groups].iter().rev() {
            let mut read = changes.all(0);
            for lane in BOXES {
                read |= changes.all(changed_spots[lane]) & changes.like(&group[lane]);
            }
            readers = readers << 16 | u128::from(!read.zero_lanes());
        }
        readers
    }
}

/// In each box's lane, a bit for each spot where the two boards differ.
#[inline(always)]
pub(super) fn changes<S: Simd>(old: &Spots<S>, new: &Spots<S>) -> Vector<S> {
    let mut changes = new[0].all(0);
    for spot in 0..9 {
        changes |= changes.all(1 << spot) & !old[spot].equals(new[spot]);
    }
    changes
}
