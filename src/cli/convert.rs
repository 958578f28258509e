//! The `convert` command.

use super::common::ending::Exit;
use super::common::{self, Inputs, ProgressBar, PuzzleOutput, Threads, note, note_line};
use crate::jobs::convert::convert;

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

    /// Do not list the input's unused columns and keys
    #[arg(short, long)]
    quiet: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let feed = args.inputs.feed(args.quiet)?;
    let mut sink = args.output.sink_for(&feed)?;
    let bar = ProgressBar::new(args.output.out.is_terminal());
    let pipeline = args.threads.pipeline().with_progress(bar.updater());
    let exit = convert(&pipeline, &feed, &mut sink, note_line).map(|refused| {
        if refused > 0 {
            note(format_args!("{} converted, {refused} left out", sink.written()));
        }
        common::exit(refused > 0)
    });
    drop(bar);
    args.output.finish(sink, exit)
}
