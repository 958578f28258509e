//! A line that no header explains: 81 characters or cages, with an id, remark or solution.

use crate::format::error::{excerpt, invalid};
use crate::format::ledger::Ledger;
use crate::format::limits::CAGES;
use crate::format::syntax::cages::{holds_cells, is_rule, parse_cages, starts_like_cage};
use crate::format::syntax::csv::{self, DELIMITERS, join_cages, unguard, unguarded};
use crate::format::syntax::{cage_list, grid};
use crate::format::{Format, Invalid, Record, rules};
use crate::{Grid, Puzzle};

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | ':' | '|' | '"' | '#')
}

/// Reads the usual line: a grid first, and then at most a short remark or the solution.
#[inline(always)]
pub(in crate::format) fn read_clean(text: &str) -> Option<Record<'_>> {
    let (cells, rest) = text.split_at_checked(81)?;
    let givens = Grid::from_ascii(cells.as_bytes())?;
    let mut record = Record::new(Puzzle::classic(givens));
    if !rest.is_empty() {
        let rest = rest.strip_prefix([' ', '\t', ',', ';', ':'])?;
        if rest.len() == 81 && !grid::is_full(&givens) {
            record.solution = Some(Grid::from_ascii(rest.as_bytes()).filter(grid::is_full)?);
        } else if rest.len() < 20
            && !rest.contains([':', '"', '\''])
            && !holds_cells(rest)
            && rules::in_title(rest).is_none()
        {
            record.label = rest.trim_matches(is_separator).into();
        } else {
            return None;
        }
    }
    Some(record)
}

pub(super) fn read<'a>(text: &'a str, ledger: &mut Ledger) -> Result<Record<'a>, Invalid> {
    read_killer(text, ledger)?.map_or_else(|| read_classic(text, ledger), Ok)
}

/// Reads a row of the puzzle CSV that has no header, by what each field holds.
fn read_killer<'a>(text: &'a str, ledger: &mut Ledger) -> Result<Option<Record<'a>>, Invalid> {
    let split = |delimiter| {
        let mut fields: Vec<_> = csv::split(text, delimiter).ok()?;
        let starts =
            |at: usize| fields.get(at).is_some_and(|field| starts_like_cage(field.as_bytes()));
        // With a semicolon for the delimiter, each rule is a field.
        let is_leading = |at: &usize| delimiter == b';' && is_rule(&fields[*at]);
        let first = (0..fields.len()).find(|&at| starts(at))?;
        let at = (0..first).rev().take_while(is_leading).last().unwrap_or(first);
        join_cages(&mut fields, at, delimiter);
        let mut houses = ledger.houses.clone();
        let cages = houses.take_from(&fields.remove(at), ledger.options);
        Some((fields, at, cages.and_then(|cages| Ok((parse_cages(&cages)?, houses)))))
    };
    let mut readings: Vec<_> = DELIMITERS.into_iter().filter_map(split).collect();
    let is_whole =
        |fields: &[_]| !fields.iter().any(|field: &std::borrow::Cow<str>| holds_cells(field));
    readings.sort_by_key(|(fields, _, cages)| (!is_whole(fields), cages.is_err()));
    let Some((fields, at, cages)) = readings.into_iter().next() else { return Ok(None) };
    if let Some(stray) = fields.iter().find(|field| holds_cells(field)) {
        return Err(invalid!(
            "{} is outside the cages; write `3:r1c1 r1c2;9:r2c1`",
            excerpt(stray)
        ));
    }

    ledger.account.notation = Format::Csv;
    let (mut givens, mut solution, mut id, mut label) = (None, None, None, None);
    for (i, field) in fields.into_iter().enumerate().filter(|(_, field)| !field.is_empty()) {
        let is_grid = grid::is_grid_like(&field) || grid::is_small(&field);
        let is_solution =
            i >= at && !field.contains(['.', '0']) || i > at && grid::is_scientific(&field);
        let slot = match is_grid {
            true if is_solution => &mut solution,
            true => &mut givens,
            false if i < at && id.is_none() => &mut id,
            false => &mut label,
        };
        match slot {
            None => *slot = Some(unguarded(field)),
            Some(_) if is_grid => {
                return Err(invalid!("the row has more than one grid of a kind; add a header"));
            }
            Some(_) => ledger.pass_over_remark(&field)?,
        }
    }
    let cages = cages.map(|(cages, houses)| {
        ledger.houses = houses;
        cages
    });
    let givens = givens.map_or(Ok(Grid::EMPTY), |givens| ledger.read_grid(&givens))?;
    let mut record =
        Record { id, label: label.unwrap_or_default(), ..Record::of_clues(givens, cages?) };
    record.state_solution(&solution.unwrap_or_default());
    Ok(Some(record))
}

fn read_classic<'a>(text: &'a str, ledger: &mut Ledger) -> Result<Record<'a>, Invalid> {
    let Some((before, first, after)) = around_grid(text) else {
        // The cells may be spaced out, or be too few.
        let trimmed = text.trim_matches(is_separator);
        let cells = trimmed.chars().filter(|&c| grid::digit_of(c).is_some()).count();
        if text.matches(';').count() >= 4
            && let lines = text.split(';').take(CAGES).map(|cage| (0, cage))
            && let Ok((cages, numbering)) =
                cage_list::read(&lines.collect::<Vec<_>>(), ledger.known())
            && cages.iter().map(|cage| cage.cells.len()).sum::<usize>() == numbering.side.pow(2)
        {
            (ledger.account.notation, ledger.account.numbering) =
                (Format::CageList, Some(numbering));
            return Ok(Record::of_clues(Grid::EMPTY, cages));
        }
        if cells * 2 < trimmed.chars().filter(|c| c.is_alphanumeric()).count()
            || cells < 4
            || holds_cells(text)
        {
            return Err(invalid!(
                "{} is not a puzzle in any known notation; start a comment with `#`",
                excerpt(text)
            ));
        }
        return Ok(Record::new(Puzzle::classic(ledger.read_grid(trimmed)?)));
    };
    // Beside 81 cells, a word that could be a small grid is only a number.
    let another = |text| {
        around_grid(text).filter(|(_, word, _)| grid::is_small(first) || grid::is_grid_like(word))
    };
    let (between, second, end) = another(after).unwrap_or((after, "", ""));
    for remark in [before, between, end] {
        let numbers = remark.split(|c: char| !c.is_ascii_digit()).filter(|n| !n.is_empty());
        if holds_cells(remark) || numbers.count() >= 25 || another(remark).is_some() {
            return Err(invalid!(
                "{} beside the grid is more than a remark; give each puzzle its own line, and \
                 write cages as `3:r1c1 r1c2;9:r2c1`",
                excerpt(remark)
            ));
        }
    }

    let mut record = Record::new(Puzzle::classic(ledger.read_grid(first)?));
    record.state_solution(second);
    if let (Ok(puzzle), Some(second)) =
        (&record.puzzle, record.solution.filter(|second| !grid::is_full(second)))
    {
        if grid::is_full(puzzle.givens()) {
            record.solution = Some(*puzzle.givens());
            record.puzzle = Ok(Puzzle::classic(second));
        } else if (1..60).contains(&second.filled_count()) {
            return Err(invalid!("the line holds two puzzles; give each its own line"));
        }
    }
    let remark =
        |text| Some(unguard(str::trim_matches(text, is_separator))).filter(|text| !text.is_empty());
    let is_numbered = matches!(before.as_bytes(), [b'#', b'0'..=b'9', ..]);
    record.id =
        if is_numbered { Some(before.trim_end_matches(is_separator)) } else { remark(before) }
            .map(Into::into);
    record.label = remark(between).or(remark(end)).unwrap_or_default().into();
    ledger.pass_over_remark(remark(between).and(remark(end)).unwrap_or_default())?;
    Ok(record)
}

/// What comes before the first word that is meant as a grid, that word, and what follows it.
pub(in crate::format) fn around_grid(text: &str) -> Option<(&str, &str, &str)> {
    around(text, grid::is_grid_like).or_else(|| around(text, grid::is_small))
}

fn around(text: &str, is_grid: fn(&str) -> bool) -> Option<(&str, &str, &str)> {
    let mut start = 0;
    // A decimal comma, as in `4,3E+80`, leaves the word `3E+80`, which is enough to name the fault.
    for piece in text.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        if is_grid(word) {
            return Some((&text[..start], word, &text[start + word.len()..]));
        }
        start += piece.len();
    }
    None
}
