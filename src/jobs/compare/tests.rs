use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use serde_json::Value;

use super::*;
use crate::solver::End;
use crate::testing::{random_solution, rng};
use crate::{Cell, Grid, Limits, Outcome, Puzzle, Solver, Strategy};

/// Unique puzzles that any solver finds easy.
fn easy_set(count: usize) -> PuzzleSet {
    let mut rng = rng(9);
    let puzzle = |_| {
        let mut givens = random_solution(&mut rng);
        (0..9).for_each(|index| givens.set(Cell::at(index), 0));
        Puzzle::classic(givens)
    };
    PuzzleSet::new("easy", (0..count).map(puzzle))
}

struct Scripted<F>(F);

impl<F: FnMut(&Puzzle, &Limits) -> Outcome + Send> Solver for Scripted<F> {
    fn name(&self) -> &str {
        "mine"
    }

    fn solve(&mut self, puzzle: &Puzzle, limits: &Limits) -> Outcome {
        self.0(puzzle, limits)
    }
}

fn honest(puzzle: &Puzzle, limits: &Limits) -> Outcome {
    Strategy::Dlx.solver().solve(puzzle, limits)
}

fn against_dlx(
    solve: impl Fn(&Puzzle, &Limits) -> Outcome + Clone + Send + Sync + 'static,
) -> Comparison {
    let entrants = [Strategy::Dlx.into(), Entrant::solver(move || Scripted(solve.clone()))];
    let comparison = Comparison::new(entrants).unwrap().with_runs(2).with_warm_up(Duration::ZERO);
    comparison.with_timeout(Some(Duration::from_secs(100)))
}

fn faults(comparison: &Comparison, set: PuzzleSet) -> Vec<String> {
    comparison.run(&[set]).faults().collect()
}

fn first_set(results: &Results) -> Value {
    serde_json::from_str::<Value>(&results.to_json()).unwrap()["sets"][0].take()
}

#[test]
fn an_honest_solver_is_timed_on_every_puzzle_and_no_decoy() {
    let comparison = against_dlx(honest).with_threads(2).with_sweep(&[2, 1]);
    let results = comparison.run(&[easy_set(70)]);
    assert_eq!(results.faults().next(), None);
    let set = first_set(&results);
    assert_eq!((&set["runs"], &set["strategies"][1]["solved"]), (&2.into(), &70.into()));
    assert_eq!(set["strategies"][1]["sweep"][1]["threads"], 2);
}

#[test]
fn decoys_catch_a_solver_that_stops_at_the_first_solution() {
    let comparison = against_dlx(|puzzle, limits| {
        let outcome = honest(puzzle, &limits.clone().with_max_solutions(1));
        Outcome { end: End::Exhausted, ..outcome }
    });
    let results = comparison.run(&[easy_set(1)]);
    let fault = results.faults().next().unwrap();
    assert!(fault.starts_with("easy: mine was wrong on the decoy "), "{fault}");
    assert_eq!(first_set(&results)["fastest"], "dlx");
    assert_eq!(first_set(&results)["strategies"][1].get("mean_us"), None);
}

#[test]
fn a_disagreement_names_the_puzzle_once_and_who_is_wrong() {
    let set = easy_set(3);
    let second = set.entries[1].puzzle.clone();
    let comparison = against_dlx(move |puzzle, limits| {
        if *puzzle == second { Outcome::new(End::Exhausted) } else { honest(puzzle, limits) }
    });
    let [fault] = &faults(&comparison, set)[..] else { panic!("expected one fault") };
    let start = "easy: mine was wrong on puzzle 2 (line 2): it says unsolvable, but dlx found";
    assert!(fault.starts_with(start), "{fault}");
}

#[test]
fn false_and_repeated_solutions_are_refused() {
    let blank = against_dlx(|puzzle, limits| Outcome {
        solution: Some(Grid::EMPTY),
        ..honest(puzzle, limits)
    });
    assert!(faults(&blank, easy_set(1))[0].ends_with("breaks a rule: r1c1 is blank"));
    let twice = against_dlx(|puzzle, limits| {
        let outcome = honest(puzzle, limits);
        Outcome { solutions: 2, second_solution: outcome.solution, ..outcome }
    });
    assert!(faults(&twice, easy_set(1))[0].ends_with("shows 1 different solutions, not 2"));
}

#[test]
fn a_panic_is_a_crash_and_the_others_go_on() {
    let results = against_dlx(|_, _| panic!("on purpose")).run(&[easy_set(40)]);
    let faults: Vec<_> = results.faults().collect();
    assert_eq!(faults, ["easy: mine crashed on puzzle 1 (line 1): it panicked"]);
    assert_eq!(first_set(&results)["strategies"][0]["solved"], 40);
}

#[test]
fn a_timeout_counts_in_full_is_marked_and_is_not_tried_again() {
    static TRIES: AtomicUsize = AtomicUsize::new(0);
    let set = easy_set(4);
    let first = set.entries[0].puzzle.clone();
    let comparison = against_dlx(move |puzzle, limits| {
        if *puzzle != first {
            return honest(puzzle, limits);
        }
        TRIES.fetch_add(1, Ordering::Relaxed);
        Outcome::new(End::Timeout)
    });
    let table = comparison.run(&[set]).to_string();
    let row = table.lines().find(|line| line.starts_with("mine")).unwrap();
    let cells: Vec<&str> = row.split_whitespace().collect();
    assert_eq!(cells[..5], ["mine", "3", "1", ">25.0", "s"]);
    assert_eq!(TRIES.load(Ordering::Relaxed), 1);
}

#[test]
fn a_cancelled_comparison_keeps_the_turns_that_all_finished() {
    let (set, cancel) = (easy_set(70), Arc::new(AtomicBool::new(false)));
    let (fortieth, flag) = (set.entries[39].puzzle.clone(), cancel.clone());
    let comparison = against_dlx(move |puzzle, limits| {
        flag.fetch_or(*puzzle == fortieth, Ordering::Relaxed);
        honest(puzzle, limits)
    });
    let results = comparison.with_cancel(cancel).run(&[set.clone(), set]);
    assert!(results.interrupted && results.sets.len() == 1);
    let set = first_set(&results);
    // How long the turns are depends on the machine.
    let kept = set["puzzles"].as_u64().unwrap();
    assert!((40 - 32..40).contains(&kept), "{kept}");
    assert_eq!([&set["runs"], &set["strategies"][0]["solved"]], [1, kept]);
}

#[test]
fn variants_parse_and_names_must_differ() {
    let names = |names: &[&str]| Comparison::new(names.iter().map(|name| name.parse().unwrap()));
    assert!(names(&["bitset", "Bitset-portable-no45", "bitset-noweights-eager"]).is_ok());
    assert!(names(&["dlx", "DLX"]).is_err() && names(&[]).is_err());
    for name in ["bitset-", "bitset-fast", "dlx-no45", ""] {
        assert!(name.parse::<Entrant>().is_err(), "{name}");
    }
}

#[test]
fn a_peers_path_keeps_its_backslashes() {
    let words = |command, is_windows| super::entrant::words_of(command, is_windows).unwrap();
    for is_windows in [false, true] {
        assert_eq!(words(r"C:\tools\solver.exe -x", is_windows), [r"C:\tools\solver.exe", "-x"]);
        assert_eq!(words(r#""C:\My tools\x" 'a\b'"#, is_windows), [r"C:\My tools\x", r"a\b"]);
    }
    assert_eq!(words(r"\\host\_x\.\a.exe", true), [r"\\host\_x\.\a.exe"]);
    assert_eq!(words(r"my\ solver a\\b \$c", false), ["my solver", r"a\b", "$c"]);
}
