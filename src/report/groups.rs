//! The rows of reports, grouped by one column.

use std::collections::BTreeMap;

use super::failures::{Causes, percent};
use super::plot::Table;
use crate::logic::Grade;
use crate::support::sort;
use crate::support::text::{printable, with_commas};

/// The rows that share a value.
#[derive(Clone, Debug, Default)]
pub(super) struct Group {
    pub(super) rows: u64,
    pub(super) unique: u64,
    pub(super) causes: Causes,
    pub(super) grades: [u64; Grade::ALL.len()],
    /// How often each rating occurs, in hundredths.
    pub(super) ratings: BTreeMap<u32, u64>,
}

impl Group {
    pub(super) fn merge(&mut self, later: Self) {
        (self.rows, self.unique) = (self.rows + later.rows, self.unique + later.unique);
        self.causes.merge(&later.causes);
        self.grades.iter_mut().zip(later.grades).for_each(|(count, more)| *count += more);
        later.ratings.into_iter().for_each(|(at, n)| *self.ratings.entry(at).or_default() += n);
    }

    fn rating_at(&self, percent: u64) -> Option<u32> {
        let (due, mut seen) = (self.ratings.values().sum::<u64>() * percent, 0);
        let mut ratings = self.ratings.iter();
        ratings.find_map(|(&rating, count)| {
            seen += 100 * count;
            (seen >= due).then_some(rating)
        })
    }

    /// How often one of its puzzles is rated above one of `other`, in percent; a tie counts half.
    fn beats(&self, other: &Self) -> Option<f64> {
        let (mut wins, mut pairs) = (0.0, 0.0);
        for (ours, &count) in &self.ratings {
            for (theirs, &times) in &other.ratings {
                let weight = count as f64 * times as f64;
                wins += weight * f64::from(ours.cmp(theirs) as i8 + 1);
                pairs += weight;
            }
        }
        (pairs > 0.0).then(|| 50.0 * wins / pairs)
    }
}

/// The longest name of a group that leaves each table within 80 columns.
const LONGEST_NAME: usize = 20;

/// Tables with a row for each group, by rising median rating and then by name: of the verdicts,
/// unless all are unique and rated, and of the ratings and the grades, if there are any.
pub(super) fn tables(column: &str, groups: &BTreeMap<String, Group>) -> Vec<Table> {
    let mut groups = Vec::from_iter(groups);
    let number = |name: &str| name.trim().parse().unwrap_or(f64::INFINITY);
    sort::by(&mut groups, |a, b| number(a.0).total_cmp(&number(b.0)));
    groups.sort_by_cached_key(|(_, group)| group.rating_at(50));

    let column = &*printable(column, LONGEST_NAME);
    let mut verdicts = Table::new([column, "puzzles", "unique", "share", "commonest cause"]);
    let mut ratings =
        Table::new([column, "puzzles", "unique", "p10", "median", "p90", "above the last"]);
    let mut grades = Table::new([column].into_iter().chain(Grade::ALL.iter().map(|it| it.name())));
    for (place, (name, group)) in groups.iter().enumerate() {
        let name = if name.is_empty() { "(none)".into() } else { printable(name, LONGEST_NAME) };
        let start =
            [name.clone(), with_commas(group.rows as f64), with_commas(group.unique as f64)];
        let cause = group.causes.ranked().first().map_or("-".into(), |it| it.0.to_string());
        verdicts.row(start.clone().into_iter().chain([percent(group.unique, group.rows), cause]));

        let rating = |hundredths| format!("{:.2}", f64::from(hundredths) / 100.0);
        let spread =
            [10, 50, 90].map(|percent| group.rating_at(percent).map_or("-".into(), rating));
        let beats = place.checked_sub(1).and_then(|last| group.beats(groups[last].1));
        let beats = beats.map_or("-".into(), |percent| format!("{percent:.0}%"));
        ratings.row(start.into_iter().chain(spread).chain([beats]));
        grades.row([name].into_iter().chain(group.grades.map(|count| with_commas(count as f64))));
    }
    let has_ratings = groups.iter().any(|(_, group)| !group.ratings.is_empty());
    let has_failures = groups.iter().any(|(_, group)| group.unique < group.rows);
    match (has_ratings, has_failures) {
        (false, _) => vec![verdicts],
        (true, false) => vec![ratings, grades],
        (true, true) => vec![ratings, grades, verdicts],
    }
}
