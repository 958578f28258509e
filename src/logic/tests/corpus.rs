//! Runs over the puzzle file that `$PUZZLES` names.

use std::io::{BufWriter, Write};
use std::{env, fs};

use super::{agrees, allows};
use crate::format::Input;
use crate::logic::board::Board;
use crate::logic::geometry::Geometry;
use crate::logic::ladder::{Changes, Tier, rungs};
use crate::logic::passes;
use crate::logic::rating::Climb;
use crate::logic::scale::Measures;
use crate::solver::Deadline;
use crate::{Limits, Puzzle, Strategy};

fn puzzles() -> impl Iterator<Item = Puzzle> {
    let records = Input::file(env::var("PUZZLES").unwrap()).records(None).unwrap();
    records.map(|record| record.unwrap().puzzle.unwrap())
}

#[test]
#[ignore = "needs $PUZZLES"]
fn no_step_removes_a_digit_of_the_solution() {
    let mut solver = Strategy::Bitset.solver();
    for puzzle in puzzles() {
        let first = solver.solve(&puzzle, &Limits::default().with_max_solutions(1));
        let Some(solution) = first.solution else { continue };
        let geometry = Geometry::new(&puzzle, Deadline::default());
        let mut climb = Climb::new(Board::new(&geometry));
        while climb.round().is_some() {}
        // A rating makes no trial on a grid that is wide open, but a hint does.
        if !climb.board.open().is_empty() {
            geometry.allow(u64::MAX);
            let mut trials = Vec::new();
            Changes::new().easiest(rungs(Tier::Trial..), &climb.board, &mut trials);
            assert!(trials.iter().all(|trial| agrees(&trial.effect, &solution)), "{puzzle:?}");
        }
        // No step puts a candidate back.
        assert!(allows(&climb.board, &solution), "{puzzle:?}");
    }
}

/// Writes each puzzle's rounds to `$ROUNDS` for `scripts/rating/fit.py`, and checks them.
#[test]
#[ignore = "needs $PUZZLES and $ROUNDS"]
fn trace() {
    let mut out = BufWriter::new(fs::File::create(env::var("ROUNDS").unwrap()).unwrap());
    for puzzle in puzzles() {
        let geometry = Geometry::new(&puzzle, Deadline::default());
        let start = Board::new(&geometry);
        let mut climb = Climb::new(start.clone());
        let rounds: Vec<[usize; 2]> =
            std::iter::from_fn(|| climb.round()).map(|round| [round.rung, round.moves]).collect();
        assert!(!climb.board.is_broken(), "{puzzle:?}");
        let mut measures = Measures::of(&geometry);
        measures.wait = passes::wait(start, &climb.stages);
        let left = climb.board.marks().len();
        let trace = serde_json::json!({ "measures": measures, "rounds": rounds, "left": left });
        writeln!(out, "{trace}").unwrap();
    }
    out.flush().unwrap();
}
