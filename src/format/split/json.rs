//! Finds the puzzles in one top-level JSON value, holding no more than one of them.
//!
//! The value is one record, unless something inside it turns out to be a whole puzzle. The array
//! or object around that is then a collection, and each of its values is a record.

mod mend;

use std::io;

use super::collection::{self, Collection, Waiting};
use super::cursor::Cursor;
use super::frames::Frames;
use crate::format::ReadOptions;
use crate::format::layout::shape;
use crate::format::limits::RECORD_BYTES;
use crate::format::role::Role;
use crate::format::syntax::json::Json;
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

/// An open array or object that may be a collection.
#[derive(Debug)]
struct Level {
    /// Whether it, or what is around it, is known to be one puzzle.
    is_part: bool,
    takes_bare_values: bool,
    values: usize,
    /// Where in the text its records start, and where its current value or member does.
    start: usize,
    item_start: usize,
    item_line: u64,
    /// The key of the current member, and where its value starts.
    member: Option<(String, usize)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Lexeme {
    #[default]
    Plain,
    Quoted(u8),
    Escaped(u8),
    Comment,
}

#[derive(Debug, Default)]
pub(super) struct Scanner {
    /// The text so far, without the records that have been framed.
    text: Vec<u8>,
    first_line: u64,
    line: u64,
    /// Whether a mark has been seen below the first line, and whether the value above had none.
    has_more_lines: bool,
    after_one_liner: bool,
    lexeme: Lexeme,
    previous: u8,
    last_mark: u8,
    /// Where the last key, or other word, starts.
    word_start: usize,
    comment_start: usize,
    /// How many brackets are open, and a bit for each of the innermost that is set for an object.
    depth: usize,
    objects: u128,
    levels: Vec<Level>,
    /// The depth of the collection that is open.
    collection: Option<usize>,
    has_framed: bool,
    is_too_long: bool,
    /// Whether more JSON follows the value on its last line, so that a bracket closed it early.
    has_junk: bool,
    waiting: Option<Waiting>,
}

impl Scanner {
    pub fn new(line: u64, after_one_liner: bool) -> Self {
        Self { first_line: line, line, after_one_liner, ..Self::default() }
    }

    /// Takes text until the value ends, and tells whether it has.
    pub fn run(&mut self, cursor: &mut Cursor, out: &mut Frames) -> io::Result<bool> {
        let (line_before, mut used) = (self.line, 0);
        for byte in cursor.rest().bytes() {
            if self.ends_before(byte) {
                break;
            }
            used += 1;
            self.take(byte, out)?;
        }
        cursor.advance(used, (self.line - line_before) as usize);
        Ok(cursor.has_ended() || !cursor.rest().is_empty())
    }

    pub fn is_one_line(&self) -> bool {
        !self.has_more_lines
    }

    fn is_in_object(&self) -> bool {
        self.objects & 1 == 1
    }

    /// Whether `byte` follows the value, or starts the next of some JSON Lines though it is open.
    #[inline]
    fn ends_before(&mut self, byte: u8) -> bool {
        if self.depth == 0 && self.last_mark != 0 {
            self.has_junk |= b"]}\"'".contains(&byte);
            return b"\r\n".contains(&byte) || !self.has_junk && !b" \t,".contains(&byte);
        } else if !b"\r\n".contains(&self.previous) || self.has_more_lines || self.has_framed {
            return false;
        }
        let expects_value =
            b"[(:".contains(&self.last_mark) || self.last_mark == b',' && !self.is_in_object();
        let may_be_whole = byte == b'{' || self.text.len() > 81;
        self.text.first() == Some(&byte) && may_be_whole && (self.after_one_liner || !expects_value)
    }

    #[inline]
    fn take(&mut self, byte: u8, out: &mut Frames) -> io::Result<()> {
        let (previous, mut is_kept) = (std::mem::replace(&mut self.previous, byte), true);
        self.lexeme = match (self.lexeme, byte) {
            // No string spans lines, so a missing quote does no harm past its own.
            (lexeme, b'\n' | b'\r') => {
                if lexeme == Lexeme::Comment {
                    out.pass_over_comment(self.line, &text_of(&self.text, self.comment_start));
                }
                self.line += u64::from(byte == b'\r' || previous != b'\r');
                Lexeme::Plain
            }
            (Lexeme::Quoted(quote), b'\\') => Lexeme::Escaped(quote),
            (Lexeme::Quoted(quote), _) if byte == quote => Lexeme::Plain,
            (Lexeme::Quoted(quote) | Lexeme::Escaped(quote), _) => Lexeme::Quoted(quote),
            (Lexeme::Comment, _) => Lexeme::Comment,
            (Lexeme::Plain, _) if matches!(&[previous, byte], b"//" | b"# ") => {
                self.comment_start = self.text.len().saturating_sub(1);
                Lexeme::Comment
            }
            (Lexeme::Plain, b' ' | b'\t' | b'/' | b'#') => Lexeme::Plain,
            (Lexeme::Plain, _) if self.has_junk => Lexeme::Plain,
            (Lexeme::Plain, b',') if self.depth == 0 => return Ok(()),
            (Lexeme::Plain, _) => {
                is_kept = self.take_mark(byte, out)?;
                if matches!(byte, b'"' | b'\'') { Lexeme::Quoted(byte) } else { Lexeme::Plain }
            }
        };
        if is_kept && !self.is_too_long {
            self.text.push(byte);
            self.is_too_long = self.text.len() > RECORD_BYTES;
        }
        Ok(())
    }

    /// Takes a byte that is outside strings and comments, or opens a string. Tells whether it
    /// belongs in the text: a comma after a record that has been framed does not.
    fn take_mark(&mut self, byte: u8, out: &mut Frames) -> io::Result<bool> {
        self.has_more_lines |= self.line != self.first_line;
        if b"[]{}():".contains(&byte) && !self.mend(byte, out)? {
            return Ok(true);
        }
        let (at, mut is_framed) = (self.text.len(), false);
        let is_first = b"[{(,".contains(&std::mem::replace(&mut self.last_mark, byte));
        self.word_start = if is_first { at } else { self.word_start };
        let is_key_end = byte == b':' && self.is_in_object() && !self.is_too_long;
        if let Some(level) = self.levels.get_mut(self.depth.wrapping_sub(1)) {
            if is_first {
                (level.item_start, level.item_line) = (at, self.line);
            }
            if is_key_end && !level.is_part {
                level.member = Some((plain_name(&text_of(&self.text, level.item_start)), at + 1));
            } else if b",]})".contains(&byte) && !is_first {
                is_framed = self.end_item(out)?;
            }
        }
        match byte {
            b'[' | b'{' | b'(' => self.open(byte == b'{', out.options()),
            b']' | b'}' | b')' => self.close(),
            _ => {}
        }
        Ok(!(is_framed && byte == b','))
    }

    fn descend(&mut self, is_object: bool) {
        (self.depth, self.objects) = (self.depth + 1, self.objects << 1 | u128::from(is_object));
    }

    fn open(&mut self, is_object: bool, options: &ReadOptions) {
        let is_in_array = self.depth > 0 && !self.is_in_object();
        self.descend(is_object);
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
        let is_part = is_in_array
            || outer.is_some_and(|outer| outer.is_part)
            || key.is_some_and(|key| {
                options.ignores(key) || !is_collection_key && options.role_of(key).0 != Role::Extra
            });
        let (takes_bare_values, start) =
            (!is_object && (outer.is_none() || is_collection_key), self.text.len() + 1);
        self.levels.push(Level {
            is_part,
            takes_bare_values,
            values: 0,
            start,
            item_start: start,
            item_line: self.line,
            member: None,
        });
    }

    fn close(&mut self) {
        self.collection.take_if(|depth| *depth == self.depth);
        (self.depth, self.objects) = (self.depth.saturating_sub(1), self.objects >> 1);
        self.levels.truncate(self.depth);
    }

    /// Ends the current value of the innermost level, and tells whether it was a record.
    fn end_item(&mut self, out: &mut Frames) -> io::Result<bool> {
        let (at, is_in_object) = (self.depth - 1, self.is_in_object());
        let is_first =
            self.collection.is_none() && !self.is_too_long && self.is_puzzle(out.options());
        let level = &mut self.levels[at];
        let (member, line, start) = (level.member.take(), level.item_line, level.item_start);
        level.values += 1;
        if is_first {
            self.collection = Some(self.depth);
            // The keys around a collection may state a rule, and some may be still to come.
            if self.text.first() == Some(&b'{') {
                self.waiting.get_or_insert_with(Waiting::new);
            }
            let level = &mut self.levels[at];
            if is_in_object {
                level.start = start;
            } else if level.values > 1 {
                let earlier = text_of(&self.text[..start], level.start)
                    .trim()
                    .trim_end_matches(',')
                    .to_owned();
                self.frame(self.first_line, Some(&earlier), out)?;
            }
        } else if self.collection.is_none() {
            level.is_part |= member.is_some_and(|(key, _)| {
                out.options().role_of(&key).0.is_puzzle() && !self.has_framed
            });
            return Ok(false);
        }
        let item = text_of(&self.text, start).trim_end().to_owned();
        let is_record = |(key, start): (String, usize)| {
            item.ends_with('}')
                && (is_name_of_one(&key)
                    || holds_puzzle(&text_of(&self.text, start), out.options()))
        };
        if self.is_too_long {
            self.frame(line, None, out)?;
        } else if !is_in_object {
            self.frame(line, Some(&item), out)?;
        } else if member.is_some_and(is_record) {
            self.frame(line, Some(&format!("{{{item}}}")), out)?;
        } else {
            self.levels[at].start = self.text.len() + 1;
            return Ok(false);
        }
        self.text.truncate(self.levels[at].start);
        self.is_too_long = false;
        Ok(true)
    }

    /// Whether the value that has just ended is a whole puzzle, in a place where one may be.
    fn is_puzzle(&self, options: &ReadOptions) -> bool {
        let level = &self.levels[self.depth - 1];
        let start = match &level.member {
            _ if level.is_part => return false,
            None if !self.is_in_object() && level.values < VALUES_TRIED => level.item_start,
            Some((key, start)) if is_name_of_one(key) => *start,
            _ => return false,
        };
        let value = text_of(&self.text, start);
        (value.trim_start().starts_with('{') || level.takes_bare_values)
            && holds_puzzle(&value, options)
    }

    fn frame(&mut self, line: u64, text: Option<&str>, out: &mut Frames) -> io::Result<()> {
        self.has_framed = true;
        let slot = (self.levels.last().map_or(self.text.len(), |it| it.start), self.is_in_object());
        match &mut self.waiting {
            Some(waiting) => waiting.add(line, text, slot)?,
            None => collection::frame(line, text, self.collection.is_some(), out),
        }
        Ok(())
    }

    /// Frames what is left, and returns any records that have waited for the end.
    pub fn finish(&mut self, out: &mut Frames) -> io::Result<Option<Collection>> {
        let mut text = text_of(&self.text, 0).trim_end().to_owned();
        if !self.has_framed {
            self.frame(self.first_line, Some(&*text).filter(|_| !self.is_too_long), out)?;
        } else if self.depth > 0 || self.has_junk {
            // The file was cut off. The bracket makes sure that what is left is reported.
            let open = self.collection.and(self.levels.last());
            let (line, start) =
                open.map_or((self.line, self.text.len()), |level| (level.item_line, level.start));
            let rest = format!("[{}", text_of(&self.text, start).trim());
            self.frame(line, Some(&*rest).filter(|_| !self.is_too_long), out)?;
            text = text_of(&self.text[..start.min(self.text.len())], 0).into_owned();
            while self.depth > 0 {
                text.extend((self.depth <= self.levels.len()).then_some(if self.is_in_object() {
                    '}'
                } else {
                    ']'
                }));
                self.close();
            }
        }
        if out.context().slot.is_some() {
            out.context_mut().slot = None;
        }
        self.waiting.take().map(|waiting| waiting.end(&text, out)).transpose()
    }
}

fn text_of(bytes: &[u8], start: usize) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(bytes.get(start..).unwrap_or_default())
}

/// Only a number or a grade is taken for the name of one puzzle of many.
fn is_name_of_one(key: &str) -> bool {
    key.contains(|c: char| c.is_ascii_digit()) || is_listed(GRADES, key)
}

fn holds_puzzle(json: &str, options: &ReadOptions) -> bool {
    Json::parse(json).is_ok_and(|value| shape::holds_puzzle(&value, options))
}
