//! Filters for cells whose digits differ. Each returns the lanes in which it fails.

use super::list::List;
use super::node::{Nodes, Slot};
use super::sets::Sets;
use crate::puzzle::combos::Digits;
use crate::solver::simd::{Bytes, Simd};

/// How the digits are spread over some cells.
#[derive(Clone, Copy)]
pub(super) struct Spread<S: Simd> {
    /// The digits that some cell can hold.
    pub once: Sets<S>,
    /// The digits that two cells can hold.
    twice: Sets<S>,
    /// The digits that are some cell's only one.
    pub placed: Sets<S>,
}

impl<S: Simd> Spread<S> {
    #[inline(always)]
    pub(super) fn of(nodes: &Nodes<S>, cells: &[Slot]) -> Self {
        let (mut once, mut twice, mut placed) = (nodes.none(), nodes.none(), nodes.none());
        for &cell in cells {
            let digits = nodes[cell];
            twice |= once & digits;
            once |= digits;
            placed |= digits.singles();
        }
        Self { once, twice, placed }
    }

    /// A placed digit leaves the other cells, and a `required` one with one place is put there.
    /// Only the digits that are `allowed` stay.
    #[inline(always)]
    pub(super) fn apply_singles(
        self,
        nodes: &mut Nodes<S>,
        cells: &[Slot],
        required: Sets<S>,
        allowed: Sets<S>,
    ) {
        let lone = required & !self.twice;
        for &cell in cells {
            nodes[cell] = nodes[cell].after_singles(self.placed, lone) & allowed;
        }
    }
}

/// A house holds each of `digits` once.
#[inline(always)]
pub(super) fn filter_house<S: Simd>(
    nodes: &mut Nodes<S>,
    house: &[Slot],
    digits: Digits,
) -> Bytes<S> {
    let (spread, any) = (Spread::of(nodes, house), !nodes.none());
    spread.apply_singles(nodes, house, any, any);
    !(any.all(digits) & !spread.once).is_empty()
}

/// Two sets of cells hold the same digits, so each loses those that the other lacks.
#[inline(always)]
pub(super) fn filter_twins<S: Simd>(nodes: &mut Nodes<S>, [first, second]: &[List; 2]) {
    let shared = union(nodes, first) & union(nodes, second);
    keep(nodes, first, shared);
    keep(nodes, second, shared);
}

/// The digits that any of `cells` can hold.
#[inline(always)]
pub(super) fn union<S: Simd>(nodes: &Nodes<S>, cells: &[Slot]) -> Sets<S> {
    let mut digits = nodes.none();
    for &cell in cells {
        digits |= nodes[cell];
    }
    digits
}

/// Leaves `cells` no other candidates than `digits`.
#[inline(always)]
pub(super) fn keep<S: Simd>(nodes: &mut Nodes<S>, cells: &[Slot], digits: Sets<S>) {
    for &cell in cells {
        nodes[cell] &= digits;
    }
}
