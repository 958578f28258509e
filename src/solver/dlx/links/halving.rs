//! A search for large problems in which nearly every step is forced.
//!
//! Its one move is to *hide* an option: to unlink it from all its items. An item with one option
//! left forces it, which hides every option that shares an item with it. A guess hides half of an
//! item's options. When each primary item has one option left, those are a cover.

use std::ops::ControlFlow;

use super::{Links, Node, ROOT};
use crate::solver::End;
use crate::solver::tally::Tally;

/// The weight that a dead end adds at the root. One that is deeper cuts off less, and adds less.
const BLAME: u32 = 128;

impl Links {
    /// Hands every exact cover to `tally`. Once the other items are covered, each dependent item
    /// must be forced.
    pub(in crate::solver::dlx) fn search_by_halves(
        &mut self,
        tally: &mut Tally,
    ) -> ControlFlow<End> {
        self.hidden.clear();
        self.forced.clear();
        for (item, header) in (0..).zip(&self.headers) {
            if header.blames != ROOT && header.options <= 1 {
                self.forced.push(item);
            }
        }
        self.halve(0, tally)
    }

    fn halve(&mut self, depth: u32, tally: &mut Tally) -> ControlFlow<End> {
        if let Err(item) = self.follow_forced() {
            let blamed = self.header(item).blames;
            let header = self.header(blamed);
            header.weight = header.weight.saturating_add(1 + (BLAME >> depth.min(31)));
            return ControlFlow::Continue(());
        }
        let Some(item) = self.best_open_item() else {
            self.chosen = self.open_items().map(|item| self.nodes[item as usize].down).collect();
            return tally.solution(|| self.grid());
        };
        tally.guess(depth + 1)?;
        let (mark, options) = (self.hidden.len(), self.header(item).options);
        for _ in options / 2..options {
            let last = self.node(item).up;
            self.hide(last);
        }
        self.halve(depth + 1, tally)?;
        self.unhide_to(mark);
        for _ in 0..options / 2 {
            let first = self.node(item).down;
            self.hide(first);
        }
        self.halve(depth, tally)
    }

    /// Takes every option that is forced; the error is an item that has none left.
    fn follow_forced(&mut self) -> Result<(), u32> {
        let mut next = 0;
        while let Some(&item) = self.forced.get(next) {
            next += 1;
            let only = self.node(item).down;
            if only == item {
                self.forced.clear();
                return Err(item);
            }
            self.for_others(only, Self::hide_rivals);
        }
        self.forced.clear();
        Ok(())
    }

    /// Hides the other options of the item of `node`, which is at `index`.
    #[inline]
    fn hide_rivals(&mut self, index: u32, node: Node) {
        let mut rival = self.node(node.item).down;
        while rival != node.item {
            if rival != index {
                self.hide(rival);
            }
            rival = self.node(rival).down;
        }
    }

    #[inline]
    fn hide(&mut self, index: u32) {
        let unlink = |links: &mut Self, _, node: Node| {
            links.unlink(node);
            let header = *links.header(node.item);
            if header.options <= 1 && header.blames != ROOT {
                links.forced.push(node.item);
            }
        };
        let node = *self.node(index);
        unlink(self, index, node);
        self.for_others(index, unlink);
        self.hidden.push(index);
    }

    /// Brings back all but the first `mark` of the hidden options, the latest first.
    fn unhide_to(&mut self, mark: usize) {
        for place in (mark..self.hidden.len()).rev() {
            let index = self.hidden[place];
            self.for_others(index, Self::relink);
            let node = *self.node(index);
            self.relink(index, node);
        }
        self.hidden.truncate(mark);
    }

    /// Of the items with a choice, the one with the most weight for each option.
    fn best_open_item(&self) -> Option<u32> {
        let header = |item: u32| self.headers[item as usize];
        self.open_items().filter(|&item| header(item).options > 1).max_by_key(|&item| {
            (u64::from(header(item).weight) << 16) / u64::from(header(item).options)
        })
    }

    /// The primary items that are not dependent.
    fn open_items(&self) -> impl Iterator<Item = u32> {
        let next = |&item: &u32| Some(self.headers[item as usize].right).filter(|&to| to != ROOT);
        std::iter::successors(next(&ROOT), next)
    }
}
