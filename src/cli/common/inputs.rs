//! The arguments that say what to read, and how.

use std::ffi::{OsStr, OsString};

use anyhow::Context;

use super::{choice_among, note, skip};
use crate::format::{Feed, Format, Input, Notices, OptionError, ReadOptions};
use crate::support::text::one_line;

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
    #[arg(long, value_parser = choice_among(is_read, "only written"), hide_short_help = true)]
    pub(crate) format: Option<Format>,

    /// The column or dotted path of keys that holds each role: id, label, givens, cages, sum, cells
    /// or solution [default: $KILLER_BATCH_MAP]
    #[arg(long, value_name = "ROLE=NAME,...", value_parser = parse_map, hide_short_help = true)]
    map: Vec<String>,

    /// How cells are written: row-col, col-row or index, then perhaps :0 or :1 for where counting
    /// starts [default: $KILLER_BATCH_CELLS, or detected]
    #[arg(long, value_name = "ORDER[:FROM]", value_parser = parse_cells, hide_short_help = true)]
    cells: Option<String>,

    /// Read the puzzles although these columns or keys look like rules; `title` stands for titles
    /// and comments too [default: $KILLER_BATCH_IGNORE]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', hide_short_help = true)]
    ignore: Vec<String>,

    /// The columns that the command itself reads.
    #[arg(skip)]
    pub(crate) also_ignored: Vec<String>,

    /// The rules of puzzles that state none, with `;` between them: 4x4, 6x6, 8x8, diagonals,
    /// windoku, anti-knight, anti-king, jigsaw:AABB... or house:r1c1 r2c2 ...
    #[arg(long, value_name = "RULES", value_parser = parse_variant)]
    variant: Option<String>,

    /// The encoding of files that have no byte-order mark, such as windows-1252 [default: UTF-8]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding, hide_short_help = true)]
    encoding: Option<String>,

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
        let options = self.options()?;
        let inputs: Vec<_> = Input::expand(files)?
            .into_iter()
            .map(|input| input.with_options(options.clone()))
            .collect();
        let notices = Notices::new(|notice| note(format_args!("note: {}", one_line(notice))));
        Ok(Feed::new(inputs, self.format).on_skip(skip).with_notices((!quiet).then_some(notices)))
    }

    /// The flags, and for each that is not given, its variable of the environment.
    fn options(&self) -> anyhow::Result<ReadOptions> {
        type Setter = fn(ReadOptions, &str) -> Result<ReadOptions, OptionError>;
        let ignore: Setter = |options, names| Ok(options.with_ignored(names.split(',')));
        let listed = |items: &[String]| (!items.is_empty()).then(|| items.join(","));
        let mut options = ReadOptions::default();
        for (flag, variable, set) in [
            (listed(&self.map), "KILLER_BATCH_MAP", ReadOptions::with_map as Setter),
            (self.cells.clone(), "KILLER_BATCH_CELLS", ReadOptions::with_cells),
            (listed(&self.ignore), "KILLER_BATCH_IGNORE", ignore),
        ] {
            let default = || std::env::var(variable).ok().filter(|value| !value.is_empty());
            if let Some(value) = flag.or_else(default) {
                options = set(options, &value).context(variable)?;
            }
        }
        if let Some(encoding) = &self.encoding {
            options = options.with_encoding(encoding)?;
        }
        let options = options.with_ignored(&self.also_ignored);
        Ok(options.with_variant(self.variant.as_deref().unwrap_or_default())?)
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

fn parse_encoding(text: &str) -> Result<String, OptionError> {
    ReadOptions::default().with_encoding(text).map(|_| text.to_owned())
}
