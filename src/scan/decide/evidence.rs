//! Everything that the picture says, before the rules have a say.

use std::array::from_fn;

use super::finding::cheapest;
use crate::scan::ink::Colours;
use crate::scan::mesh::Mesh;
use crate::scan::patches::{Corner, Edge, LargeDigit, SumCosts, probability};
use crate::scan::picture::Picture;
use crate::scan::plane::quantile;
use crate::scan::straighten::Straightened;
use crate::{Cell, CellSet};

/// No wall is taken for surer than these odds.
const WALL_ODDS: f32 = 10.0;
/// Steps in colour that might mark the end of a cage, for pale tints and for stronger.
const COLOUR_STEPS: [f32; 4] = [0.012, 0.025, 0.05, 0.1];

/// The odds that a cage ends to the right of each cell, and below it.
#[derive(Clone)]
pub(super) struct Walls([[f32; 2]; 81]);

impl Walls {
    pub(super) fn new(mut odds: impl FnMut(Cell, Cell) -> f32) -> Self {
        let mut walls = [[0.0; 2]; 81];
        for (a, b) in neighbours(CellSet::ALL) {
            walls[a.index()][b.row() - a.row()] = odds(a, b).clamp(-WALL_ODDS, WALL_ODDS);
        }
        Self(walls)
    }

    pub(super) fn between(&self, a: Cell, b: Cell) -> f32 {
        self.0[a.index()][b.row() - a.row()]
    }

    /// Taking these numbers for a measure of each side, the odds of a wall where it is over `least`.
    fn over(&self, least: f32) -> Self {
        Self::new(|a, b| 5.0 * (self.between(a, b) / least).ln())
    }

    /// A measure midway between the low ones and the high.
    fn middle(&self) -> f32 {
        let all: Vec<f32> = neighbours(CellSet::ALL).map(|(a, b)| self.between(a, b)).collect();
        (quantile(all.clone(), 0.15) * quantile(all, 0.7)).sqrt()
    }
}

/// The pairs of `cells` that share a side, each in reading order.
pub(super) fn neighbours(cells: CellSet) -> impl Iterator<Item = (Cell, Cell)> {
    cells.iter().flat_map(move |a| {
        let next = [Cell::new(a.row(), a.column() + 1), Cell::new(a.row() + 1, a.column())];
        next.into_iter().flatten().filter(move |&b| cells.contains(b)).map(move |b| (a, b))
    })
}

pub(in crate::scan) struct Evidence {
    /// Rival accounts of the walls: by outlines first, then by colour, then by heavy lines.
    pub(super) walls: Vec<Walls>,
    pub(super) edges: Vec<Edge>,
    pub(super) sums: Vec<SumCosts>,
    pub(super) corner: Corner,
    pub(super) digits: Vec<LargeDigit>,
    /// For each cell, the odds that its digit is in a player's colour.
    pub(super) coloured: [f32; 81],
    /// The cells that are too far off the picture to be read.
    pub(super) unseen: CellSet,
}

impl Evidence {
    /// From `grid`, which is `picture` straightened along `mesh`.
    pub(in crate::scan) fn gather(
        grid: &Straightened,
        corner: Corner,
        picture: &Picture,
        mesh: &Mesh,
        colours: &Colours,
    ) -> Self {
        let (edges, sums, mut digits) = (grid.edges(), grid.sums(corner), grid.digits());
        let filled: CellSet =
            Cell::all().filter(|c| cheapest(&digits[c.index()].costs) != 0).collect();
        pool_handwriting(&mut digits, filled, colours);

        let outlined = |a, b| edges.iter().find(|edge| edge.cells() == [Some(a), Some(b)]);
        let by_outline = Walls::new(|a, b| outlined(a, b).map_or(0.0, |edge| edge.wall));
        let steps = Walls::new(|a, b| colours.step(a, b));
        let weights = Walls::new(|a, b| grid.line_weight(a, b) + 0.2);
        let by_colour = COLOUR_STEPS.map(|least| steps.over(least));
        let walls = [&[by_outline][..], &by_colour, &[weights.over(weights.middle())]].concat();

        // Only an app sets a player's digits in type, so on paper the sums are no yardstick.
        let summed = Cell::all().filter(|c| cheapest(&sums[c.index()]) != 0 && mesh.is_square_on());
        let typeset = filled.iter().filter(|cell| digits[cell.index()].handwritten < 0.0);
        let coloured = colours.entry_odds(typeset.collect(), summed.collect(), corner);

        let shows = |cell: &Cell, at: f32| {
            picture.contains(mesh.at([cell.column() as f32 + at, cell.row() as f32 + at]))
        };
        let unseen = Cell::all().filter(|cell| !shows(cell, 0.3) || !shows(cell, 0.7)).collect();

        Self { walls, edges, sums, corner, digits, coloured, unseen }
    }

    /// Whether an outline runs round the inside of `cells`.
    pub(super) fn is_outlined(&self, cells: CellSet) -> bool {
        let inward = |edge: &Edge| {
            let inside: [bool; 2] = from_fn(|i| edge.cells()[i].is_some_and(|c| cells.contains(c)));
            (inside[0] != inside[1])
                .then(|| probability(edge.outlines[usize::from(inside[1])]) - 0.5)
        };
        self.edges.iter().filter_map(inward).sum::<f32>() > 0.0
    }
}

/// A grid has much handwriting or none, so each digit's odds lean towards those of the rest,
/// and most towards those in the same ink.
fn pool_handwriting(digits: &mut [LargeDigit], filled: CellSet, colours: &Colours) {
    let [by_hand, in_type]: [CellSet; 2] = [1.0, -1.0].map(|sign| {
        filled.iter().filter(|cell| sign * digits[cell.index()].handwritten > 1.5).collect()
    });
    let both = by_hand.len() >= 3 && in_type.len() >= 2;
    let inks = if both { colours.pen_odds(by_hand, in_type) } else { [0.0; 81] };
    let written: f32 =
        filled.iter().map(|cell| probability(digits[cell.index()].handwritten)).sum();
    let printed = filled.len() as f32 - written;
    let lean = ((written + 0.5) / (printed + 0.5)).ln().clamp(-3.0, 3.0);
    digits.iter_mut().zip(inks).for_each(|(digit, ink)| digit.handwritten += lean + ink);
}
