//! Finding and counting solutions.
//!
//! Each [`Strategy`] gives a [`Solver`]. A solver keeps its working memory between puzzles, so
//! make one for each thread; no search state carries over.

mod backtrack;
mod bitset;
mod conflict;
mod deadline;
mod dlx;
mod limits;
mod outcome;
mod prober;
mod simd;
#[cfg(test)]
mod tests;
mod verdict;

pub use bitset::BitsetOptions;
pub(crate) use conflict::{Conflict, narrow};
pub(crate) use deadline::Deadline;
pub use limits::Limits;
pub use outcome::{End, Outcome, Status};
pub(crate) use prober::Prober;
pub use simd::{Backend, BackendError};
pub use verdict::Verdict;
pub(crate) use verdict::why_unsolvable;

use crate::Puzzle;
use crate::puzzle::Constraint;
use crate::support::names::{Named, names};

/// A complete search for the solutions of a puzzle.
pub trait Solver: Send {
    /// The name that reports show.
    fn name(&self) -> &str;

    /// Searches until every solution is found or one of `limits` is reached.
    fn solve(&mut self, puzzle: &Puzzle, limits: &Limits) -> Outcome;

    /// Whether it settles a [`Puzzle::plain_contradiction`] at once. If not, [`Verdict::on`] looks
    /// for one first.
    fn sees_contradictions(&self) -> bool {
        false
    }

    /// Whether it obeys the size and houses of [`Puzzle::variant`]. If not, the crate gives it only plain puzzles.
    fn supports_variants(&self) -> bool {
        false
    }

    /// Whether it obeys `constraint` too. If not, the crate gives it no puzzle that has it.
    fn supports(&self, _constraint: Constraint) -> bool {
        false
    }
}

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
