//! The search for the shortest explanation of a next digit.
//!
//! Under each ceiling in turn, every removal on offer is made, wave after wave, until digits come
//! into view. The steps before each digit are then cut down to those that it needs, and the
//! explanation that is quickest to read wins.

use super::settle;
use crate::logic::Technique;
use crate::logic::board::{Board, Effect};
use crate::logic::ladder::{Changes, Tier, rungs};
use crate::logic::pattern::{Deduction, Told};
use crate::logic::proof::Proof;

/// Waves that are still made after the first digit shows, since a later one may need fewer steps.
const SPARE_WAVES: usize = 1;
/// What a step costs besides its letters, and what each place on the list of techniques adds.
const STEP_COST: usize = 30;
const TECHNIQUE_COST: usize = 8;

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
    STEP_COST + TECHNIQUE_COST * Technique::ALL.partition_point(|&it| it < technique) + letters
}

/// The shortest proof of a digit that needs no trial.
pub(super) fn without_trial(board: &Board) -> Option<Plan> {
    let mut best: Option<Plan> = None;
    for ceiling in [Tier::Single, Tier::Basic, Tier::Skilled, Tier::Advanced] {
        let mut survey = Survey::new(board);
        survey.explore(ceiling);
        if ceiling == Tier::Advanced && best.is_none() {
            survey.climb();
        }
        best = best.into_iter().chain(survey.best()).min_by_key(|plan| plan.cost);
        // Nothing beats a digit that shows at once.
        if best.as_ref().is_some_and(|plan| plan.steps.len() == 1) {
            break;
        }
    }
    best
}

/// The shortest trial with the steps that prepare it, and on to a digit if one then follows.
pub(super) fn with_trial(board: &Board) -> Option<Plan> {
    let mut survey = Survey::new(board);
    survey.explore(Tier::Advanced);
    survey.climb();
    let mut trials = Vec::new();
    survey.changes.easiest(rungs(Tier::Trial..), survey.proof.board(), &mut trials)?;
    let board = survey.proof.board();
    let in_time = trials.into_iter().take_while(|_| !board.geometry.deadline.has_passed());
    let length = |trial: &Deduction| trial.pattern.explain(board, &trial.effect).argument().len();
    let trial = in_time.min_by_key(length)?;
    let alone = survey.proof_of(&trial, survey.proof.len());
    survey.take(vec![trial]);
    survey.explore(Tier::Advanced);
    survey.climb();
    Some(survey.best().unwrap_or_else(|| Plan::of(&alone)))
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

/// Removals made so far, and the digits that they bring into view.
struct Survey<'a> {
    proof: Proof<'a>,
    changes: Changes,
    /// Each placement or contradiction, with the number of steps made before it showed.
    goals: Vec<(Deduction, usize)>,
}

impl<'a> Survey<'a> {
    fn new(board: &Board<'a>) -> Self {
        Self { proof: Proof::new(board.clone()), changes: Changes::new(), goals: Vec::new() }
    }

    /// Makes waves of the steps up to `ceiling` until digits show or nothing is left.
    fn explore(&mut self, ceiling: Tier) {
        let mut spare = SPARE_WAVES;
        loop {
            let mut found = Vec::new();
            for rung in rungs(..=ceiling) {
                self.changes.look(rung, self.proof.board(), &mut found);
            }
            if !self.take(found) || (!self.goals.is_empty() && spare == 0) {
                return;
            }
            spare -= usize::from(!self.goals.is_empty());
        }
    }

    /// Adds chains, shortest first, until digits show or nothing is left.
    fn climb(&mut self) {
        while self.goals.is_empty() && !self.proof.board().geometry.deadline.has_passed() {
            let mut found = Vec::new();
            self.changes.easiest(rungs(..Tier::Trial), self.proof.board(), &mut found);
            if found.is_empty() {
                return;
            }
            self.take(found);
        }
    }

    /// Makes the removals among `found`, notes the rest as goals, and says if the board changed.
    fn take(&mut self, found: Vec<Deduction>) -> bool {
        let before = self.proof.len();
        for deduction in found {
            if !matches!(deduction.effect, Effect::Remove(_)) {
                // A digit that showed in an earlier wave has its shorter proof there.
                let is_known = |(goal, steps): &(Deduction, usize)| {
                    *steps < before && goal.effect == deduction.effect
                };
                if !self.goals.iter().any(is_known) {
                    self.goals.push((deduction, before));
                }
            } else if let Some(effect) = deduction.pattern.effect(self.proof.board()) {
                match effect {
                    Effect::Remove(_) => self.changes.mark(self.proof.push(deduction.pattern)),
                    _ => self.goals.push((Deduction { effect, ..deduction }, self.proof.len())),
                }
            }
        }
        self.proof.len() > before
    }

    /// `goal`, after those of the first `steps` steps that it needs.
    fn proof_of(&self, goal: &Deduction, steps: usize) -> Proof<'a> {
        let follows = |board: &Board| goal.pattern.effect(board) == Some(goal.effect);
        let mut proof = self.proof.shortened(steps, follows);
        proof.push(goal.pattern.clone());
        proof
    }

    /// The cheapest proof of a goal. A contradiction comes before any digit.
    fn best(&self) -> Option<Plan> {
        let plans = self.goals.iter().map(|(goal, steps)| Plan::of(&self.proof_of(goal, *steps)));
        plans.min_by_key(|plan| plan.cost)
    }
}
