//! From one record to its row.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::Batch;
use crate::format::Record;
use crate::jobs::doubt::doubts;
use crate::report::{
    COUNT_TIMED_OUT, CageParts, Cause, RATING_TIMED_OUT, REPEAT_IN_CAGE, Row, Sample, Sampler,
    Structure, WRONG_SOLUTION, repeats_in_cages,
};
use crate::solver::{Conflict, End};
use crate::{Cage, CellSet, Limits, Outcome, Puzzle, Solver, Status, Verdict, logic};

/// One worker's solver, and the row that it fills again for each record.
pub(crate) struct RowMaker<'a> {
    batch: &'a Batch,
    solver: Box<dyn Solver>,
    limits: Limits,
    sampler: Sampler,
    row: Row,
}

impl<'a> RowMaker<'a> {
    pub(crate) fn new(batch: &'a Batch, halt: &Arc<AtomicBool>) -> Self {
        let mut limits = batch.limits.clone().with_cancel(Arc::clone(halt));
        limits.share_search = batch.pipeline.threads() > 1;
        let (solver, row) = (batch.strategy.solver(), Row::new(batch.strategy));
        Self { batch, solver, limits, sampler: Sampler::default(), row }
    }

    /// The row of `record`, which is from the input `file`, and its sample for the summary.
    pub(crate) fn row_of(&mut self, file: &str, record: &Record<'_>) -> (&Row, Sample) {
        self.describe(file, record);
        match &record.puzzle {
            Ok(puzzle) => {
                self.solve(puzzle, record);
                if self.batch.extras.rating {
                    self.rate(puzzle);
                }
            }
            Err(invalid) => {
                self.set_outcome(&Outcome::new(End::Cancelled));
                (self.row.status, self.row.time) = (Status::Invalid, Default::default());
                self.set_cause(Cause::of_invalid(invalid.draft()));
                if let Some(draft) = invalid.draft() {
                    self.name_repeats(&draft.cages, record);
                }
                self.add_message(&invalid.to_string());
            }
        }
        if !matches!(self.row.status, Status::Unique | Status::Solved | Status::Invalid)
            && record.has_doubts()
        {
            let doubts = doubts(record, &mut *self.solver, &self.limits);
            self.add_message(&doubts);
        }
        let Row { status, solutions, count_is_exact, .. } = self.row;
        let is_short = self.limits.max_solutions == 0 || solutions < self.limits.max_solutions;
        if status == Status::Multiple && !count_is_exact && is_short {
            self.add_message(COUNT_TIMED_OUT);
        }
        let mut sample = self.sampler.sample(&self.row);
        if let (Ok(puzzle), Some(Cause::Swap | Cause::TwoDigits | Cause::Loose)) =
            (&record.puzzle, self.row.cause)
            && !puzzle.is_classic()
        {
            sample.cage_parts = Some(Box::new(CageParts::of(puzzle.cages(), self.row.cause_cells)));
        }
        (&self.row, sample)
    }

    /// Fills in all that needs no search.
    fn describe(&mut self, file: &str, record: &Record<'_>) {
        let (row, mut number) = (&mut self.row, itoa::Buffer::new());
        record
            .id
            .as_deref()
            .unwrap_or_else(|| number.format(record.number))
            .clone_into(&mut row.id);
        file.clone_into(&mut row.file);
        row.line = record.line;
        (*record.label).clone_into(&mut row.label);
        row.structure = record.puzzle.as_ref().ok().map(Structure::of);
        row.message.clear();
        row.rating = None;
        (row.cause, row.cause_cells) = (None, CellSet::NONE);
        row.kept.resize_with(self.batch.kept_columns.len(), String::new);
        for (value, name) in row.kept.iter_mut().zip(&self.batch.kept_columns) {
            (*record.column(name).unwrap_or_default()).clone_into(value);
        }
    }

    fn solve(&mut self, puzzle: &Puzzle, record: &Record<'_>) {
        let verdict = Verdict::on(puzzle, &mut *self.solver, &self.limits);
        self.row.time = verdict.time;
        self.set_outcome(&verdict.outcome);
        match (self.row.status, &self.row.solution, &self.row.second_solution) {
            (Status::Unique | Status::Solved, ..) => {}
            (_, Some(first), Some(second)) => self.set_cause(Cause::of_solutions(first, second)),
            (Status::Unsolvable, ..) => self.explain_unsolvable(puzzle, record),
            _ => self.set_cause((Cause::Undecided, CellSet::NONE)),
        }
        self.check_given_solution(puzzle, record);
        if self.row.message.is_empty() {
            verdict.push_reason(&mut self.row.message);
        } else if self.row.status != Status::Unsolvable
            // Where the given solution has shown the fault, the clues in conflict add nothing.
            || !matches!(self.row.cause, Some(Cause::RepeatInCage | Cause::WrongClue))
        {
            self.add_message(&verdict.reason());
        }
    }

    fn explain_unsolvable(&mut self, puzzle: &Puzzle, record: &Record<'_>) {
        let (cause, mut cells) = Cause::of_unsolvable(puzzle, record.solution.as_ref());
        if cells.is_empty() && self.batch.extras.causes {
            cells = Conflict::at_a_glance(puzzle).map_or(cells, |conflict| conflict.cells());
        }
        self.set_cause((cause, cells));
    }

    fn check_given_solution(&mut self, puzzle: &Puzzle, record: &Record<'_>) {
        let broken_rule = record.solution.as_ref().and_then(|grid| puzzle.broken_rule(grid));
        let Some(fault) = broken_rule.as_deref().or(record.solution_fault()) else { return };
        if self.name_repeats(puzzle.cages(), record) {
            return;
        }
        self.add_message(&match self.row.cause {
            Some(Cause::WrongTotal | Cause::WrongClue) => format!("in the given solution, {fault}"),
            _ => format!("{WRONG_SOLUTION}: {fault}"),
        });
    }

    /// Whether the given solution's fault is a digit repeated in a cage. If so, the row says that.
    fn name_repeats(&mut self, cages: &[Cage], record: &Record<'_>) -> bool {
        let cells = record.solution.map_or(CellSet::NONE, |grid| repeats_in_cages(cages, &grid));
        if cells.is_empty() {
            return false;
        }
        self.add_message(&format!("{REPEAT_IN_CAGE} {cells}"));
        if self.row.cause.is_some() {
            self.set_cause((Cause::RepeatInCage, cells));
        }
        true
    }

    fn set_cause(&mut self, (cause, cells): (Cause, CellSet)) {
        (self.row.cause, self.row.cause_cells) = (Some(cause), cells);
    }

    fn rate(&mut self, puzzle: &Puzzle) {
        let status = match self.row.status {
            Status::Solved => {
                let limits = self.limits.clone().with_max_solutions(2);
                Verdict::on(puzzle, &mut *self.solver, &limits).status()
            }
            status => status,
        };
        if status == Status::Unique {
            self.row.rating = logic::rate_within(puzzle, &self.limits.without_timeout());
        }
        let is_owed =
            status == Status::Unique || !status.is_verdict() && self.row.status == Status::Solved;
        if is_owed && self.row.rating.is_none() {
            self.add_message(RATING_TIMED_OUT);
        }
    }

    fn set_outcome(&mut self, outcome: &Outcome) {
        let row = &mut self.row;
        row.status = outcome.status();
        (row.solutions, row.count_is_exact) = (outcome.solutions, outcome.count_is_exact());
        (row.solution, row.second_solution) = (outcome.solution, outcome.second_solution);
        (row.guesses, row.max_depth) = (outcome.guesses, outcome.max_depth);
    }

    fn add_message(&mut self, message: &str) {
        if !self.row.message.is_empty() && !message.is_empty() {
            self.row.message.push_str("; ");
        }
        self.row.message.push_str(message);
    }
}
