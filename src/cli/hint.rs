//! The `hint` command.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use serde::Serialize;

use super::common::ending::Exit;
use super::common::{
    self, OutputPath, Pages, ProgressBar, Reading, Threads, Timeout, check_name, choice,
    interrupt_flag, note,
};
use crate::format::{Feed, Record};
use crate::jobs::doubt::unique_reading;
use crate::jobs::hint::{self, Answer, End, Question, Start};
use crate::jobs::output::{Kind, unpacked};
use crate::jobs::render::Pictures;
use crate::logic::{Hint, HintKind, Position, Technique};
use crate::support::text::{excerpt, wrapped};
use crate::{Puzzle, Status, Strategy};

/// Longer lines are hard to read, however wide the terminal.
const WIDEST: usize = 100;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Puzzle files, a puzzle's own text or link, or - for standard input
    #[arg(value_name = "PUZZLE", required = true)]
    puzzles: Vec<std::ffi::OsString>,

    /// Your position, or a file that holds it: for each cell a digit, . for a blank, or
    /// candidates such as [125]
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    state: Option<String>,

    /// Explain every step to the end
    #[arg(long)]
    all: bool,

    /// Explain every step until the rest is singles
    #[arg(long)]
    until_singles: bool,

    /// Only say where to look
    #[arg(long, conflicts_with_all = ["all", "until_singles", "json"])]
    nudge: bool,

    /// Go to the position where the rating first needs this technique
    #[arg(long, value_name = "T", value_parser = choice::<Technique>(), conflicts_with = "state")]
    technique: Option<Technique>,

    /// The same, for the hardest technique that it needs
    #[arg(long, conflicts_with_all = ["state", "technique"])]
    hardest: bool,

    /// Give each cell's digits over all solutions
    #[arg(long, conflicts_with_all = ["all", "until_singles", "nudge", "technique", "hardest"])]
    candidates: bool,

    /// Write JSON: one hint, or with --all a list of them
    #[arg(long, conflicts_with = "to")]
    json: bool,

    /// What to write; jsonl has a line for every puzzle of a collection [default: by the extension
    /// of OUT, or else text]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Form>,

    #[command(flatten)]
    out: OutputPath,

    #[command(flatten)]
    pages: Pages,

    /// Which puzzle of a collection [default: the first, or for jsonl all]
    #[arg(long)]
    id: Option<String>,

    #[command(flatten)]
    reading: Reading,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    timeout: Timeout,

    /// Do not list the input's unused columns and keys
    #[arg(short, long)]
    quiet: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Form {
    Text,
    Json,
    Jsonl,
    #[value(skip)]
    Picture,
}

impl Args {
    fn question(&self) -> Question {
        let is_lesson = self.hardest || self.technique.is_some();
        let start = if is_lesson { Start::Lesson(self.technique) } else { Start::Position };
        match (self.candidates, self.until_singles, self.all) {
            (true, ..) => Question::Candidates,
            (_, true, _) => Question::Hints { start, end: End::Singles },
            (_, _, true) => Question::Hints { start, end: End::Solution },
            _ => Question::Hints { start, end: End::FirstHint },
        }
    }

    fn kind(&self) -> Kind {
        if self.candidates { Kind::Candidates } else { Kind::Hints }
    }

    fn is_walkthrough(&self) -> bool {
        self.all || self.until_singles
    }

    fn form(&self) -> anyhow::Result<Form> {
        let form_of = |extension: &str| match &*extension.to_ascii_lowercase() {
            "json" => Some(Form::Json),
            "jsonl" | "ndjson" => Some(Form::Jsonl),
            "svg" | "png" | "pdf" => Some(Form::Picture),
            _ => None,
        };
        let extension = self.out.path().and_then(|path| unpacked(path).extension()?.to_str());
        let chosen = self.to.or(self.json.then_some(Form::Json));
        let form = chosen.or(extension.and_then(form_of)).unwrap_or(Form::Text);
        let cure = "end the name in .txt, .json or .jsonl, or in .svg, .png or .pdf for a picture";
        check_name(self.out.path(), |it| form_of(it) == Some(form), chosen.is_some(), cure)?;
        Ok(form)
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let (form, feed) = (args.form()?, args.reading.feed(&args.puzzles, args.quiet)?);
    ensure!(
        !args.nudge || matches!(form, Form::Text | Form::Picture),
        "--nudge is not written as JSON, where each hint has it as `look`"
    );
    if form == Form::Jsonl {
        return explain_each(&args, &feed);
    }
    let (puzzle, record) = read_puzzle(&args, &feed)?;
    let limits = args.timeout.limits().with_cancel(interrupt_flag());
    let answer = args.question().answer(&puzzle, read_position(&args, &puzzle)?, &limits);
    if let Answer::Nothing { message, .. } = &answer {
        note(message);
    } else if let (Form::Picture, Some(path)) = (form, args.out.path()) {
        let pictures = Pictures {
            guard: args.out.force.guard().reading(&feed),
            booklet: args.pages.booklet(),
        };
        pictures.write(&answer.figures(&puzzle, args.nudge), path, &note)?;
    } else {
        let mut out = args.out.open(args.kind(), &feed)?.with_escape_codes();
        write(&args, form, &puzzle, &answer, &mut out)?;
        out.finish()?;
    }

    let last = if let Answer::Hints { hints, .. } = &answer { hints.last() } else { None };
    let more_time = "To allow more time, raise --timeout, or set it to 0.";
    match (&answer, last.map(|hint| (hint.kind, &hint.position))) {
        (Answer::Candidates(found), _) if !found.is_complete() => {
            note(format_args!("The time ran out before every digit was settled. {more_time}"));
        }
        (Answer::Candidates(found), _) if found.status() == Status::Unsolvable => {
            note("There is no solution. Without --candidates, `hint` says why.");
        }
        (_, Some((HintKind::Unsolvable, _))) => {
            let advice = unique_reading(&record, &mut *Strategy::default().solver(), &limits);
            advice.into_iter().for_each(|advice| note(format_args!("note: {advice}")));
        }
        (_, Some((HintKind::Timeout, _))) => note(more_time),
        (_, Some((HintKind::Digit | HintKind::Elimination | HintKind::Mistake, position)))
            if form != Form::Json && !args.nudge =>
        {
            note(format_args!("\nTo go on from here: --state \"{position}\""));
        }
        _ => {}
    }
    Ok(common::exit(answer.is_failure()))
}

/// Writes a line for each puzzle of `feed`, in order.
fn explain_each(args: &Args, feed: &Feed) -> anyhow::Result<Exit> {
    let mut out = args.out.open(args.kind(), feed)?;
    let bar = ProgressBar::new(args.out.is_terminal());
    let pipeline = args.threads.pipeline().with_progress(bar.updater());
    let position = |puzzle: &Puzzle| read_position(args, puzzle);
    let (id, limits) = (args.id.as_deref(), args.timeout.limits());
    let (lines, some_failed) =
        args.question().answer_each(id, &position, &limits, &pipeline, feed, &mut out)?;
    if lines > 0 {
        out.finish()?;
    } else if common::exit(false) == Exit::Success {
        bail!("the input holds no puzzle{}", with_the_id(args));
    }
    Ok(common::exit(some_failed))
}

fn write(
    args: &Args,
    form: Form,
    puzzle: &Puzzle,
    answer: &Answer,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let text = match (answer, form) {
        (Answer::Hints { hints, .. }, Form::Json) if args.is_walkthrough() => json(hints)?,
        (Answer::Hints { hints, .. }, Form::Json) => json(&hints[0])?,
        (Answer::Hints { start, hints }, _) => {
            let mut text = String::new();
            if args.out.is_terminal() {
                let figure = hint::figure(puzzle, start, &hints[0], args.nudge);
                text = figure.to_terminal(common::wants_colour()) + "\n";
            } else if args.hardest || args.technique.is_some() {
                note(format_args!("The position is: {start}\n"));
            }
            text + &words(args, hints)
        }
        (Answer::Candidates(found), Form::Text) => found.to_string(),
        _ => json(answer)?,
    };
    Ok(writeln!(out, "{text}")?)
}

fn json(value: &impl Serialize) -> serde_json::Result<String> {
    serde_json::to_string(value)
}

/// In a walkthrough, the hints that make progress are numbered, and their later steps indented.
fn words(args: &Args, hints: &[Hint]) -> String {
    let columns = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
    let is_shown = args.out.path().is_none() && io::stdout().is_terminal();
    let width = if is_shown { columns.unwrap_or(80).clamp(30, WIDEST) } else { usize::MAX };
    let paragraphs = hints.iter().zip(1..).map(|(hint, number)| {
        let text = if args.nudge { hint.look.clone() } else { hint.to_string() };
        match args.is_walkthrough() && !hint.steps.is_empty() {
            true => format!("{number:>2}. {}", wrapped(&text, width - 5).join("\n    ")),
            false => wrapped(&text, width).join("\n"),
        }
    });
    paragraphs.collect::<Vec<_>>().join("\n")
}

fn read_position(args: &Args, puzzle: &Puzzle) -> anyhow::Result<Position> {
    let Some(state) = &args.state else { return Ok(Position::empty(puzzle.variant())) };
    if !Path::new(state).is_file() {
        return Position::parse_for(state, puzzle.variant())
            .context("--state is neither a position nor a file");
    }
    let text = std::fs::read_to_string(state).with_context(|| format!("cannot read {state}"))?;
    Position::parse_for(text.trim_start_matches('\u{feff}'), puzzle.variant())
        .with_context(|| format!("{state} holds no position"))
}

fn with_the_id(args: &Args) -> String {
    args.id.as_ref().map(|id| format!(" with the id `{id}`")).unwrap_or_default()
}

fn read_puzzle(args: &Args, feed: &Feed) -> anyhow::Result<(Puzzle, Record<'static>)> {
    let [input] = feed.inputs() else {
        let count = feed.inputs().len();
        bail!("that is {count} files; name one of them, or explain them all with --to jsonl");
    };
    let mut records = input.records(args.reading.format)?;
    while let Some(record) = records.next().transpose()? {
        if args.id.as_ref().is_some_and(|id| *id != record.id()) {
            continue;
        }
        if args.id.is_none() && records.next().is_some() {
            note(format_args!(
                "{} holds several puzzles; this is the first, {}. Choose another with --id, or \
                 all with --to jsonl.",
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
    bail!("{} holds no puzzle{}", input.name(), with_the_id(args))
}
