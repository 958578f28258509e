//! Grids and cells as JSON values, and whether a value looks like them.

use std::borrow::Cow;

use super::cage_list::{self, Token};
use super::cages::{group_by, holds_cells};
use super::json::Json;
use super::numbering::Place;
use super::{cage_map, grid};
use crate::format::Invalid;
use crate::format::error::{excerpt, invalid};
use crate::{Cell, CellSet, Grid};

/// The keys of the digit in a cell.
pub(in crate::format) const DIGIT_KEYS: &[&str] = &["value", "val", "digit", "number", "num", "v"];

/// Whether `value` is a square of cells, in rows or flat, of any size that sudoku comes in.
pub(in crate::format) fn is_board(value: &Json<'_>) -> bool {
    let items = value.items();
    let is_cell = |cell: &Json| {
        *digit_in(cell) == Json::Null || digit_in(cell).text().is_some_and(|text| text.len() <= 3)
    };
    let has_cells =
        |row: &Json, count| row.items().len() == count && row.items().iter().all(is_cell);
    let is_row = |row: &Json| match row.text() {
        Some(text) => grid::row(text).is_some_and(|cells| cells.len() == items.len()),
        None => has_cells(row, items.len()),
    };
    [4, 6, 8, 9, 12, 16].contains(&items.len()) && items.iter().all(is_row)
        || (8..=10).contains(&items.len())
            && items.iter().filter(|row| has_cells(row, 9)).count() >= 7
        || items.len() >= 16 && items.iter().all(is_cell)
}

/// Whether `value` is meant as a grid: a board, or the cells in a string.
pub(in crate::format) fn is_grid(value: &Json<'_>) -> bool {
    is_board(value)
        || value.text().is_some_and(|text| grid::is_grid_like(text) || grid::is_small(text))
}

/// A cell of a board, which may be an object of its digit alone.
fn digit_in<'a, 'b>(cell: &'a Json<'b>) -> &'a Json<'b> {
    match cell.members() {
        [(key, digit)] if DIGIT_KEYS.contains(&key.as_ref()) => digit,
        _ => cell,
    }
}

/// The cells of a board, row by row.
pub(in crate::format) fn cells_of<'a, 'b>(
    board: &'a Json<'b>,
) -> impl Iterator<Item = &'a Json<'b>> {
    board.items().iter().flat_map(|row| match row {
        Json::List(cells) => cells.as_slice(),
        cell => std::slice::from_ref(cell),
    })
}

/// The cells on a side of `board`, which must be a square of lists.
pub(in crate::format) fn side_of(board: &Json<'_>) -> Result<usize, Invalid> {
    let rows = board.items();
    let side = rows.len();
    match rows.iter().position(|row| row.items().len() != side) {
        None if (4..=9).contains(&side) => Ok(side),
        Some(at) if side == 9 => {
            Err(invalid!("row {} of the grid does not have nine cells", at + 1))
        }
        _ => Err(Invalid::size(side, rows.first().map_or(0, |row| row.items().len()))),
    }
}

/// The 9x9 grid in a string, a flat list, or a list of rows.
pub(in crate::format) fn read_grid(board: &Json<'_>) -> Result<Grid, Invalid> {
    grid::parse(&text_of(board)?)
}

/// The cells of such a `board`, of any size, as text.
pub(in crate::format) fn text_of<'a>(board: &'a Json<'_>) -> Result<Cow<'a, str>, Invalid> {
    if let Some(text) = board.text() {
        return Ok(text.into());
    } else if matches!(board.items().first(), Some(Json::List(_))) {
        side_of(board)?;
    }
    let is_in_rows = (4..=9).contains(&board.items().len()) && board.items()[0].text().is_some();
    let mut text = String::with_capacity(81);
    for cell in cells_of(board).map(digit_in) {
        match (cell.number(), cell.text().map(str::trim)) {
            (_, Some(row)) if is_in_rows => text += row,
            (Some(digit @ 0..=9), _) => text.extend(char::from_digit(digit, 10)),
            (None, Some("" | "-1" | "NaN")) => text.push('.'),
            (None, Some(blank)) if blank.len() == 1 => text += blank,
            _ if *cell == Json::Null => text.push('.'),
            _ => return Err(invalid!("{} in the grid is not a digit", excerpt(&cell.to_string()))),
        }
    }
    Ok(text.into())
}

/// The 81 names in `value`, if it is laid out as a map of cages or regions.
pub(in crate::format) fn map_names<'a>(value: &'a Json<'_>) -> Option<Vec<&'a str>> {
    if let Some(text) = value.text() {
        // KrazyDad puts a `K` before the letters.
        return cage_map::names(text, 81).or_else(|| cage_map::names(text.strip_prefix('K')?, 81));
    }
    let name = |cell: &'a Json| if *cell == Json::Null { Some("") } else { cell.text() };
    let names: Vec<_> = cells_of(value).take(82).map(name).collect::<Option<_>>()?;
    match names.len() {
        9 => Some(
            names.iter().map(|row| cage_map::names(row, 9)).collect::<Option<Vec<_>>>()?.concat(),
        ),
        count => (count == 81).then_some(names),
    }
}

/// As [`map_names`], for a grid of any size, with its cells on a side.
pub(in crate::format) fn any_map_names<'a>(value: &'a Json<'_>) -> Option<(Vec<&'a str>, usize)> {
    let small = || {
        let texts: Vec<&str> = match value.text() {
            Some(text) => {
                text.split([' ', ',', '\n', '/']).filter(|it| !it.is_empty()).take(82).collect()
            }
            None => cells_of(value).take(82).map(Json::text).collect::<Option<_>>()?,
        };
        let letters =
            || texts.iter().flat_map(|row| row.split_inclusive(|_| true)).take(82).collect();
        let names: Vec<&str> = if texts.len() < 9 { letters() } else { texts.clone() };
        let is_name = |name: &&str| name.len() <= 3 && name.chars().all(char::is_alphanumeric);
        let side = (4..9).find(|side| side * side == names.len() && names.iter().all(is_name))?;
        Some((names, side))
    };
    map_names(value).map(|names| (names, 9)).or_else(small)
}

/// The cell that `value` is. `y` is the row, until `--cells` says otherwise.
pub(in crate::format) fn place(value: &Json<'_>) -> Option<Place> {
    let pair =
        |first: &[&str], second: &[&str]| value.get(first).number().zip(value.get(second).number());
    match value.items() {
        [first, second] => Some(Place::Pair(first.number()?, second.number()?)),
        _ if value.text().is_some() => {
            written_place(value.text()?).or(value.number().map(Place::Number))
        }
        _ => (pair(&["row", "r", "i"], &["col", "column", "c", "j"])
            .map(|(row, column)| Place::Keyed(row, column)))
        .or_else(|| pair(&["x"], &["y"]).map(|(x, y)| Place::Xy(x, y))),
    }
}

/// The cell that `text` names by its row and column.
pub(in crate::format) fn written_place(text: &str) -> Option<Place> {
    match cage_list::tokens(text)?[..] {
        [Token::Cell(place)] => Some(place),
        [Token::Number(row), Token::Number(column)] => Some(Place::Pair(row, column)),
        _ => None,
    }
}

/// Whether `regions` is the nine boxes, as lists of cells from 0 or as a map.
pub(in crate::format) fn are_boxes(regions: &Json<'_>) -> bool {
    let cell = |value| match place(value)? {
        Place::Pair(row, column) | Place::Keyed(row, column) => {
            Cell::new(row as usize, column as usize)
        }
        Place::Number(index) => Cell::from_index(index as usize),
        _ => None,
    };
    let listed = regions.items().iter().map(|region| region.items().iter().map(cell).collect());
    let mapped = || Some(areas_of(&map_names(regions)?));
    let boxes = group_by(Cell::box_index);
    [listed.collect(), mapped()].into_iter().flatten().any(|areas: Vec<CellSet>| {
        areas.len() == 9 && boxes.iter().all(|(_, cells)| areas.contains(cells))
    })
}

/// The cells that have each of the 81 `names`.
pub(in crate::format) fn areas_of(names: &[&str]) -> Vec<CellSet> {
    group_by(|cell| names[cell.index()]).into_iter().map(|(_, cells)| cells).collect()
}

/// Whether the object `value` is a cell, or lists cells, or has one for a key, or compares two things.
pub(in crate::format) fn is_about_cells(value: &Json<'_>) -> bool {
    let is_telling = |(key, member): &(Cow<str>, Json)| {
        matches!(written_place(key), Some(Place::Named(..) | Place::Pair(..=9, ..=9)))
            || matches!(member.text(), Some("<" | ">"))
            || ["cells", "lines"].contains(&key.as_ref()) && !member.items().is_empty()
    };
    let is_cell = matches!(place(value), Some(Place::Keyed(..=9, ..=9) | Place::Xy(..=9, ..=9)));
    is_cell || value.members().iter().any(is_telling)
}

/// Whether `value` looks like clues: cells, cages, or a grid that is neither full nor blank.
pub(in crate::format) fn holds_clues(value: &Json<'_>) -> bool {
    let is_small = |number: &Json| number.number().is_some_and(|number| number <= 81);
    let is_cell = |item: &Json| match item.text() {
        Some(name) => matches!(written_place(name), Some(Place::Named(..))),
        None => item.items().len() > 1 && item.items().iter().all(is_small),
    };
    let is_long_grid = value.text().is_some_and(|text| {
        text.len() >= 40 && grid::is_grid_like(text)
            || grid::is_small(text) && text.contains(['.', '0'])
    });
    if is_long_grid || cells_of(value).take(82).count() == 81 {
        let is_blank = value.text().is_none() && cells_of(value).all(Json::is_off);
        let is_no_clue = |grid: Grid| {
            grid == Grid::EMPTY || crate::Puzzle::classic(Grid::EMPTY).is_solved_by(&grid)
        };
        return !is_blank && !read_grid(value).is_ok_and(is_no_clue);
    }
    value.text().is_some_and(holds_cells)
        || value.items().iter().any(|item| is_cell(item) || holds_clues(item))
        || value.text().is_none() && is_about_cells(value)
        || value.members().iter().any(|(_, member)| holds_clues(member))
}
