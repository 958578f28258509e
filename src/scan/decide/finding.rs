//! One reading of a mark, and how sure it is.

use crate::scan::{Reading, Subject};

/// The confidence under which a reading is doubtful.
pub(super) const SURE: f32 = 0.99;

/// The probability that a reading needs on looks alone, if the rules confirm it.
pub(super) const LOOKS_CONFIRMED: f32 = 0.1;

/// The same if they do not. A wall needs less, because the sums and other walls bear it out.
pub(super) const LOOKS_UNCONFIRMED: f32 = 0.98;

pub(super) const LOOKS_UNCONFIRMED_WALL: f32 = 0.8;

/// One reading, before the verdict on the whole is known.
pub(super) struct Finding {
    pub(super) subject: Subject,
    /// Whether something is there; that nothing is, is only reported when in doubt.
    pub(super) present: bool,
    /// Its probability on looks alone.
    pub(super) looks: f32,
    /// Its probability given the rules.
    pub(super) weighed: f32,
    /// Whether it is doubtful for some other reason.
    pub(super) suspect: bool,
    /// What it looks like and what it was taken for, if they differ.
    pub(super) corrected: Option<(String, String)>,
}

impl Finding {
    pub(super) fn reading(&self, confirmed: bool) -> Reading {
        let least_looks = match self.subject {
            _ if confirmed => LOOKS_CONFIRMED,
            Subject::Wall(..) => LOOKS_UNCONFIRMED_WALL,
            _ => LOOKS_UNCONFIRMED,
        };
        let doubtful = self.suspect || self.weighed < SURE || self.looks < least_looks;
        let ceiling = if confirmed { 1.0 } else { self.looks };
        let confidence = self.weighed.min(if self.suspect { ceiling.min(0.5) } else { ceiling });
        Reading { subject: self.subject, confidence, doubtful }
    }
}

/// The choice that costs least.
pub(super) fn cheapest(costs: &[f32]) -> usize {
    (0..costs.len()).min_by(|&a, &b| costs[a].total_cmp(&costs[b])).unwrap_or(0)
}

/// What was seen and what was chosen, if they differ; `nothing` is the word for 0.
pub(super) fn difference(seen: usize, chosen: usize, nothing: &str) -> Option<(String, String)> {
    let name = |value: usize| if value == 0 { nothing.to_owned() } else { value.to_string() };
    (seen != chosen).then(|| (name(seen), name(chosen)))
}
