//! The serial half of reading: cutting an input into chunks of whole records.

mod block;
mod class;
mod collection;
mod cursor;
mod framer;
mod frames;
mod json;
mod rows;
mod wrapped;

use std::fmt;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use self::cursor::Cursor;
use self::framer::{Framer, Pause};
use self::frames::Frames;
use super::chunk::{Chunk, Context};
use super::decode::{self, Reader};
use super::error::Cause;
use super::{ReadError, ReadOptions};

/// Cuts one input into [`Chunk`]s, looking at each record only enough to find its end.
pub(crate) struct Splitter {
    name: Arc<str>,
    in_folder: bool,
    stage: Stage,
    bytes_read: Arc<AtomicU64>,
    layers: Vec<&'static str>,
    cursor: Cursor,
    framer: Framer,
    records: u64,
}

/// A place between two records of a plain file, from which reading can go on.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Checkpoint {
    /// The bytes before it.
    pub(crate) offset: u64,
    /// The records before it.
    pub(crate) records: u64,
    line: u64,
    header: Vec<u8>,
    #[serde(flatten)]
    context: Context,
}

enum Stage {
    Unread(Reader),
    Reading(Reader),
    Done,
}

impl Splitter {
    /// Reads from the start of `reader` or, if it stands at a `checkpoint`, from there.
    pub(super) fn new(
        name: &str,
        reader: Reader,
        options: ReadOptions,
        checkpoint: Option<&Checkpoint>,
        in_folder: bool,
    ) -> Self {
        let Checkpoint { offset, records, line, header, context } =
            checkpoint.cloned().unwrap_or_default();
        let bytes_read = Arc::new(AtomicU64::new(offset));
        let reader = Box::new(Counted(reader, Arc::clone(&bytes_read)));
        let frames = Frames::new(Arc::new(options), context, records);
        Self {
            name: name.into(),
            in_folder,
            stage: if checkpoint.is_some() {
                Stage::Reading(reader)
            } else {
                Stage::Unread(reader)
            },
            bytes_read,
            layers: Vec::new(),
            cursor: Cursor::at(offset, line),
            framer: Framer::new(frames, String::from_utf8(header).unwrap_or_default()),
            records,
        }
    }

    /// The place after the last chunk, unless the input is packed or a record is open there.
    pub(crate) fn checkpoint(&self) -> Option<Checkpoint> {
        Some(Checkpoint {
            offset: self.cursor.offset().filter(|_| self.layers.is_empty())?,
            records: self.records,
            line: self.cursor.line_number(),
            header: self.framer.header_at_rest()?.into(),
            context: self.framer.out.context().clone(),
        })
    }

    /// How many bytes of the input have been read, before unpacking.
    pub(crate) fn bytes_read(&self) -> u64 {
        self.bytes_read.load(Ordering::Relaxed)
    }

    /// How the text so far was packed and encoded, from the outside in.
    #[cfg(feature = "cli")]
    pub(crate) fn layers(&self) -> Vec<&'static str> {
        let is_decoded = self.layers.last().is_some_and(|layer| layer.starts_with("UTF"));
        let encoding = if self.cursor.is_all_utf8() { "UTF-8" } else { "Windows-1252" };
        self.layers.iter().copied().chain((!is_decoded).then_some(encoding)).collect()
    }

    /// The next records, at least one. It waits for input only while it holds no whole record.
    ///
    /// An input that ends without a record is an error. After an error there are no more chunks.
    pub(crate) fn next_chunk(&mut self) -> Result<Option<Chunk>, ReadError> {
        self.read_chunk()
            .map_err(|cause| ReadError::new(&self.name, cause).in_folder(self.in_folder))
    }

    fn read_chunk(&mut self) -> Result<Option<Chunk>, Cause> {
        let mut reader = match std::mem::replace(&mut self.stage, Stage::Done) {
            Stage::Unread(reader) => {
                let (reader, layers) = decode::open(reader)?;
                self.layers = layers;
                reader
            }
            Stage::Reading(reader) => reader,
            Stage::Done => return Ok(None),
        };
        loop {
            match self.framer.run(&mut self.cursor) {
                Pause::Failed(cause) => return Err(cause),
                _ if self.framer.out.ready().is_some() => break,
                Pause::NeedsText => self.cursor.fill(&mut reader)?,
                Pause::NeedsChunk | Pause::Ended => return Ok(None),
            }
        }
        self.stage = Stage::Reading(reader);
        let chunk = Chunk::new(self.framer.out.take(), Arc::clone(&self.name), self.records);
        self.records += chunk.len() as u64;
        Ok(Some(chunk))
    }
}

impl fmt::Debug for Splitter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Splitter").field("name", &self.name).finish_non_exhaustive()
    }
}

/// Counts the bytes that pass through.
struct Counted(Reader, Arc<AtomicU64>);

impl Read for Counted {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(out)?;
        self.1.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}
