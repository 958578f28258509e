//! What a CSV column or a JSON key holds, going by its name.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::words::{EVERYDAY_RULES, RULES, listed, may_name_a_rule, of, switched_on_by};
use crate::support::names::plain_name;

/// What a column or key holds.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub(crate) enum Role {
    Id,
    Givens,
    Cages,
    /// A cage's name for each cell.
    Map,
    /// The sums that go with a map.
    Sums,
    /// The sum of one cage, and its cells. Only `--map` gives these two.
    Sum,
    Cells,
    Label,
    Solution,
    /// A name, such as `puzzle` or `grid`, that is used for givens and for much else.
    Grid,
    /// The id, if nothing else is. From here on, a record has no field for the role.
    Name,
    /// A region for each cell, which is a jigsaw unless they are the boxes.
    Regions,
    /// Further houses.
    Houses,
    Size,
    /// A switch for another rule.
    Rule,
    /// The same, by a word that has other meanings too, such as `clone`.
    MaybeRule,
    /// A switch for one of the usual rules, which lifts it by being false.
    UsualRule,
    /// A word or two on the kind of puzzle.
    Kind,
    /// The same, where any word that is not known is a rule.
    Variant,
    /// The rules, in prose.
    RulesText,
    /// A player's or a solver's work, or how to draw the puzzle: its cells and grids are no clues.
    Progress,
    /// Credits and the like, which state no rule whatever their words.
    Credit,
    Ignored,
    Extra,
}

/// The names of each role, likeliest first, as [`plain_name`] spells them.
const NAMES: &[(Role, &str)] = &[
    (Role::Id, "id puzzleid"),
    (
        Role::Givens,
        "givens given givendigits mission quizzes quiz question questions boardbase64 isgiven",
    ),
    (Role::Cages, "cages killercages killercage cagelist"),
    (Role::Map, "puzzcolor cagemap cagegrid cageids cagelayout map layout tile2cage"),
    (Role::Sums, "puzzhint sums cagesums totals cagetotals cagevalues targets targetsum"),
    (Role::Label, "label labels"),
    (
        Role::Solution,
        "solution solutions solved answer answers solutiongrid solvedgrid solvedboard \
         solutionbase64",
    ),
    (Role::Name, "ptitle name puzzlename title"),
    (
        Role::Grid,
        "puzzle puzzles sudoku sudokupuzzle puzzlestring grid board problem unsolved initial \
         initialgrid initialboard start cellvalues clues startsetup",
    ),
    (Role::Regions, "regions boxes jigsawregions regionmap"),
    (Role::Houses, "extraregions extraregion extrahouses"),
    (Role::Size, "size gridsize boardsize dimension dimensions"),
    (Role::Kind, "type kind puzzletype mode gametype gamemode"),
    (Role::Variant, "variant variants constraints"),
    (Role::RulesText, "rules ruleset rule instructions specialrules extrarules"),
    (
        Role::Progress,
        "notes candidates pencilmarks centerpencilmarks cornerpencilmarks progress current \
         currentgrid currentboard entries userinput usergrid playergrid selected selectedcell \
         steps hint hints moves history solvepath solutionpath explanation walkthrough message \
         commandstack combos combinations anchor topleft labelcell sumcell colors colours \
         cagecolors",
    ),
    (
        Role::Credit,
        "author setter publisher source url link symmetry pattern file techniques hardesttechnique \
         ratedtechniques ratedhardesttechnique msgcorrect successmessage",
    ),
];

impl Role {
    /// Those that `--map` takes.
    pub(crate) const MAPPED: [Self; 7] =
        [Self::Id, Self::Label, Self::Givens, Self::Cages, Self::Sum, Self::Cells, Self::Solution];

    /// The role of `name`, and its place among the names of that role.
    pub(crate) fn ranked(name: &str) -> (Self, usize) {
        let is_plain = name.bytes().all(|byte| byte.is_ascii_lowercase());
        let listed = if is_plain { Self::listed(name) } else { Self::listed(&plain_name(name)) };
        listed.unwrap_or_else(|| (role_by_words(name), 0))
    }

    /// The same, if a list has the `name`, as [`plain_name`] spells it.
    pub(crate) fn listed(name: &str) -> Option<(Self, usize)> {
        static BY_NAME: LazyLock<HashMap<&str, (Role, usize)>> = LazyLock::new(|| {
            let ranked = |&(role, names): &(Role, &'static str)| {
                names.split(' ').enumerate().map(move |(rank, name)| (name, (role, rank)))
            };
            NAMES.iter().flat_map(ranked).collect()
        });
        BY_NAME.get(name).copied()
    }

    /// What flags and messages call it.
    pub(crate) fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Whether it is the puzzle, or part of it.
    pub(crate) fn is_puzzle(self) -> bool {
        matches!(self, Self::Givens | Self::Grid | Self::Cages | Self::Map | Self::Cells)
    }

    /// Whether a [`Record`](crate::format::Record) has no field of its own for it.
    pub(crate) fn is_extra(self) -> bool {
        self >= Self::Name
    }

    /// Whether even a number or a short word under it may refuse a record.
    pub(crate) fn may_refuse(self) -> bool {
        self.is_about_rules() || self == Self::Givens
    }

    /// Whether its value may state the size or a rule.
    pub(crate) fn is_about_rules(self) -> bool {
        (Self::Regions..=Self::RulesText).contains(&self)
    }
}

/// The role of a key or column whose `name` is on no list.
pub(crate) fn role_by_words(name: &str) -> Role {
    if !may_name_a_rule(name) {
        return Role::Extra;
    }
    let words = of(name);
    let has = |list| listed(list, &words).next().is_some();
    let allows_repeats =
        has("allowrepeat allowduplicate") || has("repeat duplicate") && has("allow allowed");
    if has("symmetry symmetric symmetrical") {
        Role::Credit
    } else if has("norepeat noduplicate useboxes hasboxes") || has("cage") && has("unique distinct")
    {
        Role::UsualRule
    } else if has(RULES) || has("anti") || allows_repeats {
        Role::Rule
    } else if has(EVERYDAY_RULES) || switched_on_by(name).is_some() {
        Role::MaybeRule
    } else {
        Role::Extra
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_word_of_a_name_is_a_rule() {
        for name in ["max_sum", "maxsum", "maxSums", "ranking", "narrow", "thermostat", "quantity"]
        {
            assert_eq!(role_by_words(name), Role::Extra, "{name}");
        }
        for name in
            ["antiQueen", "ANTI_KING", "cellIneq", "thermos", "killer-x", "allow_duplicates"]
        {
            assert_eq!(role_by_words(name), Role::Rule, "{name}");
        }
    }
}
