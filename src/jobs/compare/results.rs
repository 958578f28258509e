//! What a comparison found. Serialised, this is `summary.json`.

use std::collections::BTreeMap;
use std::env;
use std::time::SystemTime;

use serde::Serialize;

use super::answer::Attempts;
use super::gate::{BASELINE, Ruling, Verdict};
use super::race::{Fault, Lane, Throughput};
use super::setting::{FORMAT_VERSION, Machine, Setting};
use super::stats::{Ratio, Sample, mean, percentile};
use super::usage::{BUSY_SHARE, Usage};
use super::{Comparison, PuzzleSet};
use crate::report::Structure;
use crate::support::sort;
use crate::support::text::{and, counted};

/// The times and faults of a comparison. It prints as a table for each set.
#[derive(Serialize)]
pub struct Results {
    #[serde(flatten)]
    pub(super) setting: Setting,
    pub(super) options: BTreeMap<String, serde_json::Value>,
    /// What a reader of the times should know.
    pub(crate) warnings: Vec<String>,
    /// What the baseline was measured on.
    pub(super) baseline: Option<Setting>,
    pub(super) interrupted: bool,
    pub(super) sets: Vec<SetResults>,
}

#[derive(Serialize)]
pub(super) struct SetResults {
    pub(super) name: String,
    #[serde(skip)]
    pub(super) short_name: String,
    pub(super) puzzles: usize,
    pub(super) runs: usize,
    /// Records that were no puzzle.
    pub(super) invalid: u64,
    /// Puzzles on which every entrant timed out.
    pub(super) undecided: usize,
    /// The entrant with the least mean.
    pub(super) fastest: Option<String>,
    /// The entrant that the ratios are to: the one asked for if it has times, or else the fastest.
    pub(super) reference: Option<String>,
    /// The share of the machine that other programs took meanwhile, if that is known.
    other_load: Option<f64>,
    pub(super) strategies: Vec<Standing>,
    pub(super) gates: Vec<Verdict>,
    /// Each puzzle's id, line, hash and features.
    #[serde(skip)]
    pub(super) keys: Vec<(String, u64, u64, Structure)>,
}

/// One entrant on one set.
#[derive(Serialize)]
pub(super) struct Standing {
    pub(super) name: String,
    /// How a peer was started.
    pub(super) command: Option<String>,
    /// `None` if it has a fault: a wrong solver's speed means nothing.
    #[serde(flatten)]
    pub(super) times: Option<Times>,
    pub(super) faults: Vec<Fault>,
    #[serde(skip)]
    pub(super) attempts: Vec<Attempts>,
}

#[derive(Serialize)]
pub(super) struct Times {
    pub(super) solved: usize,
    pub(super) timed_out: usize,
    pub(super) mean_us: f64,
    pub(super) median_us: f64,
    pub(super) p99_us: f64,
    pub(super) worst_us: f64,
    pub(super) mean_guesses: Option<f64>,
    /// To the reference.
    pub(super) ratio: Ratio,
    /// For a peer, what each answer took beyond the time that it reported.
    pub(super) pipe_us: Option<f64>,
    /// For a peer, what a run took.
    #[serde(flatten)]
    pub(super) usage: Option<Usage>,
    pub(super) baseline: Option<Change>,
    pub(super) sweep: Vec<Throughput>,
    #[serde(skip)]
    pub(super) sample: Sample,
}

/// An entrant now and in the baseline, on the puzzles that both have.
#[derive(Serialize)]
pub(super) struct Change {
    pub(super) puzzles: usize,
    pub(super) ratio: Ratio,
    #[serde(rename = "mean_us", serialize_with = "mean_of")]
    pub(super) now: Sample,
    #[serde(rename = "baseline_mean_us", serialize_with = "mean_of")]
    pub(super) then: Sample,
}

fn mean_of<S: serde::Serializer>(sample: &Sample, serializer: S) -> Result<S::Ok, S::Error> {
    sample.mean().serialize(serializer)
}

impl Results {
    pub(super) fn new(comparison: &Comparison) -> Self {
        let setting = Setting {
            format_version: FORMAT_VERSION,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            unix_time: SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs()),
            machine: Machine::current(),
            threads: comparison.threads,
            timeout_us: comparison.limits.timeout.map(super::stats::micros),
        };
        let baseline = comparison.baseline.as_ref().map(|baseline| baseline.setting.clone());
        let mut warnings = Vec::new();
        if !comparison.dropped_threads.is_empty() {
            let (cores, counts) = (setting.machine.cores, and(&comparison.dropped_threads));
            warnings.push(format!(
                "dropped the thread count {counts} for {cores}, as the machine has {}",
                counted(cores as u64, "core")
            ));
        }
        let options = comparison.options();
        Self { setting, options, warnings, baseline, interrupted: false, sets: Vec::new() }
    }

    pub(super) fn add(
        &mut self,
        comparison: &Comparison,
        set: &PuzzleSet,
        lanes: Vec<Lane>,
        other_load: Option<f64>,
    ) {
        self.interrupted = comparison.limits.is_cancelled();
        let results = SetResults { other_load, ..SetResults::new(comparison, set, lanes) };
        if let Some(load) = other_load.filter(|&load| load > BUSY_SHARE) {
            self.warnings.push(format!(
                "{}: the machine was busy; other programs took {:.0}% of its time",
                set.name,
                100.0 * load
            ));
        }
        if let (Some(asked), Some(used)) = (&comparison.reference, &results.reference)
            && asked != used
        {
            self.warnings
                .push(format!("{}: {asked} has no times, so the ratios are to {used}", set.name));
        }
        self.sets.push(results);
    }

    /// A sentence for each time that an entrant crashed, hung or was wrong.
    pub fn faults(&self) -> impl Iterator<Item = String> {
        self.sets.iter().flat_map(|set| set.faults(usize::MAX))
    }

    /// [`Results::faults`], cut to a few for each entrant and set.
    pub(crate) fn first_faults(&self) -> impl Iterator<Item = String> {
        self.sets.iter().flat_map(|set| set.faults(SetResults::FAULTS_SHOWN))
    }

    /// The summary, as `summary.json` holds it.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("all keys are strings") + "\n"
    }

    /// Whether some gate found its candidate slower on some set.
    pub(crate) fn is_slower(&self) -> bool {
        self.sets.iter().flat_map(|set| &set.gates).any(|gate| gate.ruling == Ruling::Slower)
    }

    /// Whether every record got a verdict from some entrant.
    pub(crate) fn is_complete(&self) -> bool {
        self.sets.iter().all(|set| set.invalid == 0 && set.undecided == 0)
    }
}

impl SetResults {
    pub(super) const FAULTS_SHOWN: usize = 10;

    fn new(comparison: &Comparison, set: &PuzzleSet, lanes: Vec<Lane>) -> Self {
        let entries = &set.entries[..lanes[0].attempts.len()];
        let names = comparison.entrants.iter().map(|entrant| entrant.name());
        let standing = |(name, lane)| Standing::new(comparison, set, name, lane);
        let strategies: Vec<Standing> = names.zip(lanes).map(standing).collect();
        let is_undecided = |&index: &usize| {
            strategies.iter().all(|standing| standing.attempts[index].verdict.is_none())
        };
        let attempts = strategies.iter().flat_map(|standing| &standing.attempts);
        let mut results = Self {
            name: set.name.clone(),
            short_name: set.short_name.clone(),
            puzzles: entries.len(),
            runs: attempts.map(|attempts| attempts.times.len()).max().unwrap_or(0),
            invalid: set.invalid,
            undecided: (0..entries.len()).filter(is_undecided).count(),
            fastest: None,
            reference: None,
            other_load: None,
            strategies,
            gates: Vec::new(),
            keys: entries
                .iter()
                .map(|it| (it.id.clone(), it.line, it.hash, Structure::of(&it.puzzle)))
                .collect(),
        };
        results.rank(comparison.reference.as_deref());
        let verdicts = comparison
            .gates
            .iter()
            .map(|gate| gate.rule(results.samples(&gate.candidate, &gate.reference)));
        results.gates = verdicts.collect();
        results
    }

    /// Names the fastest and the reference, and gives each entrant its ratio to the reference.
    fn rank(&mut self, reference: Option<&str>) {
        let standings = self.strategies.iter_mut();
        let mut timed =
            Vec::from_iter(standings.filter_map(|it| Some((&it.name, it.times.as_mut()?))));
        sort::by(&mut timed, |a, b| a.1.mean_us.total_cmp(&b.1.mean_us));
        self.fastest = timed.first().map(|it| it.0.clone());
        sort::by_key(&mut timed, |it| Some(it.0.as_str()) != reference);
        let Some(((name, reference), others)) = timed.split_first_mut() else { return };
        for (_, times) in others {
            times.ratio = times.sample.ratio_to(&reference.sample);
        }
        self.reference = Some((*name).clone());
    }

    /// The entrants whose times count.
    pub(super) fn timed(&self) -> impl Iterator<Item = (&str, &Times)> {
        self.strategies
            .iter()
            .filter_map(|standing| Some((&*standing.name, standing.times.as_ref()?)))
    }

    pub(super) fn times_of(&self, name: &str) -> Option<&Times> {
        self.timed().find(|timed| timed.0 == name).map(|timed| timed.1)
    }

    fn samples(&self, candidate: &str, reference: &str) -> Option<(&Sample, &Sample)> {
        let candidate = self.times_of(candidate)?;
        match reference {
            BASELINE => candidate.baseline.as_ref().map(|change| (&change.now, &change.then)),
            _ => Some((&candidate.sample, &self.times_of(reference)?.sample)),
        }
    }

    /// A sentence for each entrant's first `most` faults, and one that counts the rest.
    pub(super) fn faults(&self, most: usize) -> impl Iterator<Item = String> {
        self.strategies.iter().flat_map(move |Standing { name, faults, .. }| {
            let sentence = move |Fault { kind, puzzle, message }: &Fault| {
                let place = puzzle.as_ref().map_or(String::new(), |puzzle| format!(" on {puzzle}"));
                format!("{}: {name} {}{place}: {message}", self.name, kind.verb())
            };
            let rest = faults.len().saturating_sub(most);
            let rest = (rest > 0).then(|| format!("{}: {name} has {rest} more faults", self.name));
            faults.iter().take(most).map(sentence).chain(rest)
        })
    }
}

impl Standing {
    fn new(comparison: &Comparison, set: &PuzzleSet, name: &str, lane: Lane) -> Self {
        let Lane { attempts, faults, clock, sweep, usages, .. } = lane;
        let times = (faults.is_empty() && !attempts.is_empty()).then(|| {
            let sample = Sample::new(attempts.iter().map(|a| &a.times[..]), comparison.cap());
            let guesses: Vec<f64> =
                attempts.iter().filter_map(|a| Some(a.guesses? as f64)).collect();
            let saved = comparison.baseline.as_ref();
            let pair = saved.and_then(|saved| saved.pair(name, set, &attempts, sample.cap));
            Times {
                solved: attempts.len() - sample.timeouts(),
                timed_out: sample.timeouts(),
                mean_us: sample.mean(),
                median_us: percentile(&sample.times, 0.5),
                p99_us: percentile(&sample.times, 0.99),
                worst_us: percentile(&sample.times, 1.0),
                mean_guesses: (!guesses.is_empty()).then(|| mean(&guesses)),
                ratio: Ratio::ONE,
                pipe_us: clock.overhead(),
                usage: Usage::for_a_run(&usages),
                baseline: pair.map(|(now, then)| Change {
                    puzzles: now.times.len(),
                    ratio: now.ratio_to(&then),
                    now,
                    then,
                }),
                sweep,
                sample,
            }
        });
        let entrant = comparison.entrants.iter().find(|entrant| entrant.name() == name);
        Self {
            name: name.to_owned(),
            command: entrant.and_then(super::Entrant::command),
            times,
            faults,
            attempts,
        }
    }
}
