//! The `render` command.

use std::path::PathBuf;

use super::common::ending::Exit;
use super::common::{
    self, Force, Inputs, Pages, ProgressBar, Threads, Timeout, note, parse_length,
};
use crate::jobs::render::{DrawError, Drawing};
use crate::render;
use crate::support::text::one_line;

/// Anywhere but in the template, clap takes `{n}` for a line break.
const HELP: &str = "{about-with-newline}\n{usage-heading} {usage}\n\n{all-args}\n
With {n} in OUT there is a numbered file for each puzzle. With {nnn} the numbers have three digits,
so that the files sort.";

#[derive(Debug, clap::Args)]
#[command(help_template = HELP)]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// The .svg, .png or .pdf file to write [default: draw in the terminal]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    #[command(flatten)]
    force: Force,

    /// Fill in the solutions; a booklet gets them at the back
    #[arg(long)]
    solutions: bool,

    /// The heading of a booklet's pages, or the title of a picture
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// A line under each puzzle from this column, such as its setter's name
    #[arg(long, value_name = "COLUMN")]
    caption: Option<String>,

    #[command(flatten)]
    pages: Pages,

    /// Extra margin at the spine, mirrored on facing pages, such as 0.25in or 6mm
    #[arg(long, value_name = "LENGTH", value_parser = parse_length)]
    gutter: Option<f32>,

    /// Number the puzzles through, in place of their ids and labels
    #[arg(long)]
    number: bool,

    /// Make a book: a title page, the rules, and a section for each label, or else each file
    #[arg(long)]
    sections: bool,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    timeout: Timeout,

    /// Do not list the input's unused columns and keys
    #[arg(short, long)]
    quiet: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let is_pdf = args.output.iter().any(|it| it.to_string_lossy().to_lowercase().contains(".pdf"));
    anyhow::ensure!(
        is_pdf || !args.sections && args.gutter.is_none(),
        "--sections and --gutter are for a book; give -o NAME.pdf"
    );
    let drawing = Drawing {
        numbers: args.number,
        sections: args.sections,
        limits: args.timeout.limits(),
        solutions: args.solutions,
        title: args.title.clone(),
        caption: args.caption.clone(),
        guard: args.force.guard(),
        colour: common::wants_colour(),
        booklet: args.booklet()?,
    };
    let feed = args.inputs.feed(args.quiet)?.using(&args.caption);
    let path = args.output.as_deref().filter(|&path| path != "-");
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
    fn booklet(&self) -> anyhow::Result<render::Booklet> {
        let mut booklet =
            self.pages.booklet().with_title(self.title.as_deref().unwrap_or_default());
        booklet.gutter = self.gutter.unwrap_or(0.0);
        anyhow::ensure!(
            booklet.gutter <= booklet.size[0] / 4.0,
            "--gutter is over a quarter of the page"
        );
        booklet.is_book |= self.number || self.sections || self.gutter.is_some();
        Ok(booklet)
    }
}
