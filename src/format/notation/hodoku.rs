//! A line of HoDoKu's library: `:TECHNIQUE:CANDIDATES:GRID:`, and then the state of a solving path.

use crate::format::Invalid;
use crate::format::error::invalid;
use crate::format::record::parsed::Parsed;

pub(super) fn marks(text: &str) -> bool {
    matches!(text.as_bytes(), [b':', b'0'..=b'9', _, _, _, b':' | b'-', ..]) && text.len() > 81
}

pub(super) fn read(text: &str, parsed: &mut Parsed) -> Result<(), Invalid> {
    let mut fields = text.splitn(5, ':').skip(3);
    let cells = fields.next().ok_or_else(|| invalid!("a HoDoKu line is `:0000:x:GRID:::`"))?;
    // A `+` marks a digit that the player has placed, and that is no clue.
    let mut runs = cells.split('+');
    let first = runs.next().unwrap_or_default().to_owned();
    let givens = runs.fold(first, |givens, run| givens + "." + run.get(1..).unwrap_or("?"));
    if cells.contains('+') || fields.any(|steps| steps.contains(|c: char| c.is_ascii_digit())) {
        parsed.suspect("the player's digits and candidates");
    }
    parsed.givens = parsed.read_grid(&givens)?;
    Ok(())
}
