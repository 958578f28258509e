//! What one line of an input looks like, taken alone.

use std::ops::RangeInclusive;

use crate::format::notation::{self, block, link, shorthand};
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
pub(super) enum LineKind {
    /// Nothing but spaces and delimiters.
    Blank,
    Comment,
    /// A line that rules off the bands of a grid.
    Ruling,
    /// A whole puzzle, sound or not.
    Puzzle,
    /// A row of a drawn grid.
    GridRow,
    /// A row of a cage map, or all of one.
    MapRow,
    /// A cage or some sums, with how many numbers and cells it has.
    Numbers(usize),
    /// A title or a header.
    Title,
    /// No title, and in no known notation.
    Unknown,
}

impl LineKind {
    pub fn of(line: &str) -> Self {
        if is_blank(line) || line.trim().is_empty() {
            Self::Blank
        } else if is_comment(line) {
            Self::Comment
        } else if grid::is_ruling(line) {
            Self::Ruling
        } else if line.len() > LONGEST_PROSE || is_puzzle(line) && !is_map(line) {
            Self::Puzzle
        } else if line.len() > LONGEST_PART {
            Self::of_words(line)
        } else {
            Self::of_part(line)
        }
    }

    /// As [`LineKind::of`], where no puzzle is open. A number alone is then a count of what follows.
    pub fn of_first(line: &str) -> Self {
        let is_count = line.len() < 9 && !line.starts_with('0') && line.parse::<u32>().is_ok();
        if is_count { Self::Title } else { Self::of(line) }
    }

    fn of_words(line: &str) -> Self {
        if is_title(line) { Self::Title } else { Self::Unknown }
    }

    fn of_part(line: &str) -> Self {
        let is_one_word = !line.contains([' ', ',', ';', '\t']);
        let names = cage_map::names(line, 9).unwrap_or_default();
        match grid::row(line).map(|cells| cells.len()) {
            Some(9) if cage_map::repeats(&names, 1) >= ROW_RUNS => return Self::MapRow,
            Some(9) => return Self::GridRow,
            Some(width)
                if WIDTHS.contains(&width)
                    && (is_one_word || line.contains(['.', '|', '_', '*']))
                    && !is_date(line) =>
            {
                return Self::GridRow;
            }
            Some(width) if width > *WIDTHS.end() && (is_one_word || line.contains('.')) => {
                return Self::Puzzle;
            }
            _ => {}
        }
        if block::is_candidates(line) && names.is_empty() {
            return Self::Numbers(0);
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
            _ => Self::of_words(line),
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

/// Whether `line` is meant as a whole puzzle. An address that holds none may be a title.
pub(super) fn is_puzzle(line: &str) -> bool {
    notation::holds_puzzle(line) && !link::is_elsewhere(line)
}

/// Whether `line`, which is in no known notation, is words and no part of a puzzle.
pub(super) fn is_title(line: &str) -> bool {
    let count = |word: &str, test: fn(&u8) -> bool| word.bytes().filter(test).count();
    let words = || {
        line.split([' ', '\t', ',', ';', '(', ')', '[', ']', '|', '+', '='])
            .filter(|it| !it.is_empty())
    };
    let is_number = |word: &&str| {
        count(word, u8::is_ascii_digit) > 0 && count(word, u8::is_ascii_alphabetic) < 2
    };
    let numbers = words().filter(is_number).count();
    let has_word = words().any(|word| {
        word.chars().filter(|c| c.is_alphabetic()).count() > 1 && !word.eq_ignore_ascii_case("true")
    });
    let is_code =
        !has_word && (numbers > 1 || count(line, u8::is_ascii_digit) > 5 && !is_date(line));
    let list = line.split_once([':', '=']).map_or("", |(_, list)| list);
    let is_list = list.contains(',')
        && !list.contains(['-', '.', ':'])
        && cage_list::tokens(list)
            .is_some_and(|it| matches!(it[..], [Token::Cell(_), Token::Cell(_)] | [_, _, _, ..]));
    let is_one_long_word = line.len() > 80 && !line.contains([' ', ',', ';', '\t', '|', '/']);
    !(numbers > 4 || is_code || is_list || is_one_long_word || holds_cells(line))
}

/// `line` without the space at its ends, unless that is tabs which stand for the blanks of a row.
pub(super) fn trimmed(line: &str) -> &str {
    let line = line.trim_matches(|c: char| c.is_whitespace() && c != '\t');
    if line.matches('\t').count() == 8 { line } else { line.trim() }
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
pub(super) fn is_dense(line: &str) -> bool {
    let count = |part: &[u8]| {
        part.iter().map(|&byte| u8::from(byte.is_ascii_digit() | (byte == b'.'))).sum::<u8>()
    };
    line.as_bytes().chunks(DENSE.1).any(|part| count(part) >= DENSE.0)
}
