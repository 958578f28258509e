//! What a scan hands back.

use std::fmt;

use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;

use crate::{Cell, CellSet, Draft, Grid, Status};

/// A puzzle as read from a picture, with what is doubtful about it.
#[derive(Clone)]
#[non_exhaustive]
pub struct Scan {
    /// The cages and the printed givens.
    pub draft: Draft,
    /// The large digits that look like a player's: handwritten, or typed in another colour.
    pub entries: Grid,
    /// Which of the entries are handwritten.
    pub handwritten: CellSet,
    /// Which of the entries differ from the solution, if there is just one.
    pub mistakes: CellSet,
    /// Every sum, wall and large digit, and every doubtful absence of one.
    pub readings: Vec<Reading>,
    /// Where the rules chose something other than what the mark looks most like.
    pub corrections: Vec<Correction>,
    /// Doubts about the reading as a whole, each a sentence.
    pub warnings: Vec<String>,
    /// Where the grid is, starting from the puzzle's own top left.
    pub corners: Corners,
    /// The verdict on the draft, from a bounded search.
    pub status: Status,
    /// False if much of the draft is guessed: the grid is cut off or blurred, or is not there.
    pub credible: bool,
    /// Whether the diagonals seem to be houses: both are drawn, or they leave one solution of
    /// several. The draft is plain all the same.
    pub diagonals: bool,
    /// The subjects of the doubts and the corrections, the likeliest to be wrong first.
    pub worst_first: Vec<Subject>,
    pub(super) straightened: RgbImage,
}

impl Scan {
    /// The readings that a person should check.
    pub fn doubts(&self) -> impl Iterator<Item = &Reading> {
        self.readings.iter().filter(|reading| reading.doubtful)
    }

    /// The grid from edge to edge, upright and square, as a JPEG file.
    pub fn straightened_jpeg(&self) -> Vec<u8> {
        let mut file = Vec::new();
        JpegEncoder::new_with_quality(&mut file, 85)
            .encode_image(&self.straightened)
            .expect("a small picture encodes into memory");
        file
    }
}

impl fmt::Debug for Scan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scan")
            .field("draft", &self.draft)
            .field("entries", &self.entries)
            .field("doubts", &self.doubts().collect::<Vec<_>>())
            .field("corrections", &self.corrections)
            .field("warnings", &self.warnings)
            .field("status", &self.status)
            .finish_non_exhaustive()
    }
}

/// A thing read from the picture. It prints as `sum r1c1`, `wall r1c1 r1c2` or `digit r1c1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Subject {
    /// The sum of the cage whose first cell this is; for any other cell, that it shows no sum.
    Sum(Cell),
    /// Whether a cage ends between these two neighbours, which are in reading order.
    Wall(Cell, Cell),
    /// The large digit in this cell, and whether it is a given.
    Digit(Cell),
}

impl Subject {
    /// The cells at which to look.
    pub fn cells(self) -> CellSet {
        match self {
            Self::Sum(cell) | Self::Digit(cell) => CellSet::single(cell),
            Self::Wall(a, b) => CellSet::single(a) | CellSet::single(b),
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self {
            Self::Sum(_) => "sum",
            Self::Wall(..) => "wall",
            Self::Digit(_) => "digit",
        };
        write!(f, "{kind} {}", self.cells())
    }
}

/// How far one thing read can be trusted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// What was read.
    pub subject: Subject,
    /// From 0 to 1, weighing its looks and the rules.
    pub confidence: f32,
    /// Whether a person should check it.
    pub doubtful: bool,
}

/// A choice that the rules made against appearances. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Correction {
    /// What was corrected.
    pub subject: Subject,
    pub(super) seen: String,
    pub(super) chosen: String,
}

impl fmt::Display for Correction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.subject {
            Subject::Sum(cell) => write!(f, "The sum at {cell}"),
            Subject::Wall(a, b) => write!(f, "The side between {a} and {b}"),
            Subject::Digit(cell) => write!(f, "The digit at {cell}"),
        }?;
        write!(f, " looks like {}, but fits the rules as {}.", self.seen, self.chosen)
    }
}

/// The corners of a grid: top left, top right, bottom right, bottom left.
///
/// Each is `[x, y]` in fractions of the picture's width and height, with its EXIF rotation applied.
pub type Corners = [[f32; 2]; 4];
