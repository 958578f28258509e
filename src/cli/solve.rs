//! The `solve` command.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::common::ending::Exit;
use super::common::{self, Inputs, OutputPath, ProgressBar, Threads, Timeout, batch_error, note};
use crate::format::{Feed, Format, Record};
use crate::jobs::output::is_gzip;
use crate::jobs::solve::{Batch, BatchError, Shard};
use crate::render::Figure;
use crate::report::{ReportFormat, Row, Summary};
use crate::solver::End;
use crate::support::text::{counted, duration, printable};
use crate::{Outcome, Status, Strategy};

#[derive(Debug, clap::Args)]
#[command(after_help = "At a terminal and without -o, one puzzle is drawn, and the report of \
                        several goes to NAME.report.csv.")]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    out: OutputPath,

    /// The kind of report: csv or jsonl [default: by the extension of OUT, or else csv]
    #[arg(long, value_name = "FORMAT", value_parser = parse_report_format)]
    to: Option<ReportFormat>,

    /// Carry these columns of the input, or dotted paths of keys, into the report
    #[arg(long, value_name = "COLUMN", value_delimiter = ',')]
    keep: Vec<String>,

    /// Also rate each unique puzzle's difficulty for a person
    #[arg(long)]
    rate: bool,

    /// Also say why each puzzle that is not unique failed, and in which cells
    #[arg(long)]
    causes: bool,

    /// The solver
    #[arg(long, default_value_t, value_parser = common::choice::<Strategy>())]
    strategy: Strategy,

    /// Stop counting a puzzle's solutions at this many; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 2)]
    max_solutions: u64,

    #[command(flatten)]
    timeout: Timeout,

    #[command(flatten)]
    threads: Threads,

    /// Continue the report OUT after its last whole row, or start it if there is none
    #[arg(long)]
    resume: bool,

    /// Do only the Ith of N equal shares of the input, from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Show no progress and no summary
    #[arg(short, long)]
    quiet: bool,
}

fn report_format(format: Format) -> Option<ReportFormat> {
    match format {
        Format::Csv => Some(ReportFormat::Csv),
        Format::JsonLines => Some(ReportFormat::JsonLines),
        _ => None,
    }
}

fn parse_report_format(text: &str) -> Result<ReportFormat, &'static str> {
    let format = text.parse().ok().and_then(report_format);
    format.ok_or("a report is csv or jsonl; `convert` and `filter` write puzzles")
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let feed = args.inputs.feed(args.quiet)?.using(&args.keep);
    let is_for_a_person = args.out.output.is_none() && args.to.is_none() && args.out.is_terminal();
    if is_for_a_person
        && args.shard.is_none()
        && let Some(record) = feed.sole_record()?
    {
        return draw(&args, feed, &record);
    }
    let bar = ProgressBar::new(args.quiet || (!is_for_a_person && args.out.is_terminal()));
    let batch = batch(&args, &bar);
    let default_path = is_for_a_person
        .then(|| batch.harmless_report(&feed, default_paths(&args), args.resume))
        .flatten();
    let path = args.out.path().or(default_path.as_deref());
    anyhow::ensure!(
        path.is_some() || !args.resume,
        "--resume needs the report's file: give -o OUT"
    );
    let named = args.out.named_format().and_then(report_format);
    let format = args.to.or(named).unwrap_or_default();
    let cure = "end the name in .csv or .jsonl";
    common::check_name(args.out.path(), |_| named == Some(format), args.to.is_some(), cure)?;
    let has_old = path.is_some_and(Path::exists);
    let can_resume = path.is_some_and(|path| !is_gzip(path)) && feed.stream().is_none();

    let summary = match batch.report_to(feed, format, path, args.resume, args.out.force.guard()) {
        Err(BatchError::Cancelled) => return Ok(Exit::Interrupted),
        result => result.map_err(batch_error)?,
    };
    drop((batch, bar));
    if summary.has_other_scale() {
        note(
            "warning: the rows done earlier are rated on an older scale, as their rating_version \
             says; run without --resume to rate all alike",
        );
    }
    if !args.quiet {
        note(&summary);
        advise(&args, &summary);
    }
    if let Some(path) = default_path.filter(|_| !summary.was_cancelled() || !has_old) {
        note(format_args!("The report is in {}", path.display()));
    }
    if summary.was_cancelled() {
        let advice = if can_resume { "; run it again with --resume to go on" } else { "" };
        note(format_args!("Interrupted after {}{advice}", counted(summary.total(), "row")));
    }
    Ok(exit(&summary))
}

fn batch(args: &Args, bar: &ProgressBar) -> Batch {
    let limits = args.timeout.limits().with_max_solutions(args.max_solutions);
    let batch = Batch::on(args.threads.pipeline().with_progress(bar.updater()))
        .with_limits(limits.with_cancel(common::interrupt_flag()))
        .with_format(args.inputs.reading.format)
        .with_strategy(args.strategy)
        .with_rating(args.rate)
        .with_causes(args.causes)
        .with_kept_columns(args.keep.iter().map(|name| name.trim()));
    args.shard.into_iter().fold(batch, Batch::with_shard)
}

fn advise(args: &Args, summary: &Summary) {
    if summary.timeouts() > 0 {
        note("Raise --timeout, or set it to 0, to get what timed out.");
    }
    if !args.rate {
        note("Add --rate to grade how hard each unique puzzle is for a person.");
    }
}

fn exit(summary: &Summary) -> Exit {
    common::exit(
        summary.count(Status::Invalid) + summary.count(Status::Error) + summary.timeouts() > 0,
    )
}

/// `NAME.report.csv`, after the first input; then `NAME-2.report.csv` and so on.
fn default_paths(args: &Args) -> impl Iterator<Item = PathBuf> {
    let first = Path::new(&args.inputs.files[0]);
    let folder = first.is_dir().then(|| first.canonicalize().ok()).flatten();
    let name = match &folder {
        Some(folder) => folder.file_name(),
        None if first == "-" => Some("stdin".as_ref()),
        None if !first.is_file() => None,
        None if first.extension().is_some_and(|packed| packed == "gz" || packed == "zst") => {
            first.file_stem().and_then(|unpacked| Path::new(unpacked).file_stem())
        }
        None => first.file_stem(),
    };
    let mut name = name.unwrap_or("puzzles".as_ref()).to_owned();
    if let Some(shard) = args.shard {
        name.push(format!(".{}", shard.to_string().replace('/', "-of-")));
    }
    let path = move |number: u32| {
        let mut name = name.clone();
        name.push(if number > 1 { format!("-{number}.report.csv") } else { ".report.csv".into() });
        PathBuf::from(name)
    };
    (1..).map(path)
}

/// Shows a single puzzle with its solution and verdict.
fn draw(args: &Args, feed: Feed, record: &Record<'_>) -> anyhow::Result<Exit> {
    let (bar, mut row) = (ProgressBar::new(args.quiet), None);
    let summary = batch(args, &bar).solve_feed(feed, |only| row = Some(only))?;
    drop(bar);
    let Some(row) = row else { return Ok(Exit::Interrupted) };
    let mut out = io::stdout().lock();
    if let Ok(puzzle) = &record.puzzle {
        let (solution, second_solution) = (row.solution, row.second_solution);
        let found = Outcome { solution, second_solution, ..Outcome::new(End::Exhausted) };
        let figure = Figure::new(puzzle).with_outcome(&found);
        out.write_all(figure.to_terminal(common::wants_colour()).as_bytes())?;
    }
    writeln!(out, "{}", verdict(&row))?;
    if !args.quiet {
        note(summary.headline());
        advise(args, &summary);
    }
    Ok(exit(&summary))
}

fn verdict(row: &Row) -> String {
    let mut lines = vec![row.status.to_string()];
    if row.status != Status::Invalid {
        let at_least = if row.count_is_exact { "" } else { "at least " };
        let (solutions, time) = (counted(row.solutions, "solution"), row.time.as_secs_f64() * 1e6);
        lines[0] += &format!(": {at_least}{solutions}, found in {}", duration(time));
    }
    lines.extend(row.rating.iter().map(|rating| {
        let hardest =
            rating.hardest.map(|technique| format!("; hardest step: {}", technique.title()));
        format!("{}, rated {:.2}{}", rating.grade, rating.value, hardest.unwrap_or_default())
    }));
    if !row.message.is_empty() {
        lines.push(printable(&row.message, 2000));
    }
    lines.join("\n")
}
