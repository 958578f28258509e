//! The fields of one CSV row, and users' text in them.

use std::borrow::Cow;

use super::cages::{is_rule, starts_like_cage};
use crate::format::Invalid;
use crate::format::error::invalid;
use crate::format::limits::COLUMNS;

/// Appends `text` as one CSV field that a spreadsheet will not run as a formula.
///
/// A would-be formula gains a leading `'`, which [`unguard`] takes off again.
#[inline]
pub(crate) fn push_csv_text(out: &mut Vec<u8>, text: &str) {
    let bytes = text.as_bytes();
    let (Some(first), Some(last)) = (bytes.first(), bytes.last()) else { return };
    let is_special = |byte| matches!(byte, b',' | b';' | b'"' | b'\t' | b'\n' | b'\r');
    let quoted = matches!(first, b'#' | b'/' | b'{' | b'[')
        || !first.is_ascii_graphic() && text.starts_with(char::is_whitespace)
        || !last.is_ascii_graphic() && text.ends_with(char::is_whitespace)
        || bytes.iter().fold(false, |found, &byte| found | is_special(byte));
    if quoted {
        out.push(b'"');
    }
    if is_formula(text) {
        out.push(b'\'');
    }
    if quoted {
        for &byte in bytes {
            if byte == b'"' {
                out.push(b'"');
            }
            out.push(byte);
        }
        out.push(b'"');
    } else {
        out.extend_from_slice(bytes);
    }
}

/// The text that [`push_csv_text`] was given, from the field that it wrote.
#[inline]
pub(crate) fn unguard(field: &str) -> &str {
    field.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(field)
}

/// Text that already has a guard counts too, so that guarding can be undone.
#[inline]
fn is_formula(text: &str) -> bool {
    let is_number = |digits: &[u8]| {
        digits.first().is_some_and(u8::is_ascii_digit)
            && digits.iter().all(|&byte| byte.is_ascii_digit() || byte == b'.')
    };
    let start = text.bytes().take_while(|byte| matches!(byte, b'\'' | b' ')).count();
    match &text.as_bytes()[start..] {
        [b'-', digits @ ..] => !is_number(digits),
        [b'=' | b'+' | b'@' | b'\t' | b'\r' | b'\n', ..] => true,
        _ => false,
    }
}

pub(crate) fn unguarded(field: Cow<'_, str>) -> Cow<'_, str> {
    match field {
        Cow::Borrowed(field) => unguard(field).into(),
        Cow::Owned(field) => unguard(&field).to_owned().into(),
    }
}

/// Why a row cannot be split into fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BadRow {
    /// The row ends inside quotes.
    Open,
    /// Text follows a closing quote.
    Stray,
    /// The row has more fields than the limit.
    TooWide,
}

impl BadRow {
    /// The message for this fault in the field at `at`.
    pub fn in_field(self, at: usize) -> Invalid {
        let field = at + 1;
        match self {
            Self::Open => invalid!("the quote that opens field {field} is not closed"),
            Self::Stray => invalid!(
                "text follows the closing quote of field {field}; inside quotes, write a quote twice"
            ),
            Self::TooWide => invalid!("the row is over the limit of {COLUMNS} fields"),
        }
    }
}

/// All the [`Fields`] of `row`.
pub(crate) fn split(row: &str, delimiter: u8) -> Result<Vec<Cow<'_, str>>, BadRow> {
    let fields: Vec<_> = Fields::new(row, delimiter).take(COLUMNS + 1).collect::<Result<_, _>>()?;
    if fields.len() > COLUMNS { Err(BadRow::TooWide) } else { Ok(fields) }
}

/// The fields of a row, without their quotes and the spaces around them. It ends after an error.
pub(crate) struct Fields<'a> {
    rest: Option<&'a str>,
    delimiter: u8,
}

impl<'a> Fields<'a> {
    #[inline]
    pub fn new(row: &'a str, delimiter: u8) -> Self {
        Self { rest: Some(row), delimiter }
    }

    /// Reads on from just after an opening quote.
    fn quoted(&mut self, text: &'a str) -> Result<Cow<'a, str>, BadRow> {
        let (mut end, mut has_quotes) = (0, false);
        loop {
            end += memchr::memchr(b'"', &text.as_bytes()[end..]).ok_or(BadRow::Open)?;
            if text.as_bytes().get(end + 1) != Some(&b'"') {
                break;
            }
            (end, has_quotes) = (end + 2, true);
        }
        let (field, after) = (&text[..end], &text[end + 1..]);
        if !self.plain(after).is_empty() {
            self.rest = None;
            return Err(BadRow::Stray);
        }
        Ok(if has_quotes { field.replace("\"\"", "\"").into() } else { field.into() })
    }

    #[inline]
    fn plain(&mut self, text: &'a str) -> &'a str {
        let end = match text.as_bytes().first() {
            Some(&first) if first == self.delimiter => Some(0),
            _ => memchr::memchr(self.delimiter, text.as_bytes()),
        };
        self.rest = end.map(|end| &text[end + 1..]);
        text[..end.unwrap_or(text.len())].trim()
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = Result<Cow<'a, str>, BadRow>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.rest.take()?;
        let spaces = rest.bytes().take_while(|&byte| byte == b' ').count();
        Some(match rest[spaces..].strip_prefix('"') {
            Some(text) => self.quoted(text),
            None => Ok(self.plain(rest).into()),
        })
    }
}

/// Whether a row is inside quotes at the end of `line`, given whether it `is_quoted` at its start.
///
/// A quote opens only at the start of a field, and within quotes it is written twice.
pub(crate) fn ends_quoted(line: &str, delimiter: u8, mut is_quoted: bool) -> bool {
    let (bytes, mut closed_at) = (line.as_bytes(), None);
    for at in memchr::memchr_iter(b'"', bytes) {
        let before = bytes[..at].iter().rfind(|&&byte| byte != b' ');
        if is_quoted {
            (is_quoted, closed_at) = (false, Some(at + 1));
        } else {
            is_quoted = closed_at == Some(at) || before.is_none_or(|&byte| byte == delimiter);
        }
    }
    is_quoted
}

/// Puts the cages at `at` together again, where the delimiter also stands between them.
pub(crate) fn join_cages(fields: &mut Vec<Cow<'_, str>>, at: usize, delimiter: u8) {
    let later = fields.iter().skip(at + 1);
    let is_led = fields.get(at).is_some_and(|first| is_rule(first));
    let is_more = |field: &str| starts_like_cage(field.as_bytes()) || is_led && is_rule(field);
    let more = later.take_while(|field| is_more(field)).count();
    if more > 0 && matches!(delimiter, b';' | b'|') {
        let joined = fields[at..=at + more].join(";");
        fields.splice(at..=at + more, [joined.into()]);
    }
}

/// The delimiters that are tried, likeliest first.
pub(crate) const DELIMITERS: [u8; 4] = *b",\t;|";

#[cfg(test)]
mod tests {
    use super::*;

    fn written(text: &str) -> String {
        let mut out = Vec::new();
        push_csv_text(&mut out, text);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn formulas_are_guarded_and_numbers_are_not() {
        assert_eq!(written("=1+1"), "'=1+1");
        assert_eq!(written("@x,\"y\""), "\"'@x,\"\"y\"\"\"");
        assert_eq!(written("-1+1"), "'-1+1");
        assert_eq!(written("-1.5"), "-1.5");
        assert_eq!(written("'tis"), "'tis");
    }

    #[test]
    fn any_text_comes_back() {
        for text in ["=1", "'=1", "''+", "'", " =1 ", "\tx", "a\r\nb", "\"", "#1", "é,", "-", ""] {
            let row = written(text);
            let fields: Vec<_> = Fields::new(&row, b',').map(|f| unguarded(f.unwrap())).collect();
            assert_eq!(fields, [text]);
        }
    }
}
