//! The kernel for puzzles without cages. The board stays in registers between guesses.

use std::ops::ControlFlow;

use super::board::{Axis, BOX_LANES, Board, Slot, Spots};
use super::houses;
use crate::Grid;
use crate::solver::End;
use crate::solver::simd::{Kernel, Simd, Vector};
use crate::solver::tally::Tally;

/// Each open guess has solved a cell.
pub(super) const DEEPEST: usize = 81;

/// The guesses allowed before a first solution. The hardest puzzles known need a fraction of this;
/// a sparse grid with a contradiction in one corner needs a search that learns where it fails.
const PATIENCE: u64 = 4096;

#[derive(PartialEq, Eq)]
pub(super) enum Ending {
    Exhausted,
    /// It found no solution within its patience.
    Stuck,
}

pub(super) struct Search<'a, 'b> {
    pub givens: &'a Grid,
    /// The branches to come back to.
    pub open: &'a mut [Board<9>; DEEPEST],
    pub tally: &'a mut Tally<'b>,
}

impl Kernel for Search<'_, '_> {
    type Output = ControlFlow<End, Ending>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let mut spots = Board::<9>::of_givens(self.givens).load(simd);
        let mut depth = 0;
        let mut patience = PATIENCE;
        loop {
            if propagate(&mut spots) {
                let board = &mut self.open[depth];
                board.store(&spots);
                if let Some(slot) = best_cell(&spots) {
                    if patience == 0 {
                        return ControlFlow::Continue(Ending::Stuck);
                    }
                    patience -= 1;
                    depth += 1;
                    self.tally.guess(depth as u32)?;
                    let digits = board[slot];
                    let first = digits & digits.wrapping_neg();
                    board[slot] = first;
                    spots = board.load(simd);
                    board[slot] = digits & !first;
                    continue;
                }
                patience = u64::MAX;
                self.tally.solution(
                    #[inline(always)]
                    || board.solution(),
                )?;
            }
            if depth == 0 {
                return ControlFlow::Continue(Ending::Exhausted);
            }
            depth -= 1;
            spots = self.open[depth].load(simd);
        }
    }
}

/// Filters until nothing changes; `false` if the board has no solution.
#[inline(always)]
pub(super) fn propagate<S: Simd>(spots: &mut Spots<S>) -> bool {
    // Candidates only go, so a box has changed exactly when the total of its cells has.
    let mut before = box_totals(spots);
    while houses::filter(spots) {
        let after = box_totals(spots);
        if !(before ^ after).any() {
            return true;
        }
        before = after;
    }
    false
}

/// Of the open cells with the fewest candidates, the one that sees most other open cells.
#[inline(always)]
fn best_cell<S: Simd>(spots: &Spots<S>) -> Option<Slot> {
    let zero = spots[0].all(0);
    let (mut counts, mut open) = (*spots, *spots);
    for spot in 0..9 {
        counts[spot] = spots[spot].count();
        open[spot] = counts[spot].exceeds(zero.all(1));
    }
    // An open cell is all ones, or -1. A key is its count, its open peers and its spot, in 4, 5
    // and 4 bits, so that the greatest key wins.
    let (rows, columns) = (beyond_box(&open, Axis::Row), beyond_box(&open, Axis::Column));
    let boxes = box_totals(&open);
    let mut keys = zero;
    for spot in 0..9 {
        let score = zero.all(10 << 5)
            - counts[spot] * zero.all(1 << 5)
            - (boxes + rows[spot / 3] + columns[spot % 3]);
        keys = keys.max((score * zero.all(1 << 4) + zero.all(spot as u16)) & open[spot]);
    }
    keys &= zero.like(&BOX_LANES);
    let best = keys.greatest();
    let lane = (keys - zero.all(best)).zero_lanes().trailing_zeros();
    (best != 0).then_some(Slot::new(usize::from(best & 15), lane as usize))
}

#[inline(always)]
fn box_totals<S: Simd>(spots: &Spots<S>) -> Vector<S> {
    let [a, b, c, d, e, f, g, h, i] = *spots;
    (a + b + c) + (d + e + f) + (g + h + i)
}

/// For each line of each box, the total of its six cells in other boxes.
#[inline(always)]
fn beyond_box<S: Simd>(spots: &Spots<S>, axis: Axis) -> [Vector<S>; 3] {
    let mut totals = [spots[0]; 3];
    for (line, total) in totals.iter_mut().enumerate() {
        let [a, b, c] = axis.spots(line);
        let [next, last] = axis.along(spots[a] + spots[b] + spots[c]);
        *total = next + last;
    }
    totals
}
