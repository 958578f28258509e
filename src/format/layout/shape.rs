//! What a value looks like, before anything is read from it.

use super::cages::{is_cage, is_cage_list};
use crate::format::ReadOptions;
use crate::format::notation::{self, link, site};
use crate::format::role::Role;
use crate::format::syntax::cages::starts_like_cage;
use crate::format::syntax::json::Json;
use crate::format::syntax::values::{any_map_names, is_board, is_grid, map_names, text_of};
use crate::format::syntax::{cage_map, grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// A JSON member that is as good as not there.
    Absent,
    /// An empty field, which says nothing of the rest of its column.
    Empty,
    Cages,
    Map,
    /// A grid with blanks, or with a fault.
    Grid,
    FullGrid,
    /// A whole puzzle in any other notation.
    Puzzle,
    /// A link that holds no puzzle.
    Address,
    /// A small number, a truth value or words.
    Plain,
    Other,
}

impl Shape {
    pub fn of(value: &Json<'_>, options: &ReadOptions) -> Self {
        let text = value.text().unwrap_or_default();
        if value.text().is_none() && value.is_off() {
            Self::Absent
        } else if value.text().is_some_and(grid::is_missing) {
            Self::Empty
        } else if starts_like_cage(text.as_bytes()) || is_cage_list(value, options) {
            Self::Cages
        } else if value.text().is_some() && text.len() <= 5
            || text.parse::<f32>().is_ok_and(|count| count < 1e9) && !grid::is_small(text)
        {
            Self::Plain
        } else if map_names(value).is_some_and(|names| cage_map::has_runs(&names, 12))
            && !is_one_string(text)
            || is_small_map(value)
        {
            Self::Map
        } else if (text.len() >= 81 || is_board(value) || grid::is_small(text))
            && text_of(value)
                .and_then(|text| grid::parse_sized(&text, None))
                .is_ok_and(|(grid, side)| grid.filled_count() == side * side)
        {
            Self::FullGrid
        } else if link::is_short(text) {
            Self::Address
        } else if is_grid(value) && !is_one_string(text) {
            Self::Grid
        } else if holds_puzzle(value, options) {
            Self::Puzzle
        } else if value.text().is_some() && !text.contains(|c: char| c.is_ascii_digit()) {
            Self::Plain
        } else {
            Self::Other
        }
    }
}

/// Whether `value` is the rows of a small map, in which neighbours often have one name.
fn is_small_map(value: &Json<'_>) -> bool {
    let rows = Some(value).filter(|value| (4..9).contains(&value.items().len()));
    rows.and_then(any_map_names).is_some_and(|(names, side)| {
        cage_map::has_runs(&grid::spread(side, &names), side * side / 3)
    })
}

fn is_one_string(text: &str) -> bool {
    text.len() > 40 && notation::detect(text).is_some()
}

/// Whether `value` is meant as a whole puzzle, and not as a part of one or a collection.
pub(in crate::format) fn holds_puzzle(value: &Json<'_>, options: &ReadOptions) -> bool {
    let is_part = |(key, part): &(std::borrow::Cow<str>, Json)| match options.role_of(key).0 {
        Role::Ignored | Role::Cells => false,
        role if role.is_puzzle() && part.number().is_none() => true,
        _ => {
            is_board(part)
                || is_cage_list(part, options)
                || part.text().is_some_and(|text| {
                    text.len() == 81 && grid::is_grid_like(text)
                        || grid::is_small(text) && text.contains('.')
                })
                || matches!(part, Json::Object(_)) && holds_puzzle(part, options)
        }
    };
    let is_mapped = |role| options.mapped(role).is_some_and(|path| *value.at(path) != Json::Null);
    match value {
        Json::List(items) => {
            let is_bare_cages =
                items.len() > 9 && items.iter().all(|item| matches!(item, Json::List(_)));
            is_bare_cages || is_answered(items) || is_board(value) || is_cage_list(value, options)
        }
        Json::Object(members) => {
            !is_cage(value, options)
                && (members.iter().any(is_part)
                    || is_mapped(Role::Givens)
                    || is_mapped(Role::Cages))
                || site::marks(value)
        }
        _ => value.text().is_some_and(|text| {
            let is_rows =
                text.lines().filter(|line| line.contains(|c: char| c.is_ascii_digit())).count()
                    >= 9;
            grid::is_small(text)
                || text.len() >= 40
                    && (notation::holds_puzzle(text)
                        || is_rows && text.split_whitespace().count() >= 81)
        }),
    }
}

/// Whether `items` are the 81 characters of a puzzle, and then of a full grid.
pub(super) fn is_answered(items: &[Json<'_>]) -> bool {
    let [givens, solution] = items else { return false };
    givens.text().is_some()
        && solution.to_plain().parse().is_ok_and(|solution| grid::is_full(&solution))
}
