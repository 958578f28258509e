//! Home-made lists and maps of cages, and lists of givens.

use crate::format::error::{Cure, excerpt, invalid};
use crate::format::limits::CAGES;
use crate::format::record::parsed::Parsed;
use crate::format::record::role::Role;
use crate::format::syntax::cage_list::{self, Token};
use crate::format::syntax::cage_map::{self, Sums};
use crate::format::syntax::cages::{parse_cages, parse_clean};
use crate::format::syntax::grid;
use crate::format::syntax::json::Json;
use crate::format::syntax::numbering::{Custom, Known, Listed, Place, Settled, settle};
use crate::format::syntax::values::{self, PLACE_KEYS, SUM_KEYS, cells_of, is_board, map_names};
use crate::format::{Invalid, ReadOptions};
use crate::{Cage, Grid};

#[rustfmt::skip]
const CELL_KEYS: &[&str] = &[
    "cells", "squares", "cellindices", "indices", "indexes", "positions", "coords", "coordinates",
    "cellids", "members", "points", "fields", "tiles",
];

/// A full grid that the record states, with its cells on a side.
type Solution = Option<(Grid, usize)>;

/// Whether `value` is plainly one cage.
pub(super) fn is_cage(value: &Json<'_>, options: &ReadOptions) -> bool {
    let is_sum = |sum: &Json| !sum.is_null() && (sum.text().is_some() || value.items().is_empty());
    sum_and_cells(value, options).is_some_and(|(sum, _)| is_sum(sum))
}

/// The sum of a `cage`, which may be null, and its cells.
pub(super) fn sum_and_cells<'a, 'b>(
    cage: &'a Json<'b>,
    options: &ReadOptions,
) -> Option<(&'a Json<'b>, &'a Json<'b>)> {
    match cage.items() {
        [sum, cells @ Json::List(_)] | [cells @ Json::List(_), sum] => Some((sum, cells)),
        _ => Some((options.find(cage, Role::Sum, SUM_KEYS), cells_member(cage, options)?)),
    }
}

/// Whether `value` is plainly a list of cages. The first may lack its sum.
pub(super) fn is_cage_list(value: &Json<'_>, options: &ReadOptions) -> bool {
    value.items().first().is_some_and(|first| {
        is_cage(first, options)
            || cells_member(first, options).is_some()
                && value.items().iter().any(|item| is_cage(item, options))
    })
}

fn cells_member<'a, 'b>(cage: &'a Json<'b>, options: &ReadOptions) -> Option<&'a Json<'b>> {
    let only_list = || {
        let mut lists = cage.members().iter().filter(|(_, value)| matches!(value, Json::List(_)));
        let (_, list) = lists.next().filter(|_| lists.next().is_none())?;
        (list.items().len() <= 9 && !is_board(list)).then_some(list)
    };
    Some(options.find(cage, Role::Cells, CELL_KEYS))
        .filter(|cells| !cells.is_null())
        .or_else(only_list)
}

/// Reads a list of cages, an object of them, or the `cages` field of the puzzle CSV. Bare lists of
/// cells take their sums from `sums`, or else add them up from `solution`.
pub(super) fn read(
    cages: &Json<'_>,
    sums: Option<&Json<'_>>,
    solution: Solution,
    parsed: &mut Parsed,
) -> Result<(), Invalid> {
    let (list, numbering) = match cages.text() {
        None => read_list(cages, sums, solution, parsed)?,
        Some(text) => {
            if let Some(cages) = parse_clean(text.as_bytes()) {
                parsed.cages = cages;
                return Ok(());
            }
            let text = parsed.rules.take_from(text)?;
            let named = parse_cages(&text);
            if named.is_ok() || parsed.options.cells.is_none() {
                parsed.cages = named?;
                return Ok(());
            }
            let lines: Vec<_> = text.split(';').take(CAGES).map(|cage| (1, cage)).collect();
            cage_list::read(&lines, parsed.known())?
        }
    };
    (parsed.cages, parsed.origin.numbering) = (list, Some(numbering));
    Ok(())
}

fn read_list(
    cages: &Json<'_>,
    sums: Option<&Json<'_>>,
    solution: Solution,
    parsed: &mut Parsed,
) -> Result<(Vec<Cage>, Settled), Invalid> {
    let known = parsed.known();
    let all =
        || cages.items().iter().chain(cages.members().iter().map(|(_, cage)| cage)).take(CAGES);
    if let Some(rows) =
        all().map(|cage| cage_list::tokens(cage.text()?)).collect::<Option<Vec<_>>>()
    {
        return cage_list::from_rows(&rows, Custom::Names, known);
    }
    let sums = sums.filter(|sums| sums.text().is_none());
    let is_bare = all().all(|cage| matches!(cage, Json::List(_)))
        && !all().all(|cage| is_cage(cage, parsed.options));
    // Lists with more entries than the grid has cells hold their own sums.
    let size = known.side.or(solution.map(|it| it.1)).unwrap_or(9).pow(2);
    let entries: usize = all().map(|cage| cage.items().len()).sum();
    let list: Result<Vec<_>, _> = match (sums, solution) {
        (Some(sums), _) if is_bare => with_sums(cages, sums),
        (Some(_), _) => {
            Err(invalid!("the sums are apart from cages that are objects; put each in its cage"))
        }
        _ if !is_bare => all().map(|cage| listed(cage, parsed)).collect(),
        (None, Some((solution, side))) if entries <= size => {
            parsed.rules.show_side(side)?;
            let list = all().map(|cells| Ok(Listed { sum: None, places: places(cells)? }));
            let list = list.collect::<Result<_, Invalid>>()?;
            let (mut cages, settled) = settle(&[list], Custom::FromZero, parsed.known())?;
            add_up(&mut cages, &solution);
            return Ok((cages, Settled { turned: None, rivals: Vec::new(), ..settled }));
        }
        _ => match all().map(flat_tokens).collect::<Option<Vec<_>>>() {
            Some(rows)
                if entries != size
                    && cages.members().is_empty()
                    && rows.iter().any(|row| row.len() > 2) =>
            {
                return cage_list::from_rows(&rows, Custom::FromZero, known);
            }
            _ => Err(no_sums()),
        },
    };
    let mut list = list?;
    let later = parsed.later_cages.take_if(|later| all().any(|first| later.follow(first)));
    list.extend(later.into_iter().flat_map(|later| later.cages));
    settle(&[list], Custom::FromZero, known)
}

fn no_sums() -> Invalid {
    invalid!("the cages have no sums, and no solution to add them up from")
        .with([Cure::NameOne(&[Role::Solution])])
}

fn add_up(cages: &mut [Cage], solution: &Grid) {
    for cage in cages {
        cage.sum =
            Some(cage.cells.iter().filter_map(|cell| solution.get(cell)).map(u32::from).sum());
    }
}

/// The entries of a cage such as `[3, 0, 1]` or `[3, [0, 0], [0, 1]]`.
fn flat_tokens(cage: &Json<'_>) -> Option<Vec<Token>> {
    let token =
        |item: &Json| item.number().map(Token::Number).or(values::place(item).map(Token::Cell));
    cage.items().iter().map(token).collect()
}

/// Lists of cells, whose `sums` are in the same order or under the same names.
fn with_sums(cages: &Json<'_>, sums: &Json<'_>) -> Result<Vec<Listed>, Invalid> {
    let [count, due] = [sums, cages].map(|value| value.items().len() + value.members().len());
    if count != due {
        return Err(invalid!("there are {due} cages but {count} sums"));
    }
    let named = cages.members().iter().map(|(name, cells)| (Some(name), cells));
    let mut list = Vec::new();
    for (name, cells) in cages.items().iter().map(|cells| (None, cells)).chain(named).take(CAGES) {
        let named = sums.members().iter().find(|(key, _)| Some(key) == name);
        let sum = sums.items().get(list.len()).or(named.map(|(_, sum)| sum));
        let sum = sum.ok_or_else(|| invalid!("no sum has the name of cage {}", list.len() + 1))?;
        list.push(Listed { sum: values::sum(sum)?, places: places(cells)? });
    }
    Ok(list)
}

fn listed(cage: &Json<'_>, parsed: &mut Parsed) -> Result<Listed, Invalid> {
    let not_a_cage = |role| {
        let shown = excerpt(&cage.to_string());
        invalid!("{shown} is not a cage such as {{\"sum\":3,\"cells\":[[0,0],[0,1]]}}")
            .with([Cure::NameOne(role)])
    };
    let options = parsed.options;
    let (sum, cells) = sum_and_cells(cage, options).ok_or_else(|| not_a_cage(&[Role::Cells]))?;
    // A number under a name that is not known may well be the sum.
    let may_be_sum = |key: &str| {
        !["id", "index", "size", "color", "colour"].contains(&&*key.to_lowercase())
            && !options.ignores(key)
    };
    if sum.is_null()
        && cage.members().iter().any(|(key, it)| it.number().is_some() && may_be_sum(key))
    {
        return Err(not_a_cage(&[Role::Sum]));
    }
    parsed.pass_over_members("cages", cage, &[sum, cells]);
    for cell in cells.items().iter().filter(|cell| cell.members().len() > 2) {
        parsed.pass_over_members("cells", cell, &PLACE_KEYS.map(|keys| cell.get(keys)));
    }
    Ok(Listed { sum: values::sum(sum)?, places: places(cells)? })
}

pub(super) fn places(cells: &Json<'_>) -> Result<Vec<Place>, Invalid> {
    let place = |cell: &Json| {
        values::place(cell).ok_or_else(|| {
            invalid!("{} is not a cell such as [0,0] or \"r1c1\"", excerpt(&cell.to_string()))
        })
    };
    if let Some(held) = cells.held() {
        return places(&held);
    }
    let names = cells.text().unwrap_or_default().split([' ', ',', ';']).filter(|it| !it.is_empty());
    let mut places = Vec::with_capacity(cells.items().len().min(9));
    for name in names.take(82) {
        places.push(place(&Json::Text(name.into()))?);
    }
    for cell in cells.items().iter().take(82) {
        places.push(place(cell)?);
    }
    Ok(places)
}

/// Reads a map of the cages' names, with their `sums` by name or in order, or else from `solution`.
pub(super) fn read_map(
    map: &Json<'_>,
    sums: Option<&Json<'_>>,
    solution: Solution,
    parsed: &mut Parsed,
) -> Result<(), Invalid> {
    const NAME_KEYS: &[&str] = &["id", "name", "label"];
    let (names, side) = map_names(map).ok_or_else(|| {
        invalid!("the cage map {} does not name 81 cells", excerpt(&map.to_plain()))
    })?;
    parsed.rules.show_side(side)?;
    let names = grid::spread(side, &names);
    let Some(sums) = sums else {
        parsed.cages = cage_map::groups(&names).iter().map(|it| Cage::new(None, it.1)).collect();
        add_up(&mut parsed.cages, &solution.ok_or_else(no_sums)?.0);
        return Ok(());
    };
    if let Some(text) = sums.text() {
        parsed.cages = cage_map::from_text(&names, text)?;
        return Ok(());
    }
    let mut sum_of = |cage: &Json| {
        let is_object = !cage.members().is_empty();
        let sum = if is_object { parsed.options.find(cage, Role::Sum, SUM_KEYS) } else { cage };
        parsed.pass_over_members("cages", cage, &[sum, cage.get(NAME_KEYS)]);
        values::sum(sum).map(Option::unwrap_or_default)
    };
    let keyed = sums.members().iter().map(|(name, sum)| Some((&**name, sum)));
    let own = sums.items().iter().map(|cage| Some((cage.get(NAME_KEYS).text()?, cage)));
    let sums = match keyed.chain(own).take(CAGES).collect::<Option<Vec<_>>>() {
        Some(named) => {
            let named = named.into_iter().map(|(name, sum)| Ok((name, sum_of(sum)?)));
            Sums::Named(named.collect::<Result<_, Invalid>>()?)
        }
        None => Sums::Listed(cells_of(sums).map(sum_of).collect::<Result<_, _>>()?),
    };
    parsed.cages = cage_map::cages(&names, &sums)?;
    Ok(())
}

/// Reads a grid, or a list of cells with their digits, numbered as the cages are.
pub(super) fn read_givens(value: &Json<'_>, parsed: &mut Parsed) -> Result<(), Invalid> {
    let givens = match values::listed_givens(value) {
        Some(entries) => placed(entries, parsed)?,
        None => parsed.read_grid(&values::text_of(value)?)?,
    };
    if ![Grid::EMPTY, givens].contains(&parsed.givens) {
        return Err(invalid!("the givens are stated twice, and differ; keep one"));
    }
    parsed.givens = givens;
    Ok(())
}

fn placed(entries: Vec<(Place, u32)>, parsed: &mut Parsed) -> Result<Grid, Invalid> {
    // Each given is a cage of one cell, whose numbering may not be guessed apart from the cages'.
    let given = entries.into_iter().filter(|&(_, digit)| digit != 0);
    let list = given.map(|(place, digit)| Listed { sum: Some(digit), places: vec![place] });
    let known = Known { side: Some(parsed.known().side.unwrap_or(9)), ..parsed.known() };
    if let Some(settled) = &mut parsed.origin.numbering {
        (settled.turned, settled.rivals) = (None, Vec::new());
    }
    let mut givens = Grid::EMPTY;
    for Cage { sum, cells, .. } in settle(&[list.collect()], Custom::Names, known)?.0 {
        match (cells.first(), sum) {
            (Some(cell), Some(digit @ 1..=9)) if givens.get(cell).is_none() => {
                givens.set(cell, digit as u8);
            }
            _ => return Err(invalid!("{cells} has two givens, or one that is not from 1 to 9")),
        }
    }
    Ok(givens)
}
