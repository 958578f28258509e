//! A second view of a killer's difficulty: how long its cells stay empty for a player who goes
//! over the grid with the plain techniques alone, again and again.
//!
//! The ladder tells how hard the steps are, and this how many must wait for one another. A pass
//! builds no patterns, since nothing is explained and every rating of a killer waits for it.

use super::board::{Board, Effect, Marks, Pencilling};
use super::families::regions;
use super::fillings::{Fillings, Slots, slots_of};
use super::geometry::{matching, passing};
use super::sum::{Origin, Sum};
use crate::CellSet;
use crate::puzzle::combos::{Digits, sets_of};

/// The most cells of a hidden cage that are fitted one by one.
const MOST_FITTED: usize = 5;
/// What a pass costs besides the empty cells, in whole grids.
const OVERHEAD: f64 = 0.25;
/// A pass that finds nothing counts as so many.
const STALL: f64 = 3.0;

/// The share of `board` that is still empty, added up over the passes that it takes to fill it.
///
/// A pass that finds nothing takes instead what is new in the first of the `stages` of a solution
/// that has anything new.
pub(super) fn wait(mut board: Board, stages: &[Pencilling]) -> f64 {
    let cages = board.geometry.cages.iter().map(|&cage| Sum::of_cage(cage).on(&board));
    let sums = cages.chain(regions::plain_sums(&board));
    let mut groups: Vec<Group> = sums.map(Group::new).collect();
    let (mut stages, mut seen, mut waits) = (stages.iter(), Marks::default(), 0.0);
    let cells = board.geometry.variant.cells().len() as f64;
    while !board.open().is_empty() && !board.is_broken() && seen != *board.marks() {
        let cost = OVERHEAD + board.open().len() as f64 / cells;
        groups.retain_mut(|group| {
            if !group.sum.plus.is_subset(board.open()) {
                *group = Group::new(group.sum.on(&board));
            }
            !group.sum.plus.is_empty()
        });
        let changes = seen.differences(board.marks());
        seen = *board.marks();
        let mut pass = Pass { kept: *board.pencilling(), struck: Marks::default() };
        groups.chunks_mut(64).for_each(|groups| pass.groups(groups, changes.cells(), &board));
        pass.houses(&changes, &board);
        pass.apply(&mut board);
        waits += if seen == *board.marks() { STALL * cost } else { cost };
        while seen == *board.marks()
            && let Some(stage) = stages.next()
        {
            board.keep(stage);
        }
    }
    waits
}

/// The empty cells of a cage or a hidden cage, and what the last look at them found.
struct Group {
    sum: Sum,
    is_hidden: bool,
    count: usize,
    support: Slots,
    certain: Digits,
}

impl Group {
    fn new(sum: Sum) -> Self {
        let (is_hidden, count) = (!matches!(sum.origin, Origin::Cage(_)), sum.plus.len());
        Self { sum, is_hidden, count, support: Slots::default(), certain: Digits::NONE }
    }

    /// Pairs and small hidden cages are fitted cell by cell. The others just keep their combinations.
    fn look(&mut self, slots: &Slots, available: Digits) {
        let sets = sets_of(self.sum.total as u32, self.count).iter().copied();
        if self.count == 2 || self.is_hidden && (3..=MOST_FITTED).contains(&self.count) {
            if *slots != self.support {
                let fillings = Fillings::of_group(slots, self.count, sets);
                (self.support, self.certain) = (fillings.support, fillings.certain());
            }
        } else {
            let sets = sets.filter(|set| set.is_subset(available));
            let [any, all] =
                sets.fold([Digits::NONE, available], |[any, all], it| [any | it, all & it]);
            (self.support, self.certain) = ([any; 9], all);
        }
    }
}

/// What one look over the whole grid finds.
struct Pass {
    kept: Pencilling,
    struck: Marks,
}

impl Pass {
    /// Combinations, and the digits that they are sure to hold.
    fn groups(&mut self, groups: &mut [Group], dirty: CellSet, board: &Board) {
        for place in passing(groups, &|it: &Group| it.sum.is_group & it.sum.plus.intersects(dirty))
        {
            let group = &mut groups[place];
            let (cells, slots) = (group.sum.plus, slots_of(group.sum.plus, board));
            let available = slots.iter().fold(Digits::NONE, |all, &slot| all | slot);
            group.look(&slots, available);
            if slots != group.support {
                cells
                    .iter()
                    .zip(group.support)
                    .for_each(|(cell, fit)| self.kept[cell.index()] &= fit);
            }
            if group.count > 1 && (group.is_hidden || group.certain == available) {
                for digit in group.certain.iter() {
                    self.struck[digit] |= board.shadow(digit, cells);
                }
            }
        }
    }

    /// Hidden singles and locked candidates, where there are `changes`.
    fn houses(&mut self, changes: &Marks, board: &Board) {
        for digit in board.marks().digits().iter().filter(|&digit| !changes[digit].is_empty()) {
            let houses = board.geometry.variant.house_list();
            for house in matching(houses, |house| {
                house.cells().intersects(changes[digit])
                    & house.cells().intersects(board.places(digit))
            }) {
                let house = house.cells();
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
