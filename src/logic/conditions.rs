//! What may be asked of a puzzle's difficulty, by those who pick, gate or make puzzles.

use std::str::FromStr;

use super::{Grade, Rating, Technique};
use crate::support::text::or;

/// The ratings from one to another, both included, in hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Band {
    pub(crate) low: u32,
    pub(crate) high: u32,
}

impl Band {
    pub(crate) const ALL: Self = Self { low: 0, high: u32::MAX };

    pub(crate) fn of(grade: Grade) -> Self {
        let start = |place: usize| Some((100.0 * Grade::STARTS.get(place)?) as u32);
        let high = start(grade as usize + 1).map_or(u32::MAX, |next| next - 1);
        Self { low: start(grade as usize).unwrap_or(0), high }
    }

    /// The ratings that are in both, if there are any.
    pub(crate) fn within(self, other: Self) -> Option<Self> {
        let (low, high) = (self.low.max(other.low), self.high.min(other.high));
        (low <= high).then_some(Self { low, high })
    }

    /// How far `rating` is outside it.
    pub(crate) fn distance(self, rating: u32) -> u32 {
        rating.abs_diff(rating.clamp(self.low, self.high))
    }
}

impl Default for Band {
    fn default() -> Self {
        Self::ALL
    }
}

impl FromStr for Band {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // The margin keeps 4.1, which is a little under 410 hundredths in binary, at 410.
        let end = |text: &str, open, round: fn(f64) -> f64| match text.trim() {
            "" => Some(open),
            text => text.parse().ok().filter(|&end: &f64| end >= 0.0).map(|e| round(e) as u32),
        };
        let band = text.split_once('-').and_then(|(low, high)| {
            let low = end(low, 0, |low| (100.0 * low - 1e-6).ceil())?;
            let high = end(high, u32::MAX, |high| (100.0 * high + 1e-6).floor())?;
            Self { low, high }.within(Self::ALL)
        });
        band.ok_or("give the lower rating and then the higher, as 3.2-4.5, or leave one out, as 5-")
    }
}

/// Conditions on a rating. The default asks for nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Conditions {
    /// Any of these; any at all if there are none.
    pub(crate) grades: Vec<Grade>,
    pub(crate) demands: Demands,
}

/// The conditions other than the grade.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Demands {
    pub(crate) band: Band,
    /// It must be used.
    pub(crate) technique: Option<Technique>,
    /// Nothing harder may be.
    pub(crate) max_technique: Option<Technique>,
}

/// A condition that is not met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Miss {
    Grade,
    Rating,
    Technique,
    MaxTechnique,
}

impl Demands {
    pub(crate) fn miss(&self, rating: &Rating) -> Option<Miss> {
        if self.band.distance(rating.hundredths()) > 0 {
            Some(Miss::Rating)
        } else if self.max_technique.is_some_and(|most| rating.hardest > Some(most)) {
            Some(Miss::MaxTechnique)
        } else {
            self.technique.filter(|&it| rating.techniques.get(it) == 0).map(|_| Miss::Technique)
        }
    }
}

impl Conditions {
    /// Whether a puzzle must be rated to be held to them.
    pub(crate) fn need_rating(&self) -> bool {
        *self != Self::default()
    }

    /// The grades that a puzzle may have, easiest first.
    pub(crate) fn possible_grades(&self) -> Vec<Grade> {
        let is_possible = |grade: &Grade| {
            (self.grades.is_empty() || self.grades.contains(grade))
                && Band::of(*grade).within(self.demands.band).is_some()
        };
        Grade::ALL.iter().copied().filter(is_possible).collect()
    }

    /// The first that `rating` does not meet.
    pub(crate) fn miss(&self, rating: &Rating) -> Option<Miss> {
        let has_grade = self.grades.is_empty() || self.grades.contains(&rating.grade);
        if has_grade { self.demands.miss(rating) } else { Some(Miss::Grade) }
    }

    /// What is true of the puzzles that `miss`, as in `not easy or hard`.
    pub(crate) fn describe(&self, miss: Miss) -> String {
        let Demands { band: Band { low, high }, technique, max_technique } = self.demands;
        let name = |technique: Option<Technique>| technique.map_or("", Technique::name);
        let [from, to] = [low, high].map(|end| f64::from(end) / 100.0);
        match miss {
            Miss::Grade => format!("not {}", or(&self.grades)),
            Miss::Rating if high == u32::MAX => format!("rated under {from}"),
            Miss::Rating => format!("not rated from {from} to {to}"),
            Miss::Technique => format!("solved without {}", name(technique)),
            Miss::MaxTechnique if max_technique == Some(Technique::LAST_WITHOUT_GUESSING) => {
                "in need of guessing".to_owned()
            }
            Miss::MaxTechnique => format!("in need of more than {}", name(max_technique)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_band_includes_its_ends() {
        let ends = |text: &str| text.parse().ok().map(|Band { low, high }| (low, high));
        assert_eq!(ends("4.1-4.35"), Some((410, 435)));
        assert_eq!([ends("5-"), ends("-2")], [Some((500, u32::MAX)), Some((0, 200))]);
        assert_eq!(["4", "5-4", "a-b", "nan-4"].map(ends), [None; 4]);
        assert_eq!(Band::of(Grade::Medium), Band { low: 300, high: 399 });
    }
}
