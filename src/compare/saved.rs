//! A comparison on disk: writing it, and reading it back as a baseline.

use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::race::Attempts;
use super::results::{Results, Setting};
use super::stats::{Sample, median};
use super::{CompareError, PuzzleSet};
use crate::Status;
use crate::output::Output;
use crate::report::table::{self, Text};

/// Raised when a saved comparison would be misread by an earlier release.
pub(super) const FORMAT_VERSION: u32 = 1;

const TIMES: &str = "times.csv";
const SUMMARY: &str = "summary.json";
const PAGE: &str = "index.html";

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

/// The files of a comparison, opened before it starts so that no measurement is lost to a typo.
pub(crate) struct Destination {
    files: [Output; 3],
    folder: PathBuf,
    inputs: Vec<PathBuf>,
}

impl Destination {
    /// Makes `folder` if need be, and refuses to write over any of `inputs`.
    pub(crate) fn new(folder: &Path, inputs: &[&Path]) -> io::Result<Self> {
        fs::create_dir_all(folder).map_err(|error| {
            let message = format!("cannot make the folder {}: {error}", folder.display());
            io::Error::new(error.kind(), message)
        })?;
        let open = |name| Output::new(Some(&folder.join(name)), inputs);
        let files = [open(TIMES)?, open(SUMMARY)?, open(PAGE)?];
        Ok(Self {
            files,
            folder: folder.to_owned(),
            inputs: inputs.iter().map(PathBuf::from).collect(),
        })
    }

    pub(crate) fn write(self, results: &Results) -> io::Result<()> {
        let [mut times, mut summary, mut page] = self.files;
        results.write_times(&mut times)?;
        summary.write_all(results.to_json().as_bytes())?;
        page.write_all(results.to_html().as_bytes())?;
        Output::finish_all([times, summary, page])?;
        results.plots().into_iter().try_for_each(|(name, chart)| {
            let mut file = Output::new(Some(&self.folder.join(name)), &self.inputs)?;
            file.write_all(chart.svg().as_bytes())?;
            file.finish()
        })
    }
}

impl Results {
    /// Writes `times.csv`, `summary.json`, `index.html` and each plot as an SVG file in `folder`,
    /// which is made if need be.
    ///
    /// # Errors
    /// If a file cannot be written.
    pub fn save(&self, folder: impl AsRef<Path>) -> io::Result<()> {
        Destination::new(folder.as_ref(), &[])?.write(self)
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

/// A saved comparison. Its puzzles are known by their content, wherever they were filed.
pub(crate) struct Baseline {
    pub(super) setting: Setting,
    /// By entrant and puzzle hash, the time of each run.
    times: HashMap<String, HashMap<u64, Vec<f64>>>,
}

#[derive(Deserialize)]
struct Version {
    format_version: u32,
}

#[derive(Deserialize)]
struct SavedRow {
    strategy: String,
    run_times_us: String,
    puzzle_hash: String,
}

impl Baseline {
    pub(crate) fn read(folder: &Path) -> Result<Self, CompareError> {
        let unusable = |name: &str, cause: String| {
            let path = folder.join(name);
            CompareError(format!(
                "cannot use {} as a baseline: {cause}; give a folder that `compare -o` wrote",
                path.display()
            ))
        };
        let setting =
            read_setting(&folder.join(SUMMARY)).map_err(|e| unusable(SUMMARY, e.to_string()))?;
        let mut baseline = Self { setting, times: HashMap::new() };
        baseline.read_times(&folder.join(TIMES)).map_err(|e| unusable(TIMES, e.to_string()))?;
        Ok(baseline)
    }

    /// The files that it is read from.
    pub(crate) fn paths(folder: &Path) -> [PathBuf; 2] {
        [TIMES, SUMMARY].map(|name| folder.join(name))
    }

    fn read_times(&mut self, path: &Path) -> io::Result<()> {
        for (index, row) in csv::Reader::from_path(path)?.deserialize().enumerate() {
            let SavedRow { strategy, run_times_us, puzzle_hash } = row?;
            let time = |text: &str| text.parse().ok().filter(|&t: &f64| t.is_finite() && t > 0.0);
            let runs: Option<Vec<f64>> = run_times_us.split_whitespace().map(time).collect();
            let (hash, runs) =
                u64::from_str_radix(&puzzle_hash, 16).ok().zip(runs).ok_or_else(|| {
                    io::Error::other(format!("row {} has a bad time or hash", index + 1))
                })?;
            // An entrant with a fault was saved without times.
            if !runs.is_empty() {
                self.times.entry(strategy).or_default().insert(hash, runs);
            }
        }
        Ok(())
    }

    /// Whether it has a time for `name` on some puzzle of `sets`.
    pub(super) fn covers(&self, name: &str, sets: &[PuzzleSet]) -> bool {
        let mut entries = sets.iter().flat_map(|set| &set.entries);
        self.times
            .get(name)
            .is_some_and(|saved| entries.any(|entry| saved.contains_key(&entry.hash)))
    }

    /// The times of `name` now and then, on the puzzles that both have and under the lesser timeout.
    pub(super) fn pair(
        &self,
        name: &str,
        set: &PuzzleSet,
        attempts: &[Attempts],
        cap: f64,
    ) -> Option<(Sample, Sample)> {
        let saved = self.times.get(name)?;
        let shared = set.entries.iter().zip(attempts);
        let shared =
            shared.filter_map(|(entry, now)| Some((&now.times[..], &saved.get(&entry.hash)?[..])));
        let (now, then): (Vec<&[f64]>, Vec<&[f64]>) = shared.unzip();
        let cap = self.setting.timeout_us.map_or(cap, |then| then.min(cap));
        (!now.is_empty())
            .then(|| (Sample::new(now.into_iter(), cap), Sample::new(then.into_iter(), cap)))
    }
}

fn read_setting(path: &Path) -> io::Result<Setting> {
    let json = fs::read(path)?;
    let Version { format_version } = serde_json::from_slice(&json)?;
    if format_version > FORMAT_VERSION {
        return Err(io::Error::other(format!(
            "its format {format_version} is from a later release"
        )));
    }
    Ok(serde_json::from_slice(&json)?)
}
