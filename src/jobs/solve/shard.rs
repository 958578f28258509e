//! Splitting the input among several runs.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::format::Bookmark;

/// One of several equal shares of the input. It parses from `2/8` and prints so.
///
/// Files are cut into runs of consecutive puzzles, so their shards' reports, joined in order, are
/// the whole report. A stream has no known end, so its puzzles are dealt out in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    pub(super) number: u32,
    pub(super) count: u32,
}

impl Shard {
    /// Shard `number` of `count`; `None` unless `number` is from 1 to `count`.
    pub fn new(number: u32, count: u32) -> Option<Self> {
        (1..=count).contains(&number).then_some(Self { number, count })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// Text that names no shard.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a shard is I/N with I from 1 to N, such as 2/8")]
#[non_exhaustive]
pub struct ParseShardError;

impl FromStr for Shard {
    type Err = ParseShardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = |(number, count): (&str, &str)| {
            Self::new(number.trim().parse().ok()?, count.trim().parse().ok()?)
        };
        text.split_once('/').and_then(parse).ok_or(ParseShardError)
    }
}

/// A shard of certain inputs whose place in them is already known: see
/// [`Batch::partition`](super::Batch::partition).
///
/// Serialise it to send it to another process or machine that runs the same release.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub(super) start: u64,
    pub(super) end: u64,
    pub(super) bookmark: Bookmark,
}

impl Part {
    /// How many puzzles it has.
    pub fn puzzles(&self) -> u64 {
        self.end.saturating_sub(self.start)
    }
}

/// What a batch does of its inputs.
#[derive(Clone, Debug)]
pub(super) enum Share {
    All,
    Shard(Shard),
    Part(Box<Part>),
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::All => Shard { number: 1, count: 1 }.fmt(f),
            Self::Shard(shard) => shard.fmt(f),
            Self::Part(part) => write!(f, "puzzles {} to {}", part.start + 1, part.end),
        }
    }
}
