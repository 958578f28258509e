use std::collections::HashSet;
use std::time::Duration;

use super::{classic, killer, unique_variant};
use crate::logic::{Hint, HintKind, Position, Technique, hint, lesson, path, rate, walkthrough};
use crate::puzzle::combos::Digits;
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
        "Cage fit: r1c1 and r2c1 make a cage of 3. Here r1c1 is not 1, so r1c1 is 2."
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

fn walk(puzzle: &Puzzle, until_singles: bool) -> Vec<Hint> {
    walkthrough(puzzle, &Position::default(), until_singles, &Limits::default())
}

#[test]
fn a_digit_is_announced_once_and_by_the_step_that_places_it() {
    for (puzzle, _) in (1..=4).map(|seed| killer(seed, 5)) {
        for step in walk(&puzzle, false).iter().flat_map(|hint| &hint.steps) {
            let result = step.text.strip_prefix(step.reason.trim_end_matches('.')).unwrap();
            let announces = |(cell, digit): &(Cell, u8)| {
                let ends = [".", ";", " and ", ", and ", ", r"];
                ends.iter().any(|end| result.contains(&format!("{cell} is {digit}{end}")))
            };
            let every = Cell::all().flat_map(|cell| (1..=9).map(move |digit| (cell, digit)));
            let placed = Vec::from_iter(step.placement.map(|it| (it.cell, it.digit)));
            assert_eq!(every.filter(announces).collect::<Vec<_>>(), placed, "{}", step.text);
        }
    }
}

#[test]
fn a_walkthrough_is_the_path_with_its_known_sums_recalled() {
    let mut recalled = 0;
    for (puzzle, solution) in (1..=4).map(|seed| killer(seed, 5)) {
        let mut said = String::new();
        for (short, long) in walk(&puzzle, false).iter().zip(follow(&puzzle, &solution)) {
            assert_eq!(short.position, long.position);
            for step in &short.steps {
                for reminder in step.text.split("As found from ").skip(1) {
                    let (_, equation) = reminder.split_once(", r").unwrap();
                    let equation = equation.split([',', '.']).next().unwrap();
                    assert!(said.contains(equation) || !step.cases.is_empty(), "{}", step.text);
                    recalled += 1;
                }
                said += &step.text;
            }
        }
    }
    assert!(recalled > 0);
}

#[test]
fn a_walkthrough_can_stop_where_the_rest_is_singles() {
    let (puzzle, _) = killer(2, 5);
    let (short, whole) = (walk(&puzzle, true), walk(&puzzle, false));
    let [before @ .., last] = &short[..] else { panic!("no hint") };
    assert_eq!((last.kind, before), (HintKind::Singles, &whole[..before.len()]));
    let is_single =
        |hint: &Hint| hint.steps.iter().all(|it| it.technique <= Technique::NakedSingle);
    assert!(whole[before.len()..].iter().all(is_single) && !is_single(&before[before.len() - 1]));
}

#[test]
fn every_technique_of_a_rating_has_its_lesson() {
    for (puzzle, solution) in [killer(1, 5), killer(2, 5), classic(3)] {
        let rating = rate(&puzzle);
        for &technique in Technique::ALL {
            let Ok(found) = lesson(&puzzle, Some(technique), &Limits::default()) else {
                assert_eq!(rating.techniques.get(technique), 0);
                continue;
            };
            let [step] = &found.hint.steps[..] else { panic!("{}", found.hint) };
            assert_eq!(step.technique, technique);
            for noted in &step.candidates {
                assert_eq!(noted.digits, found.position.candidates(noted.cell));
                assert!(noted.digits.contains(solution.digits()[noted.cell.index()]));
            }
        }
        let hardest = lesson(&puzzle, None, &Limits::default()).unwrap();
        assert_eq!(Some(hardest.hint.steps[0].technique), rating.hardest);
    }
}

#[test]
fn an_unsolvable_puzzle_lights_the_clues_in_conflict() {
    let told = hint_from(&puzzle("", "3:r1c1 r1c2;4:r1c3 r1c4;9:r5c5 r5c6"), "");
    assert_eq!(
        told.conclusion,
        "The puzzle has no solution: no grid fits the 3 cage at r1c1 and the 4 cage at r1c3."
    );
    assert_eq!(told.look_cells, cells("r1c1 r1c2 r1c3 r1c4"));
}
