//! The JSON in Sudoku Maker's links: 81 cells, and constraints that are known by number.

use super::drawing::{check_cage, check_keys, read_givens, read_sum, take_note};
use crate::Cell;
use crate::format::error::invalid;
use crate::format::ledger::Ledger;
use crate::format::limits::CAGES;
use crate::format::syntax::cages::cage_of;
use crate::format::syntax::json::Json;
use crate::format::syntax::values::{are_boxes, areas_of, map_names};
use crate::format::{Invalid, Record};

const GIVENS: u32 = 0;
const REGIONS: u32 = 1;
const KILLER_CAGES: u32 = 301;

pub(super) fn marks(value: &Json<'_>) -> bool {
    *value.get(&["formatVersion"]) != Json::Null
        && !value.at("puzzle.constraints").items().is_empty()
}

pub(super) fn read(value: &Json<'_>, ledger: &mut Ledger) -> Record<'static> {
    let puzzle = value.get(&["puzzle"]);
    let mut record = read_puzzle(puzzle, ledger).unwrap_or_else(Record::from);
    for name in ["name", "comment"] {
        take_note(&mut record, name, puzzle.get(&[name]), ledger);
    }
    record
}

fn read_puzzle(puzzle: &Json<'_>, ledger: &mut Ledger) -> Result<Record<'static>, Invalid> {
    let used @ [cells, constraints, ..] =
        ["cells", "constraints", "name", "comment"].map(|key| puzzle.get(&[key]));
    let side = |key| puzzle.get(&[key, "size"]).number().unwrap_or(9);
    if cells.items().len() != 81 {
        return Err(Invalid::size(side("height"), side("width")));
    }
    // A plain puzzle has no `type`, and no range of digits.
    check_keys(puzzle, "author export", &used, ledger)?;

    let (mut cages, mut has_boxes, mut has_givens) = (Vec::new(), false, false);
    let mut diagonals = [false; 2];
    for constraint in constraints.items().iter().filter(|item| item.get(&["disabled"]).is_off()) {
        let kind = constraint.get(&["type"]);
        match kind.number() {
            Some(GIVENS) => has_givens = true,
            Some(REGIONS) if are_boxes(constraint.get(&["regions"])) => has_boxes = true,
            Some(REGIONS) => {
                let names =
                    map_names(constraint.get(&["regions"])).filter(|it| !it.contains(&"-1"));
                let names = names.ok_or_else(|| Invalid::rule("regions that leave cells out"))?;
                ledger.houses.add_regions(9, &areas_of(&names), ledger.options)?;
                has_boxes = true;
            }
            Some(KILLER_CAGES) => {
                cages.extend(constraint.get(&["cages"]).items().iter().take(CAGES))
            }
            Some(kind @ (10 | 11)) => diagonals[kind as usize - 10] = true,
            number => {
                return Err(Invalid::rule(format_args!(
                    "Sudoku Maker's constraint {}",
                    number.unwrap_or(u32::MAX)
                )));
            }
        }
    }
    match diagonals {
        [true, true] => ledger.add_rule("diagonals")?,
        [false, false] => {}
        _ => return Err(Invalid::rule("one diagonal alone, in a Sudoku Maker link")),
    }
    let givens = read_givens(cells, true, ledger)?;
    if !has_boxes || !has_givens && givens.filled_count() > 0 {
        return Err(Invalid::rule("a grid whose regions or givens are switched off"));
    }
    let cages = cages.into_iter().take(CAGES).map(|cage| {
        let used @ [sum, cells] = ["value", "cells"].map(|key| cage.get(&[key]));
        check_cage(cage, &used, ledger)?;
        let cells = cells.items().iter().map(|index| Cell::from_index(index.number()? as usize));
        let cells = cells
            .collect::<Option<Vec<_>>>()
            .ok_or_else(|| invalid!("a cage has a cell that is off the grid"))?;
        cage_of(read_sum(sum)?.filter(|&sum| sum != 0), cells)
    });
    Ok(Record::of_clues(givens, cages.collect::<Result<_, _>>()?))
}
