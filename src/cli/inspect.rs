//! The `inspect` command.

use std::io::{self, Write};

use super::common::ending::Exit;
use super::common::{self, Inputs};
use crate::format::Record;
use crate::jobs::inspect::Inspection;
use crate::render::Figure;
use crate::support::text::one_line;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let (mut out, mut some_failed) = (io::stdout().lock(), false);
    for input in args.inputs.feed(true)?.inputs() {
        let mut inspection = Inspection::default();
        let error = inspection.read(input, args.inputs.reading.format).err();
        some_failed |=
            inspection.invalid > 0 || error.as_ref().is_some_and(|error| !error.is_harmless());
        writeln!(out, "{}", one_line(input.name()))?;
        let refusal = error.map(|error| ("not read", error.to_string()));
        for (heading, text) in inspection.lines().into_iter().chain(refusal) {
            writeln!(out, "  {heading:<10} {}", one_line(&text))?;
        }
        if let Some(Record { puzzle: Ok(puzzle), .. }) = &inspection.first {
            out.write_all(Figure::new(puzzle).to_terminal(common::wants_colour()).as_bytes())?;
        }
        writeln!(out)?;
    }
    Ok(common::exit(some_failed))
}
