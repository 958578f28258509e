//! The exact filter for a cage of up to five cells.
//!
//! Sort each of the cage's digit sets, and call a place in that order a *rank*. For three cells
//! that make 10:
//!
//! ```text
//!           set 0  set 1  set 2  set 3      a cell with {2, 3, 7} fits
//! rank 0      1      1      1      2                  set 3
//! rank 1      2      3      4      3                  sets 0, 1 and 3
//! rank 2      7      6      5      5                  set 0
//! ```
//!
//! To fill the cage with a set is to give each cell a rank of its own, whatever the set. So one bit
//! for each set lets the same few steps try every order of eight sets at once. A cell keeps the
//! digit of a rank in each set where the other cells can take the other ranks.

use super::node::{Nodes, Slot};
use super::sets::Sets;
use super::tables::Group;
use crate::solver::simd::{Bytes, Simd, unroll};

/// Keeps exactly the candidates that some filling of the `N` cells uses, with all of `needed`.
#[inline(always)]
pub(super) fn filter_exactly<S: Simd, const N: usize>(
    nodes: &mut Nodes<S>,
    cells: &[Slot],
    groups: &[Group],
    needed: Sets<S>,
) -> Living<S> {
    let (zero, cells) = (nodes.none().low, &cells[..N]);
    let mut living = Living { any: zero, spare: nodes.none() };
    // Each cell's digits from 1 to 8, and from 2 to 9 for the last rank.
    let (mut old, mut new) = ([[zero; 2]; N], [[zero; 2]; N]);
    unroll!(for cell in 0..N {
        old[cell] = [nodes[cells[cell]].low, nodes[cells[cell]].high()];
    });
    for group in groups {
        let wanted = !group.lacking.of(needed);
        let mut fits = Fits([[zero; N]; N]);
        unroll!(for rank in 0..N {
            unroll!(for cell in 0..N {
                fits.0[cell][rank] =
                    group.ranks[rank].sets_of(old[cell][usize::from(rank == N - 1)]);
            });
            // Whichever cell is left out, the others include the first or the last.
            fits.0[0][rank] &= wanted;
            fits.0[N - 1][rank] &= wanted;
        });
        let mut alive = zero;
        unroll!(for cell in 0..N {
            unroll!(for rank in 0..N {
                let others = fits.without(cell, rank);
                new[cell][usize::from(rank == N - 1)] |= group.ranks[rank].digits.of(others);
                if cell == 0 {
                    alive |= fits.0[cell][rank] & others;
                }
            });
        });
        living.any |= alive;
        living.spare |= group.outside.of(alive);
    }
    unroll!(for cell in 0..N {
        let [low, high] = new[cell];
        nodes[cells[cell]] &= Sets { low, nine: zero } | Sets::of_high(high);
    });
    living
}

/// For each cell and rank, the sets whose digit of that rank is a candidate of the cell.
///
/// Each method gives the sets in which some cells can take some ranks, in any order. The compiler
/// works out a part that two calls share only once.
struct Fits<S: Simd, const N: usize>([[Bytes<S>; N]; N]);

impl<S: Simd, const N: usize> Fits<S, N> {
    /// All cells but `cell`, and all ranks but `rank`. The cells are ordered to share the most.
    #[inline(always)]
    fn without(&self, cell: usize, rank: usize) -> Bytes<S> {
        let other = |place: usize| place + usize::from(place >= rank);
        let (p, q, r, s) = (other(0), other(1), other(2), other(3));
        if N == 2 {
            self.0[1 - cell][p]
        } else if N == 3 {
            self.two([[1, 2], [0, 2], [0, 1]][cell], [p, q])
        } else if N == 4 {
            self.three([[1, 2, 3], [0, 2, 3], [3, 0, 1], [2, 0, 1]][cell], [p, q, r])
        } else if cell == 2 {
            self.two_and_two([0, 1], [3, 4], [p, q, r, s])
        } else {
            let cells = if cell < 2 { [1 - cell, 2, 3, 4] } else { [7 - cell, 2, 0, 1] };
            self.four(cells, [p, q, r, s])
        }
    }

    #[inline(always)]
    fn two(&self, [a, b]: [usize; 2], [p, q]: [usize; 2]) -> Bytes<S> {
        self.0[a][p] & self.0[b][q] | self.0[a][q] & self.0[b][p]
    }

    #[inline(always)]
    fn three(&self, [a, b, c]: [usize; 3], [p, q, r]: [usize; 3]) -> Bytes<S> {
        self.0[a][p] & self.two([b, c], [q, r])
            | self.0[a][q] & self.two([b, c], [p, r])
            | self.0[a][r] & self.two([b, c], [p, q])
    }

    #[inline(always)]
    fn four(&self, [a, b, c, d]: [usize; 4], [p, q, r, s]: [usize; 4]) -> Bytes<S> {
        self.0[a][p] & self.three([b, c, d], [q, r, s])
            | self.0[a][q] & self.three([b, c, d], [p, r, s])
            | self.0[a][r] & self.three([b, c, d], [p, q, s])
            | self.0[a][s] & self.three([b, c, d], [p, q, r])
    }

    #[inline(always)]
    fn two_and_two(&self, a: [usize; 2], b: [usize; 2], [p, q, r, s]: [usize; 4]) -> Bytes<S> {
        self.two(a, [p, q]) & self.two(b, [r, s])
            | self.two(a, [p, r]) & self.two(b, [q, s])
            | self.two(a, [p, s]) & self.two(b, [q, r])
            | self.two(a, [q, r]) & self.two(b, [p, s])
            | self.two(a, [q, s]) & self.two(b, [p, r])
            | self.two(a, [r, s]) & self.two(b, [p, q])
    }
}

/// What is known of the digit sets that a cage can still hold.
pub(super) struct Living<S: Simd> {
    /// Zero if there are none.
    pub any: Bytes<S>,
    /// The digits that one of them lacks. The cage must hold the others.
    pub spare: Sets<S>,
}
