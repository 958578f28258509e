//! The few clues of a puzzle that no grid fits.

use std::fmt;

use super::{Limits, Prober, Status, Strategy};
use crate::puzzle::Sign;
use crate::support::text::{and, by_count};
use crate::{Cage, Cell, CellSet, Draft, Puzzle};

/// The guesses that a search may spend on showing that a clue plays no part. The least that
/// refutes the whole puzzle is used, since a conflict that takes few is one that a person can see.
const EFFORTS: [u64; 4] = [0, 16, 300, 20_000];
/// How many of those are cheap enough for every row of a report.
const CHEAP: usize = 2;
/// A conflict of so many clues is not worth shrinking.
const FEW: usize = 4;
/// A conflict of more cages than this names each by its first cell alone, to stay short.
const MOST_LISTED: usize = 6;

/// Clues that have no solution together. It prints as a clause.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Conflict {
    pub(crate) cages: Vec<Cage>,
    pub(crate) givens: CellSet,
    pub(crate) signs: Vec<Sign>,
}

impl Conflict {
    /// The conflict in a puzzle that has no solution, if a few guesses show one.
    pub(crate) fn at_a_glance(puzzle: &Puzzle) -> Option<Self> {
        let (mut solver, draft) = (Strategy::Bitset.solver(), Draft::from(puzzle.clone()));
        let prober = &mut Prober::new(&mut *solver, &Limits::default());
        let effort = effort(prober, &draft, &EFFORTS[..CHEAP])?;
        Some(Self::of(&narrow(prober, &draft, CellSet::NONE, effort)))
    }

    /// The smallest conflict found within `limits` in a puzzle that has no solution.
    pub(crate) fn find(puzzle: &Puzzle, limits: &Limits) -> Self {
        let mut solver = Strategy::Bitset.solver();
        Self::around(&mut Prober::new(&mut *solver, limits), &puzzle.clone().into(), CellSet::NONE)
    }

    /// The same, looked for first around `focus`; with none, it could be in any box.
    pub(crate) fn around(prober: &mut Prober, draft: &Draft, focus: CellSet) -> Self {
        let Some(effort) = effort(prober, draft, &EFFORTS) else { return Self::of(draft) };
        let mut smallest = Self::of(&narrow(prober, draft, focus, effort));
        let boxes = draft.variant.blocks().iter().map(|block| block.cells());
        for place in boxes.filter(|_| focus.is_empty() && effort < EFFORTS[3]) {
            if smallest.len() <= FEW {
                break;
            }
            let other = Self::of(&narrow(prober, draft, place, effort));
            smallest = std::cmp::min_by_key(smallest, other, Self::len);
        }
        smallest
    }

    /// All the clues of `draft`.
    pub(crate) fn of(draft: &Draft) -> Self {
        let signs = draft.variant.signs().collect();
        Self { cages: draft.cages.clone(), givens: draft.givens.filled(), signs }
    }

    /// How many clues it has. With none, the houses of a variant conflict by themselves.
    pub(crate) fn len(&self) -> usize {
        self.cages.len() + self.givens.len() + self.signs.len()
    }

    pub(crate) fn cells(&self) -> CellSet {
        let signed = self.signs.iter().flat_map(|sign| sign.cells).collect();
        self.cages.iter().fold(self.givens | signed, |cells, cage| cells | cage.cells)
    }

    /// The clause for a player, with each cage by its sum and its first cell.
    pub(crate) fn in_words(&self) -> String {
        if self.len() == 0 {
            return self.to_string();
        }
        let cage = |cage: &Cage| {
            let sum = cage.sum.map(|sum| format!("{sum} ")).unwrap_or_default();
            Some(format!("the {sum}cage at {}", cage.cells.first()?))
        };
        let plural = by_count(self.givens.len(), "", "s");
        let givens = format!("the given{plural} at {}", and(self.givens.iter()));
        let givens = (!self.givens.is_empty()).then_some(givens);
        format!(
            "no grid fits {}",
            and(self.cages.iter().filter_map(cage).chain(givens).chain(self.named_signs()))
        )
    }

    /// The signs, or how many they are; `None` if there are none.
    fn named_signs(&self) -> Option<String> {
        match self.signs.len() {
            0 => None,
            count @ ..=MOST_LISTED => {
                let signs = Vec::from_iter(self.signs.iter().map(Sign::to_string)).join(" ");
                Some(format!("the sign{} {signs}", by_count(count, "", "s")))
            }
            count => {
                let firsts = CellSet::from_iter(self.signs.iter().map(|sign| sign.cells[0]));
                Some(format!("the {count} signs at {firsts}"))
            }
        }
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cages: Vec<String> = self.cages.iter().map(Cage::to_string).collect();
        let cages = match cages.len() {
            count @ ..=MOST_LISTED => {
                format!("cage{} {}", by_count(count, "", "s"), cages.join("; "))
            }
            count => {
                let firsts =
                    CellSet::from_iter(self.cages.iter().filter_map(|it| it.cells.first()));
                format!("the {count} cages at {firsts}")
            }
        };
        let givens =
            format!("the given{} at {}", by_count(self.givens.len(), "", "s"), self.givens);
        let parts = [
            (!self.givens.is_empty()).then_some(givens),
            self.named_signs(),
            (!self.cages.is_empty()).then_some(cages),
        ];
        match self.len() {
            0 => f.write_str("the houses cannot all be filled, whatever the cages and givens"),
            _ => write!(f, "the conflict is in {}", and(parts.into_iter().flatten())),
        }
    }
}

#[derive(Clone, Copy)]
enum Clue {
    Cage(Cage),
    Given,
    Sign(Sign),
}

/// The least of `efforts` that refutes `draft`.
fn effort(prober: &mut Prober, draft: &Draft, efforts: &[u64]) -> Option<u64> {
    let status = |prober: &mut Prober, effort| prober.search(draft, 1, Some(effort)).status();
    efforts.iter().copied().find(|&effort| status(prober, effort) == Status::Unsolvable)
}

/// Drops each clue without which `draft` is still refuted in `guesses`. Those furthest from `focus`
/// go first, so that what remains lies close together.
pub(crate) fn narrow(prober: &mut Prober, draft: &Draft, focus: CellSet, guesses: u64) -> Draft {
    let cages = draft.cages.iter().map(|cage| (cage.cells, Clue::Cage(*cage)));
    let givens = draft.givens.filled().iter().map(|cell| (CellSet::single(cell), Clue::Given));
    let signs = draft.variant.signs().map(|sign| (sign.named_cells(), Clue::Sign(sign)));
    let mut clues: Vec<(CellSet, Clue)> = cages.chain(givens).chain(signs).collect();
    clues.sort_by_cached_key(|&(cells, _)| closeness(cells, focus));

    let mut conflict = draft.clone();
    for (cells, clue) in clues {
        if prober.is_stopped() {
            break;
        }
        let mut fewer = conflict.clone();
        match clue {
            Clue::Cage(cage) => fewer.retain_cages(|&other| other != cage),
            Clue::Given => fewer.givens = fewer.givens.only(!cells),
            Clue::Sign(sign) => fewer.retain_signs(|&other| other != sign),
        }
        if prober.search(&fewer, 1, Some(guesses)).status() == Status::Unsolvable {
            conflict = fewer;
        }
    }
    conflict
}

/// How many cells of `focus` a cell of `cells` sees, on average, in hundredths.
fn closeness(cells: CellSet, focus: CellSet) -> usize {
    let seen = |cell: Cell| (cell.peers() & focus).len();
    100 * cells.iter().map(seen).sum::<usize>() / cells.len()
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedMutRandom;

    use super::*;
    use crate::testing::{puzzle, random_killer, random_solution, rng};
    use crate::{Grid, Verdict};

    fn status(puzzle: &Puzzle) -> Status {
        Strategy::Dlx.solver().solve(puzzle, &Limits::default()).status()
    }

    #[test]
    fn only_the_clues_in_conflict_are_named_by_every_strategy() {
        let puzzle = puzzle("........9", "3:r1c1 r1c2;4:r1c3 r1c4;9:r5c5 r5c6");
        for strategy in [Strategy::Bitset, Strategy::Dlx] {
            let verdict = Verdict::on(&puzzle, &mut *strategy.solver(), &Limits::default());
            assert_eq!(verdict.reason(), "the conflict is in cages 3:r1c1 r1c2; 4:r1c3 r1c4");
        }
        assert_eq!(
            Conflict::find(&puzzle, &Limits::default()).in_words(),
            "no grid fits the 3 cage at r1c1 and the 4 cage at r1c3"
        );
    }

    #[test]
    fn a_conflict_keeps_the_signs_in_it_and_their_cages() {
        let signs = "sum(r1c1)<sum(r1c3);sum(r5c5)<sum(r6c5);r8c1<r8c2";
        let cages = "?:r1c1 r1c2;5:r1c3 r1c4;?:r5c5 r5c6;?:r6c5 r6c6";
        let puzzle = puzzle("", &format!("{signs};{cages}"));
        assert_eq!(
            Conflict::find(&puzzle, &Limits::default()).to_string(),
            "the conflict is in the sign sum(r1c1)<sum(r1c3) and cages ?:r1c1 r1c2; 5:r1c3 r1c4"
        );
    }

    #[test]
    fn a_conflict_has_no_solution_by_itself() {
        let (mut rng, mut found) = (rng(5), 0);
        for _ in 0..20 {
            let solution = random_solution(&mut rng);
            let mut draft = Draft::from(random_killer(&mut rng, &solution, 3));
            for change in [1, -1] {
                let sum = &mut draft.cages.choose_mut(&mut rng).unwrap().sum;
                *sum = sum.and_then(|sum| sum.checked_add_signed(change));
            }
            let Ok(broken) = draft.validate() else { continue };
            if status(&broken) == Status::Unsolvable {
                let conflict = Conflict::find(&broken, &Limits::default());
                assert!(conflict.len() < broken.cages().len() / 2, "{conflict}");
                let alone = Puzzle::new(Grid::EMPTY, conflict.cages).unwrap();
                let verdict = Strategy::Bitset.solver().solve(&alone, &Limits::default());
                assert_eq!(verdict.status(), Status::Unsolvable);
                found += 1;
            }
        }
        assert!(found >= 10);
    }
}
