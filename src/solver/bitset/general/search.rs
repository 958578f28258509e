//! Propagation, and a depth-first search that learns where the puzzle fails.

use std::ops::ControlFlow;

use super::houses::Houses;
use super::node::{NOWHERE, Node};
use super::sums::{Effort, Shape, Sum, Sums};
use super::{General, filters, places};
use crate::Puzzle;
use crate::solver::End;
use crate::solver::limits::Tally;
use crate::solver::simd::{Kernel, Simd};

/// A node yet to be searched.
#[derive(Clone)]
pub(super) struct Branch {
    node: Node,
    /// The cell that the last guess was about.
    guessed: u8,
    /// How many guesses are open above it.
    depth: u32,
}

/// Searches from the root for up to `guesses`, and leaves the branches that are still open.
pub(super) struct Attempt<'a, 'b> {
    pub kernel: &'a mut General,
    pub puzzle: &'a Puzzle,
    pub effort: Effort,
    pub guesses: u64,
    pub learn: bool,
    pub tally: &'a mut Tally<'b>,
}

impl Kernel for Attempt<'_, '_> {
    type Output = ControlFlow<End>;

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) -> ControlFlow<End> {
        let General { houses, sums, open } = self.kernel;
        let mut root = Node::new(self.puzzle);
        open.clear();
        if sums.reset(self.puzzle, self.effort, houses.reach, &mut root) {
            open.push(Branch { node: root, guessed: NOWHERE, depth: 0 });
        }
        let mut weights = Weights::new(sums);
        while let Some(branch) = open.last_mut() {
            if let Err(failed) = propagate(simd, houses, sums, &mut branch.node) {
                if self.learn {
                    let guessed = [branch.guessed];
                    weights
                        .blame(failed.map_or(&guessed, |sum| &sum.cells[..sum.len]), branch.depth);
                }
                open.pop();
                continue;
            }
            let Some(cell) = weights.best_cell(simd, &branch.node) else {
                self.tally.solution(|| branch.node.solution(self.puzzle.variant().cells()))?;
                open.pop();
                continue;
            };
            let Some(guesses) = self.guesses.checked_sub(1) else { break };
            self.guesses = guesses;
            self.tally.guess(branch.depth + 1)?;
            let mut first = Branch { guessed: cell, depth: branch.depth + 1, ..branch.clone() };
            first.node[cell] = lower_half(branch.node[cell]);
            branch.node[cell] &= !first.node[cell];
            branch.guessed = cell;
            open.push(first);
        }
        ControlFlow::Continue(())
    }
}

/// Works in rounds: the houses, and then each sum that reads a changed cell. It fails with the sum
/// that cannot be made, or with none for a house.
#[inline(always)]
fn propagate<'a, S: Simd>(
    simd: S,
    houses: &Houses,
    sums: &'a Sums,
    node: &mut Node,
) -> Result<(), Option<&'a Sum>> {
    loop {
        if !houses.sweep(simd, node) {
            return Err(None);
        }
        let changed = node.take_changes(simd).ok_or(None)?;
        if changed == 0 {
            return Ok(());
        }
        let dirty = places(changed).fold(0, |dirty, cell| dirty | sums.readers[cell]);
        macro_rules! filter {
            ($shape:ident, |$sum:ident| $holds:expr) => {
                for number in places(dirty & sums.of_shape[Shape::$shape as usize]) {
                    let $sum = &sums.list[number];
                    if !$holds {
                        return Err(Some($sum));
                    }
                }
            };
        }
        filter!(Cage2, |sum| filters::cage(simd, houses, node, sum, 2));
        filter!(Pair, |sum| filters::pair(node, sum));
        filter!(Cage3, |sum| filters::cage(simd, houses, node, sum, 3));
        filter!(Cage4, |sum| filters::cage(simd, houses, node, sum, 4));
        filter!(LargeCage, |sum| filters::cage(simd, houses, node, sum, sum.len.min(9)));
        filter!(Equation, |sum| filters::equation(node, sum));
    }
}

#[inline(always)]
fn lower_half(digits: u16) -> u16 {
    let upper = (0..digits.count_ones() / 2).fold(digits, |rest, _| rest & (rest - 1));
    digits & !upper
}

/// How much the search has learnt to favour each cell.
struct Weights([f32; 128]);

impl Weights {
    /// Favours the cells that many short sums read.
    #[inline(always)]
    fn new(sums: &Sums) -> Self {
        let mut weights = Self([1.0; 128]);
        sums.list.iter().for_each(|sum| weights.add(&sum.cells[..sum.len], 6.0 / sum.len as f32));
        weights
    }

    #[inline(always)]
    fn add(&mut self, cells: &[u8], weight: f32) {
        cells.iter().for_each(|&cell| self.0[usize::from(cell & 127)] += weight);
    }

    /// A failure near the root cuts off more, so it counts for more.
    #[inline(always)]
    fn blame(&mut self, cells: &[u8], depth: u32) {
        self.add(cells, 20.0 / (4 + depth * depth) as f32);
    }

    /// The open cell with the most weight for each candidate; `None` if the grid is full.
    #[inline(always)]
    fn best_cell<S: Simd>(&self, simd: S, node: &Node) -> Option<u8> {
        let mut best = 0;
        for cell in places(node.open(simd)) {
            let score = self.0[cell] / node[cell as u8].count_ones() as f32;
            // Positive floats order as their bits do.
            best = best.max(score.to_bits() & !0x7f | cell as u32);
        }
        (best != 0).then_some(best as u8 & 0x7f)
    }
}
