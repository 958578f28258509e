//! The work of each command, from its inputs to its output, with no arguments and no terminal.

pub mod check;
pub mod compare;
pub(crate) mod convert;
pub(crate) mod doubt;
pub(crate) mod filter;
pub(crate) mod generate;
pub(crate) mod hint;
pub(crate) mod inspect;
pub(crate) mod output;
#[cfg(feature = "cli")]
pub(crate) mod render;
pub(crate) mod repair;
#[cfg(feature = "cli")]
pub(crate) mod scan;
pub mod solve;
