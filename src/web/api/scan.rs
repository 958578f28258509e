//! A puzzle from a picture, which is held in memory only while it is read.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use super::wire::{WireCells, WirePuzzle};
use super::{Code, Refusal};
use crate::scan::{Corners, Scan, ScanError, ScanOptions, Subject};
use crate::{Cell, Limits};

const MOST_PIXELS: u64 = 52_000_000;

pub(super) fn scan(
    picture: &[u8],
    corners: Option<&str>,
    limits: &Limits,
) -> Result<Value, Refusal> {
    let malformed = || {
        let message = "`corners` is eight numbers: x,y of each corner, as fractions of the picture";
        Refusal::new(Code::BadRequest, message)
    };
    let options = ScanOptions::default().with_max_pixels(MOST_PIXELS);
    let mut options = limits.timeout.into_iter().fold(options, ScanOptions::with_timeout);
    options.corners = corners.map(|text| parse_corners(text).ok_or_else(malformed)).transpose()?;
    crate::scan::scan(picture, &options).map(|scan| described(&scan)).map_err(refusal)
}

fn parse_corners(text: &str) -> Option<Corners> {
    let numbers = text.split(',').map(|number| number.parse().ok().filter(|n: &f32| n.is_finite()));
    let numbers: [f32; 8] = numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    numbers.as_chunks().0.try_into().ok()
}

fn refusal(error: ScanError) -> Refusal {
    let code = match error {
        ScanError::Unsupported(_) | ScanError::Damaged(_) => Code::UnsupportedPicture,
        ScanError::TooLarge { .. } | ScanError::OutOfMemory(_) => Code::TooLarge,
        ScanError::NoGrid | ScanError::BadCorners => Code::NoGrid,
        // What is left of a grid that is cut off looks like a smaller one.
        ScanError::OtherSize(_) => {
            return Refusal::unusable(
                "no whole 9x9 grid was found, and other sizes are not scanned",
            );
        }
        ScanError::Timeout => Code::Timeout,
    };
    Refusal::new(code, error)
}

fn described(scan: &Scan) -> Value {
    let doubts: Vec<Value> = scan.worst_first.iter().map(|&subject| doubt(scan, subject)).collect();
    json!({
        "puzzle": WirePuzzle::from(scan.draft.clone()),
        "entries": scan.entries.to_string(),
        "handwritten": WireCells(scan.handwritten),
        "doubts": doubts,
        "warnings": scan.warnings,
        "credible": scan.credible,
        "diagonals": scan.diagonals,
        "corners": scan.corners,
        "picture": format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(scan.straightened_jpeg())),
    })
}

/// What to ask the player about `subject`.
fn doubt(scan: &Scan, subject: Subject) -> Value {
    let cage = |cell: Cell| scan.draft.cages.iter().find(|cage| cage.cells.contains(cell));
    let (kind, question) = match subject {
        Subject::Sum(cell) => {
            let own = cage(cell).filter(|cage| cage.cells.first() == Some(cell));
            let sum =
                own.and_then(|cage| cage.sum).map(|sum| format!("Is the sum at {cell} {sum}?"));
            ("sum", sum.unwrap_or_else(|| format!("No sum was read at {cell}.")))
        }
        Subject::Wall(a, b) if cage(a).is_some_and(|cage| cage.cells.contains(b)) => {
            ("wall", format!("Are {a} and {b} in one cage?"))
        }
        Subject::Wall(a, b) => ("wall", format!("Does a cage end between {a} and {b}?")),
        Subject::Digit(cell) => match (scan.draft.givens.get(cell), scan.entries.get(cell)) {
            (Some(given), _) => ("digit", format!("Is {given} printed at {cell}?")),
            (None, Some(entry)) => ("digit", format!("Is the digit at {cell} your own {entry}?")),
            (None, None) => ("digit", format!("No digit was read at {cell}.")),
        },
    };
    let correction = scan.corrections.iter().find(|correction| correction.subject == subject);
    // Of a wall or a missing clue, it would not be plain what "it is right" agrees to.
    let is_told = kind != "wall" && question.ends_with('?');
    let text = correction.filter(|_| is_told).map_or(question, ToString::to_string);
    json!({ "kind": kind, "cells": WireCells(subject.cells()), "text": text })
}
