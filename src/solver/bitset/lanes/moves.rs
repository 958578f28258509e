//! Filters for cells that differ because they are a chess move apart.

use super::houses::union;
use super::list::List;
use super::node::{Nodes, Slot};
use crate::solver::simd::Simd;
use crate::{CellSet, Variant};

/// With more cells than this out of a cell's sight, a house seldom keeps a digit from it.
const MOST_UNSEEN: usize = 4;

/// What the barred moves of a variant add to its houses.
#[derive(Clone, Default)]
pub(super) struct Moves {
    /// A cell, and those that it sees only by a move.
    peers: Vec<(Slot, List<12>)>,
    /// A cell, and what it does not see of a house that it is not in. Its digit is one of those.
    unseen: Vec<(Slot, List<MOST_UNSEEN>)>,
}

impl Moves {
    pub(super) fn new(variant: &Variant, houses: &[CellSet]) -> Self {
        if variant.constraints().is_empty() {
            return Self::default();
        }
        let (mut moves, all_peers) = (Self::default(), variant.peers());
        let house_peers = variant.with_constraints([]).peers();
        for cell in variant.cells().iter() {
            let (slot, peers) = (cell.index() as Slot, all_peers[cell.index()]);
            let by_move = peers - house_peers[cell.index()];
            if by_move.is_empty() {
                continue;
            }
            moves.peers.push((slot, List::of(by_move)));
            for &house in houses.iter().filter(|house| !house.contains(cell)) {
                if house.intersects(by_move) && (house - peers).len() <= MOST_UNSEEN {
                    moves.unseen.push((slot, List::of(house - peers)));
                }
            }
        }
        moves
    }

    pub(super) fn is_empty(&self) -> bool {
        self.peers.is_empty()
    }

    /// A node that breaks the rule is left with an empty cell.
    #[inline(always)]
    pub(super) fn filter<S: Simd>(&self, nodes: &mut Nodes<S>) {
        for (cell, peers) in &self.peers {
            let others = !nodes[*cell].singles();
            for &peer in &**peers {
                nodes[peer] &= others;
            }
        }
        for (cell, unseen) in &self.unseen {
            let digits = union(nodes, unseen);
            nodes[*cell] &= digits;
        }
    }
}
