//! Solving a collection across cores.
//!
//! A [`Batch`] holds the options. It gives a [`Row`] for each puzzle, in input order, or writes
//! those as a report; either way it returns their [`Summary`].
//!
//! ```
//! use killer_batch::Status;
//! use killer_batch::batch::Batch;
//! use killer_batch::format::Input;
//!
//! let input = Input::text("id,cages\nopen,3:r1c1 r1c2\nbroken,2:r1c1 r1c2\n");
//! let mut verdicts = Vec::new();
//! let summary = Batch::new().with_threads(2).solve_inputs(&[input], |row| verdicts.push(row.status))?;
//! assert_eq!(verdicts, [Status::Multiple, Status::Invalid]);
//! assert_eq!(summary.total(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(super) mod examiner;
mod fingerprint;
mod kept;
mod manifest;
mod resume;
mod shard;
mod write;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;
use std::{fmt, io};

use examiner::Examiner;
use kept::KeptColumns;
pub(crate) use manifest::missing_work;
use shard::Share;
pub use shard::{ParseShardError, Part, Shard};

use crate::format::{Feed, Format, Input, ReadError, Record};
use crate::report::{Extras, ReportFormat, Row, RowWriter, Run, Sample, Summary};
use crate::support::pipeline::{Ending, Pipeline};
use crate::{Limits, Puzzle, Strategy};

/// How to solve a collection: by default with `bitset` on all cores, as far as a second solution,
/// for as long as that takes.
#[derive(Clone)]
pub struct Batch {
    pub(super) pipeline: Pipeline,
    strategy: Strategy,
    limits: Limits,
    extras: Extras,
    kept_columns: Vec<String>,
    format: Option<Format>,
    share: Share,
}

/// A batch that could not be done. A bad puzzle is no error, but an `invalid` row.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// An input cannot be read, or holds no puzzle.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The report cannot be written, or the system refused something else.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// This column was to be kept, and no input has it.
    #[error("the input has no column `{0}` to keep")]
    NoColumn(String),
    /// This input would have to be read twice.
    #[error("`{0}` can be read only once; save it as a file to resume or partition its run")]
    Stream(String),
    /// The report is not the start of this run's report. It was left as it was.
    #[error(
        "cannot resume {}: {reason}; run it as before, or start again without --resume",
        report.display()
    )]
    #[non_exhaustive]
    Resume {
        /// Where the report is.
        report: PathBuf,
        /// What does not fit.
        reason: String,
    },
    /// The cancel flag was set before solving began. Later, it gives [`Summary::was_cancelled`].
    #[error("cancelled")]
    Cancelled,
}

impl Default for Batch {
    fn default() -> Self {
        Self::on(Pipeline::new(0))
    }
}

impl Batch {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn on(pipeline: Pipeline) -> Self {
        Self {
            pipeline,
            strategy: Strategy::default(),
            limits: Limits::default(),
            extras: Extras::default(),
            kept_columns: Vec::new(),
            format: None,
            share: Share::All,
        }
    }

    /// Keeps at most `threads` threads busy, reading and writing included; 0 means all cores.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { pipeline: self.pipeline.with_threads(threads), ..self }
    }

    /// Solves with `strategy`.
    #[must_use]
    pub fn with_strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    /// Holds each puzzle to `limits`. Their cancel flag ends the whole run, after a whole row.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { pipeline: self.pipeline.with_cancel(limits.cancel.clone()), limits, ..self }
    }

    /// Whether to rate each unique puzzle's difficulty for a person.
    #[must_use]
    pub fn with_rating(self, rates: bool) -> Self {
        Self { extras: Extras { rating: rates, ..self.extras }, ..self }
    }

    /// Whether the report says why each puzzle that is not unique failed.
    #[must_use]
    pub fn with_causes(self, causes: bool) -> Self {
        Self { extras: Extras { causes, ..self.extras }, ..self }
    }

    /// Carries these columns of the input into the rows.
    #[must_use]
    pub fn with_kept_columns(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { kept_columns: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Reads inputs as `format`; `None` detects each one's.
    #[must_use]
    pub fn with_format(self, format: impl Into<Option<Format>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// Does only this share of the inputs. Ids and line numbers stay those of a whole run.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> Self {
        Self { share: Share::Shard(shard), ..self }
    }

    /// As [`Batch::with_shard`], for a share that [`Batch::partition`] found in the same inputs.
    #[must_use]
    pub fn with_part(self, part: Part) -> Self {
        Self { share: Share::Part(Box::new(part)), ..self }
    }

    /// Calls `progress` many times a second, on the thread that runs the batch, with the number of
    /// rows done and an estimate of how many there will be.
    #[must_use]
    pub fn with_progress(
        self,
        progress: impl Fn(u64, Option<u64>) + Send + Sync + 'static,
    ) -> Self {
        let pipeline = self.pipeline.with_progress(move |now| progress(now.done, now.expected));
        Self { pipeline, ..self }
    }

    /// The names of the report's columns.
    pub fn columns(&self) -> Vec<String> {
        RowWriter::new(ReportFormat::Csv, self.extras, &self.kept_columns).names()
    }

    /// Solves `puzzles`, and calls `each` with their rows in order.
    ///
    /// # Errors
    /// If the threads cannot be started.
    pub fn solve(
        &self,
        puzzles: impl IntoIterator<Item = Puzzle, IntoIter: Send>,
        each: impl FnMut(Row) + Send,
    ) -> Result<Summary, BatchError> {
        self.solve_with(puzzles, |puzzle| Record::new(puzzle.clone()), each)
    }

    /// As [`Batch::solve`], for anything that the workers can `read` as a record. Each record's
    /// number and line become its place among `items`.
    ///
    /// # Errors
    /// If the threads cannot be started.
    pub fn solve_with<I: Send + Sync>(
        &self,
        items: impl IntoIterator<Item = I, IntoIter: Send>,
        read: impl Fn(&I) -> Record<'_> + Sync,
        mut each: impl FnMut(Row) + Send,
    ) -> Result<Summary, BatchError> {
        let (start, mut summary) = (Instant::now(), Summary::default());
        let ending = self.pipeline.map_items(
            (1..).zip(items),
            &mut io::sink(),
            |halt| Examiner::new(self, halt),
            |examiner, (number, item), _| {
                let mut record = read(item);
                (record.number, record.line) = (*number, *number);
                let (row, sample) = examiner.examine("", &record);
                (row.clone(), sample)
            },
            row_sink(&mut summary, &mut each),
        )?;
        Ok(self.conclude(summary, start, 0, ending))
    }

    /// Solves the puzzles in `inputs`, and calls `each` with their rows in order.
    ///
    /// # Errors
    /// If an input cannot be read; `each` has then had the rows before the fault.
    pub fn solve_inputs(
        &self,
        inputs: &[Input],
        each: impl FnMut(Row) + Send,
    ) -> Result<Summary, BatchError> {
        self.solve_feed(self.feed(inputs), each)
    }

    pub(crate) fn solve_feed(
        &self,
        feed: Feed,
        mut each: impl FnMut(Row) + Send,
    ) -> Result<Summary, BatchError> {
        let (start, mut summary, feed) = (Instant::now(), Summary::default(), self.share_of(feed)?);
        let kept = KeptColumns::new(self);
        kept.check_early(&feed)?;
        let ending = self.pipeline.map_records(
            &feed,
            &mut io::sink(),
            |halt| Examiner::new(self, halt),
            |examiner, file, record, _| {
                kept.look_in(&record);
                let (row, sample) = examiner.examine(file, &record);
                (row.clone(), sample)
            },
            row_sink(&mut summary, &mut each),
        )?;
        let summary = self.conclude(summary, start, 0, ending);
        if !summary.was_cancelled() {
            kept.check_at_end()?;
        }
        Ok(summary)
    }

    fn feed(&self, inputs: &[Input]) -> Feed {
        Feed::new(inputs, self.format)
    }

    pub(crate) fn conclude(
        &self,
        mut summary: Summary,
        start: Instant,
        resumed: u64,
        end: Ending,
    ) -> Summary {
        summary.set_run(Run {
            elapsed: start.elapsed(),
            threads: self.pipeline.threads(),
            strategy: self.strategy,
            resumed,
            // Ctrl-C may have ended a pipe before the pipeline heard of it.
            was_cancelled: end == Ending::Cancelled || self.pipeline.is_cancelled(),
        });
        summary
    }
}

fn row_sink(
    summary: &mut Summary,
    each: &mut (impl FnMut(Row) + Send),
) -> impl FnMut((Row, Sample), &[u8], &mut io::Sink) -> Result<ControlFlow<()>, BatchError> + Send {
    |(row, sample), _, _| {
        summary.add(sample);
        each(row);
        Ok(ControlFlow::Continue(()))
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch")
            .field("threads", &self.pipeline.threads())
            .field("strategy", &self.strategy)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
