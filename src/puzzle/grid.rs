//! A digit or a blank for each cell.

use std::fmt;
use std::str::FromStr;

use super::combos::Digits;
use super::{Cell, CellSet};

/// A digit or a blank for each cell: givens, a position or a solution.
///
/// It prints as 81 characters with `.` for a blank, and parses from those or with `0`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid([u8; 81]);

impl Grid {
    /// All blanks.
    pub const EMPTY: Self = Self([0; 81]);

    /// The grid of `digits` in reading order, 0 for a blank; `None` if any is over 9.
    #[inline]
    pub fn from_digits(digits: [u8; 81]) -> Option<Self> {
        (digits.iter().fold(0, |most, &digit| digit.max(most)) <= 9).then_some(Self(digits))
    }

    /// The grid of exactly 81 characters, each a digit or `.`.
    #[inline]
    pub(crate) fn from_ascii(text: &[u8]) -> Option<Self> {
        let mut digits: [u8; 81] = text.try_into().ok()?;
        for digit in &mut digits {
            *digit = if *digit == b'.' { 0 } else { digit.wrapping_sub(b'0') };
        }
        Self::from_digits(digits)
    }

    /// The 81 characters that the grid prints as.
    #[inline]
    pub(crate) fn to_ascii(self) -> [u8; 81] {
        let mut text = self.0;
        for digit in &mut text {
            *digit = if *digit == 0 { b'.' } else { b'0' + *digit };
        }
        text
    }

    /// The digits without the blanks: the text of a solution, whatever the size of its grid.
    pub fn solution_text(&self) -> String {
        self.to_ascii().into_iter().filter(u8::is_ascii_digit).map(char::from).collect()
    }

    /// The digits in reading order, 0 for a blank.
    #[inline]
    pub const fn digits(&self) -> &[u8; 81] {
        &self.0
    }

    /// The digit in `cell`, unless it is blank.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<u8> {
        Some(self.0[cell.index()]).filter(|&digit| digit != 0)
    }

    /// Writes `digit` in `cell`; 0 blanks it.
    ///
    /// # Panics
    /// If `digit` is over 9.
    #[inline]
    pub fn set(&mut self, cell: Cell, digit: u8) {
        assert!(digit <= 9, "{digit} is not a sudoku digit");
        self.0[cell.index()] = digit;
    }

    /// The digits that `cells` hold.
    #[inline]
    pub(crate) fn digits_in(&self, cells: CellSet) -> Digits {
        cells.iter().map(|cell| self.0[cell.index()]).collect()
    }

    /// This grid in `cells`, and blank elsewhere.
    pub(crate) fn only(mut self, cells: CellSet) -> Self {
        (!cells).iter().for_each(|cell| self.0[cell.index()] = 0);
        self
    }

    /// The cells that hold a digit.
    pub fn filled(&self) -> CellSet {
        self.differences(&Self::EMPTY)
    }

    /// How many cells hold a digit.
    #[inline]
    pub fn filled_count(&self) -> usize {
        usize::from(self.0.iter().map(|&digit| u8::from(digit != 0)).sum::<u8>())
    }

    /// The cells in which the two grids differ.
    pub fn differences(&self, other: &Self) -> CellSet {
        // Eight cells at a time: set bit 4 of each byte that differs, and gather those bits.
        let mut bits = u128::from(self.0[80] != other.0[80]) << 80;
        for (i, (a, b)) in self.0.as_chunks().0.iter().zip(other.0.as_chunks().0).enumerate() {
            let unequal = u64::from_le_bytes(*a) ^ u64::from_le_bytes(*b);
            let flags = (unequal + 0x0f0f_0f0f_0f0f_0f0f) >> 4 & 0x0101_0101_0101_0101;
            bits |= u128::from(flags.wrapping_mul(0x0102_0408_1020_4080) >> 56) << (8 * i);
        }
        CellSet::from_bits(bits)
    }
}

impl Default for Grid {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.to_ascii()))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that is not a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseGridError {
    /// The text has this many characters.
    #[error("{0} cells where a grid has 81; write `.` or `0` for each blank")]
    Length(usize),
    /// The text holds this character.
    #[error("{0:?} is not a digit; write 1 to 9, and `.` or `0` for a blank")]
    Character(char),
}

impl FromStr for Grid {
    type Err = ParseGridError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::from_ascii(text.as_bytes()).ok_or_else(|| {
            let stray = text.chars().find(|&c| c != '.' && !c.is_ascii_digit());
            stray.map_or(ParseGridError::Length(text.len()), ParseGridError::Character)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faults_in_the_text_are_named() {
        assert_eq!(".".repeat(80).parse::<Grid>(), Err(ParseGridError::Length(80)));
        assert_eq!(":".repeat(81).parse::<Grid>(), Err(ParseGridError::Character(':')));
        assert_eq!("0".repeat(81).parse(), Ok(Grid::EMPTY));
    }

    #[test]
    fn any_one_difference_is_found() {
        for cell in Cell::all() {
            for digit in 1..=9 {
                let mut grid = Grid::EMPTY;
                grid.set(cell, digit);
                assert_eq!(grid.filled(), CellSet::single(cell));
            }
        }
    }
}
