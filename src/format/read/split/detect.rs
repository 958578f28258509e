//! Telling how an input is framed, from its first line that is no title.

use super::frames::Frames;
use super::line_kind::{self, LineKind};
use super::lines::{self, Lines};
use super::table::{self, Extent, Rows};
use super::window::{Line, Window, count_lines};
use super::{document, json, paragraphs};
use crate::format::error::{Cure, excerpt, invalid};
use crate::format::limits::{RECORD_BYTES, RECORD_LINES};
use crate::format::notation::{self, link};
use crate::format::read::chunk::Frame;
use crate::format::read::layout::header;
use crate::format::record::role::Role;
use crate::format::record::table::Table;
use crate::format::syntax::cages::starts_like_cage;
use crate::format::syntax::csv::DELIMITERS;
use crate::format::{Format, Invalid, Refusal};

/// How many lines may lie between a header that its names do not give away and the first puzzle.
const ROWS_BELOW_HEADER: usize = 20;
const MARKUP: [&str; 5] = ["<?xml", "<!doctype", "<html", "<opensudoku", "<ksudoku"];
/// How lines of source code start.
const CODE: &str = "import export from const let var def function package public static val fn pub";

/// What a line shows.
enum Shown<T> {
    This(T),
    Nothing,
    /// That depends on text still to come.
    NotYet,
}

/// It looks ahead, and leaves all but the titles in the window for the framing that it finds.
#[derive(Debug, Default)]
pub(super) struct Detector {
    /// Where in the window the next line starts, and each line of words above that.
    offset: usize,
    words: Vec<(usize, String)>,
}

impl Detector {
    /// The framing; `None` if more text is needed to tell.
    pub fn run(
        &mut self,
        window: &mut Window,
        out: &mut Frames,
    ) -> Result<Option<Framing>, Invalid> {
        loop {
            let line = if self.offset == 0 { window.line() } else { window.line_at(self.offset) };
            let length = line.map_or(window.rest().len() - self.offset, |line| line.len);
            let start = window.text_at(self.offset, length).trim_start_matches([' ', '\t']);
            let framing = match (by_start(start, line.is_some(), out.options().format), line) {
                (Some(framing), _) => {
                    self.pass_over_titles(self.offset, "", window, out);
                    framing
                }
                (None, Some(line)) => match self.by_line(line, window, out)? {
                    Shown::This(framing) => framing,
                    Shown::Nothing => continue,
                    Shown::NotYet => return Ok(None),
                },
                (None, None) if window.has_ended() => self.unknown(window)?,
                (None, None) => return Ok(None),
            };
            return Ok(Some(framing));
        }
    }

    fn by_line(
        &mut self,
        line: Line,
        window: &mut Window,
        out: &mut Frames,
    ) -> Result<Shown<Framing>, Invalid> {
        let format = out.options().format;
        let whole = window.text_at(self.offset, line.len);
        let (text, takes_tables) =
            (line_kind::trimmed(whole), matches!(format, None | Some(Format::Csv)));
        let is_headed_cage = self.words.last().is_some_and(|it| it.1 == "cages")
            && starts_like_cage(text.as_bytes());
        let kind = match (LineKind::of_first(text), format) {
            (kind @ (LineKind::Blank | LineKind::Ruling | LineKind::Comment), _) => kind,
            (_, Some(Format::Grid | Format::CageList | Format::CageMap)) => LineKind::GridRow,
            _ if is_headed_cage => LineKind::Puzzle,
            (kind, None) | (kind @ LineKind::Title, Some(Format::Csv | Format::Lines)) => kind,
            _ => LineKind::Puzzle,
        };
        if let Some(language) = self
            .language(text)
            .filter(|_| format.is_none() && !matches!(kind, LineKind::Puzzle | LineKind::Comment))
        {
            return Err(invalid!(
                "this is {language}, which is not read; save the puzzles as JSON or CSV"
            ));
        }
        let framing = match kind {
            LineKind::Blank | LineKind::Ruling | LineKind::Comment => None,
            _ if format.is_none()
                && assigned(text)
                    .is_some_and(|it| it.starts_with('[') || it.starts_with("array")) =>
            {
                let first = self.words.iter().find(|(_, line)| assigned(line).is_some());
                self.pass_over_titles(first.map_or(self.offset, |first| first.0), "", window, out);
                Some(Framing::Document(document::Kind::Statements))
            }
            LineKind::Title | LineKind::Unknown => match self.header(line, window, out) {
                Shown::NotYet => return Ok(Shown::NotYet),
                Shown::This(table) if takes_tables => {
                    Some(self.table(table, self.offset, window, out))
                }
                _ if self.words.len() == RECORD_LINES => Some(self.unknown(window)?),
                _ => {
                    self.words.push((self.offset, whole.to_owned()));
                    None
                }
            },
            LineKind::Puzzle => {
                Some(self.above_puzzle(whole.to_owned(), takes_tables, window, out)?)
            }
            _ => Some(Framing::Paragraphs(paragraphs::Paragraphs::default())),
        };
        if framing.is_none() {
            self.offset += line.len_with_end;
            if self.offset > RECORD_BYTES {
                return self.unknown(window).map(Shown::This);
            }
        }
        Ok(framing.map_or(Shown::Nothing, Shown::This))
    }

    /// The table of the header that starts with `line`, if its names show it to be one.
    fn header(&self, line: Line, window: &Window, out: &Frames) -> Shown<Table> {
        let table =
            |row: Line| header::by_names(window.text_at(self.offset, row.len), out.options());
        let mut found = table(line);
        // The name of a column may run over lines, in quotes.
        for delimiter in DELIMITERS {
            if found.is_none() {
                found = match table::extent(window, self.offset, line, delimiter) {
                    Extent::Row(row, 2..) => table(row).filter(|it| it.delimiter == delimiter),
                    Extent::Unknown => return Shown::NotYet,
                    _ => None,
                };
            }
        }
        found.map_or(Shown::Nothing, Shown::This)
    }

    /// The framing of an input whose first puzzle is the line `row`: a table, if it has a header.
    fn above_puzzle(
        &self,
        row: String,
        takes_tables: bool,
        window: &mut Window,
        out: &mut Frames,
    ) -> Result<Framing, Invalid> {
        let near = self.words.iter().rev().take(if takes_tables { ROWS_BELOW_HEADER } else { 0 });
        let headers = near
            .filter_map(|(at, line)| Some((*at, line, header::above(line, &row, out.options())?)));
        // Of several, the one that names a puzzle column is the header, and the rest are bad rows.
        match headers.max_by_key(
            |(at, _, (table, _))| if table.has_puzzles() { usize::MAX - at } else { *at },
        ) {
            Some((at, _, (table, true))) => Ok(self.table(table, at, window, out)),
            Some((_, header, _)) => {
                let cause =
                    invalid!("the header {} has no column `givens` or `cages`", excerpt(header));
                Err(cause.with([Cure::NameOne(&[Role::Givens, Role::Cages])]))
            }
            None => {
                let has_titles = self.pass_over_titles(self.offset, &row, window, out);
                Ok(Framing::Lines(Lines::new(match out.options().format {
                    Some(Format::Json | Format::JsonLines | Format::JsonIndex) => lines::Kind::Json,
                    _ if has_titles && notation::detect(row.trim()).is_some() => {
                        lines::Kind::Titled
                    }
                    _ => lines::Kind::Untitled,
                })))
            }
        }
    }

    /// The framing of `table`, whose header is at `offset`.
    fn table(&self, table: Table, offset: usize, window: &mut Window, out: &mut Frames) -> Framing {
        let has_titles = self.pass_over_titles(offset, "", window, out);
        let first = window.line().unwrap_or(Line { len: 0, len_with_end: 0 });
        let (header, lines) = match table::extent(window, 0, first, table.delimiter) {
            Extent::Row(header, lines) => (header, lines),
            _ => (first, 1),
        };
        let rows = Rows::new(table, &window.rest()[..header.len], has_titles, out);
        window.advance(header.len_with_end, lines);
        Framing::Table(rows)
    }

    /// Moves past the lines before `end`, and tells whether a title was among them. One that looks
    /// more like the first `record` is a bad record itself.
    fn pass_over_titles(
        &self,
        mut end: usize,
        record: &str,
        window: &mut Window,
        out: &mut Frames,
    ) -> bool {
        let (commas, mut has_titles) = (|line: &str| line.matches(',').count(), false);
        while let Some(line) = window.line_at(0).filter(|_| end > 0) {
            let (number, text) = (window.line_number(), window.text_at(0, line.len).trim());
            let is_row = commas(text) > 1
                && commas(text) == commas(record)
                && commas(text.trim_end_matches(',')) > 0;
            match LineKind::of_first(text) {
                LineKind::Blank | LineKind::Ruling => {}
                LineKind::Comment => out.pass_over_comment(number, text),
                // A sheet with a column for each cell has a dense header.
                kind if kind == LineKind::Title && !is_row || commas(text) == 80 => {
                    out.pass_over_title(number, text);
                    has_titles = true;
                }
                _ => out.push(Frame::Line, number, text),
            }
            end = end.saturating_sub(line.len_with_end);
            window.advance(line.len_with_end, 1);
        }
        has_titles
    }

    /// The language of files that hold more than data, if `line` is plainly in one.
    fn language(&self, line: &str) -> Option<&'static str> {
        let is_table = |line: &str| {
            let name = line.trim().strip_prefix('[').and_then(|line| line.strip_suffix(']'));
            name.is_some_and(|name| name.trim_start_matches('[').starts_with(char::is_alphabetic))
        };
        let first = line.split(' ').next().unwrap_or_default();
        let is_statement = line.ends_with([';', '{', '[', '('])
            || line.ends_with("):")
            || line.contains(" = ")
            || line.contains("import ") && line.len() < 60;
        let above = self.words.last().map_or("", |it| it.1.trim_end());
        if line.starts_with("\"\"\"") || CODE.split(' ').any(|word| word == first) && is_statement {
            Some("source code")
        } else if is_table(line) && line.starts_with("[[")
            || line.contains(" = ") && is_table(above)
        {
            Some("TOML")
        } else if line.starts_with("- ") && line.contains(':') && above.ends_with(':') {
            Some("YAML")
        } else {
            None
        }
    }

    /// What to do with an input that has only words, and lines in no known notation.
    fn unknown(&self, window: &Window) -> Result<Framing, Invalid> {
        if self.words.iter().any(|(_, line)| !line_kind::is_title(line)) {
            return Ok(Framing::Paragraphs(paragraphs::Paragraphs::default()));
        }
        let Some((offset, line)) = self.words.first() else {
            return Err(invalid!("the input is empty: it holds no puzzles"));
        };
        if let [(_, address)] = &self.words[..]
            && link::is_short(address.trim())
        {
            return Err(link::short_link(address));
        }
        let (number, line) = (1 + count_lines(&window.rest()[..*offset]), excerpt(line));
        let cause =
            format!("no puzzles found: line {number}, {line}, is neither a puzzle nor a header");
        let cure = Cure::NameOne(&[Role::Givens, Role::Cages]);
        Err(Invalid::of(Refusal::NoPuzzle, cause).with([cure]))
    }
}

/// The framing that the `start` of a line shows, before that line `is_whole`.
fn by_start(start: &str, is_whole: bool, format: Option<Format>) -> Option<Framing> {
    use Format::*;
    let is_tag = |tag: &&str| start.get(..tag.len()).is_some_and(|it| it.eq_ignore_ascii_case(tag));
    let takes_json = matches!(
        format,
        None | Some(
            Json | JsonLines | JsonIndex | FPuzzles | SudokuPad | SudokuMaker | DailyKiller
        )
    );
    if MARKUP.iter().any(is_tag) {
        Some(Framing::Document(document::Kind::Markup))
    } else if format == Some(Dzn) && !start.is_empty() {
        Some(Framing::Document(document::Kind::Statements))
    } else {
        (takes_json && opens_json(start, is_whole))
            .then(|| Framing::Json(Box::new(json::Values::new())))
    }
}

/// A short line in brackets may be text: `[Puzzle]`, a row of a grid, or a cage such as
/// `[3, [0, 1]]` or `[(0, 0), (0, 1)]: 3`.
fn opens_json(start: &str, is_whole: bool) -> bool {
    const SHORT: usize = 120;
    let line = start.as_bytes();
    if line.first() != Some(&b'[') {
        return line.first() == Some(&b'{');
    } else if line.len() >= SHORT || line.contains(&b'{') {
        return true;
    }
    let count = |marks: &[u8]| line.iter().filter(|byte| marks.contains(byte)).count();
    let has_sum = line.get(1).is_some_and(u8::is_ascii_digit)
        || line.trim_ascii().last().is_some_and(u8::is_ascii_digit);
    let has_name =
        start.trim_start_matches('[').starts_with(char::is_alphabetic) && !start.contains(',');
    let is_text = has_sum || has_name || count(b"[(") == 1 && line.len() < 60;
    is_whole && (count(b"[(") != count(b"])") || !is_text)
}

/// The value in a `line` such as `sums = [3, 17];`.
fn assigned(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix(char::is_alphabetic)?;
    let rest = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    Some(rest.trim_start().strip_prefix('=')?.trim_start()).filter(|value| *value != ";")
}

/// How the records of an input are told apart.
#[derive(Debug)]
pub(super) enum Framing {
    Undetected(Detector),
    Lines(lines::Lines),
    Table(table::Rows),
    Json(Box<json::Values>),
    Paragraphs(paragraphs::Paragraphs),
    Document(document::Kind),
}
