//! What knows nothing of sudoku.

pub(crate) mod bits;
pub(crate) mod folder;
pub(crate) mod names;
pub(crate) mod pipeline;
pub(crate) mod sort;
pub(crate) mod text;
