//! A puzzle as named parts: givens, cages or a map, a solution, and anything else.

use std::borrow::Cow;

use super::cages::{self, is_cage_list};
use super::object::{holds_puzzle, read_value};
use super::rules::{take_houses, take_rule};
use super::shape::{Shape, is_map};
use crate::format::error::{Cure, invalid};
use crate::format::notation::{self, daily_killer};
use crate::format::record::parsed::Parsed;
use crate::format::record::role::Role;
use crate::format::record::unused::stated_twice;
use crate::format::syntax::cages::{holds_cells, starts_like_cage};
use crate::format::syntax::grid;
use crate::format::syntax::json::Json;
use crate::format::syntax::values::{map_names, text_of};
use crate::format::{Invalid, Note, ReadOptions};

/// A column or a key, with its value.
pub(crate) struct Member<'a> {
    /// The dotted path of a nested key.
    pub name: Cow<'a, str>,
    /// Where in the name its own key starts.
    pub key_start: usize,
    pub role: Role,
    /// The place of its name among those of the role.
    pub rank: usize,
    pub value: &'a Json<'a>,
}

impl<'a> Member<'a> {
    pub fn new(name: &'a str, role: Role, value: &'a Json<'a>) -> Self {
        Self { name: name.into(), key_start: 0, role, rank: 0, value }
    }

    /// A member with the role that its name suggests.
    pub fn by_name(name: Cow<'a, str>, value: &'a Json<'a>, options: &ReadOptions) -> Self {
        let (role, rank) = options.role_of(&name);
        Self { name, key_start: 0, role, rank, value }
    }

    pub fn key(&self) -> &str {
        &self.name[self.key_start..]
    }

    /// The path of the object that it is in; empty at the top.
    pub fn parent(&self) -> &str {
        &self.name[..self.key_start]
    }

    fn is_empty(&self) -> bool {
        match self.value.text() {
            Some(text) if matches!(self.role, Role::Id | Role::Label) => {
                text.is_empty() || *self.value == Json::Bare("NaN")
            }
            Some(text) => grid::is_missing(text) || matches!(text, "[]" | "{}"),
            None => self.value.is_off(),
        }
    }
}

/// Reads the puzzle whose `members` have their roles.
pub(crate) fn read(members: &[Member], parsed: &mut Parsed) -> Result<(), Invalid> {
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
            return match Shape::of(givens, parsed.options) {
                Shape::Cages | Shape::Puzzle => read_value(givens, parsed),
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
