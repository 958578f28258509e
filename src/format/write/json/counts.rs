//! Keeping an owner's counts true: of the puzzles in a wrapper, and of the clues in a puzzle.

use super::value::Value;
use crate::support::names::plain_name;

/// What a key with this name counts, in the singular: `puzzle` for `numPuzzles` and `puzzle_count`,
/// and nothing in particular for `total`. `None` if it is no count.
fn counted_by(key: &str) -> Option<String> {
    let name = plain_name(key);
    let rest = ["total", "count", "numberof", "num", "length"]
        .iter()
        .fold(name.clone(), |rest, word| rest.replace(word, ""));
    (rest != name).then_some(rest.as_str()).or(name.strip_prefix('n')).map(singular)
}

fn singular(key: &str) -> String {
    plain_name(key).trim_end_matches('s').to_owned()
}

/// Things of which there were `old`, and are `new`.
#[derive(Clone)]
pub(super) struct Tally {
    /// The words by which a key may call them, with spaces between. `*` is for no word at all.
    pub nouns: String,
    pub old: u64,
    pub new: u64,
}

impl Tally {
    /// The same, also called by the key of their list.
    pub fn named(mut self, key: &str) -> Self {
        self.nouns += &format!(" {}", singular(key));
        self
    }
}

/// Brings up to date each member of `object` that is a count of one of `tallies`, by its name and
/// by its value.
pub(super) fn recount(object: &mut Value, tallies: &[Tally]) {
    let Value::Object(members) = object else { return };
    for (key, value) in members {
        let (Some(thing), Some(number)) = (counted_by(key), value.number()) else { continue };
        let thing = if thing.is_empty() { "*" } else { &thing };
        let is_it = |it: &&Tally| {
            it.old == u64::from(number) && it.nouns.split(' ').any(|noun| noun == thing)
        };
        if let Some(tally) = tallies.iter().find(is_it) {
            value.set_number(tally.new);
        }
    }
}
