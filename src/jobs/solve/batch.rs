//! The options of a batch.

use std::path::PathBuf;
use std::{fmt, io};

use super::shard::{Part, Shard, Share};
use crate::format::{Format, ReadError};
use crate::report::Extras;
use crate::support::pipeline::Pipeline;
use crate::{Limits, Strategy};

/// How to solve a collection: by default with `bitset` on all cores, as far as a second solution,
/// for as long as that takes.
#[derive(Clone)]
pub struct Batch {
    pub(crate) pipeline: Pipeline,
    pub(super) strategy: Strategy,
    pub(super) limits: Limits,
    pub(super) extras: Extras,
    pub(super) kept_columns: Vec<String>,
    pub(super) format: Option<Format>,
    pub(super) share: Share,
}

/// A batch that could not be done. A bad puzzle is no error, but an `invalid` row.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// An input cannot be read, or holds no puzzle.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The report cannot be written, or the system refused something else.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// This column was to be kept, and no input has it.
    #[error("the input has no column `{0}` to keep")]
    NoColumn(String),
    /// This input would have to be read twice.
    #[error("`{0}` can be read only once; save it as a file to resume or partition its run")]
    Stream(String),
    /// The report is not the start of this run's report. It was left as it was.
    #[error(
        "cannot resume {}: {reason}; run it as before, or start again without --resume",
        report.display()
    )]
    #[non_exhaustive]
    Resume {
        /// Where the report is.
        report: PathBuf,
        /// What does not fit.
        reason: String,
    },
    /// The cancel flag was set before solving began. Later, it gives
    /// [`Summary::was_cancelled`](crate::report::Summary::was_cancelled).
    #[error("cancelled")]
    Cancelled,
}

impl Default for Batch {
    fn default() -> Self {
        Self::on(Pipeline::new(0))
    }
}

impl Batch {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn on(pipeline: Pipeline) -> Self {
        Self {
            pipeline,
            strategy: Strategy::default(),
            limits: Limits::default(),
            extras: Extras::default(),
            kept_columns: Vec::new(),
            format: None,
            share: Share::All,
        }
    }

    /// Keeps at most `threads` threads busy, reading and writing included; 0 means all cores.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { pipeline: self.pipeline.with_threads(threads), ..self }
    }

    /// Solves with `strategy`.
    #[must_use]
    pub fn with_strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    /// Holds each puzzle to `limits`. Their cancel flag ends the whole run, after a whole row.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { pipeline: self.pipeline.with_cancel(limits.cancel.clone()), limits, ..self }
    }

    /// Whether to rate each unique puzzle's difficulty for a person.
    #[must_use]
    pub fn with_rating(self, rates: bool) -> Self {
        Self { extras: Extras { rating: rates, ..self.extras }, ..self }
    }

    /// Whether the report says why each puzzle that is not unique failed.
    #[must_use]
    pub fn with_causes(self, causes: bool) -> Self {
        Self { extras: Extras { causes, ..self.extras }, ..self }
    }

    /// Carries these columns of the input into the rows.
    #[must_use]
    pub fn with_kept_columns(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { kept_columns: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Reads inputs as `format`; `None` detects each one's.
    #[must_use]
    pub fn with_format(self, format: impl Into<Option<Format>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// Does only this share of the inputs. Ids and line numbers stay those of a whole run.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> Self {
        Self { share: Share::Shard(shard), ..self }
    }

    /// As [`Batch::with_shard`], for a share that [`Batch::partition`] found in the same inputs.
    #[must_use]
    pub fn with_part(self, part: Part) -> Self {
        Self { share: Share::Part(Box::new(part)), ..self }
    }

    /// Calls `progress` many times a second, on the thread that runs the batch, with the number of
    /// rows done and an estimate of how many there will be.
    #[must_use]
    pub fn with_progress(
        self,
        progress: impl Fn(u64, Option<u64>) + Send + Sync + 'static,
    ) -> Self {
        let pipeline = self.pipeline.with_progress(move |now| progress(now.done, now.expected));
        Self { pipeline, ..self }
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch")
            .field("threads", &self.pipeline.threads())
            .field("strategy", &self.strategy)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
