//! The rows of reports, grouped by one column.

use std::collections::BTreeMap;

use crate::logic::Grade;
use crate::plot::Table;
use crate::text::{grouped, printable};

/// The rows that share a value.
#[derive(Clone, Debug, Default)]
pub(super) struct Group {
    pub(super) rows: u64,
    pub(super) unique: u64,
    pub(super) grades: [u64; Grade::ALL.len()],
    /// How often each rating occurs, in hundredths.
    pub(super) ratings: BTreeMap<u32, u64>,
}

impl Group {
    pub(super) fn merge(&mut self, later: Self) {
        (self.rows, self.unique) = (self.rows + later.rows, self.unique + later.unique);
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

/// A row for each group, by rising median rating.
pub(super) fn table(column: &str, groups: &BTreeMap<String, Group>) -> Table {
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_cached_key(|(_, group)| group.rating_at(50));
    let header = [column, "puzzles", "unique", "p10", "median", "p90", "above the last"];
    let mut table = Table::new(header.into_iter().chain(Grade::ALL.iter().map(|it| it.name())));
    for (place, (name, group)) in groups.iter().enumerate() {
        let mut row = vec![if name.is_empty() { "(none)".into() } else { printable(name, 40) }];
        row.extend([group.rows, group.unique].map(|count| grouped(count as f64)));
        let rating = |hundredths| format!("{:.2}", f64::from(hundredths) / 100.0);
        row.extend([10, 50, 90].map(|percent| group.rating_at(percent).map_or("-".into(), rating)));
        let beats = place.checked_sub(1).and_then(|last| group.beats(groups[last].1));
        row.push(beats.map_or("-".into(), |percent| format!("{percent:.0}%")));
        table.row(row.into_iter().chain(group.grades.map(|count| grouped(count as f64))));
    }
    table
}
