use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::{classic, hard, killer};
use crate::logic::weights::WEIGHTS;
use crate::logic::{Grade, Technique, rate, rate_up_to, rate_within};
use crate::testing::puzzle;
use crate::{Cage, Cell, Grid, Limits, Puzzle};

fn moved(puzzle: &Puzzle, to: fn(usize, usize) -> (usize, usize)) -> Puzzle {
    let to = |cell: Cell| {
        let (row, column) = to(cell.row(), cell.column());
        Cell::new(row, column).unwrap()
    };
    let mut givens = Grid::EMPTY;
    Cell::all().for_each(|cell| givens.set(to(cell), puzzle.givens().digits()[cell.index()]));
    let cages =
        puzzle.cages().iter().map(|cage| Cage::new(cage.sum, cage.cells.iter().map(to).collect()));
    Puzzle::new(givens, cages.collect()).unwrap()
}

#[test]
fn turning_or_mirroring_a_puzzle_barely_moves_its_rating() {
    let easier = (0..12).flat_map(|seed| [killer(seed, 5), classic(seed)]);
    for (puzzle, _) in easier.chain(hard().take(6)) {
        let value = rate(&puzzle).value;
        for other in [moved(&puzzle, |r, c| (c, 8 - r)), moved(&puzzle, |r, c| (r, 8 - c))] {
            assert!((rate(&other).value - value).abs() < 0.05, "{puzzle:?}");
        }
    }
}

#[test]
fn a_ceiling_only_cuts_off_the_grades_above_it() {
    let mut grades = BTreeSet::new();
    for (puzzle, _) in (0..40).map(classic).chain((0..8).map(|seed| killer(seed, 5))) {
        let rating = rate(&puzzle);
        grades.insert(rating.grade);
        for &ceiling in Grade::ALL {
            let expected = Some(rating.clone()).filter(|rating| rating.grade <= ceiling);
            assert_eq!(rate_up_to(&puzzle, ceiling), expected);
        }
    }
    assert!(grades.len() >= 4, "{grades:?}");
}

#[test]
fn the_top_of_the_scale_tells_puzzles_apart() {
    let ratings: Vec<_> = hard().take(20).map(|(puzzle, _)| rate(&puzzle)).collect();
    assert!(ratings.iter().all(|rating| rating.grade == Grade::Extreme));
    let values: BTreeSet<u32> = ratings.iter().map(|rating| rating.hundredths()).collect();
    assert!(values.len() >= 16, "{values:?}");
}

#[test]
fn one_blank_is_one_last_digit() {
    let (_, mut grid) = classic(1);
    assert_eq!(rate(&Puzzle::classic(grid)).hardest, None);
    grid.set(Cell::at(40), 0);
    let rating = rate(&Puzzle::classic(grid));
    assert_eq!((rating.grade, rating.techniques.to_string()), (Grade::Easy, "last_digit:1".into()));
}

#[test]
fn rating_ends_on_puzzles_with_many_solutions_or_none() {
    assert_eq!(rate(&puzzle("", "")).hardest, Some(Technique::Search));
    assert_eq!(rate(&puzzle("11", "")).hardest, None);
}

#[test]
fn a_cancelled_rating_gives_nothing() {
    let limits = Limits::default().with_cancel(Arc::new(AtomicBool::new(true)));
    assert_eq!(rate_within(&classic(1).0, &limits), None);
}

#[test]
fn a_later_rung_weighs_more() {
    assert!(WEIGHTS.rungs.is_sorted_by(|a, b| a < b));
}
