//! The measures and colours that all parts of a drawing share.

use super::scene::{Colour, Point};
use crate::Cell;

// A cell and twice the inset are whole numbers of dash periods, so every side of a cage is too,
// and a dash falls squarely on each corner.
pub(super) const CELL: f32 = 72.0;

/// The side of the grid.
pub(super) const GRID: f32 = 9.0 * CELL;

pub(super) const INK: Colour = [0x11, 0x11, 0x11];

pub(super) const GREY: Colour = [0x66, 0x66, 0x66];

pub(super) fn corner(cell: Cell) -> Point {
    [cell.column() as f32 * CELL, cell.row() as f32 * CELL]
}

/// The smallest type that print-on-demand services take, in points.
pub(super) const LEAST_TYPE: f32 = 7.0;

/// What a PNG or a PDF names as its maker, by which a later run knows that it may replace it.
pub(crate) const PRODUCER: &str = "killer-batch";
