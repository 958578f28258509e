//! How far a unique puzzle is from the difficulty that is wanted.

use crate::Puzzle;
use crate::logic::{self, Band, Demands, Grade, Miss, Rating, Technique};

/// A technique's step towards the goal counts as this many hundredths of a rating.
const STEP: u32 = 5;
/// Up to this rating, so many hundredths of it count as one on the way to a technique.
const TOP: u32 = 1_000;
const GENTLE: u32 = 10;

/// The difficulty to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Goal {
    /// What must hold, with the grade as part of the band.
    pub(super) demands: Demands,
    /// The ratings that are preferred.
    pub(super) aim: Band,
}

/// Where a puzzle stands.
pub(super) enum Standing {
    /// It meets the demands, and is this far from the aim.
    Fit {
        grade: Grade,
        rating: u32,
        distance: u32,
    },
    Unfit {
        distance: u32,
        miss: Miss,
        is_too_hard: bool,
    },
}

/// The ratings of `grade` that are clear of its neighbours'.
pub(super) fn middle(grade: Grade) -> Band {
    let (low, high) = match grade {
        Grade::Easy => (0, 260),
        Grade::Medium => (340, 360),
        Grade::Hard => (440, 460),
        Grade::Expert => (580, 620),
        Grade::Extreme => return Band::of(grade),
    };
    Band { low, high }
}

impl Goal {
    pub(super) fn standing(&self, puzzle: &Puzzle) -> Standing {
        let (band, extreme) = (self.demands.band, Band::of(Grade::Extreme));
        // An extreme rating is slow to finish, so it is only done where its value matters.
        let is_any_extreme =
            self.aim == extreme && self.demands == Demands { band: extreme, ..Demands::default() };
        let may_guess = self.demands.max_technique.is_none_or(|most| most >= Technique::Trial);
        let ceiling = match Grade::ALL.iter().find(|&&it| Band::of(it).low > band.high) {
            Some(&above) => above.min(Grade::Expert),
            None if is_any_extreme || !may_guess && band.low < extreme.low => Grade::Expert,
            None => Grade::Extreme,
        };
        match logic::rate_up_to(puzzle, ceiling) {
            Some(rating) => self.standing_of(&rating),
            None if is_any_extreme => {
                Standing::Fit { grade: Grade::Extreme, rating: extreme.low, distance: 0 }
            }
            None => Standing::Unfit { distance: u32::MAX, miss: Miss::Rating, is_too_hard: true },
        }
    }

    fn standing_of(&self, rated: &Rating) -> Standing {
        let (Demands { band, technique, max_technique }, rating) =
            (self.demands, rated.hundredths());
        let Some(miss) = self.demands.miss(rated) else {
            return Standing::Fit {
                grade: rated.grade,
                rating,
                distance: self.aim.distance(rating),
            };
        };
        let too_hard = rated.techniques.iter().filter(|it| max_technique.is_some_and(|m| it.0 > m));
        let unused = technique.filter(|&technique| rated.techniques.get(technique) == 0);
        let hardest = rated.hardest.map_or(0, |hardest| hardest.rank() as u32);
        let steps = too_hard.map(|(_, uses)| uses).sum::<u32>()
            + unused.map_or(0, |it| 1 + (it.rank() as u32).saturating_sub(hardest));
        // Short of a technique, the harder of two puzzles is the likelier to come to need it.
        let is_short = unused.is_some_and(|it| rated.hardest < Some(it));
        let slope = if is_short { TOP.saturating_sub(rating) / GENTLE } else { 0 };
        let distance = band.distance(rating).saturating_add(STEP * steps + slope);
        Standing::Unfit { distance, miss, is_too_hard: rating > band.high }
    }
}
