//! A file for each puzzle.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Closed, Guard, Kind, Output};
use crate::support::text::counted;

/// The files of a name in which `{n}` is a number, and `{nnn}` the same with zeros in front, to as
/// many digits as there are letters.
///
/// A new file gets its name at once. One that replaces another waits for the end of the run.
pub(crate) struct NumberedFiles {
    pattern: String,
    kind: Kind,
    guard: Guard,
    /// The numbers of the old files for which no new one has come.
    old: BTreeSet<u64>,
    waiting: Vec<Closed>,
    on_unfinished: Option<fn(&str)>,
}

impl NumberedFiles {
    /// `None` unless `path` has a place for a number. Fails if an old file may not be replaced.
    pub(crate) fn new(path: Option<&Path>, kind: Kind, guard: &Guard) -> io::Result<Option<Self>> {
        let Some(pattern) = path.and_then(Path::to_str).filter(|it| filled(it, 1) != **it) else {
            return Ok(None);
        };
        let old = numbers_in_use(pattern);
        for &number in &old {
            Output::new(Some(filled(pattern, number).as_ref()), kind, guard)?;
        }
        // One message tells of them all.
        let silent = Guard { on_unfinished: None, ..guard.clone() };
        let (pattern, on_unfinished) = (pattern.to_owned(), guard.on_unfinished);
        Ok(Some(Self { pattern, kind, guard: silent, old, waiting: Vec::new(), on_unfinished }))
    }

    pub(crate) fn write(&mut self, number: u64, content: &[u8]) -> io::Result<()> {
        let path = filled(&self.pattern, number);
        let mut out = Output::new(Some(path.as_ref()), self.kind, &self.guard)?;
        out.write_all(content)?;
        let closed = out.close()?;
        if self.old.remove(&number) {
            self.waiting.push(closed);
            return Ok(());
        }
        closed.commit()
    }

    /// Replaces the old files, unless the run was cancelled, and names those that are left over.
    pub(crate) fn finish(mut self) -> io::Result<()> {
        if self.guard.is_cancelled() {
            return Ok(());
        }
        while let Some(closed) = self.waiting.pop() {
            closed.commit()?;
        }
        if let Some(tell) = self.guard.on_leftovers.filter(|_| !self.old.is_empty()) {
            let mut names: Vec<_> = self.old.iter().map(|&it| filled(&self.pattern, it)).collect();
            if names.len() > 10 {
                names.splice(9..names.len() - 1, ["…".to_owned()]);
            }
            let files = counted(self.old.len() as u64, "file");
            tell(&format!("left over from an earlier run, {files}: {}", names.join(", ")));
        }
        Ok(())
    }
}

impl Drop for NumberedFiles {
    fn drop(&mut self) {
        if let Some(tell) = self.on_unfinished.filter(|_| !self.waiting.is_empty()) {
            let (pattern, files) = (&self.pattern, counted(self.waiting.len() as u64, "file"));
            tell(&format!(
                "the run did not finish, so the old {pattern} are as they were; what it did is in \
                 {files} beside them, as {pattern}.partial"
            ));
        }
    }
}

fn filled(pattern: &str, number: u64) -> String {
    let fill = |name: String, width: usize| {
        name.replace(&format!("{{{}}}", "n".repeat(width)), &format!("{number:0width$}"))
    };
    (1..=9).fold(pattern.to_owned(), fill)
}

/// The numbers with which `pattern` names a file.
fn numbers_in_use(pattern: &str) -> BTreeSet<u64> {
    let is_numbered = |path: &&Path| path.to_str().is_some_and(|it| filled(it, 1) != it);
    let folder = Path::new(pattern).ancestors().find(|path| !is_numbered(path));
    let entries = fs::read_dir(PathBuf::from(".").join(folder.unwrap_or("".as_ref())));
    let mut numbers = BTreeSet::new();
    for entry in entries.into_iter().flatten().flatten() {
        let name = entry.file_name();
        // The name may have digits of its own next to the number.
        for digits in name.to_string_lossy().split(|c: char| !c.is_ascii_digit()) {
            let pieces = (0..digits.len()).flat_map(|a| (a + 1..=digits.len()).map(move |b| a..b));
            numbers.extend(pieces.filter_map(|piece| digits[piece].parse::<u64>().ok()));
        }
    }
    numbers.retain(|&number| number > 0 && Path::new(&filled(pattern, number)).is_file());
    numbers
}
