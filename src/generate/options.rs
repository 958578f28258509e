//! What kind of puzzle to make.

use twox_hash::XxHash3_128;

use super::goal::{Goal, middle};
use super::{CageSizes, GenerateError, Rules, Symmetry};
use crate::logic::{Band, Demands, Grade, Technique};

/// No classic with fewer givens is unique.
const FEWEST_GIVENS: usize = 17;
/// The hardest known killers take about this many guesses.
const MOST_GUESSES: u64 = 100_000;

/// What kind of puzzle to make. The default is a killer like a newspaper's, with no givens.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub(super) classic: bool,
    pub(super) rules: Rules,
    pub(super) grade: Option<Grade>,
    pub(super) demands: Demands,
    /// The ratings to aim at, in place of the middle of the grade.
    pub(super) aim: Option<Band>,
    pub(super) cage_sizes: Option<CageSizes>,
    pub(super) symmetry: Symmetry,
    pub(super) givens: Option<usize>,
    pub(super) min_guesses: u64,
}

impl Options {
    /// Whether to make classics, which have givens and no cages.
    #[must_use]
    pub fn with_classic(self, classic: bool) -> Self {
        Self { classic, ..self }
    }

    /// The size and the rules; plain by default.
    #[must_use]
    pub fn with_variant(self, rules: impl Into<Rules>) -> Self {
        Self { rules: rules.into(), ..self }
    }

    /// Makes only puzzles of this grade, from its middle where it can.
    #[must_use]
    pub fn with_grade(self, grade: impl Into<Option<Grade>>) -> Self {
        Self { grade: grade.into(), ..self }
    }

    /// The sizes of a killer's cages.
    #[must_use]
    pub fn with_cage_sizes(self, cage_sizes: impl Into<Option<CageSizes>>) -> Self {
        Self { cage_sizes: cage_sizes.into(), ..self }
    }

    /// The symmetry of the cages and givens.
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Exactly this many givens. Without it a killer has none, and a classic only those it needs.
    #[must_use]
    pub fn with_givens(self, givens: impl Into<Option<usize>>) -> Self {
        Self { givens: givens.into(), ..self }
    }

    /// Searches for puzzles that cost the `bitset` strategy at least `min_guesses`, even with every
    /// rule-of-45 equation derived from the start; 0 turns that off.
    #[must_use]
    pub fn with_hardening(self, min_guesses: u64) -> Self {
        Self { min_guesses, ..self }
    }

    pub(crate) fn with_demands(self, demands: Demands) -> Self {
        Self { demands, ..self }
    }

    /// The difficulty that is asked for, if any is.
    pub(super) fn goal(&self) -> Option<Goal> {
        let band = self.grade.map_or(Band::ALL, Band::of).within(self.demands.band)?;
        let demands = Demands { band, ..self.demands };
        let middle = self.grade.and_then(|grade| middle(grade).within(band));
        let is_asked = self.grade.is_some() || self.demands != Demands::default();
        is_asked.then(|| Goal { demands, aim: self.aim.or(middle).unwrap_or(band) })
    }

    /// The ratings through which a run is to rise.
    pub(super) fn ramp(&self) -> Option<Band> {
        Some(self.goal()?.demands.band).filter(|_| self.demands.band.high < u32::MAX)
    }

    pub(super) fn sizes(&self) -> CageSizes {
        let usual = match (self.min_guesses, self.rules.draws_signs) {
            (1.., _) => CageSizes::HARD,
            (0, true) => CageSizes::SIGNED,
            (0, false) => CageSizes::default(),
        };
        self.cage_sizes.unwrap_or(usual).up_to(self.rules.variant.size())
    }

    /// Refuses what is plainly impossible.
    pub(super) fn check(&self) -> Result<(), GenerateError> {
        let refuse = |reason: String| Err(GenerateError::Options(reason));
        let (size, cells) = (self.rules.variant.size(), self.rules.variant.size().pow(2));
        match self.givens {
            Some(givens) if givens >= cells => {
                let most = cells - 1;
                return refuse(format!(
                    "{givens} givens leave nothing to solve; ask for {most} or fewer"
                ));
            }
            Some(givens @ ..FEWEST_GIVENS) if self.classic && self.rules.is_plain() => {
                return refuse(format!(
                    "no classic with {givens} givens is unique; ask for {FEWEST_GIVENS} or more"
                ));
            }
            Some(givens)
                if size % 2 == 0 && !givens.is_multiple_of(self.symmetry.least_on_even_grid()) =>
            {
                let (symmetry, step) = (self.symmetry, self.symmetry.least_on_even_grid());
                return refuse(format!(
                    "{givens} givens cannot have {symmetry} symmetry on a {size}x{size} grid; ask for \
                     a multiple of {step}"
                ));
            }
            Some(givens) if self.symmetry == Symmetry::Quarter && givens % 4 > 1 => {
                return refuse(format!(
                    "{givens} givens cannot have quarter symmetry; ask for a multiple of 4, or one more"
                ));
            }
            _ => {}
        }
        if self.rules.variant.has_signs() {
            return refuse("each puzzle gets signs of its own; ask for `greater-than`".into());
        }
        if self.classic && self.cage_sizes.is_some() {
            return refuse("a classic has no cages, so it takes no cage sizes".into());
        }
        if !self.sizes().can_total(cells) {
            return refuse(format!(
                "cages of these sizes cannot cover {cells} cells; allow another size"
            ));
        }
        if self.min_guesses > MOST_GUESSES {
            return refuse(format!("hardening reaches for {MOST_GUESSES} guesses at most"));
        }
        Ok(())
    }

    /// The seed of one puzzle. The options are part of it, so that one seed does not give the easy
    /// and the hard puzzles of a book the same solutions.
    pub(super) fn puzzle_seed(&self, seed: u64, number: u64) -> u128 {
        let grade = self.grade.map_or("", Grade::name);
        let givens = self.givens.unwrap_or(0);
        let Self { classic, symmetry, min_guesses, .. } = self;
        let sizes = self.sizes();
        let key =
            format!("{seed} {number} {classic} {grade} {sizes} {symmetry} {givens} {min_guesses}");
        let mut key = key + &self.rules.seed_text();
        if self.demands != Demands::default() {
            let Demands { band, technique, max_technique } = self.demands;
            let names = [technique, max_technique].map(|it| it.map_or("", Technique::name));
            let aim = self.aim.map_or(0, |aim| aim.low);
            key += &format!(" {}-{} {aim} {}", band.low, band.high, names.join(" "));
        }
        XxHash3_128::oneshot(key.as_bytes())
    }
}
