//! A line of HoDoKu's library: `:TECHNIQUE:CANDIDATES:GRID:`, and then the state of a solving path.

use crate::format::error::invalid;
use crate::format::ledger::Ledger;
use crate::format::syntax::grid;
use crate::format::{Invalid, Record};

pub(super) fn marks(text: &str) -> bool {
    matches!(text.as_bytes(), [b':', b'0'..=b'9', _, _, _, b':' | b'-', ..]) && text.len() > 81
}

pub(super) fn read<'a>(text: &'a str, ledger: &mut Ledger) -> Result<Record<'a>, Invalid> {
    let mut fields = text.splitn(5, ':').skip(3);
    let cells = fields.next().ok_or_else(|| invalid!("a HoDoKu line is `:0000:x:GRID:::`"))?;
    // A `+` marks a digit that the player has placed, and that is no clue.
    let mut runs = cells.split('+');
    let first = runs.next().unwrap_or_default().to_owned();
    let givens = runs.fold(first, |givens, run| givens + "." + run.get(1..).unwrap_or("?"));
    if cells.contains('+') || fields.any(|steps| steps.contains(|c: char| c.is_ascii_digit())) {
        ledger.name("the player's digits and candidates");
    }
    Ok(Record::of_clues(grid::parse(&givens)?, Vec::new()))
}
