//! A puzzle's cages and equations, in the form that propagation reads.

use super::watch::{MOST_CONSTRAINTS, Watch};
use crate::puzzle::combos::{Digits, sets_of};
use crate::solver::bitset::board::{Board, Slot};
use crate::solver::bitset::rule45::{Equation, sum_of};
use crate::solver::simd::Lanes;
use crate::{Cell, CellSet, Puzzle};

/// The most constraints of one kind: their dirty marks fit a word.
const MOST_OF_A_KIND: usize = 64;

/// Which filter a constraint takes. Those of a kind run together, so that branches predict well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Two cells with a known sum or difference.
    Pair,
    Cage3,
    Cage4,
    Cage5,
    /// A cage of six cells or more.
    LargeCage,
    /// A cage without a sum.
    Distinct,
    /// An equation of three cells.
    Equation,
}

impl Kind {
    /// The length of `constraint`: a constant, so that loops unroll, wherever the kind fixes it.
    #[inline(always)]
    pub(super) fn len_of(self, constraint: &Constraint) -> usize {
        match self {
            Self::Pair => 2,
            Self::Cage3 | Self::Equation => 3,
            Self::Cage4 => 4,
            Self::Cage5 => 5,
            Self::LargeCage | Self::Distinct => usize::from(constraint.len).min(9),
        }
    }
}

const KINDS: usize = Kind::Equation as usize + 1;

/// Says that the digits in the first `added` slots, less those in the others, make `total`.
#[derive(Clone, Copy, Default)]
pub(super) struct Constraint {
    pub slots: [Slot; 9],
    pub len: u8,
    pub added: u8,
    pub total: i8,
    /// Bit `h` says that house `h` holds every cell.
    pub houses: u32,
}

impl Constraint {
    /// A constraint whose cells are yet to be pushed.
    #[inline(always)]
    fn new(added: usize, total: i32) -> Self {
        Self { added: added as u8, total: total as i8, houses: !0, ..Self::default() }
    }

    #[inline(always)]
    pub(super) fn slots(&self) -> &[Slot] {
        &self.slots[..usize::from(self.len)]
    }

    #[inline(always)]
    fn push(&mut self, cell: Cell) {
        self.slots[usize::from(self.len)] = Slot::of(cell);
        self.len += 1;
        self.houses &= HOUSES_OF[cell.index()];
    }
}

/// What stays the same throughout a search.
pub(super) struct Model {
    /// The candidates before any propagation.
    pub start: Board,
    /// By kind: first the puzzle's own cages, then what was derived.
    constraints: [Vec<Constraint>; KINDS],
    /// How many of each kind are the puzzle's own.
    own: [u8; KINDS],
    /// The number of the first constraint of each kind, once indexed.
    firsts: [u8; KINDS],
    pub watch: Watch,
    /// The cells of each cell's cage.
    cage_of: [CellSet; 81],
    /// A hash of each constraint, to keep out repeats. A collision only loses a derived one.
    hashes: Vec<u32>,
}

impl Model {
    pub(super) fn new() -> Self {
        Self {
            start: Board::filled(0),
            constraints: std::array::from_fn(|_| Vec::with_capacity(MOST_OF_A_KIND)),
            own: [0; KINDS],
            firsts: [0; KINDS],
            watch: Watch::new(),
            cage_of: [CellSet::NONE; 81],
            hashes: Vec::with_capacity(MOST_CONSTRAINTS),
        }
    }

    /// Starts again with the givens and cages of `puzzle`.
    #[inline(always)]
    pub(super) fn reset(&mut self, puzzle: &Puzzle) {
        self.start = Board::of_givens(puzzle.givens());
        self.constraints.iter_mut().for_each(Vec::clear);
        self.hashes.clear();
        self.cage_of = [CellSet::NONE; 81];
        for cage in puzzle.cages() {
            let sum = sum_of(cage, puzzle.variant());
            let mut constraint = Constraint::new(cage.cells.len(), sum.unwrap_or(0) as i32);
            for cell in cage.cells.iter() {
                self.cage_of[cell.index()] = cage.cells;
                constraint.push(cell);
            }
            let hash = hash(cage.cells, CellSet::NONE, constraint.total.into());
            match sum {
                Some(_) => self.add_cage(constraint, hash),
                None if constraint.len > 1 => self.push(Kind::Distinct, constraint, hash),
                None => {}
            }
        }
        for (own, constraints) in self.own.iter_mut().zip(&self.constraints) {
            *own = constraints.len() as u8;
        }
    }

    #[inline(always)]
    pub(super) fn add_derived(&mut self, Equation { added, subtracted, total }: Equation) {
        let hash = hash(added, subtracted, total);
        if self.hashes.len() == MOST_CONSTRAINTS || self.hashes.contains(&hash) {
            return;
        }
        let mut constraint = Constraint::new(added.len(), total);
        for cell in added.iter().chain(subtracted.iter()) {
            constraint.push(cell);
        }
        match constraint.len {
            _ if subtracted.is_empty() && self.all_differ(&constraint, added) => {
                self.add_cage(constraint, hash)
            }
            2 => self.push(Kind::Pair, constraint, hash),
            _ => self.push(Kind::Equation, constraint, hash),
        }
    }

    /// Whether `cells`, which are those of `constraint`, lie in one house or one cage.
    #[inline(always)]
    fn all_differ(&self, constraint: &Constraint, cells: CellSet) -> bool {
        constraint.houses != 0
            || cells.first().is_some_and(|cell| cells.is_subset(self.cage_of[cell.index()]))
    }

    #[inline(always)]
    fn add_cage(&mut self, cage: Constraint, hash: u32) {
        let usable = USABLE[usize::from(cage.len)][cage.total as usize];
        match cage.len {
            1 => self.start[cage.slots[0]] &= usable,
            2 => {
                // This is what keeps the two digits apart: their filter knows only the sum.
                self.start[cage.slots[0]] &= usable;
                self.start[cage.slots[1]] &= usable;
                self.push(Kind::Pair, cage, hash);
            }
            len => {
                const BY_SIZE: [Kind; 4] = [Kind::Cage3, Kind::Cage4, Kind::Cage5, Kind::LargeCage];
                self.push(BY_SIZE[usize::from(len.min(6) - 3)], cage, hash);
            }
        }
    }

    /// There is always room for a puzzle's own cages: at most 40 have two cells or more.
    #[inline(always)]
    fn push(&mut self, kind: Kind, constraint: Constraint, hash: u32) {
        let list = &mut self.constraints[kind as usize];
        if list.len() < MOST_OF_A_KIND {
            list.push(constraint);
            self.hashes.push(hash);
        }
    }

    /// Numbers the constraints and records which cells each one reads.
    #[inline(always)]
    pub(super) fn index(&mut self) {
        self.watch.reset(self.hashes.len());
        let mut number = 0;
        for (first, constraints) in self.firsts.iter_mut().zip(&self.constraints) {
            *first = number as u8;
            for constraint in constraints {
                self.watch.add(number, constraint.slots());
                number += 1;
            }
        }
    }

    /// The number of the first constraint of `kind`, and all of that kind.
    #[inline(always)]
    pub(super) fn of_kind(&self, kind: Kind) -> (usize, &[Constraint]) {
        (usize::from(self.firsts[kind as usize]), &self.constraints[kind as usize])
    }

    /// As [`Model::of_kind`], but only the puzzle's own cages.
    #[inline(always)]
    pub(super) fn own_of_kind(&self, kind: Kind) -> (usize, &[Constraint]) {
        let (first, all) = self.of_kind(kind);
        (first, &all[..usize::from(self.own[kind as usize])])
    }
}

#[inline(always)]
fn hash(added: CellSet, subtracted: CellSet, total: i32) -> u32 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let bits = added.bits() ^ subtracted.bits().rotate_left(47);
    let high = ((bits >> 64) as u64 ^ (total as u64) << 24).wrapping_mul(ODD).rotate_left(29);
    ((bits as u64 ^ high).wrapping_mul(ODD) >> 32) as u32
}

/// The digit sets of each size and sum, one to a lane; the lanes left over are empty.
pub(super) static SET_LANES: [[Lanes; 46]; 10] = {
    let mut table = [[[0; 16]; 46]; 10];
    let mut entry = 0;
    while entry < 10 * 46 {
        let (size, sum) = (entry / 46, entry % 46);
        let sets: &[Digits] = sets_of(sum as u32, size);
        let mut lane = 0;
        while lane < sets.len() {
            table[size][sum][lane] = sets[lane].bits();
            lane += 1;
        }
        entry += 1;
    }
    table
};

/// The digits in any set of each size and sum.
static USABLE: [[u16; 46]; 10] = {
    let mut table = [[0; 46]; 10];
    let mut bits = 0;
    while bits < 512 {
        let set = Digits::from_bits(bits);
        table[set.len()][set.sum() as usize] |= bits;
        bits += 1;
    }
    table
};

/// Bit `h` says that the cell is in house `h`.
pub(super) const HOUSES_OF: [u32; 81] = {
    let mut table = [0; 81];
    let mut cell = 0;
    while cell < 81 {
        let [row, column, boxed] = Cell::at(cell).houses();
        table[cell] = 1 << row.index() | 1 << column.index() | 1 << boxed.index();
        cell += 1;
    }
    table
};
