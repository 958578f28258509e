//! Continuing a report whose run was cut short.
//!
//! The report itself says how far its run came. A small hidden file beside it, the *manifest*,
//! says what that run was: its inputs and the options that affect rows.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::fingerprint::{Fingerprint, fingerprints};
use super::{Batch, BatchError};
use crate::logic::RATING_VERSION;
use crate::pipeline::{Ending, Feed};
use crate::report::{ReportFormat, Saved, read_saved};

const MANIFEST_VERSION: u32 = 1;

/// What a run was.
#[derive(Debug, Serialize, Deserialize)]
struct Manifest {
    version: u32,
    /// By flag. One that is at its neutral value is left out, so later flags can be added.
    options: BTreeMap<String, String>,
    inputs: Vec<Fingerprint>,
}

impl Manifest {
    fn new(batch: &Batch, feed: &Feed, format: ReportFormat) -> Result<Self, BatchError> {
        if let Some(stream) = feed.stream() {
            return Err(BatchError::Stream(stream.name().to_owned()));
        }
        let limits = &batch.limits;
        let options = [
            ("--strategy", Some(batch.strategy.to_string())),
            ("--max-solutions", Some(limits.max_solutions.to_string())),
            ("--timeout", limits.timeout.map(|time| format!("{}s", time.as_secs_f64()))),
            ("the guess limit", limits.max_guesses.map(|guesses| guesses.to_string())),
            ("--rate", batch.rates.then(|| rated(RATING_VERSION))),
            ("--keep", Some(batch.kept_columns.join(",")).filter(|names| !names.is_empty())),
            ("--shard", Some(batch.share.to_string())),
            ("--format", batch.format.map(|format| format.to_string())),
            ("--to", (format == ReportFormat::JsonLines).then(|| "jsonl".to_owned())),
        ];
        let reading = feed.inputs().iter().take(1).flat_map(|input| input.options().flags());
        let set = options
            .into_iter()
            .chain(reading)
            .filter_map(|(flag, value)| Some((flag.to_owned(), value?)));
        let inputs = fingerprints(feed.inputs())?;
        Ok(Self { version: MANIFEST_VERSION, options: set.collect(), inputs })
    }

    fn path(report: &Path) -> PathBuf {
        let mut name = OsString::from(".");
        name.push(report.file_name().unwrap_or_default());
        name.push(".resume");
        report.with_file_name(name)
    }

    /// Why the run that wrote `report` is not this one, if it is not.
    fn check(&self, report: &Path) -> Result<(), String> {
        let path = Self::path(report);
        let unreadable = |error: &dyn std::fmt::Display| {
            format!("{}, which says what run made it, cannot be read ({error})", path.display())
        };
        let json = fs::read(&path).map_err(|error| unreadable(&error))?;
        let old: Self = serde_json::from_slice(&json).map_err(|error| unreadable(&error))?;
        if old.version > MANIFEST_VERSION {
            return Err("a later release of killer-batch made it".to_owned());
        }
        for flag in old.options.keys().chain(self.options.keys()) {
            let [was, is] = [&old, self].map(|run| run.options.get(flag).map_or("unset", |v| v));
            // Each row names the version of its rating, and the summary counts the older ones.
            let is_rescaled =
                is == rated(RATING_VERSION) && (1..RATING_VERSION).any(|old| was == rated(old));
            if was != is && !is_rescaled {
                return Err(format!("{flag} was {was} and is now {is}"));
            }
        }
        match old.inputs.iter().zip(&self.inputs).find(|(was, is)| was != is) {
            Some((was, is)) if was.name == is.name => Err(format!("{} has changed", is.name)),
            Some((was, is)) => Err(format!("the input was {} and is now {}", was.name, is.name)),
            None if old.inputs.len() == self.inputs.len() => Ok(()),
            None => Err(format!(
                "the number of input files has changed from {} to {}",
                old.inputs.len(),
                self.inputs.len()
            )),
        }
    }
}

/// What a manifest has for `--rate`.
fn rated(version: u32) -> String {
    format!("on (rating version {version})")
}

impl Batch {
    /// Puts this run's manifest in place of any earlier one of `report`.
    ///
    /// The report matters more than its manifest, so a failure only rules out resuming it.
    pub(super) fn replace_manifest(&self, feed: &Feed, report: &Path, format: ReportFormat) {
        Self::remove_manifest(report);
        if let Ok(Ok(json)) = Manifest::new(self, feed, format).map(|new| serde_json::to_vec(&new))
        {
            let _ = fs::write(Manifest::path(report), json);
        }
    }

    pub(super) fn remove_manifest(report: &Path) {
        let _ = fs::remove_file(Manifest::path(report));
    }

    /// The rows that `report` has of this run; `None` if it has no rows.
    pub(super) fn earlier_rows(
        &self,
        feed: &Feed,
        report: &Path,
        format: ReportFormat,
    ) -> Result<Option<Saved>, BatchError> {
        let manifest = Manifest::new(self, feed, format)?;
        let refuse = |reason| BatchError::Resume { report: report.to_owned(), reason };
        let saved = read_saved(report, || self.pipeline.is_cancelled())
            .map_err(|error| refuse(error.to_string()))?;
        let Some(last_row) = &saved.last_row else { return Ok(None) };
        manifest.check(report).map_err(refuse)?;

        // Rows that were deleted, added or sorted since would shift all that follow.
        let (rows, mut fits) = (saved.reports.summary().total(), false);
        let ending = self.pipeline.map_records(
            &feed.slice(rows - 1..rows),
            &mut io::sink(),
            |_| (),
            |(), file, record, _| {
                (file, record.line, &*record.id()) == (&last_row.file, last_row.line, &last_row.id)
            },
            |is_same, _, _| {
                fits = is_same;
                Ok::<_, BatchError>(ControlFlow::Continue(()))
            },
        )?;
        match ending {
            Ending::Cancelled => Err(BatchError::Cancelled),
            _ if fits => Ok(Some(saved)),
            _ => Err(refuse("its rows are not the input's first ones, in order".to_owned())),
        }
    }
}
