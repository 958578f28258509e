//! JSudoku and Perfect Sudoku: `3x3::k:`, then `sum * 256 + cage` for each cell.

use crate::format::error::{excerpt, invalid};
use crate::format::ledger::Ledger;
use crate::format::syntax::cages::group_by;
use crate::format::{Invalid, Record};
use crate::{Cage, Cell, Grid, Puzzle};

/// The box size, the flags and the numbers.
fn parts(text: &str) -> Option<((u8, u8), &str, &str)> {
    let mut parts = text.splitn(4, ':');
    let (rows, columns) = parts.next()?.trim().split_once(['x', 'X'])?;
    let size = (rows.parse().ok()?, columns.parse().ok()?);
    let (flags, killer) = (parts.next()?.trim(), parts.next()?.trim());
    killer.eq_ignore_ascii_case("k").then_some((size, flags, parts.next().unwrap_or_default()))
}

pub(super) fn marks(text: &str) -> bool {
    parts(text).is_some()
}

/// Whether `text` is a string that has not reached its last number, as when a forum wraps it.
pub(in crate::format) fn is_unfinished(text: &str) -> bool {
    parts(text).is_some_and(|(size, _, numbers)| {
        let cells = (usize::from(size.0) * usize::from(size.1)).pow(2);
        numbers.matches(':').count() < cells
    })
}

pub(super) fn read<'a>(text: &'a str, _: &mut Ledger) -> Result<Record<'a>, Invalid> {
    let (size, flags, numbers) =
        parts(text).ok_or_else(|| invalid!("{} does not start with `3x3::k:`", excerpt(text)))?;
    let side = u32::from(size.0) * u32::from(size.1);
    match flags {
        _ if size != (3, 3) => return Err(Invalid::size(side, side)),
        "" => {}
        "d" | "D" => return Err(Invalid::rule("diagonals")),
        _ => return Err(Invalid::rule(format_args!("the JSudoku flag {}", excerpt(flags)))),
    }
    let remark = numbers
        .find(|c: char| c.is_alphabetic() || c == '#')
        .filter(|&at| numbers[..at].ends_with([' ', '\t']));
    let (numbers, remark) = numbers.split_at(remark.unwrap_or(numbers.len()));
    let numbers: String = numbers.split_whitespace().collect();
    let number = |text: &str| {
        text.parse::<u32>()
            .map_err(|_| invalid!("{} in the JSudoku string is not a number", excerpt(text)))
    };
    let numbers = numbers.split_terminator(':').map(number).collect::<Result<Vec<_>, _>>()?;
    if numbers.len() != 81 {
        return Err(invalid!(
            "the JSudoku string has {} numbers where a grid has 81",
            numbers.len()
        ));
    }
    let groups = group_by(|cell| numbers[cell.index()]).into_iter();
    let caged = groups.filter(|&(number, _)| number >= 256);
    let cages = caged.map(|(number, cells)| Cage::new(Some(number / 256), cells));
    Ok(Record { label: remark.to_owned().into(), ..Record::of_clues(Grid::EMPTY, cages.collect()) })
}

/// The string of `puzzle`, or the part of it that would be lost.
pub(in crate::format) fn write(puzzle: &Puzzle) -> Result<String, &'static str> {
    if *puzzle.givens() != Grid::EMPTY {
        return Err("givens");
    }
    // A cage is known by its first cell, and a cell in none by itself.
    let mut numbers: Vec<usize> = Cell::all().map(Cell::index).collect();
    for cage in puzzle.cages() {
        let sum = cage.sum.ok_or("a cage with no sum")? as usize;
        let first = cage.cells.first().map_or(0, Cell::index);
        cage.cells.iter().for_each(|cell| numbers[cell.index()] = sum * 256 + first);
    }
    Ok(numbers.iter().fold("3x3::k:".to_owned(), |text, number| text + &format!("{number}:")))
}
