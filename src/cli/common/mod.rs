//! Arguments and presentation that several commands share.

mod args;
mod conditions;
mod inputs;
mod output;
mod progress;

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

pub(super) use args::{Threads, Timeout, choice, choice_among, parse_duration, parse_threads};
pub(super) use conditions::ConditionArgs;
pub(super) use inputs::{Inputs, Reading};
pub(super) use output::{OutputPath, PuzzleOutput, check_name};
pub(super) use progress::{ProgressBar, suspend};

use super::Exit;
use crate::batch::BatchError;
use crate::text;

/// The flag that Ctrl-C sets from the first call on. A second Ctrl-C ends the process at once.
pub(super) fn interrupt_flag() -> Arc<AtomicBool> {
    static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        // Without the handler Ctrl-C still ends the process, only less tidily.
        let _ = ctrlc::set_handler(|| {
            if FLAG.swap(true, Ordering::Relaxed) {
                std::process::exit(Exit::Interrupted as i32);
            }
        });
        Arc::default()
    });
    Arc::clone(&FLAG)
}

/// The exit code of a command that ran until its end or until Ctrl-C.
pub(super) fn exit(some_failed: bool) -> Exit {
    match (interrupt_flag().load(Ordering::Relaxed), some_failed) {
        (true, _) => Exit::Interrupted,
        (false, true) => Exit::SomeFailed,
        (false, false) => Exit::Success,
    }
}

/// Prints a line on standard error, above any progress bar. Escape codes in it are spelt out.
pub(super) fn note(message: impl Display) {
    let line = text::lines(&format!("{message}\n"));
    // A note that cannot be printed has no reader to tell.
    let _ = suspend(|| io::stderr().write_all(line.as_bytes()));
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
