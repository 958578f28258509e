//! The command line: arguments and presentation only.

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
mod scan;
#[cfg(feature = "web")]
mod serve;
mod solve;
mod summary;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{CommandFactory, Parser, Subcommand};

use crate::solver::Backend;
use crate::support::text::is_unprintable;
use common::ending::Exit;

const EXAMPLES: &str = "\
Examples:
  killer-batch puzzles.csv --threads 8                is each puzzle unique?
  killer-batch puzzles.csv --rate -o report.csv       and how hard is it?
  killer-batch check book/ --duplicates               exit 1 if any is faulty
  killer-batch filter all.json --grade easy,hard --each 50 -o pack.json
  killer-batch generate --grade medium --count 20 -o new.csv
  killer-batch render new.csv --solutions -o new.pdf
  killer-batch hint puzzle.txt";

/// Solve, check, rate and generate killer and classic sudoku in bulk.
///
/// A killer has cages, each with a sum and its cells: `3:r1c1 r1c2;15:r1c3 r1c4`.
///
/// `killer-batch FILE...` is short for `killer-batch solve FILE...`.
#[derive(Debug, Parser)]
#[command(name = "killer-batch", bin_name = "killer-batch", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Solve puzzles, and write a row for each: unique or not, its solution, its time
    Solve(solve::Args),
    /// List the puzzles that are not unique or break a rule; exit 1 if there are any
    Check(check::Args),
    /// Keep only the unique puzzles, and add their solutions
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
    /// Explain the next step of a puzzle, or every step of a collection
    Hint(hint::Args),
    /// Make puzzles that are proven unique
    Generate(generate::Args),
    /// Fix puzzles that have several solutions or none
    Repair(repair::Args),
    /// Read puzzles from photos and screenshots
    Scan(scan::Args),
    /// Serve the web page: scan a puzzle, review it, get a hint
    #[cfg(feature = "web")]
    Serve(serve::Args),
    /// Summarise saved reports or shards
    Summary(summary::Args),
    /// Print a script that completes commands and flags in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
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
        if !top_level && Cli::command().find_subcommand(first).is_none() && !is_misspelt(first) {
            args.insert(1, "solve".into());
        }
    }
    args
}

/// Whether `word` is no file, and so near a command that clap had better suggest that.
fn is_misspelt(word: &std::ffi::OsStr) -> bool {
    let text = word.to_string_lossy().to_lowercase();
    let is_near = |command: &clap::Command| {
        strsim::damerau_levenshtein(&text, command.get_name()) <= 1 + text.len() / 6
    };
    text.chars().all(char::is_alphabetic)
        && !std::path::Path::new(word).exists()
        && Cli::command().get_subcommands().any(is_near)
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "killer-batch", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Success)
}

/// One page, with the options of every command.
fn man() -> anyhow::Result<Exit> {
    let (mut cli, mut page) = (Cli::command().disable_help_subcommand(true), Vec::new());
    cli.build();
    clap_mangen::Man::new(cli.clone()).render(&mut page)?;
    for command in cli.get_subcommands() {
        let (man, mut part) = (clap_mangen::Man::new(command.clone()), Vec::new());
        man.render_synopsis_section(&mut part)?;
        man.render_options_section(&mut part)?;
        writeln!(page, ".SH {}", command.get_name().to_uppercase())?;
        page.extend(String::from_utf8_lossy(&part).replace("\n.SH ", "\n.SS ").bytes());
    }
    io::stdout().write_all(&page)?;
    Ok(Exit::Success)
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
        Command::Scan(args) => scan::run(args),
        #[cfg(feature = "web")]
        Command::Serve(args) => serve::run(args),
        Command::Summary(args) => summary::run(args),
        Command::Completions { shell } => completions(shell),
        Command::Man => man(),
    }
}

/// Prints `error`, unless it only says that the reader of our output has gone.
fn explain(error: &anyhow::Error) -> Exit {
    let closed_pipe = error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe);
    if closed_pipe {
        return common::exit(false);
    }
    common::note(format_args!("error: {error:#}"));
    Exit::Error
}
