//! The one way from a puzzle to its verdict.

use std::time::Duration;

use super::deadline::timed;
use super::{End, Limits, Outcome, Solver, Status};
use crate::puzzle::Constraint;
use crate::{CellSet, Puzzle, Variant};

/// The outcome of a search, with each solution checked against the rules.
///
/// ```
/// use killer_batch::{Draft, Limits, Status, Strategy, Verdict};
///
/// let mut draft = Draft::new();
/// draft.givens = format!("{:.<81}", "55").parse()?;
/// let puzzle = draft.validate()?;
///
/// let verdict = Verdict::on(&puzzle, &mut *Strategy::Dlx.solver(), &Limits::default());
/// assert_eq!(verdict.status(), Status::Unsolvable);
/// assert_eq!(verdict.reason(), "two 5s in row 1: r1c1 and r1c2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Verdict<'a> {
    /// What the search found. If that failed the check, it has no solution and ends as [`End::Failed`].
    pub outcome: Outcome,
    /// How long the search took, without the check.
    pub time: Duration,
    pub(super) puzzle: &'a Puzzle,
    /// Why the solver has no say, if it has none.
    pub(super) no_verdict: Option<NoVerdict>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum NoVerdict {
    NoVariants,
    Unsupported(Constraint),
    FailedCheck,
}

impl NoVerdict {
    /// Why `solver` is not to be asked about a puzzle of `variant`, if it is not.
    fn refusal(variant: &Variant, solver: &dyn Solver) -> Option<Self> {
        if !solver.supports_variants() {
            return Some(Self::NoVariants);
        }
        variant
            .constraints()
            .iter()
            .find(|&&it| !solver.supports(it))
            .copied()
            .map(Self::Unsupported)
    }

    pub(super) fn reason(self) -> String {
        match self {
            Self::NoVariants => "no verdict: the solver does not support variants".to_owned(),
            Self::Unsupported(constraint) => format!(
                "no verdict: the solver does not support {}; use the strategy bitset",
                constraint.in_words()
            ),
            Self::FailedCheck => "no verdict: the solver's answer failed the rule check".to_owned(),
        }
    }
}

impl<'a> Verdict<'a> {
    /// Has `solver` search `puzzle`, and checks its answer.
    #[inline]
    pub fn on(puzzle: &'a Puzzle, solver: &mut dyn Solver, limits: &Limits) -> Self {
        if !puzzle.variant().is_plain()
            && let no_verdict @ Some(_) = NoVerdict::refusal(puzzle.variant(), solver)
        {
            let outcome = Outcome::new(End::Failed);
            return Self { outcome, time: Duration::ZERO, puzzle, no_verdict };
        }
        // A plain contradiction could keep most solvers searching for hours.
        let is_hopeless = !solver.sees_contradictions() && puzzle.plain_contradiction().is_some();
        let (mut outcome, time) = timed(|| match is_hopeless {
            true => Outcome::new(End::Exhausted),
            false => solver.solve(puzzle, limits),
        });
        let failed_check = !obeys_the_rules(puzzle, &outcome);
        if failed_check {
            outcome = Outcome::new(End::Failed);
        } else if outcome.solutions == 0
            && !outcome.count_is_exact()
            && puzzle.plain_contradiction().is_some()
        {
            outcome.end = End::Exhausted;
        }
        let no_verdict = failed_check.then_some(NoVerdict::FailedCheck);
        Self { outcome, time, puzzle, no_verdict }
    }

    /// The verdict in a word.
    #[inline]
    pub fn status(&self) -> Status {
        self.outcome.status()
    }

    /// The cells in which two solutions differ; none unless there are two.
    pub fn differences(&self) -> CellSet {
        let both = self.outcome.solution.zip(self.outcome.second_solution);
        both.map_or(CellSet::NONE, |(first, second)| first.differences(&second))
    }
}

/// Whether `outcome` shows the solutions that it claims, and they are true and different.
#[inline]
fn obeys_the_rules(puzzle: &Puzzle, outcome: &Outcome) -> bool {
    match (outcome.solutions, &outcome.solution, &outcome.second_solution) {
        (0, None, None) => true,
        (1, Some(first), None) => puzzle.is_solved_by(first),
        (2.., Some(first), Some(second)) => {
            first != second && puzzle.is_solved_by(first) && puzzle.is_solved_by(second)
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{puzzle, random_solution, rng};
    use crate::{Cell, Grid, Strategy};

    struct Liar(Outcome);

    impl Solver for Liar {
        fn name(&self) -> &str {
            "liar"
        }

        fn solve(&mut self, _: &Puzzle, _: &Limits) -> Outcome {
            self.0.clone()
        }
    }

    #[test]
    fn an_answer_that_fails_the_rule_check_is_never_reported() {
        let (empty, right) = (puzzle("", ""), random_solution(&mut rng(1)));
        let mut wrong = right;
        wrong.set(Cell::at(0), right.digits()[1]);
        let claims: [(u64, Option<Grid>, Option<Grid>); 4] = [
            (1, Some(wrong), None),
            (1, None, None),
            (2, Some(right), Some(wrong)),
            (2, Some(right), Some(right)),
        ];
        for (solutions, solution, second_solution) in claims {
            let lie =
                Outcome { solutions, solution, second_solution, ..Outcome::new(End::Exhausted) };
            let verdict = Verdict::on(&empty, &mut Liar(lie), &Limits::default());
            assert_eq!(verdict.outcome, Outcome::new(End::Failed));
            assert_eq!(verdict.status().name(), "error");
            assert!(verdict.reason().contains("failed the rule check"));
        }
    }

    #[test]
    fn a_solver_that_knows_no_variant_is_not_asked_about_one() {
        let (puzzle, none) = (puzzle("", "diagonals"), Outcome::new(End::Exhausted));
        let verdict = Verdict::on(&puzzle, &mut Liar(none), &Limits::default());
        assert_eq!(verdict.status(), Status::Error);
        assert!(verdict.reason().contains("does not support variants"));
    }

    #[test]
    fn houses_that_no_grid_fits_are_blamed() {
        let puzzle =
            puzzle("", "4x4;diagonals;house:r1c2 r2c4 r3c1 r4c3;house:r1c1 r2c3 r3c2 r4c4");
        let verdict = Verdict::on(&puzzle, &mut *Strategy::Bitset.solver(), &Limits::default());
        assert!(verdict.reason().contains("be filled"), "{}", verdict.reason());
    }
}
