//! A cell with one digit left, or a digit with one place left.

use crate::logic::Technique;
use crate::logic::board::{Board, Effect};
use crate::logic::pattern::{Explanation, Look, Pattern};
use crate::logic::words::{and, by_moves, capital, or, outcome};
use crate::puzzle::House;
use crate::puzzle::combos::Digits;
use crate::{Cell, CellSet};

pub(in crate::logic) fn last_digits(look: &mut Look) {
    for house in look.dirty_houses() {
        let open = house.cells() & look.board.open();
        if open.first().is_some_and(|cell| open == CellSet::single(cell)) {
            for digit in
                (look.board.geometry.digits - look.board.candidates_in(house.cells() - open)).iter()
            {
                look.offer(HiddenSingle { house, digit, technique: Technique::LastDigit });
            }
        }
    }
}

pub(in crate::logic) fn hidden_in_boxes(look: &mut Look) {
    look.dirty_houses()
        .filter(|house| house.kind().is_block())
        .for_each(|house| hidden(look, house));
}

pub(in crate::logic) fn hidden_in_lines(look: &mut Look) {
    look.dirty_houses()
        .filter(|house| !house.kind().is_block())
        .for_each(|house| hidden(look, house));
}

fn hidden(look: &mut Look, house: House) {
    let board = look.board;
    let (mut once, mut settled) = (Digits::NONE, Digits::NONE);
    for cell in house.cells().iter() {
        let digits = board.candidates(cell);
        settled |= if board.open().contains(cell) { once & digits } else { digits };
        once |= digits;
    }
    for digit in (board.geometry.digits - settled).iter() {
        look.offer(HiddenSingle { house, digit, technique: Technique::HiddenSingle });
    }
}

pub(in crate::logic) fn naked(look: &mut Look) {
    for cell in (look.dirty & look.board.open()).iter() {
        look.offer(NakedSingle(cell));
    }
}

struct HiddenSingle {
    house: House,
    digit: u8,
    technique: Technique,
}

impl HiddenSingle {
    /// A few placed copies of the digit that keep it out of `cells`, if such copies are enough.
    fn blockers(&self, board: &Board, mut cells: CellSet) -> Option<CellSet> {
        let copies = Cell::all().filter(|&cell| board.digits().get(cell) == Some(self.digit));
        let mut blockers = CellSet::NONE;
        while !cells.is_empty() {
            let reach = |&copy: &Cell| (board.geometry.sees(copy) & cells).len();
            let best = copies.clone().max_by_key(reach).filter(|copy| reach(copy) > 0)?;
            blockers.insert(best);
            cells -= board.geometry.sees(best);
        }
        Some(blockers)
    }
}

impl Pattern for HiddenSingle {
    fn technique(&self) -> Technique {
        self.technique
    }

    fn effect(&self, board: &Board) -> Option<Effect> {
        let places = board.places(self.digit) & self.house.cells();
        match places.first() {
            Some(cell) => {
                (places == CellSet::single(cell)).then_some(Effect::Place(cell, self.digit))
            }
            None if board.candidates_in(self.house.cells()).contains(self.digit) => None,
            None => Some(Effect::Impossible),
        }
    }

    fn explain(&self, board: &Board, effect: &Effect) -> Explanation {
        let Self { house, digit, .. } = *self;
        let others = (house.cells() & board.open()) - board.places(digit);
        let blockers = self.blockers(board, others).unwrap_or_default();
        let reason = if *effect == Effect::Impossible {
            format!("{} has no place for {digit}", capital(house))
        } else if others.is_empty() {
            format!("{} has one empty cell and lacks only {digit}", capital(house))
        } else if blockers.is_empty() {
            format!("{} has only one place left for {digit}", capital(house))
        } else {
            let (s, leave) = if blockers.len() == 1 { ("", "leaves") } else { ("s", "leave") };
            let cells = and(blockers.iter());
            let by = by_moves(&board.geometry.moves_between(blockers, others));
            format!("The {digit}{s} at {cells} {leave} only one place for {digit} in {house}{by}")
        };
        Explanation {
            place: house.into(),
            reason,
            result: outcome(board, effect),
            in_brief: Some(format!("its only place in {house}")),
            cells: blockers | (board.places(digit) & house.cells()),
            houses: vec![house],
            ..Explanation::default()
        }
    }
}

struct NakedSingle(Cell);

impl Pattern for NakedSingle {
    fn technique(&self) -> Technique {
        Technique::NakedSingle
    }

    #[inline]
    fn effect(&self, board: &Board) -> Option<Effect> {
        let candidates = board.candidates(self.0);
        let Some(digit) = candidates.first() else { return Some(Effect::Impossible) };
        let is_single = candidates == Digits::single(digit) && board.open().contains(self.0);
        is_single.then_some(Effect::Place(self.0, digit))
    }

    fn explain(&self, board: &Board, effect: &Effect) -> Explanation {
        let cell = self.0;
        let seen = board.candidates_in(board.geometry.sees(cell) - board.open());
        let mut houses = Vec::new();
        let reason = if *effect == Effect::Impossible {
            format!("{cell} has no candidate left")
        } else if seen.len() + 1 == board.geometry.digits.len() {
            houses.extend(board.geometry.variant.houses_of(cell));
            let peers = houses.iter().fold(CellSet::NONE, |cells, house| cells | house.cells());
            let mut nouns: Vec<&str> = houses.iter().map(|house| house.kind().nouns()[0]).collect();
            nouns.dedup();
            let mut by_moves_only = seen - board.candidates_in(peers - board.open());
            let mut cages = board.geometry.puzzle.cages().iter().map(|cage| cage.cells);
            let cage = cages.find(|cage| cage.contains(cell)).unwrap_or_default();
            let in_cage = by_moves_only & board.candidates_in(cage - board.open());
            if !in_cage.is_empty() {
                nouns.push("cage");
            }
            by_moves_only -= in_cage;
            let placed = (board.geometry.sees(cell) - board.open()).iter();
            let holders = placed.filter(|&it| board.candidates(it).is_subset(by_moves_only));
            match &board.geometry.moves_between(CellSet::single(cell), holders.collect())[..] {
                [] => format!("The {} of {cell} already hold {}", and(nouns), and(seen.iter())),
                moves => format!(
                    "The {} of {cell}, and the cells {} away, already hold {}",
                    and(nouns),
                    or(moves),
                    and(seen.iter())
                ),
            }
        } else {
            format!("{cell} has one candidate left")
        };
        Explanation {
            place: cell.into(),
            reason,
            result: outcome(board, effect),
            in_brief: Some("its last candidate".to_owned()),
            cells: CellSet::single(cell),
            houses,
            ..Explanation::default()
        }
    }
}
