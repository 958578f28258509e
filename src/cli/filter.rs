//! The `filter` command.

use super::Exit;
use super::common::{self, Inputs, ProgressBar, PuzzleOutput, Threads, Timeout, batch_error, note};
use crate::batch::{Batch, Sieve};
use crate::logic::Grade;
use crate::output::PuzzleSink;
use crate::pipeline::Feed;
use crate::text::counted;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// Pass only these grades
    #[arg(long, value_name = "G", value_delimiter = ',', value_parser = common::choice::<Grade>())]
    grade: Vec<Grade>,

    /// Stop once this many have passed
    #[arg(long, value_name = "N")]
    count: Option<u64>,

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
    let feed = args.inputs.feed(args.quiet)?;
    let mut sink = args.output.sink_for(&feed)?;
    let exit = filter(&args, &feed, &mut sink);
    args.output.finish(sink, exit)
}

fn filter(args: &Args, feed: &Feed, sink: &mut PuzzleSink) -> anyhow::Result<Exit> {
    let bar = ProgressBar::new(args.quiet || args.output.out.is_terminal());
    let batch = Batch::on(args.threads.pipeline().with_progress(bar.updater()))
        .with_limits(args.timeout.limits().with_cancel(common::interrupt_flag()));
    let sieve = Sieve { grades: args.grade.clone(), count: args.count };
    let refused = |why: &str| note(format_args!("warning: left out {why}"));
    let sifted = batch.filter(feed, &sieve, sink, refused).map_err(batch_error)?;
    drop(bar);

    if !args.quiet {
        note(&sifted.summary);
        let of = args.count.filter(|&count| count > sink.written());
        let short = of.map(|count| format!(", of the {count} asked for")).unwrap_or_default();
        note(format_args!("Passed on {}{short}.", counted(sink.written(), "puzzle")));
    }
    if sifted.timed_out > 0 {
        let puzzles = counted(sifted.timed_out, "puzzle");
        note(format_args!("warning: {puzzles} timed out; raise --timeout, or set it to 0"));
    }
    if sifted.unwritten > 0 {
        let (puzzles, format) = (counted(sifted.unwritten, "unique puzzle"), args.output.format());
        note(format_args!("warning: {puzzles} could not be written as {format}"));
    }
    Ok(common::exit(sifted.unwritten > 0))
}
