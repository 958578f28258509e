//! The keys of a record that have been passed over, so that each is judged once.

use super::role::Role;

/// The unused keys in a record's cages and cells, which mostly all have the same.
#[derive(Clone, Default)]
pub(crate) struct Seen(pub(super) Vec<SeenKey>);

#[derive(Clone)]
pub(crate) struct SeenKey {
    pub part: &'static str,
    pub key: String,
    pub role: Role,
}

impl Seen {
    pub(crate) fn place_of(&self, part: &str, key: &str) -> Option<usize> {
        let mut recent = self.0.len().saturating_sub(32)..self.0.len();
        recent.find(|&at| self.0[at].key == key && self.0[at].part == part)
    }
}
