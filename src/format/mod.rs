//! Reading and writing puzzles in the notations that people use.
//!
//! The notation is detected from the content. A bad record never ends a read: it comes back as a
//! [`Record`] that says why it is [`Invalid`]. Everything in an input is used, or is named in
//! [`Record::passed_over`], or refuses the record.
//!
//! ```
//! use killer_batch::format::{self, Format};
//!
//! let records = format::read_str("id;cages\ncorner;3:R1C1 R1C2")?;
//! let puzzle = records[0].puzzle.clone()?;
//! assert_eq!(records[0].id(), "corner");
//! assert_eq!(format::to_text(&puzzle, Format::Csv)?, "id,givens,cages,label,solution\n1,,3:r1c1 r1c2,,");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod limits;
mod names;
mod notation;
mod read;
mod record;
mod syntax;
#[cfg(test)]
mod tests;
pub(crate) mod write;

pub use error::{Invalid, OptionError, ReadError, Refusal, WriteError};
pub use names::{Format, ParseFormatError};
pub(crate) use read::chunk::Chunk;
pub(crate) use read::feed::{Bookmark, Feed, Notices, Read};
pub use read::input::{Input, Records, read_str};
pub(crate) use read::split::{Checkpoint, Splitter};
pub use record::Record;
pub(crate) use record::note::Note;
pub use record::options::ReadOptions;
pub(crate) use record::origin::{Slot, Wrapper};
pub(crate) use record::role::Role;
pub(crate) use syntax::cages::push_cages;
pub(crate) use syntax::csv::{push_csv_text, unguard};
pub(crate) use syntax::grid::is_missing;
pub(crate) use syntax::json::Json;
pub(crate) use syntax::values::SUM_KEYS;
pub use write::{Writer, to_text};
