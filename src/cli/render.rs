//! The `render` command.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};

use super::Exit;
use super::common::{self, Inputs, ProgressBar, Threads, Timeout, note};
use crate::format::{Invalid, Record};
use crate::pipeline::{Feed, Output};
use crate::render::{self, Figure};
use crate::{Outcome, Status, Strategy, Verdict};

/// In the name of the output, this asks for a file for each puzzle.
const NUMBER: &str = "{n}";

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
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Paper {
    A4,
    A5,
    Letter,
}

#[derive(Clone, Copy, PartialEq)]
enum Medium {
    Terminal,
    Svg,
    #[cfg(feature = "png")]
    Png,
    #[cfg(feature = "pdf")]
    Pdf,
}

impl Medium {
    fn of(path: &Path) -> anyhow::Result<Self> {
        match &*path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase() {
            "svg" => Ok(Self::Svg),
            #[cfg(feature = "png")]
            "png" => Ok(Self::Png),
            #[cfg(feature = "pdf")]
            "pdf" => Ok(Self::Pdf),
            kind if kind == "png" || kind == "pdf" => {
                bail!("this killer-batch was built without its `{kind}` feature")
            }
            _ => bail!(
                "cannot tell what to draw in {}; end it in .svg, .png or .pdf",
                path.display()
            ),
        }
    }

    /// The most puzzles in one file.
    fn capacity(self) -> usize {
        match self {
            #[cfg(feature = "png")]
            Self::Png => 100,
            #[cfg(feature = "pdf")]
            Self::Pdf => 100_000,
            Self::Svg | Self::Terminal => 10_000,
        }
    }
}

/// A puzzle that is ready to be drawn.
struct Entry {
    figure: Figure,
    /// Its id and label, if it has either.
    name: String,
    /// Its place in the run, from 1.
    number: usize,
    outcome: Outcome,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let path = args.output.as_deref().filter(|&path| path != "-");
    let medium = path.map_or(Ok(Medium::Terminal), Medium::of)?;
    let feed = args.inputs.feed()?;
    let pattern = path.and_then(Path::to_str).filter(|name| name.contains(NUMBER));
    let write = |mut out: Output, entries: &[Entry], is_alone| {
        out.write_all(&args.draw(medium, entries, is_alone))?;
        anyhow::Ok(out.finish()?)
    };

    let some_failed = if let Some(pattern) = pattern {
        args.for_each(&feed, |entry| {
            let name = pattern.replace(NUMBER, &entry.number.to_string());
            write(Output::new(Some(name.as_ref()), feed.paths())?, &[entry], false)
        })?
    } else if medium == Medium::Terminal {
        let mut out = Output::new(None, feed.paths())?;
        args.for_each(&feed, |entry| {
            out.write_all(&args.draw(medium, &[entry], false))?;
            Ok(out.flush()?)
        })?
    } else {
        let (out, mut entries) = (Output::new(path, feed.paths())?, Vec::new());
        let some_failed = args.for_each(&feed, |entry| {
            let most = medium.capacity();
            ensure!(
                entries.len() < most,
                "such a file holds up to {most} puzzles; put {NUMBER} in its name to get a file \
                 for each, or take fewer with `filter --count`"
            );
            entries.push(entry);
            Ok(())
        })?;
        if entries.is_empty() || common::exit(false) == Exit::Interrupted {
            note("nothing was drawn");
        } else {
            write(out, &entries, entries.len() == 1)?;
        }
        some_failed
    };
    Ok(common::exit(some_failed))
}

impl Args {
    /// Solves the puzzles and hands them over in order. Returns whether one was invalid or timed out.
    fn for_each(
        &self,
        feed: &Feed,
        mut take: impl FnMut(Entry) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<bool> {
        let (mut number, mut some_failed) = (0, false);
        let bar = ProgressBar::new(self.output.is_none());
        self.threads.pipeline().with_progress(bar.updater()).map_records(
            feed,
            &mut io::sink(),
            |halt| (Strategy::default().solver(), self.timeout.limits().with_cancel(halt.clone())),
            |(solver, limits), file, record, _| {
                let (place, name) = (format!("{file}:{}", record.line), name_of(&record));
                let solved = record.puzzle.map(|puzzle| {
                    (Figure::new(&puzzle), Verdict::on(&puzzle, &mut **solver, limits).outcome)
                });
                (place, name, solved)
            },
            |(place, name, solved): (String, String, Result<(Figure, Outcome), Invalid>), _, _| {
                number += 1;
                match solved {
                    Ok((figure, outcome)) => {
                        some_failed |= outcome.status() == Status::Timeout;
                        if let Some(flaw) = flaw(&outcome) {
                            note(format_args!("warning: {place}: {flaw}"));
                        }
                        take(Entry { figure, name, number, outcome })?;
                    }
                    Err(invalid) => {
                        some_failed = true;
                        note(format_args!("{place}: not drawn: {invalid}"));
                    }
                }
                anyhow::Ok(ControlFlow::Continue(()))
            },
        )?;
        Ok(some_failed)
    }

    fn draw(&self, medium: Medium, entries: &[Entry], is_alone: bool) -> Vec<u8> {
        let figures = |solved: bool, heading: Option<&str>| -> Vec<Figure> {
            entries.iter().map(|entry| entry.figure(solved, heading, is_alone)).collect()
        };
        let pictures = || figures(self.solutions, self.title.as_deref());
        match medium {
            Medium::Terminal => {
                let colour = common::wants_colour();
                pictures()
                    .iter()
                    .flat_map(|f| (f.to_terminal(colour) + "\n").into_bytes())
                    .collect()
            }
            Medium::Svg => render::sheet_svg(&pictures()).into_bytes(),
            #[cfg(feature = "png")]
            Medium::Png => render::sheet_png(&pictures()),
            #[cfg(feature = "pdf")]
            Medium::Pdf => {
                let answers = if self.solutions { figures(true, None) } else { Vec::new() };
                self.booklet().to_pdf(&figures(false, None), &answers)
            }
        }
    }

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

impl Entry {
    fn figure(&self, solved: bool, heading: Option<&str>, is_alone: bool) -> Figure {
        let name = match (self.name.as_str(), is_alone) {
            ("", false) => &format!("Puzzle {}", self.number),
            (_, true) if heading.is_some() => "",
            (name, _) => name,
        };
        let remark = match self.outcome.status() {
            Status::Multiple => "several solutions",
            Status::Unsolvable => "no solution",
            Status::Timeout if solved => "no verdict in time",
            _ => "",
        };
        let figure =
            self.figure.clone().with_title(&joined(&[heading.unwrap_or(""), name, remark]));
        match (solved, self.outcome.solution, self.outcome.second_solution) {
            (true, ..) => figure.with_outcome(&self.outcome),
            (false, Some(one), Some(other)) => figure.with_marked(one.differences(&other)),
            (false, ..) => figure,
        }
    }
}

fn name_of(record: &Record<'_>) -> String {
    if record.id.is_none() && record.label.is_empty() {
        return String::new();
    }
    let id = record.id();
    let is_number = id.bytes().all(|byte| byte.is_ascii_digit());
    joined(&[&format!("{}{id}", if is_number { "Puzzle " } else { "" }), &record.label])
}

fn joined(parts: &[&str]) -> String {
    parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

/// What whoever prints this puzzle should know.
fn flaw(outcome: &Outcome) -> Option<&'static str> {
    match outcome.status() {
        Status::Multiple => Some("it has several solutions; the cells where two differ are marked"),
        Status::Unsolvable => Some("it has no solution"),
        Status::Timeout => Some("it is drawn with no verdict; allow more time with --timeout"),
        _ => None,
    }
}
