//! The ordered, bounded, parallel map behind every command.
//!
//! Each thread of a rayon pool runs one loop: it reads a *batch* of items, works through it, and
//! hands over the results as a *piece*. Whichever thread brings the piece that is next in order
//! also feeds the sink, so reading and writing need no busy threads of their own. The calling
//! thread only wakes once a tick, to flush, to show progress and to pass on a cancellation.
//!
//! Items are claimed one at a time, so any worker can join a batch that proves slow. A worker with
//! nothing to do serves the pool, where solvers offer parts of very long searches.
//!
//! A plain `par_iter` solves about as fast, but only once all the input is in memory, and gives its
//! results only at the end; `par_bridge` streams, but loses the order. This reads on every thread,
//! in constant memory, and writes each row once it is due, which is what lets a run follow a pipe,
//! stop at a count, and be resumed after a kill.

mod order;
mod queue;
mod run;
pub(crate) mod source;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use source::Items;

/// How often the calling thread wakes. A finished result is flushed within two ticks.
const TICK: Duration = Duration::from_millis(20);

/// How a run that did not fail came to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// Every item reached the sink.
    Done,
    /// The sink asked to stop.
    Stopped,
    /// The cancel flag was set. The sink got the results before the first unfinished item.
    Cancelled,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Progress {
    /// The results that have reached the sink.
    pub(crate) done: u64,
    /// An estimate of how many there will be.
    pub(crate) expected: Option<u64>,
}

/// The settings of a run.
#[derive(Clone)]
pub(crate) struct Pipeline {
    threads: usize,
    cancel: Option<Arc<AtomicBool>>,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Pipeline {
    /// A pipeline that keeps at most `threads` threads busy; 0 means one for each core.
    ///
    /// There are never more than cores: the wait for one would count in a puzzle's time and timeout.
    pub(crate) fn new(threads: usize) -> Self {
        Self { threads: 1, cancel: None, progress: None }.with_threads(threads)
    }

    /// Sets the number that [`Pipeline::new`] takes.
    pub(crate) fn with_threads(self, threads: usize) -> Self {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let threads = match threads {
            0 => cores(),
            1 => 1,
            _ => threads.min(cores()),
        };
        Self { threads, ..self }
    }

    /// Ends the run soon after `cancel` is set.
    pub(crate) fn with_cancel(self, cancel: impl Into<Option<Arc<AtomicBool>>>) -> Self {
        Self { cancel: cancel.into(), ..self }
    }

    /// Calls `progress` on the calling thread once a tick.
    pub(crate) fn with_progress(self, progress: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(progress)), ..self }
    }

    /// How many workers a run has.
    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    /// Whether the cancel flag is set.
    #[inline]
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// Maps `items`, which may be endless, across the workers.
    ///
    /// - `init` makes each worker's state. It gets a flag that is set when the run ends early, for
    ///   [`Limits::cancel`](crate::Limits::cancel); results finished after that are dropped.
    /// - `work` turns an item into a value, and may write text into an empty buffer.
    /// - `sink` gets each value and its text in input order, and may break to stop the run.
    /// - `out` is lent to the sink, and flushed every tick, after each batch from a pipe, and at
    ///   the end.
    pub(crate) fn map_items<I, S, T, W, E>(
        &self,
        items: impl IntoIterator<Item = I, IntoIter: Send>,
        out: &mut W,
        init: impl Fn(&Arc<AtomicBool>) -> S + Sync,
        work: impl Fn(&mut S, &I, &mut Vec<u8>) -> T + Sync,
        sink: impl FnMut(T, &[u8], &mut W) -> Result<ControlFlow<()>, E> + Send,
    ) -> Result<Ending, E>
    where
        I: Send + Sync,
        T: Send,
        W: Write + Send,
        E: From<io::Error> + Send,
    {
        let work = |state: &mut S, batch: &Vec<I>, index: usize, text: &mut Vec<u8>| {
            work(state, &batch[index], text)
        };
        self.map(Items::new(items.into_iter()), out, init, work, sink)
    }
}

/// A worker's panic halts the run and is raised by the pool; until then the others carry on.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
