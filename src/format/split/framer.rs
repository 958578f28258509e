//! Where each record starts and ends, and which lines are headers, titles and comments.

mod free;
mod table;

use std::sync::Arc;

use super::block::Block;
use super::class;
use super::collection::Collection;
use super::cursor::{Cursor, READ_BYTES};
use super::frames::Frames;
use super::json::Scanner;
use super::wrapped::Wrapped;
use crate::format::Format;
use crate::format::chunk::Frame;
use crate::format::error::{Cause, excerpt};
use crate::format::layout::header;
use crate::format::limits::{RECORD_BYTES, RECORD_LINES, XML_BYTES};
use crate::format::notation::open_sudoku::{self, Part};
use crate::format::table::Table;

/// Why the framer stopped.
#[derive(Debug)]
pub(super) enum Pause {
    /// It can tell no more from the text that it has.
    NeedsText,
    /// What it has framed must go into a chunk first.
    NeedsChunk,
    Ended,
    Failed(Cause),
}

fn no_puzzles(why: impl Into<String>) -> Pause {
    Pause::Failed(Cause::NoPuzzles(why.into()))
}

/// The framer goes on, or pauses before the line in hand and will look at it again.
type Step<T = ()> = Result<T, Pause>;

/// A record, or a collection of them, that has started and not ended.
#[derive(Debug)]
enum Open {
    Block(Block),
    Wrapped(Wrapped),
    /// The rows of one puzzle that each hold a cage: its id, first line and text.
    Rows(String, u64, String),
    Json(Scanner),
    Collection(Collection),
    Xml,
    /// The rest of a line that is over the limit.
    Overflow,
}

#[derive(Debug, Default)]
pub(super) struct Framer {
    pub out: Frames,
    format: Option<Format>,
    open: Option<Open>,
    /// Lines of prose, with their numbers. What follows them shows whether they are a title, a
    /// header or bad records.
    held: Vec<(u64, String)>,
    /// The last header, to know it again where files were joined.
    header: String,
    /// The table as its names alone have it, until it is fitted to its first row of data.
    unfitted: Option<Table>,
    had_title: bool,
    after_json_line: bool,
    is_web_page: bool,
}

impl Framer {
    /// A framer that goes on from where [`Framer::header_at_rest`] gave `header`.
    pub fn new(out: Frames, header: String) -> Self {
        Self { format: out.options().format, out, header, ..Self::default() }
    }

    /// The header in force, if the framer remembers nothing else of the lines above.
    pub fn header_at_rest(&self) -> Option<&str> {
        let remembers =
            self.unfitted.is_some() || self.had_title || self.after_json_line || self.is_web_page;
        (self.open.is_none() && self.held.is_empty() && !remembers).then_some(&self.header)
    }

    /// Frames every record that is whole.
    pub fn run(&mut self, cursor: &mut Cursor) -> Pause {
        loop {
            if let Err(pause) = self.step(cursor) {
                return pause;
            }
        }
    }

    fn step(&mut self, cursor: &mut Cursor) -> Step {
        let failed = |error| Pause::Failed(Cause::Io(error));
        match &mut self.open {
            Some(Open::Json(scanner)) => {
                if !scanner.run(cursor, &mut self.out).map_err(failed)? {
                    return Err(Pause::NeedsText);
                }
                self.after_json_line = scanner.is_one_line();
                self.open = scanner.finish(&mut self.out).map_err(failed)?.map(Open::Collection);
            }
            Some(Open::Collection(_)) if self.out.ready() > Some(READ_BYTES) => {
                return Err(Pause::NeedsChunk);
            }
            Some(Open::Collection(collection)) => {
                if !collection.frame_next(&mut self.out).map_err(failed)? {
                    self.open = None;
                }
            }
            Some(Open::Xml) => self.xml(cursor)?,
            Some(Open::Overflow) => match cursor.line() {
                Some(line) => {
                    cursor.advance(line.len_with_end, 1);
                    self.open = None;
                }
                None if cursor.has_ended() => self.open = None,
                None => {
                    cursor.advance(cursor.rest().len(), 0);
                    return Err(Pause::NeedsText);
                }
            },
            _ => self.start_line(cursor)?,
        }
        Ok(())
    }

    #[inline]
    fn start_line(&mut self, cursor: &mut Cursor) -> Step {
        cursor.skip_byte_order_mark();
        let has_table = self.out.table().is_some();
        if !has_table && class::opens_value(cursor) && self.takes_json() {
            self.close();
            if !self.out.has_had_any() {
                self.drop_titles("");
            }
            self.release();
            cursor.skip_spaces();
            self.open = Some(Open::Json(Scanner::new(cursor.line_number(), self.after_json_line)));
            return Ok(());
        }
        match cursor.line() {
            Some(line) if line.len <= RECORD_BYTES && has_table => self.table_line(cursor, line),
            Some(line) if line.len <= RECORD_BYTES => {
                if self.free_line(cursor.line_number(), &cursor.rest()[..line.len])? {
                    cursor.advance(line.len_with_end, 1);
                }
                Ok(())
            }
            _ if cursor.rest().len() > RECORD_BYTES => {
                self.close();
                self.release();
                self.out.refuse_too_long(cursor.line_number(), cursor.rest());
                self.open = Some(Open::Overflow);
                Ok(())
            }
            _ if cursor.has_ended() => Err(self.end()),
            _ => Err(Pause::NeedsText),
        }
    }

    fn takes_json(&self) -> bool {
        use Format::{DailyKiller, FPuzzles, Json, JsonLines, SudokuMaker, SudokuPad};
        let allows = matches!(
            self.format,
            None | Some(Json | JsonLines | FPuzzles | SudokuPad | SudokuMaker | DailyKiller)
        );
        let is_in_data = matches!(&self.open, Some(Open::Wrapped(wrapped)) if wrapped.is_in_list());
        allows && !self.is_web_page && !is_in_data
    }

    /// Frames the rest of the input as XML, once all of it is here.
    fn xml(&mut self, cursor: &mut Cursor) -> Step {
        if cursor.rest().len() > XML_BYTES {
            return Err(no_puzzles(format!(
                "the XML is over the limit of {} MB; save the puzzles as CSV",
                XML_BYTES >> 20
            )));
        } else if !cursor.has_ended() {
            return Err(Pause::NeedsText);
        }
        for (lines, part) in open_sudoku::parts(cursor.rest().trim_start()).map_err(no_puzzles)? {
            let number = cursor.line_number() + lines;
            match part {
                Part::Game(json) => self.out.push(Frame::Value(Format::OpenSudoku), number, &json),
                Part::Title(title) => self.out.pass_over_title(number, &title),
            }
        }
        cursor.advance(cursor.rest().len(), 0);
        self.open = None;
        Ok(())
    }

    fn close(&mut self) {
        match self.open.take() {
            Some(Open::Block(block)) => block.finish(&mut self.out),
            Some(Open::Wrapped(wrapped)) => wrapped.finish(&mut self.out),
            Some(Open::Rows(_, line, text)) if text.len() > RECORD_BYTES => {
                self.out.refuse_too_long(line, &text)
            }
            Some(Open::Rows(_, line, text)) => self.out.push(Frame::Row, line, &text),
            _ => {}
        }
    }

    fn prose(&mut self, number: u64, line: &str) -> Step {
        if let Some(table) =
            header::by_names(line, &Arc::clone(self.out.options())).filter(|_| self.takes_tables())
        {
            self.start_table(table, line);
            return Ok(());
        }
        if self.held.len() >= RECORD_LINES {
            if !self.out.has_had_any() && self.out.table().is_none() {
                return Err(self.why_no_puzzles());
            }
            self.release();
        }
        self.held.push((number, line.to_owned()));
        Ok(())
    }

    fn takes_tables(&self) -> bool {
        matches!(self.format, None | Some(Format::Csv))
    }

    /// Passes over the held lines above `record`, but for those that look more like bad records.
    fn drop_titles(&mut self, record: &str) {
        let commas = |line: &str| line.matches(',').count();
        let is_title = |(_, line): &mut (u64, String)| {
            let is_row = commas(line) > 1
                && commas(line) == commas(record)
                && commas(line.trim_end_matches(',')) > 0;
            let is_dense = class::is_data(line) || line.len() > 80 && !line.contains(' ');
            // A sheet with a column for each cell has a dense header.
            !(is_row || is_dense || class::holds_clues(line)) || commas(line) == 80
        };
        for (number, line) in self.held.extract_if(.., is_title) {
            self.out.pass_over_title(number, &line);
        }
    }

    /// Frames the held lines as records.
    fn release(&mut self) {
        for (number, line) in self.held.drain(..) {
            self.out.heed(number, &line);
            self.out.push(Frame::Row, number, &line);
        }
    }

    fn end(&mut self) -> Pause {
        self.close();
        if self.out.has_had_any() || self.out.table().is_some() {
            self.release();
        }
        self.out.end();
        if self.out.has_had_any() { Pause::Ended } else { self.why_no_puzzles() }
    }

    fn why_no_puzzles(&self) -> Pause {
        match self.held.first() {
            _ if self.is_web_page => no_puzzles(
                "this is a web page with no puzzle in it; give the puzzle's own link or file",
            ),
            _ if self.out.table().is_some() => no_puzzles("there is a header but no puzzles"),
            Some((number, line)) => no_puzzles(format!(
                "no puzzles found: line {number}, {}, is neither a puzzle nor a header with \
                 `givens` or `cages`; if it is a header, name its columns with --map",
                excerpt(line)
            )),
            None => no_puzzles("the input is empty: it holds no puzzles"),
        }
    }
}
