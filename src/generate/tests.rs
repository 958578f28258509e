use std::collections::HashSet;

use super::*;
use crate::logic::{Grade, rate};
use crate::solver::Backend;
use crate::{CellSet, Status, Strategy};

/// Puzzles of one seed, each proven unique by another strategy than the generator's.
fn made(options: Options, count: u64) -> Vec<Puzzle> {
    let all = generate_many(&options, 1, count, 1, Arc::default()).unwrap();
    assert_eq!(all.len() as u64, count);
    let mut dlx = Strategy::Dlx.solver();
    for Generated { puzzle, solution, .. } in &all {
        let outcome = dlx.solve(puzzle, &Limits::default());
        assert_eq!((outcome.status(), outcome.solution), (Status::Unique, Some(*solution)));
    }
    all.into_iter().map(|made| made.puzzle).collect()
}

fn sized(sizes: &str) -> Options {
    Options::default().with_cage_sizes(sizes.parse::<CageSizes>().unwrap())
}

/// The percentage of the cages that have `size` cells.
fn share(puzzles: &[Puzzle], size: usize) -> usize {
    let cages = puzzles.iter().flat_map(Puzzle::cages);
    100 * cages.clone().filter(|cage| cage.cells.len() == size).count() / cages.count()
}

#[test]
fn the_default_looks_like_a_published_killer() {
    let puzzles = made(Options::default(), 60);
    for puzzle in &puzzles {
        assert_eq!((puzzle.covered(), *puzzle.givens()), (CellSet::ALL, Grid::EMPTY));
        assert!(
            puzzle.cages().iter().all(|cage| cage.cells.len() > 1 && cage.cells.is_connected())
        );
    }
    let mean =
        |measure: fn(&Puzzle) -> usize| puzzles.iter().map(measure).sum::<usize>() as f64 / 60.0;
    assert!((27.5..30.5).contains(&mean(|puzzle| puzzle.cages().len())));
    assert!((5.3..6.7).contains(&mean(Puzzle::largest_cage)));
    assert!((46..58).contains(&share(&puzzles, 2)));
}

#[test]
fn cage_sizes_follow_their_weights() {
    assert!((75..84).contains(&share(&made(sized("2:79,3:15,4:6"), 50), 2)));
    assert_eq!(share(&made(sized("3"), 3), 3), 100);
}

#[test]
fn cages_and_givens_have_the_symmetry() {
    for &symmetry in Symmetry::ALL {
        let options = Options::default().with_symmetry(symmetry);
        let classics = made(options.clone().with_classic(true).with_givens(33), 4);
        for (puzzles, count) in [(made(options.with_givens(5), 4), 5), (classics, 33)] {
            for puzzle in puzzles {
                let givens = puzzle.givens().filled();
                assert_eq!((givens.len(), symmetry.on(9).orbit(givens)), (count, givens));
                let shapes: HashSet<_> = puzzle.cages().iter().map(|cage| cage.cells).collect();
                let mut images = shapes.iter().flat_map(|&shape| symmetry.on(9).images(shape));
                assert!(images.all(|image| shapes.contains(&image) && image.is_connected()));
            }
        }
    }
}

#[test]
fn each_grade_can_be_asked_for() {
    for &grade in Grade::ALL {
        for classic in [false, true] {
            for puzzle in made(Options::default().with_grade(grade).with_classic(classic), 2) {
                assert_eq!((rate(&puzzle).grade, puzzle.is_classic()), (grade, classic));
            }
        }
    }
}

#[test]
fn hardening_reaches_its_guesses() {
    let made =
        Generator::new(Options::default().with_hardening(60)).unwrap().generate(1, 1).unwrap();
    let mut solver =
        BitsetOptions::default().with_eager_equations(true).with_digit_sets(false).solver();
    let outcome = solver.solve(&made.puzzle, &Limits::default());
    assert!(outcome.status() == Status::Unique && outcome.guesses >= 60, "{outcome:?}");
}

#[test]
fn a_puzzle_depends_on_its_seed_number_and_options_alone() {
    let options = Options::default();
    let all = generate_many(&options, 5, 30, 3, Arc::default()).unwrap();
    let mut generator = Generator::new(options).unwrap();
    generator.solver = BitsetOptions::default().with_backend(Backend::Portable).unwrap().solver();
    for number in (1..=30).rev() {
        assert_eq!(generator.generate(5, number).unwrap(), all[number as usize - 1]);
    }
    let mut solutions: HashSet<Grid> = all.iter().map(|made| made.solution).collect();
    solutions.insert(generator.generate(6, 1).unwrap().solution);
    solutions.insert(Generator::new(sized("2-4")).unwrap().generate(5, 1).unwrap().solution);
    assert_eq!(solutions.len(), 32);
}

#[test]
fn impossible_options_are_refused() {
    let classic = Options::default().with_classic(true);
    let quarter = Options::default().with_symmetry(Symmetry::Quarter);
    for options in [
        sized("2"),
        sized("2-4").with_classic(true),
        classic.clone().with_givens(16),
        classic.clone().with_givens(81),
        quarter.with_givens(6),
        classic.with_hardening(u64::MAX),
    ] {
        assert!(
            matches!(Generator::new(options.clone()), Err(GenerateError::Options(_))),
            "{options:?}"
        );
    }
}

#[test]
fn a_search_that_fails_says_how_near_it_came() {
    let failure = |options: Options| {
        let Generator { mut solver, limits, .. } = Generator::new(options.clone()).unwrap();
        let mut context = Context::new(1, &mut *solver, &limits, 5_000);
        climb::climb(&mut context, &options).unwrap_err().to_string()
    };
    assert!(failure(sized("9")).contains("no unique puzzle"));
    assert!(failure(sized("1").with_hardening(9)).ends_with("the hardest took 0"));
    assert!(failure(sized("1").with_grade(Grade::Expert)).contains("all were easier"));
    assert!(
        failure(Options::default().with_classic(true).with_givens(17)).contains("the fewest was 2")
    );
}

#[test]
fn a_set_flag_cancels() {
    let cancel = Arc::new(AtomicBool::new(true));
    let mut generator = Generator::new(sized("9")).unwrap().with_cancel(cancel.clone());
    assert_eq!(generator.generate(1, 1), Err(GenerateError::Cancelled));
    assert_eq!(generate_many(&sized("9"), 1, 5, 2, cancel), Err(GenerateError::Cancelled));
}

fn of_variant(rules: &str) -> Options {
    Options::default().with_variant(rules.parse::<Rules>().unwrap())
}

#[test]
fn every_variant_is_made_with_cages_and_without() {
    for variant in crate::testing::variants() {
        for classic in [false, true] {
            for puzzle in made(Options::default().with_variant(&variant).with_classic(classic), 2) {
                let covered = if classic { CellSet::NONE } else { variant.cells() };
                assert_eq!((puzzle.variant(), puzzle.covered()), (&variant, covered));
            }
        }
    }
}

#[test]
fn a_bare_jigsaw_gets_new_regions_for_each_puzzle() {
    for rules in ["jigsaw", "7x7;jigsaw", "6x6;jigsaw;diagonals"] {
        let puzzles = made(of_variant(rules), 3);
        let variants: HashSet<_> = puzzles.iter().map(Puzzle::variant).collect();
        assert_eq!(variants.len(), 3);
        assert!(
            variants.iter().all(|it| it.is_jigsaw() && it.has_diagonals() == rules.contains("dia"))
        );
    }
}

#[test]
fn a_small_grid_has_its_own_symmetry_and_limits() {
    let small = of_variant("6x6");
    for &symmetry in Symmetry::ALL {
        for puzzle in made(small.clone().with_symmetry(symmetry).with_givens(4), 2) {
            let givens = puzzle.givens().filled();
            assert_eq!((givens.len(), symmetry.on(6).orbit(givens)), (4, givens));
        }
    }
    for options in [
        small.clone().with_givens(36),
        small.clone().with_symmetry(Symmetry::Mirror).with_givens(3),
        small.with_cage_sizes("7-9".parse::<CageSizes>().unwrap()),
        of_variant("4x4;house:r1c1 r1c2 r1c3 r2c4"),
    ] {
        let made =
            Generator::new(options.clone()).and_then(|mut generator| generator.generate(1, 1));
        assert!(matches!(made, Err(GenerateError::Options(_))), "{options:?}");
    }
}

#[test]
fn every_sign_that_is_made_is_needed() {
    let solutions = |draft: crate::Draft| {
        let puzzle = draft.validate().unwrap();
        crate::Strategy::Bitset.solver().solve(&puzzle, &Limits::default()).solutions
    };
    let kinds = ["greater-than", "6x6;anti-knight;greater-than", "6x6;jigsaw;greater-than"];
    for (rules, classic) in kinds.map(|it| (it, false)).into_iter().chain([(kinds[1], true)]) {
        let options = Options::default().with_variant(rules.parse::<Rules>().unwrap());
        let made = Generator::new(options.with_classic(classic)).unwrap().generate(1, 1).unwrap();
        let draft = crate::Draft::from(made.puzzle);
        assert_eq!(solutions(draft.clone()), 1);
        assert!(draft.variant.signs().count() > 0);
        assert_eq!(draft.variant.to_string().contains("knight"), rules.contains("knight"));
        for sign in draft.variant.signs() {
            assert!(sign.is_between_cages != classic && sign.named_cells().is_connected());
            let mut fewer = draft.clone();
            fewer.retain_signs(|&other| other != sign);
            assert_eq!(solutions(fewer), 2, "{sign} in {draft:?}");
        }
    }
    let stated = Options::default().with_variant("r1c1<r1c2".parse::<Rules>().unwrap());
    assert!(Generator::new(stated).is_err());
}
