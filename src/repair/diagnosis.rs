//! Why a puzzle has no solution, and the one mistyped number that would explain it.

use std::fmt;

use super::Change;
use crate::combos::sum_range;
use crate::puzzle::Fault;
use crate::solver::{Conflict, Prober, narrow};
use crate::{Cage, Cell, CellSet, Draft, Grid, Limits, Status, Strategy};

/// Guesses spent on showing that a clue plays no part in a conflict.
const CONFLICT_GUESSES: u64 = 300;
/// Guesses that every suspect gets before any gets more, so that a slow one hides no quick one.
const QUICK_GUESSES: u64 = 2_000;
/// How many fixes the printed form lists.
const LISTED_FIXES: usize = 12;

/// What is wrong with a puzzle that has no solution. It prints as a sentence.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The cages that conflict: no grid fits them and [`Diagnosis::givens`].
    pub cages: Vec<Cage>,
    /// The cells of the givens that conflict.
    pub givens: CellSet,
    /// Each change of one number that makes the puzzle unique, likeliest first. If there is none,
    /// each that makes it solvable.
    pub fixes: Vec<Fix>,
    /// Whether every possible fix was tried before the limits were reached.
    pub complete: bool,
    /// Whether the houses of a variant conflict by themselves, so that no clue is to blame.
    pub houses_conflict: bool,
}

/// A change of one sum or given after which a puzzle has a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// A [`Change::Sum`] or a [`Change::Digit`].
    pub change: Change,
    /// Whether the changed puzzle is proven unique.
    pub unique: bool,
    /// A solution of the changed puzzle.
    pub solution: Grid,
}

impl Diagnosis {
    /// The fix, if there is proven to be just one.
    pub fn only_fix(&self) -> Option<&Fix> {
        self.fixes.first().filter(|_| self.complete && self.fixes.len() == 1)
    }

    /// The conflict alone, in words; `None` if none was found.
    pub(crate) fn conflict(&self) -> Option<String> {
        let conflict = Conflict { cages: self.cages.clone(), givens: self.givens };
        (conflict.len() > 0 || self.houses_conflict).then(|| conflict.to_string())
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let listed: Vec<String> =
            self.fixes.iter().take(LISTED_FIXES).map(|fix| fix.change.to_string()).collect();
        let conflict = self.conflict();
        match (self.fixes.len(), self.complete) {
            (0, true) if conflict.is_none() => f.write_str("there is no conflict")?,
            (0, true) => f.write_str("no single sum or given explains it")?,
            (0, false) => f.write_str("no fix was found in time")?,
            (1, true) => write!(f, "to fix it, {}", listed[0])?,
            (1, false) => write!(f, "one fix, found before the time ran out: {}", listed[0])?,
            (count, _) => write!(f, "{count} possible fixes: {}", listed.join(", or "))?,
        }
        if self.fixes.len() > LISTED_FIXES {
            write!(f, ", or {} more", self.fixes.len() - LISTED_FIXES)?;
        }
        conflict.map_or(Ok(()), |conflict| write!(f, "; {conflict}"))
    }
}

/// Names the clues that conflict in a draft that is invalid or has no solution, and finds every
/// change of one sum or given that cures it. For a solvable draft it names nothing.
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
        Status::Invalid | Status::Unsolvable => examine(&mut prober, draft),
        status => Diagnosis { complete: status != Status::Timeout, ..Diagnosis::default() },
    }
}

fn verdict(prober: &mut Prober, draft: &Draft) -> Status {
    if is_plainly_broken(draft) {
        return Status::Unsolvable;
    }
    prober.search(draft, 1, None).status()
}

/// Whether the draft is invalid, or has no solution for a reason that needs no search.
pub(super) fn is_plainly_broken(draft: &Draft) -> bool {
    draft.clone().validate().map_or(true, |puzzle| puzzle.plain_contradiction().is_some())
}

/// Diagnoses a draft that is known to have no solution.
pub(super) fn examine(prober: &mut Prober, draft: &Draft) -> Diagnosis {
    let shortfall = shortfall(draft);
    if let Err(invalid) = draft.clone().validate() {
        let suspects = match *invalid.faults() {
            [Fault::CageSum(cage) | Fault::CageInSmallGrid(cage, _)] => other_sums(cage, shortfall),
            [Fault::LargeGiven(cell, ..)] => {
                other_digits(&draft.givens.only(CellSet::single(cell))).collect()
            }
            _ => Vec::new(),
        };
        let cages = culprits(draft, invalid.faults());
        let fits = |cell: &Cell| {
            draft.variant.cells().contains(*cell)
                && usize::from(draft.givens.digits()[cell.index()]) <= draft.variant.size()
        };
        let givens = draft.givens.filled().iter().filter(|cell| !fits(cell)).collect();
        return Diagnosis { cages, givens, ..try_fixes(prober, draft, suspects) };
    }
    // A wrong total says by how much one sum is out, which leaves one try for each cage. Otherwise
    // there are many, but only for the clues of a conflict.
    let suspected = match shortfall {
        None | Some(0) => narrow(prober, draft, CellSet::NONE, CONFLICT_GUESSES),
        Some(_) => Draft { givens: Grid::EMPTY, ..draft.clone() },
    };
    let sums = suspected.cages.iter().flat_map(|&cage| other_sums(cage, shortfall));
    let diagnosis = try_fixes(prober, draft, sums.chain(other_digits(&suspected.givens)).collect());

    // The smallest conflict is likely to lie around the fixes.
    let conflict = Conflict::around(prober, draft, changed_cells(&diagnosis.fixes));
    let houses_conflict = conflict.len() == 0;
    Diagnosis { givens: conflict.givens, houses_conflict, cages: conflict.cages, ..diagnosis }
}

/// The cages that have faults of form.
fn culprits(draft: &Draft, faults: &[Fault]) -> Vec<Cage> {
    let at_fault = |cage: &Cage| {
        faults.iter().any(|fault| match fault {
            Fault::Overlap(cells) | Fault::OffGrid(cells, _) => cage.cells.intersects(*cells),
            Fault::CageSize(culprit)
            | Fault::CageSum(culprit)
            | Fault::CageInSmallGrid(culprit, _) => culprit == cage,
            Fault::LargeGiven(..) => false,
        })
    };
    draft.cages.iter().copied().filter(at_fault).collect()
}

/// How far the sums fall short of the grid's total, if cages with sums cover it.
fn shortfall(draft: &Draft) -> Option<i64> {
    let totals = draft.variant.totals(&draft.cages, draft.variant.cells());
    totals.map(|(total, due)| due as i64 - total as i64)
}

fn other_sums(cage: Cage, shortfall: Option<i64>) -> Vec<Change> {
    let Some((old, sums)) = cage.sum.zip(sum_range(cage.cells.len())) else { return Vec::new() };
    sums.filter(|&sum| sum != old)
        .filter(|&sum| shortfall.is_none_or(|short| i64::from(sum) == i64::from(old) + short))
        .map(|sum| Change::Sum { cage, sum })
        .collect()
}

fn other_digits(givens: &Grid) -> impl Iterator<Item = Change> {
    givens.filled().iter().flat_map(move |cell| {
        let from = givens.digits()[cell.index()];
        (1..=9).filter(move |&to| to != from).map(move |to| Change::Digit { cell, from, to })
    })
}

/// A diagnosis with the `suspects` that cure `draft` as its fixes, and no conflict yet.
fn try_fixes(prober: &mut Prober, draft: &Draft, mut suspects: Vec<Change>) -> Diagnosis {
    let mut fixes = Vec::new();
    for max_guesses in [Some(QUICK_GUESSES), None] {
        suspects.retain(|&change| {
            let mut changed = draft.clone();
            change.apply(&mut changed);
            if is_plainly_broken(&changed) {
                return false;
            }
            let outcome = prober.search(&changed, 2, max_guesses);
            let undecided = outcome.status() == Status::Timeout;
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
    fixes.sort_by_key(|fix| slips(fix.change));
    Diagnosis { fixes, complete: suspects.is_empty(), ..Diagnosis::default() }
}

/// How many slips of the finger it takes to type the old number for the new one.
fn slips(change: Change) -> u32 {
    let Change::Sum { cage: Cage { sum: Some(typed), .. }, sum } = change else { return 1 };
    let [typed, meant] = [typed, sum].map(|number| [number / 10, number % 10]);
    let swapped = typed == [meant[1], meant[0]];
    if swapped { 1 } else { u32::from(typed[0] != meant[0]) + u32::from(typed[1] != meant[1]) }
}

fn changed_cells(fixes: &[Fix]) -> CellSet {
    fixes.iter().fold(CellSet::NONE, |cells, fix| match fix.change {
        Change::Sum { cage, .. } => cells | cage.cells,
        Change::Digit { cell, .. } => cells | CellSet::single(cell),
        _ => cells,
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    use rand::seq::IteratorRandom;

    use super::*;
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
    fn overlapping_cages_are_named() {
        let diagnosis = diagnosed(&draft("", "3:r1c1 r1c2;9:r5c5;5:r1c2 r1c3"));
        assert_eq!(
            diagnosis.to_string(),
            "no single sum or given explains it; the conflict is in cages 3:r1c1 r1c2; 5:r1c2 r1c3"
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
        let slips =
            |typed, sum| slips(Change::Sum { cage: Cage::new(Some(typed), cells("r1c1")), sum });
        assert_eq!([slips(21, 12), slips(18, 13), slips(19, 22)], [1, 1, 2]);
    }
}
