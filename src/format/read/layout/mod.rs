//! Home-made layouts: CSV rows and JSON values, whose parts are known by their names and content.

pub(crate) mod alike;
pub(crate) mod appearance;
mod cages;
pub(crate) mod header;
pub(crate) mod member;
pub(crate) mod object;
mod resolve;
pub(crate) mod row;
mod rules;
