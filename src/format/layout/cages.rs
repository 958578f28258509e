//! Home-made lists and maps of cages, and lists of givens.

use std::borrow::Cow;

use crate::format::error::{excerpt, invalid};
use crate::format::ledger::Ledger;
use crate::format::limits::CAGES;
use crate::format::notation::drawing::{SUM_KEYS, check_cage, read_sum};
use crate::format::role::Role;
use crate::format::syntax::cage_list::{self, Token};
use crate::format::syntax::cage_map::{self, Sums};
use crate::format::syntax::cages::{is_rule, parse_cages};
use crate::format::syntax::grid;
use crate::format::syntax::json::Json;
use crate::format::syntax::numbering::{Custom, Known, Listed, Place, Settled, settle};
use crate::format::syntax::values::{self, DIGIT_KEYS, any_map_names, cells_of, is_board};
use crate::format::{Invalid, ReadOptions};
use crate::{Cage, Grid};

const CELL_KEYS: &[&str] = &[
    "cells",
    "squares",
    "cellindices",
    "indices",
    "indexes",
    "positions",
    "coords",
    "coordinates",
    "cellids",
    "members",
    "points",
    "fields",
    "tiles",
];

/// Whether `value` is plainly one cage.
pub(super) fn is_cage(value: &Json<'_>, options: &ReadOptions) -> bool {
    match value.items() {
        [sum, Json::List(_)] | [Json::List(_), sum] => sum.text().is_some(),
        _ => {
            *options.find(value, Role::Sum, SUM_KEYS) != Json::Null
                && cells_member(value, options).is_some()
        }
    }
}

/// Whether `value` is plainly a list of cages. The first may lack its sum.
pub(super) fn is_cage_list(value: &Json<'_>, options: &ReadOptions) -> bool {
    let has_cells = |item: &Json| cells_member(item, options).is_some();
    value.items().first().is_some_and(|first| {
        is_cage(first, options)
            || has_cells(first) && value.items().iter().any(|item| is_cage(item, options))
    })
}

fn cells_member<'a, 'b>(cage: &'a Json<'b>, options: &ReadOptions) -> Option<&'a Json<'b>> {
    let mut lists = cage.members().iter().filter(|(_, value)| matches!(value, Json::List(_)));
    let only_list = lists.next().filter(|_| lists.next().is_none()).map(|(_, list)| list);
    let only_list = || only_list.filter(|list| list.items().len() <= 9 && !is_board(list));
    Some(options.find(cage, Role::Cells, CELL_KEYS))
        .filter(|cells| **cells != Json::Null)
        .or_else(only_list)
}

/// Reads a list of cages, an object of them, or the `cages` field of the puzzle CSV. Bare lists of
/// cells take their sums from `sums`, or else add them up from `solution`.
pub(super) fn read(
    cages: &Json<'_>,
    sums: Option<&Json<'_>>,
    solution: Option<&Grid>,
    ledger: &mut Ledger,
) -> Result<Vec<Cage>, Invalid> {
    let is_bare = cages
        .items()
        .iter()
        .chain(cages.members().iter().map(|(_, cage)| cage))
        .all(|cage| !cage.items().is_empty() && !is_cage(cage, ledger.options));
    let text = match cages.text() {
        Some(text) if text.split([';', '|', '\n']).any(|item| is_rule(item.trim())) => {
            Some(Cow::from(ledger.houses.take_from(text, ledger.options)?))
        }
        text => text.map(Cow::from),
    };
    let (mut cages, mut numbering) = match text.as_deref() {
        Some(text) if ledger.options.cells.is_none() || parse_cages(text).is_ok() => {
            return parse_cages(text);
        }
        Some(text) => {
            let lines =
                text.split([';', '|', '\n']).take(CAGES).map(|cage| Json::Text(cage.into()));
            read_list(
                &Json::List(lines.filter(|cage| !cage.is_off()).collect()),
                sums,
                solution,
                ledger,
            )?
        }
        None => read_list(cages, sums, solution, ledger)?,
    };
    if let Some(solution) = solution
        .filter(|_| is_bare && sums.is_none() && cages.iter().all(|cage| cage.sum.is_none()))
    {
        for cage in
            cages.iter_mut().chain(numbering.rivals.iter_mut().flat_map(|rival| &mut rival.1))
        {
            cage.sum =
                Some(cage.cells.iter().filter_map(|cell| solution.get(cell)).map(u32::from).sum());
        }
    }
    ledger.account.numbering = Some(numbering);
    Ok(cages)
}

fn read_list(
    cages: &Json<'_>,
    sums: Option<&Json<'_>>,
    solution: Option<&Grid>,
    ledger: &mut Ledger,
) -> Result<(Vec<Cage>, Settled), Invalid> {
    let stated = ledger.known();
    let named = cages.members().iter().map(|(name, cage)| (Some(name.as_ref()), cage));
    let cages: Vec<_> =
        cages.items().iter().map(|cage| (None, cage)).chain(named).take(CAGES).collect();
    let values = || cages.iter().map(|&(_, cage)| cage);
    if let Some(rows) =
        values().map(|cage| cage_list::tokens(cage.text()?)).collect::<Option<Vec<_>>>()
    {
        return cage_list::from_rows(&rows, Custom::Names, stated);
    }
    let is_bare = values().all(|cage| matches!(cage, Json::List(_)))
        && !values().all(|cage| is_cage(cage, ledger.options));
    // Lists with more entries than the grid has cells hold their own sums.
    let size = stated.side.unwrap_or(9).pow(2);
    let entries: usize = values().map(|cage| cage.items().len()).sum();
    let list = match sums {
        Some(sums) if sums.text().is_none() && is_bare => with_sums(&cages, sums),
        Some(sums) if sums.text().is_none() => {
            Err(invalid!("the sums are apart from cages that are objects; put each in its cage"))
        }
        _ if !is_bare => values().map(|cage| listed(cage, ledger)).collect(),
        _ if solution.is_some() && entries <= size => {
            values().map(|cells| Ok(Listed { sum: None, places: places(cells)? })).collect()
        }
        _ => match values().map(flat_tokens).collect::<Option<Vec<_>>>() {
            Some(rows)
                if entries != size
                    && rows.iter().any(|row| row.len() > 2)
                    && cages[0].0.is_none() =>
            {
                return cage_list::from_rows(&rows, Custom::FromZero, stated);
            }
            _ => Err(invalid!("the cages have no sums, and no solution to add them up from")),
        },
    };
    settle(&[list?], Custom::FromZero, stated)
}

/// The entries of a cage such as `[3, 0, 1]` or `[3, [0, 0], [0, 1]]`.
fn flat_tokens(cage: &Json<'_>) -> Option<Vec<Token>> {
    let cell = |item| place(item).ok().map(Token::Cell);
    cage.items()
        .iter()
        .map(|item| item.number().map(Token::Number).or_else(|| cell(item)))
        .collect()
}

/// Lists of cells, whose `sums` are in the same order or under the same names.
fn with_sums(cages: &[(Option<&str>, &Json<'_>)], sums: &Json<'_>) -> Result<Vec<Listed>, Invalid> {
    let count = sums.items().len() + sums.members().len();
    if count != cages.len() {
        return Err(invalid!("there are {} cages but {count} sums", cages.len()));
    }
    let mut list = Vec::new();
    for (at, &(name, cells)) in cages.iter().enumerate() {
        let named = sums.members().iter().find(|(key, _)| Some(key.as_ref()) == name);
        let sum = sums.items().get(at).or(named.map(|(_, sum)| sum));
        let sum = sum.ok_or_else(|| invalid!("no sum has the name of cage {}", at + 1))?;
        list.push(Listed { sum: read_sum(sum)?, places: places(cells)? });
    }
    Ok(list)
}

fn listed(cage: &Json<'_>, ledger: &mut Ledger) -> Result<Listed, Invalid> {
    let not_a_cage = || {
        invalid!(
            "{} is not a cage such as {{\"sum\":3,\"cells\":[[0,0],[0,1]]}}; name its keys with --map sum=KEY,cells=KEY",
            excerpt(&cage.to_string())
        )
    };
    let options = ledger.options;
    let (sum, cells) = match cage.items() {
        [sum, cells @ Json::List(_)] | [cells @ Json::List(_), sum] => (sum, cells),
        _ => (
            options.find(cage, Role::Sum, SUM_KEYS),
            cells_member(cage, options).ok_or_else(not_a_cage)?,
        ),
    };
    check_cage(cage, &[sum, cells], ledger)?;
    // A number under a name that is not known may well be the sum.
    let is_known = |key: &str| {
        ["id", "index", "size", "color", "colour"].contains(&&*key.to_lowercase())
            || options.ignores(key)
    };
    if *sum == Json::Null
        && cage.members().iter().any(|(key, value)| value.number().is_some() && !is_known(key))
    {
        return Err(not_a_cage());
    }
    for cell in cells.items().iter().filter(|cell| cell.members().len() > 2) {
        let keys = ["row", "r", "i", "y", "col", "column", "c", "j", "x"];
        ledger.pass_over_members("cells", cell, &keys.map(|key| cell.get(&[key])))?;
    }
    Ok(Listed { sum: read_sum(sum)?, places: places(cells)? })
}

pub(super) fn places(cells: &Json<'_>) -> Result<Vec<Place>, Invalid> {
    match cells.text() {
        Some(names) => {
            let names = names.split([' ', ',', ';']).filter(|name| !name.is_empty());
            names.take(82).map(|name| place(&Json::Text(name.into()))).collect()
        }
        None => cells.items().iter().take(82).map(place).collect(),
    }
}

fn place(cell: &Json<'_>) -> Result<Place, Invalid> {
    values::place(cell).ok_or_else(|| {
        invalid!("{} is not a cell such as [0,0] or \"r1c1\"", excerpt(&cell.to_string()))
    })
}

/// Reads a map of the cages' names, with their `sums` by name or in order.
pub(super) fn read_map(
    map: &Json<'_>,
    sums: &Json<'_>,
    ledger: &mut Ledger,
) -> Result<Vec<Cage>, Invalid> {
    let (names, side) = any_map_names(map).ok_or_else(|| {
        invalid!("the cage map {} does not name 81 cells", excerpt(&map.to_plain()))
    })?;
    ledger.show_side(side)?;
    let names = grid::spread(side, &names);
    if let Some(text) = sums.text() {
        return cage_map::from_text(&names, text);
    }
    const NAME_KEYS: &[&str] = &["id", "name", "label"];
    let mut sum_of = |cage: &Json| {
        let sum = if cage.members().is_empty() {
            cage
        } else {
            ledger.options.find(cage, Role::Sum, SUM_KEYS)
        };
        check_cage(cage, &[sum, cage.get(NAME_KEYS)], ledger)?;
        read_sum(sum).map(Option::unwrap_or_default)
    };
    let named: Option<Vec<(Cow<str>, &Json)>> = match sums {
        Json::Object(members) => {
            Some(members.iter().map(|(name, sum)| (name.clone(), sum)).collect())
        }
        _ => sums
            .items()
            .iter()
            .map(|cage| Some((cage.get(NAME_KEYS).text()?.into(), cage)))
            .collect(),
    };
    let sums = match &named {
        Some(named) => Sums::Named(
            named
                .iter()
                .map(|(name, sum)| Ok((name.as_ref(), sum_of(sum)?)))
                .collect::<Result<_, Invalid>>()?,
        ),
        None => Sums::Listed(cells_of(sums).map(sum_of).collect::<Result<_, _>>()?),
    };
    cage_map::cages(&names, &sums)
}

/// Reads a grid, or a list of cells with their digits, numbered as the cages are.
pub(super) fn read_givens(value: &Json<'_>, ledger: &mut Ledger) -> Result<Grid, Invalid> {
    let entry = |item: &Json| match (item.items(), item.members().len()) {
        ([a, b, digit], _) => Some((Place::Pair(a.number()?, b.number()?), digit.number()?)),
        (_, 2) => {
            Some((values::place(item.get(&["cell", "index"]))?, item.get(DIGIT_KEYS).number()?))
        }
        (_, 3) => Some((values::place(item)?, item.get(DIGIT_KEYS).number()?)),
        _ => None,
    };
    let keyed = value
        .members()
        .iter()
        .map(|(key, digit)| values::place(&Json::Text(key.clone())).zip(digit.number()));
    let entries =
        value.items().iter().map(entry).chain(keyed).take(CAGES).collect::<Option<Vec<_>>>();
    let Some(entries) = entries.filter(|entries| !entries.is_empty()) else {
        return ledger.read_board(value);
    };

    // Each given is a cage of one cell, whose numbering may not be guessed apart from the cages'.
    let given = entries.into_iter().filter(|&(_, digit)| digit != 0);
    let list =
        given.map(|(place, digit)| Listed { sum: Some(digit), places: vec![place] }).collect();
    let stated = Known { side: Some(ledger.known().side.unwrap_or(9)), ..ledger.known() };
    ledger.account.numbering.iter_mut().for_each(|settled| settled.rivals.clear());
    let mut givens = Grid::EMPTY;
    for Cage { sum, cells, .. } in settle(&[list], Custom::Names, stated)?.0 {
        match (cells.first(), sum) {
            (Some(cell), Some(digit @ 1..=9)) if givens.get(cell).is_none() => {
                givens.set(cell, digit as u8)
            }
            _ => return Err(invalid!("{cells} has two givens, or one that is not from 1 to 9")),
        }
    }
    Ok(givens)
}
