//! What one line of an input looks like, taken alone.

use std::ops::RangeInclusive;

use super::cursor::Cursor;
use crate::format::notation::{self, block, shorthand};
use crate::format::syntax::cage_list::{self, Token};
use crate::format::syntax::cages::holds_cells;
use crate::format::syntax::{cage_map, grid};

/// A line of a puzzle that takes several is never longer than this.
const LONGEST_PART: usize = 1000;
/// Nor is a title or a header.
const LONGEST_PROSE: usize = 128 << 10;
/// Nor nine names of cages with spaces between them.
const LONGEST_MAP_ROW: usize = 30;
/// The widths of the grids that people draw. A wider row is a whole puzzle, though a faulty one.
const WIDTHS: RangeInclusive<usize> = 4..=16;
/// A name is followed by itself at least this often in a row of a map, and in all of one.
const ROW_RUNS: usize = 2;
const MAP_RUNS: usize = 12;
/// A map on one line has more names than this that are no digits.
const MAP_LETTERS: usize = 20;
/// A line with more numbers and cells than this has all of a puzzle's cages.
const MOST_CAGE_TOKENS: usize = 81 + 9;
/// No header or title has as many digits and dots as the first number, within the second.
const DENSE: (u8, usize) = (24, 96);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    /// Nothing but spaces and delimiters.
    Blank,
    Comment,
    /// A line that rules off the bands of a grid.
    Ruling,
    /// The start of a list under a name: `cages = [`.
    Data,
    /// A whole puzzle, sound or not.
    Puzzle,
    /// A row of a drawn grid.
    GridRow,
    /// A row of a cage map, or all of one.
    MapRow,
    /// A cage or some sums, with how many numbers and cells it has.
    Numbers(usize),
    /// A title, a header or a stray line.
    Prose,
}

impl Class {
    pub fn of(line: &str) -> Self {
        if is_blank(line) || line.trim().is_empty() {
            Self::Blank
        } else if is_comment(line) {
            Self::Comment
        } else if grid::is_ruling(line) {
            Self::Ruling
        } else if assigned(line)
            .is_some_and(|(_, value)| value.starts_with('[') || value.starts_with("array"))
        {
            Self::Data
        } else if line.len() > LONGEST_PROSE || notation::holds_puzzle(line) && !is_map(line) {
            Self::Puzzle
        } else if line.len() > LONGEST_PART {
            Self::Prose
        } else {
            Self::of_part(line)
        }
    }

    fn of_part(line: &str) -> Self {
        let is_one_word = !line.contains([' ', ',', ';', '\t']);
        let names = cage_map::names(line, 9).unwrap_or_default();
        match grid::row(line).map(|cells| cells.len()) {
            Some(9) if cage_map::repeats(&names, 1) >= ROW_RUNS => return Self::MapRow,
            Some(9) => return Self::GridRow,
            Some(width)
                if WIDTHS.contains(&width)
                    && (is_one_word || line.contains(['.', '|']))
                    && !is_date(line) =>
            {
                return Self::GridRow;
            }
            Some(width) if width > *WIDTHS.end() && (is_one_word || line.contains('.')) => {
                return Self::Puzzle;
            }
            _ => {}
        }
        let starts_alphabet = matches!(names[..], ["A", "A" | "B", ..] | ["a", "a" | "b", ..]);
        let is_apart = !is_one_word && line.len() <= LONGEST_MAP_ROW;
        let has_letters = names.iter().any(|name| name.starts_with(char::is_alphabetic));
        if has_letters
            && (starts_alphabet || is_apart || cage_map::repeats(&names, 1) >= ROW_RUNS)
            && !cage_map::is_sums_line(line)
            || block::side_by_side(line).is_some()
            || is_map(line)
            || is_sums_row(line)
        {
            return Self::MapRow;
        }
        let is_number = |token: &Token| !matches!(token, Token::Cell(_));
        match cage_list::tokens(line) {
            Some(tokens) if tokens.len() > MOST_CAGE_TOKENS && line.contains(';') => Self::Puzzle,
            Some(tokens) if tokens.len() >= 2 && tokens.iter().any(is_number) => {
                Self::Numbers(tokens.len())
            }
            // One name and a number, such as `No 7`, is a title unless it follows a map.
            _ if line.len() > 6 && cage_map::is_sums_line(line) => Self::Numbers(0),
            _ => Self::Prose,
        }
    }
}

fn is_date(line: &str) -> bool {
    let mut widths: Vec<_> = line.split(['-', '.', '/']).map(str::len).collect();
    widths.sort_unstable();
    widths == [2, 2, 4]
}

/// Whether `line` is all 81 names of a map.
fn is_map(line: &str) -> bool {
    line.len() < LONGEST_PART
        && cage_map::names(line, 81).is_some_and(|names| {
            let is_digit =
                |name: &&str| name.len() == 1 && name.chars().all(|c| grid::digit_of(c).is_some());
            names.iter().filter(|name| !is_digit(name)).count() > MAP_LETTERS
                && cage_map::repeats(&names, 1) >= MAP_RUNS
        })
}

/// Whether `line` is a row of sums, with a dash or a pointer in each cell that has none.
pub(super) fn is_sums_row(line: &str) -> bool {
    let is_cell = |word: &str| word == "-" || word.parse::<u8>().is_ok();
    let has_dashes = line.split_whitespace().count() == 9
        && line.split_whitespace().all(is_cell)
        && line.matches('-').count() > 1;
    has_dashes || shorthand::row(line).is_some() && line.contains(['<', '>', '^', 'v'])
}

/// The name and the rest of a `line` such as `sums = [3, 17];`.
pub(super) fn assigned(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_at(line.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?);
    let value = value.trim_start().strip_prefix('=')?.trim_start();
    name.starts_with(char::is_alphabetic).then_some((name, value))
}

/// Whether a `line` that is no part of any notation still looks like a part of a puzzle.
pub(super) fn holds_clues(line: &str) -> bool {
    let words = || line.split_whitespace();
    let is_row = words().count() == 9
        && words().all(|word| word.len() <= 5 && word.contains(|c: char| c.is_ascii_digit()));
    let is_number = |word: &str| word.parse::<u32>().is_ok();
    let is_flagged = words().any(is_number)
        && words().filter(|word| !is_number(word)).map(str::to_lowercase).eq(["true"]);
    let list = line.split_once([':', '=']).map_or("", |(_, list)| list);
    let is_list = list.contains(',')
        && !list.contains(['-', '.', ':'])
        && cage_list::tokens(list).is_some_and(|tokens| {
            tokens.len() > 2 || matches!(tokens[..], [Token::Cell(_), Token::Cell(_)])
        });
    holds_cells(line) || is_row || is_flagged || is_list
}

/// Whether `line` would be a cage, but for a stray letter.
pub(super) fn is_mistyped_cage(line: &str) -> bool {
    let numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty());
    let digits = line.bytes().filter(u8::is_ascii_digit).count();
    let letters = line.bytes().filter(|byte| byte.is_ascii_alphabetic() && !b"rcRC".contains(byte));
    numbers.count() >= 3
        && (1..=digits / 2).contains(&letters.count())
        && line.starts_with(|c: char| c.is_ascii_digit())
}

pub(super) fn is_blank(line: &str) -> bool {
    line.bytes().all(|byte| b" \t,;\"\x0c\x1a".contains(&byte))
}

/// A `#` before a delimiter is the name of a column, and one before a puzzle's number is its id.
#[inline]
pub(super) fn is_comment(line: &str) -> bool {
    match line.as_bytes() {
        [b'#', b',' | b';', ..] => false,
        [b'#', b'0'..=b'9', ..] => !line
            .split_once([' ', '\t'])
            .is_some_and(|(id, rest)| id.len() < 12 && notation::holds_puzzle(rest)),
        [b'#', ..] | [b'/', b'/', ..] => true,
        [b'`', b'`', b'`', ..] => line.len() != 81,
        _ => false,
    }
}

/// Whether `line` starts with 81 digits and dots. Most lines of most inputs do.
#[inline]
pub(super) fn starts_with_grid(line: &str) -> bool {
    let is_cell = |byte: u8| byte.is_ascii_digit() | (byte == b'.');
    let cells = line.as_bytes().first_chunk::<81>();
    cells.is_some_and(|cells| cells.iter().fold(true, |all, &byte| all & is_cell(byte)))
}

/// Whether `line` has too many digits and dots to be a header or a title.
#[inline]
pub(super) fn is_data(line: &str) -> bool {
    let count = |part: &[u8]| {
        part.iter().map(|&byte| u8::from(byte.is_ascii_digit() | (byte == b'.'))).sum::<u8>()
    };
    line.as_bytes().chunks(DENSE.1).any(|part| count(part) >= DENSE.0)
}

/// Whether the next line is known to open a JSON value.
///
/// A short line in brackets may be text: `[Puzzle]`, a row of a grid, or a cage such as
/// `[3, [0, 1]]` or `[(0, 0), (0, 1)]: 3`.
#[inline]
pub(super) fn opens_value(cursor: &Cursor) -> bool {
    const SHORT: usize = 120;
    let indent = cursor.rest().bytes().take(SHORT).take_while(|byte| b" \t".contains(byte)).count();
    let text = &cursor.rest().as_bytes()[indent..];
    if text.first() != Some(&b'[') {
        return text.first() == Some(&b'{');
    }
    let start = &text[..text.len().min(SHORT)];
    let line = start.split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
    if line.len() == SHORT || line.contains(&b'{') {
        return true;
    } else if line.len() == start.len() && !cursor.has_ended() {
        return false;
    }
    let count = |marks: &[u8]| line.iter().filter(|byte| marks.contains(byte)).count();
    let has_sum = line.get(1).is_some_and(u8::is_ascii_digit)
        || line.trim_ascii().last().is_some_and(u8::is_ascii_digit);
    let is_text = has_sum || count(b"[(") == 1 && line.len() < 60;
    count(b"[(") != count(b"])") || !is_text
}
