//! From what is measured of a solution to its rating.

use serde::Serialize;

use super::geometry::Geometry;
use super::ladder::Tier;
use super::weights::WEIGHTS;

/// What a rating rests on. It never falls as any but `caged` grows.
#[derive(Default, Serialize)]
pub(super) struct Measures {
    /// The share of the cells that are in a cage with a sum.
    pub(super) caged: f64,
    /// 0 if no sum has over three cells, 1 for four and 2 for more: long sums are work in themselves.
    bulk: usize,
    effort: f64,
    /// The part of the effort that went on chains, splits and trials.
    supposing: f64,
    /// As [`super::passes::wait`] gives it.
    pub(super) wait: f64,
}

impl Measures {
    /// Those that need no solving.
    pub(super) fn of(geometry: &Geometry) -> Self {
        let cages = geometry.puzzle.cages().iter().filter(|cage| cage.sum.is_some());
        let sizes = cages.map(|cage| cage.cells.len());
        Self {
            caged: sizes.clone().sum::<usize>() as f64 / geometry.variant.cells().len() as f64,
            bulk: sizes.max().unwrap_or(0).clamp(3, 5) - 3,
            ..Self::default()
        }
    }

    pub(super) fn add(&mut self, effort: f64, tier: Tier) {
        self.effort += effort;
        if tier >= Tier::Chain {
            self.supposing += effort;
        }
    }

    pub(super) fn rating(&self) -> f64 {
        let share = WEIGHTS.share_of_the_wait * self.caged;
        let waiting = WEIGHTS.effort_per_cubed_wait * self.wait * self.wait * self.wait;
        let blend = (1.0 - share) * log2(1.0 + self.effort) + share * log2(1.0 + waiting);
        let points = WEIGHTS.points_per_doubling * blend.max(log2(1.0 + self.supposing))
            + WEIGHTS.points_per_cage_cell * self.bulk as f64;
        (100.0 * points).round() / 100.0
    }
}

/// The logarithm of `x`, at least 1, by arithmetic that rounds alike on every platform.
fn log2(mut x: f64) -> f64 {
    let mut log = 0.0;
    let mut place = 1.0;
    for _ in 0..16 {
        while x >= 2.0 {
            x /= 2.0;
            log += place;
        }
        x *= x;
        place /= 2.0;
    }
    log
}
