//! What became of each column, key and line, for the user to hear.

use std::collections::HashSet;

use super::role::Role;
use crate::support::text::{and, excerpt};

/// A sentence names this many things that were passed over, and counts the rest.
const MOST_NAMED: usize = 23;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub(crate) enum Note {
    /// It was read, as its name says.
    Read(Role, String),
    /// It was read for what it holds, as its name is not known.
    Guessed(Role, String),
    PassedOver(String),
    /// It was passed over, and a rule could hide in it: the colours of cells, say.
    Suspect(String),
    /// It was passed over, and belongs to no one puzzle: a comment, say.
    Aside(String),
    /// `--map` gives this name a role, and nothing has the name.
    Missing(String),
}

impl Note {
    /// Whether it may explain a verdict other than `unique`.
    pub(crate) fn bears_on_verdict(&self) -> bool {
        matches!(self, Self::Guessed(..) | Self::Suspect(_) | Self::Missing(_))
    }

    /// What a user should hear of `notes`; empty if nothing.
    pub(crate) fn sentence<'a>(notes: impl IntoIterator<Item = &'a Self>) -> String {
        let (mut clauses, mut passed) = (Vec::new(), Vec::new());
        for note in notes {
            match note {
                Self::Read(..) => {}
                Self::Guessed(role, name) => {
                    clauses.push(format!("took {} for the {}", excerpt(name), role.word()));
                }
                Self::PassedOver(what) | Self::Suspect(what) | Self::Aside(what) => {
                    passed.push(what.as_str());
                }
                Self::Missing(name) => clauses.push(format!("found no {} to map", excerpt(name))),
            }
        }
        if !passed.is_empty() {
            let mut seen = HashSet::new();
            passed.retain(|&what| seen.insert(what));
            let more = format!("{} more", passed.len().saturating_sub(MOST_NAMED));
            if passed.len() > MOST_NAMED {
                passed.splice(MOST_NAMED.., [more.as_str()]);
            }
            clauses.push(format!("passed over {}", and(passed)));
        }
        clauses.join("; ")
    }
}
