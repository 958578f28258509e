//! A value of JSON, or the members of a row, as one puzzle: givens, cages or a map, a solution,
//! and anything else.

use std::borrow::Cow;
use std::ptr;

use super::appearance::{Appearance, holds_puzzle, is_answered, is_map};
use super::cages::{self, is_cage_list};
use super::member::{Member, is_keyed_cages, members};
use super::resolve::{make_distinct, resolve};
use super::rules::{take_houses, take_rule};
use crate::Draft;
use crate::format::error::{Cure, excerpt, invalid};
use crate::format::notation::{self, block, daily_killer, site};
use crate::format::record::Column;
use crate::format::record::origin::Slot;
use crate::format::record::parsed::{LaterCages, Parsed};
use crate::format::record::role::Role;
use crate::format::record::unused::stated_twice;
use crate::format::syntax::cages::{holds_cells, starts_like_cage};
use crate::format::syntax::grid;
use crate::format::syntax::json::Json;
use crate::format::syntax::values::{is_board, map_names, text_of};
use crate::format::{Format, Invalid, Note, ReadOptions};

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

/// Reads a puzzle that is one string, in `format` or else in the one detected.
pub(crate) fn read_string(
    text: &str,
    format: Option<Format>,
    parsed: &mut Parsed,
) -> Result<(), Invalid> {
    match daily_killer::json_in(text) {
        Some(json) => read_value(&Json::parse_start(json)?, parsed),
        None => notation::read(text, format, parsed),
    }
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
        (_, Some(text)) => read_string(text, None, parsed),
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
    let appearances: Vec<_> =
        members.iter().map(|member| Appearance::of(member.value, options)).collect();
    resolve(&mut members, &appearances, options, &mut parsed.origin.notes);

    let parts: Vec<_> = members.iter().filter(|member| !member.role.is_extra()).take(32).collect();
    add_columns(object, &parts, &mut parsed.columns);
    let read = read_parts(&members, parsed);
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
    read_around(&members, parsed, |_| Ok(()))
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

impl Json<'_> {
    /// The puzzle that a reader finds in it, as written, where it stands in `slot`.
    pub(crate) fn draft(&self, slot: Option<&Slot>, options: &ReadOptions) -> Option<Draft> {
        let mut parsed = Parsed::new(options);
        parsed.rules = slot.map(|slot| slot.wrapper.rules.clone()).unwrap_or_default();
        parsed.into_record(|parsed| read_value(self, parsed)).draft()
    }
}

/// Reads the puzzle whose `members` have their roles.
pub(crate) fn read_parts(members: &[Member], parsed: &mut Parsed) -> Result<(), Invalid> {
    // The first member of each role that is not empty. Any other must agree with it.
    let mut parts: Vec<&Member> = Vec::new();
    for member in members.iter().filter(|member| !member.role.is_extra() && !member.is_empty()) {
        match parts.iter().find(|part| part.role == member.role) {
            None => parts.push(member),
            Some(first) if first.value == member.value => {}
            Some(_) => parsed.refuse("", stated_twice(&member.name)),
        }
    }
    let part = |role| parts.iter().copied().find(|part| part.role == role);
    let read = read_around(members, parsed, |parsed| read_puzzle(&part, parsed));
    if let Some(id) = part(Role::Id) {
        parsed.id = Some(id.value.to_plain());
    }
    if let Some(label) = part(Role::Label) {
        parsed.label = label.value.to_plain();
    }
    if let Some(solution) = part(Role::Solution).and_then(solution_text) {
        parsed.solution = solution;
    }
    read
}

/// Takes the size and the rules from the extra `members`, has `read` read the puzzle, and passes
/// over the rest.
pub(super) fn read_around(
    members: &[Member],
    parsed: &mut Parsed,
    read: impl FnOnce(&mut Parsed) -> Result<(), Invalid>,
) -> Result<(), Invalid> {
    let mut rest: Vec<_> = members.iter().filter(|member| member.role.is_extra()).collect();
    // The size bears on how cells are counted, and how they are counted bears on regions.
    take_each(&mut rest, take_rule, parsed)?;
    let read = read(parsed);
    take_each(&mut rest, take_houses, parsed)?;
    for member in rest {
        parsed.pass_over(&member.name, member.role, member.value);
    }
    read
}

/// Offers each of `members` to `take`, and leaves those that it has no use for.
fn take_each(
    members: &mut Vec<&Member>,
    take: fn(&Member, &mut Parsed) -> Result<bool, Invalid>,
    parsed: &mut Parsed,
) -> Result<(), Invalid> {
    for member in std::mem::take(members) {
        match take(member, parsed)? {
            true => parsed.origin.notes.push(Note::Read(member.role, member.name.to_string())),
            false => members.push(member),
        }
    }
    Ok(())
}

/// The cells of a stated solution. A flag such as `"solved": true` is none.
fn solution_text(member: &Member) -> Option<String> {
    let held = member.value.held();
    let value = held.as_ref().unwrap_or(member.value);
    if value.is_off() || matches!(value, Json::Bare(word) if word.len() <= 5) {
        return None;
    }
    let decoded = value.text().and_then(daily_killer::read_solution);
    decoded.or_else(|| Some(text_of(value).map_or_else(|_| value.to_plain(), Cow::into_owned)))
}

fn read_puzzle<'a>(
    part: &dyn Fn(Role) -> Option<&'a Member<'a>>,
    parsed: &mut Parsed,
) -> Result<(), Invalid> {
    let roles = [Role::Givens, Role::Cages, Role::Map, Role::Sums];
    let held = roles.map(|role| part(role).and_then(|member| member.value.held()));
    let [givens, listed, map, sums] =
        [0, 1, 2, 3].map(|at| held[at].as_ref().or(part(roles[at]).map(|member| member.value)));
    let has_cells = listed.is_some_and(|list| {
        is_cage_list(list, parsed.options) || starts_like_cage(list.to_lines().as_bytes())
    });
    let solution = || {
        let text = part(Role::Solution).and_then(solution_text)?;
        let (grid, side) = grid::parse_sized(&text, parsed.known().side).ok()?;
        (grid.filled_count() == side * side).then_some((grid, side))
    };
    let solution = if has_cells { None } else { listed.or(map).and_then(|_| solution()) };
    let is_a_map = |list: &Json| is_map(list) || list.text().is_some() && map_names(list).is_some();
    match (listed, map) {
        (Some(list), _) if has_cells => cages::read(list, None, None, parsed)?,
        (Some(list), None) if list.text().is_some_and(|text| text.contains("array([")) => {
            return Err(invalid!(
                "the cages are arrays as Python prints them; save the table as JSON Lines"
            ));
        }
        (_, Some(map)) => cages::read_map(map, sums.or(listed), solution, parsed)?,
        (Some(list), None) if is_whole(list, parsed.options) => read_value(list, parsed)?,
        (Some(list), None) if is_a_map(list) => cages::read_map(list, sums, solution, parsed)?,
        (Some(list), None) => cages::read(list, sums, solution, parsed)?,
        (None, None) if sums.is_some_and(|sums| sums.number().is_none()) => {
            let cause = invalid!("there are sums, but no cages or map of cages to go with them");
            return Err(cause.with([Cure::NameOne(&[Role::Cages])]));
        }
        (None, None) => {
            let cure = Cure::NameOne(&[Role::Givens, Role::Cages]);
            let givens = givens
                .ok_or_else(|| invalid!("the record has neither givens nor cages").with([cure]))?;
            return match Appearance::of(givens, parsed.options) {
                Appearance::Cages | Appearance::Puzzle => read_value(givens, parsed),
                _ => cages::read_givens(givens, parsed),
            };
        }
    }
    givens.map_or(Ok(()), |givens| cages::read_givens(givens, parsed))?;
    for spare in [Role::Map, Role::Sums].into_iter().filter_map(part).filter(|_| has_cells) {
        parsed.pass_over(&spare.name, spare.role, spare.value);
    }
    Ok(())
}

/// Whether `value`, in the place of the cages, is a whole puzzle in a notation of its own.
fn is_whole(value: &Json<'_>, options: &ReadOptions) -> bool {
    match value.text() {
        Some(text) if !text.contains('\n') || holds_cells(text) => notation::detect(text).is_some(),
        Some(_) => holds_puzzle(value, options) && !is_map(value),
        None => matches!(value, Json::Object(_)) && holds_puzzle(value, options),
    }
}
