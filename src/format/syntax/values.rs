//! Grids and cells as JSON values, and whether a value looks like them.

use std::borrow::Cow;

use super::cage_list::{self, Token};
use super::cages::{group_by, holds_cells, starts_like_cage};
use super::json::Json;
use super::numbering::Place;
use super::{cage_map, grid};
use crate::format::Invalid;
use crate::format::error::{excerpt, invalid};
use crate::{Cage, Cell, CellSet, Grid};

/// The keys of a cage's sum.
pub(crate) const SUM_KEYS: &[&str] =
    &["sum", "total", "target", "cagesum", "targetsum", "value", "val", "clue", "result", "s"];
/// The keys of a cell's row, and of its column.
pub(crate) const PLACE_KEYS: [&[&str]; 2] =
    [&["row", "r", "i", "y"], &["col", "column", "c", "j", "x"]];
/// The keys of the digit in a cell.
const DIGIT_KEYS: &[&str] = &["value", "val", "digit", "number", "num", "v"];

/// Whether `value` is a square of cells, in rows or flat, of any size that sudoku comes in.
pub(crate) fn is_board(value: &Json<'_>) -> bool {
    let items = value.items();
    let is_cell = |cell: &Json| {
        digit_in(cell).is_null() || digit_in(cell).text().is_some_and(|text| text.len() <= 3)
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
pub(crate) fn is_grid(value: &Json<'_>) -> bool {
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
pub(crate) fn cells_of<'a, 'b>(board: &'a Json<'b>) -> impl Iterator<Item = &'a Json<'b>> {
    board.items().iter().flat_map(|row| match row {
        Json::List(cells) => cells.as_slice(),
        cell => std::slice::from_ref(cell),
    })
}

/// The cells on a side of `board`, which must be a square of lists.
pub(crate) fn side_of(board: &Json<'_>) -> Result<usize, Invalid> {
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

/// The cells of a `board` of any size, as text. It is a string, a flat list or a list of rows.
pub(crate) fn text_of<'a>(board: &'a Json<'_>) -> Result<Cow<'a, str>, Invalid> {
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
            _ if cell.is_null() => text.push('.'),
            _ => return Err(invalid!("{} in the grid is not a digit", excerpt(&cell.to_string()))),
        }
    }
    Ok(text.into())
}

/// The names in `value` and its cells on a side, if it is laid out as a map of cages or regions.
pub(crate) fn map_names<'a>(value: &'a Json<'_>) -> Option<(Vec<&'a str>, usize)> {
    let name = |cell: &'a Json| if cell.is_null() { Some("") } else { cell.text() };
    let texts: Vec<&str> = match value.text() {
        Some(text) => vec![text],
        None => cells_of(value).take(82).map(name).collect::<Option<_>>()?,
    };
    [9, 4, 5, 6, 7, 8].into_iter().find_map(|side| {
        let names = match texts[..] {
            // KrazyDad puts a `K` before the letters.
            [text] => cage_map::names(text, side * side)
                .or_else(|| cage_map::names(text.strip_prefix('K')?, 81).filter(|_| side == 9))?,
            _ if texts.len() == side => {
                let rows = texts.iter().map(|row| cage_map::names(row, side));
                rows.collect::<Option<Vec<_>>>()?.concat()
            }
            _ => (texts.len() == side * side).then(|| texts.clone())?,
        };
        Some((names, side))
    })
}

/// The cell that `value` is. `y` is the row, until `--cells` says otherwise.
#[inline]
pub(crate) fn place(value: &Json<'_>) -> Option<Place> {
    let pair = |first: &[&str], second: &[&str]| {
        Some((value.get(first).number()?, value.get(second).number()?))
    };
    match value {
        Json::List(items) => {
            let [first, second] = items.as_array()?;
            Some(Place::Pair(first.number()?, second.number()?))
        }
        Json::Object(_) => pair(&PLACE_KEYS[0][..3], &PLACE_KEYS[1][..4])
            .map(|(row, column)| Place::Keyed(row, column))
            .or_else(|| pair(&["x"], &["y"]).map(|(x, y)| Place::Xy(x, y))),
        Json::Bare(_) if value.number().is_some() => value.number().map(Place::Number),
        _ => written_place(value.text()?).or(value.number().map(Place::Number)),
    }
}

/// A cage's sum; `None` if it has none.
#[inline]
pub(crate) fn sum(value: &Json<'_>) -> Result<Option<u32>, Invalid> {
    match value.number() {
        None if *value == Json::Bare("NaN") => {
            Err(invalid!("a cage's sum is `NaN`; give its sum, or `null` if it has none"))
        }
        None if !matches!(value.to_plain().trim(), "" | "?") => Err(Invalid::rule(format_args!(
            "a cage whose clue, {}, is not a plain sum",
            excerpt(&value.to_plain())
        ))),
        sum => Ok(sum),
    }
}

/// The cells and digits of givens that are listed one by one.
pub(crate) fn listed_givens(value: &Json<'_>) -> Option<Vec<(Place, u32)>> {
    let entry = |item: &Json| match (item.items(), item.members().len()) {
        ([a, b, digit], _) => Some((Place::Pair(a.number()?, b.number()?), digit.number()?)),
        (_, 2) => {
            Some((place(item.get(&["cell", "index", "position"]))?, item.get(DIGIT_KEYS).number()?))
        }
        (_, 3) => Some((place(item)?, item.get(DIGIT_KEYS).number()?)),
        _ => None,
    };
    let keyed =
        |(key, digit): &(Cow<str>, Json)| place(&Json::Text(key.clone())).zip(digit.number());
    let entries = value.items().iter().map(entry).chain(value.members().iter().map(keyed));
    entries.take(82).collect::<Option<Vec<_>>>().filter(|entries| !entries.is_empty())
}

pub(crate) fn may_be_givens(value: &Json<'_>) -> bool {
    is_grid(value) || listed_givens(value).is_some()
}

/// Whether `value` is cages in text, or objects that each have a number and a list.
pub(crate) fn may_be_cages(value: &Json<'_>) -> bool {
    let is_cage = |item: &Json| {
        let has = |test: fn(&Json) -> bool| item.members().iter().any(|(_, member)| test(member));
        has(|member| member.number().is_some()) && has(|member| !member.items().is_empty())
    };
    value.items().len() > 9 && value.items().iter().all(is_cage)
        || value.text().is_some_and(|text| starts_like_cage(text.as_bytes()))
}

/// The cell that `text` names by its row and column.
fn written_place(text: &str) -> Option<Place> {
    match cage_list::tokens(text)?[..] {
        [Token::Cell(place)] => Some(place),
        [Token::Number(row), Token::Number(column)] => Some(Place::Pair(row, column)),
        _ => None,
    }
}

/// Whether `value` only repeats a puzzle: its `givens`, where they stand, or its `cages` or its
/// boxes as a map.
pub(crate) fn says_again(value: &Json<'_>, givens: &Grid, cages: &[Cage]) -> bool {
    let is_marked = |cell: &Json| cell.truth() == Some(true) || cell.number() == Some(1);
    let is_its_map = |(names, side): (Vec<&str>, usize)| {
        let names = grid::spread(side, &names);
        let areas = group_by(|cell| names[cell.index()]);
        let has = |cells: CellSet| areas.iter().any(|area| area.1 == cells);
        !cages.is_empty() && cages.iter().all(|cage| has(cage.cells))
            || group_by(Cell::box_index).into_iter().all(|(_, cells)| has(cells))
    };
    any_grid(value).is_some_and(|(grid, _)| grid == *givens)
        || cells_of(value).map(is_marked).eq(givens.digits().iter().map(|&digit| digit != 0))
        || map_names(value).is_some_and(is_its_map)
}

/// The grid that `value` is, and its cells on a side.
pub(crate) fn any_grid(value: &Json<'_>) -> Option<(Grid, usize)> {
    grid::parse_sized(&text_of(value).ok()?, None).ok()
}

/// Whether the object `value` is a cell, or lists cells, or has one for a key, or compares two things.
pub(crate) fn is_about_cells(value: &Json<'_>) -> bool {
    let is_telling = |(key, member): &(Cow<str>, Json)| {
        matches!(written_place(key), Some(Place::Named(..) | Place::Pair(..=9, ..=9)))
            || matches!(member.text(), Some("<" | ">"))
            || ["cells", "lines"].contains(&key.as_ref()) && !member.items().is_empty()
    };
    let is_cell = matches!(place(value), Some(Place::Keyed(..=9, ..=9) | Place::Xy(..=9, ..=9)));
    is_cell || value.members().iter().any(is_telling)
}

/// Whether `value` looks like clues: cells, cages, or a grid that is neither full nor blank.
pub(crate) fn holds_clues(value: &Json<'_>) -> bool {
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
        let is_no_clue = |(grid, _): (Grid, usize)| {
            grid == Grid::EMPTY || crate::Puzzle::classic(Grid::EMPTY).is_solved_by(&grid)
        };
        return !is_blank && !any_grid(value).is_some_and(is_no_clue);
    }
    value.text().is_some_and(holds_cells)
        || value.items().iter().any(|item| is_cell(item) || holds_clues(item))
        || value.text().is_none() && is_about_cells(value)
        || value.members().iter().any(|(_, member)| holds_clues(member))
}
