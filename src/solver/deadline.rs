//! The timeout and cancel flag of one call.

use std::time::Duration;

use clock::{Instant, now};

use super::Limits;

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
mod clock {
    pub(super) use std::time::Instant;

    #[inline]
    pub(super) fn now() -> Instant {
        Instant::now()
    }
}

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod clock {
    use std::sync::OnceLock;
    use std::time::Duration;

    pub(super) type Instant = Duration;

    static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

    pub(super) fn now() -> Instant {
        CLOCK.get().map_or(Duration::ZERO, |clock| clock())
    }

    impl crate::Limits {
        /// Bare WebAssembly has no clock, so no timeout passes until its host lends one: `clock`
        /// gives the time since any fixed moment. Only the first call counts.
        pub fn set_clock(clock: fn() -> Duration) {
            CLOCK.get_or_init(|| clock);
        }
    }
}

/// Holds a call that takes many steps and searches to one timeout. The default never passes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Deadline {
    limits: Limits,
    end: Option<Instant>,
}

impl Deadline {
    /// Starts the timeout of `limits`, and obeys their cancel flag.
    pub(crate) fn start(limits: &Limits) -> Self {
        Self { limits: limits.clone(), ..Self::after(limits.timeout) }
    }

    /// A timeout alone, from now.
    pub(crate) fn after(timeout: Option<Duration>) -> Self {
        let end = timeout.and_then(|timeout| now().checked_add(timeout));
        Self { limits: Limits::default(), end }
    }

    /// Whether the time is up, or the call was cancelled.
    pub(crate) fn has_passed(&self) -> bool {
        self.limits.is_cancelled() || self.end.is_some_and(|end| now() >= end)
    }

    /// Limits for a search that has the time that is left.
    pub(crate) fn limits(&self, max_solutions: u64) -> Limits {
        let mut limits = self.limits.clone().with_max_solutions(max_solutions);
        limits.timeout = self.end.map(|end| end - now().min(end));
        limits
    }
}

/// The result of `work`, and how long it took.
#[inline]
pub(super) fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = now();
    (work(), now() - start)
}
