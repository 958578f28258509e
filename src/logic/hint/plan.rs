//! The search for the shortest explanation of a next digit.
//!
//! Under each ceiling in turn, every removal on offer is made, wave after wave, until digits come
//! into view. The steps before each digit are then cut down to those that it needs, and the
//! explanation that is quickest to read wins. One is given up as soon as it costs more than the best.

use super::settle;
use crate::logic::Technique;
use crate::logic::board::{Board, Effect};
use crate::logic::ladder::{Changes, Tier, rungs};
use crate::logic::pattern::{Deduction, Told};
use crate::logic::proof::Proof;
use crate::support::sort;

/// Waves that are still made after the first digit shows, since a later one may need fewer steps.
const SPARE_WAVES: usize = 1;
/// What a step costs besides its letters, and what each place on the list of techniques adds.
const STEP_COST: usize = 30;
const TECHNIQUE_COST: usize = 8;
/// About the least that a wave adds to the cost of the digits that show after it.
const WAVE_COST: usize = 150;
/// Each ceiling, and the cost of a plan that its steps would seldom beat, so that it is not tried.
const CEILINGS: [(Tier, usize); 4] =
    [(Tier::Single, 0), (Tier::Basic, 0), (Tier::Skilled, 350), (Tier::Advanced, 700)];

/// Steps in words, and what they cost to read. The last may be a contradiction.
pub(super) struct Plan {
    pub(super) steps: Vec<Told>,
    cost: usize,
}

impl Plan {
    pub(super) fn of(proof: &Proof) -> Self {
        if proof.board().is_broken() {
            return Self { steps: proof.told().collect(), cost: 0 };
        }
        let steps = settle::told(proof);
        let cost = |(technique, words, _): &Told| step_cost(*technique, words.text().len());
        Self { cost: steps.iter().map(cost).sum(), steps }
    }

    pub(super) fn is_contradiction(&self) -> bool {
        self.cost == 0
    }
}

fn step_cost(technique: Technique, letters: usize) -> usize {
    STEP_COST + TECHNIQUE_COST * technique.rank() + letters
}

/// About the least that a step costs, before it is put in words.
fn least_cost(step: &Deduction) -> usize {
    let technique = step.pattern.technique();
    step_cost(technique, if technique <= Technique::NakedSingle { 45 } else { 100 })
}

/// The shortest proof of a digit that needs no trial.
pub(super) fn without_trial(board: &Board) -> Option<Plan> {
    let mut best: Option<Plan> = None;
    for (ceiling, good_enough) in CEILINGS {
        // Nothing beats a digit that shows at once.
        if best.as_ref().is_some_and(|plan| plan.steps.len() == 1 || plan.cost <= good_enough) {
            break;
        }
        let mut survey = Survey::new(board, best);
        survey.explore(ceiling);
        if ceiling == Tier::Advanced && survey.best.is_none() {
            survey.climb();
        }
        best = survey.best;
    }
    best
}

/// The shortest trial with the steps that prepare it, and on to a digit if one then follows.
pub(super) fn with_trial(board: &Board) -> Option<Plan> {
    let mut survey = Survey::new(board, None);
    survey.explore(Tier::Advanced);
    survey.climb();
    let mut trials = Vec::new();
    survey.changes.easiest(rungs(Tier::Trial..), survey.proof.board(), &mut trials)?;
    let board = survey.proof.board();
    let in_time = trials.into_iter().take_while(|_| !board.geometry.deadline.has_passed());
    let length = |trial: &Deduction| trial.pattern.explain(board, &trial.effect).argument().len();
    let trial = in_time.min_by_key(length)?;
    let alone = survey.plan_of(&trial, survey.proof.len());
    survey.take(vec![trial]);
    survey.explore(Tier::Advanced);
    survey.climb();
    survey.best.or(alone)
}

/// Of `steps`, which `board` offers, the one that is quickest to read.
pub(super) fn quickest(board: &Board, steps: Vec<Deduction>) -> Option<Plan> {
    let plans = steps.into_iter().map(|step| {
        let mut proof = Proof::new(board.clone());
        proof.push(step.pattern);
        Plan::of(&proof)
    });
    plans.min_by_key(|plan| plan.cost)
}

/// Whether singles alone fill the rest of `board`.
pub(super) fn singles_finish(board: &Board) -> bool {
    let (mut board, mut changes, mut found) = (board.clone(), Changes::new(), Vec::new());
    while changes.easiest(rungs(..=Tier::Single), &board, &mut found).is_some() {
        found.drain(..).for_each(|step| changes.mark(board.apply(&step.effect)));
    }
    board.open().is_empty() && !board.is_broken()
}

/// Removals made so far, and the best plan among the digits that they bring into view.
struct Survey<'a> {
    proof: Proof<'a>,
    changes: Changes,
    /// The placements that have shown in earlier waves, where they have their shorter proofs.
    seen: Vec<Effect>,
    best: Option<Plan>,
}

impl<'a> Survey<'a> {
    fn new(board: &Board<'a>, best: Option<Plan>) -> Self {
        Self { proof: Proof::new(board.clone()), changes: Changes::new(), seen: Vec::new(), best }
    }

    /// Makes waves of the steps up to `ceiling` until digits show or nothing is left.
    fn explore(&mut self, ceiling: Tier) {
        let mut spare = SPARE_WAVES;
        for wave in 1.. {
            if wave * WAVE_COST >= self.bound() {
                return;
            }
            let mut found = Vec::new();
            for rung in rungs(..=ceiling) {
                self.changes.look(rung, self.proof.board(), &mut found);
            }
            if !self.take(found) || (!self.seen.is_empty() && spare == 0) {
                return;
            }
            spare -= usize::from(!self.seen.is_empty());
        }
    }

    /// Adds chains, shortest first, until digits show or nothing is left.
    fn climb(&mut self) {
        while self.seen.is_empty() && !self.proof.board().geometry.deadline.has_passed() {
            let mut found = Vec::new();
            self.changes.easiest(rungs(..Tier::Trial), self.proof.board(), &mut found);
            if found.is_empty() {
                return;
            }
            self.take(found);
        }
    }

    /// Makes the removals among `found`, weighs the rest, and says if the board changed.
    fn take(&mut self, found: Vec<Deduction>) -> bool {
        let (before, mut goals) = (self.proof.len(), Vec::new());
        for deduction in found {
            if !matches!(deduction.effect, Effect::Remove(_)) {
                goals.push((deduction, before));
            } else if let Some(effect) = deduction.pattern.effect(self.proof.board()) {
                match effect {
                    Effect::Remove(_) => self.changes.mark(self.proof.push(deduction.pattern)),
                    _ => goals.push((Deduction { effect, ..deduction }, self.proof.len())),
                }
            }
        }
        goals.retain(|(goal, _)| !self.seen.contains(&goal.effect));
        sort::by_key(&mut goals, |(goal, _)| goal.effect != Effect::Impossible);
        for (goal, steps) in goals {
            self.seen.push(goal.effect);
            if let Some(plan) = self.plan_of(&goal, steps).filter(|it| it.cost < self.bound()) {
                self.best = Some(plan);
            }
        }
        self.proof.len() > before
    }

    /// The cost to beat.
    fn bound(&self) -> usize {
        self.best.as_ref().map_or(usize::MAX, |plan| plan.cost)
    }

    /// `goal`, after those of the first `steps` steps that it needs, unless they cost too much.
    /// A contradiction comes before any digit.
    fn plan_of(&self, goal: &Deduction, steps: usize) -> Option<Plan> {
        let follows = |board: &Board| goal.pattern.effect(board) == Some(goal.effect);
        let is_free = goal.effect == Effect::Impossible && self.bound() > 0;
        // A naked single may cost nothing, since the step before it can place the digit.
        let is_naked = goal.pattern.technique() == Technique::NakedSingle;
        let mut cost = if is_naked { 0 } else { least_cost(goal) };
        (is_free || cost < self.bound()).then_some(())?;
        let mut proof = self.proof.shortened_while(steps, follows, |step| {
            cost += least_cost(step);
            is_free || cost < self.bound()
        })?;
        proof.push(goal.pattern.clone());
        Some(Plan::of(&proof))
    }
}
