//! Telling how an input is read.

use std::collections::BTreeSet;

use crate::format::{Format, Input, Note, ReadError, Record};
use crate::support::text::{and, counted, excerpt};

/// How many notes of a file are shown, and how many of its invalid records.
const MOST_NOTES: usize = 60;
const MOST_FAULTS: usize = 3;

/// How one input was read.
#[derive(Default)]
pub(crate) struct Inspection {
    layers: Vec<&'static str>,
    notations: BTreeSet<&'static str>,
    numberings: BTreeSet<String>,
    notes: BTreeSet<Note>,
    puzzles: u64,
    pub(crate) invalid: u64,
    faults: Vec<String>,
    pub(crate) first: Option<Record<'static>>,
}

impl Inspection {
    pub(crate) fn read(&mut self, input: &Input, format: Option<Format>) -> Result<(), ReadError> {
        let mut splitter = input.open(format, None)?;
        while let Some(chunk) = splitter.next_chunk()? {
            self.add_notes(chunk.outer_notes());
            chunk.records().for_each(|record| self.add(record));
            self.layers = splitter.layers();
        }
        Ok(())
    }

    fn add_notes<'a>(&mut self, notes: impl IntoIterator<Item = &'a Note>) {
        let room = MOST_NOTES.saturating_sub(self.notes.len());
        let new: Vec<_> = notes
            .into_iter()
            .filter(|note| !self.notes.contains(note))
            .take(room)
            .cloned()
            .collect();
        self.notes.extend(new);
    }

    fn add(&mut self, record: Record<'_>) {
        self.add_notes(record.own_notes());
        if let Err(invalid) = &record.puzzle {
            self.invalid += 1;
            if self.faults.len() < MOST_FAULTS {
                self.faults.push(format!("line {}: {invalid}", record.line));
            }
            return;
        }
        self.puzzles += 1;
        self.notations.insert(record.notation().name());
        self.numberings.extend(record.numbering());
        self.first.get_or_insert_with(|| record.into_owned());
    }

    /// Each heading that there is something to say under, with that.
    pub(crate) fn lines(&self) -> Vec<(&'static str, String)> {
        let roles = self.notes.iter().filter_map(|note| match note {
            Note::Read(role, name) | Note::Guessed(role, name) => {
                Some(format!("{} from {}", role.word(), excerpt(name)))
            }
            _ => None,
        });
        let records = format!("{}, {} invalid", counted(self.puzzles, "puzzle"), self.invalid);
        let mut lines = vec![
            ("text", self.layers.join(", then ")),
            ("notation", and(&self.notations)),
            ("parts", roles.collect::<Vec<_>>().join(", ")),
            ("cells", and(self.numberings.iter().map(|cells| format!("as with --cells {cells}")))),
            ("the rest", Note::sentence(&self.notes)),
            ("records", if self.layers.is_empty() { String::new() } else { records }),
        ];
        lines.extend(self.faults.iter().map(|fault| ("invalid", fault.clone())));
        lines.extend(
            self.first.iter().map(|first| {
                ("first", format!("{}, on line {}", excerpt(&first.id()), first.line))
            }),
        );
        lines.retain(|(_, text)| !text.is_empty());
        lines
    }
}
