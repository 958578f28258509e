//! Difficulty for a person, read off the easiest-first solution.
//!
//! The solution goes in *rounds*: each takes all the moves of the easiest rung that has any. No
//! choice is made among them, so turning the grid or reordering the cages changes no round.

use serde::Serialize;

use super::board::{Board, Pencilling};
use super::geometry::Geometry;
use super::ladder::{Changes, LADDER, Tier, rungs};
use super::pattern::Deduction;
use super::scale::Measures;
use super::weights::WEIGHTS;
use super::{Grade, Technique, TechniqueCounts, passes};
use crate::solver::Deadline;
use crate::{CellSet, Limits, Puzzle};

/// The version of the scale. Ratings of different versions do not compare.
pub const RATING_VERSION: u32 = 2;

/// The work that a rating may spend on splits and trials, as [`Geometry::allow`] counts it.
const MOST_WORK: u64 = 250_000;
/// With more candidates left than this, trials cost much and settle little, so a rating makes none.
const MOST_TRIED: usize = 400;

/// How hard a puzzle is for a person.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// The difficulty, from 0 to about 16, rounded to two decimals.
    pub value: f64,
    /// The band that `value` is in.
    pub grade: Grade,
    /// The hardest technique used; `None` if there was nothing to do.
    pub hardest: Option<Technique>,
    /// How often each technique was used.
    pub techniques: TechniqueCounts,
}

impl Rating {
    pub(crate) fn hundredths(&self) -> u32 {
        (self.value * 100.0).round() as u32
    }
}

/// Rates `puzzle`, with the same result on every machine.
///
/// Its work is bounded, to some tenths of a second. It means something only if the puzzle has
/// exactly one solution, which is not checked.
pub fn rate(puzzle: &Puzzle) -> Rating {
    climb(puzzle, Deadline::default(), Grade::Extreme).expect("nothing stops the climb")
}

/// Like [`rate`], but `None` if the timeout or the cancel flag of `limits` stops it first.
pub fn rate_within(puzzle: &Puzzle, limits: &Limits) -> Option<Rating> {
    climb(puzzle, Deadline::start(limits), Grade::Extreme)
}

/// Like [`rate`], but `None` as soon as the grade is sure to be above `ceiling`.
pub(crate) fn rate_up_to(puzzle: &Puzzle, ceiling: Grade) -> Option<Rating> {
    climb(puzzle, Deadline::default(), ceiling)
}

fn climb(puzzle: &Puzzle, deadline: Deadline, ceiling: Grade) -> Option<Rating> {
    let geometry = Geometry::new(puzzle, deadline);
    let mut climb = Climb::new(Board::new(&geometry));
    let start = climb.board.clone();
    let mut measures = Measures::of(&geometry);
    let is_above = |it: &Measures| ceiling < Grade::Extreme && Grade::of(it.rating()) > ceiling;
    while let Some(Round { rung, moves }) = climb.round() {
        measures.add(WEIGHTS.rungs[rung] / moves as f64, LADDER[rung].tier);
        if is_above(&measures) || geometry.deadline.has_passed() {
            return None;
        }
    }
    let Climb { board, mut techniques, stages, .. } = climb;
    if !board.open().is_empty() && !board.is_broken() {
        techniques.add(Technique::Search);
        // Not `powi`, which rounds differently from one platform to another.
        let growths = std::iter::repeat_n(WEIGHTS.growth_per_candidate, board.marks().len());
        measures.add(WEIGHTS.rungs[LADDER.len() - 1] * growths.product::<f64>(), Tier::Trial);
    }
    if measures.caged > 0.0 {
        measures.wait = passes::wait(start, &stages);
    }
    if is_above(&measures) || geometry.deadline.has_passed() {
        return None;
    }
    let value = measures.rating();
    let hardest = techniques.iter().last().map(|(technique, _)| technique);
    Some(Rating { value, grade: Grade::of(value), hardest, techniques })
}

/// The board on which a rating first uses `technique`, and its uses there. If it never does, the
/// board on which the ladder ends.
pub(super) fn first_use<'a>(
    geometry: &'a Geometry<'a>,
    technique: Technique,
) -> (Board<'a>, Vec<Deduction>) {
    let mut climb = Climb::new(Board::new(geometry));
    let first = loop {
        let before = climb.board.clone();
        if climb.round().is_none() || geometry.deadline.has_passed() {
            break (before, Vec::new());
        }
        if climb.techniques.get(technique) > 0 {
            climb.found.retain(|step| step.pattern.technique() == technique);
            break (before, climb.found);
        }
    };
    // Only a rating is bounded by work.
    geometry.allow(u64::MAX);
    first
}

/// The moves of one rung, taken together.
pub(super) struct Round {
    pub(super) rung: usize,
    /// How many different moves were on offer.
    pub(super) moves: usize,
}

/// An easiest-first solution in progress.
pub(super) struct Climb<'a> {
    pub(super) board: Board<'a>,
    techniques: TechniqueCounts,
    /// The candidates after each round.
    pub(super) stages: Vec<Pencilling>,
    changes: Changes,
    /// The moves of the last round.
    pub(super) found: Vec<Deduction>,
}

impl<'a> Climb<'a> {
    /// This also sets the work that the geometry of `board` allows.
    pub(super) fn new(board: Board<'a>) -> Self {
        board.geometry.allow(MOST_WORK);
        let techniques = TechniqueCounts::default();
        Self {
            board,
            techniques,
            stages: Vec::with_capacity(128),
            changes: Changes::new(),
            found: Vec::new(),
        }
    }

    /// Plays the next round, unless the puzzle is solved, broken, or beyond the ladder or the work
    /// that is allowed.
    pub(super) fn round(&mut self) -> Option<Round> {
        let Self { board, techniques, stages, changes, found } = self;
        if board.open().is_empty() || board.is_broken() {
            return None;
        }
        found.clear();
        let trials = rungs(Tier::Trial..).filter(|_| board.marks().len() <= MOST_TRIED);
        let rung = changes.easiest(rungs(..Tier::Trial).chain(trials), board, found)?;
        // What a look finds before it is cut short depends on which way up the grid is.
        if board.geometry.allowance() == 0 {
            return None;
        }
        let mut round = Round { rung, moves: 0 };
        let mut changed = CellSet::NONE;
        for (i, Deduction { pattern, effect }) in found.iter().enumerate() {
            if found[..i].iter().all(|earlier| earlier.effect != *effect) {
                round.moves += 1;
                techniques.add(pattern.technique());
                changed |= board.apply(effect);
            }
        }
        changes.mark(changed);
        stages.push(*board.pencilling());
        Some(round)
    }
}
