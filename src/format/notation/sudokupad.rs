//! The JSON of SudokuPad, with its keys in full or shortened.

use super::drawing::{check_cage, check_keys, note_in, read_givens, read_sum, take_note};
use crate::format::error::{excerpt, invalid};
use crate::format::ledger::Ledger;
use crate::format::limits::CAGES;
use crate::format::syntax::cages::cage_of;
use crate::format::syntax::json::Json;
use crate::format::syntax::values::{are_boxes, side_of};
use crate::format::{Invalid, Record, rules};
use crate::{Cage, Cell, CellSet, Variant};

const CELLS: &[&str] = &["cells", "ce"];
const CAGE_LIST: &[&str] = &["cages", "ca"];
const VALUE: &[&str] = &["value", "v"];

/// The keys that hold notes, and those that leave the rules alone.
const NOTES: [&str; 6] = ["t", "title", "rules", "solution", "metadata", "settings"];
const KNOWN_KEYS: &str = "id cellsize cs author videos vd duration d source";
const DRAWINGS: [[&str; 2]; 4] =
    [["lines", "l"], ["arrows", "a"], ["overlays", "o"], ["underlays", "u"]];

pub(super) fn marks(value: &Json<'_>) -> bool {
    let rows = value.get(CELLS).items();
    let is_cell = |cell: &Json| matches!(cell, Json::Null | Json::Object(_));
    rows.len() > 1
        && rows.iter().all(|row| !row.items().is_empty() && row.items().iter().all(is_cell))
}

pub(super) fn read(puzzle: &Json<'_>, ledger: &mut Ledger) -> Record<'static> {
    let notes = notes(puzzle);
    let mut record = read_puzzle(puzzle, &notes, ledger).unwrap_or_else(Record::from);
    notes.iter().for_each(|(name, note)| take_note(&mut record, name, note, ledger));
    record
}

/// The title, rules and such, from wherever they are kept.
fn notes<'a>(puzzle: &'a Json<'_>) -> Vec<(String, Json<'a>)> {
    let own = puzzle
        .members()
        .iter()
        .filter(|(key, _)| NOTES.contains(&key.as_ref()) && key != "metadata");
    let members = puzzle.get(&["metadata"]).members().iter().chain(own);
    let cageless = puzzle.get(CAGE_LIST).items().iter().filter(|cage| cage.get(CELLS).is_off());
    let written = cageless.filter_map(|cage| note_in(cage.get(VALUE)));
    let written = written.map(|(name, text)| (name, Json::Text(text.into())));
    members.map(|(key, note)| (key.to_lowercase(), note.clone())).chain(written).collect()
}

fn read_puzzle(
    puzzle: &Json<'_>,
    notes: &[(String, Json)],
    ledger: &mut Ledger,
) -> Result<Record<'static>, Invalid> {
    let (board, regions, cages) =
        (puzzle.get(CELLS), puzzle.get(&["regions", "re"]), puzzle.get(CAGE_LIST));
    let side = side_of(board)?;
    ledger.show_side(side)?;
    if !regions.is_off() && !are_boxes(regions) {
        let regions = regions.items().iter().map(read_cells).collect::<Result<Vec<_>, _>>()?;
        ledger.houses.add_regions(side, &regions, ledger.options)?;
    }
    let cages = || cages.items().iter().filter(|cage| !cage.get(CELLS).is_off()).take(CAGES);
    let (houses, cages): (Vec<_>, Vec<_>) =
        cages().partition(|cage| ledger.options.variants && is_house(cage, side, cages()));
    for house in houses {
        ledger.houses.add_house(read_cells(house.get(CELLS))?, ledger.options)?;
    }
    let variant = ledger.variant();
    let note = |name| {
        notes.iter().find(|note| note.0 == name).map(|note| note.1.to_lines()).unwrap_or_default()
    };
    let mut used =
        [&[board, regions, puzzle.get(CAGE_LIST)][..], &NOTES.map(|key| puzzle.get(&[key]))]
            .concat();
    for keys @ [name, _] in DRAWINGS {
        used.push(puzzle.get(&keys));
        if !puzzle
            .get(&keys)
            .items()
            .iter()
            .all(|shape| is_invisible(shape) || marks_diagonal(shape, &variant))
        {
            // The prose gives a better name than the drawing does.
            let named = rules::in_prose(&note("rules")).map(|rule| rule + ", ").unwrap_or_default();
            ledger.refuse(name, format_args!("{named}one that is drawn with `{name}`"))?;
        }
    }
    let global = puzzle.get(&["global"]);
    if !global.is_off() {
        return Err(Invalid::rule(excerpt(&global.to_plain())));
    }
    check_keys(puzzle, KNOWN_KEYS, &used, ledger)?;
    if regions.is_off() {
        ledger.refuse("regions", "a grid with no `regions`, and so no boxes")?;
    }

    // SudokuPad bans repeats only where `unique` is set, but old killers never set it.
    let needs_unique =
        cages.iter().any(|cage| is_unique(cage)) || note("source").starts_with("Sudoku Maker");
    let mut list = Vec::new();
    for cage in cages {
        let used @ [cells, value, sum] = [CELLS, VALUE, &["sum"]].map(|keys| cage.get(keys));
        check_cage(cage, &used, ledger)?;
        if needs_unique && !is_unique(cage) && cells.items().len() > 1 {
            ledger
                .refuse("unique", "a cage that is only drawn, so that digits may repeat in it")?;
        }
        list.push(Cage::new(read_sum(value)?.or(read_sum(sum)?), read_cells(cells)?));
    }
    Ok(Record::of_clues(read_givens(board, false, ledger)?, list))
}

fn is_unique(cage: &Json<'_>) -> bool {
    !cage.get(&["unique"]).is_off()
}

/// Whether `cage`, one of `all`, stands for a house, which SudokuPad has no other way to say.
fn is_house<'a>(cage: &Json<'_>, side: usize, mut all: impl Iterator<Item = &'a Json<'a>>) -> bool {
    let Ok(cells) = read_cells(cage.get(CELLS)) else { return false };
    let overlaps = |other: &Json| {
        !std::ptr::addr_eq(cage, other)
            && read_cells(other.get(CELLS)).is_ok_and(|it| it.intersects(cells))
    };
    let has_no_other_sum =
        cage.get(&["sum"]).number().is_none_or(|sum| sum as usize == side * (side + 1) / 2);
    cells.len() == side
        && is_unique(cage)
        && cage.get(VALUE).to_plain().is_empty()
        && has_no_other_sum
        && (Variant::diagonals(side).contains(&cells)
            || cage.get(&["style"]).text() == Some("extraregion")
            || all.any(overlaps))
}

/// Whether a shape is a line from corner to corner, along a diagonal that is a house.
fn marks_diagonal(shape: &Json<'_>, variant: &Variant) -> bool {
    let side = variant.size() as u32;
    let point = |point: &Json| point.items().iter().map(Json::number).collect::<Option<Vec<_>>>();
    let ends: Option<Vec<_>> = shape.get(&["wayPoints", "wp"]).items().iter().map(point).collect();
    let mut ends = ends.unwrap_or_default();
    ends.sort();
    let corners = [[[0, 0], [side, side]], [[0, side], [side, 0]]];
    let mut diagonals = corners.iter().zip(Variant::diagonals(variant.size()));
    diagonals.any(|(corners, cells)| ends == corners && variant.houses().any(|it| it == cells))
}

fn read_cells(pairs: &Json<'_>) -> Result<CellSet, Invalid> {
    Ok(cage_of(None, pairs.items().iter().map(read_cell).collect::<Result<Vec<_>, _>>()?)?.cells)
}

/// Whether a shape has no text, and only colours that are fully clear.
fn is_invisible(shape: &Json<'_>) -> bool {
    let is_clear =
        |colour: &str| colour == "transparent" || colour.len() == 9 && colour.ends_with("00");
    let is_colour = |key: &str| {
        key.to_lowercase().ends_with("color") || ["c", "c1", "c2", "fill", "stroke"].contains(&key)
    };
    let mut colours = shape.members().iter().filter(|(key, _)| is_colour(key)).peekable();
    shape.get(&["text", "te"]).to_plain().is_empty()
        && colours.peek().is_some()
        && colours.all(|(_, colour)| colour.text().is_some_and(is_clear))
}

fn read_cell(pair: &Json<'_>) -> Result<Cell, Invalid> {
    let cell =
        |[row, column]: &[Json; 2]| Cell::new(row.number()? as usize, column.number()? as usize);
    pair.items().as_array().and_then(cell).ok_or_else(|| {
        invalid!("{} is not a cell of the grid, [0,0] to [8,8]", excerpt(&pair.to_string()))
    })
}
