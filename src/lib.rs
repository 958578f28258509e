//! Solve, check, rate and generate killer and classic sudoku in bulk.
//!
//! ```
//! use killer_batch::{Draft, Limits, Status, Strategy, Verdict};
//!
//! let mut draft = Draft::new();
//! draft.add_cage(Some(3), ["r1c1".parse()?, "r1c2".parse()?]);
//! let puzzle = draft.validate()?;
//!
//! let verdict = Verdict::on(&puzzle, &mut *Strategy::Bitset.solver(), &Limits::default());
//! assert_eq!(verdict.status(), Status::Multiple);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Much of the library is there for the command alone.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod format;
pub mod generate;
mod jobs;
pub mod logic;
pub mod puzzle;
pub mod render;
pub mod repair;
pub mod report;
#[cfg(feature = "scan")]
pub mod scan;
pub mod solver;
mod support;
#[cfg(test)]
mod testing;
#[cfg(all(feature = "scan", feature = "png", feature = "pdf"))]
mod web;

pub use jobs::{check as audit, compare, solve as batch};
pub use puzzle::{Cage, Cell, CellSet, Draft, Grid, Puzzle, Variant, combos};
pub use solver::{Limits, Outcome, Solver, Status, Strategy, Verdict};
#[cfg(all(feature = "scan", feature = "png", feature = "pdf"))]
#[doc(hidden)]
pub use web::api;

/// The manual's Rust examples, and the names that it has promised, as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/batch.md")]
#[doc = include_str!("../docs/generate.md")]
#[doc = include_str!("../tests/interface/library.md")]
struct Manual;
