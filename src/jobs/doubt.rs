//! What may lie behind a verdict other than `unique`, besides the puzzle: the way it was read.

use crate::format::Record;
use crate::{Limits, Solver, Status, Verdict};

/// Another reading gets no more guesses than this: it only earns a word of advice.
const MOST_GUESSES: u64 = 20_000;

/// What is suspect in how `record` was read, and any other reading of it that is unique; empty if neither.
pub(crate) fn doubts(record: &Record<'_>, solver: &mut dyn Solver, limits: &Limits) -> String {
    let rival = unique_reading(record, solver, limits).into_iter();
    let passed_over = Some(record.suspects()).filter(|text| !text.is_empty());
    rival.chain(passed_over).collect::<Vec<_>>().join("; ")
}

/// The advice to read `record` in another way, if that makes it unique.
pub(crate) fn unique_reading(
    record: &Record<'_>,
    solver: &mut dyn Solver,
    limits: &Limits,
) -> Option<String> {
    let (flag, _) = record.other_readings().into_iter().find(|(_, puzzle)| {
        let limits = limits.clone().with_max_solutions(2).with_max_guesses(MOST_GUESSES);
        Verdict::on(puzzle, solver, &limits).status() == Status::Unique
    })?;
    Some(format!("read with {flag}, it is unique"))
}
