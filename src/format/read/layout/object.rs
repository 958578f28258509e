//! A value of JSON as one puzzle. Nested objects are flattened to members with dotted names.

use std::ptr;

use super::alike::LaterCages;
use super::cages::{self, is_cage, is_cage_list};
use super::parts::{self, Member};
use super::resolve::{make_distinct, resolve};
use super::shape::Shape;
use crate::format::error::{excerpt, invalid};
use crate::format::notation::{self, block, site};
use crate::format::record::Column;
use crate::format::record::parsed::Parsed;
use crate::format::record::role::Role;
use crate::format::syntax::grid;
use crate::format::syntax::json::Json;
use crate::format::syntax::values::{any_grid, is_about_cells, is_board, text_of};
use crate::format::{Invalid, Note, ReadOptions};
use crate::support::text::printable;

/// Reads the JSON of one puzzle, which starts on `line`.
pub(crate) fn read_text(text: &str, line: u64, parsed: &mut Parsed) -> Result<(), Invalid> {
    let (mut tried, mut later) = (parsed.clone(), None);
    let mut shortcut = |first: &Json, rest: &str| {
        let read = later.is_none().then(|| LaterCages::read(first, rest, parsed.options));
        let Some((cages, length)) = read.flatten() else { return 0 };
        later = Some(cages);
        length
    };
    let value = Json::parse_record(text, Some(line), Some(&mut shortcut))?;
    tried.later_cages = later;
    let read = read_commented(value, &mut tried);
    if tried.later_cages.is_some() {
        // That list was not the puzzle's cages, so all of it must be there to be judged.
        return read_commented(Json::parse_record(text, Some(line), None)?, parsed);
    }
    *parsed = tried;
    read
}

/// As [`read_value`], and takes over the comments in it.
pub(crate) fn read_commented(
    (value, comments): (Json<'_>, Vec<&str>),
    parsed: &mut Parsed,
) -> Result<(), Invalid> {
    for comment in comments {
        parsed.check_title("a comment", comment);
        parsed.note(Note::Aside("comments".to_owned()));
    }
    read_value(&value, parsed)
}

/// Reads a value that is one puzzle.
pub(crate) fn read_value(value: &Json<'_>, parsed: &mut Parsed) -> Result<(), Invalid> {
    if let Some(held) = value.held() {
        return read_value(&held, parsed);
    }
    match (value, value.text()) {
        (_, Some(text)) if text.trim().contains('\n') && notation::detect(text).is_none() => {
            block::read(text.trim(), 1, parsed)
        }
        (_, Some(text)) => notation::read(text, None, parsed),
        _ if value.is_off() && value.members().is_empty() => {
            Err(invalid!("{} holds no puzzle", excerpt(&value.to_string())))
        }
        (Json::Object(_), _) if !is_keyed_cages(value, parsed.options) => {
            site::read(value, parsed).unwrap_or_else(|| read_object(value, parsed))
        }
        (Json::List(pair), _) if is_answered(pair) => {
            parsed.solution = pair[1].to_plain();
            cages::read_givens(&pair[0], parsed)
        }
        _ if is_board(value) => {
            parsed.givens = parsed.read_grid(&text_of(value)?)?;
            Ok(())
        }
        _ => cages::read(value, None, None, parsed),
    }
}

/// Whether `value` is meant as a whole puzzle, and not as a part of one or a collection.
pub(crate) fn holds_puzzle(value: &Json<'_>, options: &ReadOptions) -> bool {
    match value {
        Json::List(items) => {
            let is_bare_cages =
                items.len() > 9 && items.iter().all(|item| matches!(item, Json::List(_)));
            is_bare_cages || is_answered(items) || is_board(value) || is_cage_list(value, options)
        }
        Json::Object(_) => {
            let is_part = |member: &Member| match member.role {
                Role::Ignored | Role::Cells => false,
                role if role.is_puzzle() && member.value.number().is_none() => true,
                _ => Shape::of(member.value, options).shows_puzzle(),
            };
            site::marks(value)
                || !is_cage(value, options) && members(value, options).iter().any(is_part)
        }
        _ => value.text().is_some_and(|text| {
            let rows = text.lines().filter(|line| line.contains(|c: char| c.is_ascii_digit()));
            grid::is_small(text)
                || value.held().is_some_and(|held| holds_puzzle(&held, options))
                || text.len() >= 40 && notation::holds_puzzle(text)
                || rows.count() >= 9 && text.split_whitespace().count() >= 81
        }),
    }
}

/// Whether `items` are the 81 characters of a puzzle, and then of a full grid.
fn is_answered(items: &[Json<'_>]) -> bool {
    let [givens, solution] = items else { return false };
    givens
        .text()
        .and(solution.text())
        .and(any_grid(solution))
        .is_some_and(|it| grid::is_full(&it.0))
}

fn is_keyed_cages(object: &Json<'_>, options: &ReadOptions) -> bool {
    object.members().len() > 9 && object.members().iter().all(|(_, cage)| is_cage(cage, options))
}

fn read_object(object: &Json<'_>, parsed: &mut Parsed) -> Result<(), Invalid> {
    let options = parsed.options;
    // A puzzle under a key of its own has that for its id.
    if let [(key, inner @ Json::Object(_))] = object.members()
        && options.role_of(key).0 == Role::Extra
        && holds_puzzle(inner, options)
    {
        parsed.id = Some(key.to_string());
        return read_value(inner, parsed);
    }
    let mut members = members(object, options);
    let shapes: Vec<_> = members.iter().map(|member| Shape::of(member.value, options)).collect();
    resolve(&mut members, &shapes, options, &mut parsed.origin.notes);

    let parts: Vec<_> = members.iter().filter(|member| !member.role.is_extra()).take(32).collect();
    add_columns(object, &parts, &mut parsed.columns);
    let read = parts::read(&members, parsed);
    make_distinct(parsed.columns.iter_mut().map(|column| (&mut column.0, column.1)).collect());
    read
}

/// Takes the rules that `wrapper` states for the puzzles that were in it, and passes over the rest.
pub(crate) fn read_wrapper(wrapper: &Json<'_>, parsed: &mut Parsed) -> Result<(), Invalid> {
    let mut members = members(wrapper, parsed.options);
    // Among the empty lists and objects are those that held the puzzles.
    members.retain(|member| member.value.text().is_some() || !member.value.is_off());
    for member in members.iter_mut().filter(|member| !member.role.is_extra()) {
        member.role = Role::Extra;
    }
    parts::read_around(&members, parsed, |_| Ok(()))
}

/// The members of `object`, and in place of each that only groups others, those.
fn members<'a>(object: &'a Json<'a>, options: &ReadOptions) -> Vec<Member<'a>> {
    let mut members = Vec::with_capacity(object.members().len());
    add_members(object, None, options, &mut members);
    members
}

fn add_members<'a>(
    object: &'a Json<'a>,
    group: Option<&Member>,
    options: &ReadOptions,
    members: &mut Vec<Member<'a>>,
) {
    let prefix = group.map(|group| printable(&group.name, 200) + ".").unwrap_or_default();
    for (key, value) in object.members() {
        let name = if group.is_some() { format!("{prefix}{key}").into() } else { (**key).into() };
        let mut member = Member::by_name(name, value, options);
        member.key_start = prefix.len();
        // All that stands under `rules` or `variant` is about the rules, whatever it is called.
        if let Some(outer @ (Role::Variant | Role::RulesText)) = group.map(|group| group.role)
            && matches!(member.role, Role::Extra | Role::Name | Role::Kind)
            && value.number().is_none()
        {
            member.role = outer;
        }
        add_member(member, options, members);
    }
}

/// Adds `member` or, if it only groups others, those.
pub(super) fn add_member<'a>(
    member: Member<'a>,
    options: &ReadOptions,
    members: &mut Vec<Member<'a>>,
) {
    match is_group(&member, options) {
        true => add_members(member.value, Some(&member), options, members),
        false => members.push(member),
    }
}

fn is_group(member: &Member, options: &ReadOptions) -> bool {
    let (value, role) = (member.value, member.role);
    let leads_on = |(_, path): &(Role, String)| {
        path.rsplit('.').skip(1).any(|key| key.eq_ignore_ascii_case(member.key()))
    };
    let is_open =
        matches!(role, Role::Extra | Role::Grid | Role::Kind | Role::Variant | Role::RulesText);
    !value.members().is_empty()
        && (options.map.iter().any(leads_on)
            || is_open
                && !is_about_cells(value)
                && !is_keyed_cages(value, options)
                && !site::marks(value))
}

/// Adds a column for each member of `object`, but for the lists that are `parts` of its puzzle. An
/// object that holds such a part gives its own members.
fn add_columns(object: &Json<'_>, parts: &[&Member], columns: &mut Vec<Column>) {
    fn holds(object: &Json<'_>, part: &Member) -> bool {
        object.members().iter().any(|(_, it)| ptr::addr_eq(it, part.value) || holds(it, part))
    }
    for (key, value) in object.members() {
        match parts.iter().find(|part| ptr::addr_eq(part.value, value)) {
            Some(_) if value.text().is_none() => {}
            None if parts.iter().any(|part| part.role.is_puzzle() && holds(value, part)) => {
                add_columns(value, parts, columns);
            }
            part => columns.push((
                key.to_string(),
                part.map_or(Role::Extra, |it| it.role),
                value.to_plain(),
            )),
        }
    }
}
