//! The arguments that say what to read, and how.

use std::ffi::{OsStr, OsString};

use super::{choice_among, note};
use crate::format::{Format, Input, OptionError, ReadOptions};
use crate::pipeline::{Feed, Notices};
use crate::text::one_line;

#[derive(Debug, clap::Args)]
pub(crate) struct Inputs {
    /// Puzzle files, folders, links, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    pub(crate) files: Vec<OsString>,

    #[command(flatten)]
    pub(crate) reading: Reading,
}

impl Inputs {
    /// All their records. Fails at once if a file is missing.
    pub(crate) fn feed(&self, quiet: bool) -> anyhow::Result<Feed> {
        self.reading.feed(&self.files, quiet)
    }
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Reading")]
pub(crate) struct Reading {
    /// The notation of the input [default: detected]
    #[arg(long, value_parser = choice_among(is_read, "only written"))]
    pub(crate) format: Option<Format>,

    /// The column or dotted path of keys that holds each role: id, label, givens, cages, sum, cells
    /// or solution
    #[arg(long, value_name = "ROLE=NAME,...", value_parser = parse_map)]
    map: Vec<String>,

    /// How cells are written: row-col, col-row or index, then perhaps :0 or :1 for where counting
    /// starts [default: detected]
    #[arg(long, value_name = "ORDER[:FROM]", value_parser = parse_cells)]
    cells: Option<String>,

    /// These columns or keys state no rule; `title` stands for titles and comments too
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    pub(crate) ignore: Vec<String>,

    /// The rules of puzzles that state none, with `;` between them: 4x4, 6x6, 8x8, diagonals,
    /// windoku, jigsaw:AABB... or house:r1c1 r2c2 ...
    #[arg(long, value_name = "RULES", value_parser = parse_variant)]
    variant: Option<String>,

    #[command(flatten)]
    _end: EndOfHeading,
}

/// Gives the flags that follow their usual heading back.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = None)]
struct EndOfHeading {}

impl Reading {
    /// The records of `files`. Unless `quiet`, what is passed over in them is named.
    pub(crate) fn feed(&self, files: &[impl AsRef<OsStr>], quiet: bool) -> anyhow::Result<Feed> {
        let options =
            ReadOptions::default().with_ignored(&self.ignore).with_map(&self.map.join(","))?;
        let options =
            self.cells.iter().try_fold(options, |options, cells| options.with_cells(cells))?;
        let options = options.with_variant(self.variant.as_deref().unwrap_or_default())?;
        let inputs: Vec<_> = Input::expand(files)?
            .into_iter()
            .map(|input| input.with_options(options.clone()))
            .collect();
        let notices = Notices::new(|notice| note(format_args!("note: {}", one_line(notice))));
        Ok(Feed::new(inputs, self.format).with_notices((!quiet).then_some(notices)))
    }
}

fn is_read(format: Format) -> bool {
    format == Format::Json || !format.is_whole_file()
}

fn parse_map(text: &str) -> Result<String, OptionError> {
    ReadOptions::default().with_map(text).map(|_| text.to_owned())
}

fn parse_cells(text: &str) -> Result<String, OptionError> {
    ReadOptions::default().with_cells(text).map(|_| text.to_owned())
}

fn parse_variant(text: &str) -> Result<String, OptionError> {
    ReadOptions::default().with_variant(text).map(|_| text.to_owned())
}
