//! The timeout and cancel flag of one call.

use std::time::{Duration, Instant};

use super::Limits;

/// Holds a call that takes many steps and searches to one timeout. The default never passes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Deadline {
    limits: Limits,
    end: Option<Instant>,
}

impl Deadline {
    /// Starts the timeout of `limits`, and heeds their cancel flag.
    pub(crate) fn start(limits: &Limits) -> Self {
        Self { limits: limits.clone(), ..Self::after(limits.timeout) }
    }

    /// A timeout alone, from now.
    pub(crate) fn after(timeout: Option<Duration>) -> Self {
        let end = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Self { limits: Limits::default(), end }
    }

    /// Whether the time is up, or the call was cancelled.
    pub(crate) fn has_passed(&self) -> bool {
        self.limits.is_cancelled() || self.end.is_some_and(|end| Instant::now() >= end)
    }

    /// Limits for a search that has the time that is left.
    pub(crate) fn limits(&self, max_solutions: u64) -> Limits {
        let mut limits = self.limits.clone().with_max_solutions(max_solutions);
        limits.timeout = self.end.map(|end| end.saturating_duration_since(Instant::now()));
        limits
    }
}

/// The result of `work`, and how long it took.
#[inline]
pub(super) fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}
