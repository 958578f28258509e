//! Headers, and the lines under them.

use super::{Framer, Open, Pause, Step, no_puzzles};
use crate::format::chunk::Frame;
use crate::format::error::{excerpt, invalid};
use crate::format::layout::header;
use crate::format::ledger::Note;
use crate::format::limits::RECORD_BYTES;
use crate::format::notation;
use crate::format::role::Role;
use crate::format::split::class::{self, Class};
use crate::format::split::cursor::{Cursor, Line};
use crate::format::split::rows;
use crate::format::syntax::cages::starts_like_cage;
use crate::format::table::Table;

/// How many lines may lie between a header that its names do not give away and the first puzzle.
const ROWS_BELOW_HEADER: usize = 20;

impl Framer {
    /// Starts a table if a held line is the header of `row`, and tells whether one is.
    pub(super) fn adopt_header(&mut self, row: &str) -> Step<bool> {
        let lines = self
            .held
            .iter()
            .enumerate()
            .rev()
            .take(ROWS_BELOW_HEADER)
            .filter(|_| self.takes_tables());
        let headers = lines.filter_map(|(at, (_, line))| {
            Some((at, header::above(line, row, self.out.options())?))
        });
        // Of several, the one that names a puzzle column is the header, and the rest are bad rows.
        let best = headers
            .max_by_key(|(at, (table, _))| if table.has_puzzles() { usize::MAX - at } else { *at });
        let Some((at, (table, has_puzzles))) = best else { return Ok(false) };
        let mut rows = self.held.split_off(at);
        let header = rows.remove(0).1;
        if !has_puzzles && !self.out.has_had_any() {
            let header = excerpt(&header);
            return Err(no_puzzles(format!(
                "the header {header} has no column `givens` or `cages`; name one with --map"
            )));
        }
        self.start_table(table, &header);
        self.held = rows;
        Ok(true)
    }

    pub(super) fn start_table(&mut self, table: Table, header: &str) {
        self.close();
        self.pass_over_held();
        self.fit(&table, "");
        (self.header, self.unfitted) = (header.to_owned(), Some(table));
    }

    /// Passes over the lines above a header, but for any that hold clues.
    fn pass_over_held(&mut self) {
        for (number, line) in self.held.extract_if(.., |(_, line)| !class::holds_clues(line)) {
            self.out.pass_over_title(number, &line);
        }
        self.release();
    }

    /// Makes `table`, with the roles that suit `row`, that of the rows to come.
    fn fit(&mut self, table: &Table, row: &str) {
        let (table, notes) = header::fitted(table, row, self.out.options());
        let context = self.out.context_mut();
        let is_of_line = |note: &Note| matches!(note, Note::Aside(what) | Note::PassedOver(what) if !what.starts_with('`'));
        context.notes.retain(is_of_line);
        context.notes.extend(notes);
        context.table = Some(table);
    }

    /// Takes a line that is under a header, with any more lines that its quotes span.
    #[inline]
    pub(super) fn table_line(&mut self, cursor: &mut Cursor, line: Line) -> Step {
        let Some(table) = self.out.table() else { return Ok(()) };
        let (number, mut row) = (cursor.line_number(), rows::Row { extent: line, lines: 1 });
        let first = &cursor.rest()[..line.len];
        let is_numbered = || {
            matches!(first.as_bytes(), [b'#', b'0'..=b'9', ..])
                && !table.roles[0].is_puzzle()
                && first.as_bytes().contains(&table.delimiter)
        };
        if class::is_comment(first.trim_ascii_start()) && !is_numbered() {
            self.out.pass_over_comment(number, first);
        } else if !class::is_blank(first) {
            if memchr::memchr(b'"', first.as_bytes()).is_some() {
                row = rows::find(cursor, line, table).ok_or(Pause::NeedsText)?;
            }
            let text = &cursor.rest()[..row.extent.len];
            let is_unended = row.extent.len == row.extent.len_with_end;
            if is_unended && self.out.has_had_any() && rows::is_cut_short(text, table) {
                self.release();
                let refusal = invalid!(
                    "the input stops in the middle of this row; if the row is whole, end the line"
                );
                self.out.refuse(refusal, number, text);
            } else if class::is_data(text) && self.unfitted.is_none() {
                self.row(number, text);
            } else {
                self.unusual_row(number, text)?;
            }
        }
        cursor.advance(row.extent.len_with_end, row.lines);
        Ok(())
    }

    #[inline]
    fn row(&mut self, number: u64, text: &str) {
        if !self.held.is_empty() {
            self.release();
        }
        // Where a file with no last line end was joined to another, its header ends the row.
        let unjoined = text.strip_suffix(&self.header).filter(|_| self.header.len() > 10);
        let text = unjoined.map_or(text, |row| row.trim_end_matches('\u{feff}'));
        let Some(table) = self.out.table().filter(|table| table.roles.contains(&Role::Cells))
        else {
            return self.out.push(Frame::Row, number, text);
        };
        // Each row is a cage, and the rows that follow each other with one id are a puzzle.
        let id = table
            .columns(text)
            .find(|column| column.1 == Role::Id)
            .map(|column| column.2.into_owned());
        match (&mut self.open, id.unwrap_or_default()) {
            (Some(Open::Rows(known, _, rows)), id) if *known == id || id.is_empty() => {
                rows.extend((rows.len() <= RECORD_BYTES).then(|| format!("\n{text}")));
            }
            (_, id) => {
                self.close();
                self.open = Some(Open::Rows(id, number, text.to_owned()));
            }
        }
    }

    /// Takes the first row of a table, or a line that may be a new header or its title.
    fn unusual_row(&mut self, number: u64, text: &str) -> Step {
        let Some(table) = self.out.table() else { return Ok(()) };
        let is_data = class::is_data(text)
            || notation::holds_puzzle(text)
            || starts_like_cage(text.as_bytes());
        let is_one_field = !text
            .trim_end_matches([',', ';', '\t', ' ', '"'])
            .contains(char::from(table.delimiter));
        if text.trim() == self.header.trim() {
            if table.width() > 1 {
                self.pass_over_held();
            }
        } else if is_data {
            self.unfitted.take().inspect(|table| self.fit(table, text));
            self.row(number, text);
        } else if let Some(table) = header::by_names(text, self.out.options()) {
            self.start_table(table, text);
        } else if Class::of(text) == Class::Ruling || text.trim().is_empty() {
        } else if is_one_field && table.width() > 1 {
            self.prose(number, text)?;
        } else {
            self.row(number, text);
        }
        Ok(())
    }
}
