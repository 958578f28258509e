//! The default strategy. A plain puzzle goes first to the kernel for classics or for killers, which
//! settle most within microseconds. The hard ones, and every variant, go to the search in lanes.
//!
//! `docs/solver.md` explains how they work.

mod board;
mod classic;
mod guess;
mod houses;
mod implied;
mod killer;
mod lanes;
mod options;
mod rule45;
mod sets;
mod turns;

use std::ops::ControlFlow;

use super::tally::Tally;
use super::{End, Limits, Outcome, Solver, simd};
use crate::Puzzle;
use crate::puzzle::Constraint;
use board::Board;
use killer::Killer;
use lanes::LaneSearch;
pub use options::BitsetOptions;

impl BitsetOptions {
    /// A new solver.
    pub fn solver(self) -> Box<dyn Solver> {
        Box::new(Bitset {
            options: self,
            open: [Board::filled(0); classic::DEEPEST],
            killer: Killer::new(),
            lanes: None,
        })
    }
}

struct Bitset {
    options: BitsetOptions,
    /// The classic kernel's branches.
    open: [Board<9>; classic::DEEPEST],
    killer: Killer,
    /// Made when the first variant or hard puzzle comes.
    lanes: Option<Box<LaneSearch>>,
}

impl Solver for Bitset {
    fn name(&self) -> &str {
        "bitset"
    }

    fn solve(&mut self, puzzle: &Puzzle, limits: &Limits) -> Outcome {
        let mut tally = Tally::new(limits);
        let flow = self.search(puzzle, &mut tally);
        tally.finish(flow)
    }

    fn sees_contradictions(&self) -> bool {
        true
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

impl Bitset {
    #[inline]
    fn search(&mut self, puzzle: &Puzzle, tally: &mut Tally) -> ControlFlow<End> {
        if puzzle.variant().is_plain() {
            if puzzle.is_classic() {
                let (givens, open) = (puzzle.givens(), &mut self.open);
                let search = classic::Search { givens, open, tally };
                if simd::run(self.options.backend, search)? == classic::Ending::Exhausted {
                    return ControlFlow::Continue(());
                }
            }
            if !self.options.eager_equations && self.killer.settles(puzzle, self.options, tally)? {
                return ControlFlow::Continue(());
            }
            tally.forget_solutions();
        }
        self.lanes.get_or_insert_default().solve(puzzle, self.options, tally)
    }
}
