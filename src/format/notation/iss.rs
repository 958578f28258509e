//! Constraint strings of the Interactive Sudoku Solver: `.Cage~3~R1C1~R1C2.~R5C5_7`.

use crate::format::Invalid;
use crate::format::error::{excerpt, invalid};
use crate::format::limits::CAGES;
use crate::format::record::parsed::Parsed;
use crate::format::syntax::cages::{cage_of, clean_cell, parse_cell};
use crate::puzzle::{ChessMove, Constraint, HouseKind, Relation, Sign};
use crate::{Cage, Cell, CellSet, Grid, Puzzle, Variant};

/// The arguments of `Diagonal` for the falling and the rising one.
const DIAGONALS: [&str; 2] = ["-1", "1"];

pub(super) fn marks(text: &str) -> bool {
    match text.as_bytes() {
        [b'.', b'~', ..] => true,
        [b'.', first, second, ..]
            if first.is_ascii_alphabetic() && second.is_ascii_alphabetic() =>
        {
            text.contains('~') || text.len() < 40 && second.is_ascii_lowercase() && *second != b'x'
        }
        _ => false,
    }
}

/// Whether later lines may add to `text`. One line from `.Shape` to a last `.` is whole.
pub(super) fn is_open(text: &str) -> bool {
    !(text.starts_with(".Shape~") && text.ends_with('.') && !text.contains('\n'))
}

/// Whether `line` is more of the puzzle in `text`. One constraint always is, even if it clashes.
pub(super) fn goes_on(text: &str, line: &str) -> bool {
    if !marks(line) {
        let is_last_cell =
            line.len() <= 6 && line.bytes().all(|it| b"0123456789RC_.".contains(&it));
        return is_last_cell || line.contains('~') && !line.contains([',', ':']);
    }
    let [caged, given] = cells_of(line);
    let is_long = line.matches('.').count() > 2 || given.len() > 9;
    let is_another = || {
        let above = cells_of(text);
        caged.intersects(above[0])
            || given.intersects(above[1])
            || given.len().min(above[1].len()) >= 17
    };
    is_open(line)
        && !(line.starts_with(".Shape") && text.contains(".Shape"))
        && !(is_long && is_another())
}

/// The cells that the cages of `text` name, and those that its givens do.
fn cells_of(text: &str) -> [CellSet; 2] {
    let mut cells = [CellSet::NONE; 2];
    for item in text.split('.') {
        let is_given = item.starts_with('~') || item.starts_with("Given");
        if is_given || item.starts_with("Cage") {
            let names = item.as_bytes().array_windows().filter_map(|&name| clean_cell(name));
            cells[usize::from(is_given)] |= names.collect();
        }
    }
    cells
}

pub(super) fn read(text: &str, parsed: &mut Parsed) -> Result<(), Invalid> {
    // ISS itself writes a puzzle on one line, and no `Shape` for a 9x9.
    let may_stand_alone =
        |line: &&str| matches!(cells_of(line).map(CellSet::len), [40..=81, _] | [_, 17..=81]);
    if text.contains('\n')
        && !text.contains(".Shape")
        && text.lines().filter(may_stand_alone).count() > 1
    {
        return Err(invalid!(
            "these ISS lines may be one puzzle or several; start each puzzle with `.Shape~9x9`"
        ));
    }
    let text: String = text.split_whitespace().collect();
    let items = text.strip_prefix('.').ok_or_else(|| {
        invalid!("{} does not start with `.`, as an ISS string does", excerpt(&text))
    })?;
    let items = || items.split('.').map(|item| item.split_once('~').unwrap_or((item, "")));
    // Another size or rule explains more than the cell off the grid that comes with it.
    let shapes = items().filter(|(name, _)| name.eq_ignore_ascii_case("shape"));
    shapes.map(|(_, shape)| side_of(shape)).try_for_each(|side| parsed.rules.show_side(side?))?;
    let side = parsed.known().side.unwrap_or(9).min(9);
    items().try_for_each(|(name, arguments)| read_rule(name, arguments, side, parsed))?;
    let has = |wanted: &str| items().any(|(name, _)| name.eq_ignore_ascii_case(wanted));
    match [has("noboxes"), has("jigsaw")] {
        [true, false] => return Err(Invalid::rule("`NoBoxes` with no regions")),
        [false, true] => return Err(Invalid::rule("`Jigsaw` regions on top of the boxes")),
        _ => {}
    }

    let (mut givens, mut cages) = (Grid::EMPTY, Vec::new());
    for (name, arguments) in items() {
        let mut arguments = arguments.split('~');
        match name.to_ascii_lowercase().as_str() {
            "" | "given" => arguments.try_for_each(|given| add_given(given, &mut givens))?,
            "cage" if cages.len() < CAGES => {
                let sum = parse_sum(arguments.next().unwrap_or_default())?;
                cages.push(cage(sum, arguments)?);
            }
            "alldifferent" if cages.len() < CAGES => cages.push(cage(None, arguments)?),
            _ => {}
        }
    }
    // Cages cannot overlap, so one that does, and that is as large as a row, is a house.
    let all = cages.clone();
    let overlaps =
        |cage: &Cage| all.iter().filter(|it| it.cells.intersects(cage.cells)).count() > 1;
    let is_house =
        |cage: &mut Cage| cage.sum.is_none() && cage.cells.len() == side && overlaps(cage);
    for house in cages.extract_if(.., is_house) {
        parsed.rules.add_house(house.cells)?;
    }
    for (_, segments) in items().filter(|(name, _)| name.eq_ignore_ascii_case("equalsum")) {
        read_equal_sums(segments, &cages, parsed)?;
    }
    (parsed.givens, parsed.cages) = (givens, cages);
    Ok(())
}

/// Takes each cell of `names` to be greater than the later ones beside it.
fn read_greater_than(names: &str, parsed: &mut Parsed) -> Result<(), Invalid> {
    let cells = names.split('~').take(82).map(parse_cell).collect::<Result<Vec<_>, _>>()?;
    let mut later = CellSet::from_iter(cells.iter().copied());
    if later.len() != cells.len() || !later.iter().any(|it| beside(it).intersects(later)) {
        return Err(invalid!("`GreaterThan` needs cells that touch, each named once"));
    }
    for greater in cells {
        later.remove(greater);
        for lesser in (beside(greater) & later).iter() {
            parsed.rules.add(&Sign::between_cells([lesser, greater]).to_string())?;
        }
    }
    Ok(())
}

fn beside(cell: Cell) -> CellSet {
    CellSet::single(cell).neighbours()
}

/// Takes `segments` that total the same for `=` signs, if each is one of `cages`.
fn read_equal_sums(segments: &str, cages: &[Cage], parsed: &mut Parsed) -> Result<(), Invalid> {
    let mut firsts = Vec::new();
    for segment in segments.split("~-~") {
        let named = cage(None, segment.split('~'))?;
        let is_cage = named.repeated.is_none() && cages.iter().any(|it| it.cells == named.cells);
        let first = named.cells.first().filter(|_| is_cage);
        firsts.push(first.ok_or_else(|| Invalid::rule("`EqualSum` of cells that are no cage"))?);
    }
    let mut signs =
        firsts.array_windows().map(|&cells| Sign::between_cages(cells, Relation::Equal));
    signs.try_for_each(|sign| parsed.rules.add(&sign.to_string()))
}

/// The cells on a side of a `Shape` that is square and has the usual digits.
fn side_of(shape: &str) -> Result<usize, Invalid> {
    let is_it = |n: &usize| {
        [format!("{n}x{n}"), format!("{n}x{n}~{n}"), format!("{n}x{n}~1-{n}")]
            .contains(&shape.to_owned())
    };
    let side = (4..=9).find(is_it).or(shape.is_empty().then_some(9));
    side.ok_or_else(|| Invalid::rule(format_args!("{} grid", excerpt(shape))))
}

/// Takes an item that is a house or a constraint, and refuses one that is none and no clue.
fn read_rule(name: &str, arguments: &str, side: usize, parsed: &mut Parsed) -> Result<(), Invalid> {
    let diagonal = DIAGONALS.iter().position(|it| *it == arguments);
    let exact = arguments
        .split_once('~')
        .filter(|(digits, cells)| *digits == all_digits(side) && cells.split('~').count() == side);
    match (name.to_ascii_lowercase().as_str(), diagonal, exact) {
        ("" | "given" | "cage" | "alldifferent" | "shape" | "noboxes" | "equalsum", ..) => Ok(()),
        ("greaterthan", ..) => read_greater_than(arguments, parsed),
        ("diagonal", Some(number), _) => parsed.rules.add_house(Variant::diagonals(side)[number]),
        ("containexact", _, Some((_, names))) => {
            parsed.rules.add_house(cage(None, names.split('~'))?.cells)
        }
        ("windoku" | "antiknight" | "antiking", ..) => parsed.rules.add(name),
        ("jigsaw", ..) => {
            let letters = arguments.rsplit('~').next().unwrap_or_default();
            if letters.len() != side * side {
                return Err(invalid!(
                    "`Jigsaw` has {} letters for {} cells",
                    letters.len(),
                    side * side
                ));
            }
            parsed.rules.add_regions(side, &Variant::regions_of(side, letters.bytes()))
        }
        _ => Err(Invalid::rule(excerpt(name))),
    }
}

/// `1_2_3_4`.
fn all_digits(side: usize) -> String {
    Vec::from_iter((1..=side).map(|digit| digit.to_string())).join("_")
}

fn parse_sum(text: &str) -> Result<Option<u32>, Invalid> {
    match text.parse() {
        Ok(sum) => Ok(Some(sum).filter(|&sum| sum != 0)),
        Err(_) if text.is_empty() => Ok(None),
        Err(_) => Err(invalid!("the cage sum {} is not a number from 1 to 45", excerpt(text))),
    }
}

fn cage<'a>(sum: Option<u32>, names: impl Iterator<Item = &'a str>) -> Result<Cage, Invalid> {
    cage_of(sum, names.map(parse_cell))
}

fn add_given(text: &str, givens: &mut Grid) -> Result<(), Invalid> {
    if text.is_empty() {
        return Ok(());
    }
    let (name, digits) = text.split_once('_').unwrap_or((text, ""));
    let cell = parse_cell(name)?;
    match *digits.as_bytes() {
        [digit @ b'1'..=b'9'] if givens.get(cell).is_none_or(|known| known == digit - b'0') => {
            givens.set(cell, digit - b'0');
            Ok(())
        }
        [b'1'..=b'9'] => Err(invalid!("{cell} has two different givens")),
        _ if digits.contains('_') => {
            Err(Invalid::rule(format_args!("restricted candidates in {cell}")))
        }
        _ => Err(invalid!("{} is not a given; write it as `R1C1_5`", excerpt(text))),
    }
}

fn names(cells: CellSet) -> impl Iterator<Item = String> {
    cells.iter().map(|cell| format!("~{cell}").to_uppercase())
}

/// The shape, which with the bare `.` that is written last marks a line as whole, and the houses.
fn write_variant(puzzle: &Puzzle) -> String {
    let variant = puzzle.variant();
    let mut text = format!(".Shape~{0}x{0}", variant.size());
    if variant.is_jigsaw() {
        text += ".NoBoxes.Jigsaw~";
        text.extend(variant.block_numbers().map(|number| number.to_string()));
    }
    for house in variant.further_houses() {
        match house.kind() {
            HouseKind::Diagonal => text += &format!(".Diagonal~{}", DIAGONALS[house.number()]),
            HouseKind::Window if house.number() > 0 => {}
            HouseKind::Window => text += ".Windoku",
            // Clear of all cages with sums, `AllDifferent` would be read back as a cage.
            _ => {
                let is_over =
                    |cage: &Cage| cage.sum.is_some() && cage.cells.intersects(house.cells());
                text += &match puzzle.cages().iter().any(is_over) {
                    true => ".AllDifferent".to_owned(),
                    false => format!(".ContainExact~{}", all_digits(variant.size())),
                };
                text.extend(names(house.cells()));
            }
        }
    }
    text
}

/// ISS has signs only between cells that touch, and of two totals only says that they are equal.
fn write_constraint(constraint: Constraint, cages: &[Cage]) -> Result<String, &'static str> {
    match constraint {
        Constraint::Apart(ChessMove::Knight) => Ok(".AntiKnight".to_owned()),
        Constraint::Apart(ChessMove::King) => Ok(".AntiKing".to_owned()),
        Constraint::Sign(sign) => {
            let [lesser, greater] = sign.sides(cages).map(|side| String::from_iter(names(side)));
            match (sign.is_between_cages, sign.relation) {
                (true, Relation::Equal) => Ok(format!(".EqualSum{lesser}~-{greater}")),
                (true, _) => Err("a sign between cages other than `=`"),
                _ if sign.named_cells().is_connected() => {
                    Ok(format!(".GreaterThan{greater}{lesser}"))
                }
                _ => Err("a sign between cells that do not touch"),
            }
        }
    }
}

pub(crate) fn write(puzzle: &Puzzle) -> Result<String, &'static str> {
    let mut text = write_variant(puzzle);
    for &constraint in puzzle.variant().constraints() {
        text += &write_constraint(constraint, puzzle.cages())?;
    }
    for cage in puzzle.cages() {
        text += &cage.sum.map_or_else(|| ".AllDifferent".to_owned(), |sum| format!(".Cage~{sum}"));
        text.extend(names(cage.cells));
    }
    let given = puzzle.givens().filled();
    if !given.is_empty() {
        text.push('.');
        for (name, cell) in names(given).zip(given.iter()) {
            text += &format!("{name}_{}", puzzle.givens().digits()[cell.index()]);
        }
    }
    Ok(text + ".")
}
