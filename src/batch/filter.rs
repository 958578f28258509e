//! Passing on the puzzles that are unique.

use std::io::Write;
use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::time::Instant;

use super::examiner::Examiner;
use super::{Batch, BatchError};
use crate::Status;
use crate::format::Writer;
use crate::logic::Grade;
use crate::pipeline::Feed;
use crate::report::{Row, Sample, Summary};
use crate::text::printable;

/// Which of the unique puzzles to pass on.
pub(crate) struct Sieve {
    /// Any of these; any at all if there are none.
    pub(crate) grades: Vec<Grade>,
    /// The most to pass.
    pub(crate) count: Option<u64>,
}

/// What came of sifting.
pub(crate) struct Sifted {
    /// The puzzles up to the last that was needed.
    pub(crate) summary: Summary,
    pub(crate) passed: u64,
    /// How many would have passed, but the notation cannot hold them.
    pub(crate) unwritten: u64,
}

impl Sieve {
    fn passes(&self, row: &Row) -> bool {
        let has_grade = || row.rating.as_ref().is_some_and(|r| self.grades.contains(&r.grade));
        row.status == Status::Unique && (self.grades.is_empty() || has_grade())
    }
}

impl Batch {
    /// Writes the puzzles that pass `sieve`, with their solutions and their input's extra columns.
    /// `refused` hears why the first that `writer` cannot hold was left out.
    pub(crate) fn filter(
        &self,
        feed: &Feed,
        sieve: &Sieve,
        writer: &Writer,
        out: &mut (impl Write + Send),
        refused: impl Fn(&str) + Sync,
    ) -> Result<Sifted, BatchError> {
        let batch = self.clone().with_rating(!sieve.grades.is_empty());
        let (start, with_columns) = (Instant::now(), OnceLock::new());
        let writer =
            || with_columns.get_or_init(|| writer.clone().with_columns(feed.extra_columns()));
        let (mut summary, mut passed, mut unwritten) = (Summary::default(), 0, 0);
        let mut needs_header = true;
        let ending = self.pipeline.map_records(
            feed,
            out,
            |halt| Examiner::new(&batch, halt),
            |examiner, file, mut record, text| {
                let (row, sample) = examiner.examine(file, &record);
                record.solution = row.solution;
                let written =
                    if sieve.passes(row) { writer().write(&record, text) } else { Ok(()) };
                let place = || format!("{} ({file}:{})", printable(&row.id, 40), row.line);
                (sample, written.err().map(|why| format!("{}: {why}", place())))
            },
            |(sample, refusal): (Sample, Option<String>), text, out| {
                if std::mem::take(&mut needs_header) {
                    let mut header = Vec::new();
                    writer().header(&mut header);
                    out.write_all(&header)?;
                }
                if sieve.count != Some(0) {
                    out.write_all(text)?;
                    summary.add(sample);
                    passed += u64::from(!text.is_empty());
                    unwritten += u64::from(refusal.is_some());
                    refusal.filter(|_| unwritten == 1).inspect(|why| refused(why));
                }
                let is_enough = sieve.count == Some(passed);
                Ok::<_, BatchError>(if is_enough {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                })
            },
        )?;
        Ok(Sifted { summary: self.conclude(summary, start, 0, ending), passed, unwritten })
    }
}
