//! The slips that a file's own solution shows.

use super::slips::{self, Balance};
use super::{Change, changed};
use crate::{Cage, Draft, Grid};

/// A stated solution that disagrees with more clues than this belongs to another puzzle.
const MOST_SLIPS: usize = 3;

/// The few cells, sums, givens or signs that must change for `stated` to solve `draft`; `None` if there
/// are more, or if it leaves open which.
pub(super) fn slips_shown(draft: &Draft, stated: &Grid) -> Option<Vec<Change>> {
    let mut changes = Vec::new();
    let mut mended = draft.clone();
    while changes.len() < MOST_SLIPS
        && let [slip, others @ ..] = &cell_slips_shown(&mended, stated)[..]
    {
        if others.iter().any(|other| other.cells().intersects(slip.cells())) {
            return None;
        }
        slip.apply(&mut mended);
        changes.push(*slip);
    }
    // In a puzzle with holes, a cage that is short of a digit may lack a cell or have a wrong sum.
    let may_lack_a_cell = !changes.is_empty() || Balance::of(draft).sums_are_right();
    if may_lack_a_cell && !slips::uncaged(&mended).is_empty() {
        return None;
    }

    let total =
        |cage: &Cage| cage.cells.iter().filter_map(|cell| stated.get(cell)).map(u32::from).sum();
    changes.extend(mended.cages.iter().filter_map(|&cage| {
        let sum = total(&cage);
        (cage.sum? != sum).then_some(Change::Sum { cage, sum })
    }));
    let wrong_givens = draft.givens.filled() & draft.givens.differences(stated);
    changes.extend(wrong_givens.iter().filter_map(|cell| {
        Some(Change::Digit { cell, from: draft.givens.get(cell)?, to: stated.get(cell)? })
    }));
    let wrong_signs = draft.variant.signs().filter(|sign| !sign.holds(&mended.cages, stated));
    changes.extend(
        wrong_signs.filter_map(|from| {
            Some(Change::Sign { from, to: from.true_of(&mended.cages, stated)? })
        }),
    );
    let solves = changed(draft, &changes).validate().is_ok_and(|it| it.is_solved_by(stated));
    (solves && changes.len() <= MOST_SLIPS).then_some(changes)
}

/// The slips of cells after which `stated` fills the cages that they touch.
fn cell_slips_shown(draft: &Draft, stated: &Grid) -> Vec<Change> {
    let mut slips = slips::of_cells(draft);
    let is_each_cell_in_place = slips::misplaced(draft).is_empty();
    if !Balance::of(draft).sums_are_right() {
        // A wrong sum is not blamed on some far cell that happens to hold the missing amount.
        slips = slips::tidiest(draft, slips);
    } else if is_each_cell_in_place {
        // The sums are those of cages that cover the grid, where a mistyped cell is in two.
        slips.retain(|slip| !matches!(slip, Change::Replace { .. }));
    }
    let is_filled = |cage: Cage| cage.is_filled_by(stated);
    slips.retain(|slip| {
        // A cell that is in two cages may fill both.
        let is_needless = is_each_cell_in_place && slip.old_cages().all(is_filled);
        !is_needless && slip.new_cages().all(is_filled)
    });
    slips::tidiest(draft, slips)
}
