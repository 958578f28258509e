//! The `repair` command.

use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::common::ending::Exit;
use super::common::{self, Inputs, ProgressBar, PuzzleOutput, Threads, Timeout, note_line};
use crate::format::Feed;
use crate::jobs::output::{Kind, Output, PuzzleSink};
use crate::jobs::repair::{Log, repair};
use crate::repair::Allowed;
use crate::support::text::{counted, with_commas};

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

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let feed = args.inputs.feed(args.quiet)?;
    let mut sink = args.output.sink_for(&feed)?;
    let report =
        args.report.as_deref().map(|path| open_report(&args, path, &feed, &sink)).transpose()?;
    let mut log = match args.quiet {
        true => Log::new(report, |line, repaired| {
            if !repaired {
                note_line(line)
            }
        }),
        false => Log::new(report, |line, _| note_line(line)),
    };
    let mut allowed = Allowed::NONE;
    [allowed.split, allowed.move_cell, allowed.given] =
        [Allow::Split, Allow::Move, Allow::Given].map(|change| args.allow.contains(&change));
    let bar = ProgressBar::new(args.quiet || args.output.out.is_terminal());
    let pipeline = args.threads.pipeline().with_progress(bar.updater());
    let done = repair(allowed, &args.timeout.limits(), &pipeline, &feed, &mut sink, &mut log);
    drop(bar);

    let exit = args.output.finish(sink, done.map(|()| common::exit(log.unrepaired > 0)))?;
    log.finish()?;
    if !args.quiet {
        let [good, repaired, unrepaired] =
            [log.good, log.repaired, log.unrepaired].map(|n| with_commas(n as f64));
        let (puzzles, changes) = (counted(log.total(), "puzzle"), counted(log.changes, "change"));
        common::note(format_args!(
            "{puzzles}: {good} good, {repaired} repaired with {changes}, {unrepaired} not repaired"
        ));
    }
    Ok(exit)
}

fn open_report(args: &Args, path: &Path, feed: &Feed, sink: &PuzzleSink) -> anyhow::Result<Output> {
    common::check_name(Some(path), |kind| kind == "csv", false, "end the name in .csv")?;
    let report =
        Output::new(Some(path), Kind::Repairs, &args.output.out.force.guard().reading(feed))?;
    let name = path.display();
    ensure!(!report.is_same_as(sink.output()), "{name} cannot be both -o and --report");
    Ok(report)
}
