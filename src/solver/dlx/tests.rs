//! Both exact covers are held to the backtracker.

use std::time::Duration;

use rand::RngExt;
use rand_pcg::Pcg64;

use crate::solver::{End, Limits, Outcome};
use crate::testing::{puzzle, random_killer, random_solution, rng};
use crate::{Cage, Cell, Draft, Grid, Puzzle, Status, Strategy};

const BOTH: [Strategy; 2] = [Strategy::Dlx, Strategy::DlxPlain];

/// A killer with givens, in which some cages are dropped, lose their sum or get a wrong one.
fn rough_killer(rng: &mut Pcg64) -> Option<Puzzle> {
    let solution = random_solution(rng);
    let largest = rng.random_range(2..=9);
    let mut draft = Draft::from(random_killer(rng, &solution, largest));
    for cell in Cell::all().filter(|_| rng.random_bool(0.27)) {
        draft.givens.set(cell, solution.digits()[cell.index()]);
    }
    draft.cages.retain(|_| rng.random_bool(0.8));
    for cage in &mut draft.cages {
        match rng.random_range(0..60) {
            0 => cage.sum = cage.sum.map(|sum| sum + 1),
            1..12 => cage.sum = None,
            _ => {}
        }
    }
    draft.validate().ok()
}

#[test]
fn counts_match_the_backtracker() {
    let (mut rng, mut solvers) = (rng(7), BOTH.map(Strategy::solver));
    let limits = Limits::default().with_max_solutions(300).with_max_guesses(50_000);
    let mut verdicts = Vec::new();
    for puzzle in (0..200).filter_map(|_| rough_killer(&mut rng)) {
        let expected = Strategy::Backtrack.solver().solve(&puzzle, &limits);
        if expected.end == End::GuessLimit {
            continue;
        }
        for dlx in &mut solvers {
            let outcome = dlx.solve(&puzzle, &limits);
            let counted = |outcome: &Outcome| (outcome.solutions, outcome.end);
            assert_eq!(counted(&outcome), counted(&expected), "{puzzle:?}");
            let grids: Vec<_> = outcome.solution.iter().chain(&outcome.second_solution).collect();
            assert!(grids.iter().all(|grid| puzzle.is_solved_by(grid)), "{puzzle:?}");
            assert!(grids.len() < 2 || grids[0] != grids[1]);
        }
        verdicts.push(expected.status());
    }
    for status in [Status::Unique, Status::Multiple, Status::Unsolvable] {
        assert!(verdicts.iter().filter(|&&verdict| verdict == status).count() >= 10);
    }
}

#[test]
fn nine_cages_of_nine_cells_are_solved() {
    let row = |row: usize| (0..9).map(|column| Cell::at(row * 9 + column)).collect();
    let cages = (0..9).map(|index| Cage::new(Some(45), row(index))).collect();
    let puzzle = Puzzle::new(Grid::EMPTY, cages).unwrap();
    for mut dlx in BOTH.map(Strategy::solver) {
        let outcome = dlx.solve(&puzzle, &Limits::default());
        assert_eq!(outcome.status(), Status::Multiple);
        assert!(puzzle.is_solved_by(&outcome.solution.unwrap()));
    }
}

#[test]
fn clashing_givens_have_no_solution() {
    for mut dlx in BOTH.map(Strategy::solver) {
        for (givens, cages) in [("55", ""), ("...4.....4", "?:r1c4 r2c1"), ("9", "5:r1c1 r1c2")] {
            let outcome = dlx.solve(&puzzle(givens, cages), &Limits::default());
            assert_eq!(outcome.status(), Status::Unsolvable, "{givens} {cages}");
        }
    }
}

#[test]
fn a_search_that_was_cut_short_leaves_nothing_behind() {
    let mut rng = rng(3);
    let solution = random_solution(&mut rng);
    let killer = random_killer(&mut rng, &solution, 4);
    for mut dlx in BOTH.map(Strategy::solver) {
        let first = dlx.solve(&killer, &Limits::default());
        let all = Limits::default().with_max_solutions(0).with_timeout(Duration::from_millis(5));
        assert_eq!(dlx.solve(&puzzle("", ""), &all).end, End::Timeout);
        assert_eq!(dlx.solve(&killer, &Limits::default()), first);
    }
}

#[test]
fn the_rule_of_45_spares_most_guesses() {
    let mut rng = rng(5);
    let mut guesses = [0; 2];
    for _ in 0..10 {
        let solution = random_solution(&mut rng);
        let killer = random_killer(&mut rng, &solution, 4);
        for (guesses, strategy) in guesses.iter_mut().zip(BOTH) {
            *guesses += strategy.solver().solve(&killer, &Limits::default()).guesses;
        }
    }
    assert!(20 * guesses[0] < guesses[1], "{guesses:?}");
}
