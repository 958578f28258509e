//! What stays fixed while a puzzle is solved: who sees whom, and where cages cross the houses.

use std::cell::OnceCell;
use std::fmt;
use std::sync::LazyLock;

use super::words::{and, by_count};
use crate::puzzle::House;
use crate::solver::Deadline;
use crate::{Cell, CellSet, Puzzle};

/// A cage with a known sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SumCage {
    pub(super) cells: CellSet,
    pub(super) sum: i32,
}

impl fmt::Display for SumCage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let corner = self.cells.first().expect("a cage has cells");
        write!(f, "the {} cage at {corner}", self.sum)
    }
}

/// A puzzle, prepared for the techniques.
pub(super) struct Geometry<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) cages: Vec<SumCage>,
    pub(super) deadline: Deadline,
    sees: [CellSet; 81],
    cuts: [OnceCell<Vec<Cut>>; 9],
}

impl<'a> Geometry<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, deadline: Deadline) -> Self {
        let mut sees = std::array::from_fn(|index| Cell::at(index).peers());
        let mut cages = Vec::with_capacity(puzzle.cages().len());
        for cage in puzzle.cages() {
            for cell in cage.cells.iter() {
                sees[cell.index()] |= cage.cells - CellSet::single(cell);
            }
            let sum = cage.sum.or((cage.cells.len() == 9).then_some(45));
            cages.extend(sum.map(|sum| SumCage { cells: cage.cells, sum: sum as i32 }));
        }
        Self { puzzle, cages, deadline, sees, cuts: Default::default() }
    }

    /// The other cells that share a house or a cage with `cell`.
    #[inline]
    pub(super) fn sees(&self, cell: Cell) -> CellSet {
        self.sees[cell.index()]
    }

    /// The cells that see every one of `cells`.
    #[inline]
    pub(super) fn sees_all(&self, cells: CellSet) -> CellSet {
        cells.iter().fold(CellSet::ALL, |common, cell| common & self.sees(cell))
    }

    /// Whether no digit can repeat among `cells`.
    pub(super) fn all_differ(&self, cells: CellSet) -> bool {
        cells.iter().all(|cell| (cells - self.sees(cell)) == CellSet::single(cell))
    }

    /// How each region of this many houses, 1 to 9, cuts the cages.
    pub(super) fn cuts(&self, houses: usize) -> &[Cut] {
        self.cuts[houses - 1].get_or_init(|| {
            let covered = self.cages.iter().fold(CellSet::NONE, |cells, cage| cells | cage.cells);
            // Where cages cover the grid, a region and the rest of the grid tell the same.
            let is_repeat = |region: &Region| covered == CellSet::ALL && region.has_smaller_rest;
            let regions = REGIONS[houses - 1].iter().filter(|region| !is_repeat(region));
            regions.filter_map(|region| Cut::new(region, &self.cages, covered)).collect()
        })
    }
}

/// Adjacent rows, adjacent columns, or boxes that hang together. It prints as `rows 1 to 3`.
#[derive(Debug)]
pub(super) struct Region {
    pub(super) houses: Vec<House>,
    pub(super) cells: CellSet,
    has_smaller_rest: bool,
}

impl Region {
    pub(super) fn total(&self) -> i32 {
        45 * self.houses.len() as i32
    }

    /// `row`, `boxes` and the like.
    pub(super) fn kind(&self) -> &'static str {
        let kinds = [["row", "rows"], ["column", "columns"], ["box", "boxes"]];
        let [one, many] = kinds[self.houses[0].index() / 9];
        by_count(self.houses.len(), one, many)
    }

    /// `the box totals 45`, where `name` is `the box`.
    pub(super) fn total_in_words(&self, name: String) -> String {
        format!("{name} {} {}", by_count(self.houses.len(), "totals", "total"), self.total())
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = |house: &House| house.index() % 9 + 1;
        let kind = self.kind();
        match &self.houses[..] {
            [house] => write!(f, "{house}"),
            [first, _, .., last] if kind != "boxes" => {
                write!(f, "{kind} {} to {}", number(first), number(last))
            }
            houses => write!(f, "{kind} {}", and(houses.iter().map(number))),
        }
    }
}

/// The regions, by their number of houses.
static REGIONS: LazyLock<[Vec<Region>; 9]> = LazyLock::new(|| {
    let mut all: Vec<(Vec<House>, CellSet)> = Vec::new();
    for house in [House::row, House::column, House::boxed] {
        for chosen in 1..512 {
            let houses: Vec<House> = (0..9).filter(|i| chosen >> i & 1 != 0).map(house).collect();
            let cells = houses.iter().fold(CellSet::NONE, |cells, house| cells | house.cells());
            if cells.is_connected() && all.iter().all(|&(_, known)| known != cells) {
                all.push((houses, cells));
            }
        }
    }
    let mut regions: [Vec<Region>; 9] = Default::default();
    for (houses, cells) in all {
        let has_smaller_rest = houses.len() > 4 && (!cells).is_connected();
        regions[houses.len() - 1].push(Region { houses, cells, has_smaller_rest });
    }
    regions
});

/// A region, and the cages that its edge runs through.
pub(super) struct Cut {
    pub(super) region: &'static Region,
    /// The cells of the cages wholly inside.
    pub(super) whole: CellSet,
    /// The region's total less those cages.
    pub(super) rest: i32,
    /// The region's cells that are in no cage with a sum.
    pub(super) loose: CellSet,
    /// The cages that lie partly inside.
    pub(super) crossing: Vec<SumCage>,
    /// The cells of those cages, and the loose ones.
    pub(super) edge: CellSet,
}

impl Cut {
    fn new(region: &'static Region, cages: &[SumCage], covered: CellSet) -> Option<Self> {
        let loose = region.cells - covered;
        if loose == region.cells {
            return None;
        }
        let (whole, rest, crossing) = (CellSet::NONE, region.total(), Vec::with_capacity(12));
        let mut cut = Self { region, whole, rest, loose, crossing, edge: loose };
        for cage in cages {
            if cage.cells.is_subset(region.cells) {
                cut.whole |= cage.cells;
                cut.rest -= cage.sum;
            } else if cage.cells.intersects(region.cells) {
                cut.edge |= cage.cells;
                cut.crossing.push(*cage);
            }
        }
        Some(cut)
    }
}
