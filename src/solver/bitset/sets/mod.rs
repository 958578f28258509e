//! A search that decides which digits go where before it puts them in order.
//!
//! Its unknowns are the digit sets of [`parts`]. A guess costs as much as a hundred in lanes, and
//! pays where large cages or uncaged cells leave those little to go on.

mod family;
mod filter;
mod listed;
mod parts;
mod symmetry;
mod templates;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use rand::RngExt;
use rand_pcg::Pcg32;

use super::BitsetOptions;
use crate::puzzle::combos::Digits;
use crate::solver::tally::Tally;
use crate::solver::{End, Outcome, simd};
use crate::{Cage, CellSet, Puzzle};
use family::Family;
use filter::{Filter, Node, Settle};
use symmetry::Symmetry;

/// A run that finds a solution may go on for this many times its guesses: its end is likely near.
const EXTENSION: u64 = 4;

/// How a run came to its end, if no limit of the tally's ended it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Exhausted,
    /// Its guesses ran out.
    Unfinished,
    /// It met a solution, and was only after a proof that there is none.
    Solvable,
}

/// What a run is after.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Count,
    Refute,
}

#[derive(Clone)]
struct Branch {
    node: Node,
    symmetry: Symmetry,
    /// How many solutions each one below stands for.
    copies: u64,
    depth: u32,
    /// A part, and the sets to which it is yet to be narrowed.
    guess: Option<(usize, Family)>,
}

pub(super) struct SetSearch {
    options: BitsetOptions,
    /// The cells of the grid.
    cells: CellSet,
    filter: Filter,
    /// `None` if it has no solution.
    root: Option<Branch>,
    /// How much the runs so far have learnt to favour each cell.
    weights: [f32; 81],
    /// Says which half is tried first. Every search starts it alike, so outcomes repeat.
    rng: Pcg32,
}

impl SetSearch {
    /// A search of `puzzle`, with `cages` in place of its own.
    pub(super) fn new(puzzle: &Puzzle, cages: &[Cage], options: BitsetOptions) -> Self {
        let (variant, givens) = (puzzle.variant(), puzzle.givens());
        let mut filter = Filter::new(variant, cages, options.templates);
        let mut node = filter.root(variant, givens);
        let symmetry = if options.symmetry {
            Symmetry::of(variant.digits(), givens, cages)
        } else {
            Symmetry::default()
        };
        let settled = simd::run(options.backend, Settle(&mut filter, &mut node));
        let root =
            settled.ok().map(|()| Branch { node, symmetry, copies: 1, depth: 0, guess: None });
        let mut weights = [1.0; 81];
        for cage in cages {
            cage.cells
                .iter()
                .for_each(|cell| weights[cell.index()] += 6.0 / cage.cells.len() as f32);
        }
        Self { options, cells: variant.cells(), filter, root, weights, rng: Pcg32::new(0, 0) }
    }

    /// Whether it obeys all the constraints of `puzzle`. If not, it searches a looser puzzle, whose
    /// digits its symmetry may rename.
    pub(super) fn is_exact_for(&self, puzzle: &Puzzle) -> bool {
        puzzle.variant().constraints().iter().all(|&constraint| self.filter.obeys(constraint))
    }

    /// Searches from the root for up to `guesses`.
    pub(super) fn run(
        &mut self,
        goal: Goal,
        mut guesses: u64,
        tally: &mut Tally,
    ) -> ControlFlow<End, Ending> {
        let mut extension = guesses.saturating_mul(EXTENSION);
        let mut open = Vec::from_iter(self.root.clone());
        while let Some(mut branch) = open.pop() {
            if !self.settle(&mut branch) {
                continue;
            }
            let Some(part) = self.best_part(&branch) else {
                if goal == Goal::Refute {
                    return ControlFlow::Continue(Ending::Solvable);
                }
                tally.absorb(&self.solutions(&branch))?;
                guesses = guesses.saturating_add(std::mem::take(&mut extension));
                continue;
            };
            let mut halves = halves(&branch.node.families[part], branch.symmetry);
            if halves[1].is_empty() {
                branch.take_one_of_orbit(part, halves[0][0]);
                open.push(branch);
                continue;
            }
            let Some(left) = guesses.checked_sub(1) else {
                return ControlFlow::Continue(Ending::Unfinished);
            };
            guesses = left;
            branch.depth += 1;
            tally.guess(branch.depth)?;
            if self.rng.random() {
                halves.reverse();
            }
            let [first, second] = halves.map(|half| Some((part, half.into_iter().collect())));
            open.push(Branch { guess: second, ..branch.clone() });
            open.push(Branch { guess: first, ..branch });
        }
        ControlFlow::Continue(Ending::Exhausted)
    }

    /// Makes the branch's guess and draws what follows; `false` if that is a contradiction.
    fn settle(&mut self, branch: &mut Branch) -> bool {
        let Some((guessed, family)) = branch.guess.take() else { return true };
        self.filter.set(&mut branch.node, guessed, family);
        let settled = simd::run(self.options.backend, Settle(&mut self.filter, &mut branch.node));
        if let (Err(failed), true) = (settled, self.options.conflict_weights) {
            for cell in self.filter.parts.all[failed.unwrap_or(guessed)].cells.iter() {
                self.weights[cell.index()] += 1.0;
            }
        }
        settled.is_ok()
    }

    /// The open part with the most weight in its open cells for its choices and size.
    ///
    /// Roots are the only powers that every processor rounds alike.
    fn best_part(&self, branch: &Branch) -> Option<usize> {
        let families = &branch.node.families;
        let weights: [f32; 81] = std::array::from_fn(|cell| {
            if families[cell].singles().is_power_of_two() { 0.0 } else { self.weights[cell] }
        });
        let (mut best, mut most) = (None, 0.0);
        for (number, (part, family)) in self.filter.parts.all.iter().zip(families).enumerate() {
            let mut choices = family.len();
            if choices > 1 {
                if !branch.symmetry.is_broken() {
                    let orbits: Family =
                        family.iter().map(|set| branch.symmetry.least_like(set)).collect();
                    choices = orbits.len();
                }
                let weight: f32 = part.cells.iter().map(|cell| weights[cell.index()]).sum();
                let score = weight / (choices as f32 * (part.cells.len() as f32).sqrt()).sqrt();
                if score > most {
                    (best, most) = (Some(number), score);
                }
            }
        }
        best
    }

    /// The solution of a full `branch`, and those that it stands for.
    fn solutions(&self, branch: &Branch) -> Outcome {
        let grid = branch.node.candidates.solution().only(self.cells);
        let twin = self.root.as_ref().and_then(|root| root.symmetry.twin(&grid));
        let found = Outcome::new(End::Exhausted);
        Outcome { solutions: branch.copies, solution: Some(grid), second_solution: twin, ..found }
    }
}

impl Branch {
    /// Gives `part` one `set`, which stands for all of its orbit.
    fn take_one_of_orbit(&mut self, part: usize, set: Digits) {
        self.copies *= self.symmetry.orbit_size(set);
        self.symmetry = self.symmetry.keeping(set);
        self.guess = Some((part, Family::from_iter([set])));
    }
}

/// The sets of lower and of higher sums, with no orbit parted: a lone one is all in the first.
fn halves(family: &Family, symmetry: Symmetry) -> [Vec<Digits>; 2] {
    let orbit = |set: Digits| symmetry.least_like(set);
    let mut sets: Vec<Digits> = family.iter().collect();
    sets.sort_by_cached_key(|&set| (orbit(set).sum(), orbit(set).bits()));
    let cuts = (1..sets.len()).filter(|&cut| orbit(sets[cut - 1]) != orbit(sets[cut]));
    let cut = cuts.min_by_key(|&cut| (2 * cut).abs_diff(sets.len())).unwrap_or(sets.len());
    let higher = sets.split_off(cut);
    [sets, higher]
}
