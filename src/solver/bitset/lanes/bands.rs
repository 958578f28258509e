//! The rows, columns and boxes of a grid with the plain boxes.
//!
//! A *band* is three lines and the three boxes that they cross, which makes nine triads:
//!
//! ```text
//!          box 0     box 1     box 2
//! line 0   . . .  |  . . .  |  . . .
//! line 1   . . .  |  . . .  |  . . .
//! line 2   . . .  |  . . .  |  . . .
//! ```
//!
//! The argument is that of the [house filter](super::super::houses). It takes fewer steps than 27 houses
//! one by one, and finds locked candidates too.

use super::node::{Nodes, Slot};
use super::sets::Sets;
use crate::solver::simd::{Bytes, Simd, unroll};

/// The cells of each triad, by line and then by box.
pub(super) type Band = [[[Slot; 3]; 3]; 3];

/// The three bands of rows, and the three of columns.
pub(super) static BANDS: [Band; 6] = {
    let mut bands = [[[[0; 3]; 3]; 3]; 6];
    let mut cell = 0;
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        bands[row / 3][row % 3][column / 3][column % 3] = cell as Slot;
        bands[3 + column / 3][column % 3][row / 3][row % 3] = cell as Slot;
        cell += 1;
    }
    bands
};

/// Returns the lanes in which a triad must hold a digit and cannot.
#[inline(always)]
pub(super) fn filter_band<S: Simd>(nodes: &mut Nodes<S>, band: &Band) -> Bytes<S> {
    let none = nodes.none();
    let (mut present, mut placed, mut held) = ([[none; 3]; 3], [[none; 3]; 3], [[none; 3]; 3]);
    unroll!(for line in 0..3 {
        unroll!(for part in 0..3 {
            let [a, b, c] = band[line][part];
            let (a, b, c) = (nodes[a], nodes[b], nodes[c]);
            present[line][part] = a | b | c;
            placed[line][part] = a.singles() | b.singles() | c.singles();
        });
    });
    unroll!(for line in 0..3 {
        unroll!(for part in 0..3 {
            let (rest_of_line, rest_of_box) = around(&present, line, part);
            held[line][part] = placed[line][part] | !(rest_of_line & rest_of_box);
        });
    });
    let mut broken = none;
    unroll!(for line in 0..3 {
        unroll!(for part in 0..3 {
            let (rest_of_line, rest_of_box) = around(&held, line, part);
            let (held, barred) = (held[line][part], rest_of_line | rest_of_box);
            let [x, y, z] = band[line][part];
            let (a, b, c) = (nodes[x], nodes[y], nodes[z]);
            broken |= held & (barred | !(a | b | c));
            let (lone, taken) = (held & !(a & b | c & (a | b)), barred | placed[line][part]);
            nodes[x] = a.after_singles(taken, lone);
            nodes[y] = b.after_singles(taken, lone);
            nodes[z] = c.after_singles(taken, lone);
        });
    });
    !broken.is_empty()
}

/// What the other triads of a triad's line have, and what those of its box have.
#[inline(always)]
fn around<S: Simd>(triads: &[[Sets<S>; 3]; 3], line: usize, part: usize) -> (Sets<S>, Sets<S>) {
    const OTHERS: [[usize; 2]; 3] = [[1, 2], [0, 2], [0, 1]];
    let ([k, l], [p, q]) = (OTHERS[line], OTHERS[part]);
    (triads[line][p] | triads[line][q], triads[k][part] | triads[l][part])
}
