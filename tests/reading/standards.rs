//! What the `csv` and `serde_json` crates write is read back, whatever stands beside the puzzles.

use killer_batch::Cell;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Map, Value, json};

use super::*;

#[rustfmt::skip]
const AWKWARD: &[&str] = &[
    "", "plain", "a,b", "a;b", "a|b", "a\tb", "two\nlines", "two\r\nlines", "\n", "ends\n", "\"", "\"\"",
    "5\" tall", "\"quoted\",\n\"again\"", "it's", "back\\slash\\", "[", "]}", "{\"a\":1}", "(", "#1",
    "#ff00aa", "a // b", "a # b", "id,givens,cages", "x\nid,cages\n", "Größe", "судоку", "数独 🙂", "0",
    "1", "-1.5", "null", "false", "2024-01-05 12:30:00", "https://example.org/a?b=c",
];

#[rustfmt::skip]
const HARMLESS: &[&str] = &[
    "max_sum", "maxSum", "clone_of", "ranking", "narrow", "thermostat", "antique", "difficulty", "seed",
    "created at", "Größe", "two\nlines", "a,b", "say \"hi\"", "note", "comment", "x_offset", "time (s)",
];

/// A puzzle with its id, its label and some other columns.
type Sample = (Puzzle, Vec<(String, String)>);

fn samples(rng: &mut Pcg64) -> Vec<Sample> {
    let puzzles = ["grades/easy.csv", "classic.csv", "grades/hard.csv"].map(first_of);
    let count = rng.random_range(0..5);
    let names: Vec<_> = ["id", "label"].iter().chain(HARMLESS.sample(rng, count)).collect();
    let sample = |_| {
        let values =
            names.iter().map(|name| (name.to_string(), AWKWARD.choose(rng).unwrap().to_string()));
        (values.collect(), puzzles.choose(rng).unwrap().clone())
    };
    (0..4).map(sample).map(|(values, puzzle)| (puzzle, values)).collect()
}

#[track_caller]
fn assert_read_back(text: &[u8], samples: &[Sample]) {
    let shown = String::from_utf8_lossy(text);
    let records =
        read_by(ReadOptions::default(), text).unwrap_or_else(|why| panic!("{why}:\n{shown}"));
    assert_eq!(records.len(), samples.len(), "{:?} from\n{shown}", said(&records));
    for (record, (puzzle, values)) in records.iter().zip(samples) {
        assert_eq!(record.puzzle.as_ref(), Ok(puzzle), "{shown}");
        for (name, value) in values {
            assert_eq!(record.column(name).as_deref(), Some(value.as_str()), "{name} in\n{shown}");
        }
    }
}

#[test]
fn any_csv_is_read_back() {
    let rng = &mut Pcg64::seed_from_u64(1);
    for _ in 0..300 {
        let samples = samples(rng);
        let mut order: Vec<_> = (0..samples[0].1.len() + 2).collect();
        order.shuffle(rng);
        let mut writer = csv::WriterBuilder::new()
            .delimiter(*b",;\t|".choose(rng).unwrap())
            .terminator(*[csv::Terminator::CRLF, csv::Terminator::Any(b'\n')].choose(rng).unwrap())
            .quote_style(
                *[csv::QuoteStyle::Necessary, csv::QuoteStyle::Always].choose(rng).unwrap(),
            )
            .from_writer(Vec::new());
        let mut write =
            |row: Vec<String>| writer.write_record(order.iter().map(|&at| &row[at])).unwrap();
        let names = samples[0].1.iter().map(|(name, _)| name.clone());
        write(names.chain(["givens".into(), "cages".into()]).collect());
        for (puzzle, values) in &samples {
            let values = values.iter().map(|(_, value)| value.clone());
            write(values.chain([puzzle.givens().to_string(), cages_of(puzzle)]).collect());
        }
        assert_read_back(&writer.into_inner().unwrap(), &samples);
    }
}

fn object((puzzle, values): &Sample, style: usize, rng: &mut Pcg64) -> Value {
    let cell = |cell: Cell| match style {
        0 => json!([cell.row(), cell.column()]),
        1 => json!({"row": cell.row(), "col": cell.column()}),
        2 => json!(cell.to_string()),
        _ => json!(cell.index()),
    };
    let cage = |cage: &killer_batch::Cage| {
        let cells: Value = cage.cells.iter().map(cell).collect();
        let (name, value) = (HARMLESS.choose(rng).unwrap(), AWKWARD.choose(rng));
        json!({"sum": cage.sum, "cells": cells, *name: value})
    };
    let mut members: Map<_, _> =
        values.iter().map(|(name, value)| (name.clone(), json!(value))).collect();
    members.insert("cages".into(), puzzle.cages().iter().map(cage).collect());
    members.insert("givens".into(), json!(puzzle.givens().digits().chunks(9).collect::<Vec<_>>()));
    members.into()
}

#[test]
fn any_json_is_read_back() {
    let rng = &mut Pcg64::seed_from_u64(2);
    for round in 0..120 {
        let samples = samples(rng);
        let objects: Vec<_> = samples.iter().map(|it| object(it, round % 4, rng)).collect();
        let aside = AWKWARD.choose(rng);
        let text = match round % 5 {
            0 => objects.iter().map(|object| format!("{object}\n")).collect(),
            1 => objects.iter().map(|object| format!("{object:#}\n")).collect(),
            2 => json!(objects).to_string(),
            3 => format!("{:#}", json!({"about": aside, "puzzles": objects, "zone": aside})),
            _ => json!({"pack": {"easy": objects[..1], "hard": objects[1..]}, "tag": aside})
                .to_string(),
        };
        assert_read_back(text.as_bytes(), &samples);
    }
}

#[test]
fn a_value_with_no_key_after_a_collection_is_broken_json() {
    let text = r#"{"a long name for the pack":"Winter","puzzles":[{"cages":"3:r1c1 r1c2"}],1}"#;
    super::assert_refused(text, "the JSON is broken");
}
