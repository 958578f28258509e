//! Depth-first search, many nodes at a time, which can pause and hand over its open nodes.

use std::ops::ControlFlow;

use super::branch::{Weights, split};
use super::model::Model;
use super::node::{Node, Nodes};
use super::round::{Report, Round};
use super::sums::Bounds;
use crate::solver::End;
use crate::solver::simd::{Kernel, Simd};
use crate::solver::tally::Tally;
use crate::support::bits::bits;
use crate::{Cell, Grid};

/// The most candidates that a round may take from a node that then splits, with `count` under way.
fn calm_for(model: &Model, count: usize, lanes: usize) -> u8 {
    match count {
        // A puzzle that needs no guess gets none.
        1 => 0,
        // Lanes are idle, so a guess costs nothing.
        _ if count < lanes * 3 / 4 => u8::MAX,
        // Signs and houses hand each other bounds over several rounds, so these say more later.
        _ if !model.signs.scopes.is_empty() => 12,
        // To wait until a round takes none makes fewer guesses, in more rounds.
        _ => 24,
    }
}

/// Searches the nodes in `open` until none is left or about `guesses` are spent.
///
/// The first `lanes` are under way, and the others are a stack. A guess pushes its second answer,
/// and a node that ends gives its lane to the top of the stack.
pub(super) struct Search<'a, 'b> {
    pub model: &'a Model,
    pub open: &'a mut Vec<Node>,
    pub weights: &'a mut Weights,
    pub tally: &'a mut Tally<'b>,
    /// At most [`LANES`](super::round::LANES).
    pub lanes: usize,
    pub guesses: u64,
    pub learn: bool,
}

impl Kernel for Search<'_, '_> {
    type Output = ControlFlow<End>;

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) -> ControlFlow<End> {
        let (mut nodes, mut bounds) = (Nodes::new(simd), Bounds::new(simd));
        let mut round = Round { simd, model: self.model, nodes: &mut nodes, bounds: &mut bounds };
        let pause = self.tally.guesses().saturating_add(self.guesses);
        while !self.open.is_empty() && self.tally.guesses() < pause {
            self.weights.update_levels();
            let count = self.open.len().min(self.lanes);
            let calm = calm_for(self.model, count, self.lanes);
            let report = round.run(self.open, count, self.weights, calm);
            self.advance(&report)?;
        }
        ControlFlow::Continue(())
    }
}

impl Search<'_, '_> {
    /// After a round each node fails, is a solution, splits, or goes on to the next round.
    #[inline(always)]
    fn advance(&mut self, report: &Report) -> ControlFlow<End> {
        let Self { model, open, weights, tally, .. } = self;
        if self.learn {
            for lane in bits(report.failed) {
                weights.blame(model, report.culprit[lane].into(), &open[lane]);
            }
        }
        for lane in bits(report.solved) {
            tally.solution(|| solution(model, &open[lane]))?;
        }
        for lane in bits(report.calm) {
            tally.guess(u32::from(open[lane].depth) + 1)?;
            open.push(open[lane]);
            let (no, others) = open.split_last_mut().expect("it was just pushed");
            split(model, report.best_cell[lane], &mut others[lane], no);
        }
        // From the last lane, so that no node that has ended is moved.
        for place in bits((report.failed | report.solved).reverse_bits()) {
            open.swap_remove(63 - place);
        }
        ControlFlow::Continue(())
    }
}

/// The digits of a node with one candidate in each cell.
fn solution(model: &Model, node: &Node) -> Grid {
    let mut grid = Grid::EMPTY;
    for &cell in &model.geometry.cells {
        grid.set(Cell::at(cell.into()), node.get(cell).first().unwrap_or(0));
    }
    grid
}
