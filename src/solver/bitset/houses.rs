//! The rules of rows, columns and boxes, applied to the whole board at once and without branching.
//!
//! A *triad* is the three cells that a line shares with a box. A triad must hold a digit if one of
//! its cells has only that digit, or if the rest of its line or of its box lacks it. Such a digit
//! leaves the rest of both; and if one cell of the triad has it, it is that cell's. Those two steps
//! amount to naked singles, hidden singles and locked candidates.

use super::board::{ANY, Axis, Spots};
use crate::solver::simd::{Simd, Vector};

/// Applies the rules once; `false` if that shows the board to have no solution.
///
/// The columns see what the rows removed, which takes a third fewer runs than doing both at once.
#[inline(always)]
pub(super) fn filter<S: Simd>(spots: &mut Spots<S>) -> bool {
    let broken = filter_along(spots, Axis::Row) | filter_along(spots, Axis::Column);
    let mut least = spots[0];
    for &spot in &spots[1..] {
        least = least.min(spot);
    }
    !(broken | least.is_zero()).any()
}

/// Returns the digits that a triad must hold and cannot.
#[inline(always)]
fn filter_along<S: Simd>(spots: &mut Spots<S>, axis: Axis) -> Vector<S> {
    let zero = spots[0].all(0);
    let mut present = [zero; 3];
    for (line, present) in present.iter_mut().enumerate() {
        let [a, b, c] = axis.spots(line);
        *present = spots[a] | spots[b] | spots[c];
    }
    let (mut singles, mut placed, mut held) = ([zero; 9], [zero; 3], [zero; 3]);
    for line in 0..3 {
        for spot in axis.spots(line) {
            singles[spot] = spots[spot].singles();
            placed[line] |= singles[spot];
        }
        let rest_of_box = present[(line + 1) % 3] | present[(line + 2) % 3];
        held[line] = placed[line] | zero.all(ANY) & !(axis.elsewhere(present[line]) & rest_of_box);
    }
    let mut broken = zero;
    for line in 0..3 {
        let barred = axis.elsewhere(held[line]) | held[(line + 1) % 3] | held[(line + 2) % 3];
        broken |= held[line] & (barred | !present[line]);
        let [a, b, c] = axis.spots(line);
        let repeated = spots[a] & spots[b] | spots[c] & (spots[a] | spots[b]);
        let (lone, taken) = (held[line] & !repeated, barred | placed[line]);
        for spot in [a, b, c] {
            let hidden = spots[spot] & lone;
            spots[spot] = spots[spot] & !taken & hidden.is_zero() | hidden | singles[spot];
        }
    }
    broken
}
