//! The back end of the page: its requests, and the server that `serve` runs.

pub mod api;
#[cfg(feature = "web")]
pub(crate) mod server;
