//! Choosing what to guess.

use super::model::{Constraint, Kind, Model};
use super::node::Node;
use super::propagate::Conflict;
use crate::puzzle::combos::{Digits, sets_of};
use crate::solver::bitset::board::{ANY, SLOTS, Slot};
use crate::solver::bitset::guess::{MOST_TO_HALVE, blame_at, lower_half, parting_digit};

/// How much the search has learnt to favour each cell.
pub(super) struct Weights([f32; 256]);

impl Weights {
    pub(super) const EVEN: Self = Self([1.0; 256]);

    /// Blames the cells of the constraint that failed, or for a house the cell last guessed.
    #[inline(always)]
    pub(super) fn blame(&mut self, conflict: &Conflict, guessed: Slot, depth: u32) {
        let blame = blame_at(depth as usize);
        match conflict {
            Conflict::House => self.0[guessed.index()] += blame,
            Conflict::Constraint(constraint) => {
                for slot in constraint.slots() {
                    self.0[slot.index()] += blame;
                }
            }
        }
    }

    /// The open cell with the most weight for each candidate; `None` if the board is full.
    #[inline(always)]
    pub(super) fn best_cell(&self, node: &Node) -> Option<Slot> {
        let mut best = 0;
        for slot in SLOTS {
            let score = self.0[slot.index()] * SHARES[usize::from(node.candidates[slot] & ANY)];
            // Positive floats order as their bits do.
            best = best.max(score.to_bits() & !0xff | slot.index() as u32);
        }
        (best > 0xff).then(|| Slot::new(best as usize >> 4 & 15, best as usize & 15))
    }
}

/// One over the number of candidates, and 0 for a solved cell.
static SHARES: [f32; 512] = {
    let mut table = [0.0; 512];
    let mut digits = 0usize;
    while digits < 512 {
        if digits.count_ones() > 1 {
            table[digits] = 1.0 / digits.count_ones() as f32;
        }
        digits += 1;
    }
    table
};

/// A question that splits a node in two.
pub(super) enum Guess<'a> {
    /// Is the cell in the lower half of its candidates?
    LowerHalf(Slot),
    /// Does the cage of this number hold this digit?
    Holds(usize, &'a Constraint, Digits),
}

impl<'a> Guess<'a> {
    #[inline(always)]
    pub(super) fn about(slot: Slot, model: &'a Model, node: &Node) -> Self {
        let wide = node.candidates[slot].count_ones() as usize > MOST_TO_HALVE;
        wide.then(|| Self::about_cage(slot, model, node)).flatten().unwrap_or(Self::LowerHalf(slot))
    }

    fn about_cage(slot: Slot, model: &'a Model, node: &Node) -> Option<Self> {
        let kinds = [Kind::Cage3, Kind::Cage4, Kind::Cage5, Kind::LargeCage];
        let cages = kinds.map(|kind| model.own_of_kind(kind));
        let mut numbered = cages.into_iter().flat_map(|(first, cages)| (first..).zip(cages));
        let (number, cage) = numbered.find(|(_, cage)| cage.slots().contains(&slot))?;
        let present = Digits::from_bits(
            cage.slots().iter().fold(0, |all, &slot| all | node.candidates[slot]),
        );
        let required = Digits::from_bits(node.required[number]);
        let digit = parting_digit(sets_of(cage.total as u32, cage.len.into()), present, required)?;
        Some(Self::Holds(number, cage, digit))
    }

    /// Makes two copies of a node into the answers yes and no.
    #[inline(always)]
    pub(super) fn split(self, yes: &mut Node, no: &mut Node) {
        match self {
            Self::LowerHalf(slot) => {
                let half = lower_half(Digits::from_bits(yes.candidates[slot])).bits();
                yes.candidates[slot] = half;
                no.candidates[slot] &= !half;
            }
            Self::Holds(number, cage, digit) => {
                yes.required[number] |= digit.bits();
                // No candidate has changed, so this is what makes the cage's filter run.
                yes.seen[cage.slots[0]] = 0;
                for &slot in cage.slots() {
                    no.candidates[slot] &= !digit.bits();
                }
            }
        }
    }
}
