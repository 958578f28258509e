//! What stands between a puzzle and publication.
//!
//! ```
//! use killer_batch::audit::{Auditor, Problem, Rule};
//! use killer_batch::{Draft, Limits};
//!
//! let mut draft = Draft::new();
//! draft.add_cage(Some(3), ["r1c1".parse()?, "r1c3".parse()?]);
//!
//! let mut auditor = Auditor::new(&[Rule::Connected]);
//! let findings = auditor.audit(&draft.validate()?, None, &Limits::default());
//! let problems: Vec<Problem> = findings.iter().map(|finding| finding.problem).collect();
//! assert_eq!(problems, [Problem::Multiple, Problem::Broken(Rule::Connected)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod canonical;
mod duplicates;
mod finding;
mod list;
mod marks;
mod rule;
mod run;
mod seen;
mod stated;

pub use duplicates::Fingerprint;
pub use finding::Finding;
pub use finding::Problem;
pub(crate) use list::ListFormat;
pub(crate) use marks::Marks;
pub use rule::{ParseRuleError, Rule};
pub(crate) use run::{Audit, Audited, Totals};

use crate::repair::diagnose;
use crate::report::{REPEAT_IN_CAGE, repeats_in_cages};
use crate::solver::Deadline;
use crate::{CellSet, Grid, Limits, Puzzle, Solver, Status, Strategy, Verdict};

/// Audits puzzles. It keeps a solver's working memory, so make one for each thread.
pub struct Auditor {
    solver: Box<dyn Solver>,
    rules: Vec<Rule>,
}

impl Auditor {
    /// An auditor that holds puzzles to `rules`, besides having exactly one solution.
    pub fn new(rules: &[Rule]) -> Self {
        let rules = Rule::ALL.iter().copied().filter(|rule| rules.contains(rule)).collect();
        Self { solver: Strategy::Bitset.solver(), rules }
    }

    /// Searches with `solver`, in place of the default strategy.
    #[must_use]
    pub fn with_solver(self, solver: Box<dyn Solver>) -> Self {
        Self { solver, ..self }
    }

    /// Every failure of `puzzle` and its `stated` solution; none if it passes.
    ///
    /// The timeout in `limits` covers the whole call. A second solution is always looked for.
    pub fn audit(
        &mut self,
        puzzle: &Puzzle,
        stated: Option<&Grid>,
        limits: &Limits,
    ) -> Vec<Finding> {
        let deadline = self.rules.contains(&Rule::Minimal).then(|| Deadline::start(limits));
        let verdict = match limits.max_solutions {
            1 => Verdict::on(puzzle, &mut *self.solver, &limits.clone().with_max_solutions(2)),
            _ => Verdict::on(puzzle, &mut *self.solver, limits),
        };
        let mut findings = Vec::from_iter(miscount(&verdict, puzzle, limits));
        findings.extend(stated.and_then(|stated| wrong_solution(puzzle, stated)));
        for &rule in &self.rules {
            findings
                .extend(rule.breach(puzzle).map(|how| Finding::new(Problem::Broken(rule), how)));
        }
        if let Some(deadline) = deadline.filter(|_| verdict.status() == Status::Unique) {
            findings.extend(self.needless_givens(puzzle, &deadline));
        }
        findings
    }

    /// Finds the givens without any one of which a unique puzzle is still unique.
    fn needless_givens(&mut self, puzzle: &Puzzle, deadline: &Deadline) -> Option<Finding> {
        let (mut needless, mut undecided) = (CellSet::NONE, CellSet::NONE);
        for cell in puzzle.givens().filled().iter() {
            let fewer = puzzle.with_givens(puzzle.givens().only(!CellSet::single(cell)));
            match Verdict::on(&fewer, &mut *self.solver, &deadline.limits(2)).status() {
                Status::Unique => needless.insert(cell),
                Status::Multiple => {}
                _ => undecided.insert(cell),
            }
        }
        let not_minimal = Problem::Broken(Rule::Minimal);
        Some(match needless.len() {
            0 if undecided.is_empty() => return None,
            0 => Finding::new(
                Problem::Timeout,
                format!("these givens may not be needed: {undecided}"),
            ),
            1 => Finding::new(not_minimal, format!("the given at {needless} is not needed")),
            count => {
                Finding::new(not_minimal, format!("any one of {count} givens can go: {needless}"))
            }
        })
    }
}

/// The guesses that one search may spend on trying a fix, which only makes a message better.
const FIX_GUESSES: u64 = 20_000;

/// The fix that `repair` would make, or else what conflicts.
fn why_unsolvable(puzzle: &Puzzle, limits: &Limits) -> String {
    let diagnosis = diagnose(&puzzle.clone().into(), &limits.clone().with_max_guesses(FIX_GUESSES));
    let plain = puzzle.plain_contradiction();
    let conflict = || diagnosis.conflict().unwrap_or("no grid fits all the clues".into());
    let variant = puzzle.variant();
    match (diagnosis.likely_fix(), plain) {
        (Some(fix), Some(plain)) => format!("{plain}; {fix}"),
        (Some(fix), None) => fix,
        // Every other plain contradiction names its clues.
        (None, Some(plain)) if variant.wrong_total(puzzle.cages(), variant.cells()).is_some() => {
            format!("{plain}; {}", conflict())
        }
        (None, Some(plain)) => plain,
        (None, None) => conflict(),
    }
}

/// How the `stated` solution fails, if it does.
fn wrong_solution(puzzle: &Puzzle, stated: &Grid) -> Option<Finding> {
    let rule = puzzle.broken_rule(stated)?;
    Some(match repeats_in_cages(puzzle.cages(), stated) {
        CellSet::NONE => Finding::new(Problem::WrongSolution, rule),
        cells => Finding::new(Problem::RepeatInCage, format!("{REPEAT_IN_CAGE} {cells}")),
    })
}

/// What is wrong with the number of solutions.
fn miscount(verdict: &Verdict, puzzle: &Puzzle, limits: &Limits) -> Option<Finding> {
    Some(match verdict.status() {
        Status::Unique => return None,
        Status::Multiple => {
            let at_least = if verdict.outcome.count_is_exact() { "" } else { "at least " };
            let (count, cells) = (verdict.outcome.solutions, verdict.differences());
            Finding::new(
                Problem::Multiple,
                format!("{at_least}{count} solutions; two differ at {cells}"),
            )
        }
        Status::Unsolvable => Finding::new(Problem::Unsolvable, why_unsolvable(puzzle, limits)),
        Status::Error => Finding::new(Problem::Error, verdict.reason()),
        _ => Finding::new(Problem::Timeout, "the search ended before a verdict"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cell;
    use crate::testing::{cells, puzzle, random_solution, rng};

    fn audited(
        puzzle: &Puzzle,
        stated: Option<&Grid>,
        rules: &[Rule],
        limits: &Limits,
    ) -> Vec<String> {
        let findings = Auditor::new(rules).audit(puzzle, stated, limits);
        findings.iter().map(|finding| format!("{}: {}", finding.problem, finding.message)).collect()
    }

    /// A full grid less two rows of one band, which can trade digits in three independent cycles.
    fn with_eight_solutions() -> Puzzle {
        let digits = std::array::from_fn(|i| ((i / 9 * 3 + i / 27 + i % 9) % 9 + 1) as u8);
        let kept = Cell::all().filter(|cell| cell.row() > 1).collect();
        Puzzle::classic(Grid::from_digits(digits).unwrap().only(kept))
    }

    #[test]
    fn solutions_are_counted_up_to_the_limit_and_never_only_to_one() {
        for (limit, count) in [(0, "8"), (9, "8"), (5, "at least 5"), (1, "at least 2")] {
            let limits = Limits::default().with_max_solutions(limit);
            let found = audited(&with_eight_solutions(), None, &[], &limits);
            assert!(
                found[0].starts_with(&format!("multiple: {count} solutions; two differ at r1c"))
            );
        }
    }

    #[test]
    fn a_search_cut_short_fails() {
        let found = audited(&puzzle("", ""), None, &[], &Limits::default().with_max_guesses(1));
        assert_eq!(found, ["timeout: the search ended before a verdict"]);
    }

    #[test]
    fn a_stated_solution_is_checked() {
        let solution = random_solution(&mut rng(1));
        let puzzle = Puzzle::classic(solution.only(!cells("r1c1")));
        assert!(audited(&puzzle, Some(&solution), &[], &Limits::default()).is_empty());
        let found = audited(&puzzle, Some(puzzle.givens()), &[], &Limits::default());
        assert_eq!(found, ["wrong-solution: r1c1 is blank"]);
    }

    #[test]
    fn a_minimal_puzzle_passes_until_it_gains_a_given() {
        let solution = random_solution(&mut rng(2));
        let check = |givens, rules: &[Rule]| {
            audited(&Puzzle::classic(solution.only(givens)), None, rules, &Limits::default())
        };
        let minimal = Cell::all().fold(CellSet::ALL, |givens, cell| {
            let fewer = givens - CellSet::single(cell);
            if check(fewer, &[]).is_empty() { fewer } else { givens }
        });
        assert!(check(minimal, &[Rule::Minimal]).is_empty());
        let extra = (!minimal).first().unwrap();
        let found = check(minimal | CellSet::single(extra), &[Rule::Minimal]);
        assert!(found[0].starts_with("not-minimal") && found[0].contains(&extra.to_string()));
    }

    #[test]
    fn every_broken_rule_is_listed() {
        let puzzle = puzzle("5.5", "3:r2c1 r3c2;4:r9c1 r9c2");
        assert_eq!(
            audited(&puzzle, None, Rule::ALL, &Limits::default()),
            [
                "unsolvable: two 5s in row 1: r1c1 and r1c3",
                "not-connected: cage 3:r2c1 r3c2 is in pieces",
                "not-covered: in no cage: 77 cells",
                "has-givens: given: r1c1 r1c3",
            ]
        );
    }
}
