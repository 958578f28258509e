//! The rules, stated apart from any solver: the check of a solution, and plain contradictions.

use super::combos::{combos, sum_range_up_to};
use super::{
    Cage, Cell, CellSet, ChessMove, Constraint, Grid, House, Inequality, Puzzle, Relation, Sign,
    Variant,
};
use crate::support::text::and;

impl Puzzle {
    /// Whether `grid` is full, keeps the givens and obeys every house, cage and constraint.
    pub fn is_solved_by(&self, grid: &Grid) -> bool {
        let pairs = self.givens.digits().iter().zip(grid.digits());
        let keeps_givens =
            pairs.fold(true, |kept, (&given, &digit)| kept & ((given == 0) | (given == digit)));
        keeps_givens
            && self.variant.is_filled_by(grid)
            && self.cages.iter().all(|cage| cage.is_filled_by(grid))
            && self.broken_signs(grid).next().is_none()
    }

    /// The signs that are false of `grid`, which is full.
    #[inline]
    pub(crate) fn broken_signs(&self, grid: &Grid) -> impl Iterator<Item = Sign> {
        self.variant.signs().filter(|sign| !sign.holds(&self.cages, grid))
    }

    /// The first rule that `grid` breaks as a solution, in words; `None` if it is a solution.
    pub fn broken_rule(&self, grid: &Grid) -> Option<String> {
        if self.is_solved_by(grid) {
            return None;
        }
        if let Some(blank) = (self.variant.cells() - grid.filled()).first() {
            return Some(format!("{blank} is blank"));
        }
        if let Err(misfit) = self.variant.with_constraints([]).draft(*grid, Vec::new()).validate() {
            return Some(misfit.faults()[0].to_string());
        }
        if let Some(cell) = (self.givens.filled() & self.givens.differences(grid)).first() {
            let (digit, given) = (grid.digits()[cell.index()], self.givens.digits()[cell.index()]);
            return Some(format!("{cell} is {digit}, but its given is {given}"));
        }
        self.repeated_digit(grid).or_else(|| {
            if let Some(cage) = self.cages.iter().find(|cage| !cage.is_filled_by(grid)) {
                return Some(format!("cage {cage} totals {}", grid.digits_in(cage.cells).sum()));
            }
            let sign = self.broken_signs(grid).next()?;
            let mut totals = sign.totals(&self.cages, grid);
            totals.rotate_left(usize::from(sign.cells[1] < sign.cells[0]));
            Some(format!("the sign {sign} is false: its sides are {} and {}", totals[0], totals[1]))
        })
    }

    /// Why the puzzle has no solution, where that shows without search.
    pub fn plain_contradiction(&self) -> Option<String> {
        let houses = || self.variant.each_house();
        self.repeated_digit(&self.givens)
            .or_else(|| self.wrong_total(self.variant.cells(), "the grid"))
            .or_else(|| houses().find_map(|house| self.wrong_total(house.cells(), house)))
            .or_else(|| self.cages.iter().find_map(|cage| self.unfillable(cage)))
            .or_else(|| self.unfillable_house())
            .or_else(|| self.circle_of_signs())
            .or_else(|| self.hopeless_sign())
    }

    fn repeated_digit(&self, grid: &Grid) -> Option<String> {
        let repeat = |cells: CellSet, place: &dyn std::fmt::Display| {
            (1..=9).find_map(|digit| {
                let mut holders = cells.iter().filter(|&cell| grid.get(cell) == Some(digit));
                let (a, b) = (holders.next()?, holders.next()?);
                Some(format!("two {digit}s in {place}: {a} and {b}"))
            })
        };
        let in_cage = |cage: &Cage| repeat(cage.cells, &format_args!("cage {cage}"));
        let in_house = self.variant.each_house().find_map(|house| repeat(house.cells(), &house));
        in_house.or_else(|| self.cages.iter().find_map(in_cage)).or_else(|| {
            let (step, [a, b]) = self.variant.repeat_by_a_move(grid)?;
            Some(format!("two {}s {step} apart: {a} and {b}", grid.get(a)?))
        })
    }

    fn wrong_total(&self, region: CellSet, name: impl std::fmt::Display) -> Option<String> {
        let (total, due) = self.variant.wrong_total(&self.cages, region)?;
        Some(format!("the cages cover {name} and total {total}, not {due}"))
    }

    fn unfillable(&self, cage: &Cage) -> Option<String> {
        let (sum, size) = (cage.sum?, cage.cells.len());
        let given = self.givens.digits_in(cage.cells);
        let fillable =
            combos(sum, size).including(given).any(|set| set.is_subset(self.variant.digits()));
        (!fillable)
            .then(|| format!("cage {cage} cannot make its sum with the givens in it ({given})"))
    }

    /// A house of a variant in which some digit has no place.
    fn unfillable_house(&self) -> Option<String> {
        if self.variant.is_plain() {
            return None;
        }
        let peers = self.variant.peers();
        let given = self.givens.filled();
        let shut_out = |house: House| {
            let cells = house.cells();
            let mut outside = (self.variant.cells() - cells).iter();
            if let Some(cell) = outside.find(|cell| cells.is_subset(peers[cell.index()])) {
                return Some(format!("whatever digit {cell} holds"));
            }
            let open =
                (cells - given).iter().map(|cell| !self.givens.digits_in(peers[cell.index()]));
            let possible = open.fold(self.givens.digits_in(cells), |all, digits| all | digits);
            Some((self.variant.digits() - possible).first()?.to_string())
        };
        self.variant.each_house().find_map(|house| {
            Some(format!("{house} cannot be filled: it has no place for {}", shut_out(house)?))
        })
    }
}

impl Variant {
    /// What `cages` total in `region`, a union of houses, and what is due there, if cages with sums
    /// tile it.
    pub(crate) fn totals(&self, cages: &[Cage], region: CellSet) -> Option<(u64, u64)> {
        let inside = cages.iter().filter(|cage| cage.cells.is_subset(region));
        let (size, total) = inside
            .filter_map(|cage| Some((cage.cells.len(), u64::from(cage.sum?))))
            .fold((0, 0), |(cells, total), (size, sum)| (cells + size, total + sum));
        (size == region.len()).then_some((total, self.total_of(region).into()))
    }

    /// [`Variant::totals`], if they differ.
    pub(crate) fn wrong_total(&self, cages: &[Cage], region: CellSet) -> Option<(u64, u64)> {
        self.totals(cages, region).filter(|(total, due)| total != due)
    }

    /// Whether `grid` has each digit in each house, nothing outside them, and no digit a barred
    /// move from itself. Like the cages, the signs are left to [`Puzzle::is_solved_by`].
    #[inline]
    pub(crate) fn is_filled_by(&self, grid: &Grid) -> bool {
        if self.is_plain() {
            return plain_houses_are_full(grid);
        }
        grid.filled() == self.cells()
            && self.houses().all(|house| grid.digits_in(house) == self.digits())
            && self.repeat_by_a_move(grid).is_none()
    }

    /// Two cells that hold the same digit, and the barred move between them.
    fn repeat_by_a_move(&self, grid: &Grid) -> Option<(ChessMove, [Cell; 2])> {
        self.constraints().iter().find_map(|constraint| match *constraint {
            Constraint::Apart(step) => {
                let mut holders = [CellSet::NONE; 10];
                grid.filled().iter().find_map(|cell| {
                    let earlier = &mut holders[usize::from(grid.digits()[cell.index()])];
                    earlier.insert(cell);
                    Some((step, [(*earlier & step.reach(cell)).first()?, cell]))
                })
            }
            Constraint::Sign(_) => None,
        })
    }
}

impl Cage {
    /// Whether the cage's cells hold different digits in `grid` that make its sum.
    #[inline]
    pub(crate) fn is_filled_by(&self, grid: &Grid) -> bool {
        let digits = grid.digits_in(self.cells);
        digits.len() == self.cells.len() && self.sum.is_none_or(|sum| sum == digits.sum())
    }
}

fn plain_houses_are_full(grid: &Grid) -> bool {
    const ONE_TO_NINE: u32 = 0x3fe;
    let mut full = ONE_TO_NINE;
    let mut columns = [0; 9];
    for band in grid.digits().as_chunks::<27>().0 {
        let mut boxes = [0; 3];
        for row in band.as_chunks::<9>().0 {
            let mut seen = 0;
            for (column, &digit) in row.iter().enumerate() {
                let bit = 1 << (digit & 15);
                seen |= bit;
                columns[column] |= bit;
                boxes[column / 3] |= bit;
            }
            full &= seen;
        }
        full &= boxes[0] & boxes[1] & boxes[2];
    }
    columns.iter().fold(full, |full, column| full & column) == ONE_TO_NINE
}

impl Puzzle {
    /// What all the signs say.
    pub(crate) fn inequalities(&self) -> Vec<Inequality> {
        self.variant.signs().flat_map(|sign| sign.inequalities(&self.cages)).collect()
    }

    /// The same puzzle with a sum for each cage that `=` signs tie to a stated one; `None` if there
    /// is no such cage.
    pub(crate) fn with_equal_sums(&self) -> Option<Self> {
        let equals = self.variant.signs().filter(|sign| sign.relation == Relation::Equal);
        let place = |cell| self.cages.iter().position(|cage| cage.cells.contains(cell));
        let pairs: Vec<(usize, usize)> =
            equals.filter_map(|sign| place(sign.cells[0]).zip(place(sign.cells[1]))).collect();
        let next = |cages: &[Cage]| {
            pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).find_map(|(from, to)| {
                let sums = sum_range_up_to(cages[to].cells.len(), self.variant.size())?;
                let sum = cages[from].sum.filter(|sum| sums.contains(sum))?;
                cages[to].sum.is_none().then_some((to, sum))
            })
        };
        next(&self.cages)?;
        let mut puzzle = self.clone();
        while let Some((place, sum)) = next(&puzzle.cages) {
            puzzle.cages[place].sum = Some(sum);
        }
        Some(puzzle)
    }

    /// Signs that lead from a side back to itself with a `<` on the way, in words.
    pub(super) fn circle_of_signs(&self) -> Option<String> {
        let orders = self.inequalities();
        let circle = orders.iter().filter(|order| order.gap > 0).find_map(|&first| {
            // Breadth first: each order that is reached, and the place of the one before it.
            let (mut reached, mut at) = (vec![(first, 0)], 0);
            while reached.get(at)?.0.sides[1] != first.sides[0] {
                let end = reached[at].0.sides[1];
                for &order in orders.iter().filter(|order| order.sides[0] == end) {
                    if reached.iter().all(|(known, _)| known.sides[1] != order.sides[1]) {
                        reached.push((order, at));
                    }
                }
                at += 1;
            }
            let places = std::iter::successors(Some(at), |&at| (at > 0).then(|| reached[at].1));
            Some(Vec::from_iter(places.map(|at| reached[at].0.sign)))
        })?;
        Some(format!("the signs {} run in a circle", and(circle.iter().rev())))
    }

    /// A sign that no totals of its two sides can obey, in words.
    pub(super) fn hopeless_sign(&self) -> Option<String> {
        let range = |side: CellSet| {
            let stated = self.cages.iter().find(|cage| cage.cells == side).and_then(|it| it.sum);
            let given = side.is_subset(self.givens.filled());
            match stated.or(given.then(|| self.givens.digits_in(side).sum())) {
                Some(total) => Some(total..=total),
                None => sum_range_up_to(side.len(), self.variant.size()),
            }
        };
        self.inequalities().into_iter().find_map(|Inequality { sign, sides: [lesser, greater], gap }| {
            let (least, most) = (*range(lesser)?.start(), *range(greater)?.end());
            let [low, high] = [lesser.first()?, greater.first()?].map(|cell| {
                if sign.is_between_cages { format!("the cage at {cell}") } else { cell.to_string() }
            });
            (least + u32::from(gap) > most).then(|| {
                format!("the sign {sign} cannot hold: {low} is at least {least}, and {high} at most {most}")
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{puzzle, random_solution, rng};
    use crate::{Cell, Grid, Puzzle};

    #[test]
    fn any_one_changed_cell_breaks_a_solution() {
        let solution = random_solution(&mut rng(1));
        let empty = Puzzle::classic(Grid::EMPTY);
        assert!(empty.is_solved_by(&solution));
        for cell in Cell::all() {
            for digit in (0..=9).filter(|&digit| digit != solution.digits()[cell.index()]) {
                let mut grid = solution;
                grid.set(cell, digit);
                assert!(!empty.is_solved_by(&grid));
                assert!(empty.broken_rule(&grid).is_some());
            }
        }
    }

    #[test]
    fn a_latin_square_needs_its_boxes() {
        let square =
            Grid::from_digits(std::array::from_fn(|i| ((i / 9 + i % 9) % 9 + 1) as u8)).unwrap();
        let rule = Puzzle::classic(Grid::EMPTY).broken_rule(&square);
        assert_eq!(rule.unwrap(), "two 2s in box 1: r1c2 and r2c1");
    }

    #[test]
    fn givens_sums_and_repeats_in_a_cage_are_checked() {
        let digits = std::array::from_fn(|i| ((i / 9 * 3 + i / 27 + i % 9) % 9 + 1) as u8);
        let grid = Grid::from_digits(digits).unwrap();
        let broken = |givens, cages| puzzle(givens, cages).broken_rule(&grid);
        assert_eq!(broken("1", "3:r1c1 r1c2"), None);
        assert_eq!(broken("", "r1c1<r1c2;sum(r1c1)=sum(r1c3);?:r1c1 r1c2;?:r1c3"), None);
        assert_eq!(
            broken("", "r1c1>r1c2").unwrap(),
            "the sign r1c1>r1c2 is false: its sides are 1 and 2"
        );
        assert_eq!(broken("2", "").unwrap(), "r1c1 is 1, but its given is 2");
        assert_eq!(broken("", "4:r1c1 r1c2").unwrap(), "cage 4:r1c1 r1c2 totals 3");
        assert_eq!(broken("", "?:r1c4 r2c1").unwrap(), "two 4s in cage ?:r1c4 r2c1: r1c4 and r2c1");
    }

    #[test]
    fn plain_contradictions_are_named() {
        let reason = |givens: &str, cages: &str| puzzle(givens, cages).plain_contradiction();
        assert_eq!(
            reason("..................5...5", "").unwrap(),
            "two 5s in row 3: r3c1 and r3c5"
        );
        let triples: Vec<String> = (0..27)
            .map(|i| {
                let [a, b, c] = [0, 1, 2].map(|j| Cell::at(3 * i + j));
                format!("{}:{a} {b} {c}", if i == 0 { 14 } else { 15 })
            })
            .collect();
        assert_eq!(
            reason("", &triples.join(";")).unwrap(),
            "the cages cover the grid and total 404, not 405"
        );
        assert!(reason("9", "5:r1c1 r1c2").unwrap().contains("cannot make its sum"));
        assert_eq!(reason("4", "5:r1c1 r1c2"), None);
    }

    #[test]
    fn the_contradictions_of_variants_are_named() {
        let reason = |givens, cages| puzzle(givens, cages).plain_contradiction().unwrap();
        assert_eq!(
            reason("1.........1", "4x4;diagonals;jigsaw:AAAABBBBCCDDCCDD"),
            "two 1s in the falling diagonal: r1c1 and r2c2"
        );
        assert_eq!(
            reason("", "4x4;4:r1c1 r1c2;5:r2c1 r2c2"),
            "the cages cover box 1 and total 9, not 10"
        );
        assert_eq!(
            reason("", "4x4;house:r1c1 r1c2 r1c3 r2c4"),
            "row 1 cannot be filled: it has no place for whatever digit r2c4 holds"
        );
        assert_eq!(
            reason(".1...................1", "4x4;diagonals"),
            "the falling diagonal cannot be filled: it has no place for 1"
        );
        assert_eq!(
            reason("..5..........5", "anti-knight"),
            "two 5s a knight's move apart: r1c3 and r2c5"
        );
        assert!(reason("1", "6x6;8:r1c1 r1c2").contains("cannot make its sum"));
    }

    #[test]
    fn a_solution_keeps_to_the_houses_and_the_digits_of_its_variant() {
        let broken = |rules, digits| {
            let puzzle = puzzle("", rules);
            puzzle.broken_rule(&puzzle.variant().parse_grid(digits).unwrap())
        };
        assert_eq!(broken("4x4", "1234341221434321"), None);
        assert_eq!(
            broken("4x4;diagonals", "1234341221434321").unwrap(),
            "two 1s in the falling diagonal: r1c1 and r4c4"
        );
        assert_eq!(
            broken("4x4", "1235351221535321").unwrap(),
            "r1c4 is 5; a 4x4 grid has digits 1 to 4"
        );
    }
}
