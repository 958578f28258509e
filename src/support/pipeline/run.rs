//! The loops of the workers and of the calling thread.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, Thread};

use super::order::{Order, Piece};
use super::queue::Queue;
use super::source::Source;
use super::{Ending, Pipeline, Progress, TICK, lock};

/// Room for a search, and for parts of others' searches on top of it.
const STACK_SIZE: usize = 16 << 20;

impl Pipeline {
    /// As [`Pipeline::map_items`], where `work` gets a batch and an index in it.
    pub(crate) fn map<I: Source<E>, S, T: Send, W: Write + Send, E: From<io::Error> + Send>(
        &self,
        source: I,
        out: &mut W,
        init: impl Fn(&Arc<AtomicBool>) -> S + Sync,
        work: impl Fn(&mut S, &I::Batch, usize, &mut Vec<u8>) -> T + Sync,
        sink: impl FnMut(T, &[u8], &mut W) -> Result<ControlFlow<()>, E> + Send,
    ) -> Result<Ending, E> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads)
            .stack_size(STACK_SIZE)
            .build()
            .map_err(|error| {
                io::Error::other(format!("cannot start {} threads: {error}", self.threads))
            })?;
        let run = Run {
            pipeline: self,
            is_live: source.is_live(),
            queue: Queue::new(source),
            buffers: (0..self.threads).map(|_| Buffer(Mutex::new(Piece::new()))).collect(),
            order: Order::new(self.threads),
            delivery: Mutex::new(Delivery { out, sink, closed: None }),
            signals: Signals {
                halt: Arc::default(),
                ticks: AtomicU64::new(0),
                working: AtomicUsize::new(self.threads),
                caller: thread::current(),
            },
        };
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, worker| {
                let _guard = WorkerGuard(&run.signals);
                let mut state = init(&run.signals.halt);
                run.work(worker.index(), |batch, index, text| work(&mut state, batch, index, text));
            });
            run.supervise();
        });
        run.finish()
    }
}

struct Run<'a, I: Source<E>, T, W, K, E> {
    pipeline: &'a Pipeline,
    is_live: bool,
    queue: Queue<I, E>,
    buffers: Vec<Buffer<T>>,
    order: Order<T>,
    delivery: Mutex<Delivery<'a, W, K, E>>,
    signals: Signals,
}

/// A worker's latest results, where the calling thread can fetch them if the next item is slow.
#[repr(align(128))]
struct Buffer<T>(Mutex<Piece<T>>);

/// The sink and its writer.
#[repr(align(128))]
struct Delivery<'a, W, K, E> {
    out: &'a mut W,
    sink: K,
    /// Why the sink takes no more.
    closed: Option<Result<Ending, E>>,
}

/// What workers read after every item, apart from all that is written often.
#[repr(align(128))]
struct Signals {
    halt: Arc<AtomicBool>,
    ticks: AtomicU64,
    working: AtomicUsize,
    caller: Thread,
}

/// Counts a worker as finished when dropped, also in a panic.
struct WorkerGuard<'a>(&'a Signals);

impl Drop for WorkerGuard<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.halt.store(true, Ordering::Relaxed);
        }
        if self.0.working.fetch_sub(1, Ordering::Release) == 1 {
            self.0.caller.unpark();
        }
    }
}

impl<I, T, W, K, E> Run<'_, I, T, W, K, E>
where
    I: Source<E>,
    W: Write,
    K: FnMut(T, &[u8], &mut W) -> Result<ControlFlow<()>, E>,
    E: From<io::Error>,
{
    fn work(&self, worker: usize, mut work: impl FnMut(&I::Batch, usize, &mut Vec<u8>) -> T) {
        let Buffer(buffer) = &self.buffers[worker];
        let mut text = Vec::new();
        while let Some(job) = self.queue.next_job(&self.signals.halt, || self.order.has_room()) {
            let mut tick = self.signals.ticks.load(Ordering::Relaxed);
            while let Some(index) = job.claim() {
                text.clear();
                let value = work(&job.batch, index, &mut text);
                if self.is_halted() {
                    break;
                }
                let earlier = lock(buffer).push(job.first + index as u64, value, &text);
                self.hand_over(earlier);

                // An older batch may be as slow as this one, and it comes first.
                let now = self.signals.ticks.load(Ordering::Relaxed);
                if std::mem::replace(&mut tick, now) != now && job.is_slow() {
                    break;
                }
            }
            let rest = lock(buffer).take();
            self.hand_over(rest);
            // A batch from a pipe is all that the pipe held, so its writer may be waiting for us.
            // A writer that is ahead of us keeps the batches large, and these flushes few.
            if self.is_live {
                self.flush();
            }
        }
    }

    fn supervise(&self) {
        let mut seen = vec![None; self.buffers.len()];
        while self.signals.working.load(Ordering::Acquire) > 0 {
            thread::park_timeout(TICK);
            self.signals.ticks.fetch_add(1, Ordering::Relaxed);
            if self.is_halted() {
                continue;
            }
            for (Buffer(buffer), seen) in self.buffers.iter().zip(&mut seen) {
                let mut buffer = lock(buffer);
                let is_stale = std::mem::replace(seen, buffer.first()) == buffer.first();
                let stale = if is_stale { buffer.take() } else { None };
                drop(buffer);
                self.hand_over(stale);
            }
            self.flush();
            if let Some(progress) = &self.pipeline.progress {
                progress(Progress {
                    done: self.order.delivered(),
                    expected: self.queue.expected(),
                });
            }
        }
    }

    /// Whether the run is ending early; passes a cancellation on to the workers' flag.
    #[inline]
    fn is_halted(&self) -> bool {
        if self.pipeline.is_cancelled() {
            self.halt();
        }
        self.signals.halt.load(Ordering::Relaxed)
    }

    #[cold]
    fn halt(&self) {
        self.signals.halt.store(true, Ordering::Relaxed);
        self.queue.wake();
    }

    #[inline]
    fn hand_over(&self, piece: Option<Piece<T>>) {
        if piece.is_some_and(|piece| self.order.hand_over(piece, |due| self.deliver(due))) {
            self.queue.wake();
        }
    }

    fn deliver(&self, piece: Piece<T>) {
        let Delivery { out, sink, closed } = &mut *lock(&self.delivery);
        let is_open = closed.is_none()
            && piece.all(|value, text| match sink(value, text, out) {
                Ok(ControlFlow::Continue(())) => true,
                end => {
                    *closed = Some(end.map(|_| Ending::Stopped));
                    false
                }
            });
        if !is_open {
            self.halt();
        }
    }

    /// Flushes, unless a worker is writing: it may be held up by a full pipe.
    fn flush(&self) {
        if let Ok(mut delivery) = self.delivery.try_lock()
            && delivery.closed.is_none()
            && let Err(error) = delivery.out.flush()
        {
            delivery.closed = Some(Err(error.into()));
            self.halt();
        }
    }

    fn finish(self) -> Result<Ending, E> {
        let mut delivery = lock(&self.delivery);
        let flushed = delivery.out.flush();
        let ending = match delivery.closed.take() {
            Some(closed) => closed,
            None if self.pipeline.is_cancelled() => Ok(Ending::Cancelled),
            None => self.queue.finish().map(|()| Ending::Done),
        }?;
        flushed?;
        Ok(ending)
    }
}
