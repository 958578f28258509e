//! Repairing a record of a file.

use crate::format::Record;
use crate::jobs::doubt::unique_reading;
use crate::repair::{RepairError, Repairer};
use crate::{Draft, Limits, Status};

/// What there is to say of a record that was not good as it came.
pub(crate) struct Remark {
    /// The verdict before any repair.
    pub(crate) status: Status,
    pub(crate) repaired: bool,
    pub(crate) changes: usize,
    pub(crate) message: String,
}

impl Remark {
    pub(crate) fn unrepaired(status: Status, message: String) -> Self {
        Self { status, repaired: false, changes: 0, message }
    }
}

/// Repairs `record` if it can, and leaves it alone if not. `None` if it was good.
pub(super) fn repair_record(
    repairer: &mut Repairer,
    record: &mut Record,
    limits: &Limits,
) -> Option<Remark> {
    let (draft, fault) = match &record.puzzle {
        Ok(puzzle) => (Draft::from(puzzle.clone()), None),
        Err(invalid) => match invalid.draft() {
            Some(draft) => (draft.clone(), Some(invalid.to_string())),
            None => return Some(Remark::unrepaired(Status::Invalid, invalid.to_string())),
        },
    };
    let mut repair = repairer.repair(&draft, record.solution.as_ref(), limits);
    repair.wrong_solution |= record.solution_fault().is_some() && repair.result.is_ok();
    let (status, changes) = (repair.status, repair.changes.len());
    if status == Status::Unique && changes == 0 && !repair.wrong_solution {
        return None;
    }
    // A puzzle that may only have been misread is not changed.
    let is_faulty = status != Status::Unique && status.is_verdict();
    if let Some(advice) =
        is_faulty.then(|| unique_reading(record, &mut *repairer.solver, limits)).flatten()
    {
        return Some(Remark::unrepaired(status, advice));
    }
    let message = repair.to_string();
    match repair.result {
        Ok((puzzle, solution)) => {
            (record.puzzle, record.solution) = (Ok(puzzle), Some(solution));
            Some(Remark { status, repaired: true, changes, message })
        }
        // `--variant` counts only where a file states no rule.
        Err(RepairError::OtherRules(variant)) if draft.variant().is_plain() => {
            let rules = variant.to_string();
            let rules = shlex::try_quote(&rules).unwrap_or_default();
            let advice = format!("read with --variant {rules}, it is unique");
            Some(Remark::unrepaired(status, advice))
        }
        Err(error) => {
            let plain = || record.puzzle.as_ref().ok()?.plain_contradiction();
            let reason = fault.or_else(plain).filter(|_| error == RepairError::NoSureFix);
            let reason = reason.map_or(String::new(), |reason| reason + "; ");
            Some(Remark::unrepaired(status, reason + &message))
        }
    }
}
