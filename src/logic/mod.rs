//! Solving as a person does: hints and difficulty ratings.
//!
//! One engine finds the steps that human techniques allow. [`rate`] always takes the easiest and
//! weighs the effort; [`hint`] looks for the shortest explanation of a next digit.
//!
//! ```
//! use killer_batch::logic::{Position, hint};
//! use killer_batch::{Draft, Limits};
//!
//! let mut draft = Draft::new();
//! draft.givens.set("r1c1".parse()?, 4);
//! draft.add_cage(Some(13), ["r1c1".parse()?, "r1c2".parse()?]);
//!
//! let hint = hint(&draft.validate()?, &Position::default(), &Limits::default());
//! assert_eq!(hint.conclusion, "r1c2 is 9.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod candidates;
mod conditions;
mod families;
mod fillings;
mod geometry;
mod grade;
mod hint;
mod ladder;
mod leftovers;
mod passes;
mod pattern;
mod place;
mod position;
mod proof;
mod rating;
mod scale;
mod sum;
mod sum_cage;
mod technique;
#[cfg(test)]
mod tests;
mod weights;
mod words;

pub use candidates::{TrueCandidates, true_candidates};
pub(crate) use conditions::Conditions;
pub(crate) use conditions::{Band, Demands, Miss};
pub use grade::{Grade, ParseGradeError};
pub use hint::{
    Candidates, Hint, HintKind, Lesson, Placement, Removal, Step, hint, lesson, path, walkthrough,
};
pub use position::{ParsePositionError, Position};
pub(crate) use rating::rate_up_to;
pub use rating::{RATING_VERSION, Rating, rate, rate_within};
pub use technique::{Technique, TechniqueCounts};
