//! Drawing a collection: solving each puzzle, and putting the drawings in files.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::slice;

use super::output::{Guard, Kind, NumberedFiles, Output, unpacked};
use crate::format::{Feed, Invalid, ReadError, Record};
use crate::render::{self, Figure};
use crate::support::pipeline::Pipeline;
use crate::support::sort;
use crate::support::text::excerpt;
use crate::{Limits, Outcome, Status, Strategy, Verdict};

/// How to draw.
pub(crate) struct Drawing {
    pub(crate) limits: Limits,
    pub(crate) solutions: bool,
    /// Whether puzzles go by their numbers, in place of their ids and labels.
    pub(crate) numbers: bool,
    /// Whether a booklet has a section for each label, or else for each file.
    pub(crate) sections: bool,
    /// The title of a picture. A booklet has its own.
    pub(crate) title: Option<String>,
    /// The column that has a line for under each puzzle.
    pub(crate) caption: Option<String>,
    /// Whether a drawing in the terminal may be coloured.
    pub(crate) colour: bool,
    pub(crate) guard: Guard,
    pub(crate) booklet: render::Booklet,
}

/// What came of a run.
#[derive(Default)]
pub(crate) struct Drawn {
    /// Whether a puzzle was invalid or got no verdict, or is flawed and in a book, or a title
    /// could not be drawn.
    pub(crate) some_failed: bool,
    /// Whether the one file that was asked for is not written.
    pub(crate) lacks_file: bool,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum DrawError {
    #[error("cannot tell what to draw in {0}; end it in .svg, .png or .pdf")]
    UnknownKind(String),
    #[error("this killer-batch was built without its `{0}` feature")]
    NotBuilt(String),
    #[error(
        "such a file holds up to {0} puzzles; put {{n}} in its name to get a file for each, or \
         take fewer with `filter --count`"
    )]
    TooMany(usize),
    #[error("the input has no column {} for --caption", excerpt(.0))]
    NoCaptions(String),
    #[error(transparent)]
    SmallPaper(#[from] render::SmallPaper),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

#[derive(Clone, Copy, PartialEq)]
enum Medium {
    Terminal,
    Svg,
    Png,
    Pdf,
}

impl Medium {
    fn of(path: &Path) -> Result<Self, DrawError> {
        let kind = unpacked(path).extension().unwrap_or_default();
        match &*kind.to_string_lossy().to_ascii_lowercase() {
            "svg" => Ok(Self::Svg),
            "png" => Ok(Self::Png),
            "pdf" => Ok(Self::Pdf),
            kind if kind == "png" || kind == "pdf" => Err(DrawError::NotBuilt(kind.to_owned())),
            _ => Err(DrawError::UnknownKind(path.display().to_string())),
        }
    }

    /// Whether it is made to be printed, where a picture may be made to show a flaw.
    fn is_book(self) -> bool {
        return self == Self::Pdf;
        #[cfg(not(feature = "pdf"))]
        false
    }

    /// Whether `text` can be shown. Other programs choose the font of an SVG file or a terminal.
    #[cfg_attr(not(any(feature = "pdf", feature = "png")), allow(unused_variables))]
    fn can_show(self, figure: &Figure, text: &str) -> bool {
        #[cfg(any(feature = "pdf", feature = "png"))]
        return matches!(self, Self::Svg | Self::Terminal)
            || text.is_ascii()
            || figure.clone().with_title(text).has_drawable_title();
        #[cfg(not(any(feature = "pdf", feature = "png")))]
        true
    }

    /// The most puzzles in one file.
    fn capacity(self) -> usize {
        match self {
            Self::Png => 100,
            Self::Pdf => 100_000,
            Self::Svg | Self::Terminal => 10_000,
        }
    }
}

/// How to draw figures that are ready, such as the steps of a walkthrough.
pub(crate) struct Pictures {
    pub(crate) guard: Guard,
    pub(crate) booklet: render::Booklet,
}

impl Pictures {
    /// Draws `figures` in the file at `path`, or in one each if its name asks for that.
    pub(crate) fn write(
        &self,
        figures: &[Figure],
        path: &Path,
        warn: &dyn Fn(String),
    ) -> Result<(), DrawError> {
        let medium = Medium::of(path)?;
        let draw = |figures: &[Figure]| {
            Ok::<_, DrawError>(match medium {
                Medium::Png => render::sheet_png(figures),
                Medium::Pdf => self.booklet.walkthrough(figures, warn)?,
                Medium::Svg | Medium::Terminal => render::sheet_svg(figures).into_bytes(),
            })
        };
        if let Some(mut files) = NumberedFiles::new(Some(path), Kind::Drawing, &self.guard)? {
            for (number, one) in (1..).zip(figures.chunks(1)) {
                files.write(number, &draw(one)?)?;
            }
            return Ok(files.finish()?);
        } else if figures.len() > medium.capacity() {
            return Err(DrawError::TooMany(medium.capacity()));
        }
        let bytes = draw(figures)?;
        let mut out = Output::new(Some(path), Kind::Drawing, &self.guard)?;
        out.write_all(&bytes)?;
        Ok(out.finish()?)
    }
}

/// A puzzle that is ready to be drawn.
struct Solved {
    figure: Figure,
    /// Its id and label, if it has either.
    name: String,
    section: String,
    /// Its place in the run, from 1.
    number: usize,
    outcome: Outcome,
}

impl Drawing {
    /// Draws the puzzles of `feed` in the file at `path`, or else as text on standard output.
    /// `warn` hears of each that is flawed or left out.
    pub(crate) fn run(
        &self,
        pipeline: &Pipeline,
        feed: &Feed,
        path: Option<&Path>,
        warn: &(dyn Fn(String) + Sync),
    ) -> Result<Drawn, DrawError> {
        let medium = path.map_or(Ok(Medium::Terminal), Medium::of)?;
        if let Some(column) = &self.caption
            && !feed.may_gain_columns()
            && !feed.missing_columns(slice::from_ref(column), || pipeline.is_cancelled()).is_empty()
        {
            return Err(DrawError::NoCaptions(column.clone()));
        }
        let solve = |take: &mut Take| self.solve(pipeline, feed, medium, warn, take);
        let guard = self.guard.clone().reading(feed);
        if let Some(mut files) = NumberedFiles::new(path, Kind::Drawing, &guard)? {
            let drawn = solve(&mut |puzzle| {
                Ok(files
                    .write(puzzle.number as u64, &self.draw(medium, &[puzzle], false, warn)?)?)
            })?;
            files.finish()?;
            return Ok(drawn);
        }
        let mut out = Output::new(path, Kind::Drawing, &guard)?.with_escape_codes();
        if medium == Medium::Terminal {
            return solve(&mut |puzzle| {
                out.write_all(&self.draw(medium, &[puzzle], false, warn)?)?;
                Ok(out.flush()?)
            });
        }
        let mut puzzles = Vec::new();
        let mut drawn = solve(&mut |puzzle| {
            if puzzles.len() == medium.capacity() {
                return Err(DrawError::TooMany(puzzles.len()));
            }
            puzzles.push(puzzle);
            Ok(())
        })?;
        if self.sections {
            let mut firsts = std::collections::HashMap::new();
            puzzles.iter().for_each(|it| _ = firsts.entry(it.section.clone()).or_insert(it.number));
            sort::by_key(&mut puzzles, |puzzle| firsts[&puzzle.section]);
        }
        (1..)
            .zip(&mut puzzles)
            .filter(|_| self.numbers)
            .for_each(|(n, it)| it.name = n.to_string());
        drawn.lacks_file = puzzles.is_empty() || pipeline.is_cancelled();
        if !drawn.lacks_file {
            out.write_all(&self.draw(medium, &puzzles, puzzles.len() == 1, warn)?)?;
            out.finish()?;
        }
        Ok(drawn)
    }

    /// Solves the puzzles and hands them over in order.
    fn solve(
        &self,
        pipeline: &Pipeline,
        feed: &Feed,
        medium: Medium,
        warn: &(dyn Fn(String) + Sync),
        take: &mut Take,
    ) -> Result<Drawn, DrawError> {
        let (mut number, mut drawn, mut has_captions) = (0, Drawn::default(), false);
        pipeline.map_records(
            feed,
            &mut io::sink(),
            |halt| (Strategy::default().solver(), self.limits.clone().with_cancel(halt.clone())),
            |(solver, limits), file, record, _| {
                let (place, name) = (format!("{file}:{}", record.line), name_of(&record));
                let names =
                    [if self.numbers { String::new() } else { name }, section_of(&record, file)];
                let caption = self.caption.as_ref().and_then(|it| Some(record.column(it)?.into()));
                let solved = record.puzzle.map(|puzzle| {
                    (Figure::new(&puzzle), Verdict::on(&puzzle, &mut **solver, limits).outcome)
                });
                (place, names, caption, solved)
            },
            |(place, [name, section], caption, solved): Examined, _, _| {
                number += 1;
                has_captions |= caption.is_some();
                match solved {
                    Ok((figure, outcome)) => {
                        if let Some(flaw) = flaw(&outcome) {
                            drawn.some_failed |= medium.is_book() || !outcome.status().is_verdict();
                            warn(format!("warning: {place}: {flaw}"));
                        }
                        let title = self.title.as_deref().filter(|_| number == 1);
                        let chapter = self.sections.then_some(&*section);
                        let texts = [Some(&*name), chapter, title, caption.as_deref()];
                        for text in texts.into_iter().flatten() {
                            if !medium.can_show(&figure, text) {
                                drawn.some_failed = true;
                                warn(format!(
                                    "{place}: the font cannot draw {}; use other words or \
                                     --number, or write an .svg file",
                                    excerpt(text)
                                ));
                            }
                        }
                        let figure = figure.with_caption(&caption.unwrap_or_default());
                        take(Solved { figure, name, section, number, outcome })?;
                    }
                    Err(invalid) => {
                        drawn.some_failed = true;
                        warn(format!("{place}: not drawn: {invalid}"));
                    }
                }
                Ok::<_, DrawError>(ControlFlow::Continue(()))
            },
        )?;
        match &self.caption {
            Some(column) if number > 0 && !has_captions && !pipeline.is_cancelled() => {
                Err(DrawError::NoCaptions(column.clone()))
            }
            _ => Ok(drawn),
        }
    }

    fn draw(
        &self,
        medium: Medium,
        puzzles: &[Solved],
        is_alone: bool,
        warn: &dyn Fn(String),
    ) -> Result<Vec<u8>, DrawError> {
        let picture =
            |puzzle: &Solved| puzzle.figure(self.solutions, self.title.as_deref(), is_alone);
        let pictures = || puzzles.iter().map(picture);
        Ok(match medium {
            Medium::Terminal => {
                pictures().flat_map(|f| (f.to_terminal(self.colour) + "\n").into_bytes()).collect()
            }
            Medium::Svg => render::sheet_svg(&pictures().collect::<Vec<_>>()).into_bytes(),
            Medium::Png => render::sheet_png(&pictures().collect::<Vec<_>>()),
            Medium::Pdf => {
                let answers = if self.solutions { puzzles.len() } else { 0 };
                let figure =
                    |is_answer, index: usize| puzzles[index].figure(is_answer, None, is_alone);
                let runs =
                    puzzles.chunk_by(|a, b| a.section == b.section).filter(|_| self.sections);
                let mut booklet = self.booklet.clone();
                booklet.sections.extend(
                    runs.map(|run| render::Section {
                        name: run[0].section.clone(),
                        count: run.len(),
                    }),
                );
                booklet.draw([puzzles.len(), answers], &figure, warn)?
            }
        })
    }
}

/// Where a record is, its name and section, its caption, and what its search found.
type Examined = (String, [String; 2], Option<String>, Result<(Figure, Outcome), Invalid>);

/// What receives each solved puzzle.
type Take<'a> = dyn FnMut(Solved) -> Result<(), DrawError> + Send + 'a;

impl Solved {
    fn figure(&self, solved: bool, heading: Option<&str>, is_alone: bool) -> Figure {
        let name = match (self.name.as_str(), is_alone) {
            ("", false) => &format!("Puzzle {}", self.number),
            (_, true) if heading.is_some() => "",
            (name, _) => name,
        };
        let remark = match self.outcome.status() {
            Status::Multiple => "several solutions",
            Status::Unsolvable => "no solution",
            Status::Timeout if solved => "no verdict in time",
            Status::Error if solved => "no verdict",
            _ => "",
        };
        let figure =
            self.figure.clone().with_title(&joined(&[heading.unwrap_or(""), name, remark]));
        match (solved, self.outcome.solution, self.outcome.second_solution) {
            (true, ..) => figure.with_outcome(&self.outcome),
            (false, Some(one), Some(other)) => figure.with_marked(one.differences(&other)),
            (false, ..) => figure,
        }
    }
}

/// Its id, title and label, each said once.
fn name_of(record: &Record<'_>) -> String {
    let (id, title) = (record.id(), record.column("title").unwrap_or_default());
    if record.id.is_none() && record.label.is_empty() && title.is_empty() {
        return String::new();
    }
    let is_number = id.bytes().all(|byte| byte.is_ascii_digit());
    let title = if title == id || title == record.label { "" } else { &title };
    joined(&[&format!("{}{id}", if is_number { "Puzzle " } else { "" }), title, &record.label])
}

/// Its label, or else the name of its file, with a capital. A label that is only the puzzle's own
/// title, as a link's is, names no section.
fn section_of(record: &Record<'_>, file: &str) -> String {
    let stem = unpacked(Path::new(file)).file_stem().unwrap_or_default().to_string_lossy();
    let is_title = record.column("title").is_some_and(|title| title == record.label);
    let mut letters =
        if record.label.is_empty() || is_title { &stem } else { &record.label }.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn joined(parts: &[&str]) -> String {
    parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

/// What whoever prints this puzzle should know.
fn flaw(outcome: &Outcome) -> Option<&'static str> {
    match outcome.status() {
        Status::Multiple => Some("it has several solutions; the cells where two differ are marked"),
        Status::Unsolvable => Some("it has no solution"),
        Status::Timeout => Some("it is drawn with no verdict; allow more time with --timeout"),
        Status::Error => {
            Some("it is drawn with no verdict, as the solver's answer broke the rules")
        }
        _ => None,
    }
}
