//! Timing solvers against each other on the same puzzles, and checking their answers.
//!
//! ```
//! use killer_batch::compare::{Comparison, Entrant, PuzzleSet};
//! use killer_batch::{Grid, Puzzle, Strategy};
//!
//! let set = PuzzleSet::new("blank", [Puzzle::classic(Grid::EMPTY)]);
//! let entrants = [Entrant::from(Strategy::Bitset), Entrant::from(Strategy::Dlx)];
//! let results = Comparison::new(entrants)?.with_runs(2).run(&[set]);
//! assert_eq!(results.faults().count(), 0);
//! println!("{results}");
//! # Ok::<(), killer_batch::compare::CompareError>(())
//! ```

mod answer;
mod baseline;
mod checks;
mod comparison;
mod decoy;
mod engines;
mod entrant;
mod error;
mod gate;
mod overview;
mod page;
mod peer;
mod race;
mod results;
mod saved;
mod set;
mod setting;
mod stats;
mod tables;
#[cfg(test)]
mod tests;
mod usage;

pub(crate) use baseline::Baseline;
pub use entrant::Entrant;
pub(crate) use gate::Gate;
pub use results::Results;
pub(crate) use saved::Destination;
pub use set::PuzzleSet;
pub(crate) use set::Sampling;

pub use comparison::Comparison;
pub use error::CompareError;
use usage::Ticks;

impl Comparison {
    /// Times every entrant on every set.
    pub fn run(&self, sets: &[PuzzleSet]) -> Results {
        self.run_each(sets, |_| {})
    }

    /// [`Comparison::run`], which shows `report` the results so far after each set.
    pub(crate) fn run_each(&self, sets: &[PuzzleSet], mut report: impl FnMut(&Results)) -> Results {
        let mut results = Results::new(self);
        for set in sets {
            let start = Ticks::now();
            let lanes = race::run(self, set);
            let other_load = start.and_then(|start| Ticks::now()?.other_load_since(start));
            results.add(self, set, lanes, other_load);
            report(&results);
            if results.interrupted {
                break;
            }
        }
        results
    }
}
