//! Equations from the rule of 45.
//!
//! A *region* is a union of houses, and totals 45 for each. Take away some cages that it touches,
//! and what is left is an equation: the region's cells outside those cages (innies), less the
//! cages' cells outside the region (outies), make a known total. Sixteen regions are worked at
//! once, one to a lane.

use std::sync::{LazyLock, OnceLock};

use crate::puzzle::House;
use crate::solver::simd::{Kernel, Lanes, Simd, Vector};
use crate::support::bits::bits;
use crate::{Cage, CellSet, Puzzle, Variant};

/// Vectors of regions that are worked together.
const WIDTH: usize = 4;

/// The 16-bit words in a set of cells.
const WORDS: usize = 6;

/// The most cells in an equation of [`Effort::Quick`].
pub(super) const LONGEST_SHORT: usize = 3;

/// The most cells in any equation. With six the tree is hardly smaller, and on the hardest killers
/// it is several times as large.
const LONGEST: usize = 5;

/// The most cells in an equation of a region in pieces; longer ones only add up those of the pieces.
const LONGEST_SCATTERED: usize = 2;

/// Says that the digits in `added`, less those in `subtracted`, make `total`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Equation {
    pub added: CellSet,
    pub subtracted: CellSet,
    pub total: i32,
}

/// The puzzle has no solution.
pub(super) struct Contradiction;

/// How far to take the rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// A few short equations: most puzzles are solved before more would have paid for itself.
    Quick,
    /// All that help on a hard puzzle.
    Deep,
}

/// A cage's sum: the one stated, or the only one that a cage as large as a house can have.
#[inline(always)]
pub(super) fn sum_of(cage: &Cage, variant: &Variant) -> Option<u32> {
    cage.sum.or_else(|| (cage.cells.len() == variant.size()).then(|| variant.total_of(cage.cells)))
}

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

/// Gives `add` the equations of [`Effort::Quick`].
#[inline(always)]
pub(super) fn derive_short<S: Simd>(
    simd: S,
    puzzle: &Puzzle,
    regions: &AllRegions,
    mut add: impl FnMut(Equation),
) -> Result<(), Contradiction> {
    for regions in &regions.near {
        Sums::new(simd, puzzle, regions, Take::Mostly).up_to(simd, LONGEST_SHORT, &mut add)?;
    }
    Ok(())
}

/// Adds the equations of a puzzle to `found`, shortest first and no two alike.
pub(super) struct Derive<'a> {
    pub puzzle: &'a Puzzle,
    pub regions: &'a AllRegions,
    pub effort: Effort,
    pub found: &'a mut Vec<Equation>,
}

impl Kernel for Derive<'_> {
    type Output = Result<(), Contradiction>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let Self { puzzle, regions, effort, found } = self;
        // Cages in one piece say little of a region in pieces that they do not say of each piece.
        let has_scattered_cage = || puzzle.cages().iter().any(|cage| !cage.cells.is_connected());
        let passes: &[(&[Regions], Take, usize)] = match effort {
            Effort::Quick => &[(&regions.near, Take::Mostly, LONGEST_SHORT)],
            Effort::Deep => &[
                (regions.connected(), Take::Mostly, LONGEST),
                (
                    if has_scattered_cage() { regions.scattered() } else { &[] },
                    Take::Mostly,
                    LONGEST_SCATTERED,
                ),
                (&regions.near, Take::Inside, LONGEST),
                (&regions.near, Take::Touching, LONGEST),
            ],
        };
        for &(all, take, longest) in passes {
            for regions in all {
                Sums::new(simd, puzzle, regions, take).up_to(simd, longest, &mut |equation| {
                    // An equation that is not a region's shortest earns its place only as a cage.
                    if matches!(take, Take::Mostly) || equation.is_within_a_house(puzzle) {
                        found.push(equation);
                    }
                })?;
            }
        }
        found.sort_unstable_by_key(|&equation| (equation.len(), equation));
        found.dedup();
        Ok(())
    }
}

impl Equation {
    /// The same fact is always written the same way round, and never with only `subtracted`.
    #[inline(always)]
    fn new(innies: CellSet, outies: CellSet, total: i32) -> Result<Self, Contradiction> {
        let (added, subtracted, total) =
            if outies > innies { (outies, innies, -total) } else { (innies, outies, total) };
        let (plus, minus) = (added.len() as i32, subtracted.len() as i32);
        let is_possible = (plus - 9 * minus..=9 * plus - minus).contains(&total);
        if is_possible { Ok(Self { added, subtracted, total }) } else { Err(Contradiction) }
    }

    #[inline(always)]
    fn len(&self) -> usize {
        (self.added | self.subtracted).len()
    }

    fn is_within_a_house(&self, puzzle: &Puzzle) -> bool {
        let houses = self.added.first().into_iter().flat_map(|it| puzzle.variant().houses_of(it));
        self.subtracted.is_empty() && houses.map(House::cells).any(|it| self.added.is_subset(it))
    }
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
    totals: [Lanes; WIDTH],
}

impl Regions {
    fn new(variant: &Variant, cells: &[CellSet]) -> Self {
        let mut words = [[[0; 16]; WORDS]; WIDTH];
        let [mut sizes, mut totals] = [[[0; 16]; WIDTH]; 2];
        for (index, &region) in cells.iter().enumerate() {
            let (vector, lane) = (index / 16, index % 16);
            for (word, lanes) in words[vector].iter_mut().enumerate() {
                lanes[lane] = word_of(region, word);
            }
            sizes[vector][lane] = region.len() as u16;
            totals[vector][lane] = variant.total_of(region) as u16;
        }
        let holds = std::array::from_fn(|cell| {
            std::array::from_fn(|vector| words[vector][cell / 16].map(|it| it >> (cell % 16) & 1))
        });
        Self { holds, cells: cells.to_vec(), words, sizes, totals }
    }

    /// `cells` in vectors.
    fn list(variant: &Variant, cells: &[CellSet]) -> Vec<Self> {
        cells.chunks(16 * WIDTH).map(|cells| Self::new(variant, cells)).collect()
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
            Self { regions, words: regions.words, sizes: regions.sizes, totals: regions.totals };
        for cage in puzzle.cages() {
            let Some(sum) = sum_of(cage, puzzle.variant()) else { continue };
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

    /// Gives `add` the equations of up to `longest` cells, shortest first. One of no cells is only
    /// checked.
    #[inline(always)]
    fn up_to<S: Simd>(
        &self,
        simd: S,
        longest: usize,
        add: &mut impl FnMut(Equation),
    ) -> Result<(), Contradiction> {
        for size in 0..=longest {
            for region in self.of_size(simd, size) {
                let equation = self.equation(region)?;
                if size > 0 {
                    add(equation);
                }
            }
        }
        Ok(())
    }

    /// The regions whose equations have `size` cells.
    #[inline(always)]
    fn of_size<S: Simd>(&self, simd: S, size: usize) -> impl Iterator<Item = usize> + use<S> {
        let mut found = 0;
        for sizes in self.sizes.iter().rev() {
            let difference = Vector::load(simd, sizes) - Vector::splat(simd, size as u16);
            found = found << 16 | u64::from(difference.zero_lanes());
        }
        bits(found & u64::MAX >> (64 - self.regions.cells.len()))
    }

    #[inline(always)]
    fn equation(&self, region: usize) -> Result<Equation, Contradiction> {
        let (vector, lane) = (region / 16, region % 16);
        let words = self.words[vector].iter().rev();
        let cells =
            CellSet::from_bits(words.fold(0, |bits, word| bits << 16 | u128::from(word[lane])));
        let inside = self.regions.cells[region];
        Equation::new(cells & inside, cells - inside, i32::from(self.totals[vector][lane] as i16))
    }
}

/// The regions of one variant.
pub(super) struct AllRegions {
    pub variant: Variant,
    /// Single houses, neighbouring pairs of them, and the lines on one side of each grid line.
    near: Vec<Regions>,
    /// The cells of each of those.
    pub near_cells: Vec<CellSet>,
    connected: OnceLock<Vec<Regions>>,
    scattered: OnceLock<Vec<Regions>>,
}

pub(super) static PLAIN: LazyLock<AllRegions> = LazyLock::new(|| AllRegions::new(&Variant::PLAIN));

impl AllRegions {
    pub(super) fn new(variant: &Variant) -> Self {
        let size = variant.size();
        let mut near: Vec<CellSet> = variant.houses().collect();
        for kind in variant.house_list()[..3 * size].chunks(size) {
            for (place, house) in kind.iter().enumerate() {
                let (cells, around) = (house.cells(), house.cells().neighbours());
                let touching = kind[..place].iter().filter(|it| it.cells().intersects(around));
                near.extend(touching.map(|other| other.cells() | cells));
                // All lines but the last two or one say the same as those do.
                if house.kind().is_line() && (2..size - 3).contains(&place) {
                    near.push(union(kind, (2 << place) - 1));
                }
            }
        }
        // The equations of small regions are the more telling, and come first.
        near.sort_unstable_by_key(|&region| (region.len(), region));
        near.dedup();
        Self {
            variant: variant.clone(),
            near: Regions::list(variant, &near),
            near_cells: near,
            connected: OnceLock::new(),
            scattered: OnceLock::new(),
        }
    }

    /// The unions that are in one piece, and each further house.
    fn connected(&self) -> &[Regions] {
        self.connected.get_or_init(|| {
            let mut regions = self.unions(true);
            regions.extend(self.variant.further_houses().iter().map(|house| house.cells()));
            Regions::list(&self.variant, &regions)
        })
    }

    /// These rarely give a short equation, but one with no cells can show that a sum is wrong.
    fn scattered(&self) -> &[Regions] {
        self.scattered.get_or_init(|| Regions::list(&self.variant, &self.unions(false)))
    }

    /// The sets of rows, of columns, and of boxes or jigsaw regions that are `connected`, or are not.
    fn unions(&self, connected: bool) -> Vec<CellSet> {
        let (size, mut unions) = (self.variant.size(), Vec::new());
        for kind in self.variant.house_list()[..3 * size].chunks(size) {
            let is_connected = connections(kind);
            let sets = (1..1 << size).filter(|&chosen| is_connected[chosen] == connected);
            unions.extend(sets.map(|chosen| union(kind, chosen as u64)));
        }
        unions
    }
}

/// For each set of `houses`, by its bits, whether they touch so as to make one piece.
fn connections(houses: &[House]) -> Vec<bool> {
    let mut is_connected = vec![false; 1 << houses.len()];
    let mut touching = [0; 9];
    for (place, house) in houses.iter().enumerate() {
        let around = house.cells().neighbours();
        let others = (0..houses.len()).filter(|&other| houses[other].cells().intersects(around));
        touching[place] = others.fold(0, |set, other| set | 1 << other);
        is_connected[1 << place] = true;
    }
    // A piece is a single house, or a smaller piece and a house that touches it.
    for set in 1..is_connected.len() {
        if is_connected[set] {
            let around = bits(set as u64).fold(0, |around, place| around | touching[place]);
            bits(around).for_each(|place| is_connected[set | 1 << place] = true);
        }
    }
    is_connected
}

/// The cells of the `houses` that have a bit in `chosen`.
fn union(houses: &[House], chosen: u64) -> CellSet {
    bits(chosen).fold(CellSet::NONE, |cells, place| cells | houses[place].cells())
}
