//! The arguments that say where data goes, and in what format.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::bail;

use super::ending::Exit;
use super::{choice_among, ending, note};
use crate::format::{Feed, Format, ReadOptions};
use crate::jobs::output::{
    Encoder, Extension, Guard, Kind, Output, PuzzleSink, Written, format_of,
};
use crate::support::text::{self, by_count, excerpt};

/// Checks the extension of `path`, if it is a known one: `is_kept` says whether an extension
/// suits what will be written. If a flag chose that, a name for another kind of text gets a warning.
pub(crate) fn check_name(
    path: Option<&Path>,
    is_kept: impl Fn(&str) -> bool,
    is_chosen: bool,
    cure: &str,
) -> anyhow::Result<()> {
    let Some((path, known)) = path.zip(path.and_then(Extension::of)) else { return Ok(()) };
    let (Extension::Text(extension) | Extension::Document(extension)) = known;
    let path = path.display();
    match known {
        _ if is_kept(extension) => {}
        Extension::Text(_) if is_chosen => {
            note(format_args!("warning: {path} gets the format asked for, and not .{extension}"));
        }
        _ => bail!("cannot write {path}: this is not written as .{extension}; {cure}"),
    }
    Ok(())
}

#[derive(Debug, clap::Args)]
pub(crate) struct Force {
    /// Let -o replace another kind of file, such as a puzzle file with a report
    #[arg(long)]
    force: bool,
}

impl Force {
    /// The terms on which every command writes its files.
    pub(crate) fn guard(&self) -> Guard {
        Guard {
            force: self.force,
            cancel: Some(ending::interrupt_flag()),
            on_unfinished: Some(ending::leave_unfinished),
            on_leftovers: Some(|files| note(format_args!("warning: {files}"))),
            ..Guard::default()
        }
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct OutputPath {
    /// The file to write, compressed if its name ends in .gz [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    pub(crate) output: Option<PathBuf>,

    #[command(flatten)]
    pub(crate) force: Force,
}

impl OutputPath {
    /// The output of a run that reads `feed`.
    pub(crate) fn open(&self, kind: Kind, feed: &Feed) -> io::Result<Output> {
        Output::new(self.path(), kind, &self.force.guard().reading(feed))
    }

    /// The file; `None` for standard output, which `-o -` also means.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != "-")
    }

    /// The notation that the file's name stands for.
    pub(crate) fn named_format(&self) -> Option<Format> {
        format_of(self.path()?)
    }

    /// Whether the data goes to a terminal.
    pub(crate) fn is_terminal(&self) -> bool {
        self.path().is_none() && io::stdout().is_terminal()
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct PuzzleOutput {
    #[command(flatten)]
    pub(crate) out: OutputPath,

    /// The notation to write [default: by the extension of OUT, or else csv]
    #[arg(long, value_name = "FORMAT", value_parser = choice_among(is_written, "only read"))]
    to: Option<Format>,
}

fn is_written(format: Format) -> bool {
    format.is_writable() || format.is_whole_file()
}

impl PuzzleOutput {
    pub(crate) fn format(&self) -> Format {
        self.to.or(self.out.named_format()).unwrap_or_default()
    }

    /// A sink for the puzzles of `feed`, with their columns.
    pub(crate) fn sink_for(&self, feed: &Feed) -> anyhow::Result<PuzzleSink> {
        self.rated_sink_for(feed, false)
    }

    /// The same, with columns for a rating if it `rates`.
    pub(crate) fn rated_sink_for(&self, feed: &Feed, rates: bool) -> anyhow::Result<PuzzleSink> {
        let guard = self.out.force.guard().reading(feed);
        let sink = self.open(Encoder::new(self.format(), Some(feed), rates, &guard)?, &guard)?;
        let is_alone = self.format() == Format::Json
            && feed.sole_record()?.is_some_and(|it| it.json().is_some() && it.slot().is_none());
        Ok(if is_alone { sink.without_array() } else { sink })
    }

    /// A sink for new puzzles, unless its file is one of `inputs`.
    pub(crate) fn sink(&self, inputs: &[PathBuf]) -> anyhow::Result<PuzzleSink> {
        let options = ReadOptions::default();
        let guard = Guard { inputs: inputs.to_vec(), options, ..self.out.force.guard() };
        self.open(Encoder::new(self.format(), None, false, &guard)?, &guard)
    }

    fn open(&self, encoder: Encoder, guard: &Guard) -> anyhow::Result<PuzzleSink> {
        let kind = if self.format() == Format::JsonIndex { Format::Json } else { self.format() };
        let is_kept = |_: &str| self.out.named_format() == Some(kind);
        let cure = "end the name in .csv, .json, .jsonl or .txt, or draw the puzzles with `render`";
        check_name(self.out.path(), is_kept, self.to.is_some(), cure)?;
        Ok(PuzzleSink::new(encoder, self.out.path(), guard)?)
    }

    /// Ends `sink` after a run that gave `exit`, and says what the file lacks.
    pub(crate) fn finish(
        &self,
        sink: PuzzleSink,
        exit: anyhow::Result<Exit>,
    ) -> anyhow::Result<Exit> {
        let Ok(exit) = exit else {
            sink.abandon();
            return exit;
        };
        let Written { kept_old_file, left_out, has_lost_wrapper } =
            sink.finish(exit == Exit::Success)?;
        if has_lost_wrapper {
            note("warning: the keys round the puzzles are those of the first input alone");
        }
        if !left_out.is_empty() {
            let format = self.format();
            note(format_args!(
                "warning: left out the {} {}, as `{format}` has no columns; csv and jsonl keep them",
                by_count(left_out.len(), "column", "columns"),
                text::and(left_out.iter().map(|name| excerpt(name)))
            ));
        }
        let Some(path) = self.out.path().filter(|_| kept_old_file) else { return Ok(exit) };
        note(format_args!(
            "warning: there is no puzzle to write, so {} is as it was",
            path.display()
        ));
        Ok(Exit::SomeFailed)
    }
}
