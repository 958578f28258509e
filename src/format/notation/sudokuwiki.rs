//! SudokuWiki's killer boards: cells that share a side and a colour are one cage.

use crate::format::Invalid;
use crate::format::error::invalid;
use crate::format::record::parsed::Parsed;
use crate::format::syntax::cages::{areas, cage_with_sum_in};

/// Whether `text` is a board that was copied out of its link.
pub(super) fn marks(text: &str) -> bool {
    is_second_version(text)
        || text.split_once(',').is_some_and(|(first, second)| {
            let is_plain = first.len() == 81 && !first.contains('0');
            (is_plain || first.len() == 162)
                && second.len() == 162
                && text.bytes().filter(|byte| !byte.is_ascii_alphanumeric()).count() == 1
        })
}

/// Whether `board` is in the site's newer coding, which starts with a letter for the kind of puzzle.
pub(super) fn is_second_version(board: &str) -> bool {
    matches!(board.as_bytes(), [b'A'..=b'Z', b'9', b'B', ..]) && board.len() > 160
}

/// Reads the value of `bd=`.
pub(super) fn read(board: &str, parsed: &mut Parsed) -> Result<(), Invalid> {
    if is_second_version(board) {
        return Err(invalid!(
            "SudokuWiki's `{}` strings are not read; export the puzzle there as 81 digits, or scan \
             a screenshot",
            &board[..3]
        ));
    }
    let (first, second) = board.split_once(',').unwrap_or((board, ""));
    let packed = || Some(numbers(first, 2, 32)?.into_iter().map(|n| (n % 8, n / 8)).unzip());
    let plain = || numbers(first, 1, 10).zip(numbers(second, 2, 10));
    let (colours, sums): (Vec<u32>, Vec<u32>) = plain().or_else(packed).ok_or_else(|| {
        invalid!("the SudokuWiki board does not have 81 colours and sums; copy the whole link")
    })?;
    let areas = areas(|a, b| colours[a.index()] == colours[b.index()]);
    let cages = areas.into_iter().map(|cells| cage_with_sum_in(cells, &sums));
    parsed.cages = cages.collect::<Result<_, _>>()?;
    Ok(())
}

/// The 81 numbers in `text`, each of `width` characters.
fn numbers(text: &str, width: usize, radix: u32) -> Option<Vec<u32>> {
    let number = |i| u32::from_str_radix(text.get(i * width..(i + 1) * width)?, radix).ok();
    (text.len() == 81 * width).then(|| (0..81).map(number).collect())?
}
