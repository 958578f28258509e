//! Knuth's Algorithm X on dancing links, with no knowledge of sudoku.
//!
//! An exact cover is a set of options that holds each primary item once and each secondary item at
//! most once. The layout is that of The Art of Computer Programming, 7.2.2.1: an option's nodes lie
//! side by side between two spacers, and only the vertical links dance.

mod halving;

use std::ops::ControlFlow;

use crate::solver::End;
use crate::solver::tally::Tally;
use crate::{Cell, Grid};

/// The head of the list of open primary items, and the `item` of a spacer.
const ROOT: u32 = 0;

/// Something to cover. Its number is also that of the node that heads its options.
#[derive(Clone, Copy)]
pub(super) struct Item(u32);

#[derive(Clone, Copy)]
struct Header {
    left: u32,
    right: u32,
    /// How many options can still cover the item.
    options: u32,
    /// One more than the number of dead ends that it caused.
    weight: u32,
    /// The item that answers for its dead ends: for most, itself. A secondary item has `ROOT`.
    blames: u32,
}

/// A spacer's `up` is the first node of the option before it; its `down`, the last of the next.
#[derive(Clone, Copy)]
struct Node {
    up: u32,
    down: u32,
    item: u32,
    /// The cell index and digit that the node writes when its option is chosen; digit 0 for none.
    writes: (u8, u8),
}

#[derive(Default)]
pub(super) struct Links {
    headers: Vec<Header>,
    nodes: Vec<Node>,
    /// The spacer before the option that is being added.
    spacer: u32,
    /// A node of each option chosen so far.
    chosen: Vec<u32>,
    /// For [`halving`], a node of each option taken out so far.
    hidden: Vec<u32>,
    /// For [`halving`], the items that have come down to one option.
    forced: Vec<u32>,
}

impl Links {
    /// Starts an empty problem in the same memory.
    pub(super) fn clear(&mut self) {
        self.headers.clear();
        self.nodes.clear();
        self.chosen.clear();
        self.add_secondary();
    }

    /// Adds an item that may stay uncovered. Every item is added before any option.
    pub(super) fn add_secondary(&mut self) -> Item {
        let item = self.headers.len() as u32;
        self.headers.push(Header { left: item, right: item, options: 0, weight: 1, blames: ROOT });
        self.nodes.push(Node { up: item, down: item, item, writes: (0, 0) });
        Item(item)
    }

    /// Adds an item that must be covered.
    pub(super) fn add_primary(&mut self) -> Item {
        let Item(item) = self.add_secondary();
        let last = self.header(ROOT).left;
        (self.header(item).left, self.header(item).right) = (last, ROOT);
        self.header(last).right = item;
        self.header(ROOT).left = item;
        self.header(item).blames = item;
        Item(item)
    }

    /// Adds an item that must be covered, but only follows from others: [`halving`] never branches
    /// on it, and counts its dead ends against `owner`.
    pub(super) fn add_dependent(&mut self, Item(owner): Item) -> Item {
        let Item(item) = self.add_secondary();
        self.header(item).blames = owner;
        Item(item)
    }

    /// Makes the search favour `item`, as if it had caused so many dead ends.
    pub(super) fn favour(&mut self, Item(item): Item, weight: u32) {
        self.header(item).weight += weight;
    }

    /// Ends the items, or the current option, and starts the next option.
    pub(super) fn separate(&mut self) {
        let index = self.nodes.len() as u32;
        if index > self.headers.len() as u32 {
            self.node(self.spacer).down = index - 1;
        }
        self.nodes.push(Node { up: self.spacer + 1, down: index, item: ROOT, writes: (0, 0) });
        self.spacer = index;
    }

    /// Puts `item` in the current option.
    pub(super) fn push(&mut self, Item(item): Item) {
        let index = self.nodes.len() as u32;
        let last = self.node(item).up;
        self.nodes.push(Node { up: last, down: item, item, writes: (0, 0) });
        self.node(last).down = index;
        self.node(item).up = index;
        self.header(item).options += 1;
    }

    /// Puts `item` in the current option, which then writes `digit` in `cell`.
    pub(super) fn push_writing(&mut self, item: Item, cell: Cell, digit: u8) {
        self.push(item);
        self.node(self.nodes.len() as u32 - 1).writes = (cell.index() as u8, digit);
    }

    /// Hands every exact cover to `tally`, under `depth` open guesses.
    pub(super) fn search(&mut self, depth: u32, tally: &mut Tally) -> ControlFlow<End> {
        let Some(item) = self.most_constrained() else {
            return tally.solution(|| self.grid());
        };
        if self.header(item).options == 0 {
            self.header(item).weight = self.header(item).weight.saturating_add(1);
            return ControlFlow::Continue(());
        }
        self.cover(item);
        let mut node = self.node(item).down;
        while node != item {
            // The last option is no guess: nothing else is left.
            let is_guess = self.node(node).down != item;
            if is_guess {
                tally.guess(depth + 1)?;
            }
            self.chosen.push(node);
            self.for_others(node, |links, _, other| links.cover(other.item));
            self.search(depth + u32::from(is_guess), tally)?;
            self.for_others_reversed(node, |links, _, other| links.uncover(other.item));
            self.chosen.pop();
            node = self.node(node).down;
        }
        self.uncover(item);
        ControlFlow::Continue(())
    }

    /// An open item that leaves no choice, or else the one with the fewest options for its weight.
    fn most_constrained(&self) -> Option<u32> {
        let (mut best, mut options, mut weight) = (None, 1, 0);
        let mut item = self.headers[ROOT as usize].right;
        while item != ROOT {
            let header = self.headers[item as usize];
            if header.options <= 1 {
                return Some(item);
            }
            if u64::from(header.options) * weight < options * u64::from(header.weight) {
                (best, options, weight) = (Some(item), header.options.into(), header.weight.into());
            }
            item = header.right;
        }
        best
    }

    /// Closes `item`, and takes its options out of every other item's list.
    fn cover(&mut self, item: u32) {
        let Header { left, right, .. } = *self.header(item);
        self.header(left).right = right;
        self.header(right).left = left;
        let mut node = self.node(item).down;
        while node != item {
            self.for_others(node, |links, _, other| links.unlink(other));
            node = self.node(node).down;
        }
    }

    /// Undoes [`Links::cover`], in the opposite order.
    fn uncover(&mut self, item: u32) {
        let mut node = self.node(item).up;
        while node != item {
            self.for_others_reversed(node, Self::relink);
            node = self.node(node).up;
        }
        let Header { left, right, .. } = *self.header(item);
        self.header(left).right = item;
        self.header(right).left = item;
    }

    #[inline]
    fn unlink(&mut self, node: Node) {
        self.node(node.up).down = node.down;
        self.node(node.down).up = node.up;
        self.header(node.item).options -= 1;
    }

    #[inline]
    fn relink(&mut self, index: u32, node: Node) {
        self.node(node.up).down = index;
        self.node(node.down).up = index;
        self.header(node.item).options += 1;
    }

    /// Visits the other nodes of the option of `start`, going right and wrapping round.
    #[inline]
    fn for_others(&mut self, start: u32, mut visit: impl FnMut(&mut Self, u32, Node)) {
        let mut index = start + 1;
        while index != start {
            let node = *self.node(index);
            if node.item == ROOT {
                index = node.up;
            } else {
                visit(self, index, node);
                index += 1;
            }
        }
    }

    /// [`Links::for_others`], going left.
    #[inline]
    fn for_others_reversed(&mut self, start: u32, mut visit: impl FnMut(&mut Self, u32, Node)) {
        let mut index = start - 1;
        while index != start {
            let node = *self.node(index);
            if node.item == ROOT {
                index = node.down;
            } else {
                visit(self, index, node);
                index -= 1;
            }
        }
    }

    /// What the chosen options write.
    fn grid(&self) -> Grid {
        let mut grid = Grid::EMPTY;
        let in_option = |node: &&Node| node.item != ROOT;
        for &chosen in &self.chosen {
            let (before, after) = self.nodes.split_at(chosen as usize);
            let before = before.iter().rev().take_while(in_option);
            for node in before.chain(after.iter().take_while(in_option)) {
                if let (cell, digit @ 1..) = node.writes {
                    grid.set(Cell::at(cell.into()), digit);
                }
            }
        }
        grid
    }

    #[inline]
    fn node(&mut self, index: u32) -> &mut Node {
        &mut self.nodes[index as usize]
    }

    #[inline]
    fn header(&mut self, item: u32) -> &mut Header {
        &mut self.headers[item as usize]
    }
}
