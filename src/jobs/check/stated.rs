//! The grade and the rating that a pack states for a puzzle.

use super::{Finding, Problem};
use crate::format::Record;
use crate::logic::{Grade, Rating};
use crate::support::text::{and, excerpt};

/// One of the two at least.
pub(super) struct StatedRating {
    grade: Option<String>,
    rating: Option<String>,
}

impl StatedRating {
    /// The columns `grade` and `rating`. `filter --rate` puts `rated_` before a name that the input
    /// has in use, and `generate` states a grade as the label.
    pub(super) fn of(record: &Record) -> Option<Self> {
        let column = |name: &str| {
            let text = record.column(&format!("rated_{name}")).or_else(|| record.column(name))?;
            Some(text.trim().to_owned()).filter(|text| !text.is_empty())
        };
        let (grade, rating) = (column("grade"), column("rating"));
        if grade.is_some() || rating.is_some() {
            return Some(Self { grade, rating });
        }
        let grade = record.label.parse::<Grade>().ok()?;
        Some(Self { grade: Some(grade.to_string()), rating })
    }

    /// What of it is not as `today`, if anything.
    pub(super) fn staleness(self, today: &Rating) -> Option<Finding> {
        let hundredths = |text: &str| text.parse().ok().map(|value: f64| (value * 100.0).round());
        let grade = self.grade.filter(|text| text.parse().ok() != Some(today.grade));
        let rating = self.rating.filter(|text| hundredths(text) != Some(today.hundredths().into()));
        let stale = [("grade", grade), ("rating", rating)].into_iter();
        let stale =
            stale.filter_map(|(name, text)| Some(format!("the {name} {}", excerpt(&text?))));
        let stale = Some(and(stale)).filter(|list| !list.is_empty())?;
        let message =
            format!("it states {stale}, but is {}, rated {:.2}", today.grade, today.value);
        Some(Finding::new(Problem::StaleRating, message))
    }
}
