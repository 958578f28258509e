//! The numbers of the rating, from the table that `scripts/rating/fit.py` fits and writes.

use std::sync::LazyLock;

use super::ladder::LADDER;

pub(super) struct Weights {
    /// What each doubling of the effort adds to the rating.
    pub(super) points_per_doubling: f64,
    /// What each step of the cages' bulk adds.
    pub(super) points_per_cage_cell: f64,
    /// How much of a killer's rating comes from its wait, and not from its effort.
    pub(super) share_of_the_wait: f64,
    /// The effort that a wait is worth, over the cube of that wait.
    pub(super) effort_per_cubed_wait: f64,
    /// By what factor each candidate that is left multiplies the effort of an unfinished puzzle.
    pub(super) growth_per_candidate: f64,
    /// For each rung, the effort of a round with one move on offer.
    pub(super) rungs: [f64; LADDER.len()],
}

pub(super) static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| Weights {
    points_per_doubling: value("points per doubling"),
    points_per_cage_cell: value("points per cage cell"),
    share_of_the_wait: value("share of the wait"),
    effort_per_cubed_wait: value("effort per cubed wait"),
    growth_per_candidate: value("growth per candidate left"),
    rungs: std::array::from_fn(|rung| value(LADDER[rung].name)),
});

fn value(name: &str) -> f64 {
    let mut rows = include_str!("weights.csv").lines();
    let value = rows
        .find_map(|row| row.strip_prefix(name)?.strip_prefix(',')?.split(',').next()?.parse().ok());
    value.unwrap_or_else(|| panic!("weights.csv has no number for `{name}`"))
}
