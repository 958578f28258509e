//! Applying the houses, the templates and the partitions until none removes a set.

use std::collections::VecDeque;

use super::family::{DISJOINT, Family, SUPERSETS};
use super::listed::Listed;
use super::parts::{Partition, Parts};
use super::templates::{Places, Templates};
use crate::puzzle::Constraint;
use crate::solver::bitset::board::{Board, SLOTS, Spots};
use crate::solver::bitset::{classic, implied};
use crate::solver::simd::{Kernel, Simd, Vector};
use crate::support::bits::bits;
use crate::{Cage, Cell, Grid, Variant};

/// What is known at one point of the search.
#[derive(Clone)]
pub(super) struct Node {
    /// The sets that each part may still hold.
    pub families: Vec<Family>,
    /// The same for the single cells, as the houses and the templates read it.
    pub candidates: Board<9>,
    /// Each digit as the templates last left it.
    templated: [Places; 9],
}

/// The part that has no set left; `None` if it is a house or a digit that fails.
pub(super) type Conflict = Option<usize>;

pub(super) struct Filter {
    pub parts: Parts,
    /// How many digits the grid has.
    size: usize,
    /// Whether the grid has the plain boxes, which the house filter and `templates` are built on.
    has_boxes: bool,
    templates: Option<Box<Templates>>,
    /// In place of `templates`, for another grid or for one with barred moves.
    listed: Option<Listed>,
    /// The part that each cage of the templates is.
    cages: Vec<usize>,
    /// The partitions to look at: those of two members, which go first, and the others.
    queues: [VecDeque<usize>; 2],
    is_queued: Vec<bool>,
}

impl Filter {
    pub(super) fn new(variant: &Variant, cages: &[Cage], with_templates: bool) -> Self {
        let mut parts = Parts::new(variant, cages);
        let has_boxes = implied::has_plain_boxes(variant);
        let spread = if has_boxes { Templates::spread(variant, cages) } else { Vec::new() };
        let has_moves = variant.constraints().iter().any(|it| matches!(it, Constraint::Apart(_)));
        let is_listed = with_templates && (has_moves || !has_boxes);
        let listed = is_listed.then(|| Listed::new(variant, cages)).flatten();
        let is_built = with_templates && has_boxes && listed.is_none();
        Self {
            size: variant.size(),
            has_boxes,
            templates: is_built.then(|| Box::new(Templates::new(&spread))),
            listed,
            cages: spread.into_iter().map(|cells| parts.number(cells)).collect(),
            queues: Default::default(),
            is_queued: vec![false; parts.partitions.len()],
            parts,
        }
    }

    /// Whether it fails every full grid that breaks `constraint`.
    pub(super) fn obeys(&self, constraint: Constraint) -> bool {
        match constraint {
            Constraint::Apart(_) => self.listed.is_some(),
            Constraint::Sign(_) => false,
        }
    }

    /// The node of `givens`, with everything still to be looked at.
    pub(super) fn root(&mut self, variant: &Variant, givens: &Grid) -> Node {
        let mut root = Node {
            families: self.parts.all.iter().map(|part| part.start).collect(),
            candidates: Board::of_givens(givens),
            templated: [Places::default(); 9],
        };
        for (cell, slot) in SLOTS.into_iter().enumerate() {
            // A cell off the grid holds a 1 that no rule reads.
            let digits =
                if variant.cells().contains(Cell::at(cell)) { variant.digits().bits() } else { 1 };
            root.candidates[slot] &= root.families[cell].singles() & digits;
            root.families[cell] = Family::of_singles(root.candidates[slot]);
        }
        (0..root.families.len()).for_each(|part| self.wake(part));
        root
    }

    /// Leaves `part` only the sets of `family`.
    #[inline(always)]
    pub(super) fn set(&mut self, node: &mut Node, part: usize, family: Family) {
        node.families[part] = family;
        if let Some(&slot) = SLOTS.get(part) {
            node.candidates[slot] = family.singles();
        }
        self.wake(part);
    }

    fn wake(&mut self, part: usize) {
        for &reader in &self.parts.all[part].readers {
            if !std::mem::replace(&mut self.is_queued[reader], true) {
                let is_long = self.parts.partitions[reader].members.len() > 2;
                self.queues[usize::from(is_long)].push_back(reader);
            }
        }
    }

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        self.queues.iter_mut().find_map(VecDeque::pop_front)
    }

    #[inline(always)]
    fn narrow<S: Simd>(&mut self, simd: S, node: &mut Node, part: usize, family: Family) {
        if family.differs(simd, &node.families[part]) {
            self.set(node, part, family);
        }
    }

    /// The cheaper rules come to rest before each turn of the partitions.
    #[inline(always)]
    fn settle<S: Simd>(&mut self, simd: S, node: &mut Node) -> Result<(), Conflict> {
        loop {
            let mut spots = node.candidates.load(simd);
            loop {
                if self.has_boxes && !classic::propagate(&mut spots) {
                    return Err(None);
                }
                if !self.apply_templates(simd, node, &mut spots)? {
                    break;
                }
            }
            let mut narrowed = node.candidates;
            narrowed.store(&spots);
            for (cell, slot) in SLOTS.into_iter().enumerate() {
                if narrowed[slot] != node.candidates[slot] {
                    self.set(node, cell, Family::of_singles(narrowed[slot]));
                }
            }
            if self.queues.iter().all(VecDeque::is_empty) {
                return Ok(());
            }
            while let Some(partition) = self.next() {
                self.apply_partition(simd, node, partition)?;
                self.is_queued[partition] = false;
            }
        }
    }

    /// Keeps exactly the sets that are in some way to make up the whole.
    #[inline(always)]
    fn apply_partition<S: Simd>(
        &mut self,
        simd: S,
        node: &mut Node,
        partition: usize,
    ) -> Result<(), Conflict> {
        let Partition { whole, ref members } = self.parts.partitions[partition];
        let (first, count) = (members[0], members.len());
        // What the members up to each one can hold together.
        let mut joined = [node.families[first]; 9];
        for i in 1..count {
            joined[i] = joined[i - 1].join(simd, &node.families[members[i]]);
        }
        let mut usable = joined[count - 1].and(simd, &node.families[whole]);
        if !usable.differs(simd, &Family::EMPTY) {
            return Err(Some(whole));
        }
        self.narrow(simd, node, whole, usable);
        for i in (1..count).rev() {
            let member = self.parts.partitions[partition].members[i];
            let (before, own) = usable.split(simd, &joined[i - 1], &node.families[member]);
            self.narrow(simd, node, member, own);
            usable = before;
        }
        self.narrow(simd, node, first, usable);
        Ok(())
    }

    /// Gives the templates each digit that has changed; `true` if there was one.
    #[inline(always)]
    fn apply_templates<S: Simd>(
        &mut self,
        simd: S,
        node: &mut Node,
        spots: &mut Spots<S>,
    ) -> Result<bool, Conflict> {
        let mut any = false;
        for digit in 0..self.size {
            let bit = 1 << digit;
            let mut known = Places { spots: places_of(spots, bit).lanes(), cages: 0 };
            for (index, &cage) in self.cages.iter().enumerate() {
                let lacking = node.families[cage].and(simd, &DISJOINT[usize::from(bit)]);
                known.cages |= u64::from(!lacking.differs(simd, &Family::EMPTY)) << index;
            }
            if known == node.templated[digit] {
                continue;
            }
            let left = match (&mut self.templates, &self.listed) {
                (Some(templates), _) => templates.narrow(simd, &known).ok_or(None)?,
                (None, Some(listed)) => listed.narrow(simd, &known).ok_or(None)?,
                (None, None) => break,
            };
            keep_places(spots, bit, Vector::load(simd, &left.spots));
            for index in bits(left.cages & !known.cages) {
                let cage = self.cages[index];
                let holding = node.families[cage].and(simd, &SUPERSETS[usize::from(bit)]);
                self.set(node, cage, holding);
            }
            any |= left != known;
            node.templated[digit] = left;
        }
        Ok(any)
    }
}

/// Brings a node to rest.
pub(super) struct Settle<'a>(pub &'a mut Filter, pub &'a mut Node);

impl Kernel for Settle<'_> {
    type Output = Result<(), Conflict>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let Self(filter, node) = self;
        let result = filter.settle(simd, node);
        if result.is_err() {
            filter.queues.iter_mut().for_each(VecDeque::clear);
            filter.is_queued.fill(false);
        }
        result
    }
}

/// In each box's lane, a bit for each spot that has the digit of `bit`.
#[inline(always)]
fn places_of<S: Simd>(spots: &Spots<S>, bit: u16) -> Vector<S> {
    let mut places = spots[0].all(0);
    for (spot, &candidates) in spots.iter().enumerate() {
        places |= places.all(1 << spot) & !(candidates & places.all(bit)).is_zero();
    }
    places
}

/// Takes the digit of `bit` from every spot that is not among `places`.
#[inline(always)]
fn keep_places<S: Simd>(spots: &mut Spots<S>, bit: u16, places: Vector<S>) {
    for (spot, candidates) in spots.iter_mut().enumerate() {
        *candidates &= !((places & places.all(1 << spot)).is_zero() & places.all(bit));
    }
}
