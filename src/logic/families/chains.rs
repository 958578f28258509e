//! Alternating inference chains.
//!
//! A *link* leads from one candidate to another: the first rules out a candidate that was one of
//! two in its cell or house, so the other holds. A chain of links that ends on a rival of its own
//! start disproves that start.

use std::collections::VecDeque;

use crate::logic::Technique;
use crate::logic::board::{Board, Effect, Marks};
use crate::logic::pattern::{Explanation, Look, Pattern};
use crate::logic::words::ruled_out;
use crate::puzzle::House;
use crate::puzzle::combos::Digits;
use crate::{Cell, CellSet};

type Candidate = (Cell, u8);

/// Which chains to follow.
#[derive(Clone, Copy)]
pub(in crate::logic) struct Reach {
    pub(in crate::logic) one_digit: bool,
    pub(in crate::logic) links: usize,
}

/// Finds every candidate that a chain disproves, by growing all their consequences together.
pub(in crate::logic) fn find(look: &mut Look, reach: Reach) {
    let board = look.board;
    let starts: Vec<Candidate> = board.marks().iter().collect();
    let mut numbers = [0; 729];
    let mut partners = vec![Marks::default(); starts.len()];
    let mut paired = Marks::default();
    for (number, &start) in starts.iter().enumerate() {
        numbers[index(start)] = number;
        either_or(board, start, reach, |(cell, digit), _| {
            partners[number][digit].insert(cell);
            paired[digit].insert(cell);
        });
    }
    if paired.cells().is_empty() {
        return;
    }
    let rivals: Vec<Marks> = starts.iter().map(|&start| rivals(board, start, reach)).collect();
    let mut implied = vec![Marks::default(); starts.len()];
    for (implied, rivals) in implied.iter_mut().zip(&rivals) {
        let mut linked = *rivals;
        linked &= &paired;
        linked.iter().for_each(|rival| *implied |= &partners[numbers[index(rival)]]);
    }
    let links: Vec<Vec<usize>> =
        implied.iter().map(|next| next.iter().map(|to| numbers[index(to)]).collect()).collect();
    for _ in 1..reach.links {
        let shorter = implied.clone();
        for (implied, links) in implied.iter_mut().zip(&links) {
            links.iter().for_each(|&next| *implied |= &shorter[next]);
        }
        if implied == shorter {
            break;
        }
    }
    for ((&start, implied), rivals) in starts.iter().zip(&implied).zip(&rivals) {
        if implied.intersects(rivals) {
            look.offer(Chain { start, reach });
        }
    }
}

fn index((cell, digit): Candidate) -> usize {
    cell.index() * 9 + usize::from(digit) - 1
}

/// The candidates that `(cell, digit)` rules out.
fn rivals(board: &Board, (cell, digit): Candidate, reach: Reach) -> Marks {
    let others = if reach.one_digit { Digits::NONE } else { board.candidates(cell) };
    let mut rivals = Marks::of(CellSet::single(cell), others);
    rivals[digit] = board.places(digit) & board.geometry.sees(cell);
    rivals
}

/// Visits each candidate that holds if `(cell, digit)` does not, with the house that says so.
fn either_or(
    board: &Board,
    (cell, digit): Candidate,
    reach: Reach,
    mut visit: impl FnMut(Candidate, Option<House>),
) {
    let others = board.candidates(cell) - Digits::single(digit);
    if let Some(other) = others.first().filter(|&d| !reach.one_digit && others == Digits::single(d))
    {
        visit((cell, other), None);
    }
    for house in board.geometry.variant.houses_of(cell) {
        let others = (board.places(digit) & house.cells()) - CellSet::single(cell);
        if let Some(other) = others.first().filter(|&other| others == CellSet::single(other)) {
            visit((other, digit), Some(house));
        }
    }
}

#[derive(Clone, Copy)]
struct Link {
    from: Candidate,
    denied: Candidate,
    to: Candidate,
    house: Option<House>,
}

struct Chain {
    start: Candidate,
    reach: Reach,
}

impl Chain {
    /// The shortest chain from the start to one of its rivals.
    fn links(&self, board: &Board) -> Option<Vec<Link>> {
        let Self { start, reach } = *self;
        if !board.places(start.1).contains(start.0) {
            return None;
        }
        let ends = rivals(board, start, reach);
        let mut arrivals: [Option<Link>; 729] = [None; 729];
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((from, length)) = queue.pop_front() {
            if ends[from.1].contains(from.0) {
                let back = |link: &Link| arrivals[index(link.from)];
                let mut links: Vec<Link> =
                    std::iter::successors(arrivals[index(from)], back).collect();
                links.reverse();
                return Some(links);
            }
            if length == reach.links {
                continue;
            }
            for denied in rivals(board, from, reach).iter() {
                either_or(board, denied, reach, |to, house| {
                    if to != start && arrivals[index(to)].is_none() {
                        arrivals[index(to)] = Some(Link { from, denied, to, house });
                        queue.push_back((to, length + 1));
                    }
                });
            }
        }
        None
    }
}

impl Pattern for Chain {
    fn technique(&self) -> Technique {
        if self.reach.one_digit { Technique::XChain } else { Technique::Chain }
    }

    fn effect(&self, board: &Board) -> Option<Effect> {
        let (cell, digit) = self.start;
        self.links(board)?;
        Some(Effect::Remove(Marks::of(CellSet::single(cell), Digits::single(digit))))
    }

    fn explain(&self, board: &Board, effect: &Effect) -> Explanation {
        let (start, digit) = self.start;
        let links = self.links(board).unwrap_or_default();
        let told =
            links.iter().map(|&Link { denied: (cell, denied), to, house, .. }| match house {
                Some(house) => {
                    format!("{cell} is not {denied}, so {house} has its {denied} in {}", to.0)
                }
                None => format!("{cell} is not {denied}, so it is {}", to.1),
            });
        let told = told.collect::<Vec<_>>().join("; ");
        Explanation {
            place: start.into(),
            reason: format!(
                "Suppose {start} is {digit}. Then {told}. That clashes with {digit} in {start}"
            ),
            result: ruled_out(effect),
            cells: links.iter().flat_map(|link| [link.from.0, link.denied.0, link.to.0]).collect(),
            ..Explanation::default()
        }
    }
}
