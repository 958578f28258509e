//! All that can be known of one digit at a time.
//!
//! A *template* is nine cells that a digit could take: one in each house. The digit keeps only the
//! cells of templates that lie within its candidates, meet no cage twice, and meet each cage that
//! must hold it. That takes in every fish, and what a large cage leaves over of any houses.
//!
//! Each band deals its three rows to its three boxes in one of six *orders*, and each stack deals
//! its columns likewise. So the 46,656 templates are 216 ways for the rows by 216 for the columns,
//! and those that share a way for the rows are the bits of one vector.

use std::array::from_fn;

use crate::puzzle::House;
use crate::solver::bitset::board::ANY;
use crate::solver::bitset::implied;
use crate::solver::simd::{Lanes, Simd, Vector};
use crate::support::bits::bits;
use crate::{Cage, CellSet, Variant};

/// The line that each of three boxes gets.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// Where a digit can go.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Places {
    /// In each box's lane, a bit for each spot.
    pub spots: Lanes,
    /// A bit for each cage that must hold it.
    pub cages: u64,
}

/// For each order of each band, the ways for the columns in which the band meets a cage.
#[repr(align(32))]
struct Bands([[Lanes; 6]; 3]);

impl Bands {
    /// Also takes from `fitting` the templates that meet `cells` twice.
    fn meeting(cells: CellSet, fitting: &mut [Lanes]) -> Self {
        let [mut once, mut twice] = [[[[0; 16]; 6]; 3]; 2];
        for cell in cells.iter() {
            let (band, stack) = (cell.row() / 3, cell.column() / 3);
            let ways = COLUMNS.0[band][stack][1 << (cell.column() % 3)];
            for order in (0..6).filter(|&order| ORDERS[order][stack] == cell.row() % 3) {
                let (once, twice) = (&mut once[band][order], &mut twice[band][order]);
                *twice = from_fn(|lane| twice[lane] | once[lane] & ways[lane]);
                *once = from_fn(|lane| once[lane] | ways[lane]);
            }
        }
        for (way, fitting) in fitting.iter_mut().enumerate() {
            let bands = |ways: &[[Lanes; 6]; 3]| {
                [ways[0][way / 36], ways[1][way / 6 % 6], ways[2][way % 6]]
            };
            let ([a, b, c], [d, e, f]) = (bands(&once), bands(&twice));
            for (i, fitting) in fitting.iter_mut().enumerate() {
                *fitting &= !(a[i] & b[i] | c[i] & (a[i] | b[i]) | d[i] | e[i] | f[i]);
            }
        }
        Self(once)
    }

    #[inline(always)]
    fn in_any<S: Simd>(&self, simd: S, [top, middle, bottom]: [u8; 3]) -> Vector<S> {
        Vector::load(simd, &self.0[0][usize::from(top)])
            | Vector::load(simd, &self.0[1][usize::from(middle)])
            | Vector::load(simd, &self.0[2][usize::from(bottom)])
    }
}

#[repr(C, align(32))]
pub(super) struct Templates {
    /// Those that meet no cage twice, by the order of each band.
    fitting: [[[Lanes; 6]; 6]; 6],
    left: Left,
    cages: Vec<Bands>,
}

/// The templates that a digit has left, by their ways for the rows.
#[repr(C)]
struct Left {
    columns: [Lanes; 256],
    orders: [[u8; 3]; 256],
    len: usize,
}

impl Templates {
    /// The further houses and the cages that say more of a digit than a row, a column or a box
    /// does: those that lie in none. Each gets a bit of a word.
    pub(super) fn spread(variant: &Variant, cages: &[Cage]) -> Vec<CellSet> {
        let is_spread = |cage: &CellSet| House::all().all(|house| !cage.is_subset(house.cells()));
        let all = implied::houses(variant).chain(cages.iter().map(|cage| cage.cells));
        all.filter(is_spread).take(63).collect()
    }

    pub(super) fn new(cages: &[CellSet]) -> Self {
        let mut fitting = [[[[!0; 16]; 6]; 6]; 6];
        let ways = fitting.as_flattened_mut().as_flattened_mut();
        let cages = cages.iter().map(|&cells| Bands::meeting(cells, ways)).collect();
        let left = Left { columns: [[0; 16]; 256], orders: [[0; 3]; 256], len: 0 };
        Self { fitting, left, cages }
    }

    /// What the templates leave of `known`; `None` if there are none.
    #[inline(always)]
    pub(super) fn narrow<S: Simd>(&mut self, simd: S, known: &Places) -> Option<Places> {
        self.gather(simd, &known.spots);
        for index in bits(known.cages) {
            self.left.keep_meeting(simd, &self.cages[index]);
        }
        if self.left.len == 0 {
            return None;
        }
        let mut cages = known.cages;
        for index in bits(!known.cages & ((1 << self.cages.len()) - 1)) {
            cages |= u64::from(self.left.all_meet(simd, &self.cages[index])) << index;
        }
        Some(Places { spots: self.left.places(simd), cages })
    }

    /// Leaves the templates that lie within `places`.
    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, places: &Lanes) {
        let left = &mut self.left;
        let zero = Vector::splat(simd, 0);
        let (mut within, mut possible) = ([[zero; 6]; 3], [0; 3]);
        for band in 0..3 {
            for (order, rows) in ORDERS.iter().enumerate() {
                let mut ways = !zero;
                for stack in 0..3 {
                    let triad = places[4 * band + stack] >> (3 * rows[stack]) & 7;
                    ways &= zero.like(&COLUMNS.0[band][stack][usize::from(triad)]);
                }
                within[band][order] = ways;
                possible[band] |= u64::from(ways.any()) << order;
            }
        }
        let mut len = 0u8;
        for top in bits(possible[0]) {
            for middle in bits(possible[1]) {
                let upper = within[0][top] & within[1][middle];
                for (bottom, fitting) in self.fitting[top][middle].iter().enumerate() {
                    let ways = upper & within[2][bottom] & zero.like(fitting);
                    left.orders[usize::from(len)] = [top as u8, middle as u8, bottom as u8];
                    left.columns[usize::from(len)] = ways.lanes();
                    len += u8::from(ways.any());
                }
            }
        }
        left.len = len.into();
    }
}

impl Left {
    #[inline(always)]
    fn keep_meeting<S: Simd>(&mut self, simd: S, cage: &Bands) {
        let mut len = 0u8;
        for index in 0..self.len {
            let orders = self.orders[index];
            let ways = cage.in_any(simd, orders) & Vector::load(simd, &self.columns[index]);
            (self.orders[usize::from(len)], self.columns[usize::from(len)]) =
                (orders, ways.lanes());
            len += u8::from(ways.any());
        }
        self.len = len.into();
    }

    #[inline(always)]
    fn all_meet<S: Simd>(&self, simd: S, cage: &Bands) -> bool {
        for (&orders, columns) in self.orders.iter().zip(&self.columns).take(self.len) {
            if (Vector::load(simd, columns) & !cage.in_any(simd, orders)).any() {
                return false;
            }
        }
        true
    }

    /// In each box's lane, a bit for each spot that some template takes.
    #[inline(always)]
    fn places<S: Simd>(&self, simd: S) -> Lanes {
        let zero = Vector::splat(simd, 0);
        let mut used = [[zero; 6]; 3];
        for (orders, columns) in self.orders.iter().zip(&self.columns).take(self.len) {
            for band in 0..3 {
                used[band][usize::from(orders[band])] |= zero.like(columns);
            }
        }
        let mut places = [ANY; 16];
        for band in 0..3 {
            for stack in 0..3 {
                let mut by_row = [zero; 3];
                for (order, rows) in ORDERS.iter().enumerate() {
                    by_row[rows[stack]] |= used[band][order];
                }
                let mut spots = 0;
                for spot in 0..9 {
                    let ways =
                        by_row[spot / 3] & zero.like(&COLUMNS.0[band][stack][1 << (spot % 3)]);
                    spots |= u16::from(ways.any()) << spot;
                }
                places[4 * band + stack] = spots;
            }
        }
        places
    }
}

#[repr(align(32))]
struct Columns([[[Lanes; 8]; 3]; 3]);

/// By band, stack and a set of that box's columns: the ways that give the box one of them.
static COLUMNS: Columns = {
    let mut table = [[[[0; 16]; 8]; 3]; 3];
    let mut entry = 0;
    while entry < 216 * 72 {
        let (way, band, stack, set) = (entry / 72, entry / 24 % 3, entry / 8 % 3, entry % 8);
        let column = ORDERS[[way / 36, way / 6 % 6, way % 6][stack]][band];
        table[band][stack][set][way / 16] |= (set as u16 >> column & 1) << (way % 16);
        entry += 1;
    }
    Columns(table)
};
