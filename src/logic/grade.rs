//! The five grades of difficulty.

use crate::support::names::{Named, names};

/// A band of ratings.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grade {
    /// Rated under 3.
    Easy,
    /// From 3 to under 4.
    Medium,
    /// From 4 to under 5.
    Hard,
    /// From 5 to under 7.
    Expert,
    /// 7 and over.
    Extreme,
}

names! {
    Grade, "grade", ParseGradeError = ParseGradeError;
    Easy = "easy",
    Medium = "medium",
    Hard = "hard",
    Expert = "expert",
    Extreme = "extreme",
}

impl Grade {
    /// The least rating of each.
    pub(super) const STARTS: [f64; 5] = [0.0, 3.0, 4.0, 5.0, 7.0];

    pub(super) fn of(rating: f64) -> Self {
        Self::ALL[Self::STARTS[1..].partition_point(|&start| start <= rating)]
    }
}

/// Text that names no grade.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", Grade::unknown(.0))]
pub struct ParseGradeError(String);
