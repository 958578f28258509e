//! The results in words and tables, for the terminal and for the page.

use std::fmt;

use serde_json::Value;

use super::results::{Change, Results, SetResults, Standing};
use super::setting::{Machine, Setting};
use super::stats::Sample;
use crate::report::plot::Table;
use crate::support::text::{counted, duration, figures, with_commas};

const MAIN_COLUMNS: [&str; 10] = [
    "strategy",
    "solved",
    "timed out",
    "mean",
    "median",
    "p99",
    "worst",
    "guesses",
    "ratio",
    "95% CI",
];

/// A part of a set's report.
pub(super) enum Block {
    Table(Table),
    Note(String),
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.sets.len()).try_for_each(|index| f.write_str(&self.section(index)))?;
        self.across_sets().map_or(Ok(()), |table| write!(f, "\n{table}"))
    }
}

impl Results {
    /// What the latest set adds to the printed results.
    pub(crate) fn latest_section(&self) -> String {
        self.sets.len().checked_sub(1).map(|index| self.section(index)).unwrap_or_default()
    }

    fn section(&self, index: usize) -> String {
        let set = &self.sets[index];
        let preface = self.preface().into_iter().filter(|_| index == 0);
        let mut text: String = preface.map(|line| line + "\n").collect();
        text += &format!("\n{}: {}\n", set.name, set.extent());
        for (place, block) in set.blocks().iter().enumerate() {
            text += &match block {
                Block::Table(table) if place > 0 => format!("\n{table}"),
                Block::Table(table) => table.to_string(),
                Block::Note(note) => format!("{note}\n"),
            };
        }
        text
    }

    /// The main tables of all the sets as one, for a paper.
    pub(super) fn whole_table(&self) -> Table {
        let mut table = Table::new(["set"].into_iter().chain(MAIN_COLUMNS));
        for set in &self.sets {
            for standing in &set.strategies {
                table.row([set.name.clone()].into_iter().chain(main_row(standing)));
            }
        }
        table
    }

    /// The options in a sentence, without those that are not set.
    pub(super) fn options_text(&self) -> String {
        let is_set =
            |value: &Value| !value.is_null() && value.as_array().is_none_or(|it| !it.is_empty());
        let set = self.options.iter().filter(|(_, value)| is_set(value));
        format!(
            "Options: {}.",
            Vec::from_iter(set.map(|(name, value)| format!("{name} {value}"))).join("; ")
        )
    }

    /// What was measured on, now and in the baseline.
    pub(super) fn preface(&self) -> Vec<String> {
        let mut lines = vec![self.setting.to_string()];
        if let Some(then) = &self.baseline {
            lines.push(format!("Baseline: {then}"));
            if (&then.machine, then.threads) != (&self.setting.machine, self.setting.threads) {
                lines.push("The machine or the threads differ, which moves the ratios too.".into());
            }
        }
        lines
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Machine { cpu, cores, os, backend } = &self.machine;
        let (cores, threads) =
            (counted(*cores as u64, "core"), counted(self.threads as u64, "thread"));
        let timeout = self.timeout_us.map_or("none".to_owned(), duration);
        write!(f, "killer-batch {} ({backend}) on {cpu}, {cores}, {os}; ", self.version)?;
        write!(f, "{threads}, timeout {timeout}")
    }
}

impl SetResults {
    pub(super) fn extent(&self) -> String {
        format!("{}, {}", counted(self.puzzles as u64, "puzzle"), counted(self.runs as u64, "run"))
    }

    pub(super) fn blocks(&self) -> Vec<Block> {
        let mut blocks = vec![Block::Table(self.main_table())];
        blocks.extend(self.notes().into_iter().map(Block::Note));
        let more = [self.peer_table(), self.baseline_table(), self.sweep_table()];
        blocks.extend(more.into_iter().flatten().map(Block::Table));
        blocks.extend(self.gates.iter().map(|verdict| Block::Note(verdict.to_string())));
        blocks
    }

    fn main_table(&self) -> Table {
        let mut table = Table::new(MAIN_COLUMNS);
        for standing in &self.strategies {
            table.row(main_row(standing));
        }
        table
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.timed().any(|(_, times)| times.timed_out > 0) {
            notes.push(
                "A timeout counts as the limit: > marks a lower bound, < an upper one, ~ neither."
                    .into(),
            );
        }
        if self.undecided > 0 {
            notes.push(format!(
                "No solver gave a verdict on {}.",
                counted(self.undecided as u64, "puzzle")
            ));
        }
        if self.invalid > 0 {
            notes.push(format!("Left out: {}.", counted(self.invalid, "invalid row")));
        }
        notes
    }

    fn peer_table(&self) -> Option<Table> {
        let header = ["peer", "pipe, for a puzzle", "CPU time, for a run", "peak memory"];
        let rows = self.timed().filter_map(|(name, times)| {
            let cpu = times.usage.map_or("-".into(), |usage| duration(usage.cpu_us));
            let megabytes = times.usage.map(|usage| figures(usage.peak_memory_bytes as f64 / 1e6));
            let memory = megabytes.map_or("-".into(), |megabytes| megabytes + " MB");
            Some([name.to_owned(), duration(times.pipe_us?), cpu, memory])
        });
        table_if_any(header, rows)
    }

    fn baseline_table(&self) -> Option<Table> {
        let header =
            ["against the baseline", "puzzles", "mean then", "mean now", "ratio", "95% CI"];
        let rows = self.timed().filter_map(|(name, times)| {
            let Change { puzzles, ratio, now, then } = times.baseline.as_ref()?;
            let (puzzles, then, now) = (with_commas(*puzzles as f64), mean(then), mean(now));
            Some([name.to_owned(), puzzles, then, now, ratio.to_string(), ratio.interval()])
        });
        table_if_any(header, rows)
    }

    fn sweep_table(&self) -> Option<Table> {
        let rows = self.timed().flat_map(|(name, times)| {
            times.sweep.iter().map(move |point| {
                let (threads, rate) =
                    (point.threads.to_string(), figures(point.puzzles_per_second));
                let is_base = point.threads == times.sweep[0].threads;
                let interval = if is_base { String::new() } else { point.speed_up.interval() };
                [name.to_owned(), threads, rate, figures(point.speed_up.value), interval]
            })
        });
        table_if_any(["scaling", "threads", "puzzles a second", "speed-up", "95% CI"], rows)
    }
}

fn main_row(Standing { name, times, faults, .. }: &Standing) -> Vec<String> {
    let Some(times) = times else {
        return vec![name.clone(), faults.first().map_or("not run", |it| it.kind.name()).into()];
    };
    let time = |micros: f64| at_least(micros >= times.sample.cap, duration(micros));
    let guesses = |guesses| at_least(times.timed_out > 0, figures(guesses));
    vec![
        name.clone(),
        with_commas(times.solved as f64),
        with_commas(times.timed_out as f64),
        mean(&times.sample),
        time(times.median_us),
        time(times.p99_us),
        time(times.worst_us),
        times.mean_guesses.map_or("-".to_owned(), guesses),
        times.ratio.to_string(),
        times.ratio.interval(),
    ]
}

fn table_if_any<const N: usize>(
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Option<Table> {
    let mut table = None;
    for row in rows {
        table.get_or_insert_with(|| Table::new(header)).row(row);
    }
    table
}

pub(super) fn mean(sample: &Sample) -> String {
    at_least(sample.timeouts() > 0, duration(sample.mean()))
}

fn at_least(is_bound: bool, text: String) -> String {
    if is_bound { format!(">{text}") } else { text }
}
