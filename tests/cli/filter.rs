use crate::common::{Sandbox, column};
use crate::puzzles::{collection, solution, unique};

#[test]
fn only_unique_puzzles_pass_and_rejects_are_no_failure() {
    let ran = Sandbox::new().pipe(&["filter", "-"], collection(14)).exits(0);
    let rows = ran.says("Passed on 8 puzzles").rows();
    assert_eq!(column(&rows, "id"), ["3", "5", "6", "7", "10", "12", "13", "14"]);
    assert_eq!(column(&rows, "solution"), [2, 4, 5, 6, 9, 11, 12, 13].map(solution));
    assert_eq!((&*rows[0]["cages"], &*rows[0]["label"]), ("?:r1c1 r1c2", "killer"));
}

#[test]
fn the_columns_of_every_input_are_kept_and_a_wrong_solution_is_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("b.csv", format!("page,givens,solution\n7,{},{}\n", unique(1), solution(2)));
    let first = format!("givens,seed\n{},42\n", unique(0));
    let rows = sandbox.pipe(&["filter", "-", "b.csv"], first).exits(0).rows();
    assert_eq!([column(&rows, "seed"), column(&rows, "page")], [["42", ""], ["", "7"]]);
    assert_eq!(rows[1]["solution"], solution(1));
}

#[test]
fn the_count_and_the_grade_select() {
    let passed = |flags: &[&str]| {
        let ran = Sandbox::new().pipe(&[&["filter", "-"], flags].concat(), collection(14)).exits(0);
        assert!(ran.stdout.starts_with("id,givens,cages,label,solution\n"));
        ran.rows().len()
    };
    assert_eq!(passed(&["--count", "0"]), 0);
    assert_eq!(passed(&["--count", "3"]), 3);
    assert_eq!(passed(&["--grade", "hard,easy"]), 8);
    assert_eq!(passed(&["--grade", "hard"]), 0);
}

#[test]
fn a_count_that_is_not_reached_and_a_timeout_fail() {
    let ran = Sandbox::new().pipe(&["filter", "-", "--count", "100"], collection(14)).exits(1);
    assert_eq!(ran.says("found only 8, of the 100").rows().len(), 8);
    let hardest = include_str!("../../datasets/hardest.csv");
    Sandbox::new().pipe(&["filter", "-", "--timeout", "1ns"], hardest).exits(1).says("timed out");
}

#[test]
fn a_puzzle_that_the_notation_cannot_hold_is_not_lost_in_silence() {
    let ran = Sandbox::new().pipe(&["filter", "-", "--to", "lines", "-q"], collection(5)).exits(1);
    assert_eq!(ran.says("left out 3").stdout, unique(4) + "\n");
}

#[test]
fn duplicates_go_and_a_grade_that_falls_short_fails() {
    let twice = format!("givens,rating\n{0},5 stars\n{0},none\n", unique(0));
    let flags = ["filter", "-", "--distinct", "--rate", "--grade", "easy", "--each", "2"];
    let ran = Sandbox::new().pipe(&flags, twice).exits(1);
    let rows = ran.says("Rejected 1: 1 duplicate").says("only 1 easy").rows();
    assert_eq!([column(&rows, "rating"), column(&rows, "grade")], [["5 stars"], ["easy"]]);
}

#[test]
fn json_lines_keep_the_types_of_extra_keys() {
    let line = format!("{{\"givens\":\"{}\",\"free\":false,\"day\":7}}\n", unique(0));
    let ran = Sandbox::new().pipe(&["filter", "-", "--to", "jsonl"], line).exits(0);
    assert!(ran.stdout.ends_with("\"free\":false,\"day\":7}\n"), "{}", ran.stdout);
}

#[test]
fn every_answer_is_marked_and_a_blank_is_no_pass() {
    let answers = [solution(0), format!(".{}", &solution(0)[1..]), String::new(), "no idea".into()];
    let rows: String = answers.iter().map(|answer| format!("{},{answer}\n", unique(0))).collect();
    let flags = ["check", "-", "--answers", "reply"];
    let rows =
        Sandbox::new().pipe(&flags, format!("givens,reply\n{rows}")).exits(1).says("25.0%").rows();
    assert_eq!(column(&rows, "mark"), ["right", "wrong", "missing", "unreadable"]);
    assert_eq!(column(&rows, "cells_right"), ["81", "80", "0", "0"]);
}
