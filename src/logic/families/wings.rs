//! A pivot cell that forces one digit into one of two wings: the XY-wing and the XYZ-wing.

use crate::logic::Technique;
use crate::logic::board::{Board, Effect, Marks};
use crate::logic::pattern::{Explanation, Look, Pattern};
use crate::logic::words::{or, ruled_out};
use crate::puzzle::combos::Digits;
use crate::{Cell, CellSet};

/// Wings whose pivot has `size` candidates, 2 or 3.
pub(in crate::logic) fn find(look: &mut Look, size: usize) {
    let board = look.board;
    let pairs = board.cells_with(2);
    for pivot in board.cells_with(size).iter() {
        let seen = pairs & board.geometry.sees(pivot);
        for first in seen.iter() {
            for second in seen.iter().filter(|&second| second > first) {
                look.offer(Wing { pivot, wings: [first, second], size });
            }
        }
    }
}

struct Wing {
    pivot: Cell,
    wings: [Cell; 2],
    size: usize,
}

impl Wing {
    /// The digit that both wings may hold.
    fn shared(&self, board: &Board) -> Digits {
        board.candidates(self.wings[0]) & board.candidates(self.wings[1])
    }

    fn cells(&self) -> CellSet {
        self.wings.into_iter().chain([self.pivot]).collect()
    }
}

impl Pattern for Wing {
    fn technique(&self) -> Technique {
        if self.size == 2 { Technique::XyWing } else { Technique::XyzWing }
    }

    fn effect(&self, board: &Board) -> Option<Effect> {
        let [first, second] = self.wings.map(|wing| board.candidates(wing));
        let (pivot, shared) = (board.candidates(self.pivot), self.shared(board));
        let is_wing = shared.len() == 1
            && [first.len(), second.len(), pivot.len()] == [2, 2, self.size]
            && pivot | shared == first | second
            && self.cells().is_subset(board.open());
        let holders = self.cells() & board.places(shared.first().filter(|_| is_wing)?);
        board.removing(Marks::of(board.geometry.sees_all(holders), shared))
    }

    fn explain(&self, board: &Board, effect: &Effect) -> Explanation {
        let (pivot, shared) = (self.pivot, self.shared(board));
        let [first, second] = self
            .wings
            .map(|wing| format!("{} puts {shared} in {wing}", board.candidates(wing) - shared));
        let digits = or(board.candidates(pivot).iter());
        Explanation {
            place: pivot.into(),
            reason: format!(
                "{pivot} is {digits}. There, {first}, and {second}. One of these cells is {shared} \
                 in any case"
            ),
            result: ruled_out(effect),
            cells: self.cells(),
            ..Explanation::default()
        }
    }
}
