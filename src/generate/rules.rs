//! The rules of the puzzles to make, and a full grid that fits them.

use std::str::FromStr;

use rand::seq::{IteratorRandom, SliceRandom};

use super::GenerateError;
use super::context::Context;
use super::random::{self, Rng};
use crate::support::names::plain_name;
use crate::support::sort;
use crate::{Cell, CellSet, Grid, Status, Variant};

/// Guesses spent on a first grid for some houses, and on each random change to it.
const FIRST_GUESSES: u64 = 5_000;
const CHANGE_GUESSES: u64 = 1_000;
/// Tries at trading two cells between regions, for each cell of the grid.
const TRADES_PER_CELL: usize = 6;

/// The size and the rules of the puzzles to make: a [`Variant`], perhaps with jigsaw regions or
/// signs that are drawn anew for each puzzle.
///
/// It parses as a variant does, where a bare `jigsaw` asks for new regions, and `greater-than`
/// for signs. Each puzzle gets signs of its own, so none can be stated.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    pub(super) variant: Variant,
    draws_regions: bool,
    pub(super) draws_signs: bool,
}

impl Rules {
    pub(super) fn is_plain(&self) -> bool {
        *self == Self::default()
    }

    /// What the rules add to the seed of each puzzle.
    pub(super) fn seed_text(&self) -> String {
        let regions = if self.draws_regions { " with new regions" } else { "" };
        let signs = if self.draws_signs { " with signs" } else { "" };
        format!("{}{regions}{signs}", self.variant)
    }

    fn with_regions(&self, regions: &[CellSet]) -> Variant {
        let further = Vec::from_iter(self.variant.further_houses().iter().map(|it| it.cells()));
        let houses = Variant::new(self.variant.size(), regions, &further);
        houses
            .expect("the regions fill the grid")
            .with_constraints(self.variant.constraints().iter().copied())
    }

    /// A variant and a full grid of it; `None` if this try found none.
    ///
    /// # Errors
    /// If there is none to find.
    pub(super) fn draw(
        &self,
        context: &mut Context,
    ) -> Result<Option<(Variant, Grid)>, GenerateError> {
        if self.variant.is_plain() && !self.draws_regions {
            return Ok(Some((Variant::PLAIN, random::solution(&mut context.rng))));
        }
        let (variant, guesses) = match self.draws_regions {
            true => {
                (self.with_regions(&regions(&mut context.rng, self.variant.size())), FIRST_GUESSES)
            }
            false => (self.variant.clone(), 100 * FIRST_GUESSES),
        };
        match solution(context, &variant, guesses) {
            Err(Status::Unsolvable) if !self.draws_regions => Err(GenerateError::Options(format!(
                "no grid fits the rules `{variant}`; leave one out, or change the regions"
            ))),
            found => Ok(found.ok().map(|solution| (variant, solution))),
        }
    }
}

impl From<&Variant> for Rules {
    fn from(variant: &Variant) -> Self {
        Self { variant: variant.clone(), ..Self::default() }
    }
}

impl FromStr for Rules {
    type Err = GenerateError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (signs, rules): (Vec<&str>, Vec<&str>) =
            text.split(';').partition(|item| plain_name(item) == "greaterthan");
        let (variant, draws_regions) = Variant::parse_with_open_regions(&rules.join(";"))
            .map_err(|error| GenerateError::Options(error.to_string()))?;
        Ok(Self { variant, draws_regions, draws_signs: !signs.is_empty() })
    }
}

/// A random full grid, or the verdict of the search that found none. `variant` has no signs yet, so
/// its digits can be renamed, and any first row will do.
fn solution(context: &mut Context, variant: &Variant, guesses: u64) -> Result<Grid, Status> {
    let mut digits: Vec<u8> = variant.digits().iter().collect();
    digits.shuffle(&mut context.rng);
    let mut fixed = Grid::EMPTY;
    variant.cells().iter().zip(digits).for_each(|(cell, digit)| fixed.set(cell, digit));
    let bare = variant.draft(fixed, Vec::new()).validate().expect("it has no cages");
    let first = context.complete(&bare, guesses);
    let mut solution = first.solution.ok_or(first.status())?;
    // The search has its habits, so random digits are forced on it for as long as they fit.
    for _ in 0..3 * variant.size() {
        let rng = &mut context.rng;
        let Some(cell) = random::cell(rng, variant.cells() - fixed.filled()) else { break };
        let taken = variant.houses_of(cell).map(|house| fixed.digits_in(house.cells()));
        let free = taken.fold(variant.digits(), |free, taken| free - taken);
        let mut tried = fixed;
        tried.set(cell, free.iter().choose(rng).unwrap_or(0));
        if let Some(other) = context.complete(&bare.with_givens(tried), CHANGE_GUESSES).solution {
            (fixed, solution) = (tried, other);
        }
    }
    Ok(solution)
}

/// Connected regions of `size` cells: compact ones, after many trades between neighbours.
fn regions(rng: &mut Rng, size: usize) -> Vec<CellSet> {
    // A path that winds down and up through bands of two or three rows, cut into equal lengths.
    let high = size / 3 + usize::from(size < 6);
    let mut path: Vec<Cell> = CellSet::rectangle(0, 0, size, size).iter().collect();
    sort::by_key(&mut path, |cell| {
        let band = cell.row() / high;
        let along = if band.is_multiple_of(2) { cell.column() } else { size - 1 - cell.column() };
        (band, along, if along % 2 == 0 { cell.row() } else { size - cell.row() })
    });
    let mut regions: Vec<CellSet> =
        path.chunks(size).map(|it| it.iter().copied().collect()).collect();
    for _ in 0..TRADES_PER_CELL * size * size {
        if let [one, other] = &mut regions.iter_mut().sample(rng, 2)[..] {
            trade(rng, one, other);
        }
    }
    regions
}

/// Gives each of two regions a cell of the other, if both then hang together and are not straggly.
fn trade(rng: &mut Rng, one: &mut CellSet, other: &mut CellSet) -> Option<()> {
    let given = CellSet::single(random::cell(rng, *one & other.neighbours())?);
    let taken = CellSet::single(random::cell(rng, *other & (*one - given).neighbours())?);
    let after = [(*one - given) | taken, (*other - taken) | given];
    let inner_sides = |region: CellSet| {
        region.iter().map(|cell| (CellSet::single(cell).neighbours() & region).len()).sum::<usize>()
    };
    let is_good = |region: &CellSet| {
        region.is_connected() && (region.len() < 7 || inner_sides(*region) >= 2 * region.len())
    };
    after.iter().all(is_good).then(|| [*one, *other] = after)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn new_regions_are_connected_and_differ() {
        let rng = &mut Rng::seed_from_u64(1);
        for size in 4..=9 {
            let drawn: std::collections::HashSet<_> = (0..8).map(|_| regions(rng, size)).collect();
            assert!(drawn.len() > 3, "{size}");
            for regions in drawn {
                assert!(regions.iter().all(|region| region.is_connected()), "{regions:?}");
                assert!(Variant::new(size, &regions, &[]).is_ok());
            }
        }
    }
}
