//! Other sizes and houses, in every notation that has a way to say them.

use killer_batch::format::{Format, to_text};
use serde_json::{Value, json};

use super::*;
use crate::common::{Sandbox, column};

const SETS: [&str; 8] =
    ["4x4", "6x6", "8x8", "diagonals", "windoku", "jigsaw", "centre-dot", "mixed"];

fn path_of(set: &str) -> String {
    format!("{}/datasets/variants/{set}.csv", env!("CARGO_MANIFEST_DIR"))
}

/// A killer and a classic of one of the project's sets.
fn pair_of(set: &str) -> [Record<'static>; 2] {
    let mut records =
        read_by(ReadOptions::default(), std::fs::read(path_of(set)).unwrap()).unwrap();
    [records.remove(0), records.pop().unwrap()]
}

fn killer_of(set: &str) -> Puzzle {
    pair_of(set)[0].puzzle.clone().unwrap()
}

fn outcomes(options: ReadOptions, text: &str) -> Vec<Result<Puzzle, String>> {
    let records = read_by(options, text).unwrap().into_iter();
    records.map(|record| record.puzzle.map_err(|why| why.to_string())).collect()
}

#[track_caller]
fn assert_reads(text: &str, puzzles: &[&Puzzle]) {
    let expected: Vec<_> = puzzles.iter().map(|&puzzle| Ok(puzzle.clone())).collect();
    let read = outcomes(ReadOptions::default(), text);
    let faults: Vec<_> = read.iter().map(|one| one.as_ref().map(Puzzle::cages_text)).collect();
    assert!(read == expected, "{faults:?} from\n{text}");
}

#[track_caller]
fn assert_invalid(options: ReadOptions, text: &str, words: &str) {
    let read = outcomes(options, text);
    assert!(matches!(&read[..], [Err(why)] if why.contains(words)), "{read:?} from\n{text}");
}

/// The cages as JSON, with each cell as `write` has its row and column.
fn cages_as(puzzle: &Puzzle, write: impl Fn(usize, usize) -> Value) -> Value {
    let cage = |cage: &killer_batch::Cage| {
        let cells: Value = cage.cells.iter().map(|cell| write(cell.row(), cell.column())).collect();
        json!({"sum": cage.sum, "cells": cells})
    };
    puzzle.cages().iter().map(cage).collect()
}

fn pairs(puzzle: &Puzzle) -> Value {
    cages_as(puzzle, |row, column| json!([row, column]))
}

#[test]
fn a_notation_gives_a_variant_back_or_refuses_to_write_it() {
    let holders = |set| -> Vec<&str> {
        let mut holders = Vec::new();
        for puzzle in pair_of(set).map(|record| record.puzzle.unwrap()) {
            for &format in Format::ALL {
                if let Ok(text) = to_text(&puzzle, format) {
                    assert_reads(&text, &[&puzzle]);
                    holders.push(format.name());
                }
            }
        }
        holders
    };
    for (set, more) in SETS.into_iter().zip([
        "solo jsudoku lines",
        "solo jsudoku lines",
        "solo jsudoku lines",
        "solo jsudoku sumocue",
        "",
        "solo sumocue",
        "",
        "solo",
    ]) {
        let holders = holders(set);
        for name in ["csv", "jsonl", "iss", "fpuzzles", "sudokupad"] {
            assert!(holders.contains(&name), "{name} for {set}");
        }
        for name in ["solo", "jsudoku", "sumocue", "lines"] {
            assert_eq!(holders.contains(&name), more.contains(name), "{name} for {set}");
        }
    }
}

#[test]
fn cells_show_their_size() {
    for set in ["4x4", "6x6", "8x8"] {
        let [killer, classic] = pair_of(set).map(|record| record.puzzle.unwrap());
        let side = killer.variant().size();
        let line = |cage: &killer_batch::Cage| {
            let cells =
                cage.cells.iter().map(|cell| format!(" {},{}", cell.row() + 1, cell.column() + 1));
            format!("{}{}\n", cage.sum.unwrap(), cells.collect::<String>())
        };
        let list: String = killer.cages().iter().map(line).collect();
        let indexed = cages_as(&killer, |row, column| json!(row * side + column));
        for text in [
            pairs(&killer).to_string(),
            json!({"cages": indexed}).to_string(),
            format!("{side}\n{list}"),
        ] {
            assert_reads(&text, &[&killer]);
        }
        assert_reads(&format!("{list}\n{list}"), &[&killer, &killer]);
        assert_eq!(
            outcomes(ReadOptions::default(), &format!("id,cages\n1,{}", cages_of(&killer))),
            [Ok(killer)]
        );

        let cells = classic.variant().grid_text(classic.givens());
        let rows: Vec<&str> = (0..side).map(|row| &cells[row * side..][..side]).collect();
        let digit = |cell: char| cell.to_digit(10).unwrap_or(0);
        let board: Vec<Vec<u32>> =
            rows.iter().map(|row| row.chars().map(digit).collect()).collect();
        for text in [
            format!("{cells} easy"),
            format!("puzzle,level\n{cells},1"),
            json!({"grid": board}).to_string(),
        ] {
            assert_reads(&text, &[&classic]);
        }
        let empty =
            classic.variant().draft(killer_batch::Grid::EMPTY, Vec::new()).validate().unwrap();
        assert_reads(&to_text(&empty, Format::Lines).unwrap(), &[&empty]);
        assert_reads(&format!("{0}\n\nNext\n{0}\n{0}", rows.join("\n")), &[&classic; 3]);
    }
}

#[test]
fn a_home_made_file_states_its_variant() {
    let x = killer_of("diagonals");
    let (cages, field) = (pairs(&x), cages_of(&x));
    for text in [
        json!({"cages": cages, "variant": "Killer-X"}),
        json!({"cages": cages, "isDiagonal": true, "rules": "Both diagonals hold 1 to 9 once."}),
        json!({"cages": cages, "options": {"diagonals": true}}),
        json!({"cages": cages, "rules": ["killer", "diagonals"]}),
        json!({"puzzles": [{"cages": cages}], "type": "diagonal killer"}),
    ] {
        assert_reads(&text.to_string(), &[&x]);
    }
    for text in [
        format!("id,mode,cages\n1,X,{field}"),
        format!("# Killer-X\nid;cages\n1;diagonals;{field}"),
        format!("diagonals;{field}"),
        format!("p1;diagonals;{field}"),
    ] {
        assert_reads(&text, &[&x]);
    }

    let mixed = killer_of("mixed");
    let regions = || mixed.variant().houses().skip(12).take(6);
    let number = |cell| regions().position(|region| region.contains(cell));
    let map: Vec<_> = mixed.variant().cells().iter().map(number).collect();
    let lists: Vec<Vec<_>> =
        regions().map(|it| it.iter().map(|c| [c.row(), c.column()]).collect()).collect();
    for regions in [json!(map), json!(map.chunks(6).collect::<Vec<_>>()), json!(lists)] {
        let text = json!({"size": 6, "cages": pairs(&mixed), "regions": regions, "diagonal": true});
        assert_reads(&text.to_string(), &[&mixed]);
    }
}

#[test]
fn a_size_places_cells_that_are_counted_and_boxes_may_be_tall() {
    let rules =
        |text: &str| outcomes(ReadOptions::default(), text).remove(0).map(|it| it.cages_text());
    let cages = r#""cages":[{"sum":3,"cells":[6,7]}]"#;
    assert_eq!(rules(&format!(r#"{{{cages},"size":6}}"#)).unwrap(), "6x6;3:r2c1 r2c2");
    assert_eq!(rules(&format!(r#"{{{cages},"meta":{{"size":8}}}}"#)).unwrap(), "8x8;3:r1c7 r1c8");
    assert_eq!(rules(&format!(r#"{{{cages},"diagonal":1.0}}"#)).unwrap(), "diagonals;3:r1c7 r1c8");
    let tall = "6x6;jigsaw:AABBCCAABBCCAABBCCDDEEFFDDEEFFDDEEFF";
    assert!(rules(&format!(r#"{{{cages},"size":6,"boxWidth":2}}"#)).unwrap().starts_with(tall));
    assert_eq!(rules("3x2:zj").unwrap(), tall);
}

#[test]
fn the_flag_supplies_only_the_rules_that_a_file_leaves_out() {
    let flag = |rules| ReadOptions::default().with_variant(rules).unwrap();
    let text = format!(
        "Killer-X pack\nid,cages\n1,{KILLER}\n2,windoku;diagonals;{KILLER}\n3,windoku;{KILLER}"
    );
    let read = outcomes(flag("diagonals"), &text);
    let rules = |at: usize| read[at].as_ref().map(|puzzle| puzzle.variant().to_string());
    assert_eq!([rules(0).unwrap(), rules(1).unwrap()], ["diagonals", "diagonals;windoku"]);
    assert!(rules(2).unwrap_err().contains("line 1"));
    let small = outcomes(flag("diagonals"), &pairs(&killer_of("6x6")).to_string()).remove(0);
    assert_eq!(small.unwrap().variant().to_string(), "6x6;diagonals");
    assert_invalid(flag("6x6"), &".".repeat(81), "81 cells where the 6x6 grid has 36");
}

#[test]
fn sudokupads_hidden_cages_and_lines_are_houses() {
    let diagonal = |cell: fn(usize) -> [usize; 2]| {
        let cells = [0, 1, 2, 3].map(cell);
        json!({"cells": cells, "unique": true, "hidden": true})
    };
    let regions = [[0, 0], [0, 2], [2, 0], [2, 2]]
        .map(|[r, c]| [[r, c], [r, c + 1], [r + 1, c], [r + 1, c + 1]]);
    let mut puzzle = json!({
        "cells": vec![vec![json!({}); 4]; 4],
        "regions": regions,
        "cages": [diagonal(|i| [i, i]), diagonal(|i| [i, 3 - i]), {"cells": [[0, 0], [0, 1]], "value": 3}],
        "lines": [{"wayPoints": [[0, 0], [4, 4]]}, {"wayPoints": [[4, 0], [0, 4]]}],
    });
    let read = outcomes(ReadOptions::default(), &puzzle.to_string()).remove(0);
    assert_eq!(read.unwrap().cages_text(), "4x4;diagonals;3:r1c1 r1c2");
    puzzle["lines"] = json!([{"wayPoints": [[0.01, 0.01], [3.99, 3.99]]}, {"wayPoints": []}]);
    puzzle["cages"].as_array_mut().unwrap().remove(1);
    let read = outcomes(ReadOptions::default(), &puzzle.to_string()).remove(0);
    assert_eq!(read.unwrap().cages_text(), "4x4;house:r1c1 r2c2 r3c3 r4c4;3:r1c1 r1c2");
    puzzle["lines"][0]["wayPoints"][1] = json!([3, 3]);
    assert_invalid(ReadOptions::default(), &puzzle.to_string(), "drawn with `lines`");
}

#[test]
fn other_rules_and_bad_houses_are_named() {
    let row = |givens: &str, cages: &str| format!("givens,cages\n{givens},{cages}");
    let with = |member: &str| format!(r#"{{"cages":"{KILLER}",{member}}}"#);
    for (text, words) in [
        (row(&format!("7{:.<35}", ""), "6x6"), "r1c1 is 7; a 6x6 grid has digits 1 to 6"),
        (row(&".".repeat(35), "6x6"), "35 cells where the 6x6 grid has 36"),
        (row("", "4x4;3:r1c4 r1c5"), "r1c5 lies outside the 4x4 grid"),
        (row("", "jigsaw:AAABAABBCCDDCCDD"), "the region at r1c1 has 5 cells"),
        (row("", "house:r1c1 r1c2"), "has 2 cells"),
        (row("", &format!("12x12;{KILLER}")), "unsupported rule: 12x12 grid"),
        (with(r#""variant":"jigsaw""#), "needs its regions"),
        (with(r#""variant":"anti-diagonal""#), "unsupported rule"),
        (with(r#""variant":"diagonal thermo""#), "unsupported rule"),
        (
            with(r#""diagonal":true,"rules":"Diagonally adjacent cells differ.""#),
            "unsupported rule",
        ),
        (with(r#""size":16"#), "16x16"),
        (
            ".Shape~6x6.Jigsaw~000011001111222333222333444555444555.".to_owned(),
            "on top of the boxes",
        ),
        (".Shape~6x6~9.".to_owned(), "unsupported rule"),
        ("3x4:zzzzzn".to_owned(), "12x12"),
    ] {
        assert_invalid(ReadOptions::default(), &text, words);
    }
}

#[test]
fn every_command_takes_variants() {
    let sandbox = Sandbox::new();
    let folder = format!("{}/datasets/variants", env!("CARGO_MANIFEST_DIR"));
    sandbox.run(&["check", &folder, "--duplicates"]).exits(0);
    let (mixed, [killer, _]) = (path_of("mixed"), pair_of("mixed"));
    let solution = killer.solution.unwrap().solution_text();
    for strategy in ["bitset", "dlx", "backtrack"] {
        let rows = sandbox.run(&[&mixed, "--rate", "--strategy", strategy]).exits(0).rows();
        assert_eq!(column(&rows, "status"), ["unique"; 20]);
        assert!(
            rows[0]["solution"] == solution
                && rows[0]["message"].is_empty()
                && !rows[0]["grade"].is_empty()
        );
    }
    for command in ["filter", "repair", "convert"] {
        assert_eq!(
            sandbox.run(&[command, &mixed]).exits(0).stdout,
            std::fs::read_to_string(&mixed).unwrap()
        );
    }
    let solved = sandbox.run(&["hint", &mixed, "--state", &solution]).exits(0);
    assert_eq!(solved.stdout, "The puzzle is solved.\n");
    assert_eq!(
        sandbox.run(&["combos", "9", "2", "--variant", "6x6"]).exits(0).stdout,
        "3 6\n4 5\n"
    );
    assert!(sandbox.run(&["render", &mixed]).exits(0).stdout.contains("marked diagonal"));
}

#[cfg(unix)]
#[test]
fn a_peer_gets_a_variant_only_if_it_says_that_it_takes_one() {
    let sandbox = Sandbox::new();
    let flags = ["--strategies", "dlx", "--runs", "1", "--warm-up", "0", "--peer", "x=sh peer.sh"];
    let compare = |greeting: &str| {
        sandbox.write("peer.sh", format!("echo {greeting}; read -r line; echo \"$line\" >asked"));
        sandbox.run(&[&["compare", &path_of("6x6")], &flags[..]].concat()).exits(1)
    };
    compare("ready 1").says("x takes no variants");
    assert!(!sandbox.read("asked").contains("6x6"));
    compare("ready 1 variants").says("x crashed");
    assert!(sandbox.read("asked").starts_with(&format!("{:.<36}\t6x6;", "")));
}
