//! What a value looks like, before anything is read from it.

use super::cages::{is_cage, is_cage_list};
use super::member::{Member, members};
use crate::Grid;
use crate::format::ReadOptions;
use crate::format::notation::{self, link, site};
use crate::format::record::role::Role;
use crate::format::syntax::cages::starts_like_cage;
use crate::format::syntax::json::Json;
use crate::format::syntax::values::{any_grid, is_board, is_grid, map_names};
use crate::format::syntax::{cage_map, grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Appearance {
    /// A JSON member that is as good as not there.
    Absent,
    /// An empty field, which says nothing of the rest of its column.
    Empty,
    /// A small number, a truth value or words.
    Plain,
    /// A link that holds no puzzle.
    Address,
    Other,
    /// From here on, it shows a puzzle by itself.
    Cages,
    Map,
    /// A grid with blanks, or with a fault.
    Grid,
    FullGrid,
    /// A whole puzzle in any other notation.
    Puzzle,
}

impl Appearance {
    pub fn of(value: &Json<'_>, options: &ReadOptions) -> Self {
        let text = value.text().unwrap_or_default();
        if let Some(held) = value.held() {
            Self::of(&held, options)
        } else if value.text().map_or_else(|| value.is_off(), grid::is_missing) {
            Self::Absent
        } else if starts_like_cage(text.as_bytes()) || is_cage_list(value, options) {
            Self::Cages
        } else if value.text().is_some() && text.len() < 16 {
            let is_number = grid::is_scientific(text);
            if is_number { Self::Grid } else { Self::of_words(text) }
        } else if Grid::from_ascii(text.as_bytes()).is_some_and(|grid| is_solved(&grid)) {
            Self::FullGrid
        } else if is_map(value) {
            Self::Map
        } else if link::is_short(text) {
            Self::Address
        } else if is_grid(value) && notation::detect(text).is_none() {
            let is_full = any_grid(value).is_some_and(|it| it.0.filled_count() == it.1 * it.1);
            if is_full { Self::FullGrid } else { Self::Grid }
        } else if holds_puzzle(value, options) {
            Self::Puzzle
        } else if value.text().is_some() {
            Self::of_words(text)
        } else {
            Self::Other
        }
    }

    fn of_words(text: &str) -> Self {
        let is_plain = text.len() <= 5
            || !text.contains(|c: char| c.is_ascii_digit())
            || text.parse::<f32>().is_ok_and(|count| count < 1e9);
        if is_plain { Self::Plain } else { Self::Other }
    }

    pub fn shows_puzzle(self) -> bool {
        self as u8 >= Self::Cages as u8
    }
}

fn is_solved(grid: &Grid) -> bool {
    crate::Variant::PLAIN.is_filled_by(grid)
}

/// Whether `value` has a name for each cell, and neighbours often have the same.
pub(super) fn is_map(value: &Json<'_>) -> bool {
    let has_runs = |(names, side): (Vec<&str>, usize)| {
        let least = if side == 9 { 12 } else { side * side / 3 };
        (side == 9 || value.text().is_none())
            && cage_map::has_runs(&grid::spread(side, &names), least)
    };
    let may_be =
        value.text().is_none_or(|text| text.len() >= 81 && notation::detect(text).is_none());
    may_be && map_names(value).is_some_and(has_runs)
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
                _ => Appearance::of(member.value, options).shows_puzzle(),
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
pub(crate) fn is_answered(items: &[Json<'_>]) -> bool {
    let [givens, solution] = items else { return false };
    givens
        .text()
        .and(solution.text())
        .and(any_grid(solution))
        .is_some_and(|it| grid::is_full(&it.0))
}
