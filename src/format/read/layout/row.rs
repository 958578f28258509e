//! The reading of one CSV row.

use std::borrow::Cow;

use super::member::{Member, add_member};
use super::object;
use crate::format::error::invalid;
use crate::format::record::parsed::Parsed;
use crate::format::record::role::Role;
use crate::format::record::table::Table;
use crate::format::record::unused::says_little;
use crate::format::record::words;
use crate::format::syntax::cage_list::is_full_cover;
use crate::format::syntax::cages::{parse_clean, small_side};
use crate::format::syntax::csv::{Fields, unguard};
use crate::format::syntax::grid;
use crate::format::syntax::json::Json;
use crate::format::{Invalid, Record};
use crate::{Cage, Grid, Puzzle, Variant};

/// Reads the usual row: no quotes, a field for each column, and nothing to mend or refuse.
#[inline]
pub(crate) fn read_clean<'a>(table: &'a Table, row: &'a str) -> Option<Record<'a>> {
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
            Role::Extra | Role::Name | Role::Progress
                if !name.is_empty() && says_little(field) && !may_be_cages(table, name, field) => {}
            Role::Rule if grid::is_off(field) => {}
            Role::Size if field == "9" => {}
            _ => return None,
        }
    }
    if start <= row.len() || givens.is_empty() && cages.is_empty() {
        return None;
    }
    let grid = |field: &str| Grid::from_ascii(field.as_bytes());
    let givens = if givens.is_empty() { Grid::EMPTY } else { grid(givens)? };
    let record = match plain_cages(cages) {
        Some(cages) => Record::of_clues(givens, cages),
        None => Record::new(clean_variant(givens, cages)?),
    };
    Some(Record {
        id: Some(unguard(id.trim())).filter(|id| !id.is_empty()).map(Cow::Borrowed),
        label: unguard(label.trim()).into(),
        solution: if solution.is_empty() { None } else { Some(grid(solution)?) },
        table: Some(table),
        ..record
    })
}

#[inline]
fn plain_cages(field: &str) -> Option<Vec<Cage>> {
    parse_clean(field.as_bytes()).filter(|cages| small_side(cages).is_none())
}

/// The well-formed 9x9 whose `cages` field starts with its rules, as it is written.
#[inline(never)]
fn clean_variant(givens: Grid, field: &str) -> Option<Puzzle> {
    // A shorter name, such as `x`, could be an id.
    let rules =
        field.split(';').take_while(|it| it.len() > 5 && it.starts_with(char::is_lowercase));
    let length: usize = rules.clone().map(|rule| rule.len() + 1).sum();
    let variant = Variant::of_rules(rules).ok().filter(|it| it.size() == 9 && !it.is_plain())?;
    variant.draft(givens, plain_cages(field.get(length..).unwrap_or_default())?).validate().ok()
}

/// Whether a column that is not read may hold the cages that `table` lacks.
#[inline]
fn may_be_cages(table: &Table, name: &str, field: &str) -> bool {
    field.len() > 4 && table.place_of(Role::Cages).is_none() && words::says(name, "cage")
}

/// Reads any row, or the rows of one puzzle where each holds one of its cages. If it `is_unended`,
/// the input may have been cut off in it.
pub(crate) fn read(
    table: &Table,
    text: &str,
    is_unended: bool,
    parsed: &mut Parsed,
) -> Result<(), Invalid> {
    let is_by_cage = table.is_by_cage();
    let rows: Vec<_> = if is_by_cage { text.lines().collect() } else { vec![text] };
    let (rows, faults): (Vec<_>, Vec<_>) =
        rows.into_iter().map(|row| fields_of(table, row)).unzip();
    let cage = |row: &Vec<Cow<str>>| {
        let field = |role| table.place_of(role).and_then(|at| row.get(at)).map_or("", |it| it);
        Json::Text(format!("{} {}", field(Role::Sum), field(Role::Cells)).into())
    };
    let cages = Json::List(rows.iter().filter(|_| is_by_cage).map(cage).collect());

    let mut values = Vec::new();
    for (field, (name, &role)) in
        rows.iter().flat_map(|row| row.iter().zip(table.names.iter().zip(&table.roles)))
    {
        match role {
            Role::Sum | Role::Cells => {}
            Role::Id | Role::Label => values.push((name, role, Json::Text(unguard(field).into()))),
            _ if field.is_empty() && !role.is_about_rules() => {}
            _ => {
                let object = field.starts_with('{').then(|| Json::parse(field).ok()).flatten();
                values.push((name, role, object.unwrap_or(Json::Text((**field).into()))));
            }
        }
    }
    let mut members = Vec::new();
    for (name, role, value) in &values {
        add_member(Member::new(name, *role, value), parsed.options, &mut members);
    }
    // The header has given out the roles, so a key within a field has none.
    for member in members.iter_mut().filter(|it| !it.parent().is_empty() && !it.role.is_extra()) {
        member.role = Role::Extra;
    }
    if is_by_cage {
        members.push(Member::new("cages", Role::Cages, &cages));
        let first = table.columns(text.lines().next().unwrap_or_default());
        parsed.columns.extend(first.map(|it| (it.0.into(), it.1, it.2.into())));
    }
    let read = object::read_parts(&members, parsed);
    // The table has these columns already, and a link in the row has no say in them.
    let is_own = |name: &str| table.names.iter().any(|it| it.eq_ignore_ascii_case(name));
    parsed.columns.retain(|column| is_by_cage || !is_own(&column.0));
    faults.into_iter().flatten().next().map_or(read, Err)?;

    let stops_in_cages = table.place_of(Role::Cages).is_some_and(|at| at + 1 == rows[0].len());
    let is_short = rows[0].len() < table.width() && !is_full_cover(&parsed.cages);
    if is_unended && stops_in_cages && is_short && parsed.cages.len() > 1 {
        return Err(invalid!(
            "the input stops in the middle of this row; if the row is whole, end the line"
        ));
    }
    Ok(())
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
