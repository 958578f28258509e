//! The `hint` and `combos` commands.

use crate::common::Sandbox;
use serde_json::{Value, json};

const FRAGMENT: &str = "3:r1c1 r1c2;24:r2c1 r2c2 r3c1;12:r2c3 r3c2 r3c3;15:r1c3 r1c4";

fn hint_json(args: &[&str]) -> Value {
    let ran = Sandbox::new().run(&[&["hint", FRAGMENT, "--json"], args].concat()).exits(0);
    serde_json::from_str(&ran.stdout).unwrap()
}

#[test]
fn combos_lists_the_sets_and_what_they_share() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run(&["combos", "8", "3"]).exits(0).says("every set: 1; in none: 6 7 8 9");
    assert_eq!(ran.stdout, "1 2 5\n1 3 4\n");
    let ran = sandbox.run(&["combos", "15", "3", "--exclude", "1,3", "--include", "9"]).exits(0);
    assert_eq!(ran.stdout, "2 4 9\n");
    sandbox.run(&["combos", "15", "3", "--exclude", "0"]).exits(2).says("1 to 9");
}

#[test]
fn an_impossible_cage_gets_the_sums_that_are_possible() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&["combos", "50", "2"]).says("3 to 17").stdout, "");
    assert_eq!(sandbox.run(&["combos", "3", "15"]).says("the sum comes first").stdout, "");
    sandbox.run(&["combos", "3", "2", "--include", "9"]).says("only 10, 11,");
}

#[test]
fn the_table_has_a_row_for_each_size() {
    let table = Sandbox::new().run(&["combos", "--table"]).exits(0).stdout;
    let rows: Vec<String> =
        table.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(rows.len(), 10);
    assert_eq!(rows[3], "3 6 (1 2 3) 24 (7 8 9) 84 6 7 23 24");
}

#[test]
fn a_hint_gives_one_digit_and_the_state_that_leads_to_the_next() {
    let first = hint_json(&[]);
    assert_eq!(first["placement"], json!({"cell": "r1c3", "digit": 6}));
    assert_eq!(first["steps"][0]["technique"], "innie_outie");
    assert_eq!(first["steps"][0]["houses"], json!(["box 1"]));
    assert_eq!(first["steps"][0]["cages"][0], json!(["r1c1", "r1c2"]));
    let second = hint_json(&["--state", first["position"].as_str().unwrap()]);
    assert_eq!(second["conclusion"], "r1c4 is 9.");
    assert_eq!(hint_json(&["--all"])[1], second);
}

#[test]
fn a_puzzle_is_chosen_by_id_and_a_state_may_be_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("book.csv", format!("id,cages\na,4:r5c5\nb,{FRAGMENT}\n"));
    sandbox.write("mine.txt", format!("..6......\n{}", ".........\n".repeat(8)));
    let ran = sandbox.run(&["hint", "book.csv"]).exits(0).says("--id");
    assert!(ran.stdout.contains("r5c5 is 4"), "{}", ran.stdout);
    let ran = sandbox.run(&["hint", "book.csv", "--id", "b", "--state", "mine.txt", "--nudge"]);
    assert_eq!(ran.exits(0).stdout, "Look at the 15 cage at r1c3.\n");
    sandbox.run(&["hint", "book.csv", "--id", "c"]).exits(2).says("no puzzle with the id `c`");
}

#[test]
fn bad_input_is_explained() {
    let sandbox = Sandbox::new();
    sandbox.run(&["hint", FRAGMENT, "--state", "123"]).exits(2).says("3 cells");
    sandbox.run(&["hint", "18:r1c1 r1c2"]).exits(2).says("3 to 17");
    let ran = sandbox.run(&["hint", &format!("11{}", ".".repeat(79))]).exits(1);
    assert!(ran.stdout.contains("two 1s in row 1"), "{}", ran.stdout);
}

#[test]
fn a_collection_gets_a_line_for_each_puzzle_in_order() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", format!("id,cages\none,{FRAGMENT}\nbad,18:r1c1 r1c2\n"));
    sandbox.write("b.csv", "id,cages\nclash,3:r1c1 r1c2;4:r1c3 r1c4\n");
    let ran =
        sandbox.run(&["hint", "a.csv", "b.csv", "--all", "--to", "jsonl", "-j", "2"]).exits(1);
    let lines: Vec<Value> =
        ran.stdout.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert_eq!(lines.iter().map(|line| &line["id"]).collect::<Vec<_>>(), ["one", "bad", "clash"]);
    assert_eq!(lines[0]["hints"], hint_json(&["--all"]));
    assert_eq!(lines[1]["hints"], json!([]));
    assert!(lines[1]["message"].as_str().unwrap().contains("3 to 17"));
    assert_eq!(lines[2]["hints"][0]["kind"], "unsolvable");
    sandbox.run(&["hint", "a.csv", "b.csv"]).exits(2).says("--to jsonl");
}

#[test]
fn candidates_are_those_of_all_solutions_that_keep_the_state() {
    let words = |args: &[&str]| {
        let ran = Sandbox::new().run(&[&["hint", FRAGMENT, "--candidates"], args].concat());
        ran.exits(0).stdout.split_whitespace().map(str::to_owned).collect::<Vec<_>>()
    };
    assert_eq!(words(&[]).len(), 81);
    assert_eq!(words(&[])[..5], ["12", "12", "6", "9", "34578"]);
    assert_eq!(words(&["--state", &format!("{:.<81}", "2")])[..2], ["2", "1"]);
}

#[test]
fn a_technique_that_the_rating_does_not_need_is_said() {
    let sandbox = Sandbox::new();
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/datasets/grades/hard.csv");
    let ran = sandbox.run(&["hint", file, "--technique", "jellyfish"]);
    ran.exits(1).says("does not need jellyfish; it uses");
}

#[test]
fn a_hint_is_drawn_with_its_words_and_a_name_keeps_its_promise() {
    let sandbox = Sandbox::new();
    sandbox.run(&["hint", FRAGMENT, "--all", "-o", "step{n}.svg"]).exits(0);
    assert!(sandbox.read("step1.svg").contains("Innie or outie: The cages inside box 1"));
    assert!(sandbox.read("step2.svg").contains("Cage remainder"));
    sandbox.run(&["hint", FRAGMENT, "-o", "hint.xlsx"]).exits(2).says(".svg");
}

#[test]
fn solve_and_check_name_the_clues_in_conflict() {
    for (command, code) in [("solve", 0), ("check", 1)] {
        let ran = Sandbox::new().run(&[command, "3:r1c1 r1c2;4:r1c3 r1c4;9:r5c5 r5c6"]).exits(code);
        assert!(ran.stdout.contains("cages 3:r1c1 r1c2; 4:r1c3 r1c4"), "{}", ran.stdout);
        assert!(!ran.stdout.contains("r5c5"), "{}", ran.stdout);
    }
}
