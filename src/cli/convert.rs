//! The `convert` command.

use std::ops::ControlFlow;

use super::Exit;
use super::common::{self, Inputs, ProgressBar, PuzzleOutput, Threads, note};
use crate::output::PuzzleSink;
use crate::pipeline::Feed;
use crate::text::one_line;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Written: csv, jsonl, lines, jsudoku, iss, solo, sumocue, fpuzzles, sudokupad, json, json-index, \
dimacs, minizinc.
Also read: grid, cage-list, cage-map, shorthand, sudokuwiki, dailykiller, \
opensudoku, hodoku, dzn, sudokumaker.

A puzzle that is invalid, or that the notation cannot hold, is named on standard error and left \
out; the exit code is then 1.")]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    output: PuzzleOutput,
    #[command(flatten)]
    threads: Threads,

    /// Do not name what is passed over in the input
    #[arg(short, long)]
    quiet: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let feed = args.inputs.feed(args.quiet)?;
    let mut sink = args.output.sink_for(&feed)?;
    let exit = convert(&args, &feed, &mut sink);
    args.output.finish(sink, exit)
}

fn convert(args: &Args, feed: &Feed, sink: &mut PuzzleSink) -> anyhow::Result<Exit> {
    let bar = ProgressBar::new(args.output.out.is_terminal());
    let (encoder, mut refused) = (sink.encoder(), 0_u64);
    args.threads.pipeline().with_progress(bar.updater()).map_records(
        feed,
        sink,
        |_| (),
        |(), file, record, text| {
            let encoded = encoder.encode(&record, text);
            encoded.map_err(|why| format!("{file}:{}: puzzle {}: {why}", record.line, record.id()))
        },
        |encoded, text, sink| {
            match encoded {
                Ok(puzzle) => sink.push(puzzle, text)?,
                Err(why) => {
                    note(one_line(&why));
                    sink.skip();
                    refused += 1;
                }
            }
            anyhow::Ok(ControlFlow::Continue(()))
        },
    )?;
    if refused > 0 {
        note(format_args!("{} converted, {refused} left out", sink.written()));
    }
    Ok(common::exit(refused > 0))
}
