//! The text that has been read and not yet framed.

use std::io::{self, Read};

use crate::format::decode;

/// How much is read at once, and so about how much text a chunk holds.
pub(super) const READ_BYTES: usize = 64 << 10;

/// A window on the input that moves forward line by line. Lines end in LF, CRLF or CR.
#[derive(Debug, Default)]
pub(super) struct Cursor {
    text: String,
    start: usize,
    /// What was last read. Its first `waiting` bytes are the start of a character.
    bytes: Vec<u8>,
    waiting: usize,
    has_other_encoding: bool,
    /// How much of the rest is known to hold no line end.
    searched: usize,
    /// Whether the last line ended in a CR whose LF may be still to come.
    after_cr: bool,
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

impl Cursor {
    /// A cursor `offset` bytes into an input, at the start of line `number`.
    pub fn at(offset: u64, number: u64) -> Self {
        Self { bytes_used: offset, lines_passed: number.saturating_sub(1), ..Self::default() }
    }

    /// How many bytes have been moved past, if that is known and they do not end within a CRLF.
    pub fn offset(&self) -> Option<u64> {
        let is_known = !self.after_cr && (!self.has_other_encoding || self.rest().is_ascii());
        is_known.then(|| self.bytes_used - self.rest().len() as u64)
    }

    #[cfg(feature = "cli")]
    pub fn is_all_utf8(&self) -> bool {
        !self.has_other_encoding
    }

    /// Reads once, so it waits only while the reader has nothing.
    pub fn fill(&mut self, reader: &mut dyn Read) -> io::Result<()> {
        self.text.drain(..std::mem::take(&mut self.start));
        self.bytes.resize(READ_BYTES, 0);
        let count = loop {
            match reader.read(&mut self.bytes[self.waiting..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.ended = count == 0;
        let (end, length) = (self.waiting + count, self.text.len());
        let used = decode::push_text(&self.bytes[..end], self.ended, &mut self.text);
        self.has_other_encoding |= self.text.len() - length != used;
        self.bytes.copy_within(used..end, 0);
        (self.waiting, self.bytes_used) = (end - used, self.bytes_used + used as u64);
        if std::mem::take(&mut self.after_cr) && self.rest().starts_with('\n') {
            self.start += 1;
        }
        Ok(())
    }

    #[inline]
    pub fn rest(&self) -> &str {
        &self.text[self.start..]
    }

    /// Whether nothing will follow the rest.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// The number of the line on which the rest starts, from 1.
    pub fn line_number(&self) -> u64 {
        self.lines_passed + 1
    }

    /// The first line of the rest, if all of it is here.
    #[inline]
    pub fn line(&mut self) -> Option<Line> {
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
            let last = Line { len: text.len(), len_with_end: text.len() };
            return (self.ended && !text.is_empty()).then_some(last);
        };
        let len = skipped + found;
        Some(Line { len, len_with_end: len + 1 + usize::from(text[len..].starts_with(b"\r\n")) })
    }

    /// Moves past a byte-order mark, which joined files have on any line.
    #[inline]
    pub fn skip_byte_order_mark(&mut self) {
        if self.rest().starts_with('\u{feff}') {
            self.advance('\u{feff}'.len_utf8(), 0);
        }
    }

    pub fn skip_spaces(&mut self) {
        self.advance(self.rest().bytes().take_while(|byte| b" \t".contains(byte)).count(), 0);
    }

    /// Moves past `bytes` bytes, in which `lines` lines end.
    #[inline]
    pub fn advance(&mut self, bytes: usize, lines: usize) {
        if bytes > 0 {
            self.start += bytes;
            self.after_cr = self.start == self.text.len() && self.text.ends_with('\r');
            self.searched = 0;
            self.lines_passed += lines as u64;
        }
    }
}
