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
mod reason;
mod simd;
mod strategy;
mod tally;
#[cfg(test)]
mod tests;
mod verdict;

pub use bitset::BitsetOptions;
pub(crate) use conflict::{Conflict, narrow};
pub(crate) use deadline::Deadline;
pub use limits::Limits;
pub use outcome::{End, Outcome, Status};
pub(crate) use prober::Prober;
pub(crate) use reason::why_unsolvable;
pub use simd::{Backend, BackendError};
pub use strategy::ParseStrategyError;
pub use strategy::Strategy;
pub use verdict::Verdict;

use crate::Puzzle;
use crate::puzzle::Constraint;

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
