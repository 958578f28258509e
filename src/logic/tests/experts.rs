//! The techniques beyond a newspaper's, and what they say.

use super::{classic, hard};
use crate::logic::Technique;
use crate::logic::board::Board;
use crate::logic::geometry::Geometry;
use crate::logic::ladder::{Changes, LADDER, Tier, rungs};
use crate::logic::rating::Climb;
use crate::solver::Deadline;
use crate::testing::puzzle;

/// Asserts that the rung of this name tells `text` on the empty grid with `cages`.
fn tells(rung: &str, cages: &str, text: &str) {
    let puzzle = puzzle("", cages);
    let geometry = Geometry::new(&puzzle, Deadline::default());
    let (board, mut found) = (Board::new(&geometry), Vec::new());
    Changes::new().look(LADDER.iter().position(|it| it.name == rung).unwrap(), &board, &mut found);
    let told: Vec<_> =
        found.iter().map(|it| it.pattern.explain(&board, &it.effect).text()).collect();
    assert!(told.iter().any(|told| told == text), "{told:#?}");
}

#[test]
fn a_house_is_shared_out_among_its_cages() {
    tells(
        "house shared out",
        "5:r1c1 r1c2;6:r1c3 r1c4",
        "Share out the digits of row 1: the 5 cage at r1c1 is 1+4 or 2+3, and the 6 cage at r1c3 is \
         1+5 or 2+4. What is left must fit r1c5, r1c6, r1c7, r1c8 and r1c9. The only way is 2+3 \
         with 1+5, so r1c1 and r1c2 are 2 or 3; r1c3 and r1c4 are 1 or 5; r1c5, r1c6, r1c7, r1c8 \
         and r1c9 are not 1, 2, 3 or 5.",
    );
}

#[test]
fn leftovers_total_the_same() {
    tells(
        "same total",
        "21:r2c1 r2c2 r2c3 r3c1 r3c2 r3c3;15:r1c4 r1c5 r1c6 r1c7 r1c8",
        "Row 1 holds the same digits as box 1. Without the cells they share, that leaves a cage \
         worth 15 and r1c9 in row 1, against a cage worth 21 in box 1, so r1c9 is 6.",
    );
}

#[test]
fn a_total_near_its_least_holds_every_cell_down() {
    tells(
        "least and greatest total",
        "29:r1c1 r1c2 r1c3 r1c4",
        "The cage inside row 1 totals 29, and the row totals 45, so r1c5 + r1c6 + r1c7 + r1c8 + \
         r1c9 = 16. Here r1c5+r1c6+r1c7+r1c8+r1c9 is at least 15. That leaves only 1 to spare, so \
         r1c5, r1c6, r1c7, r1c8 and r1c9 are 1 to 6.",
    );
}

#[test]
fn a_split_has_few_cases_and_short_ones() {
    let mut splits = 0;
    for (puzzle, _) in hard().take(20) {
        let geometry = Geometry::new(&puzzle, Deadline::default());
        let mut climb = Climb::new(Board::new(&geometry));
        let mut before = climb.board.clone();
        while climb.round().is_some() {
            let found = climb.found.iter();
            for step in found.filter(|it| it.pattern.technique() == Technique::CombinationSplit) {
                let told = step.pattern.explain(&before, &step.effect);
                let is_short = |lines: &Vec<_>| lines.len() <= 8;
                assert!((2..=3).contains(&told.cases.len()), "{}", told.text());
                assert!(told.cases.iter().all(is_short), "{}", told.text());
                assert!(told.cases.iter().all(|lines| lines[0].1.reason.starts_with("Suppose")));
                splits += 1;
            }
            before = climb.board.clone();
        }
    }
    assert!(splits > 10, "{splits}");
}

#[test]
fn a_trial_leads_to_a_digit_before_the_next_is_needed() {
    let (leading, mut trials): (Vec<usize>, _) = (rungs(Tier::Trial..).take(3).collect(), 0);
    for (puzzle, _) in (0..200).map(classic) {
        let geometry = Geometry::new(&puzzle, Deadline::default());
        let (mut climb, mut open_at_trial) = (Climb::new(Board::new(&geometry)), None);
        while let Some(round) = climb.round() {
            if LADDER[round.rung].tier == Tier::Trial {
                assert_ne!(open_at_trial, Some(climb.board.open()), "{puzzle:?}");
                open_at_trial = leading.contains(&round.rung).then_some(climb.board.open());
                trials += 1;
            }
        }
    }
    assert!(trials > 3, "{trials}");
}

#[test]
fn signs_are_told_in_a_players_words() {
    tells(
        "sign between cells",
        "r1c1<r1c2",
        "r1c1 is less than r1c2, which is at most 9, so r1c1 is not 9.",
    );
    tells(
        "sign between cages",
        "sum(r1c2)<sum(r1c3);?:r1c1 r1c2;5:r1c3 r1c4",
        "The cage at r1c1 is less than the one beside it at r1c3, which is 5. That makes the cage \
         at r1c1 at most 4, as 1+2 or 1+3, so r1c1 and r1c2 are not 4 to 9.",
    );
    tells(
        "chain of signs",
        "sum(r1c1)>sum(r2c1);sum(r2c1)>sum(r3c1);?:r1c1 r1c2;?:r2c1 r2c2;14:r3c1 r3c2",
        "The cage at r1c1 is greater than the one beside it at r2c1, which is greater than the one \
         beside it at r3c1, which is 14. That makes the cage at r1c1 at least 16, as 7+9 or 8+9, \
         so r1c1 and r1c2 are not 1 to 6.",
    );
}
