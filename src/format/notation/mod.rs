//! A file for each notation that has a definition, and the table of what marks each.

pub(super) mod block;
pub(super) mod daily_killer;
mod fpuzzles;
mod hodoku;
pub(super) mod iss;
pub(super) mod jsudoku;
pub(super) mod line;
pub(super) mod link;
pub(super) mod open_sudoku;
pub(super) mod shorthand;
pub(super) mod site;
mod site_parts;
pub(super) mod solo;
mod sudoku_maker;
mod sudokupad;
mod sudokuwiki;
pub(super) mod sumocue;

use super::record::parsed::Parsed;
use super::syntax::cages::starts_like_cage;
use super::syntax::grid;
use super::{Format, Invalid};

/// A notation that fits in one string.
struct Notation {
    format: Format,
    marks: fn(&str) -> bool,
    read: fn(&str, &mut Parsed) -> Result<(), Invalid>,
}

/// Those that a set start marks come first: that outweighs a shape, or a mark further on.
const NOTATIONS: &[Notation] = &[
    Notation { format: Format::DailyKiller, marks: daily_killer::marks, read: daily_killer::read },
    Notation { format: Format::HoDoKu, marks: hodoku::marks, read: hodoku::read },
    Notation { format: Format::Iss, marks: iss::marks, read: iss::read },
    Notation { format: Format::JSudoku, marks: jsudoku::marks, read: jsudoku::read },
    Notation { format: Format::Solo, marks: solo::marks, read: solo::read },
    Notation { format: Format::SumoCue, marks: sumocue::marks, read: sumocue::read },
    // The reader of links names the site itself.
    Notation { format: Format::SudokuPad, marks: link::marks, read: link::read },
    Notation { format: Format::SudokuWiki, marks: sudokuwiki::marks, read: sudokuwiki::read },
    Notation { format: Format::Shorthand, marks: shorthand::marks, read: shorthand::read },
];

/// A notation whose string may run over several lines.
#[derive(Debug)]
pub(super) struct Wrapping {
    marks: fn(&str) -> bool,
    /// Whether a later line may add to the text so far.
    pub is_open: fn(&str) -> bool,
    /// Whether the text so far goes on with a line.
    pub goes_on: fn(&str, &str) -> bool,
}

const WRAPPINGS: &[Wrapping] = &[
    Wrapping { marks: iss::marks, is_open: iss::is_open, goes_on: iss::goes_on },
    Wrapping { marks: jsudoku::marks, is_open: jsudoku::is_open, goes_on: jsudoku::goes_on },
    Wrapping { marks: sumocue::marks, is_open: sumocue::is_open, goes_on: sumocue::goes_on },
];

/// How `line` may go on, if it starts a string that later lines may add to.
pub(super) fn wrapping(line: &str) -> Option<&'static Wrapping> {
    WRAPPINGS.iter().find(|wrapping| (wrapping.marks)(line) && (wrapping.is_open)(line))
}

/// The notation of `text`, if it is one that has a mark of its own.
pub(super) fn detect(text: &str) -> Option<Format> {
    let text = unquoted(text);
    NOTATIONS.iter().find(|notation| (notation.marks)(text)).map(|notation| notation.format)
}

/// Reads a puzzle that is one string, in `format` or else in the one detected.
pub(super) fn read(text: &str, format: Option<Format>, parsed: &mut Parsed) -> Result<(), Invalid> {
    let format = match format.or_else(|| detect(text)) {
        Some(Format::FPuzzles | Format::SudokuMaker) => Format::SudokuPad,
        Some(Format::Iss | Format::Solo | Format::SudokuWiki) if link::is_address(text) => {
            Format::SudokuPad
        }
        Some(format) => format,
        None => match after_name(text) {
            Some((name, string)) => {
                parsed.set_id(name);
                return read(string, None, parsed);
            }
            None => Format::Lines,
        },
    };
    parsed.origin.notation = format;
    match NOTATIONS.iter().find(|notation| notation.format == format) {
        Some(notation) => (notation.read)(unquoted(text), parsed),
        None => line::read(text, parsed),
    }
}

/// The one word with which `text` starts, and the string in a marked notation that follows it.
fn after_name(text: &str) -> Option<(&str, &str)> {
    let (name, string) = text.split_once([',', ';', '\t', ' '])?;
    let is_name = !name.is_empty() && name.len() < 40;
    (is_name && string.len() > 80 && detect(string).is_some())
        .then(|| (unquoted(name), string.trim()))
}

/// `text` without the quotes that a spreadsheet puts round a line.
fn unquoted(text: &str) -> &str {
    let text = text.trim();
    text.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(text)
}

/// Whether an argument that names no file is a link or a puzzle, and not a mistyped path.
pub(super) fn is_pasted(text: &str) -> bool {
    let is_path_like = text.starts_with('.') && !text.contains('~') && !grid::is_grid_like(text);
    text.contains('\n')
        || text.trim_start().starts_with(['{', '['])
        || !is_path_like && (holds_puzzle(text) || starts_like_cage(text.as_bytes()))
}

/// Whether the one line `text` is meant as a whole puzzle.
pub(super) fn holds_puzzle(text: &str) -> bool {
    let is_cage_field = |(at, _)| {
        let field: &str = &text[at + 1..];
        starts_like_cage(field.trim_start_matches([' ', '"']).as_bytes())
    };
    line::around_grid(text).is_some()
        || text.match_indices([',', ';', '\t', '|', '"']).any(is_cage_field)
        || detect(text).is_some()
        || after_name(text).is_some()
        || daily_killer::json_in(text).is_some()
        || grid::is_grid_like(text)
}
