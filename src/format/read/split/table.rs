//! The rows of CSV under a header.

use super::frames::{Frames, too_long};
use super::line_kind;
use super::pause::Pause;
use super::window::{Line, Window};
use crate::format::Note;
use crate::format::error::invalid;
use crate::format::limits::RECORD_BYTES;
use crate::format::read::chunk::Frame;
use crate::format::read::layout::header;
use crate::format::record::role::Role;
use crate::format::record::table::Table;
use crate::format::syntax::cages::starts_like_cage;
use crate::format::syntax::{csv, grid};

/// What stands above the rows, to know it again where files were joined.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) struct Heading {
    header: String,
    delimiter: u8,
    has_titles: bool,
    is_by_cage: bool,
}

#[derive(Debug, Default)]
pub(super) struct Rows {
    heading: Heading,
    /// The table as its names alone have it, until it is fitted to its first row of data.
    unfitted: Option<Table>,
    /// The rows of one puzzle that each hold a cage: its id, first line and text.
    open: Option<(String, u64, String)>,
}

/// How far a row reaches.
pub(super) enum Extent {
    /// It is like one line, in which so many lines end.
    Row(Line, u64),
    /// A quote is open at the end of the input, or past the limit.
    Unclosed,
    Unknown,
}

/// The row that starts with the line `first`, which is `offset` bytes into the window.
pub(super) fn extent(window: &Window, offset: usize, first: Line, delimiter: u8) -> Extent {
    let (mut start, mut line, mut lines) = (0, first, 1);
    while csv::ends_quoted(&window.rest()[offset + start..][..line.len], delimiter, lines > 1) {
        (start, lines) = (start + line.len_with_end, lines + 1);
        line = match window.line_at(offset + start) {
            Some(line) if start + line.len <= RECORD_BYTES => line,
            None if !window.has_ended() => return Extent::Unknown,
            _ => return Extent::Unclosed,
        };
    }
    Extent::Row(Line { len: start + line.len, len_with_end: start + line.len_with_end }, lines)
}

impl Rows {
    pub fn new(table: Table, header: &str, has_titles: bool, out: &mut Frames) -> Self {
        let heading = Heading { has_titles, ..Heading::default() };
        let mut rows = Self::resumed(heading);
        rows.start(table, header, out);
        rows
    }

    pub fn resumed(heading: Heading) -> Self {
        Self { heading, ..Self::default() }
    }

    pub fn at_rest(&self) -> Option<Heading> {
        (self.unfitted.is_none() && self.open.is_none()).then(|| self.heading.clone())
    }

    fn start(&mut self, table: Table, header: &str, out: &mut Frames) {
        self.close(out);
        fit(&table, "", out);
        (self.heading.header, self.heading.delimiter) = (header.to_owned(), table.delimiter);
        self.heading.is_by_cage = table.is_by_cage();
        self.unfitted = Some(table);
    }

    pub fn run(&mut self, window: &mut Window, out: &mut Frames) -> Pause {
        while let Some(first) = window.line() {
            let (number, text) = (window.line_number(), &window.rest()[..first.len]);
            if first.len > RECORD_BYTES {
                self.close(out);
                out.push_too_long(number, text);
                window.skip_line();
            } else if self.is_comment(text, out) {
                out.pass_over_comment(number, text);
                window.advance(first.len_with_end, 1);
            } else {
                let (row, lines) = match extent(window, 0, first, self.heading.delimiter) {
                    Extent::Row(row, lines) => (row, lines),
                    Extent::Unknown => return Pause::NeedsText,
                    Extent::Unclosed => {
                        self.close(out);
                        let cause = format!("a quote that opens on line {number} is not closed");
                        let is_long = window.rest().len() > RECORD_BYTES;
                        let cause = if is_long { too_long().to_string() } else { cause };
                        let refusal = invalid!("{cause}; nothing after it is read");
                        out.push(Frame::Refused(refusal), number, &window.rest()[..first.len]);
                        return Pause::Ended;
                    }
                };
                let is_unended = row.len == row.len_with_end && out.count() > 0;
                let frame = if is_unended { Frame::UnendedRow } else { Frame::Row };
                self.take(frame, number, &window.rest()[..row.len], out);
                window.advance(row.len_with_end, lines);
            }
        }
        if !window.has_ended() {
            return Pause::NeedsText;
        }
        self.close(out);
        Pause::Ended
    }

    /// A `#` with no space after it may start the id of a row.
    #[inline]
    fn is_comment(&self, line: &str, out: &Frames) -> bool {
        let is_row = |table: &Table| {
            !matches!(line.as_bytes(), [b'#', b' ' | b'#', ..] | [b'/' | b' ', ..])
                && !table.roles[0].is_puzzle()
                && line.as_bytes().contains(&table.delimiter)
                && (line_kind::is_puzzle(line) || line.contains('"'))
        };
        line_kind::is_comment(line.trim_ascii_start())
            && !out.context().table.as_ref().is_some_and(is_row)
    }

    #[inline]
    fn take(&mut self, frame: Frame, number: u64, text: &str, out: &mut Frames) {
        let is_usual =
            self.unfitted.is_none() && line_kind::is_dense(text) && text != self.heading.header;
        if !is_usual && !self.is_row(number, text, out) {
            return;
        }
        // Where a file with no last line end was joined to another, its header ends the row.
        let header = &self.heading.header;
        let unjoined = text.strip_suffix(header).filter(|_| header.len() > 10);
        let text = unjoined.map_or(text, |row| row.trim_end_matches('\u{feff}'));
        if !self.heading.is_by_cage {
            return out.push(frame, number, text);
        }
        let columns = out.context().table.iter().flat_map(|table| table.columns(text));
        let id = columns.filter(|it| it.1 == Role::Id).map(|it| it.2.into_owned()).next();
        match (&mut self.open, id.unwrap_or_default()) {
            (Some((known, _, rows)), id) if *known == id || id.is_empty() => {
                if rows.len() <= RECORD_BYTES {
                    rows.extend(["\n", text]);
                }
            }
            (_, id) => {
                self.close(out);
                self.open = Some((id, number, text.to_owned()));
            }
        }
    }

    /// Looks at the first row of a table, or at one with few digits, and tells whether it is a
    /// record. If not, it is empty, or is a header or a title.
    fn is_row(&mut self, number: u64, text: &str, out: &mut Frames) -> bool {
        if line_kind::is_blank(text)
            || text.trim() == self.heading.header.trim()
            || grid::is_ruling(text)
        {
            return false;
        } else if line_kind::is_dense(text)
            || line_kind::is_puzzle(text)
            || starts_like_cage(text.as_bytes())
        {
            if let Some(table) = self.unfitted.take() {
                fit(&table, text, out);
            }
            return true;
        } else if let Some(table) = header::by_names(text, out.options()) {
            self.start(table, text, out);
            return false;
        }
        let delimiter = char::from(self.heading.delimiter);
        let is_one_field = !text.trim_end_matches([delimiter, ' ', '"']).contains(delimiter);
        if is_one_field && self.heading.header.contains(delimiter) && line_kind::is_title(text) {
            if self.heading.has_titles {
                out.pass_over_title(number, text);
                return false;
            }
            out.check_title(number, text);
        }
        true
    }

    fn close(&mut self, out: &mut Frames) {
        match self.open.take() {
            Some((_, line, text)) if text.len() > RECORD_BYTES => out.push_too_long(line, &text),
            Some((_, line, text)) => out.push(Frame::Row, line, &text),
            None => {}
        }
    }
}

/// Makes `table`, with the roles that suit `row`, that of the rows to come.
fn fit(table: &Table, row: &str, out: &mut Frames) {
    let (table, notes) = header::fitted(table, row, out.options());
    let context = out.context_mut();
    // The notes on lines stay, and those on the columns of the table before go.
    context.notes.retain(
        |note| matches!(note, Note::Aside(what) | Note::PassedOver(what) if !what.starts_with('`')),
    );
    context.notes.extend(notes);
    context.table = Some(table);
}
