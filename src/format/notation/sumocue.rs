//! SumoCue: `SumoCueV1`, then for each cell `=SUM` to open a cage or `+CELL` to join one.

use crate::format::Invalid;
use crate::format::error::{excerpt, invalid};
use crate::format::record::parsed::Parsed;
use crate::format::syntax::cages::group_by;
use crate::{Cage, Cell, Grid, Puzzle};

const MARK: &str = "SumoCueV1";

pub(super) fn marks(text: &str) -> bool {
    text.get(..MARK.len()).is_some_and(|start| start.eq_ignore_ascii_case(MARK))
}

/// Whether `text` has not reached its last cell, as when a forum wraps it.
pub(super) fn is_open(text: &str) -> bool {
    text.len() < 2000 && text.matches(['=', '+']).count() < 81
}

pub(super) fn goes_on(_: &str, line: &str) -> bool {
    line.bytes().all(|byte| b"0123456789=+J ".contains(&byte))
        && (line.contains(['=', '+']) || line.len() < 9)
}

struct Entry {
    opens: bool,
    number: u32,
    region: Option<u8>,
}

pub(super) fn read(text: &str, parsed: &mut Parsed) -> Result<(), Invalid> {
    if !marks(text) {
        return Err(invalid!("{} does not start with `{MARK}`", excerpt(text)));
    }
    let text: String = text[MARK.len()..].split_whitespace().collect();
    let (flags, text) = text.split_at(text.find(['=', '+']).unwrap_or(text.len()));
    match flags {
        "" => {}
        "D" => parsed.rules.add("diagonals")?,
        _ => return Err(Invalid::rule(format_args!("the SumoCue flag {}", excerpt(flags)))),
    }
    let signs = text.matches(['=', '+']).zip(text.split(['=', '+']).skip(1));
    let entries = signs.map(|(sign, body)| entry(sign, body)).collect::<Result<Vec<_>, _>>()?;
    if entries.len() != 81 {
        return Err(invalid!("the SumoCue string has {} cells where a grid has 81", entries.len()));
    }
    let regions = group_by(|cell| entries[cell.index()].region);
    if regions.len() > 1 {
        let regions: Vec<_> = regions.into_iter().map(|(_, cells)| cells).collect();
        parsed.rules.add_regions(9, &regions)?;
    }

    let head_of = |cell: Cell| match entries[cell.index()] {
        Entry { opens: true, .. } => cell.index(),
        Entry { number, .. } => number as usize,
    };
    let mut cages = Vec::new();
    for (head, cells) in group_by(head_of) {
        let head = entries
            .get(head)
            .filter(|entry| entry.opens)
            .ok_or_else(|| invalid!("`+{head}` at {cells} names a cell that opens no cage"))?;
        match head.number {
            0 if cells.len() > 1 => parsed.suspect("the areas of `=0`, which have no rule"),
            0 => {}
            sum => cages.push(Cage::new(Some(sum), cells)),
        }
    }
    parsed.cages = cages;
    Ok(())
}

fn entry(sign: &str, body: &str) -> Result<Entry, Invalid> {
    let bad =
        |_| invalid!("{} is not a cell of a SumoCue string", excerpt(&format!("{sign}{body}")));
    let (number, region) =
        body.split_once('J').map_or((body, None), |(n, region)| (n, Some(region)));
    let region = region.map(str::parse).transpose().map_err(bad)?;
    Ok(Entry { opens: sign == "=", number: number.parse().map_err(bad)?, region })
}

/// The string of `puzzle`, or the part of it that would be lost.
pub(crate) fn write(puzzle: &Puzzle) -> Result<String, &'static str> {
    let variant = puzzle.variant();
    if variant.size() < 9 {
        return Err("a small grid");
    } else if variant.has_other_than_diagonals() {
        return Err("an extra house");
    } else if *puzzle.givens() != Grid::EMPTY {
        return Err("givens");
    }
    let mut text = format!("{MARK}{}", if variant.has_diagonals() { "D" } else { "" });
    for cell in Cell::all() {
        let cage = puzzle.cages().iter().find(|cage| cage.cells.contains(cell));
        text += &match cage.and_then(|cage| Some((cage.sum, cage.cells.first()?))) {
            None => "=0".to_owned(),
            Some((sum, first)) if first == cell => format!("={}", sum.ok_or("a cage with no sum")?),
            Some((_, first)) => format!("+{}", first.index()),
        };
        if variant.is_jigsaw() {
            text += &format!("J{}", variant.block_of(cell).number());
        }
    }
    Ok(text)
}
