use std::collections::HashSet;
use std::time::Duration;

use super::{classic, killer, unique_variant};
use crate::combos::Digits;
use crate::logic::{Hint, HintKind, Position, Technique, hint, path, rate};
use crate::testing::{cells, puzzle, variants};
use crate::{Cell, CellSet, Grid, Limits, Puzzle};

const FRAGMENT: &str = "3:r1c1 r1c2;24:r2c1 r2c2 r3c1;12:r2c3 r3c2 r3c3;15:r1c3 r1c4";

/// The hint from a position whose first cells are `start`, one word each.
fn hint_from(puzzle: &Puzzle, start: &str) -> Hint {
    let blanks = " .".repeat(81 - start.split_whitespace().count());
    hint(puzzle, &format!("{start}{blanks}").parse().unwrap(), &Limits::default())
}

/// Follows the whole path, checking each step against `solution`.
fn follow(puzzle: &Puzzle, solution: &Grid) -> Vec<Hint> {
    let hints = path(puzzle, &Position::default(), &Limits::default());
    let mut removals = HashSet::new();
    for step in hints.iter().flat_map(|hint| &hint.steps) {
        for removal in &step.removed {
            assert!(
                !removal.digits.contains(solution.digits()[removal.cell.index()]),
                "{}",
                step.text
            );
            assert!(removal.digits.iter().all(|digit| removals.insert((removal.cell, digit))));
        }
    }
    let last = hints.last().unwrap();
    assert_eq!((last.kind, last.position.digits()), (HintKind::Solved, solution));
    hints
}

#[test]
fn a_fragment_gives_what_is_forced_and_then_says_that_it_is_stuck() {
    let hints = path(&puzzle("", FRAGMENT), &Position::default(), &Limits::default());
    assert_eq!(hints[0].look, "Look at box 1.");
    assert_eq!(
        hints[0].steps[0].text,
        "The cages inside box 1 total 39 (3 + 24 + 12), and the box totals 45, so r1c3 is 6."
    );
    assert_eq!(
        hints[1].to_string(),
        "Cage remainder: The 15 cage at r1c3 already has 6, so r1c4 is 9."
    );
    assert_eq!(hints.iter().map(|hint| hint.kind).collect::<Vec<_>>()[2..], [HintKind::Stuck]);
}

#[test]
fn a_hint_leaves_out_steps_that_lead_nowhere() {
    let puzzle = puzzle("........1", "3:r1c1 r2c1;17:r9c8 r9c9;4:r5c5 r5c6");
    let hint = hint_from(&puzzle, "");
    assert_eq!(
        hint.to_string(),
        "Cage combinations: The 3 cage at r1c1 can only be 1+2, so each cell is 1 or 2.\n\
         Naked single: r1c1 has one candidate left, so r1c1 is 2."
    );
}

#[test]
fn hints_taken_one_by_one_as_text_follow_the_path() {
    for (puzzle, solution) in [killer(1, 3), killer(2, 5), classic(1), classic(2)] {
        let mut position = Position::default();
        for expected in follow(&puzzle, &solution) {
            let next = hint(&puzzle, &position, &Limits::default());
            assert_eq!(next, expected);
            position = next.position.to_string().parse().unwrap();
        }
    }
}

#[test]
fn a_trial_is_named_as_one_and_shows_what_breaks() {
    let needs_trial = |(puzzle, _): &(Puzzle, Grid)| rate(puzzle).hardest == Some(Technique::Trial);
    let (puzzle, solution) = (0..).map(classic).find(needs_trial).unwrap();
    let hints = follow(&puzzle, &solution);
    let mut steps = hints.iter().flat_map(|hint| &hint.steps);
    let trial = &steps.find(|step| step.technique == Technique::Trial).unwrap().text;
    assert!(trial.contains("here is a trial"), "{trial}");
    assert!(trial.contains("has no place for") || trial.contains("has no candidate"), "{trial}");
}

#[test]
fn a_wrong_digit_or_a_lost_candidate_comes_first() {
    let (puzzle, solution) = killer(3, 4);
    let (cell, limits) = (Cell::at(40), Limits::default());
    let right = solution.digits()[40];

    let mut digits = Grid::EMPTY;
    digits.set(cell, right % 9 + 1);
    let told = hint(&puzzle, &digits.into(), &limits);
    assert_eq!((told.kind, told.mistakes), (HintKind::Mistake, CellSet::single(cell)));
    assert_eq!(told.position, Position::default());

    let mut position = Position::default();
    position.set_candidates(cell, !Digits::single(right));
    let told = hint(&puzzle, &position, &limits);
    assert_eq!((told.kind, told.mistakes), (HintKind::Mistake, CellSet::single(cell)));
    assert_eq!(told.position, Position::default());
}

#[test]
fn among_many_solutions_only_what_none_allows_is_a_mistake() {
    let fragment = puzzle("", FRAGMENT);
    assert_eq!(hint_from(&fragment, "2").kind, HintKind::Digit);
    assert_eq!(hint_from(&fragment, "[2]").kind, HintKind::Digit);
    assert_eq!(hint_from(&fragment, "2 . 7").conclusion, "The 7 in r1c3 is wrong.");
    assert_eq!(hint_from(&fragment, ". . [7]").mistakes, cells("r1c3"));
    assert_eq!(
        hint_from(&fragment, "1 1").conclusion,
        "No solution has 1 in r1c1 and 1 in r1c2 together."
    );
    let overwritten = hint_from(&puzzle("5", ""), "4");
    assert_eq!(overwritten.conclusion, "The 4 in r1c1 is wrong: the puzzle gives 5 there.");
}

#[test]
fn an_unsolvable_puzzle_and_a_spent_timeout_are_told_as_such() {
    assert_eq!(hint_from(&puzzle("11", ""), "").kind, HintKind::Unsolvable);
    let limits = Limits::default().with_timeout(Duration::ZERO);
    assert_eq!(hint(&classic(1).0, &Position::default(), &limits).kind, HintKind::Timeout);
}

#[test]
fn no_hint_for_a_variant_removes_a_true_digit_or_names_one_that_the_grid_lacks() {
    for (seed, variant) in (10..).zip(variants()) {
        for has_cages in [true, false] {
            let (puzzle, solution) = unique_variant(seed, &variant, has_cages);
            let hints = follow(&puzzle, &solution);
            let text: String = hints.iter().map(Hint::to_string).collect();
            assert!(
                variant.size() == 9 || !text.contains("+9") && !text.contains("or 9"),
                "{text}"
            );
            let end = hints.last().unwrap().position.to_string();
            assert_eq!(end, variant.grid_text(&solution));
        }
    }
}

#[test]
fn the_rule_of_45_is_that_of_21_on_a_6x6_and_holds_on_a_diagonal() {
    let first = |cages| hint(&puzzle("", cages), &Position::default(), &Limits::default());
    assert_eq!(
        first("6x6;7:r1c1 r1c2;9:r2c1 r2c2 r2c3").steps[0].text,
        "The cages inside box 1 total 16 (7 + 9), and the box totals 21, so r1c3 is 5."
    );
    assert_eq!(
        first("6x6;diagonals;7:r1c1 r2c2;9:r3c3 r4c4 r5c5").look,
        "Look at the falling diagonal."
    );
}

#[test]
fn a_position_on_a_small_grid_has_its_cells_and_its_digits() {
    let puzzle = puzzle("", "4x4;3:r1c1 r1c2");
    let position = |text: &str| Position::parse_for(text, puzzle.variant());
    assert!(position(&".".repeat(81)).unwrap_err().to_string().contains("this grid has 16"));
    let found = hint(&puzzle, &position("...............7").unwrap(), &Limits::default());
    assert_eq!(found.conclusion, "The 7 in r4c4 is wrong: the digits run from 1 to 4.");
    assert_eq!(found.position.to_string(), ".".repeat(16));
}
