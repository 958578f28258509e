//! The `render` command.

use std::path::PathBuf;

use super::Exit;
use super::common::{self, Inputs, ProgressBar, Threads, Timeout, note};
use crate::draw::{DrawError, Drawing};
#[cfg(feature = "pdf")]
use crate::render;
use crate::text::one_line;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// The .svg, .png or .pdf file to write; with {n} in its name, a numbered file for each puzzle
    /// [default: draw in the terminal]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Fill in the solutions; a booklet gets them at the back
    #[arg(long)]
    solutions: bool,

    /// The heading of a booklet's pages, or the title of a picture
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// How many puzzles share a page of a booklet
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=12))]
    per_page: u8,

    /// The paper of a booklet
    #[arg(long, value_enum, ignore_case = true, default_value_t = Paper::A4)]
    paper: Paper,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    timeout: Timeout,

    /// Do not name what is passed over in the input
    #[arg(short, long)]
    quiet: bool,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Paper {
    A4,
    A5,
    Letter,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let drawing = Drawing {
        limits: args.timeout.limits(),
        solutions: args.solutions,
        title: args.title.clone(),
        colour: common::wants_colour(),
        #[cfg(feature = "pdf")]
        booklet: args.booklet(),
    };
    let (feed, path) =
        (args.inputs.feed(args.quiet)?, args.output.as_deref().filter(|&path| path != "-"));
    let bar = ProgressBar::new(args.output.is_none());
    let pipeline = args.threads.pipeline().with_progress(bar.updater());
    let drawn = match drawing.run(&pipeline, &feed, path, &|line| note(one_line(&line))) {
        // Unwrapped, so that a closed pipe is recognised as one.
        Err(DrawError::Io(error)) => return Err(error.into()),
        result => result?,
    };
    if drawn.lacks_file {
        note("nothing was drawn");
    }
    Ok(common::exit(drawn.some_failed))
}

impl Args {
    #[cfg(feature = "pdf")]
    fn booklet(&self) -> render::Booklet {
        let paper = match self.paper {
            Paper::A4 => render::Paper::A4,
            Paper::A5 => render::Paper::A5,
            Paper::Letter => render::Paper::Letter,
        };
        render::Booklet::default()
            .with_title(self.title.as_deref().unwrap_or_default())
            .with_paper(paper)
            .with_per_page(self.per_page.into())
    }
}
