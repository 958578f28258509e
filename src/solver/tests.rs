//! Every strategy, variant and back end is held to the backtracker's counts.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rand::RngExt;
use rand::seq::IteratorRandom;
use rand_pcg::Pcg64;

use super::*;
use crate::puzzle::combos::Digits;
use crate::testing::{
    constrained_killers, puzzle, random_killer, random_solution, random_variant, rng, variants,
};
use crate::{Cage, Cell, CellSet, Draft, Grid, Variant};

fn backends() -> impl Iterator<Item = BitsetOptions> {
    Backend::ALL.iter().filter_map(|&backend| BitsetOptions::default().with_backend(backend).ok())
}

fn rivals() -> Vec<Box<dyn Solver>> {
    let usual = BitsetOptions::default();
    let variants = [
        usual.with_rule_of_45(false),
        usual.with_conflict_weights(false),
        usual.with_digit_sets(false),
    ];
    let eager = backends().map(|options| options.with_eager_equations(true));
    let by_sets = [usual.with_templates(false).with_symmetry(false).with_restarts(false)];
    let by_sets = backends().chain(by_sets).map(BitsetOptions::with_sets_only);
    let bitsets = backends().chain(eager).chain(variants).chain(by_sets).map(BitsetOptions::solver);
    bitsets.chain([Strategy::Dlx, Strategy::DlxPlain].map(Strategy::solver)).collect()
}

/// Holds each of `solvers` to the count of `oracle`, and returns the verdict.
fn agree(oracle: Strategy, solvers: &mut [Box<dyn Solver>], puzzle: &Puzzle) -> Status {
    let limits = Limits::default().with_max_solutions(60);
    let expected = oracle.solver().solve(puzzle, &limits);
    for (i, solver) in solvers.iter_mut().enumerate() {
        let outcome = solver.solve(puzzle, &limits);
        assert_eq!(
            (outcome.solutions, outcome.end),
            (expected.solutions, expected.end),
            "solver {i} on {puzzle:?}"
        );
        let grids: Vec<Grid> =
            outcome.solution.into_iter().chain(outcome.second_solution).collect();
        assert_eq!(grids.len() as u64, outcome.solutions.min(2));
        assert!(grids.iter().all(|grid| puzzle.is_solved_by(grid)), "solver {i} on {puzzle:?}");
        assert!(grids.len() < 2 || grids[0] != grids[1]);
    }
    expected.status()
}

fn some_givens(rng: &mut Pcg64, solution: &Grid, count: usize) -> Grid {
    solution.only(solution.filled().iter().sample(rng, count).into_iter().collect())
}

/// Drops some cages, and the sums of some others.
fn loosen(rng: &mut Pcg64, draft: &mut Draft) {
    draft.cages.retain(|_| rng.random_ratio(3, 4));
    for cage in &mut draft.cages {
        cage.sum = cage.sum.filter(|_| rng.random_ratio(3, 4));
    }
}

/// Moves 1 from one sum to another, which keeps the total.
fn damage(rng: &mut Pcg64, draft: &mut Draft) {
    for change in [1, -1] {
        let cage = draft.cages.iter_mut().choose(rng).unwrap();
        cage.sum = cage.sum.map(|sum| sum.saturating_add_signed(change));
    }
}

fn assert_all_verdicts_met(verdicts: &[Status]) {
    for status in [Status::Unique, Status::Multiple, Status::Unsolvable] {
        assert!(
            verdicts.iter().filter(|&&verdict| verdict == status).count() >= 10,
            "too few {status}"
        );
    }
}

#[test]
fn all_agree_on_whole_loosened_and_broken_killers() {
    let (mut rng, mut solvers, mut verdicts) = (rng(1), rivals(), Vec::new());
    for round in 0..360 {
        let solution = random_solution(&mut rng);
        let mut draft = Draft::from(random_killer(&mut rng, &solution, 2 + round % 8));
        draft.givens = some_givens(&mut rng, &solution, 18 + round % 7);
        if round % 5 >= 2 {
            loosen(&mut rng, &mut draft);
        }
        if round % 3 == 0 {
            damage(&mut rng, &mut draft);
        }
        if let Ok(puzzle) = draft.validate() {
            verdicts.push(agree(Strategy::Backtrack, &mut solvers, &puzzle));
        }
    }
    assert_all_verdicts_met(&verdicts);
}

#[test]
fn all_agree_on_killers_with_few_givens() {
    let (mut rng, mut solvers, mut verdicts) = (rng(2), rivals(), Vec::new());
    solvers.retain(|solver| solver.name() == "bitset");
    for round in 0..90 {
        let solution = random_solution(&mut rng);
        let mut draft = Draft::from(random_killer(&mut rng, &solution, 3 + round % 2));
        draft.givens = some_givens(&mut rng, &solution, round % 5 * 3);
        if round % 3 == 0 {
            damage(&mut rng, &mut draft);
        }
        if let Ok(puzzle) = draft.validate() {
            verdicts.push(agree(Strategy::Dlx, &mut solvers, &puzzle));
        }
    }
    assert_all_verdicts_met(&verdicts);
}

#[test]
fn all_agree_on_every_kind_of_variant() {
    let (mut rng, mut solvers, mut verdicts) = (rng(8), rivals(), Vec::new());
    for round in 0..30 {
        for variant in variants() {
            let (mut draft, solution) = random_variant(&mut rng, &variant, 2 + round % 7);
            let givens = [0, 0, 0, 0, 0, 0, 1, 8, 15, 20][variant.size()] + round % 4;
            draft.givens = some_givens(&mut rng, &solution, givens);
            if round % 3 == 0 {
                damage(&mut rng, &mut draft);
            }
            if round % 5 >= 2 {
                loosen(&mut rng, &mut draft);
            }
            if round % 10 == 9 {
                draft.cages.clear();
                draft.givens = some_givens(&mut rng, &solution, givens + variant.size());
            }
            if let Ok(puzzle) = draft.validate() {
                verdicts.push(agree(Strategy::Backtrack, &mut solvers, &puzzle));
            }
        }
    }
    assert_all_verdicts_met(&verdicts);
}

/// Holds the search in lanes, from the first guess and on each back end, to the backtracker's count
/// of all solutions, and returns its outcome. `None` if there are too many to count.
fn lanes_agree(puzzle: &Puzzle) -> Option<Outcome> {
    let limits = Limits::default().with_max_solutions(3000);
    let expected =
        Strategy::Backtrack.solver().solve(puzzle, &limits.clone().with_max_guesses(1_000_000));
    if !expected.count_is_exact() {
        return None;
    }
    let in_lanes =
        backends().map(|options| options.with_eager_equations(true).with_digit_sets(false));
    let outcomes: Vec<Outcome> =
        in_lanes.map(|options| options.solver().solve(puzzle, &limits)).collect();
    let outcome = outcomes[0].clone();
    assert!(outcomes.iter().all(|other| *other == outcome), "{puzzle:?}");
    assert_eq!(
        (outcome.solutions, outcome.end),
        (expected.solutions, End::Exhausted),
        "{puzzle:?}"
    );
    assert!(
        outcome.solution.iter().chain(&outcome.second_solution).all(|it| puzzle.is_solved_by(it))
    );
    Some(outcome)
}

#[test]
fn the_lanes_count_every_kind_of_variant_exactly() {
    let (mut rng, mut large_trees) = (rng(9), 0);
    for variant in variants().into_iter().chain([Variant::PLAIN]) {
        // Givens are taken away until there are too many solutions, so the last trees are large.
        // They go from the end, where that slows the backtracker least.
        let mut most_guesses = 0;
        for round in 0..3 {
            let (mut draft, solution) = random_variant(&mut rng, &variant, 4 + round);
            draft.cages.retain(|_| rng.random_ratio(1, 4));
            if let Some(cage) = draft.cages.first_mut().filter(|_| round % 2 == 1) {
                cage.sum = None;
            }
            draft.givens =
                solution.only(variant.cells().iter().take(variant.cells().len() / 2).collect());
            while let Some(outcome) = lanes_agree(&draft.clone().validate().unwrap()) {
                most_guesses = most_guesses.max(outcome.guesses);
                let Some(cell) = draft.givens.filled().iter().last() else { break };
                draft.givens.set(cell, 0);
            }
        }
        assert!(most_guesses > 0, "{variant}");
        large_trees += usize::from(most_guesses > 64);
    }
    assert!(large_trees >= 4, "{large_trees}");
}

#[test]
fn the_lanes_know_every_digit_set_of_a_cage() {
    let mut rng = rng(10);
    let solution = random_solution(&mut rng);
    for set in (1..512).map(Digits::from_bits) {
        // Each cell is in another row, so that the houses do not do the cage's work.
        let in_row =
            |digit: u8| Cell::all().filter(move |cell| cell.row() + 1 == usize::from(digit));
        let holder = |digit| in_row(digit).find(|&cell| solution.get(cell) == Some(digit)).unwrap();
        let cells: CellSet = set.iter().map(holder).collect();
        let givens = some_givens(&mut rng, &solution.only(CellSet::ALL - cells), 33);
        let puzzle = Puzzle::new(givens, vec![Cage::new(Some(set.sum()), cells)]).unwrap();
        assert!(lanes_agree(&puzzle).is_some_and(|outcome| outcome.solutions > 0), "{puzzle:?}");
    }
}

#[test]
fn guesses_about_cages_lose_no_solution() {
    // Such a guess needs a large cage whose cells are still wide open, which is beyond the
    // backtracker. The search by digit sets shares no filter and no guess with the lanes.
    let (mut rng, mut counted) = (rng(11), 0);
    let limits = Limits::default().with_max_solutions(0).with_max_guesses(3000);
    let in_lanes = BitsetOptions::default().with_eager_equations(true).with_digit_sets(false);
    for _ in 0..30 {
        let solution = random_solution(&mut rng);
        let puzzle = random_killer(&mut rng, &solution, 7);
        let outcome = in_lanes.solver().solve(&puzzle, &limits);
        if outcome.count_is_exact() {
            let expected =
                BitsetOptions::default().with_sets_only().solver().solve(&puzzle, &limits);
            assert!(
                !expected.count_is_exact() || outcome.solutions == expected.solutions,
                "{puzzle:?}"
            );
            counted += usize::from(expected.count_is_exact());
        }
    }
    assert!(counted >= 10, "{counted}");
}

#[test]
fn half_entered_variants_are_settled_soon() {
    let (mut rng, mut solver) = (rng(12), Strategy::Bitset.solver());
    let limits = Limits::default().with_max_guesses(200_000);
    let jigsaw = "8x8;jigsaw:AAAABBBBCAAADBBBCCACDDDBCCCCDFDDEEEEDFFFEEEEFFFFHHHHHHHHGGGGGGGG";
    let windoku =
        "windoku;14:r9c8 r9c9 r8c8;15:r5c3 r4c3 r5c2;4:r1c4 r1c5;5:r6c3;9:r9c1 r8c1;6:r6c7";
    for rules in [jigsaw, windoku] {
        assert_eq!(solver.solve(&puzzle("", rules), &limits).status(), Status::Multiple, "{rules}");
    }
    for variant in variants() {
        let (mut draft, _) = random_variant(&mut rng, &variant, 5);
        while draft.cages.pop().is_some() {
            let puzzle = draft.clone().validate().unwrap();
            let status = solver.solve(&puzzle, &limits).status();
            assert!(matches!(status, Status::Unique | Status::Multiple), "{puzzle:?}");
        }
    }
}

#[test]
fn all_agree_on_every_mix_of_moves_signs_and_houses() {
    let (mut rng, mut solvers, mut verdicts) = (rng(9), rivals(), Vec::new());
    let bitsets = solvers.iter().take_while(|solver| solver.name() == "bitset").count();
    for round in 0..20 {
        for (mut draft, solution) in constrained_killers(&mut rng, 2 + round % 7) {
            let givens = [0, 0, 0, 0, 0, 2, 4, 10, 20, 27][draft.variant.size()] + round % 4;
            draft.givens = some_givens(&mut rng, &solution, givens);
            let mut signs = Vec::from_iter(draft.variant.signs());
            match (round % 4, signs.iter_mut().choose(&mut rng)) {
                (0, Some(sign)) => *sign = sign.saying(std::cmp::Ordering::Greater).unwrap(),
                (0 | 1, _) => damage(&mut rng, &mut draft),
                _ => {}
            }
            draft.variant = draft.variant.with_signs(signs.iter().copied());
            if round % 5 >= 3 {
                let dropped = draft.cages.iter().copied().sample(&mut rng, draft.cages.len() / 2);
                draft.retain_cages(|cage| !dropped.contains(cage));
            }
            let count = if signs.is_empty() { solvers.len() } else { bitsets };
            if let Ok(puzzle) = draft.validate() {
                verdicts.push(agree(Strategy::Backtrack, &mut solvers[..count], &puzzle));
            }
        }
    }
    assert_all_verdicts_met(&verdicts);
}

#[test]
fn constraints_leave_just_the_grids_that_pass_the_rule_check() {
    let starts =
        (0..4u32.pow(4)).map(|rest| (0..4).map(move |at| (rest >> (2 * at) & 3) as u8 + 1));
    let rows = Vec::from_iter(
        starts.map(Vec::from_iter).filter(|row| (1..=4).all(|digit| row.contains(&digit))),
    );
    let four = puzzle("", "4x4");
    let grids = (0..24usize.pow(4)).filter_map(|number| {
        let digits = [1, 24, 576, 13_824].map(|place| &rows[number / place % 24][..]).concat();
        four.variant().grid_of(&digits).ok().filter(|grid| four.is_solved_by(grid))
    });
    let grids: Vec<Grid> = grids.collect();
    let all = Limits::default().with_max_solutions(0);
    let cages = "?:r1c1 r1c2;?:r2c1 r3c1 r3c2;?:r4c4";
    for (rules, count) in [("", 288), ("anti-knight", 24), ("anti-king", 0), ("r1c1<r1c2", 144)] {
        for sign in ["", "sum(r1c1)=sum(r2c1)", "sum(r1c1)>=sum(r3c2);sum(r4c4)<sum(r1c2)"] {
            let puzzle = puzzle("", &format!("4x4;{rules};{sign};{cages}"));
            let passed = grids.iter().filter(|grid| puzzle.is_solved_by(grid)).count() as u64;
            for strategy in [Strategy::Bitset, Strategy::Backtrack] {
                assert_eq!(strategy.solver().solve(&puzzle, &all).solutions, passed, "{puzzle:?}");
            }
        }
        let bare = puzzle("", &format!("4x4;{rules}"));
        assert_eq!(grids.iter().filter(|grid| bare.is_solved_by(grid)).count(), count, "{rules}");
    }
}

#[test]
fn dancing_links_refuses_signs_by_name() {
    let puzzle = puzzle("", "4x4;r1c1<r1c2");
    for mut solver in [Strategy::Dlx, Strategy::DlxPlain].map(Strategy::solver) {
        assert_eq!(solver.solve(&puzzle, &Limits::default()).status(), Status::Error);
        let reason = Verdict::on(&puzzle, &mut *solver, &Limits::default()).reason();
        assert!(reason.contains("does not support greater-than signs between cells"), "{reason}");
    }
}

#[test]
fn small_empty_grids_have_their_known_counts() {
    let all = Limits::default().with_max_solutions(0);
    for mut solver in Strategy::ALL.iter().map(|strategy| strategy.solver()) {
        for (rules, count) in [("4x4", 288), ("4x4;diagonals", 48), ("6x6;diagonals", 8640)] {
            assert_eq!(solver.solve(&puzzle("", rules), &all).solutions, count, "{rules}");
        }
    }
}

#[test]
fn all_agree_on_scattered_cages() {
    let (mut rng, mut solvers) = (rng(3), rivals());
    for round in 0..100 {
        let solution = random_solution(&mut rng);
        let mut draft = Draft::new();
        draft.givens = some_givens(&mut rng, &solution, 24);
        let mut free = CellSet::ALL;
        for size in (1..=9).rev() {
            // One free cell for each of `size` digits, anywhere on the grid.
            let digits = (1..=9).sample(&mut rng, size);
            let holder = |digit| {
                free.iter().filter(|&cell| solution.get(cell) == Some(digit)).choose(&mut rng)
            };
            let cells: CellSet = digits.into_iter().filter_map(holder).collect();
            let sum = ((round + size) % 3 != 0).then(|| solution.digits_in(cells).sum());
            draft.cages.push(Cage::new(sum, cells));
            free -= cells;
        }
        let verdict = agree(Strategy::Backtrack, &mut solvers, &draft.validate().unwrap());
        assert_ne!(verdict, Status::Unsolvable);
    }
}

#[test]
fn all_agree_on_classics() {
    let (mut rng, mut solvers, mut verdicts) = (rng(4), rivals(), Vec::new());
    for round in 0..300 {
        let solution = random_solution(&mut rng);
        let mut givens = some_givens(&mut rng, &solution, 28 + round % 20);
        if round % 3 == 0 {
            givens.set(Cell::all().choose(&mut rng).unwrap(), rng.random_range(1..=9));
        }
        verdicts.push(agree(Strategy::Backtrack, &mut solvers, &Puzzle::classic(givens)));
    }
    assert_all_verdicts_met(&verdicts);
}

#[test]
fn a_full_grid_is_unique_unless_any_one_digit_is_changed() {
    let (solution, mut solvers) = (random_solution(&mut rng(5)), rivals());
    assert_eq!(
        agree(Strategy::Backtrack, &mut solvers, &Puzzle::classic(solution)),
        Status::Unique
    );
    for cell in Cell::all() {
        let mut grid = solution;
        grid.set(cell, solution.digits()[cell.index()] % 9 + 1);
        assert_eq!(
            agree(Strategy::Backtrack, &mut solvers, &Puzzle::classic(grid)),
            Status::Unsolvable
        );
    }
}

#[test]
fn outcomes_do_not_depend_on_the_back_end_or_on_earlier_puzzles() {
    let mut rng = rng(6);
    let mut solvers: Vec<_> = backends().map(BitsetOptions::solver).collect();
    let limits = Limits::default().with_max_guesses(2000);
    for round in 0..60 {
        let solution = random_solution(&mut rng);
        let puzzle = match round % 3 {
            0 => Puzzle::classic(some_givens(&mut rng, &solution, 24)),
            _ => random_killer(&mut rng, &solution, 7),
        };
        let fresh = Strategy::Bitset.solver().solve(&puzzle, &limits);
        for solver in &mut solvers {
            assert_eq!(solver.solve(&puzzle, &limits), fresh);
        }
    }
}

#[test]
fn a_wrong_total_over_scattered_rows_is_found_by_arithmetic() {
    let cage = |n| format!("{}:r1c{n} r4c{n} r7c{n}", if n == 5 { 14 } else { 15 });
    let cages: Vec<String> = (1..=9).map(cage).collect();
    let limits = Limits::default().with_max_guesses(100);
    let outcome = Strategy::Bitset.solver().solve(&puzzle("", &cages.join(";")), &limits);
    assert_eq!(outcome.status(), Status::Unsolvable);
}

#[test]
fn a_sparse_classic_with_a_buried_contradiction_is_refuted() {
    // Columns 1 and 3 and row 1 leave 7, 8 and 9 only two cells of box 1.
    let mut givens = Grid::EMPTY;
    let places = ["r1c4 r1c5 r1c7", "r4c1 r5c1 r7c1", "r6c3 r8c3 r9c3"];
    for (cells, digits) in places.into_iter().zip([[7, 8, 9], [7, 8, 9], [9, 7, 8]]) {
        for (cell, digit) in crate::testing::cells(cells).iter().zip(digits) {
            givens.set(cell, digit);
        }
    }
    let limits = Limits::default().with_max_guesses(10_000);
    let outcome = Strategy::Bitset.solver().solve(&Puzzle::classic(givens), &limits);
    assert_eq!(outcome.status(), Status::Unsolvable);
}

#[test]
fn every_limit_ends_the_count_of_an_open_grid() {
    let endless = Limits::default().with_max_solutions(0);
    let limits = [
        (endless.clone().with_timeout(Duration::from_millis(5)), End::Timeout),
        (endless.clone().with_max_guesses(300), End::GuessLimit),
        (endless.clone().with_cancel(Arc::new(AtomicBool::new(true))), End::Cancelled),
        (endless.with_max_solutions(500), End::SolutionLimit),
    ];
    for strategy in Strategy::ALL {
        for cages in ["", "9:r1c1 r1c2"] {
            for (limits, end) in &limits {
                let outcome = strategy.solver().solve(&puzzle("", cages), limits);
                assert_eq!(outcome.end, *end, "{strategy}");
                assert!(matches!(outcome.status(), Status::Multiple | Status::Timeout));
            }
        }
    }
}

#[test]
fn a_search_in_pieces_counts_exactly_on_any_number_of_threads() {
    // A cage that repeats a row's rule changes no count, but brings in the killer kernel.
    let mut rng = rng(7);
    let solution = random_solution(&mut rng);
    let most = Limits::default().with_max_solutions(160_000);
    let (givens, expected) = std::iter::repeat_with(|| some_givens(&mut rng, &solution, 24))
        .map(|givens| (givens, Strategy::Bitset.solver().solve(&Puzzle::classic(givens), &most)))
        .find(|(_, outcome)| outcome.count_is_exact() && outcome.solutions > 120_000)
        .unwrap();
    let caged = puzzle(&givens.to_string(), "?:r1c1 r1c2");
    let alone = Strategy::Bitset.solver().solve(&caged, &most);
    assert_eq!((alone.solutions, alone.end), (expected.solutions, End::Exhausted));

    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let shared = |limits| {
        let limits = Limits { share_search: true, ..limits };
        pool.install(|| Strategy::Bitset.solver().solve(&caged, &limits))
    };
    assert_eq!(shared(most.clone()), alone);
    // A 6x6 has 28,200,960 grids, and 120 ways to start.
    let (small, all) = (puzzle("123", "6x6"), Limits::default().with_max_solutions(0));
    let all = Limits { share_search: true, ..all };
    assert_eq!(pool.install(|| Strategy::Bitset.solver().solve(&small, &all)).solutions, 235_008);
    let cut = shared(most.with_max_solutions(110_000));
    assert_eq!((cut.solutions, cut.end), (110_000, End::SolutionLimit));
}
