//! A run of steps, which can be cut down to those that a goal needs.

use std::ops::Range;
use std::rc::Rc;

use super::board::Board;
use super::pattern::{Deduction, Pattern, Told};
use crate::CellSet;

/// Steps, each of which makes progress on the board that those before it leave.
#[derive(Clone)]
pub(super) struct Proof<'a> {
    steps: Vec<Deduction>,
    /// The board before each step, and after the last.
    boards: Vec<Board<'a>>,
}

impl<'a> Proof<'a> {
    pub(super) fn new(start: Board<'a>) -> Self {
        Self { steps: Vec::new(), boards: vec![start] }
    }

    pub(super) fn len(&self) -> usize {
        self.steps.len()
    }

    /// The board after the last step.
    pub(super) fn board(&self) -> &Board<'a> {
        &self.boards[self.len()]
    }

    /// Takes the step if it makes progress, and returns the cells that it changed.
    pub(super) fn push(&mut self, pattern: Rc<dyn Pattern>) -> CellSet {
        let mut board = self.board().clone();
        let Some(effect) = pattern.effect(&board).filter(|_| !board.is_broken()) else {
            return CellSet::NONE;
        };
        let changed = board.apply(&effect);
        self.steps.push(Deduction { pattern, effect });
        self.boards.push(board);
        changed
    }

    /// Those of the first `len` steps that it takes to reach a board on which `goal` holds.
    ///
    /// No one step of the result can be left out. Where there is a choice, later steps go.
    pub(super) fn shortened(&self, len: usize, goal: impl Fn(&Board) -> bool) -> Self {
        self.shortened_while(len, goal, |_| true).expect("every step is allowed")
    }

    /// The same, but `None` as soon as `allows` refuses a step that is needed.
    pub(super) fn shortened_while(
        &self,
        len: usize,
        goal: impl Fn(&Board) -> bool,
        mut allows: impl FnMut(&Deduction) -> bool,
    ) -> Option<Self> {
        let mut needed = Vec::new();
        self.sift(0..len, &goal, &mut allows, &mut needed)?;
        let mut proof = Self::new(self.boards[0].clone());
        for &step in needed.iter().rev() {
            proof.push(Rc::clone(&self.steps[step].pattern));
        }
        Some(proof)
    }

    /// Adds the needed ones of `steps` to `needed`, which holds the later ones, last first.
    fn sift(
        &self,
        steps: Range<usize>,
        goal: &dyn Fn(&Board) -> bool,
        allows: &mut dyn FnMut(&Deduction) -> bool,
        needed: &mut Vec<usize>,
    ) -> Option<()> {
        if steps.is_empty() || self.reaches(steps.start, needed, goal) {
            return Some(());
        }
        // Halving finds the last step without which the goal is missed.
        let (mut missed, mut reached) = (steps.start, steps.end);
        while reached - missed > 1 {
            let middle = missed.midpoint(reached);
            *(if self.reaches(middle, needed, goal) { &mut reached } else { &mut missed }) = middle;
        }
        allows(&self.steps[missed]).then(|| needed.push(missed))?;
        self.sift(steps.start..missed, goal, allows, needed)
    }

    /// Whether the first `len` steps and then the `needed` ones, last first, lead to `goal`.
    fn reaches(&self, len: usize, needed: &[usize], goal: &dyn Fn(&Board) -> bool) -> bool {
        let mut board = self.boards[len].clone();
        for &step in needed.iter().rev() {
            if let Some(effect) = self.steps[step].pattern.effect(&board) {
                board.apply(&effect);
            }
        }
        goal(&board)
    }

    /// Each step, with the board before it.
    pub(super) fn steps(&self) -> impl Iterator<Item = (&Deduction, &Board<'a>)> {
        self.steps.iter().zip(&self.boards)
    }

    /// Each step in words.
    pub(super) fn told(&self) -> impl Iterator<Item = Told> {
        self.steps().map(|(Deduction { pattern, effect }, board)| {
            (pattern.technique(), pattern.explain(board, effect), *effect)
        })
    }
}
