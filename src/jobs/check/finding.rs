//! What can be wrong with a puzzle.

use std::fmt;

use super::rule::Rule;
use crate::Status;

/// A kind of failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// It is not a well-formed puzzle.
    Invalid,
    /// It has no solution.
    Unsolvable,
    /// It has several.
    Multiple,
    /// A search was cut short, so something is unproven.
    Timeout,
    /// The solver failed, so nothing is proven.
    Error,
    /// The solution stated with it is not a solution.
    WrongSolution,
    /// It breaks a [`Rule`] that was required.
    Broken(Rule),
    /// An earlier puzzle has the same [`Fingerprint`](super::Fingerprint).
    Duplicate,
    /// Its grade, rating or techniques are not those asked for.
    WrongDifficulty,
    /// The solution stated with it makes every sum, and repeats a digit in a cage.
    RepeatInCage,
    /// The grade or rating stated with it is not the one that it gets today.
    StaleRating,
}

impl Problem {
    pub(crate) const ALL: [Self; 14] = [
        Self::Invalid,
        Self::Unsolvable,
        Self::Multiple,
        Self::Timeout,
        Self::Error,
        Self::WrongSolution,
        Self::Broken(Rule::Connected),
        Self::Broken(Rule::Covered),
        Self::Broken(Rule::NoGivens),
        Self::Broken(Rule::Minimal),
        Self::Duplicate,
        Self::WrongDifficulty,
        Self::RepeatInCage,
        Self::StaleRating,
    ];

    /// The word that `check` prints.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Invalid => Status::Invalid.name(),
            Self::Unsolvable => Status::Unsolvable.name(),
            Self::Multiple => Status::Multiple.name(),
            Self::Timeout => Status::Timeout.name(),
            Self::Error => Status::Error.name(),
            Self::WrongSolution => "wrong-solution",
            Self::Broken(Rule::Connected) => "not-connected",
            Self::Broken(Rule::Covered) => "not-covered",
            Self::Broken(Rule::NoGivens) => "has-givens",
            Self::Broken(Rule::Minimal) => "not-minimal",
            Self::Duplicate => "duplicate",
            Self::WrongDifficulty => "wrong-difficulty",
            Self::RepeatInCage => "repeat-in-cage",
            Self::StaleRating => "stale-rating",
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One failure of one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Its kind.
    pub problem: Problem,
    /// The reason, in words.
    pub message: String,
}

impl Finding {
    pub(crate) fn new(problem: Problem, message: impl Into<String>) -> Self {
        Self { problem, message: message.into() }
    }
}
