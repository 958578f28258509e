//! The switches of the `bitset` strategy.

use super::turns::Turns;
use crate::solver::{Backend, BackendError};

/// Switches of the `bitset` strategy, to measure what each of its ideas buys.
///
/// They change speed and guess counts, never verdicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitsetOptions {
    pub(super) backend: Backend,
    pub(super) rule_of_45: bool,
    pub(super) eager_equations: bool,
    pub(super) conflict_weights: bool,
    pub(super) digit_sets: bool,
    pub(super) templates: bool,
    pub(super) symmetry: bool,
    pub(super) restarts: bool,
    /// In place of those that suit the puzzle.
    pub(super) turns: Option<Turns>,
}

impl Default for BitsetOptions {
    fn default() -> Self {
        Self {
            backend: Backend::current(),
            rule_of_45: true,
            eager_equations: false,
            conflict_weights: true,
            digit_sets: true,
            templates: true,
            symmetry: true,
            restarts: true,
            turns: None,
        }
    }
}

impl BitsetOptions {
    /// Runs on `backend`, in place of [`Backend::current`].
    ///
    /// # Errors
    /// If this processor cannot run it.
    pub fn with_backend(self, backend: Backend) -> Result<Self, BackendError> {
        Ok(Self { backend: backend.checked()?, ..self })
    }

    /// Whether to derive equations from the rule of 45; on by default.
    #[must_use]
    pub fn with_rule_of_45(self, rule_of_45: bool) -> Self {
        Self { rule_of_45, ..self }
    }

    /// Whether to derive every equation before the first guess, and not only once a puzzle proves
    /// hard; off by default.
    #[must_use]
    pub fn with_eager_equations(self, eager_equations: bool) -> Self {
        Self { eager_equations, ..self }
    }

    /// Whether to branch where the search has failed most; on by default.
    #[must_use]
    pub fn with_conflict_weights(self, conflict_weights: bool) -> Self {
        Self { conflict_weights, ..self }
    }

    /// Whether a long search takes turns with one by digit sets; on by default. The next three
    /// options are about that search.
    #[must_use]
    pub fn with_digit_sets(self, digit_sets: bool) -> Self {
        Self { digit_sets, ..self }
    }

    /// Whether to keep a digit to the cells in which it can be placed nine times; on by default.
    #[must_use]
    pub fn with_templates(self, templates: bool) -> Self {
        Self { templates, ..self }
    }

    /// Whether to try only one of the digits that nothing tells apart; on by default.
    #[must_use]
    pub fn with_symmetry(self, symmetry: bool) -> Self {
        Self { symmetry, ..self }
    }

    /// Whether to start again at each turn, and not to run to the end in the first; on by default.
    #[must_use]
    pub fn with_restarts(self, restarts: bool) -> Self {
        Self { restarts, ..self }
    }

    /// Leaves every guess of the search in lanes to the search by digit sets.
    #[cfg(test)]
    pub(in crate::solver) fn with_sets_only(self) -> Self {
        Self { eager_equations: true, turns: Some(Turns::SETS_ONLY), ..self }
    }
}
