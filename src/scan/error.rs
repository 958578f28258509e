//! Why no puzzle was read.

/// Why no puzzle was read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScanError {
    /// The file is not JPEG, PNG or WebP; this says what it is, as in "a HEIC picture".
    #[error("this is {0}; save it as JPEG, PNG or WebP, or take a screenshot of it")]
    Unsupported(&'static str),
    /// The decoder gave up, for this reason.
    #[error("the picture is damaged ({0}); save or copy it again")]
    Damaged(String),
    /// The picture is over [`ScanOptions::max_pixels`](super::ScanOptions::max_pixels).
    #[error("the picture has {pixels} pixels and the limit is {limit}; crop or shrink it")]
    #[non_exhaustive]
    TooLarge {
        /// Its width times its height.
        pixels: u64,
        /// The limit.
        limit: u64,
    },
    /// Decoding the picture takes this many megabytes, which the system refuses.
    #[error(
        "the picture needs {0} MB of memory, which is over the system's limit; crop or shrink it"
    )]
    OutOfMemory(u64),
    /// No 9 by 9 grid with a puzzle in it was found. Giving its corners may still work.
    #[error("no sudoku grid found; take the whole grid, flat and in focus, or give its corners")]
    NoGrid,
    /// The grid has this many cells on a side, and not nine.
    #[error("the grid is {0}x{0}, and only 9x9 grids are scanned{cure}", cure = if *.0 < 9 { "; enter it by hand" } else { "" })]
    OtherSize(usize),
    /// The corners given do not enclose a grid.
    #[error("the corners do not enclose a grid; give them in order round it, on the picture")]
    BadCorners,
    /// The time ran out before any grid was read.
    #[error("the time ran out before a grid was read; crop the picture to the grid")]
    Timeout,
}
