//! Where puzzles come from: files, folders, standard input and pasted text.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::decode::Reader;
use super::layout::member::Member;
use super::layout::object;
use crate::format::error::ReadFailure;
use crate::format::record::parsed::Parsed;
use crate::format::record::role::Role;
use crate::format::syntax::cages::{parse_clean, small_side};
use crate::format::syntax::json::Json;
use crate::format::{
    Checkpoint, Chunk, Format, Invalid, ReadError, ReadOptions, Record, Splitter, notation,
};
use crate::support::folder;
use crate::{Grid, Puzzle};

/// One source of puzzles, not yet opened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    name: String,
    source: Source,
    in_folder: bool,
    options: ReadOptions,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Source {
    File(PathBuf),
    Stdin,
    Text(String),
}

impl Input {
    fn new(name: &str, source: Source) -> Self {
        Self { name: name.to_owned(), source, in_folder: false, options: ReadOptions::default() }
    }

    /// The file at `path`.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self::new(&path.display().to_string(), Source::File(path))
    }

    /// Standard input, named `-`.
    pub fn stdin() -> Self {
        Self::new("-", Source::Stdin)
    }

    /// The puzzles written in `text`, named `text`.
    pub fn text(text: &str) -> Self {
        Self::new("text", Source::Text(text.to_owned()))
    }

    /// The inputs that command-line arguments stand for: paths, `-`, links or puzzles' own text.
    ///
    /// A folder stands for the files in and below it, ordered by name. Hidden files, Markdown,
    /// `*.report.csv` and `*.partial` are left out.
    ///
    /// # Errors
    /// If an argument is none of those, or a folder is empty or cannot be listed.
    pub fn expand(arguments: &[impl AsRef<OsStr>]) -> Result<Vec<Self>, ReadError> {
        let mut inputs = Vec::new();
        for argument in arguments {
            let path = Path::new(argument);
            let name = path.to_string_lossy();
            if name == "-" {
                inputs.push(Self::stdin());
                continue;
            }
            match fs::metadata(path) {
                Ok(metadata) if metadata.is_dir() => {
                    inputs.extend(list_folder(path).map_err(|cause| ReadError::new(&name, cause))?);
                }
                Ok(_) => inputs.push(Self::file(path)),
                Err(_) if notation::is_pasted(&name) => inputs.push(Self::text(&name)),
                Err(error) => return Err(ReadError::new(&name, error)),
            }
        }
        Ok(inputs)
    }

    /// The same input, called `name` in reports and messages.
    #[must_use]
    pub fn with_name(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// The same input, read by `options`.
    #[must_use]
    pub fn with_options(self, options: ReadOptions) -> Self {
        Self { options, ..self }
    }

    pub(crate) fn options(&self) -> &ReadOptions {
        &self.options
    }

    /// Whether it is standard input.
    pub(crate) fn is_stdin(&self) -> bool {
        self.source == Source::Stdin
    }

    /// What reports and messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its path, if it is a file.
    pub fn path(&self) -> Option<&Path> {
        match &self.source {
            Source::File(path) => Some(path),
            Source::Stdin | Source::Text(_) => None,
        }
    }

    /// Its size in bytes, unless it is a stream.
    pub fn size(&self) -> Option<u64> {
        match &self.source {
            Source::File(path) => {
                Some(fs::metadata(path).ok().filter(fs::Metadata::is_file)?.len())
            }
            Source::Stdin => None,
            Source::Text(text) => Some(text.len() as u64),
        }
    }

    /// Its records, read as `format` or, with `None`, as whatever they turn out to be.
    ///
    /// # Errors
    /// If the file cannot be opened.
    pub fn records(&self, format: Option<Format>) -> Result<Records, ReadError> {
        self.open(format, None).map(Records::from_splitter)
    }

    /// Opens it, at its start or at a `checkpoint` of an earlier read of its file in the same
    /// `format`. Nothing is read before the first chunk is asked for.
    pub(crate) fn open(
        &self,
        format: Option<Format>,
        checkpoint: Option<&Checkpoint>,
    ) -> Result<Splitter, ReadError> {
        let open = || -> io::Result<Reader> {
            Ok(match (&self.source, checkpoint) {
                (Source::File(path), None) => Box::new(File::open(path)?),
                (Source::File(path), Some(checkpoint)) => {
                    let mut file = File::open(path)?;
                    file.seek(SeekFrom::Start(checkpoint.offset))?;
                    Box::new(file)
                }
                (_, Some(_)) => return Err(io::ErrorKind::NotSeekable.into()),
                (Source::Stdin, None) => Box::new(io::stdin()),
                (Source::Text(text), None) => Box::new(Cursor::new(text.clone())),
            })
        };
        let reader = open().map_err(|error| ReadError::new(&self.name, error))?;
        let mut options = self.options.clone().with_format(format);
        // Pasted text is decoded already.
        options.encoding.take_if(|_| matches!(self.source, Source::Text(_)));
        Ok(Splitter::new(&self.name, reader, options, checkpoint, self.in_folder))
    }
}

fn list_folder(path: &Path) -> Result<Vec<Input>, ReadFailure> {
    let is_wanted =
        |name: &str| ![".md", ".report.csv", ".partial"].iter().any(|end| name.ends_with(end));
    let files =
        folder::files(path, usize::MAX, is_wanted)?.into_iter().filter(|file| file.is_file());
    let inputs: Vec<_> = files.map(|file| Input { in_folder: true, ..Input::file(file) }).collect();
    if inputs.is_empty() {
        return Err(Invalid::new("the folder has no puzzle files").into());
    }
    Ok(inputs)
}

/// The records of one input, read as they are needed. It ends after an error.
#[derive(Debug)]
pub struct Records {
    splitter: Splitter,
    chunk: Option<Chunk>,
    next: usize,
}

impl Records {
    /// The records of `reader`, which errors call `name`; `None` detects the format.
    pub fn new(
        name: &str,
        reader: impl Read + Send + 'static,
        format: Option<Format>,
        options: ReadOptions,
    ) -> Self {
        let options = options.with_format(format);
        Self::from_splitter(Splitter::new(name, Box::new(reader), options, None, false))
    }

    fn from_splitter(splitter: Splitter) -> Self {
        Self { splitter, chunk: None, next: 0 }
    }
}

impl Iterator for Records {
    type Item = Result<Record<'static>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(chunk) = self.chunk.as_ref().filter(|chunk| self.next < chunk.len()) {
                self.next += 1;
                return Some(Ok(chunk.record(self.next - 1).into_owned()));
            }
            match self.splitter.next_chunk() {
                Ok(chunk) => (self.chunk, self.next) = (Some(chunk?), 0),
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

/// The records written in `text`, in any notation. There is at least one.
///
/// # Errors
/// If `text` holds nothing like a puzzle.
pub fn read_str(text: &str) -> Result<Vec<Record<'static>>, ReadError> {
    Input::text(text).records(None)?.collect()
}

impl ReadOptions {
    /// The record of the `givens` and `cages` fields of the puzzle CSV. One may be empty.
    pub fn read_fields(&self, givens: &str, cages: &str) -> Record<'static> {
        let [givens, cages] = [givens, cages].map(|field| Json::Text(field.trim().into()));
        let members = [
            Member::new("givens", Role::Givens, &givens),
            Member::new("cages", Role::Cages, &cages),
        ];
        Parsed::new(self).into_record(|parsed| object::read_parts(&members, parsed))
    }

    /// The record of the one puzzle in `text`, in any notation. It is invalid if there are more.
    pub fn read_text(&self, text: &str) -> Record<'static> {
        let text = text.trim_matches(['\n', '\r', ' ']);
        let clean = if self.variant.is_none() { text.as_bytes() } else { &[] };
        let is_plain = |cages: &Vec<_>| !cages.is_empty() && small_side(cages).is_none();
        if let Some(givens) = Grid::from_ascii(clean) {
            return Record::new(Puzzle::classic(givens));
        } else if let Some(cages) = parse_clean(clean).filter(is_plain) {
            return Record::of_clues(Grid::EMPTY, cages);
        }
        let records = Input::text(text).with_options(self.clone()).records(None);
        match records.and_then(|records| records.take(2).collect::<Result<Vec<_>, _>>()) {
            Ok(mut records) if records.len() == 1 => records.remove(0),
            Ok(_) => Invalid::new("the text holds more than one puzzle").into(),
            Err(error) => error.into_invalid().into(),
        }
    }
}
