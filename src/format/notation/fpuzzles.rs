//! The JSON of f-puzzles.

use serde_json::{Value, json};

use super::drawing::{check_cage, check_keys, note_in, read_givens, read_sum, take_note};
use crate::format::ledger::Ledger;
use crate::format::limits::CAGES;
use crate::format::syntax::cages::{cage_of, parse_cell};
use crate::format::syntax::json::Json;
use crate::format::syntax::values::side_of;
use crate::format::{Invalid, Record};
use crate::puzzle::{House, HouseKind};
use crate::{Cage, Cell, CellSet, Puzzle, Variant};

/// The keys that hold notes, and those that leave the rules alone.
const NOTES: [&str; 3] = ["title", "solution", "ruleset"];
const KNOWN_KEYS: &str =
    "author disabledlogic truecandidatesoptions highlightconflicts successmessage";
/// The keys of the falling and the rising diagonal.
const DIAGONALS: [&str; 2] = ["diagonal-", "diagonal+"];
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
    let side = side_of(board)?;
    ledger.show_side(side)?;
    let mut used = [&[board, cages, size][..], &NOTES.map(|key| puzzle.get(&[key]))].concat();
    used.extend(drawn.items().iter().all(|cage| cage_note(cage).is_some()).then_some(drawn));
    used.extend(read_houses(puzzle, side, ledger)?);
    check_keys(puzzle, KNOWN_KEYS, &used, ledger)?;
    for note in drawn.items().iter().filter(|cage| cage_note(cage).is_some()) {
        check_cage(note, &["cells", "value"].map(|key| note.get(&[key])), ledger)?;
    }
    let givens = read_givens(board, true, ledger)?;
    let cages = cages.items().iter().take(CAGES).map(|cage| {
        let used @ [cells, sum] = ["cells", "value"].map(|key| cage.get(&[key]));
        check_cage(cage, &used, ledger)?;
        Ok::<_, Invalid>(Cage::new(read_sum(sum)?, read_cells(cells)?))
    });
    Ok(Record::of_clues(givens, cages.collect::<Result<_, _>>()?))
}

fn read_cells(names: &Json<'_>) -> Result<CellSet, Invalid> {
    let cells = names.items().iter().map(|name| parse_cell(&name.to_plain()));
    Ok(cage_of(None, cells.collect::<Result<Vec<_>, _>>()?)?.cells)
}

/// Takes the diagonals and the extra regions that are houses, and returns their members.
fn read_houses<'a, 'b>(
    puzzle: &'a Json<'b>,
    side: usize,
    ledger: &mut Ledger,
) -> Result<Vec<&'a Json<'b>>, Invalid> {
    let (options, mut used) = (ledger.options, Vec::new());
    for (key, value) in
        puzzle.members().iter().filter(|(key, _)| options.variants && !options.ignores(key))
    {
        let is_house = |region: &Json| region.get(&["cells"]).items().len() == side;
        let houses = match DIAGONALS.iter().position(|known| known == key) {
            Some(number) if value.text() == Some("true") => vec![Variant::diagonals(side)[number]],
            None if key == "extraregion"
                && !value.items().is_empty()
                && value.items().iter().all(is_house) =>
            {
                let houses = value.items().iter().map(|region| {
                    let cells = region.get(&["cells"]);
                    ledger.pass_over_members(key, region, &[cells]).and_then(|()| read_cells(cells))
                });
                houses.collect::<Result<_, _>>()?
            }
            _ => continue,
        };
        houses.into_iter().try_for_each(|cells| ledger.houses.add_house(cells, options))?;
        used.push(value);
    }
    Ok(used)
}

fn names(cells: CellSet) -> Value {
    cells.iter().map(|cell| cell.to_string().to_uppercase()).collect()
}

/// Adds the houses of `variant` beyond its lines and regions, and says what they ask.
fn add_houses(variant: &Variant, object: &mut Value) -> String {
    let (diagonals, shaded): (Vec<House>, Vec<_>) =
        variant.further_houses().iter().partition(|house| house.kind() == HouseKind::Diagonal);
    let mut rules = String::new();
    if !diagonals.is_empty() {
        diagonals.iter().for_each(|house| object[DIAGONALS[house.number()]] = true.into());
        rules += " Digits do not repeat along a marked diagonal.";
    }
    if !shaded.is_empty() {
        object["extraregion"] =
            shaded.iter().map(|it| json!({"cells": names(it.cells())})).collect();
        rules += " Digits do not repeat in a shaded region.";
    }
    rules
}

/// The JSON of `puzzle`. Its title is the label of `record`, or else the id that it was given.
pub(super) fn to_fpuzzles(record: &Record<'_>, puzzle: &Puzzle) -> String {
    let variant = puzzle.variant();
    let cell = |cell: Cell| {
        let given = puzzle.givens().get(cell);
        let mut entry = given.map_or(json!({}), |digit| json!({"value": digit, "given": true}));
        if variant.is_jigsaw() {
            entry["region"] = variant.block_of(cell).number().into();
        }
        entry
    };
    let rows =
        variant.houses().take(variant.size()).map(|row| row.iter().map(cell).collect::<Value>());
    let cage = |cage: &Cage| match cage.sum {
        Some(sum) => json!({"cells": names(cage.cells), "value": sum.to_string()}),
        None => json!({"cells": names(cage.cells)}),
    };

    let mut object = json!({"size": variant.size(), "grid": rows.collect::<Value>()});
    let mut rules = "Normal sudoku rules apply.".to_owned() + &add_houses(variant, &mut object);
    if !puzzle.is_classic() {
        object["killercage"] = puzzle.cages().iter().map(cage).collect();
        rules += " Digits in a cage do not repeat, and add up to its total.";
    }
    object["ruleset"] = rules.into();
    if let Some(title) =
        Some(&record.label).filter(|label| !label.is_empty()).or(record.id.as_ref())
    {
        object["title"] = title.as_ref().into();
    }
    if let Some(solution) = record.solution {
        object["solution"] =
            variant.cells().iter().map(|cell| solution.digits()[cell.index()]).collect();
    }
    object.to_string()
}
