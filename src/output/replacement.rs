//! A file that gets its name only once it is whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// The file that `path` names, after every link; `None` if it names an open stream, as
/// `/dev/stdout` does. The file need not exist.
pub(super) fn resolve(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return Ok(None) };
        let folder = folder.canonicalize()?;
        let names_a_folder = path.as_os_str().as_encoded_bytes().ends_with(b"/");
        if names_a_folder || folder.starts_with("/proc") || folder == Path::new("/dev/fd") {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(Some(folder.join(name))),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// The new content of a file, in a hidden file beside it, which is removed if this is dropped.
pub(super) struct Replacement {
    pub(super) path: PathBuf,
    pub(super) old: Option<File>,
    new: NamedTempFile,
}

impl Replacement {
    /// `path` is one that [`resolve`] gave.
    pub(super) fn new(path: PathBuf) -> io::Result<Self> {
        // A rename would get round a file's being read-only.
        let old = match File::options().write(true).open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            opened => Some(opened?),
        };
        let name: String =
            path.file_name().unwrap_or_default().to_string_lossy().chars().take(40).collect();
        let prefix = format!(".{name}.");
        let mut builder = tempfile::Builder::new();
        builder.prefix(&prefix).suffix(".part");
        let create =
            |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
        let new = match builder.make_in(path.parent().unwrap_or(&path), create) {
            // One may be allowed to write a file, and not its folder.
            Err(error) if old.is_some() && is_forbidden(&error) => builder.tempfile()?,
            new => new?,
        };
        if let Some(old) = &old {
            inherit(new.as_file(), &old.metadata()?);
        }
        Ok(Self { path, old, new })
    }

    pub(super) fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.new.as_file().write_all(bytes)
    }

    /// Some file systems report a full disk only now, which must be before the old file goes.
    pub(super) fn sync(&self) -> io::Result<()> {
        if self.old.is_some() { self.new.as_file().sync_data() } else { Ok(()) }
    }

    /// Whether the old file holds anything, other than just what the new one does.
    #[cfg(feature = "cli")]
    pub(super) fn would_lose_data(&self) -> bool {
        let size = |path: &Path| fs::metadata(path).map_or(0, |data| data.len());
        let [old, new] = [&self.path, self.new.path()];
        size(old) > 0 && (size(old) != size(new) || fs::read(old).ok() != fs::read(new).ok())
    }

    pub(super) fn commit(self) -> io::Result<()> {
        match (self.new.persist(&self.path), self.old) {
            (Ok(_), _) => Ok(()),
            // A file that is mounted by itself, or in a folder that is not ours, cannot be renamed over.
            (Err(failed), Some(mut old)) if is_forbidden(&failed.error) => {
                let length = io::copy(&mut failed.file.reopen()?, &mut old)?;
                old.set_len(length)
            }
            (Err(failed), _) => Err(failed.error),
        }
    }
}

/// Whether the place is the trouble, and not a full or failing disk.
fn is_forbidden(error: &io::Error) -> bool {
    use ErrorKind::*;
    matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem | ResourceBusy | CrossesDevices)
}

/// Gives `new` the owner and permissions of the old file, as far as the system allows.
fn inherit(new: &File, old: &fs::Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(new, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(new, None, Some(old.gid())));
    }
    let _ = new.set_permissions(old.permissions());
}
