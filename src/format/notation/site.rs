//! The JSON of the setters' sites, which links also hold.

use super::{fpuzzles, sudoku_maker, sudokupad};
use crate::format::ledger::Ledger;
use crate::format::syntax::json::Json;
use crate::format::{Format, Record};

type Site = (Format, fn(&Json) -> bool, fn(&Json, &mut Ledger) -> Record<'static>);

const SITES: [Site; 3] = [
    (Format::FPuzzles, fpuzzles::marks, fpuzzles::read),
    (Format::SudokuMaker, sudoku_maker::marks, sudoku_maker::read),
    (Format::SudokuPad, sudokupad::marks, sudokupad::read),
];

pub(in crate::format) fn marks(value: &Json<'_>) -> bool {
    SITES.iter().any(|(_, marks, _)| marks(value))
}

/// Reads `value`, if it is a site's.
pub(in crate::format) fn read(value: &Json<'_>, ledger: &mut Ledger) -> Option<Record<'static>> {
    let (format, _, read) = SITES.iter().find(|(_, marks, _)| marks(value))?;
    ledger.account.notation = *format;
    Some(read(value, ledger))
}
