//! Telling a header from a title, and fitting its columns to the first row.

use std::borrow::Cow;

use super::appearance::Appearance;
use super::member::Member;
use super::resolve::{make_distinct, resolve};
use crate::format::error::excerpt;
use crate::format::record::role::Role;
use crate::format::record::table::Table;
use crate::format::syntax::csv::{DELIMITERS, split};
use crate::format::syntax::json::Json;
use crate::format::{Note, ReadOptions};

/// The table of `line` if its names alone show it to be a header: a puzzle's and one more, or
/// `cages` and any other, or one that `--map` gives.
pub(crate) fn by_names(line: &str, options: &ReadOptions) -> Option<Table> {
    let is_telling = |role: &&Role| {
        !matches!(role, Role::Extra | Role::Size | Role::MaybeRule | Role::Progress | Role::Credit)
    };
    let known = |table: &Table| table.roles.iter().filter(is_telling).count();
    let is_mapped = |table: &Table| {
        table.roles.iter().any(|&role| role.is_puzzle() && options.mapped(role).is_some())
    };
    let is_ours = |table: &Table| {
        let is_word = |name: &String| name.is_empty() || name.contains(char::is_alphabetic);
        table.width() > 1
            && table.names.iter().any(|name| name == "cages")
            && table.names.iter().all(is_word)
    };
    let tables = readings(line, options)
        .chain(named(line, b',', options).filter(|table| table.width() == 1));
    let table = tables
        .filter(|table| known(table) >= 2 || is_mapped(table) || is_ours(table))
        .max_by_key(known)?;
    fitted(&table, "", options).0.has_puzzles().then_some(table)
}

/// The table of `line` if it can be the header of `row`, and whether it has puzzles.
pub(crate) fn above(line: &str, row: &str, options: &ReadOptions) -> Option<(Table, bool)> {
    let fits = |table: &Table| {
        let width = split(row, table.delimiter).map_or(0, |fields| fields.len());
        let is_all_named = table.names[1..].iter().all(|name| name.contains(char::is_alphabetic));
        table.width() > 1
            && (width == table.width() && is_all_named || width > 1 && table.has_puzzles())
    };
    let alone =
        || named(line, b',', options).filter(|table| table.width() == 1 && table.has_puzzles());
    let table = readings(line, options).find(fits).or_else(alone)?;
    let fit = fitted(&table, row, options).0;
    (fit.has_puzzles() || fit.roles.contains(&Role::Solution)).then(|| (table, fit.has_puzzles()))
}

/// The columns of `line` under each delimiter that it has.
fn readings(line: &str, options: &ReadOptions) -> impl Iterator<Item = Table> {
    let present = DELIMITERS.into_iter().filter(|delimiter| line.as_bytes().contains(delimiter));
    present.filter_map(|delimiter| named(line, delimiter, options))
}

/// The columns of `line`, with the roles that their names alone give them.
fn named(line: &str, delimiter: u8, options: &ReadOptions) -> Option<Table> {
    let names: Vec<String> =
        split(line, delimiter).ok()?.into_iter().map(Cow::into_owned).collect();
    let roles = names.iter().map(|name| options.role_of(name).0).collect();
    Some(Table { delimiter, names, roles })
}

/// `table` with the roles that its names and `row` suit best, and what became of each column.
pub(crate) fn fitted(table: &Table, row: &str, options: &ReadOptions) -> (Table, Vec<Note>) {
    let fields = table.split(row).unwrap_or_default();
    let values: Vec<_> = fields.into_iter().map(Json::Text).collect();
    let values = values.iter().chain(std::iter::repeat(&Json::Null));
    let member = |(name, value)| Member::by_name(Cow::from(name), value, options);
    let mut members: Vec<_> = table.names.iter().zip(values).map(member).collect();
    let shape = |member: &Member| match Appearance::of(member.value, options) {
        Appearance::Absent => Appearance::Empty,
        shape => shape,
    };
    let (appearances, mut notes): (Vec<_>, _) = (members.iter().map(shape).collect(), Vec::new());
    resolve(&mut members, &appearances, options, &mut notes);
    // Whether a column about the rules is used or passed over depends on the row.
    let unused = members.iter().filter(|it| it.role.is_extra() && !it.role.is_about_rules());
    let unused = unused.filter(|member| !member.name.is_empty());
    notes.extend(unused.map(|member| Note::PassedOver(excerpt(&member.name))));

    let mut table = Table { roles: members.iter().map(|it| it.role).collect(), ..table.clone() };
    make_distinct(table.names.iter_mut().zip(table.roles.iter().copied()).collect());
    (table, notes)
}
