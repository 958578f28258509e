//! The little that a summary needs of each row.

use std::fmt;

use super::row::{COUNT_TIMED_OUT, RATING_TIMED_OUT, WRONG_SOLUTION};
use super::{CageParts, Cause, REPEAT_IN_CAGE, Row};
use crate::Status;
use crate::logic::Grade;
use crate::support::text::printable;

/// How many of the slowest puzzles a summary names.
pub(super) const SLOWEST: usize = 5;

/// A row's figures, small enough to pass from the workers for every row.
#[derive(Debug)]
pub(crate) struct Sample {
    pub(crate) status: Status,
    pub(crate) grade: Option<Grade>,
    pub(super) cause: Option<Cause>,
    /// For a killer with several solutions.
    pub(crate) cage_parts: Option<Box<CageParts>>,
    pub(super) has_wrong_solution: bool,
    pub(super) has_repeat_in_cage: bool,
    pub(crate) rating_timed_out: bool,
    pub(super) count_timed_out: bool,
    pub(super) nanos: u64,
    pub(super) guesses: u64,
    /// Present if the summary may want to name the row.
    pub(super) mention: Option<Box<Mention>>,
}

impl Sample {
    /// The sample of a row with no grade, cause or figures yet.
    #[inline]
    pub(super) fn new(status: Status, message: &str) -> Self {
        Self {
            status,
            grade: None,
            cause: None,
            cage_parts: None,
            // Where no grid fits, it is the clues that are wrong.
            has_wrong_solution: message.starts_with(WRONG_SOLUTION) && status != Status::Unsolvable,
            has_repeat_in_cage: message.starts_with(REPEAT_IN_CAGE),
            rating_timed_out: message.ends_with(RATING_TIMED_OUT),
            count_timed_out: message.ends_with(COUNT_TIMED_OUT),
            nanos: 0,
            guesses: 0,
            mention: None,
        }
    }
}

/// A row that a summary names. It prints as its id and place, in [`Mention::WIDTH`] characters.
#[derive(Clone, Debug)]
pub(super) struct Mention {
    pub(super) id: String,
    pub(super) file: String,
    pub(super) line: u64,
    pub(super) nanos: u64,
    pub(super) message: String,
}

impl Mention {
    const WIDTH: usize = 60;
}

impl fmt::Display for Mention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let id = printable(&self.id, Self::WIDTH / 2);
        if self.file.is_empty() {
            return f.write_str(&id);
        }
        // The end of a path says more than its start.
        let room = Self::WIDTH - id.chars().count() - " (…)".chars().count();
        let backwards: String = format!("{}:{}", self.file, self.line).chars().rev().collect();
        write!(f, "{id} ({})", printable(&backwards, room).chars().rev().collect::<String>())
    }
}

/// Takes samples of a series of rows, and copies the text of only the few that may be named.
#[derive(Debug, Default)]
pub(crate) struct Sampler {
    /// The longest times so far, least first.
    slowest: [u64; SLOWEST],
    has_seen_invalid: bool,
}

impl Sampler {
    #[inline]
    pub(crate) fn sample(&mut self, row: &Row) -> Sample {
        let nanos = row.nanos();
        let mention = self.is_notable(row.status, nanos).then(|| {
            let (id, file, message) = (row.id.clone(), row.file.clone(), row.message.clone());
            Box::new(Mention { id, file, line: row.line, nanos, message })
        });
        Sample {
            grade: row.rating.as_ref().map(|rating| rating.grade),
            cause: row.cause,
            nanos,
            guesses: row.guesses,
            mention,
            ..Sample::new(row.status, &row.message)
        }
    }

    #[inline]
    pub(super) fn is_notable(&mut self, status: Status, nanos: u64) -> bool {
        if status == Status::Invalid {
            return !std::mem::replace(&mut self.has_seen_invalid, true);
        }
        let is_slow = nanos > self.slowest[0];
        if is_slow {
            self.slowest[0] = nanos;
            self.slowest.sort_unstable();
        }
        is_slow
    }
}
