//! From any unique puzzle to one that meets the options, by small changes that do no harm.

use std::cmp::Ordering;

use super::classic::Classic;
use super::context::{Context, Recipe};
use super::killer::Killer;
use super::{GenerateError, Options};
use crate::logic::{self, Grade};
use crate::{Grid, Puzzle};

/// Changes without progress after which a new solution is drawn.
const PATIENCE: usize = 30;
/// The same when the goal is a number of givens or guesses, which takes a longer climb.
const LONG_PATIENCE: usize = 400;
/// The cost of drawing a solution and laying its first cages, in guesses.
const START_COST: u64 = 200;
/// The cost of a rating, in guesses.
const RATING_COST: u64 = 1_000;

/// The first thing that a puzzle lacks; the less, the nearer the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    /// It is this many grades off; among equals, the second number is less for the nearer rating.
    Grade(usize, i64),
    /// It takes this many guesses too few.
    Guesses(u64),
    /// It has this many givens too many.
    Givens(usize),
    /// It is not unique.
    Uniqueness,
    /// No full grid was found for its houses.
    Grid,
}

/// Makes a puzzle and its solution, or says what the nearest one lacked.
pub(super) fn climb(
    context: &mut Context,
    options: &Options,
) -> Result<(Puzzle, Grid), GenerateError> {
    let mut nearest = if options.houses.is_plain() { Gap::Uniqueness } else { Gap::Grid };
    while context.has_budget() {
        context.spend(START_COST);
        let Some((variant, solution)) = options.houses.draw(context)? else { continue };
        let (square, givens) = (options.symmetry.on(variant.size()), options.givens.unwrap_or(0));
        let result = if options.classic {
            let full = variant.draft(solution, Vec::new()).validate().expect("it has no cages");
            climb_with(context, options, &mut Classic::new(full, square, givens))
        } else {
            let mut recipe =
                Killer::new(&mut context.rng, variant, solution, options.sizes(), square, givens);
            climb_with(context, options, &mut recipe)
        };
        match result {
            Ok(puzzle) => return Ok((puzzle, solution)),
            Err(gap) => nearest = nearest.min(gap),
        }
    }
    Err(GenerateError::NotFound(advice(options, nearest)))
}

fn climb_with(
    context: &mut Context,
    options: &Options,
    recipe: &mut impl Recipe,
) -> Result<Puzzle, Gap> {
    let (mut best, mut best_gap) = (None, Gap::Uniqueness);
    let mut patience = 1;
    while patience > 0 && context.has_budget() {
        patience -= 1;
        let Some(puzzle) = recipe.make(context, best.as_ref()) else { continue };
        if best.as_ref() == Some(&puzzle) {
            continue;
        }
        let Err(gap) = judge(context, options, &puzzle) else { return Ok(puzzle) };
        if gap < best_gap {
            patience = if matches!(gap, Gap::Grade(..)) { PATIENCE } else { LONG_PATIENCE };
        }
        if gap <= best_gap {
            (best, best_gap) = (Some(puzzle), gap);
        }
    }
    Err(best_gap)
}

/// Holds a unique puzzle to the options, the cheapest test first.
fn judge(context: &mut Context, options: &Options, puzzle: &Puzzle) -> Result<(), Gap> {
    let given_count = puzzle.givens().filled_count();
    if let Some(givens) = options.givens.filter(|&givens| givens < given_count) {
        return Err(Gap::Givens(given_count - givens));
    }
    if options.min_guesses > 0 {
        let guesses = context.guesses(puzzle);
        if guesses < options.min_guesses {
            return Err(Gap::Guesses(options.min_guesses - guesses));
        }
    }
    options.grade.map_or(Ok(()), |wanted| judge_grade(context, wanted, puzzle))
}

fn judge_grade(context: &mut Context, wanted: Grade, puzzle: &Puzzle) -> Result<(), Gap> {
    context.spend(RATING_COST);
    // A rating far above the goal says little, and an extreme one is slow to finish.
    let next = Grade::ALL.iter().copied().find(|&grade| grade > wanted);
    let rating = logic::rate_up_to(puzzle, next.unwrap_or(wanted).min(Grade::Expert));
    let (grade, hundredths) = rating.map_or((Grade::Extreme, i64::MAX), |rating| {
        (rating.grade, (rating.value * 100.0).round() as i64)
    });
    let distance = (grade as usize).abs_diff(wanted as usize);
    match grade.cmp(&wanted) {
        Ordering::Equal => Ok(()),
        Ordering::Greater => Err(Gap::Grade(distance, hundredths)),
        Ordering::Less => Err(Gap::Grade(distance, -hundredths)),
    }
}

fn advice(options: &Options, nearest: Gap) -> String {
    match nearest {
        Gap::Grid => "found no grid that fits these houses; leave one out".into(),
        Gap::Uniqueness => "found no unique puzzle with these cage sizes and this symmetry; allow \
                            more sizes, above all small ones, or add givens"
            .into(),
        Gap::Givens(excess) => {
            let givens = options.givens.unwrap_or(0);
            format!("found no puzzle with {givens} givens; the fewest was {}", givens + excess)
        }
        Gap::Guesses(short) => format!(
            "found no puzzle that takes {} guesses; the hardest took {}",
            options.min_guesses,
            options.min_guesses - short
        ),
        Gap::Grade(_, signed_rating) => format!(
            "found no {} puzzle with these options; {}",
            options.grade.map_or("such", Grade::name),
            if signed_rating > 0 {
                "all were harder, so try smaller cages or more givens"
            } else {
                "all were easier, so try larger cages or fewer givens"
            }
        ),
    }
}
