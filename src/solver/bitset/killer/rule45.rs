//! Equations from the rule of 45.
//!
//! A *region* is a union of houses, and totals 45 for each. Take away some cages that it touches,
//! and what is left is an equation: the region's cells outside those cages (innies), less the
//! cages' cells outside the region (outies), make a known total. Sixteen regions are worked at
//! once, one to a lane.

use std::sync::LazyLock;

use super::model::{Contradiction, HOUSES_OF, LONGEST_EQUATION, Model, sum_of};
use crate::puzzle::House;
use crate::solver::simd::{Lanes, Simd, Vector};
use crate::{CellSet, Puzzle};

/// Vectors of regions that are worked together.
const WIDTH: usize = 4;

/// The 16-bit words in a set of cells.
const WORDS: usize = 6;

/// The most cells in an equation of [`derive_short`].
const LONGEST_SHORT: usize = 3;

/// The most cells in an equation of a region in pieces; longer ones only add up those of the pieces.
const LONGEST_SCATTERED: usize = 2;

/// Which cages to take away from a region.
#[derive(Clone, Copy)]
enum Take {
    /// Those that lie mostly inside it, which leaves the fewest cells.
    Mostly,
    /// Those wholly inside it, which leaves only innies.
    Inside,
    /// All that it touches, which leaves only outies.
    Touching,
}

/// Adds the few short equations that settle most puzzles.
#[inline(always)]
pub(super) fn derive_short<S: Simd>(
    simd: S,
    puzzle: &Puzzle,
    model: &mut Model,
) -> Result<(), Contradiction> {
    let sums = Sums::new(simd, puzzle, &NEAR, Take::Mostly);
    for size in 0..=LONGEST_SHORT {
        for region in sums.of_size(simd, size) {
            let (innies, outies, total) = sums.equation(region);
            model.add_derived(innies, outies, total)?;
        }
    }
    Ok(())
}

/// Adds all that help on a hard puzzle, shortest first as room is limited.
#[inline(always)]
pub(super) fn derive_all<S: Simd>(
    simd: S,
    puzzle: &Puzzle,
    model: &mut Model,
    found: &mut Vec<(CellSet, CellSet, i32)>,
) -> Result<(), Contradiction> {
    found.clear();
    let passes = CONNECTED
        .iter()
        .map(|regions| (regions, Take::Mostly, LONGEST_EQUATION))
        .chain(SCATTERED.iter().map(|regions| (regions, Take::Mostly, LONGEST_SCATTERED)))
        .chain([
            (&*NEAR, Take::Inside, LONGEST_EQUATION),
            (&*NEAR, Take::Touching, LONGEST_EQUATION),
        ]);
    for (regions, take, longest) in passes {
        let sums = Sums::new(simd, puzzle, regions, take);
        for size in 0..=longest {
            for region in sums.of_size(simd, size) {
                let (innies, outies, total) = sums.equation(region);
                // A one-sided equation that is not the shortest earns its place only as a cage.
                let one_sided = innies.is_empty() || outies.is_empty();
                if matches!(take, Take::Mostly) || one_sided && share_a_house(innies | outies) {
                    found.push((innies, outies, total));
                }
            }
        }
    }
    found.sort_unstable_by_key(|&(innies, outies, total)| {
        ((innies | outies).len(), innies, outies, total)
    });
    for &(innies, outies, total) in found.iter() {
        model.add_derived(innies, outies, total)?;
    }
    Ok(())
}

fn share_a_house(cells: CellSet) -> bool {
    cells.iter().fold(!0, |houses, cell| houses & HOUSES_OF[cell.index()]) != 0
}

/// Up to 64 regions, one to a lane.
#[repr(align(32))]
struct Regions {
    /// For each cell, 1 in the lanes of the regions that hold it.
    holds: [[Lanes; WIDTH]; 81],
    cells: Vec<CellSet>,
    /// Each region's cells, word by word.
    words: [[Lanes; WORDS]; WIDTH],
    sizes: [Lanes; WIDTH],
}

impl Regions {
    fn new(cells: &[CellSet]) -> Self {
        let mut regions = Self {
            holds: [[[0; 16]; WIDTH]; 81],
            cells: cells.to_vec(),
            words: [[[0; 16]; WORDS]; WIDTH],
            sizes: [[0; 16]; WIDTH],
        };
        for (index, region) in cells.iter().enumerate() {
            let (vector, lane) = (index / 16, index % 16);
            for cell in region.iter() {
                regions.holds[cell.index()][vector][lane] = 1;
            }
            for word in 0..WORDS {
                regions.words[vector][word][lane] = word_of(*region, word);
            }
            regions.sizes[vector][lane] = region.len() as u16;
        }
        regions
    }
}

#[inline(always)]
fn word_of(cells: CellSet, word: usize) -> u16 {
    (cells.bits() >> (16 * word)) as u16
}

/// The equation of each of some regions.
struct Sums<'a> {
    regions: &'a Regions,
    words: [[Lanes; WORDS]; WIDTH],
    sizes: [Lanes; WIDTH],
    totals: [Lanes; WIDTH],
}

impl<'a> Sums<'a> {
    #[inline(always)]
    fn new<S: Simd>(simd: S, puzzle: &Puzzle, regions: &'a Regions, take: Take) -> Self {
        let zero = Vector::splat(simd, 0);
        let mut sums =
            Self { regions, words: regions.words, sizes: regions.sizes, totals: regions.sizes };
        for totals in &mut sums.totals {
            *totals = (zero.like(totals) * zero.all(5)).lanes();
        }
        for cage in puzzle.cages() {
            let Some(sum) = sum_of(cage) else { continue };
            let size = cage.cells.len() as u16;
            let most_left = match take {
                Take::Mostly => size / 2,
                Take::Inside => size - 1,
                Take::Touching => 0,
            };
            let mut inside = [zero; WIDTH];
            for cell in cage.cells.iter() {
                for (count, holds) in inside.iter_mut().zip(&regions.holds[cell.index()]) {
                    *count = *count + zero.like(holds);
                }
            }
            for (vector, inside) in inside.into_iter().enumerate() {
                let taken = inside.exceeds(zero.all(most_left));
                let growth = zero.all(size) - inside - inside;
                sums.sizes[vector] = (zero.like(&sums.sizes[vector]) + (taken & growth)).lanes();
                sums.totals[vector] =
                    (zero.like(&sums.totals[vector]) - (taken & zero.all(sum as u16))).lanes();
                for (word, cells) in sums.words[vector].iter_mut().enumerate() {
                    *cells =
                        (zero.like(cells) ^ taken & zero.all(word_of(cage.cells, word))).lanes();
                }
            }
        }
        sums
    }

    /// The regions whose equations have `size` cells.
    #[inline(always)]
    fn of_size<S: Simd>(&self, simd: S, size: usize) -> impl Iterator<Item = usize> + use<S> {
        let mut found = 0;
        for sizes in self.sizes.iter().rev() {
            let difference = Vector::load(simd, sizes) - Vector::splat(simd, size as u16);
            found = found << 16 | u64::from(difference.zero_lanes());
        }
        super::bits(found & u64::MAX >> (64 - self.regions.cells.len()))
    }

    /// The innies, the outies, and the first's total less the second's.
    #[inline(always)]
    fn equation(&self, region: usize) -> (CellSet, CellSet, i32) {
        let (vector, lane) = (region / 16, region % 16);
        let words = self.words[vector].iter().rev();
        let cells =
            CellSet::from_bits(words.fold(0, |bits, word| bits << 16 | u128::from(word[lane])));
        let inside = self.regions.cells[region];
        (cells & inside, cells - inside, i32::from(self.totals[vector][lane] as i16))
    }
}

/// Single houses, neighbouring pairs of them, and the lines on one side of each grid line.
static NEAR: LazyLock<Regions> = LazyLock::new(|| {
    let near = |union: &Union| {
        let from_the_edge = union.of_lines && union.houses & 1 == 1;
        (union.houses.count_ones() <= 2 || from_the_edge) && union.is_connected()
    };
    let mut regions = Union::select(near);
    // The first seven or eight lines say the same as the last two or one.
    regions.retain(|region| !matches!(region.len(), 63 | 72));
    Regions::new(&regions)
});

static CONNECTED: LazyLock<Vec<Regions>> = LazyLock::new(|| {
    Union::select(Union::is_connected).chunks(16 * WIDTH).map(Regions::new).collect()
});

/// These rarely give a short equation, but one with no cells can show that a sum is wrong.
static SCATTERED: LazyLock<Vec<Regions>> = LazyLock::new(|| {
    Union::select(|union| !union.is_connected()).chunks(16 * WIDTH).map(Regions::new).collect()
});

/// Some rows, some columns or some boxes.
struct Union {
    of_lines: bool,
    /// A bit for each house.
    houses: u64,
    cells: CellSet,
}

impl Union {
    /// The cells of each union that is `wanted`, smallest first.
    fn select(wanted: impl Fn(&Self) -> bool) -> Vec<CellSet> {
        let kinds =
            [(House::row as fn(_) -> _, true), (House::column, true), (House::boxed, false)];
        let unions = kinds.into_iter().flat_map(|(house, of_lines)| {
            (1..512).map(move |houses| {
                let cells =
                    super::bits(houses).fold(CellSet::NONE, |cells, i| cells | house(i).cells());
                Self { of_lines, houses, cells }
            })
        });
        let mut regions: Vec<CellSet> = unions.filter(wanted).map(|union| union.cells).collect();
        regions.sort_by_key(|region| (region.len(), *region));
        regions.dedup();
        regions
    }

    fn is_connected(&self) -> bool {
        self.cells.is_connected()
    }
}
