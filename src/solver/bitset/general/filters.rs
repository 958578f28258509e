//! What one sum rules out. Each filter returns whether its sum can still be made.

use super::houses::Houses;
use super::node::Node;
use super::places;
use super::sums::Sum;
use crate::solver::simd::{Simd, Vector};

/// Treats each digit set of a cage of `len` cells as a small house, in a lane of its own.
///
/// A digit that every living set has, and that the cage can hold only within one house, leaves the
/// rest of that house.
#[inline(always)]
pub(super) fn cage<S: Simd>(
    simd: S,
    houses: &Houses,
    node: &mut Node,
    cage: &Sum,
    len: usize,
) -> bool {
    let sets = Vector::load(simd, &cage.sets);
    let zero = sets.all(0);
    let mut options = [zero; 12];
    let (mut once, mut twice, mut placed, mut clashes) = (zero, zero, zero, zero);
    for (option, &cell) in options.iter_mut().zip(&cage.cells[..len]) {
        *option = sets & sets.all(node[cell]);
        twice |= once & *option;
        once |= *option;
        clashes |= placed & option.singles();
        placed |= option.singles();
    }
    let (mut used, mut dead) = (zero, clashes);
    for option in &mut options[..len] {
        let hidden = *option & !twice;
        *option = *option & !placed & hidden.is_zero() | hidden | option.singles();
        used |= *option;
        dead |= option.is_zero() | hidden.without_lowest();
    }
    let alive = (dead | used ^ sets).is_zero();
    options[len] = !sets;
    let mut kept = [0; 12];
    for (kept, four) in
        kept.as_chunks_mut().0.iter_mut().zip(options.as_chunks().0).take(len / 4 + 1)
    {
        let [a, b, c, d] = *four;
        *kept = Vector::unions([a & alive, b & alive, c & alive, d & alive]);
    }
    if kept[0] == 0 {
        return false;
    }
    let mut barred = [zero.like(&node.claimed[0]), zero.like(&node.claimed[1])];
    let mut required = zero.all(!kept[len]);
    for (&cell, &digits) in cage.cells[..len].iter().zip(&kept) {
        let (digits, outside) = (zero.all(digits), houses.outside(cell));
        required &= !digits.singles();
        barred[0] |= digits & zero.like(&outside[0]);
        barred[1] |= digits & zero.like(&outside[1]);
    }
    let claims = [required & !barred[0], required & !barred[1]];
    if (claims[0] | claims[1]).any() {
        let idle = u32::from(claims[1].zero_lanes()) << 16 | u32::from(claims[0].zero_lanes());
        let digits = [claims[0].lanes(), claims[1].lanes()];
        for house in places((!idle).into()) {
            houses.claim(node, house, digits.as_flattened()[house % 32]);
        }
    }
    for (&cell, &digits) in cage.cells[..len].iter().zip(&kept) {
        node[cell] = digits;
    }
    true
}

/// Each digit `d` turned into `10 - d`.
#[inline(always)]
fn mirrored(digits: u16) -> u16 {
    digits.reverse_bits() >> 7
}

/// Keeps exactly the digits of two cells that have a partner.
#[inline(always)]
pub(super) fn pair(node: &mut Node, sum: &Sum) -> bool {
    let raised = |digits: u16, by: i32| u32::from(digits).rotate_left(by as u32) as u16;
    let [a, b, ..] = sum.cells;
    if sum.added == 2 {
        node[a] &= raised(mirrored(node[b]), sum.total - 10);
        node[b] &= raised(mirrored(node[a]), sum.total - 10);
    } else {
        node[a] &= raised(node[b], sum.total);
        node[b] &= raised(node[a], -sum.total);
    }
    node[a] != 0
}

/// Keeps each cell within the bounds that the others leave it.
#[inline(always)]
pub(super) fn equation(node: &mut Node, sum: &Sum) -> bool {
    let cells = &sum.cells[..sum.len];
    let bounds =
        |digits: u16| (digits.trailing_zeros() as i32 + 1, 16 - digits.leading_zeros() as i32);
    // How far the total lies above the least that the cells can make, and below the most.
    let (mut above, mut below) = (sum.total, -sum.total);
    for (i, &cell) in cells.iter().enumerate() {
        let (least, most) = bounds(node[cell]);
        above -= if i < sum.added { least } else { -most };
        below += if i < sum.added { most } else { -least };
    }
    if above.min(below) < 0 {
        return false;
    }
    if above.min(below) < 8 {
        for (i, &cell) in cells.iter().enumerate() {
            let (up, down) = if i < sum.added { (above, below) } else { (below, above) };
            let (least, most) = bounds(node[cell]);
            node[cell] &= (1 << (least + up).min(9)) - 1;
            node[cell] &= !0 << (most - down - 1).max(0);
        }
    }
    true
}
