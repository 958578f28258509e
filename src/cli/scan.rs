//! The `scan` command.

use std::path::PathBuf;

use super::common::ending::Exit;
use super::common::{self, ProgressBar, PuzzleOutput, Threads, note, note_line};
use crate::jobs::scan::{Entries, Scanned, Scanning, pictures};
use crate::scan::Corners;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// JPEG, PNG or WebP pictures, folders of them, or - for standard input
    #[arg(value_name = "IMAGE", required = true)]
    images: Vec<PathBuf>,

    #[command(flatten)]
    output: PuzzleOutput,

    /// Which of a player's digits to write among the givens, unless it breaks the solution
    #[arg(long, value_name = "WHICH", default_value = "typed")]
    entries: Entries,

    /// Where the grid is, if it is missed: X,Y for each corner in turn, as fractions of the
    /// picture's width and height
    #[arg(long, value_name = "X,Y,...", value_parser = parse_corners, allow_hyphen_values = true)]
    corners: Option<Corners>,

    #[command(flatten)]
    threads: Threads,
}

fn parse_corners(text: &str) -> Result<Corners, String> {
    let words = text.split([',', ' ']).filter(|word| !word.is_empty());
    let fraction = |word: &str| word.parse().ok().filter(|x| (-0.5..=1.5).contains(x));
    let numbers: Vec<f32> = words.map(fraction).collect::<Option<_>>().unwrap_or_default();
    let corners = numbers.as_chunks().0.try_into().ok().filter(|_| numbers.len() == 8);
    corners
        .ok_or_else(|| "give eight fractions, such as 0.1,0.2,0.9,0.2,0.9,0.8,0.1,0.8".to_owned())
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let paths = pictures(&args.images)?;
    let mut sink = args.output.sink(&paths)?;
    let bar = ProgressBar::new(args.output.out.is_terminal());
    let pipeline = args.threads.pipeline().with_progress(bar.updater());
    let scanning = Scanning { entries: args.entries, corners: args.corners };
    let scanned = scanning.run(&pipeline, &paths, &mut sink, note_line);
    drop(bar);

    let written = sink.written();
    let exit = scanned.map(|Scanned { pictures, to_check, some_failed }| {
        if paths.len() > 1 {
            note(format_args!("{written} of {pictures} pictures read, {to_check} to check"));
        }
        if written == 0 && pictures == paths.len() {
            Exit::Error
        } else {
            common::exit(some_failed)
        }
    });
    args.output.finish(sink, exit)
}
