//! The slips that a draft may hold, each as the change that undoes it. Nothing here searches.

use std::cmp::Ordering;

use super::Change;
use crate::puzzle::Sign;
use crate::puzzle::combos::sum_range;
use crate::{Cage, CellSet, Draft, Grid};

/// The cells of the grid that no cage lists.
pub(super) fn uncaged(draft: &Draft) -> CellSet {
    draft.cages.iter().fold(draft.variant.cells(), |rest, cage| rest - cage.cells)
}

/// The cells that are listed twice, or lie outside a small grid.
pub(super) fn misplaced(draft: &Draft) -> CellSet {
    let (mut listed, mut misplaced) = (!draft.variant.cells(), CellSet::NONE);
    for cage in &draft.cages {
        misplaced |= (listed & cage.cells) | cage.repeated.into_iter().collect();
        listed |= cage.cells;
    }
    misplaced
}

/// What the sums of a draft leave for the cells that are under no sum.
#[derive(Clone, Copy)]
pub(super) struct Balance {
    /// The grid's total, less the sums.
    rest: i64,
    /// The grid's cells, less those listed under a sum.
    cells: i64,
    greatest_digit: i64,
}

impl Balance {
    pub(super) fn of(draft: &Draft) -> Self {
        let (variant, grid) = (&draft.variant, draft.variant.cells());
        let whole = Self {
            rest: variant.total_of(grid).into(),
            cells: grid.len() as i64,
            greatest_digit: variant.size() as i64,
        };
        draft.cages.iter().fold(whole, |balance, &cage| balance.count(cage, 1))
    }

    fn count(self, cage: Cage, times: i64) -> Self {
        let Some(sum) = cage.sum else { return self };
        let listed = cage.cells.len() as i64 + i64::from(cage.repeated.is_some());
        Self {
            rest: self.rest - times * i64::from(sum),
            cells: self.cells - times * listed,
            ..self
        }
    }

    pub(super) fn after(self, change: Change) -> Self {
        let without = change.old_cages().fold(self, |balance, cage| balance.count(cage, -1));
        change.new_cages().fold(without, |balance, cage| balance.count(cage, 1))
    }

    /// Whether the cells under no sum can make up the rest.
    pub(super) fn is_possible(self) -> bool {
        (self.cells..=self.cells * self.greatest_digit).contains(&self.rest)
    }

    /// Whether the sums make the grid's total, which shows that no single one is mistyped.
    ///
    /// This tells a dropped cell from a wrong sum. Taking the cell's digit off its cage's sum
    /// would also give the true solution, but in a puzzle with a hole that its setter never made.
    pub(super) fn sums_are_right(self) -> bool {
        self.rest == 0
    }
}

/// Every other sum for `cage`.
pub(super) fn of_sum(cage: Cage) -> impl Iterator<Item = Change> {
    let sums = cage.sum.and(sum_range(cage.cells.len())).filter(|_| cage.repeated.is_none());
    let others = sums.into_iter().flatten().filter(move |&sum| Some(sum) != cage.sum);
    others.map(move |sum| Change::Sum { cage, sum })
}

/// Every other digit for each of `givens`.
pub(super) fn of_givens(givens: &Grid) -> impl Iterator<Item = Change> {
    givens.filled().iter().flat_map(move |cell| {
        let from = givens.digits()[cell.index()];
        (1..=9).filter(move |&to| to != from).map(move |to| Change::Digit { cell, from, to })
    })
}

/// Every other sign in the place of `from`.
pub(super) fn of_sign(from: Sign) -> impl Iterator<Item = Change> {
    let all = [Ordering::Less, Ordering::Equal, Ordering::Greater].into_iter();
    let others =
        all.filter_map(move |ordering| from.saying(ordering)).filter(move |&to| to != from);
    others.map(move |to| Change::Sign { from, to })
}

/// Every cell that may have been dropped, doubled, mistyped, or listed with the cage next door.
pub(super) fn of_cells(draft: &Draft) -> Vec<Change> {
    let (uncaged, misplaced) = (uncaged(draft), misplaced(draft));
    let mut slips = Vec::new();
    for &cage in &draft.cages {
        // A slip that leaves a misplaced cell in its place cannot be the only slip.
        let suspects = if misplaced.is_empty() { cage.cells } else { cage.cells & misplaced };
        for wrong in suspects.iter() {
            slips.extend(uncaged.iter().map(|right| Change::Replace { cage, wrong, right }));
        }
        if misplaced.is_empty() {
            slips.extend(uncaged.iter().map(|cell| Change::PutBack { cell, cage }));
            for &from in &draft.cages {
                let beside = (cage.cells.neighbours() & from.cells).iter();
                slips.extend(beside.map(|cell| Change::Transfer { cell, from, to: cage }));
            }
        } else {
            slips.extend(suspects.iter().map(|cell| Change::TakeOut { cell, cage }));
        }
    }
    slips.retain(|slip| slip.new_cages().all(|cage| !cage.cells.is_empty()));
    slips
}

/// Those of `slips` after which every cage is connected; all of them if there are none, since the
/// setter then allows cages in pieces.
pub(super) fn tidiest(draft: &Draft, mut slips: Vec<Change>) -> Vec<Change> {
    let in_pieces = Vec::from_iter(draft.cages.iter().filter(|cage| !cage.cells.is_connected()));
    let is_tidy = |slip: &Change| {
        in_pieces.iter().all(|&&cage| slip.old_cages().any(|old| old == cage))
            && slip.new_cages().all(|cage| cage.cells.is_connected())
    };
    if slips.iter().any(is_tidy) {
        slips.retain(is_tidy);
    }
    slips
}

/// The slips of cells after which the sums can make the grid's total, and the cages are tidiest.
pub(super) fn likely_of_cells(draft: &Draft) -> Vec<Change> {
    let (balance, mut slips) = (Balance::of(draft), of_cells(draft));
    slips.retain(|&slip| balance.after(slip).is_possible());
    tidiest(draft, slips)
}
