//! The search in lanes, for hard killers and for every variant.
//!
//! To prove a puzzle unique is to visit its whole tree, in any order, and every node has the same
//! rules. So a vector holds one cell of many nodes, a node to a lane:
//!
//! ```text
//!           lane 0     lane 1     lane 2         lane 63
//! r1c1   [  {1,2}      {3,4}      {1,2}    ...   {4}      ]
//! r1c2   [  {5,7,9}    {5,7,9}    {7}      ...   {5,9}    ]
//!  ...
//! r9c9   [  {2,3}      {2}        {2,3,6}  ...   {3,6}    ]
//! ```
//!
//! A filter is then set algebra on whole vectors: no step crosses lanes, and no branch depends on a
//! candidate. A [`round`] runs every filter once. After it each node fails, is a solution, splits
//! in two, or goes on, which [`search`] sees to.

mod bands;
mod branch;
mod cages;
mod exact;
mod failures;
mod geometry;
mod houses;
mod list;
mod model;
mod moves;
mod node;
mod round;
mod runs;
mod search;
mod sets;
mod share;
mod signs;
mod sums;
mod tables;

use std::ops::ControlFlow;

use super::BitsetOptions;
use super::rule45::{self, AllRegions, Contradiction, Derive, Effort, Equation};
use super::sets::Ending;
use super::turns::{GUESSES_ALONE, Turns};
use crate::solver::tally::Tally;
use crate::solver::{End, simd};
use crate::{CellSet, Puzzle, Variant};
use branch::Weights;
use model::Model;
use node::Node;
use round::LANES;
use runs::Runs;
use search::Search;

/// The lanes of a variant's quick effort. More would reach one of many solutions no sooner.
const QUICK_LANES: usize = 16;

/// After this many guesses a variant starts again, with [`Effort::Deep`].
const QUICK_GUESSES: u64 = 1_000;

/// The working memory of the search.
#[derive(Default)]
pub(super) struct LaneSearch {
    model: Model,
    open: Vec<Node>,
    weights: Weights,
    equations: Vec<Equation>,
    /// Those of the last variant.
    regions: Option<AllRegions>,
}

impl LaneSearch {
    pub(super) fn solve(
        &mut self,
        puzzle: &Puzzle,
        options: BitsetOptions,
        tally: &mut Tally,
    ) -> ControlFlow<End> {
        let with_equal_sums = puzzle.with_equal_sums();
        let puzzle = with_equal_sums.as_ref().unwrap_or(puzzle);
        // A plain puzzle has had its quick effort in the killer kernel.
        // With constraints and no cages, the deep effort costs no more to set up.
        let is_deep = puzzle.is_classic() && !puzzle.variant().constraints().is_empty();
        if !puzzle.variant().is_plain() && !is_deep && !options.eager_equations {
            self.open_root(puzzle, options, Effort::Quick);
            self.search(options, QUICK_LANES, QUICK_GUESSES, tally)?;
            if self.open.is_empty() {
                return ControlFlow::Continue(());
            }
            tally.forget_solutions();
        }
        self.open_root(puzzle, options, Effort::Deep);
        if options.digit_sets {
            let turns = options.turns.unwrap_or_else(|| Turns::of(puzzle));
            return self.take_turns(puzzle, turns, options, tally);
        }
        self.finish(options, tally)
    }

    /// Leaves the root as the one open node, or none if the equations contradict the puzzle.
    fn open_root(&mut self, puzzle: &Puzzle, options: BitsetOptions, effort: Effort) {
        self.open.clear();
        if self.set_up(puzzle, options, effort).is_ok() {
            self.open.push(self.model.root);
            self.weights = Weights::of_structure(&self.model);
        }
    }

    fn set_up(
        &mut self,
        puzzle: &Puzzle,
        options: BitsetOptions,
        effort: Effort,
    ) -> Result<(), Contradiction> {
        let (variant, found) = (puzzle.variant(), &mut self.equations);
        found.clear();
        let mut near: &[CellSet] = &[];
        if options.rule_of_45 && !puzzle.is_classic() {
            let regions = if variant.has_houses_of(&Variant::PLAIN) {
                &rule45::PLAIN
            } else {
                self.regions.take_if(|regions| !regions.variant.has_houses_of(variant));
                &*self.regions.get_or_insert_with(|| AllRegions::new(variant))
            };
            simd::run(options.backend, Derive { puzzle, regions, effort, found })?;
            near = &regions.near_cells;
        }
        self.model.reset(puzzle, found, near, effort)
    }

    /// Searches the open nodes for about `guesses`, and leaves those that are still open.
    fn search(
        &mut self,
        options: BitsetOptions,
        lanes: usize,
        guesses: u64,
        tally: &mut Tally,
    ) -> ControlFlow<End> {
        let Self { model, open, weights, .. } = self;
        let learn = options.conflict_weights;
        let search = Search { model, open, weights, tally, lanes, guesses, learn };
        simd::run_widest(options.backend, search)
    }

    /// Finishes a search whose root is open, in [`Turns`] with the search by digit sets.
    fn take_turns(
        &mut self,
        puzzle: &Puzzle,
        turns: Turns,
        options: BitsetOptions,
        tally: &mut Tally,
    ) -> ControlFlow<End> {
        let (mut runs, mut guesses) = (None, turns.first_run);
        let mut flow = ControlFlow::Continue(());
        for _ in 0..turns.count {
            flow = self.search(options, LANES, guesses * turns.lane_share, tally);
            // With two solutions it is only counting, at which it is much the faster.
            if flow.is_break() || self.open.is_empty() || tally.solutions() >= 2 {
                break;
            }
            let runs = runs.get_or_insert_with(|| Runs::new(puzzle, options));
            let in_lanes = tally.forget_solutions();
            match runs.take_turn(if options.restarts { guesses } else { u64::MAX }, tally) {
                ControlFlow::Continue(Ending::Exhausted) => return ControlFlow::Continue(()),
                ControlFlow::Continue(_) => runs.keep_best(tally.recall_solutions(in_lanes)),
                ControlFlow::Break(end) => {
                    runs.keep_best(in_lanes);
                    flow = ControlFlow::Break(end);
                    break;
                }
            }
            guesses += guesses / 2;
            // The lanes may be stuck under a bad guess, so they go to the nodes nearest the root.
            self.open.sort_by_key(|node| node.depth);
        }
        if flow.is_continue() {
            flow = self.finish(options, tally);
        }
        // A search that is cut short reports the most solutions that were seen.
        if let Some(Runs { best, .. }) = runs.filter(|runs| runs.best.solutions > tally.solutions())
        {
            tally.recall_solutions(best);
        }
        flow
    }

    /// Searches the open nodes to the end: at first alone, and then in pieces.
    fn finish(&mut self, options: BitsetOptions, tally: &mut Tally) -> ControlFlow<End> {
        // A limit on guesses must fall at the same point on every run, so it rules out sharing.
        let alone = match tally.limits().max_guesses {
            Some(_) => u64::MAX,
            None => GUESSES_ALONE.saturating_sub(tally.guesses()),
        };
        self.search(options, LANES, alone, tally)?;
        if self.open.is_empty() {
            return ControlFlow::Continue(());
        }
        share::finish(&self.model, &self.open, &self.weights, options, tally)
    }
}
