//! The part of a model that all puzzles of a variant share: its cells, its houses and its moves.

use super::bands::{BANDS, Band};
use super::list::{List, slots};
use super::moves::Moves;
use super::node::Slot;
use crate::puzzle::Constraint;
use crate::puzzle::combos::Digits;
use crate::solver::bitset::implied;
use crate::{CellSet, Variant};

#[derive(Clone, Default)]
pub(super) struct Geometry {
    /// Without its signs; `None` until the first puzzle comes.
    pub variant: Option<Variant>,
    pub cells: Vec<Slot>,
    pub digits: Digits,
    /// At most 64, with those that the variant only implies.
    pub houses: Vec<CellSet>,
    /// Those of a grid with the plain boxes, which cover its first 27 houses.
    pub bands: &'static [Band],
    /// The houses that are in no band.
    pub lone_houses: Vec<List>,
    /// Those of a jigsaw that fit a list.
    pub leftovers: Vec<[List; 2]>,
    pub moves: Moves,
    /// For each cell, a bit for each of `houses` that holds it.
    houses_of: Vec<u64>,
}

impl Geometry {
    pub(super) fn new(variant: &Variant) -> Self {
        let houses: Vec<CellSet> = implied::houses(variant).collect();
        let mut houses_of = vec![0; 81];
        for (place, house) in houses.iter().enumerate() {
            house.iter().for_each(|cell| houses_of[cell.index()] |= 1 << place);
        }
        let (bands, lone_houses) = if implied::has_plain_boxes(variant) {
            (&BANDS[..], &houses[27..])
        } else {
            (&[][..], &houses[..])
        };
        let mut leftovers =
            if variant.is_jigsaw() { implied::leftovers(variant) } else { Vec::new() };
        leftovers.retain(|[first, _]| (1..=9).contains(&first.len()));
        Self {
            variant: Some(variant.with_signs([])),
            cells: slots(variant.cells()).collect(),
            digits: variant.digits(),
            bands,
            lone_houses: lone_houses.iter().copied().map(List::of).collect(),
            leftovers: leftovers.into_iter().map(|twins| twins.map(List::of)).collect(),
            moves: Moves::new(variant, &houses),
            houses,
            houses_of,
        }
    }

    /// Whether it is the geometry of `variant`.
    pub(super) fn is_of(&self, variant: &Variant) -> bool {
        let is_shared = |constraint: &&Constraint| match constraint {
            Constraint::Apart(_) => true,
            Constraint::Sign(_) => false,
        };
        let shared = variant.constraints().iter().filter(is_shared);
        let is_like = |own: &Variant| own.has_houses_of(variant) && shared.eq(own.constraints());
        self.variant.as_ref().is_some_and(is_like)
    }

    /// For each lone house and each other that shares two cells with it, what the two do not share.
    /// Those hold the same digits, which is how locked candidates are found outside the bands.
    pub(super) fn crossings(&self) -> impl Iterator<Item = [List; 2]> {
        let lone = self.houses.len() - self.lone_houses.len()..self.houses.len();
        lone.flat_map(move |place| {
            let house = self.houses[place];
            let crossing = self.houses[..place].iter().filter(move |&&it| (it & house).len() >= 2);
            crossing.map(move |&other| [List::of(house - other), List::of(other - house)])
        })
    }

    /// A bit for each house that holds all of `cells`.
    pub(super) fn holding_all(&self, cells: CellSet) -> u64 {
        cells.iter().fold(u64::MAX, |houses, cell| houses & self.houses_of[cell.index()])
    }

    /// A bit for each house that holds two of `cells` or more.
    pub(super) fn holding_two(&self, cells: CellSet) -> u64 {
        let (mut once, mut twice) = (0, 0);
        for cell in cells.iter() {
            twice |= once & self.houses_of[cell.index()];
            once |= self.houses_of[cell.index()];
        }
        twice
    }
}
