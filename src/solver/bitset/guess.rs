//! What the quick search and the search in lanes agree on about a guess.

use crate::puzzle::combos::Digits;

/// A cell with more candidates than this says little by halves, so the guess is about its cage.
pub(super) const MOST_TO_HALVE: usize = 6;

/// The lower half of a cell's candidates. A range narrows a sum more than a scatter does.
#[inline(always)]
pub(super) fn lower_half(digits: Digits) -> Digits {
    static HALVES: [u16; 512] = {
        let mut table = [0; 512];
        let mut digits = 1u16;
        while digits < 512 {
            let mut upper = digits;
            while upper.count_ones() > digits.count_ones().div_ceil(2) {
                upper &= upper - 1;
            }
            table[digits as usize] = digits & !upper;
            digits += 1;
        }
        table
    };
    Digits::from_bits(HALVES[usize::from(digits.bits())])
}

/// The digit that parts a cage's living `sets` most evenly, an extreme one first. The cage's cells
/// have the candidates `present`, of which it must hold `required`.
#[inline(always)]
pub(super) fn parting_digit(sets: &[Digits], present: Digits, required: Digits) -> Option<Digits> {
    // How many more of the living sets have each digit than lack it.
    let mut leads = [0i16; 9];
    for set in sets {
        let is_alive = required.is_subset(*set) & set.is_subset(present);
        for (digit, lead) in (1..).zip(&mut leads) {
            *lead += i16::from(is_alive) * if set.contains(digit) { 1 } else { -1 };
        }
    }
    let unevenness =
        |&digit: &u8| 2 * leads[usize::from(digit - 1)].abs() - i16::from(digit.abs_diff(5));
    (present - required).iter().min_by_key(unevenness).map(Digits::single)
}

/// The blame for a conflict at `depth`. One near the root cuts off more, so it counts for more.
#[inline(always)]
pub(super) fn blame_at(depth: usize) -> f32 {
    const BLAME: [f32; 20] = {
        let mut table = [5.0; 20];
        let mut depth = 1;
        while depth < table.len() {
            table[depth] = 0.75 * table[depth - 1];
            depth += 1;
        }
        table
    };
    BLAME[depth.min(BLAME.len() - 1)]
}
