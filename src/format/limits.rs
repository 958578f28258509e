//! How much one record may hold. A file may hold any number of records.

/// The bytes of one record, and the characters that a link unpacks to.
pub(crate) const RECORD_BYTES: usize = 4 << 20;
/// The lines of one puzzle written in text, or of the titles above a puzzle.
pub(crate) const RECORD_LINES: usize = 500;
/// The fields of one CSV row.
pub(crate) const COLUMNS: usize = 16_384;
/// How deep the arrays and objects of one JSON record nest.
pub(crate) const JSON_DEPTH: usize = 64;
/// The values in one JSON record.
pub(crate) const JSON_VALUES: usize = 200_000;
/// The bytes of the prose that states a puzzle's rules.
pub(crate) const RULES_BYTES: usize = 16 << 10;
/// The bytes of a file that is read whole, as XML is.
pub(crate) const DOCUMENT_BYTES: usize = 32 << 20;
/// The cages that one record lists, valid or not.
pub(crate) const CAGES: usize = 500;
