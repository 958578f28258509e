//! What the puzzles that failed have in common.

use std::cmp::Reverse;

use super::Cause;
use crate::support::sort;
use crate::support::text::with_commas;
use crate::{Cage, CellSet};

/// A size of which fewer cages than this take part has a share that is too much chance to compare.
const FEWEST_CAGES: u64 = 10;
/// How many times as often as pairs a size of cage must take part to be named.
const NOTABLE_RATIO: f64 = 1.5;

/// By size, how many cages there are in puzzles with several solutions, and how many of those take
/// part: they hold a cell in which two solutions differ.
#[derive(Clone, Debug, Default)]
pub(crate) struct CageParts([(u64, u64); 10]);

impl CageParts {
    pub(crate) fn of(cages: &[Cage], differences: CellSet) -> Self {
        let mut parts = Self::default();
        for cage in cages {
            let (all, taking_part) = &mut parts.0[cage.cells.len()];
            *all += 1;
            *taking_part += u64::from(cage.cells.intersects(differences));
        }
        parts
    }

    pub(super) fn merge(&mut self, more: &Self) {
        for (ours, theirs) in self.0.iter_mut().zip(more.0) {
            *ours = (ours.0 + theirs.0, ours.1 + theirs.1);
        }
    }

    /// The size that takes part most often, in a sentence, if that is clearly more than pairs do.
    pub(super) fn finding(&self) -> Option<String> {
        let share = |size: usize| {
            let (all, taking_part) = self.0[size];
            (taking_part >= FEWEST_CAGES).then(|| taking_part as f64 / all as f64)
        };
        let shares = (3..=9).filter_map(|size| Some((size, share(size)?)));
        let (size, most) = shares.max_by(|a, b| a.1.total_cmp(&b.1))?;
        let ratio = Some(most / share(2)?).filter(|&ratio| ratio >= NOTABLE_RATIO)?;
        Some(format!("those of {size} cells take part {ratio:.1} times as often as pairs"))
    }
}

/// How many puzzles failed for each cause.
#[derive(Clone, Debug, Default)]
pub(super) struct Causes([u64; Cause::ALL.len()]);

impl Causes {
    #[inline]
    pub(super) fn add(&mut self, cause: Cause) {
        self.0[cause as usize] += 1;
    }

    pub(super) fn merge(&mut self, more: &Self) {
        self.0.iter_mut().zip(more.0).for_each(|(count, more)| *count += more);
    }

    pub(super) fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    /// Those that occur, each with its count, the commonest first.
    pub(super) fn ranked(&self) -> Vec<(Cause, u64)> {
        let mut counts = Vec::from_iter(Cause::ALL.iter().copied().zip(self.0));
        counts.retain(|&(_, count)| count > 0);
        sort::by_key(&mut counts, |&(_, count)| Reverse(count));
        counts
    }
}

/// `part` of `whole`, as `67%`. Only none is `0%`, and only all is `100%`.
pub(super) fn percent(part: u64, whole: u64) -> String {
    match 100.0 * part as f64 / whole.max(1) as f64 {
        share if part > 0 && share < 1.0 => "<1%".to_owned(),
        share if part < whole && share > 99.0 => ">99%".to_owned(),
        share => format!("{}%", with_commas(share)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{cells, draft};

    #[test]
    fn the_size_that_takes_part_most_is_set_against_pairs() {
        let cages = draft("", "3:r1c1 r1c2;9:r2c1 r2c2;9:r3c1 r3c2;9:r4c1 r4c2 r4c3").cages;
        let (one, mut all) = (CageParts::of(&cages, cells("r1c1 r4c1")), CageParts::default());
        (0..10).for_each(|_| all.merge(&one));
        assert_eq!(one.finding(), None);
        assert_eq!(
            all.finding().unwrap(),
            "those of 3 cells take part 3.0 times as often as pairs"
        );
    }

    #[test]
    fn a_share_is_never_rounded_to_none_or_all() {
        let shares = [0, 1, 667, 999, 1000].map(|part| percent(part, 1000));
        assert_eq!(shares, ["0%", "<1%", "67%", ">99%", "100%"]);
    }
}
