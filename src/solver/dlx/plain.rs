//! `dlx-plain`: the cages in the exact cover, and the textbook search.
//!
//! Each digit of each house is an item. The cells are covered in one of three ways:
//!
//! - A cage with few fillings is one item, with an option for each filling.
//! - In a cage with a sum and many fillings (nine cells have 362,880), each cell is an item with an
//!   option for each digit, which also covers that digit of the cage. The cage has an option for
//!   each digit set that makes its sum, which covers the cage's digits that are *not* in the set.
//! - A cage without a sum only needs its digits to be secondary items, and a cell outside any cage
//!   needs nothing more.
//!
//! Either way a solution is exactly one cover, so counts are exact.

use super::geometry::{self as geometry, DigitItems, Geometry, HouseItems};
use super::links::{Item, Links};
use crate::puzzle::Constraint;
use crate::puzzle::combos::{Digits, sets_of};
use crate::solver::tally::Tally;
use crate::solver::{End, Limits, Outcome, Solver};
use crate::{Cage, Cell, CellSet, Puzzle};

/// A cage with more fillings than this is covered cell by cell. Whole fillings prune more and cost
/// more to unlink: on newspaper killers, 0 and 300 both take two to three times as long.
const MOST_FILLINGS: usize = 48;

#[derive(Default)]
pub(in crate::solver) struct DlxPlain {
    links: Links,
}

impl Solver for DlxPlain {
    fn name(&self) -> &str {
        "dlx-plain"
    }

    fn solve(&mut self, puzzle: &Puzzle, limits: &Limits) -> Outcome {
        let mut tally = Tally::new(limits);
        let Some(geometry) = Geometry::of(puzzle) else { return Outcome::new(End::Failed) };
        Encoder::encode(puzzle, &geometry, &mut self.links);
        let flow = self.links.search(0, &mut tally);
        tally.finish(flow)
    }

    fn supports_variants(&self) -> bool {
        true
    }

    fn supports(&self, constraint: Constraint) -> bool {
        geometry::is_encoded(constraint)
    }
}

/// The items that stand for a part of the grid.
enum Piece {
    /// A cage that is filled in one step.
    Whole { item: Item, cells: CellSet, sets: &'static [Digits] },
    /// A cell, with the digits that it may hold and those of its cage.
    Cell { item: Item, cell: Cell, allowed: Digits, cage: Option<DigitItems> },
    /// The choice of a digit set, for a cage that is filled cell by cell.
    Set { item: Item, sets: &'static [Digits], cage: DigitItems },
}

struct Encoder<'a> {
    links: &'a mut Links,
    houses: HouseItems,
    candidates: [Digits; 81],
}

impl<'a> Encoder<'a> {
    /// Replaces what `links` holds with the exact cover problem of `puzzle`.
    fn encode(puzzle: &Puzzle, geometry: &Geometry, links: &'a mut Links) {
        links.clear();
        let mut parts = Vec::with_capacity(128);
        for cage in puzzle.cages() {
            add_cage_items(cage, links, &mut parts);
        }
        add_cell_items(geometry.cells - puzzle.covered(), Digits::ALL, None, links, &mut parts);
        let houses = HouseItems::add(geometry, links);
        links.separate();

        let mut encoder = Self { links, houses, candidates: geometry.candidates(puzzle.givens()) };
        for part in parts {
            encoder.add_options(part);
        }
    }

    fn add_options(&mut self, part: Piece) {
        match part {
            Piece::Whole { item, cells, sets } => {
                for &set in sets {
                    self.add_fillings(item, cells, set, &mut Vec::with_capacity(9));
                }
            }
            Piece::Cell { item, cell, allowed, cage } => {
                for digit in (allowed & self.candidates[cell.index()]).iter() {
                    self.links.push(item);
                    self.houses.push_placement(cell, digit, self.links);
                    if let Some(cage) = cage {
                        self.links.push(cage[usize::from(digit - 1)]);
                    }
                    self.links.separate();
                }
            }
            Piece::Set { item, sets, cage } => {
                for &set in sets {
                    self.links.push(item);
                    for absent in (!set).iter() {
                        self.links.push(cage[usize::from(absent - 1)]);
                    }
                    self.links.separate();
                }
            }
        }
    }

    /// Adds an option for each way to go on from `placed` by putting `digits` in `cells`.
    fn add_fillings(
        &mut self,
        item: Item,
        cells: CellSet,
        digits: Digits,
        placed: &mut Vec<(Cell, u8)>,
    ) {
        let Some(cell) = cells.first() else {
            self.links.push(item);
            for &(cell, digit) in placed.iter() {
                self.houses.push_placement(cell, digit, self.links);
            }
            return self.links.separate();
        };
        let other_cells = cells - CellSet::single(cell);
        for digit in (digits & self.candidates[cell.index()]).iter() {
            placed.push((cell, digit));
            self.add_fillings(item, other_cells, digits - Digits::single(digit), placed);
            placed.pop();
        }
    }
}

fn add_cage_items(cage: &Cage, links: &mut Links, parts: &mut Vec<Piece>) {
    let (cells, size) = (cage.cells, cage.cells.len());
    let Some(sum) = cage.sum else {
        let digits = [(); 9].map(|()| links.add_secondary());
        return add_cell_items(cells, Digits::ALL, Some(digits), links, parts);
    };
    let (item, sets) = (links.add_primary(), sets_of(sum, size));
    if sets.len() * (1..=size).product::<usize>() <= MOST_FILLINGS {
        return parts.push(Piece::Whole { item, cells, sets });
    }
    let digits = [(); 9].map(|()| links.add_primary());
    parts.push(Piece::Set { item, sets, cage: digits });
    let allowed = sets.iter().fold(Digits::NONE, |allowed, &set| allowed | set);
    add_cell_items(cells, allowed, Some(digits), links, parts);
}

fn add_cell_items(
    cells: CellSet,
    allowed: Digits,
    cage: Option<DigitItems>,
    links: &mut Links,
    parts: &mut Vec<Piece>,
) {
    let part = |cell| Piece::Cell { item: links.add_primary(), cell, allowed, cage };
    parts.extend(cells.iter().map(part));
}
