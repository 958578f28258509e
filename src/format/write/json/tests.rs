use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use super::{Frame, room, text};
use crate::format::{Format, ReadOptions, Record, read_str};
use crate::repair::Repairer;
use crate::testing::{random_killer, random_solution, rng};
use crate::{Cage, Cell, Limits, Puzzle};

fn any_value(rng: &mut Pcg64, depth: u32) -> Value {
    match rng.random_range(0..if depth < 2 { 8 } else { 6 }) {
        0 => Value::Null,
        1 => json!(rng.random::<bool>()),
        2 => json!(rng.random::<u64>()),
        3 => json!(f64::from(rng.random_range(-999..0)) / 8.0),
        4 | 5 => json!(["", "false", "007", "é\"\\\n🙂", "a, b]"].choose(rng)),
        6 => (0..rng.random_range(0..3)).map(|_| any_value(rng, depth + 1)).collect(),
        _ => json!({"note": any_value(rng, depth + 1), "więcej": any_value(rng, depth + 1)}),
    }
}

/// `puzzle` in one of the ways in which apps keep them.
fn item(rng: &mut Pcg64, puzzle: &Puzzle, way: u64) -> Value {
    let cell = |cell: Cell| match way % 4 {
        0 => json!([cell.row(), cell.column()]),
        1 => json!(cell.index()),
        2 => json!({"row": cell.row() + 1, "col": cell.column() + 1}),
        _ => json!(cell.to_string()),
    };
    let cage = |(id, cage): (usize, &Cage)| {
        let cells: Value = cage.cells.iter().map(cell).collect();
        match way % 3 {
            0 => json!({"id": id, "total": cage.sum, "cells": cells}),
            1 => json!({"sum": cage.sum.unwrap().to_string(), "squares": cells}),
            _ => json!([cage.sum, cells]),
        }
    };
    let cages: Value = puzzle.cages().iter().enumerate().map(cage).collect();
    json!({"id": way, "cages": cages, "premium": any_value(rng, 0), "zone": any_value(rng, 0)})
}

fn written(records: &[Record]) -> String {
    let (mut frame, mut out) = (Frame::new(records[0].slot()).unwrap(), Vec::new());
    for record in records {
        let text = text(Format::Json, record, None, &ReadOptions::default()).unwrap();
        frame.push(record.slot(), text.as_bytes(), &mut out).unwrap();
    }
    frame.finish(&mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn json_that_passes_through_keeps_every_field_and_type() {
    let mut rng = rng(14);
    for way in 0..120 {
        let solution = random_solution(&mut rng);
        let puzzle = random_killer(&mut rng, &solution, 4);
        let items = [(); 3].map(|()| item(&mut rng, &puzzle, way));
        let (before, after) = (any_value(&mut rng, 0), any_value(&mut rng, 0));
        let wrapped = |[a, b, c]: [Value; 3]| match way % 5 {
            0 => json!([a, b, c]),
            1 => json!({"about": before, "puzzles": [a, b, c], "zone": after}),
            2 => json!({"about": before, "pack": {"easy": [a], "hard": [b, c]}, "zone": after}),
            3 => json!({"days": {"2027-01": a, "2027-02": b, "2027-03": c}, "zone": after}),
            _ => json!({"1": a, "2": b, "3": c, "about": "a pack"}),
        };
        let input = serde_json::to_string_pretty(&wrapped(items.clone())).unwrap();
        let mut records = read_str(&input).unwrap();
        assert!(records.iter().all(|it| it.puzzle.as_ref() == Ok(&puzzle)), "{input}");
        records.iter_mut().for_each(|record| record.solution = Some(solution));
        let solved = items.map(|mut item| {
            item["solution"] = json!(solution.to_string());
            item
        });
        assert_eq!(serde_json::from_str::<Value>(&written(&records)).unwrap(), wrapped(solved));
    }
}

#[test]
fn a_repair_stays_within_the_shape() {
    let (mut rng, mut repaired) = (rng(15), 0);
    for way in 0..24 {
        let solution = random_solution(&mut rng);
        let puzzle = random_killer(&mut rng, &solution, 4);
        let mut item = item(&mut rng, &puzzle, way);
        if way >= 12 {
            item["board"] = json!(vec![[0; 9]; 9]);
        }
        let mut records = read_str(&json!([item]).to_string()).unwrap();
        let allowed = room(&records[0], &ReadOptions::default());
        assert_eq!((allowed.split, allowed.given), (true, way >= 12));
        let repair = Repairer::new(allowed).repair(&puzzle.into(), None, &Limits::default());
        if let (Ok((puzzle, solution)), false) = (repair.result, repair.changes.is_empty()) {
            (records[0].puzzle, records[0].solution) = (Ok(puzzle), Some(solution));
            repaired += 1;
        }
        let text = written(&records);
        assert_eq!(read_str(&text).unwrap()[0].puzzle, records[0].puzzle);
        assert!(!text.contains("givens"));
    }
    assert!(repaired > 12, "{repaired}");
}
