//! The rule of 45: a region's total, set against the cages in it, gives a sum for what is left.
//!
//! Each cage that crosses the region's edge is either left out, so that its cells inside are
//! *innies*, or counted, so that its cells outside are *outies*.

use std::ops::RangeInclusive;

use super::cages::{Fit, MustHold, Remainder};
use crate::CellSet;
use crate::logic::Technique;
use crate::logic::board::Board;
use crate::logic::geometry::{Cut, SumCage};
use crate::logic::pattern::Scan;
use crate::logic::sum::{Origin, Sum};

type Span = RangeInclusive<usize>;

/// Sums of innies alone or outies alone, with this many houses and empty cells.
pub(in crate::logic) fn sums(scan: &mut Scan, houses: Span, cells: Span) {
    let board = scan.board;
    for cut in dirty_cuts(scan, houses) {
        for sum in one_sided(cut, board, &cells) {
            offer(scan, cut, sum);
        }
    }
}

/// Sums of innies less outies, with this many houses and empty cells.
pub(in crate::logic) fn differences(scan: &mut Scan, houses: Span, cells: Span) {
    let board = scan.board;
    for cut in dirty_cuts(scan, houses) {
        let Some(edge) = Edge::new(cut, board, *cells.end()) else { continue };
        let all = (1 << edge.count) - 1;
        for chosen in 1..=all {
            let (innies, outies) = edge.sizes(chosen);
            if innies > 0 && cells.contains(&(innies + outies)) {
                offer(scan, cut, edge.sum(chosen, Technique::InnieOutieDifference));
            }
        }
    }
}

/// The hidden and split cages of up to this many houses and empty cells, each once.
pub(super) fn groups(board: &Board, houses: usize, cells: usize) -> Vec<Sum> {
    let mut groups: Vec<Sum> = Vec::new();
    let mut known: Vec<CellSet> = Vec::new();
    for cut in (1..=houses).flat_map(|houses| board.geometry.cuts(houses)) {
        for sum in one_sided(cut, board, &(2..=cells)) {
            let open = sum.plus & board.open();
            if board.geometry.all_differ(open) && !known.contains(&open) {
                known.push(open);
                groups.push(sum);
            }
        }
    }
    groups
}

fn dirty_cuts<'a>(scan: &Scan<'a>, houses: Span) -> impl Iterator<Item = &'a Cut> + use<'a> {
    let (geometry, dirty) = (scan.board.geometry, scan.dirty);
    let houses = houses.filter(|_| !geometry.cages.is_empty());
    houses.flat_map(|houses| geometry.cuts(houses)).filter(move |cut| cut.edge.intersects(dirty))
}

fn offer(scan: &mut Scan, cut: &Cut, sum: Sum) {
    let open = sum.cells() & scan.board.open();
    let newly_filled = scan.dirty - scan.board.open();
    if !open.intersects(scan.dirty) && !cut.edge.intersects(newly_filled) {
        return;
    }
    if open.len() == 1 {
        return scan.offer(Remainder(sum));
    }
    let found = scan.found.len();
    scan.offer(Fit(sum));
    if scan.found.len() == found && sum.on(scan.board).is_group {
        scan.offer(MustHold(sum));
    }
}

/// The innies and the outies of `cut`, where they have this many empty cells.
fn one_sided(cut: &Cut, board: &Board, cells: &Span) -> impl Iterator<Item = Sum> + use<> {
    let mut sums = [None; 2];
    if let Some(edge) = Edge::new(cut, board, *cells.end()) {
        let all = (1 << edge.count) - 1;
        for (sum, chosen) in sums.iter_mut().zip([0, all]).take(1 + edge.count.min(1)) {
            let (innies, outies) = edge.sizes(chosen);
            if (innies == 0 || outies == 0) && cells.contains(&(innies + outies)) {
                *sum = Some(edge.one_sided_sum(chosen));
            }
        }
    }
    sums.into_iter().flatten()
}

/// No sum of use has more undecided cages than this, since each adds a cell.
const MOST_UNDECIDED: usize = 6;

/// The crossing cages of a cut that have empty cells on both sides, and so offer a choice.
///
/// A choice has a bit for each of them that is counted.
struct Edge<'a> {
    cut: &'a Cut,
    board: &'a Board<'a>,
    loose: usize,
    count: usize,
    /// Each cage's place among the crossing ones, and its empty cells inside and outside.
    undecided: [(u8, u8, u8); MOST_UNDECIDED],
}

impl<'a> Edge<'a> {
    /// `None` if every choice leaves more than `most` empty cells.
    fn new(cut: &'a Cut, board: &'a Board<'a>, most: usize) -> Option<Self> {
        let (inside, outside) = (board.open() & cut.cells, board.open() - cut.cells);
        let mut places = [0; MOST_UNDECIDED];
        let mut count = 0;
        for (place, cage) in cut.crossing.iter().enumerate() {
            if cage.cells.intersects(inside) && cage.cells.intersects(outside) {
                if count == most.min(MOST_UNDECIDED) {
                    return None;
                }
                places[count] = place;
                count += 1;
            }
        }
        let loose = (cut.loose & inside).len();
        let mut edge = Self { cut, board, loose, count, undecided: Default::default() };
        let mut fewest = loose;
        for (entry, &place) in edge.undecided.iter_mut().zip(&places[..count]) {
            let cells = cut.crossing[place].cells;
            let (innies, outies) = ((cells & inside).len(), (cells & outside).len());
            *entry = (place as u8, innies as u8, outies as u8);
            fewest += innies.min(outies);
        }
        (fewest <= most).then_some(edge)
    }

    /// How many empty innies and outies a choice leaves.
    fn sizes(&self, chosen: u32) -> (usize, usize) {
        let mut sizes = (self.loose, 0);
        for (i, &(_, innies, outies)) in self.undecided[..self.count].iter().enumerate() {
            if chosen >> i & 1 == 0 {
                sizes.0 += usize::from(innies);
            } else {
                sizes.1 += usize::from(outies);
            }
        }
        sizes
    }

    fn one_sided_sum(&self, chosen: u32) -> Sum {
        let mut sum = self.sum(chosen, Technique::MultipleInniesOuties);
        let open = sum.cells() & self.board.open();
        if let Origin::Region { technique, .. } = &mut sum.origin {
            if open.len() == 1 {
                *technique = Technique::InnieOutie;
            } else if self.count == 1 && self.loose == 0 {
                *technique = Technique::SplitCage;
            } else if self.board.geometry.all_differ(open) {
                *technique = Technique::HiddenCage;
            }
        }
        sum
    }

    /// The sum that a choice gives, turned round if only outies are empty.
    fn sum(&self, chosen: u32, technique: Technique) -> Sum {
        let (cut, open) = (self.cut, self.board.open());
        let (mut counted, mut total) = (cut.whole, cut.rest);
        let mut choices = chosen;
        for &SumCage { cells, sum } in &cut.crossing {
            let mut count = cells.intersects(open & cut.cells);
            if count && cells.intersects(open - cut.cells) {
                count = choices & 1 != 0;
                choices >>= 1;
            }
            if count {
                counted |= cells;
                total -= sum;
            }
        }
        let (innies, outies) = (cut.cells - counted, counted - cut.cells);
        let origin = Origin::Region { region: cut.region, counted, technique };
        if innies.intersects(open) {
            Sum { plus: innies, minus: outies, total, is_group: false, origin }
        } else {
            Sum { plus: outies, minus: innies, total: -total, is_group: false, origin }
        }
    }
}
