//! Home-made lists with one cage on each line: `20 00 01 02`, `6 1,1 1,2`, `27=(0,0)+(0,1)`.

use super::cages::small_side;
use super::numbering::{Custom, Known, Listed, Place, Settled, settle};
use crate::Cage;
use crate::format::Invalid;
use crate::format::error::{excerpt, invalid};

/// Words that a cage's line may have besides its numbers.
const FILLERS: [&str; 12] = [
    "cage", "sum", "total", "cell", "cells", "size", "value", "target", "in", "at", "to", "squares",
];

/// More than a whole puzzle on one line has.
const MOST_TOKENS: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Number(u32),
    /// A cell whose row and column are plain to see.
    Cell(Place),
    NoSum,
}

/// The numbers and cells of `line`; `None` if it has anything else.
pub(crate) fn tokens(line: &str) -> Option<Vec<Token>> {
    let line = line.split(" #").next()?.split("//").next()?;
    let is_mark = |c: char| c.is_whitespace() || ",;:=+()[]{}|\"'->".contains(c);
    if matches!(line.as_bytes(), [b'-', b'0'..=b'9', ..]) {
        return None;
    }
    let mut tokens = Vec::new();
    for (at, word) in line.split(is_mark).filter(|word| !word.is_empty()).enumerate() {
        let is_name = at <= 1
            && tokens.is_empty()
            && word.len() <= 2
            && word.bytes().all(|byte| byte.is_ascii_alphabetic());
        if tokens.len() > MOST_TOKENS {
            return None;
        } else if word == "?" {
            tokens.push(Token::NoSum);
        } else if let Some(number) = small_number(word.strip_suffix('.').unwrap_or(word)) {
            tokens.push(Token::Number(number));
        } else if let Some(pair) =
            word.split_once('.').and_then(|(a, b)| small_number(a).zip(small_number(b)))
        {
            tokens.extend([pair.0, pair.1].map(Token::Number));
        } else if let Some(place) = named_place(word) {
            tokens.push(Token::Cell(place));
        } else if let Some(places) = glued_places(word) {
            tokens.extend(places.into_iter().map(Token::Cell));
        } else if !is_name && !FILLERS.iter().any(|filler| word.eq_ignore_ascii_case(filler)) {
            return None;
        }
    }
    Some(tokens)
}

fn small_number(word: &str) -> Option<u32> {
    (word.len() <= 3).then(|| word.parse().ok())?
}

/// The cell called `r1c2`, or `A2` by a row letter. The ninth row may be `I` or `J`.
fn named_place(word: &str) -> Option<Place> {
    if let Some((row, column)) =
        word.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']))
    {
        return Some(Place::Named(small_number(row)?, small_number(column)?));
    }
    match *word.as_bytes() {
        [row @ (b'a'..=b'j' | b'A'..=b'J'), column @ b'0'..=b'9'] => {
            Some(Place::Lettered((row.to_ascii_lowercase() - b'a').min(8), (column - b'0').into()))
        }
        _ => None,
    }
}

/// The cells of `r1c1r1c2` or `a1a2`.
fn glued_places(word: &str) -> Option<Vec<Place>> {
    let width = if word.starts_with(['r', 'R']) { 4 } else { 2 };
    let names = (0..word.len()).step_by(width).take(MOST_TOKENS).map(|at| word.get(at..at + width));
    names.map(|name| named_place(name?)).collect()
}

/// What a number beside the cells stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Slot {
    Sum,
    Size,
    Serial,
}

/// The numbers before the cells, and whether the sum comes after them instead.
const LAYOUTS: [(&[Slot], bool); 9] = [
    (&[Slot::Sum], false),
    (&[], true),
    (&[Slot::Size, Slot::Sum], false),
    (&[Slot::Sum, Slot::Size], false),
    (&[Slot::Size], true),
    (&[Slot::Serial, Slot::Sum], false),
    (&[Slot::Serial], true),
    (&[Slot::Serial, Slot::Sum, Slot::Size], false),
    (&[Slot::Serial, Slot::Size, Slot::Sum], false),
];

/// Reads the cages on `lines`, each with its line number.
pub(crate) fn read(lines: &[(u64, &str)], known: Known) -> Result<(Vec<Cage>, Settled), Invalid> {
    let mut rows = Vec::new();
    for &(number, line) in lines {
        let not_a_cage =
            || invalid!("line {number}, {}, is not a cage such as `3 r1c1 r1c2`", excerpt(line));
        match tokens(line).ok_or_else(not_a_cage)? {
            // A count of the cages, the size of the grid, or its digits.
            head if rows.is_empty() && (head.len() < 2 || head.len() > 3 && counts_up(&head)) => {}
            row if row.is_empty() => {}
            row if row.len() < 2 => return Err(not_a_cage()),
            row => rows.push(row),
        }
    }
    let covers =
        |read: &Result<(Vec<Cage>, _), _>| read.as_ref().is_ok_and(|read| is_full_cover(&read.0));
    let whole = from_rows(&rows, Custom::Names, known);
    if let [header, cages @ ..] = &rows[..]
        && header.len() <= 3
        && !covers(&whole)
    {
        // The first line may be the size of the grid, and a count of the cages.
        let without = from_rows(cages, Custom::Names, known);
        let side = without.as_ref().map_or(9, |read| read.1.side as u32);
        let counts = [side, if side == 9 { 3 } else { side / 2 }, side.isqrt(), cages.len() as u32];
        let is_count = |token: &Token| counts.map(Token::Number).contains(token);
        if header.iter().all(is_count) && covers(&without)
            || without.as_ref().is_err_and(Invalid::is_understood)
        {
            return without;
        }
    }
    whole
}

fn counts_up(tokens: &[Token]) -> bool {
    tokens.iter().zip(1..).all(|(&token, number)| token == Token::Number(number))
}

/// Whether `cages` hold each cell once.
pub(crate) fn is_full_cover(cages: &[Cage]) -> bool {
    let covered = cages.iter().fold(crate::CellSet::NONE, |all, cage| all | cage.cells);
    let is_full = covered.len() == 81 || small_side(cages).is_some();
    is_full && cages.iter().map(|cage| cage.cells.len()).sum::<usize>() == covered.len()
}

/// The cages of `rows`, in whichever layout and numbering fits.
pub(crate) fn from_rows(
    rows: &[Vec<Token>],
    custom: Custom,
    known: Known,
) -> Result<(Vec<Cage>, Settled), Invalid> {
    if rows.is_empty() {
        return Err(invalid!("the lines hold neither a grid nor cages"));
    }
    let mut lists = Vec::new();
    for layout in LAYOUTS {
        for width in 1..=3 {
            // A serial number counts up from 0 or from 1.
            let start = u32::from(rows[0].first() != Some(&Token::Number(0)));
            let cages =
                rows.iter().zip(start..).map(|(row, serial)| listed(row, layout, width, serial));
            lists.extend(cages.collect::<Option<Vec<_>>>());
        }
    }
    settle(&lists, custom, known)
}

/// The cage of `row`, if it has this layout and `width` tokens for each cell.
fn listed(
    row: &[Token],
    (slots, sum_last): (&[Slot], bool),
    width: usize,
    serial: u32,
) -> Option<Listed> {
    let (lead, rest) = row.split_at_checked(slots.len())?;
    let (sum, cells) = if sum_last {
        rest.split_last()?
    } else {
        (&lead[slots.iter().position(|&slot| slot == Slot::Sum)?], rest)
    };
    let is_named = matches!(cells.first()?, Token::Cell(_));
    let place = |tokens: &[Token]| match *tokens {
        [Token::Cell(place)] if is_named && width == 1 => Some(place),
        [Token::Number(number)] if width == 1 && !is_named => Some(Place::Number(number)),
        [Token::Number(row), Token::Number(column), ..] if tokens.len() == width => {
            Some(Place::Pair(row, column))
        }
        _ => None,
    };
    let places: Vec<_> = cells.chunks(width).map(place).collect::<Option<_>>()?;
    let holds = |(slot, token): (&Slot, &Token)| match slot {
        Slot::Sum => true,
        Slot::Size => *token == Token::Number(places.len() as u32),
        Slot::Serial => *token == Token::Number(serial),
    };
    let sum = match *sum {
        Token::Number(sum) => Some(sum),
        Token::NoSum => None,
        Token::Cell(_) => return None,
    };
    // A third number is the cell's digit in the answer, so those must make the sum, or is always 0.
    let digit = |cell: &[Token]| if let [_, _, Token::Number(digit)] = cell { *digit } else { 0 };
    let total = cells.chunks(3).map(digit).sum();
    let adds_up = width < 3 || total == 0 || sum == Some(total);
    (adds_up && slots.iter().zip(lead).all(holds)).then_some(Listed { sum, places })
}
