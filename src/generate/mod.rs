//! Making puzzles that are proven unique.
//!
//! A puzzle depends only on the options, the seed and its number, so a set can be made in any order
//! and on any number of threads.
//!
//! ```
//! use killer_batch::generate::{Generator, Options, Symmetry};
//!
//! let options = Options::default().with_symmetry(Symmetry::Rotational);
//! let made = Generator::new(options)?.generate(2024, 1)?;
//! assert!(made.puzzle.is_solved_by(&made.solution));
//! # Ok::<(), killer_batch::generate::GenerateError>(())
//! ```

mod classic;
mod climb;
mod context;
mod error;
mod goal;
mod killer;
mod layout;
mod options;
mod random;
mod rivals;
mod rules;
mod series;
mod signs;
mod sizes;
mod symmetry;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use context::Context;
pub use error::GenerateError;
pub use options::Options;
pub use rules::Rules;
pub use series::generate_many;
pub(crate) use series::run;
pub use sizes::CageSizes;
pub use symmetry::Symmetry;

use crate::logic::Grade;
use crate::solver::BitsetOptions;
use crate::{Grid, Limits, Puzzle, Solver};

/// The work after which a puzzle is given up, in guesses: a few seconds.
const BUDGET: u64 = 1_500_000;
/// A guess in a classic costs far less than one in a killer.
const CLASSIC_BUDGET: u64 = 5 * BUDGET;
/// Hardening gets this many searches of the wanted length on top.
const HARDENING_SEARCHES: u64 = 1_000;
/// The most guesses for one search; a layout that needs more is dropped.
const SEARCH_GUESSES: u64 = 5_000;

/// A puzzle that is proven unique.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its one solution.
    pub solution: Grid,
    /// Its grade, if a difficulty was asked for.
    pub grade: Option<Grade>,
    /// The seed that it came from.
    pub seed: u64,
    /// Its number among the puzzles of that seed.
    pub number: u64,
    /// In hundredths; 0 if it has no grade.
    rating: u32,
}

/// Makes puzzles of one kind. It keeps a solver's working memory, so make one for each thread.
pub struct Generator {
    options: Options,
    solver: Box<dyn Solver>,
    limits: Limits,
}

impl Generator {
    /// A generator of puzzles that meet `options`.
    ///
    /// # Errors
    /// If plainly none can.
    pub fn new(options: Options) -> Result<Self, GenerateError> {
        options.check()?;
        Ok(Self::of_checked(options))
    }

    fn of_checked(options: Options) -> Self {
        // Hardening counts guesses, and one by digit sets costs a hundred of the others.
        let efforts = BitsetOptions::default().with_digit_sets(false);
        let solver = efforts.with_eager_equations(options.min_guesses > 0).solver();
        let limits = Limits::default().with_max_guesses(SEARCH_GUESSES + 10 * options.min_guesses);
        Self { options, solver, limits }
    }

    /// Gives up soon after `cancel` is set.
    #[must_use]
    pub fn with_cancel(self, cancel: Arc<AtomicBool>) -> Self {
        Self { limits: self.limits.with_cancel(cancel), ..self }
    }

    /// Makes puzzle `number` of `seed`. The command counts from 1.
    ///
    /// # Errors
    /// If it is cancelled, or finds none in a fixed amount of work.
    pub fn generate(&mut self, seed: u64, number: u64) -> Result<Generated, GenerateError> {
        self.generate_within(seed, number, 1)
    }

    fn generate_within(
        &mut self,
        seed: u64,
        number: u64,
        budgets: u64,
    ) -> Result<Generated, GenerateError> {
        let base = if self.options.classic { CLASSIC_BUDGET } else { BUDGET };
        let budget = budgets * (base + HARDENING_SEARCHES * self.options.min_guesses);
        let own_seed = self.options.puzzle_seed(seed, number);
        let mut context = Context::new(own_seed, &mut *self.solver, &self.limits, budget);
        let result = climb::climb(&mut context, &self.options);
        // A search that was cut short may have led to another puzzle than the seed's.
        if self.limits.is_cancelled() {
            return Err(GenerateError::Cancelled);
        }
        let climb::Found { puzzle, solution, grade, rating } = result?;
        assert!(puzzle.is_solved_by(&solution), "a puzzle must fit the grid it was made from");
        Ok(Generated { puzzle, solution, grade, seed, number, rating })
    }
}
