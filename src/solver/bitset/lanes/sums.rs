//! Filters for equations, whose digits may repeat. Each returns the lanes in which it fails.

use std::ops::{Index, IndexMut};

use super::list::List;
use super::node::{Nodes, Slot};
use super::sets::{Sets, ToDigits};
use crate::puzzle::combos::Digits;
use crate::solver::simd::{Bytes, Simd};

/// A cell that an equation adds, as twice its slot, or subtracts, as one more than that.
pub(super) type Term = u8;

/// Two cells, each of which allows the other only some digits.
#[derive(Clone)]
pub(super) struct Pair {
    pub cells: [Slot; 2],
    /// From the digits of each cell to those that the other can hold beside them.
    partners: [Partners; 2],
}

impl Pair {
    /// Says that the two `terms` make `total`.
    pub(super) fn new(terms: [Term; 2], total: i32) -> Self {
        let [first, second] = terms.map(|term| if term % 2 == 0 { 1 } else { -1 });
        let partners = [(first, second), (second, first)].map(|(own, other)| {
            Partners::new(|digit| {
                let partner = (total - own * i32::from(digit)) * other;
                u8::try_from(partner).map_or(Digits::NONE, Digits::single)
            })
        });
        Self { cells: terms.map(|term| term / 2), partners }
    }
}

/// Gives each digit a set of digits, and a set the union of those of its members.
#[derive(Clone, Copy)]
struct Partners {
    of_low: ToDigits,
    of_nine: Digits,
}

impl Partners {
    fn new(partners: impl Fn(u8) -> Digits) -> Self {
        Self { of_low: ToDigits::new(|bit| partners(bit as u8 + 1)), of_nine: partners(9) }
    }

    #[inline(always)]
    fn of<S: Simd>(&self, digits: Sets<S>) -> Sets<S> {
        self.of_low.of(digits.low) | digits.all(self.of_nine) & Sets::every_digit(digits.nine)
    }
}

/// Keeps exactly the digits of two cells that have a partner.
#[inline(always)]
pub(super) fn filter_pair<S: Simd>(nodes: &mut Nodes<S>, pair: &Pair) -> Bytes<S> {
    let [first, second] = pair.cells;
    let (a, b) = (nodes[first], nodes[second]);
    nodes[second] = b & pair.partners[0].of(a);
    nodes[first] = a & pair.partners[1].of(b);
    nodes[first].is_empty()
}

/// Says that `terms` make `total`.
#[derive(Clone)]
pub(super) struct Equation {
    pub terms: List,
    pub total: i8,
}

impl Equation {
    pub(super) fn cells(&self) -> impl Iterator<Item = Slot> {
        self.terms.iter().map(|term| term / 2)
    }
}

/// The least that each term can be. The greatest is the least of its opposite, negated.
pub(super) struct Bounds<S: Simd>([Bytes<S>; 256]);

impl<S: Simd> Bounds<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self([Bytes::splat(simd, 0); 256])
    }

    /// Takes the bounds of `cells` from their candidates.
    #[inline(always)]
    pub(super) fn read(&mut self, nodes: &Nodes<S>, cells: &[Slot]) {
        for &cell in cells {
            self[cell << 1] = nodes[cell].least();
            self[cell << 1 | 1] = nodes[cell].low.all(0) - nodes[cell].greatest();
        }
    }

    /// Keeps each term within what the other terms leave it.
    #[inline(always)]
    pub(super) fn filter(&mut self, equation: &Equation) -> Bytes<S> {
        // How far the sum must rise from its least value, and fall from its greatest.
        let mut rise = self.0[0].all(equation.total as u8);
        let mut fall = rise.all(0) - rise;
        for &term in &*equation.terms {
            rise = rise - self.0[usize::from(term)];
            fall = fall - self.0[usize::from(term ^ 1)];
        }
        let (rise_neg, fall_neg) = (rise.all(0) - rise, rise.all(0) - fall);
        for &term in &*equation.terms {
            let (term, opposite) = (usize::from(term), usize::from(term ^ 1));
            let (least, least_opposite) = (self.0[term], self.0[opposite]);
            self.0[term] = least.max(fall_neg - least_opposite);
            self.0[opposite] = least_opposite.max(rise_neg - least);
        }
        (rise | fall).is_negative()
    }

    /// Takes from `cells` the candidates beyond their bounds.
    #[inline(always)]
    pub(super) fn apply(&self, nodes: &mut Nodes<S>, cells: &[Slot]) {
        for &cell in cells {
            let least = self[cell << 1];
            nodes[cell] &= Sets::between(least, least.all(0) - self[cell << 1 | 1]);
        }
    }
}

impl<S: Simd> Index<Term> for Bounds<S> {
    type Output = Bytes<S>;

    #[inline(always)]
    fn index(&self, term: Term) -> &Bytes<S> {
        &self.0[usize::from(term)]
    }
}

impl<S: Simd> IndexMut<Term> for Bounds<S> {
    #[inline(always)]
    fn index_mut(&mut self, term: Term) -> &mut Bytes<S> {
        &mut self.0[usize::from(term)]
    }
}
