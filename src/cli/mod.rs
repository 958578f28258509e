//! The command line: arguments and presentation only.

mod answers;
mod check;
mod combos;
mod common;
mod compare;
mod convert;
mod filter;
mod generate;
mod hint;
mod inspect;
mod render;
mod repair;
#[cfg(feature = "scan")]
mod scan;
#[cfg(feature = "web")]
mod serve;
mod solve;
mod summary;

use std::ffi::OsString;
use std::io;

use clap::{CommandFactory, Parser, Subcommand};

use crate::solver::Backend;
use crate::text::is_unprintable;

/// Solve, check, rate and generate killer and classic sudoku in bulk.
///
/// `killer-batch FILE...` is short for `killer-batch solve FILE...`.
#[derive(Debug, Parser)]
#[command(name = "killer-batch", bin_name = "killer-batch", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Solve puzzles and report each one's verdict, time and difficulty
    Solve(solve::Args),
    /// List the puzzles that are not unique or break a rule; exit 1 if there are any
    Check(check::Args),
    /// Pass on the unique puzzles, with their solutions
    Filter(filter::Args),
    /// Time solvers against each other on the same puzzles
    Compare(compare::Args),
    /// Write puzzles in another notation
    Convert(convert::Args),
    /// Show how files are read, and draw the first puzzle of each
    Inspect(inspect::Args),
    /// Draw puzzles as SVG, PNG or a PDF booklet
    Render(render::Args),
    /// List the digit sets that fill a cage
    Combos(combos::Args),
    /// Explain the next step of a puzzle
    Hint(hint::Args),
    /// Make puzzles that are proven unique
    Generate(generate::Args),
    /// Cure puzzles that have several solutions or none
    Repair(repair::Args),
    /// Read puzzles from photos and screenshots
    #[cfg(feature = "scan")]
    Scan(scan::Args),
    /// Serve the web page: scan a puzzle, review it, get a hint
    #[cfg(feature = "web")]
    Serve(serve::Args),
    /// Summarise saved reports or shards
    Summary(summary::Args),
}

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Success = 0,
    /// Some row was invalid, timed out or failed a check; the others were done.
    SomeFailed = 1,
    /// The run could not be done.
    Error = 2,
    /// `compare --fail-if-slower` found it slower.
    Slower = 3,
    Interrupted = 130,
}

/// Runs the command line `args`, program name first, and returns its exit code.
pub fn main(args: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let args = with_default_command(args.into_iter().map(Into::into).collect());
    let is_printable = args.iter().all(|arg| !arg.to_string_lossy().contains(is_unprintable));
    let exit = match Cli::try_parse_from(args) {
        Ok(cli) => run(cli.command).unwrap_or_else(|error| explain(&error)),
        // Clap would quote an argument as it is.
        Err(usage) if usage.use_stderr() && !is_printable => {
            common::note(usage.to_string().trim_end());
            Exit::Error
        }
        Err(usage) => {
            // Help that cannot be printed has no reader to tell.
            let _ = usage.print();
            if usage.use_stderr() { Exit::Error } else { Exit::Success }
        }
    };
    exit as u8
}

/// Inserts `solve` where the first argument names no command.
fn with_default_command(mut args: Vec<OsString>) -> Vec<OsString> {
    if let Some(first) = args.get(1) {
        let top_level =
            ["help", "-h", "--help", "-V", "--version"].iter().any(|word| first == word);
        if !top_level && Cli::command().find_subcommand(first).is_none() {
            args.insert(1, "solve".into());
        }
    }
    args
}

fn run(command: Command) -> anyhow::Result<Exit> {
    Backend::from_env()?;
    match command {
        Command::Solve(args) => solve::run(args),
        Command::Check(args) => check::run(args),
        Command::Filter(args) => filter::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Inspect(args) => inspect::run(args),
        Command::Render(args) => render::run(args),
        Command::Combos(args) => combos::run(args),
        Command::Hint(args) => hint::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Repair(args) => repair::run(args),
        #[cfg(feature = "scan")]
        Command::Scan(args) => scan::run(args),
        #[cfg(feature = "web")]
        Command::Serve(args) => serve::run(args),
        Command::Summary(args) => summary::run(args),
    }
}

/// Prints `error`, unless it only says that the reader of our output has gone.
fn explain(error: &anyhow::Error) -> Exit {
    let closed_pipe = error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe);
    if closed_pipe {
        return Exit::Success;
    }
    common::note(format_args!("error: {error:#}"));
    Exit::Error
}
