//! The JSON of f-puzzles.

use serde_json::{Value, json};

use super::drawing::{check_cage, check_keys, note_in, read_givens, read_sum, take_note};
use crate::format::ledger::Ledger;
use crate::format::limits::CAGES;
use crate::format::syntax::cages::{cage_of, parse_cell};
use crate::format::syntax::json::Json;
use crate::format::syntax::values::check_rows;
use crate::format::{Invalid, Record};
use crate::{Cage, Puzzle};

/// The keys that hold notes, and those that leave the rules alone.
const NOTES: [&str; 3] = ["title", "solution", "ruleset"];
const KNOWN_KEYS: &str =
    "author disabledlogic truecandidatesoptions highlightconflicts successmessage";
/// The notes that are kept in a cage that is only drawn. With any other clue, it draws a rule.
const CAGE_NOTES: [&str; 6] = ["title", "author", "rules", "solution", "source", "msgcorrect"];

pub(super) fn marks(value: &Json<'_>) -> bool {
    let first_cell = value.get(&["grid"]).items().first().and_then(|row| row.items().first());
    let is_marked = *value.get(&["size", "killercage"]) != Json::Null;
    matches!(first_cell, Some(Json::Object(_))) && is_marked && *value.get(&["cages"]) == Json::Null
}

pub(super) fn read(puzzle: &Json<'_>, ledger: &mut Ledger) -> Record<'static> {
    let mut record = read_puzzle(puzzle, ledger).unwrap_or_else(Record::from);
    for name in NOTES {
        take_note(&mut record, name, puzzle.get(&[name]), ledger);
    }
    for (name, text) in puzzle.get(&["cage"]).items().iter().filter_map(cage_note) {
        take_note(&mut record, &name, &Json::Text(text.into()), ledger);
    }
    record
}

fn cage_note<'a>(cage: &'a Json<'_>) -> Option<(String, &'a str)> {
    note_in(cage.get(&["value"])).filter(|(name, _)| CAGE_NOTES.contains(&name.as_str()))
}

fn read_puzzle(puzzle: &Json<'_>, ledger: &mut Ledger) -> Result<Record<'static>, Invalid> {
    let [board, cages, drawn, size] =
        ["grid", "killercage", "cage", "size"].map(|key| puzzle.get(&[key]));
    check_rows(board)?;
    let mut used = [&[board, cages, size][..], &NOTES.map(|key| puzzle.get(&[key]))].concat();
    used.extend(drawn.items().iter().all(|cage| cage_note(cage).is_some()).then_some(drawn));
    check_keys(puzzle, KNOWN_KEYS, &used, ledger)?;
    let givens = read_givens(board, true, ledger)?;
    let cages = cages.items().iter().take(CAGES).map(|cage| {
        let used @ [cells, sum] = ["cells", "value"].map(|key| cage.get(&[key]));
        check_cage(cage, &used, ledger)?;
        let cells = cells.items().iter().map(|name| parse_cell(&name.to_plain()));
        cage_of(read_sum(sum)?, cells.collect::<Result<Vec<_>, _>>()?)
    });
    Ok(Record::of_clues(givens, cages.collect::<Result<_, _>>()?))
}

/// The JSON of `puzzle`. Its title is the label of `record`, or else the id that it was given.
pub(super) fn to_fpuzzles(record: &Record<'_>, puzzle: &Puzzle) -> String {
    let cell =
        |&digit: &u8| if digit == 0 { json!({}) } else { json!({"value": digit, "given": true}) };
    let rows =
        puzzle.givens().digits().chunks(9).map(|row| row.iter().map(cell).collect::<Value>());
    let cage = |cage: &Cage| {
        let cells: Value = cage.cells.iter().map(|cell| cell.to_string().to_uppercase()).collect();
        match cage.sum {
            Some(sum) => json!({"cells": cells, "value": sum.to_string()}),
            None => json!({"cells": cells}),
        }
    };

    let mut object = json!({"size": 9, "grid": rows.collect::<Value>()});
    object["ruleset"] = if puzzle.is_classic() {
        "Normal sudoku rules apply.".into()
    } else {
        object["killercage"] = puzzle.cages().iter().map(cage).collect();
        "Normal sudoku rules apply. Digits in a cage do not repeat, and add up to its total.".into()
    };
    if let Some(title) =
        Some(&record.label).filter(|label| !label.is_empty()).or(record.id.as_ref())
    {
        object["title"] = title.as_ref().into();
    }
    if let Some(solution) = record.solution {
        object["solution"] = solution.digits().as_slice().into();
    }
    object.to_string()
}
