//! The JSON of SudokuPad, with its keys in full or shortened.

use super::site_parts::{self, note_in};
use crate::format::Invalid;
use crate::format::error::{Cure, excerpt, invalid};
use crate::format::limits::CAGES;
use crate::format::record::parsed::Parsed;
use crate::format::syntax::cages::cage_of;
use crate::format::syntax::json::Json;
use crate::format::syntax::values::{self, side_of};
use crate::support::names::plain_name;
use crate::{Cage, Cell, CellSet, Variant};

const CELLS: &[&str] = &["cells", "ce"];
const VALUE: &[&str] = &["value", "v"];

/// The keys that leave the rules alone.
const KNOWN_KEYS: &str = "id cellsize cs videos vd duration d source";
const DRAWINGS: [[&str; 2]; 4] =
    [["lines", "l"], ["arrows", "a"], ["overlays", "o"], ["underlays", "u"]];

pub(super) fn marks(value: &Json<'_>) -> bool {
    let rows = value.get(CELLS).items();
    let is_cell = |cell: &Json| matches!(cell, Json::Null | Json::Object(_));
    rows.len() > 1
        && rows.iter().all(|row| !row.items().is_empty() && row.items().iter().all(is_cell))
}

pub(super) fn read(puzzle: &Json<'_>, parsed: &mut Parsed) -> Result<(), Invalid> {
    let (board, regions) = (puzzle.get(CELLS), puzzle.get(&["regions", "re"]));
    let all = puzzle.get(&["cages", "ca"]).items().iter().take(CAGES);
    let (written, cages): (Vec<_>, Vec<_>) = all.partition(|cage| cage.get(CELLS).is_off());
    let mut notes: Vec<_> = written
        .iter()
        .filter_map(|cage| note_in(cage.get(VALUE)))
        .map(|(name, text)| (name, Json::Text(text.into())))
        .collect();
    for (key, value) in puzzle.members() {
        match &**key {
            "cells" | "ce" | "regions" | "re" | "cages" | "ca" => {}
            "t" | "title" | "author" | "rules" | "solution" | "settings" => {
                notes.push((key.to_string(), value.clone()))
            }
            "metadata" => {
                notes.extend(value.members().iter().map(|it| (it.0.to_lowercase(), it.1.clone())))
            }
            "global" => {
                value.items().iter().try_for_each(|rule| parsed.rules.add(&rule.to_plain()))?
            }
            key if DRAWINGS.as_flattened().contains(&key) => {}
            _ => site_parts::take_key(key, value, KNOWN_KEYS, parsed),
        }
    }
    notes.iter().for_each(|(name, note)| site_parts::take_note(name, note, parsed));

    let side = side_of(board)?;
    parsed.rules.show_side(side)?;
    if regions.is_off() {
        parsed.refuse("regions", Invalid::rule("a grid with no `regions`, and so no boxes"));
    } else {
        let regions = regions.items().iter().map(read_cells).collect::<Result<Vec<_>, _>>()?;
        parsed.rules.add_regions(side, &regions)?;
    }
    let is_from_maker = |(name, note): &(String, Json)| {
        name == "source" && plain_name(&note.to_plain()).starts_with("sudokumaker")
    };
    read_cages(&cages, side, notes.iter().any(is_from_maker), parsed)?;
    check_drawings(puzzle, side, parsed);
    site_parts::read_givens(board, false, parsed)
}

fn read_cages(
    all: &[&Json<'_>],
    side: usize,
    is_from_maker: bool,
    parsed: &mut Parsed,
) -> Result<(), Invalid> {
    let cells =
        all.iter().map(|cage| read_cells(cage.get(CELLS))).collect::<Result<Vec<_>, _>>()?;
    // SudokuPad has no way to say that cells are a house, other than as a cage.
    let is_house = |&(cage, own): &(&&Json, CellSet)| {
        let total = cage.get(&["sum"]).number();
        own.len() == side
            && is_unique(cage)
            && cage.get(VALUE).to_plain().is_empty()
            && total.is_none_or(|total| total as usize == side * (side + 1) / 2)
            && (Variant::diagonals(side).contains(&own)
                || cage.get(&["style"]).text() == Some("extraregion")
                || cells.iter().filter(|other| other.intersects(own)).count() > 1)
    };
    let (houses, cages): (Vec<_>, Vec<_>) =
        all.iter().zip(cells.iter().copied()).partition(is_house);
    houses.into_iter().try_for_each(|(_, cells)| parsed.rules.add_house(cells))?;
    // SudokuPad bans repeats only where `unique` is set, but old killers never set it.
    let needs_unique = is_from_maker || cages.iter().any(|(cage, _)| is_unique(cage));
    for (cage, cells) in cages {
        let used @ [_, value, sum] = [CELLS, VALUE, &["sum"]].map(|keys| cage.get(keys));
        parsed.pass_over_members("cages", cage, &used);
        if needs_unique && !is_unique(cage) && cells.len() > 1 {
            let drawn = "a cage that is only drawn, so that digits may repeat in it";
            parsed.refuse("unique", Invalid::rule(drawn));
        }
        parsed.cages.push(read_cage(values::sum(value)?.or(values::sum(sum)?), cage.get(CELLS))?);
    }
    Ok(())
}

fn is_unique(cage: &Json<'_>) -> bool {
    !cage.get(&["unique"]).is_off()
}

/// Refuses what can be seen on the grid, but for lines along diagonals that are houses.
fn check_drawings(puzzle: &Json<'_>, side: usize, parsed: &mut Parsed) {
    let variant = parsed.rules.variant(parsed.options).unwrap_or_default();
    let is_explained = |shape: &Json| {
        is_invisible(shape)
            || diagonal(shape, side).is_some_and(|cells| variant.houses().any(|it| it == cells))
    };
    for keys @ [name, _] in DRAWINGS {
        let shapes: Vec<_> =
            puzzle.get(&keys).items().iter().filter(|it| !is_explained(it)).collect();
        if shapes.is_empty() {
            continue;
        }
        let is_xv =
            shapes.iter().all(|it| matches!(it.get(&["text", "te"]).text(), Some("X" | "V")));
        let what = if is_xv { "XV" } else { "one" };
        let diagonals =
            shapes.iter().map(|shape| diagonal(shape, side)).collect::<Option<Vec<_>>>();
        let rules = diagonals.and_then(|houses| Variant::new(side, &[], &houses).ok());
        let cure =
            rules.filter(|_| parsed.rules.is_silent()).map(|it| Cure::Variant(it.to_string()));
        let refusal = Invalid::rule(format_args!("{what} that is drawn with `{name}`")).with(cure);
        parsed.refuse(name, refusal);
    }
}

/// The cells of the diagonal along which a shape is drawn, from corner to corner.
fn diagonal(shape: &Json<'_>, side: usize) -> Option<CellSet> {
    // Sudoku Maker stops a hundredth of a cell short.
    let rounded = |place: &Json| {
        let place = place.text()?.parse::<f32>().ok()?;
        ((place - place.round()).abs() < 0.1).then_some(place.round() as isize)
    };
    let point = |point: &Json| point.items().iter().map(rounded).collect::<Option<Vec<_>>>();
    let points = shape.get(&["wayPoints", "wp"]).items().iter().map(point);
    let mut ends = points.collect::<Option<Vec<_>>>()?;
    ends.sort();
    let last = side as isize;
    let corners = [[[0, 0], [last, last]], [[0, last], [last, 0]]];
    Some(Variant::diagonals(side)[corners.iter().position(|corners| ends == corners)?])
}

/// Whether a shape is a line with no points, or has no text and only colours that are fully clear.
fn is_invisible(shape: &Json<'_>) -> bool {
    let is_clear =
        |colour: &str| colour == "transparent" || colour.len() == 9 && colour.ends_with("00");
    let is_colour = |key: &str| {
        key.to_lowercase().ends_with("color") || ["c", "c1", "c2", "fill", "stroke"].contains(&key)
    };
    let mut colours = shape.members().iter().filter(|(key, _)| is_colour(key)).peekable();
    let has = |keys: &[&str]| keys.iter().any(|key| !shape.get(&[key]).to_plain().is_empty());
    let is_placed = has(&["center", "ct", "d", "d2"]) || !shape.get(&["wayPoints", "wp"]).is_off();
    !is_placed
        || !has(&["text", "te"])
            && colours.peek().is_some()
            && colours.all(|(_, colour)| colour.text().is_some_and(is_clear))
}

fn read_cells(pairs: &Json<'_>) -> Result<CellSet, Invalid> {
    Ok(read_cage(None, pairs)?.cells)
}

fn read_cage(sum: Option<u32>, pairs: &Json<'_>) -> Result<Cage, Invalid> {
    let read_cell = |pair: &Json| {
        let cell = |[row, column]: &[Json; 2]| {
            Cell::new(row.number()? as usize, column.number()? as usize)
        };
        pair.items().as_array().and_then(cell).ok_or_else(|| {
            invalid!("{} is not a cell of the grid, [0,0] to [8,8]", excerpt(&pair.to_string()))
        })
    };
    cage_of(sum, pairs.items().iter().map(read_cell))
}
