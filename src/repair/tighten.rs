//! From several solutions to one.
//!
//! A *rival* is any solution but the one to keep. Each round takes the changes that rule out the
//! most known rivals, counts the solutions that each leaves, and makes the best.

use std::cmp::Reverse;

use super::{Allowed, Change, RepairError};
use crate::solver::Prober;
use crate::support::sort;
use crate::{Cage, Cell, CellSet, Draft, Grid, Outcome, Status};

/// How many changes have their solutions counted in one round.
const SHORTLIST: usize = 24;
/// The count at which a change is taken to leave "many" solutions.
const MANY: u64 = 128;
/// Guesses spent on one count.
const COUNT_GUESSES: u64 = 4_000;

/// Changes after which `solution`, one of the solutions of `draft`, is the only one.
pub(super) fn tighten(
    prober: &mut Prober,
    draft: &Draft,
    solution: &Grid,
    allowed: Allowed,
) -> Result<Vec<Change>, RepairError> {
    let mut search = Search { prober, solution, allowed, rivals: Vec::new(), moved: CellSet::NONE };
    let mut current = draft.clone();
    let mut changes = Vec::new();
    loop {
        let outcome = search.prober.solve(&current);
        match outcome.status() {
            Status::Unique => return Ok(search.prune(draft, changes)),
            Status::Multiple => search.learn(&outcome),
            _ => return Err(RepairError::Timeout),
        }
        let change = search.best_change(&current).ok_or(RepairError::NotAllowed)?;
        if let Change::Move { cell, .. } = change {
            search.moved.insert(cell);
        }
        change.apply(&mut current);
        changes.push(change);
    }
}

struct Search<'a, 'b> {
    prober: &'a mut Prober<'b>,
    solution: &'a Grid,
    allowed: Allowed,
    /// Every rival seen. One that is ruled out stays, since a move can let it back in.
    rivals: Vec<Grid>,
    /// A cell moves at most once, so that the search ends.
    moved: CellSet,
}

impl Search<'_, '_> {
    fn learn(&mut self, outcome: &Outcome) {
        for grid in [outcome.solution, outcome.second_solution].into_iter().flatten() {
            if grid != *self.solution && !self.rivals.contains(&grid) {
                self.rivals.push(grid);
            }
        }
    }

    /// Keeps to the cages if that helps; then tries a given, and last a cage of one cell.
    fn best_change(&mut self, draft: &Draft) -> Option<Change> {
        let (lone, mut tidy): (Vec<_>, Vec<_>) = self.splits(draft).into_iter().partition(
            |split| matches!(split, Change::Split { parts, .. } if parts[0].cells.len() == 1),
        );
        tidy.extend(self.moves(draft));
        [tidy, self.givens(draft), lone].into_iter().find_map(|tier| self.best_of(draft, &tier))
    }

    fn best_of(&mut self, draft: &Draft, changes: &[Change]) -> Option<Change> {
        let survivors = self.survivors(draft);
        let mut options: Vec<(Change, Draft)> = Vec::new();
        for &change in changes {
            if survivors.iter().any(|rival| rules_out(change, rival)) {
                let mut changed = draft.clone();
                change.apply(&mut changed);
                options.push((change, changed));
            }
        }
        let mut counted = Vec::new();
        while counted.len() < SHORTLIST && !options.is_empty() {
            // Each count teaches new rivals, so the most promising option is picked afresh.
            let survivors = self.survivors(draft);
            let ruled_out =
                |change| Reverse(survivors.iter().filter(|rival| rules_out(change, rival)).count());
            let next = (0..options.len()).min_by_key(|&i| ruled_out(options[i].0))?;
            let (change, changed) = options.remove(next);
            let outcome = self.prober.search(&changed, MANY, Some(COUNT_GUESSES));
            if outcome.status() == Status::Unique {
                return Some(change);
            }
            self.learn(&outcome);
            counted.push((
                if outcome.count_is_exact() { outcome.solutions } else { MANY },
                change,
                changed,
            ));
        }
        let best = counted
            .iter()
            .min_by_key(|(count, _, changed)| (*count, self.survivors(changed).len()));
        best.map(|&(_, change, _)| change)
    }

    /// The known rivals that solve `draft`.
    fn survivors(&self, draft: &Draft) -> Vec<Grid> {
        let Ok(puzzle) = draft.clone().validate() else { return Vec::new() };
        self.rivals.iter().copied().filter(|rival| puzzle.is_solved_by(rival)).collect()
    }

    /// Every way to part a cage in two, the smaller part first. A connected cage's parts are
    /// connected.
    fn splits(&self, draft: &Draft) -> Vec<Change> {
        let mut splits = Vec::new();
        for &cage in draft.cages.iter().filter(|it| self.allowed.split && !is_signed(it, draft)) {
            let cells: Vec<Cell> = cage.cells.iter().collect();
            for subset in 1..1usize << (cells.len() - 1) {
                let chosen = (0..cells.len()).filter(|i| subset >> i & 1 != 0);
                let part: CellSet = chosen.map(|i| cells[i]).collect();
                let mut parts = [part, cage.cells - part];
                sort::by_key(&mut parts, |part| part.len());
                if parts.iter().all(|part| part.is_connected()) || !cage.cells.is_connected() {
                    let parts = parts
                        .map(|part| Cage::new(Some(self.solution.digits_in(part).sum()), part));
                    splits.push(Change::Split { cage, parts });
                }
            }
        }
        splits
    }

    /// Every move of a cell to a cage beside it that leaves a connected cage of two cells or more.
    fn moves(&self, draft: &Draft) -> Vec<Change> {
        let mut moves = Vec::new();
        for &to in draft.cages.iter().filter(|it| self.allowed.move_cell && !is_signed(it, draft)) {
            for cell in (to.cells.neighbours() & (draft.variant.cells() - self.moved)).iter() {
                let digit = self.solution.digits()[cell.index()];
                let from = draft.cages.iter().copied().find(|cage| cage.cells.contains(cell));
                let left = from.map(|from| from.cells - CellSet::single(cell));
                if left.is_none_or(|left| left.len() >= 2 && left.is_connected())
                    && from.is_none_or(|from| !is_signed(&from, draft))
                    && !self.solution.digits_in(to.cells).contains(digit)
                {
                    moves.push(Change::Move { cell, digit, from, to });
                }
            }
        }
        moves
    }

    fn givens(&self, draft: &Draft) -> Vec<Change> {
        let blanks =
            (draft.variant.cells() - draft.givens.filled()).iter().filter(|_| self.allowed.given);
        blanks
            .map(|cell| Change::Given { cell, digit: self.solution.digits()[cell.index()] })
            .collect()
    }

    /// Drops the changes that later ones have made needless.
    fn prune(&mut self, draft: &Draft, mut changes: Vec<Change>) -> Vec<Change> {
        for i in (0..changes.len().saturating_sub(1)).rev() {
            let mut fewer = changes.clone();
            fewer.remove(i);
            let mut changed = draft.clone();
            if fewer.iter().all(|change| change.apply(&mut changed))
                && self.survivors(&changed).is_empty()
                && self.prober.search(&changed, 2, Some(COUNT_GUESSES)).status() == Status::Unique
            {
                changes = fewer;
            }
        }
        changes
    }
}

/// Whether a sign compares the total of `cage`. Such a cage keeps its cells, or the sign would say
/// something else.
fn is_signed(cage: &Cage, draft: &Draft) -> bool {
    draft.variant.signs().any(|sign| sign.is_on(cage))
}

/// Whether `rival`, a solution before `change`, is none after it.
fn rules_out(change: Change, rival: &Grid) -> bool {
    match change {
        Change::Given { cell, digit } => rival.get(cell) != Some(digit),
        _ => change.new_cages().any(|cage| !cage.is_filled_by(rival)),
    }
}
