//! A puzzle of several lines: a drawn grid, a cage list or a cage map, or a grid with either.

use super::shorthand;
use crate::format::error::{excerpt, invalid};
use crate::format::record::parsed::Parsed;
use crate::format::syntax::{cage_list, cage_map, grid};
use crate::format::{Format, Invalid, ReadOptions};
use crate::support::names::plain_name;
use crate::{Cage, Cell, Grid};

/// A line, with its number in the input.
type Line<'a> = (u64, &'a str);

/// A word that heads a part of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    Solution,
    /// The givens or the cages, with which a new puzzle may start.
    Part,
    End,
}

impl Heading {
    pub fn of(line: &str) -> Option<Self> {
        match plain_name(line).as_str() {
            "solution" | "answer" | "solved" => Some(Self::Solution),
            "cages" | "givens" | "sums" | "cagesums" | "totals" | "map" | "cagemap" | "grid"
            | "board" | "puzzle" | "clues" | "problem" | "areas" => Some(Self::Part),
            "end" | "eof" => Some(Self::End),
            _ => None,
        }
    }
}

/// Whether `body` has cages for all the cells, so that any more would be another puzzle's.
pub(crate) fn is_whole(body: &str, options: &ReadOptions) -> bool {
    let parsed = &mut Parsed::new(options);
    read_parts(body, 1, parsed).is_ok() && cage_list::is_full_cover(&parsed.cages)
}

/// Whether `line` is nine groups of digits, with bars between the boxes.
pub(crate) fn is_candidates(line: &str) -> bool {
    line.contains('|')
        && line.bytes().all(|byte| matches!(byte, b'1'..=b'9' | b'|' | b' '))
        && line.split(['|', ' ']).filter(|group| !group.is_empty()).count() == 9
}

/// The givens and the map of a line that has nine of each, side by side.
pub(crate) fn side_by_side(line: &str) -> Option<(&str, &str)> {
    let (givens, map) = line.split_once([' ', '\t'])?;
    let is_givens = givens.len() == 9 && grid::row(givens).is_some();
    (is_givens && map.trim().len() == 9 && cage_map::names(map, 9).is_some())
        .then_some((givens, map))
}

/// Reads the puzzle that starts on line `first_line`.
pub(crate) fn read(body: &str, first_line: u64, parsed: &mut Parsed) -> Result<(), Invalid> {
    let grids = read_parts(body, first_line, parsed)?;
    let side = parsed.known().side.unwrap_or(9);
    let is_alone = parsed.cages.is_empty() && grids.len() == 1;
    let (solutions, givens): (Vec<_>, Vec<_>) = grids.into_iter().partition(|(grid, is_headed)| {
        !is_alone && (*is_headed || grid.filled_count() == side * side)
    });
    if givens.len() > 1 || solutions.len() > 1 || givens.is_empty() && parsed.cages.is_empty() {
        return Err(invalid!(
            "cannot tell which grid holds the givens; put a title above each puzzle"
        ));
    }
    parsed.givens = givens.first().map_or(Grid::EMPTY, |first| first.0);
    if let Some((solution, _)) = solutions.first() {
        let digit = |cell: Cell| char::from(b'0' + solution.digits()[cell.index()]);
        parsed.solution = grid::cells(side).iter().map(digit).collect();
    }
    Ok(())
}

/// Reads the cages of `body`, and gives its grids, each with whether it is headed as the solution.
fn read_parts(
    body: &str,
    first_line: u64,
    parsed: &mut Parsed,
) -> Result<Vec<(Grid, bool)>, Invalid> {
    parsed.origin.notation = Format::Grid;
    let mut lines: Vec<Line> =
        (first_line..).zip(body.lines()).filter(|line| !line.1.is_empty()).collect();
    // janko.at puts the size above the rows.
    if let [(_, size), (_, row), ..] = lines[..]
        && let [height, width] = size.split_whitespace().collect::<Vec<_>>()[..]
        && height == width
        && width.parse() == Ok(row.split_whitespace().count())
        && cage_map::names(row, row.split_whitespace().count())
            .is_some_and(|names| names.len() == 9 || names.contains(&"-"))
    {
        let side = width.parse().unwrap_or(0);
        lines.remove(0);
        if side != 9 {
            parsed.rules.show_side(side)?;
            (parsed.cages, parsed.origin.notation) =
                (small_sums_and_map(&lines, side)?, Format::CageMap);
            return Ok(Vec::new());
        }
    }
    if let Some(start) = lines.iter().position(|line| side_by_side(line.1).is_some()) {
        let halves = lines[start..]
            .iter()
            .map_while(|&(n, line)| side_by_side(line).map(|(a, b)| ((n, a), (n, b))));
        let (givens, map): (Vec<_>, Vec<_>) = halves.unzip();
        lines.splice(start..start + givens.len(), givens.into_iter().chain(map));
    }

    let (mut grids, mut rest) = (Vec::new(), Vec::new());
    let (mut remaining, mut heading) = (&lines[..], None);
    while let [line, later @ ..] = remaining {
        let is_only_grids = rest.is_empty() && remaining.len() <= 8;
        if let Some((grid, side)) = grid_at(remaining, is_only_grids) {
            parsed.rules.show_side(side)?;
            grids.push((grid, heading.take() == Some(Heading::Solution)));
            remaining = &remaining[side..];
            continue;
        }
        heading = Heading::of(line.1);
        if heading.is_none() {
            rest.push(*line);
        }
        remaining = later;
    }
    if !rest.is_empty() {
        parsed.cages = read_cages(&rest, parsed)?;
    }
    Ok(grids)
}

/// The grid that the first of `lines` draw, and its cells on a side, unless they are a map of cages.
///
/// Short rows with only spaces between their digits may be cages, unless they are `all` there is.
fn grid_at(lines: &[Line], all: bool) -> Option<(Grid, usize)> {
    let side = grid::row(lines.first()?.1)?.len();
    let is_drawn = |line: &Line| all && lines.len() == side || is_drawn_row(line.1);
    if side != 9 && !(grid::SMALL_SIDES.contains(&side) && lines.get(..side)?.iter().any(is_drawn))
    {
        return None;
    }
    let mut digits = Vec::with_capacity(81);
    for (_, line) in lines.get(..side)? {
        digits.extend(grid::row(line).filter(|cells| cells.len() == side)?);
    }
    // A ninth row makes eight short ones a faulty 9x9.
    let is_cut = side == 8 && (lines.len() == 9 || digits.contains(&9));
    (!is_cut && map_at(lines).is_none()).then(|| (grid::of_digits(side, &digits), side))
}

/// Whether a short `row` of digits is one word, or has the dots or bars of a drawing.
fn is_drawn_row(row: &str) -> bool {
    !row.contains([' ', ',', ';', '\t'])
        || row.contains('|')
        || row.split([' ', ',']).any(|cell| cell.starts_with(['.', '_', '*', 'x']))
}

/// The rows of sums and then the rows of cage names that janko.at has, on a small grid.
fn small_sums_and_map(lines: &[Line], side: usize) -> Result<Vec<Cage>, Invalid> {
    let words: Vec<&str> = lines.iter().flat_map(|line| line.1.split_whitespace()).collect();
    let Some((sums, names)) =
        words.split_at_checked(side * side).filter(|(a, b)| a.len() == b.len())
    else {
        return Err(invalid!(
            "the {side}x{side} grid needs {side} rows of sums, and {side} of names"
        ));
    };
    cage_map::from_text(&grid::spread(side, names), &sums.join(" "))
}

/// The 81 names of the map with which `lines` start, and how many lines they take.
fn map_at<'a>(lines: &[Line<'a>]) -> Option<(Vec<&'a str>, usize)> {
    let in_rows = || {
        let rows = lines.get(..9)?.iter().map(|line| cage_map::names(line.1, 9));
        Some((rows.collect::<Option<Vec<_>>>()?.concat(), 9))
    };
    let (names, height) =
        cage_map::names(lines.first()?.1, 81).map(|names| (names, 1)).or_else(in_rows)?;
    cage_map::has_runs(&names, 20).then_some((names, height))
}

fn read_cages(lines: &[Line], parsed: &mut Parsed) -> Result<Vec<Cage>, Invalid> {
    let format = parsed.options.format;
    if lines.len() == 9 && lines.iter().all(|line| is_candidates(line.1)) && map_at(lines).is_none()
    {
        return Err(invalid!(
            "this is a grid of candidates, which does not show the givens; export the puzzle itself"
        ));
    }
    if let Some(rows) = lines.iter().map(|line| shorthand::row(line.1)).collect::<Option<Vec<_>>>()
        && rows.len() == 9
        && lines.iter().any(|line| line.1.contains(['<', '^']))
    {
        parsed.origin.notation = Format::Shorthand;
        return shorthand::cages(&rows.concat());
    }
    let as_map = (0..lines.len()).filter(|_| format != Some(Format::CageList)).find_map(|start| {
        let (names, height) = map_at(&lines[start..])?;
        let after = &lines[start + height..];
        let sums = if after.is_empty() { &lines[..start] } else { after };
        let sums: Vec<_> = sums.iter().map(|line| line.1).collect();
        let is_alone = after.is_empty() || lines[..start].iter().all(|line| line.1.len() <= 5);
        is_alone.then(|| cage_map::from_text(&names, &sums.join("\n")))
    });
    let is_drawn = |line: &&Line| {
        grid::row(line.1).is_some_and(|cells| {
            cells.len() == 9 || cells.len() > 3 && !line.1.contains([' ', ',', '\t'])
        })
    };
    let mut as_list = || {
        let (cages, numbering) = cage_list::read(lines, parsed.known())?;
        (parsed.origin.notation, parsed.origin.numbering) = (Format::CageList, Some(numbering));
        Ok(cages)
    };
    match as_map {
        Some(Err(fault)) if format.is_none() => match as_list() {
            Ok(cages) if cage_list::is_full_cover(&cages) => Ok(cages),
            Err(other) if Invalid::is_understood(&other) => Err(other),
            _ => Err(fault),
        },
        Some(cages) => {
            let cages = cages?;
            parsed.origin.notation = Format::CageMap;
            Ok(cages)
        }
        None if format == Some(Format::CageMap) => {
            Err(invalid!("a cage map is nine rows of nine names"))
        }
        None if format == Some(Format::Grid)
            || 2 * lines.iter().filter(is_drawn).count() > lines.len() =>
        {
            Err(misdrawn(lines))
        }
        None => as_list(),
    }
}

/// Why `lines` are no grid.
fn misdrawn(lines: &[Line]) -> Invalid {
    let width = |line: &Line| grid::row(line.1).map(|cells| cells.len());
    let side = lines.len();
    if side > 1 && side != 9 && lines.iter().all(|line| width(line) == Some(side)) {
        return Invalid::size(side, side);
    }
    match lines.iter().find(|line| width(line) != Some(9)) {
        Some(&(number, line)) => {
            invalid!("line {number}, {}, is not a row of nine cells", excerpt(line))
        }
        None => invalid!("the grid has {side} of its nine rows"),
    }
}
