//! What the page can ask, as calls from bytes to bytes. `docs/web.md` describes each route.
//!
//! Nothing here knows how a request travels, or on which thread it is answered.

mod export;
mod refusal;
mod scan;
mod start;
mod verdict;
pub(crate) mod wire;

use std::time::Duration;

pub use refusal::{Code, Refusal};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
pub use wire::Reply;

use crate::Limits;
use crate::puzzle::combos::{combos, sum_range};

/// A kind of request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Route {
    /// Each cell's digits over all solutions.
    Candidates,
    /// A verdict that gives no digit away.
    Check,
    /// The digit sets of every cage.
    Combos,
    /// What is wrong with a puzzle, and its cures.
    Diagnose,
    /// A puzzle as a file.
    Export,
    /// A new puzzle.
    Generate,
    /// The next step.
    Hint,
    /// The puzzles in a text.
    Read,
    /// The puzzle in a picture.
    Scan,
    /// A verdict with its solutions.
    Solve,
}

/// What comes with a request. It deserialises from the query of its address.
#[derive(Debug, Default, serde::Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Request {
    /// JSON, or the file to read or scan.
    #[serde(skip)]
    pub body: Vec<u8>,
    /// For a scan, where the grid is: eight numbers with commas between them.
    pub corners: Option<String>,
    /// How many puzzles to pass over at the start of a file that is read.
    pub skip: usize,
    /// A random seed, for a new puzzle that is asked for with none. It has 32 bits, which every
    /// reader of JSON keeps whole.
    #[serde(skip)]
    pub spare_seed: u32,
}

impl Route {
    /// Every route, with the name that follows `/api/`.
    pub const ALL: &[(&str, Self)] = &[
        ("candidates", Self::Candidates),
        ("check", Self::Check),
        ("combos", Self::Combos),
        ("diagnose", Self::Diagnose),
        ("export", Self::Export),
        ("generate", Self::Generate),
        ("hint", Self::Hint),
        ("read", Self::Read),
        ("scan", Self::Scan),
        ("solve", Self::Solve),
    ];

    /// The timeout that its limits should have.
    pub fn time(self) -> Duration {
        Duration::from_secs(if matches!(self, Self::Generate | Self::Scan) { 20 } else { 5 })
    }

    /// Answers `request`, on this thread.
    ///
    /// # Errors
    /// If the request is malformed, or cannot be done as asked or within `limits`.
    pub fn answer(self, request: Request, limits: &Limits) -> Result<Reply, Refusal> {
        let Request { body, corners, skip, spare_seed } = request;
        let reply = match self {
            Self::Candidates => verdict::candidates(parsed(&body)?, limits)?,
            Self::Check => verdict::check(parsed(&body)?, limits)?,
            Self::Combos => all_combos(),
            Self::Diagnose => verdict::diagnose(parsed(&body)?, limits)?,
            Self::Export => return export::export(parsed(&body)?),
            Self::Generate => start::generate(parsed(&body)?, spare_seed, limits)?,
            Self::Hint => verdict::hint(parsed(&body)?, limits)?,
            Self::Read => start::read(body, skip, limits)?,
            Self::Scan => scan::scan(&body, corners.as_deref(), limits)?,
            Self::Solve => verdict::solve(parsed(&body)?, limits)?,
        };
        Ok(Reply { content_type: "application/json", body: reply.to_string().into_bytes() })
    }
}

fn parsed<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(body).map_err(|error| Refusal::new(Code::BadRequest, error))
}

fn all_combos() -> Value {
    let row = |size, sum| {
        let sets: Vec<Vec<u8>> = combos(sum, size).map(|set| set.iter().collect()).collect();
        json!({ "size": size, "sum": sum, "sets": sets })
    };
    let rows = (1..=9)
        .flat_map(|size| sum_range(size).into_iter().flatten().map(move |sum| row(size, sum)));
    json!({ "cages": rows.collect::<Vec<_>>() })
}
