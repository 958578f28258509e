//! One round: every filter once, on the nodes that are under way.
//!
//! A filter takes candidates from [`Nodes`], and returns the lanes in which its rule cannot hold.
//! It may miss a deduction, but must fail a full grid that breaks its rule. A further kind of rule
//! needs a list in the [`Model`], a filter, and a loop in [`Round::filter`].

use super::bands::filter_band;
use super::branch::Weights;
use super::cages::filter_cage;
use super::failures::Failures;
use super::houses::{filter_house, filter_twins};
use super::model::Model;
use super::node::{LastRound, Node, Nodes, Slot};
use super::sums::{Bounds, filter_pair};
use crate::solver::simd::{Bytes, Simd, apart};

/// The most nodes in a round. Narrower vectors take them a part at a time, so that every back end
/// makes the same guesses. Fewer would suit `avx2` slightly, and leave `avx512` half empty.
pub(super) const LANES: usize = 64;

/// What a round has to say about each lane; a `u64` has a bit for each.
pub(super) struct Report {
    pub failed: u64,
    pub solved: u64,
    /// The lanes that have a choice left, and lost few enough candidates to guess now.
    pub calm: u64,
    /// The place in [`Model::scopes`] of the first constraint that failed, or else a greater number.
    pub culprit: [u8; LANES],
    /// The cell to guess about.
    pub best_cell: [Slot; LANES],
}

/// The working memory of rounds.
pub(super) struct Round<'a, S: Simd> {
    pub simd: S,
    pub model: &'a Model,
    pub nodes: &'a mut Nodes<S>,
    pub bounds: &'a mut Bounds<S>,
}

impl<S: Simd> Round<'_, S> {
    /// Filters the first `count` of `open`. A node is calm if it loses at most `calm` candidates.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        open: &mut Vec<Node>,
        count: usize,
        weights: &Weights,
        calm: u8,
    ) -> Report {
        let (width, slots) = (Bytes::<S>::WIDTH, self.model.slots);
        let mut report =
            Report { failed: 0, solved: 0, calm: 0, culprit: [0; LANES], best_cell: [0; LANES] };
        // Empty nodes fill the last vector, and fail.
        let padding = count..count.next_multiple_of(width);
        open.splice(count..count, std::iter::repeat_n(Node::default(), padding.len()));
        for first in (0..count).step_by(width) {
            let last = apart!(self.simd, self.nodes.load(&open[first..], slots));
            let Failures { failed, culprit, .. } = apart!(self.simd, self.filter());
            let Survey { round, has_empty_cell, best_cell } =
                apart!(self.simd, self.survey(weights));
            apart!(self.simd, self.nodes.store(&mut open[first..], slots, round));

            let (failed, lost) = (failed | has_empty_cell, last.candidates - round.candidates);
            let is_calm = (lost - lost.min(lost.all(calm))).is_zero();
            report.failed |= failed.bits() << first;
            // Only a round that starts with every digit in place checks every rule.
            report.solved |= (last.was_full & !failed).bits() << first;
            report.calm |= (is_calm & !round.was_full & !failed).bits() << first;
            report.culprit[first..][..width].copy_from_slice(culprit.lanes());
            report.best_cell[first..][..width].copy_from_slice(best_cell.lanes());
        }
        open.drain(padding);
        report.failed &= u64::MAX >> (LANES - count);
        report
    }

    /// Runs every filter. Each sees what the earlier ones removed.
    #[inline(always)]
    fn filter(&mut self) -> Failures<S> {
        let (simd, model, nodes, bounds) =
            (self.simd, self.model, &mut *self.nodes, &mut *self.bounds);
        let zero = nodes.none().low;
        let mut failures = Failures { failed: zero, culprit: !zero, next: zero };
        for band in model.geometry.bands {
            failures.failed |= apart!(simd, filter_band(nodes, band));
        }
        for house in &model.geometry.lone_houses {
            failures.failed |= filter_house(nodes, house, model.geometry.digits);
        }
        if !model.geometry.moves.is_empty() {
            apart!(simd, model.geometry.moves.filter(nodes));
        }
        for twins in &model.twins {
            filter_twins(nodes, twins);
        }
        for cage in &model.cages {
            failures.note(filter_cage(simd, nodes, model, cage));
        }
        for pair in &model.pairs {
            failures.note(filter_pair(nodes, pair));
        }
        bounds.read(nodes, &model.bounded);
        for equation in &model.equations {
            failures.note(bounds.filter(equation));
        }
        if !model.signs.scopes.is_empty() {
            apart!(simd, model.signs.filter(nodes, bounds, &mut failures));
        }
        bounds.apply(nodes, &model.bounded);
        failures
    }

    /// Counts the candidates of each cell.
    #[inline(always)]
    fn survey(&self, weights: &Weights) -> Survey<S> {
        let zero = self.nodes.none().low;
        let (mut candidates, mut fewest) = (zero, zero.all(1));
        let (mut best_score, mut best_cell) = (!zero, zero);
        for &cell in &self.model.geometry.cells {
            let count = self.nodes[cell].len();
            (candidates, fewest) = (candidates + count, fewest.min(count));
            let score = weights.score(cell, count);
            // The cells come in rising order, so the greater is the later.
            best_cell = best_cell.max(zero.all(cell) & score.exceeds(best_score));
            best_score = best_score.max(score);
        }
        let round = LastRound { candidates, was_full: best_score.is_negative() };
        Survey { round, has_empty_cell: fewest.is_zero(), best_cell }
    }
}

/// What the cells of each lane look like after the filters.
struct Survey<S: Simd> {
    round: LastRound<S>,
    has_empty_cell: Bytes<S>,
    best_cell: Bytes<S>,
}
