//! JSudoku and Perfect Sudoku: `3x3::k:`, then `sum * 256 + cage` for each cell.

use crate::format::Invalid;
use crate::format::error::{excerpt, invalid};
use crate::format::record::parsed::Parsed;
use crate::format::syntax::cages::group_by;
use crate::format::syntax::grid;
use crate::{Cage, Cell, Grid, Puzzle};

/// The box size, the flags and the numbers.
fn parts(text: &str) -> Option<((u8, u8), &str, &str)> {
    let mut parts = text.splitn(4, ':');
    let (rows, columns) = parts.next()?.trim().split_once(['x', 'X'])?;
    let size = (rows.parse().ok()?, columns.parse().ok()?);
    let (flags, killer) = (parts.next()?.trim(), parts.next()?.trim());
    killer.eq_ignore_ascii_case("k").then_some((size, flags, parts.next().unwrap_or_default()))
}

/// The rows and columns of the usual box.
fn box_of(side: usize) -> (u8, u8) {
    if side == 9 { (3, 3) } else { (2, side as u8 / 2) }
}

pub(super) fn marks(text: &str) -> bool {
    parts(text).is_some()
}

/// Whether `text` has not reached its last number, as when a forum wraps it.
pub(super) fn is_open(text: &str) -> bool {
    parts(text).is_some_and(|(size, _, numbers)| {
        let cells = (usize::from(size.0) * usize::from(size.1)).pow(2);
        numbers.len() < 2000 && numbers.matches(':').count() < cells
    })
}

pub(super) fn goes_on(_: &str, line: &str) -> bool {
    line.bytes().all(|byte| b"0123456789: ".contains(&byte))
        && (line.contains(':') || line.len() < 9)
}

pub(super) fn read(text: &str, parsed: &mut Parsed) -> Result<(), Invalid> {
    let (size, flags, numbers) =
        parts(text).ok_or_else(|| invalid!("{} does not start with `3x3::k:`", excerpt(text)))?;
    let side = usize::from(size.0) * usize::from(size.1);
    parsed.rules.show_side(side)?;
    if size != box_of(side) {
        // Nothing says whether the height or the width comes first.
        let ((a, b), (high, wide)) = (size, box_of(side));
        let cure = format_args!("if they are {high} rows by {wide} columns, write {high}x{wide}");
        return Err(Invalid::rule(format_args!("boxes of {a}x{b} ({cure})")));
    }
    match flags {
        "" => {}
        "d" | "D" => parsed.rules.add("diagonals")?,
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
    if numbers.len() != side * side {
        let (count, due) = (numbers.len(), side * side);
        return Err(invalid!("the JSudoku string has {count} numbers where a grid has {due}"));
    }
    let numbers = grid::spread(side, &numbers);
    let groups = group_by(|cell| numbers[cell.index()]).into_iter();
    let caged = groups.filter(|&(number, _)| number >= 256);
    let cages = caged.map(|(number, cells)| Cage::new(Some(number / 256), cells));
    parsed.cages = cages.collect();
    parsed.set_label(remark);
    Ok(())
}

/// The string of `puzzle`, or the part of it that would be lost.
pub(crate) fn write(puzzle: &Puzzle) -> Result<String, &'static str> {
    if *puzzle.givens() != Grid::EMPTY {
        return Err("givens");
    }
    let variant = puzzle.variant();
    if variant.is_jigsaw() {
        return Err("jigsaw regions");
    } else if variant.has_other_than_diagonals() {
        return Err("an extra house");
    }
    // A cage is known by its first cell, and a cell in none by itself.
    let place = |cell: Cell| cell.row() * variant.size() + cell.column();
    let mut numbers: Vec<usize> = variant.cells().iter().map(place).collect();
    for cage in puzzle.cages() {
        let sum = cage.sum.ok_or("a cage with no sum")? as usize;
        let first = cage.cells.first().map_or(0, place);
        cage.cells.iter().for_each(|cell| numbers[place(cell)] = sum * 256 + first);
    }
    let ((high, wide), flag) =
        (box_of(variant.size()), if variant.has_diagonals() { "d" } else { "" });
    let start = format!("{high}x{wide}:{flag}:k:");
    Ok(numbers.iter().fold(start, |text, number| text + &format!("{number}:")))
}
