//! Digit sets, and those that fill a cage.

use std::fmt;
use std::ops::RangeInclusive;

/// A set of the digits 1 to 9. It prints as `1 2 5`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Digits(u16);

impl Digits {
    /// No digit.
    pub const NONE: Self = Self(0);
    /// All nine digits.
    pub const ALL: Self = Self(0x1ff);

    /// The set of `digit` alone; empty if it is not 1 to 9.
    #[inline]
    pub const fn single(digit: u8) -> Self {
        if matches!(digit, 1..=9) { Self(1 << (digit - 1)) } else { Self::NONE }
    }

    /// The set in which bit 0 stands for digit 1. Higher bits than the ninth are ignored.
    #[inline]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits & Self::ALL.0)
    }

    /// The inverse of [`Digits::from_bits`].
    #[inline]
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// How many digits the set holds.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no digit.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set holds `digit`.
    #[inline]
    pub const fn contains(self, digit: u8) -> bool {
        self.0 & Self::single(digit).0 != 0
    }

    /// Whether every digit of this set is in `other`.
    #[inline]
    pub const fn is_subset(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    /// The total of the digits.
    #[inline]
    pub const fn sum(self) -> u32 {
        SUMS[self.0 as usize & 0x1ff] as u32
    }

    /// The least digit.
    #[inline]
    pub fn first(self) -> Option<u8> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as u8 + 1)
    }

    /// The greatest digit.
    #[inline]
    pub fn last(self) -> Option<u8> {
        (self.0 != 0).then(|| 16 - self.0.leading_zeros() as u8)
    }

    /// The digits, least first.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = u8> + Clone {
        std::iter::from_fn(move || {
            let digit = self.first()?;
            self.0 &= self.0 - 1;
            Some(digit)
        })
    }
}

const SUMS: [u8; 512] = {
    let mut sums = [0; 512];
    let mut set = 1usize;
    while set < 512 {
        sums[set] = sums[set & (set - 1)] + set.trailing_zeros() as u8 + 1;
        set += 1;
    }
    sums
};

/// Gives a newtype over a bit mask, with a constant `ALL`, the operators of a set.
macro_rules! set_operators {
    ($set:ty) => {
        $crate::puzzle::combos::set_operators!(
            $set,
            BitAnd,
            bitand,
            BitAndAssign,
            bitand_assign,
            |a, b| a & b
        );
        $crate::puzzle::combos::set_operators!(
            $set,
            BitOr,
            bitor,
            BitOrAssign,
            bitor_assign,
            |a, b| a | b
        );
        $crate::puzzle::combos::set_operators!($set, Sub, sub, SubAssign, sub_assign, |a, b| a
            & !b);

        impl std::ops::Not for $set {
            type Output = Self;
            #[inline]
            fn not(self) -> Self {
                Self::ALL - self
            }
        }
    };
    ($set:ty, $op:ident, $method:ident, $assign:ident, $assign_method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl std::ops::$op for $set {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }

        impl std::ops::$assign for $set {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = std::ops::$op::$method(*self, other);
            }
        }
    };
}
pub(crate) use set_operators;

set_operators!(Digits);

impl FromIterator<u8> for Digits {
    fn from_iter<I: IntoIterator<Item = u8>>(digits: I) -> Self {
        digits.into_iter().fold(Self::NONE, |set, digit| set | Self::single(digit))
    }
}

impl fmt::Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits: Vec<String> = self.iter().map(|digit| digit.to_string()).collect();
        f.pad(&digits.join(" "))
    }
}

impl fmt::Debug for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{self}}}")
    }
}

/// The sums that a cage of `size` cells can have; `None` unless the size is 1 to 9.
#[inline]
pub fn sum_range(size: usize) -> Option<RangeInclusive<u32>> {
    sum_range_up_to(size, 9)
}

/// [`sum_range`] where the digits run from 1 to `top`.
#[inline]
pub(crate) fn sum_range_up_to(size: usize, top: usize) -> Option<RangeInclusive<u32>> {
    let (size, top) = ((1..=top).contains(&size).then_some(size as u32)?, top as u32);
    Some(size * (size + 1) / 2..=size * (2 * top + 1 - size) / 2)
}

/// The sets of `size` different digits that total `sum`, in sorted order.
///
/// ```
/// let sets: Vec<String> = killer_batch::combos::combos(8, 3).map(|set| set.to_string()).collect();
/// assert_eq!(sets, ["1 2 5", "1 3 4"]);
/// ```
pub fn combos(sum: u32, size: usize) -> Combos {
    Combos { sets: sets_of(sum, size).iter(), include: Digits::NONE, exclude: Digits::NONE }
}

/// The iterator that [`combos`] returns.
#[derive(Clone, Debug)]
pub struct Combos {
    sets: std::slice::Iter<'static, Digits>,
    include: Digits,
    exclude: Digits,
}

impl Combos {
    /// Keeps only the sets that hold all of `digits`.
    #[must_use]
    pub fn including(mut self, digits: Digits) -> Self {
        self.include |= digits;
        self
    }

    /// Keeps only the sets that hold none of `digits`.
    #[must_use]
    pub fn excluding(mut self, digits: Digits) -> Self {
        self.exclude |= digits;
        self
    }
}

impl Iterator for Combos {
    type Item = Digits;

    fn next(&mut self) -> Option<Digits> {
        let (include, exclude) = (self.include, self.exclude);
        self.sets.find(|&&set| include.is_subset(set) && (set & exclude).is_empty()).copied()
    }
}

/// [`combos`] as a slice, for hot loops.
#[inline]
pub(crate) const fn sets_of(sum: u32, size: usize) -> &'static [Digits] {
    if size > 9 || sum > 45 {
        return &[];
    }
    let (sets, count) = &SETS[size][sum as usize];
    sets.split_at(*count as usize).0
}

/// No size and sum has more digit sets than this.
const MOST_SETS: usize = 12;

static SETS: [[([Digits; MOST_SETS], u8); 46]; 10] = {
    let mut table = [[([Digits::NONE; MOST_SETS], 0); 46]; 10];
    // Counting down with digit 1 as the highest bit visits the sets of one size in sorted order.
    let mut mirrored = 511u16;
    while mirrored > 0 {
        let set = Digits(mirrored.reverse_bits() >> 7);
        let (sets, count) = &mut table[set.len()][set.sum() as usize];
        sets[*count as usize] = set;
        *count += 1;
        mirrored -= 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_size_has_its_binomial_number_of_sets() {
        let counts: Vec<usize> = (1..=9)
            .map(|size| sum_range(size).unwrap().map(|sum| combos(sum, size).count()).sum())
            .collect();
        assert_eq!(counts, [9, 36, 84, 126, 126, 84, 36, 9, 1]);
    }

    #[test]
    fn sets_come_sorted_and_fit_their_cage() {
        for size in 1..=9 {
            for sum in sum_range(size).unwrap() {
                assert!(combos(sum, size).all(|set| set.len() == size && set.sum() == sum));
                assert!(combos(sum, size).map(|set| set.to_string()).is_sorted());
            }
        }
    }

    #[test]
    fn impossible_cages_have_no_set() {
        for (sum, size) in [(50, 2), (2, 2), (0, 0), (45, 10), (u32::MAX, usize::MAX)] {
            assert_eq!(combos(sum, size).next(), None);
        }
    }

    #[test]
    fn digits_can_be_required_and_ruled_out() {
        let sets = combos(15, 3).including(Digits::single(9)).excluding(Digits::single(1));
        assert_eq!(sets.collect::<Vec<_>>(), [Digits::from_iter([2, 4, 9])]);
    }
}
