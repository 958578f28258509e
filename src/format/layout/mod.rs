//! Home-made layouts: CSV rows and JSON values, whose parts are known by their names and content.

mod cages;
pub(super) mod header;
pub(super) mod named;
mod regions;
mod resolve;
pub(super) mod row;
pub(super) mod shape;
