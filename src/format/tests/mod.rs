//! Whole inputs, read as a user's would be.

mod home_made;
mod notations;
mod streams;
mod tables;

use std::io::{self, Read};

use super::{Format, Record, Records, push_cages, to_text};
use crate::format::ReadOptions;
use crate::testing::{random_killer, random_solution, rng};
use crate::{Cell, Grid, Puzzle};

/// A killer that covers the grid, with its solution.
fn killer(seed: u64) -> (Puzzle, Grid) {
    let mut rng = rng(seed);
    let solution = random_solution(&mut rng);
    (random_killer(&mut rng, &solution, 5), solution)
}

/// A classic with about a third of its cells given, and its solution.
fn classic(seed: u64) -> (Puzzle, Grid) {
    let solution = random_solution(&mut rng(seed));
    let mut givens = solution;
    let blanks = Cell::all().filter(|cell| (cell.index() * 7 + cell.row()) % 3 != 2);
    blanks.for_each(|cell| givens.set(cell, 0));
    (Puzzle::classic(givens), solution)
}

fn cages_field(puzzle: &Puzzle) -> String {
    let mut text = Vec::new();
    push_cages(&mut text, puzzle.cages());
    String::from_utf8(text).unwrap()
}

fn written(puzzle: &Puzzle, format: Format) -> String {
    to_text(puzzle, format).unwrap()
}

/// Gives its bytes a few at a time, as a slow pipe does.
struct Trickle(io::Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let most = self.1.min(out.len());
        self.0.read(&mut out[..most])
    }
}

fn try_read(bytes: &[u8], step: usize) -> Result<Vec<Record<'static>>, String> {
    let reader = Trickle(io::Cursor::new(bytes.to_vec()), step);
    Records::new("test", reader, None, ReadOptions::default())
        .collect::<Result<_, _>>()
        .map_err(|error| error.to_string())
}

/// The records of `input`, which must be the same however its bytes arrive.
#[track_caller]
fn read(input: impl AsRef<[u8]>) -> Vec<Record<'static>> {
    let whole = try_read(input.as_ref(), usize::MAX).unwrap();
    let trickled = try_read(input.as_ref(), 1 + input.as_ref().len() / 1000).unwrap();
    assert_eq!(format!("{whole:?}"), format!("{trickled:?}"));
    whole
}

/// The puzzle of each record of `input`, or its message.
#[track_caller]
fn outcomes(input: impl AsRef<[u8]>) -> Vec<Result<Puzzle, String>> {
    read(input).into_iter().map(|record| record.puzzle.map_err(|why| why.to_string())).collect()
}

#[track_caller]
fn assert_reads(input: impl AsRef<[u8]>, expected: &[&Puzzle]) {
    let expected: Vec<_> = expected.iter().map(|&puzzle| Ok(puzzle.clone())).collect();
    let text = String::from_utf8_lossy(input.as_ref());
    let outcomes = outcomes(&input);
    let faults: Vec<_> = outcomes.iter().map(|outcome| outcome.as_ref().err()).collect();
    assert!(outcomes == expected, "{faults:?} from\n{text}");
}

/// Asserts that `input` is one invalid record whose message has `words`.
#[track_caller]
fn assert_invalid(input: &str, words: &str) {
    match &outcomes(input)[..] {
        [Err(message)] if message.contains(words) => {}
        other => panic!("no `{words}` in {other:?} from\n{input}"),
    }
}
