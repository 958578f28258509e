//! Hints as they are handed out: words, and what to light up.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::logic::board::{Board, Effect};
use crate::logic::pattern::Told;
use crate::logic::words::removed;
use crate::logic::{Position, Technique};
use crate::puzzle::combos::Digits;
use crate::{Cell, CellSet};

/// What to do next, in three stages: where to look, the reasoning, and the conclusion.
///
/// It prints as its steps, one a line, or as its conclusion if it has none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// What sort of news this is.
    pub kind: HintKind,
    /// Where to look, as a sentence that gives nothing away.
    pub look: String,
    /// The cells that `look` speaks of.
    #[serde(serialize_with = "cells")]
    pub look_cells: CellSet,
    /// The reasoning, in order.
    pub steps: Vec<Step>,
    /// What it comes to, as a sentence.
    pub conclusion: String,
    /// The digit that the hint places.
    pub placement: Option<Placement>,
    /// The cells whose digit or candidates are wrong.
    #[serde(serialize_with = "cells")]
    pub mistakes: CellSet,
    /// The position once the hint is taken: with its digit and removals, or without the mistakes.
    pub position: Position,
}

/// What sort of news a [`Hint`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum HintKind {
    /// A digit follows.
    Digit,
    /// A trial removes a candidate, and no digit follows yet.
    Elimination,
    /// The position has a wrong digit, or lacks a right candidate.
    Mistake,
    /// The grid is full and right.
    Solved,
    /// No digit is forced, since the puzzle has several solutions.
    Stuck,
    /// The puzzle itself has no solution.
    Unsolvable,
    /// The timeout or the cancel flag stopped the search for a hint.
    Timeout,
    /// A walkthrough stops here, since singles fill the rest of the grid.
    Singles,
}

/// One use of one technique.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The technique.
    pub technique: Technique,
    /// The reasoning and its result.
    pub text: String,
    /// The reasoning alone, for showing before the result.
    pub reason: String,
    /// The cells that the reasoning is about.
    #[serde(serialize_with = "cells")]
    pub cells: CellSet,
    /// The cells of each cage that it uses.
    #[serde(serialize_with = "cell_sets")]
    pub cages: Vec<CellSet>,
    /// The houses that it uses, such as `row 3`.
    pub houses: Vec<String>,
    /// The cells of those houses.
    #[serde(serialize_with = "cells")]
    pub region: CellSet,
    /// The candidates that it removes.
    pub removed: Vec<Removal>,
    /// The digit that it places.
    pub placement: Option<Placement>,
    /// The candidates before the step, in each empty cell that its words rest on.
    pub candidates: Vec<Candidates>,
    /// For a step that supposes, the lines of each case. A case starts from the grid before this
    /// step: its first line supposes, and the others follow. `text` has them as numbered lines.
    pub cases: Vec<Vec<Step>>,
}

/// The digits that an empty cell may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Candidates {
    /// The cell.
    #[serde(serialize_with = "cell")]
    pub cell: Cell,
    /// Its candidates.
    #[serde(serialize_with = "digits")]
    pub digits: Digits,
}

/// A digit for a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Placement {
    /// The cell.
    #[serde(serialize_with = "cell")]
    pub cell: Cell,
    /// Its digit.
    pub digit: u8,
}

/// Candidates that a cell loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Removal {
    /// The cell.
    #[serde(serialize_with = "cell")]
    pub cell: Cell,
    /// The digits that it cannot hold.
    #[serde(serialize_with = "digits")]
    pub digits: Digits,
}

impl Hint {
    /// A hint with no steps.
    pub(super) fn notice(kind: HintKind, text: impl Into<String>, position: Position) -> Self {
        let conclusion = text.into();
        Self {
            kind,
            look: conclusion.clone(),
            look_cells: CellSet::NONE,
            steps: Vec::new(),
            conclusion,
            placement: None,
            mistakes: CellSet::NONE,
            position,
        }
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.steps.is_empty() {
            return f.write_str(&self.conclusion);
        }
        for (i, step) in self.steps.iter().enumerate() {
            write!(
                f,
                "{}{}: {}",
                if i == 0 { "" } else { "\n" },
                step.technique.title(),
                step.text
            )?;
        }
        Ok(())
    }
}

impl Step {
    /// The steps of `told`, which are taken on `board` one after another.
    pub(super) fn all(told: &[Told], board: &Board) -> Vec<Self> {
        let mut board = board.clone();
        let step = |told: &Told| {
            let step = Self::new(told, &board);
            board.apply(&told.2);
            step
        };
        told.iter().map(step).collect()
    }

    fn new((technique, explanation, effect): &Told, board: &Board) -> Self {
        let case = |lines: &Vec<Told>| {
            let mut steps = Self::all(lines, board);
            for (step, (_, line, effect)) in steps.iter_mut().zip(lines) {
                step.text = line.in_a_case(effect);
            }
            steps
        };
        let text = explanation.text();
        let named = text.split(|c: char| !c.is_ascii_alphanumeric()).flat_map(str::parse::<Cell>);
        let mut rests_on = explanation.cells | named.collect() | removed(effect).cells();
        if !is_about_its_cells_alone(*technique) {
            let houses = explanation.houses.iter().map(|house| house.cells());
            rests_on = houses.chain(explanation.cages.clone()).fold(rests_on, |all, it| all | it);
        }
        if is_arithmetic(*technique, effect) {
            rests_on = CellSet::NONE;
        }
        let cases: Vec<Vec<Self>> = explanation.cases.iter().map(case).collect();
        let in_cases = cases.iter().flatten().flat_map(|line| &line.candidates);
        rests_on |= in_cases.map(|noted| noted.cell).collect();
        let mut houses = explanation.houses.clone();
        houses.sort_unstable();
        houses.dedup();
        let marks = removed(effect);
        Self {
            technique: *technique,
            text,
            reason: format!("{}.", explanation.argument()),
            cells: explanation.cells,
            cages: explanation.cages.clone(),
            houses: houses.iter().map(ToString::to_string).collect(),
            region: houses.iter().fold(CellSet::NONE, |cells, house| cells | house.cells()),
            removed: marks
                .cells()
                .iter()
                .map(|cell| Removal { cell, digits: marks.at(cell) })
                .collect(),
            placement: match *effect {
                Effect::Place(cell, digit) => Some(Placement { cell, digit }),
                _ => None,
            },
            candidates: (rests_on & board.open())
                .iter()
                .map(|cell| Candidates { cell, digits: board.candidates(cell) })
                .collect(),
            cases,
        }
    }
}

/// Whether such a step finds its digit from totals and placed digits, with no candidate.
fn is_arithmetic(technique: Technique, effect: &Effect) -> bool {
    use Technique::*;
    matches!((technique, effect), (LastDigit | CageRemainder | InnieOutie, Effect::Place(..)))
}

/// Whether the houses and cages of such a step count only by their totals and placed digits.
fn is_about_its_cells_alone(technique: Technique) -> bool {
    use Technique::*;
    matches!(
        technique,
        NakedSingle
            | InnieOutie
            | CageDigit
            | SplitCage
            | HiddenCage
            | MultipleInniesOuties
            | InnieOutieDifference
    )
}

fn names(cells: CellSet) -> Vec<String> {
    cells.iter().map(|cell| cell.to_string()).collect()
}

fn cell<S: Serializer>(cell: &Cell, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(cell)
}

fn cells<S: Serializer>(cells: &CellSet, serializer: S) -> Result<S::Ok, S::Error> {
    names(*cells).serialize(serializer)
}

fn cell_sets<S: Serializer>(sets: &[CellSet], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(sets.iter().copied().map(names))
}

fn digits<S: Serializer>(digits: &Digits, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(digits.iter())
}
