//! The datasets are what their README says.

use std::collections::HashSet;

use killer_batch::format::{Record, read_str};
use killer_batch::logic::{Grade, rate};
use killer_batch::solver::BitsetOptions;
use killer_batch::{Limits, Puzzle, Status, Strategy};

use crate::common::Sandbox;
use crate::{dataset, dataset_text};

/// The records of a dataset, as many as its row in the README says.
fn records(name: &str) -> Vec<Record<'static>> {
    let records = read_str(&dataset_text(name)).unwrap();
    let readme = dataset_text("README.md").replace(',', "");
    let row =
        readme.lines().find(|line| line.starts_with('|') && line.contains(&format!("`{name}`")));
    assert!(row.unwrap().contains(&format!("| {} ", records.len())), "{name}");
    records
}

fn puzzle<'a>(record: &'a Record) -> &'a Puzzle {
    record.puzzle.as_ref().unwrap()
}

/// The median of the guesses with every equation derived from the start.
fn median_guesses(records: &[Record]) -> u64 {
    let mut solver =
        BitsetOptions::default().with_eager_equations(true).with_digit_sets(false).solver();
    let mut guesses = Vec::new();
    for record in records {
        let outcome = solver.solve(puzzle(record), &Limits::default());
        assert_eq!((outcome.status(), outcome.solution), (Status::Unique, record.solution));
        guesses.push(outcome.guesses);
    }
    guesses.sort_unstable();
    guesses[guesses.len() / 2]
}

#[test]
fn hard_puzzles_need_search_and_are_independent() {
    let hard = records("hard.csv");
    assert!(hard.len() >= 1000);
    assert_eq!(hard.iter().map(|record| record.solution).collect::<HashSet<_>>().len(), hard.len());
    for puzzle in hard.iter().map(puzzle) {
        assert_eq!((puzzle.givens().filled_count(), puzzle.covered().len()), (0, 81));
        assert!(puzzle.cages().iter().all(|cage| cage.cells.is_connected()));
    }
    let sample: Vec<Record> = hard.into_iter().step_by(10).collect();
    assert!(median_guesses(&sample) >= 100);
    for record in &sample[..3] {
        assert!(rate(puzzle(record)).grade >= Grade::Expert);
    }
}

#[test]
fn the_hardest_need_far_more() {
    assert!(median_guesses(&records("hardest.csv")[..5]) >= 1000);
}

#[test]
fn graded_puzzles_have_their_grades() {
    let killers = Grade::ALL.iter().map(|grade| format!("grades/{grade}.csv"));
    for name in killers.chain(["classic.csv".into()]) {
        for record in records(&name) {
            let grade = rate(puzzle(&record)).grade.name();
            assert_eq!(record.label, grade, "{}", record.id());
            assert!(name.contains(if puzzle(&record).is_classic() { "classic" } else { grade }));
        }
    }
    let (sandbox, grades) = (Sandbox::new(), dataset("grades"));
    sandbox.run(&["check", &grades, "--require", "connected,covered,no-givens"]).exits(0);
    sandbox.run(&["check", &grades, &dataset("classic.csv"), "--duplicates"]).exits(0);
}

#[test]
fn faulty_puzzles_have_their_verdicts_by_two_strategies() {
    for strategy in [Strategy::Bitset, Strategy::Dlx] {
        let mut solver = strategy.solver();
        for record in records("faulty.csv") {
            let solved =
                record.puzzle.as_ref().map(|puzzle| solver.solve(puzzle, &Limits::default()));
            let status = solved.map_or(Status::Invalid, |outcome| outcome.status());
            assert_eq!(record.label, status.name(), "{}", record.id());
        }
    }
}

#[test]
fn puzzles_with_constraints_are_unique_and_have_their_rule() {
    for (name, rule) in
        [("anti-knight", "knight"), ("anti-king", "king"), ("greater-than", "signs")]
    {
        let name = format!("variants/{name}.csv");
        Sandbox::new().run(&["check", &dataset(&name), "--duplicates"]).exits(0);
        for record in records(&name) {
            let constraints = puzzle(&record).variant().constraints();
            assert!(constraints[0].kind().ends_with(rule), "{}", record.id());
        }
    }
}
