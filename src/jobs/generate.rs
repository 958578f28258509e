//! Making a collection: so many puzzles of each grade.

use super::output::PuzzleSink;
use crate::format::Record;
use crate::generate::{self, Generated, Options};
use crate::logic::{Conditions, Grade};
use crate::support::pipeline::Pipeline;

/// How many puzzles to make.
#[derive(Clone, Copy)]
pub(crate) enum Amount {
    InAll(u64),
    OfEachGrade(u64),
}

impl Amount {
    /// Each grade to make, easiest first, and how many of it.
    fn shares(self, conditions: &Conditions) -> Vec<(Option<Grade>, u64)> {
        let grades = conditions.possible_grades();
        let (share, spare) = match self {
            Self::InAll(count) if conditions.grades.is_empty() => return vec![(None, count)],
            Self::InAll(count) => (count / grades.len() as u64, count % grades.len() as u64),
            Self::OfEachGrade(count) => (count, 0),
        };
        (0..)
            .zip(grades)
            .map(|(place, grade)| (Some(grade), share + u64::from(place < spare)))
            .collect()
    }
}

/// Writes puzzles of `seed` that meet `options` and `conditions`.
pub(crate) fn generate(
    options: &Options,
    conditions: &Conditions,
    amount: Amount,
    seed: u64,
    pipeline: &Pipeline,
    sink: &mut PuzzleSink,
) -> anyhow::Result<()> {
    let encoder = sink.encoder();
    for (grade, count) in amount.shares(conditions) {
        let options = options.clone().with_grade(grade).with_demands(conditions.demands);
        let write = |puzzle: Generated, sink: &mut PuzzleSink| {
            let mut text = Vec::new();
            let encoded = encoder.encode(&puzzle.into(), &mut text)?;
            anyhow::Ok(sink.push(encoded, &text)?)
        };
        let count = if pipeline.is_cancelled() { 0 } else { count };
        generate::run(pipeline, &options, seed, count, sink, write)?;
    }
    Ok(())
}

/// The record that the command writes: its id is `sSEED-NUMBER` or `sSEED-GRADE-NUMBER`, and its
/// label the grade.
impl From<Generated> for Record<'_> {
    fn from(made: Generated) -> Self {
        let mut record = Record::new(made.puzzle);
        let grade = made.grade.map(|grade| format!("{grade}-")).unwrap_or_default();
        record.id = Some(format!("s{}-{grade}{}", made.seed, made.number).into());
        record.label = made.grade.map_or("", Grade::name).into();
        record.solution = Some(made.solution);
        record
    }
}
