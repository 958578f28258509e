//! Whether a command did all its work, and so may exit 0.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use super::note;
use crate::format::ReadError;

/// Why each file of a folder that could not be read was skipped.
static SKIPPED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
static HAS_UNFINISHED_FILE: AtomicBool = AtomicBool::new(false);

/// The flag that Ctrl-C sets from the first call on. A second Ctrl-C ends the process at once.
///
/// The signal's handler itself sets it. Ctrl-C also ends the program that feeds a pipe, and a
/// thread that set the flag could come later than that end of the input.
pub(crate) fn interrupt_flag() -> Arc<AtomicBool> {
    static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        let is_set = Arc::<AtomicBool>::default();
        // Without the handlers Ctrl-C still ends the process, only less tidily.
        let _ =
            flag::register_conditional_shutdown(SIGINT, Exit::Interrupted as i32, is_set.clone())
                .and_then(|_| flag::register(SIGINT, is_set.clone()));
        is_set
    });
    Arc::clone(&FLAG)
}

/// Names a file of a folder in which no puzzle could be read, once, and counts it as work not done.
pub(crate) fn skip(error: &ReadError) {
    let mut skipped = SKIPPED.lock().unwrap_or_else(PoisonError::into_inner);
    if skipped.insert(error.to_string()) {
        note(format_args!("error: skipped {error}"));
    }
}

pub(crate) fn skipped_files() -> u64 {
    SKIPPED.lock().unwrap_or_else(PoisonError::into_inner).len() as u64
}

/// Says where the work on a file is, and counts the file as work not done.
pub(super) fn leave_unfinished(message: &str) {
    HAS_UNFINISHED_FILE.store(true, Ordering::Relaxed);
    note(message);
}

/// The exit code of a command that ran until its end or until Ctrl-C.
pub(crate) fn exit(some_failed: bool) -> Exit {
    if interrupt_flag().load(Ordering::Relaxed) {
        Exit::Interrupted
    } else if some_failed || skipped_files() > 0 || HAS_UNFINISHED_FILE.load(Ordering::Relaxed) {
        Exit::SomeFailed
    } else {
        Exit::Success
    }
}

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Success = 0,
    /// Some of the work was not done, or a puzzle failed a check; the rest was done.
    SomeFailed = 1,
    /// The run could not be done.
    Error = 2,
    /// `compare --fail-if-slower` found it slower.
    Slower = 3,
    Interrupted = 130,
}
