//! The least and greatest total of the cells of a sum that has too many to try its fillings.
//!
//! The cells are taken house by house, since digits that differ cannot all be the least. If the
//! total is close to the bound, no cell can be far from its own.

use std::ops::RangeInclusive;

use super::{regions, twins};
use crate::CellSet;
use crate::logic::Technique;
use crate::logic::board::{Board, Effect, Marks};
use crate::logic::geometry::KINDS;
use crate::logic::pattern::{Explanation, Look, Pattern};
use crate::logic::sum::Sum;
use crate::logic::sum_cage::SumCage;
use crate::logic::words::{and, joined, outcome};
use crate::puzzle::combos::Digits;

/// How many empty cells a sum may have.
const CELLS: RangeInclusive<usize> = 5..=12;
/// The total may be this far from its bound.
const MOST_SPARE: i32 = 4;

pub(in crate::logic) fn of_regions(look: &mut Look) {
    let board = look.board;
    for cut in regions::dirty_cuts(look, 1..=3) {
        // A crossing cage bounds its innies either by their candidates or by those of its outies.
        let outies_tell = |cage: SumCage, end: End| {
            let sum = Sum::of_cage(cage).on(board);
            let inside = end.of(sum.plus & cut.cells, board);
            end.sign() * (sum.total - end.other().of(sum.plus - cut.cells, board) - inside) > 0
        };
        let sums = [
            regions::sum_counting(cut, board, Technique::LeastGreatest, |_| false),
            regions::sum_counting(cut, board, Technique::LeastGreatest, |_| true),
            regions::sum_counting(cut, board, Technique::LeastGreatest, |cage| {
                outies_tell(cage, End::Least)
            }),
            regions::sum_counting(cut, board, Technique::LeastGreatest, |cage| {
                outies_tell(cage, End::Greatest)
            }),
        ];
        for (i, sum) in sums.iter().enumerate() {
            if sums[..i].iter().all(|earlier| earlier.cells() != sum.cells()) {
                offer(look, *sum);
            }
        }
    }
}

pub(in crate::logic) fn of_twins(look: &mut Look) {
    twins::sums(look).for_each(|sum| offer(look, sum));
}

fn offer(look: &mut Look, whole: Sum) {
    let (board, open) = (look.board, look.board.open());
    if !CELLS.contains(&(whole.cells() & open).len()) {
        return;
    }
    let sum = whole.on(board);
    for end in [End::Least, End::Greatest] {
        let plus = KINDS.map(|kind| end.of_groups(sum.plus, kind, board));
        let minus = KINDS.map(|kind| end.other().of_groups(sum.minus, kind, board));
        let spare = |[a, b]: [usize; 2]| end.sign() * (sum.total - plus[a] + minus[b]);
        let ways = KINDS.iter().flat_map(|&a| KINDS.map(|b| [a, b]));
        let least = ways.clone().map(spare).min().filter(|&it| it <= MOST_SPARE);
        for kinds in ways.filter(|&kinds| Some(spare(kinds)) == least) {
            if kinds[1] == 0 || !sum.minus.is_empty() {
                look.offer(Bound { sum: whole, end, kinds });
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Least,
    Greatest,
}

impl End {
    pub(super) fn other(self) -> Self {
        if self == Self::Least { Self::Greatest } else { Self::Least }
    }

    /// Which way a total lies from this bound.
    pub(super) fn sign(self) -> i32 {
        if self == Self::Least { 1 } else { -1 }
    }

    pub(super) fn word(self) -> &'static str {
        if self == Self::Least { "at least" } else { "at most" }
    }

    /// The bound on the total of `cells`, which all differ.
    fn of(self, cells: CellSet, board: &Board) -> i32 {
        self.without(Digits::NONE, cells, board)
    }

    /// Like [`End::of`], if none of them is one of `taken`.
    fn without(self, taken: Digits, cells: CellSet, board: &Board) -> i32 {
        // With 10 - d for each digit d, the greatest total is the least.
        let turned = |digits: Digits| match self {
            Self::Least => digits,
            Self::Greatest => Digits::from_bits(digits.bits().reverse_bits() >> 7),
        };
        let (mut all, mut each, mut count) = (Digits::NONE, 0, 0);
        for digits in cells.iter().map(|cell| turned(board.candidates(cell) - taken)) {
            all |= digits;
            each += i32::from(digits.first().unwrap_or(10));
            count += 1;
        }
        let least = each.max(all.iter().take(count).map(i32::from).sum());
        if self == Self::Least { least } else { 10 * count as i32 - least }
    }

    fn of_groups(self, cells: CellSet, kind: usize, board: &Board) -> i32 {
        board.geometry.groups(cells, kind).map(|group| self.of(group, board)).sum()
    }
}

struct Bound {
    sum: Sum,
    /// The bound on the cells that are added. Those that are subtracted have the other.
    end: End,
    /// How each of the two are grouped.
    kinds: [usize; 2],
}

impl Bound {
    /// The groups of `sum` with their ends, and how far they may be from those in all.
    fn terms(&self, sum: &Sum, board: &Board) -> (Vec<(CellSet, End)>, i32) {
        let plus = board.geometry.groups(sum.plus, self.kinds[0]).map(|group| (group, self.end));
        let minus =
            board.geometry.groups(sum.minus, self.kinds[1]).map(|group| (group, self.end.other()));
        let terms: Vec<_> = plus.chain(minus).collect();
        let bound: i32 = terms.iter().map(|&(group, end)| end.sign() * end.of(group, board)).sum();
        (terms, self.end.sign() * sum.total - bound)
    }
}

impl Pattern for Bound {
    fn technique(&self) -> Technique {
        Technique::LeastGreatest
    }

    fn effect(&self, board: &Board) -> Option<Effect> {
        let (terms, spare) = self.terms(&self.sum.on(board), board);
        if spare < 0 {
            return Some(Effect::Impossible);
        }
        let mut marks = Marks::default();
        for (group, end) in terms {
            let bound = end.of(group, board);
            for cell in group.iter() {
                for digit in board.candidates(cell).iter() {
                    let others = group - CellSet::single(cell);
                    let with = i32::from(digit) + end.without(Digits::single(digit), others, board);
                    if end.sign() * (with - bound) > spare {
                        marks[digit].insert(cell);
                    }
                }
            }
        }
        board.removing(marks)
    }

    fn explain(&self, board: &Board, effect: &Effect) -> Explanation {
        let sum = self.sum.on(board);
        let (terms, spare) = self.terms(&sum, board);
        let bounds = [self.end, self.end.other()].into_iter().filter_map(|end| {
            let groups = terms.iter().filter(|term| term.1 == end).zip(0..);
            let told = groups.map(|(&(group, _), i)| {
                let is =
                    if i == 0 { format!("is {} ", end.word()) } else { format!("{} ", end.word()) };
                format!("{} {is}{}", joined(group.iter(), "+"), end.of(group, board))
            });
            Some(and(told)).filter(|told| !told.is_empty())
        });
        let bounds = joined(bounds, "; ");
        let verdict = match spare {
            ..0 => "That cannot make the total".to_owned(),
            0 => "That leaves nothing to spare".to_owned(),
            _ => format!("That leaves only {spare} to spare"),
        };
        let reason = format!("{}. Here {bounds}. {verdict}", sum.statement(board));
        sum.explanation(board, reason, outcome(board, effect))
    }
}
