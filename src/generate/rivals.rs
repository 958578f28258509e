//! Other grids that a layout must rule out. Testing a known one is far cheaper than a search.

use crate::{Cage, Cell, CellSet, Grid, Outcome, Variant};

/// A full grid other than the solution.
pub(super) struct Rival {
    grid: Grid,
    /// Where it differs from the solution.
    pub(super) cells: CellSet,
}

/// The known rivals of one solution that keep its givens.
pub(super) struct Rivals {
    solution: Grid,
    givens: CellSet,
    known: Vec<Rival>,
}

impl Rivals {
    /// Starts with the commonest rivals: those in which two lines of a band trade some digits.
    pub(super) fn new(variant: &Variant, solution: Grid, givens: CellSet) -> Self {
        let mut rivals = Self { solution, givens, known: Vec::new() };
        let size = variant.size();
        for (along, across) in [(1, 9), (9, 1)] {
            for first in 0..size {
                let end = if variant.is_plain() { first / 3 * 3 + 3 } else { size };
                for second in first + 1..end {
                    let line = |line: usize| -> [Cell; 9] {
                        std::array::from_fn(|i| Cell::at(line * across + i * along))
                    };
                    rivals.add_trades(&line(first)[..size], &line(second)[..size]);
                }
            }
        }
        // A trade keeps the lines, but may break any other house of a variant.
        rivals.known.retain(|rival| variant.is_plain() || variant.is_filled_by(&rival.grid));
        rivals
    }

    /// Trading the digits at one place of two lines repeats a digit in the first, which forces a
    /// trade at that digit's place, and so on until the cycle closes.
    fn add_trades(&mut self, first: &[Cell], second: &[Cell]) {
        let solution = self.solution;
        let digit = |cell: Cell| solution.digits()[cell.index()];
        let mut places = [0; 10];
        for (place, &cell) in first.iter().enumerate() {
            places[usize::from(digit(cell))] = place;
        }
        let mut traded = [false; 9];
        for start in 0..first.len() {
            let (mut grid, mut place) = (solution, start);
            while !std::mem::replace(&mut traded[place], true) {
                grid.set(first[place], digit(second[place]));
                grid.set(second[place], digit(first[place]));
                place = places[usize::from(digit(second[place]))];
            }
            self.add(grid);
        }
    }

    fn add(&mut self, grid: Grid) {
        let cells = grid.differences(&self.solution);
        if !cells.is_empty() && !cells.intersects(self.givens) {
            self.known.push(Rival { grid, cells });
        }
    }

    /// Adds the rivals that a search found.
    pub(super) fn learn(&mut self, outcome: &Outcome) {
        [outcome.solution, outcome.second_solution]
            .into_iter()
            .flatten()
            .for_each(|grid| self.add(grid));
    }

    /// A known rival that fits `cages`.
    pub(super) fn allowed_by(&self, cages: &[Cage]) -> Option<&Rival> {
        self.known.iter().rev().find(|rival| {
            let mut touched = cages.iter().filter(|cage| cage.cells.intersects(rival.cells));
            touched.all(|cage| cage.is_filled_by(&rival.grid))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Puzzle;
    use crate::testing::{random_solution, rng};

    #[test]
    fn every_trade_makes_another_valid_grid() {
        let rivals = Rivals::new(&Variant::PLAIN, random_solution(&mut rng(3)), CellSet::NONE);
        assert!(rivals.known.len() >= 18);
        for rival in rivals.known {
            assert!(
                rival.cells.len() >= 4 && Puzzle::classic(Grid::EMPTY).is_solved_by(&rival.grid)
            );
        }
    }
}
