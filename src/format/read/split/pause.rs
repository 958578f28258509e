//! Why framing pauses, and the loop that the framings by line share.

use super::frames::Frames;
use super::window::Window;
use crate::format::limits::RECORD_BYTES;

/// Why framing has paused.
#[derive(Debug)]
pub(super) enum Pause {
    /// No more can be told from the text in the window.
    NeedsText,
    /// What is framed must go into a chunk first.
    NeedsChunk,
    /// What began as JSON has a value on each line.
    IsJsonLines,
    Ended,
}

/// Hands `take` each line that is whole, with its number. One over the limit is a refused record.
#[inline]
pub(super) fn each_line(
    window: &mut Window,
    out: &mut Frames,
    mut take: impl FnMut(u64, &str, &mut Frames),
) -> Pause {
    while let Some(line) = window.line() {
        if line.len > RECORD_BYTES {
            // An empty line ends whatever is open, so that records stay in order.
            take(window.line_number(), BREAK, out);
            out.push_too_long(window.line_number(), window.rest());
            window.skip_line();
        } else {
            take(window.line_number(), &window.rest()[..line.len], out);
            window.advance(line.len_with_end, 1);
        }
    }
    if window.has_ended() { Pause::Ended } else { Pause::NeedsText }
}

/// Stands for a line that is not kept, and that no record runs across.
pub(super) const BREAK: &str = "\0";
