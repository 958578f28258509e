//! Cures for puzzles that have several solutions, or none.
//!
//! ```
//! use killer_batch::repair::{Allowed, Repairer};
//! use killer_batch::{Draft, Limits, Status, Strategy};
//!
//! let repair = Repairer::new(Allowed::ALL).repair(&Draft::new(), None, &Limits::default());
//! assert_eq!(repair.status, Status::Multiple);
//!
//! let (puzzle, _solution) = repair.result?;
//! let outcome = Strategy::Bitset.solver().solve(&puzzle, &Limits::default());
//! assert_eq!(outcome.status(), Status::Unique);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod change;
mod diagnosis;
#[cfg(feature = "cli")]
mod record;
mod tighten;

use std::fmt;

pub use change::Change;
pub use diagnosis::{Diagnosis, Fix, diagnose};
#[cfg(feature = "cli")]
pub(crate) use record::Remark;
use tighten::{Stuck, tighten};

use crate::solver::Prober;
use crate::{Cage, Draft, Grid, Limits, Puzzle, Solver, Status, Strategy};

/// A stated solution that disagrees with more clues than this belongs to another puzzle.
const MOST_MISTYPED: usize = 3;

/// The changes that may be made to a puzzle with several solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Allowed {
    /// Split a cage in two.
    pub split: bool,
    /// Move a cell to a neighbouring cage.
    pub move_cell: bool,
    /// Add a given.
    pub given: bool,
}

impl Allowed {
    /// Every change.
    pub const ALL: Self = Self { split: true, move_cell: true, given: true };
    /// No change: a start for setting the fields.
    pub const NONE: Self = Self { split: false, move_cell: false, given: false };
}

/// What was wrong with a puzzle, and what was done about it. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// The verdict on the puzzle as it came.
    pub status: Status,
    /// For an invalid or unsolvable puzzle, what conflicts and what might fix it.
    pub diagnosis: Option<Diagnosis>,
    /// The changes made, in order; none if the puzzle was good or could not be repaired.
    pub changes: Vec<Change>,
    /// Whether a solution was stated that is not the repaired puzzle's.
    pub wrong_solution: bool,
    /// The puzzle, proven unique, and its solution.
    pub result: Result<(Puzzle, Grid), RepairError>,
}

/// Why a puzzle was not repaired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RepairError {
    /// It has no solution, and [`Repair::diagnosis`] found no fix, or several.
    #[error("there is no one sure fix")]
    NoSureFix,
    /// It has several solutions, and the allowed changes do not suffice.
    #[error("the allowed changes leave several solutions")]
    NotAllowed,
    /// The limits were reached.
    #[error("the time ran out")]
    Timeout,
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts: Vec<String> = self.changes.iter().map(Change::to_string).collect();
        if self.wrong_solution {
            parts.push("replace the stated solution, which was wrong".into());
        }
        match (&self.result, &self.diagnosis) {
            (Err(RepairError::NoSureFix), Some(diagnosis)) => parts.push(diagnosis.to_string()),
            (Err(error), diagnosis) => {
                parts.push(error.to_string());
                parts.extend(diagnosis.as_ref().map(Diagnosis::to_string));
            }
            (Ok(_), diagnosis) => parts.extend(diagnosis.as_ref().and_then(Diagnosis::conflict)),
        }
        f.write_str(&parts.join("; "))
    }
}

/// Repairs puzzles. It keeps a solver's working memory, so make one for each thread.
pub struct Repairer {
    solver: Box<dyn Solver>,
    allowed: Allowed,
}

impl Repairer {
    /// A repairer that makes only the `allowed` changes to a puzzle with several solutions.
    pub fn new(allowed: Allowed) -> Self {
        Self { solver: Strategy::Bitset.solver(), allowed }
    }

    /// Makes `draft` unique if it can, keeping the `stated` solution where that fits.
    ///
    /// The timeout in `limits` covers the whole call.
    pub fn repair(&mut self, draft: &Draft, stated: Option<&Grid>, limits: &Limits) -> Repair {
        let prober = &mut Prober::new(&mut *self.solver, limits);
        let (status, found) = match draft.clone().validate() {
            Err(_) => (Status::Invalid, None),
            Ok(puzzle) => {
                let outcome = prober.solve(draft);
                let kept = stated.copied().filter(|stated| puzzle.is_solved_by(stated));
                (outcome.status(), kept.or(outcome.solution))
            }
        };
        let diagnosis = matches!(status, Status::Invalid | Status::Unsolvable)
            .then(|| diagnosis::examine(prober, draft));

        let start = match (&diagnosis, found) {
            (Some(diagnosis), _) => correction(draft, stated, diagnosis),
            (None, Some(solution)) if status != Status::Timeout => Ok((Vec::new(), solution)),
            (None, _) => Err(RepairError::Timeout),
        };
        let cured = start.and_then(|(mut changes, solution)| {
            if status != Status::Unique {
                let rest = tighten(prober, &changed(draft, &changes), &solution, self.allowed);
                changes.extend(rest.map_err(|stuck| match stuck {
                    Stuck::NoChange => RepairError::NotAllowed,
                    Stuck::Stopped => RepairError::Timeout,
                })?);
            }
            let puzzle = changed(draft, &changes).validate().map_err(|_| RepairError::NoSureFix)?;
            assert!(puzzle.is_solved_by(&solution), "a repair must keep its solution");
            Ok((changes, puzzle, solution))
        });
        let (changes, result) = match cured {
            Ok((changes, puzzle, solution)) => (changes, Ok((puzzle, solution))),
            Err(error) => (Vec::new(), Err(error)),
        };
        let wrong_solution =
            matches!((&result, stated), (Ok((_, solution)), Some(stated)) if solution != stated);
        Repair { status, diagnosis, changes, wrong_solution, result }
    }
}

fn changed(draft: &Draft, changes: &[Change]) -> Draft {
    let mut draft = draft.clone();
    for change in changes {
        change.apply(&mut draft);
    }
    draft
}

/// The changes that give `draft` a solution, and that solution, where they are beyond doubt.
fn correction(
    draft: &Draft,
    stated: Option<&Grid>,
    diagnosis: &Diagnosis,
) -> Result<(Vec<Change>, Grid), RepairError> {
    let from_stated = stated.and_then(|stated| Some((mistyped(draft, stated)?, *stated)));
    from_stated
        .or_else(|| diagnosis.only_fix().map(|fix| (vec![fix.change], fix.solution)))
        .ok_or(RepairError::NoSureFix)
}

/// The few sums or givens that must change for `stated` to solve `draft`.
fn mistyped(draft: &Draft, stated: &Grid) -> Option<Vec<Change>> {
    let total =
        |cage: &Cage| cage.cells.iter().filter_map(|cell| stated.get(cell)).map(u32::from).sum();
    let sums = draft.cages.iter().filter_map(|&cage| {
        let sum = total(&cage);
        (cage.sum? != sum).then_some(Change::Sum { cage, sum })
    });
    let digits =
        (draft.givens.filled() & draft.givens.differences(stated)).iter().filter_map(|cell| {
            Some(Change::Digit { cell, from: draft.givens.get(cell)?, to: stated.get(cell)? })
        });
    let changes: Vec<Change> = sums.chain(digits).collect();
    let solves =
        changed(draft, &changes).validate().is_ok_and(|puzzle| puzzle.is_solved_by(stated));
    (solves && changes.len() <= MOST_MISTYPED).then_some(changes)
}

#[cfg(test)]
mod tests;
