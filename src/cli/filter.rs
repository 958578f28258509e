//! The `filter` command.

use super::common::ending::Exit;
use super::common::{
    self, ConditionArgs, Inputs, ProgressBar, PuzzleOutput, Threads, Timeout, batch_error, note,
};
use crate::Status;
use crate::format::Feed;
use crate::jobs::filter::{Criteria, Filtered, Rejection};
use crate::jobs::output::PuzzleSink;
use crate::jobs::solve::Batch;
use crate::support::text::{and, counted, with_commas};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    conditions: ConditionArgs,

    /// Stop once this many have passed; exit 1 if fewer do
    #[arg(long, value_name = "N")]
    count: Option<u64>,

    /// Take the first N of each grade asked for; exit 1 if one falls short
    #[arg(long, value_name = "N", conflicts_with = "count")]
    each: Option<u64>,

    /// Drop a puzzle that repeats an earlier one, even rotated, reflected or relabelled
    #[arg(long)]
    distinct: bool,

    /// Write those that passed easiest first
    #[arg(long, value_name = "KEY", value_parser = ["rating"])]
    sort: Option<String>,

    /// Add each puzzle's rating, grade and techniques
    #[arg(long)]
    rate: bool,

    #[command(flatten)]
    output: PuzzleOutput,

    #[command(flatten)]
    timeout: Timeout,

    #[command(flatten)]
    threads: Threads,

    /// Show no progress and no summary
    #[arg(short, long)]
    quiet: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let Args { count, each, distinct, rate: rates, .. } = args;
    let (conditions, sorts) = (args.conditions.conditions()?, args.sort.is_some());
    let criteria = Criteria { conditions, count, each, distinct, sorts, rates };
    let feed = args.inputs.feed(args.quiet)?;
    let mut sink = args.output.rated_sink_for(&feed, rates)?;
    let exit = filter(&args, &criteria, &feed, &mut sink);
    args.output.finish(sink, exit)
}

fn filter(
    args: &Args,
    criteria: &Criteria,
    feed: &Feed,
    sink: &mut PuzzleSink,
) -> anyhow::Result<Exit> {
    let bar = ProgressBar::new(args.quiet || args.output.out.is_terminal());
    let batch = Batch::on(args.threads.pipeline().with_progress(bar.updater()))
        .with_limits(args.timeout.limits().with_cancel(common::interrupt_flag()));
    let refused = |why: &str| note(format_args!("warning: left out {why}"));
    let filtered = batch.filter(feed, criteria, sink, refused).map_err(batch_error)?;
    drop(bar);

    if !args.quiet {
        note(&filtered.summary);
        let passed = counted(sink.written(), "puzzle");
        common::note_wrapped(&format!("Passed on {passed}.{}", rejections(criteria, &filtered)));
    }
    let [timed_out, unwritten, failed] =
        [Rejection::TimedOut, Rejection::Unwritten, Rejection::Verdict(Status::Error.name())]
            .map(|it| filtered.count(it));
    let mut undone = Vec::new();
    if timed_out > 0 {
        let puzzles = counted(timed_out, "puzzle");
        undone.push(format!("{puzzles} timed out; raise --timeout, or set it to 0"));
    }
    if failed > 0 {
        undone.push(format!("the solver failed on {}", counted(failed, "puzzle")));
    }
    if unwritten > 0 {
        let (puzzles, format) = (counted(unwritten, "unique puzzle"), args.output.format());
        undone.push(format!("{puzzles} could not be written as {format}"));
    }
    if let Some(count) = args.count.filter(|&count| count > sink.written()) {
        undone.push(format!("found only {}, of the {count} asked for", sink.written()));
    }
    let short = criteria.shortfalls(&filtered);
    if let Some(each) = args.each.filter(|_| !short.is_empty()) {
        let counts = and(short.iter().map(|(grade, count)| format!("{count} {grade}")));
        undone.push(format!("found only {counts}, of the {each} of each asked for"));
    }
    undone.iter().for_each(|what| note(format_args!("warning: {what}")));
    Ok(common::exit(!undone.is_empty()))
}

/// A sentence on how many were rejected and why, after a space; empty if none was.
fn rejections(criteria: &Criteria, filtered: &Filtered) -> String {
    let reasons = filtered.rejected.iter().map(|(&why, &count)| {
        let why = match why {
            Rejection::Verdict(status) => status,
            Rejection::TimedOut => "timed out",
            Rejection::Missed(miss) => &criteria.conditions.describe(miss),
            Rejection::Duplicate => "duplicate",
            Rejection::Surplus => "of a grade that had enough",
            Rejection::Unwritten => "not written",
        };
        format!("{} {why}", with_commas(count as f64))
    });
    match filtered.rejected.values().sum::<u64>() {
        0 => String::new(),
        all => {
            format!(
                " Rejected {}: {}.",
                with_commas(all as f64),
                Vec::from_iter(reasons).join("; ")
            )
        }
    }
}
