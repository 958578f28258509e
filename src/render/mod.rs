//! Drawings of puzzles: SVG, PNG, PDF booklets and text for a terminal.
//!
//! ```
//! use killer_batch::Draft;
//! use killer_batch::render::Figure;
//!
//! let mut draft = Draft::new();
//! draft.add_cage(Some(3), ["r1c1".parse()?, "r1c2".parse()?]);
//! let figure = Figure::new(&draft.validate()?).with_title("Monday");
//! assert!(figure.to_svg().contains("Monday"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "pdf")]
mod book;
#[cfg(feature = "pdf")]
mod booklet;
mod constraints;
#[cfg(any(feature = "pdf", feature = "png"))]
mod font;
mod houses;
mod layout;
mod outline;
#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "png")]
mod png;
mod scene;
#[cfg(feature = "pdf")]
mod slots;
mod svg;
mod terminal;
#[cfg(feature = "pdf")]
mod walkthrough;

use std::collections::BTreeMap;

#[cfg(feature = "pdf")]
pub use booklet::{Booklet, Paper};
#[cfg(feature = "pdf")]
pub(crate) use {book::Section, booklet::SmallPaper};

use constraints::Shown;

use crate::puzzle::combos::Digits;
use crate::support::text::{is_unprintable, printable};
use crate::{Cell, CellSet, Grid, Outcome, Puzzle};

/// What a PNG or a PDF names as its maker, by which a later run knows that it may replace it.
pub(crate) const PRODUCER: &str = "killer-batch";

/// A puzzle with what is to be drawn on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure {
    puzzle: Puzzle,
    title: String,
    digits: Grid,
    other_digits: Grid,
    marked: CellSet,
    /// Each cell's candidates, and those of them that are struck out.
    candidates: BTreeMap<Cell, [Digits; 2]>,
    /// A line below the grid, such as the setter's name.
    caption: String,
    /// The paragraphs of a hint, which come last.
    words: String,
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

    /// An SVG document.
    pub fn to_svg(&self) -> String {
        sheet_svg(std::slice::from_ref(self))
    }

    /// A PNG file, about 1,000 pixels wide.
    #[cfg(feature = "png")]
    pub fn to_png(&self) -> Vec<u8> {
        sheet_png(std::slice::from_ref(self))
    }

    /// Lines of box-drawing characters, 57 columns wide for a 9x9; `colour` adds ANSI colours.
    pub fn to_terminal(&self, colour: bool) -> String {
        terminal::draw(self, colour)
    }

    /// What a reader must be told of the marks.
    fn notes(&self) -> Vec<String> {
        self.notes_with(&Shown::of(&self.puzzle, true))
    }

    /// The same, where its constraints are `shown` so.
    fn notes_with(&self, shown: &Shown) -> Vec<String> {
        let letters = outline::has_letters(&self.puzzle).then(|| outline::LETTER_NOTE.to_owned());
        houses::note(self.puzzle.variant())
            .into_iter()
            .chain(letters)
            .chain(shown.notes.clone())
            .collect()
    }

    fn content(&self, cell: Cell) -> Content {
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
enum Content {
    Blank,
    Given(u8),
    Digit(u8),
    /// The digits of two solutions.
    Either(u8, u8),
    /// Candidates, and those of them that are struck out.
    Notes(Digits, Digits),
}

/// An SVG document with `figures` in rows.
pub(crate) fn sheet_svg(figures: &[Figure]) -> String {
    svg::draw(&layout::sheet(figures))
}

/// A PNG file with `figures` in rows.
#[cfg(feature = "png")]
pub(crate) fn sheet_png(figures: &[Figure]) -> Vec<u8> {
    png::draw(&layout::sheet(figures))
}

/// `text` without what XML forbids or a terminal would obey, and with single spaces.
fn heading(text: &str) -> String {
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
