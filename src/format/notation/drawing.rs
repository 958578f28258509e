//! What the setters' sites have in common: a board of cells, cages, and notes in prose.

use crate::format::error::{excerpt, invalid};
use crate::format::ledger::Ledger;
use crate::format::role::Role;
use crate::format::syntax::grid;
use crate::format::syntax::json::Json;
use crate::format::syntax::values::{cells_of, read_grid, text_of};
use crate::format::{Invalid, Record};
use crate::{Cell, Grid, Variant};

pub(crate) const SUM_KEYS: &[&str] =
    &["sum", "total", "target", "cagesum", "targetsum", "value", "val", "clue", "result", "s"];

/// The givens of `board`. With `is_flagged`, a digit is one only if its cell says `given`.
pub(super) fn read_givens(
    board: &Json<'_>,
    is_flagged: bool,
    ledger: &mut Ledger,
) -> Result<Grid, Invalid> {
    let mut givens = Grid::EMPTY;
    let side = cells_of(board).take(82).count().isqrt();
    let mut regions = Vec::with_capacity(81);
    for (cell, entry) in grid::cells(side).iter().zip(cells_of(board)) {
        regions.push(entry.get(&["region"]).number().unwrap_or(usual_region(cell, side)));
        let (value, given) = (entry.get(&["value", "v"]), entry.get(&["given"]));
        match value.number() {
            _ if value.to_plain().trim().is_empty() => {}
            _ if is_flagged && given.is_off() => ledger.name("the digits that are not given"),
            Some(digit @ 1..=9) => givens.set(cell, digit as u8),
            _ => {
                let value = excerpt(&value.to_plain());
                return Err(invalid!("the given {value} in {cell} is not a digit from 1 to 9"));
            }
        }
        for (key, member) in entry.members() {
            match key.to_ascii_lowercase().as_str() {
                "value" | "v" | "given" => {}
                "region" if is_flagged && member.number().is_some() => {}
                "region" if member.number() == Some(usual_region(cell, side)) => {}
                "region" if *member == Json::Null => {
                    ledger.refuse(key, format_args!("{cell} is in no region"))?
                }
                "region" => return Err(Invalid::rule("jigsaw regions")),
                _ if member.is_off() => {}
                "givenpencilmarks" | "pencilmarks" | "centremarks" | "candidates" => {
                    ledger.refuse(key, format_args!("restricted candidates in {cell}"))?;
                }
                "c" | "carray" | "highlight" | "colors" => ledger.name("the cells' colours"),
                _ => ledger.pass_over(&format!("grid.{key}"), member, &[])?,
            }
        }
    }
    if is_flagged && cells_of(board).any(|entry| entry.get(&["region"]).number().is_some()) {
        ledger.houses.add_regions(side, &Variant::regions_of(side, regions), ledger.options)?;
    }
    Ok(givens)
}

/// The box that f-puzzles puts a cell in. A grid whose side is prime has its rows for boxes.
fn usual_region(cell: Cell, side: usize) -> u32 {
    let high = (1..=side.isqrt()).rfind(|&high| side.is_multiple_of(high)).unwrap_or(1);
    (cell.row() / high * high + cell.column() / (side / high)) as u32
}

/// Refuses the members of `puzzle` that are not `known`: these sites have a key for each rule.
pub(super) fn check_keys(
    puzzle: &Json<'_>,
    known: &str,
    used: &[&Json<'_>],
    ledger: &mut Ledger,
) -> Result<(), Invalid> {
    let is_used = |value| used.iter().any(|&part| std::ptr::addr_eq(part, value));
    let is_known = |key: &str| {
        known.split(' ').any(|known| key.eq_ignore_ascii_case(known)) || ledger.options.ignores(key)
    };
    let left = puzzle.members().iter().filter(|(_, value)| !is_used(value));
    let (harmless, rules): (Vec<_>, Vec<_>) =
        left.partition(|(key, value)| is_known(key) || value.is_off());
    harmless.into_iter().for_each(|(key, _)| ledger.name(excerpt(key)));
    let names: Vec<_> = rules.iter().take(5).map(|(key, _)| excerpt(key)).collect();
    rules.first().map_or(Ok(()), |(key, _)| ledger.refuse(key, names.join(", ")))
}

/// The name and text of a note that is kept as a cage's clue, such as `title: Mine`.
pub(super) fn note_in<'a>(clue: &'a Json<'_>) -> Option<(String, &'a str)> {
    let (name, text) = clue.text()?.split_once(':')?;
    name.chars().all(char::is_alphabetic).then(|| (name.to_lowercase(), text.trim()))
}

/// Takes the title, solution or rules of a puzzle into its `record`, and passes over other notes.
pub(super) fn take_note(record: &mut Record<'_>, name: &str, note: &Json<'_>, ledger: &mut Ledger) {
    let mut taken = Ok(());
    match name {
        "title" | "t" | "name" => record.label = note.to_plain().trim().to_owned().into(),
        "solution" => state_solution(record, note),
        "rules" | "ruleset" | "comment" if !ledger.options.ignores(name) => {
            taken = ledger.check(name, Role::Rules, note)
        }
        _ if *note == Json::Null => {}
        _ => taken = ledger.pass_over(name, note, &[]),
    }
    // The editors save a solution of blanks when there is none.
    record.solution.take_if(|solution| *solution == Grid::EMPTY);
    let is_blank =
        |text: &str| grid::parse_sized(text, None).is_ok_and(|read| read.0 == Grid::EMPTY);
    record.bad_solution.take_if(|bad| is_blank(&bad.text));
    if let Err(fault) = taken
        && record.draft().is_some()
    {
        record.puzzle = Err(fault);
    }
}

/// Takes `value` as the stated solution of `record`, unless it is empty.
pub(in crate::format) fn state_solution(record: &mut Record<'_>, value: &Json<'_>) {
    match read_grid(value) {
        Ok(solution) => record.solution = Some(solution),
        Err(_) if value.is_off() => {}
        Err(_) => match text_of(value) {
            Ok(small) if grid::parse_sized(&small, None).is_ok() => record.state_solution(&small),
            _ => record.state_solution(&value.to_plain()),
        },
    }
}

/// Refuses a cage in which digits may repeat or that is not a sum, and passes over all of it that
/// was not `used`.
pub(in crate::format) fn check_cage(
    cage: &Json<'_>,
    used: &[&Json<'_>],
    ledger: &mut Ledger,
) -> Result<(), Invalid> {
    let [unique, repeats, kind, size] = [
        &["unique", "distinct"][..],
        &["repeats", "allowrepeats"],
        &["op", "operation", "operator", "type"],
        &["size"],
    ]
    .map(|keys| cage.get(keys));
    let sums = ["", "+", "sum", "add", "plus", "killer", "cage", "killercage"];
    if *unique != Json::Null && unique.is_off() || !repeats.is_off() {
        return Err(Invalid::rule("a cage in which digits may repeat"));
    } else if let Some(kind) =
        kind.text().filter(|kind| !sums.iter().any(|sum| kind.eq_ignore_ascii_case(sum)))
    {
        return Err(Invalid::rule(format_args!("a cage of kind {}", excerpt(kind))));
    } else if cage.members().len() <= used.iter().filter(|&&part| *part != Json::Null).count() {
        return Ok(());
    }
    ledger.pass_over_members("cages", cage, &[used, &[unique, repeats, kind, size]].concat())
}

/// A cage's sum; `None` if it has none.
pub(in crate::format) fn read_sum(sum: &Json<'_>) -> Result<Option<u32>, Invalid> {
    match sum.number() {
        None if *sum == Json::Bare("NaN") => {
            Err(invalid!("a cage's sum is `NaN`; give its sum, or `null` if it has none"))
        }
        None if !matches!(sum.to_plain().trim(), "" | "?") => Err(Invalid::rule(format_args!(
            "a cage whose clue, {}, is not a plain sum",
            excerpt(&sum.to_plain())
        ))),
        sum => Ok(sum),
    }
}
