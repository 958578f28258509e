//! Why a comparison cannot be set up.

/// Why a comparison cannot be set up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CompareError(pub(super) String);
