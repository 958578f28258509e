//! Where in the grid saved rows fail, and with what cages.

use std::collections::BTreeMap;

use super::plot::{Axis, Chart, Series};
use crate::CellSet;

/// How many puzzles have each value of some measure, and how many of those are unique.
#[derive(Clone, Debug, Default)]
pub(super) struct Shares(BTreeMap<u32, (u64, u64)>);

impl Shares {
    pub(super) fn add(&mut self, value: u32, puzzles: u64, unique: u64) {
        let counts = self.0.entry(value).or_default();
        *counts = (counts.0 + puzzles, counts.1 + unique);
    }

    fn merge(&mut self, later: Self) {
        later.0.into_iter().for_each(|(value, (puzzles, unique))| self.add(value, puzzles, unique));
    }

    /// `None` if no row has the measure.
    fn chart(&self, title: &str, measure: &str) -> Option<Chart> {
        let (&first, &last) = self.0.keys().next().zip(self.0.keys().next_back())?;
        let (mut points, mut intervals) = (Vec::new(), Vec::new());
        for (&value, &(puzzles, unique)) in &self.0 {
            let (low, high) = wilson_interval(unique as f64, puzzles as f64);
            points.push((f64::from(value), 100.0 * unique as f64 / puzzles as f64));
            intervals.push((f64::from(value), 100.0 * low, 100.0 * high));
        }
        let x = Axis::linear(measure).spanning(first.into(), last.into());
        let y = Axis::linear("unique, in percent").spanning(0.0, 100.0);
        Some(Chart::lines(title, x, y, &[Series::new("", points).with_intervals(intervals)]))
    }
}

/// The 95% interval of a share, which stays between 0 and 1 even for a few trials.
fn wilson_interval(hits: f64, trials: f64) -> (f64, f64) {
    const Z: f64 = 1.96;
    let centre = hits + Z * Z / 2.0;
    let margin = Z * (hits * (trials - hits) / trials + Z * Z / 4.0).sqrt();
    let whole = trials + Z * Z;
    (((centre - margin) / whole).max(0.0), ((centre + margin) / whole).min(1.0))
}

/// What the page shows of failures, besides their causes.
#[derive(Clone, Debug)]
pub(super) struct Patterns {
    pub(super) by_largest_cage: Shares,
    pub(super) by_cage_count: Shares,
    /// How many failures concern each cell.
    cells: [u64; 81],
    /// The side of the largest grid that has a solution.
    pub(super) side: usize,
}

impl Default for Patterns {
    fn default() -> Self {
        let (by_largest_cage, by_cage_count) = Default::default();
        Self { by_largest_cage, by_cage_count, cells: [0; 81], side: 0 }
    }
}

impl Patterns {
    pub(super) fn add_cells(&mut self, cells: CellSet) {
        for cell in cells.iter() {
            self.cells[cell.index()] += 1;
            self.side = self.side.max(cell.row() + 1).max(cell.column() + 1);
        }
    }

    pub(super) fn merge(&mut self, later: Self) {
        self.by_largest_cage.merge(later.by_largest_cage);
        self.by_cage_count.merge(later.by_cage_count);
        self.cells.iter_mut().zip(later.cells).for_each(|(count, more)| *count += more);
        self.side = self.side.max(later.side);
    }

    pub(super) fn charts(&self) -> impl Iterator<Item = Chart> {
        let rows = self.cells.chunks(9).take(self.side).map(|row| &row[..self.side]);
        let map = self
            .cells
            .iter()
            .any(|&count| count > 0)
            .then(|| Chart::map("How many failures concern each cell", &Vec::from_iter(rows)));
        let by_largest = "Unique puzzles by their largest cage, with 95% intervals";
        let by_count = "Unique puzzles by their number of cages, with 95% intervals";
        let charts = [
            map,
            self.by_largest_cage.chart(by_largest, "cells in the largest cage"),
            self.by_cage_count.chart(by_count, "cages"),
        ];
        charts.into_iter().flatten()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_interval_of_a_share_is_wilsons() {
        let (low, high) = super::wilson_interval(8.0, 10.0);
        assert!((low - 0.490).abs() < 0.001 && (high - 0.943).abs() < 0.001, "{low} {high}");
    }
}
