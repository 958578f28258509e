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
mod error;
mod other_rules;
mod slips;
mod stated;
mod tighten;

use std::fmt;

pub use change::Allowed;
pub use change::Change;
pub(crate) use change::changed;
pub use diagnosis::{Diagnosis, Fix, diagnose};
pub use error::RepairError;
use stated::slips_shown;
use tighten::tighten;

use crate::solver::Prober;
use crate::{Draft, Grid, Limits, Puzzle, Solver, Status, Strategy};

/// What was wrong with a puzzle, and what was done about it. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// The verdict on the puzzle as it came.
    pub status: Status,
    /// For a puzzle that has no sure fix, what conflicts and what might fix it.
    pub diagnosis: Option<Diagnosis>,
    /// The changes made, in order; none if the puzzle was good or could not be repaired.
    pub changes: Vec<Change>,
    /// Whether a solution was stated that is not the repaired puzzle's.
    pub wrong_solution: bool,
    /// The puzzle, proven unique, and its solution.
    pub result: Result<(Puzzle, Grid), RepairError>,
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts: Vec<String> = self.changes.iter().map(Change::to_string).collect();
        if self.wrong_solution {
            parts.push("replace the stated solution, which was wrong".into());
        }
        match (&self.diagnosis, &self.result) {
            (Some(diagnosis), _) if self.status == Status::Multiple => {
                parts.push(format!("a cell may be missing from its cage; {diagnosis}"));
            }
            (Some(diagnosis), _) => parts.push(diagnosis.to_string()),
            (None, Err(error)) => parts.push(error.to_string()),
            (None, Ok(_)) => {}
        }
        f.write_str(&parts.join("; "))
    }
}

/// Repairs puzzles. It keeps a solver's working memory, so make one for each thread.
pub struct Repairer {
    pub(crate) solver: Box<dyn Solver>,
    pub(crate) allowed: Allowed,
}

impl Repairer {
    /// A repairer that makes only the `allowed` changes to a puzzle with several solutions.
    pub fn new(allowed: Allowed) -> Self {
        Self { solver: Strategy::Bitset.solver(), allowed }
    }

    /// Makes `draft` unique where the way is beyond doubt, keeping the `stated` solution where
    /// that fits.
    ///
    /// The timeout in `limits` covers the whole call.
    pub fn repair(&mut self, draft: &Draft, stated: Option<&Grid>, limits: &Limits) -> Repair {
        let prober = Prober::new(&mut *self.solver, limits);
        let mut job = Job { prober, draft, stated, allowed: self.allowed, diagnosis: None };
        let (status, cure) = job.run();
        let (changes, result) = match cure {
            Ok(Cure { changes, solution }) => {
                let puzzle = changed(draft, &changes).validate().ok();
                let puzzle = puzzle.filter(|puzzle| puzzle.is_solved_by(&solution));
                (changes, Ok((puzzle.expect("a repair must keep its solution"), solution)))
            }
            Err(error) => (Vec::new(), Err(error)),
        };
        let wrong_solution =
            matches!((&result, stated), (Ok((_, solution)), Some(stated)) if solution != stated);
        Repair { status, diagnosis: job.diagnosis, changes, wrong_solution, result }
    }
}

/// The cuts that would make `draft` unique, for someone who sees the grid and may decline them.
/// `None` unless it has several solutions, and cuts are found within `limits`.
pub(crate) fn suggest_cuts(draft: &Draft, limits: &Limits) -> Option<Vec<Change>> {
    let mut solver = Strategy::Bitset.solver();
    let prober = &mut Prober::new(&mut *solver, limits);
    let outcome = prober.solve(draft);
    let solution = outcome.solution.filter(|_| outcome.status() == Status::Multiple)?;
    tighten(prober, draft, &solution, Allowed::ALL).ok()
}

/// The changes after which a draft has just this solution.
struct Cure {
    changes: Vec<Change>,
    solution: Grid,
}

/// The repair of one draft.
struct Job<'a> {
    prober: Prober<'a>,
    draft: &'a Draft,
    stated: Option<&'a Grid>,
    allowed: Allowed,
    /// Set when there is no sure fix.
    diagnosis: Option<Diagnosis>,
}

impl Job<'_> {
    /// The verdict on the draft, and its cure.
    fn run(&mut self) -> (Status, Result<Cure, RepairError>) {
        let Ok(puzzle) = self.draft.clone().validate() else {
            return (Status::Invalid, self.restore());
        };
        let outcome = self.prober.solve(self.draft);
        let kept = self.stated.filter(|stated| puzzle.is_solved_by(stated));
        let cure = match (outcome.status(), outcome.solution, kept) {
            (Status::Unique, Some(solution), _) => {
                let turned = if kept.is_none() { self.turned_signs() } else { None };
                Ok(turned.unwrap_or(Cure { changes: Vec::new(), solution }))
            }
            (Status::Multiple, _, Some(&stated)) => self.cut(Vec::new(), stated, Some(&stated)),
            (Status::Multiple, Some(found), None) => self.restore_or_cut(found),
            (Status::Unsolvable, ..) => self.restore(),
            _ => Err(RepairError::Timeout),
        };
        (outcome.status(), cure)
    }

    /// Undoes the slips in a draft that has no solution.
    fn restore(&mut self) -> Result<Cure, RepairError> {
        if let Some((shown, is_unique)) = self.shown() {
            let solution = shown.solution;
            return if is_unique {
                Ok(shown)
            } else {
                self.cut(shown.changes, solution, self.stated)
            };
        }
        other_rules::rule_out(&mut self.prober, self.draft, Status::Unsolvable, self.stated)?;
        let diagnosis = diagnosis::fixes(&mut self.prober, self.draft);
        if let Some(fix) = diagnosis.only_fix() {
            return Ok(Cure { changes: vec![fix.change], solution: fix.solution });
        }
        self.diagnosis = Some(diagnosis.with_conflict(&mut self.prober, self.draft));
        Err(RepairError::NoSureFix)
    }

    /// Cures a draft with several solutions, such as `found`, of which none is stated. A slip may
    /// have made it so, and cuts would then make another puzzle.
    fn restore_or_cut(&mut self, found: Grid) -> Result<Cure, RepairError> {
        if let Some((shown, true)) = self.shown() {
            return Ok(shown);
        }
        let diagnosis = diagnosis::fixes_of_holes(&mut self.prober, self.draft);
        if diagnosis.complete && diagnosis.fixes.is_empty() {
            return self.cut(Vec::new(), found, None);
        }
        self.diagnosis = Some(diagnosis);
        Err(RepairError::NoSureFix)
    }

    /// The slips that the stated solution shows, and whether undoing them leaves no other solution.
    fn shown(&mut self) -> Option<(Cure, bool)> {
        let solution = *self.stated?;
        let changes = slips_shown(self.draft, &solution)?;
        let is_unique =
            self.prober.solve(&changed(self.draft, &changes)).status() == Status::Unique;
        Some((Cure { changes, solution }, is_unique))
    }

    /// The signs that the stated solution shows to be the only slips. A needed sign that is turned
    /// round often leaves a puzzle unique, with the very solution that it was there to rule out.
    fn turned_signs(&mut self) -> Option<Cure> {
        let (shown, is_unique) = self.shown()?;
        let is_of_signs = shown.changes.iter().all(|it| matches!(it, Change::Sign { .. }));
        (is_unique && is_of_signs).then_some(shown)
    }

    /// Adds to `changes` until only `solution` is left, unless a rule is all that the draft lacks.
    fn cut(
        &mut self,
        mut changes: Vec<Change>,
        solution: Grid,
        stated: Option<&Grid>,
    ) -> Result<Cure, RepairError> {
        let loose = changed(self.draft, &changes);
        other_rules::rule_out(&mut self.prober, &loose, Status::Multiple, stated)?;
        changes.extend(tighten(&mut self.prober, &loose, &solution, self.allowed)?);
        Ok(Cure { changes, solution })
    }
}

#[cfg(test)]
mod tests;
