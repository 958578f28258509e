//! `--keep`, `--encoding`, the defaults from the environment, and the advice of the solver.

use super::*;
use crate::common::{Sandbox, column, rows};

#[test]
fn any_key_that_was_passed_over_can_be_kept() {
    let sandbox = Sandbox::new();
    let puzzle =
        |meta| format!(r#"{{"cages":[{{"sum":3,"cells":[0,1],"tint":"red"}}],"meta":{meta}}}"#);
    let puzzles = [puzzle("{}"), puzzle(r#"{"by":{"name":"Ann"}}"#)].join(",");
    sandbox.write("a.json", format!(r#"{{"pack":{{"year":2024}},"puzzles":[{puzzles}]}}"#));
    let rows = sandbox
        .words("a.json --keep meta.by.name --keep pack.year --keep cages.tint")
        .exits(0)
        .rows();
    assert_eq!(column(&rows, "meta.by.name"), ["", "Ann"]);
    assert_eq!(column(&rows, "pack.year"), ["2024"; 2]);
    assert_eq!(column(&rows, "cages.tint"), [r#"["red"]"#; 2]);
    sandbox.words("a.json --keep meta.who").exits(2).says("meta.who");

    sandbox.write("a.csv", format!("cages,meta\n{KILLER},\"{{\"\"by\"\":7}}\"\n"));
    assert_eq!(column(&sandbox.words("a.csv --keep meta.by").exits(0).rows(), "meta.by"), ["7"]);
}

#[test]
fn a_links_author_and_title_are_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", format!("cages,label,author\n{KILLER},Mine,Ann\n"));
    sandbox.write("link.txt", sandbox.words("convert a.csv --to sudokupad").exits(0).stdout);
    let report = sandbox.words("link.txt --keep author --keep title").exits(0).rows();
    assert_eq!([&report[0]["author"], &report[0]["title"]], ["Ann", "Mine"]);
    assert_eq!(column(&sandbox.words("convert link.txt").exits(0).rows(), "author"), ["Ann"]);
}

#[test]
fn the_environment_gives_defaults_and_a_flag_replaces_them() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", r#"{"areas":[{"n":3,"at":[[1,1],[2,1]]}],"fog":true}"#);
    let convert = |flags: &[&str], cells| {
        let mut command = sandbox.command(&[&["convert", "a.json"], flags].concat());
        command
            .env("KILLER_BATCH_MAP", "cages=areas,sum=n,cells=at")
            .env("KILLER_BATCH_IGNORE", "x,fog");
        let output = command.env("KILLER_BATCH_CELLS", cells).output().unwrap();
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };
    assert_eq!(rows(&convert(&[], "col-row:1")[0])[0]["cages"], "3:r1c1 r1c2");
    assert_eq!(
        rows(&convert(&["--cells", "row-col:1"], "col-row:1")[0])[0]["cages"],
        "3:r1c1 r2c1"
    );
    assert!(convert(&[], "sideways")[1].contains("KILLER_BATCH_CELLS"));
}

#[test]
fn the_flag_that_a_message_names_reads_the_encoding() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", [&b"id,cages\n\xe4\xe0,"[..], KILLER.as_bytes()].concat());
    sandbox.words("a.csv").exits(2).says("line 2 is not UTF-8").says("--encoding");
    assert_eq!(sandbox.words("a.csv --encoding windows-1251").exits(0).rows()[0]["id"], "да");
    sandbox.words("a.csv --encoding klingon").exits(2).says("windows-1252");
}

#[test]
fn a_rule_that_the_stored_solution_obeys_is_suggested_if_it_makes_the_puzzle_unique() {
    let path = format!("{}/datasets/variants/diagonals.csv", env!("CARGO_MANIFEST_DIR"));
    let record = Input::file(path).records(None).unwrap().next().unwrap().unwrap();
    let (cages, solution) = (cages_of(&record.puzzle.unwrap()), record.solution.unwrap());
    let rows = Sandbox::new().pipe(&["-"], format!("cages,solution\n{cages},{solution}\n")).rows();
    assert!(rows[0]["message"].contains("read with --variant diagonals, it is unique"), "{rows:?}");
}

#[test]
fn a_column_that_the_command_uses_is_not_named_as_passed_over() {
    let pack = "id,cages,page,grade\na,3:r1c1 r1c2,7,easy\n";
    for (args, unused) in [
        (&["solve", "-", "--keep", "page"][..], "grade"),
        (&["compare", "-", "--by", "page", "--runs", "1", "--strategies", "bitset"], "grade"),
        (&["check", "-", "--rate"], "page"),
    ] {
        Sandbox::new().pipe(args, pack).says(&format!("passed over `{unused}`\n"));
    }
}
