//! The order in which techniques are tried, and the climb that always takes the easiest.

use super::board::Board;
use super::families::chains::Reach;
use super::families::neighbours::Among::{Cages, HiddenCages};
use super::families::trials::Kind::{GivesDigit, GivesNone, Thorough};
use super::families::{
    bounds, cages, chains, fish, locked, neighbours, regions, sharing, signs, singles, splits,
    subsets, trials, twins, wings,
};
use super::pattern::{Deduction, Look};
use crate::CellSet;

/// A band of the ladder. A hint is sought with each band in turn as the ceiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tier {
    Single,
    Basic,
    Skilled,
    Advanced,
    /// Like all that follow, it is used in a hint only where nothing before it gives a digit.
    Expert,
    Chain,
    Trial,
}

/// A technique at one size.
pub(super) struct Rung {
    /// Its row in `weights.csv`.
    pub(super) name: &'static str,
    pub(super) tier: Tier,
    pub(super) find: fn(&mut Look),
}

const fn rung(name: &'static str, tier: Tier, find: fn(&mut Look)) -> Rung {
    Rung { name, tier, find }
}

const fn chain(one_digit: bool, links: usize) -> Reach {
    Reach { one_digit, links }
}

/// Easiest first.
#[rustfmt::skip]
pub(super) const LADDER: &[Rung] = {
    use Tier::*;
    &[
        rung("last digit", Single, singles::last_digits),
        rung("cage remainder", Single, cages::remainders),
        rung("hidden single in a box", Single, singles::hidden_in_boxes),
        rung("hidden single in a line", Single, singles::hidden_in_lines),
        rung("naked single", Single, singles::naked),
        rung("plain combination", Basic, cages::plain_combinations),
        rung("sign between cells", Basic, signs::between_cells),
        rung("innie or outie of 1 house", Basic, |s| regions::sums(s, 1..=1, 1..=1)),
        rung("fit of 2 cells", Basic, |s| cages::fits(s, 2..=2)),
        rung("other combination", Basic, cages::other_combinations),
        rung("sign between cages", Basic, signs::between_cages),
        rung("settled cage", Basic, cages::settled_digits),
        rung("2 innies or outies of 1 house", Skilled, |s| regions::sums(s, 1..=1, 2..=2)),
        rung("innie or outie of 2-3 houses", Basic, |s| regions::sums(s, 2..=3, 1..=1)),
        rung("fit of 3 cells", Basic, |s| cages::fits(s, 3..=3)),
        rung("3 innies or outies of 1 house", Skilled, |s| regions::sums(s, 1..=1, 3..=3)),
        rung("fit of 4-9 cells", Skilled, |s| cages::fits(s, 4..=9)),
        rung("2 innies or outies of 2-3 houses", Skilled, |s| regions::sums(s, 2..=3, 2..=2)),
        rung("locked candidates", Basic, locked::candidates),
        rung("naked pair", Basic, |s| subsets::naked(s, 2)),
        rung("certain digit", Basic, cages::certain_digits),
        rung("chain of signs", Skilled, signs::chains),
        rung("hidden pair", Skilled, |s| subsets::hidden(s, 2)),
        rung("innie or outie of 4-9 houses", Skilled, |s| regions::sums(s, 4..=9, 1..=1)),
        rung("3 innies or outies of 2-3 houses", Skilled, |s| regions::sums(s, 2..=3, 3..=3)),
        rung("2-3 innies or outies of 4-9 houses", Advanced, |s| regions::sums(s, 4..=9, 2..=3)),
        rung("naked triple", Skilled, |s| subsets::naked(s, 3)),
        rung("hidden triple", Skilled, |s| subsets::hidden(s, 3)),
        rung("overlap", Skilled, |s| neighbours::overlaps(s, Cages)),
        rung("4-5 innies or outies of 1-3 houses", Advanced, |s| regions::sums(s, 1..=3, 4..=5)),
        rung("conflict", Advanced, |s| neighbours::conflicts(s, Cages)),
        rung("difference of 2 cells", Advanced, |s| regions::differences(s, 1..=3, 2..=2)),
        rung("killer pair", Advanced, |s| neighbours::killer_subsets(s, Cages, 2)),
        rung("difference of 3-4 cells", Advanced, |s| regions::differences(s, 1..=3, 3..=4)),
        rung("overlap of a hidden cage", Advanced, |s| neighbours::overlaps(s, HiddenCages)),
        rung("conflict of hidden cages", Advanced, |s| neighbours::conflicts(s, HiddenCages)),
        rung("killer pair of hidden cages", Advanced, |s| neighbours::killer_subsets(s, HiddenCages, 2)),
        rung("killer triple", Advanced, |s| neighbours::killer_subsets(s, HiddenCages, 3)),
        rung("difference of 4-9 houses", Advanced, |s| regions::differences(s, 4..=9, 2..=4)),
        rung("4-5 innies or outies of 4-9 houses", Advanced, |s| regions::sums(s, 4..=9, 4..=5)),
        rung("difference of 5 cells", Advanced, |s| regions::differences(s, 1..=3, 5..=5)),
        rung("6 innies or outies of 1-3 houses", Advanced, |s| regions::sums(s, 1..=3, 6..=6)),
        rung("least and greatest total", Expert, bounds::of_regions),
        rung("house shared out", Expert, sharing::find),
        rung("same total", Expert, twins::totals),
        rung("same digits", Expert, twins::digits),
        rung("least and greatest of the same digits", Expert, bounds::of_twins),
        rung("x-wing", Advanced, |s| fish::find(s, 2)),
        rung("swordfish", Advanced, |s| fish::find(s, 3)),
        rung("xy-wing", Advanced, |s| wings::find(s, 2)),
        rung("xyz-wing", Advanced, |s| wings::find(s, 3)),
        rung("naked quad", Advanced, |s| subsets::naked(s, 4)),
        rung("hidden quad", Advanced, |s| subsets::hidden(s, 4)),
        rung("jellyfish", Advanced, |s| fish::find(s, 4)),
        rung("x-chain", Chain, |s| chains::find(s, chain(true, 3))),
        rung("chain of 3 links", Chain, |s| chains::find(s, chain(false, 3))),
        rung("split of 1 wave", Chain, |s| splits::find(s, 1)),
        rung("chain of 4 links", Chain, |s| chains::find(s, chain(false, 4))),
        rung("chain of 6 links", Chain, |s| chains::find(s, chain(false, 6))),
        rung("chain of 16 links", Chain, |s| chains::find(s, chain(false, 16))),
        rung("split of 2 waves", Chain, |s| splits::find(s, 2)),
        rung("split of 3 waves", Chain, |s| splits::find(s, 3)),
        rung("trial of 3 waves", Trial, |s| trials::find(s, 3, GivesDigit)),
        rung("trial of 5 waves", Trial, |s| trials::find(s, 5, GivesDigit)),
        rung("long trial", Trial, |s| trials::find(s, usize::MAX, GivesDigit)),
        rung("trial that gives no digit", Trial, |s| trials::find(s, usize::MAX, GivesNone)),
        rung("thorough trial", Trial, |s| trials::find(s, usize::MAX, Thorough)),
    ]
};

/// Remembers, for each rung, the cells that changed since it last looked.
///
/// Whatever a look finds must be applied, or it may not be found again.
#[derive(Clone)]
pub(super) struct Changes {
    dirty: [CellSet; LADDER.len()],
}

impl Changes {
    pub(super) fn new() -> Self {
        Self { dirty: [CellSet::ALL; LADDER.len()] }
    }

    pub(super) fn mark(&mut self, changed: CellSet) {
        self.dirty.iter_mut().for_each(|dirty| *dirty |= changed);
    }

    /// Adds all that is new on the rung of this number to `found`.
    pub(super) fn look(&mut self, rung: usize, board: &Board, found: &mut Vec<Deduction>) {
        let dirty = std::mem::take(&mut self.dirty[rung]);
        if !dirty.is_empty() {
            (LADDER[rung].find)(&mut Look { board, dirty, found });
        }
    }

    /// Fills the empty `found` from the first of `rungs` that has anything, and returns that rung.
    pub(super) fn easiest(
        &mut self,
        mut rungs: impl Iterator<Item = usize>,
        board: &Board,
        found: &mut Vec<Deduction>,
    ) -> Option<usize> {
        rungs.find(|&rung| {
            self.look(rung, board, found);
            !found.is_empty()
        })
    }
}

/// The numbers of the rungs whose tier is in `tiers`.
pub(super) fn rungs(tiers: impl std::ops::RangeBounds<Tier>) -> impl Iterator<Item = usize> {
    (0..LADDER.len()).filter(move |&rung| tiers.contains(&LADDER[rung].tier))
}
