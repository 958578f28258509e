//! Tests of the engine as a whole.

mod corpus;
mod experts;
mod hints;
mod ratings;
mod soundness;

use rand::seq::SliceRandom;

use super::board::{Board, Effect};
use crate::testing::{random_killer, random_solution, random_variant, rng};
use crate::{Cell, Grid, Limits, Puzzle, Status, Strategy, Variant};

fn is_unique(puzzle: &Puzzle) -> bool {
    Strategy::Bitset.solver().solve(puzzle, &Limits::default()).status() == Status::Unique
}

/// A classic puzzle with no given to spare, and its solution.
fn classic(seed: u64) -> (Puzzle, Grid) {
    let rng = &mut rng(seed);
    let solution = random_solution(rng);
    let mut cells: Vec<Cell> = Cell::all().collect();
    cells.shuffle(rng);
    let givens = cells.into_iter().fold(solution, |givens, cell| {
        let mut fewer = givens;
        fewer.set(cell, 0);
        if is_unique(&Puzzle::classic(fewer)) { fewer } else { givens }
    });
    (Puzzle::classic(givens), solution)
}

/// A killer with cages of up to `largest` cells and one solution, and that solution.
fn killer(seed: u64, largest: usize) -> (Puzzle, Grid) {
    let rng = &mut rng(seed);
    loop {
        let solution = random_solution(rng);
        let puzzle = random_killer(rng, &solution, largest);
        if is_unique(&puzzle) {
            return (puzzle, solution);
        }
    }
}

/// The killers of `datasets/hard.csv`, with their solutions.
fn hard() -> impl Iterator<Item = (Puzzle, Grid)> {
    let records = crate::format::read_str(include_str!("../../../datasets/hard.csv")).unwrap();
    records.into_iter().map(|record| (record.puzzle.unwrap(), record.solution.unwrap()))
}

/// A puzzle of `variant` with just enough givens for one solution, and that solution.
fn unique_variant(seed: u64, variant: &Variant, has_cages: bool) -> (Puzzle, Grid) {
    let rng = &mut rng(seed);
    let (mut draft, solution) = random_variant(rng, variant, 4);
    draft.cages.retain(|_| has_cages);
    let mut cells: Vec<Cell> = variant.cells().iter().collect();
    cells.shuffle(rng);
    let mut puzzle = draft.validate().unwrap().with_givens(solution);
    for cell in cells {
        let fewer = puzzle.with_givens(puzzle.givens().only(!crate::CellSet::single(cell)));
        puzzle = if is_unique(&fewer) { fewer } else { puzzle };
    }
    (puzzle, solution)
}

fn agrees(effect: &Effect, solution: &Grid) -> bool {
    match effect {
        Effect::Place(cell, digit) => solution.get(*cell) == Some(*digit),
        Effect::Remove(marks) => {
            marks.iter().all(|(cell, digit)| solution.get(cell) != Some(digit))
        }
        Effect::Impossible => false,
    }
}

fn allows(board: &Board, solution: &Grid) -> bool {
    let keeps = |cell: Cell| board.candidates(cell).contains(solution.digits()[cell.index()]);
    !board.is_broken() && solution.filled().iter().all(keeps)
}
