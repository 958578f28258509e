//! A file, a device or a pipe that is written where it is.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// A file keeps its old content until the first write, so a run that fails at once destroys nothing.
pub(super) struct InPlace {
    path: PathBuf,
    pub(super) file: File,
    pub(super) is_regular: bool,
    is_new: bool,
    /// Where the old content will be cut off; `None` once that is done.
    cut_at: Option<u64>,
}

impl InPlace {
    pub(super) fn new(path: &Path) -> io::Result<Self> {
        let is_new = fs::symlink_metadata(path).is_err();
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        let is_regular = file.metadata()?.is_file();
        Ok(Self { path: path.to_owned(), file, is_regular, is_new, cut_at: Some(0) })
    }

    /// Cuts nothing off: if `/dev/stdout` leads to a file, the shell has done that, or was asked not to.
    pub(super) fn appending(path: &Path) -> io::Result<Self> {
        let file = File::options().append(true).open(path)?;
        Ok(Self { path: path.to_owned(), file, is_regular: false, is_new: false, cut_at: None })
    }

    pub(super) fn keep(&mut self, length: u64) {
        self.cut_at = Some(length);
    }

    pub(super) fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if let Some(length) = self.cut_at.filter(|_| self.is_regular) {
            // Cutting even an empty file makes some file systems write it to disk on closing.
            if self.file.metadata()?.len() != length {
                self.file.set_len(length)?;
            }
            self.file.seek(SeekFrom::Start(length))?;
        }
        self.cut_at = None;
        self.file.write_all(bytes)
    }
}

impl Drop for InPlace {
    fn drop(&mut self) {
        if self.is_new && self.cut_at.is_some() {
            // At worst an empty file stays behind.
            let _ = fs::remove_file(&self.path);
        }
    }
}
