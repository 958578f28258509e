//! Puzzles as the routes write them in JSON.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Cage, Cell, CellSet, Draft, Grid};

/// A draft as `{"givens": "...", "cages": [{"sum": 3, "cells": ["r1c1", "r1c2"]}]}`.
///
/// An unknown field is refused: it may be a rule, and a verdict without it would be on another puzzle.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WirePuzzle {
    #[serde(default)]
    givens: WireGrid,
    #[serde(default)]
    cages: Vec<WireCage>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WireCage {
    sum: Option<u32>,
    cells: WireCells,
}

impl From<Draft> for WirePuzzle {
    fn from(mut draft: Draft) -> Self {
        draft.cages.sort_by_key(|cage| cage.cells.first());
        let cages =
            draft.cages.iter().map(|cage| WireCage { sum: cage.sum, cells: WireCells(cage.cells) });
        Self { givens: WireGrid(draft.givens), cages: cages.collect() }
    }
}

impl From<WirePuzzle> for Draft {
    fn from(puzzle: WirePuzzle) -> Self {
        let cages = puzzle.cages.iter().map(|cage| Cage::new(cage.sum, cage.cells.0));
        Self { givens: puzzle.givens.0, cages: cages.collect(), ..Self::new() }
    }
}

/// A grid as 81 characters; an empty text is an empty grid.
#[derive(Default)]
pub(super) struct WireGrid(pub(super) Grid);

impl Serialize for WireGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for WireGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match String::deserialize(deserializer)?.as_str() {
            "" => Ok(Self::default()),
            text => text.parse().map(Self).map_err(D::Error::custom),
        }
    }
}

/// Cells as a list of their names.
#[derive(Default)]
pub(super) struct WireCells(pub(super) CellSet);

impl Serialize for WireCells {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|cell| cell.to_string()))
    }
}

impl<'de> Deserialize<'de> for WireCells {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut cells = CellSet::NONE;
        for name in Vec::<String>::deserialize(deserializer)? {
            let cell: Cell = name.parse().map_err(D::Error::custom)?;
            if cells.contains(cell) {
                return Err(D::Error::custom(format_args!("{cell} is twice in one cage")));
            }
            cells.insert(cell);
        }
        Ok(Self(cells))
    }
}
