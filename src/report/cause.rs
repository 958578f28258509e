//! Why a puzzle failed, in terms that the author of its generator can act on.

use crate::puzzle::Fault;
use crate::support::names::{Named, names};
use crate::{Cage, CellSet, Draft, Grid, Puzzle};

/// Why a puzzle is not unique.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// Two solutions differ in just four cells.
    Swap,
    /// Two solutions differ in more cells, which hold only two digits.
    TwoDigits,
    /// Two solutions differ in the places of three digits or more.
    Loose,
    /// The input's own solution makes every sum, and repeats a digit in a cage.
    RepeatInCage,
    /// The cages cover the grid, and their sums do not make its total.
    WrongTotal,
    /// The input's own solution is a right grid that misses a sum, a given or a sign.
    WrongClue,
    /// The input's own solution does not have each digit in each house, or breaks a chess rule.
    BadGrid,
    /// There is no solution, for none of the reasons above.
    Conflict,
    /// A cell is in two cages, or twice in one.
    Overlap,
    /// A sum, the size of a cage, a cell or a given is beyond what the grid allows, or a sign
    /// lacks one of its two sides.
    OutOfRange,
    /// The record is no puzzle, or has a rule that is not solved.
    Unreadable,
    /// The search gave no verdict.
    Undecided,
}

names! {
    Cause, "cause", ParseCauseError = ParseCauseError;
    Swap = "swap",
    TwoDigits = "two_digits",
    Loose = "loose",
    RepeatInCage = "repeat_in_cage",
    WrongTotal = "wrong_total",
    WrongClue = "wrong_clue",
    BadGrid = "bad_grid",
    Conflict = "conflict",
    Overlap = "overlap",
    OutOfRange = "out_of_range",
    Unreadable = "unreadable",
    Undecided = "undecided",
}

/// Text that names no cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", Cause::unknown(.0))]
pub struct ParseCauseError(String);

impl Cause {
    /// What it means, in a few words.
    pub(super) const fn meaning(self) -> &'static str {
        match self {
            Self::Swap => "two solutions differ in just four cells",
            Self::TwoDigits => "two digits trade places in more cells",
            Self::Loose => "three digits or more trade places",
            Self::RepeatInCage => "a digit is in one cage twice",
            Self::WrongTotal => "the sums miss the grid's total",
            Self::WrongClue => "a clue is not the solution's",
            Self::BadGrid => "the given solution is no sudoku",
            Self::Conflict => "no grid fits all the clues",
            Self::Overlap => "a cell is in two cages",
            Self::OutOfRange => "a sum, cage, cell or sign cannot be",
            Self::Unreadable => "the record is no puzzle that we solve",
            Self::Undecided => "the search gave no verdict",
        }
    }

    /// What to change in the generator, in a line.
    pub(super) const fn advice(self) -> &'static str {
        match self {
            Self::Swap => "cut a cage that holds two corners of a rectangle of two digits",
            Self::TwoDigits => "make the cages smaller, or split one where two solutions differ",
            Self::Loose => "add clues: more and smaller cages, or more givens",
            Self::RepeatInCage => "grow a cage only into a cell whose digit it does not hold yet",
            Self::WrongTotal => "add up each cage from the solution after its last cell has joined",
            Self::WrongClue => "take the sums, givens and signs from the very grid that you store",
            Self::BadGrid => "check the rows, columns and boxes of the grid before caging it",
            Self::Conflict => "store each puzzle's solution with it, and the bug gets a name",
            Self::Overlap => "take a cell out of its old cage when it joins a new one",
            Self::OutOfRange => "keep a cage's digits different, and its cells on the grid",
            Self::Unreadable => "see how the file is read, with `killer-batch inspect`",
            Self::Undecided => "raise --timeout, or make the cages smaller",
        }
    }

    /// The cause and the cells of a puzzle that has both these solutions.
    #[inline]
    pub(crate) fn of_solutions(first: &Grid, second: &Grid) -> (Self, CellSet) {
        let cells = first.differences(second);
        let cause = match cells.len() {
            4 => Self::Swap,
            // Two digits have 18 cells between them.
            ..=18 if first.digits_in(cells).len() == 2 => Self::TwoDigits,
            _ => Self::Loose,
        };
        (cause, cells)
    }

    /// The cause and the cells of a puzzle that has no solution, though one may be `stated`.
    pub(crate) fn of_unsolvable(puzzle: &Puzzle, stated: Option<&Grid>) -> (Self, CellSet) {
        let variant = puzzle.variant();
        let grid = stated.filter(|stated| variant.is_filled_by(stated));
        let wrong_clues = grid.map_or(CellSet::NONE, |grid| {
            let givens = puzzle.givens().filled() & puzzle.givens().differences(grid);
            let missed = puzzle.cages().iter().filter(|cage| !cage.is_filled_by(grid));
            let signed = puzzle.broken_signs(grid).flat_map(|sign| sign.cells).collect();
            missed.fold(givens | signed, |cells, cage| cells | cage.cells)
        });
        let cause = match (stated, grid) {
            _ if variant.wrong_total(puzzle.cages(), variant.cells()).is_some() => Self::WrongTotal,
            (_, Some(_)) => Self::WrongClue,
            (Some(_), None) => Self::BadGrid,
            (None, None) => Self::Conflict,
        };
        (cause, wrong_clues)
    }

    /// The cause and the cells of a record that is no puzzle, with its `draft` if it has one.
    pub(crate) fn of_invalid(draft: Option<&Draft>) -> (Self, CellSet) {
        let Some(Err(invalid)) = draft.map(|draft| draft.clone().validate()) else {
            return (Self::Unreadable, CellSet::NONE);
        };
        let (mut shared, mut out_of_range) = (CellSet::NONE, CellSet::NONE);
        for fault in invalid.faults() {
            match fault {
                Fault::Overlap(_) | Fault::Repeated(_) => shared |= fault.cells(),
                _ => out_of_range |= fault.cells(),
            }
        }
        if shared.is_empty() { (Self::OutOfRange, out_of_range) } else { (Self::Overlap, shared) }
    }
}

/// The cells of `stated` that repeat a digit in one of `cages`; none unless it makes every sum and
/// no cages overlap, since only then is the repeat the whole fault.
pub(crate) fn repeats_in_cages(cages: &[Cage], stated: &Grid) -> CellSet {
    let (mut repeats, mut covered) = (CellSet::NONE, CellSet::NONE);
    for cage in cages {
        let mut holders = [CellSet::NONE; 10];
        let mut total = 0;
        for cell in cage.cells.iter() {
            let digit = stated.digits()[cell.index()];
            holders[usize::from(digit)].insert(cell);
            total += u32::from(digit);
        }
        let overlaps = covered.intersects(cage.cells) || cage.repeated.is_some();
        if overlaps || !holders[0].is_empty() || cage.sum.is_some_and(|sum| sum != total) {
            return CellSet::NONE;
        }
        covered |= cage.cells;
        repeats = holders.into_iter().filter(|it| it.len() > 1).fold(repeats, |all, it| all | it);
    }
    repeats
}

/// How a message begins that names [`repeats_in_cages`]. The cells follow.
pub(crate) const REPEAT_IN_CAGE: &str = "the given solution repeats a digit in a cage, at";

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{cells, draft, puzzle};

    /// Rows 1 and 2 are `123456789` and `456789123`.
    fn grid() -> Grid {
        Grid::from_digits(std::array::from_fn(|i| ((i / 9 * 3 + i / 27 + i % 9) % 9 + 1) as u8))
            .unwrap()
    }

    #[test]
    fn two_solutions_are_told_apart_by_their_cells_and_digits() {
        let cause = |changes: &[(usize, u8)]| {
            let mut other = grid();
            changes.iter().for_each(|&(cell, digit)| other.set(crate::Cell::at(cell), digit));
            Cause::of_solutions(&grid(), &other).0
        };
        assert_eq!(cause(&[(0, 4), (3, 1), (9, 1), (15, 4)]), Cause::Swap);
        assert_eq!(cause(&[(0, 4), (3, 1), (9, 1), (15, 4), (21, 4), (24, 1)]), Cause::TwoDigits);
        assert_eq!(cause(&[(0, 4), (3, 7), (6, 1), (9, 1), (12, 4), (15, 7)]), Cause::Loose);
    }

    #[test]
    fn a_repeat_counts_only_where_every_sum_is_made() {
        let repeats = |cages| repeats_in_cages(&draft("", cages).cages, &grid());
        assert_eq!(repeats("3:r1c1 r1c2;13:r1c4 r2c1 r2c2"), cells("r1c4 r2c1"));
        assert_eq!(repeats("4:r1c1 r1c2;13:r1c4 r2c1 r2c2"), CellSet::NONE);
        assert_eq!(repeats("5:r1c1 r2c1;13:r1c4 r2c1 r2c2"), CellSet::NONE);
    }

    #[test]
    fn the_stated_solution_shows_which_clue_is_wrong() {
        let puzzle = puzzle("........1", "3:r1c1 r1c2;4:r1c3 r1c4");
        let expected = (Cause::WrongClue, cells("r1c3 r1c4 r1c9"));
        assert_eq!(Cause::of_unsolvable(&puzzle, Some(&grid())), expected);
        assert_eq!(Cause::of_unsolvable(&puzzle, Some(puzzle.givens())).0, Cause::BadGrid);
        assert_eq!(Cause::of_unsolvable(&puzzle, None).0, Cause::Conflict);
        let signed = crate::testing::puzzle("", "r1c1<r1c2;r1c3>r1c4");
        let expected = (Cause::WrongClue, cells("r1c3 r1c4"));
        assert_eq!(Cause::of_unsolvable(&signed, Some(&grid())), expected);
    }

    #[test]
    fn an_overlap_comes_before_the_sum_that_it_spoils() {
        let cause = |cages| Cause::of_invalid(Some(&draft("", cages)));
        assert_eq!(cause("18:r1c1 r1c2;5:r1c2 r1c3"), (Cause::Overlap, cells("r1c2")));
        assert_eq!(cause("18:r1c1 r1c2"), (Cause::OutOfRange, cells("r1c1 r1c2")));
    }
}
