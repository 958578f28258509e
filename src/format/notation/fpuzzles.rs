//! The JSON of f-puzzles.

use serde_json::{Value, json};

use super::site_parts::{self, note_in};
use crate::format::limits::CAGES;
use crate::format::record::parsed::Parsed;
use crate::format::syntax::cages::{cage_of, parse_cell};
use crate::format::syntax::json::Json;
use crate::format::syntax::values::{self, side_of};
use crate::format::{Invalid, Record};
use crate::puzzle::{Constraint, House, HouseKind};
use crate::{Cage, Cell, CellSet, Puzzle, Variant};

/// The keys that leave the rules alone.
const KNOWN_KEYS: &str = "disabledlogic truecandidatesoptions highlightconflicts successmessage";
/// The keys of the falling and the rising diagonal.
const DIAGONALS: [&str; 2] = ["diagonal-", "diagonal+"];
/// The notes that are kept in a cage that is only drawn. With any other clue, it draws a rule.
const CAGE_NOTES: [&str; 6] = ["title", "author", "rules", "solution", "source", "msgcorrect"];

pub(super) fn marks(value: &Json<'_>) -> bool {
    let first_cell = value.get(&["grid"]).items().first().and_then(|row| row.items().first());
    let is_marked = !value.get(&["size", "killercage"]).is_null();
    matches!(first_cell, Some(Json::Object(_))) && is_marked && value.get(&["cages"]).is_null()
}

pub(super) fn read(puzzle: &Json<'_>, parsed: &mut Parsed) -> Result<(), Invalid> {
    let board = puzzle.get(&["grid"]);
    let side = side_of(board)?;
    parsed.rules.show_side(side)?;
    for (key, value) in puzzle.members() {
        let is_house = |region: &Json| region.get(&["cells"]).items().len() == side;
        let diagonal = DIAGONALS.iter().position(|known| known == key);
        match (key.to_ascii_lowercase().as_str(), diagonal) {
            ("grid" | "size", _) => {}
            (name @ ("title" | "author" | "solution" | "ruleset"), _) => {
                site_parts::take_note(name, value, parsed)
            }
            _ if parsed.options.ignores(key) => parsed.pass_over_key(key, value),
            ("killercage", _) => {
                for cage in value.items().iter().take(CAGES) {
                    let used @ [cells, sum] = ["cells", "value"].map(|key| cage.get(&[key]));
                    parsed.pass_over_members("cages", cage, &used);
                    parsed.cages.push(read_cage(values::sum(sum)?, cells)?);
                }
            }
            ("cage", _) if value.items().iter().all(|cage| cage_note(cage).is_some()) => {
                for cage in value.items() {
                    parsed.pass_over_members(
                        "cages",
                        cage,
                        &["cells", "value"].map(|key| cage.get(&[key])),
                    );
                    let (name, text) = cage_note(cage).unwrap_or_default();
                    site_parts::take_note(&name, &Json::Text(text.into()), parsed);
                }
            }
            ("extraregion", _) if value.items().iter().all(is_house) => {
                for region in value.items() {
                    let cells = region.get(&["cells"]);
                    parsed.pass_over_members("extraregion", region, &[cells]);
                    parsed.rules.add_house(read_cage(None, cells)?.cells)?;
                }
            }
            (_, Some(number)) if value.truth() == Some(true) => {
                parsed.rules.add_house(Variant::diagonals(side)[number])?;
            }
            _ => site_parts::take_key(key, value, KNOWN_KEYS, parsed),
        }
    }
    site_parts::read_givens(board, true, parsed)
}

fn cage_note<'a>(cage: &'a Json<'_>) -> Option<(String, &'a str)> {
    note_in(cage.get(&["value"])).filter(|(name, _)| CAGE_NOTES.contains(&name.as_str()))
}

fn read_cage(sum: Option<u32>, names: &Json<'_>) -> Result<Cage, Invalid> {
    cage_of(sum, names.items().iter().map(|name| parse_cell(&name.to_plain())))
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

/// Adds the constraints of `variant`, and says what they ask. f-puzzles can only draw a sign, and
/// its solver would then take the puzzle for another.
fn add_constraints(variant: &Variant, object: &mut Value) -> Result<String, &'static str> {
    let mut rules = String::new();
    for &constraint in variant.constraints() {
        match constraint {
            Constraint::Apart(step) => {
                object[constraint.kind().replace('-', "")] = true.into();
                rules += &format!(" Cells {step} apart cannot contain the same digit.");
            }
            Constraint::Sign(_) => return Err(constraint.in_words()),
        }
    }
    Ok(rules)
}

/// The JSON of `puzzle`. Its title is the label of `record`, or else the id that it was given.
pub(super) fn to_fpuzzles(record: &Record<'_>, puzzle: &Puzzle) -> Result<String, &'static str> {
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
    rules += &add_constraints(variant, &mut object)?;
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
    if let Some(author) = record.column("author").filter(|author| !author.is_empty()) {
        object["author"] = author.as_ref().into();
    }
    if let Some(solution) = record.solution {
        object["solution"] =
            variant.cells().iter().map(|cell| solution.digits()[cell.index()]).collect();
    }
    Ok(object.to_string())
}
