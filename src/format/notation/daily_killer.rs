//! The base64 boards of dailykillersudoku.com.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use crate::format::Invalid;
use crate::format::error::invalid;
use crate::format::record::parsed::Parsed;
use crate::format::syntax::cages::group_by;
use crate::{Cage, Grid};

/// What a page of the site puts before a puzzle's JSON.
const CALL: &str = "DKS.Puzzle(";
/// The second byte of a board: nine rows, and boxes of three.
const NINE_BY_NINE: u8 = 0x9a;

pub(super) fn marks(text: &str) -> bool {
    matches!(text.get(..3), Some("AJo" | "AZo" | "Apo")) && !text.contains(' ') && text.len() > 100
}

/// The rest of a `line` of the site's page, from where a puzzle's JSON starts.
pub(crate) fn json_in(line: &str) -> Option<&str> {
    line.contains("board_base64").then(|| Some(line.split_once(CALL)?.1))?
}

pub(super) fn read(text: &str, parsed: &mut Parsed) -> Result<(), Invalid> {
    let damaged = || invalid!("the dailykillersudoku board is cut short or damaged; copy it again");
    let bytes = decode(text).ok_or_else(damaged)?;
    let (kind, body) = match bytes[..] {
        [2, ..] => return Err(Invalid::rule("greater-than signs")),
        [kind @ (0 | 1), NINE_BY_NINE, ref body @ ..] => (kind, body),
        _ => return Err(damaged()),
    };
    if kind == 0
        && let Some(givens) = grid_of(body)
    {
        parsed.givens = givens;
        return Ok(());
    }
    let (cells, sums) = body.split_at_checked(2 * 81).ok_or_else(damaged)?;
    parsed.givens = Grid::from_digits(std::array::from_fn(|i| cells[2 * i])).ok_or_else(damaged)?;
    let groups = if kind == 0 { Vec::new() } else { group_by(|cell| cells[2 * cell.index() + 1]) };
    let cage =
        |(number, cells)| Some(Cage::new(Some((*sums.get(usize::from(number))?).into()), cells));
    parsed.cages = groups.into_iter().map(cage).collect::<Option<_>>().ok_or_else(damaged)?;
    Ok(())
}

/// The digits of `solution_base64`.
pub(crate) fn read_solution(text: &str) -> Option<String> {
    let bytes = decode(Some(text).filter(|text| text.starts_with('A'))?)?;
    Some(grid_of(bytes.get(2..)?)?.to_string())
}

fn grid_of(digits: &[u8]) -> Option<Grid> {
    Grid::from_digits(digits.try_into().ok()?)
}

fn decode(text: &str) -> Option<Vec<u8>> {
    STANDARD_NO_PAD.decode(text.trim().trim_end_matches('=')).ok()
}
