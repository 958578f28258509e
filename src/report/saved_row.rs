//! A row of a saved report, as it is read back.

use serde::Deserialize;

use super::{Cause, REPEAT_IN_CAGE};
use crate::logic::Grade;
use crate::{Cell, CellSet, Grid, Status};

/// The columns that are read back. Others are ignored, so later reports open too.
#[derive(Debug, Deserialize)]
pub(crate) struct SavedRow {
    pub(crate) id: String,
    pub(crate) file: String,
    pub(crate) line: u64,
    pub(super) strategy: Option<String>,
    pub(super) solution: Option<String>,
    pub(super) second_solution: Option<String>,
    pub(super) cage_count: Option<u32>,
    pub(super) largest_cage: Option<u32>,
    pub(super) status: Status,
    pub(super) time_us: f64,
    pub(super) guesses: u64,
    pub(super) message: String,
    pub(super) rating: Option<f64>,
    pub(super) grade: Option<Grade>,
    pub(super) rating_version: Option<u32>,
    pub(super) hardest_technique: Option<String>,
    pub(super) cause: Option<String>,
    pub(super) cause_cells: Option<String>,
    #[serde(skip)]
    pub(super) group: Option<String>,
    /// How many headers its file has before it, as shards may be joined end to end.
    #[serde(skip)]
    pub(super) joined: usize,
}

impl SavedRow {
    /// As its own columns say or, in a report without those, as far as the others show.
    pub(crate) fn cause(&self) -> Option<(Cause, CellSet)> {
        let cells = |text: &str| text.split(' ').filter_map(|it| it.parse::<Cell>().ok()).collect();
        let stated = self.cause.as_ref().and_then(|name| name.parse().ok());
        let repeats = self.message.split(';').next()?.strip_prefix(REPEAT_IN_CAGE);
        match (self.status, stated, repeats) {
            (Status::Unique | Status::Solved, ..) => None,
            (_, Some(cause), _) => Some((cause, cells(self.cause_cells.as_deref().unwrap_or("")))),
            (_, _, Some(repeats)) => Some((Cause::RepeatInCage, cells(repeats))),
            (Status::Timeout | Status::Error, ..) => Some((Cause::Undecided, CellSet::NONE)),
            _ => {
                let [first, second] = [&self.solution, &self.second_solution].map(solution_of);
                Some(Cause::of_solutions(&first?, &second?))
            }
        }
    }
}

/// The grid of any size whose digits a report has as `text`.
fn solution_of(text: &Option<String>) -> Option<Grid> {
    let (text, mut digits) = (text.as_ref()?.as_bytes(), [b'0'; 81]);
    let side = Some(text.len().isqrt()).filter(|side| (1..=9).contains(side))?;
    for (row, stated) in digits.chunks_mut(9).zip(text.chunks_exact(side)) {
        row[..side].copy_from_slice(stated);
    }
    Grid::from_ascii(&digits)
}
