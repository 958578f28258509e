//! Two sets of as many houses hold the same digits, and so do their *leftovers*: what each has
//! outside the other.

use std::borrow::Cow;
use std::sync::LazyLock;

use super::place::Place;
use super::sum_cage::SumCage;
use crate::puzzle::{House, HouseKind};
use crate::support::text::{and, by_count, grouped};
use crate::{CellSet, Variant};

/// Leftovers are of use only if their cages leave at most this many cells over.
const MOST_CELLS: usize = 12;

/// Two sets of houses. No two houses of one set overlap.
#[derive(Clone)]
pub(super) struct Twins {
    pub(super) houses: [Vec<House>; 2],
    pub(super) leftovers: [CellSet; 2],
}

impl Twins {
    fn new(houses: [Vec<House>; 2]) -> Self {
        let [one, other] = houses.each_ref().map(|houses| cells_of(houses));
        Self { houses, leftovers: [one - other, other - one] }
    }

    /// `rows 1 and 2`, or `columns 3 and 7 with boxes 2 and 8`.
    pub(super) fn name(&self, side: usize) -> String {
        let kinds = grouped(self.houses[side].iter().map(|house| (house.kind(), house)));
        let names = kinds.iter().map(|(kind, houses)| match (&houses[..], kind.nouns()[1]) {
            ([house], _) => house.to_string(),
            (_, nouns) if *kind == HouseKind::Region => {
                format!("the {nouns} at {}", and(houses.iter().flat_map(|it| it.cells().first())))
            }
            (_, nouns) => format!("{nouns} {}", and(houses.iter().map(|it| it.number() + 1))),
        });
        names.collect::<Vec<_>>().join(" with ")
    }

    /// Names for the two sides, once [`Twins::premise`] has introduced them.
    pub(super) fn short_names(&self) -> [String; 2] {
        self.houses.each_ref().map(|houses| match &houses[..] {
            [house] => house.to_string(),
            _ => {
                let kinds = grouped(houses.iter().map(|house| (house.kind().nouns()[1], ())));
                format!("the {}", and(kinds.iter().map(|(nouns, _)| nouns)))
            }
        })
    }

    pub(super) fn place(&self) -> Place {
        let [one, other] = self.leftovers;
        Place::new(format!("{} against {}", self.name(0), self.name(1)), one | other)
    }

    /// `rows 1 and 2 hold the same digits as columns 1 and 2`.
    pub(super) fn premise(&self) -> String {
        let hold = by_count(self.houses[0].len(), "holds", "hold");
        format!("{} {hold} the same digits as {}", self.name(0), self.name(1))
    }
}

/// Twins, and the cages that stand for most of their leftovers.
pub(super) struct Balance {
    pub(super) twins: Twins,
    /// For each side, the cells of the cages that lie mostly in its leftover.
    pub(super) counted: [CellSet; 2],
    /// The cells left over in the equation `plus` less `minus` is `total`.
    pub(super) plus: CellSet,
    pub(super) minus: CellSet,
    pub(super) total: i32,
}

impl Balance {
    /// Those of a puzzle that leave few cells over.
    pub(super) fn all(variant: &Variant, cages: &[SumCage]) -> Vec<Self> {
        static PLAIN: LazyLock<Vec<Twins>> = LazyLock::new(|| twins_of(&Variant::PLAIN));
        let twins = match variant.has_houses_of(&Variant::PLAIN) {
            true if cages.is_empty() => return Vec::new(),
            true => Cow::Borrowed(&*PLAIN),
            false => Cow::Owned(twins_of(variant)),
        };
        let halves: Vec<usize> = cages.iter().map(|cage| cage.cells.len() / 2).collect();
        twins.iter().filter_map(|twins| Self::new(twins, cages, &halves)).collect()
    }

    fn new(twins: &Twins, cages: &[SumCage], halves: &[usize]) -> Option<Self> {
        let [one, other] = twins.leftovers;
        let (mut counted, mut total) = ([CellSet::NONE; 2], 0);
        for (cage, &half) in cages.iter().zip(halves) {
            let (side, sign) = match (cage.cells.intersects(one), cage.cells.intersects(other)) {
                (true, false) => (0, -1),
                (false, true) => (1, 1),
                _ => continue,
            };
            if (cage.cells & twins.leftovers[side]).len() > half {
                counted[side] |= cage.cells;
                total += sign * cage.sum;
            }
        }
        let plus = (one - counted[0]) | (counted[1] - other);
        let minus = (other - counted[1]) | (counted[0] - one);
        ((plus | minus).len() <= MOST_CELLS).then(|| Self {
            twins: twins.clone(),
            counted,
            plus,
            minus,
            total,
        })
    }
}

fn cells_of(houses: &[House]) -> CellSet {
    houses.iter().fold(CellSet::NONE, |cells, house| cells | house.cells())
}

/// The twins that players know.
fn twins_of(variant: &Variant) -> Vec<Twins> {
    let (houses, size, blocks) = (variant.house_list(), variant.size(), variant.blocks());
    let (rows, columns) = (&houses[..size], &houses[size..2 * size]);
    let crossing = pairs(houses).filter(|[one, other]| one.cells().intersects(other.cells()));
    let mut twins: Vec<_> = crossing.map(|[one, other]| [vec![one], vec![other]]).collect();
    // The law of leftovers: adjacent lines, and the blocks that lie mostly in them.
    for lines in (2..size).flat_map(|count| rows.windows(count).chain(columns.windows(count))) {
        // Most of the grid, from one edge, has the same leftovers as the rest of it.
        if 2 * lines.len() > size && (variant.cells() - cells_of(lines)).is_connected() {
            continue;
        }
        let is_inside = |block: &House| 2 * (block.cells() & cells_of(lines)).len() > size;
        twins.push([lines.to_vec(), blocks.iter().copied().filter(is_inside).collect()]);
    }
    // Phistomefel's ring, and its like: two columns, with the boxes off them in two rows, against
    // the other rows of those boxes.
    for across in pairs(rows).filter(|_| !variant.is_jigsaw()) {
        for down in pairs(columns) {
            let is_off = |block: &House| {
                block.cells().intersects(cells_of(&across))
                    && !block.cells().intersects(cells_of(&down))
            };
            let boxes: Vec<House> = blocks.iter().copied().filter(is_off).collect();
            let is_other =
                |row: &House| row.cells().intersects(cells_of(&boxes)) && !across.contains(row);
            let others = rows.iter().copied().filter(is_other).collect();
            twins.push([others, [&down[..], &boxes].concat()]);
        }
    }
    let even = twins.into_iter().filter(|[one, other]| one.len() == other.len());
    even.map(Twins::new).filter(|twins| !twins.leftovers[0].is_empty()).collect()
}

fn pairs(houses: &[House]) -> impl Iterator<Item = [House; 2]> {
    (0..houses.len()).flat_map(move |i| houses[i + 1..].iter().map(move |&it| [houses[i], it]))
}
