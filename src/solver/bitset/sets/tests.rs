//! What the search by digit sets adds. The tests of every strategy also run it alone.

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::family::Family;
use super::symmetry::Symmetry;
use crate::puzzle::combos::Digits;
use crate::solver::{Backend, BitsetOptions, End};
use crate::testing::{puzzle, random_killer, random_solution, rng};
use crate::{Cell, Draft, Grid, Limits, Puzzle, Status, Strategy};

/// The slowest of many random puzzles for a search cell by cell, each with its verdict.
const STUBBORN: &str = include_str!("stubborn.csv");

fn stubborn() -> impl Iterator<Item = (Puzzle, &'static str)> {
    STUBBORN.lines().skip(1).map(|line| {
        let fields: Vec<&str> = line.split(',').collect();
        (puzzle(fields[1], fields[2]), fields[3])
    })
}

#[test]
fn stubborn_puzzles_are_settled_soon_and_alike_on_every_back_end() {
    let limits = Limits::default().with_max_guesses(50_000);
    let portable = BitsetOptions::default().with_backend(Backend::Portable).unwrap();
    for (puzzle, verdict) in stubborn() {
        let outcome = Strategy::Bitset.solver().solve(&puzzle, &limits);
        assert_eq!(outcome.status().name(), verdict, "{puzzle:?}");
        let mut grids = outcome.solution.iter().chain(&outcome.second_solution);
        assert!(grids.all(|grid| puzzle.is_solved_by(grid)));
        assert!(outcome.solutions == 0 || outcome.solution != outcome.second_solution);
        assert_eq!(portable.solver().solve(&puzzle, &limits), outcome);
    }
}

#[test]
fn a_count_that_is_cut_short_keeps_what_a_run_has_found() {
    let limits = Limits::default().with_max_guesses(4000).with_max_solutions(0);
    for (puzzle, _) in stubborn().filter(|&(_, verdict)| verdict == "multiple").take(2) {
        let outcome = Strategy::Bitset.solver().solve(&puzzle, &limits);
        assert_eq!((outcome.status(), outcome.end), (Status::Multiple, End::GuessLimit));
    }
}

#[test]
fn interchangeable_digits_are_counted_exactly() {
    let (mut rng, all) = (rng(8), Limits::default().with_max_solutions(0));
    let (mut by_sets, mut symmetric) = (BitsetOptions::default().with_sets_only().solver(), 0);
    for round in 0..40 {
        let solution = random_solution(&mut rng);
        let mut draft = Draft::from(random_killer(&mut rng, &solution, 9));
        for cage in draft.cages.iter_mut().filter(|cage| cage.cells.len() < 8) {
            cage.sum = None;
        }
        let free: Digits = (1..=9).sample(&mut rng, 2 + round % 2).into_iter().collect();
        let is_given =
            |cell: &Cell| !free.contains(solution.digits()[cell.index()]) && rng.random_bool(0.85);
        draft.givens = solution.only(Cell::all().filter(is_given).collect());
        let puzzle = draft.validate().unwrap();
        let (outcome, expected) =
            (by_sets.solve(&puzzle, &all), Strategy::Dlx.solver().solve(&puzzle, &all));
        assert_eq!(
            (outcome.solutions, outcome.end),
            (expected.solutions, End::Exhausted),
            "{puzzle:?}"
        );
        assert!(outcome.second_solution.is_none_or(|grid| puzzle.is_solved_by(&grid)));
        symmetric +=
            usize::from(!Symmetry::of(Digits::ALL, puzzle.givens(), puzzle.cages()).is_broken());
    }
    assert!(symmetric >= 25, "{symmetric}");
}

#[test]
fn the_orbits_of_a_symmetry_share_out_every_set() {
    let symmetry =
        Symmetry::of(Digits::ALL, &Grid::EMPTY, &[]).keeping(Digits::from_iter([2, 3, 7]));
    let sets = (0..512).map(Digits::from_bits);
    let orbits: Family = sets.map(|set| symmetry.least_like(set)).collect();
    assert_eq!(orbits.len(), 4 * 7);
    assert_eq!(orbits.iter().map(|set| symmetry.orbit_size(set)).sum::<u64>(), 512);
}
