//! Where a run's data goes. `docs/output.md` has the rules.

mod encoder;
mod guard;
mod kind;
mod name;
mod numbered;
pub(crate) mod partial;
mod puzzles;
mod replacement;

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub(crate) use encoder::{Encoded, Encoder};
use flate2::Compression;
use flate2::write::GzEncoder;
pub(crate) use guard::Guard;
pub(crate) use kind::Kind;
pub(crate) use name::is_gzip;
pub(crate) use name::{Extension, format_of, unpacked};
pub(crate) use numbered::NumberedFiles;
pub(crate) use puzzles::{PuzzleSink, Written};
use replacement::Replacement;

use crate::support::text;

const BUFFER_SIZE: usize = 256 << 10;

/// A buffered file or standard output that its [`Guard`] allows, and whose errors name it.
///
/// A file keeps its old content until [`Output::finish`]. If that is never called, or the run was
/// cancelled, what was written stays under a [partial] name, and the guard hears of it.
pub(crate) struct Output(BufWriter<Target>);

impl Output {
    /// The file at `path`, or else standard output, for content of this `kind`.
    pub(crate) fn new(path: Option<&Path>, kind: Kind, guard: &Guard) -> io::Result<Self> {
        let name = path.map_or("standard output".into(), |path| path.display().to_string());
        let place = guard
            .refuse_inputs(path)
            .and_then(|()| path.map_or(Ok(()), name::refuse_other_packing))
            .and_then(|()| path.map_or(Ok(Place::Stdout), |path| Place::new(path, kind, guard)))
            .map_err(|error| named(&name, &error))?;
        let escapes = match &place {
            Place::Stdout => io::stdout().is_terminal(),
            Place::Stream(stream) => stream.is_terminal(),
            Place::File(_) => false,
        };
        let gzip =
            path.is_some_and(is_gzip).then(|| GzEncoder::new(Vec::new(), Compression::default()));
        let cancel = guard.cancel.clone();
        let target =
            Target { name, place, gzip, escapes, has_begun: false, has_failed: false, cancel };
        Ok(Self(BufWriter::with_capacity(BUFFER_SIZE, target)))
    }

    /// As [`Output::new`], for a report. Only one run at a time writes it, and where there is no
    /// old one to lose it has its name from the first row on, so that it can be watched.
    pub(crate) fn report(path: Option<&Path>, guard: &Guard) -> io::Result<Self> {
        let mut out = Self::new(path, Kind::Report, guard)?;
        out.with_report(|new| {
            new.old = new.old.take().map(replacement::locked).transpose()?;
            new.is_in_place = fs::metadata(&new.path).map_or(0, |data| data.len()) == 0;
            Ok(())
        })?;
        Ok(out)
    }

    /// The files that unfinished runs left in place of this report; `None` if it cannot be resumed.
    pub(crate) fn partial_reports(&mut self) -> io::Result<Option<Vec<PathBuf>>> {
        self.with_report(|new| Ok(partial::existing(&new.path)))
    }

    /// Has the report go on after the first `length` bytes of `file`: itself, or a partial one.
    pub(crate) fn resume(&mut self, file: &Path, length: u64) -> io::Result<()> {
        self.with_report(|new| new.resume(file, length)).map(drop)
    }

    /// Makes the file that takes the report's rows, and returns it if it can be resumed.
    pub(crate) fn begin_report(&mut self) -> io::Result<Option<PathBuf>> {
        let name = PathBuf::from(&self.0.get_ref().name);
        let file = self.with_report(|new| {
            new.write_all(&[])?;
            Ok(new.new_path.clone().filter(|_| !new.is_in_place))
        })?;
        Ok(file.map(|partial| partial.unwrap_or(name)))
    }

    /// Does nothing unless this is a file on disk that is not compressed.
    fn with_report<T>(
        &mut self,
        act: impl FnOnce(&mut Replacement) -> io::Result<T>,
    ) -> io::Result<Option<T>> {
        match self.0.get_mut() {
            Target { name, place: Place::File(new), gzip: None, .. } => {
                act(new).map(Some).map_err(|error| named(name, &error))
            }
            _ => Ok(None),
        }
    }

    /// Lets escape codes reach a terminal, for text that the caller has made safe.
    pub(crate) fn with_escape_codes(mut self) -> Self {
        self.0.get_mut().escapes = false;
        self
    }

    /// Whether this and `other` would end up as one file.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        match [self, other].map(|out| &out.0.get_ref().place) {
            [Place::File(one), Place::File(other)] => one.path == other.path,
            _ => false,
        }
    }

    /// Writes what is left and, unless the run was cancelled, puts the file in place of the old one.
    pub(crate) fn finish(mut self) -> io::Result<()> {
        if self.0.get_ref().cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            self.flush()
        } else {
            self.close()?.commit()
        }
    }

    /// As [`Output::finish`], unless that would lose what the old file holds. Returns whether it did.
    pub(crate) fn finish_if_harmless(self) -> io::Result<bool> {
        let mut closed = self.close()?;
        if let Place::File(new) = &mut closed.0.place
            && new.would_lose_data()
        {
            new.discard();
            return Ok(false);
        }
        closed.commit().map(|()| true)
    }

    /// Writes what is left, so that the file is whole on disk, though not yet under its name.
    pub(crate) fn close(mut self) -> io::Result<Closed> {
        self.0.flush()?;
        let (mut target, _) = self.0.into_parts();
        target.end().map_err(|error| named(&target.name, &error))?;
        Ok(Closed(target))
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

/// An output that is whole, and waits for its name.
pub(crate) struct Closed(Target);

impl Closed {
    pub(crate) fn commit(mut self) -> io::Result<()> {
        match &mut self.0.place {
            Place::File(new) => new.commit().map_err(|error| named(&self.0.name, &error)),
            _ => Ok(()),
        }
    }
}

struct Target {
    name: String,
    place: Place,
    /// It is never flushed, so that its bytes do not depend on the timing of the run.
    gzip: Option<GzEncoder<Vec<u8>>>,
    /// Whether to spell out what a terminal would obey.
    escapes: bool,
    has_begun: bool,
    /// After a failed write, any more would leave a gap.
    has_failed: bool,
    cancel: Option<Arc<AtomicBool>>,
}

impl Target {
    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        let written = match &mut self.place {
            Place::File(_) if self.has_failed => Err(io::Error::other("a write failed")),
            Place::File(new) => new.write_all(bytes),
            Place::Stream(stream) => stream.write_all(bytes),
            Place::Stdout => io::stdout().write_all(bytes),
        };
        self.has_failed |= written.is_err();
        written
    }

    fn end(&mut self) -> io::Result<()> {
        let end = self.gzip.take().map(GzEncoder::finish).transpose()?;
        self.put(&end.unwrap_or_default())?;
        if let Place::File(new) = &mut self.place { new.close() } else { Ok(()) }
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        if self.has_begun && self.gzip.is_some() {
            // The error that ended the run is the one to tell.
            let _ = self.end();
        }
    }
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.has_begun = true;
        let written = match &mut self.gzip {
            Some(gzip) => {
                gzip.write_all(bytes)?;
                let packed = std::mem::take(gzip.get_mut());
                self.put(&packed)
            }
            None if self.escapes => {
                self.put(text::lines(&String::from_utf8_lossy(bytes)).as_bytes())
            }
            None => self.put(bytes),
        };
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
    /// A device, a pipe, or a name for an open stream.
    Stream(File),
    File(Replacement),
}

impl Place {
    fn new(path: &Path, kind: Kind, guard: &Guard) -> io::Result<Self> {
        let is_special = fs::metadata(path).is_ok_and(|data| !data.is_file());
        Ok(match replacement::resolve(path)?.filter(|_| !is_special) {
            Some(file) => Self::File(Replacement::new(file, kind, guard)?),
            // If `/dev/stdout` leads to a file, the shell has emptied that, or was asked not to.
            None => Self::Stream(File::options().append(true).open(path)?),
        })
    }
}

fn named(name: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}
