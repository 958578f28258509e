//! Filters for greater-than signs.
//!
//! A side of a sign is a number, a cell, or the total of a cage with no sum. Such a total is an
//! unknown with [`Bounds`] of its own, after those of the cells. Each round reads them from the
//! cage's candidates, narrows them by the signs and the rule of 45, and hands them back:
//!
//! ```text
//!            candidates        read       A < B      handed back
//! cage A    {1,2,5} {2,5}     3 to 7     3 to 5     {1,2} {2}
//! cage B    {1,2}   {3,4}     4 to 6     4 to 6     {1,2} {3,4}
//! ```

use super::failures::Failures;
use super::houses::union;
use super::list::{List, slots};
use super::node::{Node, Nodes, Slot};
use super::sets::Sets;
use super::sums::{Bounds, Equation, Term};
use crate::puzzle::Inequality;
use crate::puzzle::combos::{Digits, sum_range_up_to};
use crate::solver::bitset::rule45::{Contradiction, sum_of};
use crate::solver::simd::{Bytes, Simd};
use crate::{CellSet, Puzzle};

/// The most terms in an equation with a total, and the most such equations.
const LONGEST: usize = 5;
const MOST_EQUATIONS: usize = 24;
/// The terms of an equation may range over so much in all. More could overflow a lane.
const WIDEST: i32 = 80;

/// A side of a sign, and the least and the greatest that it can be before any guess.
#[derive(Clone, Copy)]
struct Side {
    cells: CellSet,
    /// Its place among the bounds; `None` for a stated sum.
    unknown: Option<Slot>,
    range: [i32; 2],
}

/// The total of a cage with no sum.
#[derive(Clone)]
struct Total {
    cells: List,
    unknown: Slot,
    range: [u8; 2],
}

/// Of two unknowns, the first is at least `gap` less than the second.
#[derive(Clone, Copy)]
struct Step {
    unknowns: [Slot; 2],
    gap: u8,
}

/// The signs of a puzzle, in the form that the filter reads.
#[derive(Clone, Default)]
pub(super) struct Signs {
    totals: Vec<Total>,
    /// From the least unknowns upwards, so that one pass follows a whole chain.
    steps: Vec<Step>,
    /// By the rule of 45.
    equations: Vec<Equation>,
    /// The cells of each total, step and equation, in that order.
    pub scopes: Vec<List>,
    /// The cells whose bounds are read.
    pub cells: CellSet,
}

impl Signs {
    /// The model of `orders`, with equations from `regions`. What they rule out at once leaves `root`.
    pub(super) fn new(
        puzzle: &Puzzle,
        orders: &[Inequality],
        regions: &[CellSet],
        root: &mut Node,
    ) -> Result<Self, Contradiction> {
        let mut sides = Vec::new();
        let mut place = |cells| place_of(cells, puzzle, &mut sides);
        let mut links = Vec::from_iter(orders.iter().map(|it| (it.sides.map(&mut place), it.gap)));
        narrow(&mut sides, &links)?;
        links.sort_by_key(|&([lesser, _], _)| sides[lesser].range[0]);

        let mut signs = Self::default();
        for &Side { cells, unknown, range } in &sides {
            let (Some(unknown), range) = (unknown, range.map(|end| end as u8)) else { continue };
            signs.cells |= cells;
            if cells.len() == 1 {
                root.keep(unknown, Digits::from_iter(range[0]..=range[1]));
            } else {
                signs.totals.push(Total { cells: List::of(cells), unknown, range });
                signs.scopes.push(List::of(cells));
            }
        }
        for (places, gap) in links {
            let [lesser, greater] = places.map(|place| sides[place]);
            if let (Some(first), Some(second)) = (lesser.unknown, greater.unknown) {
                signs.steps.push(Step { unknowns: [first, second], gap });
                signs.scopes.push(slots(lesser.cells | greater.cells).take(9).collect());
            }
        }
        if !signs.totals.is_empty() {
            signs.add_equations(puzzle, &sides, regions)?;
        }
        Ok(signs)
    }

    /// Takes from each region the cages that lie mostly inside it, be their totals known or not.
    fn add_equations(
        &mut self,
        puzzle: &Puzzle,
        sides: &[Side],
        regions: &[CellSet],
    ) -> Result<(), Contradiction> {
        let variant = puzzle.variant();
        let cages = puzzle.cages().iter();
        let sums = Vec::from_iter(cages.filter_map(|it| Some((it.cells, sum_of(it, variant)?))));
        let is_total = |side: &&Side| side.unknown.is_some() && side.cells.len() > 1;
        let totals = Vec::from_iter(sides.iter().filter(is_total));
        let mut found = Vec::new();
        for &region in regions {
            let is_mostly_inside = |cells: CellSet| {
                cells.intersects(region) && 2 * (cells & region).len() > cells.len()
            };
            let inside = totals.iter().filter(|side| is_mostly_inside(side.cells));
            let (mut taken, mut count, mut range) = (CellSet::NONE, 0, [0, 0]);
            for side in inside.clone() {
                (taken, count) = (taken | side.cells, count + 1);
                range = [0, 1].map(|end| range[end] + side.range[end]);
            }
            if !(1..=LONGEST).contains(&count) {
                continue;
            }
            let (of_totals, mut total) = (taken, variant.total_of(region) as i32);
            for &(cells, sum) in sums.iter().filter(|(cells, _)| is_mostly_inside(*cells)) {
                (taken, total) = (taken | cells, total - sum as i32);
            }
            let (innies, outies) = (region - taken, taken - region);
            let (plus, minus) = (innies.len() as i32, outies.len() as i32);
            let [least, most] = [range[0] + plus - 9 * minus, range[1] + 9 * plus - minus];
            if !(least..=most).contains(&total) {
                return Err(Contradiction);
            } else if count + (innies | outies).len() <= LONGEST && most - least <= WIDEST {
                let added = inside.filter_map(|side| side.unknown).chain(slots(innies));
                let terms = added.map(|it| 2 * it).chain(slots(outies).map(|it| 2 * it + 1));
                let equation = Equation { terms: terms.collect(), total: total as i8 };
                found.push((equation, innies | outies, of_totals));
            }
        }
        found.sort_by_key(|(equation, ..)| equation.terms.len());
        for (equation, cells, of_totals) in found.into_iter().take(MOST_EQUATIONS) {
            self.cells |= cells;
            self.scopes.push(slots(cells).chain(slots(of_totals - cells)).take(9).collect());
            self.equations.push(equation);
        }
        Ok(())
    }

    /// Narrows `bounds`, which have been read for [`Signs::cells`].
    #[inline(always)]
    pub(super) fn filter<S: Simd>(
        &self,
        nodes: &Nodes<S>,
        bounds: &mut Bounds<S>,
        failures: &mut Failures<S>,
    ) {
        for total in &self.totals {
            failures.note(total.read(nodes, bounds));
        }
        for step in &self.steps {
            failures.note(step.filter(bounds));
        }
        for equation in &self.equations {
            failures.note(bounds.filter(equation));
        }
        for step in self.steps.iter().rev() {
            step.filter(bounds);
        }
        for total in &self.totals {
            total.hand_back(bounds);
        }
    }
}

/// The place in `sides` of the one with these `cells`, which is added if it is new.
fn place_of(cells: CellSet, puzzle: &Puzzle, sides: &mut Vec<Side>) -> usize {
    if let Some(place) = sides.iter().position(|side| side.cells == cells) {
        return place;
    }
    let cage = puzzle.cages().iter().find(|cage| cage.cells == cells);
    let (unknown, sums) = match cage.and_then(|cage| sum_of(cage, puzzle.variant())) {
        Some(sum) => (None, sum..=sum),
        None => {
            // At most 40 cages have two cells, so a term of a total still fits a byte.
            let total = sides.iter().filter_map(|side| side.unknown).fold(80, Slot::max) + 1;
            let unknown = if cells.len() == 1 { slots(cells).next() } else { Some(total) };
            (unknown, sum_range_up_to(cells.len(), puzzle.variant().size()).unwrap_or(0..=0))
        }
    };
    sides.push(Side { cells, unknown, range: [*sums.start() as i32, *sums.end() as i32] });
    sides.len() - 1
}

/// Narrows the ranges of `sides` until they obey `links`. A circle of signs leaves one empty.
fn narrow(sides: &mut [Side], links: &[([usize; 2], u8)]) -> Result<(), Contradiction> {
    let mut is_settled = false;
    while !std::mem::replace(&mut is_settled, true) {
        for &([lesser, greater], gap) in links {
            let floor = sides[lesser].range[0] + i32::from(gap);
            let ceiling = sides[greater].range[1] - i32::from(gap);
            if floor > sides[greater].range[1] {
                return Err(Contradiction);
            } else if floor > sides[greater].range[0] || ceiling < sides[lesser].range[1] {
                sides[greater].range[0] = sides[greater].range[0].max(floor);
                sides[lesser].range[1] = sides[lesser].range[1].min(ceiling);
                is_settled = false;
            }
        }
    }
    Ok(())
}

/// The term of an unknown, and of its opposite.
#[inline(always)]
fn terms(unknown: Slot) -> [Term; 2] {
    [unknown << 1, unknown << 1 | 1]
}

impl Total {
    /// Sets its bounds by its cells. Returns the lanes in which they leave it no value.
    #[inline(always)]
    fn read<S: Simd>(&self, nodes: &Nodes<S>, bounds: &mut Bounds<S>) -> Bytes<S> {
        // The digits differ, so the least is also no less than the least few that the cage has.
        let mut upwards = union(nodes, &self.cells);
        let (mut downwards, zero) = (upwards, upwards.low.all(0));
        let (mut by_cells, mut by_digits) = ([zero; 2], [zero; 2]);
        for &cell in &*self.cells {
            let [term, opposite] = terms(cell);
            by_cells = [by_cells[0] + bounds[term], by_cells[1] + bounds[opposite]];
            let (least, greatest) = (upwards.least(), downwards.greatest());
            by_digits = [by_digits[0] + least, by_digits[1] - greatest];
            upwards &= !Sets::between(zero.all(1), least);
            downwards &= !Sets::between(greatest, zero.all(9));
        }
        let [term, opposite] = terms(self.unknown);
        bounds[term] = by_cells[0].max(by_digits[0]).max(zero.all(self.range[0]));
        bounds[opposite] = by_cells[1].max(by_digits[1]).max(zero - zero.all(self.range[1]));
        (bounds[term] + bounds[opposite]).exceeds(zero)
    }

    /// Keeps each cell within what the total and the other cells leave it.
    #[inline(always)]
    fn hand_back<S: Simd>(&self, bounds: &mut Bounds<S>) {
        let [total, opposite_total] = terms(self.unknown);
        // How far the cells may rise from their least values, and fall from their greatest, negated.
        let (mut rise, mut fall) = (bounds[opposite_total], bounds[total]);
        for &cell in &*self.cells {
            let [term, opposite] = terms(cell);
            (rise, fall) = (rise + bounds[term], fall + bounds[opposite]);
        }
        for &cell in &*self.cells {
            let [term, opposite] = terms(cell);
            let (least, least_opposite) = (bounds[term], bounds[opposite]);
            bounds[term] = least.max(fall - least_opposite);
            bounds[opposite] = least_opposite.max(rise - least);
        }
    }
}

impl Step {
    /// Returns the lanes in which it cannot hold.
    #[inline(always)]
    fn filter<S: Simd>(&self, bounds: &mut Bounds<S>) -> Bytes<S> {
        let ([lesser, opposite_lesser], [greater, opposite_greater]) =
            (terms(self.unknowns[0]), terms(self.unknowns[1]));
        let gap = bounds[lesser].all(self.gap);
        bounds[greater] = bounds[greater].max(bounds[lesser] + gap);
        bounds[opposite_lesser] = bounds[opposite_lesser].max(bounds[opposite_greater] + gap);
        (bounds[greater] + bounds[opposite_greater]).exceeds(gap.all(0))
    }
}
