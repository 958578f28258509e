//! How a record was read, and what a writer needs of that to give JSON back in the same shape.

use std::sync::Arc;

use super::stated::StatedRules;
use crate::format::syntax::numbering::Settled;
use crate::format::{Format, Note};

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

impl Wrapper {
    /// Whether a record that stood in `slot` would be the same puzzle in this wrapper.
    pub(crate) fn has_rules_of(&self, slot: Option<&Slot>) -> bool {
        let other = slot.map(|slot| slot.wrapper.rules.clone()).unwrap_or_default();
        self.rules == other || self.rules.is_plain() && other.is_plain()
    }
}
