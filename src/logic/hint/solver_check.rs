//! The questions that only a solver can answer: is the position wrong, and is any digit forced?

use super::{Hint, HintKind};
use crate::logic::Position;
use crate::logic::board::{Board, Effect};
use crate::logic::geometry::Geometry;
use crate::logic::pattern::Explanation;
use crate::logic::words::{and, by_count, or};
use crate::puzzle::Sign;
use crate::puzzle::combos::{Digits, combos};
use crate::solver::why_unsolvable;
use crate::{Cell, CellSet, Grid, Outcome, Solver, Status, Strategy, Verdict};

/// The time ran out before the answer.
pub(super) struct OutOfTime;

pub(super) struct SolverCheck<'a> {
    geometry: &'a Geometry<'a>,
    solver: Box<dyn Solver>,
    /// Whether the puzzle is known to have exactly one solution.
    pub(super) is_unique: bool,
}

impl<'a> SolverCheck<'a> {
    pub(super) fn new(geometry: &'a Geometry<'a>) -> Self {
        Self { geometry, solver: Strategy::Bitset.solver(), is_unique: false }
    }

    /// Solves the puzzle with `digits` in place of its givens.
    fn solve(&mut self, digits: Grid, max_solutions: u64) -> Result<Outcome, OutOfTime> {
        let puzzle = self.geometry.puzzle.with_givens(digits);
        let limits = self.geometry.deadline.limits(max_solutions);
        let outcome = Verdict::on(&puzzle, &mut *self.solver, &limits).outcome;
        if outcome.status().is_verdict() { Ok(outcome) } else { Err(OutOfTime) }
    }

    /// A solution that keeps `digits`, and has one of `choices` in `cell`.
    fn solve_with(
        &mut self,
        digits: &Grid,
        cell: Cell,
        choices: Digits,
    ) -> Result<Option<Grid>, OutOfTime> {
        let mut digits = *digits;
        for choice in choices.iter() {
            digits.set(cell, choice);
            if let Some(solution) = self.solve(digits, 1)?.solution {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    /// A solution with the givens, and with the digits that `position` has in `cells`.
    fn completion(
        &mut self,
        position: &Position,
        cells: CellSet,
    ) -> Result<Option<Grid>, OutOfTime> {
        let mut digits = *self.geometry.puzzle.givens();
        for cell in cells.iter() {
            digits.set(cell, position.digits().digits()[cell.index()]);
        }
        Ok(self.solve(digits, 1)?.solution)
    }

    /// What is wrong with the puzzle or with `position`, if anything is.
    pub(super) fn objection(&mut self, position: &Position) -> Result<Option<Hint>, OutOfTime> {
        let puzzle = self.geometry.puzzle;
        let (givens, digits) = (puzzle.givens(), position.digits());
        let overwritten = givens.filled() & givens.differences(digits);
        if !overwritten.is_empty() {
            return Ok(Some(self.wrong_digits(overwritten, position)));
        }
        let outcome = self.solve(*givens, 2)?;
        let Some(solution) = outcome.solution else {
            let limits = self.geometry.deadline.limits(1);
            let (why, look_cells) = why_unsolvable(puzzle, &limits);
            let text = format!("The puzzle has no solution: {why}.");
            let notice = Hint::notice(HintKind::Unsolvable, text, position.clone());
            return Ok(Some(Hint { look_cells, ..notice }));
        };
        if outcome.status() == Status::Multiple {
            return self.clash(position);
        }
        self.is_unique = true;
        let wrong = digits.filled() & digits.differences(&solution);
        if !wrong.is_empty() {
            return Ok(Some(self.wrong_digits(wrong, position)));
        }
        Ok(self.lost_candidates(lacking(position, &solution), position))
    }

    /// In a puzzle with several solutions: digits of the player's that no solution has together.
    fn clash(&mut self, position: &Position) -> Result<Option<Hint>, OutOfTime> {
        let mut cells = position.digits().filled() - self.geometry.puzzle.givens().filled();
        if let Some(solution) = self.completion(position, cells)? {
            let mut lost = CellSet::NONE;
            for cell in lacking(position, &solution).iter() {
                if self.solve_with(position.digits(), cell, position.candidates(cell))?.is_none() {
                    lost.insert(cell);
                }
            }
            return Ok(self.lost_candidates(lost, position));
        }
        for cell in cells.iter() {
            if self.completion(position, cells - CellSet::single(cell))?.is_none() {
                cells.remove(cell);
            }
        }
        let mut hint = self.wrong_digits(cells, position);
        if cells.len() > 1 {
            hint.conclusion = format!("No solution has {} together.", entries(cells, position));
        }
        Ok(Some(hint))
    }

    /// The hint for a position whose digits have a solution, but whose candidates leave none.
    pub(super) fn blame_candidates(
        &mut self,
        position: &Position,
    ) -> Result<Option<Hint>, OutOfTime> {
        let solution = self.completion(position, position.digits().filled())?;
        Ok(solution
            .and_then(|solution| self.lost_candidates(lacking(position, &solution), position)))
    }

    fn wrong_digits(&self, cells: CellSet, position: &Position) -> Hint {
        let mut mended = position.clone();
        for cell in cells.iter() {
            mended.set_digit(cell, self.geometry.puzzle.givens().digits()[cell.index()]);
        }
        // Notes that were made under a wrong digit cannot be trusted.
        let mended = Position::from(*mended.digits());
        let is = by_count(cells.len(), "is", "are");
        let mut text = format!("The {} {is} wrong", entries(cells, position));
        if let Some(why) = cells
            .first()
            .filter(|_| cells.len() == 1)
            .and_then(|cell| self.broken_rule(cell, position))
        {
            text += &format!(": {why}");
        }
        self.mistake(cells, "digit", text + ".", mended)
    }

    /// The rule that the digit in `cell` breaks in plain sight.
    fn broken_rule(&self, cell: Cell, position: &Position) -> Option<String> {
        let digits = position.digits();
        let digit = digits.get(cell)?;
        if let Some(given) = self.geometry.puzzle.givens().get(cell) {
            return Some(format!("the puzzle gives {given} there"));
        }
        if !self.geometry.digits.contains(digit) {
            return Some(format!("the digits run from 1 to {}", self.geometry.digits.len()));
        }
        if let Some(twin) = self.geometry.sees(cell).iter().find(|&c| digits.get(c) == Some(digit))
        {
            if let Some(step) = self.geometry.move_between(cell, twin) {
                return Some(format!("there is another {digit} {step} away, in {twin}"));
            }
            let house =
                self.geometry.variant.houses_of(cell).find(|house| house.cells().contains(twin));
            let shared = house.map_or("its cage".to_owned(), |house| house.to_string());
            return Some(format!("{shared} has another {digit}, in {twin}"));
        }
        let cages = self.geometry.puzzle.cages();
        let is_broken = |sign: &Sign| {
            let [lesser, greater] = sign.sides(cages);
            let cells = lesser | greater;
            cells.contains(cell) && cells.is_subset(digits.filled()) && !sign.holds(cages, digits)
        };
        if let Some(sign) = self.geometry.variant.signs().find(is_broken) {
            return Some(format!("it breaks the sign {sign}"));
        }
        let cage = self.geometry.cages.iter().find(|cage| cage.cells.contains(cell))?;
        let held: Digits = cage.cells.iter().filter_map(|cell| digits.get(cell)).collect();
        let mut sets = combos(cage.sum as u32, cage.cells.len())
            .including(held)
            .excluding(!self.geometry.digits);
        sets.next()
            .is_none()
            .then(|| format!("{cage} has no combination with {}", and(held.iter())))
    }

    /// A cell in which a search refutes every candidate but one; `None` if there is no such cell.
    pub(super) fn forced_digit(
        &mut self,
        board: &Board,
    ) -> Result<Option<(Explanation, Effect)>, OutOfTime> {
        let Some(known) = self.solve(*board.digits(), 1)?.solution else { return Ok(None) };
        let mut suspects = board.open();
        while let Some(cell) = suspects.iter().min_by_key(|&cell| board.candidates(cell).len()) {
            let digit = known.digits()[cell.index()];
            let others = board.candidates(cell) - Digits::single(digit);
            if let Some(another) = self.solve_with(board.digits(), cell, others)? {
                suspects -= known.differences(&another);
                continue;
            }
            let explanation = Explanation {
                place: cell.into(),
                reason: format!(
                    "No technique applies, and no single trial fails. A search, with trials inside \
                     trials, finds no solution with {} in {cell}",
                    or(others.iter())
                ),
                result: format!("{cell} is {digit}"),
                cells: CellSet::single(cell),
                ..Explanation::default()
            };
            return Ok(Some((explanation, Effect::Place(cell, digit))));
        }
        Ok(None)
    }

    fn lost_candidates(&self, cells: CellSet, position: &Position) -> Option<Hint> {
        let mut mended = position.clone();
        cells.iter().for_each(|cell| mended.set_candidates(cell, Digits::ALL));
        let text = format!(
            "The candidates in {} leave out a digit that belongs there; work them out again.",
            and(cells.iter())
        );
        (!cells.is_empty()).then(|| self.mistake(cells, "candidate", text, mended))
    }

    fn mistake(&self, cells: CellSet, what: &str, conclusion: String, mended: Position) -> Hint {
        let boxes = self.geometry.variant.blocks().iter().filter(|it| it.cells().intersects(cells));
        let look_cells = boxes.clone().fold(CellSet::NONE, |all, house| all | house.cells());
        let look = format!("There is a mistake: check each {what} in {}.", and(boxes));
        Hint {
            look,
            look_cells,
            mistakes: cells,
            ..Hint::notice(HintKind::Mistake, conclusion, mended)
        }
    }
}

/// `5 in r1c1 and 7 in r2c2`.
fn entries(cells: CellSet, position: &Position) -> String {
    and(cells.iter().map(|cell| format!("{} in {cell}", position.digits().digits()[cell.index()])))
}

/// The cells whose candidates leave out the digit of `solution`.
fn lacking(position: &Position, solution: &Grid) -> CellSet {
    let lacks = |&cell: &Cell| !position.candidates(cell).contains(solution.digits()[cell.index()]);
    solution.filled().iter().filter(lacks).collect()
}
