//! Which batch a worker takes next.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::source::{Batch, Source, Supply};
use super::{TICK, lock};

/// How long a worker waits for new input when it could be helping another.
const SHORT_WAIT: Duration = Duration::from_millis(1);

/// Items that take longer than this are worth sharing one by one.
const SLOW_ITEM: Duration = Duration::from_micros(500);

/// A batch that is being worked on. It has cache lines of its own, for its counter's sake.
#[repr(align(128))]
pub(super) struct Job<B> {
    pub(super) batch: B,
    /// The position in the run of the batch's first item.
    pub(super) first: u64,
    claimed: AtomicUsize,
    opened: Instant,
}

impl<B: Batch> Job<B> {
    /// The index of an item that no other worker has.
    pub(super) fn claim(&self) -> Option<usize> {
        Some(self.claimed.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < self.batch.len())
    }

    fn has_unclaimed(&self) -> bool {
        self.claimed.load(Ordering::Relaxed) < self.batch.len()
    }

    /// Whether the batch holds up the output enough to come before new input.
    pub(super) fn is_slow(&self) -> bool {
        let claimed = u32::try_from(self.claimed.load(Ordering::Relaxed)).unwrap_or(u32::MAX);
        self.opened.elapsed() > (SLOW_ITEM * claimed).max(TICK / 2)
    }
}

struct State<B, E> {
    /// Oldest first.
    open: Vec<Arc<Job<B>>>,
    items_read: u64,
    expected: Option<u64>,
    is_reading: bool,
    /// How the source ended, once it has.
    end: Option<Result<(), E>>,
}

/// The source, and the batches from it that still have unclaimed items.
pub(super) struct Queue<S: Source<E>, E> {
    source: Mutex<S>,
    state: Mutex<State<S::Batch, E>>,
    changed: Condvar,
}

type SharedJob<S, E> = Arc<Job<<S as Source<E>>::Batch>>;
type Guard<'a, S, E> = MutexGuard<'a, State<<S as Source<E>>::Batch, E>>;

impl<S: Source<E>, E> Queue<S, E> {
    pub(super) fn new(source: S) -> Self {
        let state =
            State { open: Vec::new(), items_read: 0, expected: None, is_reading: false, end: None };
        Self { source: Mutex::new(source), state: Mutex::new(state), changed: Condvar::new() }
    }

    /// The oldest slow batch, or else a new one while `has_room`, or else any with items left.
    /// `None` when no work is to come.
    pub(super) fn next_job(
        &self,
        halt: &AtomicBool,
        has_room: impl Fn() -> bool,
    ) -> Option<SharedJob<S, E>> {
        let mut state = lock(&self.state);
        while !halt.load(Ordering::Relaxed) {
            state.open.retain(|job| job.has_unclaimed());
            if let Some(slow) = state.open.iter().find(|job| job.is_slow()) {
                return Some(Arc::clone(slow));
            }
            let may_read = state.end.is_none() && has_room();
            if may_read && state.is_reading {
                let woken;
                (state, woken) = self.wait(state, SHORT_WAIT);
                if woken {
                    continue;
                }
            } else if may_read {
                let new;
                (state, new) = self.read(state);
                if new.is_some() {
                    return new;
                }
            }
            if let Some(job) = state.open.iter().find(|job| job.has_unclaimed()) {
                return Some(Arc::clone(job));
            }
            if state.end.is_some() {
                break;
            }
            state = self.idle(state, &has_room);
        }
        None
    }

    fn read<'a>(
        &'a self,
        mut state: Guard<'a, S, E>,
    ) -> (Guard<'a, S, E>, Option<SharedJob<S, E>>) {
        let patience = if state.open.is_empty() { TICK } else { SHORT_WAIT };
        state.is_reading = true;
        drop(state);
        let mut source = lock(&self.source);
        let (supply, expected) = (source.next(patience), source.expected());
        drop(source);

        let mut state = lock(&self.state);
        state.is_reading = false;
        state.expected = expected;
        let mut new = None;
        match supply {
            Ok(Supply::Pending) => return (state, None),
            Ok(Supply::Batch(batch)) => {
                let first = state.items_read;
                state.items_read += batch.len() as u64;
                let job =
                    Job { batch, first, claimed: AtomicUsize::new(0), opened: Instant::now() };
                state.open.push(Arc::clone(new.insert(Arc::new(job))));
            }
            Ok(Supply::End) => state.end = Some(Ok(())),
            Err(error) => state.end = Some(Err(error)),
        }
        self.wake();
        (state, new)
    }

    /// Takes a part of another worker's search, or else sleeps until there may be work.
    fn idle<'a>(&'a self, state: Guard<'a, S, E>, has_room: impl Fn() -> bool) -> Guard<'a, S, E> {
        let items_read = state.items_read;
        drop(state);
        let helped = rayon::yield_now() == Some(rayon::Yield::Executed);
        let state = lock(&self.state);
        let changed = state.items_read != items_read || state.end.is_some();
        let can_read = !state.is_reading && has_room();
        if helped || changed || can_read { state } else { self.wait(state, TICK).0 }
    }

    /// Also says whether the wait was cut short.
    fn wait<'a>(&self, state: Guard<'a, S, E>, timeout: Duration) -> (Guard<'a, S, E>, bool) {
        let (state, wait) =
            self.changed.wait_timeout(state, timeout).unwrap_or_else(PoisonError::into_inner);
        (state, !wait.timed_out())
    }

    /// Has the waiting workers look again.
    pub(super) fn wake(&self) {
        self.changed.notify_all();
    }

    pub(super) fn expected(&self) -> Option<u64> {
        lock(&self.state).expected
    }

    /// The source's error, if it failed.
    pub(super) fn finish(self) -> Result<(), E> {
        lock(&self.state).end.take().unwrap_or(Ok(()))
    }
}
