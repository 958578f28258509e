//! Killers: lay cages over a solution, then lay them anew wherever a rival solution differs.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::CageSizes;
use super::context::{Context, Recipe};
use super::layout::Tiler;
use super::random::{self, Rng};
use super::rivals::Rivals;
use super::symmetry::Square;
use crate::{Cage, CellSet, Grid, Puzzle, Status, Variant};

/// Changes to a layout before it is given up as ambiguous.
const MOST_CHANGES: usize = 200;
/// The cost of laying some cages, in guesses.
const TILING_COST: u64 = 2;

pub(super) struct Killer {
    variant: Variant,
    givens: Grid,
    tiler: Tiler,
    rivals: Rivals,
}

impl Killer {
    pub(super) fn new(
        rng: &mut Rng,
        variant: Variant,
        solution: Grid,
        sizes: CageSizes,
        square: Square,
        given_count: usize,
    ) -> Self {
        let givens = solution.only(given_cells(rng, square, given_count));
        let tiler = Tiler::new(rng, solution, sizes, square);
        let rivals = Rivals::new(&variant, solution, givens.filled());
        Self { variant, givens, tiler, rivals }
    }

    /// Lays anew the cage of one of `cells`, and a cage or two beside it.
    fn disturb(&self, context: &mut Context, cages: &[Cage], cells: CellSet) -> Option<Vec<Cage>> {
        context.spend(TILING_COST);
        let rng = &mut context.rng;
        let mut region = CellSet::single(random::cell(rng, cells)?);
        for _ in 0..rng.random_range(1..=2) {
            let touched = cages.iter().filter(|cage| cage.cells.intersects(region));
            region = touched.fold(region, |region, cage| region | cage.cells);
            region.insert(random::cell(rng, region.neighbours() & self.variant.cells())?);
        }
        self.tiler.retile(rng, cages, region)
    }

    /// Changes `cages` until they have no rival.
    fn settle(&mut self, context: &mut Context, mut cages: Vec<Cage>) -> Option<Puzzle> {
        for _ in 0..MOST_CHANGES {
            if !context.has_budget() {
                break;
            }
            if let Some(rival) = self.rivals.allowed_by(&cages) {
                cages = self.disturb(context, &cages, rival.cells)?;
                continue;
            }
            let puzzle = self.variant.draft(self.givens, cages.clone()).validate().ok()?;
            let outcome = context.solve(&puzzle);
            match outcome.status() {
                Status::Unique => return Some(puzzle),
                Status::Multiple => self.rivals.learn(&outcome),
                _ => break,
            }
        }
        None
    }
}

impl Recipe for Killer {
    fn make(&mut self, context: &mut Context, from: Option<&Puzzle>) -> Option<Puzzle> {
        let cages = match from {
            Some(puzzle) => self.disturb(context, puzzle.cages(), self.variant.cells()),
            None => self.tiler.retile(&mut context.rng, &[], CellSet::NONE),
        };
        self.settle(context, cages?)
    }
}

/// A symmetric set of `count` cells. There must be one.
fn given_cells(rng: &mut Rng, square: Square, count: usize) -> CellSet {
    let mut cells = CellSet::NONE;
    while cells.len() != count {
        let mut orbits = square.orbits();
        orbits.shuffle(rng);
        let fitting =
            |cells: CellSet, orbit| Some(cells | orbit).filter(|more| more.len() <= count);
        cells = orbits
            .iter()
            .fold(CellSet::NONE, |cells, &orbit| fitting(cells, orbit).unwrap_or(cells));
    }
    cells
}
