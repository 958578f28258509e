//! What the solver has to say about a puzzle: verdicts, cures, hints and solutions.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::wire::{WireCells, WirePuzzle};
use super::{Code, Refusal};
use crate::logic::{self, Position};
use crate::repair::{self, Allowed, Change, Fix, Repairer};
use crate::solver::{Conflict, End, why_unsolvable};
use crate::text::and;
use crate::{Cage, CellSet, Draft, Limits, Outcome, Status, Strategy, Verdict};

/// The limits on how long a verdict waits for its conflict to be narrowed down.
fn briefly(limits: &Limits) -> Limits {
    limits.clone().with_timeout(Duration::from_secs(1))
}

#[derive(Deserialize)]
pub(super) struct Question {
    puzzle: WirePuzzle,
    position: Option<String>,
    /// Whether a diagnosis should cure several solutions too.
    #[serde(default)]
    tighten: bool,
}

/// The status of `draft`, why it is invalid or unsolvable, and what the search found.
fn settle(draft: Draft, limits: &Limits) -> (Status, String, Outcome) {
    match draft.validate() {
        Ok(puzzle) => {
            let verdict = Verdict::on(&puzzle, &mut *Strategy::default().solver(), limits);
            let status = verdict.status();
            let reason = match status {
                Status::Multiple => String::new(),
                Status::Unsolvable => {
                    why_unsolvable(&puzzle, &briefly(limits), Conflict::in_words).0
                }
                _ => verdict.reason(),
            };
            (status, reason, verdict.outcome)
        }
        Err(invalid) => (Status::Invalid, invalid.to_string(), Outcome::new(End::Exhausted)),
    }
}

/// The verdict, with no digit of the solution.
pub(super) fn check(asked: Question, limits: &Limits) -> Result<Value, Refusal> {
    let draft = asked.puzzle.into_draft()?;
    let (status, message, found) = settle(draft.clone(), limits);
    let differing = match [found.solution, found.second_solution] {
        [Some(one), Some(other)] => one.differences(&other),
        _ => CellSet::NONE,
    };
    let unique = draft.validate().ok().filter(|_| status == Status::Unique);
    let rating = unique.and_then(|puzzle| logic::rate_unless_cancelled(&puzzle, limits));
    Ok(json!({
        "status": status,
        "message": message,
        "differing": WireCells(differing),
        "grade": rating.map(|rating| rating.grade),
    }))
}

pub(super) fn solve(asked: Question, limits: &Limits) -> Result<Value, Refusal> {
    let (status, message, found) = settle(asked.puzzle.into_draft()?, limits);
    let [solution, second] =
        [found.solution, found.second_solution].map(|grid| grid.map(|grid| grid.solution_text()));
    Ok(json!({
        "status": status,
        "message": message,
        "solution": solution,
        "second_solution": second,
    }))
}

pub(super) fn hint(asked: Question, limits: &Limits) -> Result<Value, Refusal> {
    let puzzle = asked.puzzle.into_draft()?.validate().map_err(Refusal::unusable)?;
    let position = asked.position.map(|text| Position::parse_for(&text, puzzle.variant()));
    let position = position.transpose().map_err(|error| Refusal::new(Code::BadRequest, error))?;
    let hint = logic::hint(&puzzle, &position.unwrap_or_default(), limits);
    let mut reply = json!(hint);
    for (i, step) in hint.steps.iter().enumerate() {
        reply["steps"][i]["title"] = step.technique.title().into();
    }
    Ok(reply)
}

pub(super) fn candidates(asked: Question, limits: &Limits) -> Result<Value, Refusal> {
    let puzzle = asked.puzzle.into_draft()?.validate().map_err(Refusal::unusable)?;
    Ok(json!(logic::true_candidates(&puzzle, limits)))
}

pub(super) fn diagnose(asked: Question, limits: &Limits) -> Result<Value, Refusal> {
    let draft = asked.puzzle.into_draft()?;
    let diagnosis = if asked.tighten {
        let repair = Repairer::new(Allowed::ALL).repair(&draft, None, limits);
        if let (Status::Multiple, Ok((cured, _))) = (repair.status, repair.result) {
            let cure = tightening(&repair.changes, cured.into());
            return Ok(json!({ "cells": [], "fixes": [cure] }));
        }
        repair.diagnosis.unwrap_or_default()
    } else {
        repair::diagnose(&draft, limits)
    };
    let cells = diagnosis.cages.iter().fold(diagnosis.givens, |cells, cage| cells | cage.cells);
    let fixes: Vec<Value> = diagnosis.fixes.iter().map(|fix| described(fix, &draft)).collect();
    Ok(json!({ "cells": WireCells(cells), "fixes": fixes }))
}

fn described(fix: &Fix, draft: &Draft) -> Value {
    let (text, cells) = in_words(fix.change);
    let mut cured = draft.clone();
    fix.change.apply(&mut cured);
    cure(&text, cells, fix.unique, cured)
}

/// The `changes` that leave `cured` with one solution, as one fix.
fn tightening(changes: &[Change], cured: Draft) -> Value {
    let (texts, cells): (Vec<_>, Vec<_>) = changes.iter().map(|&change| in_words(change)).unzip();
    let cells = cells.into_iter().fold(CellSet::NONE, |all, cells| all | cells);
    cure(&texts.join("; "), cells, true, cured)
}

fn cure(text: &str, cells: CellSet, is_unique: bool, cured: Draft) -> Value {
    let puzzle = WirePuzzle::from(cured);
    json!({ "text": text, "cells": WireCells(cells), "unique": is_unique, "puzzle": puzzle })
}

/// A change for someone who sees the grid, and the cells that it touches.
fn in_words(change: Change) -> (String, CellSet) {
    let name = |cage: Cage| {
        let sum = cage.sum.map_or("cage".to_owned(), |sum| sum.to_string());
        format!("the {sum} at {}", and(cage.cells.first()))
    };
    match change {
        Change::Sum { cage, sum } => (format!("change {} to {sum}", name(cage)), cage.cells),
        Change::Split { cage, parts: [part, _] } => {
            (format!("split {} off {}", and(part.cells.iter()), name(cage)), cage.cells)
        }
        Change::Move { cell, to, .. } => {
            (format!("move {cell} into {}", name(to)), to.cells | CellSet::single(cell))
        }
        Change::Digit { cell, .. } | Change::Given { cell, .. } => {
            (change.to_string(), CellSet::single(cell))
        }
    }
}
