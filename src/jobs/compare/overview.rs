//! What holds across sets, and which features of a puzzle go with its time.

use super::page::estimates;
use super::results::Results;
use super::stats::mean;
use super::tables;
use crate::report::Structure;
use crate::report::plot::{Axis, Chart, Table};
use crate::support::sort;

/// Fewer puzzles than this say nothing of a correlation.
const FEWEST: usize = 10;

type Feature = (&'static str, fn(&Structure) -> f64);

const FEATURES: [Feature; 4] = [
    ("given_count", |it| it.given_count as f64),
    ("cage_count", |it| it.cage_count as f64),
    ("largest_cage", |it| it.largest_cage as f64),
    ("filling_bits", |it| it.filling_bits),
];

impl Results {
    fn entrants(&self) -> impl Iterator<Item = &str> {
        self.sets.iter().take(1).flat_map(|set| &set.strategies).map(|it| &*it.name)
    }

    /// Each entrant's mean on each set, if there are several.
    pub(crate) fn across_sets(&self) -> Option<Table> {
        let mut table = Table::new(["mean time"].into_iter().chain(self.entrants()));
        for set in &self.sets {
            let mean = |name| set.times_of(name).map_or("-".into(), |it| tables::mean(&it.sample));
            table.row([set.name.clone()].into_iter().chain(self.entrants().map(mean)));
        }
        (self.sets.len() > 1).then_some(table)
    }

    pub(super) fn chart_across_sets(&self) -> Option<Chart> {
        let series = self.entrants().map(|name| {
            let sets = (0..).map(f64::from).zip(&self.sets);
            let means =
                sets.filter_map(|(x, set)| Some((x, set.times_of(name)?.sample.estimate())));
            estimates(name, means.collect())
        });
        let by = self.options.get("by").and_then(|column| column.as_str());
        let label = by.map_or("set".to_owned(), |column| format!("set, by {column}"));
        let x = Axis::named(&label, self.sets.iter().map(|set| set.short_name.clone()));
        let has_timeouts =
            self.sets.iter().flat_map(|set| set.timed()).any(|it| it.1.timed_out > 0);
        let y = match self.setting.timeout_us.filter(|_| has_timeouts) {
            Some(cap) => Axis::micros("mean time").marked(cap, "timeout"),
            None => Axis::micros("mean time"),
        };
        (self.sets.len() > 1).then(|| {
            Chart::lines("Mean time by set, with 95% intervals", x, y, &Vec::from_iter(series))
        })
    }

    /// Spearman's correlation of each feature with each entrant's times, over all sets.
    pub(super) fn predictors(&self) -> Option<Table> {
        let mut table =
            Table::new(["strategy"].into_iter().chain(FEATURES.map(|it| it.0)).chain(["best"]));
        for name in self.entrants() {
            let timed = self.sets.iter().filter_map(|set| Some((set, set.times_of(name)?)));
            let pairs = timed.flat_map(|(set, times)| set.keys.iter().zip(&times.sample.times));
            let (structures, times): (Vec<Structure>, Vec<f64>) =
                pairs.map(|(key, &t)| (key.3, t)).unzip();
            let rhos = FEATURES.map(|(feature, of)| {
                (feature, correlation(&Vec::from_iter(structures.iter().map(of)), &times))
            });
            let known = rhos.iter().filter_map(|&(feature, rho)| Some((feature, rho?.abs())));
            // Under two standard errors, it may well be chance.
            let clear = known.filter(|it| it.1 > 2.0 / (times.len() as f64).sqrt());
            let best = clear.max_by(|a, b| a.1.total_cmp(&b.1)).map_or("none", |it| it.0);
            let cells = rhos.map(|(_, rho)| rho.map_or("-".into(), |rho| format!("{rho:+.2}")));
            table.row([name.to_owned()].into_iter().chain(cells).chain([best.to_owned()]));
        }
        (self.sets.iter().map(|set| set.puzzles).sum::<usize>() >= FEWEST).then_some(table)
    }
}

/// `None` if either does not vary.
fn correlation(a: &[f64], b: &[f64]) -> Option<f64> {
    let [a, b] = [a, b].map(|values| {
        let mut sorted = values.to_vec();
        sort::by(&mut sorted, f64::total_cmp);
        // Ties share the middle of their ranks.
        let rank = |v: &f64| sorted.partition_point(|x| x < v) + sorted.partition_point(|x| x <= v);
        Vec::from_iter(values.iter().map(|value| rank(value) as f64 - values.len() as f64))
    });
    let product = |a: &[f64], b: &[f64]| mean(&Vec::from_iter(a.iter().zip(b).map(|(x, y)| x * y)));
    Some(product(&a, &b) / (product(&a, &a) * product(&b, &b)).sqrt()).filter(|rho| rho.is_finite())
}

#[cfg(test)]
mod tests {
    use super::correlation;

    #[test]
    fn a_correlation_goes_by_ranks() {
        assert_eq!(correlation(&[1.0, 2.0, 3.0], &[900.0, 5.0, 4.0]), Some(-1.0));
        assert_eq!(correlation(&[1.0, 2.0, 3.0], &[1.0, 3.0, 2.0]), Some(0.5));
        assert_eq!(correlation(&[1.0, 1.0, 1.0], &[1.0, 3.0, 2.0]), None);
    }
}
