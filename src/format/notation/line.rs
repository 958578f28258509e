//! A line that no header explains: 81 characters or cages, with an id, remark or solution.

use std::borrow::Cow;

use crate::format::error::{excerpt, invalid};
use crate::format::limits::CAGES;
use crate::format::record::parsed::Parsed;
use crate::format::record::unused::says_little;
use crate::format::syntax::cages::{holds_cells, is_rule, parse_cages, starts_like_cage};
use crate::format::syntax::csv::{self, DELIMITERS, join_cages, unguard};
use crate::format::syntax::{cage_list, grid};
use crate::format::{Format, Invalid, Record};
use crate::{Grid, Puzzle};

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | ':' | '|' | '"' | '#')
}

/// Reads the usual line: a grid first, and then at most a short remark or the solution.
#[inline(always)]
pub(crate) fn read_clean(text: &str) -> Option<Record<'_>> {
    let (cells, rest) = text.split_at_checked(81)?;
    let givens = Grid::from_ascii(cells.as_bytes())?;
    let mut record = Record::new(Puzzle::classic(givens));
    if !rest.is_empty() {
        let rest = rest.strip_prefix([' ', '\t', ',', ';', ':'])?;
        if rest.len() == 81 && !grid::is_full(&givens) {
            record.solution = Some(Grid::from_ascii(rest.as_bytes()).filter(grid::is_full)?);
        } else if rest.len() < 20 && !rest.contains([':', '"', '\'']) && says_little(rest) {
            record.label = rest.trim_matches(is_separator).into();
        } else {
            return None;
        }
    }
    Some(record)
}

pub(super) fn read(text: &str, parsed: &mut Parsed) -> Result<(), Invalid> {
    // With a semicolon for the delimiter, each rule and each cage is a field.
    let split = |delimiter| {
        let mut fields = csv::split(text, delimiter).ok()?;
        let first = fields.iter().position(|field| starts_like_cage(field.as_bytes()))?;
        let is_leading = |at: &usize| delimiter == b';' && is_rule(&fields[*at]);
        let at = (0..first).rev().take_while(is_leading).last().unwrap_or(first);
        join_cages(&mut fields, at, delimiter);
        let cages = fields.remove(at);
        Some((fields, at, cages))
    };
    let is_cut = |(fields, _, cages): &(Vec<Cow<str>>, usize, Cow<str>)| {
        let is_one_field = cages
            .rsplit([';', '|'])
            .next()
            .is_some_and(|last| is_rule(last.trim()) || parse_cages(last).is_ok());
        (fields.iter().any(|field| holds_cells(field)), !is_one_field)
    };
    let mut readings = DELIMITERS.into_iter().filter_map(split).peekable();
    let clean = readings.next_if(|reading| is_cut(reading) == (false, false));
    match clean.or_else(|| readings.min_by_key(is_cut)) {
        Some((fields, at, cages)) => read_killer(&fields, at, &cages, parsed),
        None => read_classic(text, parsed),
    }
}

/// Reads a row of the puzzle CSV that has no header, by what each field holds. Its `cages` stood
/// before the one of the other `fields` at `at`.
fn read_killer(
    fields: &[Cow<str>],
    at: usize,
    cages: &str,
    parsed: &mut Parsed,
) -> Result<(), Invalid> {
    parsed.origin.notation = Format::Csv;
    let mut givens = None;
    for (place, field) in fields.iter().enumerate().filter(|(_, field)| !field.is_empty()) {
        let is_grid = grid::is_grid_like(field) || grid::is_small(field);
        let is_solution =
            place >= at && !field.contains(['.', '0']) || place > at && grid::is_scientific(field);
        match (is_grid, is_solution) {
            _ if holds_cells(field) => {
                let field = excerpt(field);
                return Err(invalid!("{field} is outside the cages; write `3:r1c1 r1c2;9:r2c1`"));
            }
            (true, true) if parsed.solution.is_empty() => parsed.solution = field.to_string(),
            (true, false) if givens.is_none() => givens = Some(field),
            (true, _) => {
                return Err(invalid!("the row has more than one grid of a kind; add a header"));
            }
            _ if place < at && parsed.id.is_none() => parsed.set_id(unguard(field)),
            _ if parsed.label.is_empty() => parsed.set_label(unguard(field)),
            _ => parsed.pass_over_remark(field)?,
        }
    }
    parsed.cages = parse_cages(&parsed.rules.take_from(cages)?)?;
    parsed.givens = givens.map_or(Ok(Grid::EMPTY), |givens| parsed.read_grid(givens))?;
    Ok(())
}

fn read_classic(text: &str, parsed: &mut Parsed) -> Result<(), Invalid> {
    let Some((before, first, after)) = around_grid(text) else { return read_spaced(text, parsed) };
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
    let remark = |text| unguard(str::trim_matches(text, is_separator));
    let is_numbered = matches!(before.as_bytes(), [b'#', b'0'..=b'9', ..]);
    parsed.set_id(if is_numbered { before.trim_end_matches(is_separator) } else { remark(before) });
    match [between, end].map(remark) {
        ["", label] => parsed.set_label(label),
        [label, more] => {
            parsed.set_label(label);
            parsed.pass_over_remark(more)?;
        }
    }

    (parsed.givens, parsed.solution) = (parsed.read_grid(first)?, second.to_owned());
    let other = Some(second).filter(|it| it.contains(['.', '0', '_', '-', '*', 'x']));
    match other.and_then(|other| grid::parse_sized(other, Some(9)).ok()) {
        Some((other, _)) if grid::is_full(&parsed.givens) => {
            (parsed.givens, parsed.solution) = (other, first.to_owned());
        }
        Some((other, _)) if (1..60).contains(&other.filled_count()) => {
            return Err(invalid!("the line holds two puzzles; give each its own line"));
        }
        _ => {}
    }
    Ok(())
}

/// Reads a line in which no one word is a grid: its cells are spaced out or too few, or it has a
/// cage list with semicolons for line ends.
fn read_spaced(text: &str, parsed: &mut Parsed) -> Result<(), Invalid> {
    let lines: Vec<_> = text.split(';').take(CAGES).map(|cage| (0, cage)).collect();
    if lines.len() > 4
        && let Ok((cages, numbering)) = cage_list::read(&lines, parsed.known())
        && cages.iter().map(|cage| cage.cells.len()).sum::<usize>() == numbering.side.pow(2)
    {
        (parsed.origin.notation, parsed.origin.numbering) = (Format::CageList, Some(numbering));
        parsed.cages = cages;
        return Ok(());
    }
    let trimmed = text.trim_matches(is_separator);
    let cells = trimmed.chars().filter(|&c| grid::digit_of(c).is_some()).count();
    if cells * 2 < trimmed.chars().filter(|c| c.is_alphanumeric()).count()
        || cells < 4
        || holds_cells(text)
    {
        let text = excerpt(text);
        return Err(invalid!(
            "{text} is not a puzzle in any known notation; start a comment with `#`"
        ));
    }
    parsed.givens = parsed.read_grid(trimmed)?;
    Ok(())
}

/// What comes before the first word that is meant as a grid, that word, and what follows it.
pub(super) fn around_grid(text: &str) -> Option<(&str, &str, &str)> {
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
