//! The small hidden file beside a report that says what run made it, and whether that ended.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::fingerprint::{Fingerprint, fingerprints, modified_nanos};
use super::{Batch, BatchError, Shard};
use crate::format::Feed;
use crate::logic::RATING_VERSION;
use crate::report::ReportFormat;

const MANIFEST_VERSION: u32 = 1;

/// What a run was.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Manifest {
    version: u32,
    /// By flag. One that is at its neutral value is left out, so later flags can be added.
    options: BTreeMap<String, String>,
    /// None, if one is a stream.
    inputs: Vec<Fingerprint>,
    /// `None` in a manifest that does not say.
    state: Option<State>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Running,
    /// With the report as the run left it.
    Finished {
        size: u64,
        modified: Option<u64>,
    },
}

impl State {
    fn finished(report: &Path) -> Self {
        let size = fs::metadata(report).map_or(0, |data| data.len());
        Self::Finished { size, modified: modified_nanos(report) }
    }
}

impl Manifest {
    pub(super) fn new(
        batch: &Batch,
        feed: &Feed,
        format: ReportFormat,
    ) -> Result<Self, BatchError> {
        let limits = &batch.limits;
        let options = [
            ("--strategy", Some(batch.strategy.to_string())),
            ("--max-solutions", Some(limits.max_solutions.to_string())),
            ("--timeout", limits.timeout.map(|time| format!("{}s", time.as_secs_f64()))),
            ("the guess limit", limits.max_guesses.map(|guesses| guesses.to_string())),
            ("--rate", batch.extras.rating.then(|| rated(RATING_VERSION))),
            ("--causes", batch.extras.causes.then(|| "on".to_owned())),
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
        let inputs =
            if feed.stream().is_some() { Vec::new() } else { fingerprints(feed.inputs())? };
        Ok(Self { version: MANIFEST_VERSION, options: set.collect(), inputs, state: None })
    }

    fn path(report: &Path) -> PathBuf {
        let mut name = OsString::from(".");
        name.push(report.file_name().unwrap_or_default());
        name.push(".resume");
        report.with_file_name(name)
    }

    fn read(report: &Path) -> Result<Self, String> {
        let path = Self::path(report);
        let unreadable = |error: &dyn std::fmt::Display| {
            format!("{}, which says what run made it, cannot be read ({error})", path.display())
        };
        let json = fs::read(&path).map_err(|error| unreadable(&error))?;
        serde_json::from_slice(&json).map_err(|error| unreadable(&error))
    }

    /// Puts this in place of any manifest of `report`. That of a stream is kept only for a shard.
    ///
    /// The report matters more than its manifest, so a failure only rules out resuming it.
    pub(super) fn save(&mut self, report: &Path, is_finished: bool) {
        self.state = Some(if is_finished { State::finished(report) } else { State::Running });
        let (path, json) = (Self::path(report), serde_json::to_vec(self).unwrap_or_default());
        let new = path.with_extension("new");
        let is_wanted = !self.inputs.is_empty() || self.shard().is_some_and(|it| it.count > 1);
        if !is_wanted || fs::write(&new, json).and_then(|()| fs::rename(&new, &path)).is_err() {
            let _ = [new, path].map(fs::remove_file);
        }
    }

    pub(super) fn remove(report: &Path) {
        let _ = fs::remove_file(Self::path(report));
    }

    fn shard(&self) -> Option<Shard> {
        self.options.get("--shard")?.parse().ok()
    }

    /// Whether a run just like this one finished `report`, and nobody has changed it since.
    pub(super) fn would_make_again(&self, report: &Path) -> bool {
        let is_same = |old: Self| {
            (old.options, old.inputs, old.state)
                == (self.options.clone(), self.inputs.clone(), Some(State::finished(report)))
        };
        !self.inputs.is_empty() && Self::read(report).is_ok_and(is_same)
    }

    /// Why the run that wrote `report` is not this one, if it is not.
    pub(super) fn check(&self, report: &Path) -> Result<(), String> {
        let old = Self::read(report)?;
        if old.version > MANIFEST_VERSION {
            return Err("a later release of killer-batch made it".to_owned());
        }
        for flag in old.options.keys().chain(self.options.keys()) {
            let [was, is] = [&old, self].map(|run| run.options.get(flag).map_or("unset", |v| v));
            // Each row names the version of its rating, and the summary counts the older ones.
            let is_rescaled =
                is == rated(RATING_VERSION) && (1..RATING_VERSION).any(|old| was == rated(old));
            // A run may stop at bytes that are not UTF-8, and go on with their encoding.
            let is_encoding_added = flag == "--encoding" && was == "unset";
            if was != is && !is_rescaled && !is_encoding_added {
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

/// What the manifests of `reports` show to be missing from them, a sentence for each thing; `None`
/// if they show nothing, and some report has no manifest to vouch for it.
pub(crate) fn missing_work(reports: &[PathBuf]) -> Option<Vec<String>> {
    let (mut missing, mut are_all_known) = (Vec::new(), true);
    // The shards that are there, by the size of their input and the number that it was cut into.
    let mut runs = BTreeMap::<_, Vec<u32>>::new();
    for report in reports {
        let size = fs::metadata(report).map_or(0, |data| data.len());
        let is_of_it = |manifest: &Manifest| match manifest.state {
            Some(State::Finished { size: then, .. }) => then == size,
            _ => true,
        };
        let Some(manifest) = Manifest::read(report).ok().filter(is_of_it) else {
            are_all_known = false;
            continue;
        };
        if manifest.state == Some(State::Running) {
            missing.push(format!("the run of {} has not finished", report.display()));
        }
        if let Some(Shard { number, count }) = manifest.shard() {
            let size: u64 = manifest.inputs.iter().map(|input| input.size).sum();
            runs.entry((size, count)).or_default().push(number);
        }
    }
    for ((_, count), present) in runs.into_iter().filter(|_| are_all_known) {
        let absent: Vec<_> = (1..=count).filter(|it| !present.contains(it)).take(21).collect();
        let more = (absent.len() > 20).then(|| "more".to_owned());
        let numbers =
            crate::support::text::and(absent.iter().take(20).map(u32::to_string).chain(more));
        let [noun, verb] = if absent.len() == 1 { ["shard", "is"] } else { ["shards", "are"] };
        missing
            .extend(absent.first().map(|_| format!("{noun} {numbers} of {count} {verb} missing")));
    }
    (are_all_known || !missing.is_empty()).then_some(missing)
}
