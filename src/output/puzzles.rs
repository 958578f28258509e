//! The one way that puzzles are written: workers encode them, and a sink puts them in order.

use std::collections::{BTreeSet, HashSet};
use std::io::{self, Write};
use std::sync::{Arc, OnceLock};

use super::Output;
use crate::format::{Format, Record, WriteError, Writer};
use crate::pipeline::Feed;

/// The most columns that are named as left out.
const MOST_NAMES: usize = 20;

/// Turns records into text, on any thread.
pub(crate) struct Encoder {
    format: Format,
    plain: Writer,
    feed: Option<Feed>,
    /// The columns of a stream are known only once it has been read from.
    with_columns: OnceLock<(Writer, Vec<String>)>,
}

/// What the sink needs to know of a puzzle, beside its text.
pub(crate) struct Encoded {
    /// The columns in which it has a value that was not written.
    left_out: Vec<String>,
}

impl Encoder {
    /// An encoder of `format`, which keeps the extra columns of `feed` if it can.
    pub(crate) fn new(format: Format, feed: Option<&Feed>) -> Result<Self, WriteError> {
        let (plain, feed) = (Writer::new(format)?, feed.cloned());
        Ok(Self { format, plain, feed, with_columns: OnceLock::new() })
    }

    /// As [`Writer::write`].
    pub(crate) fn encode(
        &self,
        record: &Record,
        text: &mut Vec<u8>,
    ) -> Result<Encoded, WriteError> {
        self.writer().0.write(record, text).map(|()| Encoded { left_out: self.left_out(record) })
    }

    /// As [`Encoder::encode`], but CSV also takes an invalid record.
    pub(crate) fn encode_any(
        &self,
        record: &Record,
        text: &mut Vec<u8>,
    ) -> Result<Encoded, WriteError> {
        self.writer()
            .0
            .write_any(record, text)
            .map(|()| Encoded { left_out: self.left_out(record) })
    }

    fn writer(&self) -> &(Writer, Vec<String>) {
        self.with_columns.get_or_init(|| {
            let feed = self.feed.as_ref().filter(|_| self.format == Format::Csv);
            let columns = feed.map(Feed::extra_columns).unwrap_or_default();
            (self.plain.clone().with_columns(columns.clone()), columns)
        })
    }

    fn left_out(&self, record: &Record) -> Vec<String> {
        if self.format == Format::JsonLines {
            return Vec::new();
        }
        let (header, mut extras) = (&self.writer().1, record.extra_columns());
        let mut in_order = header.iter();
        if extras.iter().all(|(name, _)| in_order.any(|column| column == name)) {
            return Vec::new();
        }
        // Of two columns with one name, only one is written.
        let mut free: HashSet<_> = header.iter().map(|name| name.to_ascii_lowercase()).collect();
        extras
            .retain(|(name, value)| !free.remove(&name.to_ascii_lowercase()) && !value.is_empty());
        extras.into_iter().map(|(name, _)| name.into_owned()).collect()
    }
}

/// Writes encoded puzzles as one collection.
///
/// The header comes with the first puzzle, and alone only if a run that succeeded had none.
pub(crate) struct PuzzleSink {
    encoder: Arc<Encoder>,
    out: Output,
    written: u64,
    left_out: BTreeSet<String>,
}

/// What a finished sink has to tell.
pub(crate) struct Written {
    /// Whether the old file was left as it was, because no puzzle came.
    pub(crate) kept_old_file: bool,
    /// Some or all of the columns that lost values.
    pub(crate) left_out: BTreeSet<String>,
}

impl PuzzleSink {
    pub(crate) fn new(encoder: Encoder, out: Output) -> Self {
        Self { encoder: Arc::new(encoder), out, written: 0, left_out: BTreeSet::new() }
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

    /// Takes the next puzzle, with the `text` that the encoder made of it.
    #[inline]
    pub(crate) fn push(&mut self, puzzle: Encoded, text: &[u8]) -> io::Result<()> {
        if self.written == 0 {
            self.write_header()?;
        }
        self.written += 1;
        for name in puzzle.left_out {
            if self.left_out.len() < MOST_NAMES {
                self.left_out.insert(name);
            }
        }
        self.out.write_all(text)
    }

    /// Ends the collection. Only one that has a puzzle replaces a file.
    pub(crate) fn finish(mut self, succeeded: bool) -> io::Result<Written> {
        let left_out = std::mem::take(&mut self.left_out);
        let mut kept_old_file = false;
        if self.written > 0 {
            self.out.finish()?;
        } else if succeeded {
            self.write_header()?;
            kept_old_file = !self.out.finish_if_harmless()?;
        }
        Ok(Written { kept_old_file, left_out })
    }

    /// Saves the puzzles of a run that failed part of the way, unless that would replace a file.
    pub(crate) fn abandon(self) {
        if self.written > 0 {
            // The error that ended the run is the one to tell.
            let _ = self.out.finish_if_harmless();
        }
    }

    fn write_header(&mut self) -> io::Result<()> {
        let mut header = Vec::new();
        self.encoder.writer().0.header(&mut header);
        self.out.write_all(&header)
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
