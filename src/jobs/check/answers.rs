//! Marking the solutions that someone proposes.

use crate::format::Record;
use crate::logic::{self, Grade};
use crate::support::text::excerpt;
use crate::{Grid, Limits, Puzzle, Solver, Status, Variant, Verdict};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mark {
    Right,
    Wrong,
    #[default]
    Missing,
    /// The answer is no grid, or the record no puzzle.
    Unreadable,
}

/// What became of one answer.
#[derive(Default)]
pub(crate) struct Marked {
    pub(crate) mark: Mark,
    /// The cells that agree with a solution; `None` if none is known.
    pub(crate) cells_right: Option<usize>,
    pub(crate) message: String,
    /// That of a unique puzzle.
    pub(crate) grade: Option<Grade>,
}

impl Marked {
    /// Marks the answer in `column`. Any grid that keeps the rules is right.
    pub(crate) fn new(
        record: &Record,
        column: &str,
        solver: &mut dyn Solver,
        limits: &Limits,
    ) -> Self {
        let puzzle = match &record.puzzle {
            Ok(puzzle) => puzzle,
            Err(why) => {
                return Self::without_grid(Mark::Unreadable, format!("invalid puzzle: {why}"));
            }
        };
        let verdict = Verdict::on(puzzle, solver, limits);
        let nested = || Some(record.json()?.at(column).to_plain()).filter(|text| !text.is_empty());
        let marked = match record.column(column).map(String::from).or_else(nested) {
            None => Self::without_grid(Mark::Missing, format!("there is no {}", excerpt(column))),
            Some(text) => match read(&text, puzzle.variant()) {
                Ok(Grid::EMPTY) => Self::without_grid(Mark::Missing, "the answer is blank".into()),
                Ok(answer) => Self::of_grid(puzzle, &answer, verdict.outcome.solution),
                Err(why) => Self::without_grid(Mark::Unreadable, why),
            },
        };
        let is_unique = verdict.status() == Status::Unique;
        let rating =
            is_unique.then(|| logic::rate_within(puzzle, &limits.without_timeout())).flatten();
        Self { grade: rating.map(|rating| rating.grade), ..marked }
    }

    fn without_grid(mark: Mark, message: String) -> Self {
        Self { mark, cells_right: Some(0), message, grade: None }
    }

    fn of_grid(puzzle: &Puzzle, answer: &Grid, solution: Option<Grid>) -> Self {
        let cells = puzzle.variant().cells();
        let Some(message) = puzzle.broken_rule(answer) else {
            return Self { mark: Mark::Right, cells_right: Some(cells.len()), ..Self::default() };
        };
        let agreeing = |it: Grid| cells.iter().filter(|&c| it.get(c) == answer.get(c)).count();
        Self { mark: Mark::Wrong, cells_right: solution.map(agreeing), message, grade: None }
    }
}

/// The digits of `text`, with any spaces and punctuation between them. No answer is a blank grid.
fn read(text: &str, variant: &Variant) -> Result<Grid, String> {
    if crate::format::is_missing(text) {
        return Ok(Grid::EMPTY);
    } else if text.contains(char::is_alphabetic) {
        return Err(format!("{} is not a grid of digits", excerpt(text)));
    }
    let digit = |c: char| c.to_digit(10).map(|digit| digit as u8).or((c == '.').then_some(0));
    let digits: Vec<u8> = text.chars().filter_map(digit).collect();
    match digits.is_empty() {
        true => Ok(Grid::EMPTY),
        false => variant.grid_of(&digits).map_err(|why| why.to_string()),
    }
}
