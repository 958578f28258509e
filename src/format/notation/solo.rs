//! Game IDs of Simon Tatham's Solo: `3x3:GIVENS` and `3x3k:GIVENS,WALLS,SUMS`. A jigsaw, such as
//! `9j`, has the walls of its regions after the givens.

use crate::format::Invalid;
use crate::format::error::{excerpt, invalid};
use crate::format::record::parsed::Parsed;
use crate::format::syntax::cages::{areas, cage_with_sum_in};
use crate::format::syntax::grid;
use crate::{Cell, CellSet, Puzzle};

/// The letters `a` to `z` stand for runs of 1 to this many.
const LONGEST_RUN: usize = 26;

/// The edges between neighbours, in the order that walls are written.
fn edges(side: usize) -> impl Iterator<Item = (Cell, Cell)> {
    let gaps = side - 1;
    let across = (0..side * gaps).map(move |i| (i / gaps * 9 + i % gaps, 1));
    let down = (0..side * gaps).map(move |i| (i % gaps * 9 + i / gaps, 9));
    across.chain(down).map(|(first, step)| (Cell::at(first), Cell::at(first + step)))
}

/// What stands before the colon.
struct Parameters<'a> {
    /// The rows and columns of a box.
    size: (u32, u32),
    flags: &'a str,
}

impl<'a> Parameters<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let number = |text: &'a str| {
            let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
            Some((u32::from(digits.parse::<u8>().ok()?), rest))
        };
        let (rows, rest) = number(text)?;
        let columns = rest.strip_prefix('x').and_then(number);
        let alone = (rows, if rest.contains('j') { 1 } else { rows });
        let (size, flags) = columns.map_or((alone, rest), |(n, rest)| ((rows, n), rest));
        let is_marked = columns.is_some() || flags.starts_with(['j', 'k', 'x']);
        let is_plain = flags.len() < 12 && flags.bytes().all(|byte| byte.is_ascii_alphanumeric());
        (is_marked && is_plain).then_some(Self { size, flags })
    }
}

pub(super) fn marks(text: &str) -> bool {
    text.split_once([':', '#']).is_some_and(|(parameters, rest)| {
        Parameters::parse(parameters).is_some() && !rest.is_empty() && !rest.starts_with(' ')
    }) && !super::jsudoku::marks(text)
}

pub(super) fn read(text: &str, parsed: &mut Parsed) -> Result<(), Invalid> {
    let not_an_id = || invalid!("{} is not a Solo game ID such as `3x3k:...`", excerpt(text));
    let (parameters, description) = text.split_once([':', '#']).ok_or_else(not_an_id)?;
    let Parameters { size, flags } = Parameters::parse(parameters).ok_or_else(not_an_id)?;
    let (side, is_jigsaw) = ((size.0 * size.1) as usize, flags.contains('j'));
    parsed.rules.show_side(side)?;
    if !is_jigsaw && size.0.min(size.1) == 1 {
        return Err(Invalid::rule("a grid with no boxes"));
    }
    parsed.rules.has_tall_boxes = size.0 > size.1 && !is_jigsaw;
    if flags.contains('x') {
        parsed.rules.add("diagonals")?;
    }
    if text[parameters.len()..].starts_with('#') {
        return Err(invalid!(
            "this is a random seed and holds no puzzle; in Solo, copy the ID from Game > Specific"
        ));
    }

    let mut parts: Vec<_> = description.splitn(5, ',').map(str::trim).collect();
    let digits = read_cells(parts[0], "givens", side)?
        .into_iter()
        .map(|digit| u8::try_from(digit).ok().filter(|&it| it <= 9));
    let digits = digits.collect::<Option<Vec<_>>>().ok_or_else(|| invalid!("a given is over 9"))?;
    let givens = grid::of_digits(side, &digits);
    if is_jigsaw {
        let walls = if parts.len() > 1 { parts.remove(1) } else { "" };
        parsed.rules.add_regions(side, &read_walls(walls, side)?)?;
    }
    let cages = match (flags.contains('k'), &parts[1..]) {
        (false, []) => Vec::new(),
        (true, [walls, sums]) => {
            let sums = grid::spread(side, &read_cells(sums, "sums", side)?);
            let cages =
                read_walls(walls, side)?.into_iter().map(|cells| cage_with_sum_in(cells, &sums));
            cages.collect::<Result<_, _>>()?
        }
        _ => return Err(invalid!("a Solo ID is `3x3:GIVENS` or `3x3k:GIVENS,WALLS,SUMS`")),
    };
    (parsed.givens, parsed.cages) = (givens, cages);
    Ok(())
}

/// The number in each cell, 0 for none.
fn read_cells(mut text: &str, part: &str, side: usize) -> Result<Vec<u32>, Invalid> {
    let count = side * side;
    let mut cells = Vec::with_capacity(81);
    while let Some(first) = text.chars().next().filter(|_| cells.len() <= 81) {
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        match first {
            'a'..='z' => cells.resize(cells.len() + usize::from(first as u8 - b'a') + 1, 0),
            '0'..='9' => cells.push(text[..digits].parse().unwrap_or(u32::MAX)),
            '_' => {}
            _ => return Err(invalid!("{first:?} has no meaning in the {part} of a Solo ID")),
        }
        text = &text[digits.max(1)..];
    }
    let amount = if cells.len() < count { "fewer" } else { "more" };
    let fault = || invalid!("the {part} of the Solo ID cover {amount} than {count} cells");
    (cells.len() == count).then_some(cells).ok_or_else(fault)
}

fn read_walls(text: &str, side: usize) -> Result<Vec<CellSet>, Invalid> {
    let count = 2 * side * (side - 1) + 1;
    // Solo reads `z` as 26 open edges, and writes it for 25.
    let open = [LONGEST_RUN, LONGEST_RUN - 1].into_iter().find_map(|z| open_edges(text, z, count));
    let open =
        open.ok_or_else(|| invalid!("the walls of the Solo ID do not make {count} edges"))?;
    let joined: Vec<_> =
        edges(side).zip(open).filter_map(|(edge, open)| open.then_some(edge)).collect();
    let areas = areas(|a, b| joined.contains(&(a, b))).into_iter();
    Ok(areas.filter(|area| area.is_subset(grid::cells(side))).collect())
}

fn open_edges(text: &str, z: usize, count: usize) -> Option<Vec<bool>> {
    let mut open = Vec::with_capacity(145);
    for byte in text.bytes().take(146) {
        let run = match byte {
            b'_' => 0,
            b'a'..=b'y' => usize::from(byte - b'a') + 1,
            b'z' => z,
            _ => return None,
        };
        open.resize(open.len() + run, true);
        if byte != b'z' {
            open.push(false);
        }
    }
    (open.len() == count).then_some(open)
}

/// The game ID of `puzzle`, or the part of it that Solo cannot take.
pub(crate) fn write(puzzle: &Puzzle) -> Result<String, &'static str> {
    let variant = puzzle.variant();
    let (side, cells) = (variant.size(), || variant.cells().iter());
    if variant.has_other_than_diagonals() {
        return Err("an extra house");
    } else if variant.blocks().iter().any(|block| !block.cells().is_connected()) {
        return Err("a region whose cells do not touch");
    }
    let mut parameters = match side {
        _ if variant.is_jigsaw() => format!("{side}j"),
        9 => "3x3".to_owned(),
        _ => format!("2x{}", side / 2),
    };
    if variant.has_diagonals() {
        parameters.push('x');
    }
    let mut givens = write_cells(cells().map(|cell| puzzle.givens().digits()[cell.index()].into()));
    if variant.is_jigsaw() {
        givens += &format!(",{}", write_walls(side, |cell| variant.block_of(cell).number()));
    }
    if puzzle.is_classic() {
        return Ok(format!("{parameters}:{givens}"));
    } else if puzzle.covered() != variant.cells() {
        return Err("a cell in no cage");
    }
    let (mut sums, mut cage_of) = ([0; 81], [0; 81]);
    for (number, cage) in puzzle.cages().iter().enumerate() {
        if !cage.cells.is_connected() {
            return Err("a cage whose cells do not touch");
        } else if cage.cells.len() == 1 {
            return Err("a cage of one cell");
        }
        sums[cage.cells.first().map_or(0, Cell::index)] = cage.sum.ok_or("a cage with no sum")?;
        cage.cells.iter().for_each(|cell| cage_of[cell.index()] = number);
    }
    let walls = write_walls(side, |cell| cage_of[cell.index()]);
    Ok(format!(
        "{parameters}k:{givens},{walls},{}",
        write_cells(cells().map(|cell| sums[cell.index()]))
    ))
}

/// The walls between cells that are not in one `area`.
fn write_walls(side: usize, area: impl Fn(Cell) -> usize) -> String {
    let open: Vec<bool> = edges(side).map(|(a, b)| area(a) == area(b)).collect();
    let mut walls = String::new();
    for run in open.split(|&is_open| !is_open) {
        walls += &letters(run.len());
        if run.len().is_multiple_of(LONGEST_RUN) {
            walls.push('_');
        }
    }
    walls
}

fn write_cells(cells: impl Iterator<Item = u32>) -> String {
    let cells: Vec<u32> = cells.collect();
    let runs = cells.chunk_by(|a, b| (*a == 0) == (*b == 0));
    runs.map(|run| match run[0] {
        0 => letters(run.len()),
        _ => run.iter().map(u32::to_string).collect::<Vec<_>>().join("_"),
    })
    .collect()
}

/// The letters that stand for a run of `length`.
fn letters(length: usize) -> String {
    let mut text = "z".repeat(length / LONGEST_RUN);
    text.extend((length % LONGEST_RUN).checked_sub(1).map(|rest| char::from(b'a' + rest as u8)));
    text
}
