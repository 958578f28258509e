//! Greater-than puzzles, in which every sign is needed: without it there is a second solution.
//!
//! A killer's sums say far more than it needs, so a sign that is merely true is mostly needless.
//! Sums are therefore hidden around some cage until a rival solution appears. Only the cages whose
//! totals that rival changes stay hidden, and signs on them rule it out.

use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom};

use super::classic::Classic;
use super::context::{Context, Recipe};
use super::killer::Killer;
use super::symmetry::Square;
use crate::puzzle::{Relation, Sign};
use crate::support::sort;
use crate::{Cage, CellSet, Draft, Grid, Puzzle, Status};

/// Tries at one more sign. On the way to a difficulty, a puzzle gets up to half as many.
const TRIES: usize = 150;
/// The sums that one try hides at most, unless no try has found a rival yet.
const MOST_HIDDEN: usize = 8;
/// Tries after which a puzzle that has found no better way may have cages with no sum and no sign.
const TIDY_TRIES: usize = 40;
/// A try that makes the puzzle take more guesses than this is undone: nobody could solve that.
const MOST_GUESSES: u64 = 50;

/// Killers with signs between neighbouring cages, in place of some sums.
pub(super) struct SignedKiller {
    killer: Killer,
    solution: Grid,
    has_goal: bool,
}

impl SignedKiller {
    pub(super) fn new(killer: Killer, solution: Grid, has_goal: bool) -> Self {
        Self { killer, solution, has_goal }
    }

    fn with_sum(&self, cage: Cage) -> Cage {
        Cage::new(Some(self.solution.digits_in(cage.cells).sum()), cage.cells)
    }

    /// A second solution that appears once up to `most` more sums are hidden around a random cage.
    fn rival(&self, context: &mut Context, draft: &Draft, most: usize) -> Option<Grid> {
        let (mut loose, mut hidden) = (draft.clone(), CellSet::NONE);
        for count in 1..=most {
            let is_next =
                |cage: &&mut Cage| hidden.is_empty() || cage.cells.intersects(hidden.neighbours());
            let cage = loose.cages.iter_mut().filter(is_next).choose(&mut context.rng)?;
            (cage.sum, hidden) = (None, hidden | cage.cells);
            if count % 2 == 0 {
                let outcome = context.solve(&loose.clone().validate().ok()?);
                if let Some((first, second)) = outcome.solution.zip(outcome.second_solution) {
                    return Some(if first == self.solution { second } else { first });
                }
            }
        }
        None
    }

    /// `draft` without the sums that `rival` misses, and with signs that make it unique again.
    fn signed(&self, context: &mut Context, draft: &Draft, rival: &Grid) -> Option<Draft> {
        let (mut signed, mut signs) = (draft.clone(), Vec::from_iter(draft.variant.signs()));
        for cage in signed.cages.iter_mut().filter(|cage| !cage.is_filled_by(rival)) {
            cage.sum = None;
            for other in draft.cages.iter().filter(|other| other.cells != cage.cells) {
                if !signs.iter().any(|sign| sign.is_on(cage) && sign.is_on(other)) {
                    let wall = cage.cells.walls_with(other.cells).choose(&mut context.rng);
                    let sign = wall.map(|cells| Sign::between_cages(cells, Relation::Less));
                    signs.extend(sign.and_then(|sign| sign.true_of(&draft.cages, &self.solution)));
                }
            }
        }
        signed.variant = draft.variant.with_signs(signs);
        if status(context, &signed) != Status::Unique {
            return None;
        }
        drop_needless_signs(context, &mut signed, count(draft))?;
        Some(signed)
    }

    /// Gives each cage with no sign its sum back. `None` if fewer than `fewest` signs then stay.
    fn tidied(&self, context: &mut Context, mut draft: Draft, fewest: usize) -> Option<Draft> {
        loop {
            let is_signed = |cage: &Cage| draft.variant.signs().any(|sign| sign.is_on(cage));
            let tidy = |&cage: &Cage| if is_signed(&cage) { cage } else { self.with_sum(cage) };
            let cages = Vec::from_iter(draft.cages.iter().map(tidy));
            if cages == draft.cages {
                return Some(draft);
            }
            draft.cages = cages;
            drop_needless_signs(context, &mut draft, fewest)?;
        }
    }
}

impl Recipe for SignedKiller {
    fn make(&mut self, context: &mut Context, from: Option<&Puzzle>) -> Option<Puzzle> {
        let unsigned = from.and_then(|puzzle| {
            let cages = puzzle.cages().iter().map(|&cage| self.with_sum(cage)).collect();
            puzzle.variant().with_signs([]).draft(*puzzle.givens(), cages).validate().ok()
        });
        let mut draft = Draft::from(self.killer.make(context, unsigned.as_ref())?);
        let tries = if self.has_goal { context.rng.random_range(1..=TRIES / 2) } else { TRIES };
        // Under a chess rule, a rival changes too many totals for each to get a needed sign.
        let (fewest, mut untidy) = (draft.variant.size() / 4, None);
        for done in 0..tries {
            let is_stuck = done >= TIDY_TRIES && count(&draft) == 0;
            if is_stuck && untidy.is_some() || !context.has_budget() {
                break;
            }
            let most = MOST_HIDDEN + if count(&draft) == 0 { done } else { 0 };
            let rival = self.rival(context, &draft, most);
            let Some(signed) = rival.and_then(|it| self.signed(context, &draft, &it)) else {
                continue;
            };
            if is_stuck && count(&signed) >= fewest {
                untidy = Some(signed.clone());
            }
            let tidy = self.tidied(context, signed, count(&draft));
            let tidy = tidy.and_then(|tidy| tidy.validate().ok());
            if let Some(tidy) = tidy.filter(|tidy| context.guesses(tidy) <= MOST_GUESSES) {
                draft = tidy.into();
            }
        }
        Some(draft).filter(|draft| count(draft) >= fewest).or(untidy)?.validate().ok()
    }
}

/// Classics with signs between neighbouring cells of a box, in place of most givens.
pub(super) struct SignedClassic(Classic);

impl SignedClassic {
    /// `full` has every digit given.
    pub(super) fn new(full: Puzzle, square: Square, fewest_givens: usize) -> Self {
        let (variant, solution) = (full.variant(), *full.givens());
        let inner =
            variant.blocks().iter().flat_map(|block| block.cells().walls_with(block.cells()));
        let signs = inner.filter_map(|cells| Sign::between_cells(cells).true_of(&[], &solution));
        let signed = variant.with_signs(signs).draft(solution, Vec::new()).validate();
        Self(Classic::new(signed.expect("each sign is on a wall"), square, fewest_givens))
    }
}

impl Recipe for SignedClassic {
    fn make(&mut self, context: &mut Context, from: Option<&Puzzle>) -> Option<Puzzle> {
        let mut draft = Draft::from(self.0.make(context, from)?);
        drop_needless_signs(context, &mut draft, 1)?;
        draft.validate().ok()
    }
}

fn status(context: &mut Context, draft: &Draft) -> Status {
    draft.clone().validate().map_or(Status::Invalid, |puzzle| context.solve(&puzzle).status())
}

fn without(draft: &Draft, sign: Sign) -> Draft {
    let mut fewer = draft.clone();
    fewer.retain_signs(|&other| other != sign);
    fewer
}

fn count(draft: &Draft) -> usize {
    draft.variant.signs().count()
}

/// Leaves a unique `draft` only signs that are each proven to be needed. `None` if that leaves none
/// or fewer than `fewest`, or a search cannot tell.
fn drop_needless_signs(context: &mut Context, draft: &mut Draft, fewest: usize) -> Option<()> {
    let mut signs = Vec::from_iter(draft.variant.signs());
    signs.shuffle(&mut context.rng);
    // A sign between two cages with no sum serves both, so the others are tried first.
    let bare = Vec::from_iter(draft.cages.iter().copied().filter(|cage| cage.sum.is_none()));
    sort::by_key(&mut signs, |sign| bare.iter().filter(|cage| sign.is_on(cage)).count());
    let mut undecided = Vec::new();
    while !signs.is_empty() {
        let is_alone = |cage| draft.variant.signs().filter(|sign| sign.is_on(cage)).count() == 1;
        let is_spare = |sign: &Sign| !bare.iter().any(|cage| sign.is_on(cage) && is_alone(cage));
        let sign = signs.remove(signs.iter().position(is_spare).unwrap_or(0));
        let fewer = without(draft, sign);
        match status(context, &fewer) {
            Status::Unique if count(&fewer) < fewest.max(1) => return None,
            Status::Unique => *draft = fewer,
            Status::Multiple => {}
            _ => undecided.push(sign),
        }
    }
    // With fewer signs around it, a second solution may now be quick to find.
    let is_needed = |sign| status(context, &without(draft, sign)) == Status::Multiple;
    (undecided.into_iter().all(is_needed) && count(draft) > 0).then_some(())
}
