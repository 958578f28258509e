//! Greater-than signs: one side can be no more than what the other leaves it, or no less.
//!
//! A *side* is a cell or a cage. A cage's total is not pencilled in, so a bound that comes through
//! several cages is found in one step, as a chain.

use super::bounds::End;
use crate::CellSet;
use crate::logic::Technique;
use crate::logic::board::{Board, Effect, Marks};
use crate::logic::fillings::Dealer;
use crate::logic::pattern::{Explanation, Look, Pattern};
use crate::logic::place::Place;
use crate::logic::words::{and, capital, combinations, outcome, ruled_out};
use crate::puzzle::Inequality;
use crate::puzzle::combos::{Digits, sets_of};

/// The most signs in a chain.
const LONGEST: usize = 4;
/// More combinations than this are not listed.
const MOST_LISTED: usize = 4;

const ENDS: [End; 2] = [End::Least, End::Greatest];

pub(in crate::logic) fn between_cells(look: &mut Look) {
    alone(look, |order| !order.sign.is_between_cages);
}

pub(in crate::logic) fn between_cages(look: &mut Look) {
    alone(look, |order| order.sign.is_between_cages);
}

/// Both of those. Returns how many signs were looked at.
pub(super) fn directly(look: &mut Look) -> u64 {
    alone(look, |_| true)
}

fn alone(look: &mut Look, is_wanted: impl Fn(&Inequality) -> bool) -> u64 {
    let mut count = 0;
    for &order in &look.board.geometry.orders {
        if is_wanted(&order) && (order.sides[0] | order.sides[1]).intersects(look.dirty) {
            ENDS.into_iter().for_each(|end| offer(look, vec![order], end));
            count += 1;
        }
    }
    count
}

/// For each sign between cages, the chain from it that gives the tightest bound.
pub(in crate::logic) fn chains(look: &mut Look) {
    let board = look.board;
    let orders = board.geometry.orders.iter().filter(|order| order.sign.is_between_cages);
    for end in ENDS {
        let start = |&order: &Inequality| Some((vec![order], limit(&[order], end, board)?));
        let mut best: Vec<(Vec<Inequality>, i32)> = orders.clone().filter_map(start).collect();
        for _ in 1..LONGEST {
            let shorter = best.clone();
            for (chain, bound) in &mut best {
                let first = chain[0];
                for (rest, far) in &shorter {
                    let through = far + end.sign() * i32::from(first.gap);
                    let follows = sides(rest[0], end)[0] == sides(first, end)[1];
                    if follows && end.sign() * (through - *bound) > 0 {
                        (*chain, *bound) = ([&[first], &rest[..]].concat(), through);
                    }
                }
            }
        }
        for (chain, _) in best.into_iter().filter(|(chain, _)| chain.len() > 1) {
            offer(look, chain, end);
        }
    }
}

/// Offers what the bound does to the side itself, or else to the cells around it.
fn offer(look: &mut Look, chain: Vec<Inequality>, end: End) {
    let mut pattern = Bounded { chain, end, is_about_others: false };
    let Some(totals) = pattern.totals(look.board) else { return };
    let mut effect = pattern.effect_of(&totals, look.board);
    if effect.is_none() {
        pattern.is_about_others = true;
        effect = pattern.effect_of(&totals, look.board);
    }
    look.keep(pattern, effect);
}

/// The side that gets the bound `end` from `order`, and the side that gives it.
fn sides(order: Inequality, end: End) -> [CellSet; 2] {
    let [lesser, greater] = order.sides;
    if end == End::Greatest { [lesser, greater] } else { [greater, lesser] }
}

fn known_sum(side: CellSet, board: &Board) -> Option<i32> {
    let cage = board.geometry.cages.iter().find(|cage| cage.cells == side);
    cage.map(|cage| cage.sum)
}

/// The least or the greatest that `side` can total; `None` if it cannot be filled.
fn extreme(side: CellSet, end: End, board: &Board) -> Option<i32> {
    known_sum(side, board).or_else(|| {
        let mut dealer = Dealer::of(side, board);
        let is_made =
            |&total: &i32| sets_of(total as u32, side.len()).iter().any(|&it| dealer.deal(it));
        if end == End::Least { (1..=45).find(is_made) } else { (1..=45).rfind(is_made) }
    })
}

/// The bound that `chain` puts on its first side.
fn limit(chain: &[Inequality], end: End, board: &Board) -> Option<i32> {
    let gaps: i32 = chain.iter().map(|order| i32::from(order.gap)).sum();
    Some(extreme(sides(*chain.last()?, end)[1], end, board)? + end.sign() * gaps)
}

/// A side keeps only the fillings that are within a bound.
struct Bounded {
    /// From that side to the one whose total gives the bound.
    chain: Vec<Inequality>,
    end: End,
    /// Whether the point is that those fillings all hold a digit, which other cells then lose.
    is_about_others: bool,
}

/// What a bound leaves of a side.
struct Totals {
    bound: i32,
    sets: Vec<Digits>,
    /// The candidates that no filling within the bound uses.
    unused: Marks,
}

impl Bounded {
    fn side(&self) -> CellSet {
        sides(self.chain[0], self.end)[0]
    }

    /// `None` if every filling is within the bound, or a side cannot be filled at all.
    fn totals(&self, board: &Board) -> Option<Totals> {
        let (side, bound) = (self.side(), limit(&self.chain, self.end, board)?);
        let is_within = |total: i32| self.end.sign() * (total - bound) >= 0;
        let mut totals = Totals { bound, sets: Vec::new(), unused: Marks::default() };
        if is_within(extreme(side, self.end, board)?) {
            return None;
        } else if known_sum(side, board).is_none() {
            let mut dealer = Dealer::of(side, board);
            let sums = (1..=45).filter(|&total| is_within(total));
            let sets = sums.flat_map(|total| sets_of(total as u32, side.len())).copied();
            totals.sets.extend(sets.filter(|&set| dealer.deal(set)));
            dealer.add_unused(side, &mut totals.unused);
        }
        Some(totals)
    }

    /// The digits that the empty cells of the side must hold.
    fn certain(&self, totals: &Totals, board: &Board) -> Digits {
        let unplaced = !board.candidates_in(self.side() - board.open());
        totals.sets.iter().fold(unplaced, |all, &set| all & set)
    }

    fn effect_of(&self, totals: &Totals, board: &Board) -> Option<Effect> {
        if totals.sets.is_empty() {
            return Some(Effect::Impossible);
        } else if !self.is_about_others {
            return board.removing(totals.unused);
        }
        let mut marks = Marks::default();
        for digit in self.certain(totals, board).iter() {
            marks[digit] = board.shadow(digit, self.side());
        }
        board.removing(marks)
    }

    fn name(&self, side: CellSet) -> String {
        let first = side.first().expect("a side has cells");
        match self.chain[0].sign.is_between_cages {
            true => format!("the cage at {first}"),
            false => first.to_string(),
        }
    }

    /// `The cage at r1c1 is less than the one beside it at r1c3, which is at most 9`.
    fn argument(&self, board: &Board) -> String {
        let (mut text, mut last) = (self.name(self.side()), self.side());
        if self.chain[0].sign.is_between_cages {
            text = capital(text);
        }
        for &order in &self.chain {
            let [near, far] = sides(order, self.end);
            let is = order.sign.relation.words()[usize::from(self.end == End::Least)];
            let is_beside = order.sign.is_between_cages && near.neighbours().intersects(far);
            let name = match far.first().filter(|_| is_beside) {
                Some(first) => format!("the one beside it at {first}"),
                None => self.name(far),
            };
            text += &format!(" {is} {name}, which");
            last = far;
        }
        match ENDS.map(|end| extreme(last, end, board).unwrap_or(0)) {
            [least, greatest] if least == greatest => format!("{text} is {least}"),
            [least, _] if self.end == End::Least => format!("{text} is at least {least}"),
            [_, greatest] => format!("{text} is at most {greatest}"),
        }
    }
}

impl Pattern for Bounded {
    fn technique(&self) -> Technique {
        Technique::Sign
    }

    fn effect(&self, board: &Board) -> Option<Effect> {
        self.effect_of(&self.totals(board)?, board)
    }

    fn explain(&self, board: &Board, effect: &Effect) -> Explanation {
        let (side, mut reason) = (self.side(), self.argument(board));
        let totals = self.totals(board).expect("the pattern has an effect");
        let (name, word, bound) = (self.name(side), self.end.word(), totals.bound);
        if *effect == Effect::Impossible {
            reason += &format!(", but {name} cannot be {word} {bound}");
        } else if side.len() > 1 {
            reason += &format!(". That makes {name} {word} {bound}");
            if totals.sets.len() <= MOST_LISTED {
                reason += &format!(", as {}", combinations(totals.sets.iter().copied()));
            }
        }
        let result = match effect {
            Effect::Remove(marks) if self.is_about_others => {
                reason += &format!(". It must hold {}", and(marks.digits().iter()));
                ruled_out(effect)
            }
            _ => outcome(board, effect),
        };
        let others = self.chain.iter().map(|&order| sides(order, self.end)[1]);
        let all: Vec<CellSet> = [side].into_iter().chain(others).collect();
        Explanation {
            place: Place::new(format!("the sign on {name}"), side),
            reason,
            result,
            cells: all.iter().fold(CellSet::NONE, |cells, &side| cells | side),
            cages: if self.chain[0].sign.is_between_cages { all } else { Vec::new() },
            ..Explanation::default()
        }
    }
}
