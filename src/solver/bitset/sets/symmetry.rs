//! Digits that nothing tells apart yet.
//!
//! Exchanging two of them turns each solution into another. So of the sets that such exchanges turn
//! into one another, an *orbit*, a part needs to try only one.

use crate::puzzle::combos::{Digits, sets_of};
use crate::{Cage, Grid};

/// The classes of two or more interchangeable digits, and then empty ones.
#[derive(Clone, Copy, Default)]
pub(super) struct Symmetry([Digits; 4]);

impl Symmetry {
    /// Two of `digits` are interchangeable if neither is given, and no cage's sets tell them apart.
    pub(super) fn of(digits: Digits, givens: &Grid, cages: &[Cage]) -> Self {
        let mut symmetry = Self([digits, Digits::NONE, Digits::NONE, Digits::NONE]);
        for &given in givens.digits() {
            symmetry = symmetry.keeping(Digits::single(given));
        }
        for cage in cages {
            let sets = cage.sum.map_or(&[][..], |sum| sets_of(sum, cage.cells.len()));
            symmetry = sets.iter().fold(symmetry, |symmetry, &set| symmetry.keeping(set));
        }
        symmetry
    }

    /// The exchanges that leave `set` as it is.
    pub(super) fn keeping(self, set: Digits) -> Self {
        let halves = self.0.into_iter().flat_map(|class| [class & set, class - set]);
        let mut classes = halves.filter(|class| class.len() > 1);
        Self(std::array::from_fn(|_| classes.next().unwrap_or_default()))
    }

    /// The set of the same orbit that has the least digits.
    pub(super) fn least_like(self, set: Digits) -> Digits {
        self.classes().fold(set, |least, class| {
            (least - class) | class.iter().take((class & set).len()).collect()
        })
    }

    /// How many sets the orbit of `set` has.
    pub(super) fn orbit_size(self, set: Digits) -> u64 {
        let choices = |class: Digits| {
            let (all, some) = (class.len() as u64, (class & set).len() as u64);
            (0..some).fold(1, |ways, taken| ways * (all - taken) / (taken + 1))
        };
        self.classes().map(choices).product()
    }

    /// `grid` with two interchangeable digits exchanged, if there are any.
    pub(super) fn twin(self, grid: &Grid) -> Option<Grid> {
        let (a, b) = (self.0[0].first()?, self.0[0].last()?);
        Grid::from_digits(
            grid.digits().map(|digit| if digit == a || digit == b { a + b - digit } else { digit }),
        )
    }

    pub(super) fn is_broken(self) -> bool {
        self.0[0].is_empty()
    }

    fn classes(self) -> impl Iterator<Item = Digits> {
        self.0.into_iter().take_while(|class| !class.is_empty())
    }
}
