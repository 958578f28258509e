//! A puzzle with what is to be drawn on it.

use std::collections::BTreeMap;

use super::constraints::Shown;
use super::{houses, outline};
use crate::puzzle::combos::Digits;
use crate::support::text::{is_unprintable, printable};
use crate::{Cell, CellSet, Grid, Outcome, Puzzle};

/// A puzzle with what is to be drawn on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure {
    pub(super) puzzle: Puzzle,
    pub(super) title: String,
    pub(super) digits: Grid,
    pub(super) other_digits: Grid,
    pub(super) marked: CellSet,
    /// Each cell's candidates, and those of them that are struck out.
    pub(super) candidates: BTreeMap<Cell, [Digits; 2]>,
    /// A line below the grid, such as the setter's name.
    pub(super) caption: String,
    /// The paragraphs of a hint, which come last.
    pub(super) words: String,
}

impl Figure {
    /// The puzzle as it is set: cages and givens.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            puzzle: puzzle.clone(),
            title: String::new(),
            digits: Grid::EMPTY,
            other_digits: Grid::EMPTY,
            marked: CellSet::NONE,
            candidates: BTreeMap::new(),
            caption: String::new(),
            words: String::new(),
        }
    }

    /// Puts a line of text above the grid. A long one is made smaller, and then cut short.
    #[must_use]
    pub fn with_title(self, title: &str) -> Self {
        Self { title: heading(title), ..self }
    }

    /// Puts a line of text below the grid, such as the setter's name.
    #[must_use]
    pub fn with_caption(self, caption: &str) -> Self {
        Self { caption: heading(caption), ..self }
    }

    /// Writes a solution or a player's position in the cells that have no given.
    #[must_use]
    pub fn with_digits(self, digits: Grid) -> Self {
        Self { digits, other_digits: Grid::EMPTY, ..self }
    }

    /// Highlights `cells`.
    #[must_use]
    pub fn with_marked(self, cells: CellSet) -> Self {
        Self { marked: cells, ..self }
    }

    /// Writes in the solution that a search found. Where a second one differs from it, the cell
    /// is highlighted and shows both digits.
    #[must_use]
    pub fn with_outcome(self, outcome: &Outcome) -> Self {
        let digits = outcome.solution.unwrap_or_default();
        let other_digits = outcome.second_solution.unwrap_or(digits);
        Self { digits, other_digits, marked: digits.differences(&other_digits), ..self }
    }

    /// Writes `candidates` small in `cell` while it is empty, and strikes out those in `struck`.
    pub(crate) fn note(&mut self, cell: Cell, candidates: Digits, struck: Digits) {
        self.candidates.insert(cell, [candidates, candidates & struck]);
    }

    /// Puts `words` below the grid of a picture, and numbers its rows and columns.
    pub(crate) fn with_words(self, words: String) -> Self {
        Self { words, ..self }
    }

    /// What a reader must be told of the marks.
    pub(super) fn notes(&self) -> Vec<String> {
        self.notes_with(&Shown::of(&self.puzzle, true))
    }

    /// The same, where its constraints are `shown` so.
    pub(super) fn notes_with(&self, shown: &Shown) -> Vec<String> {
        let letters = outline::has_letters(&self.puzzle).then(|| outline::LETTER_NOTE.to_owned());
        houses::note(self.puzzle.variant())
            .into_iter()
            .chain(letters)
            .chain(shown.notes.clone())
            .collect()
    }

    pub(super) fn content(&self, cell: Cell) -> Content {
        match (self.puzzle.givens().get(cell), self.digits.get(cell), self.other_digits.get(cell)) {
            (Some(given), ..) => Content::Given(given),
            (None, Some(digit), Some(other)) if digit != other => Content::Either(digit, other),
            (None, Some(digit), _) => Content::Digit(digit),
            (None, None, _) => self
                .candidates
                .get(&cell)
                .map_or(Content::Blank, |&[all, struck]| Content::Notes(all, struck)),
        }
    }
}

/// What a cell shows.
#[derive(Clone, Copy)]
pub(super) enum Content {
    Blank,
    Given(u8),
    Digit(u8),
    /// The digits of two solutions.
    Either(u8, u8),
    /// Candidates, and those of them that are struck out.
    Notes(Digits, Digits),
}

/// `text` without what XML forbids or a terminal would obey, and with single spaces.
pub(super) fn heading(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || is_unprintable(c));
    printable(&words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "), 200)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_becomes_one_safe_line() {
        assert_eq!(heading(" a\r\n\tb\u{1b}[31m\0c\u{ffff}"), "a b [31m c");
        assert_eq!(heading(&"é".repeat(1000)).chars().count(), 201);
    }
}
