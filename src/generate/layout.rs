//! Parting a full grid into connected cages in which no digit repeats.

use super::CageSizes;
use super::random::{self, Rng};
use super::symmetry::Square;
use crate::puzzle::House;
use crate::puzzle::combos::Digits;
use crate::{Cage, CellSet, Grid};

/// Tries at growing a cage before a layout is given up.
const MOST_TRIES: usize = 600;
/// Failures in a row after which a cage in the way is taken up again.
const PATIENCE: usize = 6;

/// Lays cages over one solution.
pub(super) struct Tiler {
    solution: Grid,
    square: Square,
    pivots: CellSet,
    sizes: CageSizes,
    /// How many cages of each size this puzzle should have. Small cages fit more easily, so drawing
    /// each size afresh would let them take over.
    quota: [u32; 10],
}

impl Tiler {
    pub(super) fn new(rng: &mut Rng, solution: Grid, sizes: CageSizes, square: Square) -> Self {
        let copies = square.images(CellSet::from_bits(2)).count();
        let (mut quota, mut cells) = ([0; 10], 0);
        while cells < square.cells().len() {
            let size = random::weighted(rng, sizes.weights());
            quota[size] += copies as u32;
            cells += copies * size;
        }
        Self { solution, square, pivots: square.pivots(), sizes, quota }
    }

    /// `cages`, with those that hold any of `cells` laid anew, and the rest of the grid covered.
    pub(super) fn retile(
        &self,
        rng: &mut Rng,
        cages: &[Cage],
        cells: CellSet,
    ) -> Option<Vec<Cage>> {
        let mut cages = cages.to_vec();
        let mut free = self.take_up(&mut cages, cells);
        let mut failures = 0;
        for _ in 0..MOST_TRIES {
            let Some(start) = random::cell(rng, self.tightest(free)) else { return Some(cages) };
            let start = CellSet::single(start);
            let size = self.draw_size(rng, &cages, failures);
            if let Some(shape) = (0..=size).find_map(|_| self.grow(rng, start, size, free)) {
                for cells in self.square.images(shape) {
                    cages.push(Cage::new(Some(self.digits(cells).sum()), cells));
                    free -= cells;
                }
                failures = 0;
            } else if failures < PATIENCE {
                failures += 1;
            } else {
                let near = start | (start.neighbours() & free);
                let blocker = random::cell(rng, near.neighbours() & (self.square.cells() - free));
                free = self.take_up(&mut cages, blocker.into_iter().collect());
                failures = 0;
            }
        }
        None
    }

    /// Removes the cages that hold any of `cells`, and their images. Returns all uncovered cells.
    fn take_up(&self, cages: &mut Vec<Cage>, cells: CellSet) -> CellSet {
        let cells = self.square.orbit(cells);
        cages.retain(|cage| !cage.cells.intersects(cells));
        cages.iter().fold(self.square.cells(), |free, cage| free - cage.cells)
    }

    /// The free cells that have the fewest ways to join a cage.
    fn tightest(&self, free: CellSet) -> CellSet {
        if free.intersects(self.pivots) {
            return free & self.pivots;
        }
        let [_, two, three] = with_free_sides(free);
        [free - two, free - three].into_iter().find(|cells| !cells.is_empty()).unwrap_or(free)
    }

    /// A size that is short of its quota; after failures, any allowed size.
    fn draw_size(&self, rng: &mut Rng, cages: &[Cage], failures: usize) -> usize {
        let mut short = self.quota;
        for cage in cages {
            short[cage.cells.len()] = short[cage.cells.len()].saturating_sub(1);
        }
        let any = failures > PATIENCE / 2 || short == [0; 10];
        random::weighted(rng, if any { self.sizes.weights() } else { &short })
    }

    /// A cage of `size` free cells around `start`, which leaves no cell stranded.
    fn grow(&self, rng: &mut Rng, start: CellSet, size: usize, free: CellSet) -> Option<CellSet> {
        let (mut cage, mut open) = (start, free);
        while cage.len() < size {
            let next = random::cell(rng, cage.neighbours() & open)?;
            open.remove(next);
            let grown = self.merged_with_images(cage | CellSet::single(next));
            let no_repeat = |cells: CellSet| self.digits(cells).len() == cells.len();
            if grown.len() <= size && self.square.images(grown).all(no_repeat) {
                cage = grown;
            }
        }
        let rest = free - self.square.orbit(cage);
        let stranded = (rest - with_free_sides(rest)[0]) & cage.neighbours();
        (stranded.is_empty() || self.sizes.weights()[1] > 0).then_some(cage)
    }

    /// A cage that overlaps an image of itself must be one with that image.
    fn merged_with_images(&self, mut cage: CellSet) -> CellSet {
        while let Some(image) =
            self.square.images(cage).skip(1).find(|image| image.intersects(cage))
        {
            cage |= image;
        }
        cage
    }

    fn digits(&self, cells: CellSet) -> Digits {
        self.solution.digits_in(cells)
    }
}

/// The cells of `free` that have at least one, two and three neighbours in it.
fn with_free_sides(free: CellSet) -> [CellSet; 3] {
    let left = (free - House::column(8).cells()).bits() << 1;
    let right = (free - House::column(0).cells()).bits() >> 1;
    let (above, below) = (free.bits() << 9, free.bits() >> 9);
    let (across, down) = (left | right, above | below);
    let (both_across, both_down) = (left & right, above & below);
    [
        across | down,
        across & down | both_across | both_down,
        both_across & down | both_down & across,
    ]
    .map(|bits| CellSet::from_bits(bits) & free)
}
