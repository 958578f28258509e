//! The serial half of reading: detecting how an input is framed, and cutting it into chunks of
//! whole records.

mod collection;
mod detect;
mod document;
mod frames;
mod json;
mod line_kind;
mod lines;
mod paragraphs;
mod pause;
mod table;
mod window;

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fmt, mem};

use self::frames::Frames;
use self::window::Window;
use super::chunk::{Chunk, Context};
use super::decode::{self, Layers, Reader};
use crate::format::error::{ReadFailure, invalid};
use crate::format::{ReadError, ReadOptions};
use detect::Framing;
use pause::Pause;

/// Cuts one input into [`Chunk`]s, looking at each record only enough to find its end.
pub(crate) struct Splitter {
    name: Arc<str>,
    in_folder: bool,
    stage: Stage,
    bytes_read: Arc<AtomicU64>,
    layers: Layers,
    window: Window,
    framing: Framing,
    out: Frames,
    records: u64,
}

enum Stage {
    Unread(Reader),
    Reading(Reader),
    Done,
}

/// A place between two records of a plain file, from which reading can go on.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Checkpoint {
    /// The bytes before it.
    pub(crate) offset: u64,
    /// The records before it.
    records: u64,
    line: u64,
    framing: AtRest,
    context: Context,
}

/// A framing that holds no part of a record.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
enum AtRest {
    Lines(lines::Kind),
    Table(table::Heading),
}

impl Splitter {
    /// Reads from the start of `reader` or, if it stands at a `checkpoint`, from there.
    pub(crate) fn new(
        name: &str,
        reader: Reader,
        options: ReadOptions,
        checkpoint: Option<&Checkpoint>,
        in_folder: bool,
    ) -> Self {
        let (offset, line, records) =
            checkpoint.map_or((0, 1, 0), |it| (it.offset, it.line, it.records));
        let context = checkpoint.map(|it| it.context.clone()).unwrap_or_default();
        let bytes_read = Arc::new(AtomicU64::new(offset));
        let reader = Box::new(Counted(reader, Arc::clone(&bytes_read)));
        Self {
            name: name.into(),
            in_folder,
            stage: if checkpoint.is_some() {
                Stage::Reading(reader)
            } else {
                Stage::Unread(reader)
            },
            bytes_read,
            layers: Layers::default(),
            window: Window::at(offset, line),
            framing: match checkpoint.map(|it| it.framing.clone()) {
                None => Framing::Undetected(detect::Detector::default()),
                Some(AtRest::Lines(kind)) => Framing::Lines(lines::Lines::new(kind)),
                Some(AtRest::Table(heading)) => Framing::Table(table::Rows::resumed(heading)),
            },
            out: Frames::new(Arc::new(options), context, records),
            records,
        }
    }

    /// The place after the last chunk, unless the input is packed or a record is open there.
    pub(crate) fn checkpoint(&self) -> Option<Checkpoint> {
        let is_plain = self.layers.packings.is_empty() && self.layers.encoding.is_none();
        Some(Checkpoint {
            offset: self
                .window
                .offset()
                .filter(|_| is_plain && matches!(self.stage, Stage::Reading(_)))?,
            records: self.records,
            line: self.window.line_number(),
            framing: match &self.framing {
                Framing::Lines(lines) => AtRest::Lines(lines.at_rest()?),
                Framing::Table(rows) => AtRest::Table(rows.at_rest()?),
                _ => return None,
            },
            context: self.out.context().clone(),
        })
    }

    /// How many bytes of the input have been read, before unpacking.
    pub(crate) fn bytes_read(&self) -> u64 {
        self.bytes_read.load(Ordering::Relaxed)
    }

    /// How the text is packed and encoded, from the outside in.
    pub(crate) fn layers(&self) -> Vec<&'static str> {
        let encoding = self.layers.encoding.unwrap_or(encoding_rs::UTF_8);
        self.layers.packings.iter().copied().chain([encoding.name()]).collect()
    }

    /// The next records, at least one. It waits for input only while it holds no whole record.
    ///
    /// An input that ends without a record is an error. After an error there are no more chunks.
    pub(crate) fn next_chunk(&mut self) -> Result<Option<Chunk>, ReadError> {
        self.read_chunk()
            .map_err(|cause| ReadError::new(&self.name, cause).in_folder(self.in_folder))
    }

    fn read_chunk(&mut self) -> Result<Option<Chunk>, ReadFailure> {
        let mut reader = match mem::replace(&mut self.stage, Stage::Done) {
            Stage::Unread(reader) => {
                let (reader, layers) = decode::open(reader, self.out.options().encoding)?;
                (self.window.is_transcoded, self.layers) = (layers.encoding.is_some(), layers);
                reader
            }
            Stage::Reading(reader) => reader,
            Stage::Done => return Ok(None),
        };
        loop {
            match self.frame()? {
                Pause::IsJsonLines => {
                    self.framing = Framing::Lines(lines::Lines::new(lines::Kind::Json))
                }
                Pause::NeedsText if !self.has_records() => self.window.fill(&mut reader)?,
                Pause::NeedsText | Pause::NeedsChunk => break self.stage = Stage::Reading(reader),
                Pause::Ended if self.out.count() == 0 => {
                    return Err(invalid!("there is a header but no puzzles").into());
                }
                Pause::Ended => break self.out.end(),
            }
        }
        let chunk = Chunk::new(self.out.take(), Arc::clone(&self.name), self.records);
        self.records += chunk.len() as u64;
        Ok((chunk.len() > 0).then_some(chunk))
    }

    /// Frames every record that is whole.
    fn frame(&mut self) -> Result<Pause, ReadFailure> {
        let (window, out) = (&mut self.window, &mut self.out);
        Ok(match &mut self.framing {
            Framing::Undetected(detector) => match detector.run(window, out)? {
                Some(framing) => {
                    self.framing = framing;
                    self.frame()?
                }
                None => Pause::NeedsText,
            },
            Framing::Lines(lines) => lines.run(window, out),
            Framing::Table(rows) => rows.run(window, out),
            Framing::Json(values) => values.run(window, out)?,
            Framing::Paragraphs(paragraphs) => paragraphs.run(window, out),
            Framing::Document(kind) => document::run(*kind, window, out)?,
        })
    }

    fn has_records(&self) -> bool {
        let is_held = matches!(&self.framing, Framing::Paragraphs(it) if !it.is_understood);
        !self.out.framed().spans.is_empty() && !is_held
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
