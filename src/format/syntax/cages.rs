//! The `cages` field of the puzzle CSV: `3:r1c1 r1c2;?:r2c1 r2c2`.

use super::grid;
use crate::format::Invalid;
use crate::format::error::{excerpt, invalid};
use crate::format::limits::CAGES;
use crate::{Cage, Cell, CellSet, Variant};

/// The cages of `text`, not yet validated. Past the limit, where some must overlap, it stops.
#[inline]
pub(crate) fn parse_cages(text: &str) -> Result<Vec<Cage>, Invalid> {
    match parse_clean(text.as_bytes()) {
        Some(cages) => Ok(cages),
        None => {
            let cages = text.split([';', '|', '\n', '\r']).filter(|cage| !cage.trim().is_empty());
            cages.take(CAGES).map(parse_cage).collect()
        }
    }
}

/// Reads cages that are spelt just as they are written, but for letter case.
pub(crate) fn parse_clean(mut text: &[u8]) -> Option<Vec<Cage>> {
    let mut cages = Vec::with_capacity((text.len() / 12).min(81));
    while !text.is_empty() && cages.len() < CAGES {
        let (sum, rest) = match text {
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9', b':', rest @ ..] => {
                (Some(u32::from(10 * (tens - b'0') + (ones - b'0'))), rest)
            }
            [ones @ b'0'..=b'9', b':', rest @ ..] => (Some(u32::from(ones - b'0')), rest),
            [b'?', b':', rest @ ..] => (None, rest),
            _ => return None,
        };
        text = rest;
        let mut cells = CellSet::NONE;
        loop {
            let (name, rest) = text.split_first_chunk()?;
            let cell = CellSet::single(clean_cell(*name)?);
            if cells.intersects(cell) {
                return None;
            }
            cells |= cell;
            text = rest.get(1..).unwrap_or_default();
            match rest.first() {
                Some(b' ') => {}
                Some(b';') | None => break,
                Some(_) => return None,
            }
        }
        cages.push(Cage::new(sum, cells));
    }
    Some(cages)
}

/// The cell named by these four bytes, `r1c1` in either letter case.
#[inline]
pub(crate) fn clean_cell(name: [u8; 4]) -> Option<Cell> {
    let is_name = (u32::from_le_bytes(name) | 0x0020_0020) & 0x00ff_00ff == 0x0063_0072;
    let [row, column] = [name[1], name[3]].map(|digit| usize::from(digit.wrapping_sub(b'1')));
    Cell::new(row, column).filter(|_| is_name)
}

fn parse_cage(text: &str) -> Result<Cage, Invalid> {
    let shown = || excerpt(text);
    let (sum, names) = text
        .split_once([':', '='])
        .ok_or_else(|| invalid!("{} is not a cage; write it as `3:r1c1 r1c2`", shown()))?;
    let sum = match sum.trim() {
        "?" => None,
        sum => Some(sum.parse().map_err(|_| {
            invalid!("the sum of cage {} is not a number from 1 to 45; write `?` for none", shown())
        })?),
    };
    let names = names.split(|c: char| c.is_whitespace() || c == ',' || c == '+');
    cage_of(sum, names.filter(|name| !name.is_empty()).map(parse_cell))
}

/// The cell called `r1c1`.
pub(crate) fn parse_cell(name: &str) -> Result<Cell, Invalid> {
    name.parse().map_err(|_| {
        invalid!("{} is not a cell of the grid; cells run from r1c1 to r9c9", excerpt(name))
    })
}

/// The cage of `cells`, or the fault of the first that is none.
pub(crate) fn cage_of(
    sum: Option<u32>,
    cells: impl IntoIterator<Item = Result<Cell, Invalid>>,
) -> Result<Cage, Invalid> {
    let mut cage = Cage::new(sum, CellSet::NONE);
    for cell in cells {
        cage.list(cell?);
    }
    Ok(cage)
}

/// The cells grouped by their `key`, in the order of each group's first cell.
pub(crate) fn group_by<K: PartialEq>(key: impl Fn(Cell) -> K) -> Vec<(K, CellSet)> {
    let mut groups: Vec<(K, CellSet)> = Vec::new();
    for cell in Cell::all() {
        let key = key(cell);
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, cells)) => cells.insert(cell),
            None => groups.push((key, CellSet::single(cell))),
        }
    }
    groups
}

/// The areas into which the grid falls when neighbours are `joined`, the earlier cell first.
pub(crate) fn areas(joined: impl Fn(Cell, Cell) -> bool) -> Vec<CellSet> {
    let mut areas: Vec<CellSet> = Vec::new();
    for cell in Cell::all() {
        let earlier = CellSet::single(cell).neighbours().iter().filter(|&other| other < cell);
        let links: CellSet = earlier.filter(|&other| joined(other, cell)).collect();
        let linked = areas.extract_if(.., |area| area.intersects(links));
        let area = linked.fold(CellSet::single(cell), |all, area| all | area);
        areas.push(area);
    }
    areas
}

/// The cage of `cells`, whose sum is written in one of them; `sums` has 0 elsewhere.
pub(crate) fn cage_with_sum_in(cells: CellSet, sums: &[u32]) -> Result<Cage, Invalid> {
    let mut written = cells.iter().map(|cell| sums[cell.index()]).filter(|&sum| sum != 0);
    match written.next() {
        Some(sum) if written.all(|other| other == sum) => Ok(Cage::new(Some(sum), cells)),
        Some(_) => Err(invalid!("the cage of {cells} has two different sums")),
        None => Err(invalid!("the cage of {cells} has no sum")),
    }
}

/// Whether `item`, of a `cages` field, is the rule of a variant. The short names could be ids.
pub(crate) fn is_rule(item: &str) -> bool {
    let may_be = match item.as_bytes() {
        [b'0'..=b'9', rest @ ..] => rest.len() < 6 && !rest.contains(&b':'),
        [b'?', ..] => false,
        name => name.len() > 5,
    };
    may_be && item.len() < 200 && Variant::is_rule(item)
}

/// The cells on a side of the small grid that `cages` fill, with about its total. No 9x9 has a
/// solution with such cages.
#[inline]
pub(crate) fn small_side(cages: &[Cage]) -> Option<usize> {
    if cages.last()?.cells.bits() >> 72 != 0 {
        return None;
    }
    let covered = cages.iter().fold(CellSet::NONE, |all, cage| all | cage.cells);
    let side = (4..9).find(|&side| covered == grid::cells(side))?;
    let total: Option<u64> = cages.iter().map(|cage| cage.sum.map(u64::from)).sum();
    (total?.abs_diff((side * side * (side + 1) / 2) as u64) <= 2 * side as u64).then_some(side)
}

/// Whether `text` starts like a `cages` field: with a cage, or with rules that more follows.
pub(crate) fn starts_like_cage(text: &[u8]) -> bool {
    let is_led_by_rules = || {
        let item_len = |text: &[u8]| text.iter().take(200).take_while(|&&b| b != b';').count();
        let (first, rest) = text.split_at(item_len(text));
        let second = rest.get(1..).unwrap_or_default().trim_ascii_start();
        let is_one = |item: &[u8]| str::from_utf8(item).is_ok_and(|item| is_rule(item.trim()));
        let next = &second[..item_len(second)];
        let is_sign = || first.iter().any(|byte| b"<>=".contains(byte));
        let is_alone =
            || first.starts_with(b"jigsaw:") || first.starts_with(b"house:") || is_sign();
        (rest.starts_with(b";") && (has_sum_and_cell(second) || is_one(next)) || is_alone())
            && is_one(first)
    };
    has_sum_and_cell(text) || is_led_by_rules()
}

/// Whether `text` starts with a sum, a colon and a cell.
fn has_sum_and_cell(text: &[u8]) -> bool {
    let sum =
        text.iter().take(4).take_while(|&&byte| byte.is_ascii_digit() || byte == b'?').count();
    let [b':', cells @ ..] = text[sum..].trim_ascii_start() else { return false };
    sum > 0 && matches!(cells.trim_ascii_start(), [b'r' | b'R', b'0'..=b'9', ..])
}

/// Whether `text` names more cells than a remark would, or holds a cage or a given.
pub(crate) fn holds_cells(text: &str) -> bool {
    let bytes = text.as_bytes();
    if !bytes.array_windows().any(|&[r, digit]| r | 0x20 == b'r' && digit.is_ascii_digit()) {
        return false;
    }
    let names = (4..=bytes.len())
        .filter(|&end| bytes[..end].last_chunk().is_some_and(|&name| clean_cell(name).is_some()));
    let is_clue =
        |end: usize| matches!(bytes[end..].trim_ascii_start(), [b'=' | b'<' | b'>' | b'+', ..]);
    names.clone().nth(3).is_some()
        || names.clone().any(is_clue)
        || bytes.contains(&b':') && (0..bytes.len()).any(|start| has_sum_and_cell(&bytes[start..]))
}

/// Appends `cages` as the puzzle CSV spells them.
pub(crate) fn push_cages(out: &mut Vec<u8>, cages: &[Cage]) {
    for (i, cage) in cages.iter().enumerate() {
        if i > 0 {
            out.push(b';');
        }
        match cage.sum {
            Some(sum) => out.extend_from_slice(itoa::Buffer::new().format(sum).as_bytes()),
            None => out.push(b'?'),
        }
        let mut separator = b':';
        for cell in cage.cells.iter().chain(cage.repeated) {
            let (row, column) = (b'1' + cell.row() as u8, b'1' + cell.column() as u8);
            out.extend_from_slice(&[separator, b'r', row, b'c', column]);
            separator = b' ';
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_reading_never_differs_from_the_tolerant_one() {
        let clean = b"3:r1c1 r1c2;17:r2c1 r2c2;9:R9C9";
        assert_eq!(parse_clean(clean).unwrap().len(), 3);
        for at in 0..clean.len() {
            let changed = (0..128).map(|byte| [&clean[..at], &[byte], &clean[at + 1..]].concat());
            for text in changed.chain([clean[..=at].to_vec()]) {
                if let Some(cages) = parse_clean(&text) {
                    let tolerant =
                        str::from_utf8(&text).unwrap().split_terminator(';').map(parse_cage);
                    assert_eq!(tolerant.collect::<Result<Vec<_>, _>>(), Ok(cages));
                }
            }
        }
    }
}
