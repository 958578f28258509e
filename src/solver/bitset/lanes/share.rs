//! Finishing a long search in pieces, which idle threads can take.
//!
//! A piece is some open nodes, with the weights of the search that opened it. It is searched for a
//! fixed number of guesses, and what it leaves open becomes further pieces. Results are counted in
//! depth-first order. None of that depends on who searches what, so the solutions come out the
//! same on any number of threads.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};

use super::branch::Weights;
use super::model::Model;
use super::node::Node;
use super::round::LANES;
use super::search::Search;
use crate::solver::bitset::BitsetOptions;
use crate::solver::tally::Tally;
use crate::solver::{Deadline, End, Limits, Outcome, simd};

const GUESSES_PER_PIECE: u64 = 50_000;

/// Searches the nodes in `open` and counts what they hold in `tally`.
pub(super) fn finish(
    model: &Model,
    open: &[Node],
    weights: &Weights,
    options: BitsetOptions,
    tally: &mut Tally,
) -> ControlFlow<End> {
    let search = Arc::new(Shared {
        model: model.clone(),
        options,
        limits: tally.limits().clone(),
        deadline: tally.deadline(),
        pieces: Mutex::default(),
        changed: Condvar::new(),
    });
    search.lock().add(&[], open, weights);
    if tally.limits().share_search && rayon::current_thread_index().is_some() {
        for _ in 1..rayon::current_num_threads() {
            // Weak, because on a busy pool the offer is taken up long after the search has ended.
            let offer = Arc::downgrade(&search);
            rayon::spawn(move || help(&offer));
        }
    }
    let flow = search.lead(tally);
    search.lock().ended = true;
    search.changed.notify_all();
    flow
}

fn help(offer: &Weak<Shared>) {
    let Some(search) = offer.upgrade() else { return };
    let mut pieces = search.lock();
    while !pieces.ended {
        pieces = search.work_or_wait(pieces);
    }
}

/// A piece's place among its siblings, after those of its ancestors. Paths sort depth first.
type Path = Vec<u16>;

#[derive(Default)]
struct Pieces {
    waiting: BTreeMap<Path, (Vec<Node>, Weights)>,
    /// Every piece not yet counted, with its outcome once it has one.
    uncounted: BTreeMap<Path, Option<Outcome>>,
    ended: bool,
}

impl Pieces {
    /// Makes pieces of the nodes that the piece at `parent` left open: first of those that were
    /// under way, and then of the stack from its top.
    fn add(&mut self, parent: &[u16], open: &[Node], weights: &Weights) {
        let (under_way, stack) = open.split_at(open.len().min(LANES));
        for (place, nodes) in (0..).zip(under_way.chunks(LANES).chain(stack.rchunks(LANES))) {
            let path = [parent, &[place]].concat();
            self.uncounted.insert(path.clone(), None);
            self.waiting.insert(path, (nodes.to_vec(), weights.clone()));
        }
    }
}

struct Shared {
    model: Model,
    options: BitsetOptions,
    limits: Limits,
    deadline: Option<Deadline>,
    pieces: Mutex<Pieces>,
    changed: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Pieces> {
        self.pieces.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts finished pieces in order, and works like a helper in between.
    fn lead(&self, tally: &mut Tally) -> ControlFlow<End> {
        let mut pieces = self.lock();
        while let Some(first) = pieces.uncounted.first_entry() {
            if let Some(outcome) = first.get() {
                tally.absorb(outcome)?;
                first.remove();
            } else {
                pieces = self.work_or_wait(pieces);
            }
        }
        ControlFlow::Continue(())
    }

    /// Searches the first waiting piece; if there is none, waits until something changes.
    fn work_or_wait<'a>(&'a self, mut pieces: MutexGuard<'a, Pieces>) -> MutexGuard<'a, Pieces> {
        let Some((path, (mut open, mut weights))) = pieces.waiting.pop_first() else {
            return self.changed.wait(pieces).unwrap_or_else(PoisonError::into_inner);
        };
        drop(pieces);
        let mut tally = Tally::until(&self.limits, self.deadline.clone());
        let search = Search {
            model: &self.model,
            open: &mut open,
            weights: &mut weights,
            tally: &mut tally,
            lanes: LANES,
            guesses: GUESSES_PER_PIECE,
            learn: self.options.conflict_weights,
        };
        let flow = simd::run_widest(self.options.backend, search);
        if flow.is_break() {
            open.clear();
        }
        let mut pieces = self.lock();
        pieces.add(&path, &open, &weights);
        pieces.uncounted.insert(path, Some(tally.finish(flow)));
        self.changed.notify_all();
        pieces
    }
}
