//! How far a player has got.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::words::joined;
use crate::puzzle::combos::Digits;
use crate::{Cell, CellSet, Grid, Variant};

/// A player's digits, and their candidates if they keep any. The givens may be left out.
///
/// As text it is 81 cells in reading order: a digit, `.` or `0` for a blank, or candidates in
/// brackets, such as `[125]`. Spaces and grid lines are ignored. Two pencil-mark layouts parse
/// too: 81 words such as `125`, where a lone digit is placed, and 729 characters, nine a cell.
/// For a smaller grid, [`Position::parse_for`] takes as many cells as that has.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    digits: Grid,
    candidates: [Digits; 81],
    /// The cells that its text has.
    cells: CellSet,
}

impl Position {
    /// The position with no digit and no notes on the grid of `variant`.
    pub(crate) fn empty(variant: &Variant) -> Self {
        Self::default().on(variant)
    }

    /// The digits that are placed.
    pub fn digits(&self) -> &Grid {
        &self.digits
    }

    /// The candidates noted in `cell`; all nine if it has no notes.
    pub fn candidates(&self, cell: Cell) -> Digits {
        self.candidates[cell.index()]
    }

    /// Notes that only `candidates` are left in `cell`. It does nothing to a filled cell.
    pub fn set_candidates(&mut self, cell: Cell, candidates: Digits) {
        if self.digits.get(cell).is_none() {
            self.candidates[cell.index()] = candidates;
        }
    }

    /// The part of the position that is on the grid of `variant`.
    pub(super) fn on(mut self, variant: &Variant) -> Self {
        self.cells = variant.cells();
        (!self.cells).iter().for_each(|cell| self.set_digit(cell, 0));
        self
    }

    /// Writes `digit` in `cell`, or blanks it with 0, and drops its notes.
    pub(super) fn set_digit(&mut self, cell: Cell, digit: u8) {
        self.digits.set(cell, digit);
        self.candidates[cell.index()] = Digits::ALL;
    }
}

impl Default for Position {
    fn default() -> Self {
        Grid::EMPTY.into()
    }
}

impl From<Grid> for Position {
    fn from(digits: Grid) -> Self {
        Self { digits, candidates: [Digits::ALL; 81], cells: CellSet::ALL }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words =
            self.cells.iter().map(|cell| match (self.digits.get(cell), self.candidates(cell)) {
                (Some(digit), _) => digit.to_string(),
                (None, Digits::ALL) => ".".to_owned(),
                (None, candidates) => format!("[{}]", joined(candidates.iter(), "")),
            });
        match self.candidates == [Digits::ALL; 81] {
            true => f.pad(&joined(words, "")),
            false => f.write_str(&joined(words, " ")),
        }
    }
}

/// Text that is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePositionError {
    /// The text has this many cells.
    #[error("{0} cells where a position has 81; write `.` for each blank, and candidates as [125]")]
    Length(usize),
    /// The text holds this character, or holds it out of place.
    #[error("{0:?} is out of place; write 1 to 9, `.` for a blank, and candidates as [125]")]
    Character(char),
    /// The text has this many cells, where a smaller grid has so many.
    #[error("{0} cells where this grid has {1}; write `.` for each blank, and candidates as [125]")]
    SmallLength(usize, usize),
}

/// One cell of the text.
#[derive(Clone, Copy)]
enum CellText {
    /// 0 for a blank.
    Digit(u8),
    Candidates(Digits),
}

impl CellText {
    /// A pencil-mark layout's cell, where one candidate stands for a placed digit.
    fn of_marks(cell_texts: &[Self]) -> Option<Self> {
        let digits = cell_texts.iter().map(|cell_text| match cell_text {
            Self::Digit(digit) => Some(*digit),
            Self::Candidates(_) => None,
        });
        let digits: Digits = digits.collect::<Option<_>>()?;
        Some(match digits.len() {
            0 | 1 => Self::Digit(digits.first().unwrap_or(0)),
            _ => Self::Candidates(digits),
        })
    }
}

/// The cells of `text`, word by word.
fn words(text: &str) -> Result<Vec<Vec<CellText>>, ParsePositionError> {
    let mut words = vec![Vec::new()];
    let mut bracket: Option<Digits> = None;
    for c in text.chars() {
        let is_gap = c.is_whitespace() || ",|+-*:'".contains(c);
        let word = words.last_mut().expect("there is always a last word");
        match (c, &mut bracket) {
            ('1'..='9', Some(digits)) => *digits |= Digits::single(c as u8 - b'0'),
            (']', Some(_)) => word.extend(bracket.take().map(CellText::Candidates)),
            ('[', None) => bracket = Some(Digits::NONE),
            ('0'..='9', None) => word.push(CellText::Digit(c as u8 - b'0')),
            ('.', None) => word.push(CellText::Digit(0)),
            (_, None) if is_gap => words.push(Vec::new()),
            (' ' | ',', Some(_)) => {}
            _ => return Err(ParsePositionError::Character(c)),
        }
    }
    words.retain(|word| !word.is_empty());
    bracket.map_or(Ok(words), |_| Err(ParsePositionError::Character('[')))
}

impl FromStr for Position {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse_for(text, &Variant::PLAIN)
    }
}

impl Position {
    /// Reads a position on the grid of `variant`.
    ///
    /// # Errors
    /// If the text is no position of that size.
    pub fn parse_for(text: &str, variant: &Variant) -> Result<Self, ParsePositionError> {
        let (size, count) = (variant.size(), variant.cells().len());
        let words = words(text)?;
        let cell_texts = words.concat();
        let length = match size {
            9 => ParsePositionError::Length(cell_texts.len()),
            _ => ParsePositionError::SmallLength(cell_texts.len(), count),
        };
        let in_own_column = |(i, cell_text): (usize, &CellText)| matches!(*cell_text, CellText::Digit(digit) if digit == 0 || usize::from(digit) == i % size + 1);
        let cells: Option<Vec<CellText>> = if cell_texts.len() == count {
            Some(cell_texts)
        } else if words.len() == count {
            words.iter().map(|word| CellText::of_marks(word)).collect()
        } else if cell_texts.len() == count * size
            && cell_texts.iter().enumerate().all(in_own_column)
        {
            cell_texts.chunks(size).map(CellText::of_marks).collect()
        } else {
            None
        };
        let mut position = Self::empty(variant);
        for (cell, cell_text) in variant.cells().iter().zip(cells.ok_or(length)?) {
            match cell_text {
                CellText::Digit(digit) => position.set_digit(cell, digit),
                CellText::Candidates(candidates) => position.set_candidates(cell, candidates),
            }
        }
        Ok(position)
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn padded(start: &str, blank: &str, cells: usize) -> Result<Position, ParsePositionError> {
        format!("{start}{}", blank.repeat(cells)).parse()
    }

    #[test]
    fn every_layout_reads_alike_and_prints_back() {
        let position = padded("4[125]", ".", 79).unwrap();
        assert_eq!(position.digits().get(Cell::at(0)), Some(4));
        assert_eq!(position.candidates(Cell::at(1)), Digits::from_iter([1, 2, 5]));
        assert_eq!(position.to_string(), format!("4 [125]{}", " .".repeat(79)));
        assert_eq!(position.to_string().parse().as_ref(), Ok(&position));
        assert_eq!(padded("| 4 125", " 123456789", 79).as_ref(), Ok(&position));
        assert_eq!(padded("...4.....12..5....", "123456789", 79), Ok(position));
    }

    #[test]
    fn a_lone_candidate_in_brackets_is_not_placed() {
        let position = padded("[4]", "0", 80).unwrap();
        assert_eq!(position.digits(), &Grid::EMPTY);
        assert_eq!(position.to_string().parse(), Ok(position));
    }

    #[test]
    fn faults_in_the_text_are_named() {
        assert_eq!(padded("", ".", 80), Err(ParsePositionError::Length(80)));
        assert_eq!(padded("", "1", 729), Err(ParsePositionError::Length(729)));
        assert_eq!(padded("é", ".", 80), Err(ParsePositionError::Character('é')));
        assert_eq!("[12".parse::<Position>(), Err(ParsePositionError::Character('[')));
    }
}
