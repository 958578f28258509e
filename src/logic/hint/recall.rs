//! A sum that has been worked out once is recalled, and not worked out again.

use crate::CellSet;
use crate::logic::board::Board;
use crate::logic::pattern::{Derived, Told};

/// The sums that the reader has seen worked out.
#[derive(Clone, Default)]
pub(super) struct KnownSums(Vec<Derived>);

impl KnownSums {
    /// Shortens the steps of `told`, which start from `board`, and learns their new sums.
    pub(super) fn recall(&mut self, told: &mut [Told], board: &Board) {
        let mut board = board.clone();
        for (_, explanation, effect) in told {
            // What is worked out under a supposition holds only there.
            explanation.cases.iter_mut().for_each(|case| self.clone().recall(case, &board));
            for sum in std::mem::take(&mut explanation.derived) {
                let known = self.0.iter().rev().find(|known| implies(known, &sum, board.open()));
                let reminder = known.map(|known| reminder(known, &sum));
                if let Some(reminder) = reminder.filter(|it| it.len() < sum.sentence.len()) {
                    explanation.reason = explanation.reason.replacen(&sum.sentence, &reminder, 1);
                }
                self.0.push(sum);
            }
            board.apply(effect);
        }
    }
}

/// Whether `sum` is `known` without the cells that have been filled since.
fn implies(known: &Derived, sum: &Derived, open: CellSet) -> bool {
    let [plus, minus] = known.sides.map(|side| side & open);
    sum.sides == [plus, minus] || sum.sides == [minus, plus]
}

fn reminder(known: &Derived, sum: &Derived) -> String {
    let count = |sum: &Derived| sum.sides[0].len() + sum.sides[1].len();
    let before = format!("As found from {}, {}", known.region, known.equation);
    match count(sum) {
        left if left == count(known) => before,
        1 if count(known) == 2 => before + ", and one of them is placed",
        1 => before + ", and all but one are placed",
        _ => format!("{before}, which now leaves {}", sum.equation),
    }
}
