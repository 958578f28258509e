//! Gives each column of a table, or key of an object, its role.

use std::collections::HashSet;

use super::appearance::Appearance::{self, *};
use super::member::Member;
use crate::format::record::is_own_column;
use crate::format::record::role::Role;
use crate::format::{Note, ReadOptions};

/// When a preference applies, going by the roles that are given already.
#[derive(Clone, Copy)]
enum When {
    Always,
    Killer,
    Classic,
    WithSums,
    /// There are cages, but they do not list their own cells.
    Unplaced,
}
use When::{Always, Classic, Killer, Unplaced, WithSums};

const ANY: &[Appearance] = &[Empty, Cages, Map, Grid, FullGrid, Puzzle, Address, Plain, Other];
const UNNAMED: &[Role] = &[Role::Grid, Role::Extra, Role::Kind, Role::Variant, Role::RulesText];

/// Each role goes to the first member that has such a name and such a shape, trying these in turn.
const PREFERENCES: &[(Role, When, &[Role], &[Appearance])] = &[
    (Role::Id, Always, &[Role::Id, Role::Name], ANY),
    (Role::Label, Always, &[Role::Label], ANY),
    (Role::Sums, Always, &[Role::Sums], ANY),
    (Role::Cages, Always, &[Role::Cages], &[Cages]),
    (Role::Cages, Always, &[Role::Cages], &[Empty, Map, Grid, FullGrid, Puzzle, Address, Other]),
    (Role::Cages, Always, UNNAMED, &[Cages]),
    (Role::Cages, Always, &[Role::Cages], ANY),
    (Role::Map, Unplaced, &[Role::Map, Role::Grid, Role::Extra], &[Map]),
    (Role::Map, WithSums, &[Role::Map, Role::Grid, Role::Extra, Role::Progress], &[Map]),
    (Role::Map, WithSums, &[Role::Map], ANY),
    (Role::Givens, Always, &[Role::Givens], &[Grid, FullGrid, Puzzle, Empty]),
    (Role::Givens, Always, &[Role::Grid], &[Grid]),
    (Role::Givens, Classic, &[Role::Grid], &[Puzzle]),
    (Role::Givens, Always, &[Role::Givens], ANY),
    (Role::Givens, Killer, &[Role::Grid], &[Empty]),
    (Role::Givens, Always, &[Role::Extra], &[Grid]),
    (Role::Givens, Classic, &[Role::Grid], &[FullGrid]),
    (Role::Givens, Classic, &[Role::Extra, Role::Progress, Role::Credit], &[Puzzle, Grid]),
    (Role::Givens, Classic, &[Role::Grid], &[Empty, Map, Other]),
    (Role::Givens, Classic, &[Role::Grid, Role::Credit, Role::Extra], &[Address]),
    (Role::Givens, Classic, &[Role::Grid], ANY),
    (Role::Solution, Always, &[Role::Solution], &[FullGrid, Grid, Empty]),
    (Role::Solution, Always, &[Role::Solution], &[Map, Puzzle, Other]),
    (Role::Solution, Killer, &[Role::Grid], &[FullGrid]),
];

/// Turns the role that each of `members` has by its name into the one that it plays, going by their
/// `appearances` too. Notes what became of each that is read.
pub(super) fn resolve(
    members: &mut [Member],
    appearances: &[Appearance],
    options: &ReadOptions,
    notes: &mut Vec<Note>,
) {
    let parts = choose(members, appearances, options, notes);
    let named: Vec<_> = parts.iter().map(|&(role, at)| (role, members[at].name.clone())).collect();
    for (at, member) in members.iter_mut().enumerate() {
        let chosen = parts.iter().find(|part| part.1 == at).map(|part| part.0);
        if let Some(role) = chosen {
            let is_guess = member.role.is_extra() && role != Role::Id && appearances[at] != Puzzle;
            let note = if is_guess { Note::Guessed } else { Note::Read };
            notes.push(note(role, member.name.to_string()));
        }
        // Two of one name share their role, so that a record in which they differ is refused.
        let twin = named.iter().find(|(_, name)| name.eq_ignore_ascii_case(&member.name));
        let twin = twin.filter(|_| !member.name.is_empty()).map(|twin| twin.0);
        // A member that is only empty is not passed over, and `solution` stays what it is called.
        let is_idle =
            appearances[at] == Absent || member.role == Role::Solution && member.rank == 0;
        member.role = chosen.or(twin).unwrap_or(match member.role {
            role if role.is_extra() => role,
            role if role != Role::Grid && is_idle && member.parent().is_empty() => role,
            Role::Map if appearances[at] == Map => Role::Regions,
            _ => Role::Extra,
        });
    }
}

/// Each role that is played, with the place of the member that plays it.
fn choose(
    members: &[Member],
    appearances: &[Appearance],
    options: &ReadOptions,
    notes: &mut Vec<Note>,
) -> Vec<(Role, usize)> {
    let depth = |name: &str| name.matches('.').count();
    let mut parts = Vec::new();
    // What `--map` says is no guess, and no shape gainsays it.
    for (role, name) in &options.map {
        let named = (0..members.len()).filter(|&at| members[at].role == *role);
        match named.min_by_key(|&at| depth(&members[at].name).abs_diff(depth(name))) {
            Some(at) => parts.push((*role, at)),
            None if matches!(role, Role::Sum | Role::Cells) => {}
            None => notes.push(Note::Missing(name.clone())),
        }
    }

    // A nested member plays a part only beside the puzzle, or where it is plainly that part.
    let shown = (0..members.len()).filter(|&at| appearances[at].shows_puzzle());
    let home = shown.min_by_key(|&at| (appearances[at] != Cages, !members[at].role.is_puzzle()));
    let home = home.map(|at| members[at].parent());
    let is_near = |member: &Member, shape| {
        member.parent().is_empty()
            || Some(member.parent()) == home
            || shape == Grid && member.role.is_puzzle()
    };
    for &(role, when, sources, wanted) in PREFERENCES {
        let place = |role| parts.iter().find(|part| part.0 == role).map(|part| part.1);
        let is_killer =
            || [Role::Cages, Role::Map, Role::Cells].into_iter().any(|it| place(it).is_some());
        let applies = || match when {
            Always => true,
            Killer => is_killer(),
            Classic => !is_killer(),
            WithSums => {
                place(Role::Sums).is_some()
                    && place(Role::Cages).is_none_or(|at| appearances[at] != Map)
            }
            Unplaced => {
                place(Role::Cages).is_some_and(|at| !matches!(appearances[at], Cages | Map))
            }
        };
        if place(role).is_some() || options.mapped(role).is_some() || !applies() {
            continue;
        }
        let first_of = |&source: &Role| {
            let fits = |&at: &usize| {
                members[at].role == source
                    && wanted.contains(&appearances[at])
                    && is_near(&members[at], appearances[at])
                    && parts.iter().all(|part| part.1 != at)
            };
            (0..members.len())
                .filter(fits)
                .min_by_key(|&at| (members[at].parent().len(), members[at].rank))
        };
        if let Some(at) = sources.iter().find_map(first_of) {
            parts.push((role, at));
        }
    }
    parts
}

/// Renames `columns` so that a written file has no two of one name: an extra `id` becomes
/// `input_id`, and a second `note` becomes `note_2`.
pub(super) fn make_distinct(mut columns: Vec<(&mut String, Role)>) {
    let mut taken = HashSet::with_capacity(columns.len());
    let mut repeated = Vec::new();
    for (name, role) in columns.iter_mut().filter(|(name, _)| !name.is_empty()) {
        if role.is_extra() && is_own_column(name) {
            name.insert_str(0, "input_");
        }
        if !taken.insert(name.to_ascii_lowercase()) && role.is_extra() {
            repeated.push(name);
        }
    }
    // Those of one name stand together, so that each goes on counting from the one before.
    repeated.sort_by_cached_key(|name| name.to_ascii_lowercase());
    for same in repeated.chunk_by_mut(|a, b| a.eq_ignore_ascii_case(b)) {
        let mut numbers = 2..;
        for name in same {
            let mut numbered = numbers.by_ref().map(|number| format!("{name}_{number}"));
            ***name =
                numbered.find(|new| taken.insert(new.to_ascii_lowercase())).unwrap_or_default();
        }
    }
}
