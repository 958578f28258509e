//! Steps as values: a pattern says where to look, and can be checked against any board.

use std::rc::Rc;

use super::Technique;
use super::board::{Board, Effect};
use super::geometry::matching;
use super::place::Place;
use super::words::outcome;
use crate::puzzle::House;
use crate::{Cell, CellSet};

/// One use of a technique.
///
/// [`Pattern::effect`] checks all that it relies on, so a pattern that was found on one board is
/// sound on any other. That lets a proof drop steps and replay the rest.
pub(super) trait Pattern {
    fn technique(&self) -> Technique;

    /// What follows on `board`, if anything new does.
    fn effect(&self, board: &Board) -> Option<Effect>;

    /// Why `effect` follows on `board`.
    fn explain(&self, board: &Board, effect: &Effect) -> Explanation;
}

/// A step in words, and what to light up. It reads as "`reason`, so `result`."
#[derive(Default)]
pub(super) struct Explanation {
    pub(super) place: Place,
    pub(super) reason: String,
    /// Empty when the effect is [`Effect::Impossible`].
    pub(super) result: String,
    /// A few words that stand for the reason inside a trial.
    pub(super) in_brief: Option<String>,
    pub(super) cells: CellSet,
    pub(super) cages: Vec<CellSet>,
    pub(super) houses: Vec<House>,
    /// For a step that supposes: a sentence that says what, to go before its `cases`.
    pub(super) opening: String,
    /// Each case's lines. The first supposes, and the others follow from it.
    pub(super) cases: Vec<Vec<Told>>,
    /// The sums that `reason` derives by the rule of 45.
    pub(super) derived: Vec<Derived>,
}

/// A sum that a step works out, which need not be worked out again once it is known.
#[derive(Clone)]
pub(super) struct Derived {
    /// The empty cells that are added, and those that are subtracted.
    pub(super) sides: [CellSet; 2],
    pub(super) region: String,
    pub(super) equation: String,
    /// The part of the reason that works it out.
    pub(super) sentence: String,
}

/// A step as it is told.
pub(super) type Told = (Technique, Explanation, Effect);

impl Explanation {
    pub(super) fn text(&self) -> String {
        if self.result.is_empty() {
            format!("{}.", self.argument())
        } else {
            format!("{}, so {}.", self.argument(), self.result)
        }
    }

    /// All that comes before the result. Each line of a case has a line and a number of its own.
    pub(super) fn argument(&self) -> String {
        if self.cases.is_empty() {
            return self.reason.clone();
        }
        let mut text = format!("{}.\n", self.opening);
        for ((_, line, effect), number) in self.cases.iter().flatten().zip(1..) {
            text += &format!("{number}. {}\n", line.in_a_case(effect));
        }
        text + &self.reason
    }

    /// A cell whose one remaining candidate the result names, though `effect` does not place it.
    pub(super) fn announces(&self, effect: &Effect, board: &Board) -> Option<Cell> {
        let Effect::Remove(marks) = effect else { return None };
        let is_settled = |&cell: &Cell| (board.candidates(cell) - marks.at(cell)).len() == 1;
        marks.cells().iter().find(is_settled).filter(|_| self.result == outcome(board, effect))
    }

    /// The step as a line of a case.
    pub(super) fn in_a_case(&self, effect: &Effect) -> String {
        match (&self.in_brief, effect) {
            (Some(why), Effect::Place(..)) => format!("Then {} ({why}).", self.result),
            _ => self.text(),
        }
    }
}

/// A pattern that makes progress.
#[derive(Clone)]
pub(super) struct Deduction {
    pub(super) pattern: Rc<dyn Pattern>,
    pub(super) effect: Effect,
}

/// One look over a board for one kind of pattern.
pub(super) struct Look<'a> {
    pub(super) board: &'a Board<'a>,
    /// The cells that changed since the last look. A pattern that reads none has nothing new.
    pub(super) dirty: CellSet,
    pub(super) found: &'a mut Vec<Deduction>,
}

impl<'a> Look<'a> {
    /// Keeps `pattern` if it makes progress.
    #[inline]
    pub(super) fn offer(&mut self, pattern: impl Pattern + 'static) {
        let effect = pattern.effect(self.board);
        self.keep(pattern, effect);
    }

    /// Like [`Look::offer`], for a pattern whose effect has been worked out.
    #[inline]
    pub(super) fn keep(&mut self, pattern: impl Pattern + 'static, effect: Option<Effect>) {
        if let Some(effect) = effect {
            self.found.push(Deduction { pattern: Rc::new(pattern), effect });
        }
    }

    /// The houses in which something changed.
    pub(super) fn dirty_houses(&self) -> impl Iterator<Item = House> + use<'a> {
        let dirty = self.dirty;
        let houses = self.board.geometry.variant.house_list();
        matching(houses, move |house| house.cells().intersects(dirty)).copied()
    }
}
