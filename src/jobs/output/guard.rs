//! What a run must not write over, and how it says what it left.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use same_file::Handle;

use super::Kind;
use crate::format::{Feed, ReadOptions};

/// The terms on which a run writes its files.
#[derive(Clone, Default)]
pub(crate) struct Guard {
    /// Never written over. Among them, `-` is standard input.
    pub(crate) inputs: Vec<PathBuf>,
    /// How to read an old file of puzzles.
    pub(crate) options: ReadOptions,
    /// Whether a file of another kind may be replaced.
    pub(crate) force: bool,
    /// Once it is set, the run counts as unfinished.
    pub(crate) cancel: Option<Arc<AtomicBool>>,
    /// Hears where the work of an unfinished run is.
    pub(crate) on_unfinished: Option<fn(&str)>,
    /// Hears of the numbered files that are left from an earlier run.
    pub(crate) on_leftovers: Option<fn(&str)>,
}

impl Guard {
    /// The same, for a run that reads `feed`.
    pub(crate) fn reading(mut self, feed: &Feed) -> Self {
        self.inputs.extend(feed.paths().map(PathBuf::from));
        self.options = feed.inputs().first().map(|it| it.options().clone()).unwrap_or_default();
        self
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// Fails if `output`, or else standard output, is one of the inputs under any name.
    pub(super) fn refuse_inputs(&self, output: Option<&Path>) -> io::Result<()> {
        // Only files on disk are compared: opening a pipe would block, and a terminal may be both.
        let on_disk = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let is_on_disk = |it: &Handle| it.as_file().metadata().is_ok_and(|data| data.is_file());
        let Some(output) = output.map_or_else(|| Handle::stdout().ok().filter(is_on_disk), on_disk)
        else {
            return Ok(());
        };
        for input in &self.inputs {
            let handle = if input == "-" { Handle::stdin().ok() } else { on_disk(input) };
            if handle.is_some_and(|handle| handle == output) {
                let why =
                    format!("it is also an input ({}); choose another output", input.display());
                return Err(io::Error::new(io::ErrorKind::InvalidInput, why));
            }
        }
        Ok(())
    }

    /// Fails if there is a file at `path` that a run which writes `kind` must leave alone.
    pub(super) fn refuse_another_kind(&self, path: &Path, kind: Kind) -> io::Result<()> {
        if self.force || !path.is_file() {
            return Ok(());
        }
        kind.refuse_another(path, &self.options)
    }
}
