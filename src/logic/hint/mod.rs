//! The next step from a player's position, and the whole path from there.

mod plan;
mod recall;
mod settle;
mod solver_check;
mod step;

use plan::Plan;
use recall::KnownSums;
use solver_check::{OutOfTime, SolverCheck};
pub use step::{Candidates, Hint, HintKind, Placement, Removal, Step};

use super::board::{Board, Effect, Marks};
use super::geometry::Geometry;
use super::pattern::Told;
use super::rating::first_use;
use super::{Position, Rating, Technique, TechniqueCounts, rate_within};
use crate::puzzle::combos::Digits;
use crate::solver::Deadline;
use crate::{Cell, CellSet, Limits, Puzzle};

/// The shortest explanation of a next digit from `position`, or the mistake to mend first.
///
/// A solver checks the position, but the reasoning never draws on the solution. Of `limits`, the
/// timeout and the cancel flag hold for the whole call.
pub fn hint(puzzle: &Puzzle, position: &Position, limits: &Limits) -> Hint {
    let geometry = Geometry::new(puzzle, Deadline::start(limits));
    Guide::new(&geometry, position).next_hint()
}

/// One [`hint`] after another, until the grid is full or a hint makes no progress.
///
/// The last hint is neither a [`HintKind::Digit`] nor a [`HintKind::Elimination`].
pub fn path(puzzle: &Puzzle, position: &Position, limits: &Limits) -> Vec<Hint> {
    let geometry = Geometry::new(puzzle, Deadline::start(limits));
    Guide::new(&geometry, position).onward(false)
}

/// The [`path`] for someone who reads it through: a sum that an earlier hint has worked out is
/// recalled, and not worked out again. With `until_singles`, it ends in a [`HintKind::Singles`]
/// as soon as singles fill the rest of the grid.
pub fn walkthrough(
    puzzle: &Puzzle,
    position: &Position,
    until_singles: bool,
    limits: &Limits,
) -> Vec<Hint> {
    let geometry = Geometry::new(puzzle, Deadline::start(limits));
    Guide { remembers: true, ..Guide::new(&geometry, position) }.onward(until_singles)
}

/// A position, and the step that a rating takes there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lesson {
    /// The digits, and every empty cell's candidates.
    pub position: Position,
    /// The step; or, as from [`hint`], that there is no solution or that the time ran out.
    pub hint: Hint,
}

/// The position where [`rate`](super::rate) first needs `technique`, or with `None` its hardest.
///
/// # Errors
/// If it never does, the techniques that it uses.
pub fn lesson(
    puzzle: &Puzzle,
    technique: Option<Technique>,
    limits: &Limits,
) -> Result<Lesson, Box<TechniqueCounts>> {
    let geometry = Geometry::new(puzzle, Deadline::start(limits));
    let mut guide = Guide::new(&geometry, &Position::default());
    let hint = guide.teach(technique).unwrap_or_else(|OutOfTime| Ok(guide.out_of_time()))?;
    Ok(Lesson { position: guide.position, hint })
}

/// Leads a player from one position to the next.
struct Guide<'a> {
    geometry: &'a Geometry<'a>,
    solver_check: SolverCheck<'a>,
    position: Position,
    known: KnownSums,
    /// Whether the sums of one hint are still known at the next.
    remembers: bool,
}

impl<'a> Guide<'a> {
    fn new(geometry: &'a Geometry<'a>, position: &Position) -> Self {
        let mut position = position.clone().on(geometry.variant);
        let givens = geometry.puzzle.givens();
        for cell in (givens.filled() - position.digits().filled()).iter() {
            position.set_digit(cell, givens.digits()[cell.index()]);
        }
        let (solver_check, known) = (SolverCheck::new(geometry), KnownSums::default());
        Self { geometry, solver_check, position, known, remembers: false }
    }

    fn onward(&mut self, until_singles: bool) -> Vec<Hint> {
        let mut hints = Vec::new();
        loop {
            let hint = self.next_hint();
            let goes_on = matches!(hint.kind, HintKind::Digit | HintKind::Elimination);
            if until_singles && goes_on && plan::singles_finish(&self.board()) {
                hints.push(self.notice(HintKind::Singles, "The rest is singles."));
                return hints;
            }
            self.position = hint.position.clone();
            hints.push(hint);
            if !goes_on {
                return hints;
            }
        }
    }

    fn next_hint(&mut self) -> Hint {
        let mut hint = self.find().unwrap_or_else(|OutOfTime| self.out_of_time());
        hint.position = hint.position.on(self.geometry.variant);
        hint
    }

    fn out_of_time(&self) -> Hint {
        self.notice(HintKind::Timeout, "The time ran out before a hint was found.")
    }

    /// Moves to where the rating needs `technique`, and gives its quickest use there.
    fn teach(
        &mut self,
        technique: Option<Technique>,
    ) -> Result<Result<Hint, Box<TechniqueCounts>>, OutOfTime> {
        if let Some(objection) = self.solver_check.objection(&self.position)? {
            return Ok(Ok(objection));
        }
        let rating = rate_within(self.geometry.puzzle, &self.geometry.deadline.limits(2));
        let Rating { hardest, techniques, .. } = rating.ok_or(OutOfTime)?;
        let Some(wanted) = technique.or(hardest).filter(|&it| techniques.get(it) > 0) else {
            return Ok(Err(Box::new(techniques)));
        };
        let (board, uses) = first_use(self.geometry, wanted);
        self.check_deadline()?;
        self.position = Position::from(*board.digits()).on(self.geometry.variant);
        board.open().iter().for_each(|it| self.position.set_candidates(it, board.candidates(it)));
        match plan::quickest(&board, uses) {
            Some(plan) => self.tell_plan(plan),
            None => self.search(&board),
        }
        .map(Ok)
    }

    fn find(&mut self) -> Result<Hint, OutOfTime> {
        // Sound steps keep a position right, once it has passed against an only solution.
        if !self.solver_check.is_unique
            && let Some(objection) = self.solver_check.objection(&self.position)?
        {
            return Ok(objection);
        }
        let board = self.board();
        if board.open().is_empty() {
            return Ok(self.notice(HintKind::Solved, "The puzzle is solved."));
        }
        self.check_deadline()?;
        if let Some(plan) = plan::without_trial(&board) {
            return self.tell_plan(plan);
        }
        self.check_deadline()?;
        // Trials lead nowhere in a puzzle whose solutions agree on no further digit.
        if self.solver_check.is_unique || self.solver_check.forced_digit(&board)?.is_some() {
            let trial = plan::with_trial(&board);
            self.check_deadline()?;
            if let Some(plan) = trial {
                return self.tell_plan(plan);
            }
        }
        self.search(&board)
    }

    fn search(&mut self, board: &Board) -> Result<Hint, OutOfTime> {
        if let Some((search, placement)) = self.solver_check.forced_digit(board)? {
            return Ok(self.tell(vec![(Technique::Search, search, placement)]));
        }
        let text = "No further digit is forced: the puzzle has more than one solution.";
        Ok(self.notice(HintKind::Stuck, text))
    }

    fn check_deadline(&self) -> Result<(), OutOfTime> {
        if self.geometry.deadline.has_passed() { Err(OutOfTime) } else { Ok(()) }
    }

    fn board(&self) -> Board<'a> {
        let mut board = Board::new(self.geometry);
        board.fill(self.position.digits());
        let mut struck = Marks::default();
        for cell in Cell::all() {
            struck.add(CellSet::single(cell), !self.position.candidates(cell));
        }
        board.apply(&Effect::Remove(struck));
        board
    }

    fn notice(&self, kind: HintKind, text: &str) -> Hint {
        Hint::notice(kind, text, self.position.clone())
    }

    fn tell_plan(&mut self, plan: Plan) -> Result<Hint, OutOfTime> {
        if !plan.is_contradiction() {
            return Ok(self.tell(plan.steps));
        }
        let blame = self.solver_check.blame_candidates(&self.position)?;
        Ok(blame
            .unwrap_or_else(|| self.notice(HintKind::Mistake, "No solution follows from here.")))
    }

    /// The hint of these steps, of which there is at least one.
    fn tell(&mut self, mut told: Vec<Told>) -> Hint {
        let mut board = self.board();
        if !self.remembers {
            self.known = KnownSums::default();
        }
        self.known.recall(&mut told, &board);
        let mut position = self.position.clone();
        let mut noted: CellSet =
            Cell::all().filter(|&cell| position.candidates(cell) != Digits::ALL).collect();
        for (_, _, effect) in &told {
            let changed = board.apply(effect);
            match *effect {
                Effect::Place(cell, digit) => position.set_digit(cell, digit),
                _ => noted |= changed,
            }
        }
        noted.iter().for_each(|cell| position.set_candidates(cell, board.candidates(cell)));

        let steps = Step::all(&told, &self.board());
        let (place, last) = (&told[0].1.place, &steps[steps.len() - 1]);
        Hint {
            kind: if last.placement.is_some() { HintKind::Digit } else { HintKind::Elimination },
            look: format!("Look at {}.", place.name),
            look_cells: place.cells,
            conclusion: format!("{}.", told[told.len() - 1].1.result),
            placement: last.placement,
            mistakes: CellSet::NONE,
            position,
            steps,
        }
    }
}
