//! Puzzles for unit tests, written out or drawn from a seed.

use rand::seq::{IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::puzzle::combos::Digits;
use crate::puzzle::{Relation, Sign};
use crate::{Cage, Cell, CellSet, Draft, Grid, Limits, Puzzle, Strategy, Variant};

pub(crate) fn rng(seed: u64) -> Pcg64 {
    Pcg64::seed_from_u64(seed)
}

/// The cells of `r1c1 r1c2`.
pub(crate) fn cells(text: &str) -> CellSet {
    text.split_whitespace().map(|cell| cell.parse().unwrap()).collect()
}

/// A draft in the puzzle CSV's notation; `givens` has nine cells a row, and is padded with blanks.
pub(crate) fn draft(givens: &str, cages: &str) -> Draft {
    let mut draft = Draft::new();
    draft.givens = format!("{givens:.<81}").parse().unwrap();
    let (rules, cages): (Vec<&str>, _) = cages.split(';').partition(|item| Variant::is_rule(item));
    draft.variant = rules.join(";").parse().unwrap();
    for (sum, names) in cages.iter().filter_map(|cage| cage.split_once(':')) {
        draft.cages.push(Cage::new(sum.parse().ok(), cells(names)));
    }
    draft
}

pub(crate) fn puzzle(givens: &str, cages: &str) -> Puzzle {
    draft(givens, cages).validate().unwrap()
}

/// A full grid.
pub(crate) fn random_solution(rng: &mut Pcg64) -> Grid {
    // The boxes on the diagonal share no house, so any three fillings of them can be completed.
    let mut givens = Grid::EMPTY;
    for corner in [0, 30, 60] {
        let mut digits = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        digits.shuffle(rng);
        for (i, digit) in digits.into_iter().enumerate() {
            givens.set(Cell::at(corner + i / 3 * 9 + i % 3), digit);
        }
    }
    let outcome = Strategy::Backtrack.solver().solve(&Puzzle::classic(givens), &Limits::default());
    outcome.solution.unwrap()
}

/// Connected cages of up to `largest` cells that cover `solution`. Often not unique.
pub(crate) fn random_killer(rng: &mut Pcg64, solution: &Grid, largest: usize) -> Puzzle {
    Puzzle::new(Grid::EMPTY, random_cages(rng, solution, largest)).unwrap()
}

/// A variant of each kind, and mixes of them.
pub(crate) fn variants() -> Vec<Variant> {
    let jigsaw =
        "jigsaw:AAABBBCCCAAAABBBCCAADBBBCCCDDDEEEFFCDDDEEEFFFDDGEEEFFFGGGHHHFIIGGGHHHIIIGGHHHIIII";
    let rules = [
        "4x4",
        "4x4;diagonals",
        "5x5;jigsaw:AAAABABBBBCCEDDCCEDDCEEED",
        "6x6",
        "6x6;diagonals",
        "6x6;jigsaw:AABBCCAABBCCAABBCCDDEEFFDDEEFFDDEEFF",
        "8x8",
        "diagonals",
        "windoku",
        "diagonals;windoku",
        "house:r2c2 r2c5 r2c8 r5c2 r5c5 r5c8 r8c2 r8c5 r8c8",
        jigsaw,
    ];
    rules.iter().map(|rules| rules.parse().unwrap()).collect()
}

/// A full grid of `variant`, and cages as in [`random_killer`].
pub(crate) fn random_variant(rng: &mut Pcg64, variant: &Variant, largest: usize) -> (Draft, Grid) {
    let limits = Limits::default().with_max_solutions(1).with_max_guesses(5000);
    // A barred move leaves so few grids that most random digits fit none.
    let seeds = variant.size() - 2 * variant.constraints().len();
    let solution = (0..1000).find_map(|_| {
        let mut givens = Grid::EMPTY;
        for cell in variant.cells().iter().sample(rng, seeds) {
            givens.set(cell, variant.digits().iter().choose(rng).unwrap());
        }
        let seeded = variant.draft(givens, Vec::new()).validate().unwrap();
        Strategy::Bitset.solver().solve(&seeded, &limits).solution
    });
    let solution = solution.unwrap_or_else(|| panic!("no grid fits {variant}"));
    assert!(variant.is_filled_by(&solution), "{variant}: {solution}");
    (variant.draft(Grid::EMPTY, random_cages(rng, &solution, largest)), solution)
}

/// Barred moves, alone and mixed with sizes and houses.
pub(crate) fn variants_with_moves() -> Vec<Variant> {
    let rules = [
        "4x4;anti-knight",
        "6x6;anti-knight",
        "6x6;anti-king",
        "8x8;diagonals;anti-king",
        "6x6;jigsaw:AABBCCAABBCCAABBCCDDEEFFDDEEFFDDEEFF;anti-knight",
        "8x8;anti-king",
        "anti-knight",
        "anti-king",
        "anti-knight;anti-king",
        "windoku;anti-king",
    ];
    rules.iter().map(|rules| rules.parse().unwrap()).collect()
}

/// Adds about `counts` signs between cells and between cages, all true of `solution`. Most are
/// between neighbours, and most cages under a sign lose their sums.
pub(crate) fn add_signs(rng: &mut Pcg64, draft: &mut Draft, solution: &Grid, counts: [usize; 2]) {
    let (grid, mut signs) = (draft.variant.cells(), Vec::new());
    for number in 0..counts[0] + counts[1] {
        let first = CellSet::single(grid.iter().choose(rng).unwrap());
        let others = if rng.random_ratio(5, 6) { first.neighbours() & grid } else { grid - first };
        let cells = [first, others].map(|cells| cells.iter().choose(rng).unwrap());
        let sign = match number < counts[0] {
            true => Sign::between_cells(cells),
            false => Sign::between_cages(cells, Relation::Less),
        };
        let [one, other] = sign.sides(&draft.cages);
        let is_sound = one != other && !one.is_empty() && !other.is_empty();
        let Some(sign) = sign.true_of(&draft.cages, solution).filter(|_| is_sound) else {
            continue;
        };
        let is_weak = sign.is_between_cages && rng.random_ratio(1, 5);
        signs.push(if is_weak { Sign::between_cages(sign.cells, Relation::AtMost) } else { sign });
    }
    for cage in draft.cages.iter_mut().filter(|cage| signs.iter().any(|sign| sign.is_on(cage))) {
        cage.sum = cage.sum.filter(|_| rng.random_ratio(1, 3));
    }
    draft.variant = draft.variant.with_signs(signs);
}

/// For each mix of moves, signs and houses, a killer with cages of up to `largest` cells, and a
/// solution of it.
pub(crate) fn constrained_killers(rng: &mut Pcg64, largest: usize) -> Vec<(Draft, Grid)> {
    let houses = variants().into_iter().chain([Variant::PLAIN]).map(|variant| (variant, 1));
    let mixes = houses.chain(variants_with_moves().into_iter().map(|variant| (variant, 0)));
    let killer = |(variant, first_mix): (Variant, usize)| {
        let (mut draft, solution) = random_variant(rng, &variant, largest);
        let many = 3 * variant.size();
        let counts = [[0, 0], [many, 0], [0, many], [many, many]][rng.random_range(first_mix..4)];
        add_signs(rng, &mut draft, &solution, counts);
        (draft, solution)
    };
    mixes.map(killer).collect()
}

fn random_cages(rng: &mut Pcg64, solution: &Grid, largest: usize) -> Vec<Cage> {
    let digit = |cell: Cell| solution.digits()[cell.index()];
    let mut cages = Vec::new();
    let mut free = solution.filled();
    while let Some(first) = free.first() {
        let (mut cells, mut digits) = (CellSet::single(first), Digits::single(digit(first)));
        for _ in 1..rng.random_range(2..=largest) {
            let fitting =
                (cells.neighbours() & free).iter().filter(|&cell| !digits.contains(digit(cell)));
            if let Some(next) = fitting.choose(rng) {
                cells.insert(next);
                digits |= Digits::single(digit(next));
            }
        }
        free -= cells;
        cages.push(Cage::new(Some(digits.sum()), cells));
    }
    cages
}
