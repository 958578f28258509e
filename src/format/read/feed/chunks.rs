//! The chunks of several inputs, one after another.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::format::{Checkpoint, Chunk, Format, Input, ReadError, Splitter};

/// What one read brought.
#[derive(Debug)]
pub(crate) enum Read<T> {
    Records(T),
    /// No record this time.
    Nothing,
    /// A file in a folder of puzzles turned out to be something else.
    Skipped(ReadError),
    End,
}

/// A place between two records, to which a later read of the same inputs can jump.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Bookmark {
    /// How many records come before it, in all the inputs.
    pub(crate) records: u64,
    input: usize,
    /// `None` at the start of the input.
    checkpoint: Option<Checkpoint>,
}

#[derive(Debug)]
pub(super) struct Chunks {
    inputs: Arc<[Input]>,
    format: Option<Format>,
    next_input: usize,
    /// Where to open the next input.
    checkpoint: Option<Checkpoint>,
    splitter: Option<Splitter>,
    has_found_puzzles: bool,
    /// The size of the inputs that are finished.
    earlier_bytes: u64,
    put_back: VecDeque<Read<Chunk>>,
}

impl Chunks {
    pub(super) fn new(inputs: Arc<[Input]>, format: Option<Format>, start: &Bookmark) -> Self {
        Self {
            inputs,
            format,
            next_input: start.input,
            checkpoint: start.checkpoint.clone(),
            splitter: None,
            has_found_puzzles: start.records > 0,
            earlier_bytes: 0,
            put_back: VecDeque::new(),
        }
    }

    pub(super) fn read(&mut self) -> Result<Read<Chunk>, ReadError> {
        if let Some(read) = self.put_back.pop_front() {
            return Ok(read);
        }
        let mut splitter = match (self.splitter.take(), self.inputs.get(self.next_input)) {
            (Some(splitter), _) => splitter,
            (None, Some(input)) => {
                self.next_input += 1;
                input.open(self.format, self.checkpoint.take().as_ref())?
            }
            (None, None) => return Ok(Read::End),
        };
        let may_find_puzzles = self.has_found_puzzles || self.next_input < self.inputs.len();
        let read = match splitter.next_chunk() {
            Ok(Some(chunk)) => {
                (self.splitter, self.has_found_puzzles) = (Some(splitter), true);
                return Ok(Read::Records(chunk));
            }
            Ok(None) => Read::Nothing,
            Err(error) if error.is_skippable() && may_find_puzzles => Read::Skipped(error),
            Err(error) => return Err(error),
        };
        self.earlier_bytes += splitter.bytes_read();
        Ok(read)
    }

    /// The present place, which is after `records` records, if a read can start there.
    pub(super) fn bookmark(&self, records: u64) -> Option<Bookmark> {
        let (input, checkpoint) = match &self.splitter {
            Some(splitter) => (self.next_input - 1, Some(splitter.checkpoint()?)),
            None => (self.next_input, self.checkpoint.clone()),
        };
        self.put_back.is_empty().then_some(Bookmark { records, input, checkpoint })
    }

    /// Has `reads` come again, before any others.
    pub(super) fn put_back(&mut self, mut reads: VecDeque<Read<Chunk>>) {
        reads.append(&mut self.put_back);
        self.put_back = reads;
    }

    /// How far into the inputs it is, before unpacking.
    pub(super) fn bytes_read(&self) -> u64 {
        self.earlier_bytes + self.splitter.as_ref().map_or(0, Splitter::bytes_read)
    }
}
