//! A record on each line.

use super::frames::Frames;
use super::line_kind;
use super::pause::{BREAK, Pause, each_line};
use super::window::Window;
use crate::format::limits::{RECORD_BYTES, RECORD_LINES};
use crate::format::notation::{self, Wrapping};
use crate::format::read::chunk::Frame;
use crate::format::syntax::grid;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) enum Kind {
    Json,
    /// Words between the puzzles are bad records.
    Untitled,
    /// Each puzzle may have its name above it.
    Titled,
}

#[derive(Debug)]
pub(super) struct Lines {
    kind: Kind,
    /// A string that later lines may add to: its first line, its text, and how many lines it has.
    open: Option<(&'static Wrapping, u64, String, usize)>,
}

impl Lines {
    pub fn new(kind: Kind) -> Self {
        Self { kind, open: None }
    }

    pub fn at_rest(&self) -> Option<Kind> {
        self.open.is_none().then_some(self.kind)
    }

    pub fn run(&mut self, window: &mut Window, out: &mut Frames) -> Pause {
        let pause = each_line(window, out, |number, line, out| {
            if self.open.is_none() && self.kind != Kind::Json && line_kind::starts_with_grid(line) {
                out.push(Frame::Line, number, line.trim_ascii_end());
            } else {
                self.take(number, line.trim(), out);
            }
        });
        if matches!(pause, Pause::Ended) {
            self.close(out);
        }
        pause
    }

    fn take(&mut self, number: u64, line: &str, out: &mut Frames) {
        if line == BREAK {
            return self.close(out);
        } else if line_kind::is_comment(line) {
            return out.pass_over_comment(number, line);
        } else if line_kind::is_blank(line) || grid::is_ruling(line) {
            return;
        } else if self.kind == Kind::Json {
            return out.push(Frame::Json, number, line.trim_end_matches([',', ';']));
        }
        if let Some((wrapping, _, text, lines)) = &mut self.open
            && (wrapping.goes_on)(text, line)
        {
            text.extend(["\n", line]);
            *lines += 1;
            if !(wrapping.is_open)(text) || *lines > RECORD_LINES || text.len() > RECORD_BYTES {
                self.close(out);
            }
            return;
        }
        // A rule below a string that was still open may be its own, as well as the next one's.
        let is_title =
            !line_kind::is_dense(line) && line_kind::is_title(line) && !line_kind::is_puzzle(line);
        if is_title {
            out.check_title(number, line);
        }
        self.close(out);
        match notation::wrapping(line) {
            Some(wrapping) => self.open = Some((wrapping, number, line.to_owned(), 1)),
            None if is_title && self.kind == Kind::Titled => out.pass_over_title(number, line),
            None => out.push(Frame::Line, number, line),
        }
    }

    fn close(&mut self, out: &mut Frames) {
        match self.open.take() {
            Some((_, number, text, lines)) if lines > RECORD_LINES || text.len() > RECORD_BYTES => {
                out.push_too_long(number, &text);
            }
            Some((_, number, text, _)) => out.push(Frame::Line, number, &text),
            None => {}
        }
    }
}
