//! Tries changes to a reading, cheapest first, against the solver.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::scan::Deadline;
use crate::support::sort;
use crate::{CellSet, Draft, Grid, Limits, Solver, Status, Strategy, Variant, Verdict};

/// The cost of believing that a puzzle has no solution. No dearer correction is ever made, which
/// is what keeps a clear misprint from being forced to fit.
pub(super) const MISPRINT: f32 = 9.0;
/// Readings this much dearer than the best are too unlikely to cast doubt on it.
const NEGLIGIBLE: f32 = 5.5;
/// The most sets of changes to look at, and the most of them to solve, for one grid.
const MOST_SETS: usize = 20_000;
const MOST_SOLVES: u32 = 1500;
/// The guesses allowed for one verdict, for one trial, and for all the trials of a grid.
const VERDICT_GUESSES: u64 = 30_000;
const TRIAL_GUESSES: u64 = 3000;
const ALL_GUESSES: u64 = 60_000;

/// The cost of believing that a published puzzle has this status; `None` if it has no solution.
pub(super) fn penalty(status: Status) -> Option<f32> {
    match status {
        Status::Unique => Some(0.0),
        Status::Solved | Status::Timeout | Status::Error => Some(2.0),
        Status::Multiple => Some(4.0),
        Status::Unsolvable | Status::Invalid => None,
    }
}

/// The solver, on a budget that falls alike on every machine.
pub(super) struct Judge {
    solver: Box<dyn Solver>,
    deadline: Deadline,
    solves: u32,
    guesses: u64,
}

impl Judge {
    pub(super) fn new(deadline: Deadline) -> Self {
        Self { solver: Strategy::Bitset.solver(), deadline, solves: 0, guesses: 0 }
    }

    /// The status, and the solution if it is unique.
    pub(super) fn verdict(&mut self, draft: &Draft) -> (Status, Option<Grid>) {
        self.solve(draft, VERDICT_GUESSES).0
    }

    /// The status from a shorter search, which is charged to the budget.
    pub(super) fn trial(&mut self, draft: &Draft) -> Status {
        let ((status, _), guesses) = self.solve(draft, TRIAL_GUESSES);
        self.solves += u32::from(guesses.is_some());
        self.guesses += guesses.unwrap_or(0);
        status
    }

    pub(super) fn is_spent(&self) -> bool {
        self.solves >= MOST_SOLVES || self.guesses >= ALL_GUESSES || self.deadline.has_passed()
    }

    /// The verdict, and the guesses made if it took a search.
    fn solve(&mut self, draft: &Draft, guesses: u64) -> ((Status, Option<Grid>), Option<u64>) {
        let Ok(puzzle) = draft.clone().validate() else { return ((Status::Invalid, None), None) };
        if Variant::PLAIN.wrong_total(&draft.cages, CellSet::ALL).is_some() {
            return ((Status::Unsolvable, None), None);
        }
        let limits = Limits::default().with_max_guesses(guesses);
        let outcome = Verdict::on(&puzzle, &mut *self.solver, &limits).outcome;
        let status = outcome.status();
        ((status, outcome.solution.filter(|_| status == Status::Unique)), Some(outcome.guesses))
    }
}

/// Another reading of some cells.
pub(super) struct Change<T> {
    /// How much less likely it looks.
    pub(super) cost: f32,
    pub(super) cells: CellSet,
    pub(super) reading: T,
}

/// Whole readings with their costs, the cheapest first; never empty.
pub(super) struct Rivals<T>(Vec<(f32, T)>);

impl<T> Rivals<T> {
    /// Weighs the sets of `changes` that do not overlap. `apply` makes a set's reading, and
    /// `penalty` judges it. The unchanged reading stays in at `fallback` even if it has no solution.
    pub(super) fn weigh<C>(
        mut changes: Vec<Change<C>>,
        fallback: f32,
        judge: &mut Judge,
        apply: impl Fn(&[&Change<C>]) -> T,
        penalty: impl Fn(&T, &mut Judge) -> Option<f32>,
    ) -> Self
    where
        T: PartialEq,
    {
        sort::by(&mut changes, |a, b| a.cost.total_cmp(&b.cost));
        let unchanged = apply(&[]);
        let mut best = penalty(&unchanged, judge).unwrap_or(fallback);
        let mut rivals = vec![(best, unchanged)];
        for (cost, set) in cheapest_sets(&changes).take(MOST_SETS) {
            if cost > best + NEGLIGIBLE || judge.is_spent() {
                break;
            }
            let Some(set) = set else { continue };
            let reading = apply(&set);
            if rivals.iter().all(|(_, rival)| *rival != reading)
                && let Some(penalty) = penalty(&reading, judge)
            {
                best = best.min(cost + penalty);
                rivals.push((cost + penalty, reading));
            }
        }
        sort::by(&mut rivals, |a, b| a.0.total_cmp(&b.0));
        Self(rivals)
    }

    pub(super) fn best(&self) -> &T {
        &self.0[0].1
    }

    /// The probability that the true reading `agrees`.
    pub(super) fn support(&self, agrees: impl Fn(&T) -> bool) -> f32 {
        let weight = |(cost, _): &(f32, T)| (self.0[0].0 - cost).exp();
        let agreeing: f32 = self.0.iter().filter(|(_, rival)| agrees(rival)).map(weight).sum();
        agreeing / self.0.iter().map(weight).sum::<f32>()
    }
}

/// Sets of the sorted `changes` by rising cost, with `None` for one whose members overlap.
fn cheapest_sets<C>(changes: &[Change<C>]) -> impl Iterator<Item = (f32, Option<Vec<&Change<C>>>)> {
    // Costs are never negative, so their bits sort as they do.
    let entry = |set: Vec<usize>| {
        let cost: f32 = set.iter().map(|&i| changes[i].cost.max(0.0)).sum();
        Reverse((cost.abs().to_bits(), set))
    };
    let mut queue: BinaryHeap<_> = changes.first().map(|_| entry(vec![0])).into_iter().collect();
    std::iter::from_fn(move || {
        let Reverse((cost, set)) = queue.pop()?;
        let (&last, others) = set.split_last()?;
        let fits = others.iter().all(|&i| !changes[i].cells.intersects(changes[last].cells));
        if last + 1 < changes.len() {
            queue.push(entry([others, &[last + 1]].concat()));
            if fits {
                queue.push(entry([&set[..], &[last + 1]].concat()));
            }
        }
        Some((f32::from_bits(cost), fits.then(|| set.iter().map(|&i| &changes[i]).collect())))
    })
}
