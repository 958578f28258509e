//! The solvers of a comparison, and how to time them.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::json;

use super::baseline::Baseline;
use super::entrant::{self, Entrant};
use super::error::CompareError;
use super::gate::Gate;
use super::set::PuzzleSet;
use super::stats::micros;
use crate::Limits;
use crate::support::pipeline::Pipeline;

/// The entrants, and how to time them.
pub struct Comparison {
    pub(super) entrants: Vec<Entrant>,
    pub(super) runs: usize,
    pub(super) threads: usize,
    /// The thread counts that were asked for, and are more than there are cores.
    pub(super) dropped_threads: Vec<usize>,
    pub(super) warm_up: Duration,
    pub(super) limits: Limits,
    pub(super) sweep: Vec<usize>,
    pub(super) baseline: Option<Baseline>,
    pub(super) gates: Vec<Gate>,
    pub(super) reference: Option<String>,
    /// How the sets were chosen and read, by the names of the options.
    pub(super) input_options: BTreeMap<String, serde_json::Value>,
    pub(super) progress: Box<dyn Fn(f64) + Send + Sync>,
}

impl Comparison {
    /// A comparison of five runs on one thread, with a second for each puzzle.
    ///
    /// # Errors
    /// If there is no entrant, or two have one name, or a name cannot be used.
    pub fn new(entrants: impl IntoIterator<Item = Entrant>) -> Result<Self, CompareError> {
        let entrants: Vec<Entrant> = entrants.into_iter().collect();
        entrant::check_names(&entrants)?;
        Ok(Self {
            entrants,
            runs: 5,
            threads: 1,
            dropped_threads: Vec::new(),
            warm_up: Duration::from_millis(200),
            limits: Limits::default().with_timeout(Duration::from_secs(1)),
            sweep: Vec::new(),
            baseline: None,
            gates: Vec::new(),
            reference: None,
            input_options: BTreeMap::new(),
            progress: Box::new(|_| {}),
        })
    }

    /// How often each puzzle is timed; at least once.
    #[must_use]
    pub fn with_runs(self, runs: usize) -> Self {
        Self { runs: runs.max(1), ..self }
    }

    /// How many puzzles an entrant solves at once; 0 means one for each core.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = self.usable_threads(threads);
        self
    }

    pub(super) fn usable_threads(&mut self, asked: usize) -> usize {
        let usable = Pipeline::new(asked).threads();
        if asked > usable && !self.dropped_threads.contains(&asked) {
            self.dropped_threads.push(asked);
        }
        usable
    }

    /// The time allowed for one puzzle; `None` for no limit.
    #[must_use]
    pub fn with_timeout(mut self, timeout: Option<Duration>) -> Self {
        self.limits.timeout = timeout;
        self
    }

    /// How long each entrant works untimed before each run.
    #[must_use]
    pub fn with_warm_up(self, warm_up: Duration) -> Self {
        Self { warm_up, ..self }
    }

    /// Stops soon after `cancel` is set, and keeps what every entrant had finished.
    #[must_use]
    pub fn with_cancel(mut self, cancel: Arc<AtomicBool>) -> Self {
        self.limits.cancel = Some(cancel);
        self
    }

    /// Also measures throughput at each of these thread counts.
    pub(crate) fn with_sweep(mut self, counts: &[usize]) -> Self {
        let mut sweep: Vec<_> = counts.iter().map(|&count| self.usable_threads(count)).collect();
        sweep.sort_unstable();
        sweep.dedup();
        Self { sweep, ..self }
    }

    /// Also compares each entrant with its namesake in `baseline`.
    pub(crate) fn with_baseline(self, baseline: Option<Baseline>) -> Self {
        Self { baseline, ..self }
    }

    /// Also rules on `gates`, for each set.
    pub(crate) fn with_gates(self, gates: Vec<Gate>) -> Self {
        Self { gates, ..self }
    }

    /// Gives the ratios and the scatter against this entrant, and not against the fastest.
    pub(crate) fn with_reference(self, reference: Option<String>) -> Self {
        Self { reference, ..self }
    }

    /// Records how the sets were chosen and read.
    pub(crate) fn with_input_options(
        self,
        options: impl IntoIterator<Item = (String, serde_json::Value)>,
    ) -> Self {
        Self { input_options: options.into_iter().collect(), ..self }
    }

    /// Calls `progress` between turns, with the part of the current set that is done.
    pub(crate) fn with_progress(self, progress: impl Fn(f64) + Send + Sync + 'static) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// Checks, before any time is spent, that the reference, the baseline and the gates have something to go on.
    pub(crate) fn check(&self, sets: &[PuzzleSet]) -> Result<(), CompareError> {
        let names: Vec<&str> = self.entrants.iter().map(Entrant::name).collect();
        if let Some(name) = self.reference.as_deref().filter(|name| !names.contains(name)) {
            let names = names.join(", ");
            return Err(CompareError(format!(
                "--reference names `{name}`, but the solvers are {names}"
            )));
        }
        let is_saved = |name: &str| self.baseline.as_ref().is_some_and(|b| b.covers(name, sets));
        if self.baseline.is_some() && !names.iter().any(|name| is_saved(name)) {
            let message = "the baseline has no time for these strategies on these puzzles; \
                           use the files, --strategies and --sample that it was saved with";
            return Err(CompareError(message.to_owned()));
        }
        self.gates.iter().try_for_each(|gate| gate.check(&names, is_saved).map_err(CompareError))
    }

    /// Every option that bears on the results.
    pub(super) fn options(&self) -> BTreeMap<String, serde_json::Value> {
        let own = [
            ("entrants", json!(Vec::from_iter(self.entrants.iter().map(Entrant::name)))),
            ("reference", json!(self.reference)),
            ("runs", json!(self.runs)),
            ("threads", json!(self.threads)),
            ("timeout_us", json!(self.limits.timeout.map(micros))),
            ("warm_up_us", json!(micros(self.warm_up))),
            ("sweep", json!(self.sweep)),
            ("fail_if_slower", json!(self.gates)),
        ];
        let own = own.into_iter().map(|(name, value)| (name.to_owned(), value));
        own.chain(self.input_options.clone()).collect()
    }

    /// The timeout in microseconds; infinite if there is none.
    pub(super) fn cap(&self) -> f64 {
        self.limits.timeout.map_or(f64::INFINITY, micros)
    }
}
