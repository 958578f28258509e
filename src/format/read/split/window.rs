//! The text that has been read and not yet framed.

use std::io::{self, Read};

use crate::format::Invalid;
use crate::format::error::{Cure, ReadFailure, invalid};
use crate::format::limits::RECORD_BYTES;
use crate::format::read::decode;

/// How much is read at once, and so about how much text a chunk holds.
pub(super) const READ_BYTES: usize = 64 << 10;
/// A zero byte this near its start, and in its first line, shows that a file is no text. A later
/// line may have one in an id.
const HEAD_BYTES: u64 = 512;

/// A window on the input that moves forward. Lines end in LF, CRLF or CR.
#[derive(Debug, Default)]
pub(super) struct Window {
    text: String,
    start: usize,
    /// What was last read. Its first `waiting` bytes are the start of a character, or no text.
    bytes: Vec<u8>,
    waiting: usize,
    /// Whether the bytes come from a decoder, which puts U+FFFD for those that do not fit.
    pub is_transcoded: bool,
    has_bad_bytes: bool,
    /// How much of the rest is known to hold no line end.
    searched: usize,
    /// Whether the last line ended in a CR whose LF may be still to come.
    after_cr: bool,
    /// Whether the rest starts within a line that is over the limit.
    is_in_long_line: bool,
    is_past_first_line: bool,
    lines_passed: u64,
    bytes_used: u64,
    ended: bool,
}

/// The extent of a line, from where the search began.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub len: usize,
    pub len_with_end: usize,
}

impl Window {
    /// A window `offset` bytes into an input, at the start of line `number`.
    pub fn at(offset: u64, number: u64) -> Self {
        let (lines_passed, is_past_first_line) = (number.saturating_sub(1), offset > 0);
        Self { bytes_used: offset, lines_passed, is_past_first_line, ..Self::default() }
    }

    /// How many bytes have been moved past, if they end a line.
    pub fn offset(&self) -> Option<u64> {
        (!self.after_cr && !self.is_in_long_line)
            .then(|| self.bytes_used - self.rest().len() as u64)
    }

    /// Reads once, so it waits only while the reader has nothing. Bytes that are no text fail the
    /// call after the one that gives the text before them.
    pub fn fill(&mut self, reader: &mut dyn Read) -> Result<(), ReadFailure> {
        if self.has_bad_bytes {
            return Err(self.bad_bytes().into());
        }
        self.text.drain(..std::mem::take(&mut self.start));
        self.bytes.resize(READ_BYTES, 0);
        let count = loop {
            match reader.read(&mut self.bytes[self.waiting..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        let bytes = &self.bytes[..self.waiting + count];
        let (mut text, is_bad) = match str::from_utf8(bytes) {
            Ok(text) => (text, false),
            Err(error) => {
                let text = str::from_utf8(&bytes[..error.valid_up_to()]).unwrap_or_default();
                (text, error.error_len().is_some() || count == 0)
            }
        };
        let mut zero = None;
        for (offset, (at, byte)) in (self.bytes_used..HEAD_BYTES).zip(text.bytes().enumerate()) {
            // UTF-16 may start with a line end, and its zero comes next.
            self.is_past_first_line |= byte == b'\n' && offset > 0;
            if byte == 0 && !self.is_past_first_line {
                zero = Some(at);
                break;
            }
        }
        let bad = zero.or_else(|| self.is_transcoded.then(|| text.find('\u{fffd}'))?);
        text = &text[..bad.unwrap_or(text.len())];
        self.has_bad_bytes = is_bad || bad.is_some();
        self.ended = count == 0 && !self.has_bad_bytes;
        self.text.push_str(text);
        let (used, end) = (text.len(), bytes.len());
        self.bytes.copy_within(used..end, 0);
        (self.waiting, self.bytes_used) = (end - used, self.bytes_used + used as u64);
        if used > 0 && std::mem::take(&mut self.after_cr) && self.rest().starts_with('\n') {
            self.start += 1;
        }
        if self.is_in_long_line {
            self.skip_line();
        }
        Ok(())
    }

    fn bad_bytes(&self) -> Invalid {
        let bytes = [self.rest().as_bytes(), &self.bytes[..self.waiting]].concat();
        let line = self.line_number() + count_lines(self.rest());
        match self.is_transcoded {
            _ if bytes.contains(&0) => decode::not_text(&bytes),
            true => invalid!("line {line} is not in the encoding that was named or marked"),
            false => invalid!("line {line} is not UTF-8").with([Cure::Encoding("windows-1252")]),
        }
    }

    #[inline]
    pub fn rest(&self) -> &str {
        &self.text[self.start..]
    }

    /// The `length` bytes at `offset` in the rest, without a byte-order mark at their start.
    pub fn text_at(&self, offset: usize, length: usize) -> &str {
        self.rest()[offset..][..length].trim_start_matches('\u{feff}')
    }

    /// Whether nothing will follow the rest.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// The number of the line on which the rest starts, from 1.
    pub fn line_number(&self) -> u64 {
        self.lines_passed + 1
    }

    /// The first line of the rest, if all of it is here. Moves past a byte-order mark, which joined
    /// files have on any line.
    #[inline]
    pub fn line(&mut self) -> Option<Line> {
        if self.rest().starts_with('\u{feff}') {
            self.advance('\u{feff}'.len_utf8(), 0);
        }
        let line = self.search(0, self.searched);
        if line.is_none() {
            self.searched = self.rest().len();
        }
        line
    }

    /// The line that starts `offset` bytes into the rest, if all of it is here.
    pub fn line_at(&self, offset: usize) -> Option<Line> {
        self.search(offset, 0)
    }

    #[inline]
    fn search(&self, offset: usize, skipped: usize) -> Option<Line> {
        let text = &self.text.as_bytes()[self.start + offset..];
        let Some(found) = memchr::memchr2(b'\n', b'\r', &text[skipped..]) else {
            let is_last = self.ended && !text.is_empty() || text.len() > RECORD_BYTES;
            return is_last.then_some(Line { len: text.len(), len_with_end: text.len() });
        };
        let len = skipped + found;
        Some(Line { len, len_with_end: len + 1 + usize::from(text[len..].starts_with(b"\r\n")) })
    }

    /// Moves past the first line, however much of it is still to come.
    pub fn skip_line(&mut self) {
        let end = self.search(0, 0).filter(|line| line.len < line.len_with_end);
        self.is_in_long_line = end.is_none();
        self.advance(end.map_or(self.rest().len(), |line| line.len_with_end), end.is_some().into());
    }

    /// Moves past `bytes` bytes, in which `lines` lines end.
    #[inline]
    pub fn advance(&mut self, bytes: usize, lines: u64) {
        if bytes > 0 {
            self.start += bytes;
            self.after_cr = self.start == self.text.len() && self.text.ends_with('\r');
            self.searched = 0;
            self.lines_passed += lines;
        }
    }
}

/// How many lines end in `text`.
pub(super) fn count_lines(text: &str) -> u64 {
    let count = |end| memchr::memchr_iter(end, text.as_bytes()).count() as u64;
    Some(count(b'\n')).filter(|&lines| lines > 0).unwrap_or_else(|| count(b'\r'))
}
