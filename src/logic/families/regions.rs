//! The rule of 45: a region's total, set against the cages in it, gives a sum for what is left.
//!
//! Each cage that crosses the region's edge is either left out, so that its cells inside are
//! *innies*, or counted, so that its cells outside are *outies*.

use std::ops::RangeInclusive;

use super::cages::{Remainder, fit_or_hold};
use crate::CellSet;
use crate::logic::Technique;
use crate::logic::board::Board;
use crate::logic::geometry::{Cut, matching};
use crate::logic::pattern::Look;
use crate::logic::sum::{Origin, Sum};
use crate::logic::sum_cage::SumCage;

type Span = RangeInclusive<usize>;

/// Sums of innies alone or outies alone, with this many houses and empty cells.
pub(in crate::logic) fn sums(look: &mut Look, houses: Span, cells: Span) {
    let board = look.board;
    // A sum only comes down to one cell when another is filled.
    let is_of_one = *cells.end() == 1 && look.dirty != CellSet::ALL;
    let telling = if is_of_one { look.dirty - board.open() } else { look.dirty };
    if telling.is_empty() {
        return;
    }
    for cut in dirty_cuts(look, houses).filter(|cut| cut.edge.intersects(telling)) {
        for sum in one_sided(cut, board, &cells) {
            offer(look, cut, sum);
        }
    }
}

/// Sums of innies less outies, with this many houses and empty cells.
pub(in crate::logic) fn differences(look: &mut Look, houses: Span, cells: Span) {
    let board = look.board;
    for cut in dirty_cuts(look, houses) {
        let Some(edge) = Edge::new(cut, board, *cells.end()) else { continue };
        let all = (1 << edge.count) - 1;
        for chosen in 1..=all {
            let (innies, outies) = edge.sizes(chosen);
            if innies > 0 && cells.contains(&(innies + outies)) {
                offer(look, cut, edge.sum(chosen, Technique::InnieOutieDifference));
            }
        }
    }
}

/// The hidden and split cages of up to this many houses and empty cells, each once.
pub(super) fn groups(board: &Board, houses: usize, cells: usize) -> Vec<Sum> {
    let mut sums = small_sums(board, houses, cells);
    sums.retain(|sum| board.geometry.all_differ(sum.plus & board.open()));
    sums
}

/// The sums that every player knows: the innies and the outies of a house, and the innies of two
/// lines.
pub(in crate::logic) fn plain_sums<'a>(board: &'a Board) -> impl Iterator<Item = Sum> + 'a {
    let geometry = board.geometry;
    let is_lines = |cut: &&Cut| geometry.region(cut.region).houses[0].kind().is_line();
    let innies = geometry.cuts(1).iter().chain(geometry.cuts(2).iter().filter(is_lines));
    let outies = geometry.cuts(1).iter().map(|cut| (cut, true));
    let sums = innies
        .map(|cut| (cut, false))
        .chain(outies)
        .map(|(cut, counts)| sum_counting(cut, board, Technique::HiddenCage, |_| counts).on(board));
    sums.filter(|sum| sum.minus.is_empty())
}

/// The sums of innies alone or outies alone, of up to this many houses and empty cells, each once.
pub(super) fn small_sums(board: &Board, houses: usize, cells: usize) -> Vec<Sum> {
    let (mut sums, mut known) = (Vec::new(), Vec::new());
    for cut in (1..=houses).flat_map(|houses| board.geometry.cuts(houses)) {
        for sum in one_sided(cut, board, &(2..=cells)) {
            let open = sum.plus & board.open();
            if !known.contains(&open) {
                known.push(open);
                sums.push(sum);
            }
        }
    }
    sums
}

pub(super) fn dirty_cuts<'a>(
    look: &Look<'a>,
    houses: Span,
) -> impl Iterator<Item = &'a Cut> + use<'a> {
    let (geometry, dirty) = (look.board.geometry, look.dirty);
    let houses = houses.filter(|_| !geometry.cages.is_empty());
    houses.flat_map(move |houses| {
        matching(geometry.cuts(houses), move |cut| cut.edge.intersects(dirty))
    })
}

fn offer(look: &mut Look, cut: &Cut, sum: Sum) {
    let open = sum.cells() & look.board.open();
    let newly_filled = look.dirty - look.board.open();
    if open.intersects(look.dirty) || cut.edge.intersects(newly_filled) {
        offer_sum(look, sum);
    }
}

/// Offers what `sum` tells by itself.
pub(super) fn offer_sum(look: &mut Look, sum: Sum) {
    if (sum.cells() & look.board.open()).len() == 1 {
        return look.offer(Remainder(sum));
    }
    fit_or_hold(look, sum);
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
        let (mut places, mut count) = ([0; MOST_UNDECIDED + 1], 0);
        for (place, cage) in cut.crossing.iter().enumerate() {
            places[count] = place;
            count += usize::from(cage.cells.intersects(inside) & cage.cells.intersects(outside));
            if count > most.min(MOST_UNDECIDED) {
                return None;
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

    /// The sum that a choice gives.
    fn sum(&self, mut chosen: u32, technique: Technique) -> Sum {
        sum_counting(self.cut, self.board, technique, |_| {
            let counts = chosen & 1 != 0;
            chosen >>= 1;
            counts
        })
    }
}

/// The sum of `cut`, where `counts` decides for each cage with empty cells on both sides.
pub(super) fn sum_counting(
    cut: &Cut,
    board: &Board,
    technique: Technique,
    mut counts: impl FnMut(SumCage) -> bool,
) -> Sum {
    let (inside, outside) = (board.open() & cut.cells, board.open() - cut.cells);
    let (mut counted, mut total) = (cut.whole, cut.rest);
    for &cage in &cut.crossing {
        if cage.cells.intersects(inside) && (!cage.cells.intersects(outside) || counts(cage)) {
            counted |= cage.cells;
            total -= cage.sum;
        }
    }
    let (plus, minus) = (cut.cells - counted, counted - cut.cells);
    let origin = Origin::Region { region: cut.region, counted, technique };
    Sum { plus, minus, total, is_group: false, origin }.upright(board)
}
