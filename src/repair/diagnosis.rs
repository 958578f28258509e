//! Why a puzzle has no solution, and the one slip that would explain it.

use std::fmt;

use super::slips::{self, Balance};
use super::{Change, changed};
use crate::puzzle::{Fault, Sign};
use crate::solver::{Conflict, Prober, narrow};
use crate::support::sort;
use crate::{Cage, CellSet, Draft, Grid, Limits, Status, Strategy};

/// Guesses spent on showing that a clue plays no part in a conflict.
const CONFLICT_GUESSES: u64 = 300;
/// Guesses that every suspect gets before any gets more, so that a slow one hides no quick one.
const QUICK_GUESSES: u64 = 2_000;
/// More uncaged cells than this are the setter's choice, and in themselves no sign of a slip.
const MOST_HOLES: usize = 2;
/// How many fixes the printed form lists.
const LISTED_FIXES: usize = 12;

/// What is wrong with a puzzle that has no solution. It prints as a sentence.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The cages that conflict: no grid fits them, [`Diagnosis::givens`] and the signs.
    pub cages: Vec<Cage>,
    /// The cells of the givens that conflict.
    pub givens: CellSet,
    /// The signs that conflict.
    pub signs: Vec<Sign>,
    /// Each change of one sum, given, sign or cell that makes the puzzle unique, likeliest first. If there
    /// is none, each that makes it solvable.
    pub fixes: Vec<Fix>,
    /// Whether every possible fix was tried before the limits were reached.
    pub complete: bool,
    /// Whether the houses of a variant conflict by themselves, so that no clue is to blame.
    pub houses_conflict: bool,
}

/// A change of one sum, given or cell after which a puzzle has a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// The change, which undoes one slip.
    pub change: Change,
    /// Whether the changed puzzle is proven unique.
    pub unique: bool,
    /// A solution of the changed puzzle.
    pub solution: Grid,
}

impl Diagnosis {
    /// The fix that makes the puzzle unique, if there is proven to be just one.
    ///
    /// A [`Change::Transfer`] is never sure: taking the cell's digit off one sum and adding it to
    /// the other explains the fault too, and the grid's total cannot tell which slip was made.
    pub fn only_fix(&self) -> Option<&Fix> {
        let [fix] = &self.fixes[..] else { return None };
        let is_sure = self.complete && fix.unique && !matches!(fix.change, Change::Transfer { .. });
        is_sure.then_some(fix)
    }

    /// The likeliest fix that makes the puzzle unique, in words, with the number of others.
    pub(crate) fn likely_fix(&self) -> Option<String> {
        let change = self.fixes.first().filter(|fix| fix.unique)?.change;
        Some(match self.fixes.len() {
            _ if self.only_fix().is_some() => format!("to fix it, {change}"),
            1 => format!("one fix is to {change}"),
            count => format!("one fix is to {change}; `repair` lists {count}"),
        })
    }

    /// The clues that conflict.
    pub(crate) fn clues(&self) -> Conflict {
        Conflict { cages: self.cages.clone(), givens: self.givens, signs: self.signs.clone() }
    }

    /// The conflict alone, in words; `None` if none was found.
    pub(crate) fn conflict(&self) -> Option<String> {
        let conflict = self.clues();
        (conflict.len() > 0 || self.houses_conflict).then(|| conflict.to_string())
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let listed: Vec<String> =
            self.fixes.iter().take(LISTED_FIXES).map(|fix| fix.change.to_string()).collect();
        let (listed, conflict) = (listed.join(", or "), self.conflict());
        match (self.fixes.len(), self.complete) {
            (0, true) if conflict.is_none() => f.write_str("there is no conflict")?,
            (0, true) => f.write_str("no single sum, given or cell explains it")?,
            (0, false) => f.write_str("no fix was found in time")?,
            (_, true) if !self.fixes[0].unique => {
                write!(f, "no one change makes it unique; for several solutions, {listed}")?;
            }
            (1, true) if self.only_fix().is_none() => {
                write!(f, "two sums may be wrong; if none is, {listed}")?;
            }
            (1, true) => write!(f, "to fix it, {listed}")?,
            (1, false) => write!(f, "one fix, found before the time ran out: {listed}")?,
            (count, _) => write!(f, "{count} possible fixes: {listed}")?,
        }
        if self.fixes.len() > LISTED_FIXES {
            write!(f, ", or {} more", self.fixes.len() - LISTED_FIXES)?;
        }
        conflict.map_or(Ok(()), |conflict| write!(f, "; {conflict}"))
    }
}

/// Names the clues that conflict in a draft that is invalid or has no solution, and finds every
/// change of one sum, given or cell that cures it. For a solvable draft it names nothing.
///
/// The timeout in `limits` covers the whole call.
///
/// ```
/// use killer_batch::{Draft, Limits, repair::diagnose};
///
/// let mut draft = Draft::new();
/// draft.add_cage(Some(3), ["r1c1".parse()?, "r1c2".parse()?]);
/// draft.add_cage(Some(4), ["r1c3".parse()?, "r1c4".parse()?]);
/// draft.add_cage(Some(9), ["r5c5".parse()?, "r5c6".parse()?]);
/// assert_eq!(diagnose(&draft, &Limits::default()).cages, draft.cages[..2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn diagnose(draft: &Draft, limits: &Limits) -> Diagnosis {
    let mut solver = Strategy::Bitset.solver();
    let mut prober = Prober::new(&mut *solver, limits);
    match verdict(&mut prober, draft) {
        Status::Invalid | Status::Unsolvable => {
            fixes(&mut prober, draft).with_conflict(&mut prober, draft)
        }
        status => Diagnosis { complete: status.is_verdict(), ..Diagnosis::default() },
    }
}

fn verdict(prober: &mut Prober, draft: &Draft) -> Status {
    if is_plainly_broken(draft) {
        return Status::Unsolvable;
    }
    prober.search(draft, 1, None).status()
}

/// Whether the draft is invalid, or has no solution for a reason that needs no search.
fn is_plainly_broken(draft: &Draft) -> bool {
    draft.clone().validate().map_or(true, |puzzle| puzzle.plain_contradiction().is_some())
}

/// The fixes for a draft that is known to have no solution, with no conflict yet.
pub(super) fn fixes(prober: &mut Prober, draft: &Draft) -> Diagnosis {
    let balance = Balance::of(draft);
    // A wrong total leaves few tries for each cage. Otherwise there are many, but only for the
    // clues of a conflict.
    let suspected = match ill_formed_clues(draft) {
        Some(clues) => clues,
        None if balance.is_possible() => narrow(prober, draft, CellSet::NONE, CONFLICT_GUESSES),
        None => draft.clone(),
    };
    let doubted_sums = suspected.cages.iter().filter(|_| !balance.sums_are_right());
    let mut suspects = Vec::from_iter(doubted_sums.flat_map(|&cage| slips::of_sum(cage)));
    suspects.extend(slips::of_givens(&suspected.givens));
    suspects.extend(suspected.variant.signs().flat_map(slips::of_sign));
    suspects.retain(|&slip| balance.after(slip).is_possible());
    // A sign on a cell in no cage may show that the cell was dropped from one.
    let signed = suspected.variant.signs().filter(|sign| sign.is_between_cages);
    let dropped = slips::uncaged(draft) & signed.flat_map(|sign| sign.cells).collect();
    let is_suspected = |slip: &Change| {
        slip.old_cages().any(|it| suspected.cages.contains(&it)) || slip.cells().intersects(dropped)
    };
    suspects.extend(slips::likely_of_cells(draft).into_iter().filter(is_suspected));
    try_fixes(prober, draft, suspects)
}

/// For a draft with several solutions, the fixes that take a hole in its cages for a slip.
pub(super) fn fixes_of_holes(prober: &mut Prober, draft: &Draft) -> Diagnosis {
    let holes = slips::uncaged(draft);
    let joins_pieces = |slip: &Change| {
        let is_connected = |cage: Cage| cage.cells.is_connected();
        !slip.old_cages().all(is_connected) && slip.new_cages().all(is_connected)
    };
    let mut suspects = if holes.is_empty() { Vec::new() } else { slips::likely_of_cells(draft) };
    suspects.retain(|slip| {
        slip.cells().intersects(holes) && (holes.len() <= MOST_HOLES || joins_pieces(slip))
    });
    let mut diagnosis = try_fixes(prober, draft, suspects);
    diagnosis.fixes.retain(|fix| fix.unique);
    diagnosis
}

impl Diagnosis {
    /// Adds the clues that conflict in `draft`, which has no solution.
    pub(super) fn with_conflict(self, prober: &mut Prober, draft: &Draft) -> Self {
        if let Some(clues) = ill_formed_clues(draft) {
            let Conflict { cages, givens, signs } = Conflict::of(&clues);
            return Self { cages, givens, signs, ..self };
        }
        // The smallest conflict is likely to lie around the fixes.
        let focus = self.fixes.iter().fold(CellSet::NONE, |cells, fix| cells | fix.change.cells());
        let conflict = Conflict::around(prober, draft, focus);
        let houses_conflict = conflict.len() == 0;
        let Conflict { cages, givens, signs } = conflict;
        Self { cages, givens, signs, houses_conflict, ..self }
    }
}

/// The cages, givens and signs that have faults of form; `None` if `draft` is well formed.
fn ill_formed_clues(draft: &Draft) -> Option<Draft> {
    let invalid = draft.clone().validate().err()?;
    let at_fault = |cage: &Cage| {
        invalid.faults().iter().any(|fault| match fault {
            Fault::Overlap(cells) | Fault::OffGrid(cells, _) => cage.cells.intersects(*cells),
            Fault::Repeated(cell) => cage.repeated == Some(*cell),
            Fault::Unfillable(culprit, _) => culprit == cage,
            Fault::LargeGiven(..) | Fault::SignOffCage(..) | Fault::OneSidedSign(_) => false,
        })
    };
    let variant = &draft.variant;
    let misfits = draft.givens.filled().iter().filter(|&cell| {
        !variant.cells().contains(cell)
            || usize::from(draft.givens.digits()[cell.index()]) > variant.size()
    });
    let cages = draft.cages.iter().copied().filter(at_fault).collect();
    let is_faulty = |sign: &Sign| {
        invalid.faults().iter().any(|fault| match fault {
            Fault::SignOffCage(culprit, _) | Fault::OneSidedSign(culprit) => culprit == sign,
            Fault::OffGrid(cells, _) => sign.named_cells().intersects(*cells),
            _ => false,
        })
    };
    let variant = variant.with_signs(variant.signs().filter(is_faulty));
    Some(variant.draft(draft.givens.only(misfits.collect()), cages))
}

/// A diagnosis with the `suspects` that cure `draft` as its fixes, and no conflict yet.
fn try_fixes(prober: &mut Prober, draft: &Draft, mut suspects: Vec<Change>) -> Diagnosis {
    let mut fixes: Vec<Fix> = Vec::new();
    for max_guesses in [Some(QUICK_GUESSES), None] {
        suspects.retain(|&change| {
            let changed = changed(draft, &[change]);
            // Two cages that a slip has made alike give the same fix twice.
            if is_plainly_broken(&changed) || fixes.iter().any(|fix| fix.change == change) {
                return false;
            }
            let outcome = prober.search(&changed, 2, max_guesses);
            let undecided = !outcome.status().is_verdict();
            if let Some(solution) = outcome.solution.filter(|_| !undecided) {
                fixes.push(Fix { change, unique: outcome.status() == Status::Unique, solution });
            }
            undecided
        });
    }
    // A published puzzle is unique, so a fix that leaves several solutions is not the true one.
    if fixes.iter().any(|fix| fix.unique) {
        fixes.retain(|fix| fix.unique);
    }
    sort::by_key(&mut fixes, |fix| wrong_keys(fix.change));
    Diagnosis { fixes, complete: suspects.is_empty(), ..Diagnosis::default() }
}

/// How many wrong keys it takes to make the slip that `change` undoes. A cell counts as two.
fn wrong_keys(change: Change) -> u32 {
    let (typed, sum) = match change {
        Change::Sum { cage: Cage { sum: Some(typed), .. }, sum } => (typed, sum),
        Change::Digit { .. } | Change::Sign { .. } => return 1,
        _ => return 2,
    };
    let [typed, meant] = [typed, sum].map(|number| [number / 10, number % 10]);
    let swapped = typed == [meant[1], meant[0]];
    if swapped { 1 } else { u32::from(typed[0] != meant[0]) + u32::from(typed[1] != meant[1]) }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    use rand::seq::IteratorRandom;

    use super::*;
    use crate::Cell;
    use crate::repair::tests::killers;
    use crate::testing::{cells, draft, rng};

    fn diagnosed(draft: &Draft) -> Diagnosis {
        diagnose(draft, &Limits::default())
    }

    #[test]
    fn the_true_sum_is_always_among_the_fixes() {
        let mut rng = rng(1);
        for (puzzle, solution) in killers(Status::Unique).take(10) {
            let mut broken = Draft::from(puzzle);
            let cage = broken.cages.iter_mut().choose(&mut rng).unwrap();
            let sum = cage.sum.unwrap();
            cage.sum = (1..50).filter(|&other| other != sum).choose(&mut rng);
            let cage = *cage;

            let diagnosis = diagnosed(&broken);
            let fix = Fix { change: Change::Sum { cage, sum }, unique: true, solution };
            assert!(diagnosis.complete && diagnosis.fixes.contains(&fix), "{diagnosis}");
            assert!(diagnosis.cages.contains(&cage));
            let conflict = Draft { cages: diagnosis.cages, ..Draft::new() };
            assert_ne!(diagnosed(&conflict).cages, [], "the conflict has no solution by itself");
        }
    }

    #[test]
    fn a_sum_is_found_where_cells_are_uncovered() {
        let (puzzle, _) = killers(Status::Unique).next().unwrap();
        let mut broken = Draft::from(puzzle);
        broken.cages.pop();
        let sum = broken.cages[0].sum.replace(71).unwrap();
        let change = Change::Sum { cage: broken.cages[0], sum };
        assert!(diagnosed(&broken).fixes.iter().any(|fix| fix.change == change));
    }

    #[test]
    fn a_wrong_given_is_found() {
        let (puzzle, solution) = killers(Status::Unique).next().unwrap();
        let (cell, to) = (Cell::at(40), solution.digits()[40]);
        let mut broken = Draft::from(puzzle);
        broken.givens.set(cell, to % 9 + 1);
        let diagnosis = diagnosed(&broken);
        assert_eq!(diagnosis.givens, cells("r5c5"));
        assert_eq!(
            diagnosis.only_fix().unwrap().change,
            Change::Digit { cell, from: to % 9 + 1, to }
        );
    }

    #[test]
    fn a_sign_that_was_turned_round_is_found() {
        let (puzzle, solution) = killers(Status::Unique).next().unwrap();
        let to = Sign::between_cells([Cell::at(0), Cell::at(1)]).true_of(&[], &solution).unwrap();
        let from = to.saying(std::cmp::Ordering::Greater).unwrap();
        let broken =
            puzzle.variant().with_signs([from]).draft(Grid::EMPTY, puzzle.cages().to_vec());
        let (diagnosis, change) = (diagnosed(&broken), Change::Sign { from, to });
        assert_eq!(diagnosis.signs, [from]);
        assert!(diagnosis.fixes.contains(&Fix { change, unique: true, solution }), "{diagnosis}");
        assert_eq!(crate::repair::slips_shown(&broken, &solution), Some(vec![change]));
    }

    #[test]
    fn overlapping_cages_are_named() {
        let diagnosis = diagnosed(&draft("", "3:r1c1 r1c2;9:r5c5;25:r1c2 r1c3"));
        assert_eq!(
            diagnosis.to_string(),
            "no single sum, given or cell explains it; the conflict is in cages 3:r1c1 r1c2; 25:r1c2 r1c3"
        );
    }

    #[test]
    fn a_solvable_draft_has_no_conflict() {
        assert_eq!(diagnosed(&draft("", "3:r1c1 r1c2")).to_string(), "there is no conflict");
    }

    #[test]
    fn a_cancelled_diagnosis_is_sure_of_nothing() {
        let limits = Limits::default().with_cancel(Arc::new(AtomicBool::new(true)));
        let diagnosis = diagnose(&draft("", "71:r1c1 r1c2"), &limits);
        assert!(!diagnosis.complete && diagnosis.only_fix().is_none());
    }

    #[test]
    fn swapped_figures_are_one_slip() {
        let slips = |typed, sum| {
            wrong_keys(Change::Sum { cage: Cage::new(Some(typed), cells("r1c1")), sum })
        };
        assert_eq!([slips(21, 12), slips(18, 13), slips(19, 22)], [1, 1, 2]);
    }
}
