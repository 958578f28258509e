//! Home-made layouts: CSV rows and JSON values, whose parts are known by their names and content.

pub(crate) mod alike;
mod cages;
pub(crate) mod header;
pub(crate) mod object;
pub(crate) mod parts;
mod resolve;
pub(crate) mod row;
mod rules;
mod shape;
