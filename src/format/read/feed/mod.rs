//! The records that a run reads.

mod chunks;
mod notices;
mod records;

use std::collections::VecDeque;
use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use chunks::Chunks;
pub(crate) use chunks::{Bookmark, Read};
pub(crate) use notices::Notices;

use crate::format::{Chunk, Format, Input, ReadError, Record};
use crate::support::pipeline::lock;

/// Some inputs, and which of their records are wanted. Records count from 0 across the inputs.
#[derive(Clone, Debug)]
pub(crate) struct Feed {
    inputs: Arc<[Input]>,
    format: Option<Format>,
    range: Range<u64>,
    step: u64,
    /// Where reading starts: at or before the range.
    start: Bookmark,
    /// Kept because a stream cannot be read again.
    first_chunk: Arc<OnceLock<Chunk>>,
    /// Where the next run starts, after a look ahead.
    started: Arc<Mutex<Option<Chunks>>>,
    notices: Option<Arc<Notices>>,
    on_skip: Option<fn(&ReadError)>,
}

impl Feed {
    /// Every record of `inputs`, read as `format` or, with `None`, as whatever they turn out to be.
    pub(crate) fn new(inputs: impl Into<Arc<[Input]>>, format: Option<Format>) -> Self {
        Self {
            inputs: inputs.into(),
            format,
            range: 0..u64::MAX,
            step: 1,
            start: Bookmark::default(),
            first_chunk: Arc::default(),
            started: Arc::default(),
            notices: None,
            on_skip: None,
        }
    }

    /// Has `notices` hear of what the reader passes over.
    pub(crate) fn with_notices(self, notices: Option<Notices>) -> Self {
        Self { notices: notices.map(Arc::new), ..self }
    }

    #[inline]
    pub(crate) fn notices(&self) -> Option<&Notices> {
        self.notices.as_deref()
    }

    /// Does not name `columns` as passed over, since the command uses them.
    pub(crate) fn using(self, columns: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        if let Some(notices) = self.notices() {
            columns.into_iter().for_each(|column| notices.spare(column.as_ref()));
        }
        self
    }

    /// Calls `on_skip` for each file in a folder that shows no puzzle, and goes on. Without this,
    /// such a file ends the run.
    pub(crate) fn on_skip(self, on_skip: fn(&ReadError)) -> Self {
        Self { on_skip: Some(on_skip), ..self }
    }

    /// Deals with a file in a folder that shows no puzzle.
    pub(crate) fn skip(&self, error: ReadError) -> Result<(), ReadError> {
        match self.on_skip {
            _ if error.is_harmless() => {}
            Some(on_skip) => on_skip(&error),
            None => return Err(error),
        }
        Ok(())
    }

    /// Only every `step`th record of `range`. No puzzle is built from the others.
    pub(crate) fn select(self, range: Range<u64>, step: u64) -> Self {
        Self { range, step, ..self }
    }

    /// Jumps to `start`, which must not be after the first wanted record.
    pub(crate) fn starting_at(self, start: Bookmark) -> Self {
        Self { start, started: Arc::default(), ..self }
    }

    /// Only the records at `range` among those that are wanted now.
    pub(crate) fn slice(&self, range: Range<u64>) -> Self {
        let at = |index: u64| self.range.start.saturating_add(index.saturating_mul(self.step));
        self.clone().select(at(range.start)..at(range.end).min(self.range.end), self.step)
    }

    pub(crate) fn format(&self) -> Option<Format> {
        self.format
    }

    pub(crate) fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// The paths of the inputs, with `-` for standard input: what an output must not overwrite.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        let path = |input| Input::path(input).or(input.is_stdin().then(|| "-".as_ref()));
        self.inputs.iter().filter_map(path)
    }

    /// The first input that can be read only once, and may keep its reader waiting.
    pub(crate) fn stream(&self) -> Option<&Input> {
        self.inputs.iter().find(|input| input.size().is_none())
    }

    /// Hands `each` enough records to show every column, until it breaks: from all of each file,
    /// and from the first chunk of a stream that is the first input, once a run has begun. `None`
    /// follows each chunk.
    fn show_columns(
        &self,
        mut each: impl FnMut(Option<Record>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut show = |chunk: &Chunk| {
            chunk.records_with_new_columns().map(Some).chain([None]).try_for_each(&mut each)
        };
        for (index, input) in self.inputs.iter().enumerate() {
            if input.size().is_none() {
                self.first_chunk
                    .get()
                    .filter(|_| index == 0)
                    .into_iter()
                    .try_for_each(&mut show)?;
            } else if let Ok(mut file) = input.open(self.format, None) {
                // The run itself tells of a file that cannot be read.
                while let Ok(Some(chunk)) = file.next_chunk() {
                    show(&chunk)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// The names of the extra columns, in the order first met. Those that come late in a stream
    /// are missing, and so is the rest once the run `is_cancelled`.
    pub(crate) fn extra_columns(&self, is_cancelled: impl Fn() -> bool) -> Vec<String> {
        let (mut names, mut known) = (Vec::new(), std::collections::HashSet::new());
        let _ = self.show_columns(|record| {
            for (name, _) in record.iter().flat_map(Record::extra_columns) {
                if known.insert(name.to_ascii_lowercase()) {
                    names.push(name.into_owned());
                }
            }
            if is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        names
    }

    /// Those of `names` that are no column, as far as can be told before a stream has ended. The
    /// search ends once the run `is_cancelled`.
    pub(crate) fn missing_columns(
        &self,
        names: &[String],
        is_cancelled: impl Fn() -> bool,
    ) -> Vec<String> {
        let mut missing = names.to_vec();
        let _ = self.show_columns(|record| {
            let is_there = |name: &str| record.as_ref().is_some_and(|it| it.column(name).is_some());
            missing.retain(|name| !is_there(name) && !is_cancelled());
            if missing.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        missing
    }

    /// Whether a stream may bring keys that nothing before them shows, as a header would.
    pub(crate) fn may_gain_columns(&self) -> bool {
        let has_header = |index| index == 0 && self.first_chunk.get().is_some_and(Chunk::is_table);
        self.inputs.iter().enumerate().any(|(at, input)| input.size().is_none() && !has_header(at))
    }

    /// The only record of the inputs, if there is just one. What this reads of a stream is kept
    /// for the next run.
    pub(crate) fn sole_record(&self) -> Result<Option<Record<'static>>, ReadError> {
        let (mut chunks, mut ahead) = (self.chunks(), VecDeque::new());
        let (mut records, mut first) = (0, None);
        while records < 2 && !matches!(ahead.back(), Some(Read::End)) {
            ahead.push_back(chunks.read()?);
            if let Some(Read::Records(chunk)) = ahead.back() {
                records += chunk.len();
                first.get_or_insert_with(|| chunk.record(0).into_owned());
            }
        }
        chunks.put_back(ahead);
        *lock(&self.started) = Some(chunks);
        Ok(first.filter(|_| records == 1))
    }

    fn chunks(&self) -> Chunks {
        let started = lock(&self.started).take();
        started.unwrap_or_else(|| Chunks::new(Arc::clone(&self.inputs), self.format, &self.start))
    }

    pub(crate) fn reader(&self) -> Reader {
        let size = self.inputs.iter().map(Input::size).sum();
        Reader { chunks: self.chunks(), feed: self.clone(), size, records: self.start.records }
    }
}

/// Every `step`th record of a chunk.
pub(crate) struct Wanted {
    pub(super) chunk: Chunk,
    pub(super) step: usize,
}

/// Picks a feed's records out of its inputs.
pub(crate) struct Reader {
    feed: Feed,
    chunks: Chunks,
    size: Option<u64>,
    records: u64,
}

impl Reader {
    pub(crate) fn read(&mut self) -> Result<Read<Wanted>, ReadError> {
        if self.records >= self.feed.range.end {
            return Ok(Read::End);
        }
        Ok(match self.chunks.read()? {
            Read::Records(chunk) => self.choose(&chunk).map_or(Read::Nothing, Read::Records),
            Read::Nothing => Read::Nothing,
            Read::Skipped(error) => Read::Skipped(error),
            Read::End => Read::End,
        })
    }

    /// How many records have gone by, wanted or not.
    pub(crate) fn records(&self) -> u64 {
        self.records
    }

    /// The present place, if a read can start there.
    pub(crate) fn bookmark(&self) -> Option<Bookmark> {
        self.chunks.bookmark(self.records)
    }

    fn choose(&mut self, chunk: &Chunk) -> Option<Wanted> {
        let Feed { range, step, first_chunk, .. } = &self.feed;
        first_chunk.get_or_init(|| chunk.clone());
        if let Some(notices) = self.feed.notices()
            && notices.add(chunk.file(), chunk.outer_notes())
        {
            notices.tell();
        }
        let first = self.records;
        self.records += chunk.len() as u64;
        let start = range.start + first.saturating_sub(range.start).next_multiple_of(*step);
        let end = range.end.min(self.records);
        (start < end).then(|| Wanted {
            chunk: chunk.slice((start - first) as usize..(end - first) as usize),
            step: (*step).min(chunk.len() as u64) as usize,
        })
    }

    /// An estimate of how many records are wanted, from the bytes that each has taken so far.
    pub(super) fn expected(&self) -> Option<u64> {
        let Feed { range, step, .. } = &self.feed;
        let end = match range.end {
            u64::MAX => (u128::from(self.records) * u128::from(self.size?))
                .checked_div(self.chunks.bytes_read().into())? as u64,
            end => end,
        };
        Some(end.saturating_sub(range.start).div_ceil(*step))
    }
}
