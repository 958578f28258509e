//! Supposing something, and following it in *waves*: each is all that follows directly from those
//! before it. Splits and trials are made of such cases.

use std::rc::Rc;

use super::cages::{self, Remainder};
use super::{locked, regions, signs, singles, subsets};
use crate::CellSet;
use crate::logic::board::{Board, Effect};
use crate::logic::pattern::{Deduction, Explanation, Look, Told};
use crate::logic::proof::Proof;
use crate::logic::sum::Sum;
use crate::logic::words::{removed, states};
use crate::puzzle::combos::Digits;
use crate::support::sort;

/// What a wave costs besides its sums, in the units of [`Geometry::spend`].
///
/// [`Geometry::spend`]: crate::logic::geometry::Geometry::spend
const WAVE_WORK: u64 = 4;

/// What a case may use: singles, locked candidates, naked pairs, signs, and some sums.
#[derive(Clone)]
pub(super) struct Follower {
    /// The cages, and up to four innies or outies of up to three houses.
    sums: Rc<[Sum]>,
    /// Whether to use hidden pairs too, and the sums that only become that small within the case.
    is_thorough: bool,
}

/// How far a case is followed.
#[derive(Clone, Copy)]
pub(super) struct Depth {
    pub(super) waves: usize,
    /// No wave is begun after more steps than this.
    pub(super) steps: usize,
}

impl Depth {
    pub(super) const fn of(waves: usize) -> Self {
        Self { waves, steps: usize::MAX }
    }
}

/// A case that is being followed.
struct Trail {
    /// The cells that changed since the last wave, and since the last look for locked candidates.
    dirty: [CellSet; 2],
    found: Vec<Deduction>,
}

impl Follower {
    pub(super) fn new(board: &Board, is_thorough: bool) -> Self {
        let cages = board.geometry.cages.iter().filter(|cage| cage.cells.intersects(board.open()));
        let cages = cages.map(|&cage| Sum::of_cage(cage));
        Self { sums: cages.chain(regions::small_sums(board, 3, 4)).collect(), is_thorough }
    }

    /// Fills `trail.found` with the next wave, removals first.
    fn wave(&self, board: &Board, trail: &mut Trail) {
        let dirty = std::mem::take(&mut trail.dirty[0]);
        let look = &mut Look { board, dirty, found: &mut trail.found };
        let mut work = WAVE_WORK;
        singles::naked(look);
        singles::hidden_in_boxes(look);
        singles::hidden_in_lines(look);
        for &sum in self.sums.iter().filter(|sum| sum.cells().intersects(dirty)) {
            work += 1;
            match (sum.cells() & board.open()).iter().nth(1) {
                None => look.offer(Remainder(sum)),
                Some(_) => cages::fit_and_hold(look, sum),
            }
        }
        work += signs::directly(look);
        if look.found.is_empty() {
            work += 2 * WAVE_WORK;
            look.dirty = std::mem::take(&mut trail.dirty[1]);
            locked::candidates(look);
            subsets::naked(look, 2);
            if self.is_thorough {
                work += 8 * WAVE_WORK;
                subsets::hidden(look, 2);
                regions::sums(look, 1..=3, 1..=4);
            }
        }
        board.geometry.spend(work);
        sort::by_key(&mut trail.found, |deduction| match deduction.effect {
            Effect::Impossible => 0,
            Effect::Remove(_) => 1,
            Effect::Place(..) => 2,
        });
    }

    /// The board after `supposed` and so many waves.
    pub(super) fn follow<'a>(
        &self,
        board: &Board<'a>,
        supposed: &Effect,
        depth: Depth,
    ) -> Board<'a> {
        let mut board = board.clone();
        let mut trail = Trail { dirty: [board.apply(supposed); 2], found: Vec::new() };
        let mut steps = 0;
        for _ in 0..depth.waves {
            if board.is_broken() || trail.dirty[0].is_empty() || steps > depth.steps {
                break;
            }
            self.wave(&board, &mut trail);
            steps += trail.found.len();
            for deduction in trail.found.drain(..) {
                let changed = board.apply(&deduction.effect);
                trail.dirty.iter_mut().for_each(|dirty| *dirty |= changed);
            }
        }
        board
    }

    /// The steps from `supposed` to a broken rule or to `goal`, with none to spare.
    pub(super) fn proof<'a>(
        &self,
        board: &Board<'a>,
        supposed: &Effect,
        goal: impl Fn(&Board) -> bool,
    ) -> Proof<'a> {
        let mut start = board.clone();
        let mut trail = Trail { dirty: [start.apply(supposed); 2], found: Vec::new() };
        let mut proof = Proof::new(start);
        let is_done = |board: &Board| board.is_broken() || goal(board);
        while !trail.dirty[0].is_empty() && !is_done(proof.board()) {
            self.wave(proof.board(), &mut trail);
            // Digits read better than removals, so those that the goal can do without go first.
            sort::by_key(&mut trail.found, |deduction| {
                matches!(deduction.effect, Effect::Remove(_))
            });
            for deduction in trail.found.drain(..) {
                let changed = proof.push(deduction.pattern);
                trail.dirty.iter_mut().for_each(|dirty| *dirty |= changed);
            }
        }
        proof.shortened(proof.len(), is_done)
    }
}

/// Lights all that the lines of `explanation`'s cases are about.
pub(super) fn lit(mut explanation: Explanation) -> Explanation {
    for (_, line, effect) in explanation.cases.iter().flatten() {
        explanation.cells |= match effect {
            Effect::Place(cell, _) => CellSet::single(*cell),
            _ => line.cells,
        };
    }
    explanation
}

/// The lines of a case: the one that supposes, and then `proof`, with no digit announced twice.
pub(super) fn lines(supposition: Told, proof: &Proof) -> Vec<Told> {
    let mut lines = vec![supposition];
    let mut steps = proof.steps().peekable();
    while let Some((Deduction { pattern, effect }, board)) = steps.next() {
        let (mut words, mut effect) = (pattern.explain(board, effect), *effect);
        let lost = removed(&effect);
        let places_it = |(next, _): &(&Deduction, _)| matches!(next.effect, Effect::Place(cell, _) if lost.cells() == CellSet::single(cell));
        if words.announces(&effect, board).is_some() {
            match steps.next_if(places_it) {
                Some((next, _)) => (effect, words.in_brief) = (next.effect, None),
                None => words.result = states(lost.cells(), |cell| (Digits::NONE, lost.at(cell))),
            }
        }
        lines.push((pattern.technique(), words, effect));
    }
    lines
}
