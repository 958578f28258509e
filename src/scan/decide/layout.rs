//! Parts the grid into regions that agree with the walls and sums seen: one sum to a cage, in its
//! first cell, and of a value that its size allows.

use std::collections::BTreeSet;

use super::evidence::{Evidence, Walls, neighbours};
use super::finding::cheapest;
use super::search::MISPRINT;
use crate::puzzle::combos::sum_range;
use crate::scan::patches::Corner;
use crate::support::sort;
use crate::{Cell, CellSet};

/// The most that it costs to dismiss a small number as a pencil mark.
const STRAY: f32 = 8.0;
/// The cost of a region with no sum.
const SUMLESS: f32 = 5.0;
/// The cost of a sum in the top cell of its cage's first column, and in any other but the first.
const MISPLACED: [f32; 2] = [1.5, 4.0];
/// The most cells that move from one region to another at once.
const LARGEST_PIECE: usize = 4;

/// Regions that cover the grid.
pub(super) struct Layout<'a> {
    pub(super) evidence: &'a Evidence,
    pub(super) walls: &'a Walls,
    pub(super) regions: Vec<CellSet>,
}

/// One or two regions, parted in another way.
pub(super) struct Move {
    pub(super) cells: CellSet,
    pub(super) regions: Vec<CellSet>,
    /// What it adds to the cost of the layout.
    pub(super) cost: f32,
}

impl<'a> Layout<'a> {
    /// The cheapest layout on any account of the walls. Outlines that explain all end the search.
    pub(super) fn best(evidence: &'a Evidence) -> Self {
        let mut best = Self::new(evidence, &evidence.walls[0]);
        if best.cost() > 4.0 * STRAY {
            for other in evidence.walls[1..].iter().map(|walls| Self::new(evidence, walls)) {
                if other.cost() + STRAY < best.cost() && other.is_convincing() {
                    best = other;
                }
            }
        }
        best
    }

    /// Joins cells across the most open sides first, but never two sums; then climbs downhill.
    fn new(evidence: &'a Evidence, walls: &'a Walls) -> Self {
        let summed: CellSet =
            Cell::all().filter(|cell| evidence.sums[cell.index()][0] > 1.0).collect();
        let mut open: Vec<_> =
            neighbours(CellSet::ALL).filter(|&(a, b)| walls.between(a, b) < 0.0).collect();
        sort::by(&mut open, |&(a, b), &(c, d)| walls.between(a, b).total_cmp(&walls.between(c, d)));
        let mut region_of: Vec<CellSet> = Cell::all().map(CellSet::single).collect();
        for (a, b) in open {
            let joined = region_of[a.index()] | region_of[b.index()];
            if (joined & summed).len() <= 1 {
                joined.iter().for_each(|cell| region_of[cell.index()] = joined);
            }
        }
        let regions = BTreeSet::from_iter(region_of).into_iter().collect();
        let mut layout = Self { evidence, walls, regions };
        loop {
            let mut gains = layout.moves();
            gains.retain(|step| step.cost < -0.01);
            sort::by(&mut gains, |a, b| a.cost.total_cmp(&b.cost));
            if gains.is_empty() {
                return layout;
            }
            let mut moved = CellSet::NONE;
            for step in gains {
                if !step.cells.intersects(moved) {
                    moved |= step.cells;
                    layout.regions.retain(|region| !region.intersects(step.cells));
                    layout.regions.extend(step.regions);
                }
            }
        }
    }

    /// Whether little is left unexplained and the sums are as large as a killer's. A crossword's
    /// numbers, or pencil marks beside shaded cells, are not.
    fn is_convincing(&self) -> bool {
        let sums =
            self.regions.iter().map(|&cells| (cells.len(), cheapest(&self.sum_costs(cells))));
        let cages: Vec<(usize, usize)> = sums.filter(|&(_, sum)| sum != 0).collect();
        let (cells, total) =
            cages.iter().fold((0, 0), |all, cage| (all.0 + cage.0, all.1 + cage.1));
        self.cost() < 3.0 * cages.len() as f32 && total >= 4 * cells
    }

    fn cost(&self) -> f32 {
        let all_walls =
            neighbours(CellSet::ALL).map(|(a, b)| (-self.walls.between(a, b)).exp().ln_1p());
        all_walls.sum::<f32>()
            + self.regions.iter().map(|&cells| self.region_cost(cells)).sum::<f32>()
    }

    /// Every way to set a piece of a region apart or give it to a neighbour.
    pub(super) fn moves(&self) -> Vec<Move> {
        let costs: Vec<f32> = self.regions.iter().map(|&cells| self.region_cost(cells)).collect();
        let mut moves = Vec::new();
        for (&from, from_cost) in self.regions.iter().zip(&costs) {
            for piece in pieces(from) {
                let rest = components(from - piece);
                let rest_cost: f32 = rest.iter().map(|&cells| self.region_cost(cells)).sum();
                let touching = self
                    .regions
                    .iter()
                    .zip(&costs)
                    .filter(|&(&to, _)| to != from && to.intersects(piece.neighbours()));
                let apart = (piece != from).then_some((&CellSet::NONE, &0.0));
                for (&to, to_cost) in touching.chain(apart) {
                    let cost = rest_cost + self.region_cost(piece | to) - from_cost - to_cost;
                    if cost < 2.0 * MISPRINT {
                        let regions = [&rest[..], &[piece | to]].concat();
                        moves.push(Move { cells: from | to, regions, cost });
                    }
                }
            }
        }
        moves
    }

    /// The cost of a region with its likeliest sum, against that of walls all through it.
    fn region_cost(&self, cells: CellSet) -> f32 {
        let opened: f32 = neighbours(cells).map(|(a, b)| self.walls.between(a, b)).sum();
        opened + self.sum_costs(cells).into_iter().fold(f32::INFINITY, f32::min)
    }

    /// The cost of each sum for a region, with no sum at 0.
    pub(super) fn sum_costs(&self, cells: CellSet) -> [f32; 46] {
        let blank: f32 = cells.iter().map(|cell| self.blank_cost(cell)).sum();
        let mut costs = [f32::INFINITY; 46];
        costs[0] = blank + SUMLESS;
        let Some(possible) = sum_range(cells.len()) else { return costs };
        for cell in cells.iter() {
            let others = blank - self.blank_cost(cell) + self.place_cost(cells, cell);
            for (cost, seen) in costs.iter_mut().zip(&self.evidence.sums[cell.index()]).skip(1) {
                *cost = cost.min(others + seen);
            }
        }
        for sum in (1..=45).filter(|sum| !possible.contains(sum)) {
            costs[sum as usize] += MISPRINT;
        }
        costs
    }

    /// The cell of a region that best shows `sum`.
    pub(super) fn home(&self, cells: CellSet, sum: usize) -> Option<Cell> {
        let cost = |cell: Cell| {
            self.evidence.sums[cell.index()][sum] - self.blank_cost(cell)
                + self.place_cost(cells, cell)
        };
        cells.iter().min_by(|&a, &b| cost(a).total_cmp(&cost(b)))
    }

    fn blank_cost(&self, cell: Cell) -> f32 {
        self.evidence.sums[cell.index()][0].min(STRAY)
    }

    fn place_cost(&self, cells: CellSet, cell: Cell) -> f32 {
        if self.evidence.corner != Corner::TopLeft || cells.first() == Some(cell) {
            return 0.0;
        }
        MISPLACED[usize::from(cells.iter().min_by_key(|cell| cell.column()) != Some(cell))]
    }
}

/// The region itself and its small connected parts; only single cells of one too large for a cage.
fn pieces(region: CellSet) -> BTreeSet<CellSet> {
    let mut pieces: BTreeSet<CellSet> = region.iter().map(CellSet::single).collect();
    for _ in 1..if region.len() <= 12 { LARGEST_PIECE } else { 1 } {
        let grow = |&piece: &CellSet| {
            (piece.neighbours() & region).iter().map(move |cell| piece | CellSet::single(cell))
        };
        let grown: Vec<CellSet> = pieces.iter().flat_map(grow).collect();
        pieces.extend(grown);
    }
    pieces.insert(region);
    pieces
}

fn components(mut cells: CellSet) -> Vec<CellSet> {
    let mut components = Vec::new();
    while let Some(first) = cells.first() {
        let mut reached = CellSet::single(first);
        while reached.neighbours().intersects(cells) {
            reached |= reached.neighbours() & cells;
        }
        components.push(reached);
        cells -= reached;
    }
    components
}
