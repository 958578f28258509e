//! Puzzles made from a set's own: decoys with several solutions or none, and warm-ups.

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_pcg::Pcg64;

use super::set::Member;
use crate::puzzle::combos::Digits;
use crate::{Cage, Cell, CellSet, Draft, Grid, Limits, Outcome, Puzzle, Status, Strategy};

/// How many of a set's puzzles get decoys, and how many are tried for that.
const MODELS: usize = 2;
const CANDIDATES: usize = 20;
/// A decoy is easy, so that an honest solver loses little time on it.
const MOST_GUESSES: u64 = 200;
const MOST_WARM_UPS: usize = 100;

/// A puzzle that catches a solver which assumes that there is exactly one solution.
pub(super) struct Decoy {
    pub(super) puzzle: Puzzle,
    /// Two solutions, or none if it has none.
    pub(super) solutions: Vec<Grid>,
}

/// Decoys of both kinds: some that look like `entries`, and an easy classic pair whatever they are.
pub(super) fn decoys(entries: &[Member]) -> Vec<Decoy> {
    let mut rng = Pcg64::seed_from_u64(entries.first().map_or(0, |entry| entry.hash));
    let full = solve(&Puzzle::classic(Grid::EMPTY)).solution.expect("a blank grid is easy");
    let mut half = full;
    (0..81).step_by(2).for_each(|index| half.set(Cell::at(index), 0));
    let (full, half) = (Puzzle::classic(full), Puzzle::classic(half));

    let solved = |puzzle| Some((puzzle, solve(puzzle).solution?));
    let models = spread(entries, CANDIDATES).filter_map(solved).take(MODELS);
    let mut decoys = Vec::new();
    for (model, solution) in models.chain([(&half, *full.givens())]) {
        decoys.extend(loosened(model, &solution, &mut rng));
        decoys.extend(broken(model, &mut rng));
    }
    decoys
}

/// Some of `entries`, transposed, so that a solver which remembers answers learns nothing. A variant
/// gets a half turn instead, which keeps the shape of its boxes.
pub(super) fn warm_ups(entries: &[Member]) -> Vec<Puzzle> {
    let transposed = |puzzle: &Puzzle| {
        let variant = puzzle.variant();
        let across = |cell: Cell| match variant.is_plain() {
            true => Cell::at(cell.column() * 9 + cell.row()),
            false => Cell::at(10 * (variant.size() - 1) - cell.index()),
        };
        let mut draft = variant.moved(across).draft(Grid::EMPTY, Vec::new());
        for cell in variant.cells().iter() {
            draft.givens.set(across(cell), puzzle.givens().digits()[cell.index()]);
        }
        for cage in puzzle.cages() {
            draft.add_cage(cage.sum, cage.cells.iter().map(across));
        }
        draft.validate().ok()
    };
    spread(entries, MOST_WARM_UPS).filter_map(transposed).collect()
}

/// At most `count` puzzles, from all over `entries`.
fn spread(entries: &[Member], count: usize) -> impl Iterator<Item = &Puzzle> {
    entries.iter().step_by(entries.len().div_ceil(count).max(1)).map(|entry| &entry.puzzle)
}

fn solve(puzzle: &Puzzle) -> Outcome {
    Strategy::Bitset.solver().solve(puzzle, &Limits::default().with_max_guesses(MOST_GUESSES))
}

/// `model` with givens and signs erased, and then cages merged, until it has a second solution.
fn loosened(model: &Puzzle, solution: &Grid, rng: &mut Pcg64) -> Option<Decoy> {
    let mut draft = Draft::from(model.clone());
    loop {
        match draft.givens.filled().iter().choose(rng) {
            Some(cell) => draft.givens.set(cell, 0),
            None => match draft.variant.signs().choose(rng) {
                Some(erased) => draft.retain_signs(|&sign| sign != erased),
                None => merge_cages(&mut draft.cages, solution, rng)?,
            },
        }
        let puzzle = draft.clone().validate().ok()?;
        let outcome = solve(&puzzle);
        if let (Some(first), Some(second)) = (outcome.solution, outcome.second_solution) {
            return Some(Decoy { puzzle, solutions: vec![first, second] });
        }
    }
}

/// Joins two cages that touch and share no digit of `solution`, if there are any.
fn merge_cages(cages: &mut Vec<Cage>, solution: &Grid, rng: &mut Pcg64) -> Option<()> {
    let digits =
        |cells: CellSet| -> Digits { cells.iter().filter_map(|c| solution.get(c)).collect() };
    let pairs = (0..cages.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
    let mergeable = pairs.filter(|&(a, b)| {
        let (a, b) = (cages[a].cells, cages[b].cells);
        a.neighbours().intersects(b) && (digits(a) & digits(b)).is_empty()
    });
    let (earlier, later) = mergeable.choose(rng)?;
    let cells = cages[earlier].cells | cages.swap_remove(later).cells;
    cages[earlier] = Cage::new(Some(digits(cells).sum()), cells);
    Some(())
}

/// `model` with one more given, or with 1 moved between two sums, such that only search shows that
/// it has no solution.
fn broken(model: &Puzzle, rng: &mut Pcg64) -> Option<Decoy> {
    (0..200).find_map(|_| {
        let mut draft = Draft::from(model.clone());
        let sums = draft.cages.iter_mut().filter_map(|cage| cage.sum.as_mut());
        if let [giver, taker] = &mut sums.sample(rng, 2)[..] {
            (**giver, **taker) = (**giver - 1, **taker + 1);
        } else {
            let cell = (model.variant().cells() - draft.givens.filled()).iter().choose(rng)?;
            draft.givens.set(cell, (1..=model.variant().size() as u8).choose(rng)?);
        }
        let puzzle = draft.validate().ok().filter(|p| p.plain_contradiction().is_none())?;
        let is_unsolvable = solve(&puzzle).status() == Status::Unsolvable;
        is_unsolvable.then_some(Decoy { puzzle, solutions: Vec::new() })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jobs::compare::PuzzleSet;
    use crate::testing::{random_killer, random_solution, rng};

    #[test]
    fn the_decoys_and_warm_ups_of_a_variant_keep_its_rules() {
        let variant = "6x6;diagonals".parse().unwrap();
        let (draft, _) = crate::testing::random_variant(&mut rng(2), &variant, 3);
        let entries = PuzzleSet::new("", [draft.validate().unwrap()]).entries;
        let decoys = decoys(&entries);
        assert_eq!(decoys.iter().filter(|decoy| *decoy.puzzle.variant() == variant).count(), 2);
        let warm_up = &warm_ups(&entries)[0];
        assert!(*warm_up.variant() == variant && solve(warm_up).solutions > 0);
    }

    #[test]
    fn every_set_gets_true_decoys_of_both_kinds() {
        let mut rng = rng(5);
        let solution = random_solution(&mut rng);
        let killer = random_killer(&mut rng, &solution, 3);
        let others = [Puzzle::classic(solution), Puzzle::classic(Grid::EMPTY), killer];
        let sets = others.into_iter().map(|puzzle| vec![puzzle]).chain([Vec::new()]);
        for puzzles in sets {
            let is_killer = puzzles.iter().any(|puzzle| !puzzle.is_classic());
            let decoys = decoys(&PuzzleSet::new("", puzzles).entries);
            for Decoy { puzzle, solutions } in &decoys {
                let outcome = Strategy::Dlx.solver().solve(puzzle, &Limits::default());
                assert_eq!(outcome.solutions, solutions.len() as u64);
            }
            for count in [0, 2] {
                let mut kind = decoys.iter().filter(|decoy| decoy.solutions.len() == count);
                assert!(kind.any(|decoy| decoy.puzzle.is_classic() != is_killer));
            }
        }
    }
}
