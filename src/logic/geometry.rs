//! What stays fixed while a puzzle is solved: who sees whom, and where cages cross the houses.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::fmt;
use std::sync::LazyLock;

use super::leftovers::Balance;
use super::sum_cage::SumCage;
use super::words::{and, by_count};
use crate::puzzle::combos::Digits;
use crate::puzzle::{ChessMove, Constraint, House, HouseKind, Inequality};
use crate::solver::Deadline;
use crate::support::bits::bits;
use crate::{Cell, CellSet, Puzzle, Variant};

/// The three ways to tile a grid, for [`Geometry::groups`]: by rows, by columns and by blocks.
pub(super) const KINDS: [usize; 3] = [0, 1, 2];

/// A puzzle, prepared for the techniques.
pub(super) struct Geometry<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) variant: &'a Variant,
    /// The digits that a house holds.
    pub(super) digits: Digits,
    pub(super) cages: Vec<SumCage>,
    /// The barred moves, which `sees` includes.
    pub(super) moves: Vec<ChessMove>,
    /// What the signs say.
    pub(super) orders: Vec<Inequality>,
    pub(super) deadline: Deadline,
    sees: [CellSet; 81],
    regions: OnceCell<Cow<'static, Regions>>,
    cuts: [OnceCell<Vec<Cut>>; 9],
    balances: OnceCell<Vec<Balance>>,
    /// The work that following cases may still take.
    allowance: std::cell::Cell<u64>,
}

impl<'a> Geometry<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, deadline: Deadline) -> Self {
        let variant = puzzle.variant();
        let (mut sees, digits) = (variant.peers(), variant.digits());
        let mut cages = Vec::with_capacity(puzzle.cages().len());
        let with_equal_sums = puzzle.with_equal_sums();
        let known = with_equal_sums.as_ref().unwrap_or(puzzle).cages();
        for (cage, stated) in known.iter().zip(puzzle.cages()) {
            for cell in cage.cells.iter() {
                sees[cell.index()] |= cage.cells - CellSet::single(cell);
            }
            let sum = cage.sum.or((cage.cells.len() == digits.len()).then_some(digits.sum()));
            let (cells, is_by_sign) = (cage.cells, cage.sum != stated.sum);
            cages.extend(sum.map(|sum| SumCage { cells, sum: sum as i32, is_by_sign }));
        }
        let (mut moves, mut orders) = (Vec::new(), Vec::new());
        for constraint in variant.constraints() {
            match *constraint {
                Constraint::Apart(step) => moves.push(step),
                Constraint::Sign(sign) => orders.extend(sign.inequalities(puzzle.cages())),
            }
        }
        let ((regions, cuts, balances), allowance) = (Default::default(), u64::MAX.into());
        Self {
            puzzle,
            variant,
            digits,
            cages,
            moves,
            orders,
            deadline,
            sees,
            regions,
            cuts,
            balances,
            allowance,
        }
    }

    /// Allows so much more work on cases, and no more. Fitting one sum is one unit.
    pub(super) fn allow(&self, work: u64) {
        self.allowance.set(work);
    }

    pub(super) fn allowance(&self) -> u64 {
        self.allowance.get()
    }

    pub(super) fn spend(&self, work: u64) {
        self.allow(self.allowance().saturating_sub(work));
    }

    /// Whether the work that was allowed, or the time, is used up.
    pub(super) fn must_stop(&self) -> bool {
        self.allowance() == 0 || self.deadline.has_passed()
    }

    /// The sets of houses with the same digits whose cages leave few cells over.
    pub(super) fn balances(&self) -> &[Balance] {
        self.balances.get_or_init(|| Balance::all(self.variant, &self.cages))
    }

    /// The other cells that share a house or a cage with `cell`, or are a barred move from it.
    #[inline]
    pub(super) fn sees(&self, cell: Cell) -> CellSet {
        self.sees[cell.index()]
    }

    /// The barred move between two cells, if only that keeps their digits apart.
    pub(super) fn move_between(&self, one: Cell, other: Cell) -> Option<ChessMove> {
        let step = self.moves.iter().find(|step| step.reach(one).contains(other))?;
        let cages = self.puzzle.cages().iter().map(|cage| cage.cells);
        let mut groups = self.variant.houses().chain(cages);
        (!groups.any(|group| group.contains(one) && group.contains(other))).then_some(*step)
    }

    /// The barred moves by which alone some of `cells` see some of `others`.
    pub(super) fn moves_between(&self, cells: CellSet, others: CellSet) -> Vec<ChessMove> {
        let links = |step| {
            let links = |one| others.iter().any(|it| self.move_between(one, it) == Some(step));
            cells.iter().any(links)
        };
        self.moves.iter().copied().filter(|&step| links(step)).collect()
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

    /// `cells`, house by house, for one of [`KINDS`].
    pub(super) fn groups(&self, cells: CellSet, kind: usize) -> impl Iterator<Item = CellSet> {
        let size = self.variant.size();
        let houses = self.variant.house_list()[kind * size..][..size].iter();
        houses.map(move |house| house.cells() & cells).filter(|group| !group.is_empty())
    }

    /// How each region of this many houses, 1 to 9, cuts the cages.
    pub(super) fn cuts(&self, houses: usize) -> &[Cut] {
        self.cuts[houses - 1].get_or_init(|| {
            let covered = self.cages.iter().fold(CellSet::NONE, |cells, cage| cells | cage.cells);
            // Where cages cover the grid, a region and the rest of the grid tell the same.
            let is_covered = covered == self.variant.cells();
            let regions = self.regions()[houses - 1].iter();
            let regions = regions.filter(|region| !(is_covered && region.has_smaller_rest));
            regions.filter_map(|region| Cut::new(region, &self.cages, covered)).collect()
        })
    }

    pub(super) fn region(&self, id: RegionId) -> &Region {
        &self.regions()[usize::from(id.houses) - 1][usize::from(id.place)]
    }

    fn regions(&self) -> &Regions {
        static PLAIN: LazyLock<Regions> = LazyLock::new(|| regions_of(&Variant::PLAIN));
        self.regions.get_or_init(|| match self.variant.has_houses_of(&Variant::PLAIN) {
            true => Cow::Borrowed(&*PLAIN),
            false => Cow::Owned(regions_of(self.variant)),
        })
    }
}

/// The places of the `items` that pass `test`, for at most 64. Unlike a filter, it takes no branch
/// on each, which a processor would often guess wrongly.
#[inline]
pub(super) fn passing<T, F: Fn(&T) -> bool>(
    items: &[T],
    test: &F,
) -> impl Iterator<Item = usize> + use<T, F> {
    bits(items.iter().rev().fold(0, |passed, item| passed << 1 | u64::from(test(item))))
}

/// Those of any number of `items` that pass `test`, by [`passing`].
#[inline]
pub(super) fn matching<T>(items: &[T], test: impl Fn(&T) -> bool) -> impl Iterator<Item = &T> {
    items.chunks(64).flat_map(move |chunk| passing(chunk, &test).map(move |place| &chunk[place]))
}

/// Where a region is among those of its puzzle.
#[derive(Clone, Copy, Debug)]
pub(super) struct RegionId {
    houses: u8,
    place: u8,
}

/// Adjacent rows, adjacent columns, boxes or pieces of a jigsaw that hang together, or any one house.
/// It prints as `rows 1 to 3`.
#[derive(Clone, Debug)]
pub(super) struct Region {
    id: RegionId,
    total: i32,
    pub(super) houses: Vec<House>,
    pub(super) cells: CellSet,
    has_smaller_rest: bool,
}

impl Region {
    /// `row`, `boxes` and the like.
    pub(super) fn kind(&self) -> &'static str {
        let [one, many] = self.houses[0].kind().nouns();
        by_count(self.houses.len(), one, many)
    }

    /// `the box totals 45`, where `name` is `the box`.
    pub(super) fn total_in_words(&self, name: String) -> String {
        format!("{name} {} {}", by_count(self.houses.len(), "totals", "total"), self.total)
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = |house: &House| house.number() + 1;
        let kind = self.kind();
        match &self.houses[..] {
            [house] => write!(f, "{house}"),
            [first, _, .., last] if first.kind().is_line() => {
                write!(f, "{kind} {} to {}", number(first), number(last))
            }
            houses @ [first, ..] if first.kind() == HouseKind::Region => {
                let corners = houses.iter().filter_map(|house| house.cells().first());
                write!(f, "the {kind} at {}", and(corners))
            }
            houses => write!(f, "{kind} {}", and(houses.iter().map(number))),
        }
    }
}

/// The regions, by their number of houses.
type Regions = [Vec<Region>; 9];

fn regions_of(variant: &Variant) -> Regions {
    let size = variant.size();
    let mut regions = Regions::default();
    let mut add = |houses: Vec<House>, cells: CellSet| {
        let alike = &mut regions[houses.len() - 1];
        if alike.iter().all(|known| known.cells != cells) {
            let id = RegionId { houses: houses.len() as u8, place: alike.len() as u8 };
            let total = variant.total_of(cells) as i32;
            let has_smaller_rest =
                houses.len() > size / 2 && (variant.cells() - cells).is_connected();
            alike.push(Region { id, total, houses, cells, has_smaller_rest });
        }
    };
    for kind in variant.house_list()[..3 * size].chunks(size) {
        for chosen in 1u32..1 << size {
            let houses = (0..size).filter(|i| chosen >> i & 1 != 0).map(|i| kind[i]);
            let cells = houses.clone().fold(CellSet::NONE, |cells, house| cells | house.cells());
            if chosen.is_power_of_two() || cells.is_connected() {
                add(houses.collect(), cells);
            }
        }
    }
    variant.further_houses().iter().for_each(|&house| add(vec![house], house.cells()));
    regions
}

/// A region, and the cages that its edge runs through.
pub(super) struct Cut {
    pub(super) region: RegionId,
    /// The region's cells.
    pub(super) cells: CellSet,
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
    fn new(region: &Region, cages: &[SumCage], covered: CellSet) -> Option<Self> {
        let loose = region.cells - covered;
        if loose == region.cells {
            return None;
        }
        let (whole, rest, crossing) = (CellSet::NONE, region.total, Vec::with_capacity(12));
        let mut cut = Self {
            region: region.id,
            cells: region.cells,
            whole,
            rest,
            loose,
            crossing,
            edge: loose,
        };
        for cage in matching(cages, |cage| cage.cells.intersects(region.cells)) {
            if cage.cells.is_subset(region.cells) {
                cut.whole |= cage.cells;
                cut.rest -= cage.sum;
            } else {
                cut.edge |= cage.cells;
                cut.crossing.push(*cage);
            }
        }
        Some(cut)
    }
}
