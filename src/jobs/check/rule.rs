//! What a publisher may require of a puzzle.

use crate::support::names::{Named, names};
use crate::{CellSet, Puzzle};

/// Something that a publisher may ask of a puzzle, beyond one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// The cells of each cage hang together by their sides.
    Connected,
    /// Every cell is in a cage.
    Covered,
    /// There are no givens.
    NoGivens,
    /// Every given is needed for uniqueness.
    Minimal,
}

names! {
    Rule, "rule", ParseRuleError = ParseRuleError;
    Connected = "connected",
    Covered = "covered",
    NoGivens = "no-givens",
    Minimal = "minimal",
}

impl Rule {
    /// How `puzzle` breaks the rule, as far as shows without search.
    pub(super) fn breach(self, puzzle: &Puzzle) -> Option<String> {
        match self {
            Self::Connected => {
                let broken = puzzle.cages().iter().filter(|cage| !cage.cells.is_connected());
                let broken = broken.map(|cage| format!("cage {cage} is in pieces"));
                broken.reduce(|list, next| format!("{list}; {next}"))
            }
            Self::Covered => listed("in no cage", puzzle.variant().cells() - puzzle.covered()),
            Self::NoGivens => listed("given", puzzle.givens().filled()),
            Self::Minimal => None,
        }
    }
}

fn listed(what: &str, cells: CellSet) -> Option<String> {
    match cells.len() {
        0 => None,
        1..=12 => Some(format!("{what}: {cells}")),
        count => Some(format!("{what}: {count} cells")),
    }
}

/// Text that names no rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", Rule::unknown(.0))]
pub struct ParseRuleError(String);
