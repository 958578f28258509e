//! The solvers that come with the crate, by name.

use super::bitset::BitsetOptions;
use super::{Solver, backtrack, dlx};
use crate::support::names::{Named, names};

/// The solvers that come with the crate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// Vectorised propagation and conflict-weighted search: the fastest.
    #[default]
    Bitset,
    /// Dancing links, with the cages and the rule of 45 in the exact cover.
    Dlx,
    /// The textbook search: first empty cell, digits 1 to 9.
    Backtrack,
    /// Dancing links with only the cages, and the textbook search.
    DlxPlain,
}

names! {
    Strategy, "strategy", ParseStrategyError = ParseStrategyError;
    Bitset = "bitset",
    Dlx = "dlx",
    Backtrack = "backtrack",
    DlxPlain = "dlx-plain",
}

impl Strategy {
    /// A new solver.
    pub fn solver(self) -> Box<dyn Solver> {
        match self {
            Self::Bitset => BitsetOptions::default().solver(),
            Self::Dlx => Box::new(dlx::Dlx::default()),
            Self::Backtrack => Box::new(backtrack::Backtrack),
            Self::DlxPlain => Box::new(dlx::DlxPlain::default()),
        }
    }
}

/// Text that names no strategy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", Strategy::unknown(.0))]
pub struct ParseStrategyError(String);
