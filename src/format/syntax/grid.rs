//! The 81 cells of a grid, in one field or drawn in rows.

use crate::format::Invalid;
use crate::format::error::{excerpt, invalid};
use crate::{CellSet, Grid};

/// The sizes below nine that need no regions, and so can be told from their cells alone.
pub(crate) const SMALL_SIDES: [usize; 3] = [4, 6, 8];

const AS_TEXT: &str = "import the original file again with that column as text";

/// The digit that `c` stands for, 0 for the blanks that people use.
pub(crate) fn digit_of(c: char) -> Option<u8> {
    match c {
        '0'..='9' => Some(c as u8 - b'0'),
        '０'..='９' => Some((c as u32 - '０' as u32) as u8),
        '.' | '_' | '-' | '*' | 'x' | 'X' | '?' | '·' | '．' => Some(0),
        _ => None,
    }
}

/// Whether `text` is empty, or is what a data tool writes for that.
pub(crate) fn is_missing(text: &str) -> bool {
    let words = ["", "-", "na", "n/a", "nan", "null", "none", "\\n"];
    words.iter().any(|word| text.trim().eq_ignore_ascii_case(word))
}

/// The grid in `text`, with any spaces, bars, commas and brackets between its cells. It has `side`
/// cells a side, or else as many as it shows. Gives that too.
pub(crate) fn parse_sized(text: &str, side: Option<usize>) -> Result<(Grid, usize), Invalid> {
    if let Some(grid) = Grid::from_ascii(text.as_bytes()).filter(|_| side.is_none_or(|it| it == 9))
    {
        return Ok((grid, 9));
    }
    // Spreadsheets keep digits as text with `'123` or `="123"`.
    let text = text.trim().trim_start_matches(['=', '\'', '"']).trim_end_matches(['\'', '"']);
    // janko.at puts the size above the rows.
    let text = text.strip_prefix("9 9\n").filter(|rows| rows.lines().count() == 9).unwrap_or(text);
    if is_scientific(text) {
        let number = excerpt(text);
        return Err(invalid!(
            "a spreadsheet turned the 81 digits into the number {number}, and they are lost; {AS_TEXT}"
        ));
    }
    let mut digits = Vec::with_capacity(81);
    for c in text.chars().filter(|&c| !is_spacing(c)) {
        digits.push(digit_of(c).ok_or_else(|| {
            invalid!(
                "{c:?} in {} is not a digit; write 1 to 9, and `.` or `0` for a blank",
                excerpt(text)
            )
        })?);
    }
    let count = digits.len();
    // Sixty-four cells with a 9 among them are more likely to be 81 that were cut short.
    let shown = SMALL_SIDES
        .into_iter()
        .find(|side| side * side == count && (count < 64 || !digits.contains(&9)));
    match side.or(shown).unwrap_or(9) {
        side if side * side == count => Ok((of_digits(side, &digits), side)),
        9 => Err(wrong_length(text, count)),
        side => Err(invalid!(
            "{count} cells where the {side}x{side} grid has {}; write `.` or `0` for each blank",
            side * side
        )),
    }
}

/// The cells of a grid with `side` cells a side, which is at most nine.
pub(crate) fn cells(side: usize) -> CellSet {
    CellSet::rectangle(0, 0, side, side)
}

/// `values`, one for each cell of a grid with `side` cells a side, each at its cell's index.
pub(crate) fn spread<T: Copy + Default>(side: usize, values: &[T]) -> Vec<T> {
    let mut all = vec![T::default(); 81];
    cells(side).iter().zip(values).for_each(|(cell, &value)| all[cell.index()] = value);
    all
}

/// The grid with `side` cells a side that has these `digits`, none of them over 9.
pub(crate) fn of_digits(side: usize, digits: &[u8]) -> Grid {
    let mut grid = Grid::EMPTY;
    cells(side).iter().zip(digits).for_each(|(cell, &digit)| grid.set(cell, digit));
    grid
}

/// Whether `text` is the cells of a small grid in one word, and no number that has as many figures.
pub(crate) fn is_small(text: &str) -> bool {
    SMALL_SIDES.into_iter().any(|side| {
        let fits = |byte: u8| byte == b'.' || (b'0'..=b'0' + side as u8).contains(&byte);
        let is_padded = side == 4 && text.starts_with("00000000");
        text.len() == side * side && text.bytes().all(fits) && !is_padded
    })
}

fn wrong_length(text: &str, count: usize) -> Invalid {
    let is_number = text.bytes().all(|byte| byte.is_ascii_digit()) && !text.starts_with('0');
    match count {
        256 | 625 => Invalid::size(count.isqrt(), count.isqrt()),
        40..81 if is_number && text.contains('0') => invalid!(
            "{count} cells where a grid has 81; if a spreadsheet dropped the leading zeros, {AS_TEXT}"
        ),
        _ => invalid!("{count} cells where a grid has 81; write `.` or `0` for each blank"),
    }
}

/// Whether `text` is like `4.3E+80`.
pub(crate) fn is_scientific(text: &str) -> bool {
    text.split_once(['e', 'E']).is_some_and(|(digits, power)| {
        digits.starts_with(|c: char| c.is_ascii_digit())
            && digits.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte))
            && power.parse().is_ok_and(|power: u32| (20..=81).contains(&power))
    })
}

/// Whether `text` was meant as a grid, though it may have a fault.
pub(crate) fn is_grid_like(text: &str) -> bool {
    let cells = text.chars().filter(|&c| digit_of(c).is_some()).count();
    let others = text.chars().filter(|&c| digit_of(c).is_none() && !is_spacing(c)).count();
    let is_rule = !text.contains(|c: char| c.is_numeric() || c == '.');
    let is_close = cells >= 40 && others <= 8 && !text.contains([',', ' ', ':']);
    is_scientific(text) || !is_rule && (cells == 81 && others <= 1 || is_close)
}

/// Whether `value` leaves a rule switched off.
pub(crate) fn is_off(value: &str) -> bool {
    let words = ["false", "no", "n", "f", "0", "0.0", "off", "[]", "{}"];
    is_missing(value) || words.iter().any(|word| value.trim().eq_ignore_ascii_case(word))
}

/// Whether `c` may stand between the cells of a grid.
fn is_spacing(c: char) -> bool {
    c.is_whitespace() || "|,;/[]\"'│┃║!".contains(c)
}

/// The cells of `line`, 0 for a blank, if it is drawn as a row of a grid of any width.
pub(crate) fn row(line: &str) -> Option<Vec<u8>> {
    // A sheet of nine columns leaves its blanks empty, and so may a drawing with a bar at each cell.
    const BARS: [char; 4] = ['|', '│', '┃', '║'];
    let barred = line.trim().strip_prefix(BARS).and_then(|line| line.strip_suffix(BARS));
    let line = line.trim_matches(['|', ' ']);
    for (line, delimiter) in
        [(line, &[','][..]), (line, &[';']), (line, &['\t']), (barred.unwrap_or(""), &BARS)]
    {
        if line.matches(delimiter).count() == 8 {
            let cell = |field: &str| match field.trim_matches([' ', '"']).as_bytes() {
                [] => Some(0),
                &[byte] => digit_of(byte.into()),
                _ => None,
            };
            if let Some(cells) = line.split(delimiter).map(cell).collect() {
                return Some(cells);
            }
        }
    }
    // With a bar only at each box, a blank that is a space shows by its place.
    if let Some(boxes) = barred.map(|row| row.split(BARS).collect::<Vec<_>>())
        && boxes.len() == 3
        && boxes.iter().all(|it| it.len() == 7 && it.bytes().step_by(2).all(|gap| gap == b' '))
    {
        let cells = boxes.iter().flat_map(|it| it.chars().skip(1).step_by(2));
        return cells.map(|cell| if cell == ' ' { Some(0) } else { digit_of(cell) }).collect();
    }
    let groups = || line.split(is_spacing).filter(|group| !group.is_empty());
    let width = groups().next()?.chars().count();
    let is_even = groups().all(|group| group.chars().count() == width);
    let has_blanks = line.contains("..") || line.contains('|') && line.contains('.');
    (is_even && width != 2 || has_blanks)
        .then(|| groups().flat_map(str::chars).map(digit_of).collect())?
}

/// Whether `line` only rules off one band of a drawn grid from the next.
pub(crate) fn is_ruling(line: &str) -> bool {
    let is_stroke = |c| "-=_~─━═".contains(c);
    let is_joint = |c| "+|*:.' \t".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    let is_blank_row = || {
        let is_row = |cells: Vec<u8>| cells.len() == 9 || line.contains("_ _");
        line.contains('_') && row(line).is_some_and(is_row)
    };
    line.chars().all(|c| is_stroke(c) || is_joint(c))
        && line.chars().filter(|&c| is_stroke(c)).count() >= 3
        && !is_blank_row()
}

/// Whether every cell holds a digit.
pub(crate) fn is_full(grid: &Grid) -> bool {
    grid.filled_count() == 81
}
