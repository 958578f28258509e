//! The reading of one CSV row.

use std::borrow::Cow;

use super::named;
use crate::Grid;
use crate::format::error::invalid;
use crate::format::ledger::Ledger;
use crate::format::role::Role;
use crate::format::syntax::cages::{holds_cells, parse_clean, small_side};
use crate::format::syntax::csv::{Fields, unguard};
use crate::format::syntax::json::Json;
use crate::format::table::Table;
use crate::format::{Invalid, Record, notation, rules};

/// Reads the usual row: no quotes, a field for each column, and nothing to mend or refuse.
#[inline]
pub(in crate::format) fn read_clean<'a>(table: &'a Table, row: &'a str) -> Option<Record<'a>> {
    let [mut id, mut givens, mut cages, mut label, mut solution] = [""; 5];
    let mut ends = memchr::memchr2_iter(table.delimiter, b'"', row.as_bytes()).chain([row.len()]);
    let mut start = 0;
    for (role, name) in table.roles.iter().zip(&table.names) {
        let end = ends.next().filter(|&end| row.as_bytes().get(end) != Some(&b'"'))?;
        let field = &row[std::mem::replace(&mut start, end + 1)..end];
        match role {
            Role::Id if id.is_empty() => id = field,
            Role::Givens if givens.is_empty() => givens = field,
            Role::Cages if cages.is_empty() && matches!(table.delimiter, b',' | b'\t') => {
                cages = field
            }
            Role::Label if label.is_empty() => label = field,
            Role::Solution if solution.is_empty() => solution = field,
            _ if field.is_empty() => {}
            Role::Credit | Role::Ignored => {}
            Role::Extra | Role::Name if !name.is_empty() && says_little(field) => {}
            _ => return None,
        }
    }
    if start <= row.len() || givens.is_empty() && cages.is_empty() {
        return None;
    }
    let grid = |field: &str| Grid::from_ascii(field.as_bytes());
    let givens = if givens.is_empty() { Grid::EMPTY } else { grid(givens)? };
    let cages = parse_clean(cages.as_bytes()).filter(|cages| small_side(cages).is_none())?;
    Some(Record {
        id: Some(unguard(id.trim())).filter(|id| !id.is_empty()).map(Cow::Borrowed),
        label: unguard(label.trim()).into(),
        solution: if solution.is_empty() { None } else { Some(grid(solution)?) },
        table: Some(table),
        ..Record::of_clues(givens, cages)
    })
}

/// Whether `field` is plainly no clue and no rule.
#[inline]
fn says_little(field: &str) -> bool {
    field.len() < 40
        && !field.contains(['[', '{'])
        && !field.trim().eq_ignore_ascii_case("false")
        && !holds_cells(field)
        && rules::in_title(field).is_none()
}

/// Reads any row, or the rows of one puzzle where each holds one of its cages.
pub(in crate::format) fn read<'a>(
    table: &'a Table,
    text: &'a str,
    ledger: &mut Ledger,
) -> Record<'a> {
    let is_by_cage = table.roles.contains(&Role::Cells);
    let rows: Vec<_> = if is_by_cage { text.lines().collect() } else { vec![text] };
    let (rows, faults): (Vec<_>, Vec<_>) =
        rows.into_iter().map(|row| fields_of(table, row)).unzip();
    let field =
        |row: &'_ [Cow<'a, str>], role| table.place_of(role).and_then(|at| row.get(at).cloned());
    let cage = |row: &Vec<_>| {
        let [sum, cells] =
            [Role::Sum, Role::Cells].map(|role| field(row, role).unwrap_or_default());
        Json::Text(format!("{sum} {cells}").into())
    };
    let cages = Json::List(rows.iter().filter(|_| is_by_cage).map(cage).collect());

    let values: Vec<_> = rows
        .iter()
        .flat_map(|row| row.iter().zip(&table.roles).enumerate())
        .map(|(at, (field, role))| {
            (
                at,
                if matches!(role, Role::Id | Role::Label) {
                    Json::Text(unguard(field).into())
                } else {
                    value_of(field)
                },
            )
        })
        .collect();
    let members =
        values.iter().map(|(at, value)| (table.names[*at].as_str(), table.roles[*at], value));
    let members = members.filter(|(_, role, _)| !matches!(role, Role::Sum | Role::Cells));
    let members: Vec<_> =
        members.chain(is_by_cage.then_some(("cages", Role::Cages, &cages))).collect();
    let mut record = named::read(&members, ledger);
    if let Some(fault) = faults.into_iter().flatten().next() {
        record.puzzle = Err(fault);
    }

    // A line that is a puzzle in itself is no row of this table.
    if record.draft().is_none()
        && (table.width() == 1 || !text.as_bytes().contains(&table.delimiter))
    {
        let stranger = notation::read(text, None, ledger);
        if let Some(stranger) = stranger.ok().filter(|stranger| stranger.puzzle.is_ok()) {
            return stranger;
        }
    }
    match is_by_cage {
        true => Record { columns: named::columns(&members).collect(), ..record },
        false => Record { table: Some(table), columns: Vec::new(), ..record },
    }
}

/// The fields of `row` up to any fault, so that a bad row keeps its id, and that fault.
fn fields_of<'a>(table: &Table, row: &'a str) -> (Vec<Cow<'a, str>>, Option<Invalid>) {
    match table.split(row) {
        Ok(fields) => {
            let more = fields.iter().skip(table.width()).find(|field| !field.is_empty());
            let fault = more.filter(|field| !field.starts_with("# ")).map(|_| {
                let (width, delimiter) = (table.width(), char::from(table.delimiter));
                invalid!("the row has more fields than the header's {width}; put text that holds {delimiter:?} in double quotes")
            });
            (fields, fault)
        }
        Err(fault) => {
            let fields: Vec<_> = Fields::new(row, table.delimiter)
                .take(table.width())
                .map_while(Result::ok)
                .collect();
            let fault = fault.in_field(fields.len());
            (fields, Some(fault))
        }
    }
}

/// The value in a field, which may be JSON.
pub(in crate::format) fn value_of(field: &str) -> Json<'_> {
    let json = field.starts_with(['[', '{']).then(|| Json::parse(field).ok());
    json.flatten().unwrap_or(Json::Text(field.into()))
}
