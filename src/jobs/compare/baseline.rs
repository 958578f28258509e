//! A saved comparison, read back to compare with.

use std::collections::HashMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::answer::Attempts;
use super::setting::{FORMAT_VERSION, Setting};
use super::stats::Sample;
use super::{CompareError, PuzzleSet};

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

pub(crate) const TIMES: &str = "times.csv";

pub(crate) const SUMMARY: &str = "summary.json";
