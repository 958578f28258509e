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
        let value = parser.value(0)?;
        if parser.peek().is_some() { Err(parser.unexpected()) } else { Ok(value) }
    }

    /// The value with which `text` starts.
    pub fn parse_start(text: &'a str) -> Result<Self, Invalid> {
        Parser::new(text).value(0)
    }

    /// The object that MiniZinc's `name = value;` statements amount to.
    pub fn parse_data(text: &'a str) -> Result<Self, Invalid> {
        let (mut parser, mut members) = (Parser { is_data: true, ..Parser::new(text) }, Vec::new());
        while parser.peek().is_some() {
            members.push(parser.member(b'=', 0)?);
            parser.take(b';');
        }
        Ok(Self::Object(members))
    }

    /// The text of a string, a number or a boolean.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Bare(word) => Some(word),
            _ => None,
        }
    }

    /// The whole number that it is, or that its string holds.
    pub fn number(&self) -> Option<u32> {
        let text = self.text()?.trim();
        text.strip_suffix(".0").unwrap_or(text).parse().ok()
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
    pub fn get(&self, keys: &[&str]) -> &Self {
        let member = |key: &&str| self.members().iter().find(|(name, _)| is_key(name, key));
        keys.iter().find_map(member).map_or(&Json::Null, |(_, value)| value)
    }

    /// The member at the dotted `path`, which may start with keys that are around this object.
    pub fn at(&self, path: &str) -> &Self {
        let keys: Vec<_> = path.split('.').collect();
        let from = |start| keys[start..].iter().fold(self, |object, key| object.get(&[key]));
        let found = std::iter::once(self.get(&[path])).chain((0..keys.len()).map(from));
        found.into_iter().find(|value| **value != Json::Null).unwrap_or(&Json::Null)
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

    /// The text of a string, or of each string in a list.
    pub fn to_lines(&self) -> Cow<'_, str> {
        let lines = || self.items().iter().filter_map(Self::text).collect::<Vec<_>>().join("\n");
        self.text().map_or_else(|| lines().into(), Cow::Borrowed)
    }
}

/// Whether `name` is `key` but for case and punctuation.
fn is_key(name: &str, key: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|byte| !b"_- ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(name).eq(letters(key))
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

struct Parser<'a> {
    rest: &'a str,
    values: usize,
    /// In SudokuPad's short form, a comma at the end of a list stands before one more item.
    is_shortened: bool,
    /// In MiniZinc's data, `%` starts a comment and `|` parts the rows of a list.
    is_data: bool,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Self {
        Self { rest: text, values: 0, is_shortened: false, is_data: false }
    }

    /// The next byte that is not space or a comment.
    fn peek(&mut self) -> Option<u8> {
        loop {
            self.rest = self
                .rest
                .trim_start_matches(|c: char| c.is_whitespace() || self.is_data && c == '|');
            let is_comment = self.rest.starts_with("//")
                || self.rest.starts_with("# ")
                || self.is_data && self.rest.starts_with('%');
            if !is_comment {
                return self.rest.bytes().next();
            }
            self.rest = self.rest.trim_start_matches(|c| c != '\n' && c != '\r');
        }
    }

    fn take(&mut self, wanted: u8) -> bool {
        let is_next = self.peek() == Some(wanted);
        self.rest = &self.rest[usize::from(is_next)..];
        is_next
    }

    fn unexpected(&self) -> Invalid {
        match self.rest {
            "" => invalid!("the JSON ends early; a bracket or a quote is not closed"),
            rest => invalid!("the JSON is broken at {}", excerpt(rest)),
        }
    }

    fn count_value(&mut self) -> Result<(), Invalid> {
        self.values += 1;
        if self.values > JSON_VALUES {
            return Err(invalid!("the JSON record is over the limit of {JSON_VALUES} values"));
        }
        Ok(())
    }

    fn value(&mut self, depth: usize) -> Result<Json<'a>, Invalid> {
        self.count_value()?;
        if depth > JSON_DEPTH {
            Err(invalid!("the JSON nests deeper than the limit of {JSON_DEPTH}"))
        } else if self.take(b'{') {
            self.object(depth + 1)
        } else if self.take(b'[') {
            self.list(b']', depth + 1)
        } else if self.take(b'(') {
            self.list(b')', depth + 1)
        } else if let Some(call) = self.rest.strip_prefix("array").filter(|_| self.is_data) {
            // `array2d(1..9, 1..9, [...])` only states the ranges of its list.
            self.rest = call.trim_start_matches(|c| c != '[');
            self.value(depth + 1).inspect(|_| _ = self.take(b')'))
        } else {
            Ok(match self.scalar()? {
                Json::Bare("null" | "None") => Json::Null,
                scalar => scalar,
            })
        }
    }

    fn list(&mut self, close: u8, depth: usize) -> Result<Json<'a>, Invalid> {
        let (mut items, mut after_comma) = (Vec::new(), false);
        while !self.take(close) {
            if self.peek() == Some(b',') {
                self.count_value()?;
                items.push(Json::Null);
            } else {
                items.push(self.value(depth)?);
            }
            after_comma = self.take(b',');
        }
        items.extend((after_comma && self.is_shortened).then_some(Json::Null));
        Ok(Json::List(items))
    }

    fn object(&mut self, depth: usize) -> Result<Json<'a>, Invalid> {
        let mut members = Vec::new();
        while !self.take(b'}') {
            self.is_shortened |= self.rest.starts_with("ce:");
            members.push(self.member(b':', depth)?);
            self.take(b',');
        }
        Ok(Json::Object(members))
    }

    fn member(&mut self, mark: u8, depth: usize) -> Result<(Cow<'a, str>, Json<'a>), Invalid> {
        let key = match self.scalar()? {
            Json::Text(key) if self.take(mark) => key,
            Json::Bare(key) if self.take(mark) => key.into(),
            _ => return Err(self.unexpected()),
        };
        Ok((key, self.value(depth)?))
    }

    fn scalar(&mut self) -> Result<Json<'a>, Invalid> {
        if let Some(quote @ (b'"' | b'\'')) = self.peek() {
            return self.string(quote).map(Json::Text);
        }
        let is_bare = |byte: &u8| byte.is_ascii_alphanumeric() || b"#.+-_$".contains(byte);
        let (word, rest) = self.rest.split_at(self.rest.bytes().take_while(is_bare).count());
        if word.is_empty() {
            return Err(self.unexpected());
        }
        self.rest = rest;
        Ok(Json::Bare(word))
    }

    fn string(&mut self, quote: u8) -> Result<Cow<'a, str>, Invalid> {
        let (body, mut end) = (&self.rest[1..], 0);
        loop {
            let tail = body.as_bytes().get(end..).unwrap_or_default();
            let Some(found) = memchr::memchr2(quote, b'\\', tail) else {
                self.rest = "";
                return Err(self.unexpected());
            };
            end += found;
            if tail[found] == quote {
                self.rest = &body[end + 1..];
                return Ok(unescaped(&body[..end]));
            }
            end += 2;
        }
    }
}

fn unescaped(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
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
    String::from_utf16_lossy(&units).into()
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
