//! Report rows, the files that hold them, and their summary.

mod histogram;
mod layout;
mod page;
mod row;
mod sample;
mod saved;
mod summary;

pub(crate) use layout::Layout;
pub use layout::ReportFormat;
pub(crate) use row::WRONG_SOLUTION;
pub use row::{Row, Structure};
pub(crate) use sample::{Sample, Sampler};
pub use saved::{ReportError, SavedReports};
pub(crate) use saved::{Saved, read_saved};
pub(crate) use summary::Run;
pub use summary::Summary;
