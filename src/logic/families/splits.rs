//! Taking each of the few combinations of a cage in turn, and keeping what all the cases share.

use super::cases::{self, Depth, Follower};
use super::neighbours::{self, Among};
use crate::CellSet;
use crate::logic::Technique;
use crate::logic::board::{Board, Effect, Marks};
use crate::logic::pattern::{Explanation, Look, Pattern};
use crate::logic::sum::Sum;
use crate::logic::words::{combinations, joined, outcome, removed};
use crate::puzzle::combos::Digits;

/// The most combinations that are taken in turn.
const MOST_CASES: usize = 3;
/// A case is followed no further once more steps than this, of use or not, have come of it.
const MOST_STEPS: usize = 20;

/// Splits whose cases are each followed for so many waves.
pub(in crate::logic) fn find(look: &mut Look, waves: usize) {
    let board = look.board;
    let groups = neighbours::groups(board, Among::HiddenCages);
    if groups.is_empty() {
        return;
    }
    let follower = Follower::new(board, false);
    for sum in groups {
        let whole = Split { sum, waves, about: board.open(), follower: follower.clone() };
        let Some(lost) = whole.lost(board) else { continue };
        // A step is about the cage's own cells if they lose anything, and otherwise about one cell.
        let own = lost.cells() & sum.cells();
        let others = lost.cells().iter().filter(|_| own.is_empty()).map(CellSet::single);
        for about in others.chain((!own.is_empty()).then_some(own)) {
            let split = Split { about, follower: follower.clone(), ..whole };
            let effect = split.effect_of(lost, board);
            look.keep(split, effect);
        }
    }
}

struct Split {
    sum: Sum,
    waves: usize,
    /// The cells that the step may conclude about.
    about: CellSet,
    follower: Follower,
}

impl Split {
    /// Each combination with the effect of supposing it, if there are few enough.
    fn cases(&self, board: &Board) -> Option<Vec<(Digits, Effect)>> {
        let sum = self.sum.on(board);
        let (fillings, shadow) = (sum.fillings(board), neighbours::shadow(sum.plus, board));
        let case = |&set: &Digits| {
            let mut marks = Marks::of(sum.plus, !set);
            set.iter().for_each(|digit| marks[digit] = shadow[digit]);
            (set, board.removing(marks).unwrap_or(Effect::Remove(Marks::default())))
        };
        let is_few = (2..=MOST_CASES).contains(&fillings.sets().len());
        is_few.then(|| fillings.sets().iter().map(case).collect())
    }

    /// The candidates that are gone in every case that breaks no rule.
    fn lost(&self, board: &Board) -> Option<Marks> {
        let mut lost = *board.marks();
        for (_, supposed) in self.cases(board)? {
            let depth = Depth { waves: self.waves, steps: MOST_STEPS };
            let case = self.follower.follow(board, &supposed, depth);
            if !case.is_broken() {
                for cell in board.open().iter() {
                    case.candidates(cell).iter().for_each(|digit| lost[digit].remove(cell));
                }
            }
        }
        Some(lost)
    }

    fn effect_of(&self, mut lost: Marks, board: &Board) -> Option<Effect> {
        (1..=9).for_each(|digit| lost[digit] &= self.about);
        board.removing(lost)
    }
}

impl Pattern for Split {
    fn technique(&self) -> Technique {
        Technique::CombinationSplit
    }

    fn effect(&self, board: &Board) -> Option<Effect> {
        self.effect_of(self.lost(board)?, board)
    }

    fn explain(&self, board: &Board, effect: &Effect) -> Explanation {
        let (sum, lost) = (self.sum.on(board), removed(effect));
        let is_lost =
            |case: &Board| lost.iter().all(|(cell, d)| !case.candidates(cell).contains(d));
        let all = self.cases(board).unwrap_or_default();
        let (mut cases, mut standing) = (Vec::new(), Vec::new());
        for &(set, supposed) in &all {
            let proof = self.follower.proof(board, &supposed, is_lost);
            if !proof.board().is_broken() {
                standing.push(set);
            }
            let reason = format!("Suppose {} is {}", sum.name(), joined(set.iter(), "+"));
            let result = if proof.len() == 0 { outcome(board, effect) } else { String::new() };
            let line = Explanation { reason, result, cells: sum.plus, ..Explanation::default() };
            cases.push(cases::lines((self.technique(), line, supposed), &proof));
        }
        let sets = combinations(all.iter().map(|&(set, _)| set));
        let opening = format!(
            "{} can only be {sets}. Take each in turn, with its digits gone from the cells that see them",
            sum.subject(board)
        );
        let reason = match &standing[..] {
            [] => "Every case fails".to_owned(),
            [set] => format!("Only {} stands", joined(set.iter(), "+")),
            _ if standing.len() == all.len() => "Every case comes to the same".to_owned(),
            _ => format!("That leaves {}, which come to the same", combinations(standing)),
        };
        let lighting = sum.explanation(board, opening.clone(), outcome(board, effect));
        cases::lit(Explanation { opening, cases, reason, derived: Vec::new(), ..lighting })
    }
}
