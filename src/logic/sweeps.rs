//! A second view of a killer's difficulty: how long its cells stay empty for a player who sweeps
//! the grid with the plain techniques alone, again and again.
//!
//! The ladder tells how hard the steps are, and this how many must wait for one another. A sweep
//! builds no patterns, since nothing is explained and every rating of a killer waits for it.

use super::board::{Board, Effect, Marks, Pencilling};
use super::families::regions;
use super::sum::{Origin, Sum};
use crate::CellSet;
use crate::combos::Digits;

/// What a sweep costs besides the empty cells, in whole grids.
const OVERHEAD: f64 = 0.25;
/// A sweep that finds nothing counts as so many.
const STALL: f64 = 3.0;

/// The share of `board` that is still empty, added up over the sweeps that it takes to fill it.
///
/// A sweep that finds nothing takes instead what is new in the first of the `stages` of a solution
/// that has anything new.
pub(super) fn wait(mut board: Board, stages: &[Pencilling]) -> f64 {
    let cages = board.geometry.cages.iter().map(|&cage| Sum::of_cage(cage).on(&board));
    let mut sums: Vec<Sum> = Vec::with_capacity(128);
    sums.extend(cages.chain(regions::plain_sums(&board)));
    let (mut stages, mut seen, mut waits) = (stages.iter(), Marks::default(), 0.0);
    let cells = board.geometry.variant.cells().len() as f64;
    while !board.open().is_empty() && !board.is_broken() && seen != *board.marks() {
        let cost = OVERHEAD + board.open().len() as f64 / cells;
        sums.retain_mut(|sum| {
            if !sum.plus.is_subset(board.open()) {
                *sum = sum.on(&board);
            }
            !sum.plus.is_empty()
        });
        let changes = seen.differences(board.marks());
        seen = *board.marks();
        let mut sweep = Sweep { kept: *board.pencilling(), struck: Marks::default() };
        sweep.sums(&sums, changes.cells(), &board);
        sweep.houses(&changes, &board);
        sweep.apply(&mut board);
        waits += if seen == *board.marks() { STALL * cost } else { cost };
        while seen == *board.marks()
            && let Some(stage) = stages.next()
        {
            board.keep(stage);
        }
    }
    waits
}

/// What one look over the whole grid finds.
struct Sweep {
    kept: Pencilling,
    struck: Marks,
}

impl Sweep {
    /// Combinations, and the digits that they are sure to hold.
    fn sums(&mut self, sums: &[Sum], dirty: CellSet, board: &Board) {
        for sum in sums.iter().filter(|sum| sum.is_group && sum.plus.intersects(dirty)) {
            let (count, available) = (sum.plus.len(), board.candidates_in(sum.plus));
            let is_hidden = !matches!(sum.origin, Origin::Cage(_));
            let (support, certain) = if count == 2 || is_hidden && count > 2 {
                let fillings = sum.fillings(board);
                (fillings.support, fillings.certain())
            } else {
                let sets = sum.sets().iter().filter(|set| set.is_subset(available));
                let [any, all] =
                    sets.fold([Digits::NONE, available], |[any, all], &it| [any | it, all & it]);
                ([any; 9], all)
            };
            sum.plus.iter().zip(support).for_each(|(cell, fit)| self.kept[cell.index()] &= fit);
            if count > 1 && (is_hidden || certain == available) {
                certain
                    .iter()
                    .for_each(|digit| self.struck[digit] |= board.shadow(digit, sum.plus));
            }
        }
    }

    /// Hidden singles and locked candidates, where there are `changes`.
    fn houses(&mut self, changes: &Marks, board: &Board) {
        for digit in board.marks().digits().iter().filter(|&digit| !changes[digit].is_empty()) {
            let houses = board.geometry.variant.houses();
            for house in houses.filter(|house| house.intersects(changes[digit])) {
                let places = board.places(digit) & house;
                match places.first() {
                    Some(cell) if places == CellSet::single(cell) => {
                        self.kept[cell.index()] &= Digits::single(digit);
                    }
                    Some(_) => self.struck[digit] |= board.shadow(digit, house),
                    None => {}
                }
            }
        }
    }

    /// Makes the removals, and fills each cell that keeps one digit.
    fn apply(&self, board: &mut Board) {
        board.keep(&self.kept);
        board.apply(&Effect::Remove(self.struck));
        for cell in board.open().iter() {
            let kept = self.kept[cell.index()];
            if kept.bits().is_power_of_two() {
                board.apply(&Effect::Place(cell, kept.sum() as u8));
            }
        }
    }
}
