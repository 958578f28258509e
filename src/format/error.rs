//! What can go wrong with a record, an input or a conversion.

use std::ffi::OsStr;
use std::path::Path;
use std::{fmt, io};

use super::Format;
use super::record::role::Role;
use crate::Draft;
use crate::puzzle::InvalidPuzzle;
use crate::support::text::{or, printable};

/// The kind of reason for which a record or an input gives no puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Refusal {
    /// The text is damaged, or in no notation that is read.
    Unreadable,
    /// The input has only words, and no puzzle.
    NoPuzzle,
    /// The input is a picture or a PDF.
    Picture,
    /// It is a link that holds no puzzle.
    ShortLink,
    /// The puzzle has a rule, or a size, that is not solved.
    Rule,
    /// Something that was not read may be a part of the puzzle.
    UnreadClues,
    /// All was read, and the puzzle is not well formed: see [`Invalid::draft`].
    Faults,
}

/// A flag or a command that would have a record read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cure {
    /// `--map`, for one of these roles.
    NameOne(&'static [Role]),
    /// `--map`, for this role and this column or key.
    Map(Role, String),
    Ignore(String),
    Variant(String),
    /// `--cells`, with one of these values.
    Cells(Vec<String>),
    Encoding(&'static str),
    Scan,
}

impl fmt::Display for Cure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A name is the user's text, and must be safe to paste into a shell.
        let quoted = |text: &str| shlex::try_quote(&printable(text, 80)).map(String::from).ok();
        let quoted = |text| quoted(text).unwrap_or_default();
        match self {
            Self::NameOne(roles) => {
                let flags = roles.iter().map(|role| format!("--map {}=NAME", role.word()));
                write!(f, "name the column or key with {}", or(flags))
            }
            Self::Map(role, name) => {
                write!(f, "read it with --map {}={}", role.word(), quoted(name))
            }
            Self::Ignore(name) => {
                write!(f, "if it adds nothing to the puzzle, add --ignore {}", quoted(name))
            }
            Self::Variant(rules) => {
                write!(f, "if that is the rule, add --variant {}", quoted(rules))
            }
            Self::Cells(ways) => {
                let flags = ways.iter().map(|way| format!("--cells {way}"));
                write!(f, "or say how they are written, with {}", or(flags))
            }
            Self::Scan => f.write_str("read a picture with `killer-batch scan`"),
            Self::Encoding(name) => write!(f, "name its encoding, as with --encoding {name}"),
        }
    }
}

/// Why a record is not a well-formed puzzle. It displays as its cause, and then the flags of the
/// command that would have it read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid(Box<Reason>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Reason {
    refusal: Refusal,
    cause: String,
    cures: Vec<Cure>,
    draft: Option<Draft>,
}

impl Invalid {
    pub(crate) fn of(refusal: Refusal, cause: impl Into<String>) -> Self {
        Self(Box::new(Reason { refusal, cause: cause.into(), cures: Vec::new(), draft: None }))
    }

    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self::of(Refusal::Unreadable, cause)
    }

    /// The puzzle has `rule`, so a verdict without it would be on another puzzle.
    pub(crate) fn rule(rule: impl fmt::Display) -> Self {
        Self::of(Refusal::Rule, format!("unsupported rule: {rule}"))
    }

    /// The grid is `rows` by `columns`, which is no size that is solved.
    pub(crate) fn size(rows: impl fmt::Display, columns: impl fmt::Display) -> Self {
        Self::rule(format_args!("{rows}x{columns} grid; those from 4x4 to 9x9 are solved"))
    }

    pub(crate) fn with(mut self, cures: impl IntoIterator<Item = Cure>) -> Self {
        self.0.cures.extend(cures);
        self
    }

    /// The kind of reason.
    pub fn refusal(&self) -> Refusal {
        self.0.refusal
    }

    /// The reason in words, for a program that has no flags to offer.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// Whether the record was understood, and has a rule or a fault that is named.
    pub(crate) fn is_understood(&self) -> bool {
        matches!(self.refusal(), Refusal::Rule | Refusal::UnreadClues | Refusal::Faults)
    }

    /// The puzzle as written, if all of it could be read and only its cages are at fault.
    pub fn draft(&self) -> Option<&Draft> {
        self.0.draft.as_ref()
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.cause())?;
        self.0.cures.iter().try_for_each(|cure| write!(f, "; {cure}"))
    }
}

impl std::error::Error for Invalid {}

impl From<InvalidPuzzle> for Invalid {
    fn from(invalid: InvalidPuzzle) -> Self {
        const SHOWN: usize = 6;
        let cause = match invalid.faults() {
            [first, ..] if invalid.faults().len() > SHOWN => {
                format!("{first}; also, {} more faults", invalid.faults().len() - 1)
            }
            _ => invalid.to_string(),
        };
        let mut refused = Self::of(Refusal::Faults, cause);
        refused.0.draft = Some(invalid.draft().clone());
        refused
    }
}

/// An [`Invalid`] with a formatted message.
macro_rules! invalid {
    ($($message:tt)*) => { $crate::format::Invalid::new(format!($($message)*)) };
}
pub(crate) use invalid;

pub(crate) use crate::support::text::excerpt;

/// Text that is no value for one of the [`ReadOptions`](super::ReadOptions).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct OptionError(pub(crate) String);

/// An input that cannot be read, or that holds no puzzle.
#[derive(Debug, thiserror::Error)]
#[error("{input}: {cause}")]
pub struct ReadError {
    input: String,
    cause: ReadFailure,
    in_folder: bool,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ReadFailure {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    NoPuzzles(#[from] Invalid),
}

impl ReadError {
    pub(crate) fn new(input: &str, cause: impl Into<ReadFailure>) -> Self {
        Self { input: input.to_owned(), cause: cause.into(), in_folder: false }
    }

    pub(crate) fn in_folder(self, in_folder: bool) -> Self {
        Self { in_folder, ..self }
    }

    pub(crate) fn into_invalid(self) -> Invalid {
        match self.cause {
            ReadFailure::Io(error) => Invalid::new(error.to_string()),
            ReadFailure::NoPuzzles(invalid) => invalid,
        }
    }

    /// The error of the operating system or the decompressor, if it is one.
    pub fn io_error(&self) -> Option<&io::Error> {
        match &self.cause {
            ReadFailure::Io(error) => Some(error),
            ReadFailure::NoPuzzles(_) => None,
        }
    }

    /// Whether the file was met in a folder and shows no puzzle, so that a run may go on without it.
    pub fn is_skippable(&self) -> bool {
        self.in_folder && self.io_error().is_none()
    }

    /// Whether it is skippable, and by its name no collection: a picture, a licence or the like.
    pub(crate) fn is_harmless(&self) -> bool {
        const STEMS: &str = "readme license licence copying notice changelog thumbs desktop";
        const PICTURES: &str = "png jpg jpeg gif webp svg ico";
        let is_among = |words: &str, part: Option<&OsStr>| {
            words.split(' ').any(|word| part.is_some_and(|part| part.eq_ignore_ascii_case(word)))
        };
        let path = Path::new(&self.input);
        self.is_skippable()
            && (is_among(STEMS, path.file_stem()) || is_among(PICTURES, path.extension()))
    }
}

/// A record that cannot be written as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The notation is only read.
    #[error("`{0}` is only read; write one of {names}", names = Format::names(Format::is_writable))]
    ReadOnly(Format),
    /// The notation has no way to say this part of the puzzle.
    #[error("`{0}` cannot hold {1}; csv and jsonl hold any puzzle")]
    Lossy(Format, &'static str),
    /// The record holds no puzzle.
    #[error(transparent)]
    Invalid(Invalid),
}
