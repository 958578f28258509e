//! The quick search, which settles an ordinary killer before the search in lanes could be set up.

mod branch;
mod cages;
mod model;
mod node;
mod propagate;
mod search;
mod sums;
mod watch;

use std::ops::ControlFlow;

use super::BitsetOptions;
use super::board::Slot;
use super::rule45::{self, Contradiction};
use crate::Puzzle;
use crate::solver::End;
use crate::solver::simd::{self, Kernel, Simd};
use crate::solver::tally::Tally;
use branch::Weights;
use model::Model;
use node::Node;
use search::{Branch, Search};

/// The quick search gives up once so many branches have ended. Its guesses are not limited, since
/// a puzzle with many solutions takes a long way down to them and few ways back.
const ENDS: u32 = 40;

/// A puzzle with so many cells in cages, which keeps more than so many of its 729 candidates before
/// the first guess, is seldom settled that soon.
const HOPELESS_CELLS: usize = 60;
const HOPELESS_CANDIDATES: u32 = 620;

/// The working memory of the search.
pub(super) struct Killer {
    model: Model,
    open: Vec<Branch>,
    weights: Weights,
}

impl Killer {
    pub(super) fn new() -> Self {
        Self { model: Model::new(), open: Vec::new(), weights: Weights::EVEN }
    }

    /// Searches a plain puzzle; `false` if it gives up.
    pub(super) fn settles(
        &mut self,
        puzzle: &Puzzle,
        options: BitsetOptions,
        tally: &mut Tally,
    ) -> ControlFlow<End, bool> {
        let Self { model, open, weights } = self;
        open.clear();
        if simd::run(options.backend, SetUp { model, puzzle, options }).is_ok() {
            open.push(Branch { node: Node::new(model.start), guessed: Slot::default(), depth: 0 });
        }
        *weights = Weights::EVEN;
        let learn = options.conflict_weights;
        let is_caged = puzzle.covered().len() >= HOPELESS_CELLS;
        let most_candidates = if is_caged { HOPELESS_CANDIDATES } else { u32::MAX };
        let search = Search { model, open, weights, tally, ends: ENDS, most_candidates, learn };
        simd::run(options.backend, search)?;
        ControlFlow::Continue(open.is_empty())
    }
}

/// Builds the model.
struct SetUp<'a> {
    model: &'a mut Model,
    puzzle: &'a Puzzle,
    options: BitsetOptions,
}

impl Kernel for SetUp<'_> {
    type Output = Result<(), Contradiction>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let Self { model, puzzle, options } = self;
        model.reset(puzzle);
        if options.rule_of_45 {
            rule45::derive_short(
                simd,
                puzzle,
                &rule45::PLAIN,
                #[inline(always)]
                |equation| model.add_derived(equation),
            )?;
        }
        model.index();
        Ok(())
    }
}
