//! What the networks see in the patches of a straightened grid.
//!
//! The patches must be cut as `scripts/scan/train.py` cuts them. A *cost* is a negative natural
//! logarithm of a probability, and *odds* are natural logarithms too.

use std::array::from_fn;

use super::net::{DIGITS, EDGES, Net, SUMS};
use super::plane::{Plane, Point};
use super::straighten::{MARGIN, PITCH, Straightened};
use crate::Cell;

/// Shifts at which each mark is looked at, to average out accidents of sampling.
const LOOKS: [[isize; 2]; 3] = [[0, 0], [1, -1], [-1, 1]];

/// The corner of its cell in which a sum is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

impl Corner {
    pub(super) const ALL: [Self; 4] =
        [Self::TopLeft, Self::TopRight, Self::BottomLeft, Self::BottomRight];

    pub(super) fn is_right(self) -> bool {
        matches!(self, Self::TopRight | Self::BottomRight)
    }

    pub(super) fn is_bottom(self) -> bool {
        matches!(self, Self::BottomLeft | Self::BottomRight)
    }
}

/// One of the 180 sides of cells, and how it looks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    /// Whether it runs down the grid.
    pub(super) upright: bool,
    /// Which of the ten lines it is on.
    pub(super) line: usize,
    /// Which of the line's nine cells it is beside.
    pub(super) along: usize,
    /// The probability that a grid line is near.
    pub(super) presence: f32,
    /// How far right or down that line is from the mesh's, in cells.
    pub(super) offset: f32,
    /// The odds that a cage ends here.
    pub(super) wall: f32,
    /// The odds of an outline in the cell before it, and in the cell after.
    pub(super) outlines: [f32; 2],
}

impl Edge {
    /// Its middle, in cells.
    pub(super) fn centre(&self) -> Point {
        let (line, along) = (self.line as f32, self.along as f32 + 0.5);
        if self.upright { [line, along] } else { [along, line] }
    }

    /// The cells before and after it.
    pub(super) fn cells(&self) -> [Option<Cell>; 2] {
        [self.line.wrapping_sub(1), self.line].map(|line| match self.upright {
            true => Cell::new(self.along, line),
            false => Cell::new(line, self.along),
        })
    }
}

/// The cost of each sum, with no sum at 0.
pub(super) type SumCosts = [f32; 46];

/// How the middle of a cell looks.
#[derive(Clone, Copy, Debug)]
pub(super) struct LargeDigit {
    /// The cost of a blank and of each digit. What probability they leave is for a turned digit.
    pub(super) costs: [f32; 10],
    /// The odds that it is handwritten.
    pub(super) handwritten: f32,
}

impl Straightened {
    pub(super) fn edges(&self) -> Vec<Edge> {
        let places = (0..180).map(|i| (i >= 90, i % 90 / 9, i % 9));
        let patch = |(upright, line, along): (bool, usize, usize)| {
            Plane::from_fn(32, 40, |x, y| {
                let (x, y) = (MARGIN + along * PITCH - 2 + 2 * x, MARGIN + line * PITCH - 20 + y);
                let at = |x| if upright { self.0.at(y, x) } else { self.0.at(x, y) };
                (at(x) + at(x + 1)) / 2.0
            })
        };
        let outputs = EDGES.run(&places.clone().map(patch).collect::<Vec<_>>());
        let edge =
            |((upright, line, along), [present, wall, before, after, offset]): (_, [f32; 5])| {
                let (presence, offset) = (probability(present), offset * 4.0 / PITCH as f32);
                Edge { upright, line, along, presence, offset, wall, outlines: [before, after] }
            };
        places.zip(outputs).map(edge).collect()
    }

    pub(super) fn sums(&self, corner: Corner) -> Vec<SumCosts> {
        self.sums_at(corner, &LOOKS)
    }

    pub(super) fn digits(&self) -> Vec<LargeDigit> {
        self.digits_at(&LOOKS)
    }

    /// About how many marks read clearly this way up, with the sums in each of `corners`.
    pub(super) fn legibility(&self, corners: &[Corner]) -> Vec<f32> {
        let clarity =
            |costs: &[f32]| costs[1..].iter().map(|cost| (-8.0 * cost).exp()).sum::<f32>();
        let digits: f32 =
            self.digits_at(&LOOKS[..1]).iter().map(|digit| clarity(&digit.costs)).sum();
        let sums = |corner| {
            self.sums_at(corner, &LOOKS[..1]).iter().map(|costs| clarity(costs)).sum::<f32>()
        };
        corners.iter().map(|&corner| digits + sums(corner)).collect()
    }

    fn sums_at(&self, corner: Corner, looks: &[[isize; 2]]) -> Vec<SumCosts> {
        let start =
            [if corner.is_right() { 23 } else { -3 }, if corner.is_bottom() { 32 } else { -4 }];
        let patch = |left, top| Plane::from_fn(40, 32, |x, y| self.0.at(left + x, top + y));
        // The outputs are for no sum, the tens from 0 to 4, and the units.
        let odds = |out: [f32; 16], sum: usize| match sum {
            0 => out[0],
            _ => out[1 + sum / 10] + out[6 + sum % 10],
        };
        let outputs = look(&SUMS, start, looks, patch);
        outputs.into_iter().map(|out| costs(from_fn(|sum| odds(out, sum)))).collect()
    }

    fn digits_at(&self, looks: &[[isize; 2]]) -> Vec<LargeDigit> {
        let pair = |x, y| self.0.at(x, y) + self.0.at(x + 1, y);
        let patch = |left, top| {
            Plane::from_fn(32, 32, |x, y| {
                (pair(left + 2 * x, top + 2 * y) + pair(left + 2 * x, top + 2 * y + 1)) / 4.0
            })
        };
        let digit = |[classes @ .., handwritten]: [f32; 12]| {
            let [costs @ .., _turned] = costs(classes);
            LargeDigit { costs, handwritten }
        };
        look(&DIGITS, [-2, -2], looks, patch).into_iter().map(digit).collect()
    }
}

/// For each cell, the mean output over `looks` for the patch that begins at `start` in it.
fn look<const N: usize>(
    net: &Net,
    start: [isize; 2],
    looks: &[[isize; 2]],
    patch: impl Fn(usize, usize) -> Plane,
) -> Vec<[f32; N]> {
    let pixel = |cell: usize, shift| (MARGIN + cell * PITCH).saturating_add_signed(shift);
    let places = Cell::all().flat_map(|cell| {
        let place = move |&[x, y]: &[isize; 2]| {
            (pixel(cell.column(), start[0] + x), pixel(cell.row(), start[1] + y))
        };
        looks.iter().map(place)
    });
    let outputs = net.run::<N>(&places.map(|(x, y)| patch(x, y)).collect::<Vec<_>>());
    let average = |outs: &[[f32; N]]| {
        from_fn(|i| outs.iter().map(|out| out[i]).sum::<f32>() / looks.len() as f32)
    };
    outputs.chunks(looks.len()).map(average).collect()
}

/// The costs of exclusive choices with these odds.
pub(super) fn costs<const N: usize>(odds: [f32; N]) -> [f32; N] {
    let best = odds.into_iter().fold(f32::NEG_INFINITY, f32::max);
    let total = best + odds.iter().map(|odds| (odds - best).exp()).sum::<f32>().ln();
    odds.map(|odds| total - odds)
}

pub(super) fn probability(odds: f32) -> f32 {
    1.0 / (1.0 + (-odds).exp())
}
