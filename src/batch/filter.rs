//! Passing on the puzzles that are unique.

use std::ops::ControlFlow;
use std::time::Instant;

use super::examiner::Examiner;
use super::{Batch, BatchError};
use crate::Status;
use crate::logic::Grade;
use crate::output::{Encoded, PuzzleSink};
use crate::pipeline::Feed;
use crate::report::{Row, Sample, Summary};
use crate::text::printable;

/// How many of the puzzles that time out are named.
const NAMED_TIMEOUTS: u64 = 100;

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
    /// How many got no verdict, or no grade, in time.
    pub(crate) timed_out: u64,
    /// How many would have passed, but the notation cannot hold them.
    pub(crate) unwritten: u64,
}

impl Sieve {
    fn passes(&self, row: &Row) -> bool {
        let has_grade = || row.rating.as_ref().is_some_and(|r| self.grades.contains(&r.grade));
        row.status == Status::Unique && (self.grades.is_empty() || has_grade())
    }
}

/// What becomes of one record.
enum Fate {
    Rejected,
    Passed(Encoded),
    /// Which puzzle it is, and what timed out.
    TimedOut(String),
    /// Which puzzle it is, and why the notation cannot hold it.
    Unwritten(String),
}

impl Batch {
    /// Writes the puzzles that pass `sieve`, with their solutions. `left_out` hears of the first
    /// ones that time out, and of the first that the notation cannot hold.
    pub(crate) fn filter(
        &self,
        feed: &Feed,
        sieve: &Sieve,
        sink: &mut PuzzleSink,
        left_out: impl Fn(&str) + Sync,
    ) -> Result<Sifted, BatchError> {
        let batch = self.clone().with_rating(!sieve.grades.is_empty());
        let (start, encoder) = (Instant::now(), sink.encoder());
        let (mut summary, mut timed_out, mut unwritten) = (Summary::default(), 0, 0);
        let ending = self.pipeline.map_records(
            feed,
            sink,
            |halt| Examiner::new(&batch, halt),
            |examiner, file, mut record, text| {
                let (row, mut sample) = examiner.examine(file, &record);
                let place = || format!("{} ({file}:{})", printable(&row.id, 40), row.line);
                record.solution = row.solution;
                let fate = if row.status == Status::Timeout {
                    Fate::TimedOut(format!("{}: the search timed out", place()))
                } else if std::mem::take(&mut sample.rating_timed_out) {
                    sample.status = Status::Timeout;
                    Fate::TimedOut(format!("{}: the rating timed out", place()))
                } else if sieve.passes(row) {
                    let unwritten = |why| Fate::Unwritten(format!("{}: {why}", place()));
                    encoder.encode(&record, text).map_or_else(unwritten, Fate::Passed)
                } else {
                    Fate::Rejected
                };
                (sample, fate)
            },
            |(sample, fate): (Sample, Fate), text, sink| {
                if sieve.count == Some(0) {
                    return Ok(ControlFlow::Break(()));
                }
                summary.add(sample);
                let tell = |count: &mut u64, most, why: String| {
                    *count += 1;
                    if *count <= most {
                        left_out(&why);
                    }
                };
                match fate {
                    Fate::Rejected => {}
                    Fate::Passed(puzzle) => sink.push(puzzle, text)?,
                    Fate::TimedOut(why) => tell(&mut timed_out, NAMED_TIMEOUTS, why),
                    Fate::Unwritten(why) => tell(&mut unwritten, 1, why),
                }
                Ok::<_, BatchError>(match sieve.count == Some(sink.written()) {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                })
            },
        )?;
        Ok(Sifted { summary: self.conclude(summary, start, 0, ending), timed_out, unwritten })
    }
}
