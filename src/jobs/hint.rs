//! What `hint` is asked of a puzzle, and its answer as JSON or as a figure.

use std::io::Write;
use std::ops::ControlFlow;

use serde::Serialize;

use super::output::Output;
use crate::format::Feed;
use crate::logic::{self, Hint, HintKind, Position, Technique, TrueCandidates};
use crate::puzzle::combos::Digits;
use crate::render::Figure;
use crate::solver::Deadline;
use crate::support::pipeline::Pipeline;
use crate::support::text::and;
use crate::{CellSet, Grid, Limits, Puzzle, Status};

#[derive(Clone, Copy)]
pub(crate) enum Question {
    Candidates,
    Hints { start: Start, end: End },
}

/// Where the hints begin.
#[derive(Clone, Copy)]
pub(crate) enum Start {
    Position,
    /// Where the rating needs this technique, or else its hardest.
    Lesson(Option<Technique>),
}

/// How far the hints go.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    FirstHint,
    Singles,
    Solution,
}

/// As JSON, it is the fields that follow a puzzle's id.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Answer {
    Candidates(Box<TrueCandidates>),
    Hints {
        /// The position before the first hint.
        start: Box<Position>,
        hints: Vec<Hint>,
    },
    /// Why there is nothing to tell. `hints` is there, empty, for whoever reads it on every line.
    Nothing {
        hints: [(); 0],
        message: String,
    },
}

impl Question {
    /// The timeout in `limits` covers the whole call.
    pub(crate) fn answer(self, puzzle: &Puzzle, position: Position, limits: &Limits) -> Answer {
        let Self::Hints { start, end } = self else {
            return candidates(puzzle, position.digits(), limits);
        };
        let deadline = Deadline::start(limits);
        let limits = || deadline.limits(limits.max_solutions);
        let onward = |position: &Position| match end {
            End::FirstHint => vec![logic::hint(puzzle, position, &limits())],
            _ => logic::walkthrough(puzzle, position, end == End::Singles, &limits()),
        };
        let Start::Lesson(technique) = start else {
            return Answer::Hints { hints: onward(&position), start: Box::new(position) };
        };
        match logic::lesson(puzzle, technique, &limits()) {
            Ok(lesson) => {
                let mut hints = vec![lesson.hint];
                if end != End::FirstHint && !hints[0].steps.is_empty() {
                    hints.extend(onward(&hints[0].position));
                }
                Answer::Hints { start: Box::new(lesson.position), hints }
            }
            Err(used) => Answer::nothing(match (technique, used.iter().next()) {
                (Some(technique), Some(_)) => {
                    let used = and(used.iter().map(|(technique, _)| technique));
                    format!("the rating does not need {technique}; it uses {used}")
                }
                _ => "the rating needs no technique at all".to_owned(),
            }),
        }
    }

    /// Writes a line of JSON for each puzzle of `feed`, or for those with the id `only`, each from
    /// its `position`. Gives the number of lines, and whether any answer is a failure.
    pub(crate) fn answer_each(
        self,
        only: Option<&str>,
        position: &(dyn Fn(&Puzzle) -> anyhow::Result<Position> + Sync),
        limits: &Limits,
        pipeline: &Pipeline,
        feed: &Feed,
        out: &mut Output,
    ) -> anyhow::Result<(u64, bool)> {
        #[derive(Serialize)]
        struct Line<'a> {
            id: &'a str,
            file: &'a str,
            line: u64,
            #[serde(flatten)]
            answer: &'a Answer,
        }

        let (mut lines, mut some_failed) = (0, false);
        pipeline.map_records(
            feed,
            out,
            |halt| limits.clone().with_cancel(halt.clone()),
            |limits, file, record, text| {
                let id = record.id();
                if only.is_some_and(|wanted| wanted != id) {
                    return Ok(None);
                }
                let answer = match &record.puzzle {
                    Ok(puzzle) => self.answer(puzzle, position(puzzle)?, limits),
                    Err(invalid) => Answer::nothing(invalid.to_string()),
                };
                let line = Line { id: &id, file, line: record.line, answer: &answer };
                serde_json::to_writer(&mut *text, &line)?;
                text.push(b'\n');
                anyhow::Ok(Some(answer.is_failure()))
            },
            |failed, text, out| {
                if let Some(failed) = failed? {
                    (lines, some_failed) = (lines + 1, some_failed || failed);
                    out.write_all(text)?;
                }
                anyhow::Ok(ControlFlow::Continue(()))
            },
        )?;
        Ok((lines, some_failed))
    }
}

/// The candidates over the solutions that keep a player's `digits`.
fn candidates(puzzle: &Puzzle, digits: &Grid, limits: &Limits) -> Answer {
    let mut givens = *puzzle.givens();
    for cell in digits.filled().iter() {
        let digit = digits.digits()[cell.index()];
        if givens.get(cell).is_some_and(|it| it != digit)
            || !puzzle.variant().digits().contains(digit)
        {
            return Answer::nothing(format!("the puzzle allows no {digit} in {cell}"));
        }
        givens.set(cell, digit);
    }
    Answer::Candidates(Box::new(logic::true_candidates(&puzzle.with_givens(givens), limits)))
}

impl Answer {
    pub(crate) fn nothing(message: String) -> Self {
        Self::Nothing { hints: [], message }
    }

    /// Whether the puzzle has no solution, the time ran out, or there is nothing to tell.
    pub(crate) fn is_failure(&self) -> bool {
        match self {
            Self::Candidates(found) => !found.is_complete() || found.status() == Status::Unsolvable,
            Self::Hints { hints, .. } => hints
                .iter()
                .any(|hint| matches!(hint.kind, HintKind::Unsolvable | HintKind::Timeout)),
            Self::Nothing { .. } => true,
        }
    }

    /// A figure of the candidates, or one for each hint with its words below.
    pub(crate) fn figures(&self, puzzle: &Puzzle, is_nudge: bool) -> Vec<Figure> {
        match self {
            Self::Candidates(found) => {
                let (mut digits, mut figure) = (Grid::EMPTY, Figure::new(puzzle));
                for cell in puzzle.variant().cells().iter() {
                    match (found.proven(cell).first(), found.possible(cell)) {
                        (Some(digit), left) if left.len() == 1 => digits.set(cell, digit),
                        (_, left) => figure.note(cell, left, Digits::NONE),
                    }
                }
                vec![figure.with_digits(digits)]
            }
            Self::Hints { start, hints } => {
                let before = [&**start].into_iter().chain(hints.iter().map(|hint| &hint.position));
                let figures = before.zip(hints).map(|(position, hint)| {
                    let words = if is_nudge { hint.look.clone() } else { hint.to_string() };
                    figure(puzzle, position, hint, is_nudge).with_words(words)
                });
                figures.collect()
            }
            Self::Nothing { .. } => Vec::new(),
        }
    }
}

/// The grid before `hint`, with its cells lit, and the candidates that it rests on or removes.
pub(crate) fn figure(puzzle: &Puzzle, position: &Position, hint: &Hint, is_nudge: bool) -> Figure {
    let mut figure = Figure::new(puzzle).with_digits(*position.digits());
    if is_nudge || hint.steps.is_empty() {
        let is_mistake = !is_nudge && !hint.mistakes.is_empty();
        return figure.with_marked(if is_mistake { hint.mistakes } else { hint.look_cells });
    }
    let (mut lit, mut struck) = (CellSet::NONE, [Digits::NONE; 81]);
    for step in &hint.steps {
        lit |= step.cells;
        step.removed.iter().for_each(|removal| struck[removal.cell.index()] |= removal.digits);
    }
    if let Some(placement) = hint.placement {
        lit.insert(placement.cell);
        struck[placement.cell.index()] = !Digits::single(placement.digit);
        figure.note(placement.cell, Digits::single(placement.digit), Digits::NONE);
    }
    // The earliest step has the last word on a cell.
    for noted in hint.steps.iter().rev().flat_map(|step| &step.candidates) {
        figure.note(noted.cell, noted.digits, struck[noted.cell.index()]);
    }
    figure.with_marked(lit)
}
