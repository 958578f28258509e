//! Drawings of puzzles: SVG, PNG, PDF booklets and text for a terminal.
//!
//! ```
//! use killer_batch::Draft;
//! use killer_batch::render::Figure;
//!
//! let mut draft = Draft::new();
//! draft.add_cage(Some(3), ["r1c1".parse()?, "r1c2".parse()?]);
//! let figure = Figure::new(&draft.validate()?).with_title("Monday");
//! assert!(figure.to_svg().contains("Monday"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "pdf")]
mod book;
#[cfg(feature = "pdf")]
mod booklet;
mod constraints;
mod figure;
#[cfg(any(feature = "pdf", feature = "png"))]
mod font;
mod houses;
mod layout;
mod outline;
#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "png")]
mod png;
mod scene;
#[cfg(feature = "pdf")]
mod slots;
mod style;
mod svg;
mod terminal;
#[cfg(feature = "pdf")]
mod walkthrough;

#[cfg(feature = "pdf")]
pub use booklet::{Booklet, Paper};
#[cfg(feature = "pdf")]
pub(crate) use {book::Section, booklet::SmallPaper};

pub use figure::Figure;
pub(crate) use style::PRODUCER;

impl Figure {
    /// An SVG document.
    pub fn to_svg(&self) -> String {
        sheet_svg(std::slice::from_ref(self))
    }

    /// A PNG file, about 1,000 pixels wide.
    #[cfg(feature = "png")]
    pub fn to_png(&self) -> Vec<u8> {
        sheet_png(std::slice::from_ref(self))
    }

    /// Lines of box-drawing characters, 57 columns wide for a 9x9; `colour` adds ANSI colours.
    pub fn to_terminal(&self, colour: bool) -> String {
        terminal::draw(self, colour)
    }
}

/// An SVG document with `figures` in rows.
pub(crate) fn sheet_svg(figures: &[Figure]) -> String {
    svg::draw(&layout::sheet(figures))
}

/// A PNG file with `figures` in rows.
#[cfg(feature = "png")]
pub(crate) fn sheet_png(figures: &[Figure]) -> Vec<u8> {
    png::draw(&layout::sheet(figures))
}
