//! From files to records: decode, split into chunks, and parse each record on a worker.

pub(super) mod chunk;
mod decode;
pub(crate) mod feed;
pub(super) mod input;
pub(super) mod layout;
pub(super) mod split;
