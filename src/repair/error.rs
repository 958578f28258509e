//! Why a puzzle was not repaired.

use crate::Variant;

/// Why a puzzle was not repaired.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RepairError {
    /// No slip is proven to be the only cause. [`Repair::diagnosis`](super::Repair::diagnosis)
    /// lists the possible ones.
    #[error("there is no one sure fix")]
    NoSureFix,
    /// It is unique as this variant, so the fault is in the rules that it was read by.
    #[error("under the rules `{0}`, it is unique")]
    OtherRules(Variant),
    /// It has several solutions, and the allowed changes do not suffice.
    #[error("the allowed changes leave several solutions")]
    NotAllowed,
    /// The limits were reached.
    #[error("the time ran out")]
    Timeout,
}
