//! Lets the rules choose among the scored readings.
//!
//! A reading costs what its marks cost, plus a penalty for how unlike a published puzzle it is:
//! see [`search`]. The cages are settled first, so that no large digit can overrule a sum.

mod cages;
mod digits;
mod evidence;
mod finding;
mod layout;
mod search;
#[cfg(test)]
pub(super) mod tests;
mod trust;

pub(super) use evidence::Evidence;
use finding::Finding;
use image::RgbImage;
use search::Judge;

use super::{Corners, Correction, Deadline, Scan, Subject};
use crate::support::sort;
use crate::{CellSet, Draft, Grid, Status, Variant};
/// No classic puzzle has fewer givens.
const FEWEST_GIVENS: usize = 17;
/// How many clear sums and digits make a puzzle.
const LEAST_LEGIBILITY: f32 = 6.0;

/// The chosen reading of one grid.
pub(super) struct Decision {
    draft: Draft,
    entries: Grid,
    handwritten: CellSet,
    mistakes: CellSet,
    unseen: CellSet,
    findings: Vec<Finding>,
    status: Status,
    diagonals: bool,
}

pub(super) fn decide(evidence: &Evidence, is_crossed: bool, deadline: &Deadline) -> Decision {
    let mut judge = Judge::new(deadline.clone());
    let (cages, mut findings) = cages::choose(evidence, &digits::clear_print(evidence), &mut judge);
    let digits = digits::choose(evidence, &cages, &mut judge);
    if cages.is_empty() && digits.givens.filled_count() >= FEWEST_GIVENS {
        // In a classic, what looks like a sum is a pencil mark and not worth a word.
        findings.clear();
    }
    findings.extend(digits.findings);
    for finding in &mut findings {
        finding.suspect |= finding.subject.cells().intersects(evidence.unseen);
    }
    let draft = Variant::PLAIN.draft(digits.givens, cages);
    let (status, solution) = judge.verdict(&draft);
    let differing =
        solution.map_or(CellSet::NONE, |solution| solution.differences(&digits.entries));
    let mistakes = differing & digits.entries.filled();
    let diagonals = is_crossed
        || status == Status::Multiple && judge.verdict(&with_diagonals(&draft)).0 == Status::Unique;
    Decision {
        draft,
        entries: digits.entries,
        handwritten: digits.handwritten,
        mistakes,
        unseen: evidence.unseen,
        findings,
        status,
        diagonals,
    }
}

/// The same clues, with both diagonals as houses.
pub(crate) fn with_diagonals(draft: &Draft) -> Draft {
    let variant = Variant::new(9, &[], &Variant::diagonals(9)).expect("diagonals are houses");
    variant.draft(draft.givens, draft.cages.clone())
}

impl Decision {
    /// Whether nothing is left to wish for.
    pub(super) fn is_confirmed(&self) -> bool {
        self.warnings().is_empty()
    }

    pub(super) fn is_unique(&self) -> bool {
        self.status == Status::Unique
    }

    /// Whether nearly every mark was plain to see, so that a second look would change nothing.
    pub(super) fn is_plain(&self) -> bool {
        self.findings.iter().filter(|finding| finding.looks < 0.9).count() <= 3
    }

    /// Whether enough was read to call it a puzzle.
    pub(super) fn is_legible(&self) -> bool {
        self.legibility() >= LEAST_LEGIBILITY
    }

    /// Greater for the better of two readings of one picture.
    pub(super) fn merit(&self) -> f32 {
        self.legibility() + if self.status == Status::Unique { 20.0 } else { 0.0 }
    }

    fn legibility(&self) -> f32 {
        let marks =
            self.findings.iter().filter(|f| f.present && !matches!(f.subject, Subject::Wall(..)));
        marks.map(|finding| finding.looks.powi(8)).sum()
    }

    fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        let sumless = self.draft.cages.iter().filter(|cage| cage.sum.is_none()).count();
        match sumless {
            0 => {}
            1 => warnings.push("One cage shows no sum.".to_owned()),
            _ => warnings.push(format!("{sumless} cages show no sum.")),
        }
        if let Some((total, due)) = Variant::PLAIN.wrong_total(&self.draft.cages, CellSet::ALL) {
            warnings.push(format!("The sums total {total}, not {due}."));
        }
        warnings.extend(
            match self.status {
                Status::Unique => None,
                Status::Multiple => {
                    Some("As read, it has several solutions: something may be missing.")
                }
                Status::Unsolvable => {
                    Some("As read, it has no solution: something is misread or misprinted.")
                }
                Status::Invalid => Some("As read, a sum does not fit the size of its cage."),
                Status::Solved | Status::Timeout | Status::Error => {
                    Some("It was too hard to solve in passing, so the reading is unconfirmed.")
                }
            }
            .map(str::to_owned),
        );
        warnings
    }

    pub(super) fn into_scan(mut self, corners: Corners, straightened: RgbImage) -> Scan {
        sort::by_key(&mut self.findings, |finding| finding.subject);
        let (mut readings, mut corrections, mut warnings) =
            (Vec::new(), Vec::new(), self.warnings());
        let (credible, worst_first) = (self.is_credible(), self.worst_first());
        if self.diagonals {
            warnings.insert(0, "It seems to have the rule of diagonals.".into());
        }
        if !credible {
            warnings.insert(0, "Too little is clear, so much of this is guessed.".to_owned());
        }
        for finding in self.findings {
            let reading = finding.reading(self.status == Status::Unique);
            if finding.present || reading.doubtful {
                readings.push(reading);
            }
            let subject = finding.subject;
            corrections.extend(finding.corrected.map(|(seen, chosen)| Correction {
                subject,
                seen,
                chosen,
            }));
        }
        let Self { draft, entries, handwritten, mistakes, status, diagonals, .. } = self;
        Scan {
            draft,
            entries,
            handwritten,
            mistakes,
            readings,
            corrections,
            warnings,
            corners,
            status,
            credible,
            diagonals,
            worst_first,
            straightened,
        }
    }
}
