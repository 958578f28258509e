//! Where a CSV row ends when a quoted field runs past its first line.

use super::class::is_data;
use super::cursor::{Cursor, Line};
use crate::format::limits::{RECORD_BYTES, RECORD_LINES};
use crate::format::notation;
use crate::format::role::Role;
use crate::format::syntax::cage_list::is_full_cover;
use crate::format::syntax::cages::parse_cages;
use crate::format::syntax::csv::{BadRow, Fields};
use crate::format::table::Table;

/// A row of one line or more.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub extent: Line,
    pub lines: usize,
}

/// The row whose first line is `first`; `None` if that depends on text still to come.
///
/// A quote that is never closed leaves its line a row by itself, so that it costs no other row.
pub(super) fn find(cursor: &Cursor, first: Line, table: &Table) -> Option<Row> {
    let alone = Some(Row { extent: first, lines: 1 });
    let text = |start, line: Line| &cursor.rest()[start..start + line.len];
    let first_text = text(0, first);
    if fault_of(first_text, table) != Some(BadRow::Open) {
        return alone;
    }
    let mut has_puzzle = is_data(first_text);
    let mut start = first.len_with_end;
    for lines in 2..=RECORD_LINES {
        let Some(line) = cursor.line_at(start) else {
            return alone.filter(|_| cursor.has_ended() || cursor.rest().len() > RECORD_BYTES);
        };
        let text = text(start, line);
        let fault = fault_of(&format!("\"{text}"), table);
        let is_a_row = is_row_of(text, table, fault.is_none());
        if is_a_row && (has_puzzle || fault.is_some())
            || fault == Some(BadRow::Stray)
            || start > RECORD_BYTES
        {
            return alone;
        } else if fault.is_none() {
            let extent = Line { len: start + line.len, len_with_end: start + line.len_with_end };
            return Some(Row { extent, lines });
        }
        has_puzzle |= is_data(text);
        start += line.len_with_end;
    }
    alone
}

fn fault_of(text: &str, table: &Table) -> Option<BadRow> {
    Fields::new(text, table.delimiter).find_map(Result::err)
}

/// Whether `line` is a row in its own right. If it `closes` the quote, it must be a full one.
fn is_row_of(line: &str, table: &Table, closes: bool) -> bool {
    let fields = Fields::new(line, table.delimiter).count();
    let is_broken = fields > 1 && fault_of(line, table).is_some();
    let may_be_short = fields > 1 && !closes;
    let is_full = fields == table.width();
    (is_full || is_broken) && is_data(line)
        || (is_full || may_be_short)
            && notation::holds_puzzle(line)
            && !is_broken
            && !line.ends_with(';')
}

/// Whether `row` stops in its cages, short of the grid's cells and of the header's columns.
pub(super) fn is_cut_short(row: &str, table: &Table) -> bool {
    let fields = table.split(row).unwrap_or_default();
    let ends_in_cages = |last: &std::borrow::Cow<str>| {
        table.roles[fields.len() - 1] == Role::Cages
            && parse_cages(last).is_ok_and(|cages| cages.len() > 1 && !is_full_cover(&cages))
    };
    fields.len() < table.width() && fields.last().is_some_and(ends_in_cages)
}
