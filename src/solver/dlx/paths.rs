//! A sum as a path through a layered graph, and that path as an exact cover.
//!
//! A *state* is what the cells yet to be filled must make. A *step* fills one cell and leads to a
//! state of the next layer, so each filling is one path. A cage of five cells has up to 1,440
//! fillings, but a third as many steps.
//!
//! A state has two items, its way in and its way out. A step covers the way out of one state, the
//! way in to the next, and a *tie*: the item for its digit in its cell, in this sum. A state that
//! the path does not visit is covered by an option of its own two items.

use super::links::{Item, Links};
use super::sums::{Sum, usable_in};
use crate::puzzle::combos::Digits;
use crate::{Cell, CellSet};

#[derive(Clone, Copy, PartialEq, Eq)]
struct State {
    rest: i16,
    /// The digits with which that can be done; none once every cell is filled.
    usable: Digits,
}

impl State {
    /// The state in which the `open` cells of `sum` make `rest` of `digits`, if they can.
    fn new(sum: &Sum, open: CellSet, rest: i32, digits: Digits) -> Option<Self> {
        let mut usable = Digits::NONE;
        if sum.is_cage {
            usable = usable_in(open, rest, digits);
        } else if !open.is_empty() {
            let (plus, minus) = ((open & sum.added).len() as i32, (open - sum.added).len() as i32);
            if (plus - 9 * minus..=9 * plus - minus).contains(&rest) {
                usable = digits;
            }
        }
        let is_possible = if open.is_empty() { rest == 0 } else { !usable.is_empty() };
        is_possible.then_some(Self { rest: rest as i16, usable })
    }

    /// The state after `digit` goes in `cell`, which leaves `open`.
    fn after(self, sum: &Sum, cell: Cell, digit: u8, open: CellSet) -> Option<Self> {
        let value = if sum.added.contains(cell) { i32::from(digit) } else { -i32::from(digit) };
        let digits = if sum.is_cage { self.usable - Digits::single(digit) } else { self.usable };
        Self::new(sum, open, i32::from(self.rest) - value, digits)
    }
}

/// A state's way in and way out.
type Ways = [Item; 2];

type Layer = Vec<(State, Ways)>;

/// The states of one layer differ in their rests by less than this.
const RESTS: usize = 64;

/// The graphs of a puzzle's sums. Their options wait here until every item has been added.
#[derive(Default)]
pub(super) struct Paths {
    steps: Vec<[Item; 3]>,
    /// Each state but the first and last of a graph.
    states: Vec<Ways>,
    /// By rest and usable digits, where a state was last put in a layer.
    places: Vec<[u8; 512]>,
    /// By cell and digit, the tie of each sum that reads the cell.
    ties: Vec<[Vec<Item>; 9]>,
}

impl Paths {
    /// Starts again in the same memory.
    pub(super) fn clear(&mut self) {
        self.steps.clear();
        self.states.clear();
        self.places.resize(RESTS, [0; 512]);
        self.ties.resize(81, Default::default());
        self.ties.as_flattened_mut().iter_mut().for_each(Vec::clear);
    }

    /// Adds the items of `sum`. `cells` has the item and the candidates of each cell.
    pub(super) fn add(
        &mut self,
        sum: &Sum,
        cells: impl Fn(Cell) -> (Item, Digits),
        links: &mut Links,
    ) {
        let mut open = sum.cells();
        // Without cells nothing covers this, which is right: such a sum is kept only if it is false.
        let start = links.add_dependent(cells(open.first().unwrap_or(Cell::at(0))).0);
        let first = State::new(sum, open, sum.total, Digits::ALL);
        let mut layer: Layer = first.map(|first| (first, [start; 2])).into_iter().collect();
        for cell in sum.cells().iter() {
            open.remove(cell);
            let (owner, candidates) = cells(cell);
            let mut next: Layer = Vec::new();
            for digit in candidates.iter() {
                let tie = links.add_dependent(owner);
                self.ties[cell.index()][usize::from(digit - 1)].push(tie);
                for &(from, [_, way_out]) in
                    layer.iter().filter(|from| from.0.usable.contains(digit))
                {
                    let Some(to) = from.after(sum, cell, digit, open) else { continue };
                    let [way_in, _] = self.enter(to, &mut next, owner, links);
                    self.steps.push([way_out, way_in, tie]);
                }
            }
            layer = next;
        }
    }

    /// The items of `state`, which joins `layer` if it is new there.
    fn enter(&mut self, state: State, layer: &mut Layer, owner: Item, links: &mut Links) -> Ways {
        let place = &mut self.places[state.rest as usize % RESTS][usize::from(state.usable.bits())];
        if let Some(&(_, ways)) = layer.get(usize::from(*place)).filter(|known| known.0 == state) {
            return ways;
        }
        *place = layer.len() as u8;
        let mut ways = [links.add_dependent(owner); 2];
        // Every path ends in the last state, so that has only a way in.
        if !state.usable.is_empty() {
            ways[1] = links.add_dependent(owner);
            self.states.push(ways);
        }
        layer.push((state, ways));
        ways
    }

    pub(super) fn ties(&self, cell: Cell, digit: u8) -> &[Item] {
        &self.ties[cell.index()][usize::from(digit - 1)]
    }

    pub(super) fn add_options(&self, links: &mut Links) {
        let steps = self.steps.iter().map(|step| &step[..]);
        for option in steps.chain(self.states.iter().map(|ways| &ways[..])) {
            option.iter().for_each(|&item| links.push(item));
            links.separate();
        }
    }
}
