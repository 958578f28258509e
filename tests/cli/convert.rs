//! The `convert` command, and the examples of its manual page.

use std::fs;
use std::path::Path;

use crate::common::{Sandbox, column, rows};
use killer_batch::format::{Format, ReadOptions, Records};

const BOOK: &str =
    "Title\nName;Cages;Page\n=1+1;\"3:r1c1 r1c2\";7\nbad;\"71:r1c1 r1c2\";8\nlast;?:r5c5 r9c9;9\n";

#[test]
fn bad_rows_are_named_and_the_rest_keep_their_columns() {
    let ran = Sandbox::new().write("book.csv", BOOK).run(&["convert", "book.csv"]).exits(1);
    assert_eq!(
        ran.stdout,
        "id,givens,cages,label,solution,Page\n'=1+1,,3:r1c1 r1c2,,,7\nlast,,?:r5c5 r9c9,,,9\n"
    );
    ran.says("book.csv:4: puzzle bad: cage 71:r1c1 r1c2").says("2 converted, 1 left out");
}

#[test]
fn what_a_notation_cannot_hold_is_refused() {
    let sandbox = Sandbox::new();
    let ran = sandbox.pipe(&["convert", "-", "--to", "jsudoku"], BOOK).exits(1);
    assert_eq!(ran.stdout.lines().count(), 1);
    ran.says("puzzle last: `jsudoku` cannot hold a cage with no sum");
    sandbox.pipe(&["convert", "-", "--to", "sudokuwiki"], BOOK).exits(2).says("is only read");
}

#[test]
fn the_extension_picks_the_notation_and_an_input_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.run(&["convert", ".Cage~3~R1C1~R1C2", "-o", "one.jsonl"]).exits(0);
    assert!(sandbox.read("one.jsonl").starts_with(r#"{"id":"1","givens":"","cages":"3:r1c1"#));
    sandbox.run(&["convert", "one.jsonl", "-o", "one.jsonl"]).exits(2);
    let rows = sandbox.run(&["convert", "one.jsonl"]).exits(0).rows();
    assert_eq!(column(&rows, "cages"), ["3:r1c1 r1c2"]);
}

#[test]
fn a_chosen_format_is_not_second_guessed() {
    let ran = Sandbox::new().run(&["convert", ".Cage~3~R1C1~R1C2", "--format", "solo"]);
    ran.exits(1).says("is not a Solo game ID");
}

#[test]
fn the_manual_has_a_sound_example_of_each_notation() {
    let manual = include_str!("../../docs/formats.md");
    let only_written = [Format::JsonIndex, Format::Dimacs, Format::MiniZinc];
    for &format in Format::ALL.iter().filter(|format| !only_written.contains(format)) {
        let (_, rest) =
            manual.split_once(&format!("```{format}\n")).unwrap_or_else(|| panic!("no {format}"));
        let (example, _) = rest.split_once("\n```").unwrap();
        let detected = ReadOptions::default()
            .read_text(example)
            .puzzle
            .unwrap_or_else(|why| panic!("{format}: {why}"));
        let mut chosen =
            Records::new("example", example.as_bytes(), Some(format), ReadOptions::default());
        assert_eq!(chosen.next().unwrap().unwrap().puzzle, Ok(detected), "{format}");
    }
}

/// Each file is named for its notation, and was written from the CSV file of the same name.
#[test]
fn released_files_read_the_same_and_are_written_the_same() {
    let (sandbox, mut files) = (Sandbox::new(), 0);
    let convert = |path: &Path, to| {
        sandbox.run(&["convert", path.to_str().unwrap(), "--to", to]).exits(0).stdout
    };
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    let folders =
        ["puzzles-v1", "puzzles-variants"].map(|name| fs::read_dir(stored.join(name)).unwrap());
    let paths: Vec<_> = folders.into_iter().flatten().map(|file| file.unwrap().path()).collect();
    for path in &paths {
        let (source, format) = (path.with_extension("csv"), path.extension().unwrap());
        let format = format.to_str().unwrap();
        assert_eq!(convert(&source, format), fs::read_to_string(path).unwrap(), "{path:?}");
        let held: &[&str] = match format {
            "csv" | "jsonl" | "json" => &["givens", "cages", "label", "solution", "id", "page"],
            "fpuzzles" | "sudokupad" => &["givens", "cages", "label", "solution"],
            _ => &["givens", "cages"],
        };
        let [read, mut written] =
            [convert(path, "csv"), fs::read_to_string(source).unwrap()].map(|text| rows(&text));
        // The title of a link is the label, or else the id.
        for row in written.iter_mut().filter(|row| row["label"].is_empty() && !held.contains(&"id"))
        {
            row.insert("label".into(), row["id"].clone());
        }
        for name in held {
            assert_eq!(column(&read, name), column(&written, name), "{path:?}");
        }
        files += 1;
    }
    assert_eq!(files, 26);
}

#[test]
fn rules_that_a_wrapper_states_stay_with_its_puzzles_alone() {
    let sandbox = Sandbox::new();
    let puzzles = r#"[{"cages":[{"sum":3,"cells":[[0,0],[0,1]]}]}]"#;
    sandbox.write("x.json", format!(r#"{{"variant":"6x6;diagonals","puzzles":{puzzles}}}"#));
    sandbox.write("plain.json", puzzles);
    sandbox.run(&["convert", "x.json", "-o", "copy.json"]).exits(0);
    let rows = sandbox.run(&["convert", "copy.json"]).exits(0).rows();
    assert_eq!(column(&rows, "cages"), ["6x6;diagonals;3:r1c1 r1c2"]);
    for [first, second] in [["x.json", "plain.json"], ["plain.json", "x.json"]] {
        sandbox
            .run(&["convert", first, second, "-o", "copy.json"])
            .exits(2)
            .says("different rules");
    }
}
