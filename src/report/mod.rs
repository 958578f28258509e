//! Report rows, the files that hold them, and their summary.

mod cause;
mod coverage;
mod failures;
mod groups;
mod histogram;
mod page;
mod patterns;
pub(crate) mod plot;
mod row;
mod sample;
mod saved;
mod saved_row;
mod summary;
pub(crate) mod table;
mod writer;

pub use cause::{Cause, ParseCauseError};
pub(crate) use cause::{REPEAT_IN_CAGE, repeats_in_cages};
pub(crate) use failures::CageParts;
pub(crate) use row::{COUNT_TIMED_OUT, RATING_TIMED_OUT, WRONG_SOLUTION};
pub use row::{Row, Structure};
pub(crate) use sample::{Sample, Sampler};
pub use saved::{ReportError, SavedReports};
pub(crate) use saved::{Saved, read_saved};
pub(crate) use summary::Run;
pub use summary::Summary;
pub use writer::ReportFormat;
pub(crate) use writer::{Extras, RowWriter};
