//! Filters for cages. Each returns whether its cage can still be filled.

use super::model::{Constraint, HOUSES_OF, SET_LANES};
use super::node::Node;
use super::watch::MOST_CONSTRAINTS;
use crate::solver::bitset::board::{ANY, SLOTS};
use crate::solver::simd::{Lanes, Simd, Vector};
use crate::support::bits::bits;

/// Tries all the digit sets of a cage at once, one to a lane.
///
/// Within a set each digit goes to exactly one cell, so a lane is a small house, with naked and
/// hidden singles. A candidate stays if some set that survives has it in that cell.
///
/// With naked pairs for four cells, this is exact up to that size: what stays is used by some
/// filling. Making five cells exact saves a tenth of the guesses and costs more than that.
#[inline(always)]
pub(super) fn filter_cage<S: Simd>(
    simd: S,
    node: &mut Node,
    cage: &Constraint,
    number: usize,
    len: usize,
) -> bool {
    let slots = &cage.slots[..len];
    let sets = Vector::load(simd, &SET_LANES[len][cage.total as usize]);
    let zero = sets.all(0);
    // Each cell's digits in each set; the entry after them is for the digits outside each set.
    let (mut cells, mut singles) = ([zero; 12], [zero; 9]);
    let (mut once, mut twice, mut placed, mut placed_total) = (zero, zero, zero, zero);
    for (i, &slot) in slots.iter().enumerate() {
        cells[i] = sets & sets.all(node.candidates[slot]);
        twice |= once & cells[i];
        once |= cells[i];
        singles[i] = cells[i].singles();
        placed |= singles[i];
        placed_total = placed_total + singles[i];
    }
    for i in 0..len {
        let hidden = cells[i] & !twice;
        cells[i] = cells[i] & !placed & hidden.is_zero() | hidden | singles[i];
    }
    if len == 4 {
        remove_naked_pairs(&mut cells[..4]);
    }
    let (mut used, mut least) = (zero, sets);
    for &cell in &cells[..len] {
        used |= cell;
        least = least.min(cell);
    }
    let required = sets.all(node.required[number % MOST_CONSTRAINTS]);
    let faults = (used ^ sets) | (placed ^ placed_total) | required & !sets | least.is_zero();
    let alive = faults.is_zero();
    cells[len] = sets.all(ANY) & !sets;
    let mut digits = [0; 12];
    for i in (0..=len).step_by(4) {
        let four =
            [cells[i] & alive, cells[i + 1] & alive, cells[i + 2] & alive, cells[i + 3] & alive];
        digits[i..i + 4].copy_from_slice(&Vector::unions(four));
    }
    if digits[0] == 0 {
        return false;
    }
    let required = ANY & !digits[len];
    node.required[number % MOST_CONSTRAINTS] = required;
    claim_houses(simd, node, cage, &digits[..len], required);
    for (i, &slot) in slots.iter().enumerate() {
        node.candidates[slot] = digits[i];
    }
    true
}

/// Where two cells have only two digits of a set between them, the other cells lose those.
#[inline(always)]
fn remove_naked_pairs<S: Simd>(cells: &mut [Vector<S>]) {
    for i in 1..cells.len() {
        for j in 0..i {
            let both = cells[i] | cells[j];
            let pair = both & both.without_lowest().without_lowest().is_zero();
            for (k, other) in cells.iter_mut().enumerate() {
                if k != i && k != j {
                    *other &= !pair;
                }
            }
        }
    }
}

/// A digit that the cage must hold, and can hold only within one house, leaves the rest of it.
#[inline(always)]
fn claim_houses<S: Simd>(
    simd: S,
    node: &mut Node,
    cage: &Constraint,
    digits: &[u16],
    required: u16,
) {
    let zero = Vector::splat(simd, 0);
    let mut no_news = [zero.like(&node.claimed[0]), zero.like(&node.claimed[1])];
    let mut placed = zero;
    for (&slot, &digits) in cage.slots.iter().zip(digits) {
        let digits = zero.all(digits);
        placed |= digits.singles();
        for (half, outside) in no_news.iter_mut().zip(&OUTSIDE.0[slot.index()]) {
            *half |= digits & zero.like(outside);
        }
    }
    let open = zero.all(required) & !placed;
    let [low, high] = [open & !no_news[0], open & !no_news[1]];
    if (low | high).any() {
        let claims = [low.lanes(), high.lanes()];
        let houses = !(u32::from(high.zero_lanes()) << 16 | u32::from(low.zero_lanes()));
        for house in bits(houses.into()) {
            node.claim(house, claims.as_flattened()[house]);
        }
    }
}

/// Keeps the digits of a cage without a sum from repeating.
#[inline(always)]
pub(super) fn filter_distinct(node: &mut Node, cage: &Constraint) -> bool {
    let (mut placed, mut present) = (0, 0);
    for &slot in cage.slots() {
        let digits = node.candidates[slot];
        present |= digits;
        if digits.is_power_of_two() {
            if placed & digits != 0 {
                return false;
            }
            placed |= digits;
        }
    }
    for &slot in cage.slots() {
        if !node.candidates[slot].is_power_of_two() {
            node.candidates[slot] &= !placed;
        }
    }
    present.count_ones() >= cage.len.into()
}

#[repr(align(64))]
struct Outside([[Lanes; 2]; 256]);

/// For each slot, a lane for each house: all ones if the cell is outside it.
static OUTSIDE: Outside = {
    let mut table = [[[!0; 16]; 2]; 256];
    let mut entry = 0;
    while entry < 81 * 27 {
        let (cell, house) = (entry / 27, entry % 27);
        if HOUSES_OF[cell] >> house & 1 == 1 {
            table[SLOTS[cell].index()][house / 16][house % 16] = 0;
        }
        entry += 1;
    }
    Outside(table)
};
