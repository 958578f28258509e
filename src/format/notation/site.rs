//! The JSON of the setters' sites, each told by its keys.

use super::{fpuzzles, sudoku_maker, sudokupad};
use crate::format::record::parsed::Parsed;
use crate::format::record::unused::{Unused, stated_twice};
use crate::format::syntax::json::Json;
use crate::format::{Format, Invalid};

type Site = (Format, fn(&Json) -> bool, fn(&Json, &mut Parsed) -> Result<(), Invalid>);

const SITES: [Site; 3] = [
    (Format::FPuzzles, fpuzzles::marks, fpuzzles::read),
    (Format::SudokuMaker, sudoku_maker::marks, sudoku_maker::read),
    (Format::SudokuPad, sudokupad::marks, sudokupad::read),
];

pub(crate) fn marks(value: &Json<'_>) -> bool {
    SITES.iter().any(|(_, marks, _)| marks(value))
}

/// Reads `value`, if it is a site's.
pub(crate) fn read(value: &Json<'_>, parsed: &mut Parsed) -> Option<Result<(), Invalid>> {
    let (format, _, read) = SITES.iter().find(|(_, marks, _)| marks(value))?;
    parsed.origin.notation = *format;
    let members = &value.members()[..value.members().len().min(100)];
    let is_repeated =
        |(key, value): &&(_, Json)| members.iter().any(|it| it.0 == *key && it.1 != *value);
    if let Some((key, _)) = members.iter().find(is_repeated) {
        return Some(Err(stated_twice(key)));
    }
    let read = read(value, parsed);
    // Where a text states the rules, a title is free to play with words.
    if !parsed.unused.iter().any(|unused| matches!(unused, Unused::RulesText { .. })) {
        parsed.check_title("its title", &parsed.label.clone());
    }
    Some(read)
}
