//! The `hint` command.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, bail};

use super::Exit;
use super::common::{self, Reading, Timeout, interrupt_flag, note};
use crate::doubt::unique_reading;
use crate::format::Record;
use crate::logic::{self, Hint, HintKind, Position};
use crate::text::excerpt;
use crate::{Puzzle, Strategy};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A puzzle file, the puzzle's own text or link, or - for standard input
    puzzle: OsString,

    /// Your position, or a file that holds it: for each cell a digit, . for a blank, or
    /// candidates such as [125]
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    state: Option<String>,

    /// Explain every step to the end
    #[arg(long)]
    all: bool,

    /// Only say where to look
    #[arg(long, conflicts_with_all = ["all", "json"])]
    nudge: bool,

    /// Write JSON: one hint, or with --all a list of them
    #[arg(long)]
    json: bool,

    /// Which puzzle of a collection [default: the first]
    #[arg(long)]
    id: Option<String>,

    #[command(flatten)]
    reading: Reading,

    #[command(flatten)]
    timeout: Timeout,

    /// Do not name what is passed over in the input
    #[arg(short, long)]
    quiet: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let (puzzle, record) = read_puzzle(&args)?;
    let position = args.state.as_deref().map(|state| read_position(state, &puzzle));
    let position = position.transpose()?.unwrap_or_default();
    let limits = args.timeout.limits().with_cancel(interrupt_flag());
    let hints = if args.all {
        logic::path(&puzzle, &position, &limits)
    } else {
        vec![logic::hint(&puzzle, &position, &limits)]
    };
    let last = hints.last().context("there is no hint")?;

    let mut out = io::stdout().lock();
    match (args.json, args.all) {
        (true, true) => writeln!(out, "{}", serde_json::to_string(&hints)?)?,
        (true, false) => writeln!(out, "{}", serde_json::to_string(last)?)?,
        (false, true) => write_path(&hints, &mut out)?,
        (false, false) if args.nudge => writeln!(out, "{}", last.look)?,
        (false, false) => writeln!(out, "{last}")?,
    }
    match last.kind {
        HintKind::Unsolvable => {
            let advice = unique_reading(&record, &mut *Strategy::default().solver(), &limits);
            advice.into_iter().for_each(|advice| note(format_args!("note: {advice}")));
        }
        HintKind::Timeout => note("To allow more time, raise --timeout, or set it to 0."),
        HintKind::Digit | HintKind::Elimination | HintKind::Mistake
            if !args.json && !args.nudge =>
        {
            note(format_args!("\nTo go on from here: --state \"{}\"", last.position));
        }
        _ => {}
    }
    Ok(common::exit(matches!(last.kind, HintKind::Unsolvable | HintKind::Timeout)))
}

fn read_position(state: &str, puzzle: &Puzzle) -> anyhow::Result<Position> {
    if !Path::new(state).is_file() {
        return Position::parse_for(state, puzzle.variant())
            .context("--state is neither a position nor a file");
    }
    let text = std::fs::read_to_string(state).with_context(|| format!("cannot read {state}"))?;
    Position::parse_for(text.trim_start_matches('\u{feff}'), puzzle.variant())
        .with_context(|| format!("{state} holds no position"))
}

fn read_puzzle(args: &Args) -> anyhow::Result<(Puzzle, Record<'static>)> {
    let feed = args.reading.feed(&[&args.puzzle], args.quiet)?;
    let [input] = feed.inputs() else {
        bail!("{} holds {} files; name one of them", args.puzzle.display(), feed.inputs().len());
    };
    let mut records = input.records(args.reading.format)?;
    while let Some(record) = records.next().transpose()? {
        if args.id.as_ref().is_some_and(|id| *id != record.id()) {
            continue;
        }
        if args.id.is_none() && records.next().is_some() {
            note(format_args!(
                "{} holds several puzzles; this is the first, {}. Choose another with --id.",
                input.name(),
                excerpt(&record.id())
            ));
        }
        if let Some(notices) = feed.notices() {
            notices.add(input.name(), record.notes());
            notices.finish();
        }
        return match record.puzzle.clone() {
            Ok(puzzle) => Ok((puzzle, record)),
            Err(why) => bail!("{}, line {}: {why}", input.name(), record.line),
        };
    }
    let wanted = args.id.as_ref().map(|id| format!(" with the id `{id}`")).unwrap_or_default();
    bail!("{} holds no puzzle{wanted}", input.name())
}

/// Numbers the hints that make progress, and indents each one's later steps.
fn write_path(hints: &[Hint], out: &mut impl Write) -> io::Result<()> {
    for (hint, number) in hints.iter().zip(1..) {
        if hint.steps.is_empty() {
            writeln!(out, "{hint}")?;
        } else {
            writeln!(out, "{number:>2}. {}", hint.to_string().replace('\n', "\n    "))?;
        }
    }
    Ok(())
}
