//! Passing on the puzzles that are unique, and are wanted.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::ops::ControlFlow;
use std::time::Instant;

use super::check::Fingerprint;
use super::output::{Encoded, Encoder, PuzzleSink};
use super::solve::row_maker::RowMaker;
use super::solve::{Batch, BatchError};
use crate::Status;
use crate::format::{Feed, Record};
use crate::logic::{Conditions, Grade, Miss, Rating};
use crate::report::{Row, Sample, Summary};
use crate::support::sort;
use crate::support::text::printable;

/// How many of the puzzles that time out are named.
const NAMED_TIMEOUTS: u64 = 100;

/// Which of the unique puzzles to pass on.
pub(crate) struct Criteria {
    pub(crate) conditions: Conditions,
    /// The most to pass.
    pub(crate) count: Option<u64>,
    /// The most to pass of each grade.
    pub(crate) each: Option<u64>,
    /// Whether to pass only the first of the same puzzle.
    pub(crate) distinct: bool,
    /// Whether to write them easiest first.
    pub(crate) sorts: bool,
    /// Whether to rate them even if nothing above needs it.
    pub(crate) rates: bool,
}

/// Why a puzzle is not passed on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rejection {
    /// It is not unique, by the name of its status.
    Verdict(&'static str),
    /// It got no verdict, or no rating, in time.
    TimedOut,
    Missed(Miss),
    Duplicate,
    /// Its grade has enough.
    Surplus,
    /// The notation cannot hold it.
    Unwritten,
}

/// What came of filtering.
#[derive(Default)]
pub(crate) struct Filtered {
    /// The puzzles up to the last that was needed.
    pub(crate) summary: Summary,
    pub(crate) rejected: BTreeMap<Rejection, u64>,
    /// How many passed of each grade.
    pub(crate) grades: [u64; Grade::ALL.len()],
    passed: u64,
    seen: HashSet<Fingerprint>,
    /// The puzzles that wait to be sorted, each with its rating.
    held: Vec<(u32, Encoded, Box<[u8]>)>,
}

/// A puzzle that passes, unless earlier ones leave it no room.
struct Candidate {
    encoded: Encoded,
    rating: u32,
    fingerprint: Option<Fingerprint>,
}

/// A rejection, and what to tell of it.
type Rejected = (Rejection, Option<String>);

impl Criteria {
    fn judge(
        &self,
        row: &Row,
        mut record: Record,
        encoder: &Encoder,
        text: &mut Vec<u8>,
    ) -> Result<Candidate, Rejected> {
        let told = |why: &str| {
            Some(format!("{} ({}:{}): {why}", printable(&row.id, 40), row.file, row.line))
        };
        let rating = row.rating.as_ref();
        match row.status {
            Status::Timeout => return Err((Rejection::TimedOut, told("the search timed out"))),
            Status::Unique if self.needs_rating() && rating.is_none() => {
                return Err((Rejection::TimedOut, told("the rating timed out")));
            }
            Status::Unique => {}
            status => return Err((Rejection::Verdict(status.name()), None)),
        }
        if let Some(miss) = rating.and_then(|rating| self.conditions.miss(rating)) {
            return Err((Rejection::Missed(miss), None));
        }
        record.solution = row.solution;
        let encoded = encoder
            .encode_rated(&mut record, rating, text)
            .map_err(|why| (Rejection::Unwritten, told(&why.to_string())))?;
        let fingerprint =
            record.puzzle.as_ref().ok().filter(|_| self.distinct).map(Fingerprint::of);
        Ok(Candidate { encoded, rating: rating.map_or(0, Rating::hundredths), fingerprint })
    }

    fn needs_rating(&self) -> bool {
        self.rates || self.sorts || self.each.is_some() || self.conditions.need_rating()
    }

    /// The grades that have fewer than `each`, and how many they have.
    pub(crate) fn shortfalls(&self, filtered: &Filtered) -> Vec<(Grade, u64)> {
        let counts = self.conditions.possible_grades().into_iter();
        let counts = counts.map(|grade| (grade, filtered.grades[grade as usize]));
        counts.filter(|&(_, count)| Some(count) < self.each).collect()
    }

    fn is_full(&self, filtered: &Filtered) -> bool {
        self.count == Some(filtered.passed)
            || self.each.is_some() && self.shortfalls(filtered).is_empty()
    }
}

impl Filtered {
    /// How many were rejected for this reason.
    pub(crate) fn count(&self, why: Rejection) -> u64 {
        self.rejected.get(&why).copied().unwrap_or(0)
    }

    /// Counts `candidate` in, if there is room for it. Only those that pass are remembered.
    fn admit(
        &mut self,
        criteria: &Criteria,
        new: Candidate,
        grade: Option<Grade>,
    ) -> Result<Candidate, Rejected> {
        if new.fingerprint.is_some_and(|puzzle| self.seen.contains(&puzzle)) {
            return Err((Rejection::Duplicate, None));
        } else if let Some(grade) = grade {
            if criteria.each == Some(self.grades[grade as usize]) {
                return Err((Rejection::Surplus, None));
            }
            self.grades[grade as usize] += 1;
        }
        self.seen.extend(new.fingerprint);
        self.passed += 1;
        Ok(new)
    }

    fn write_held(&mut self, sink: &mut PuzzleSink) -> io::Result<()> {
        sort::by_key(&mut self.held, |(rating, puzzle, _)| (puzzle.list(), *rating));
        self.held.drain(..).try_for_each(|(_, puzzle, text)| sink.push(puzzle, &text))
    }
}

impl Batch {
    /// Writes the puzzles that pass `criteria`, with their solutions. `left_out` hears of the first
    /// ones that time out, and of the first that the notation cannot hold.
    pub(crate) fn filter(
        &self,
        feed: &Feed,
        criteria: &Criteria,
        sink: &mut PuzzleSink,
        left_out: impl Fn(&str) + Sync,
    ) -> Result<Filtered, BatchError> {
        let batch = self.clone().with_rating(criteria.needs_rating());
        let (start, encoder, mut filtered) = (Instant::now(), sink.encoder(), Filtered::default());
        let flow = |filtered: &Filtered| match criteria.is_full(filtered) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        let ending = self.pipeline.map_records(
            feed,
            sink,
            |halt| RowMaker::new(&batch, halt),
            |row_maker, file, record, text| {
                let (row, mut sample) = row_maker.row_of(file, &record);
                if std::mem::take(&mut sample.rating_timed_out) {
                    sample.status = Status::Timeout;
                }
                (sample, criteria.judge(row, record, &encoder, text))
            },
            |(sample, judged): (Sample, Result<Candidate, Rejected>), text, sink| {
                if flow(&filtered).is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                match judged.and_then(|new| filtered.admit(criteria, new, sample.grade)) {
                    Ok(new) if criteria.sorts => {
                        filtered.held.push((new.rating, new.encoded, text.into()))
                    }
                    Ok(new) => sink.push(new.encoded, text)?,
                    Err((why, told)) => {
                        let most = if why == Rejection::TimedOut { NAMED_TIMEOUTS } else { 1 };
                        if let Some(told) = told
                            && filtered.count(why) < most
                        {
                            left_out(&told);
                        }
                        *filtered.rejected.entry(why).or_default() += 1;
                    }
                }
                filtered.summary.add(sample);
                Ok::<_, BatchError>(flow(&filtered))
            },
        );
        filtered.write_held(sink)?;
        filtered.summary = self.conclude(filtered.summary, start, 0, ending?);
        Ok(filtered)
    }
}
