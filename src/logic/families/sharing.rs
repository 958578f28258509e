//! A house shared out among its cages: each takes one of its sets, and no digit goes twice.

use crate::CellSet;
use crate::logic::Technique;
use crate::logic::board::{Board, Effect, Marks};
use crate::logic::fillings::Dealer;
use crate::logic::pattern::{Explanation, Look, Pattern};
use crate::logic::sum::Sum;
use crate::logic::sum_cage::SumCage;
use crate::logic::words::{and, clauses, combinations, joined, outcome, removed};
use crate::puzzle::House;
use crate::puzzle::combos::Digits;
use crate::support::sort;

/// A cage with more sets than this for its cells in the house counts only as so many cells.
const MOST_SETS: usize = 8;
/// With more ways than this to share out a house, the sets that none has are named instead.
const MOST_LISTED: usize = 4;

pub(in crate::logic) fn find(look: &mut Look) {
    let board = look.board;
    for house in board.geometry.variant.each_house() {
        let open = house.cells() & board.open();
        let cages = board.geometry.cages.iter().filter(|cage| (cage.cells & open).len() > 1);
        let cages: Vec<SumCage> = cages.copied().collect();
        let read = cages.iter().fold(house.cells(), |cells, cage| cells | cage.cells);
        if !cages.is_empty() && read.intersects(look.dirty) {
            look.offer(Sharing { house, cages });
        }
    }
}

/// The empty cells that a cage has in the house.
struct CageInHouse {
    cage: SumCage,
    cells: CellSet,
    /// The digits that they can hold together.
    sets: Vec<Digits>,
    /// Each of those sets, with each that it leaves for the rest of the cage.
    cuts: Vec<(Digits, Digits)>,
}

impl CageInHouse {
    fn new(cage: SumCage, house: House, board: &Board) -> Option<Self> {
        let sum = Sum::of_cage(cage).on(board);
        let (cells, rest) = (sum.plus & house.cells(), sum.plus - house.cells());
        let (mut inside, mut outside) = (Dealer::of(cells, board), Dealer::of(rest, board));
        let mut part = Self { cage, cells, sets: Vec::new(), cuts: Vec::new() };
        let (count, available) = (cells.len(), board.candidates_in(cells));
        for &whole in sum.sets() {
            for set in subsets(whole & available).filter(|set| set.len() == count) {
                if outside.deal(whole - set) && inside.deal(set) {
                    part.cuts.push((set, whole - set));
                    if !part.sets.contains(&set) {
                        part.sets.push(set);
                    }
                }
            }
            if part.sets.len() > MOST_SETS {
                return None;
            }
        }
        sort::by_key(&mut part.sets, |set| std::cmp::Reverse(set.bits().reverse_bits()));
        (count > 1).then_some(part)
    }

    fn name(&self, board: &Board) -> String {
        match self.cells == self.cage.cells & board.open() {
            true => Sum::of_cage(self.cage).on(board).name(),
            false => format!("{} of {}", joined(self.cells.iter(), "+"), self.cage),
        }
    }
}

fn subsets(digits: Digits) -> impl Iterator<Item = Digits> {
    let smaller = move |set: &Digits| Some(Digits::from_bits(set.bits().checked_sub(1)?) & digits);
    std::iter::successors(Some(digits), smaller)
}

/// A set for each part. A house has room for four.
type Way = [Digits; 4];

/// The ways to share out a house.
struct Shares {
    ways: Vec<Way>,
    /// The empty cells that are in no part.
    others: CellSet,
    /// The candidates that no way uses.
    unused: Marks,
}

impl Shares {
    fn new(house: House, parts: &[CageInHouse], board: &Board) -> Self {
        let others = parts.iter().fold(house.cells() & board.open(), |rest, it| rest - it.cells);
        let digits = board.geometry.digits - board.candidates_in(house.cells() - board.open());
        let mut ways = vec![(Way::default(), digits)];
        for (i, part) in parts.iter().enumerate() {
            let longer = ways.iter().flat_map(|&(mut way, left)| {
                part.sets.iter().filter(move |set| set.is_subset(left)).map(move |&set| {
                    way[i] = set;
                    (way, left - set)
                })
            });
            ways = longer.collect();
        }
        let mut dealer = Dealer::of(others, board);
        ways.retain(|&(_, left)| left.len() == others.len() && dealer.deal(left));
        let mut unused = Marks::default();
        dealer.add_unused(others, &mut unused);
        for (i, part) in parts.iter().enumerate() {
            let rest = (part.cage.cells & board.open()) - part.cells;
            let (mut inside, mut outside) =
                (Dealer::of(part.cells, board), Dealer::of(rest, board));
            for &(set, other) in &part.cuts {
                if ways.iter().any(|(way, _)| way[i] == set) {
                    inside.deal(set);
                    outside.deal(other);
                }
            }
            inside.add_unused(part.cells, &mut unused);
            outside.add_unused(rest, &mut unused);
        }
        Self { ways: ways.into_iter().map(|(way, _)| way).collect(), others, unused }
    }
}

struct Sharing {
    house: House,
    cages: Vec<SumCage>,
}

impl Sharing {
    fn parts(&self, board: &Board) -> Vec<CageInHouse> {
        self.cages.iter().filter_map(|&cage| CageInHouse::new(cage, self.house, board)).collect()
    }
}

impl Pattern for Sharing {
    fn technique(&self) -> Technique {
        Technique::SharedHouse
    }

    fn effect(&self, board: &Board) -> Option<Effect> {
        let parts = Some(self.parts(board)).filter(|parts| !parts.is_empty())?;
        let shares = Shares::new(self.house, &parts, board);
        if shares.ways.is_empty() {
            Some(Effect::Impossible)
        } else {
            board.removing(shares.unused)
        }
    }

    fn explain(&self, board: &Board, effect: &Effect) -> Explanation {
        let (house, mut parts) = (self.house, self.parts(board));
        let mut shares = Shares::new(house, &parts, board);
        let mut lost = removed(effect);
        lost &= board.marks();
        // A cage that the result does not need is left as plain cells.
        for i in (0..parts.len()).rev() {
            let part = parts.remove(i);
            let fewer = Shares::new(house, &parts, board);
            let suffices = lost.iter().all(|(cell, digit)| fewer.unused[digit].contains(cell));
            if !parts.is_empty() && !shares.ways.is_empty() && suffices {
                shares = fewer;
            } else {
                parts.insert(i, part);
            }
        }
        let options = parts.iter().map(|part| {
            format!("{} is {}", part.name(board), combinations(part.sets.iter().copied()))
        });
        let mut reason = format!("Share out the digits of {house}: {}", clauses(options));
        if !shares.others.is_empty() {
            reason += &format!(". What is left must fit {}", and(shares.others.iter()));
        }
        let told = |way: &Way| {
            joined(way[..parts.len()].iter().map(|set| joined(set.iter(), "+")), " with ")
        };
        let struck = parts.iter().enumerate().filter_map(|(i, part)| {
            let sets = part.sets.iter().filter(|&&set| shares.ways.iter().all(|way| way[i] != set));
            let sets = combinations(sets.copied());
            (!sets.is_empty()).then(|| format!("{sets} in {}", joined(part.cells.iter(), "+")))
        });
        let struck: Vec<String> = struck.collect();
        reason += &match &shares.ways[..] {
            [] => ". There is no way to do that".to_owned(),
            [way] => format!(". The only way is {}", told(way)),
            ways if struck.is_empty() || ways.len() <= MOST_LISTED && parts.len() > 1 => {
                format!(". The only ways are {}", joined(ways.iter().map(told), ", or "))
            }
            _ => format!(". No way to do that has {}", struck.join(", or ")),
        };
        Explanation {
            place: house.into(),
            reason,
            result: outcome(board, effect),
            cells: house.cells() & board.open(),
            cages: parts.iter().map(|part| part.cage.cells).collect(),
            houses: vec![house],
            ..Explanation::default()
        }
    }
}
