//! Puzzles that are sound, in a file that does not name one of their rules.

use super::RepairError;
use crate::solver::Prober;
use crate::{Draft, Grid, Status, Variant};

/// The rules that have names. Each only takes solutions away.
const ADDED_RULES: [&str; 5] =
    ["diagonals", "windoku", "diagonals;windoku", "anti-knight", "anti-king"];

/// Fails if `draft`, whose verdict is `status`, is unique under other rules, or if time runs out
/// before that is known. Rules that the `stated` solution breaks are not the setter's.
pub(super) fn rule_out(
    prober: &mut Prober,
    draft: &Draft,
    status: Status,
    stated: Option<&Grid>,
) -> Result<(), RepairError> {
    let own = &draft.variant;
    let added = ADDED_RULES.iter().filter(|_| status == Status::Multiple);
    let added = added.filter_map(|rules| format!("{own};{rules}").parse::<Variant>().ok());
    let has_wide_boxes = matches!(own.size(), 6 | 8) && !own.is_jigsaw();
    for variant in added.chain(has_wide_boxes.then(|| own.with_tall_boxes())) {
        if variant == *own || stated.is_some_and(|stated| !variant.is_filled_by(stated)) {
            continue;
        }
        match prober.solve(&variant.draft(draft.givens, draft.cages.clone())).status() {
            Status::Unique => return Err(RepairError::OtherRules(variant)),
            Status::Timeout | Status::Error => return Err(RepairError::Timeout),
            _ => {}
        }
    }
    Ok(())
}
