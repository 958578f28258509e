//! What a notation has found in the text of one record, and the one place where that becomes a
//! puzzle.

use super::Column;
use super::origin::Origin;
use super::seen::Seen;
use super::stated::StatedRules;
use super::unused::Unused;
use crate::format::syntax::cages::small_side;
use crate::format::syntax::grid;
use crate::format::syntax::numbering::{Known, Listed};
use crate::format::{Invalid, Note, ReadOptions, Record, Refusal};
use crate::support::sort;
use crate::{Cage, Grid, Variant};

/// A notation fills this in as it goes, so a record that is refused still has its id and label.
#[derive(Clone)]
pub(crate) struct Parsed<'a> {
    pub options: &'a ReadOptions,
    pub givens: Grid,
    pub cages: Vec<Cage>,
    pub rules: StatedRules,
    pub id: Option<String>,
    pub label: String,
    /// As it is written, for the size of the grid may not be known yet.
    pub solution: String,
    pub columns: Vec<Column>,
    pub origin: Origin,
    /// What had no part in the puzzle, and may refuse it.
    pub unused: Vec<Unused>,
    pub seen: Seen,
    /// The cages that took the short path, until the list that they belong to is read.
    pub later_cages: Option<LaterCages>,
}

/// The cages after the first of a list, which the parsed value then lacks.
#[derive(Clone)]
pub(crate) struct LaterCages {
    /// The address of the members of the first.
    pub first: usize,
    pub cages: Vec<Listed>,
}

impl<'a> Parsed<'a> {
    pub fn new(options: &'a ReadOptions) -> Self {
        Self {
            options,
            givens: Grid::EMPTY,
            cages: Vec::new(),
            rules: StatedRules::default(),
            id: None,
            label: String::new(),
            solution: String::new(),
            columns: Vec::new(),
            origin: Origin::default(),
            unused: Vec::new(),
            seen: Seen::default(),
            later_cages: None,
        }
    }

    /// What is known so far of how cells are written, and of the grid that they are on.
    pub fn known(&self) -> Known {
        let settled = self.origin.numbering.as_ref();
        let small = settled.map(|settled| settled.side).filter(|&side| side < 9);
        let cells = settled.map(|settled| settled.cells).or(self.options.cells);
        Known { cells, side: self.rules.side(self.options).or(small) }
    }

    /// The grid in `text`, which shows the size of the puzzle.
    pub fn read_grid(&mut self, text: &str) -> Result<Grid, Invalid> {
        let (grid, side) = grid::parse_sized(text, self.known().side)?;
        self.rules.show_side(side).map(|()| grid)
    }

    /// Adds `note`, unless it has just been added, as for the cell before.
    pub fn note(&mut self, note: Note) {
        if !self.origin.notes.iter().rev().take(8).any(|known| *known == note) {
            self.origin.notes.push(note);
        }
    }

    /// The size and the houses, from all that states or shows them.
    fn variant(&mut self) -> Result<Variant, Invalid> {
        if let Some(side) = self.known().side.or_else(|| small_side(&self.cages))
            && self.rules.side(self.options).is_none()
        {
            self.rules.show_side(side)?;
        }
        if self.options.variant.is_some() && !self.rules.is_silent() {
            self.note(Note::Aside("--variant, where a puzzle states its own rules".to_owned()));
        }
        self.rules.variant(self.options)
    }

    /// Has a notation `parse` a record, judges what it left unused, and validates the puzzle.
    pub fn into_record(
        mut self,
        parse: impl FnOnce(&mut Self) -> Result<(), Invalid>,
    ) -> Record<'static> {
        let (read, variant) = (parse(&mut self), self.variant());
        let houses = variant.as_ref().unwrap_or(&Variant::PLAIN);
        // What no flag can explain away comes first.
        sort::by_key(&mut self.unused, |unused| !matches!(unused, Unused::Refused(_)));
        let refusal = self.unused.iter().find_map(|unused| unused.refusal(houses));
        let puzzle = match (read.and(variant), refusal) {
            // Another rule explains more than the fault that comes with it.
            (Err(fault), Some(rule))
                if !fault.is_understood() && rule.refusal() == Refusal::Rule =>
            {
                Err(rule)
            }
            (Err(fault), _) | (_, Some(fault)) => Err(fault),
            (Ok(variant), None) => {
                variant.draft(self.givens, self.cages).validate().map_err(Invalid::from)
            }
        };
        let mut record = Record {
            id: self.id.map(Into::into),
            label: self.label.into(),
            columns: self.columns,
            origin: Some(Box::new(self.origin)),
            ..Record::of(puzzle)
        };
        record.state_solution(&self.solution);
        record
    }
}
