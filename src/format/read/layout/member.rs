//! The columns of a row or the keys of an object. Nested objects give members with dotted names.

use std::borrow::Cow;

use super::cages::is_cage;
use crate::format::ReadOptions;
use crate::format::notation::site;
use crate::format::record::role::Role;
use crate::format::syntax::grid;
use crate::format::syntax::json::Json;
use crate::format::syntax::values::is_about_cells;
use crate::support::text::printable;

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

    pub(crate) fn is_empty(&self) -> bool {
        match self.value.text() {
            Some(text) if matches!(self.role, Role::Id | Role::Label) => {
                text.is_empty() || *self.value == Json::Bare("NaN")
            }
            Some(text) => grid::is_missing(text) || matches!(text, "[]" | "{}"),
            None => self.value.is_off(),
        }
    }
}

pub(crate) fn is_keyed_cages(object: &Json<'_>, options: &ReadOptions) -> bool {
    object.members().len() > 9 && object.members().iter().all(|(_, cage)| is_cage(cage, options))
}

/// The members of `object`, and in place of each that only groups others, those.
pub(crate) fn members<'a>(object: &'a Json<'a>, options: &ReadOptions) -> Vec<Member<'a>> {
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
