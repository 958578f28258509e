//! The filter for a cage, and for the houses that it overlaps.
//!
//! ```text
//!   . . . # # . . . .     a house, of which # is in the cage
//!           + +           the rest of the cage
//! ```
//!
//! A digit that no `.` has is in `#`: the cage must hold it, and it leaves `+`. A digit that the
//! cage must hold and no `+` has is in `#` too, and leaves `.`. Between those two steps, the cage's
//! own cells and its digit sets narrow each other.

use super::exact::{Living, filter_exactly};
use super::houses::{Spread, keep, union};
use super::model::{Cage, Model};
use super::node::{NO_SLOT, Nodes, Slot};
use super::sets::Sets;
use super::tables::Group;
use crate::solver::simd::{Bytes, Simd, apart};

/// Returns the lanes in which the cage cannot be filled.
#[inline(always)]
pub(super) fn filter_cage<S: Simd>(
    simd: S,
    nodes: &mut Nodes<S>,
    model: &Model,
    cage: &Cage,
) -> Bytes<S> {
    let (cells, overlaps) = (&*cage.cells, &model.overlaps[cage.overlaps.clone()]);
    let mut needed = nodes[cage.slot];
    for overlap in overlaps {
        let elsewhere = union(nodes, &overlap.rest_of_house);
        needed |= !elsewhere;
        keep(nodes, &overlap.rest_of_cage, elsewhere);
    }
    let needed = needed & needed.all(model.geometry.digits);
    let Living { any, spare } = match (cells.len(), cage.groups) {
        (_, None) => apart!(simd, without_sum(nodes, cells, needed)),
        (2, Some(groups)) => filter_exactly::<S, 2>(nodes, cells, groups, needed),
        (3, Some(groups)) => filter_exactly::<S, 3>(nodes, cells, groups, needed),
        (4, Some(groups)) => apart!(simd, filter_exactly::<S, 4>(nodes, cells, groups, needed)),
        (5, Some(groups)) => apart!(simd, filter_exactly::<S, 5>(nodes, cells, groups, needed)),
        (_, Some(groups)) => apart!(simd, roughly(nodes, cells, groups, needed)),
    };
    if cage.slot != NO_SLOT {
        nodes[cage.slot] = !spare;
    }
    for overlap in overlaps {
        let kept = spare | union(nodes, &overlap.rest_of_cage);
        keep(nodes, &overlap.rest_of_house, kept);
    }
    any.is_zero()
}

/// Keeps the sets that each cell can take part in, and applies singles to what they leave.
#[inline(always)]
fn roughly<S: Simd>(
    nodes: &mut Nodes<S>,
    cells: &[Slot],
    groups: &[Group],
    needed: Sets<S>,
) -> Living<S> {
    let spread = Spread::of(nodes, cells);
    let mut living = Living { any: nodes.none().low, spare: nodes.none() };
    let mut allowed = nodes.none();
    for group in groups {
        let mut alive = !(group.lacking.of(needed | spread.placed) | group.having.of(!spread.once));
        for &cell in cells {
            alive &= group.having.of(nodes[cell]);
        }
        living.any |= alive;
        living.spare |= group.outside.of(alive);
        allowed |= group.inside.of(alive);
    }
    spread.apply_singles(nodes, cells, !living.spare, allowed);
    living
}

/// Counts digits in place of sets: the cage holds as many as it has cells.
#[inline(always)]
fn without_sum<S: Simd>(nodes: &mut Nodes<S>, cells: &[Slot], needed: Sets<S>) -> Living<S> {
    let spread = Spread::of(nodes, cells);
    let (size, needed) = (needed.low.all(cells.len() as u8), needed | spread.placed);
    let allowed = spread.once & (needed | Sets::every_digit(size.exceeds(needed.len())));
    let required = needed | spread.once & !Sets::every_digit(spread.once.len().exceeds(size));
    spread.apply_singles(nodes, cells, required, allowed);
    let miscounted = size.exceeds(spread.once.len()) | needed.len().exceeds(size);
    Living { any: (needed & !spread.once).is_empty() & !miscounted, spare: !required }
}
