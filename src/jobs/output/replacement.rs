//! A file that gets its name only once it is whole.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::{Guard, Kind, partial};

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

/// The new content of a file. It is under a [partial] name until it is committed, and stays there
/// if this is dropped first.
pub(super) struct Replacement {
    pub(super) path: PathBuf,
    pub(super) old: Option<File>,
    has_old: bool,
    /// Where the new content is, from its first byte until it is committed.
    pub(super) new_path: Option<PathBuf>,
    new: Option<File>,
    /// How many bytes of it are whole.
    length: u64,
    has_rows: bool,
    /// Whether it is written under its own name, which has nothing to lose.
    pub(super) is_in_place: bool,
    on_unfinished: Option<fn(&str)>,
}

impl Replacement {
    /// `path` is one that [`resolve`] gave. Fails now if it cannot be written.
    pub(super) fn new(path: PathBuf, kind: Kind, guard: &Guard) -> io::Result<Self> {
        // A rename would get round a file's being read-only.
        let old = match File::options().write(true).open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                tempfile::tempfile_in(path.parent().unwrap_or(&path))?;
                None
            }
            opened => Some(opened?),
        };
        guard.refuse_another_kind(&path, kind)?;
        Ok(Self {
            path,
            has_old: old.is_some(),
            old,
            new_path: None,
            new: None,
            length: 0,
            has_rows: kind.has_rows(),
            is_in_place: false,
            on_unfinished: guard.on_unfinished,
        })
    }

    /// Goes on after the first `length` bytes of `file`, which is the old file or a partial one.
    pub(super) fn resume(&mut self, file: &Path, length: u64) -> io::Result<()> {
        self.is_in_place = same_file::is_same_file(file, &self.path).unwrap_or(false);
        let mut new = match self.old.take_if(|_| self.is_in_place) {
            Some(old) => old,
            None => File::options().write(true).open(file).and_then(locked)?,
        };
        // Cutting even nothing off would change its time.
        if new.metadata()?.len() != length {
            new.set_len(length)?;
        }
        new.seek(SeekFrom::Start(length))?;
        (self.new_path, self.new, self.length) = (Some(file.to_owned()), Some(new), length);
        Ok(())
    }

    fn create(&mut self) -> io::Result<(PathBuf, File)> {
        let create = |path: &Path| File::create_new(path).and_then(locked);
        if self.is_in_place {
            let file = self.old.take().map_or_else(|| create(&self.path), Ok)?;
            return Ok((self.path.clone(), file));
        }
        let (path, file) = match partial::create(&self.path, create) {
            // One may be allowed to write a file, and not its folder.
            Err(error) if self.has_old && is_forbidden(&error) => tempfile::Builder::new()
                .suffix(".partial")
                .tempfile()?
                .keep()
                .map(|it| (it.1, it.0))?,
            new => new?,
        };
        if let Some(old) = &self.old {
            inherit(&file, &old.metadata()?);
        }
        Ok((path, file))
    }

    pub(super) fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.new.is_none() {
            (self.new_path, self.new) = Some(self.create()?).unzip();
        }
        let mut file = self.new.as_ref().expect("it was just made");
        let result = file.write_all(bytes);
        if result.is_ok() {
            self.length += bytes.len() as u64;
            return result;
        }
        // Half a row could be read as another puzzle.
        let written = file.stream_position()?.saturating_sub(self.length) as usize;
        let rows =
            memchr::memrchr(b'\n', &bytes[..written.min(bytes.len())]).map_or(0, |at| at + 1);
        self.length = if self.has_rows { self.length + rows as u64 } else { 0 };
        file.set_len(self.length).and(result)
    }

    /// Lets go of both files: Windows renames nothing over a file that is open.
    pub(super) fn close(&mut self) -> io::Result<()> {
        // Some file systems report a full disk only now, which must be before the old file goes.
        if let Some(new) = self.new.take().filter(|_| self.has_old && !self.is_in_place) {
            new.sync_data()?;
        }
        self.old = None;
        Ok(())
    }

    /// Whether the old file holds anything, other than just what the new one does.
    pub(super) fn would_lose_data(&self) -> bool {
        let size = fs::metadata(&self.path).map_or(0, |data| data.len());
        let new = || fs::read(self.new_path.as_ref()?).ok();
        size > 0 && (size != self.length || fs::read(&self.path).ok() != new())
    }

    /// Has the new content go when this is dropped.
    pub(super) fn discard(&mut self) {
        self.length = 0;
    }

    /// Gives the new content its name. It must be closed.
    pub(super) fn commit(&mut self) -> io::Result<()> {
        let Some(new) = self.new_path.as_ref().filter(|_| !self.is_in_place) else { return Ok(()) };
        match fs::rename(new, &self.path) {
            // A file that is mounted by itself, or in a folder that is not ours, cannot be renamed over.
            Err(error) if self.has_old && is_forbidden(&error) => {
                let mut old = File::options().write(true).open(&self.path)?;
                let length = io::copy(&mut File::open(new)?, &mut old)?;
                old.set_len(length)?;
                fs::remove_file(new)?;
            }
            renamed => renamed?,
        }
        self.new_path = None;
        Ok(())
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        let Some(new) = self.new_path.as_ref().filter(|_| !self.is_in_place) else { return };
        if self.length == 0 {
            self.new = None;
            // At worst an empty file stays behind.
            let _ = fs::remove_file(new);
        } else if let Some(tell) = self.on_unfinished {
            let state = if self.has_old { "is as it was" } else { "is not written" };
            let [path, new] = [&self.path, new].map(|path| shortened(path));
            tell(&format!("the run did not finish, so {path} {state}; what it did is in {new}"));
        }
    }
}

/// `path` from the current folder, if it is below that.
fn shortened(path: &Path) -> String {
    let here = std::env::current_dir().and_then(fs::canonicalize).unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// Refuses a file that another run is writing, where the file system can tell.
pub(super) fn locked(file: File) -> io::Result<File> {
    // Elsewhere a lock would also keep out those who only read.
    match cfg!(unix).then(|| file.try_lock()) {
        Some(Err(TryLockError::WouldBlock)) => Err(io::Error::other("another run is writing it")),
        _ => Ok(file),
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

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn the_old_file_is_closed_before_the_rename() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().canonicalize().unwrap().join("old.csv");
        fs::write(&path, "id,givens,cages,label,solution\n").unwrap();
        let is_open = || {
            let mut open = fs::read_dir("/proc/self/fd").unwrap().flatten();
            open.any(|fd| fs::read_link(fd.path()).is_ok_and(|file| file == path))
        };
        let mut new = Replacement::new(path.clone(), Kind::Puzzles, &Guard::default()).unwrap();
        new.write_all(b"new").unwrap();
        assert!(is_open());
        new.close().unwrap();
        assert!(!is_open());
        new.commit().unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    }
}
