//! What a writer needs to know of a record that was JSON, to give it back in the same shape.

use super::layout::named;
use super::ledger::{Ledger, Note, Slot, Wrapper};
use super::role::Role;
use super::syntax::json::Json;
use super::syntax::values;
use super::{ReadOptions, Record};
use crate::{Cell, Draft};

impl Record<'_> {
    /// The JSON from which it was read, if it was.
    pub(crate) fn json(&self) -> Option<Json<'_>> {
        self.account.as_ref().filter(|account| account.is_json)?;
        Json::parse(self.raw()).ok()
    }

    /// Where it stood in a collection of JSON.
    pub(crate) fn slot(&self) -> Option<&Slot> {
        self.account.as_ref()?.slot.as_ref()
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
        let numbering = self.account.as_ref()?.numbering.as_ref()?;
        numbering.cells.cell(values::place(value)?, numbering.side)
    }
}

impl Json<'_> {
    /// The puzzle that a reader finds in it, as written, where it stands in `slot`.
    pub(crate) fn draft(&self, slot: Option<&Slot>, options: &ReadOptions) -> Option<Draft> {
        let houses = slot.map(|slot| slot.wrapper.houses.clone()).unwrap_or_default();
        let mut ledger = Ledger { houses, ..Ledger::new(options) };
        let mut record = named::read_value(self, &mut ledger).unwrap_or_else(Record::from);
        record.apply_variant(&mut ledger);
        record.draft()
    }
}

impl Wrapper {
    /// Whether a record that stood in `slot` would be the same puzzle in this wrapper.
    pub(crate) fn has_rules_of(&self, slot: Option<&Slot>) -> bool {
        let other = slot.map(|slot| slot.wrapper.houses.clone()).unwrap_or_default();
        let options = ReadOptions::default();
        self.houses == other || self.houses.is_plain(&options) && other.is_plain(&options)
    }
}
