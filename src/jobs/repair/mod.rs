//! Repairing a collection, and keeping a log of what changed.

mod record;

use std::io::Write;
use std::ops::ControlFlow;
use std::sync::Arc;

use record::{Remark, repair_record};
use serde::Serialize;

use super::output::{Output, PuzzleSink};
use crate::format::{Feed, WriteError};
use crate::repair::{Allowed, Repairer};
use crate::report::table::{self, Text};
use crate::support::pipeline::Pipeline;
use crate::{Limits, Status};

/// A puzzle that was not good as it came.
struct Faulty {
    id: String,
    file: String,
    line: u64,
    remark: Remark,
}

/// A row of `--report`.
#[derive(Default, Serialize)]
struct Row<'a> {
    id: Text<'a>,
    file: Text<'a>,
    line: u64,
    status: &'a str,
    repaired: bool,
    changes: usize,
    message: Text<'a>,
}

/// Writes each puzzle of `feed`, repaired if it can be, and adds it to `log`.
pub(crate) fn repair(
    allowed: Allowed,
    limits: &Limits,
    pipeline: &Pipeline,
    feed: &Feed,
    sink: &mut PuzzleSink,
    log: &mut Log,
) -> anyhow::Result<()> {
    let encoder = sink.encoder();
    pipeline.map_records(
        feed,
        sink,
        |halt| (Repairer::new(allowed), limits.clone().with_cancel(Arc::clone(halt))),
        |(repairer, limits), file, mut record, text| {
            repairer.allowed = allowed.and(encoder.room(&record));
            let is_confined = repairer.allowed != allowed;
            let mut remark = repair_record(repairer, &mut record, limits);
            if let Some(Remark { status: Status::Multiple, repaired: false, message, .. }) =
                remark.as_mut().filter(|_| is_confined)
            {
                *message +=
                    "; its JSON has no place for the other changes, but `--to json-index` has";
            }
            let is_changed = remark.as_ref().is_some_and(|it| it.repaired && it.changes > 0);
            let encoded = match is_changed {
                true => encoder.encode_changed(&mut record, limits, text),
                false => encoder.encode_any(&record, text),
            };
            let (encoded, remark) = match encoded {
                Ok(encoded) => (Some(encoded), remark),
                Err(error) => (None, Some(left_out(remark, &error))),
            };
            let faulty = remark.map(|remark| {
                let (id, file) = (record.id().into_owned(), file.to_owned());
                Faulty { id, file, line: record.line, remark }
            });
            (encoded, faulty)
        },
        |(encoded, faulty), text, sink| {
            if let Some(puzzle) = encoded {
                sink.push(puzzle, text)?;
            }
            log.add(faulty)?;
            anyhow::Ok(ControlFlow::Continue(()))
        },
    )?;
    // The report is on disk before the puzzles replace anything, and is named after them.
    log.report.as_mut().map(Output::flush).transpose()?;
    Ok(())
}

/// Adds to `remark` that the notation cannot hold the puzzle.
fn left_out(remark: Option<Remark>, error: &WriteError) -> Remark {
    let (status, before) = remark
        .map_or((Status::Unique, String::new()), |remark| (remark.status, remark.message + "; "));
    Remark::unrepaired(status, format!("{before}left out of the output: {error}"))
}

/// Says what changed, and keeps count.
pub(crate) struct Log {
    report: Option<Output>,
    /// Without a report, hears of each faulty puzzle, and whether it was repaired.
    tell: fn(&str, bool),
    pub(crate) good: u64,
    pub(crate) repaired: u64,
    pub(crate) unrepaired: u64,
    pub(crate) changes: u64,
}

impl Log {
    pub(crate) fn new(report: Option<Output>, tell: fn(&str, bool)) -> Self {
        Self { report, tell, good: 0, repaired: 0, unrepaired: 0, changes: 0 }
    }

    pub(crate) fn total(&self) -> u64 {
        self.good + self.repaired + self.unrepaired
    }

    fn add(&mut self, faulty: Option<Faulty>) -> anyhow::Result<()> {
        let is_first = self.total() == 0;
        if let Some(report) = self.report.as_mut().filter(|_| is_first) {
            report.write_all(&table::header::<Row>())?;
        }
        let Some(Faulty { id, file, line, remark }) = faulty else {
            self.good += 1;
            return Ok(());
        };
        let Remark { status, repaired, changes, message } = remark;
        *if repaired { &mut self.repaired } else { &mut self.unrepaired } += 1;
        self.changes += changes as u64;
        if let Some(report) = &mut self.report {
            let [id, file, message] = [&id, &file, &message].map(|text| Text(text));
            let row = Row { id, file, line, status: status.name(), repaired, changes, message };
            report.write_all(&table::line(&row))?;
        } else {
            let result = if repaired { "repaired" } else { "not repaired" };
            (self.tell)(&format!("{file}:{line}: {id}: {status}, {result}: {message}"), repaired);
        }
        Ok(())
    }

    /// Gives the report its name, if any puzzle came.
    pub(crate) fn finish(&mut self) -> std::io::Result<()> {
        self.report.take().filter(|_| self.total() > 0).map_or(Ok(()), Output::finish)
    }
}
