use super::*;
use crate::testing::{random_killer, random_solution, rng};

/// Randomly caged puzzles of one status, each with the grid that it was made from.
pub(super) fn killers(status: Status) -> impl Iterator<Item = (Puzzle, Grid)> {
    let mut rng = rng(7);
    let made = std::iter::repeat_with(move || {
        let solution = random_solution(&mut rng);
        (random_killer(&mut rng, &solution, 4), solution)
    });
    made.filter(move |(puzzle, _)| verdict(puzzle) == status)
}

fn verdict(puzzle: &Puzzle) -> Status {
    Strategy::Bitset.solver().solve(puzzle, &Limits::default()).status()
}

fn repaired(draft: impl Into<Draft>, stated: Option<&Grid>, allowed: Allowed) -> Repair {
    Repairer::new(allowed).repair(&draft.into(), stated, &Limits::default())
}

#[test]
fn a_good_puzzle_is_untouched() {
    let (puzzle, solution) = killers(Status::Unique).next().unwrap();
    let repair = repaired(puzzle.clone(), Some(&solution), Allowed::ALL);
    assert_eq!((repair.status, repair.to_string()), (Status::Unique, String::new()));
    assert_eq!(repair.result, Ok((puzzle, solution)));
}

#[test]
fn several_solutions_become_the_stated_one_by_allowed_changes() {
    let splits = Allowed { split: true, ..Allowed::NONE };
    let givens = Allowed { given: true, ..Allowed::NONE };
    for (puzzle, solution) in killers(Status::Multiple).take(12) {
        for allowed in [Allowed::ALL, splits, givens] {
            let repair = repaired(puzzle.clone(), Some(&solution), allowed);
            let (cured, kept) = repair.result.unwrap();
            assert_eq!((verdict(&cured), kept), (Status::Unique, solution));
            assert_eq!(cured.covered(), puzzle.covered());
            assert!(cured.cages().iter().all(|cage| cage.cells.is_connected()));
            assert!(allowed != splits || cured.givens() == puzzle.givens());
            assert!(allowed != givens || cured.cages() == puzzle.cages());
            assert_eq!(changed(&puzzle.clone().into(), &repair.changes).validate(), Ok(cured));
        }
    }
}

#[test]
fn a_classic_cannot_be_cured_without_givens() {
    let repair = repaired(Draft::new(), None, Allowed { given: false, ..Allowed::ALL });
    assert_eq!((repair.result, repair.changes), (Err(RepairError::NotAllowed), vec![]));
}

#[test]
fn an_impossible_sum_is_restored() {
    let (puzzle, solution) = killers(Status::Unique).next().unwrap();
    let mut broken = Draft::from(puzzle.clone());
    broken.cages[3].sum = Some(71);
    let repair = repaired(broken, None, Allowed::ALL);
    assert_eq!((repair.status, repair.result), (Status::Invalid, Ok((puzzle, solution))));
}

#[test]
fn a_stated_solution_restores_two_sums() {
    let (puzzle, solution) = killers(Status::Unique).next().unwrap();
    let mut broken = Draft::from(puzzle.clone());
    (broken.cages[3].sum, broken.cages[9].sum) = (Some(71), Some(0));
    assert_eq!(repaired(broken.clone(), None, Allowed::ALL).result, Err(RepairError::NoSureFix));
    assert_eq!(repaired(broken, Some(&solution), Allowed::ALL).result, Ok((puzzle, solution)));
}

#[test]
fn the_solution_of_another_puzzle_is_replaced() {
    let mut unique = killers(Status::Unique);
    let ((puzzle, solution), (_, other)) = (unique.next().unwrap(), unique.next().unwrap());
    let repair = repaired(puzzle.clone(), Some(&other), Allowed::ALL);
    assert!(repair.wrong_solution);
    assert_eq!(repair.result, Ok((puzzle, solution)));
}

#[test]
fn a_variant_is_repaired_under_its_own_rules() {
    let mut rng = crate::testing::rng(9);
    for variant in crate::testing::variants() {
        let (mut draft, solution) = crate::testing::random_variant(&mut rng, &variant, 3);
        draft.cages.truncate(draft.cages.len() - variant.size() / 2);
        let repair =
            Repairer::new(Allowed::ALL).repair(&draft, Some(&solution), &Limits::default());
        let (puzzle, kept) = repair.result.unwrap();
        assert_eq!((puzzle.variant(), kept), (&variant, solution));
        let outcome = Strategy::Dlx.solver().solve(&puzzle, &Limits::default());
        assert_eq!(outcome.status(), Status::Unique, "{variant}");
    }
}

#[test]
fn a_given_that_is_too_large_and_houses_that_clash_are_diagnosed() {
    let said = |givens, rules| {
        diagnose(&crate::testing::draft(givens, rules), &Limits::default()).to_string()
    };
    assert!(said("1237", "4x4").starts_with("to fix it, change the given at r1c4 from 7 to 4"));
    assert!(said("1", "4x4;house:r1c1 r1c2 r1c3 r2c4").contains("the houses cannot all be filled"));
}
