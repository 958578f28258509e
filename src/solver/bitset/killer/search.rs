//! Depth-first search, one node at a time.

use std::ops::ControlFlow;

use super::branch::{Guess, Weights};
use super::model::Model;
use super::node::Node;
use super::propagate::propagate;
use crate::solver::End;
use crate::solver::bitset::board::Slot;
use crate::solver::simd::{Kernel, Simd};
use crate::solver::tally::Tally;

/// A node yet to be searched.
#[derive(Clone)]
pub(super) struct Branch {
    pub node: Node,
    /// The cell that the last guess was about.
    pub guessed: Slot,
    /// How many guesses are open above it.
    pub depth: u32,
}

/// Searches the branches in `open`, last first, until none is left or it gives up.
pub(super) struct Search<'a, 'b> {
    pub model: &'a Model,
    pub open: &'a mut Vec<Branch>,
    pub weights: &'a mut Weights,
    pub tally: &'a mut Tally<'b>,
    /// It gives up once so many branches have ended, in a conflict or a solution.
    pub ends: u32,
    /// And at once if the root has more candidates left than this.
    pub most_candidates: u32,
    pub learn: bool,
}

impl Kernel for Search<'_, '_> {
    type Output = ControlFlow<End>;

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) -> ControlFlow<End> {
        while let Some(branch) = self.open.last_mut() {
            if let Err(conflict) = propagate(simd, self.model, &mut branch.node) {
                if self.learn {
                    self.weights.blame(&conflict, branch.guessed, branch.depth);
                }
                self.open.pop();
                self.ends = self.ends.saturating_sub(1);
                continue;
            }
            let Some(slot) = self.weights.best_cell(&branch.node) else {
                self.tally.solution(|| branch.node.candidates.solution())?;
                self.open.pop();
                self.ends = self.ends.saturating_sub(1);
                continue;
            };
            if self.ends == 0
                || branch.depth == 0 && branch.node.candidate_count() > self.most_candidates
            {
                break;
            }
            self.tally.guess(branch.depth + 1)?;
            // The node stays as the branch to try second, under a copy that is tried first.
            let guess = Guess::about(slot, self.model, &branch.node);
            branch.guessed = slot;
            self.open.extend_from_within(self.open.len() - 1..);
            if let [.., second, first] = self.open.as_mut_slice() {
                first.depth += 1;
                guess.split(&mut first.node, &mut second.node);
            }
        }
        ControlFlow::Continue(())
    }
}
