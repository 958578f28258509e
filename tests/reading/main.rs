//! Files as strangers write them, and the flags that describe a layout.
#![cfg(feature = "cli")]

#[path = "../cli/common.rs"]
mod common;
mod flags;
mod layouts;
mod reported;
mod silence;
mod standards;
mod variants;

use std::io::Cursor;

use killer_batch::Puzzle;
use killer_batch::format::{Input, ReadOptions, Record, Records};

const KILLER: &str = "3:r1c1 r1c2;17:r2c1 r2c2";

/// The first puzzle of one of the project's sets.
fn first_of(set: &str) -> Puzzle {
    let path = format!("{}/datasets/{set}", env!("CARGO_MANIFEST_DIR"));
    Input::file(path).records(None).unwrap().next().unwrap().unwrap().puzzle.unwrap()
}

fn cages_of(puzzle: &Puzzle) -> String {
    puzzle.cages().iter().map(ToString::to_string).collect::<Vec<_>>().join(";")
}

fn read_by(options: ReadOptions, bytes: impl AsRef<[u8]>) -> Result<Vec<Record<'static>>, String> {
    let records = Records::new("test", Cursor::new(bytes.as_ref().to_vec()), None, options);
    records.collect::<Result<_, _>>().map_err(|error| error.to_string())
}

#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> Vec<Record<'static>> {
    read_by(ReadOptions::default(), bytes).unwrap()
}

/// Each record's cages, or `!` and its message.
fn said(records: &[Record]) -> Vec<String> {
    records
        .iter()
        .map(|record| record.puzzle.as_ref().map_or_else(|why| format!("!{why}"), cages_of))
        .collect()
}

#[track_caller]
fn assert_refused(text: &str, words: &str) {
    let said = said(&read(text));
    assert!(
        said.iter().all(|one| one.starts_with('!') && one.contains(words)),
        "{said:?} from\n{text}"
    );
}
