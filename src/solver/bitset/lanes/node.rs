//! One node of the tree, and many of them side by side.
//!
//! A [`Node`] is a run of bytes, which is cheap to copy and to guess in. For a round, a vector's
//! worth of nodes is turned on its side, so that each of those bytes becomes a vector:
//!
//! ```text
//!           slot 0  slot 1  slot 2               node a  node b  node c
//! node a  [   a0      a1      a2   ]     slot 0 [  a0      b0      c0   ]
//! node b  [   b0      b1      b2   ]  ↔  slot 1 [  a1      b1      c1   ]
//! node c  [   c0      c1      c2   ]     slot 2 [  a2      b2      c2   ]
//! ```

use std::ops::{Index, IndexMut};

use super::sets::Sets;
use crate::puzzle::combos::Digits;
use crate::solver::simd::{Block, Bytes, Simd, unroll};

/// The place of a set of digits in a node. The first 81 hold the cells' candidates. Each later one
/// holds the digits that a cage must have.
pub(super) type Slot = u8;

/// How many slots a node has.
pub(super) const SLOTS: usize = 96;

/// A slot that no node has, and that stays empty.
pub(super) const NO_SLOT: Slot = 255;

/// The places, in a node's `rest`, of the two bytes of [`LastRound`].
const CANDIDATES: usize = SLOTS / 8;
const WAS_FULL: usize = CANDIDATES + 1;

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct Node {
    /// A byte for each slot, with its digits from 1 to 8.
    low: [Block; SLOTS / 16],
    /// A bit for each slot that has a 9, and then a [`LastRound`].
    rest: Block,
    /// How many guesses are open above it.
    pub depth: u16,
    /// The cell that the last guess was about.
    pub guessed: Slot,
}

impl Node {
    #[inline(always)]
    pub(super) fn get(&self, slot: Slot) -> Digits {
        let slot = usize::from(slot);
        let (low, nine) = (self.low.as_flattened()[slot], self.rest[slot / 8] >> (slot % 8) & 1);
        Digits::from_bits(u16::from_le_bytes([low, nine]))
    }

    #[inline(always)]
    pub(super) fn set(&mut self, slot: Slot, digits: Digits) {
        let (slot, [low, nine]) = (usize::from(slot), digits.bits().to_le_bytes());
        self.low.as_flattened_mut()[slot] = low;
        self.rest[slot / 8] = self.rest[slot / 8] & !(1 << (slot % 8)) | nine << (slot % 8);
    }

    #[inline(always)]
    pub(super) fn keep(&mut self, slot: Slot, digits: Digits) {
        self.set(slot, self.get(slot) & digits);
    }
}

/// What a round leaves in each node for the next to compare with.
#[derive(Clone, Copy)]
pub(super) struct LastRound<S: Simd> {
    /// How many candidates it left, modulo 256.
    pub candidates: Bytes<S>,
    /// Whether it left no choice in any cell.
    pub was_full: Bytes<S>,
}

/// A vector for each slot, and a lane for each node. With 256, a slot needs no bounds check.
#[repr(align(64))]
pub(super) struct Nodes<S: Simd>([Sets<S>; 256]);

impl<S: Simd> Nodes<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self([Sets::every_digit(Bytes::splat(simd, 0)); 256])
    }

    /// No digit in any lane.
    #[inline(always)]
    pub(super) fn none(&self) -> Sets<S> {
        self.0[0].all(Digits::NONE)
    }

    /// Takes the first `slots` of one of `nodes` into each lane.
    #[inline(always)]
    pub(super) fn load(&mut self, nodes: &[Node], slots: usize) -> LastRound<S> {
        let zero = self.none().low;
        let rest = zero.columns_of(nodes, |node| &node.rest);
        let blocks = self.0[..SLOTS].as_chunks_mut::<16>().0;
        for (block, sets) in blocks.iter_mut().enumerate().take(slots.div_ceil(16)) {
            let low = zero.columns_of(nodes, |node| &node.low[block]);
            unroll!(for slot in 0..16 {
                let no_nine = (rest[2 * block + slot / 8] & zero.all(1 << (slot % 8))).is_zero();
                sets[slot] = Sets { low: low[slot], nine: !no_nine };
            });
        }
        LastRound { candidates: rest[CANDIDATES], was_full: rest[WAS_FULL] }
    }

    /// The inverse of [`Nodes::load`].
    #[inline(always)]
    pub(super) fn store(&self, nodes: &mut [Node], slots: usize, round: LastRound<S>) {
        let zero = self.none().low;
        let mut rest = [zero; 16];
        (rest[CANDIDATES], rest[WAS_FULL]) = (round.candidates, round.was_full);
        let blocks = self.0[..SLOTS].as_chunks::<16>().0;
        for (block, sets) in blocks.iter().enumerate().take(slots.div_ceil(16)) {
            let mut low = [zero; 16];
            unroll!(for slot in 0..16 {
                low[slot] = sets[slot].low;
                rest[2 * block + slot / 8] |= sets[slot].nine & zero.all(1 << (slot % 8));
            });
            Bytes::store_columns(low, nodes, |node| &mut node.low[block]);
        }
        Bytes::store_columns(rest, nodes, |node| &mut node.rest);
    }
}

impl<S: Simd> Index<Slot> for Nodes<S> {
    type Output = Sets<S>;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &Sets<S> {
        &self.0[usize::from(slot)]
    }
}

impl<S: Simd> IndexMut<Slot> for Nodes<S> {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut Sets<S> {
        &mut self.0[usize::from(slot)]
    }
}
