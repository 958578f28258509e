//! No technique goes against a solution, even where an easier one would have come first.

use std::collections::BTreeSet;

use rand::RngExt;

use super::{agrees, allows, classic, hard, killer, unique_variant};
use crate::logic::board::Board;
use crate::logic::geometry::Geometry;
use crate::logic::ladder::{Changes, Tier, rungs};
use crate::logic::pattern::Deduction;
use crate::logic::rating::Climb;
use crate::logic::{HintKind, Position, Technique, path};
use crate::solver::Deadline;
use crate::testing::{constrained_killers, random_killer, random_solution, rng, variants};
use crate::{Cage, Cell, Grid, Limits, Puzzle};

/// Climbs `puzzle`, and now and then checks every pattern on offer. Returns their techniques.
fn check(puzzle: &Puzzle, solution: &Grid) -> BTreeSet<Technique> {
    let geometry = Geometry::new(puzzle, Deadline::default());
    let start = Board::new(&geometry);
    let mut climb = Climb::new(start.clone());
    let mut seen = BTreeSet::new();
    for round in 0.. {
        let board = &climb.board;
        assert!(allows(board, solution), "{puzzle:?}");
        let (mut found, mut later) = (Vec::new(), board.clone());
        later.fill(&solution.only(Cell::all().skip(round % 5).step_by(5).collect()));
        if round % 12 == 8 || round == 2 && puzzle.variant().size() < 9 {
            rungs(..Tier::Trial).for_each(|rung| Changes::new().look(rung, board, &mut found));
        }
        for Deduction { pattern, effect } in found.iter().step_by(found.len() / 150 + 1) {
            let text = pattern.explain(board, effect).text();
            assert!(agrees(effect, solution), "{text}\n{puzzle:?}");
            assert!(!text.contains("  ") && !text.contains(" ,") && !text.contains(" ."), "{text}");
            // Proofs replay patterns on boards that know less, and on some that know more.
            for other in [&start, &later] {
                assert!(pattern.effect(other).is_none_or(|e| agrees(&e, solution)), "{text}");
            }
            seen.insert(pattern.technique());
        }
        if climb.round().is_none() {
            break;
        }
    }
    seen
}

#[test]
fn every_technique_keeps_the_solution() {
    let killers = (0..12).map(|seed| killer(seed, 3 + seed as usize % 4));
    let puzzles = killers.chain((0..60).map(classic)).chain(hard().take(4));
    let seen: BTreeSet<Technique> =
        puzzles.flat_map(|(puzzle, grid)| check(&puzzle, &grid)).collect();
    let unseen: Vec<_> = Technique::ALL.iter().filter(|t| !seen.contains(t)).collect();
    assert_eq!(unseen, [&Technique::Sign, &Technique::Trial, &Technique::Search]);
}

#[test]
fn missing_cages_and_sums_and_rival_solutions_mislead_no_technique() {
    let rng = &mut rng(7);
    for _ in 0..10 {
        let solution = random_solution(rng);
        let mut cages = random_killer(rng, &solution, 4).cages().to_vec();
        cages.retain(|_| rng.random_range(0..12) > 0);
        for cage in &mut cages {
            *cage = Cage::new(cage.sum.filter(|_| rng.random_range(0..12) > 0), cage.cells);
        }
        let givens = solution.only(Cell::all().filter(|_| rng.random_range(0..10) == 0).collect());
        check(&Puzzle::new(givens, cages).unwrap(), &solution);
    }
}

#[test]
fn no_technique_goes_against_the_solution_of_a_variant() {
    let mut seen = BTreeSet::new();
    for variant in variants() {
        for seed in 0..3 {
            let (puzzle, solution) = unique_variant(seed, &variant, seed > 0);
            seen.extend(check(&puzzle, &solution));
        }
    }
    assert!(seen.len() > 20, "{seen:?}");
}

#[test]
fn no_technique_goes_against_a_solution_under_moves_and_signs() {
    let (rng, mut seen) = (&mut rng(11), BTreeSet::new());
    for (draft, solution) in constrained_killers(rng, 4) {
        let givens = solution.only(Cell::all().filter(|_| rng.random_range(0..7) == 0).collect());
        seen.extend(check(&draft.validate().unwrap().with_givens(givens), &solution));
    }
    assert!(seen.contains(&Technique::Sign) && seen.len() > 15, "{seen:?}");
}

#[test]
fn no_hint_removes_a_true_digit_under_moves_and_signs() {
    let (rng, mut by_signs) = (&mut rng(12), 0);
    for (draft, solution) in constrained_killers(rng, 3) {
        let givens = solution.only(Cell::all().filter(|_| rng.random_range(0..4) == 0).collect());
        let puzzle = draft.validate().unwrap().with_givens(givens);
        let hints = path(&puzzle, &Position::default(), &Limits::default());
        for step in hints.iter().flat_map(|hint| &hint.steps) {
            let is_true = |cell, digit| solution.get(cell) == Some(digit);
            assert!(step.placement.is_none_or(|it| is_true(it.cell, it.digit)), "{}", step.text);
            let mut removed = step.removed.iter();
            assert!(
                removed.all(|it| it.digits.iter().all(|d| !is_true(it.cell, d))),
                "{}",
                step.text
            );
            by_signs += usize::from(step.technique == Technique::Sign);
        }
        let last = hints.last().unwrap().kind;
        assert!(matches!(last, HintKind::Solved | HintKind::Stuck), "{puzzle:?}");
    }
    assert!(by_signs > 5, "{by_signs}");
}
