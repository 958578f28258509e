use std::io::{BufRead, BufReader};

use crate::common::{Sandbox, column};
use crate::{dataset, dataset_text};

#[test]
fn good_puzzles_pass_in_silence() {
    let ran = Sandbox::new().run(&["check", &dataset("grades/easy.csv")]).exits(0);
    assert_eq!((&*ran.stdout, &*ran.stderr), ("", "50 puzzles passed\n"));
}

#[test]
fn each_failure_is_one_line_with_its_place_and_reason() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", "id,cages\n\"a\nb\",3:r1c1 r1c2\nc,71:r1c1 r1c2\n");
    let ran = sandbox.run(&["check", "in.csv"]).exits(1);
    let ran = ran.says("2 of 2 puzzles failed: 1 invalid, 1 multiple");
    let lines: Vec<&str> = ran.stdout.lines().collect();
    assert_eq!(lines.len(), 2);
    assert!(
        lines[0].starts_with(r"in.csv:2: a\nb: multiple: at least 2 solutions; two differ at r")
    );
    assert!(lines[1].starts_with("in.csv:4: c: invalid: cage 71:r1c1 r1c2 cannot have that sum"));
}

#[test]
fn a_wrong_or_unreadable_solution_fails() {
    let good = &crate::common::rows(&dataset_text("grades/easy.csv"))[..2];
    let (cages, other) = (&good[0]["cages"], &good[1]["solution"]);
    let input = format!("cages,solution\n{cages},{other}\n{cages},123\n{cages},\n");
    let rows = Sandbox::new().pipe(&["check", "-", "--csv"], input).exits(1).rows();
    assert_eq!(column(&rows, "problem"), ["wrong-solution"; 2]);
}

#[test]
fn a_disguise_is_found_across_files() {
    let givens = &crate::common::rows(&dataset_text("classic.csv"))[3]["givens"];
    let relabelled = givens.replace('1', "x").replace('2', "1").replace('x', "2");
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", dataset_text("classic.csv"));
    sandbox.write("b.txt", format!("{}{}\n", &relabelled[27..], &relabelled[..27]));
    sandbox.run(&["check", "a.csv", "b.txt"]).exits(0);
    let ran = sandbox.run(&["check", "a.csv", "b.txt", "--duplicates"]).exits(1);
    assert_eq!(ran.stdout, "b.txt:1: 1: duplicate: the same puzzle as s21-easy-4 (a.csv:5)\n");
}

#[test]
fn house_rules_and_needless_givens_are_checked_when_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.run(&["generate", "--seed", "1", "--givens", "30", "-o", "in.csv"]).exits(0);
    sandbox.run(&["check", "in.csv", "--require", "connected,covered"]).exits(0);
    let ran = sandbox.run(&["check", "in.csv", "--require", "no-givens", "--minimal", "--csv"]);
    assert_eq!(column(&ran.exits(1).rows(), "problem"), ["has-givens", "not-minimal"]);
    sandbox.run(&["generate", "--seed", "1", "--classic", "-n", "5", "-o", "in.csv"]).exits(0);
    sandbox.run(&["check", "in.csv", "--minimal"]).exits(0);
}

#[test]
fn uniqueness_is_never_left_open() {
    Sandbox::new().pipe(&["check", "-", "--max-solutions", "1"], ".".repeat(81)).exits(2);
}

#[test]
fn a_closed_pipe_does_not_open_the_gate() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", (".".repeat(81) + "\n").repeat(20_000));
    let mut child = sandbox.command(&["check", "in.txt"]).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn failures_are_listed_as_json_lines_and_as_annotations() {
    let sandbox = Sandbox::new();
    sandbox.write("a,b.csv", "id,cages\n\"5%\n::stop\",71:r1c1 r1c2\n");
    let message = "cage 71:r1c1 r1c2 cannot have that sum; the sum of 2 cells is 3 to 17";
    let annotation = sandbox.words("check a,b.csv --to github").exits(1).stdout;
    assert_eq!(
        annotation,
        format!("::error file=a%2Cb.csv,line=2::5%25%0A::stop: invalid: {message}\n")
    );
    for _ in 0..2 {
        sandbox.words("check a,b.csv -o list.jsonl").exits(1);
    }
    let row: serde_json::Value = serde_json::from_str(&sandbox.read("list.jsonl")).unwrap();
    let expected = serde_json::json!({
        "id": "5%\n::stop", "file": "a,b.csv", "line": 2, "problem": "invalid", "message": message
    });
    assert_eq!(row, expected);
}

#[test]
fn a_stated_grade_or_rating_is_verified() {
    let sandbox = Sandbox::new();
    let easy = dataset("grades/easy.csv");
    sandbox.run(&["filter", &easy, "--count", "3", "--rate", "-o", "pack.jsonl"]).exits(0);
    sandbox.words("check pack.jsonl --rate").exits(0);
    let pack = sandbox.read("pack.jsonl");
    let mut puzzles: Vec<serde_json::Value> =
        pack.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    (puzzles[0]["grade"], puzzles[2]["rating"]) = ("hard".into(), 9.5.into());
    sandbox.write("pack.jsonl", Vec::from_iter(puzzles.iter().map(|it| it.to_string())).join("\n"));
    sandbox.words("check pack.jsonl").exits(0);
    let rows = sandbox.words("check pack.jsonl --rate --csv").exits(1).rows();
    assert_eq!(
        [column(&rows, "line"), column(&rows, "problem")],
        [["1", "3"], ["stale-rating"; 2]]
    );
    assert!(rows[0]["message"].starts_with("it states the grade `hard`, but is easy, rated "));

    sandbox.write("labels.csv", dataset_text("grades/easy.csv").replacen(",easy,", ",expert,", 1));
    sandbox.words("check labels.csv --rate").exits(1).says("1 stale-rating");
    sandbox.write("bare.csv", dataset_text("grades/easy.csv").replace(",easy,", ",,"));
    sandbox.words("check bare.csv --rate").exits(0).says("to verify in 50 puzzles");
}

#[test]
fn a_puzzle_with_no_solution_gets_its_fix_and_no_long_list() {
    let rows = Sandbox::new().run(&["check", &dataset("faulty.csv"), "--csv"]).exits(1).rows();
    let wrong_sums = Vec::from_iter(rows.iter().filter(|row| row["id"].starts_with("wrong-sum")));
    assert_eq!(wrong_sums.len(), 5);
    assert!(wrong_sums.iter().all(|row| row["message"].contains("change the sum of cage")));
    assert!(rows.iter().all(|row| row["message"].len() <= 250), "{rows:?}");
}

#[test]
fn a_digit_repeated_in_a_cage_is_named_as_that() {
    let grid =
        String::from_iter((0..81).map(|i| ((i / 9 * 3 + i / 27 + i % 9) % 9 + 1).to_string()));
    let input = format!("cages,solution\n13:r1c4 r2c1 r2c2,{grid}\n");
    let rows = Sandbox::new().pipe(&["check", "-", "--csv"], input).exits(1).rows();
    assert_eq!(column(&rows, "problem"), ["multiple", "repeat-in-cage"]);
}
