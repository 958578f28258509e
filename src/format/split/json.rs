//! Finds the puzzles in one top-level JSON value, holding no more than one of them.
//!
//! The value is one record, unless something inside it turns out to be a whole puzzle. The array
//! or object around that is then a collection, and each of its values is a record.

use super::cursor::Cursor;
use crate::format::chunk::{Frame, Frames};
use crate::format::limits::RECORD_BYTES;
use crate::format::role::Role;
use crate::format::{decode, json};
use crate::names::plain_name;

/// How deep a collection may lie.
const DEEPEST_COLLECTION: usize = 4;
/// How many values of an array may be something else before one is a puzzle.
const VALUES_TRIED: usize = 8;

/// The keys whose lists may hold bare strings and boards. Under others, only objects count.
const COLLECTION_KEYS: &str = "puzzles sudokus grids boards quizzes questions data items results \
    levels games links";
const GRADES: &str = "easy medium hard expert evil extreme";

fn is_listed(list: &str, key: &str) -> bool {
    list.split(' ').any(|listed| listed == key)
}

/// Whether the next line is known to open a JSON value.
///
/// A short line in brackets may be text: `[Puzzle]`, a row of a grid, or a cage such as
/// `[3, [0, 1]]` or `[(0, 0), (0, 1)]: 3`.
#[inline]
pub(super) fn opens_value(cursor: &Cursor) -> bool {
    const SHORT: usize = 120;
    let indent = cursor.rest().iter().take(SHORT).take_while(|byte| b" \t".contains(byte)).count();
    let text = &cursor.rest()[indent..];
    if text.first() != Some(&b'[') {
        return text.first() == Some(&b'{');
    }
    let start = &text[..text.len().min(SHORT)];
    let line = start.split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
    if line.len() == SHORT || line.contains(&b'{') {
        return true;
    } else if line.len() == start.len() && !cursor.has_ended() {
        return false;
    }
    let count = |marks: &[u8]| line.iter().filter(|byte| marks.contains(byte)).count();
    let has_sum = line.get(1).is_some_and(u8::is_ascii_digit)
        || line.trim_ascii().last().is_some_and(u8::is_ascii_digit);
    let is_text = has_sum || count(b"[(") == 1 && line.len() < 60;
    count(b"[(") != count(b"])") || !is_text
}

/// An open array or object that may be a collection.
#[derive(Debug)]
struct Level {
    is_array: bool,
    /// Whether it, or what is around it, is known to be one puzzle.
    is_part: bool,
    takes_bare_values: bool,
    values: usize,
    /// Where in the text it opens, and where its current value or member starts.
    start: usize,
    item_start: usize,
    item_line: u64,
    /// The key of the current member, and where its value starts.
    member: Option<(String, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Lexeme {
    Plain,
    Quoted(u8),
    Escaped(u8),
    Comment,
}

#[derive(Debug)]
pub(super) struct Scanner {
    /// The text of the record so far. Once a record is framed, it is dropped from here.
    text: Vec<u8>,
    first_line: u64,
    line: u64,
    lexeme: Lexeme,
    previous: u8,
    last_mark: u8,
    depth: usize,
    levels: Vec<Level>,
    /// The depth of the collection that is open.
    collection: Option<usize>,
    has_framed: bool,
    is_too_long: bool,
}

impl Scanner {
    pub fn new(line: u64) -> Self {
        Self {
            text: Vec::new(),
            first_line: line,
            line,
            lexeme: Lexeme::Plain,
            previous: b' ',
            last_mark: b' ',
            depth: 0,
            levels: Vec::new(),
            collection: None,
            has_framed: false,
            is_too_long: false,
        }
    }

    /// Takes text until the value ends, and tells whether it has.
    pub fn run(&mut self, cursor: &mut Cursor, after_one_liner: bool, out: &mut Frames) -> bool {
        let line_before = self.line;
        let (mut used, mut is_done) = (0, false);
        for &byte in cursor.rest() {
            is_done = self.is_cut_off(byte, after_one_liner);
            if !is_done {
                used += 1;
                self.take(byte, out);
                is_done = self.depth == 0;
            }
            if is_done {
                break;
            }
        }
        cursor.advance(used, (self.line - line_before) as usize);
        is_done |= cursor.has_ended() && cursor.rest().is_empty();
        if is_done {
            self.finish(out);
        }
        is_done
    }

    /// Whether the value took one line.
    pub fn is_one_line(&self) -> bool {
        self.line == self.first_line
    }

    /// Whether `byte` starts the next of some JSON Lines, though the line above is not closed.
    fn is_cut_off(&self, byte: u8, after_one_liner: bool) -> bool {
        byte == b'{'
            && matches!(self.previous, b'\n' | b'\r')
            && self.line == self.first_line + 1
            && self.levels.first().is_some_and(|top| !top.is_array)
            && (after_one_liner
                || !b"[,:".contains(&self.last_mark)
                || self.last_mark == b','
                    && self.levels.get(self.depth - 1).is_some_and(|level| !level.is_array))
    }

    #[inline]
    fn take(&mut self, byte: u8, out: &mut Frames) {
        let previous = std::mem::replace(&mut self.previous, byte);
        if !self.is_too_long {
            self.text.push(byte);
            if self.text.len() > RECORD_BYTES {
                self.give_up_record(out);
            }
        }
        self.lexeme = match (self.lexeme, byte) {
            // No string spans lines, so a missing quote does no harm past its own.
            (_, b'\n' | b'\r') => {
                self.line += u64::from(byte == b'\r' || previous != b'\r');
                Lexeme::Plain
            }
            (Lexeme::Quoted(quote), b'\\') => Lexeme::Escaped(quote),
            (Lexeme::Quoted(quote), _) if byte == quote => Lexeme::Plain,
            (Lexeme::Quoted(quote) | Lexeme::Escaped(quote), _) => Lexeme::Quoted(quote),
            (Lexeme::Comment, _) => Lexeme::Comment,
            (Lexeme::Plain, b'/') if previous == b'/' => Lexeme::Comment,
            (Lexeme::Plain, b' ') if previous == b'#' => Lexeme::Comment,
            (Lexeme::Plain, b' ' | b'\t' | b'/' | b'#') => Lexeme::Plain,
            (Lexeme::Plain, _) => {
                self.take_mark(byte, out);
                if matches!(byte, b'"' | b'\'') { Lexeme::Quoted(byte) } else { Lexeme::Plain }
            }
        };
    }

    /// Takes a byte that is outside strings and comments, or opens a string.
    fn take_mark(&mut self, byte: u8, out: &mut Frames) {
        let at = self.text.len().saturating_sub(1);
        let is_tracked = self.depth == self.levels.len();
        let last_mark = std::mem::replace(&mut self.last_mark, byte);
        if let Some(level) = self.levels.last_mut().filter(|_| is_tracked) {
            if b"[{(,".contains(&last_mark) {
                (level.item_start, level.item_line) = (at, self.line);
            }
            if byte == b':' && !level.is_array && !level.is_part && !self.is_too_long {
                let key = decode::text(self.text.get(level.item_start..at).unwrap_or_default());
                level.member = Some((plain_name(&key), at + 1));
            } else if b",]})".contains(&byte) && !b"[{(,".contains(&last_mark) {
                self.end_item(at, out);
            }
        }
        match byte {
            b'[' | b'{' | b'(' => self.open(byte != b'{', at),
            b']' | b'}' | b')' => {
                self.collection.take_if(|depth| *depth == self.depth);
                self.depth = self.depth.saturating_sub(1);
                self.levels.truncate(self.depth);
            }
            _ => {}
        }
    }

    fn open(&mut self, is_array: bool, at: usize) {
        self.depth += 1;
        if self.depth > DEEPEST_COLLECTION
            || self.collection.is_some()
            || self.depth != self.levels.len() + 1
        {
            return;
        }
        let outer = self.levels.last();
        let key = outer.and_then(|outer| outer.member.as_ref()).map(|(key, _)| key.as_str());
        let is_collection_key =
            key.is_some_and(|key| is_listed(COLLECTION_KEYS, key) || is_listed(GRADES, key));
        let is_part = outer.is_some_and(|outer| outer.is_part || outer.is_array)
            || !is_collection_key && key.is_some_and(|key| Role::of(key) != Role::Extra);
        self.levels.push(Level {
            is_array,
            is_part,
            takes_bare_values: is_array && (outer.is_none() || is_collection_key),
            values: 0,
            start: at + 1,
            item_start: at + 1,
            item_line: self.line,
            member: None,
        });
    }

    /// Ends the current value of the innermost level, just before `end`.
    fn end_item(&mut self, end: usize, out: &mut Frames) {
        if self.collection.is_none() && !self.is_too_long && self.opens_collection(end) {
            self.collection = Some(self.depth);
            let level = &self.levels[self.depth - 1];
            if level.is_array && level.values > 0 {
                let earlier = self.text[level.start..level.item_start].trim_ascii();
                out.push(
                    Frame::Json,
                    self.first_line,
                    earlier.strip_suffix(b",").unwrap_or(earlier),
                );
            }
        }
        let level = &mut self.levels[self.depth - 1];
        level.values += 1;
        let member = level.member.take();
        if self.collection.is_none() {
            level.is_part |=
                member.is_some_and(|(key, _)| Role::of(&key).is_puzzle() && !self.has_framed);
            return;
        }
        let item = self.text.get(level.item_start..end).unwrap_or_default().trim_ascii_end();
        if std::mem::take(&mut self.is_too_long) {
            // It was reported when it passed the limit.
        } else if level.is_array {
            out.push(Frame::Json, level.item_line, item);
        } else if item.ends_with(b"}") {
            out.push(Frame::Json, level.item_line, &[b"{", item, b"}"].concat());
        }
        self.has_framed = true;
        self.text.clear();
    }

    /// Whether the value that ends before `end` is a whole puzzle, in a place where one may be.
    fn opens_collection(&mut self, end: usize) -> bool {
        let level = &self.levels[self.depth - 1];
        let start = match &level.member {
            _ if level.is_part => return false,
            None if level.is_array && level.values < VALUES_TRIED => level.item_start,
            // Only a number or a grade is taken for the name of one puzzle of many.
            Some((key, start))
                if key.contains(|c: char| c.is_ascii_digit()) || is_listed(GRADES, key) =>
            {
                *start
            }
            _ => return false,
        };
        let value = self.text.get(start..end).unwrap_or_default().trim_ascii();
        let may_be_one = value.starts_with(b"{") || level.takes_bare_values;
        if !may_be_one || !json::is_puzzle(&decode::text(value)) {
            return false;
        }
        // A rule for the whole collection keeps it one record, which is refused for that rule.
        let closers = self.levels.iter().rev().map(|level| if level.is_array { ']' } else { '}' });
        let has_rule = json::states_other_rule(
            &decode::text(&self.text[..start]),
            &String::from_iter(closers),
        );
        self.levels[self.depth - 1].is_part = has_rule;
        !has_rule
    }

    fn give_up_record(&mut self, out: &mut Frames) {
        let level = self.collection.and(self.levels.last());
        out.push_too_long(level.map_or(self.first_line, |level| level.item_line), &self.text);
        (self.is_too_long, self.has_framed) = (true, true);
        self.text.clear();
    }

    fn finish(&mut self, out: &mut Frames) {
        if !self.has_framed {
            out.push(Frame::Json, self.first_line, self.text.trim_ascii_end());
        } else if self.depth > 0 && !self.is_too_long {
            // The file was cut off. The bracket makes sure that what is left is reported.
            let line = self.levels.last().map_or(self.line, |level| level.item_line);
            out.push(Frame::Json, line, &[b"[", self.text.trim_ascii()].concat());
        }
    }
}
