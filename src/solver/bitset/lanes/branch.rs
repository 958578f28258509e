//! Choosing what to guess: half of a cell's candidates, or whether a cage holds a digit. Guessing
//! only about cells takes five times the rounds on the hardest killers.

use super::model::Model;
use super::node::{Node, Slot};
use crate::puzzle::combos::Digits;
use crate::solver::bitset::guess::{MOST_TO_HALVE, blame_at, lower_half, parting_digit};
use crate::solver::simd::{Bytes, Simd, Table};

/// The weight that a cage shares out among its cells before the search starts.
const CAGE_WEIGHT: f32 = 6.0;
/// The same for an equation, whose filter says little until its cells are narrow.
const EQUATION_WEIGHT: f32 = 15.0;

/// A score is a byte, so it adds logarithms. Those have this many steps to a doubling.
const STEPS: i32 = 12;
/// The logarithm of the greatest weight.
const TOP_LEVEL: i32 = 100;
/// The logarithm of 9 over a number of candidates. A cell with no choice gets a negative score.
const SHARES: Table = [128, 128, 26, 19, 14, 10, 7, 4, 2, 0, 0, 0, 0, 0, 0, 0];

/// How much the search has learnt to favour each cell. With 128, a cell needs no bounds check.
#[derive(Clone)]
pub(super) struct Weights {
    weights: [f32; 128],
    /// Their logarithms.
    levels: [u8; 128],
}

impl Default for Weights {
    fn default() -> Self {
        Self { weights: [1.0; 128], levels: [0; 128] }
    }
}

impl Weights {
    /// Favours the cells that many short constraints read.
    pub(super) fn of_structure(model: &Model) -> Self {
        let mut weights = Self::default();
        let (cages, equations) = model.scopes.split_at(model.cages.len());
        cages.iter().for_each(|cells| weights.share_out(cells, CAGE_WEIGHT));
        equations.iter().for_each(|cells| weights.share_out(cells, EQUATION_WEIGHT));
        weights
    }

    #[inline(always)]
    fn share_out(&mut self, cells: &[Slot], weight: f32) {
        let share = weight / cells.len() as f32;
        for &cell in cells {
            self.weights[usize::from(cell & 127)] += share;
        }
    }

    /// Blames the cells of the constraint that failed, or for a house the cell last guessed.
    #[inline(always)]
    pub(super) fn blame(&mut self, model: &Model, culprit: usize, node: &Node) {
        let blame = blame_at(node.depth.into());
        match model.scopes.get(culprit) {
            Some(cells) => self.share_out(cells, blame),
            None => self.share_out(&[node.guessed], blame / 3.0),
        }
    }

    /// Lets the scores see the blame so far.
    #[inline(always)]
    pub(super) fn update_levels(&mut self) {
        // The bits of a positive float are near enough its logarithm, with 23 after the point.
        let logarithm = |weight: &f32| weight.to_bits() as i32 >> 15;
        let top = self.weights.iter().map(logarithm).fold(0, i32::max);
        for (level, weight) in self.levels.iter_mut().zip(&self.weights) {
            *level = (TOP_LEVEL - (((top - logarithm(weight)) * STEPS) >> 8)).max(0) as u8;
        }
    }

    /// The logarithm of a cell's weight for each of its `candidates`; negative if it has just one.
    #[inline(always)]
    pub(super) fn score<S: Simd>(&self, cell: Slot, candidates: Bytes<S>) -> Bytes<S> {
        candidates.look_up(&SHARES) + candidates.all(self.levels[usize::from(cell & 127)])
    }
}

/// Makes two copies of a node into the answers yes and no to a guess about `cell`.
#[inline(always)]
pub(super) fn split(model: &Model, cell: Slot, yes: &mut Node, no: &mut Node) {
    (yes.guessed, no.guessed) = (cell, cell);
    yes.depth += 1;
    let digits = yes.get(cell);
    if digits.len() > MOST_TO_HALVE && split_cage(model, cell, yes, no).is_some() {
        return;
    }
    let lower = lower_half(digits);
    yes.set(cell, lower);
    no.set(cell, digits - lower);
}

/// Asks whether the cell's cage holds a digit; `None` if there is no such question to ask.
#[inline(always)]
fn split_cage(model: &Model, cell: Slot, yes: &mut Node, no: &mut Node) -> Option<()> {
    let cage = &model.cages[usize::from(model.cage_of[usize::from(cell)]?)];
    let present = cage.cells.iter().fold(Digits::NONE, |all, &cell| all | yes.get(cell));
    let required = yes.get(cage.slot);
    let digit = parting_digit(cage.sets, present, required)?;
    yes.set(cage.slot, required | digit);
    cage.cells.iter().for_each(|&cell| no.keep(cell, !digit));
    Some(())
}
