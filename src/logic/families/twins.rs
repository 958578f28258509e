//! Sets of houses that hold the same digits: their leftovers agree in total, and digit for digit.

use super::regions;
use crate::logic::Technique;
use crate::logic::board::{Board, Effect, Marks};
use crate::logic::geometry::KINDS;
use crate::logic::pattern::{Explanation, Look, Pattern};
use crate::logic::sum::Sum;
use crate::logic::sum_cage::SumCage;
use crate::logic::words::{and, capital, joined, or, outcome};
use crate::puzzle::combos::Digits;
use crate::support::text::list;
use crate::{Cell, CellSet};

/// The most empty cells that a total is fitted to.
const MOST_FITTED: usize = 5;
/// The most cells of a leftover that are named.
const MOST_NAMED: usize = 6;

pub(in crate::logic) fn totals(look: &mut Look) {
    for sum in sums(look) {
        if (1..=MOST_FITTED).contains(&(sum.cells() & look.board.open()).len()) {
            regions::offer_sum(look, sum);
        }
    }
}

/// The sums of leftovers in which something changed.
pub(super) fn sums<'a>(look: &Look<'a>) -> impl Iterator<Item = Sum> + use<'a> {
    let (board, dirty) = (look.board, look.dirty);
    let balances = board.geometry.balances().iter().enumerate();
    let changed = balances.filter(move |(_, it)| (it.plus | it.minus).intersects(dirty));
    changed.map(move |(number, _)| Sum::of_balance(number, board))
}

pub(in crate::logic) fn digits(look: &mut Look) {
    let board = look.board;
    let balances = board.geometry.balances().iter().enumerate();
    // What two single houses tell of a digit, locked candidates tell too.
    let balances: Vec<_> = balances.filter(|(_, it)| it.twins.houses[0].len() > 1).collect();
    if balances.is_empty() {
        return;
    }
    let cages = board.geometry.cages.iter();
    let certain: Vec<_> = cages.map(|&cage| (cage, certain(cage, board))).collect();
    for digit in board.marks().digits().iter() {
        let (places, copies) = (board.places(digit), copies(digit, board));
        let sure = certain.iter().filter(|(_, digits)| digits.contains(digit));
        let sure: Vec<SumCage> = sure.map(|&(cage, _)| cage).collect();
        for (&(number, balance), side) in balances.iter().flat_map(|it| [(it, 0), (it, 1)]) {
            let here = balance.twins.leftovers[side];
            let cages = sure.iter().copied().filter(|cage| (cage.cells & places).is_subset(here));
            let count = Count { number, side, digit, cages: cages.collect() };
            if count.follows(copies, board).is_some() {
                look.offer(count);
            }
        }
    }
}

fn certain(cage: SumCage, board: &Board) -> Digits {
    Sum::of_cage(cage).on(board).fillings(board).certain()
}

/// The cells in which `digit` is placed.
fn copies(digit: u8, board: &Board) -> CellSet {
    Cell::all().filter(|&cell| board.digits().get(cell) == Some(digit)).collect()
}

/// One leftover is sure of so many copies of a digit, so the other needs as many.
struct Count {
    number: usize,
    side: usize,
    digit: u8,
    /// The cages that must hold the digit on this side.
    cages: Vec<SumCage>,
}

/// What a count comes to.
struct Tally {
    /// The copies that this side is sure of.
    sure: usize,
    /// Whether the other side has room for no more than that.
    is_full: bool,
    effect: Effect,
}

impl Count {
    fn leftovers(&self, board: &Board) -> [CellSet; 2] {
        let leftovers = board.geometry.balances()[self.number].twins.leftovers;
        [leftovers[self.side], leftovers[1 - self.side]]
    }

    /// What follows if the cages do hold the digit.
    fn follows(&self, copies: CellSet, board: &Board) -> Option<Tally> {
        let ([here, there], digit) = (self.leftovers(board), self.digit);
        let sure = (copies & here).len() + self.cages.len();
        let owed = sure.checked_sub((copies & there).len())?;
        let places = Some(board.places(digit) & there).filter(|places| places.len() >= owed)?;
        let spread = |kind| board.geometry.groups(places, kind).count();
        let is_full = match owed {
            0 => places.is_empty(),
            1 => board.geometry.all_differ(places),
            _ => KINDS.map(spread).contains(&owed),
        };
        let mut marks = Marks::default();
        if is_full {
            marks[digit] = self.cages.iter().fold(here, |rest, cage| rest - cage.cells);
        }
        if owed > 0 {
            marks[digit] |= board.geometry.sees_all(places);
            if places.len() == owed {
                marks.add(places, !Digits::single(digit));
            }
        }
        Some(Tally { sure, is_full, effect: board.removing(marks)? })
    }
}

impl Pattern for Count {
    fn technique(&self) -> Technique {
        Technique::SameDigits
    }

    fn effect(&self, board: &Board) -> Option<Effect> {
        let [here, _] = self.leftovers(board);
        let holds = |&cage: &SumCage| {
            (cage.cells & board.places(self.digit)).is_subset(here)
                && certain(cage, board).contains(self.digit)
        };
        let tally = self.follows(copies(self.digit, board), board)?;
        self.cages.iter().all(holds).then_some(tally.effect)
    }

    fn explain(&self, board: &Board, effect: &Effect) -> Explanation {
        let (twins, digit) = (&board.geometry.balances()[self.number].twins, self.digit);
        let ([here, there], copies) = (self.leftovers(board), copies(digit, board));
        let Tally { sure, is_full, .. } = self.follows(copies, board).expect("it has an effect");
        let names = twins.short_names();
        let [this, that] =
            [(here, self.side), (there, 1 - self.side)].map(|(cells, side)| match cells.len() {
                ..=MOST_NAMED => joined(cells.iter(), "+"),
                _ => format!("what is left of {}", names[side]),
            });
        let mut reason = format!(
            "{}. Without the cells they share, {this} holds the same digits as {that}. ",
            capital(twins.premise())
        );
        let (placed, places) = (copies & there, board.places(digit) & there);
        if sure == 0 {
            reason += &format!("The latter has no place for {digit}");
        } else {
            let holders = (copies & here).iter().map(|cell| cell.to_string());
            let holders = and(holders.chain(self.cages.iter().map(SumCage::to_string)));
            let has = (!placed.is_empty()).then(|| format!("has it in {}", and(placed.iter())));
            let owed = sure - placed.len();
            let needs = (owed > 0).then(|| {
                let times = if owed == 1 { String::new() } else { format!(" {owed} times") };
                format!("needs it{times} in {}", or(places.iter()))
            });
            let full = is_full.then(|| "has room for no more".to_owned());
            let latter = list(has.into_iter().chain(needs).chain(full), ", and ");
            reason += &format!("The former has {digit} in {holders}. The latter {latter}");
        }
        Explanation {
            place: twins.place(),
            reason,
            result: outcome(board, effect),
            cells: here | there,
            cages: self.cages.iter().map(|cage| cage.cells).collect(),
            houses: twins.houses.concat(),
            ..Explanation::default()
        }
    }
}
