//! A comparison on disk: writing it, and reading it back as a baseline.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::answer::Attempts;
use super::baseline::{SUMMARY, TIMES};
use super::page::is_plot_name;
use super::results::Results;
use super::stats::median;
use crate::Status;
use crate::jobs::output::{Closed, Guard, Kind, Output, partial};
use crate::report::table::{self, Text};
use crate::support::folder;
const PAGE: &str = "index.html";
const MARKDOWN: &str = "table.md";
const LATEX: &str = "table.tex";
const SWEEP: &str = "sweep.csv";

/// A row of `times.csv`.
#[derive(Default, Serialize)]
struct Row<'a> {
    set: Text<'a>,
    id: Text<'a>,
    line: u64,
    strategy: Text<'a>,
    status: &'a str,
    time_us: String,
    guesses: Option<u64>,
    run_times_us: String,
    puzzle_hash: String,
    given_count: usize,
    cage_count: usize,
    largest_cage: usize,
    filling_bits: String,
}

/// A row of `sweep.csv`.
#[derive(Default, Serialize)]
struct SweepRow<'a> {
    set: Text<'a>,
    strategy: Text<'a>,
    threads: usize,
    puzzles_per_second: f64,
    speed_up: f64,
    speed_up_low: Option<f64>,
    speed_up_high: Option<f64>,
    run_puzzles_per_second: String,
}

/// The folder of a comparison, tried before it starts so that no measurement is lost to a typo.
pub(crate) struct Destination {
    folder: PathBuf,
    guard: Guard,
}

impl Destination {
    /// Makes `folder` if need be, and fails unless `guard` lets a comparison be saved there.
    pub(crate) fn new(folder: &Path, guard: Guard) -> io::Result<Self> {
        fs::create_dir_all(folder).map_err(|error| {
            let message = format!("cannot make the folder {}: {error}", folder.display());
            io::Error::new(error.kind(), message)
        })?;
        let files = [TIMES, SUMMARY, PAGE, MARKDOWN, LATEX].map(|name| folder.join(name));
        for file in files.into_iter().chain(optional_files(folder)?) {
            Output::new(Some(&file), Kind::Comparison, &guard)?;
        }
        Ok(Self { folder: folder.to_owned(), guard })
    }

    /// Saves `results` in place of an earlier run's, or in a partial folder if this run was
    /// cancelled. Returns the folder.
    pub(crate) fn write(mut self, results: &Results) -> io::Result<PathBuf> {
        if self.guard.is_cancelled() {
            let folder = self.folder.canonicalize()?;
            self.folder = partial::create(&folder, |path| fs::create_dir(path))?.0;
        }
        let (mut stale, mut files) = (optional_files(&self.folder)?, Vec::new());
        let mut save = |name: &str, write: &dyn Fn(&mut Output) -> io::Result<()>| {
            let path = self.folder.join(name);
            let mut out = Output::new(Some(&path), Kind::Comparison, &self.guard)?;
            stale.retain(|file| *file != path);
            write(&mut out)?;
            out.close().map(|closed| files.push(closed))
        };
        save(TIMES, &|out| results.write_times(out))?;
        save(SUMMARY, &|out| out.write_all(results.to_json().as_bytes()))?;
        save(PAGE, &|out| out.write_all(results.to_html().as_bytes()))?;
        let (table, sweep) = (results.whole_table(), results.sweep_rows());
        save(MARKDOWN, &|out| out.write_all(table.markdown(2).as_bytes()))?;
        save(LATEX, &|out| out.write_all(table.latex(2).as_bytes()))?;
        if !sweep.is_empty() {
            save(SWEEP, &|out| {
                out.write_all(&[&table::header::<SweepRow>()[..], &sweep].concat())
            })?;
        }
        for (name, chart) in results.plots() {
            save(&name, &|out| out.write_all(chart.svg().as_bytes()))?;
        }
        // No old file goes before all the new ones are on disk.
        files.into_iter().try_for_each(Closed::commit)?;
        stale.into_iter().try_for_each(fs::remove_file)?;
        Ok(self.folder)
    }
}

/// The files in `folder` with names that only some comparisons write.
fn optional_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    folder::files(folder, 1, |name| name == SWEEP || is_plot_name(name))
}

impl Results {
    /// Writes `times.csv`, `summary.json`, `index.html`, the tables for a paper and each plot as an
    /// SVG file in `folder`, which is made if need be. The plots of an earlier run there are removed.
    ///
    /// # Errors
    /// If a file cannot be written, or one of those names holds something else.
    pub fn save(&self, folder: impl AsRef<Path>) -> io::Result<()> {
        Destination::new(folder.as_ref(), Guard::default())?.write(self).map(drop)
    }

    fn sweep_rows(&self) -> Vec<u8> {
        let mut rows = Vec::new();
        for set in &self.sets {
            for (name, times) in set.timed() {
                for point in &times.sweep {
                    let runs = Vec::from_iter(point.runs.iter().map(|rate| format!("{rate:.3}")));
                    rows.extend(table::line(&SweepRow {
                        set: Text(&set.name),
                        strategy: Text(name),
                        threads: point.threads,
                        puzzles_per_second: point.puzzles_per_second,
                        speed_up: point.speed_up.value,
                        speed_up_low: point.speed_up.low,
                        speed_up_high: point.speed_up.high,
                        run_puzzles_per_second: runs.join(" "),
                    }));
                }
            }
        }
        rows
    }

    fn write_times(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&table::header::<Row>())?;
        let cap = self.setting.timeout_us.unwrap_or(f64::INFINITY);
        for set in &self.sets {
            for (index, (id, line, hash, structure)) in set.keys.iter().enumerate() {
                for standing in &set.strategies {
                    let mut row = Row {
                        set: Text(&set.name),
                        id: Text(id),
                        line: *line,
                        strategy: Text(&standing.name),
                        puzzle_hash: format!("{hash:016x}"),
                        given_count: structure.given_count,
                        cage_count: structure.cage_count,
                        largest_cage: structure.largest_cage,
                        filling_bits: format!("{:.2}", structure.filling_bits),
                        ..Row::default()
                    };
                    match standing.faults.first() {
                        Some(fault) => row.status = fault.kind.name(),
                        None => row.set_attempts(&standing.attempts[index], cap),
                    }
                    out.write_all(&table::line(&row))?;
                }
            }
        }
        Ok(())
    }
}

impl Row<'_> {
    fn set_attempts(&mut self, attempts: &Attempts, cap: f64) {
        let time = median(&attempts.times);
        let runs: Vec<String> = attempts.times.iter().map(|time| format!("{time:.3}")).collect();
        self.status = attempts.verdict.filter(|_| time < cap).unwrap_or(Status::Timeout).name();
        self.guesses = attempts.guesses;
        (self.time_us, self.run_times_us) = (format!("{time:.3}"), runs.join(" "));
    }
}
