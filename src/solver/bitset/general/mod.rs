//! The kernel for variants, which reads its houses from tables.
//!
//! The other kernels owe their speed to a lane being a box. Here the candidates lie in reading
//! order, and each rule gathers the cells that it is about.

mod filters;
mod houses;
mod node;
mod search;
mod sums;

use std::ops::ControlFlow;

use super::BitsetOptions;
use crate::Puzzle;
use crate::solver::limits::Tally;
use crate::solver::{End, simd};
use houses::Houses;
use search::{Attempt, Branch};
use sums::{Effort, Sums};

/// After this many guesses a quick search gives way to a deep one.
const QUICK_GUESSES: u64 = 40;

/// The working memory of the kernel.
pub(super) struct General {
    houses: Houses,
    sums: Sums,
    open: Vec<Branch>,
}

impl General {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self { houses: Houses::new(), sums: Sums::new(), open: Vec::new() })
    }

    pub(super) fn solve(
        &mut self,
        puzzle: &Puzzle,
        options: BitsetOptions,
        tally: &mut Tally,
    ) -> ControlFlow<End> {
        self.houses.reset(puzzle);
        let mut attempt = |effort, guesses, tally: &mut Tally| {
            let effort = if options.rule_of_45 { effort } else { Effort::None };
            let learn = options.conflict_weights;
            let attempt = Attempt { kernel: self, puzzle, effort, guesses, learn, tally };
            simd::run(options.backend, attempt)?;
            ControlFlow::Continue(self.open.is_empty())
        };
        if !options.eager_equations && attempt(Effort::Quick, QUICK_GUESSES, tally)? {
            return ControlFlow::Continue(());
        }
        tally.forget_solutions();
        if puzzle.plain_contradiction().is_none() {
            attempt(Effort::Deep, u64::MAX, tally)?;
        }
        ControlFlow::Continue(())
    }
}

/// The places of the set bits, lowest first.
#[inline(always)]
fn places(wide: u128) -> impl Iterator<Item = usize> {
    let mut rest = wide;
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let lowest = rest.trailing_zeros() as usize;
            rest &= rest.checked_sub(1)?;
            Some(lowest & 127)
        },
    )
}
