//! Where a run's data goes. `docs/output.md` has the rules.

#[cfg(feature = "cli")]
mod encoder;
mod in_place;
#[cfg(feature = "cli")]
mod json;
#[cfg(feature = "cli")]
mod models;
mod name;
#[cfg(feature = "cli")]
mod puzzles;
mod replacement;

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use in_place::InPlace;
pub(crate) use name::is_gzip;
#[cfg(feature = "cli")]
pub(crate) use name::{Numbered, Promise, format_of, unpacked};
use replacement::Replacement;
use same_file::Handle;
#[cfg(feature = "cli")]
pub(crate) use {
    encoder::{Encoded, Encoder},
    puzzles::{PuzzleSink, Written},
};

use crate::text;

const BUFFER_SIZE: usize = 256 << 10;

/// A buffered file or standard output that is none of the inputs, and whose errors name it.
///
/// A file keeps its old content until [`Output::finish`], and for good if that is never called.
pub(crate) struct Output(BufWriter<Target>);

impl Output {
    /// The file at `path`, or else standard output. Among `inputs`, `-` is standard input.
    pub(crate) fn new(
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> io::Result<Self> {
        Self::open(path, inputs, Place::replacing)
    }

    /// As [`Output::new`], but a plain file is written where it is, from the first byte on, so that
    /// a run that is killed can be continued.
    pub(crate) fn in_place(
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> io::Result<Self> {
        Self::open(path, inputs, |path| Ok(Place::InPlace(InPlace::new(path)?)))
    }

    fn open(
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
        place: fn(&Path) -> io::Result<Place>,
    ) -> io::Result<Self> {
        let name = path.map_or("standard output".into(), |path| path.display().to_string());
        let place = refuse_inputs(path, inputs)
            .and_then(|()| path.map_or(Ok(()), name::refuse_other_packing))
            .and_then(|()| path.map_or(Ok(Place::Stdout), place))
            .map_err(|error| named(&name, &error))?;
        let escapes = match &place {
            Place::Stdout => io::stdout().is_terminal(),
            place => place.file().is_some_and(File::is_terminal),
        };
        let gzip =
            path.is_some_and(is_gzip).then(|| GzEncoder::new(Vec::new(), Compression::default()));
        Ok(Self(BufWriter::with_capacity(
            BUFFER_SIZE,
            Target { name, place, gzip, escapes, has_failed: false },
        )))
    }

    /// Lets escape codes reach a terminal, for text that the caller has made safe.
    #[cfg(feature = "cli")]
    pub(crate) fn with_escape_codes(mut self) -> Self {
        self.0.get_mut().escapes = false;
        self
    }

    /// Whether this is a file on disk that is written in place.
    pub(crate) fn is_resumable(&self) -> bool {
        matches!(&self.0.get_ref().place, Place::InPlace(open) if open.is_regular)
    }

    /// Whether this and `other` would end up as one file.
    #[cfg(feature = "cli")]
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        match [self, other].map(|out| &out.0.get_ref().place) {
            [Place::Replacing(one), Place::Replacing(other)] => one.path == other.path,
            _ => false,
        }
    }

    /// Refuses a file that another run is writing, where the file system can tell.
    pub(crate) fn lock(&self) -> io::Result<()> {
        let Target { name, place, .. } = self.0.get_ref();
        // Elsewhere a lock would also keep out those who only read.
        let is_lockable = |file: &&File| cfg!(unix) && file.metadata().is_ok_and(|m| m.is_file());
        match place.file().filter(is_lockable).map(File::try_lock) {
            Some(Err(TryLockError::WouldBlock)) => {
                Err(named(name, &io::Error::other("another run is writing it")))
            }
            _ => Ok(()),
        }
    }

    /// Has writing in place go on after the file's first `length` bytes.
    pub(crate) fn keep(&mut self, length: u64) {
        if let Place::InPlace(open) = &mut self.0.get_mut().place {
            open.keep(length);
        }
    }

    /// Cuts off the old content now, if the file is written in place.
    pub(crate) fn begin(&mut self) -> io::Result<()> {
        let Target { name, place, .. } = self.0.get_mut();
        place.write_all(&[]).map_err(|error| named(name, &error))
    }

    /// Writes what is left, and puts the file in place of the old one.
    pub(crate) fn finish(self) -> io::Result<()> {
        Self::finish_all([self])
    }

    /// As [`Output::finish`]. No old file goes before all the new ones are on disk.
    pub(crate) fn finish_all(outputs: impl IntoIterator<Item = Self>) -> io::Result<()> {
        let closed: Vec<Target> = outputs.into_iter().map(Self::close).collect::<Result<_, _>>()?;
        closed.into_iter().try_for_each(Target::commit)
    }

    /// As [`Output::finish`], unless that would lose what the old file holds. Returns whether it did.
    #[cfg(feature = "cli")]
    pub(crate) fn finish_if_harmless(self) -> io::Result<bool> {
        let target = self.close()?;
        let is_harmless = !matches!(&target.place, Place::Replacing(new) if new.would_lose_data());
        if is_harmless {
            target.commit()?;
        }
        Ok(is_harmless)
    }

    fn close(mut self) -> io::Result<Target> {
        self.0.flush()?;
        let (mut target, _) = self.0.into_parts();
        let mut close = || {
            let end = target.gzip.take().map(GzEncoder::finish).transpose()?;
            target.place.write_all(&end.unwrap_or_default())?;
            match &target.place {
                Place::Replacing(_) if target.has_failed => Err(io::Error::other("a write failed")),
                Place::Replacing(new) => new.sync(),
                _ => Ok(()),
            }
        };
        close().map_err(|error| named(&target.name, &error))?;
        Ok(target)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

struct Target {
    name: String,
    place: Place,
    /// It is never flushed, so that its bytes do not depend on the timing of the run.
    gzip: Option<GzEncoder<Vec<u8>>>,
    /// Whether to spell out what a terminal would obey.
    escapes: bool,
    /// After a failed write the file has a gap, and must never get its name.
    has_failed: bool,
}

impl Target {
    fn commit(self) -> io::Result<()> {
        match self.place {
            Place::Replacing(new) => new.commit().map_err(|error| named(&self.name, &error)),
            _ => Ok(()),
        }
    }
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match &mut self.gzip {
            Some(gzip) => gzip
                .write_all(bytes)
                .and_then(|()| self.place.write_all(&std::mem::take(gzip.get_mut()))),
            None if self.escapes => {
                self.place.write_all(text::lines(&String::from_utf8_lossy(bytes)).as_bytes())
            }
            None => self.place.write_all(bytes),
        };
        self.has_failed |= written.is_err();
        written.map(|()| bytes.len()).map_err(|error| named(&self.name, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        match self.place {
            Place::Stdout => io::stdout().flush().map_err(|error| named(&self.name, &error)),
            _ => Ok(()),
        }
    }
}

enum Place {
    Stdout,
    InPlace(InPlace),
    Replacing(Replacement),
}

impl Place {
    /// Only a file on disk can be replaced: not a device, a pipe, or a name for an open stream.
    fn replacing(path: &Path) -> io::Result<Self> {
        let is_special = fs::metadata(path).is_ok_and(|data| !data.is_file());
        Ok(match replacement::resolve(path)?.filter(|_| !is_special) {
            Some(file) => Self::Replacing(Replacement::new(file)?),
            None => Self::InPlace(InPlace::appending(path)?),
        })
    }

    /// What now goes by the output's name.
    fn file(&self) -> Option<&File> {
        match self {
            Self::Stdout => None,
            Self::InPlace(open) => Some(&open.file),
            Self::Replacing(new) => new.old.as_ref(),
        }
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Stdout => io::stdout().write_all(bytes),
            Self::InPlace(open) => open.write_all(bytes),
            Self::Replacing(new) => new.write_all(bytes),
        }
    }
}

/// Fails if `output`, or else standard output, is one of `inputs` under any name.
fn refuse_inputs(
    output: Option<&Path>,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> io::Result<()> {
    // Only files on disk are compared: opening a pipe would block, and a terminal may be both.
    let on_disk = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let is_on_disk = |handle: &Handle| handle.as_file().metadata().is_ok_and(|data| data.is_file());
    let Some(output) = output.map_or_else(|| Handle::stdout().ok().filter(is_on_disk), on_disk)
    else {
        return Ok(());
    };
    for input in inputs {
        let input = input.as_ref();
        let handle = if input == "-" { Handle::stdin().ok() } else { on_disk(input) };
        if handle.is_some_and(|handle| handle == output) {
            let why = format!("it is also an input ({}); choose another output", input.display());
            return Err(io::Error::new(io::ErrorKind::InvalidInput, why));
        }
    }
    Ok(())
}

fn named(name: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}
