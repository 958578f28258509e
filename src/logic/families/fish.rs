//! Lines that hold a digit in as many crossing lines: X-wing, swordfish and jellyfish.

use super::for_each_cover;
use crate::logic::Technique;
use crate::logic::board::{Board, Effect, Marks};
use crate::logic::pattern::{Explanation, Look, Pattern};
use crate::logic::place::Place;
use crate::logic::words::{and, ruled_out};
use crate::puzzle::House;
use crate::puzzle::combos::Digits;
use crate::{Cell, CellSet};

pub(in crate::logic) fn find(look: &mut Look, size: u32) {
    for digit in 1..=9 {
        for in_rows in [true, false] {
            let mut masks = [0; 9];
            for cell in look.board.places(digit).iter() {
                let (line, crossing) = coordinates(cell, in_rows);
                masks[line] |= 1 << crossing;
            }
            for_each_cover(&masks, size, &mut |lines| look.offer(Fish { digit, in_rows, lines }));
        }
    }
}

fn coordinates(cell: Cell, in_rows: bool) -> (usize, usize) {
    if in_rows { (cell.row(), cell.column()) } else { (cell.column(), cell.row()) }
}

/// The rows or the columns for which `lines` has a bit.
fn houses(lines: u16, rows: bool, board: &Board) -> impl Iterator<Item = House> {
    let variant = board.geometry.variant;
    let all = &variant.house_list()[if rows { 0 } else { variant.size() }..][..variant.size()];
    all.iter().copied().filter(move |line| lines >> line.number() & 1 != 0)
}

fn cells(lines: u16, rows: bool, board: &Board) -> CellSet {
    houses(lines, rows, board).fold(CellSet::NONE, |cells, house| cells | house.cells())
}

fn name(lines: u16, rows: bool) -> String {
    let numbers = and((1..=9).filter(|number| lines >> (number - 1) & 1 != 0));
    format!("{} {numbers}", if rows { "rows" } else { "columns" })
}

struct Fish {
    digit: u8,
    in_rows: bool,
    lines: u16,
}

impl Fish {
    /// The lines that cross the fish's own where the digit is or may be.
    fn crossing(&self, board: &Board) -> u16 {
        let own = cells(self.lines, self.in_rows, board).iter();
        let places = own.filter(|&cell| board.candidates(cell).contains(self.digit));
        places.fold(0, |lines, cell| lines | 1 << coordinates(cell, self.in_rows).1)
    }
}

impl Pattern for Fish {
    fn technique(&self) -> Technique {
        [Technique::XWing, Technique::Swordfish, Technique::Jellyfish]
            [self.lines.count_ones() as usize - 2]
    }

    fn effect(&self, board: &Board) -> Option<Effect> {
        let crossing = self.crossing(board);
        if crossing.count_ones() != self.lines.count_ones() {
            return None;
        }
        let victims =
            cells(crossing, !self.in_rows, board) - cells(self.lines, self.in_rows, board);
        board.removing(Marks::of(victims, Digits::single(self.digit)))
    }

    fn explain(&self, board: &Board, effect: &Effect) -> Explanation {
        let Self { digit, in_rows, lines } = *self;
        let (own, crossing) = (name(lines, in_rows), name(self.crossing(board), !in_rows));
        Explanation {
            reason: format!(
                "In {own}, the {digit}s can only go in {crossing}, which then need no other"
            ),
            place: Place::new(own, cells(lines, in_rows, board)),
            result: ruled_out(effect),
            cells: cells(lines, in_rows, board) & board.places(digit),
            houses: houses(lines, in_rows, board).collect(),
            ..Explanation::default()
        }
    }
}
