//! A digit whose places in a house are all seen from some other cell.

use crate::logic::Technique;
use crate::logic::board::{Board, Effect, Marks};
use crate::logic::pattern::{Explanation, Look, Pattern};
use crate::logic::words::{and, by_moves, or, removed, ruled_out};
use crate::puzzle::House;
use crate::puzzle::combos::Digits;

pub(in crate::logic) fn candidates(look: &mut Look) {
    for house in look.dirty_houses() {
        for digit in look.board.candidates_in(house.cells() & look.board.open()).iter() {
            look.offer(Locked { house, digit });
        }
    }
}

struct Locked {
    house: House,
    digit: u8,
}

impl Pattern for Locked {
    fn technique(&self) -> Technique {
        Technique::LockedCandidates
    }

    #[inline]
    fn effect(&self, board: &Board) -> Option<Effect> {
        let victims = board.shadow(self.digit, self.house.cells());
        let has_place = board.places(self.digit).intersects(self.house.cells());
        (has_place && !victims.is_empty())
            .then(|| Effect::Remove(Marks::of(victims, Digits::single(self.digit))))
    }

    fn explain(&self, board: &Board, effect: &Effect) -> Explanation {
        let Self { house, digit } = *self;
        let (places, victims) = (board.places(digit) & house.cells(), removed(effect).cells());
        let mut houses = board.geometry.variant.each_house();
        let shared = houses.find(|other| (places | victims).is_subset(other.cells()));
        let mut reason = format!("In {house}, the {digit} can only go in {}", or(places.iter()));
        reason += &match shared {
            Some(other) => format!(", within {other}"),
            None => match &board.geometry.moves_between(places, victims)[..] {
                [] => {
                    format!(". Each of these shares a house or cage with {}", and(victims.iter()))
                }
                moves => format!(". Each of these sees {}{}", and(victims.iter()), by_moves(moves)),
            },
        };
        Explanation {
            place: house.into(),
            reason,
            result: ruled_out(effect),
            cells: places,
            houses: [house].into_iter().chain(shared).collect(),
            ..Explanation::default()
        }
    }
}
