//! The `repair` command.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::Exit;
use super::check::push_csv_row;
use super::common::{self, Inputs, ProgressBar, PuzzleOutput, Threads, Timeout};
use crate::format::{Record, Writer};
use crate::pipeline::Output;
use crate::repair::{Allowed, Remark, Repairer};
use crate::text::{counted, grouped, one_line};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// The changes that may be made to a puzzle with several solutions
    #[arg(long, value_name = "CHANGES", value_delimiter = ',', default_value = "split,move,given")]
    allow: Vec<Allow>,

    /// Say what changed in this CSV file, and not on standard error
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,

    #[command(flatten)]
    output: PuzzleOutput,

    #[command(flatten)]
    timeout: Timeout,

    #[command(flatten)]
    threads: Threads,

    /// Print only the puzzles that could not be repaired
    #[arg(short, long)]
    quiet: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Allow {
    /// Split a cage in two
    Split,
    /// Move a cell to a neighbouring cage
    Move,
    /// Add a given
    Given,
}

/// A puzzle that was not good as it came.
struct Faulty {
    id: String,
    file: String,
    line: u64,
    remark: Remark,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let mut allowed = Allowed::NONE;
    [allowed.split, allowed.move_cell, allowed.given] =
        [Allow::Split, Allow::Move, Allow::Given].map(|change| args.allow.contains(&change));
    let feed = args.inputs.feed()?;
    let plain_writer = args.output.writer()?;
    let mut out = args.output.out.open(feed.paths())?;
    let report = args
        .report
        .as_deref()
        .map(|path| Output::new(Some(path), feed.paths().chain(args.output.out.path())));
    let mut log = Log { report: report.transpose()?, quiet: args.quiet, ..Log::default() };
    // The columns of standard input are known only once it has been read from.
    let writer = OnceLock::new();
    let writer = || writer.get_or_init(|| plain_writer.clone().with_columns(feed.extra_columns()));

    let bar = ProgressBar::new(args.quiet || args.output.out.is_terminal());
    args.threads.pipeline().with_progress(bar.updater()).map_records(
        &feed,
        &mut out,
        |halt| (Repairer::new(allowed), args.timeout.limits().with_cancel(Arc::clone(halt))),
        |(repairer, limits), file, mut record, text| {
            let remark = repairer.repair_record(&mut record, limits);
            let remark = written(writer(), &record, remark, text)?;
            let (id, file) = (record.id().into_owned(), file.to_owned());
            Some(Faulty { id, file, line: record.line, remark })
        },
        |faulty, text, out| {
            if log.total() == 0 {
                let mut header = Vec::new();
                writer().header(&mut header);
                out.write_all(&header)?;
            }
            out.write_all(text)?;
            log.add(faulty)?;
            anyhow::Ok(ControlFlow::Continue(()))
        },
    )?;
    drop(bar);
    out.finish()?;
    log.finish()
}

/// Writes `record`, or adds to the remark that the notation cannot hold it.
fn written(
    writer: &Writer,
    record: &Record,
    remark: Option<Remark>,
    text: &mut Vec<u8>,
) -> Option<Remark> {
    let Err(error) = writer.write_any(record, text) else { return remark };
    let (status, before) = remark.map_or((crate::Status::Unique, String::new()), |remark| {
        (remark.status, remark.message + "; ")
    });
    Some(Remark::unrepaired(status, format!("{before}left out of the output: {error}")))
}

/// Says what changed, and keeps count.
#[derive(Default)]
struct Log {
    report: Option<Output>,
    quiet: bool,
    good: u64,
    repaired: u64,
    unrepaired: u64,
    changes: u64,
}

impl Log {
    fn total(&self) -> u64 {
        self.good + self.repaired + self.unrepaired
    }

    fn add(&mut self, faulty: Option<Faulty>) -> anyhow::Result<()> {
        if let Some(report) =
            self.report.as_mut().filter(|_| self.good + self.repaired + self.unrepaired == 0)
        {
            report.write_all(b"id,file,line,status,repaired,changes,message\n")?;
        }
        let Some(Faulty { id, file, line, remark }) = faulty else {
            self.good += 1;
            return Ok(());
        };
        let Remark { status, repaired, changes, message } = remark;
        *if repaired { &mut self.repaired } else { &mut self.unrepaired } += 1;
        self.changes += changes as u64;
        if let Some(report) = &mut self.report {
            let mut row = Vec::new();
            let [line, repaired, changes] =
                [line.to_string(), repaired.to_string(), changes.to_string()];
            push_csv_row(
                &mut row,
                &[&id, &file, &line, status.name(), &repaired, &changes, &message],
            );
            report.write_all(&row)?;
        } else if !(self.quiet && repaired) {
            let result = if repaired { "repaired" } else { "not repaired" };
            common::note(one_line(&format!("{file}:{line}: {id}: {status}, {result}: {message}")));
        }
        Ok(())
    }

    fn finish(mut self) -> anyhow::Result<Exit> {
        self.report.take().map(Output::finish).transpose()?;
        if !self.quiet {
            let [good, repaired, unrepaired] =
                [self.good, self.repaired, self.unrepaired].map(|n| grouped(n as f64));
            let changes = counted(self.changes, "change");
            common::note(format_args!(
                "{}: {good} good, {repaired} repaired with {changes}, {unrepaired} not repaired",
                counted(self.total(), "puzzle")
            ));
        }
        Ok(common::exit(self.unrepaired > 0))
    }
}
