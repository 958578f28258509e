//! The page of plots for saved reports.

use super::SavedReports;
use super::failures::percent;
use super::histogram::Histogram;
use super::plot::{Axis, Chart, Page, Series, Table};
use crate::support::sort;
use crate::support::text::{counted, duration, printable, with_commas};

/// The most reports that the page names.
const NAMED_REPORTS: usize = 8;

impl SavedReports {
    /// A self-contained HTML page with the summary and its plots.
    pub fn to_html(&self) -> String {
        let summary = &self.summary;
        let mut page = Page::new("Report summary");
        page.text(&format!("{}. From {}.", summary.headline(), self.names()));
        for fault in self.flaws().into_iter().chain(summary.faults()) {
            page.text(&format!("Note: {fault}."));
        }
        page.heading("Verdicts").chart(&Chart::bars("Puzzles by status", &summary.status_counts()));
        if summary.failures() > 0 {
            self.add_failures(&mut page);
        }
        for (place, table) in self.groups().iter().enumerate() {
            if place == 0 {
                page.heading("By group");
            }
            page.table(table);
        }
        if summary.has_grades() {
            self.add_difficulty(&mut page);
        }
        if summary.times.count() > 0 {
            self.add_effort(&mut page);
        }
        page.finish()
    }

    fn names(&self) -> String {
        let named = self.paths.iter().take(NAMED_REPORTS).map(|path| path.to_string_lossy());
        let names = named.collect::<Vec<_>>().join(", ");
        match self.paths.len().saturating_sub(NAMED_REPORTS) {
            0 => names,
            more => format!("{names} and {}", counted(more as u64, "more report")),
        }
    }

    fn add_failures(&self, page: &mut Page) {
        page.heading("Why puzzles fail");
        let causes = self.summary.causes.ranked();
        for &(cause, count) in &causes {
            let (share, count) =
                (percent(count, self.summary.failures()), with_commas(count as f64));
            let (meaning, advice) = (cause.meaning(), cause.advice());
            page.text(&format!("{cause}, {count} ({share}): {meaning}. To cure it, {advice}."));
        }
        if !causes.is_empty() {
            let bars = Vec::from_iter(causes.iter().map(|&(cause, n)| (cause.name(), n as f64)));
            page.chart(&Chart::bars("Failures by cause", &bars));
        }
        for chart in self.patterns.charts() {
            page.chart(&chart);
        }
    }

    fn add_difficulty(&self, page: &mut Page) {
        let ratings = self.ratings.iter().map(|(&r, &count)| (f64::from(r) / 1e2, count as f64));
        let ratings = [Series::new("puzzles", ratings.collect())];
        let mut hardest: Vec<_> = self.hardest.iter().map(|(name, &n)| (name, n as f64)).collect();
        sort::by(&mut hardest, |a, b| b.1.total_cmp(&a.1));
        page.heading("Difficulty for a person")
            .chart(&Chart::bars("Puzzles by grade", &self.summary.grade_counts()))
            .chart(&Chart::histogram("Ratings", Axis::linear("rating"), &ratings))
            .chart(&Chart::bars("Puzzles by hardest technique", &hardest));
    }

    fn add_effort(&self, page: &mut Page) {
        let summary = &self.summary;
        let effort = summary.effort();
        let names = effort[0].1.iter().map(|(name, _)| *name);
        let mut spreads = Table::new([""].into_iter().chain(names));
        for (measure, spread) in &effort {
            spreads.row([*measure].into_iter().chain(spread.iter().map(|(_, value)| &**value)));
        }
        let series = |histogram: &Histogram, unit: f64| {
            let points = histogram.values().map(|(value, n)| (value as f64 / unit, n as f64));
            [Series::new("puzzles", points.collect())]
        };
        let (times, guesses) = (series(&summary.times, 1e3), series(&summary.guesses, 1.0));
        page.heading("Effort for the solver")
            .table(&spreads)
            .chart(&Chart::histogram("Solving times", Axis::micros("time"), &times))
            .chart(&Chart::histogram("Guesses", Axis::log("guesses"), &guesses));

        let mut slowest = Table::new(["id", "file", "line", "time"]);
        for row in &summary.slowest {
            let time = duration(row.nanos as f64 / 1e3);
            slowest.row([printable(&row.id, 80), row.file.clone(), row.line.to_string(), time]);
        }
        page.heading("Slowest puzzles").table(&slowest);
    }
}
