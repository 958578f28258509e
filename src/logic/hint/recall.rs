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
            for mut sum in std::mem::take(&mut explanation.derived) {
                let known = self.0.iter().rev().find(|known| implies(known, &sum, board.open()));
                let shorter = known.map(|known| (known, reminder(known, &sum)));
                if let Some((known, reminder)) =
                    shorter.filter(|it| it.1.len() < sum.sentence.len())
                {
                    explanation.reason = explanation.reason.replacen(&sum.sentence, &reminder, 1);
                    // The reader never sees the region that it would have come from.
                    sum.region.clone_from(&known.region);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::Technique;
    use crate::logic::board::{Effect, Marks};
    use crate::logic::geometry::Geometry;
    use crate::logic::pattern::Explanation;
    use crate::solver::Deadline;
    use crate::testing::{cells, puzzle};

    #[test]
    fn a_sum_is_recalled_from_the_region_that_the_reader_saw() {
        let mut told = ["row 9", "row 8", "box 7"].map(|region| {
            let (sides, equation) =
                ([cells("r9c1 r9c2"), CellSet::NONE], "r9c1 + r9c2 = 7".to_owned());
            let reason =
                format!("A long reckoning with all the cages of {region} gives {equation}");
            let sum = Derived { sides, region: region.into(), equation, sentence: reason.clone() };
            let words = Explanation { reason, derived: vec![sum], ..Explanation::default() };
            (Technique::HiddenCage, words, Effect::Remove(Marks::default()))
        });
        let puzzle = puzzle("", "");
        let geometry = Geometry::new(&puzzle, Deadline::default());
        KnownSums::default().recall(&mut told, &Board::new(&geometry));
        assert!(told[0].1.reason.starts_with("A long reckoning"));
        assert_eq!(told[2].1.reason, "As found from row 9, r9c1 + r9c2 = 7");
    }
}
