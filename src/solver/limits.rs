//! When a search gives up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// When a search stops short. The default looks for a second solution, for as long as it takes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// Stop at this many solutions; 0 counts them all.
    pub max_solutions: u64,
    /// Stop after this long on one puzzle.
    pub timeout: Option<Duration>,
    /// Stop after this many guesses: a limit that falls alike on every machine.
    pub max_guesses: Option<u64>,
    /// Stop soon after this flag is set.
    pub cancel: Option<Arc<AtomicBool>>,
    /// Let idle threads of the current rayon pool join a long search. Only `guesses` and
    /// `max_depth` can come out differently. Ignored under `max_guesses`.
    pub share_search: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_solutions: 2,
            timeout: None,
            max_guesses: None,
            cancel: None,
            share_search: false,
        }
    }
}

impl Limits {
    /// Sets [`Limits::max_solutions`].
    #[must_use]
    pub fn with_max_solutions(self, max_solutions: u64) -> Self {
        Self { max_solutions, ..self }
    }

    /// Sets [`Limits::timeout`].
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// For work that is bounded anyway, and whose result should not depend on the machine.
    pub(crate) fn without_timeout(&self) -> Self {
        Self { timeout: None, ..self.clone() }
    }

    /// Sets [`Limits::max_guesses`].
    #[must_use]
    pub fn with_max_guesses(self, max_guesses: u64) -> Self {
        Self { max_guesses: Some(max_guesses), ..self }
    }

    /// Sets [`Limits::cancel`].
    #[must_use]
    pub fn with_cancel(self, cancel: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// Whether the cancel flag is set.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }
}
