//! A file for each notation that has a definition, and the table of what marks each.

pub(super) mod block;
pub(super) mod daily_killer;
pub(super) mod drawing;
mod fpuzzles;
mod hodoku;
pub(super) mod iss;
pub(super) mod jsudoku;
pub(super) mod line;
pub(super) mod link;
pub(super) mod open_sudoku;
pub(super) mod shorthand;
pub(super) mod site;
pub(super) mod solo;
mod sudoku_maker;
mod sudokupad;
mod sudokuwiki;
pub(super) mod sumocue;

use super::ledger::Ledger;
use super::syntax::cages::starts_like_cage;
use super::syntax::grid;
use super::{Format, Invalid, Record};

/// A notation that fits in one string.
struct Notation {
    format: Format,
    marks: fn(&str) -> bool,
    /// Whether its mark is a set start. That outweighs a shape, or a mark further on.
    is_prefixed: bool,
    read: for<'a> fn(&'a str, &mut Ledger) -> Result<Record<'a>, Invalid>,
}

macro_rules! notations {
    ($($format:ident: $module:ident, $is_prefixed:literal;)*) => {
        &[$(Notation {
            format: Format::$format,
            marks: $module::marks,
            is_prefixed: $is_prefixed,
            read: $module::read,
        }),*]
    };
}

/// The reader of links names the site itself.
const NOTATIONS: &[Notation] = notations! {
    DailyKiller: daily_killer, true;
    HoDoKu: hodoku, true;
    Iss: iss, true;
    JSudoku: jsudoku, true;
    Shorthand: shorthand, false;
    Solo: solo, true;
    SudokuPad: link, false;
    SudokuWiki: sudokuwiki, false;
    SumoCue: sumocue, true;
};

/// The notation of `text`, if it is one that has a mark of its own.
pub(super) fn detect(text: &str) -> Option<Format> {
    let marked = NOTATIONS.iter().filter(|notation| (notation.marks)(unquoted(text)));
    marked.max_by_key(|notation| notation.is_prefixed).map(|notation| notation.format)
}

/// Reads a puzzle that is one string, in `format` or else in the one detected.
pub(super) fn read<'a>(
    text: &'a str,
    format: Option<Format>,
    ledger: &mut Ledger,
) -> Result<Record<'a>, Invalid> {
    let format = match format.or_else(|| detect(text)) {
        Some(Format::FPuzzles | Format::SudokuMaker) => Format::SudokuPad,
        Some(Format::Iss | Format::Solo | Format::SudokuWiki) if link::is_address(text) => {
            Format::SudokuPad
        }
        Some(format) => format,
        None => match after_name(text) {
            Some((name, string)) => {
                let record = read(string, None, ledger).unwrap_or_else(Record::from);
                return Ok(Record { id: Some(name.into()), ..record });
            }
            None => Format::Lines,
        },
    };
    ledger.account.notation = format;
    match NOTATIONS.iter().find(|notation| notation.format == format) {
        Some(notation) => (notation.read)(unquoted(text), ledger),
        None => line::read(text, ledger),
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
