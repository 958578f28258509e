//! Killers: lay cages over a solution, then lay them anew wherever a rival solution differs.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::context::{Context, Recipe};
use super::layout::Tiler;
use super::random::{self, Rng};
use super::rivals::Rivals;
use super::{CageSizes, Symmetry};
use crate::{Cage, CellSet, Grid, Puzzle, Status};

/// Changes to a layout before it is given up as ambiguous.
const MOST_CHANGES: usize = 200;
/// The cost of laying some cages, in guesses.
const TILING_COST: u64 = 2;

pub(super) struct Killer {
    givens: Grid,
    tiler: Tiler,
    rivals: Rivals,
}

impl Killer {
    pub(super) fn new(
        rng: &mut Rng,
        solution: Grid,
        sizes: CageSizes,
        symmetry: Symmetry,
        given_count: usize,
    ) -> Self {
        let givens = solution.only(given_cells(rng, symmetry, given_count));
        let tiler = Tiler::new(rng, solution, sizes, symmetry);
        Self { givens, tiler, rivals: Rivals::new(solution, givens.filled()) }
    }

    /// Lays anew the cage of one of `cells`, and a cage or two beside it.
    fn disturb(&self, context: &mut Context, cages: &[Cage], cells: CellSet) -> Option<Vec<Cage>> {
        context.spend(TILING_COST);
        let rng = &mut context.rng;
        let mut region = CellSet::single(random::cell(rng, cells)?);
        for _ in 0..rng.random_range(1..=2) {
            let touched = cages.iter().filter(|cage| cage.cells.intersects(region));
            region = touched.fold(region, |region, cage| region | cage.cells);
            region.insert(random::cell(rng, region.neighbours())?);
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
            let puzzle = Puzzle::new(self.givens, cages.clone()).ok()?;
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
            Some(puzzle) => self.disturb(context, puzzle.cages(), CellSet::ALL),
            None => self.tiler.retile(&mut context.rng, &[], CellSet::NONE),
        };
        self.settle(context, cages?)
    }
}

/// A symmetric set of `count` cells. There must be one.
fn given_cells(rng: &mut Rng, symmetry: Symmetry, count: usize) -> CellSet {
    let mut cells = CellSet::NONE;
    while cells.len() != count {
        let mut orbits = symmetry.orbits();
        orbits.shuffle(rng);
        let fitting =
            |cells: CellSet, orbit| Some(cells | orbit).filter(|more| more.len() <= count);
        cells = orbits
            .iter()
            .fold(CellSet::NONE, |cells, &orbit| fitting(cells, orbit).unwrap_or(cells));
    }
    cells
}
