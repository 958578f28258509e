//! The textbook search: first empty cell, digits 1 to 9. It is kept plain to serve as the oracle.

use std::ops::ControlFlow;

use super::tally::Tally;
use super::{End, Limits, Outcome, Solver};
use crate::puzzle::combos::Digits;
use crate::puzzle::{Constraint, Inequality};
use crate::{Cell, CellSet, Grid, Puzzle};

pub(super) struct Backtrack;

impl Solver for Backtrack {
    fn name(&self) -> &str {
        "backtrack"
    }

    fn solve(&mut self, puzzle: &Puzzle, limits: &Limits) -> Outcome {
        let mut tally = Tally::new(limits);
        let flow = match Board::new(puzzle) {
            Some(mut board) => board.search(0, 0, &mut tally),
            None => ControlFlow::Continue(()),
        };
        tally.finish(flow)
    }

    fn supports_variants(&self) -> bool {
        true
    }

    fn supports(&self, constraint: Constraint) -> bool {
        match constraint {
            Constraint::Apart(_) | Constraint::Sign(_) => true,
        }
    }
}

struct CageState {
    sum: Option<u32>,
    size: usize,
    used: Digits,
}

impl CageState {
    /// Whether `digit` is new to the cage and leaves its sum within reach of digits up to `top`.
    fn allows(&self, digit: u8, top: u32) -> bool {
        if self.used.contains(digit) {
            return false;
        }
        let used = self.used | Digits::single(digit);
        let empty = (self.size - used.len()) as u32;
        let (least, most) = (empty * (empty + 1) / 2, empty * (2 * top + 1 - empty) / 2);
        self.sum.is_none_or(|sum| (used.sum() + least..=used.sum() + most).contains(&sum))
    }
}

struct Board {
    grid: Grid,
    digits: Digits,
    /// The cells to fill, in order.
    blanks: Vec<Cell>,
    /// The digits used in each row, column, and box or region, and each cell's three of those.
    houses: [Digits; 27],
    houses_of: [[u8; 3]; 81],
    /// The cells that share any further house with each cell, or are a barred move from it.
    further_peers: [CellSet; 81],
    cages: Vec<CageState>,
    cage_of: [Option<usize>; 81],
    /// What the signs say of each cell, or of its cage.
    orders: [Vec<Inequality>; 81],
}

impl Board {
    /// The board with the givens placed; `None` if they break a rule.
    fn new(puzzle: &Puzzle) -> Option<Self> {
        let variant = puzzle.variant();
        let mut board = Self {
            grid: Grid::EMPTY,
            digits: variant.digits(),
            blanks: (variant.cells() - puzzle.givens().filled()).iter().collect(),
            houses: [Digits::NONE; 27],
            houses_of: [[0; 3]; 81],
            further_peers: [CellSet::NONE; 81],
            cages: Vec::new(),
            cage_of: [None; 81],
            orders: [const { Vec::new() }; 81],
        };
        for (index, house) in variant.houses().enumerate() {
            for cell in house.iter() {
                match index / variant.size() {
                    kind @ 0..3 => board.houses_of[cell.index()][kind] = index as u8,
                    _ => board.further_peers[cell.index()] |= house,
                }
            }
        }
        for (index, cage) in puzzle.cages().iter().enumerate() {
            board.cages.push(CageState {
                sum: cage.sum,
                size: cage.cells.len(),
                used: Digits::NONE,
            });
            for cell in cage.cells.iter() {
                board.cage_of[cell.index()] = Some(index);
            }
        }
        for constraint in variant.constraints() {
            match *constraint {
                Constraint::Apart(step) => {
                    Cell::all().for_each(|it| board.further_peers[it.index()] |= step.reach(it));
                }
                Constraint::Sign(sign) => {
                    for order in sign.inequalities(puzzle.cages()) {
                        let cells = order.sides[0] | order.sides[1];
                        cells.iter().for_each(|cell| board.orders[cell.index()].push(order));
                    }
                }
            }
        }
        for cell in Cell::all() {
            if let Some(digit) = puzzle.givens().get(cell) {
                if !board.candidates(cell).contains(digit) {
                    return None;
                }
                board.place(cell, digit);
            }
        }
        Some(board)
    }

    fn candidates(&self, cell: Cell) -> Digits {
        let [row, column, boxed] =
            self.houses_of[cell.index()].map(|house| self.houses[usize::from(house)]);
        let further = self.grid.digits_in(self.further_peers[cell.index()]);
        let mut unseen = self.digits - (row | column | boxed | further);
        let top = self.digits.last().map_or(0, u32::from);
        for order in &self.orders[cell.index()] {
            unseen = unseen.iter().filter(|&digit| self.may_hold(order, cell, digit)).collect();
        }
        match self.cage_of[cell.index()] {
            Some(cage) => {
                unseen.iter().filter(|&digit| self.cages[cage].allows(digit, top)).collect()
            }
            None => unseen,
        }
    }

    /// Whether `order` can hold with `digit` in `cell`, if its other blanks take the best digits.
    fn may_hold(&self, order: &Inequality, cell: Cell, digit: u8) -> bool {
        let total = |side: CellSet, blank: u8| -> u8 {
            let digit_of = |it| if it == cell { digit } else { self.grid.get(it).unwrap_or(blank) };
            side.iter().map(digit_of).sum()
        };
        total(order.sides[0], 1) + order.gap <= total(order.sides[1], self.digits.len() as u8)
    }

    fn place(&mut self, cell: Cell, digit: u8) {
        self.grid.set(cell, digit);
        self.update(cell, |used| used | Digits::single(digit));
    }

    fn lift(&mut self, cell: Cell, digit: u8) {
        self.grid.set(cell, 0);
        self.update(cell, |used| used - Digits::single(digit));
    }

    /// Applies `change` to the used digits of the houses and the cage of `cell`.
    fn update(&mut self, cell: Cell, change: impl Fn(Digits) -> Digits) {
        for house in self.houses_of[cell.index()].map(usize::from) {
            self.houses[house] = change(self.houses[house]);
        }
        if let Some(cage) = self.cage_of[cell.index()] {
            self.cages[cage].used = change(self.cages[cage].used);
        }
    }

    /// Fills the blanks from number `from` on, under `depth` open guesses.
    fn search(&mut self, from: usize, depth: u32, tally: &mut Tally) -> ControlFlow<End> {
        let Some(&cell) = self.blanks.get(from) else {
            return tally.solution(|| self.grid);
        };
        let candidates = self.candidates(cell);
        for digit in candidates.iter() {
            // The last candidate is no guess: nothing else is left.
            let is_guess = Some(digit) != candidates.last();
            if is_guess {
                tally.guess(depth + 1)?;
            }
            self.place(cell, digit);
            self.search(from + 1, depth + u32::from(is_guess), tally)?;
            self.lift(cell, digit);
        }
        ControlFlow::Continue(())
    }
}
