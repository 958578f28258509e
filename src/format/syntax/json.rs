//! JSON as people write it.
//!
//! SudokuPad shortens its JSON past what any JSON library reads, and home-made files have
//! comments, trailing commas, single quotes and Python's tuples. One parser takes them all, and
//! keeps the order of keys, keys that repeat, and numbers of 81 digits. MiniZinc's data differs so
//! little that it takes that too.

use std::borrow::Cow;
use std::fmt;

use super::grid;
use crate::format::Invalid;
use crate::format::error::{excerpt, invalid};
use crate::format::limits::{JSON_DEPTH, JSON_VALUES};

pub(crate) type Members<'a> = [(Cow<'a, str>, Json<'a>)];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Json<'a> {
    Null,
    Text(Cow<'a, str>),
    /// A number, a boolean or another word without quotes.
    Bare(&'a str),
    List(Vec<Json<'a>>),
    Object(Vec<(Cow<'a, str>, Json<'a>)>),
}

impl<'a> Json<'a> {
    /// The value that all of `text` is.
    pub fn parse(text: &'a str) -> Result<Self, Invalid> {
        let mut parser = Parser::new(text);
        parser.whole().map_err(|fault| parser.refusal(fault, None))
    }

    /// The value with which `text` starts.
    pub fn parse_start(text: &'a str) -> Result<Self, Invalid> {
        let mut parser = Parser::new(text);
        parser.one().map_err(|fault| parser.refusal(fault, None))
    }

    /// The value of `text`, which may be known to start on `line`, and its comments.
    pub(crate) fn parse_record(
        text: &'a str,
        line: Option<u64>,
        shortcut: Option<Shortcut<'_>>,
    ) -> Result<(Self, Vec<&'a str>), Invalid> {
        let mut parser = Parser { shortcut, ..Parser::new(text) };
        let value = parser.whole().map_err(|fault| parser.refusal(fault, line))?;
        Ok((value, parser.comments))
    }

    /// The object that MiniZinc's `name = value;` statements amount to, and their comments.
    pub fn parse_data(text: &'a str, line: u64) -> Result<(Self, Vec<&'a str>), Invalid> {
        let mut parser = Parser { is_data: true, ..Parser::new(text) };
        let value = parser.statements().map_err(|fault| parser.refusal(fault, Some(line)))?;
        Ok((value, parser.comments))
    }

    /// The list or object that its string holds.
    pub fn held(&self) -> Option<Json<'_>> {
        let text = self.text()?.trim_start();
        text.starts_with(['[', '{']).then(|| Json::parse(text).ok())?
    }

    /// The text of a string, a number or a boolean.
    #[inline]
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Bare(word) => Some(word),
            _ => None,
        }
    }

    /// The whole number that it is, or that its string holds.
    #[inline]
    pub fn number(&self) -> Option<u32> {
        match self.text()? {
            digit if digit.len() == 1 => char::from(digit.as_bytes()[0]).to_digit(10),
            text => text.parse().or_else(|_| text.trim().trim_end_matches(".0").parse()).ok(),
        }
    }

    /// Whether it says yes or no, if it is a word for either.
    pub fn truth(&self) -> Option<bool> {
        let text = self.text()?.trim();
        let is_among = |words: &[&str]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
        let is_yes = is_among(&["true", "t", "yes", "y", "on"]);
        (is_yes || is_among(&["false", "f", "no", "n", "off"])).then_some(is_yes)
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// The items of a list; none for anything else.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// The members of an object; none for anything else.
    pub fn members(&self) -> &Members<'a> {
        if let Self::Object(members) = self { members } else { &[] }
    }

    /// The member with the first of `keys` that the object has, in any letter case; else null.
    #[inline]
    pub fn get(&self, keys: &[&str]) -> &Self {
        for key in keys {
            for (name, value) in self.members() {
                if is_key(name, key) {
                    return value;
                }
            }
        }
        &Json::Null
    }

    /// The member at the dotted `path`, which may start with keys that are around this object.
    pub fn at(&self, path: &str) -> &Self {
        let keys: Vec<_> = path.split('.').collect();
        let from = |start| keys[start..].iter().fold(self, |object, key| object.get(&[key]));
        let found = std::iter::once(self.get(&[path])).chain((0..keys.len()).map(from));
        found.into_iter().find(|value| !value.is_null()).unwrap_or(&Json::Null)
    }

    /// The text that the dotted `path` leads to. Through a list, that is a list with an item for
    /// each of its own.
    pub fn select(&self, path: &str) -> Option<String> {
        fn follow<'a>(value: &Json<'a>, path: &str) -> Option<Json<'a>> {
            if let Json::List(items) = value {
                let found: Vec<_> = items.iter().map(|item| follow(item, path)).collect();
                let has_any = found.iter().any(Option::is_some);
                let items = found.into_iter().map(|item| item.unwrap_or(Json::Null));
                return has_any.then(|| Json::List(items.collect()));
            }
            let member = |key| value.members().iter().find(|(name, _)| is_key(name, key));
            let (first, rest) = path.split_once('.').unwrap_or_default();
            match member(path) {
                Some((_, whole)) => Some(whole.clone()),
                None if rest.is_empty() => None,
                None => follow(&member(first)?.1, rest),
            }
        }
        follow(self, path).map(|value| value.to_plain())
    }

    /// Whether it is null, false, 0 or empty.
    pub fn is_off(&self) -> bool {
        match self {
            Self::Null => true,
            Self::Text(_) | Self::Bare(_) => self.text().is_some_and(grid::is_off),
            Self::List(items) => items.is_empty(),
            Self::Object(members) => members.iter().all(|(_, value)| value.is_off()),
        }
    }

    /// The text of a scalar, nothing for null, and JSON for the rest.
    pub fn to_plain(&self) -> String {
        match self {
            Self::Null | Self::Bare("NaN") => String::new(),
            _ => self.text().map_or_else(|| self.to_string(), str::to_owned),
        }
    }

    /// The text of a string, or a line for each string in it.
    pub fn to_lines(&self) -> Cow<'_, str> {
        let within = self.items().iter().chain(self.members().iter().map(|(_, value)| value));
        let strings = within.filter(|value| !matches!(value, Self::Bare(_))).map(Self::to_lines);
        let lines = || strings.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n");
        self.text().map_or_else(|| lines().into(), Cow::Borrowed)
    }
}

/// Whether `name` is `key` but for case and punctuation.
#[inline]
fn is_key(name: &str, key: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|byte| !b"_- ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    let first = |text: &str| text.bytes().next().map(|byte| byte | 0x20);
    let is_same = || name.len() == key.len() && name.bytes().zip(key.bytes()).all(|(a, b)| a == b);
    first(name) == first(key) && (is_same() || letters(name).eq(letters(key)))
}

impl fmt::Display for Json<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        match self {
            Self::Null => f.write_str("null"),
            Self::Bare(word @ ("true" | "false")) => f.write_str(word),
            Self::Bare(word) if word.parse::<serde_json::Number>().is_ok() => f.write_str(word),
            Self::Text(_) | Self::Bare(_) => f.write_str(&quoted(self.text().unwrap_or_default())),
            Self::List(items) => {
                write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(","))
            }
            Self::Object(members) => {
                let members = members.iter().map(|(key, value)| format!("{}:{value}", quoted(key)));
                write!(f, "{{{}}}", members.collect::<Vec<_>>().join(","))
            }
        }
    }
}

/// For each byte, whether it is in one of `ranges`.
const fn byte_set(mut ranges: &[[u8; 2]]) -> [bool; 256] {
    let mut set = [false; 256];
    while let [[first, last], rest @ ..] = ranges {
        let mut byte = *first as usize;
        while byte <= *last as usize {
            (set[byte], byte) = (true, byte + 1);
        }
        ranges = rest;
    }
    set
}

/// The bytes that may start a space or a comment, and those of a word without quotes.
const MAY_BE_GAP: [bool; 256] = byte_set(&[*b"\t\r", *b"##", *b"%%", *b"//", *b"||", *b"\x80\xff"]);
const IS_BARE: [bool; 256] = byte_set(&[*b"09", *b"AZ", *b"az", *b"#$", *b"++", *b"-.", *b"__"]);

/// The ways in which parsing stops.
enum Fault {
    Unexpected,
    TooDeep,
    TooMany,
}

/// Is shown the first item of a list of objects and the text after it, and tells how much of that
/// it has read itself. The list then lacks those items.
pub(crate) type Shortcut<'s> = &'s mut dyn FnMut(&Json<'_>, &str) -> usize;

struct Parser<'a, 's> {
    shortcut: Option<Shortcut<'s>>,
    text: &'a str,
    at: usize,
    values: usize,
    /// For each depth, about how many values a list or an object has there.
    lengths: [u8; JSON_DEPTH + 1],
    comments: Vec<&'a str>,
    /// In SudokuPad's short form, a comma at the end of a list stands before one more item.
    is_shortened: bool,
    /// In MiniZinc's data, `%` starts a comment and `|` parts the rows of a list.
    is_data: bool,
}

impl<'a> Parser<'a, '_> {
    fn new(text: &'a str) -> Self {
        Self {
            shortcut: None,
            text,
            at: 0,
            values: 0,
            lengths: [0; JSON_DEPTH + 1],
            comments: Vec::new(),
            is_shortened: false,
            is_data: false,
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The next byte that is not space or a comment.
    #[inline(always)]
    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.as_bytes().get(self.at)? {
                b' ' => self.at += 1,
                byte if !MAY_BE_GAP[usize::from(byte)] => return Some(byte),
                b'\t' | b'\n' | b'\r' => self.at += 1,
                _ if self.skip_comment() => {}
                byte => return Some(byte),
            }
        }
    }

    /// Moves past a comment or an unusual space, and tells whether one is next.
    #[cold]
    fn skip_comment(&mut self) -> bool {
        let rest = self.rest();
        let mut after =
            rest.trim_start_matches(|c: char| c.is_whitespace() || self.is_data && c == '|');
        if rest.starts_with("//") || rest.starts_with("# ") || self.is_data && rest.starts_with('%')
        {
            after = rest.trim_start_matches(|c| c != '\n' && c != '\r');
            self.comments.push(&rest[..rest.len() - after.len()]);
        }
        self.at += rest.len() - after.len();
        after.len() < rest.len()
    }

    #[inline(always)]
    fn take(&mut self, wanted: u8) -> bool {
        let is_next = self.peek() == Some(wanted);
        self.at += usize::from(is_next);
        is_next
    }

    /// `fault` in words, with its line if the text starts on `first_line`.
    #[cold]
    fn refusal(&self, fault: Fault, first_line: Option<u64>) -> Invalid {
        let line =
            first_line.map(|first| first + self.text[..self.at].matches('\n').count() as u64);
        let place = line.map(|line| format!(" on line {line}")).unwrap_or_default();
        let what = if self.is_data { "data" } else { "JSON" };
        match (fault, self.rest()) {
            (Fault::TooDeep, _) => {
                invalid!("the {what} nests deeper than the limit of {JSON_DEPTH}")
            }
            (Fault::TooMany, _) => invalid!("the record is over the limit of {JSON_VALUES} values"),
            (_, "") => invalid!("the {what} ends early{place}; a bracket or a quote is not closed"),
            (_, rest) => invalid!("the {what} is broken{place}, at {}", excerpt(rest)),
        }
    }

    fn whole(&mut self) -> Result<Json<'a>, Fault> {
        let value = self.one()?;
        if self.peek().is_some() { Err(Fault::Unexpected) } else { Ok(value) }
    }

    fn one(&mut self) -> Result<Json<'a>, Fault> {
        let mut value = Json::Null;
        self.value(0, &mut value).map(|()| value)
    }

    fn statements(&mut self) -> Result<Json<'a>, Fault> {
        let mut members = Vec::new();
        while self.peek().is_some() {
            let key = self.key(b'=')?;
            // `array2d(1..9, 1..9, [...])` only states the ranges of its list.
            let is_ranged = self.peek().is_some() && self.rest().starts_with("array");
            self.at += self.rest().find('[').filter(|_| is_ranged).unwrap_or(0);
            members.push((key, self.one()?));
            self.take(b')');
            self.take(b';');
        }
        Ok(Json::Object(members))
    }

    /// Parses a value into its `place`, which is null.
    #[inline(always)]
    fn value(&mut self, depth: usize, place: &mut Json<'a>) -> Result<(), Fault> {
        match self.peek() {
            Some(quote @ (b'"' | b'\'')) => *place = Json::Text(self.string(quote)?),
            Some(b'{') => self.object(depth + 1, place)?,
            Some(b'[') => self.list(b']', depth + 1, place)?,
            Some(b'(') => self.list(b')', depth + 1, place)?,
            _ => match self.word()? {
                "null" | "None" => {}
                word => *place = Json::Bare(word),
            },
        }
        Ok(())
    }

    /// Moves into a list or an object, and gives room for as many values as the last at `depth` had.
    #[inline(always)]
    fn open<T>(&mut self, depth: usize) -> Result<Vec<T>, Fault> {
        let room = *self.lengths.get(depth).ok_or(Fault::TooDeep)?;
        self.at += 1;
        Ok(Vec::with_capacity(room.into()))
    }

    /// Adds `blank` to `values`, to be filled in.
    #[inline(always)]
    fn add<'v, T>(&mut self, values: &'v mut Vec<T>, blank: T) -> Result<&'v mut T, Fault> {
        self.values += 1;
        if self.values > JSON_VALUES {
            return Err(Fault::TooMany);
        }
        values.push(blank);
        Ok(values.last_mut().expect("it was just pushed"))
    }

    fn list(&mut self, close: u8, depth: usize, place: &mut Json<'a>) -> Result<(), Fault> {
        let (mut items, mut after_comma) = (self.open(depth)?, false);
        while !self.take(close) {
            let item = self.add(&mut items, Json::Null)?;
            // SudokuPad's short form leaves out an item that is empty.
            if self.peek() != Some(b',') {
                self.value(depth, item)?;
            }
            if let ([first @ Json::Object(_)], Some(shortcut)) = (&items[..], &mut self.shortcut) {
                self.at += shortcut(first, &self.text[self.at..]);
            }
            after_comma = self.take(b',');
        }
        if after_comma && self.is_shortened {
            items.push(Json::Null);
        }
        self.lengths[depth] = self.lengths[depth].max(items.len().min(9) as u8);
        *place = Json::List(items);
        Ok(())
    }

    fn object(&mut self, depth: usize, place: &mut Json<'a>) -> Result<(), Fault> {
        let mut members = self.open(depth)?;
        while !self.take(b'}') {
            let key = self.key(b':')?;
            let (_, value) = self.add(&mut members, (key, Json::Null))?;
            self.value(depth, value)?;
            self.take(b',');
        }
        self.lengths[depth] = members.len().min(9) as u8;
        *place = Json::Object(members);
        Ok(())
    }

    /// A key, and the `mark` after it.
    #[inline(always)]
    fn key(&mut self, mark: u8) -> Result<Cow<'a, str>, Fault> {
        let key = match self.peek() {
            Some(quote @ (b'"' | b'\'')) => self.string(quote)?,
            _ => {
                let word = self.word()?;
                self.is_shortened |= word == "ce";
                word.into()
            }
        };
        if self.take(mark) { Ok(key) } else { Err(Fault::Unexpected) }
    }

    #[inline(always)]
    fn word(&mut self) -> Result<&'a str, Fault> {
        let (start, rest) = (self.at, &self.text.as_bytes()[self.at..]);
        self.at += rest.iter().take_while(|&&byte| IS_BARE[usize::from(byte)]).count();
        if self.at == start { Err(Fault::Unexpected) } else { Ok(&self.text[start..self.at]) }
    }

    #[inline(always)]
    fn string(&mut self, quote: u8) -> Result<Cow<'a, str>, Fault> {
        let (start, mut has_escapes) = (self.at + 1, false);
        let mut end = start;
        while let Some(&byte) = self.text.as_bytes().get(end) {
            if byte == quote {
                self.at = end + 1;
                let text = &self.text[start..end];
                return Ok(if has_escapes { unescaped(text).into() } else { text.into() });
            } else if byte == b'\\' {
                (end, has_escapes) = (end + 1, true);
            }
            end += 1;
        }
        self.at = self.text.len();
        Err(Fault::Unexpected)
    }
}

fn unescaped(text: &str) -> String {
    // As UTF-16, because an escape may be half of a character.
    let (mut units, mut source) = (Vec::new(), text.encode_utf16());
    while let Some(unit) = source.next() {
        let escaped = if unit == u16::from(b'\\') { source.next() } else { None };
        units.push(match escaped.map(u8::try_from) {
            Some(Ok(b'n')) => 0x0a,
            Some(Ok(b'r')) => 0x0d,
            Some(Ok(b't')) => 0x09,
            Some(Ok(b'b')) => 0x08,
            Some(Ok(b'f')) => 0x0c,
            Some(Ok(b'u')) => {
                let digits = String::from_utf16_lossy(&source.by_ref().take(4).collect::<Vec<_>>());
                u16::from_str_radix(&digits, 16).unwrap_or(0xfffd)
            }
            _ => escaped.unwrap_or(unit),
        });
    }
    String::from_utf16_lossy(&units)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tidied(text: &str) -> String {
        Json::parse(text).unwrap().to_string()
    }

    #[test]
    fn loose_spellings_are_read() {
        assert_eq!(tidied("{a:'it\\'s', // why\n 'b':[(1,2),],}"), r#"{"a":"it's","b":[[1,2]]}"#);
        assert_eq!(tidied(r#""\u00e9\ud83d\ude42\n""#), "\"é🙂\\n\"");
    }

    #[test]
    fn the_short_form_leaves_out_empty_objects() {
        assert_eq!(tidied("{ce:[,,{v:3},],c:#F}"), r##"{"ce":[null,null,{"v":3},null],"c":"#F"}"##);
    }
}
