//! Each command, as a user runs it.
#![cfg(feature = "cli")]

mod causes;
mod check;
mod common;
mod compare;
mod convert;
mod datasets;
mod filter;
mod generate;
mod hints;
#[cfg(unix)]
mod interrupted;
mod library;
#[cfg(unix)]
mod output;
mod puzzles;
mod render;
mod repair;
mod resume;
mod scan;
#[cfg(feature = "web")]
mod serve;
mod solve;
#[cfg(unix)]
mod streams;
mod summary;

/// The path of a committed dataset.
fn dataset(name: &str) -> String {
    format!("{}/datasets/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn dataset_text(name: &str) -> String {
    std::fs::read_to_string(dataset(name)).unwrap()
}
