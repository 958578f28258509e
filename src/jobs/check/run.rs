//! Auditing whole collections.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::seen::Seen;
use super::stated::StatedRating;
use super::{Auditor, Finding, Fingerprint, Problem, Rule};
use crate::format::{Feed, ReadError, Record};
use crate::jobs::doubt::doubts;
use crate::logic::{self, Conditions, Rating};
use crate::report::RATING_TIMED_OUT;
use crate::support::pipeline::Pipeline;
use crate::{Limits, Strategy};

/// What to check.
pub(crate) struct Audit {
    pub(crate) strategy: Strategy,
    pub(crate) limits: Limits,
    pub(crate) rules: Vec<Rule>,
    pub(crate) duplicates: bool,
    pub(crate) conditions: Conditions,
    /// Whether to verify the grade and the rating that each puzzle states.
    pub(crate) verifies_ratings: bool,
}

/// A puzzle, and what is wrong with it.
pub(crate) struct Audited {
    pub(crate) id: String,
    pub(crate) file: String,
    pub(crate) line: u64,
    pub(crate) findings: Vec<Finding>,
    fingerprint: Option<Fingerprint>,
}

/// The counts of an audit.
#[derive(Default)]
pub(crate) struct Totals {
    pub(crate) puzzles: u64,
    pub(crate) failed: u64,
    /// The puzzles whose rating was to be verified, and that state none.
    pub(crate) unrated: u64,
    pub(crate) problems: BTreeMap<Problem, u64>,
}

impl Audit {
    /// Hands each puzzle that fails to `sink`, in input order. `totals` holds even if the run fails.
    pub(crate) fn run<W, E>(
        &self,
        pipeline: &Pipeline,
        feed: &Feed,
        totals: &mut Totals,
        out: &mut W,
        mut sink: impl FnMut(&Audited, &mut W) -> Result<(), E> + Send,
    ) -> Result<(), E>
    where
        W: Write + Send,
        E: From<io::Error> + From<ReadError> + Send,
    {
        let (mut seen, unrated) = (Seen::default(), AtomicU64::new(0));
        pipeline.map_records(
            feed,
            out,
            |halt| {
                let auditor = Auditor::new(&self.rules).with_solver(self.strategy.solver());
                (auditor, self.limits.clone().with_cancel(Arc::clone(halt)))
            },
            |(auditor, limits), file, record, _| {
                let stated = self.verifies_ratings.then(|| StatedRating::of(&record));
                if let Some(None) = stated {
                    unrated.fetch_add(1, Ordering::Relaxed);
                }
                self.audited(auditor, limits, file, &record, stated.flatten())
            },
            |audited, _, out| {
                totals.puzzles += 1;
                if let Some(mut audited) = audited {
                    let Audited { id, file, line, findings, fingerprint } = &mut *audited;
                    let first = fingerprint.and_then(|puzzle| seen.insert(puzzle, file, *line, id));
                    findings.extend(first.map(|first| {
                        Finding::new(Problem::Duplicate, format!("the same puzzle as {first}"))
                    }));
                    for finding in findings.iter() {
                        *totals.problems.entry(finding.problem).or_default() += 1;
                    }
                    if !findings.is_empty() {
                        totals.failed += 1;
                        sink(&audited, out)?;
                    }
                }
                Ok::<_, E>(ControlFlow::Continue(()))
            },
        )?;
        totals.unrated = unrated.into_inner();
        Ok(())
    }

    fn wrong_difficulty(&self, rating: &Rating) -> Option<Finding> {
        let miss = self.conditions.describe(self.conditions.miss(rating)?);
        let hardest = rating.hardest.map(|it| format!(", with {it}")).unwrap_or_default();
        let message = format!("{miss}: it is {}, rated {:.2}{hardest}", rating.grade, rating.value);
        Some(Finding::new(Problem::WrongDifficulty, message))
    }

    /// `None` for a puzzle that has passed, whatever came before it.
    fn audited(
        &self,
        auditor: &mut Auditor,
        limits: &Limits,
        file: &str,
        record: &Record,
        stated: Option<StatedRating>,
    ) -> Option<Box<Audited>> {
        let mut findings = match &record.puzzle {
            Ok(puzzle) => auditor.audit(puzzle, record.solution.as_ref(), limits),
            Err(invalid) => vec![Finding::new(Problem::Invalid, invalid.to_string())],
        };
        if let Some(verdict) = findings.first_mut().filter(|first| {
            matches!(first.problem, Problem::Unsolvable | Problem::Multiple | Problem::Timeout)
        }) {
            let doubts = doubts(record, &mut *auditor.solver, limits);
            if !doubts.is_empty() {
                verdict.message.push_str(&format!("; {doubts}"));
            }
        } else if let Ok(puzzle) = &record.puzzle
            && (self.conditions.need_rating() || stated.is_some())
        {
            match logic::rate_within(puzzle, &limits.without_timeout()) {
                Some(rating) => {
                    findings.extend(self.wrong_difficulty(&rating));
                    findings.extend(stated.and_then(|stated| stated.staleness(&rating)));
                }
                None => findings.push(Finding::new(Problem::Timeout, RATING_TIMED_OUT)),
            }
        }
        findings.extend(
            record.solution_fault().map(|fault| Finding::new(Problem::WrongSolution, fault)),
        );
        let fingerprint =
            record.puzzle.as_ref().ok().filter(|_| self.duplicates).map(Fingerprint::of);
        (fingerprint.is_some() || !findings.is_empty()).then(|| {
            let (id, file) = (record.id().into_owned(), file.to_owned());
            Box::new(Audited { id, file, line: record.line, findings, fingerprint })
        })
    }
}
