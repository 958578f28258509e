//! Dancing links, with the cages and the rule of 45 in the exact cover.
//!
//! As in any sudoku, each cell and each digit of each house is an item, and an option places a
//! digit. A cage's digits are secondary items. Each sum is a path ([`paths`]), which is tied to the
//! cells by a second option for each digit of each cell:
//!
//! | Option | Covers |
//! |---|---|
//! | The digit is in the cell | The cell, the digit in its houses and its cage, and their *choice* |
//! | It is not | Their choice, and their tie in each sum |
//! | A step of a sum puts it there | Their tie in that sum |
//!
//! So a digit that loses its last step in any sum is forced out of its cell, and that takes its
//! steps out of the other sums. A solution is exactly one cover, so counts are exact.

mod geometry;
mod links;
mod paths;
mod plain;
mod sums;
#[cfg(test)]
mod tests;

use geometry::{DigitItems, Geometry, HouseItems};
use links::{Item, Links};
use paths::Paths;
pub(super) use plain::DlxPlain;
use sums::Region;

use super::tally::Tally;
use super::{End, Limits, Outcome, Solver};
use crate::puzzle::Constraint;
use crate::{Cell, Puzzle};

/// The weight that a sum shares out among its cells at the start.
const SUM_WEIGHT: usize = 300;

#[derive(Default)]
pub(super) struct Dlx {
    links: Links,
    paths: Paths,
    /// The last puzzle's geometry, and its regions.
    geometry: Geometry,
    regions: Vec<Region>,
}

impl Solver for Dlx {
    fn name(&self) -> &str {
        "dlx"
    }

    fn solve(&mut self, puzzle: &Puzzle, limits: &Limits) -> Outcome {
        let mut tally = Tally::new(limits);
        let Some(geometry) = Geometry::of(puzzle) else { return Outcome::new(End::Failed) };
        if geometry != self.geometry {
            (self.regions, self.geometry) = (sums::regions(&geometry), geometry);
        }
        self.encode(puzzle);
        let flow = self.links.search_by_halves(&mut tally);
        tally.finish(flow)
    }

    fn supports_variants(&self) -> bool {
        true
    }

    fn supports(&self, constraint: Constraint) -> bool {
        geometry::is_encoded(constraint)
    }
}

impl Dlx {
    /// Replaces what the links hold with the exact cover problem of `puzzle`.
    fn encode(&mut self, puzzle: &Puzzle) {
        let Self { links, paths, geometry, regions } = self;
        links.clear();
        paths.clear();
        let sums = sums::sums(puzzle, geometry, regions);
        let mut candidates = geometry.candidates(puzzle.givens());
        sums::narrow(&mut candidates, &sums, geometry);
        let cells = per_cell(|cell| match geometry.cells.contains(cell) {
            true => links.add_primary(),
            false => links.add_secondary(),
        });
        let houses = HouseItems::add(geometry, links);
        let cages = add_cage_items(puzzle, links);
        for sum in sums {
            paths.add(&sum, |cell| (cells[cell.index()], candidates[cell.index()]), links);
            for cell in sum.cells().iter() {
                links.favour(cells[cell.index()], (SUM_WEIGHT / sum.cells().len()) as u32);
            }
        }
        let mut choices = Vec::new();
        for cell in geometry.cells.iter() {
            for digit in candidates[cell.index()].iter() {
                choices.push((cell, digit, links.add_dependent(cells[cell.index()])));
            }
        }
        links.separate();

        for (cell, digit, choice) in choices {
            links.push(choice);
            links.push(cells[cell.index()]);
            houses.push_placement(cell, digit, links);
            if let Some(cage) = cages[cell.index()] {
                links.push(cage[usize::from(digit - 1)]);
            }
            links.separate();
            links.push(choice);
            paths.ties(cell, digit).iter().for_each(|&tie| links.push(tie));
            links.separate();
        }
        paths.add_options(links);
    }
}

fn per_cell(mut item: impl FnMut(Cell) -> Item) -> [Item; 81] {
    std::array::from_fn(|index| item(Cell::at(index)))
}

/// For each cell, the digits of its cage if that has no sum to keep them apart.
fn add_cage_items(puzzle: &Puzzle, links: &mut Links) -> [Option<DigitItems>; 81] {
    let mut items = [None; 81];
    for cage in puzzle.cages().iter().filter(|cage| cage.sum.is_none()) {
        let digits = [(); 9].map(|()| links.add_secondary());
        cage.cells.iter().for_each(|cell| items[cell.index()] = Some(digits));
    }
    items
}
