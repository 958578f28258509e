//! Filters for sums in which the digits are not tracked as sets: pairs and equations.
//!
//! Each returns whether its constraint can still be met.

use super::model::Constraint;
use super::node::Node;
use crate::solver::bitset::board::ANY;
use crate::solver::bitset::rule45::LONGEST_SHORT;
use crate::support::bits::bits;

/// Keeps exactly the digits that have a partner: one set is the other, shifted and for a sum mirrored.
#[inline(always)]
pub(super) fn filter_pair(node: &mut Node, pair: &Constraint) -> bool {
    let [first, second, ..] = pair.slots;
    let total = i32::from(pair.total);
    let is_sum = pair.added == 2;
    let (forth, back) = if is_sum { (total - 10, total - 10) } else { (total, -total) };
    let turned = &TURNED[usize::from(is_sum)];
    let partners = |digits: u16, shift: i32| {
        u32::from(turned[usize::from(digits & ANY)]).rotate_left(shift as u32) as u16
    };
    let (old_a, old_b) = (node.candidates[first], node.candidates[second]);
    let (a, b) = (old_a & partners(old_b, forth), old_b & partners(old_a, back));
    if (a == b) & (a.count_ones() == 2) {
        for house in bits(pair.houses.into()) {
            node.claim(house, a);
        }
    }
    (node.candidates[first], node.candidates[second]) = (a, b);
    a != 0
}

/// Keeps the digits that the least and greatest digits of the other cells allow.
#[inline(always)]
pub(super) fn filter_equation(node: &mut Node, equation: &Constraint) -> bool {
    let slots = &equation.slots[..LONGEST_SHORT];
    let mut digits = [0; LONGEST_SHORT];
    // How far the sum must rise from its least value, and fall from its greatest.
    let (mut rise, mut fall) = (i32::from(equation.total), -i32::from(equation.total));
    let mut widest = 0;
    for (i, &slot) in slots.iter().enumerate() {
        digits[i] = u32::from(node.candidates[slot] & ANY);
        let is_subtracted = i >= usize::from(equation.added);
        let [least, greatest] =
            BOUNDS[usize::from(is_subtracted)][digits[i] as usize].map(i32::from);
        rise -= least;
        fall += greatest;
        widest = widest.max(greatest - least);
    }
    if rise.min(fall) >= widest {
        return true;
    }
    if (rise | fall) < 0 {
        return false;
    }
    let (rise, fall) = (rise.min(9), fall.min(9));
    let mut emptied = false;
    for (i, &slot) in slots.iter().enumerate() {
        let (up, down) = if i < usize::from(equation.added) { (rise, fall) } else { (fall, rise) };
        let old = digits[i];
        let low_enough = ((old & old.wrapping_neg()) << (up + 1)).wrapping_sub(1);
        let too_low = (u32::MAX >> 1 >> (old | 1).leading_zeros()) >> down;
        let new = old & low_enough & !too_low;
        node.candidates[slot] = new as u16;
        emptied |= new == 0;
    }
    !emptied
}

/// The least and greatest that each set of digits gives when added, and when subtracted. Those of
/// the empty set meet no total.
static BOUNDS: [[[i8; 2]; 512]; 2] = {
    let mut table = [[[i8::MAX, i8::MIN]; 512]; 2];
    let mut digits = 1u16;
    while digits < 512 {
        let (least, greatest) = (digits.trailing_zeros() as i8 + 1, digits.ilog2() as i8 + 1);
        table[0][digits as usize] = [least, greatest];
        table[1][digits as usize] = [-greatest, -least];
        digits += 1;
    }
    table
};

/// Each set of digits as it is, and with each digit `d` turned into `10 - d`.
static TURNED: [[u16; 512]; 2] = {
    let mut table = [[0; 512]; 2];
    let mut digits = 0u16;
    while digits < 512 {
        table[0][digits as usize] = digits;
        table[1][digits as usize] = digits.reverse_bits() >> 7;
        digits += 1;
    }
    table
};
