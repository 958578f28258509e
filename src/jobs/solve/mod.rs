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

mod batch;
mod fingerprint;
mod kept;
mod manifest;
mod partition;
mod resume;
pub(super) mod row_maker;
mod shard;
mod write;

use std::io;
use std::ops::ControlFlow;
use std::time::Instant;

pub use batch::Batch;
pub use batch::BatchError;
use kept::KeptColumns;
pub(crate) use manifest::missing_work;
use row_maker::RowMaker;
pub use shard::{ParseShardError, Part, Shard};

use crate::Puzzle;
use crate::format::{Feed, Input, Record};
use crate::report::{ReportFormat, Row, RowWriter, Run, Sample, Summary};
use crate::support::pipeline::Ending;

impl Batch {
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
            |halt| RowMaker::new(self, halt),
            |row_maker, (number, item), _| {
                let mut record = read(item);
                (record.number, record.line) = (*number, *number);
                let (row, sample) = row_maker.row_of("", &record);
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
            |halt| RowMaker::new(self, halt),
            |row_maker, file, record, _| {
                kept.look_in(&record);
                let (row, sample) = row_maker.row_of(file, &record);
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
