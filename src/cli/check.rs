//! The `check` command.

use std::io::{self, Write};

use super::common::ending::Exit;
use super::common::{self, ConditionArgs, Inputs, OutputPath, ProgressBar, Threads, Timeout};
use crate::Strategy;
use crate::format::Format;
use crate::jobs::check::{Audit, ListFormat, Marks, Rule, Totals};
use crate::jobs::output::Kind;
use crate::support::text::{counted, with_commas};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// Also fail a puzzle that repeats an earlier one, even rotated, reflected or relabelled
    #[arg(long)]
    duplicates: bool,

    /// Also fail a puzzle that has a given it does not need
    #[arg(long)]
    minimal: bool,

    /// Also fail a puzzle that lacks one of these properties
    #[arg(long, value_name = "RULES", value_delimiter = ',', value_parser = common::choice::<Rule>())]
    require: Vec<Rule>,

    #[command(flatten)]
    conditions: ConditionArgs,

    /// Also fail a puzzle whose stated grade or rating is not the one that it gets today
    #[arg(long)]
    rate: bool,

    /// Mark the solutions proposed in this column, and write a CSV row for every puzzle; exit 1
    /// unless all are right
    #[arg(long, value_name = "COLUMN")]
    #[arg(conflicts_with_all = ["duplicates", "minimal", "require", "grade", "rating"])]
    #[arg(conflicts_with_all = ["technique", "max_technique", "no_guessing", "rate", "to"])]
    answers: Option<String>,

    /// Count a puzzle's solutions up to this many; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = parse_max_solutions)]
    max_solutions: u64,

    /// The solver that gives the verdicts
    #[arg(long, default_value_t, value_parser = common::choice::<Strategy>())]
    strategy: Strategy,

    /// How to list the failures; `github` makes annotations for GitHub Actions [default: by the
    /// extension of OUT, or else text]
    #[arg(long, value_name = "FORMAT")]
    to: Option<ListFormat>,

    /// Short for --to csv: id,file,line,problem,message
    #[arg(long, conflicts_with = "to")]
    csv: bool,

    #[command(flatten)]
    output: OutputPath,

    #[command(flatten)]
    timeout: Timeout,

    #[command(flatten)]
    threads: Threads,

    /// Print no progress and no summary
    #[arg(short, long)]
    quiet: bool,
}

fn parse_max_solutions(text: &str) -> Result<u64, &'static str> {
    let limit = text.parse().ok().filter(|&limit| limit != 1);
    limit.ok_or("uniqueness takes a search for 2 solutions or more; give such a number, or 0")
}

pub(super) fn run(mut args: Args) -> anyhow::Result<Exit> {
    if let Some(column) = args.answers.take() {
        // Or a half-filled answer would be taken for clues.
        args.inputs.reading.also_ignored.push(column.clone());
        return mark(&args, &column);
    }
    let mut totals = Totals::default();
    match list_failures(&args, &mut totals) {
        // A gate must not open because the reader of its list has seen enough.
        Err(error) if totals.failed > 0 && is_closed_pipe(&error) => return Ok(Exit::SomeFailed),
        result => result?,
    }
    let exit = common::exit(totals.failed > 0);
    if !args.quiet {
        let interrupted = if exit == Exit::Interrupted { "interrupted; " } else { "" };
        let skipped = match common::skipped_files() {
            0 => String::new(),
            files => format!("; {} could not be read", counted(files, "file")),
        };
        common::note_wrapped(&format!("{interrupted}{}{skipped}", summary(&totals)));
    }
    if totals.unrated > 0 {
        let puzzles = counted(totals.unrated, "puzzle");
        common::note(format_args!("warning: found no `grade` or `rating` to verify in {puzzles}"));
    }
    Ok(exit)
}

fn mark(args: &Args, column: &str) -> anyhow::Result<Exit> {
    let feed = args.inputs.feed(true)?;
    common::check_name(args.output.path(), |kind| kind == "csv", args.csv, "end the name in .csv")?;
    let out = args.output.open(Kind::Marks, &feed)?;
    let (bar, mut marks) =
        (ProgressBar::new(args.quiet || args.output.is_terminal()), Marks::default());
    let pipeline = args.threads.pipeline().with_progress(bar.updater());
    match marks.take(column, (args.strategy, &args.timeout.limits()), &pipeline, &feed, out) {
        Err(error) if is_closed_pipe(&error) => return Ok(Exit::SomeFailed),
        result => result?,
    }
    drop(bar);
    if !args.quiet {
        common::note(marks.table().to_string().trim_end());
    }
    Ok(common::exit(!marks.are_all_right()))
}

fn list_failures(args: &Args, totals: &mut Totals) -> anyhow::Result<()> {
    let mut limits = args.timeout.limits().with_max_solutions(args.max_solutions);
    limits.share_search = true;
    let rules = args.require.iter().copied().chain(args.minimal.then_some(Rule::Minimal)).collect();
    let (strategy, conditions) = (args.strategy, args.conditions.conditions()?);
    let (duplicates, verifies_ratings) = (args.duplicates, args.rate);
    let audit = Audit { strategy, limits, rules, duplicates, conditions, verifies_ratings };

    let stated = ["grade", "rating", "rated_grade", "rated_rating"];
    let feed = args.inputs.feed(args.quiet)?.using(stated.iter().filter(|_| args.rate));
    let named = match args.output.named_format() {
        Some(Format::Csv) => Some(ListFormat::Csv),
        Some(Format::JsonLines) => Some(ListFormat::Jsonl),
        _ => None,
    };
    let chosen = args.to.or(args.csv.then_some(ListFormat::Csv));
    let format = chosen.or(named).unwrap_or(ListFormat::Text);
    let cure = "end the name in .csv, .jsonl or .txt";
    common::check_name(args.output.path(), |_| named == Some(format), chosen.is_some(), cure)?;
    let mut out = args.output.open(Kind::Failures, &feed)?;
    let mut header = format.header();
    let is_terminal = args.output.is_terminal();
    let bar = ProgressBar::new(args.quiet);
    let pipeline = args.threads.pipeline().with_progress(bar.updater());
    audit.run(&pipeline, &feed, totals, &mut out, |audited, out| {
        out.write_all(&std::mem::take(&mut header))?;
        out.write_all(&format.lines(audited))?;
        if is_terminal {
            common::suspend(|| out.flush())?;
        }
        anyhow::Ok(())
    })?;
    // An empty list says that all passed, which a run that was cut short cannot know.
    if totals.failed == 0 && pipeline.is_cancelled() {
        return Ok(());
    }
    out.write_all(&header)?;
    Ok(out.finish()?)
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn summary(totals: &Totals) -> String {
    if totals.failed == 0 {
        return format!("{} passed", counted(totals.puzzles, "puzzle"));
    }
    let counts =
        totals.problems.iter().map(|(problem, &n)| format!("{} {problem}", with_commas(n as f64)));
    let (failed, counts) =
        (with_commas(totals.failed as f64), counts.collect::<Vec<_>>().join(", "));
    format!("{failed} of {} failed: {counts}", counted(totals.puzzles, "puzzle"))
}
