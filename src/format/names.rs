//! The notations, by name.

use std::path::Path;

use crate::support::names::{Named, names};

/// A notation for puzzles. Most are read; [`Format::is_writable`] tells which a writer takes.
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
    /// JSON with cells from 0 to 80, as the command writes it. It is read as [`Format::Json`].
    JsonIndex,
    /// A formula for SAT solvers, which the command writes and nothing reads.
    Dimacs,
    /// A MiniZinc model, which the command writes and nothing reads.
    MiniZinc,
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
    JsonIndex = "json-index",
    Dimacs = "dimacs" | "cnf",
    MiniZinc = "minizinc" | "mzn",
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

    /// Whether the command writes it, though not as a line for each puzzle.
    pub(crate) const fn is_whole_file(self) -> bool {
        matches!(self, Self::Json | Self::JsonIndex | Self::Dimacs | Self::MiniZinc)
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
    pub(crate) fn names(wanted: impl Fn(Self) -> bool) -> String {
        let chosen = Self::ALL.iter().filter(|&&format| wanted(format));
        chosen.map(|format| format.name()).collect::<Vec<_>>().join(", ")
    }
}

/// Text that names no notation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", Format::unknown(.0))]
pub struct ParseFormatError(String);
