//! Trying a candidate, and following its consequences until a rule breaks.

use super::{cages, locked, regions, singles, subsets};
use crate::combos::Digits;
use crate::logic::Technique;
use crate::logic::board::{Board, Effect, Marks};
use crate::logic::pattern::{Deduction, Explanation, Pattern, Scan, Told};
use crate::logic::proof::Proof;
use crate::logic::words::ruled_out;
use crate::{Cell, CellSet};

/// How far a trial goes.
#[derive(Clone, Copy)]
pub(in crate::logic) struct Depth {
    /// A wave is all that follows directly from the waves before it.
    pub(in crate::logic) waves: usize,
    /// Whether to use more than singles and the cages' own sums.
    pub(in crate::logic) thorough: bool,
}

pub(in crate::logic) fn find(scan: &mut Scan, depth: Depth) {
    let board = scan.board;
    for (cell, digit) in board.marks().iter().take_while(|_| !board.geometry.deadline.has_passed())
    {
        scan.offer(Trial { cell, digit, depth });
    }
}

struct Trial {
    cell: Cell,
    digit: u8,
    depth: Depth,
}

impl Trial {
    fn wave(&self, board: &Board, dirty: CellSet, found: &mut Vec<Deduction>) {
        let scan = &mut Scan { board, dirty, found };
        cages::remainders(scan);
        singles::naked(scan);
        singles::hidden_in_boxes(scan);
        singles::hidden_in_lines(scan);
        cages::fits(scan, 2..=9);
        if self.depth.thorough {
            cages::settled_digits(scan);
            cages::certain_digits(scan);
            locked::candidates(scan);
            subsets::naked(scan, 2);
            subsets::hidden(scan, 2);
            regions::sums(scan, 1..=3, 1..=4);
        }
    }

    /// The board with the candidate placed, and the cells that this changes.
    fn start<'a>(&self, board: &Board<'a>) -> (Board<'a>, CellSet) {
        let mut board = board.clone();
        let changed = board.apply(&Effect::Place(self.cell, self.digit));
        (board, changed)
    }

    /// The steps from the candidate to a broken rule, with none to spare.
    fn refutation(&self, board: &Board) -> Vec<Told> {
        let (start, mut dirty) = self.start(board);
        let mut proof = Proof::new(start);
        let mut found = Vec::new();
        while !dirty.is_empty() && !proof.board().is_broken() {
            self.wave(proof.board(), std::mem::take(&mut dirty), &mut found);
            found.sort_by_key(|deduction| deduction.effect != Effect::Impossible);
            found.drain(..).for_each(|deduction| dirty |= proof.push(deduction.pattern));
        }
        let steps = proof.shortened(proof.len(), |board| board.is_broken());
        steps.told().collect()
    }
}

impl Pattern for Trial {
    fn technique(&self) -> Technique {
        Technique::Trial
    }

    fn effect(&self, board: &Board) -> Option<Effect> {
        if !board.places(self.digit).contains(self.cell) {
            return None;
        }
        let (mut board, mut dirty) = self.start(board);
        let mut found = Vec::new();
        for _ in 0..self.depth.waves {
            self.wave(&board, std::mem::take(&mut dirty), &mut found);
            found.drain(..).for_each(|deduction| dirty |= board.apply(&deduction.effect));
            if board.is_broken() || dirty.is_empty() {
                break;
            }
        }
        let tried = Marks::of(CellSet::single(self.cell), Digits::single(self.digit));
        board.is_broken().then_some(Effect::Remove(tried))
    }

    fn explain(&self, board: &Board, effect: &Effect) -> Explanation {
        let Self { cell, digit, .. } = *self;
        let cells = CellSet::single(cell);
        let reason = format!("Suppose {cell} is {digit}");
        let supposition = Explanation { reason, cells, ..Explanation::default() };
        let mut lines = vec![(Technique::Trial, supposition, Effect::Place(cell, digit))];
        lines.extend(self.refutation(board));
        let cells = lines.iter().fold(cells, |cells, (_, line, effect)| match effect {
            Effect::Place(cell, _) => cells | CellSet::single(*cell),
            _ => cells | line.cells,
        });
        Explanation {
            place: cell.into(),
            opening: "No technique applies, so here is a trial".to_owned(),
            cases: vec![lines],
            reason: "The trial fails".to_owned(),
            result: ruled_out(effect),
            cells,
            ..Explanation::default()
        }
    }
}
