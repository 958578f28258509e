//! The sums that a puzzle states, and those that follow from the rule of 45.
//!
//! This shares nothing with the equations of `bitset`, so that each can check the other.

use super::geometry::Geometry;
use crate::puzzle::combos::{Digits, sets_of};
use crate::{CellSet, Puzzle};

/// The most cells in a derived sum.
const LONGEST: usize = 5;

/// The most derived sums that are kept, shortest first.
const MOST_DERIVED: usize = 20;

/// Says that the digits in `added`, less those in `subtracted`, make `total`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sum {
    pub added: CellSet,
    pub subtracted: CellSet,
    pub total: i32,
    /// Whether all its cells are added, and their digits differ.
    pub is_cage: bool,
}

impl Sum {
    pub(super) fn cells(&self) -> CellSet {
        self.added | self.subtracted
    }
}

/// Those of `digits` that can be among different digits in `cells` that make `total`.
pub(super) fn usable_in(cells: CellSet, total: i32, digits: Digits) -> Digits {
    let sets = sets_of(total.max(0) as u32, cells.len()).iter().filter(|set| set.is_subset(digits));
    sets.fold(Digits::NONE, |usable, &set| usable | set)
}

/// Takes from `candidates` what the cages among `sums` rule out at sight, which keeps graphs small.
pub(super) fn narrow(candidates: &mut [Digits; 81], sums: &[Sum], geometry: &Geometry) {
    for sum in sums.iter().filter(|sum| sum.is_cage && !sum.added.is_empty()) {
        let usable = usable_in(sum.added, sum.total, geometry.digits);
        sum.added.iter().for_each(|cell| candidates[cell.index()] &= usable);
        if usable.len() == sum.added.len() {
            for &house in geometry.houses.iter().filter(|&&house| sum.added.is_subset(house)) {
                (house - sum.added).iter().for_each(|cell| candidates[cell.index()] -= usable);
            }
        }
    }
}

/// Cells that some houses tile, and what those total.
pub(super) struct Region {
    cells: CellSet,
    total: i32,
}

/// Every connected union of houses of one kind.
pub(super) fn regions(geometry: &Geometry) -> Vec<Region> {
    let (mut regions, mut unions) = (Vec::new(), vec![CellSet::NONE]);
    for &house in &geometry.houses {
        // A house that overlaps those before it starts a new kind.
        if unions.last().is_some_and(|all| all.intersects(house)) {
            unions.truncate(1);
        }
        for index in 0..unions.len() {
            let cells = unions[index] | house;
            unions.push(cells);
            if index == 0 || cells.is_connected() {
                let total = (cells.len() / house.len()) as i32 * geometry.digits.sum() as i32;
                regions.push(Region { cells, total });
            }
        }
    }
    regions
}

/// The sums of the cages, and then the innies and outies of `regions`.
pub(super) fn sums(puzzle: &Puzzle, geometry: &Geometry, regions: &[Region]) -> Vec<Sum> {
    let stated = puzzle.cages().iter().filter_map(|cage| {
        let total = cage.sum? as i32;
        Some(Sum { added: cage.cells, subtracted: CellSet::NONE, total, is_cage: true })
    });
    let mut sums: Vec<Sum> = stated.collect();
    let mut derived: Vec<Sum> = regions.iter().map(|region| leftover(region, &sums)).collect();
    derived
        .retain(|sum| sum.cells().len() <= LONGEST && (sum.total != 0 || !sum.cells().is_empty()));
    for sum in &mut derived {
        let cages = puzzle.cages().iter().map(|cage| cage.cells);
        let mut groups = geometry.houses.iter().copied().chain(cages);
        sum.is_cage = sum.subtracted.is_empty() && groups.any(|group| sum.added.is_subset(group));
    }
    derived.sort_unstable_by_key(|&sum| (sum.cells().len(), !sum.is_cage, sum));
    derived.dedup();
    sums.extend(derived.into_iter().take(MOST_DERIVED));
    sums
}

/// What is left of `region` once the `cages` that lie mostly inside it are taken away.
fn leftover(region: &Region, cages: &[Sum]) -> Sum {
    let (mut cells, mut total) = (CellSet::NONE, region.total);
    for cage in cages {
        if (cage.added & region.cells).len() > (cage.added - region.cells).len() {
            cells |= cage.added;
            total -= cage.total;
        }
    }
    let (innies, outies) = (region.cells - cells, cells - region.cells);
    let (added, subtracted, total) =
        if innies >= outies { (innies, outies, total) } else { (outies, innies, -total) };
    Sum { added, subtracted, total, is_cage: false }
}
