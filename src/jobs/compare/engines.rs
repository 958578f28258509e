//! An entrant's engines, one for each thread.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use super::answer::{Answer, Failure};
use super::entrant::Engine;
use super::usage::Usage;
use super::{Comparison, Entrant};
use crate::{Limits, Puzzle};

/// A warm-up ends after this many puzzles, even if it has time left.
const WARM_UP_PUZZLES: usize = 1000;

pub(super) struct Engines {
    engines: Vec<Engine>,
}

impl Engines {
    /// Starts `threads` engines, and lets each work untimed on `warm_ups`.
    pub(super) fn start(
        entrant: &Entrant,
        threads: usize,
        comparison: &Comparison,
        warm_ups: &[Puzzle],
    ) -> Result<Self, Failure> {
        let engines = (0..threads).map(|_| entrant.start(&comparison.limits));
        let mut engines = Self { engines: engines.collect::<Result<_, _>>()? };
        let timeout = comparison.limits.timeout.unwrap_or(Duration::MAX).min(comparison.warm_up);
        let limits = comparison.limits.clone().with_timeout(timeout);
        let warmed = engines.on_each(threads, |engine| {
            let start = Instant::now();
            let puzzles = warm_ups.iter().cycle().take(WARM_UP_PUZZLES);
            puzzles
                .take_while(|_| start.elapsed() < comparison.warm_up && !limits.is_cancelled())
                .try_for_each(|puzzle| engine.solve(puzzle, &limits).map(drop))
        });
        warmed.into_iter().collect::<Result<(), _>>()?;
        Ok(engines)
    }

    /// Shares `puzzles` among `threads` engines, and gives each reply with its puzzle's index.
    /// A failure or a cancellation leaves the rest unasked.
    pub(super) fn solve(
        &mut self,
        threads: usize,
        puzzles: &[&Puzzle],
        limits: &Limits,
    ) -> impl Iterator<Item = (usize, Result<Answer, Failure>)> + use<> {
        let next = AtomicUsize::new(0);
        let replies = self.on_each(threads, |engine| {
            let mut replies = Vec::with_capacity(puzzles.len() / threads + 1);
            while !limits.is_cancelled() {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(puzzle) = puzzles.get(index) else { break };
                let reply = engine.solve(puzzle, limits);
                if reply.is_err() {
                    next.store(puzzles.len(), Ordering::Relaxed);
                }
                replies.push((index, reply));
            }
            replies
        });
        replies.into_iter().flatten()
    }

    /// Ends the engines, and tells what they used if they are a peer's.
    pub(super) fn finish(self) -> Option<Usage> {
        let usages = self.engines.into_iter().filter_map(|engine| match engine {
            Engine::Peer(peer) => peer.finish(),
            Engine::Solver(_) => None,
        });
        usages.reduce(Usage::plus)
    }

    /// Runs `work` on the first `threads` engines at once; the first stays on this thread.
    fn on_each<T: Send>(
        &mut self,
        threads: usize,
        work: impl Fn(&mut Engine) -> T + Sync,
    ) -> Vec<T> {
        let (first, others) = self.engines[..threads].split_at_mut(1);
        thread::scope(|scope| {
            let others: Vec<_> =
                others.iter_mut().map(|engine| scope.spawn(|| work(engine))).collect();
            let mut results = vec![work(&mut first[0])];
            results.extend(
                others.into_iter().map(|other| other.join().expect("engines catch panics")),
            );
            results
        })
    }
}
