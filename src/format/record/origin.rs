//! How a record was read, and what a writer needs of that to give JSON back in the same shape.

use std::sync::Arc;

use super::parsed::Parsed;
use super::role::Role;
use super::stated::StatedRules;
use crate::format::read::layout::object;
use crate::format::syntax::json::Json;
use crate::format::syntax::numbering::Settled;
use crate::format::syntax::values;
use crate::format::{Format, Note, ReadOptions, Record};
use crate::{Cell, Draft};

/// How one record was read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    /// The innermost notation, where one holds another.
    pub notation: Format,
    /// How the cages' cells are numbered, where the notation leaves that open.
    pub numbering: Option<Settled>,
    pub notes: Vec<Note>,
    /// Whether its text is JSON, whatever that holds.
    pub is_json: bool,
    pub slot: Option<Slot>,
}

/// A value of JSON without the records in it.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Wrapper {
    pub(crate) text: String,
    /// Each place in the text where records stood, and whether they stood under keys.
    pub(crate) slots: Vec<(usize, bool)>,
    /// How many records stood in each, where that is known before they are read.
    pub(crate) counts: Vec<u64>,
    /// The size and rules that it states for all its records.
    pub(crate) rules: StatedRules,
}

/// One of the slots of a wrapper.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Slot {
    pub(crate) wrapper: Arc<Wrapper>,
    pub(crate) number: usize,
}

impl Slot {
    pub(crate) fn in_array() -> Self {
        let (slots, rules) = (vec![(1, false)], StatedRules::default());
        let wrapper = Wrapper { text: "[]".into(), slots, counts: vec![0], rules };
        Self { wrapper: Arc::new(wrapper), number: 0 }
    }

    pub(crate) fn is_keyed(&self) -> bool {
        self.wrapper.slots[self.number].1
    }
}

impl Record<'_> {
    /// The JSON from which it was read, if it was.
    pub(crate) fn json(&self) -> Option<Json<'_>> {
        self.origin.as_ref().filter(|origin| origin.is_json)?;
        Json::parse(self.raw()).ok()
    }

    /// Where it stood in a collection of JSON.
    pub(crate) fn slot(&self) -> Option<&Slot> {
        self.origin.as_ref()?.slot.as_ref()
    }

    /// The keys that were read as `role`, at any depth.
    pub(crate) fn keys_of(&self, role: Role) -> impl Iterator<Item = &str> {
        self.own_notes().iter().filter_map(move |note| match note {
            Note::Read(read, key) | Note::Guessed(read, key) if *read == role => Some(&**key),
            _ => None,
        })
    }

    /// The cell that `value` would be in one of its cages.
    pub(crate) fn cell_of(&self, value: &Json<'_>) -> Option<Cell> {
        let numbering = self.origin.as_ref()?.numbering.as_ref()?;
        numbering.cells.cell(values::place(value)?, numbering.side)
    }
}

impl Json<'_> {
    /// The puzzle that a reader finds in it, as written, where it stands in `slot`.
    pub(crate) fn draft(&self, slot: Option<&Slot>, options: &ReadOptions) -> Option<Draft> {
        let mut parsed = Parsed::new(options);
        parsed.rules = slot.map(|slot| slot.wrapper.rules.clone()).unwrap_or_default();
        parsed.into_record(|parsed| object::read_value(self, parsed)).draft()
    }
}

impl Wrapper {
    /// Whether a record that stood in `slot` would be the same puzzle in this wrapper.
    pub(crate) fn has_rules_of(&self, slot: Option<&Slot>) -> bool {
        let other = slot.map(|slot| slot.wrapper.rules.clone()).unwrap_or_default();
        self.rules == other || self.rules.is_plain() && other.is_plain()
    }
}
