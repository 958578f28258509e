//! From any unique puzzle to one that meets the options, by small changes that do no harm.

use super::classic::Classic;
use super::context::{Context, Recipe};
use super::goal::Standing;
use super::killer::Killer;
use super::signs::{SignedClassic, SignedKiller};
use super::{GenerateError, Options};
use crate::logic::{Grade, Miss};
use crate::{Grid, Puzzle};

/// Changes without progress after which a new solution is drawn.
const PATIENCE: usize = 30;
/// The same for a puzzle that will do, and only misses the aim.
const AIMING_PATIENCE: usize = 100;
/// The same when the goal is a number of givens or guesses, which takes a longer climb.
const LONG_PATIENCE: usize = 400;
/// The cost of drawing a solution and laying its first cages, in guesses.
const START_COST: u64 = 200;
/// The cost of a rating, in guesses.
const RATING_COST: u64 = 1_000;
/// Once a puzzle will do, one nearer the aim is looked for through this many ratings.
const AIMING_RATINGS: usize = 400;

/// The first thing that a puzzle lacks; the less, the nearer the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    /// It will do, but its rating is this far from the aim.
    Aim(u32),
    /// It is this far from the difficulty asked for.
    Difficulty { distance: u32, miss: Miss, is_too_hard: bool },
    /// It takes this many guesses too few.
    Guesses(u64),
    /// It has this many givens too many.
    Givens(usize),
    /// It is not unique.
    Uniqueness,
    /// No full grid was found for its houses.
    Grid,
}

/// A puzzle that meets the options.
#[derive(Debug)]
pub(super) struct Found {
    pub(super) puzzle: Puzzle,
    pub(super) solution: Grid,
    pub(super) grade: Option<Grade>,
    pub(super) rating: u32,
}

/// The puzzle nearest the aim so far, and how long a nearer one is still looked for.
struct Best {
    found: Option<(u32, Found)>,
    ratings_left: usize,
}

impl Best {
    fn is_final(&self) -> bool {
        self.found.as_ref().is_some_and(|(distance, _)| *distance == 0 || self.ratings_left == 0)
    }

    fn offer(&mut self, distance: u32, found: Found) {
        if self.found.as_ref().is_none_or(|(least, _)| distance < *least) {
            self.found = Some((distance, found));
        }
    }
}

/// Makes a puzzle and its solution, or says what the nearest one lacked.
pub(super) fn climb(context: &mut Context, options: &Options) -> Result<Found, GenerateError> {
    let mut nearest = if options.rules.is_plain() { Gap::Uniqueness } else { Gap::Grid };
    let mut best = Best { found: None, ratings_left: AIMING_RATINGS };
    while context.has_budget() && !best.is_final() {
        context.spend(START_COST);
        let Some((variant, solution)) = options.rules.draw(context)? else { continue };
        let (square, givens) = (options.symmetry.on(variant.size()), options.givens.unwrap_or(0));
        let mut recipe: Box<dyn Recipe> = if options.classic {
            let full = variant.draft(solution, Vec::new()).validate().expect("it has no cages");
            match options.rules.draws_signs {
                true => Box::new(SignedClassic::new(full, square, givens)),
                false => Box::new(Classic::new(full, square, givens)),
            }
        } else {
            let killer =
                Killer::new(&mut context.rng, variant, solution, options.sizes(), square, givens);
            match options.rules.draws_signs {
                true => Box::new(SignedKiller::new(killer, solution, options.goal().is_some())),
                false => Box::new(killer),
            }
        };
        let gap = climb_with(context, options, solution, &mut best, &mut *recipe);
        nearest = nearest.min(gap);
    }
    best.found
        .map(|(_, found)| found)
        .ok_or_else(|| GenerateError::NotFound(advice(options, nearest)))
}

/// Climbs among the puzzles of one solution, offers `best` those that will do, and gives the least gap.
fn climb_with(
    context: &mut Context,
    options: &Options,
    solution: Grid,
    best: &mut Best,
    recipe: &mut dyn Recipe,
) -> Gap {
    let (mut nearest, mut least) = (None, Gap::Uniqueness);
    let mut patience = 1;
    while patience > 0 && context.has_budget() && !best.is_final() {
        patience -= 1;
        let Some(puzzle) = recipe.make(context, nearest.as_ref()) else { continue };
        if nearest.as_ref() == Some(&puzzle) {
            continue;
        }
        best.ratings_left -= usize::from(best.found.is_some());
        let gap = judge(context, options, &puzzle).map_or_else(
            |gap| gap,
            |(grade, rating, distance)| {
                best.offer(distance, Found { puzzle: puzzle.clone(), solution, grade, rating });
                Gap::Aim(distance)
            },
        );
        if gap < least {
            patience = match gap {
                Gap::Aim(_) => AIMING_PATIENCE,
                Gap::Difficulty { .. } => PATIENCE,
                _ => LONG_PATIENCE,
            };
        }
        if gap <= least {
            (nearest, least) = (Some(puzzle), gap);
        }
    }
    least
}

/// Holds a unique puzzle to the options, the cheapest test first. For one that will do, gives its
/// grade, its rating and how far that is from the aim.
fn judge(
    context: &mut Context,
    options: &Options,
    puzzle: &Puzzle,
) -> Result<(Option<Grade>, u32, u32), Gap> {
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
    let Some(goal) = options.goal() else { return Ok((None, 0, 0)) };
    context.spend(RATING_COST);
    match goal.standing(puzzle) {
        Standing::Fit { grade, rating, distance } => Ok((Some(grade), rating, distance)),
        Standing::Unfit { distance, miss, is_too_hard } => {
            Err(Gap::Difficulty { distance, miss, is_too_hard })
        }
    }
}

fn advice(options: &Options, nearest: Gap) -> String {
    match nearest {
        Gap::Grid => "found no grid that fits these rules; leave one out".into(),
        Gap::Uniqueness if options.rules.draws_signs => {
"found no unique puzzle that needs signs; allow smaller cages, or ask for fewer givens or rules".into()
}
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
        Gap::Aim(_) | Gap::Difficulty { miss: Miss::Technique, .. } => {
            "found no puzzle that uses this technique; allow other grades, or try another seed"
                .into()
        }
        Gap::Difficulty { miss, is_too_hard, .. } => format!(
            "found no {} puzzle with these options; {}",
            options.grade.map_or("such", Grade::name),
            if is_too_hard || miss == Miss::MaxTechnique {
                "all were harder, so try smaller cages or more givens"
            } else {
                "all were easier, so try larger cages or fewer givens"
            }
        ),
    }
}
