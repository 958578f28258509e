//! A set of digits in each lane, and tables that map one kind of set to another.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

use crate::puzzle::combos::Digits;
use crate::solver::simd::{Bytes, Simd, Table};

/// A set of digits in each lane. A byte has no room for nine, so it takes two vectors.
#[derive(Clone, Copy)]
pub(super) struct Sets<S: Simd> {
    /// A bit for each of the digits 1 to 8.
    pub low: Bytes<S>,
    /// All ones if the set has a 9.
    pub nine: Bytes<S>,
}

impl<S: Simd> Sets<S> {
    /// Every digit in the lanes of `mask`, and none in the others.
    #[inline(always)]
    pub(super) fn every_digit(mask: Bytes<S>) -> Self {
        Self { low: mask, nine: mask }
    }

    /// `digits` in every lane, on the same instructions as these sets.
    #[inline(always)]
    pub(super) fn all(self, digits: Digits) -> Self {
        let [low, nine] = digits.bits().to_le_bytes();
        Self { low: self.low.all(low), nine: self.low.all(nine.wrapping_neg()) }
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> Bytes<S> {
        (self.low | self.nine).is_zero()
    }

    /// Whether a set has one digit at most.
    #[inline(always)]
    pub(super) fn is_single(self) -> Bytes<S> {
        // Without a 9 this drops the lowest digit, and beside a 9 it drops none.
        (self.low & (self.low + !self.nine)).is_zero()
    }

    /// The sets of one digit, and none in place of the others.
    #[inline(always)]
    pub(super) fn singles(self) -> Self {
        self & Self::every_digit(self.is_single())
    }

    /// A cell's candidates after naked and hidden singles. It loses the digits that are `taken`
    /// unless it has no other, and if it has one that is `lone`, it loses the rest.
    #[inline(always)]
    pub(super) fn after_singles(self, taken: Self, lone: Self) -> Self {
        let hidden = self & lone;
        let free = Self::every_digit(hidden.is_empty()) & !taken;
        self & (free | Self::every_digit(self.is_single())) | hidden
    }

    #[inline(always)]
    pub(super) fn len(self) -> Bytes<S> {
        self.low.count() - self.nine
    }

    /// The least digit; 9 for an empty set.
    #[inline(always)]
    pub(super) fn least(self) -> Bytes<S> {
        const LEAST: [Table; 2] = [
            [9, 1, 2, 1, 3, 1, 2, 1, 4, 1, 2, 1, 3, 1, 2, 1],
            [9, 5, 6, 5, 7, 5, 6, 5, 8, 5, 6, 5, 7, 5, 6, 5],
        ];
        let [first, second] = nibbles(self.low);
        first.look_up(&LEAST[0]).min(second.look_up(&LEAST[1]))
    }

    /// The greatest digit; 0 for an empty set.
    #[inline(always)]
    pub(super) fn greatest(self) -> Bytes<S> {
        const GREATEST: [Table; 2] = [
            [0, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4],
            [0, 5, 6, 6, 7, 7, 7, 7, 8, 8, 8, 8, 8, 8, 8, 8],
        ];
        let [first, second] = nibbles(self.low);
        let of_low = first.look_up(&GREATEST[0]).max(second.look_up(&GREATEST[1]));
        of_low.max(self.nine & self.low.all(9))
    }

    /// The digits from `least` to `greatest`.
    #[inline(always)]
    pub(super) fn between(least: Bytes<S>, greatest: Bytes<S>) -> Self {
        const FROM: Table = [255, 255, 254, 252, 248, 240, 224, 192, 128, 0, 0, 0, 0, 0, 0, 0];
        const UP_TO: Table = [0, 1, 3, 7, 15, 31, 63, 127, 255, 255, 0, 0, 0, 0, 0, 0];
        // Only a lane that holds no solution has a bound of over four bits.
        let four_bits = least.all(15);
        let low = (least & four_bits).look_up(&FROM) & (greatest & four_bits).look_up(&UP_TO);
        Self { low, nine: greatest.exceeds(least.all(8)) }
    }

    /// A bit for each of the digits 2 to 9.
    #[inline(always)]
    pub(super) fn high(self) -> Bytes<S> {
        self.low.shifted_down(1, 0x7f) | self.nine & self.low.all(0x80)
    }

    /// The inverse of [`Sets::high`].
    #[inline(always)]
    pub(super) fn of_high(high: Bytes<S>) -> Self {
        Self { low: high + high, nine: high.is_negative() }
    }
}

/// The low four bits of each lane, and the high four.
#[inline(always)]
pub(super) fn nibbles<S: Simd>(bits: Bytes<S>) -> [Bytes<S>; 2] {
    [bits & bits.all(15), bits.shifted_down(4, 15)]
}

/// For each subset of four things, the union of the images of its members.
pub(super) fn unions(image: impl Fn(usize) -> u8) -> Table {
    let mut table = [0; 16];
    for member in 0..4 {
        let (half, image) = (1 << member, image(member));
        for subset in 0..half {
            table[half + subset] = table[subset] | image;
        }
    }
    table
}

/// Gives each of eight bits an image, and a byte the union of the images of its bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Map([Table; 2]);

impl Map {
    pub(super) fn new(image: impl Fn(usize) -> u8) -> Self {
        Self([unions(&image), unions(|bit| image(4 + bit))])
    }

    #[inline(always)]
    pub(super) fn of<S: Simd>(&self, bits: Bytes<S>) -> Bytes<S> {
        let [first, second] = nibbles(bits);
        first.look_up(&self.0[0]) | second.look_up(&self.0[1])
    }
}

/// A [`Map`] whose members are the nine digits.
#[derive(Clone, Copy, Default)]
pub(super) struct FromDigits {
    low: Map,
    nine: u8,
}

impl FromDigits {
    pub(super) fn new(image: impl Fn(u8) -> u8) -> Self {
        Self { low: Map::new(|bit| image(bit as u8 + 1)), nine: image(9) }
    }

    #[inline(always)]
    pub(super) fn of<S: Simd>(&self, digits: Sets<S>) -> Bytes<S> {
        self.low.of(digits.low) | digits.nine & digits.low.all(self.nine)
    }
}

/// A [`Map`] whose images are sets of digits.
#[derive(Clone, Copy, Default)]
pub(super) struct ToDigits {
    low: Map,
    /// The bits whose images have a 9.
    nines: u8,
}

impl ToDigits {
    pub(super) fn new(image: impl Fn(usize) -> Digits) -> Self {
        let nines = (0..8).fold(0, |nines, bit| nines | u8::from(image(bit).contains(9)) << bit);
        Self { low: Map::new(|bit| image(bit).bits() as u8), nines }
    }

    #[inline(always)]
    pub(super) fn of<S: Simd>(&self, bits: Bytes<S>) -> Sets<S> {
        Sets { low: self.low.of(bits), nine: !(bits & bits.all(self.nines)).is_zero() }
    }
}

macro_rules! digitwise {
    ($($trait:ident $method:ident $assign_trait:ident $assign:ident $operator:tt),*) => {$(
        impl<S: Simd> $trait for Sets<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { low: self.low $operator other.low, nine: self.nine $operator other.nine }
            }
        }

        impl<S: Simd> $assign_trait for Sets<S> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = *self $operator other;
            }
        }
    )*};
}

digitwise!(BitAnd bitand BitAndAssign bitand_assign &, BitOr bitor BitOrAssign bitor_assign |);

impl<S: Simd> Not for Sets<S> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self { low: !self.low, nine: !self.nine }
    }
}
