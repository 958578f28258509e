//! Trying a candidate, and following its consequences until a rule breaks.
//!
//! Only the trial that leads on is offered: of those that fail, the one whose candidate's removal
//! clears the most others, or all that tie for that.

use super::cases::{self, Depth, Follower};
use crate::logic::Technique;
use crate::logic::board::{Board, Effect, Marks};
use crate::logic::pattern::{Explanation, Look, Pattern};
use crate::logic::words::ruled_out;
use crate::puzzle::combos::Digits;
use crate::support::sort;
use crate::{Cell, CellSet};

/// How far a removal is followed, to see what it leads to.
const AHEAD: Depth = Depth::of(4);

/// Which candidates are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::logic) enum Kind {
    /// Those whose removal leads to a digit.
    GivesDigit,
    GivesNone,
    /// All, and with more techniques.
    Thorough,
}

pub(in crate::logic) fn find(look: &mut Look, waves: usize, kind: Kind) {
    let (board, geometry) = (look.board, look.board.geometry);
    let follower = Follower::new(board, kind == Kind::Thorough);
    let mut trials = Vec::new();
    for (cell, digit) in board.marks().iter().take_while(|_| !geometry.must_stop()) {
        let trial = Trial { cell, digit, waves, follower: follower.clone() };
        let after = follower.follow(board, &trial.removal(), AHEAD);
        let gives = if after.open() == board.open() { Kind::GivesNone } else { Kind::GivesDigit };
        // A candidate that cannot go is right, and its trial would not fail.
        if !after.is_broken() && [gives, Kind::Thorough].contains(&kind) {
            trials.push((after.marks().len(), trial));
        }
    }
    sort::by_key(&mut trials, |&(left, _)| left);
    let (before, mut best) = (look.found.len(), 0);
    for (left, trial) in trials {
        if geometry.must_stop() || look.found.len() > before && left > best {
            break;
        }
        best = left;
        look.offer(trial);
    }
}

struct Trial {
    cell: Cell,
    digit: u8,
    waves: usize,
    follower: Follower,
}

impl Trial {
    fn supposed(&self) -> Effect {
        Effect::Place(self.cell, self.digit)
    }

    fn removal(&self) -> Effect {
        Effect::Remove(Marks::of(CellSet::single(self.cell), Digits::single(self.digit)))
    }
}

impl Pattern for Trial {
    fn technique(&self) -> Technique {
        Technique::Trial
    }

    fn effect(&self, board: &Board) -> Option<Effect> {
        let fails = board.places(self.digit).contains(self.cell)
            && self.follower.follow(board, &self.supposed(), Depth::of(self.waves)).is_broken();
        fails.then(|| self.removal())
    }

    fn explain(&self, board: &Board, effect: &Effect) -> Explanation {
        let Self { cell, digit, .. } = *self;
        let reason = format!("Suppose {cell} is {digit}");
        let line = Explanation { reason, cells: CellSet::single(cell), ..Explanation::default() };
        let refutation = self.follower.proof(board, &self.supposed(), |_| false);
        cases::lit(Explanation {
            place: cell.into(),
            opening: "No technique applies, so here is a trial".to_owned(),
            cases: vec![cases::lines((Technique::Trial, line, self.supposed()), &refutation)],
            reason: "The trial fails".to_owned(),
            result: ruled_out(effect),
            ..Explanation::default()
        })
    }
}
