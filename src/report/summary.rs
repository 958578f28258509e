//! Counts and percentiles of many rows.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use super::failures::{CageParts, Causes, percent};
use super::histogram::Histogram;
use super::sample::{Mention, SLOWEST, Sample};
use crate::logic::{Grade, RATING_VERSION};
use crate::solver::Backend;
use crate::support::text::{counted, duration, figures, printable, with_commas, wrapped};
use crate::{Status, Strategy};

/// The percentiles that a summary shows.
const PERCENTILES: [(&str, f64); 4] =
    [("median", 50.0), ("p90", 90.0), ("p99", 99.0), ("max", 100.0)];

/// The characters that a line of a summary has after its name, which make 80 in all.
const WIDTH: usize = 69;

/// Counts and percentiles of a report's rows. It prints as the command's summary.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    statuses: [u64; Status::ALL.len()],
    grades: [u64; Grade::ALL.len()],
    pub(super) causes: Causes,
    cage_parts: CageParts,
    wrong_solutions: u64,
    /// The puzzles that did not fail, though their given solution repeats a digit in a cage.
    lucky_repeats: u64,
    unrated: u64,
    uncounted: u64,
    /// How many ratings there are of each version but the present one.
    other_scales: BTreeMap<u32, u64>,
    /// In nanoseconds. Invalid rows have no time and no guesses.
    pub(super) times: Histogram,
    pub(super) guesses: Histogram,
    /// Slowest first.
    pub(super) slowest: Vec<Mention>,
    first_invalid: Option<Mention>,
    run: Option<Run>,
}

/// What is known of a run only while it is made.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub(crate) elapsed: Duration,
    pub(crate) threads: usize,
    pub(crate) strategy: Strategy,
    /// The rows that an earlier run had written.
    pub(crate) resumed: u64,
    pub(crate) was_cancelled: bool,
}

impl Summary {
    /// How many rows there are.
    pub fn total(&self) -> u64 {
        self.statuses.iter().sum()
    }

    /// How many rows have `status`.
    pub fn count(&self, status: Status) -> u64 {
        self.statuses[status as usize]
    }

    /// How many rows have `grade`.
    pub fn graded(&self, grade: Grade) -> u64 {
        self.grades[grade as usize]
    }

    /// The solving time that `percent` of the valid puzzles stayed within, to 0.2%; `None` if
    /// there were none.
    pub fn time_percentile(&self, percent: f64) -> Option<Duration> {
        self.times.percentile(percent).map(Duration::from_nanos)
    }

    /// Whether the run was cancelled, and so may lack its last rows.
    pub fn was_cancelled(&self) -> bool {
        self.run.is_some_and(|run| run.was_cancelled)
    }

    /// How many rows lack a verdict, a count or a rating because the time ran out.
    pub(crate) fn timeouts(&self) -> u64 {
        self.count(Status::Timeout) + self.unrated + self.uncounted
    }

    /// How many rows are neither unique nor solved.
    pub(super) fn failures(&self) -> u64 {
        self.total() - self.count(Status::Unique) - self.count(Status::Solved)
    }

    /// Whether any row has a grade.
    pub(crate) fn has_grades(&self) -> bool {
        self.grades.iter().any(|&count| count > 0)
    }

    #[inline]
    pub(crate) fn add(&mut self, sample: Sample) {
        self.statuses[sample.status as usize] += 1;
        self.wrong_solutions += u64::from(sample.has_wrong_solution);
        match sample.cause {
            Some(cause) => self.causes.add(cause),
            None => self.lucky_repeats += u64::from(sample.has_repeat_in_cage),
        }
        if let Some(parts) = &sample.cage_parts {
            self.cage_parts.merge(parts);
        }
        self.unrated += u64::from(sample.rating_timed_out);
        self.uncounted += u64::from(sample.count_timed_out);
        if let Some(grade) = sample.grade {
            self.grades[grade as usize] += 1;
        }
        if sample.status == Status::Invalid {
            self.first_invalid = self.first_invalid.take().or(sample.mention.map(|row| *row));
            return;
        }
        self.times.add(sample.nanos);
        self.guesses.add(sample.guesses);
        if let Some(mention) = sample.mention {
            self.rank(*mention);
        }
    }

    /// Takes note of the version of a rating that was saved.
    pub(super) fn note_rating_version(&mut self, version: u32) {
        if version != RATING_VERSION {
            *self.other_scales.entry(version).or_default() += 1;
        }
    }

    /// Whether any rating is of another version than the present one.
    pub(crate) fn has_other_scale(&self) -> bool {
        !self.other_scales.is_empty()
    }

    /// Adds the rows of a later report.
    pub(crate) fn merge(&mut self, later: Self) {
        let counts = self.statuses.iter_mut().chain(&mut self.grades);
        for (count, more) in counts.zip(later.statuses.iter().chain(&later.grades)) {
            *count += more;
        }
        self.causes.merge(&later.causes);
        self.cage_parts.merge(&later.cage_parts);
        self.wrong_solutions += later.wrong_solutions;
        self.lucky_repeats += later.lucky_repeats;
        self.unrated += later.unrated;
        self.uncounted += later.uncounted;
        for (version, count) in later.other_scales {
            *self.other_scales.entry(version).or_default() += count;
        }
        self.times.merge(&later.times);
        self.guesses.merge(&later.guesses);
        self.first_invalid = self.first_invalid.take().or(later.first_invalid);
        later.slowest.into_iter().for_each(|mention| self.rank(mention));
    }

    pub(crate) fn set_run(&mut self, run: Run) {
        self.run = Some(run);
    }

    fn rank(&mut self, mention: Mention) {
        let place = self.slowest.partition_point(|slower| slower.nanos >= mention.nanos);
        self.slowest.insert(place, mention);
        self.slowest.truncate(SLOWEST);
    }

    /// How many puzzles, and how fast.
    pub(crate) fn headline(&self) -> String {
        let speed = |count: u64, seconds: f64| {
            let time = duration(seconds * 1e6);
            (time, figures(count as f64 / seconds.max(1e-9)))
        };
        let Some(run) = self.run else {
            let (time, rate) = speed(self.times.count(), self.times.total() / 1e9);
            let puzzles = counted(self.total(), "puzzle");
            return format!("{puzzles} in {time} of solving: {rate} puzzles a second on a thread");
        };
        let new = self.total() - run.resumed;
        let (time, rate) = speed(new, run.elapsed.as_secs_f64());
        let earlier = match run.resumed {
            0 => String::new(),
            resumed => format!(" after {} done earlier", with_commas(resumed as f64)),
        };
        format!("{} in {time}{earlier}: {rate} puzzles a second", counted(new, "puzzle"))
    }

    /// Each status and its count; `solved` and `error` only where they occur.
    pub(super) fn status_counts(&self) -> Vec<(&'static str, f64)> {
        let is_usual = |status| !matches!(status, Status::Solved | Status::Error);
        let shown = Status::ALL.iter().filter(|&&it| is_usual(it) || self.count(it) > 0);
        shown.map(|&status| (status.name(), self.count(status) as f64)).collect()
    }

    pub(super) fn grade_counts(&self) -> Vec<(&'static str, f64)> {
        Grade::ALL.iter().map(|&grade| (grade.name(), self.graded(grade) as f64)).collect()
    }

    /// The mean and the percentiles of time and of guesses, each with its name.
    pub(super) fn effort(&self) -> Vec<(&'static str, Vec<(&'static str, String)>)> {
        let spread = |histogram: &Histogram, show: &dyn Fn(f64) -> String| {
            let mean = ("mean", histogram.total() / histogram.count() as f64);
            let at = |percent| histogram.percentile(percent).unwrap_or(0) as f64;
            let values = [mean].into_iter().chain(PERCENTILES.map(|(name, p)| (name, at(p))));
            values.map(|(name, value)| (name, show(value))).collect()
        };
        if self.times.count() == 0 {
            return Vec::new();
        }
        let count =
            |value: f64| if value.fract() == 0.0 { with_commas(value) } else { figures(value) };
        vec![
            ("time", spread(&self.times, &|nanos| duration(nanos / 1e3))),
            ("guesses", spread(&self.guesses, &count)),
        ]
    }

    /// What is wrong with the input or missing from the rows, a sentence for each kind of fault.
    pub(super) fn faults(&self) -> Vec<String> {
        let invalid = self
            .first_invalid
            .iter()
            .map(|row| format!("the first invalid row is {row}: {}", printable(&row.message, 400)));
        let wrong = (self.wrong_solutions > 0).then(|| {
            format!("{} came with a wrong solution", counted(self.wrong_solutions, "puzzle"))
        });
        let repeats = (self.lucky_repeats > 0).then(|| {
            let puzzles = counted(self.lucky_repeats, "puzzle");
            format!(
                "the given solution of {puzzles} repeats a digit in a cage, yet another grid fits"
            )
        });
        let unexplained = Some(self.failures() - self.causes.total()).filter(|&count| count > 0);
        let unexplained = unexplained.map(|count| {
            format!(
                "the report lacks the cause of {}; see solve --causes",
                counted(count, "failure")
            )
        });
        let unrated = (self.unrated > 0)
            .then(|| format!("the rating of {} timed out", counted(self.unrated, "puzzle")));
        let uncounted = (self.uncounted > 0)
            .then(|| format!("the count of {} timed out", counted(self.uncounted, "puzzle")));
        let other_scales = self.other_scales.iter().map(|(version, &count)| {
            let ratings = counted(count, "rating");
            format!(
                "{ratings} of version {version}, not to be compared with version {RATING_VERSION}"
            )
        });
        let counts = [wrong, repeats, unexplained, unrated, uncounted].into_iter().flatten();
        invalid.chain(counts).chain(other_scales).collect()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = |counts: Vec<(&str, f64)>| {
            listed(counts.into_iter().map(|(name, count)| (name, with_commas(count))))
        };
        f.write_str(&wrapped(&self.headline(), 80).join("\n"))?;
        let mut line = |name: &str, text: &str| {
            write!(f, "\n  {name:<8} {}", wrapped(text, WIDTH).join("\n           "))
        };
        if let Some(Run { strategy, threads, .. }) = self.run {
            let (threads, backend) = (counted(threads as u64, "thread"), Backend::current());
            line("solver", &format!("{strategy}, {threads}, {backend} back end"))?;
        }
        line("status", &counts(self.status_counts()))?;
        let causes = self.causes.ranked();
        for (rank, &(cause, count)) in causes.iter().enumerate() {
            let (share, count) = (percent(count, self.failures()), with_commas(count as f64));
            let text = format!("{cause} {count} ({share}): {}", cause.meaning());
            line(if rank == 0 { "causes" } else { "" }, &text)?;
        }
        if let Some(finding) = self.cage_parts.finding() {
            line("cages", &finding)?;
        }
        if let Some((commonest, _)) = causes.first() {
            line("advice", commonest.advice())?;
        }
        if self.has_grades() {
            line("grades", &counts(self.grade_counts()))?;
        }
        if self.times.count() > 1 {
            for (name, spread) in self.effort() {
                line(name, &listed(spread))?;
            }
            for (rank, row) in self.slowest.iter().enumerate() {
                let time = duration(row.nanos as f64 / 1e3);
                line(if rank == 0 { "slowest" } else { "" }, &format!("{time:<8} {row}"))?;
            }
        }
        self.faults().iter().try_for_each(|fault| line("note", fault))
    }
}

fn listed<'a>(values: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let named: Vec<_> = values.into_iter().map(|(name, value)| format!("{name} {value}")).collect();
    named.join(", ")
}
