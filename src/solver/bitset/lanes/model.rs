//! A puzzle's rules, in the form that the filters read.

use std::ops::Range;

use super::geometry::Geometry;
use super::list::{List, cells_in, slots};
use super::node::{NO_SLOT, Node, SLOTS, Slot};
use super::signs::Signs;
use super::sums::{Equation, Pair};
use super::tables::{Group, groups_of};
use crate::puzzle::combos::{Digits, sets_of};
use crate::solver::bitset::rule45::{self, Contradiction, Effort};
use crate::support::bits::bits;
use crate::{CellSet, Puzzle};

/// The shortest equations are kept. Each costs time in every round, and the longest say little.
const MOST_EQUATIONS: usize = 40;

/// A guess can be about a cage with so many cells and digit sets. For others it does not pay.
const CELLS_TO_ASK_ABOUT: usize = 5;
const SETS_TO_ASK_ABOUT: usize = 7;

/// Cells whose digits differ: a cage of the puzzle, or an equation within a house or a cage.
#[derive(Clone)]
pub(super) struct Cage {
    pub cells: List,
    /// The digit sets that make its sum, if it has one.
    pub sets: &'static [Digits],
    /// The same as tables.
    pub groups: Option<&'static [Group]>,
    /// Where a node keeps the digits that it must hold, if a guess can be about it.
    pub slot: Slot,
    /// Its part of [`Model::overlaps`].
    pub overlaps: Range<usize>,
}

/// A house and a cage that share two cells or more.
#[derive(Clone)]
pub(super) struct Overlap {
    /// The first is repeated to make seven, so that the loop over them unrolls.
    pub rest_of_house: [Slot; 7],
    pub rest_of_cage: List<7>,
}

/// What stays the same throughout a search.
#[derive(Clone, Default)]
pub(super) struct Model {
    pub geometry: Geometry,
    pub root: Node,
    /// How many slots a node uses.
    pub slots: usize,
    /// Pairs of sets of cells that hold the same digits.
    pub twins: Vec<[List; 2]>,
    pub cages: Vec<Cage>,
    pub overlaps: Vec<Overlap>,
    pub pairs: Vec<Pair>,
    pub equations: Vec<Equation>,
    pub signs: Signs,
    /// The cells that the equations and the signs read.
    pub bounded: Vec<Slot>,
    /// The cells of each cage, pair and equation, in that order, and then the scopes of the signs.
    pub scopes: Vec<List>,
    /// For each cell, the place in `cages` of its cage, if that has a slot.
    pub cage_of: Vec<Option<u8>>,
}

impl Model {
    /// Starts again with `puzzle`, and the `equations` that follow from it, shortest first.
    /// Signs get equations of their own from `regions`.
    ///
    /// A quick effort does without overlaps and crossings: they save it less than they cost.
    pub(super) fn reset(
        &mut self,
        puzzle: &Puzzle,
        equations: &[rule45::Equation],
        regions: &[CellSet],
        effort: Effort,
    ) -> Result<(), Contradiction> {
        if !self.geometry.is_of(puzzle.variant()) {
            self.geometry = Geometry::new(puzzle.variant());
        }
        self.cages.clear();
        self.overlaps.clear();
        self.pairs.clear();
        self.equations.clear();
        self.root = Node::default();
        self.slots = self.geometry.cells.last().map_or(0, |&last| usize::from(last) + 1);
        for &cell in &self.geometry.cells {
            let given = Digits::single(puzzle.givens().digits()[usize::from(cell)]);
            self.root.set(
                cell,
                self.geometry.digits & if given.is_empty() { Digits::ALL } else { given },
            );
        }
        for cage in puzzle.cages() {
            let sum = rule45::sum_of(cage, puzzle.variant());
            let slot = self.slot_for(cage.cells, sum);
            self.add_cage(cage.cells, sum, slot)?;
        }
        self.signs = Signs::new(puzzle, &puzzle.inequalities(), regions, &mut self.root)?;
        let own_cages = self.cages.len();
        for equation in equations.iter().take(MOST_EQUATIONS) {
            self.add_derived(puzzle, equation)?;
        }
        self.twins.clone_from(&self.geometry.leftovers);
        if effort == Effort::Deep {
            self.twins.extend(self.geometry.crossings());
            self.add_overlaps(own_cages);
        }
        // The small ones are cheap, and what they remove makes the others say more.
        self.cages.sort_by_key(|cage| cage.cells.len());
        self.index();
        Ok(())
    }

    /// A new slot for a cage of the puzzle, if a guess can be about it.
    fn slot_for(&mut self, cells: CellSet, sum: Option<u32>) -> Slot {
        let sets = sum.map_or(0, |sum| sets_of(sum, cells.len()).len());
        if cells.len() < CELLS_TO_ASK_ABOUT || sets < SETS_TO_ASK_ABOUT || self.slots == SLOTS {
            return NO_SLOT;
        }
        self.slots += 1;
        (self.slots - 1) as Slot
    }

    /// Adds `equation` as a cage if its digits must differ, and else as a pair or as it is.
    fn add_derived(
        &mut self,
        puzzle: &Puzzle,
        &rule45::Equation { added, subtracted, total }: &rule45::Equation,
    ) -> Result<(), Contradiction> {
        if subtracted.is_empty() {
            let sum = Some(total as u32);
            let around = puzzle.cages().iter().find(|cage| added.is_subset(cage.cells));
            if around.is_some_and(|cage| (cage.cells, cage.sum) == (added, sum)) {
                return Ok(());
            }
            if around.is_some() || self.geometry.holding_all(added) != 0 {
                return self.add_cage(added, sum, NO_SLOT);
            }
        }
        let opposites = slots(subtracted).map(|cell| 2 * cell + 1);
        let terms: List = slots(added).map(|cell| 2 * cell).chain(opposites).collect();
        match *terms {
            [first, second] => self.pairs.push(Pair::new([first, second], total)),
            _ => self.equations.push(Equation { terms, total: total as i8 }),
        }
        Ok(())
    }

    fn add_cage(
        &mut self,
        cells: CellSet,
        sum: Option<u32>,
        slot: Slot,
    ) -> Result<(), Contradiction> {
        let (list, sets) = (List::of(cells), sum.map_or(&[][..], |sum| sets_of(sum, cells.len())));
        if sum.is_some() && sets.is_empty() {
            return Err(Contradiction);
        }
        if let [cell] = *list {
            self.root.keep(cell, sets.first().copied().unwrap_or(Digits::ALL));
            return Ok(());
        }
        let groups = sum.map(|sum| groups_of(sum, cells.len()));
        self.cages.push(Cage { cells: list, sets, groups, slot, overlaps: 0..0 });
        Ok(())
    }

    /// The first `own_cages` get every overlap, and a derived one only a house that holds all of it.
    fn add_overlaps(&mut self, own_cages: usize) {
        let Self { geometry, cages, overlaps, .. } = self;
        for (place, cage) in cages.iter_mut().enumerate() {
            let cells = cells_in(cage.cells.iter().copied());
            let houses = if place < own_cages {
                geometry.holding_two(cells)
            } else {
                geometry.holding_all(cells)
            };
            let first_overlap = overlaps.len();
            for house in bits(houses).map(|place| geometry.houses[place]) {
                let Some(first) = slots(house - cells).next() else { continue };
                let mut rest_of_house = [first; 7];
                rest_of_house
                    .iter_mut()
                    .zip(slots(house - cells))
                    .for_each(|(to, cell)| *to = cell);
                overlaps.push(Overlap { rest_of_house, rest_of_cage: List::of(cells - house) });
            }
            cage.overlaps = first_overlap..overlaps.len();
        }
    }

    /// Fills in what only repeats the constraints in another form.
    fn index(&mut self) {
        self.cage_of.clear();
        self.cage_of.resize(81, None);
        for (place, cage) in (0..).zip(&self.cages).filter(|(_, cage)| cage.slot != NO_SLOT) {
            cage.cells.iter().for_each(|&cell| self.cage_of[usize::from(cell)] = Some(place));
        }
        self.scopes.clear();
        self.scopes.extend(self.cages.iter().map(|cage| cage.cells));
        self.scopes.extend(self.pairs.iter().map(|pair| List::from_iter(pair.cells)));
        self.scopes.extend(self.equations.iter().map(|equation| List::from_iter(equation.cells())));
        self.scopes.extend(&self.signs.scopes);
        let bounded = self.equations.iter().flat_map(Equation::cells);
        self.bounded.clear();
        self.bounded.extend(slots(cells_in(bounded) | self.signs.cells));
    }
}
