//! A family of digit sets, with a bit for each of the 512.
//!
//! Read as a number, a set is its own place: its four low digits pick a bit, and its five high ones
//! a lane. To put disjoint sets together is to add their numbers, so one shift joins a set to every
//! set of a family.

use crate::puzzle::combos::Digits;
use crate::solver::simd::{Lanes, Simd, Vector};
use crate::support::bits::bits;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Family([Lanes; 2]);

impl Family {
    pub(super) const EMPTY: Self = Self([[0; 16]; 2]);

    #[inline(always)]
    pub(super) const fn insert(&mut self, set: Digits) {
        let place = set.bits() as usize;
        self.0[place >> 8 & 1][place >> 4 & 15] |= 1 << (place & 15);
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> [Vector<S>; 2] {
        [Vector::load(simd, &self.0[0]), Vector::load(simd, &self.0[1])]
    }

    #[inline(always)]
    fn of<S: Simd>([low, high]: [Vector<S>; 2]) -> Self {
        Self([low.lanes(), high.lanes()])
    }

    #[inline(always)]
    pub(super) fn and<S: Simd>(&self, simd: S, other: &Self) -> Self {
        let ([a, b], [c, d]) = (self.load(simd), other.load(simd));
        Self::of([a & c, b & d])
    }

    #[inline(always)]
    pub(super) fn differs<S: Simd>(&self, simd: S, other: &Self) -> bool {
        let ([a, b], [c, d]) = (self.load(simd), other.load(simd));
        (a ^ c | b ^ d).any()
    }

    #[inline(always)]
    pub(super) fn len(&self) -> u32 {
        let fours = self.0.as_flattened().as_chunks::<4>().0.iter();
        fours
            .map(|four| {
                four.iter().rev().fold(0, |all, &lane| all << 16 | u64::from(lane)).count_ones()
            })
            .sum()
    }

    /// A bit for each lane that holds a set.
    #[inline(always)]
    fn lanes_in_use<S: Simd>(&self, simd: S) -> u32 {
        let [low, high] = self.load(simd);
        !(u32::from(high.zero_lanes()) << 16 | u32::from(low.zero_lanes()))
    }

    #[inline(always)]
    fn for_each<S: Simd>(&self, simd: S, mut visit: impl FnMut(Digits)) {
        for lane in bits(self.lanes_in_use(simd).into()) {
            for bit in bits(self.0.as_flattened()[lane % 32].into()) {
                visit(Digits::from_bits((16 * lane + bit) as u16));
            }
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Digits> {
        (0..).zip(self.0.as_flattened()).flat_map(|(lane, &sets): (u16, _)| {
            bits(sets.into()).map(move |bit| Digits::from_bits(16 * lane + bit as u16))
        })
    }

    /// Each digit as a set of its own.
    #[inline(always)]
    pub(super) fn of_singles(digits: u16) -> Self {
        let mut family = Self::EMPTY;
        for digit in 0..9 {
            let place = 1usize << digit;
            family.0[place >> 8][place >> 4 & 15] |= (digits >> digit & 1) << (place & 15);
        }
        family
    }

    /// The inverse of [`Family::of_singles`].
    #[inline(always)]
    pub(super) fn singles(&self) -> u16 {
        let mut digits = 0;
        for digit in 0..9 {
            let place = 1usize << digit;
            digits |= (self.0[place >> 8][place >> 4 & 15] >> (place & 15) & 1) << digit;
        }
        digits
    }

    /// Every union of one of these sets with one of `other` that is disjoint from it.
    #[inline(always)]
    pub(super) fn join<S: Simd>(&self, simd: S, other: &Self) -> Self {
        let padded = [Self::EMPTY.0, self.0];
        let mut unions = Self::EMPTY.load(simd);
        other.for_each(
            simd,
            #[inline(always)]
            |set| {
                let (lane, bit) = place(set);
                let moved = window(simd, padded.as_flattened(), 32 - lane);
                let holding = SUPERSETS[usize::from(set.bits())].load(simd);
                unions[0] |= moved[0].shifted_up(bit) & holding[0];
                unions[1] |= moved[1].shifted_up(bit) & holding[1];
            },
        );
        Self::of(unions)
    }

    /// The inverse of [`Family::join`]: the sets of `first` and of `second` that make one of these.
    #[inline(always)]
    pub(super) fn split<S: Simd>(&self, simd: S, first: &Self, second: &Self) -> (Self, Self) {
        let padded = [self.0, Self::EMPTY.0];
        let (firsts, mut used, mut seconds) =
            (first.load(simd), Self::EMPTY.load(simd), Self::EMPTY);
        second.for_each(
            simd,
            #[inline(always)]
            |set| {
                let (lane, bit) = place(set);
                let moved = window(simd, padded.as_flattened(), lane);
                let apart = DISJOINT[usize::from(set.bits())].load(simd);
                let low = moved[0].shifted_down(bit) & apart[0] & firsts[0];
                let high = moved[1].shifted_down(bit) & apart[1] & firsts[1];
                used = [used[0] | low, used[1] | high];
                seconds.0.as_flattened_mut()[lane] |= u16::from((low | high).any()) << bit;
            },
        );
        (Self::of(used), seconds)
    }
}

impl FromIterator<Digits> for Family {
    fn from_iter<I: IntoIterator<Item = Digits>>(sets: I) -> Self {
        let mut family = Self::EMPTY;
        sets.into_iter().for_each(|set| family.insert(set));
        family
    }
}

/// The lane and the bit of `set`.
#[inline(always)]
fn place(set: Digits) -> (usize, u32) {
    (usize::from(set.bits() >> 4 & 31), u32::from(set.bits() & 15))
}

/// The 32 lanes that begin at `start`.
#[inline(always)]
fn window<S: Simd>(simd: S, lanes: &[Lanes], start: usize) -> [Vector<S>; 2] {
    let halves = lanes.as_flattened()[start..start + 32].as_chunks().0;
    [Vector::load(simd, &halves[0]), Vector::load(simd, &halves[1])]
}

/// For each set, those that have all its digits if `shared`, and else none of them.
const fn sharing(shared: bool) -> [Family; 512] {
    let mut table = [Family::EMPTY; 512];
    let mut set = 0u16;
    while set < 512 {
        let mut rest = 511 & !set;
        loop {
            table[set as usize].insert(Digits::from_bits(if shared { rest | set } else { rest }));
            if rest == 0 {
                break;
            }
            rest = (rest - 1) & !set;
        }
        set += 1;
    }
    table
}

pub(super) static SUPERSETS: [Family; 512] = sharing(true);
pub(super) static DISJOINT: [Family; 512] = sharing(false);

/// The sets of each size.
pub(super) static OF_SIZE: [Family; 10] = {
    let mut table = [Family::EMPTY; 10];
    let mut set = 0u16;
    while set < 512 {
        table[set.count_ones() as usize].insert(Digits::from_bits(set));
        set += 1;
    }
    table
};
