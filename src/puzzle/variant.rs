//! The size of a grid, its houses and its other rules, as data.

use std::sync::Arc;

use super::combos::Digits;
use super::{Cell, CellSet, Constraint, House, HouseKind, Sign, house};
use crate::support::text::counted;

/// The most houses beyond rows, columns, and boxes or regions.
const MOST_FURTHER_HOUSES: usize = 32;

/// The most signs: one on each wall between cells, and as many again.
const MOST_SIGNS: usize = 288;

/// The size of a grid, its houses, and its other [`Constraint`]s. A house is a set of cells that
/// holds each digit once.
///
/// It is always well formed. It parses from and prints as the rules that lead a `cages` field, and
/// the plain 9x9 prints as nothing. A smaller grid is the top left corner of a [`Grid`].
///
/// ```
/// use killer_batch::{Limits, Strategy, Variant};
///
/// let variant: Variant = "4x4;diagonals".parse()?;
/// let puzzle = variant.draft(variant.parse_grid("1234 .... ...1 ....")?, Vec::new()).validate()?;
/// let outcome = Strategy::Bitset.solver().solve(&puzzle, &Limits::default());
/// assert_eq!(variant.grid_text(&outcome.solution.unwrap()), "1234341243212143");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// [`Grid`]: super::Grid
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Variant(Option<Arc<Parts>>);

#[derive(PartialEq, Eq, Hash)]
struct Parts {
    size: usize,
    /// Sorted, with no two alike, so that equal rules are equal values.
    list: Vec<House>,
    /// The number of each cell's box or region.
    blocks: [u8; 81],
    /// Sorted too.
    constraints: Vec<Constraint>,
}

/// Rules that make no variant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct VariantError(pub(super) String);

impl Variant {
    /// Nine rows, nine columns and nine boxes.
    pub const PLAIN: Self = Self(None);

    /// The windows of a windoku.
    pub(crate) const WINDOWS: [CellSet; 4] = [
        CellSet::rectangle(1, 1, 3, 3),
        CellSet::rectangle(1, 5, 3, 3),
        CellSet::rectangle(5, 1, 3, 3),
        CellSet::rectangle(5, 5, 3, 3),
    ];

    /// A grid of `size` cells a side, with `regions` in place of boxes unless there are none.
    pub(crate) fn new(
        size: usize,
        regions: &[CellSet],
        further: &[CellSet],
    ) -> Result<Self, VariantError> {
        check(size, regions, further).map_err(VariantError)?;
        let mut list = Vec::with_capacity(3 * size + further.len());
        let lines = |kind, cells: fn(usize, usize) -> CellSet| {
            (0..size).map(move |number| House::new(kind, number, cells(number, size)))
        };
        list.extend(lines(HouseKind::Row, |row, size| CellSet::rectangle(row, 0, 1, size)));
        list.extend(lines(HouseKind::Column, |column, size| {
            CellSet::rectangle(0, column, size, 1)
        }));
        let boxes = boxes(size);
        if regions.iter().all(|region| boxes.contains(region)) {
            list.extend(numbered(HouseKind::Box, boxes));
        } else {
            list.extend(numbered(HouseKind::Region, regions.to_vec()));
        }
        add_further(size, further, &mut list);
        let mut blocks = [0; 81];
        for block in &list[2 * size..3 * size] {
            block.cells().iter().for_each(|cell| blocks[cell.index()] = block.number() as u8);
        }
        Ok(Self::of(Parts { size, list, blocks, constraints: Vec::new() }))
    }

    fn of(parts: Parts) -> Self {
        let is_plain = parts.constraints.is_empty() && parts.list == house::PLAIN;
        Self((!is_plain).then(|| Arc::new(parts)))
    }

    /// The same houses, with `constraints` in place of its own.
    pub(crate) fn with_constraints(
        &self,
        constraints: impl IntoIterator<Item = Constraint>,
    ) -> Self {
        let mut constraints = Vec::from_iter(constraints);
        constraints.sort_unstable();
        constraints.dedup();
        if constraints == self.constraints() {
            return self.clone();
        }
        let boxes = || std::array::from_fn(|index| Cell::at(index).box_index() as u8);
        let blocks = self.0.as_ref().map_or_else(boxes, |parts| parts.blocks);
        Self::of(Parts { size: self.size(), list: self.house_list().to_vec(), blocks, constraints })
    }

    /// The same rules, with `signs` in place of its own.
    pub(crate) fn with_signs(&self, signs: impl IntoIterator<Item = Sign>) -> Self {
        let others = self.constraints().iter().filter(|it| !matches!(it, Constraint::Sign(_)));
        self.with_constraints(others.copied().chain(signs.into_iter().map(Constraint::Sign)))
    }

    /// Refuses more signs than a grid has room for.
    pub(super) fn check_signs(self) -> Result<Self, VariantError> {
        match self.signs().count() {
            ..=MOST_SIGNS => Ok(self),
            count => Err(VariantError(format!("{count} signs; the most is {MOST_SIGNS}"))),
        }
    }

    /// The rules beyond the size and the houses.
    #[inline]
    pub fn constraints(&self) -> &[Constraint] {
        self.0.as_ref().map_or(&[], |parts| &parts.constraints)
    }

    /// The constraints that are clues of one puzzle, as its cages are.
    #[inline]
    pub(crate) fn signs(&self) -> impl Iterator<Item = Sign> + Clone {
        self.constraints().iter().filter_map(|constraint| match *constraint {
            Constraint::Apart(_) => None,
            Constraint::Sign(sign) => Some(sign),
        })
    }

    /// Whether the two differ only in their constraints.
    pub(crate) fn has_houses_of(&self, other: &Self) -> bool {
        self.house_list() == other.house_list()
    }

    /// The falling and the rising diagonal of a grid of `size` cells a side.
    pub(crate) fn diagonals(size: usize) -> [CellSet; 2] {
        let line = |column: &dyn Fn(usize) -> usize| {
            (0..size.min(9)).filter_map(|row| Cell::new(row, column(row))).collect()
        };
        [line(&|row| row), line(&|row| size - 1 - row)]
    }

    /// Whether this is [`Variant::PLAIN`].
    #[inline]
    pub const fn is_plain(&self) -> bool {
        self.0.is_none()
    }

    /// The cells on a side, which is also the greatest digit: 4 to 9.
    #[inline]
    pub fn size(&self) -> usize {
        self.0.as_ref().map_or(9, |houses| houses.size)
    }

    /// The cells of the grid.
    #[inline]
    pub fn cells(&self) -> CellSet {
        self.0.as_ref().map_or(CellSet::ALL, |houses| square(houses.size))
    }

    /// The digits that each house holds.
    #[inline]
    pub fn digits(&self) -> Digits {
        Digits::from_bits((1 << self.size()) - 1)
    }

    /// The cells of each house: the rows, the columns, the boxes or regions, and then any others.
    pub fn houses(&self) -> impl Iterator<Item = CellSet> + Clone {
        self.each_house().map(House::cells)
    }

    #[inline]
    pub(crate) fn house_list(&self) -> &[House] {
        self.0.as_ref().map_or(&house::PLAIN, |houses| &houses.list)
    }

    #[inline]
    pub(crate) fn each_house(&self) -> impl Iterator<Item = House> + Clone {
        self.house_list().iter().copied()
    }

    pub(crate) fn houses_of_kind(&self, kind: HouseKind) -> impl Iterator<Item = House> + Clone {
        self.each_house().filter(move |house| house.kind() == kind)
    }

    /// The boxes or the regions.
    pub(crate) fn blocks(&self) -> &[House] {
        &self.house_list()[2 * self.size()..3 * self.size()]
    }

    /// The houses beyond rows, columns, and boxes or regions.
    pub(crate) fn further_houses(&self) -> &[House] {
        &self.house_list()[3 * self.size()..]
    }

    /// The box or the region of `cell`, which is on the grid.
    #[inline]
    pub(crate) fn block_of(&self, cell: Cell) -> House {
        let number = self.0.as_ref().map_or(cell.box_index(), |it| it.blocks[cell.index()].into());
        self.blocks()[number]
    }

    /// The houses of `cell`, which is on the grid.
    #[inline]
    pub(crate) fn houses_of(&self, cell: Cell) -> impl Iterator<Item = House> {
        let list = self.house_list();
        let further = self.further_houses().iter().filter(move |it| it.cells().contains(cell));
        let usual = [list[cell.row()], list[self.size() + cell.column()], self.block_of(cell)];
        usual.into_iter().chain(further.copied())
    }

    /// The variant with each cell taken `to` another, by a turn or a reflection of the grid.
    pub(crate) fn moved(&self, to: impl Fn(Cell) -> Cell) -> Self {
        let [blocks, further] = [self.blocks(), self.further_houses()].map(|houses| {
            Vec::from_iter(houses.iter().map(|house| house.cells().iter().map(&to).collect()))
        });
        let houses = Self::new(self.size(), &blocks, &further).expect("they keep their sizes");
        houses.with_constraints(self.constraints().iter().map(|it| it.moved(&to)))
    }

    /// The variant with its boxes transposed, and its other rules as they are.
    pub(crate) fn with_tall_boxes(&self) -> Self {
        let turned =
            self.with_constraints([]).moved(|cell| Cell::at(9 * cell.column() + cell.row()));
        let [blocks, further] = [turned.blocks(), self.further_houses()]
            .map(|houses| Vec::from_iter(houses.iter().map(|house| house.cells())));
        let houses = Self::new(self.size(), &blocks, &further).expect("they keep their sizes");
        houses.with_constraints(self.constraints().iter().copied())
    }

    /// Whether rows, columns and boxes are its only rules, whatever its size.
    pub(crate) fn has_only_usual_rules(&self) -> bool {
        !self.is_jigsaw() && self.further_houses().is_empty() && self.constraints().is_empty()
    }

    pub(crate) fn has_signs(&self) -> bool {
        self.signs().next().is_some()
    }

    /// Whether regions replace the boxes.
    pub(crate) fn is_jigsaw(&self) -> bool {
        self.blocks()[0].kind() == HouseKind::Region
    }

    /// Whether both diagonals are houses.
    pub(crate) fn has_diagonals(&self) -> bool {
        self.houses_of_kind(HouseKind::Diagonal).count() == 2
    }

    /// Whether there is a further house that is not one of both diagonals.
    pub(crate) fn has_other_than_diagonals(&self) -> bool {
        self.further_houses().len() > if self.has_diagonals() { 2 } else { 0 }
    }

    /// For each cell, the others that share a house with it or are a barred move from it.
    pub(crate) fn peers(&self) -> [CellSet; 81] {
        if self.is_plain() {
            return std::array::from_fn(|index| Cell::at(index).peers());
        }
        let mut peers = [CellSet::NONE; 81];
        for house in self.houses() {
            house.iter().for_each(|cell| peers[cell.index()] |= house - CellSet::single(cell));
        }
        for constraint in self.constraints() {
            match *constraint {
                Constraint::Apart(step) => {
                    let cells = self.cells();
                    cells.iter().for_each(|cell| peers[cell.index()] |= step.reach(cell) & cells);
                }
                Constraint::Sign(_) => {}
            }
        }
        peers
    }

    /// What the digits total in `region`, which some houses tile: 45 a house on a 9x9.
    #[inline]
    pub(crate) fn total_of(&self, region: CellSet) -> u32 {
        (region.len() * (self.size() + 1) / 2) as u32
    }
}

#[inline]
fn square(size: usize) -> CellSet {
    CellSet::rectangle(0, 0, size, size)
}

/// The boxes of a grid, in reading order; none if its size has none.
fn boxes(size: usize) -> Vec<CellSet> {
    let high = if size == 9 { 3 } else { 2 };
    let wide = size / high;
    let numbers = (0..size).filter(|_| high * wide == size);
    numbers.map(|n| CellSet::rectangle(n / high * high, n % high * wide, high, wide)).collect()
}

/// Houses of one kind, numbered in reading order.
fn numbered(kind: HouseKind, mut houses: Vec<CellSet>) -> impl Iterator<Item = House> {
    houses.sort_unstable_by_key(|&cells| (cells.first(), cells));
    houses.dedup();
    houses.into_iter().enumerate().map(move |(number, cells)| House::new(kind, number, cells))
}

/// Adds those of `further` that are new, each as the kind that its cells make it.
fn add_further(size: usize, further: &[CellSet], list: &mut Vec<House>) {
    if further.is_empty() {
        return;
    }
    for (number, cells) in Variant::diagonals(size).into_iter().enumerate() {
        if further.contains(&cells) {
            list.push(House::new(HouseKind::Diagonal, number, cells));
        }
    }
    if Variant::WINDOWS.iter().all(|window| further.contains(window)) {
        list.extend(numbered(HouseKind::Window, Variant::WINDOWS.to_vec()));
    }
    let is_new = |&cells: &CellSet| list.iter().all(|house| house.cells() != cells);
    let extra = further.iter().copied().filter(is_new).collect();
    list.extend(numbered(HouseKind::Extra, extra));
}

fn check(size: usize, regions: &[CellSet], further: &[CellSet]) -> Result<(), String> {
    let grid = format_args!("{size}x{size} grid");
    if !(4..=9).contains(&size) {
        return Err(format!("the {grid} is not supported; grids run from 4x4 to 9x9"));
    }
    if regions.is_empty() && matches!(size, 5 | 7) {
        return Err(format!("the {grid} has no boxes, so it needs jigsaw regions"));
    }
    if further.len() > MOST_FURTHER_HOUSES {
        return Err(format!(
            "{} houses beyond lines and boxes; the most is {MOST_FURTHER_HOUSES}",
            further.len()
        ));
    }
    for (noun, houses) in [("region", regions), ("house", further)] {
        for &cells in houses {
            if let Some(cell) = (cells - square(size)).first() {
                return Err(format!("a {noun} has {cell}, which lies outside the {grid}"));
            }
            if cells.len() != size {
                let at = cells.first().map_or(String::new(), |first| format!(" at {first}"));
                let count = counted(cells.len() as u64, "cell");
                return Err(format!("the {noun}{at} has {count}; in the {grid} each has {size}"));
            }
        }
    }
    let left_out = regions.iter().fold(square(size), |rest, &region| rest - region);
    match left_out.first() {
        _ if regions.is_empty() => Ok(()),
        Some(cell) => Err(format!("{cell} is in no region")),
        None if regions.len() > size => Err("the regions overlap".to_owned()),
        None => Ok(()),
    }
}
