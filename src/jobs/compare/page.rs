//! The results as one HTML page.

use super::results::{Results, SetResults, Times};
use super::stats::Estimate;
use super::tables::Block;
use crate::report::plot::{Axis, Chart, Page, Series};
use crate::support::sort;

impl Results {
    pub(super) fn to_html(&self) -> String {
        let mut page = Page::new("Solver comparison");
        for line in self.preface() {
            page.text(&line);
        }
        page.text(&self.options_text());
        for warning in &self.warnings {
            page.text(&format!("Warning: {warning}."));
        }
        if self.interrupted {
            page.text("The comparison was interrupted; this is what every solver had finished.");
        }
        if let Some((table, chart)) = self.across_sets().zip(self.chart_across_sets()) {
            page.heading("Across the sets").table(&table).chart(&chart);
        }
        if let Some(table) = self.predictors() {
            let about = "Spearman's rank correlation of each feature with the time, over all the \
                         puzzles: near +1 or -1 it predicts the time, and near 0 it does not.";
            page.heading("What predicts time").text(about).table(&table);
        }
        for set in &self.sets {
            page.heading(&set.name).text(&set.extent());
            for block in set.blocks() {
                match block {
                    Block::Table(table) => page.table(&table),
                    Block::Note(note) => page.text(&note),
                };
            }
            for fault in set.faults(SetResults::FAULTS_SHOWN) {
                page.text(&fault);
            }
            for (_, chart) in set.charts() {
                page.chart(&chart);
            }
        }
        page.finish()
    }

    /// Each chart, with the name of its file.
    pub(super) fn plots(&self) -> Vec<(String, Chart)> {
        let mut plots = Vec::from_iter(self.chart_across_sets().map(|it| ("sets.svg".into(), it)));
        let width = self.sets.len().to_string().len();
        for (number, set) in (1..).zip(&self.sets) {
            let named = |(kind, chart)| (format!("set-{number:0width$}-{kind}.svg"), chart);
            plots.extend(set.charts().into_iter().map(named));
        }
        plots
    }
}

/// Whether [`Results::plots`] can give a plot this name.
pub(super) fn is_plot_name(name: &str) -> bool {
    let parts = name.strip_prefix("set-").and_then(|it| it.strip_suffix(".svg")?.split_once('-'));
    let kinds = ["cactus", "distribution", "scatter", "scaling"];
    name == "sets.svg"
        || parts.is_some_and(|(set, kind)| set.parse::<u32>().is_ok() && kinds.contains(&kind))
}

/// A point at each x, with its interval.
pub(super) fn estimates(name: &str, points: Vec<(f64, Estimate)>) -> Series {
    let intervals = points.iter().filter_map(|&(x, y)| Some((x, y.low?, y.high?))).collect();
    Series::new(name, points.iter().map(|&(x, y)| (x, y.value)).collect()).with_intervals(intervals)
}

impl SetResults {
    fn charts(&self) -> Vec<(&'static str, Chart)> {
        let Some((name, reference)) =
            self.reference.as_ref().and_then(|n| Some((n, self.times_of(n)?)))
        else {
            return Vec::new();
        };
        let mut charts = vec![("cactus", self.cactus()), ("distribution", self.distribution())];
        if self.timed().count() > 1 {
            charts.push(("scatter", self.scatter(name, reference)));
        }
        if self.timed().any(|(_, times)| !times.sweep.is_empty()) {
            charts.push(("scaling", self.scaling()));
        }
        charts
    }

    fn cactus(&self) -> Chart {
        let series = self.series(|_, Times { sample, .. }| {
            let mut times = sample.times.clone();
            times.retain(|&time| time < sample.cap);
            sort::by(&mut times, f64::total_cmp);
            (1..).map(f64::from).zip(times).collect()
        });
        let (x, y) = (Axis::linear("puzzles solved"), self.time_axis("time allowed for each"));
        Chart::lines("Cactus plot: lower and longer is better", x, y, &series)
    }

    fn distribution(&self) -> Chart {
        let series = self.series(|_, times| times.sample.times.iter().map(|&t| (t, 1.0)).collect());
        Chart::histogram("Time distribution", self.time_axis("time for a puzzle"), &series)
    }

    fn scatter(&self, reference: &str, its_times: &Times) -> Chart {
        let series = self.series(|name, times| {
            let pairs =
                its_times.sample.times.iter().copied().zip(times.sample.times.iter().copied());
            pairs.filter(|_| name != reference).collect()
        });
        let (x, y) =
            (Axis::micros(&format!("time for {reference}")), self.time_axis("time for the other"));
        Chart::scatter(
            &format!("Each puzzle against {reference}: above the diagonal is slower"),
            x,
            y,
            &series,
        )
    }

    fn scaling(&self) -> Chart {
        let series = self.strategies.iter().map(|standing| {
            let sweep = standing.times.iter().flat_map(|times| &times.sweep);
            estimates(&standing.name, sweep.map(|it| (it.threads as f64, it.speed_up)).collect())
        });
        let (x, y) = (Axis::linear("threads"), Axis::linear("speed-up"));
        Chart::lines("Scaling, with 95% intervals", x, y, &Vec::from_iter(series))
    }

    /// A series for every entrant, so that each has one colour throughout.
    fn series(&self, points: impl Fn(&str, &Times) -> Vec<(f64, f64)>) -> Vec<Series> {
        let series = self.strategies.iter().map(|standing| {
            let points = standing.times.as_ref().map(|times| points(&standing.name, times));
            Series::new(&standing.name, points.unwrap_or_default())
        });
        series.collect()
    }

    /// An axis that shows the timeout, if anyone reached it.
    fn time_axis(&self, label: &str) -> Axis {
        match self.timed().find(|(_, times)| times.timed_out > 0) {
            Some((_, times)) => Axis::micros(label).marked(times.sample.cap, "timeout"),
            None => Axis::micros(label),
        }
    }
}
