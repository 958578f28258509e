//! Arguments and presentation that several commands share.

mod args;
mod conditions;
pub(crate) mod ending;
mod inputs;
mod output;
mod paper;
mod progress;

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

pub(super) use args::{Threads, Timeout, choice, choice_among, parse_duration, parse_threads};
pub(super) use conditions::ConditionArgs;
pub(super) use ending::{exit, interrupt_flag, skip, skipped_files};
pub(super) use inputs::{Inputs, Reading};
pub(super) use output::{Force, OutputPath, PuzzleOutput, check_name};
pub(super) use paper::{Pages, parse_length};
pub(super) use progress::{ProgressBar, suspend};

use crate::jobs::solve::BatchError;
use crate::support::text;

/// Prints a line on standard error, above any progress bar. Escape codes in it are spelt out.
pub(super) fn note(message: impl Display) {
    let line = text::lines(&format!("{message}\n"));
    // A note that cannot be printed has no reader to tell.
    let _ = suspend(|| io::stderr().write_all(line.as_bytes()));
}

/// As [`note`], for a line with users' text in it, whose line ends are spelt out too.
pub(super) fn note_line(line: &str) {
    note(text::one_line(line));
}

/// Prints a sentence of a summary, in lines of 80 columns.
pub(super) fn note_wrapped(sentence: &str) {
    note(text::wrapped(sentence, 80).join("\n"));
}

/// Unwraps an I/O error, so that a closed pipe is recognised as one.
pub(super) fn batch_error(error: BatchError) -> anyhow::Error {
    match error {
        BatchError::Io(error) => error.into(),
        other => other.into(),
    }
}

/// Whether what goes to standard output may be coloured.
pub(super) fn wants_colour() -> bool {
    let variable = |name| std::env::var_os(name).unwrap_or_default();
    io::stdout().is_terminal() && variable("NO_COLOR").is_empty() && variable("TERM") != "dumb"
}
