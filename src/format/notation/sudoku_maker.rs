//! The JSON in Sudoku Maker's links: a list of cells, and constraints that are known by number.

use super::site_parts;
use crate::format::Invalid;
use crate::format::error::{excerpt, invalid};
use crate::format::limits::CAGES;
use crate::format::record::parsed::Parsed;
use crate::format::syntax::cages::cage_of;
use crate::format::syntax::json::Json;
use crate::format::syntax::values::{self, map_names};
use crate::{Cage, Cell, Variant};

const GIVENS: u32 = 0;
const REGIONS: u32 = 1;
const FALLING_DIAGONAL: u32 = 10;
const RISING_DIAGONAL: u32 = 11;
const ANTI_KING: u32 = 12;
const ANTI_KNIGHT: u32 = 13;
const KILLER_CAGES: u32 = 301;
const DIFFERENT_VALUES: u32 = 305;

pub(super) fn marks(value: &Json<'_>) -> bool {
    !value.get(&["formatVersion"]).is_null()
        && !value.get(&["puzzle"]).get(&["constraints"]).items().is_empty()
}

pub(super) fn read(value: &Json<'_>, parsed: &mut Parsed) -> Result<(), Invalid> {
    let puzzle = value.get(&["puzzle"]);
    let cells = puzzle.get(&["cells"]);
    let [high, wide] =
        ["height", "width"].map(|key| puzzle.get(&[key, "size"]).number().unwrap_or(9));
    let side = high as usize;
    if high != wide || !(4..=9).contains(&side) {
        return Err(Invalid::size(high, wide));
    } else if cells.items().len() != side * side {
        return Err(invalid!("the {side}x{side} grid has {} cells", cells.items().len()));
    }
    parsed.rules.show_side(side)?;
    for (key, value) in puzzle.members() {
        match (&**key, value.text().unwrap_or_default()) {
            ("cells" | "constraints" | "size" | "width" | "height", _) => {}
            ("type", "sudoku") | ("minDigit", "1") => {}
            ("maxDigit", _) if value.number() == Some(high) => {}
            ("type" | "minDigit" | "maxDigit", text) => {
                return Err(Invalid::rule(format_args!(
                    "a grid whose `{key}` is {}",
                    excerpt(text)
                )));
            }
            ("name" | "author" | "comment", _) => site_parts::take_note(key, value, parsed),
            _ => site_parts::take_key(key, value, "export", parsed),
        }
    }

    let constraints = puzzle.get(&["constraints"]).items().iter();
    let constraints = || constraints.clone().filter(|it| it.get(&["disabled"]).is_off());
    constraints().try_for_each(|constraint| read_constraint(constraint, side, parsed))?;
    site_parts::read_givens(cells, true, parsed)?;
    let has = |kind| constraints().any(|it| it.get(&["type"]).number() == Some(kind));
    if !has(REGIONS) || !has(GIVENS) && parsed.givens.filled_count() > 0 {
        return Err(Invalid::rule("a grid whose regions or givens are switched off"));
    }
    Ok(())
}

fn read_constraint(constraint: &Json<'_>, side: usize, parsed: &mut Parsed) -> Result<(), Invalid> {
    let kind = constraint.get(&["type"]);
    let unknown = || Invalid::rule(format_args!("Sudoku Maker's constraint {kind}"));
    match kind.number().ok_or_else(unknown)? {
        GIVENS => {}
        REGIONS => {
            let names = map_names(constraint.get(&["regions"])).filter(|it| !it.0.contains(&"-1"));
            let (names, side) =
                names.ok_or_else(|| Invalid::rule("regions that leave cells out"))?;
            parsed.rules.add_regions(side, &Variant::regions_of(side, names))?;
        }
        FALLING_DIAGONAL => parsed.rules.add_house(Variant::diagonals(side)[0])?,
        RISING_DIAGONAL => parsed.rules.add_house(Variant::diagonals(side)[1])?,
        ANTI_KING => parsed.rules.add("anti-king")?,
        ANTI_KNIGHT => parsed.rules.add("anti-knight")?,
        KILLER_CAGES => {
            for cage in constraint.get(&["cages"]).items().iter().take(CAGES) {
                let used @ [sum, cells] = ["value", "cells"].map(|key| cage.get(&[key]));
                parsed.pass_over_members("cages", cage, &used);
                let sum = values::sum(sum)?.filter(|&sum| sum != 0);
                parsed.cages.push(read_cage(sum, cells, side)?);
            }
        }
        DIFFERENT_VALUES => match read_cage(None, constraint.get(&["cells"]), side)?.cells {
            cells if cells.len() == side => parsed.rules.add_house(cells)?,
            cells if cells.len() > 1 => parsed.cages.push(Cage::new(None, cells)),
            _ => {}
        },
        _ => return Err(unknown()),
    }
    Ok(())
}

fn read_cage(sum: Option<u32>, indexes: &Json<'_>, side: usize) -> Result<Cage, Invalid> {
    let cell = |index: &Json| {
        let cell = index.number().and_then(|at| Cell::new(at as usize / side, at as usize % side));
        cell.ok_or_else(|| invalid!("a cage has a cell that is off the grid"))
    };
    cage_of(sum, indexes.items().iter().map(cell))
}
