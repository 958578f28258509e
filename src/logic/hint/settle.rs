//! A step whose words come to a digit places it, so that no later step announces it again.

use std::rc::Rc;

use crate::logic::Technique;
use crate::logic::board::{Board, Effect, Marks};
use crate::logic::pattern::{Explanation, Pattern, Told};
use crate::logic::proof::Proof;
use crate::logic::words::outcome;
use crate::puzzle::combos::Digits;
use crate::{Cell, CellSet};

/// The steps of `proof` in words, cut short at the first that announces a digit.
pub(super) fn told(proof: &Proof) -> Vec<Told> {
    let mut told = Vec::new();
    for (before, (step, board)) in proof.steps().enumerate() {
        let explanation = step.pattern.explain(board, &step.effect);
        if let Some(cell) = explanation.announces(&step.effect, board) {
            let settles = Settles { pattern: Rc::clone(&step.pattern), cell };
            let is_placed =
                |board: &Board| matches!(settles.effect(board), Some(Effect::Place(..)));
            let mut proof = proof.shortened(before, is_placed);
            proof.push(Rc::new(settles));
            return proof.told().collect();
        }
        told.push((step.pattern.technique(), explanation, step.effect));
    }
    told
}

/// A pattern, for what it does to one cell alone: it leaves one candidate there.
struct Settles {
    pattern: Rc<dyn Pattern>,
    cell: Cell,
}

impl Pattern for Settles {
    fn technique(&self) -> Technique {
        self.pattern.technique()
    }

    fn effect(&self, board: &Board) -> Option<Effect> {
        let Effect::Remove(marks) = self.pattern.effect(board)? else { return None };
        let left = board.candidates(self.cell) - marks.at(self.cell);
        let digit = left.first().filter(|_| left.len() == 1)?;
        marks.cells().contains(self.cell).then_some(Effect::Place(self.cell, digit))
    }

    fn explain(&self, board: &Board, effect: &Effect) -> Explanation {
        let Effect::Place(cell, digit) = *effect else { unreachable!("it only ever places") };
        // The reason must account for every other digit, those that had gone already too.
        let others = board.geometry.digits - Digits::single(digit);
        let removal = Effect::Remove(Marks::of(CellSet::single(cell), others));
        Explanation { result: outcome(board, effect), ..self.pattern.explain(board, &removal) }
    }
}
