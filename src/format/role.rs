//! What a CSV column or a JSON field holds, going by its name.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::rules::names_variant;
use crate::names::plain_name;

/// What a column or field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) enum Role {
    Id,
    Givens,
    Cages,
    /// A cage's name for each cell.
    Map,
    /// The sums that go with a map.
    Sums,
    Label,
    Solution,
    /// The id, if nothing else is.
    Name,
    /// A name, such as `puzzle` or `grid`, that is used for givens and for much else.
    Grid,
    /// A region for each cell, which is a jigsaw unless they are the boxes.
    Regions,
    /// A variant's rule, unless the value is false or empty.
    Variant,
    /// A word or two on the kind of puzzle.
    Kind,
    /// The rules, in prose.
    Rules,
    Extra,
}

/// The names of each role, likeliest first, as [`plain_name`] spells them.
const NAMES: &[(Role, &str)] = &[
    (Role::Id, "id puzzleid"),
    (Role::Givens, "givens given givendigits mission quizzes quiz question questions"),
    (Role::Cages, "cages killercages killercage cagelist"),
    (Role::Map, "puzzcolor cagemap cagegrid cageids cagelayout map layout"),
    (Role::Sums, "puzzhint sums cagesums totals cagetotals cagevalues targets"),
    (Role::Label, "label labels"),
    (
        Role::Solution,
        "solution solutions solved answer answers solutiongrid solvedgrid solvedboard",
    ),
    (Role::Name, "ptitle name puzzlename title"),
    (
        Role::Grid,
        "puzzle puzzles sudoku sudokupuzzle puzzlestring grid board problem unsolved initial \
         initialgrid initialboard start cellvalues clues",
    ),
    (Role::Kind, "variant variants type kind puzzletype mode constraints"),
    (Role::Rules, "rules ruleset"),
    (Role::Regions, "regions boxes"),
];

impl Role {
    pub fn of(name: &str) -> Self {
        Self::ranked(name).0
    }

    /// The role of `name`, and its place among the names of that role.
    pub fn ranked(name: &str) -> (Self, usize) {
        static BY_NAME: LazyLock<HashMap<&str, (Role, usize)>> = LazyLock::new(|| {
            let ranked = |&(role, names): &(Role, &'static str)| {
                names.split(' ').enumerate().map(move |(rank, name)| (name, (role, rank)))
            };
            NAMES.iter().flat_map(ranked).collect()
        });
        let listed = BY_NAME.get(name).or_else(|| BY_NAME.get(plain_name(name).as_str())).copied();
        listed.unwrap_or_else(|| (if names_variant(name) { Self::Variant } else { Self::Extra }, 0))
    }

    /// Whether it is the puzzle, or part of it.
    pub fn is_puzzle(self) -> bool {
        matches!(self, Self::Givens | Self::Grid | Self::Cages | Self::Map)
    }

    /// Whether a [`Record`](super::Record) has no field of its own for it.
    pub fn is_extra(self) -> bool {
        matches!(
            self,
            Self::Name | Self::Regions | Self::Variant | Self::Kind | Self::Rules | Self::Extra
        )
    }
}
