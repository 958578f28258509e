//! What the solver has to say about a puzzle: verdicts, cures, hints and solutions.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::wire::{WireCells, WirePuzzle};
use super::{Code, Refusal};
use crate::logic::{self, Position};
use crate::repair::{self, Change, Fix};
use crate::solver::{End, why_unsolvable};
use crate::support::text::and;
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
                Status::Unsolvable => why_unsolvable(&puzzle, &briefly(limits)).0,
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
    let rating = unique.and_then(|puzzle| logic::rate_within(&puzzle, &limits.without_timeout()));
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
    if asked.tighten
        && let Some(cuts) = repair::suggest_cuts(&draft, limits)
    {
        return Ok(json!({ "cells": [], "fixes": [cure(&draft, &cuts, true)] }));
    }
    let diagnosis = repair::diagnose(&draft, limits);
    let cells = diagnosis.clues().cells();
    let described = |fix: &Fix| cure(&draft, &[fix.change], fix.unique);
    let fixes: Vec<Value> = diagnosis.fixes.iter().map(described).collect();
    Ok(json!({ "cells": WireCells(cells), "fixes": fixes }))
}

/// The `changes` to `draft`, as one fix.
fn cure(draft: &Draft, changes: &[Change], is_unique: bool) -> Value {
    let text = Vec::from_iter(changes.iter().map(|&change| in_words(change))).join("; ");
    let cells = changes.iter().fold(CellSet::NONE, |all, change| all | change.cells());
    let puzzle = WirePuzzle::from(repair::changed(draft, changes));
    json!({ "text": text, "cells": WireCells(cells), "unique": is_unique, "puzzle": puzzle })
}

/// A change for someone who sees the grid.
fn in_words(change: Change) -> String {
    let name = |cage: Cage| {
        let sum = cage.sum.map_or("cage".to_owned(), |sum| sum.to_string());
        let place = cage.cells.first().map_or("with no cells".to_owned(), |it| format!("at {it}"));
        format!("the {sum} {place}")
    };
    match change {
        Change::Sum { cage, sum } => format!("change {} to {sum}", name(cage)),
        Change::PutBack { cell, cage } | Change::Transfer { cell, to: cage, .. } => {
            format!("put {cell} into {}", name(cage))
        }
        Change::TakeOut { cell, cage } => format!("take {cell} out of {}", name(cage)),
        Change::Replace { cage, wrong, right } => {
            format!("put {right} in place of {wrong} in {}", name(cage))
        }
        Change::Split { cage, parts: [part, _] } => {
            format!("split {} off {}", and(part.cells.iter()), name(cage))
        }
        Change::Move { cell, to, .. } => format!("move {cell} into {}", name(to)),
        Change::Digit { .. } | Change::Given { .. } | Change::Sign { .. } => change.to_string(),
    }
}
