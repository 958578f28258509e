//! The puzzles of one table.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::path::Path;

use anyhow::ensure;
use twox_hash::XxHash3_64;

use super::CompareError;
use crate::Puzzle;
use crate::format::{Feed, Input, ReadError, Record};
use crate::support::sort;
use crate::support::text::printable;

/// An id is cut after this many characters, as all are held in memory.
const LONGEST_ID: usize = 200;

/// Puzzles that are timed together. They are all held in memory.
#[derive(Clone, Debug)]
pub struct PuzzleSet {
    pub(super) name: String,
    /// For the axis of a plot.
    pub(super) short_name: String,
    pub(super) entries: Vec<Member>,
    /// How many records were no puzzle.
    pub(super) invalid: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub(super) id: String,
    pub(super) line: u64,
    pub(super) puzzle: Puzzle,
    /// Of its [`text`]. Saved comparisons are matched by this, so it must never change.
    pub(super) hash: u64,
}

impl Member {
    fn new(id: String, line: u64, puzzle: Puzzle) -> Self {
        Self { id, line, hash: XxHash3_64::oneshot(text(&puzzle).as_bytes()), puzzle }
    }
}

impl fmt::Display for Member {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "puzzle {} (line {})", self.id.escape_debug(), self.line)
    }
}

/// The givens, a tab and the cages, as the puzzle CSV writes them.
pub(super) fn text(puzzle: &Puzzle) -> String {
    format!("{}\t{}", puzzle.variant().grid_text(puzzle.givens()), puzzle.cages_text())
}

impl PuzzleSet {
    /// Whether any of its puzzles has a greater-than sign.
    pub(crate) fn has_signs(&self) -> bool {
        self.entries.iter().any(|entry| entry.puzzle.variant().has_signs())
    }

    /// A set of `puzzles`, numbered from 1.
    pub fn new(name: &str, puzzles: impl IntoIterator<Item = Puzzle>) -> Self {
        let entry = |(number, puzzle): (u64, _)| Member::new(number.to_string(), number, puzzle);
        let (name, entries) = (name.to_owned(), (1..).zip(puzzles).map(entry).collect());
        Self { short_name: name.clone(), name, entries, invalid: 0 }
    }

    /// The well-formed puzzles of `input`; the results count its other records.
    ///
    /// # Errors
    /// If it cannot be read, or holds nothing like a puzzle.
    pub fn read(input: &Input) -> Result<Self, ReadError> {
        let mut selection = Selection::of_file(input);
        for record in input.records(None)? {
            selection.add(record?, usize::MAX);
        }
        Ok(selection.finish())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}

/// A set that is being read. It keeps the puzzles with the least hashes, so that the choice is
/// unbiased, the same every time, and made in bounded memory.
struct Selection {
    set: PuzzleSet,
    /// By hash and place.
    chosen: BTreeMap<(u64, u64), Member>,
    puzzles: u64,
}

impl Selection {
    fn new(name: &str) -> Self {
        Self { set: PuzzleSet::new(name, []), chosen: BTreeMap::new(), puzzles: 0 }
    }

    fn of_file(input: &Input) -> Self {
        let mut selection = Self::new(input.name());
        let stem = Path::new(input.name()).file_stem().unwrap_or_default();
        selection.set.short_name = stem.to_string_lossy().into_owned();
        selection
    }

    fn add(&mut self, record: Record, most: usize) {
        let id = printable(&record.id(), LONGEST_ID);
        let Ok(puzzle) = record.puzzle else {
            self.set.invalid += 1;
            return;
        };
        let entry = Member::new(id, record.line, puzzle);
        self.puzzles += 1;
        self.chosen.insert((entry.hash, self.puzzles), entry);
        if self.chosen.len() > most {
            self.chosen.pop_last();
        }
    }

    fn finish(self) -> PuzzleSet {
        let mut chosen = Vec::from_iter(self.chosen);
        sort::by_key(&mut chosen, |&((_, place), _)| place);
        PuzzleSet { entries: chosen.into_iter().map(|(_, entry)| entry).collect(), ..self.set }
    }
}

/// Sorts records into sets: one for each input, or else one for each value of a column.
pub(crate) struct Sampling<'a> {
    by: Option<&'a str>,
    /// The most puzzles that a set keeps.
    most: usize,
    /// In the order of their first records.
    selections: Vec<Selection>,
    /// The place of each value's selection.
    places: HashMap<String, usize>,
}

impl<'a> Sampling<'a> {
    /// The name of the set of records that have no value in the column.
    const NO_VALUE: &'static str = "(none)";

    pub(crate) fn new(by: Option<&'a str>, most: Option<u32>) -> Self {
        let most = most.map_or(usize::MAX, |most| most as usize);
        Self { by, most, selections: Vec::new(), places: HashMap::new() }
    }

    /// The sets of `feed`. `warn` hears of each record that is no puzzle.
    pub(crate) fn read(mut self, feed: &Feed, warn: fn(&str)) -> anyhow::Result<Vec<PuzzleSet>> {
        for input in feed.inputs() {
            match self.add_all(input, feed, warn) {
                Err(error) if error.is_skippable() => feed.skip(error)?,
                result => result?,
            }
        }
        let sets = self.finish()?;
        if let Some(notices) = feed.notices() {
            notices.finish();
        }
        ensure!(sets.iter().any(|set| !set.is_empty()), "there is no well-formed puzzle to time");
        Ok(sets)
    }

    fn add_all(&mut self, input: &Input, feed: &Feed, warn: fn(&str)) -> Result<(), ReadError> {
        for record in input.records(feed.format())? {
            let record = record?;
            if let Some(notices) = feed.notices() {
                notices.add(input.name(), record.notes());
            }
            if let Err(invalid) = &record.puzzle {
                warn(&format!("warning: {}, line {}: {invalid}", input.name(), record.line));
            }
            self.add(input, record);
        }
        Ok(())
    }

    /// Takes `record`, which is of `input`.
    fn add(&mut self, input: &Input, record: Record) {
        let Some(by) = self.by else {
            if record.number == 1 || self.selections.is_empty() {
                self.selections.push(Selection::of_file(input));
            }
            let last = self.selections.len() - 1;
            return self.selections[last].add(record, self.most);
        };
        let label = || by.eq_ignore_ascii_case("label").then(|| record.label.clone());
        let value = record.column(by).or_else(label).filter(|value| !value.trim().is_empty());
        let name = printable(value.as_deref().map_or(Self::NO_VALUE, str::trim), LONGEST_ID);
        let place = *self.places.entry(name).or_insert_with_key(|name| {
            self.selections.push(Selection::new(name));
            self.selections.len() - 1
        });
        self.selections[place].add(record, self.most);
    }

    /// Fails if no record has a value in the column.
    fn finish(self) -> Result<Vec<PuzzleSet>, CompareError> {
        match self.by {
            Some(by) if self.places.keys().all(|name| name == Self::NO_VALUE) => {
                Err(CompareError(format!("no puzzle has a value in a column `{by}` to split by")))
            }
            _ => Ok(self.selections.into_iter().map(Selection::finish).collect()),
        }
    }
}
