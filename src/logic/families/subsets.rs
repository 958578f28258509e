//! Some cells of a house and as many digits, which belong to each other.

use super::for_each_cover;
use crate::CellSet;
use crate::logic::Technique;
use crate::logic::board::{Board, Effect, Marks};
use crate::logic::pattern::{Explanation, Look, Pattern};
use crate::logic::words::{and, or, removed};
use crate::puzzle::House;
use crate::puzzle::combos::Digits;

pub(in crate::logic) fn naked(look: &mut Look, size: u32) {
    for house in houses_with_room(look, size) {
        let open = house.cells() & look.board.open();
        let mut masks = [0; 9];
        for (mask, cell) in masks.iter_mut().zip(open.iter()) {
            *mask = look.board.candidates(cell).bits();
        }
        for_each_cover(&masks, size, &mut |chosen| {
            let cells = open.iter().zip(0..).filter(|(_, i)| chosen >> i & 1 != 0);
            look.offer(Naked { house, cells: cells.map(|(cell, _)| cell).collect() });
        });
    }
}

pub(in crate::logic) fn hidden(look: &mut Look, size: u32) {
    for house in houses_with_room(look, size) {
        let mut masks = [0; 9];
        for (i, cell) in (house.cells() & look.board.open()).iter().enumerate() {
            for digit in look.board.candidates(cell).iter() {
                masks[usize::from(digit) - 1] |= 1 << i;
            }
        }
        for_each_cover(&masks, size, &mut |chosen| {
            look.offer(Hidden { house, digits: Digits::from_bits(chosen) });
        });
    }
}

/// With fewer than twice `size` empty cells, the other cells form a smaller subset.
fn houses_with_room<'a>(look: &Look<'a>, size: u32) -> impl Iterator<Item = House> + use<'a> {
    let open = look.board.open();
    look.dirty_houses().filter(move |house| (house.cells() & open).len() >= 2 * size as usize)
}

struct Naked {
    house: House,
    cells: CellSet,
}

impl Pattern for Naked {
    fn technique(&self) -> Technique {
        [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad][self.cells.len() - 2]
    }

    fn effect(&self, board: &Board) -> Option<Effect> {
        let digits = board.candidates_in(self.cells);
        if digits.len() != self.cells.len() {
            return None;
        }
        board.removing(Marks::of(self.house.cells() - self.cells, digits))
    }

    fn explain(&self, board: &Board, effect: &Effect) -> Explanation {
        let (house, cells) = (self.house, self.cells);
        let digits = and(board.candidates_in(cells).iter());
        let lost = or(removed(effect).digits().iter());
        Explanation {
            place: house.into(),
            reason: format!("{} hold {digits} between them", and(cells.iter())),
            result: format!("no other cell of {house} can be {lost}"),
            cells,
            houses: vec![house],
            ..Explanation::default()
        }
    }
}

struct Hidden {
    house: House,
    digits: Digits,
}

impl Hidden {
    fn cells(&self, board: &Board) -> CellSet {
        let holds = |&cell: &_| !(board.candidates(cell) & self.digits).is_empty();
        self.house.cells().iter().filter(holds).collect()
    }
}

impl Pattern for Hidden {
    fn technique(&self) -> Technique {
        [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad]
            [self.digits.len() - 2]
    }

    fn effect(&self, board: &Board) -> Option<Effect> {
        let cells = self.cells(board);
        if cells.len() != self.digits.len() {
            return None;
        }
        board.removing(Marks::of(cells, !self.digits))
    }

    fn explain(&self, board: &Board, _: &Effect) -> Explanation {
        let (house, cells, digits) = (self.house, self.cells(board), and(self.digits.iter()));
        Explanation {
            place: house.into(),
            reason: format!("In {house}, the digits {digits} can only go in {}", and(cells.iter())),
            result: "those cells hold no other digit".to_owned(),
            cells,
            houses: vec![house],
            ..Explanation::default()
        }
    }
}
