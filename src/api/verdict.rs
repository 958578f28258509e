//! What the solver has to say about a puzzle: verdicts, cures, hints and solutions.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::wire::{WireCells, WirePuzzle};
use super::{Code, Refusal};
use crate::logic::{self, Position};
use crate::repair::{self, Change, Fix};
use crate::solver::End;
use crate::{CellSet, Draft, Limits, Outcome, Status, Strategy, Verdict};

/// A verdict waits no longer than this for its grade.
const RATING_TIME: Duration = Duration::from_secs(1);

#[derive(Deserialize)]
pub(super) struct Question {
    puzzle: WirePuzzle,
    position: Option<String>,
}

/// The status of `draft`, why it is invalid or unsolvable, and what the search found.
fn settle(draft: Draft, limits: &Limits) -> (Status, String, Outcome) {
    match draft.validate() {
        Ok(puzzle) => {
            let verdict = Verdict::on(&puzzle, &mut *Strategy::default().solver(), limits);
            let status = verdict.status();
            let reason = if status == Status::Multiple { String::new() } else { verdict.reason() };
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
    let briefly = limits.clone().with_timeout(RATING_TIME);
    let rating = unique.and_then(|puzzle| logic::rate_within(&puzzle, &briefly));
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

pub(super) fn diagnose(asked: Question, limits: &Limits) -> Result<Value, Refusal> {
    let draft = asked.puzzle.into_draft()?;
    let diagnosis = repair::diagnose(&draft, limits);
    let cells = diagnosis.cages.iter().fold(diagnosis.givens, |cells, cage| cells | cage.cells);
    let fixes: Vec<Value> = diagnosis.fixes.iter().map(|fix| described(fix, &draft)).collect();
    Ok(json!({ "cells": WireCells(cells), "fixes": fixes }))
}

fn described(fix: &Fix, draft: &Draft) -> Value {
    let (text, cells) = match fix.change {
        Change::Sum { cage, sum } => match (cage.sum, cage.cells.first()) {
            (Some(old), Some(cell)) => (format!("change the {old} at {cell} to {sum}"), cage.cells),
            _ => (fix.change.to_string(), cage.cells),
        },
        Change::Digit { cell, .. } => (fix.change.to_string(), CellSet::single(cell)),
        change => (change.to_string(), CellSet::NONE),
    };
    let mut cured = draft.clone();
    fix.change.apply(&mut cured);
    json!({
        "text": text,
        "cells": WireCells(cells),
        "unique": fix.unique,
        "puzzle": WirePuzzle::from(cured),
    })
}
