//! The killer shorthand: in each of 81 cells, a cage's sum or a pointer towards it.
//!
//! It is one string, or nine rows with the sums in decimal.

use crate::format::Invalid;
use crate::format::error::invalid;
use crate::format::record::parsed::Parsed;
use crate::format::syntax::cages::group_by;
use crate::{Cage, Cell};

fn sum_of(mark: u8) -> Option<u32> {
    Some(u32::from(match mark {
        b'0'..=b'9' => mark - b'0',
        b'A'..=b'Z' => mark - b'A' + 10,
        b'a'..=b'j' => mark - b'a' + 36,
        _ => return None,
    }))
}

/// The rows down and the columns to the right that a pointer leads.
fn step_of(mark: u8) -> Option<(isize, isize)> {
    let at = b"`^'< >,v.".iter().position(|&pointer| pointer == mark).filter(|_| mark != b' ')?;
    Some((at as isize / 3 - 1, at as isize % 3 - 1))
}

/// The marks, and the remark that may follow them.
fn parts(text: &str) -> (&str, &str) {
    text.split_once([' ', '\t']).unwrap_or((text, ""))
}

pub(super) fn marks(text: &str) -> bool {
    let marks = parts(text).0.as_bytes();
    // Commas and dots are left out here, as they are common in much else.
    let pointers = marks.iter().filter(|mark| b"<>^`".contains(mark)).count();
    let is_whole =
        marks.len() == 81 && marks.iter().all(|&m| sum_of(m).is_some() || step_of(m).is_some());
    let has_letters = marks.iter().any(|mark| mark.is_ascii_alphabetic());
    let only_downwards = marks.iter().filter(|mark| b"v',".contains(mark)).count() >= 20;
    pointers >= 15 && (60..100).contains(&marks.len()) && has_letters
        || is_whole
            && (pointers >= 2
                || pointers == 1 && !marks.contains(&b'.')
                || only_downwards && has_letters)
}

pub(super) fn read(text: &str, parsed: &mut Parsed) -> Result<(), Invalid> {
    let (marks, remark) = parts(text);
    if let Some(stray) = marks
        .chars()
        .find(|&c| !u8::try_from(c).is_ok_and(|m| sum_of(m).is_some() || step_of(m).is_some()))
    {
        return Err(invalid!("{stray:?} is neither a sum nor a pointer of the killer shorthand"));
    } else if marks.len() != 81 {
        return Err(invalid!("the killer shorthand has {} cells where a grid has 81", marks.len()));
    }
    parsed.set_label(remark.trim());
    parsed.cages = cages(marks.as_bytes())?;
    Ok(())
}

/// The marks of a `line` that is nine sums and pointers with spaces between them.
pub(crate) fn row(line: &str) -> Option<Vec<u8>> {
    let mark = |word: &str| match word.as_bytes() {
        &[pointer @ (b'<' | b'>' | b'^' | b'v')] => Some(pointer),
        _ => {
            word.parse().ok().and_then(|sum| (b'0'..=b'j').find(|&mark| sum_of(mark) == Some(sum)))
        }
    };
    line.split_whitespace()
        .take(10)
        .map(mark)
        .collect::<Option<Vec<_>>>()
        .filter(|marks| marks.len() == 9)
}

/// The cages of 81 `marks`. A sum of 0 is none, and a lone 0 is no cage.
pub(super) fn cages(marks: &[u8]) -> Result<Vec<Cage>, Invalid> {
    let heads = Cell::all().map(|cell| head_of(cell, marks)).collect::<Result<Vec<_>, _>>()?;
    let groups = group_by(|cell| heads[cell.index()]).into_iter();
    let cages = groups
        .map(|(head, cells)| Cage::new(sum_of(marks[head.index()]).filter(|&sum| sum != 0), cells));
    Ok(cages.filter(|cage| cage.sum.is_some() || cage.cells.len() > 1).collect())
}

/// The cell with a sum to which the pointers lead from `start`.
fn head_of(start: Cell, marks: &[u8]) -> Result<Cell, Invalid> {
    let mut cell = start;
    for _ in 0..81 {
        let Some((down, right)) = step_of(marks[cell.index()]) else { return Ok(cell) };
        cell = Cell::new(
            cell.row().wrapping_add_signed(down),
            cell.column().wrapping_add_signed(right),
        )
        .ok_or_else(|| invalid!("the pointer in {cell} leads off the grid"))?;
    }
    Err(invalid!("the pointers from {start} form a loop and reach no sum"))
}
