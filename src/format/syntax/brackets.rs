//! The brackets, commas and colons of JSON, found without parsing it.

use crate::format::limits::JSON_DEPTH;

/// What stands at the depth that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Open {
        is_object: bool,
    },
    Close,
    Comma,
    Colon,
    /// At any depth: a bracket that closes one of another kind, or that opens one too many.
    Broken,
}

/// A scan that can pause where its text ends, and go on when there is more.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Brackets {
    /// How much of the text is behind it.
    pub at: usize,
    depth: usize,
    /// A bit for each open bracket, set for that of an object.
    objects: u128,
    /// The byte that ends the string or the comment that it is in.
    until: Option<u8>,
}

impl Brackets {
    /// A scan `at` a place where the same brackets are open as in `scan`.
    pub fn resumed(scan: Self, at: usize) -> Self {
        Self { at, ..scan }
    }

    /// Moves past the next mark within just `depth` brackets; `None` if `text` ends first.
    pub fn next(&mut self, text: &[u8], depth: usize) -> Option<Mark> {
        let mut scan = *self;
        let mark = scan.advance(text, depth);
        *self = scan;
        mark
    }

    #[inline(always)]
    fn advance(&mut self, text: &[u8], depth: usize) -> Option<Mark> {
        if let Some(end) = self.until {
            self.skip_past(end, text)?;
        }
        loop {
            let (byte, is_near) = (*text.get(self.at)?, self.depth == depth);
            self.at += 1;
            match byte {
                b'"' | b'\'' => self.skip_past(byte, text)?,
                b',' if is_near => return Some(Mark::Comma),
                b':' if is_near => return Some(Mark::Colon),
                b'[' | b'{' | b'(' => {
                    (self.depth, self.objects) =
                        (self.depth + 1, self.objects << 1 | u128::from(byte == b'{'));
                    if self.depth > JSON_DEPTH + depth {
                        return Some(Mark::Broken);
                    } else if is_near {
                        return Some(Mark::Open { is_object: byte == b'{' });
                    }
                }
                b']' | b'}' | b')' => {
                    if self.depth == 0 || (self.objects & 1 == 1) != (byte == b'}') {
                        return Some(Mark::Broken);
                    }
                    (self.depth, self.objects) = (self.depth - 1, self.objects >> 1);
                    if is_near {
                        return Some(Mark::Close);
                    }
                }
                b' ' if self.at > 1 && text[self.at - 2] == b'#' => self.skip_past(b'\n', text)?,
                b'/' if self.at > 1 && text[self.at - 2] == b'/' => self.skip_past(b'\n', text)?,
                _ => {}
            }
        }
    }

    /// Moves past `end`, which is a quote or a line end.
    #[inline(always)]
    fn skip_past(&mut self, end: u8, text: &[u8]) -> Option<()> {
        self.until = Some(end);
        loop {
            let byte = *text.get(self.at)?;
            self.at += 1;
            if byte == end || byte == b'\r' && end == b'\n' {
                self.until = None;
                return Some(());
            } else if byte == b'\\' && end != b'\n' {
                self.at += 1;
            }
        }
    }
}

/// What follows the value in brackets with which `line` starts, if that ends in it.
pub(crate) fn after_value(line: &str) -> Option<&str> {
    let (mut brackets, bytes) = (Brackets::default(), line.as_bytes());
    matches!(brackets.next(bytes, 0)?, Mark::Open { .. }).then_some(())?;
    loop {
        match brackets.next(bytes, 1)? {
            Mark::Close => return Some(&line[brackets.at..]),
            Mark::Broken => return None,
            _ => {}
        }
    }
}
