//! Random grids and choices.

use rand::RngExt;

use crate::puzzle::combos::Digits;
use crate::{Cell, CellSet, Grid};

/// The generator whose stream is the same on every machine.
pub(super) type Rng = rand_pcg::Pcg64Mcg;

/// One of `cells`, unless there is none.
pub(super) fn cell(rng: &mut Rng, cells: CellSet) -> Option<Cell> {
    if cells.is_empty() { None } else { cells.iter().nth(rng.random_range(0..cells.len())) }
}

/// An index drawn in proportion to `weights`, which are not all 0.
pub(super) fn weighted(rng: &mut Rng, weights: &[u32]) -> usize {
    let ticket = rng.random_range(0..weights.iter().sum::<u32>());
    let totals = weights.iter().scan(0, |total, weight| {
        *total += weight;
        Some(*total)
    });
    totals.take_while(|&total| total <= ticket).count()
}

/// A full grid.
pub(super) fn solution(rng: &mut Rng) -> Grid {
    let mut grid = Grid::EMPTY;
    fill(rng, &mut grid, &mut [Digits::NONE; 27], 0);
    grid
}

/// Fills the cells from `index` on; `used` holds the digits of each house.
fn fill(rng: &mut Rng, grid: &mut Grid, used: &mut [Digits; 27], index: usize) -> bool {
    let Some(cell) = Cell::from_index(index) else { return true };
    let houses = cell.houses().map(|house| house.index());
    let mut open = !(used[houses[0]] | used[houses[1]] | used[houses[2]]);
    while let Some(digit) = open.iter().nth(rng.random_range(0..open.len().max(1))) {
        let single = Digits::single(digit);
        open -= single;
        houses.iter().for_each(|&house| used[house] |= single);
        if fill(rng, grid, used, index + 1) {
            grid.set(cell, digit);
            return true;
        }
        houses.iter().for_each(|&house| used[house] -= single);
    }
    false
}
