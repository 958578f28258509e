//! The notations, by name.

use crate::names::{Named, names};
use std::path::Path;

/// A notation for puzzles. All are read; [`Format::is_writable`] tells which are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The puzzle CSV, `id,givens,cages,label,solution`, and other tables.
    #[default]
    Csv,
    /// One JSON object on each line.
    JsonLines,
    /// One classic puzzle of 81 characters on each line.
    Lines,
    /// JSudoku and Perfect Sudoku strings: `3x3::k:...`.
    JSudoku,
    /// Interactive Sudoku Solver constraint strings: `.Cage~3~R1C1~R1C2...`.
    Iss,
    /// Game IDs of Simon Tatham's Solo: `3x3k:...`.
    Solo,
    /// f-puzzles links.
    FPuzzles,
    /// SudokuPad links.
    SudokuPad,
    /// JSON of any layout: cage lists, boards and the files of puzzle sites.
    Json,
    /// A classic puzzle drawn as nine rows.
    Grid,
    /// One cage on each line.
    CageList,
    /// Nine rows of cage names, then their sums.
    CageMap,
    /// The killer shorthand of 81 sums and pointers.
    Shorthand,
    /// SudokuWiki links.
    SudokuWiki,
    /// SumoCue strings.
    SumoCue,
    /// The board strings of dailykillersudoku.com.
    DailyKiller,
    /// The XML collections of OpenSudoku.
    OpenSudoku,
    /// The lines of HoDoKu's library: `:0000:x:...`.
    HoDoKu,
    /// MiniZinc data, and other files of `name = value`.
    Dzn,
    /// Sudoku Maker links.
    SudokuMaker,
}

names! {
    Format, "format", ParseFormatError = ParseFormatError;
    Csv = "csv",
    JsonLines = "jsonl" | "jsonlines" | "ndjson",
    Lines = "lines" | "line" | "sdm",
    JSudoku = "jsudoku" | "ps" | "perfectsudoku",
    Iss = "iss",
    Solo = "solo",
    FPuzzles = "fpuzzles",
    SudokuPad = "sudokupad",
    Json = "json",
    Grid = "grid",
    CageList = "cage-list",
    CageMap = "cage-map",
    Shorthand = "shorthand",
    SudokuWiki = "sudokuwiki",
    SumoCue = "sumocue",
    DailyKiller = "dailykiller",
    OpenSudoku = "opensudoku",
    HoDoKu = "hodoku",
    Dzn = "dzn",
    SudokuMaker = "sudokumaker",
}

impl Format {
    /// Whether a [`Writer`](super::Writer) can write it.
    pub const fn is_writable(self) -> bool {
        use Format::*;
        matches!(
            self,
            Csv | JsonLines | Lines | JSudoku | Iss | Solo | FPuzzles | SudokuPad | SumoCue
        )
    }

    /// The writable notation that the extension of `path` stands for, if any.
    pub fn for_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "csv" => Some(Self::Csv),
            "jsonl" | "ndjson" => Some(Self::JsonLines),
            "sdm" => Some(Self::Lines),
            _ => None,
        }
    }

    /// The names of the notations that are `wanted`, for a message.
    pub(super) fn names(wanted: impl Fn(Self) -> bool) -> String {
        let chosen = Self::ALL.iter().filter(|&&format| wanted(format));
        chosen.map(|format| format.name()).collect::<Vec<_>>().join(", ")
    }
}

/// Text that names no notation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", Format::unknown(.0))]
pub struct ParseFormatError(String);
