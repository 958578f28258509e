//! Finds the puzzles in JSON, holding no more than one of them.
//!
//! A value is one record, unless something inside it turns out to be a whole puzzle. The array or
//! object around that is then a collection, and each of its values is a record. So one value of a
//! collection is parsed here, and the rest are told apart by their brackets.

use std::io;
use std::ops::Range;

use super::collection::{Collection, Waiting};
use super::frames::{Frames, too_long};
use super::line_kind;
use super::pause::Pause;
use super::window::{Window, count_lines};
use crate::format::error::{excerpt, invalid};
use crate::format::limits::RECORD_BYTES;
use crate::format::read::chunk::Frame;
use crate::format::read::layout::appearance::holds_puzzle;
use crate::format::record::origin::Slot;
use crate::format::record::role::Role;
use crate::format::record::words;
use crate::format::syntax::brackets::{Brackets, Mark, after_value};
use crate::format::syntax::json::Json;
use crate::format::{Invalid, ReadOptions};
use crate::support::names::plain_name;

/// How deep a collection may lie.
const DEEPEST_COLLECTION: usize = 4;
/// How many values of an array may be something else before one is a puzzle.
const VALUES_TRIED: usize = 8;

/// The keys whose lists may hold bare strings and boards. Under others, only objects count.
const COLLECTION_KEYS: &str = "puzzles sudokus grids boards quizzes questions data items results \
    levels games links";
const GRADES: &str = "easy medium hard expert evil extreme";

/// An open array or object that may be a collection.
#[derive(Debug)]
struct Level {
    is_object: bool,
    /// Whether it is a collection, once that is known.
    is_collection: Option<bool>,
    takes_bare_values: bool,
    values: usize,
    /// The scan as it stood before its first value.
    first: Brackets,
    /// Where its current value or member starts, unless records were cut out of that.
    start: Option<usize>,
    /// The key of the current member, and where its value starts.
    member: (String, usize),
}

/// What a scan has come to.
enum Found {
    /// A record, and where the comma after it ends.
    Record(Range<usize>, usize),
    /// The end of the top-level value.
    End,
    Broken,
}

#[derive(Debug, Default)]
pub(super) struct Values {
    /// Whether the scan is still in the first line, which shows whether this is JSON Lines.
    is_first: bool,
    brackets: Brackets,
    levels: Vec<Level>,
    has_records: bool,
    waiting: Option<Waiting>,
    ready: Option<Collection>,
    /// The line, the text and the fault at which reading stops.
    broken: Option<(u64, String, Invalid)>,
}

impl Values {
    pub fn new() -> Self {
        Self { is_first: true, ..Self::default() }
    }

    pub fn run(&mut self, window: &mut Window, out: &mut Frames) -> io::Result<Pause> {
        loop {
            if let Some(collection) = &mut self.ready {
                if collection.frame(out)? {
                    return Ok(Pause::NeedsChunk);
                }
                self.ready = None;
            } else if let Some((line, text, fault)) = self.broken.take() {
                out.push(Frame::Refused(fault), line, &text);
                return Ok(Pause::Ended);
            } else if self.brackets.at == 0
                && self.levels.is_empty()
                && let Some(pause) = self.find_value(window, out)
            {
                if self.broken.is_none() {
                    return Ok(pause);
                }
            } else if self.is_first {
                // Only a collection can be told from JSON Lines before the first line has ended.
                let line = window.line();
                let text = &window.rest()[..line.map_or(window.rest().len(), |line| line.len)];
                match self.scan(text, out.options()) {
                    Some(Found::Record(record, end)) => self.cut(record, end, window, out)?,
                    None if line.is_none() => return Ok(Pause::NeedsText),
                    _ => {
                        *self = Self::new();
                        match is_json_lines(window) {
                            Some(true) => return Ok(Pause::IsJsonLines),
                            Some(false) => self.is_first = false,
                            None => return Ok(Pause::NeedsText),
                        }
                    }
                }
            } else {
                let wrapper = self.waiting.as_ref().map_or(0, |waiting| waiting.wrapper.text.len());
                match self.scan(window.rest(), out.options()) {
                    _ if wrapper + self.brackets.at > RECORD_BYTES => {
                        self.stop(Some(too_long()), window, out)?
                    }
                    Some(Found::Record(record, end)) => self.cut(record, end, window, out)?,
                    Some(Found::End) => self.end(window, out)?,
                    None if !window.has_ended() => return Ok(Pause::NeedsText),
                    Some(Found::Broken) | None => self.stop(None, window, out)?,
                }
            }
        }
    }

    /// Moves to the start of the next top-level value, or gives the reason why it cannot.
    fn find_value(&mut self, window: &mut Window, out: &mut Frames) -> Option<Pause> {
        loop {
            let gap = window.rest().len()
                - window.rest().trim_start_matches([' ', '\t', ',', ';', '\u{feff}']).len();
            window.advance(gap, 0);
            if window.rest().starts_with(['{', '[']) {
                return None;
            }
            let Some(line) = window.line() else {
                return Some(if window.has_ended() { Pause::Ended } else { Pause::NeedsText });
            };
            let (number, text) = (window.line_number(), window.rest()[..line.len].trim());
            if line_kind::is_comment(text) {
                out.pass_over_comment(number, text);
            } else if text.starts_with(char::is_alphanumeric) && line.len <= RECORD_BYTES {
                out.push(Frame::Json, number, text);
            } else if !line_kind::is_blank(text) {
                let fault =
                    invalid!("the JSON is broken on line {number}, at {}{UNREAD}", excerpt(text));
                self.broken = Some((number, String::new(), fault));
                return Some(Pause::Ended);
            }
            window.advance(line.len_with_end, 1);
        }
    }

    fn scan(&mut self, text: &str, options: &ReadOptions) -> Option<Found> {
        loop {
            let mark = self.brackets.next(text.as_bytes(), self.levels.len())?;
            let at = self.brackets.at;
            match (mark, self.levels.last_mut()) {
                (Mark::Open { is_object }, _) => self.open(is_object, options),
                (Mark::Broken, _) | (_, None) => return Some(Found::Broken),
                (Mark::Colon, Some(level)) => {
                    let key = level.start.map(|start| plain_name(after_comments(&text[start..at])));
                    level.member = (key.unwrap_or_default(), at);
                }
                (Mark::Comma | Mark::Close, Some(level)) => {
                    let item = level.start.replace(at).map(|start| start..at - 1);
                    let item = item.filter(|item| !after_comments(&text[item.clone()]).is_empty());
                    let was_unknown = level.is_collection.is_none();
                    if let Some(item) = item
                        && level.is_record(
                            &text[..item.end],
                            item.start,
                            !self.has_records,
                            options,
                        )
                    {
                        // The values before the first puzzle are bad records.
                        if was_unknown && !level.is_object && level.values > 1 {
                            (self.brackets, level.start) = (level.first, Some(level.first.at));
                            continue;
                        } else if mark == Mark::Close {
                            // The bracket belongs to the wrapper, and is to be seen again.
                            self.brackets = Brackets::resumed(level.first, at - 1);
                        }
                        return Some(Found::Record(item, self.brackets.at));
                    } else if mark == Mark::Close {
                        self.levels.pop();
                        if self.levels.is_empty() {
                            return Some(Found::End);
                        }
                    }
                }
            }
        }
    }

    /// Goes into an array or an object that has just opened, if it may be or hold a collection.
    fn open(&mut self, is_object: bool, options: &ReadOptions) {
        let key = self.levels.last().map(|outer| outer.member.0.as_str());
        let is_collection_key = key.is_none_or(names_collection);
        let may_hold = |outer: &Level| {
            let key = &outer.member.0;
            outer.is_object
                && outer.is_collection != Some(false)
                && !(outer.is_collection == Some(true) && is_object && names_one(key))
                && !options.ignores(key)
                && (is_collection_key || options.role_of(key).0 == Role::Extra)
        };
        if self.levels.len() < DEEPEST_COLLECTION && self.levels.last().is_none_or(may_hold) {
            self.levels.push(Level {
                is_object,
                is_collection: None,
                takes_bare_values: !is_object && is_collection_key,
                values: 0,
                first: self.brackets,
                start: Some(self.brackets.at),
                member: (String::new(), 0),
            });
        }
    }

    /// Takes `record` out of the window, with all before `end`.
    fn cut(
        &mut self,
        record: Range<usize>,
        end: usize,
        window: &mut Window,
        out: &mut Frames,
    ) -> io::Result<()> {
        let (before, item) = (&window.rest()[..record.start], &window.rest()[record.clone()]);
        let text = after_comments(item);
        let first_line = window.line_number() + count_lines(before);
        let gap = &item[..item.len() - text.len()];
        for (number, comment) in
            (first_line..).zip(gap.lines()).filter(|it| !it.1.trim().is_empty())
        {
            out.pass_over_comment(number, comment.trim());
        }
        let (line, text) = (first_line + count_lines(gap), text.trim_end());
        if self.levels[0].is_object {
            let is_keyed = self.levels.last().is_some_and(|level| level.is_object);
            let keyed = is_keyed.then(|| format!("{{{text}}}"));
            let waiting = self.waiting.get_or_insert_with(Waiting::new);
            waiting.add(before, line, keyed.as_deref().unwrap_or(text), is_keyed)?;
        } else {
            if out.context().slot.is_none() {
                out.context_mut().slot = Some(Slot::in_array());
            }
            out.push(Frame::Json, line, text);
        }
        window.advance(end, count_lines(&window.rest()[..end]));
        (self.brackets.at, self.has_records, self.is_first) = (0, true, false);
        // The places that the levels hold were in the text that is now gone.
        for level in &mut self.levels {
            (level.start, level.member.1) = (None, 0);
        }
        if let Some(innermost) = self.levels.last_mut() {
            innermost.start = Some(0);
        }
        Ok(())
    }

    /// Ends a top-level value, which is a record if there were none in it.
    fn end(&mut self, window: &mut Window, out: &mut Frames) -> io::Result<()> {
        let text = &window.rest()[..self.brackets.at];
        if !self.has_records {
            out.push(Frame::Json, window.line_number(), text);
        } else if self.waiting.is_none() {
            text.lines()
                .filter(|line| line_kind::is_comment(line.trim()))
                .for_each(|line| out.pass_over_comment(window.line_number(), line.trim()));
            out.context_mut().slot = None;
        }
        let ready = self.waiting.take().map(|waiting| waiting.end(text, out)).transpose()?;
        window.advance(text.len(), count_lines(text));
        *self = Self { ready, ..Self::default() };
        Ok(())
    }

    /// Stops at broken syntax, or for another `fault`. The records before it are still read.
    fn stop(
        &mut self,
        fault: Option<Invalid>,
        window: &Window,
        out: &mut Frames,
    ) -> io::Result<()> {
        let scanned = &window.rest()[..window.rest().floor_char_boundary(self.brackets.at)];
        let in_collection = self.levels.last().filter(|level| level.is_collection == Some(true));
        let start = in_collection.and_then(|level| level.start).unwrap_or(0);
        let text = after_comments(&scanned[start..]);
        let line = window.line_number() + count_lines(&scanned[..scanned.len() - text.len()]);
        let is_one_value = !self.has_records || in_collection.is_some_and(|level| !level.is_object);
        let last = window.line_number() + count_lines(scanned);
        let parsed = Json::parse_record(text, Some(line), None).err().filter(|_| is_one_value);
        let unclosed =
            || invalid!("the JSON is broken on line {last}; a bracket or a quote is not closed");
        let fault = invalid!("{}{UNREAD}", fault.or(parsed).unwrap_or_else(unclosed));
        self.broken = Some((line, text[..text.floor_char_boundary(200)].to_owned(), fault));
        if let Some(waiting) = self.waiting.take() {
            // Where the wrapper itself is broken, a rule may be lost, and its records are refused.
            let closers =
                self.levels.iter().rev().map(|level| if level.is_object { '}' } else { ']' });
            let rest = if in_collection.is_some() { &scanned[..start] } else { scanned };
            self.ready = Some(waiting.end(&(rest.to_owned() + &closers.collect::<String>()), out)?);
        }
        Ok(())
    }
}

const UNREAD: &str = "; nothing after it is read";

impl Level {
    /// Whether the value or member that ends `text`, from `start`, is a record. If it `may_be_one`,
    /// a part of a puzzle shows that the level is one puzzle.
    fn is_record(
        &mut self,
        text: &str,
        start: usize,
        may_be_one: bool,
        options: &ReadOptions,
    ) -> bool {
        let (key, value_start) = std::mem::take(&mut self.member);
        let value =
            after_comments(&text[if self.is_object { value_start.max(start) } else { start }..]);
        let is_object = value.starts_with('{');
        let is_puzzle = || Json::parse(value).is_ok_and(|value| holds_puzzle(&value, options));
        self.values += 1;
        let is_record = match (self.is_collection, self.is_object) {
            (Some(false), _) => false,
            (Some(true), false) => true,
            (None, false) => {
                self.values <= VALUES_TRIED && (is_object || self.takes_bare_values) && is_puzzle()
            }
            (_, true) if !is_object || !value.trim_end().ends_with('}') => false,
            (Some(true), true) => names_one(&key) || is_puzzle(),
            (None, true) => names_one(&key) && is_puzzle(),
        };
        let is_part = || {
            options.role_of(&key).0.is_puzzle()
                && !names_collection(&key)
                && value.trim().parse::<u32>().is_err()
        };
        if is_record || self.is_collection.is_none() && may_be_one && self.is_object && is_part() {
            self.is_collection = Some(is_record);
        }
        is_record
    }
}

fn names_collection(key: &str) -> bool {
    COLLECTION_KEYS.split(' ').any(|known| known == key) || words::is_among(GRADES, key)
}

/// Only a number or a grade is taken for the name of one puzzle of many.
fn names_one(key: &str) -> bool {
    key.contains(|c: char| c.is_ascii_digit()) || words::is_among(GRADES, key)
}

/// `text` from its first character that is no space and in no comment.
fn after_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        if !text.starts_with("//") && !text.starts_with("# ") {
            return text;
        }
        text = text.trim_start_matches(|c| c != '\n' && c != '\r');
    }
}

/// Whether the window starts with JSON Lines, though the first may be broken; `None` if that depends
/// on text still to come.
fn is_json_lines(window: &Window) -> Option<bool> {
    let mut offset = 0;
    let mut next_line = || loop {
        let Some(line) = window.line_at(offset) else { return window.has_ended().then_some("") };
        let text = &window.rest()[offset..][..line.len];
        offset += line.len_with_end;
        if !text.is_empty() {
            return Some(text);
        }
    };
    let first = next_line()?;
    match after_value(first) {
        Some(rest) => {
            return Some(!rest.trim_start_matches([' ', '\t', ',']).starts_with(['{', '[']));
        }
        None if first.len() > RECORD_BYTES => return Some(true),
        None => {}
    }
    let starts_alike = |line: &str| line.as_bytes().first() == first.as_bytes().first();
    let second = next_line()?;
    if !starts_alike(second) || after_value(second).is_none_or(|rest| !rest.trim().is_empty()) {
        return Some(false);
    }
    let third = next_line()?;
    Some(starts_alike(third) || third.is_empty() && !first.trim_end().ends_with('['))
}
