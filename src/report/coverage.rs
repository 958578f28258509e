//! What the rows of some reports show to be repeated in them, or to be missing between them.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;

use super::saved_row::SavedRow;
use crate::support::text::printable;

/// How many rows are remembered: those with the least hashes, so the same ones in every report.
const SAMPLE: usize = 1 << 16;
/// The most faults of each sort that are told.
const MOST_TOLD: usize = 10;

/// Which puzzles some reports have rows for. The reports are known by their places, from 0.
#[derive(Clone, Debug, Default)]
pub(super) struct Coverage {
    /// The report in which each row of the sample first came.
    sample: BTreeMap<u64, usize>,
    /// The pairs of reports that have a row in common.
    repeats: BTreeSet<(usize, usize)>,
    /// By input, the lines that each report has rows for.
    spans: BTreeMap<String, Vec<Span>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Span {
    first: u64,
    last: u64,
    /// The most lines from one of its puzzles to the next.
    step: u64,
    joined: usize,
}

impl Coverage {
    /// Adds a row of the first report.
    pub(super) fn add(&mut self, row: &SavedRow) {
        let SavedRow { id, file, line, strategy, solution, .. } = row;
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        self.remember(hasher.hash_one((id, file, line, strategy, solution)), 0);
        let (line, joined) = (*line, row.joined);
        match self.spans.get_mut(file).and_then(|spans| spans.last_mut()) {
            Some(span) if span.joined == joined => {
                span.step = span.step.max(line.abs_diff(span.last));
                (span.first, span.last) = (span.first.min(line), span.last.max(line));
            }
            _ => {
                let span = Span { first: line, last: line, step: 0, joined };
                self.spans.entry(file.clone()).or_default().push(span);
            }
        }
    }

    fn remember(&mut self, row: u64, report: usize) {
        if self.sample.len() == SAMPLE && self.sample.last_key_value().is_some_and(|it| row > *it.0)
        {
            return;
        } else if let Some(&first) = self.sample.get(&row) {
            self.repeats.insert((first, report));
            return;
        }
        self.sample.insert(row, report);
        if self.sample.len() > SAMPLE {
            self.sample.pop_last();
        }
    }

    /// Adds the reports of `later`, which come after `earlier` others.
    pub(super) fn merge(&mut self, later: Self, earlier: usize) {
        later.sample.into_iter().for_each(|(row, report)| self.remember(row, earlier + report));
        self.repeats.extend(later.repeats.into_iter().map(|(a, b)| (earlier + a, earlier + b)));
        for (file, spans) in later.spans {
            self.spans.entry(file).or_default().extend(spans);
        }
    }

    /// A sentence for each two of the reports at `paths` that count a puzzle twice.
    pub(super) fn repeats(&self, paths: &[PathBuf]) -> Vec<String> {
        let sentence = |&(a, b): &(usize, usize)| match [a, b].map(|at| paths[at].display()) {
            [one, _] if a == b => format!("{one} has repeated rows, which are counted twice"),
            [one, other] => format!("rows of {one} are repeated in {other}, and counted twice"),
        };
        self.repeats.iter().take(MOST_TOLD).map(sentence).collect()
    }

    /// A sentence for each stretch of an input that lies between two reports, and is longer than
    /// any between two puzzles within them.
    pub(super) fn gaps(&self) -> Vec<String> {
        let mut gaps = Vec::new();
        for (file, spans) in &self.spans {
            let (mut spans, mut end) = (spans.clone(), None);
            spans.sort_unstable();
            let step = spans.iter().map(|span| span.step).max().unwrap_or(0);
            for span in spans {
                if let Some(end) =
                    end.filter(|&end| step > 0 && span.first.saturating_sub(end) > step)
                {
                    let (file, next) = (printable(file, 200), span.first);
                    gaps.push(format!(
                        "the puzzles of {file} between lines {end} and {next} are missing"
                    ));
                }
                end = end.max(Some(span.last));
            }
        }
        gaps.truncate(MOST_TOLD);
        gaps
    }
}
