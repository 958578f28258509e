//! Puzzles as the routes write them in JSON.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Code, Refusal};
use crate::support::sort;
use crate::{Cage, Cell, CellSet, Draft, Grid, Variant};

/// A draft as `{"givens": "...", "cages": [{"sum": 3, "cells": ["r1c1", "r1c2"]}]}`, and with
/// `"variant": "6x6"` unless it is plain.
///
/// An unknown field is refused: it may be a rule, and a verdict without it would be on another puzzle.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WirePuzzle {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    variant: String,
    /// A character for each cell; an empty text is an empty grid.
    #[serde(default)]
    givens: String,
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
        sort::by_key(&mut draft.cages, |cage| cage.cells.first());
        let cages =
            draft.cages.iter().map(|cage| WireCage { sum: cage.sum, cells: WireCells(cage.cells) });
        let (variant, givens) = (draft.variant.to_string(), draft.variant.grid_text(&draft.givens));
        Self { variant, givens, cages: cages.collect() }
    }
}

impl WirePuzzle {
    pub(crate) fn into_draft(self) -> Result<Draft, Refusal> {
        let variant: Variant = self.variant.parse().map_err(Refusal::unusable)?;
        let givens = match self.givens.as_str() {
            "" => Ok(Grid::EMPTY),
            text if variant.size() == 9 => text.parse::<Grid>().map_err(|error| error.to_string()),
            text => variant.parse_grid(text).map_err(|error| error.to_string()),
        };
        let givens = givens.map_err(|error| Refusal::new(Code::BadRequest, error))?;
        let cages = self.cages.iter().map(|cage| Cage::new(cage.sum, cage.cells.0));
        Ok(variant.draft(givens, cages.collect()))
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

/// The answer to a request that was not refused.
#[derive(Debug)]
#[non_exhaustive]
pub struct Reply {
    /// The media type of the body.
    pub content_type: &'static str,
    /// JSON, or the exported file.
    pub body: Vec<u8>,
}
