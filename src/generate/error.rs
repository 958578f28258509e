//! Why no puzzle was made.

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The options are malformed, or no puzzle can meet them.
    #[error("{0}")]
    Options(String),
    /// A long search found no puzzle that meets the options.
    #[error("{0}")]
    NotFound(String),
    /// The threads could not be started.
    #[error("{0}")]
    Threads(String),
    /// The cancel flag was set.
    #[error("cancelled")]
    Cancelled,
}
