//! The digits that each cell holds over all solutions.

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::words::joined;
use crate::puzzle::combos::Digits;
use crate::solver::Prober;
use crate::{Cell, CellSet, Draft, Limits, Outcome, Puzzle, Status, Strategy};

/// Guesses that every candidate gets before any gets more, so that a slow one holds up no other.
const QUICK_GUESSES: u64 = 2_000;

/// Each cell's digits over all the solutions of a puzzle.
///
/// It prints as a word for each cell, a row to a line. Digits after a `?` were not settled in time,
/// and `-` is a cell with none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrueCandidates {
    status: Status,
    cells: CellSet,
    proven: [Digits; 81],
    undecided: [Digits; 81],
}

impl TrueCandidates {
    /// The verdict on the puzzle.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The digits that `cell` holds in some solution.
    pub fn proven(&self, cell: Cell) -> Digits {
        self.proven[cell.index()]
    }

    /// Those, and any that the limits left undecided.
    pub fn possible(&self, cell: Cell) -> Digits {
        self.proven(cell) | self.undecided[cell.index()]
    }

    /// Whether every digit of every cell was decided.
    pub fn is_complete(&self) -> bool {
        self.undecided == [Digits::NONE; 81]
    }

    fn learn(&mut self, outcome: &Outcome) {
        for solution in [outcome.solution, outcome.second_solution].into_iter().flatten() {
            for cell in self.cells.iter() {
                let digit = Digits::single(solution.digits()[cell.index()]);
                self.proven[cell.index()] |= digit;
                self.undecided[cell.index()] -= digit;
            }
        }
    }
}

/// Finds the digits that each cell of `puzzle` holds in some solution.
///
/// The timeout in `limits` covers the whole call.
///
/// ```
/// use killer_batch::{Draft, Limits, logic::true_candidates};
///
/// let mut draft = Draft::new();
/// draft.add_cage(Some(4), ["r1c1".parse()?, "r1c2".parse()?]);
/// let found = true_candidates(&draft.validate()?, &Limits::default());
/// assert!(found.to_string().starts_with("13 "));
/// assert!(!found.proven("r1c9".parse()?).contains(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn true_candidates(puzzle: &Puzzle, limits: &Limits) -> TrueCandidates {
    let (mut solver, mut draft) = (Strategy::Bitset.solver(), Draft::from(puzzle.clone()));
    let mut prober = Prober::new(&mut *solver, limits);
    let (outcome, cells) = (prober.solve(&draft), puzzle.variant().cells());
    let (status, none) = (outcome.status(), [Digits::NONE; 81]);
    let mut found = TrueCandidates { status, cells, proven: none, undecided: none };
    for cell in cells.iter().filter(|_| status == Status::Multiple || !status.is_verdict()) {
        let given = puzzle.givens().get(cell).map(Digits::single);
        found.undecided[cell.index()] = given.unwrap_or(puzzle.variant().digits());
    }
    found.learn(&outcome);
    for max_guesses in [Some(QUICK_GUESSES), None] {
        for cell in (cells - puzzle.givens().filled()).iter() {
            for digit in found.undecided[cell.index()].iter() {
                draft.givens.set(cell, digit);
                let outcome = prober.search(&draft, 1, max_guesses);
                found.learn(&outcome);
                if outcome.status() == Status::Unsolvable {
                    found.undecided[cell.index()] -= Digits::single(digit);
                }
            }
            // A digit that is in every solution shortens the later searches.
            let left = found.possible(cell);
            draft.givens.set(cell, left.first().filter(|_| left.len() == 1).unwrap_or(0));
        }
    }
    found
}

impl fmt::Display for TrueCandidates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |cell: Cell| {
            let [proven, undecided] =
                [self.proven, self.undecided].map(|all| joined(all[cell.index()].iter(), ""));
            match (proven.is_empty(), undecided.is_empty()) {
                (true, true) => "-".to_owned(),
                (false, true) => proven,
                (_, false) => format!("{proven}?{undecided}"),
            }
        };
        let words: Vec<String> = self.cells.iter().map(word).collect();
        let size = words.len().isqrt();
        let width = |column| words[column..].iter().step_by(size).map(String::len).max();
        let rows = words.chunks(size).map(|row| {
            let padded = |(i, word): (usize, _)| format!("{word:0$}", width(i).unwrap_or(0));
            joined(row.iter().enumerate().map(padded), " ").trim_end().to_owned()
        });
        f.write_str(&joined(rows, "\n"))
    }
}

impl Serialize for TrueCandidates {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let words = self.cells.iter().map(|cell| joined(self.possible(cell).iter(), ""));
        let mut fields = serializer.serialize_struct("TrueCandidates", 3)?;
        fields.serialize_field("status", &self.status)?;
        fields.serialize_field("candidates", &words.collect::<Vec<_>>())?;
        fields.serialize_field("complete", &self.is_complete())?;
        fields.end()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::Variant;
    use crate::testing::{puzzle, random_killer, random_solution, rng};

    #[test]
    fn a_digit_is_listed_exactly_if_dancing_links_finds_a_solution_with_it() {
        let (mut rng, mut links) = (rng(3), Strategy::Dlx.solver());
        let limits = Limits::default().with_max_solutions(1);
        let mut statuses = Vec::new();
        for _ in 0..4 {
            let solution = random_solution(&mut rng);
            let puzzle = random_killer(&mut rng, &solution, 3);
            let found = true_candidates(&puzzle, &limits);
            statuses.push(found.status());
            for (cell, digit) in Cell::all().step_by(4).flat_map(|c| (1..=9).map(move |d| (c, d))) {
                let mut givens = *puzzle.givens();
                givens.set(cell, digit);
                let solutions = links.solve(&puzzle.with_givens(givens), &limits).solutions;
                assert_eq!(found.possible(cell).contains(digit), solutions == 1);
            }
        }
        assert!(statuses.contains(&Status::Multiple));
    }

    #[test]
    fn a_small_grid_prints_in_columns() {
        let found = true_candidates(&puzzle("", "4x4;3:r1c1 r1c2;4:r4c4"), &Limits::default());
        let text = "12  12  4   3\n34  34  12  12\n1234 1234 123 12\n123 123 123 4";
        let words = |text: &str| text.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
        assert_eq!(words(&found.to_string()), words(text));
        assert!(found.to_string().starts_with("12   12   4   3\n"));
    }

    #[test]
    fn no_solution_leaves_no_digit_and_no_time_rules_out_none() {
        let none = true_candidates(&puzzle("11", ""), &Limits::default());
        assert!(none.is_complete() && none.to_string().starts_with("- - "));
        let late =
            true_candidates(&puzzle("1", ""), &Limits::default().with_timeout(Duration::ZERO));
        assert!(!late.is_complete() && late.proven(Cell::at(40)).is_empty());
        assert_eq!(late.possible(Cell::at(40)), Variant::PLAIN.digits());
    }
}
