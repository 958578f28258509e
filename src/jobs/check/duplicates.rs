//! Telling when two puzzles are the same.

use twox_hash::XxHash3_128;

use super::canonical::canonical;
use crate::puzzle::{Constraint, Relation};
use crate::{Cell, CellSet, Puzzle};

/// A 128-bit hash that a puzzle shares with its disguises.
///
/// For a killer those are its rotations and reflections, with or without each digit d replaced by
/// 10 - d. For a classic they also include reordered bands, stacks and lines, and any relabelling.
/// The houses of a variant turn with it, and only where it has none but lines and boxes can lines be
/// reordered. Signs turn too, and 10 - d reverses each, unless one compares cages of different sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint([u8; 16]);

impl Fingerprint {
    /// The fingerprint of `puzzle`.
    pub fn of(puzzle: &Puzzle) -> Self {
        let (givens, variant) = (puzzle.givens(), puzzle.variant());
        let clash =
            |house: CellSet| givens.digits_in(house).len() != (givens.filled() & house).len();
        let has_bands = variant.has_only_usual_rules();
        // Givens that clash can be so regular that the search for their form takes minutes.
        let hash = if puzzle.is_classic() && has_bands && !variant.houses().any(clash) {
            let form = match variant.size() {
                4 => canonical::<2, 2>(givens),
                6 => canonical::<2, 3>(givens),
                8 => canonical::<2, 4>(givens),
                _ => canonical::<3, 3>(givens),
            };
            XxHash3_128::oneshot_with_seed(9 - variant.size() as u64, &form)
        } else if variant.is_plain() {
            let views = (0..8).flat_map(views_of(puzzle));
            XxHash3_128::oneshot(views.min().expect("there are 16").as_flattened())
        } else {
            hash_with_rules(puzzle)
        };
        Self(hash.to_le_bytes())
    }
}

/// The hash of the least of the ways to see a variant.
fn hash_with_rules(puzzle: &Puzzle) -> u128 {
    let (variant, views) = (puzzle.variant(), views_of(puzzle));
    let is_relabelled = puzzle.is_classic() && !variant.has_signs();
    let mut forms = Vec::new();
    for turn in 0..8 {
        let mut places = [Cell::at(0); 81];
        for cell in variant.cells().iter() {
            places[source(cell, turn, variant.size()).index()] = cell;
        }
        let turned = variant.moved(|cell| places[cell.index()]);
        let houses = Vec::from_iter(turned.houses().flat_map(|house| house.bits().to_le_bytes()));
        for (view, is_reversed) in views(turn).into_iter().zip([false, true]) {
            let view = if is_relabelled { relabelled(view) } else { view };
            if let Some(constraints) = constraints_in_view(puzzle, &places, is_reversed) {
                forms.push([&houses, view.as_flattened(), constraints.as_flattened()].concat());
            }
        }
    }
    XxHash3_128::oneshot(&forms.into_iter().min().expect("there are eight at least"))
}

/// The constraints as bytes, with each cell taken to its place and perhaps the digits in reverse
/// order. `None` if no constraints say the same of the reversed digits.
fn constraints_in_view(
    puzzle: &Puzzle,
    places: &[Cell; 81],
    is_reversed: bool,
) -> Option<Vec<[u8; 4]>> {
    let mut all = Vec::new();
    for constraint in puzzle.variant().constraints() {
        all.push(match *constraint {
            Constraint::Apart(step) => [0, step as u8, 0, 0],
            Constraint::Sign(sign) => {
                // A cage goes by its first cell, whichever one the sign names.
                let sides = sign.sides(puzzle.cages());
                let first = |side: CellSet| side.iter().map(|it| places[it.index()].index()).min();
                let mut firsts = [first(sides[0])? as u8, first(sides[1])? as u8];
                if is_reversed && sides[0].len() != sides[1].len() {
                    return None;
                } else if sign.relation == Relation::Equal {
                    firsts.sort_unstable();
                } else if is_reversed {
                    firsts.reverse();
                }
                [1 + u8::from(sign.is_between_cages), sign.relation as u8, firsts[0], firsts[1]]
            }
        });
    }
    all.sort_unstable();
    all.dedup();
    Some(all)
}

/// `view` with its givens numbered as they first appear.
fn relabelled(mut view: View) -> View {
    let mut seen = vec![0];
    for [.., given] in &mut view {
        if !seen.contains(given) {
            seen.push(*given);
        }
        *given = seen.iter().take_while(|&known| known != given).count() as u8;
    }
    view
}

/// For each cell: its cage, numbered from 1 by first appearance, that cage's sum, and its given.
type View = [[u8; 3]; 81];

/// For each turn, the puzzle as it is and with its digits in reverse order.
fn views_of(puzzle: &Puzzle) -> impl Fn(u8) -> [View; 2] {
    let size = puzzle.variant().size();
    let top = size as u8 + 1;
    let [mut plain, mut complement] = [[[0; 3]; 81]; 2];
    for (number, cage) in (1..).zip(puzzle.cages()) {
        let sum = cage.sum.map(|sum| sum as u8);
        let opposite = sum.map(|sum| top * cage.cells.len() as u8 - sum);
        for cell in cage.cells.iter() {
            plain[cell.index()] = [number, sum.unwrap_or(0), 0];
            complement[cell.index()] = [number, opposite.unwrap_or(0), 0];
        }
    }
    for (index, &digit) in puzzle.givens().digits().iter().enumerate() {
        (plain[index][2], complement[index][2]) = (digit, (top - digit) % top);
    }
    move |turn| [turned(&plain, turn, size), turned(&complement, turn, size)]
}

/// Where `cell` comes from under one of the square's 8 symmetries, whose bits say which flips to
/// make. The cells beyond a small grid stay beyond it.
#[inline]
fn source(cell: Cell, turn: u8, size: usize) -> Cell {
    let flip = |line, bit| if turn & bit == 0 || line >= size { line } else { size - 1 - line };
    let (row, column) = (flip(cell.row(), 1), flip(cell.column(), 2));
    Cell::at(if turn & 4 == 0 { row * 9 + column } else { column * 9 + row })
}

fn turned(view: &View, turn: u8, size: usize) -> View {
    let (mut numbers, mut used) = ([0; 82], 0);
    std::array::from_fn(|index| {
        let [cage, sum, given] = view[source(Cell::at(index), turn, size).index()];
        let number = &mut numbers[usize::from(cage)];
        if cage != 0 && *number == 0 {
            used += 1;
            *number = used;
        }
        [*number, sum, given]
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{
        cells, puzzle, random_killer, random_solution, random_variant, rng, variants,
    };
    use crate::{Cage, Grid};

    fn moved(puzzle: &Puzzle, to: impl Fn(Cell) -> Option<Cell>, complement: bool) -> Puzzle {
        let (mut givens, top) = (Grid::EMPTY, puzzle.variant().size() as u8 + 1);
        for cell in puzzle.givens().filled().iter() {
            let digit = puzzle.givens().get(cell).unwrap();
            givens.set(to(cell).unwrap(), if complement { top - digit } else { digit });
        }
        let cages = puzzle.cages().iter().map(|cage| {
            let opposite = cage.sum.map(|sum| u32::from(top) * cage.cells.len() as u32 - sum);
            Cage::new(
                if complement { opposite } else { cage.sum },
                cage.cells.iter().filter_map(&to).collect(),
            )
        });
        let variant = puzzle.variant().moved(|cell| to(cell).unwrap());
        variant.draft(givens, cages.collect()).validate().unwrap()
    }

    #[test]
    fn a_killer_matches_its_16_disguises() {
        let mut rng = rng(5);
        let solution = random_solution(&mut rng);
        let mut cages = random_killer(&mut rng, &solution, 5).cages()[1..].to_vec();
        cages[0].sum = None;
        let mut killer = Puzzle::new(solution.only(cells("r1c2 r6c7")), cages).unwrap();
        let fingerprint = Fingerprint::of(&killer);
        for _ in 0..4 {
            killer = moved(&killer, |cell| Cell::new(cell.column(), 8 - cell.row()), false);
            let mirrored = moved(&killer, |cell| Cell::new(cell.row(), 8 - cell.column()), false);
            for disguise in
                [moved(&killer, Some, true), moved(&mirrored, Some, true), mirrored, killer.clone()]
            {
                assert_eq!(Fingerprint::of(&disguise), fingerprint);
            }
        }
    }

    #[test]
    fn a_variant_matches_its_turns_with_its_houses() {
        let mut rng = rng(6);
        for variant in variants() {
            let (draft, solution) = random_variant(&mut rng, &variant, 4);
            let killer = draft.validate().unwrap().with_givens(solution.only(cells("r1c2")));
            let last = variant.size() - 1;
            let turned = moved(&killer, |cell| Cell::new(cell.column(), last - cell.row()), true);
            assert_eq!(Fingerprint::of(&turned), Fingerprint::of(&killer), "{variant}");
        }
    }

    #[test]
    fn lines_trade_places_only_where_the_rules_allow_it() {
        let same = |rules, givens| {
            let original = puzzle("12.................3", rules);
            Fingerprint::of(&puzzle(givens, rules)) == Fingerprint::of(&original)
        };
        for rules in ["", "4x4", "6x6", "8x8", "diagonals", "6x6;diagonals"] {
            assert!(same(rules, "41.................2"), "{rules}");
            assert_eq!(same(rules, ".........12........3"), !rules.contains("diag"), "{rules}");
        }
    }

    #[test]
    fn a_sign_turns_with_the_grid_and_is_reversed_with_the_digits() {
        let same = |one: [&str; 2], other: [&str; 2]| {
            let [one, other] = [one, other].map(|[givens, cages]| puzzle(givens, cages));
            Fingerprint::of(&one) == Fingerprint::of(&other)
        };
        assert!(same(["2", "r1c2<r1c3"], ["2", "r2c1<r3c1"]));
        assert!(same(["2", "r1c2<r1c3"], ["8", "r1c2>r1c3"]));
        assert!(!same(["2", "r1c2<r1c3"], ["8", "r1c2<r1c3"]));
        assert!(!same(["2", "r1c2<r1c3"], ["3", "r1c2<r1c3"]));
        for (cages, is_even) in [("?:r1c1 r1c2;?:r2c1 r2c2", true), ("?:r1c1 r1c2;?:r2c1", false)] {
            let signs = ["sum(r1c1)<sum(r2c1)", "sum(r1c2)<sum(r2c1)", "sum(r1c1)>sum(r2c1)"];
            let [less, elsewhere, greater] = signs.map(|sign| format!("{sign};{cages}"));
            assert!(same(["", &less], ["", &elsewhere]));
            assert_eq!(same(["", &less], ["", &greater]), is_even);
        }
    }

    #[test]
    fn any_difference_tells_killers_apart() {
        let puzzles = [
            puzzle("", "9:r1c1 r1c2;9:r2c1 r2c2"),
            puzzle("", "9:r1c1 r2c2;9:r2c1 r1c2"),
            puzzle("", "9:r1c1 r1c2;11:r2c1 r2c2"),
            puzzle("", "9:r1c1 r1c2;?:r2c1 r2c2"),
            puzzle("", "9:r1c1 r1c2"),
            puzzle("", "diagonals;9:r1c1 r1c2"),
            puzzle("", "windoku;9:r1c1 r1c2"),
            puzzle("", "6x6;9:r1c1 r1c2"),
            puzzle("", "6x6;9:r1c1 r2c1"),
            puzzle("", "anti-knight;9:r1c1 r1c2"),
            puzzle("", "anti-king;9:r1c1 r1c2"),
            puzzle("", "r1c1<r1c2;9:r1c1 r1c2"),
            puzzle("1", "anti-knight"),
            puzzle(".1", "anti-knight"),
            puzzle("1", ""),
            puzzle("1", "6x6"),
            puzzle("1", "9:r1c1 r1c2"),
            puzzle("2", "9:r1c1 r1c2"),
            puzzle(&"1".repeat(81), ""),
        ];
        let distinct: std::collections::HashSet<_> = puzzles.iter().map(Fingerprint::of).collect();
        assert_eq!(distinct.len(), puzzles.len());
    }
}
