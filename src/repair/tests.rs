use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand_pcg::Pcg64;

use super::*;
use crate::testing::{random_killer, random_solution, rng};
use crate::{Cage, Cell, CellSet, Variant};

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

/// `puzzle` with a cell dropped, with one doubled, and with one mistyped.
fn with_cell_slips(rng: &mut Pcg64, puzzle: &Puzzle) -> [Draft; 3] {
    let cage = *puzzle.cages().iter().filter(|cage| cage.cells.len() > 1).choose(rng).unwrap();
    let cell = cage.cells.iter().choose(rng).unwrap();
    let other = (puzzle.covered() - CellSet::single(cell)).iter().choose(rng).unwrap();
    [
        Change::TakeOut { cell, cage },
        Change::PutBack { cell: other, cage },
        Change::Replace { cage, wrong: cell, right: other },
    ]
    .map(|slip| changed(&puzzle.clone().into(), &[slip]))
}

#[test]
fn a_slip_of_a_cell_is_undone_with_or_without_the_solution() {
    let (mut rng, mut restored) = (rng(2), [0; 2]);
    for (puzzle, solution) in killers(Status::Unique).take(25) {
        for broken in with_cell_slips(&mut rng, &puzzle) {
            for (stated, restored) in [None, Some(&solution)].into_iter().zip(&mut restored) {
                if let Ok(result) = repaired(broken.clone(), stated, Allowed::ALL).result {
                    assert_eq!(result, (puzzle.clone(), solution));
                    *restored += 1;
                }
            }
        }
    }
    assert!(restored[0] >= 70 && restored[1] == 75, "{restored:?}");
}

#[test]
fn a_cell_in_the_next_cage_is_listed_and_goes_back_only_by_the_stated_solution() {
    let mut rng = rng(5);
    for (puzzle, solution) in killers(Status::Unique).take(10) {
        let mut slips = slips::of_cells(&puzzle.clone().into());
        slips.shuffle(&mut rng);
        let Change::Transfer { cell, .. } = slips[0] else { panic!("{}", slips[0]) };
        let broken = changed(&puzzle.clone().into(), &slips[..1]);
        let unaided = repaired(broken.clone(), None, Allowed::ALL);
        assert_eq!(unaided.result, Err(RepairError::NoSureFix));
        assert!(unaided.to_string().contains(&format!("take {cell} out of cage")), "{unaided}");
        assert_eq!(repaired(broken, Some(&solution), Allowed::ALL).result, Ok((puzzle, solution)));
    }
}

#[test]
fn a_puzzle_with_an_uncaged_cell_never_becomes_another() {
    let mut rng = rng(3);
    let mut tried = 0;
    for (puzzle, solution) in killers(Status::Unique).take(40) {
        let cage = *puzzle.cages().choose(&mut rng).unwrap();
        let cell = cage.cells.first().unwrap();
        let mut holed = changed(&puzzle.into(), &[Change::TakeOut { cell, cage }]);
        let rest = cage.cells - CellSet::single(cell);
        let sum = Some(solution.digits_in(rest).sum());
        holed.cages.iter_mut().filter(|it| it.cells == rest).for_each(|it| it.sum = sum);
        let holed = holed.validate().unwrap();
        if verdict(&holed) != Status::Unique || !rest.is_connected() {
            continue;
        }
        let mut wrong_sum = Draft::from(holed.clone());
        wrong_sum.cages[5].sum = wrong_sum.cages[5].sum.map(|sum| sum - 1);
        for broken in with_cell_slips(&mut rng, &holed).into_iter().chain([wrong_sum]) {
            for stated in [None, Some(&solution)] {
                let repair = repaired(broken.clone(), stated, Allowed::ALL);
                let is_right = |(result, _): (Puzzle, Grid)| result == holed;
                assert!(
                    repair.changes.is_empty() || repair.result.clone().is_ok_and(is_right),
                    "{repair}"
                );
                tried += 1;
            }
        }
    }
    assert!(tried > 150, "{tried}");
}

#[test]
fn two_dropped_cells_come_back_only_by_the_stated_solution() {
    for (puzzle, solution) in killers(Status::Unique).take(10) {
        let mut broken = Draft::from(puzzle.clone());
        for at in [0, broken.cages.len() / 2] {
            let cells = &mut broken.cages[at].cells;
            cells.remove(cells.first().unwrap());
        }
        assert_eq!(
            repaired(broken.clone(), None, Allowed::ALL).result,
            Err(RepairError::NoSureFix)
        );
        assert_eq!(repaired(broken, Some(&solution), Allowed::ALL).result, Ok((puzzle, solution)));
    }
}

#[test]
fn the_cell_of_a_one_cell_cage_comes_back() {
    let (puzzle, solution) = killers(Status::Unique).next().unwrap();
    let mut draft = Draft::from(puzzle);
    let (cage, corner) = (draft.cages[0], CellSet::single(Cell::at(0)));
    let parts = [corner, cage.cells - corner];
    let parts = parts.map(|part| Cage::new(Some(solution.digits_in(part).sum()), part));
    Change::Split { cage, parts }.apply(&mut draft);
    let whole = draft.clone().validate().unwrap();
    draft.cages.iter_mut().for_each(|cage| cage.cells -= corner);
    assert_eq!(repaired(draft, None, Allowed::ALL).result, Ok((whole, solution)));
}

#[test]
fn a_fix_that_leaves_several_solutions_is_listed_and_not_made() {
    let mut listed = 0;
    for (puzzle, _) in killers(Status::Multiple).take(10) {
        let mut broken = Draft::from(puzzle);
        let sum = broken.cages[3].sum.replace(71).unwrap();
        let fix = Change::Sum { cage: broken.cages[3], sum };
        let repair = repaired(broken, None, Allowed::ALL);
        assert_eq!((&repair.result, repair.changes.len()), (&Err(RepairError::NoSureFix), 0));
        listed += usize::from(repair.to_string().contains(&format!("several solutions, {fix}")));
    }
    assert_eq!(listed, 10);
}

#[test]
fn no_fix_is_made_while_another_is_undecided() {
    let mut undecided = 0;
    for (puzzle, _) in killers(Status::Unique).take(60) {
        let mut broken = Draft::from(puzzle);
        broken.cages[3].sum = broken.cages[3].sum.map(|sum| sum + 1);
        for guesses in 0..4 {
            let limits = Limits::default().with_max_guesses(guesses);
            let diagnosis = diagnose(&broken, &limits);
            if !diagnosis.complete && diagnosis.fixes.len() == 1 {
                let repair = Repairer::new(Allowed::ALL).repair(&broken, None, &limits);
                assert_eq!(repair.result, Err(RepairError::NoSureFix));
                undecided += 1;
            }
        }
    }
    assert!(undecided > 0);
}

#[test]
fn a_puzzle_with_tall_boxes_is_not_mended_to_suit_wide_ones() {
    let wide: Variant = "6x6".parse().unwrap();
    let (tall, mut rng) = (wide.with_tall_boxes(), rng(4));
    let drafts = std::iter::repeat_with(|| crate::testing::random_variant(&mut rng, &tall, 3).0);
    let unique =
        drafts.filter(|draft| verdict(&draft.clone().validate().unwrap()) == Status::Unique);
    for draft in unique.take(5) {
        let repair = repaired(wide.draft(draft.givens, draft.cages), None, Allowed::ALL);
        assert_eq!(repair.result, Err(RepairError::OtherRules(tall.clone())));
    }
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
    assert!(said("1237", "4x4").contains("solutions, change the given at r1c4 from 7 to 4"));
    assert!(said("1", "4x4;house:r1c1 r1c2 r1c3 r2c4").contains("the houses cannot all be filled"));
}
