//! From a photo or screenshot to a draft.
//!
//! ```no_run
//! use killer_batch::scan::{ScanOptions, scan};
//!
//! let scan = scan(&std::fs::read("photo.jpg")?, &ScanOptions::default())?;
//! for reading in scan.doubts() {
//!     println!("check {}", reading.subject);
//! }
//! let puzzle = scan.draft.validate()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// A picture flows through these in turn: `picture` decodes it, `locate` proposes grids, `align`
// fits a `mesh` to the printed lines, `straighten` flattens them, `diagonals` rubs out the lines of
// that variant, `patches` and `ink` score every reading of every mark, and `decide` lets the rules
// choose. `attempt` drives the steps.
mod align;
mod attempt;
mod decide;
mod diagonals;
mod error;
mod ink;
mod locate;
mod mesh;
mod net;
mod patches;
mod picture;
mod plane;
mod reading;
mod straighten;
#[cfg(all(test, feature = "png"))]
mod tests;

use std::time::Duration;

pub(crate) use decide::with_diagonals;
pub use error::ScanError;
use mesh::Mesh;
use picture::Picture;
pub use reading::Corners;
pub use reading::{Correction, Reading, Scan, Subject};

use crate::solver::Deadline;

/// Where to look, and at what cost to give up.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScanOptions {
    /// Roughly where the grid is; it is searched for if this is `None`.
    pub corners: Option<Corners>,
    /// Refuse a picture of more pixels than this, before decoding it. 128 million by default.
    pub max_pixels: u64,
    /// After this long, settle for the best reading so far.
    pub timeout: Option<Duration>,
}

impl Default for ScanOptions {
    fn default() -> Self {
        Self { corners: None, max_pixels: 128_000_000, timeout: None }
    }
}

impl ScanOptions {
    /// Sets [`ScanOptions::corners`].
    #[must_use]
    pub fn with_corners(self, corners: Corners) -> Self {
        Self { corners: Some(corners), ..self }
    }

    /// Sets [`ScanOptions::max_pixels`].
    #[must_use]
    pub fn with_max_pixels(self, max_pixels: u64) -> Self {
        Self { max_pixels, ..self }
    }

    /// Sets [`ScanOptions::timeout`].
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }
}

/// Reads the puzzle in a JPEG, PNG or WebP file. Of several grids, it takes the largest.
///
/// # Errors
/// If the file cannot be decoded or shows no grid. A poor reading is not an error: see
/// [`Scan::doubts`] and [`Scan::warnings`].
pub fn scan(file: &[u8], options: &ScanOptions) -> Result<Scan, ScanError> {
    let deadline = &Deadline::after(options.timeout);
    let picture = Picture::decode(file, options.max_pixels)?;
    let best = match options.corners {
        Some(corners) => {
            let mesh = Mesh::of_user_corners(&picture, corners).ok_or(ScanError::BadCorners)?;
            attempt::at(&picture, &mesh, deadline)
        }
        None => attempt::anywhere(&picture, deadline)?,
    };
    Ok(best.decision.into_scan(best.mesh.corners(&picture), picture.straighten(&best.mesh)))
}
