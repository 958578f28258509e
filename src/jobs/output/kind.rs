//! The kinds of file that runs write, and how an old one of each kind is known.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use memchr::memmem;

use crate::Cell;
use crate::format::{Input, Invalid, ReadOptions};
use crate::jobs::check::Problem;
use crate::logic::Technique;
use crate::render::PRODUCER;

/// How much of a file's start is looked at.
const SAMPLE: u64 = 64 << 10;

/// What a run writes. It replaces only a file of that kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Puzzles,
    Report,
    Failures,
    Marks,
    Repairs,
    Hints,
    Candidates,
    Drawing,
    Summary,
    Comparison,
}

/// How a file of each kind starts, and what else it has early on. The first that fits decides.
/// These hold for the files of every release.
const SIGNS: &[(Kind, &str, &[&str])] = &[
    (Kind::Report, "id,file,line,label,status,", &[]),
    (Kind::Failures, "id,file,line,problem,message", &[]),
    (Kind::Marks, "id,mark,cells_right,", &[]),
    (Kind::Repairs, "id,file,line,status,repaired,", &[]),
    (Kind::Comparison, "set,id,line,strategy,status,", &[]),
    (Kind::Comparison, "set,strategy,threads,", &[]),
    (Kind::Comparison, "| set | strategy | solved | timed out |", &[]),
    (Kind::Comparison, "\\begin{tabular}", &["\nset & strategy & solved & timed out &"]),
    (Kind::Puzzles, "id,givens,cages,label,solution", &[]),
    (Kind::Puzzles, "[]\n", &[]),
    (Kind::Puzzles, "c puzzle ", &["\np cnf "]),
    (Kind::Puzzles, "% puzzle ", &["\ninclude \"alldifferent.mzn\";"]),
    (Kind::Report, r#"{"id":"#, &[r#"","file":""#, r#","count_is_exact":"#]),
    (Kind::Failures, r#"{"id":"#, &[r#"","file":""#, r#","problem":""#, r#"","message":""#]),
    (Kind::Failures, "::error file=", &[]),
    (Kind::Hints, r#"{"id":"#, &[r#"","file":""#, r#","hints":[{"kind":"#]),
    (Kind::Hints, r#"{"id":"#, &[r#"","file":""#, r#","hints":[],"message":"#]),
    (Kind::Candidates, r#"{"id":"#, &[r#"","file":""#, r#"","candidates":["#, r#"],"complete":"#]),
    (Kind::Hints, r#"{"kind":"#, &[r#","look_cells":"#]),
    (Kind::Hints, r#"[{"kind":"#, &[r#","look_cells":"#]),
    (Kind::Candidates, r#"{"status":"#, &[r#"","candidates":["#]),
    (Kind::Comparison, "{\n  \"format_version\":", &["\"unix_time\":"]),
    (Kind::Comparison, "<!doctype html>", &["<title>Solver comparison</title>"]),
    (Kind::Summary, "<!doctype html>", &["<title>Report summary</title>"]),
    (Kind::Comparison, "<svg ", &[r##"font-size="12" color="#000"><title>"##]),
    (Kind::Drawing, "<svg ", &[r#"role="img" font-family="'DejaVu Sans', Verdana,"#]),
];

impl Kind {
    /// What a message calls a file's worth of it.
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Puzzles => "puzzles",
            Self::Report => "a report",
            Self::Failures => "a list of failures",
            Self::Marks => "marked answers",
            Self::Repairs => "a list of repairs",
            Self::Hints => "hints",
            Self::Candidates => "each cell's candidates",
            Self::Drawing => "a drawing of puzzles",
            Self::Summary => "a summary of reports",
            Self::Comparison => "a comparison",
        }
    }

    /// Whether the first lines of such a file are of use without the rest.
    pub(super) fn has_rows(self) -> bool {
        !matches!(self, Self::Drawing | Self::Summary | Self::Comparison)
    }

    /// Fails if the file at `path` holds anything but this kind. `options` read its puzzles.
    pub(super) fn refuse_another(self, path: &Path, options: &ReadOptions) -> io::Result<()> {
        let start = start_of(path)?;
        // So does a file that is empty, or whose run was killed in its first line.
        let is_begun = |&(kind, sign, _): &(Self, &str, _)| {
            kind == self && sign.as_bytes().starts_with(&start)
        };
        if SIGNS.iter().any(is_begun) {
            return Ok(());
        }
        let held = match Self::of(path, &start, options)? {
            Some(kind) if kind == self => return Ok(()),
            Some(kind) => kind.noun(),
            None => "something else",
        };
        let why = format!(
            "it holds {held}, and not {}; choose another name, or replace it with --force",
            self.noun()
        );
        Err(io::Error::new(io::ErrorKind::AlreadyExists, why))
    }

    fn of(path: &Path, start: &[u8], options: &ReadOptions) -> io::Result<Option<Self>> {
        let text = String::from_utf8_lossy(start);
        let fits = |(_, first, others): &&(Self, &str, &[&str])| {
            text.starts_with(first) && others.iter().all(|other| text.contains(other))
        };
        // The last line of a full sample may be cut short.
        let is_cut = start.len() as u64 == SAMPLE;
        let whole_lines = text.rsplit_once('\n').filter(|_| is_cut).map_or(&*text, |it| it.0);
        Ok(match SIGNS.iter().find(fits) {
            Some(&(kind, ..)) => Some(kind),
            None if is_our_png(start) || is_our_pdf(path, start)? => Some(Self::Drawing),
            None if is_candidates(&text) => Some(Self::Candidates),
            None if whole_lines.lines().all(is_failure) => Some(Self::Failures),
            None if is_hints(whole_lines) => Some(Self::Hints),
            None => is_mostly_puzzles(path, whole_lines, options).then_some(Self::Puzzles),
        })
    }
}

/// The file, unpacked if it is compressed.
fn content(path: &Path) -> io::Result<Box<dyn Read>> {
    let file = File::open(path)?;
    let is_packed = MultiGzDecoder::new(&file).header().is_some();
    (&file).rewind()?;
    Ok(if is_packed { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) })
}

fn start_of(path: &Path) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    match content(path)?.take(SAMPLE).read_to_end(&mut start) {
        Err(error) if start.is_empty() => Err(error),
        _ => Ok(start),
    }
}

/// Ours name their producer straight after the header. An editor that saves one again does not.
fn is_our_png(start: &[u8]) -> bool {
    let chunk = format!("tEXtSoftware\0{PRODUCER}");
    start.starts_with(b"\x89PNG") && start.get(37..37 + chunk.len()) == Some(chunk.as_bytes())
}

/// The name of the producer comes before the index of pages and objects, which has any length.
fn is_our_pdf(path: &Path, start: &[u8]) -> io::Result<bool> {
    let producer = format!("/Producer ({PRODUCER})");
    if !start.starts_with(b"%PDF") {
        return Ok(false);
    }
    let (mut file, mut block) = (content(path)?, Vec::new());
    while file.by_ref().take(SAMPLE).read_to_end(&mut block)? > 0 {
        if memmem::find(&block, producer.as_bytes()).is_some() {
            return Ok(true);
        }
        block.drain(..block.len().saturating_sub(producer.len()));
    }
    Ok(false)
}

/// Whether `text` is a square of dashes, or of each cell's digits with every digit in each row.
fn is_candidates(text: &str) -> bool {
    let size = text.lines().count();
    let digits = || ('1'..='9').take(size);
    let is_row = |line: &str| {
        let is_all =
            |mark| line.chars().all(|c| c == ' ' || c == mark || digits().any(|it| it == c));
        line.split_whitespace().count() == size
            && (is_all('?') && digits().all(|digit| line.contains(digit))
                || line.split_whitespace().all(|word| word == "-"))
    };
    (4..=9).contains(&size) && text.lines().all(is_row)
}

/// Whether `line` reads `FILE:LINE: ID: PROBLEM: MESSAGE`.
fn is_failure(line: &str) -> bool {
    let Some((place, rest)) = line.split_once(": ") else { return false };
    let is_named = |problem: &Problem| rest.contains(&format!(": {problem}: "));
    place.rsplit_once(':').is_some_and(|(_, number)| number.parse::<u64>().is_ok())
        && Problem::ALL.iter().any(is_named)
}

/// Whether puzzles are at least half of the file that starts with `text`, or it is JSON that holds
/// some. A letter with a puzzle in it is no collection.
fn is_mostly_puzzles(path: &Path, text: &str, options: &ReadOptions) -> bool {
    let records = Input::file(path).with_options(options.clone()).records(None);
    let (lines, mut bytes) = (text.lines().count() as u64, 0);
    let records = records.into_iter().flatten().map_while(Result::ok);
    for record in records.take_while(|record| record.line <= lines).take(SAMPLE as usize) {
        if record.puzzle.as_ref().err().is_none_or(Invalid::is_understood) {
            bytes += record.raw().len();
            if 2 * bytes >= text.len() || record.slot().is_some() {
                return true;
            }
        }
    }
    false
}

/// Whether `text` starts as `hint` starts a step, a nudge or a mistake, and has only sentences
/// about the grid and `hint`'s own notices.
fn is_hints(text: &str) -> bool {
    /// How a first sentence starts, and what it has further on.
    const OPENINGS: [(&str, &str); 6] = [
        ("Look at ", ""),
        ("There is a mistake: check each ", " in "),
        ("The candidates in ", " leave out a digit that belongs there"),
        ("No solution has ", " together."),
        ("The ", " is wrong"),
        ("The ", " are wrong"),
    ];
    const NOTICES: [&str; 7] = [
        "The puzzle is solved.",
        "The puzzle has no solution: ",
        "The rest is singles.",
        "The time ran out before a hint was found.",
        "No further digit is forced: ",
        "No solution follows from here.",
        "No technique applies",
    ];
    const PLACES: &str = "row rows column columns box boxes region regions window windows \
                          diagonal diagonals house houses grid";
    let is_notice = |line: &str| NOTICES.iter().any(|notice| line.contains(notice));
    let is_place = |word: &str| {
        word.parse::<Cell>().is_ok() || PLACES.split(' ').any(|it| it.eq_ignore_ascii_case(word))
    };
    let is_sentence = |line: &str| {
        line.ends_with('.')
            && (is_notice(line) || line.split(|c: char| !c.is_alphanumeric()).any(is_place))
    };
    let first = text.lines().next().unwrap_or_default().trim_start_matches(" 1. ");
    let is_titled = |title| first.strip_prefix(title).is_some_and(|rest| rest.starts_with(": "));
    let opens = is_notice(first)
        || Technique::ALL.iter().any(|technique| is_titled(technique.title()))
        || OPENINGS.iter().any(|(start, later)| first.starts_with(start) && first.contains(later));
    opens && text.lines().all(is_sentence)
}
