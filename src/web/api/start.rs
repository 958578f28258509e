//! Puzzles from text, and new ones.

use std::io::{self, Cursor, Read};

use serde::Deserialize;
use serde_json::{Value, json};

use super::wire::WirePuzzle;
use super::{Code, Refusal};
use crate::format::{ReadOptions, Record, Records};
use crate::generate::{Generator, Options, Rules};
use crate::logic::Grade;
use crate::solver::Deadline;
use crate::{Draft, Limits};

/// How many of a file's puzzles are sent back at a time.
const MOST_PUZZLES: usize = 200;
/// How much of an id or a label is sent back.
const LONGEST_NAME: usize = 200;

pub(super) fn read(bytes: Vec<u8>, skip: usize, limits: &Limits) -> Result<Value, Refusal> {
    let text = InTime { bytes: Cursor::new(bytes), deadline: Deadline::start(limits) };
    let records = Records::new("the text", text, None, ReadOptions::default());
    let records = (0..).zip(records).filter(|(i, record)| *i >= skip || record.is_err());
    let records = records.map(|(_, record)| record).take(MOST_PUZZLES + 1);
    let puzzles: Result<Vec<Value>, _> = records.map(|record| record.map(described)).collect();
    let mut puzzles = puzzles.map_err(Refusal::unread)?;
    let more = puzzles.len() > MOST_PUZZLES;
    puzzles.truncate(MOST_PUZZLES);
    Ok(json!({ "puzzles": puzzles, "more": more }))
}

fn described(record: Record<'_>) -> Value {
    let short = |name: &str| name.chars().take(LONGEST_NAME).collect::<String>();
    let (draft, message) = match &record.puzzle {
        Ok(puzzle) => (Some(Draft::from(puzzle.clone())), String::new()),
        Err(invalid) => (invalid.draft().cloned(), invalid.cause().to_owned()),
    };
    json!({
        "id": short(&record.id()),
        "label": short(&record.label),
        "puzzle": draft.map(WirePuzzle::from),
        "message": message,
        "refusal": record.puzzle.as_ref().err().map(|invalid| invalid.refusal()),
        "passed_over": record.passed_over(),
    })
}

/// Gives out its bytes a little at a time, as a few may unpack to very many.
struct InTime {
    bytes: Cursor<Vec<u8>>,
    deadline: Deadline,
}

impl Read for InTime {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.deadline.has_passed() {
            return Err(io::Error::other("reading it takes too long"));
        }
        self.bytes.by_ref().take(1024).read(buffer)
    }
}

#[derive(Deserialize)]
pub(super) struct GenerateRequest {
    grade: Option<Grade>,
    #[serde(default)]
    classic: bool,
    #[serde(default)]
    variant: String,
    seed: Option<u64>,
}

pub(super) fn generate(
    request: GenerateRequest,
    spare_seed: u32,
    limits: &Limits,
) -> Result<Value, Refusal> {
    let seed = request.seed.unwrap_or(spare_seed.into());
    let rules: Rules = request.variant.parse().map_err(Refusal::unusable)?;
    let options = Options::default().with_classic(request.classic).with_variant(rules);
    let options = request.grade.into_iter().fold(options, Options::with_grade);
    let generator = Generator::new(options).map_err(Refusal::unusable)?;
    match generator.with_cancel(limits.cancel.clone().unwrap_or_default()).generate(seed, 1) {
        Ok(made) => {
            Ok(json!({ "puzzle": WirePuzzle::from(Draft::from(made.puzzle)), "seed": seed }))
        }
        Err(_) if limits.is_cancelled() => {
            Err(Refusal::new(Code::Timeout, "no such puzzle was found in time; try again"))
        }
        Err(error) => Err(Refusal::unusable(error)),
    }
}
