//! The one way that puzzles are written: workers encode them, and a sink puts them in order.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use super::{Encoded, Encoder, Guard, Kind, NumberedFiles, Output};
use crate::format::Format;
use crate::format::write::json::Frame;
use crate::support::text::excerpt;

/// The most columns that are named as left out.
const MOST_NAMES: usize = 20;

/// Writes encoded puzzles as one collection.
///
/// The header comes with the first puzzle, and alone only if a run that succeeded had none.
pub(crate) struct PuzzleSink {
    encoder: Arc<Encoder>,
    out: Output,
    layout: Layout,
    written: u64,
    left_out: BTreeSet<String>,
}

/// How the texts of the puzzles make up the output.
enum Layout {
    Lines,
    /// The frame follows from the first puzzle.
    Json(Option<Frame>),
    /// A file holds one puzzle, which waits here in case a second comes.
    Single(Vec<u8>),
    /// A file for each, and the last number that was used.
    Files(NumberedFiles, u64),
}

/// What a finished sink has to tell.
pub(crate) struct Written {
    /// Whether the old file was left as it was, because no puzzle came.
    pub(crate) kept_old_file: bool,
    /// Some or all of the columns for which the notation has no place.
    pub(crate) left_out: BTreeSet<String>,
    /// Whether the JSON round the puzzles of a later input is not in the output.
    pub(crate) has_lost_wrapper: bool,
}

impl PuzzleSink {
    /// A sink into the file at `path`, or else standard output.
    pub(crate) fn new(encoder: Encoder, path: Option<&Path>, guard: &Guard) -> io::Result<Self> {
        let layout = match encoder.format {
            Format::Json | Format::JsonIndex => Layout::Json(None),
            Format::Dimacs | Format::MiniZinc => NumberedFiles::new(path, Kind::Puzzles, guard)?
                .map_or(Layout::Single(Vec::new()), |files| Layout::Files(files, 0)),
            _ => Layout::Lines,
        };
        let path = path.filter(|_| !matches!(layout, Layout::Files(..)));
        let out = Output::new(path, Kind::Puzzles, guard)?;
        Ok(Self { encoder: Arc::new(encoder), out, layout, written: 0, left_out: BTreeSet::new() })
    }

    /// For an input that is one puzzle in JSON, and no array of them.
    pub(crate) fn without_array(self) -> Self {
        Self { layout: Layout::Single(Vec::new()), ..self }
    }

    pub(crate) fn encoder(&self) -> Arc<Encoder> {
        Arc::clone(&self.encoder)
    }

    pub(crate) fn output(&self) -> &Output {
        &self.out
    }

    /// How many puzzles it has taken.
    pub(crate) fn written(&self) -> u64 {
        self.written
    }

    /// Leaves the number of a file unused, so that the others keep their places in the input.
    pub(crate) fn skip(&mut self) {
        if let Layout::Files(_, last) = &mut self.layout {
            *last += 1;
        }
    }

    /// Takes the next puzzle, with the `text` that the encoder made of it.
    #[inline]
    pub(crate) fn push(&mut self, puzzle: Encoded, text: &[u8]) -> io::Result<()> {
        if let Some(name) = puzzle.left_out.first().filter(|_| self.encoder.format == Format::Csv) {
            return Err(io::Error::other(format!(
                "the column {} first comes after the header of the CSV is written; `--to jsonl` \
                 keeps every column, as does reading a file in place of a pipe",
                excerpt(name)
            )));
        }
        match &mut self.layout {
            Layout::Lines if self.written > 0 => self.out.write_all(text)?,
            _ => self.lay_out(&puzzle, text)?,
        }
        self.written += 1;
        for name in puzzle.left_out {
            if self.left_out.len() < MOST_NAMES {
                self.left_out.insert(name);
            }
        }
        Ok(())
    }

    fn lay_out(&mut self, puzzle: &Encoded, text: &[u8]) -> io::Result<()> {
        match &mut self.layout {
            Layout::Lines => self.out.write_all(&[&self.encoder.header(), text].concat()),
            Layout::Json(Some(frame)) => frame.push(puzzle.slot.as_ref(), text, &mut self.out),
            Layout::Json(none) => {
                *none = Some(Frame::new(puzzle.slot.as_ref())?);
                self.lay_out(puzzle, text)
            }
            Layout::Single(_) if self.written > 0 => Err(io::Error::other(format!(
                "a file of `{}` holds one puzzle; put {{n}} in the name after -o to get one for each",
                self.encoder.format
            ))),
            Layout::Single(held) => {
                *held = [text.trim_ascii_end(), b"\n"].concat();
                Ok(())
            }
            Layout::Files(files, last) => {
                *last += 1;
                files.write(*last, text)
            }
        }
    }

    /// Ends the collection. Only one that has a puzzle replaces a file.
    pub(crate) fn finish(mut self, succeeded: bool) -> io::Result<Written> {
        let left_out = std::mem::take(&mut self.left_out);
        let has_lost_wrapper =
            matches!(&self.layout, Layout::Json(Some(it)) if it.has_lost_wrapper);
        let mut kept_old_file = false;
        if self.written > 0 {
            self.write_end()?;
            self.out.finish()?;
            if let Layout::Files(files, _) = self.layout {
                files.finish()?;
            }
        } else if succeeded {
            self.write_end()?;
            kept_old_file = !self.out.finish_if_harmless()?;
        }
        Ok(Written { kept_old_file, left_out, has_lost_wrapper })
    }

    /// Ends the collection of a run that failed part of the way, and leaves it partial.
    pub(crate) fn abandon(mut self) {
        if self.written > 0 && !matches!(self.layout, Layout::Single(_)) {
            // The error that ended the run is the one to tell.
            let _ = self.write_end();
        }
    }

    fn write_end(&mut self) -> io::Result<()> {
        match &mut self.layout {
            Layout::Lines if self.written == 0 => self.out.write_all(&self.encoder.header()),
            Layout::Json(Some(frame)) => frame.finish(&mut self.out),
            Layout::Json(None) => self.out.write_all(b"[]\n"),
            Layout::Single(held) => self.out.write_all(held),
            Layout::Lines | Layout::Files(..) => Ok(()),
        }
    }
}

/// So that a pipeline can flush it. Puzzles go through [`PuzzleSink::push`].
impl Write for PuzzleSink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
