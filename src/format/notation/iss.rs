//! Constraint strings of the Interactive Sudoku Solver: `.Cage~3~R1C1~R1C2.~R5C5_7`.

use crate::format::error::{excerpt, invalid};
use crate::format::ledger::Ledger;
use crate::format::limits::CAGES;
use crate::format::syntax::cages::{cage_of, parse_cell};
use crate::format::{Invalid, Record};
use crate::{Cage, CellSet, Grid, Puzzle};

/// What is written first. With the bare `.` that is written last, it marks a line as whole.
const SHAPE: &str = ".Shape~9x9";

pub(in crate::format) fn marks(text: &str) -> bool {
    match text.as_bytes() {
        [b'.', b'~', ..] => true,
        [b'.', first, second, ..]
            if first.is_ascii_alphabetic() && second.is_ascii_alphabetic() =>
        {
            text.contains('~') || text.len() < 40 && second.is_ascii_lowercase() && *second != b'x'
        }
        _ => false,
    }
}

/// Whether `line` is closed at both ends, so that no later line can add to it.
pub(in crate::format) fn is_closed(line: &str) -> bool {
    line.starts_with(SHAPE) && line.ends_with('.')
}

pub(super) fn read<'a>(text: &'a str, _: &mut Ledger) -> Result<Record<'a>, Invalid> {
    let text: String = text.split_whitespace().collect();
    let items = text.strip_prefix('.').ok_or_else(|| {
        invalid!("{} does not start with `.`, as an ISS string does", excerpt(&text))
    })?;
    let items = || items.split('.').map(|item| item.split_once('~').unwrap_or((item, "")));
    // Another size or rule explains more than the cell off the grid that comes with it.
    items().try_for_each(|(name, arguments)| check_supported(name, arguments))?;

    let (mut givens, mut cages) = (Grid::EMPTY, Vec::new());
    for (name, arguments) in items() {
        let mut arguments = arguments.split('~');
        match name.to_ascii_lowercase().as_str() {
            "" | "given" => arguments.try_for_each(|given| add_given(given, &mut givens))?,
            "cage" if cages.len() < CAGES => {
                let sum = parse_sum(arguments.next().unwrap_or_default())?;
                cages.push(cage(sum, arguments)?);
            }
            "alldifferent" if cages.len() < CAGES => cages.push(cage(None, arguments)?),
            _ => {}
        }
    }
    Ok(Record::of_clues(givens, cages))
}

fn check_supported(name: &str, arguments: &str) -> Result<(), Invalid> {
    match name.to_ascii_lowercase().as_str() {
        "" | "given" | "cage" | "alldifferent" => Ok(()),
        "shape" if ["", "9x9", "9x9~9", "9x9~1-9"].contains(&arguments) => Ok(()),
        "shape" => Err(Invalid::rule(format_args!("{} grid", excerpt(arguments)))),
        _ => Err(Invalid::rule(excerpt(name))),
    }
}

fn parse_sum(text: &str) -> Result<Option<u32>, Invalid> {
    match text.parse() {
        Ok(sum) => Ok(Some(sum).filter(|&sum| sum != 0)),
        Err(_) if text.is_empty() => Ok(None),
        Err(_) => Err(invalid!("the cage sum {} is not a number from 1 to 45", excerpt(text))),
    }
}

fn cage<'a>(sum: Option<u32>, names: impl Iterator<Item = &'a str>) -> Result<Cage, Invalid> {
    cage_of(sum, names.map(parse_cell).collect::<Result<Vec<_>, _>>()?)
}

fn add_given(text: &str, givens: &mut Grid) -> Result<(), Invalid> {
    if text.is_empty() {
        return Ok(());
    }
    let (name, digits) = text.split_once('_').unwrap_or((text, ""));
    let cell = parse_cell(name)?;
    match *digits.as_bytes() {
        [digit @ b'1'..=b'9'] if givens.get(cell).is_none_or(|known| known == digit - b'0') => {
            givens.set(cell, digit - b'0');
            Ok(())
        }
        [b'1'..=b'9'] => Err(invalid!("{cell} has two different givens")),
        _ if digits.contains('_') => {
            Err(Invalid::rule(format_args!("restricted candidates in {cell}")))
        }
        _ => Err(invalid!("{} is not a given; write it as `R1C1_5`", excerpt(text))),
    }
}

pub(in crate::format) fn write(puzzle: &Puzzle) -> String {
    let names = |cells: CellSet| cells.iter().map(|cell| format!("~{cell}").to_uppercase());
    let mut text = SHAPE.to_owned();
    for cage in puzzle.cages() {
        text += &cage.sum.map_or_else(|| ".AllDifferent".to_owned(), |sum| format!(".Cage~{sum}"));
        text.extend(names(cage.cells));
    }
    let given = puzzle.givens().filled();
    if !given.is_empty() {
        text.push('.');
        for (name, cell) in names(given).zip(given.iter()) {
            text += &format!("{name}_{}", puzzle.givens().digits()[cell.index()]);
        }
    }
    text + "."
}
