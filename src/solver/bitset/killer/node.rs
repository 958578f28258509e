//! What is known at one point of the search.

use super::model::HOUSES_OF;
use super::watch::MOST_CONSTRAINTS;
use crate::solver::bitset::board::{Board, SLOTS, Slot};
use crate::solver::simd::Lanes;

#[derive(Clone)]
#[repr(C)]
pub(super) struct Node {
    pub candidates: Board,
    /// The candidates as the constraints last saw them.
    pub seen: Board<9>,
    /// For each house, the digits that a cage has claimed: they have left its other cells.
    pub claimed: [Lanes; 2],
    /// For each cage, by constraint number, the digits that it must hold.
    pub required: [u16; MOST_CONSTRAINTS],
}

impl Node {
    #[inline(always)]
    pub(super) fn new(candidates: Board) -> Self {
        Self {
            candidates,
            seen: Board::filled(0),
            claimed: [[0; 16]; 2],
            required: [0; MOST_CONSTRAINTS],
        }
    }

    #[inline(always)]
    pub(super) fn candidate_count(&self) -> u32 {
        SLOTS.iter().map(|&slot| self.candidates[slot].count_ones()).sum()
    }

    /// Takes `digits` from every cell of `house`. The claiming cage then writes its own cells back.
    #[inline(always)]
    pub(super) fn claim(&mut self, house: usize, digits: u16) {
        self.claimed.as_flattened_mut()[house] |= digits;
        for slot in HOUSE_SLOTS[house] {
            self.candidates[slot] &= !digits;
        }
    }
}

static HOUSE_SLOTS: [[Slot; 9]; 32] = {
    let mut table = [[SLOTS[0]; 9]; 32];
    let mut house = 0;
    while house < 27 {
        let (mut cell, mut count) = (0, 0);
        while cell < 81 {
            if HOUSES_OF[cell] >> house & 1 == 1 {
                table[house][count] = SLOTS[cell];
                count += 1;
            }
            cell += 1;
        }
        house += 1;
    }
    table
};
