//! The `compare` command.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::Context;
use indicatif::ProgressStyle;
use serde_json::{Value, json};

use super::common::ending::Exit;
use super::common::{self, Force, Inputs, note, parse_duration, parse_threads};
use crate::format::{Feed, Input};
use crate::jobs::compare::{
    Baseline, Comparison, Destination, Entrant, Gate, PuzzleSet, Results, Sampling,
};
use crate::support::text::lines;

const STRATEGIES: &str = "bitset,dlx,backtrack";

const EXAMPLES: &str = "\
Examples:
  killer-batch compare datasets/hard.csv --sample 20 -o results
  killer-batch compare datasets/ladder.csv --by label --strategies bitset,dlx -o results
  killer-batch compare book.csv --strategies bitset,bitset-no45,bitset-portable
  killer-batch compare book.csv --strategies bitset --peer cpsat='python3 scripts/cpsat_peer.py'
  killer-batch compare book.csv --baseline results --fail-if-slower bitset:baseline:1.1

A peer prints `ready 1`. Then for each line `GIVENS<tab>CAGES<tab>TIMEOUT_MS`
it prints `STATUS NANOSECONDS GUESSES [SOLUTION [SOLUTION]]`.
See docs/compare.md.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// The solvers to time: bitset, dlx, dlx-plain, backtrack, or none
    ///
    /// To measure what one of its ideas buys, follow bitset by any of -no45, -eager, -noweights,
    /// -nosets, -notemplates, -nosymmetry, -norestarts, -avx512, -avx2 and -portable.
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_value = STRATEGIES)]
    strategies: Vec<String>,

    /// Also time a program of your own; may be repeated
    #[arg(long, value_name = "NAME=COMMAND")]
    peer: Vec<String>,

    /// Give the ratios and the scatter against this solver [default: the fastest]
    #[arg(long, value_name = "NAME")]
    reference: Option<String>,

    /// Make a set of each value in this column, such as `label` [default: a set of each file]
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,

    /// How often to time each puzzle
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,

    /// Time only this many puzzles of each set, the same ones every time
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    sample: Option<u32>,

    /// Give up on a puzzle after this long, and count it as that time; 0 for no limit
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = parse_duration)]
    timeout: Duration,

    /// How long each solver works untimed before each run
    #[arg(long, value_name = "TIME", default_value = "200ms", value_parser = parse_duration)]
    warm_up: Duration,

    /// How many puzzles a solver solves at once; 0 for all cores
    #[arg(short = 'j', long, value_name = "N", default_value_t = 1, value_parser = parse_threads)]
    threads: usize,

    /// Also measure throughput at each of these thread counts
    #[arg(long, value_name = "1,2,4", value_delimiter = ',', value_parser = parse_threads)]
    sweep: Vec<usize>,

    /// Save each puzzle's times, a summary and a page of plots in this folder
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    #[command(flatten)]
    force: Force,

    /// Also compare with the run that -o saved in this folder
    #[arg(long, value_name = "DIR")]
    baseline: Option<PathBuf>,

    /// Exit 3 if A surely takes over RATIO (default 1) times as long as B, which may be `baseline`;
    /// may be repeated
    #[arg(long, value_name = "A:B[:RATIO]")]
    fail_if_slower: Vec<Gate>,

    /// Print the summary as JSON, in place of the tables
    #[arg(long)]
    json: bool,

    /// Show no progress, and do not list the input's unused columns and keys
    #[arg(short, long)]
    quiet: bool,
}

pub(super) fn run(mut args: Args) -> anyhow::Result<Exit> {
    let mut entered = comparison(&args)?;
    let feed = args.inputs.feed(args.quiet)?.using(&args.by);
    let sets = Sampling::new(args.by.as_deref(), args.sample).read(&feed, |it| note(it))?;
    if args.strategies.join(",") == STRATEGIES && sets.iter().any(PuzzleSet::has_signs) {
        note("note: dlx is left out, as it does not support greater-than signs");
        args.strategies.retain(|name| name != "dlx");
        entered = comparison(&args)?;
    }
    let comparison = entered.with_input_options(input_options(&args, &feed));
    comparison.check(&sets)?;
    let destination =
        args.output.as_deref().map(|folder| open(folder, &args, &feed)).transpose()?;

    let bar = progress_bar(args.quiet);
    let comparison =
        comparison.with_cancel(common::interrupt_flag()).with_progress(updater(&bar, args.quiet));
    // A reader that has gone costs neither the saved files nor the exit code.
    let mut printed = Ok(());
    let mut print = |text: String| {
        if printed.is_ok() {
            printed = bar.suspend(|| io::stdout().write_all(text.as_bytes()));
        }
    };
    let results = comparison.run_each(&sets, |results| {
        if !args.json {
            print(lines(&results.latest_section()));
        }
        bar.reset();
    });
    bar.finish_and_clear();
    if args.json {
        print(if io::stdout().is_terminal() {
            lines(&results.to_json())
        } else {
            results.to_json()
        });
    } else if let Some(table) = results.across_sets() {
        print(lines(&format!("\n{table}")));
    }

    results.warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
    results.first_faults().for_each(|fault| note(format_args!("error: {fault}")));
    if let Some(destination) = destination {
        let folder = destination.write(&results)?;
        note(format_args!("Saved in {}; open index.html there for the plots.", folder.display()));
    }
    match printed {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(error).context("cannot write standard output")
        }
        _ => Ok(exit(&results)),
    }
}

fn comparison(args: &Args) -> anyhow::Result<Comparison> {
    let names = args.strategies.iter().filter(|name| !name.trim().eq_ignore_ascii_case("none"));
    let mut entrants = names.map(|name| name.parse()).collect::<Result<Vec<_>, _>>()?;
    for peer in &args.peer {
        let (name, command) = peer.split_once('=').with_context(|| {
            format!("--peer takes NAME=COMMAND, as in mine='./solver --fast', not `{peer}`")
        })?;
        entrants.push(Entrant::peer(name, command)?);
    }
    Ok(Comparison::new(entrants)?
        .with_runs(args.runs.into())
        .with_threads(args.threads)
        .with_timeout(Some(args.timeout).filter(|timeout| !timeout.is_zero()))
        .with_warm_up(args.warm_up)
        .with_sweep(&args.sweep)
        .with_reference(args.reference.clone())
        .with_baseline(args.baseline.as_deref().map(Baseline::read).transpose()?)
        .with_gates(args.fail_if_slower.clone()))
}

/// The options that choose and read the puzzles, by their names in `summary.json`.
fn input_options(args: &Args, feed: &Feed) -> impl Iterator<Item = (String, Value)> {
    let own = [
        ("files", json!(Vec::from_iter(feed.inputs().iter().map(Input::name)))),
        ("by", json!(args.by)),
        ("sample", json!(args.sample)),
        ("baseline", json!(args.baseline.as_deref().map(Path::to_string_lossy))),
        ("format", json!(args.inputs.reading.format.map(|format| format.to_string()))),
    ];
    let reading = feed.inputs().iter().take(1).flat_map(|input| input.options().flags());
    let reading = reading.map(|(flag, value)| (flag.trim_start_matches('-'), json!(value)));
    own.into_iter().chain(reading).map(|(name, value)| (name.to_owned(), value))
}

/// The files in `folder`, none of which may be an input or a part of the baseline.
fn open(folder: &Path, args: &Args, feed: &Feed) -> io::Result<Destination> {
    let mut guard = args.force.guard().reading(feed);
    guard.inputs.extend(args.baseline.as_deref().map(Baseline::paths).into_iter().flatten());
    Destination::new(folder, guard)
}

fn progress_bar(quiet: bool) -> indicatif::ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent}%  {eta} left");
    match style.ok().filter(|_| !quiet && io::stderr().is_terminal()) {
        Some(style) => indicatif::ProgressBar::new(10_000).with_style(style),
        None => indicatif::ProgressBar::hidden(),
    }
}

/// Moves the bar, or prints a line now and then for a log, and says once how to shorten a comparison that proves long.
fn updater(bar: &indicatif::ProgressBar, quiet: bool) -> impl Fn(f64) + Send + Sync + 'static {
    const LONG: Duration = Duration::from_secs(20);
    let (bar, start, once) = (bar.clone(), Instant::now(), Once::new());
    let told = AtomicU64::new(0);
    move |done| {
        let seconds = start.elapsed().as_secs();
        if !quiet && bar.is_hidden() && seconds >= told.load(Ordering::Relaxed) * 5 / 4 + 5 {
            told.store(seconds, Ordering::Relaxed);
            note(format_args!("{:.1}% of this set done, {seconds} s in", 100.0 * done));
        }
        bar.set_position((done * 10_000.0) as u64);
        if done < 0.1 && start.elapsed() > LONG {
            let advice = "This will take a while. --sample 100, a shorter --timeout or fewer \
                          --strategies is quicker; Ctrl-C keeps what is done.";
            once.call_once(|| bar.suspend(|| note(advice)));
        }
    }
}

fn exit(results: &Results) -> Exit {
    let has_faults = results.faults().next().is_some();
    match common::exit(has_faults || !results.is_complete()) {
        Exit::Interrupted => Exit::Interrupted,
        _ if results.is_slower() && !has_faults => Exit::Slower,
        exit => exit,
    }
}
