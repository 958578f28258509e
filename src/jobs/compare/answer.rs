//! What a solver gives back for a puzzle.

use std::time::Duration;

use serde::Serialize;

use crate::{Grid, Status};

/// What an entrant says about one puzzle.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Answer {
    pub(super) status: Status,
    pub(super) solutions: [Option<Grid>; 2],
    pub(super) guesses: Option<u64>,
    pub(super) time: Duration,
    /// For a peer, the time by our clock, pipe included.
    pub(super) round_trip: Option<Duration>,
}

/// Why an entrant's times do not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum FaultKind {
    Crashed,
    Hung,
    /// It broke the protocol.
    Garbled,
    /// It gave a false verdict, solution or time.
    Wrong,
    /// The set has a variant, and it does not say that it supports those.
    Unsupported,
    /// The same for a constraint.
    #[serde(rename = "unsupported")]
    UnsupportedRule,
}

impl FaultKind {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Crashed => "crashed",
            Self::Hung => "hung",
            Self::Garbled => "garbled",
            Self::Wrong => "wrong",
            Self::Unsupported | Self::UnsupportedRule => "unsupported",
        }
    }

    pub(super) fn verb(self) -> &'static str {
        match self {
            Self::Crashed | Self::Hung => self.name(),
            Self::Garbled => "broke the protocol",
            Self::Wrong => "was wrong",
            Self::Unsupported => "takes no variants",
            Self::UnsupportedRule => "lacks a rule",
        }
    }
}

/// What went wrong, in words.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Failure(pub(super) FaultKind, pub(super) String);

/// How one entrant did on one puzzle.
#[derive(Clone, Debug, Default)]
pub(super) struct Attempts {
    /// Of its verdicts, the one that admits the fewest solutions.
    pub(super) verdict: Option<Status>,
    pub(super) guesses: Option<u64>,
    /// Microseconds for each run. One that timed out counts as the timeout.
    pub(super) times: Vec<f64>,
}
