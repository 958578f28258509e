//! Works out how a home-made cage list numbers its cells.
//!
//! `10 20` may be two indexes or two rows and columns, from 0 or from 1. Every reading is tried,
//! and the one that makes a puzzle is taken. If several do, none is.

use std::fmt;

use super::cages::small_side;
use super::grid;
use crate::format::Invalid;
use crate::format::error::{Cure, invalid};
use crate::puzzle::combos::sum_range;
use crate::{Cage, Cell, CellSet};

/// A cell as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// An index, or a row digit and a column digit.
    Number(u32),
    Pair(u32, u32),
    /// A pair whose second number is the row, by custom.
    Xy(u32, u32),
    /// A row and a column under keys that say which is which.
    Keyed(u32, u32),
    /// `r1c2`.
    Named(u32, u32),
    /// `A2`: a letter, from 0, and a number.
    Lettered(u8, u32),
}

impl Place {
    fn is_named(self) -> bool {
        matches!(self, Self::Named(..) | Self::Lettered(..))
    }
}

/// A cage as it was written.
#[derive(Clone, Debug)]
pub(crate) struct Listed {
    pub sum: Option<u32>,
    pub places: Vec<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CellForm {
    Index,
    RowCol,
    ColRow,
}

const ORDERS: [(CellForm, &str); 3] =
    [(CellForm::Index, "index"), (CellForm::RowCol, "row-col"), (CellForm::ColRow, "col-row")];

/// A way of writing cells, as `--cells` states it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cells {
    order: CellForm,
    /// Where counting starts, if that is known.
    first: Option<u32>,
}

impl Cells {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let all = ORDERS
            .into_iter()
            .flat_map(|(order, _)| [None, Some(0), Some(1)].map(|first| Self { order, first }));
        all.into_iter().find(|cells| cells.to_string().eq_ignore_ascii_case(text.trim()))
    }

    #[inline]
    pub(crate) fn cell(self, place: Place, side: usize) -> Option<Cell> {
        let first = self.first.unwrap_or(0);
        let at = |row: u32, column: u32| {
            Cell::new(row.checked_sub(first)? as usize, column.checked_sub(first)? as usize)
        };
        let (a, b) = match place {
            Place::Keyed(row, column) | Place::Named(row, column) => return at(row, column),
            Place::Number(index) if self.order == CellForm::Index => {
                let index = index.checked_sub(first)? as usize;
                return Cell::new(index / side, index % side);
            }
            _ if self.order == CellForm::Index => return None,
            Place::Number(digits) => (digits / 10, digits % 10),
            Place::Lettered(letter, number) => (u32::from(letter) + first, number),
            Place::Pair(a, b) | Place::Xy(a, b) => (a, b),
        };
        if self.order == CellForm::ColRow { at(b, a) } else { at(a, b) }
    }

    fn describe(self, place: Place) -> String {
        match place {
            Place::Number(index) if self.order == CellForm::Index => index.to_string(),
            Place::Number(digits) => format!("{digits:02}"),
            Place::Pair(a, b) | Place::Xy(a, b) | Place::Keyed(a, b) => format!("{a},{b}"),
            Place::Lettered(letter, number) => format!("{}{number}", char::from(b'A' + letter)),
            Place::Named(row, column) => format!("r{row}c{column}"),
        }
    }
}

impl fmt::Display for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(ORDERS[self.order as usize].1)?;
        self.first.map_or(Ok(()), |first| write!(f, ":{first}"))
    }
}

/// The way of writing cells that was taken for a list, and the others that fit it too.
#[derive(Clone, Debug)]
pub(crate) struct Settled {
    pub(crate) cells: Cells,
    /// The cells on a side of the grid that it was read on.
    pub(crate) side: usize,
    /// The way with rows and columns swapped, which fits any list that this does.
    pub(crate) turned: Option<Cells>,
    pub(crate) rivals: Vec<(Cells, Vec<Cage>)>,
}

/// What is known of a list before it is read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Known {
    pub cells: Option<Cells>,
    /// The cells on a side of the grid.
    pub side: Option<usize>,
}

/// The cages under one numbering, and how badly they fit.
struct Reading {
    cages: Vec<Cage>,
    /// The first cell that no cage can hold.
    misfit: Option<Place>,
    faults: usize,
    covered: CellSet,
    example: Option<Place>,
    cells: Cells,
    side: usize,
    is_conventional: bool,
}

impl Reading {
    fn new(list: &[Listed], cells: Cells, side: usize, is_conventional: bool) -> Self {
        let mut reading = Self {
            cages: Vec::with_capacity(list.len()),
            misfit: None,
            faults: 0,
            covered: CellSet::NONE,
            example: list.iter().flat_map(|cage| &cage.places).next().copied(),
            cells,
            side,
            is_conventional,
        };
        list.iter().for_each(|cage| reading.add(cage));
        reading
    }

    fn add(&mut self, listed: &Listed) {
        let (numbering, on_grid) = (self.cells, grid::cells(self.side));
        let mut cage = Cage::new(listed.sum, CellSet::NONE);
        for &place in &listed.places {
            let cell = numbering.cell(place, self.side);
            match cell.filter(|&cell| on_grid.contains(cell)) {
                Some(cell) => cage.list(cell),
                None => self.misfit = self.misfit.or(Some(place)),
            }
        }
        let cells = cage.cells;
        self.faults += listed.places.len() - cells.len();
        let can_sum = sum_range(listed.places.len())
            .is_some_and(|sums| listed.sum.is_none_or(|sum| sums.contains(&sum)));
        self.faults += (self.covered & cells).len() + usize::from(!can_sum);
        self.covered |= cells;
        self.cages.push(cage);
    }

    fn is_full(&self) -> bool {
        self.covered == grid::cells(self.side)
    }

    fn scattered(&self) -> usize {
        self.cages.iter().filter(|cage| !cage.cells.is_connected()).count()
    }

    fn settled(self, known: Known, rivals: Vec<Self>) -> (Vec<Cage>, Settled) {
        let Self { cages, cells, side, .. } = self;
        let order =
            if cells.order == CellForm::RowCol { CellForm::ColRow } else { CellForm::RowCol };
        let is_open = known.cells.is_none()
            && cells.order != CellForm::Index
            && !matches!(self.example, Some(Place::Keyed(..) | Place::Named(..)));
        let turned = is_open.then_some(Cells { order, ..cells });
        let rivals = rivals.into_iter().map(|rival| (rival.cells, rival.cages)).collect();
        (cages, Settled { cells, side, turned, rivals })
    }

    /// Lower is likelier.
    fn rank(&self) -> (bool, bool, usize, bool) {
        let is_full = self.is_full();
        let misfits = 2 * self.faults + self.scattered();
        let total: Option<u64> = self.cages.iter().map(|cage| cage.sum.map(u64::from)).sum();
        let adds_up = is_full && total == Some(total_of(self.side));
        (self.faults > 0, self.faults == 0 && !is_full, misfits, !adds_up)
    }

    /// Why neither it nor `rival` can be taken.
    fn tie_with(&self, rival: &Self) -> Invalid {
        let mut pairs = self.cages.iter().zip(&rival.cages);
        let example = pairs.find(|(one, other)| one != other);
        let example = example.map(|(one, other)| format!(": one may be `{one}` or `{other}`"));
        let ways = [self.cells, rival.cells].map(|way| way.to_string());
        invalid!(
            "the cages can be read in two ways{}; write the cells as r1c1 to r9c9",
            example.unwrap_or_default()
        )
        .with((ways[0] != ways[1]).then(|| Cure::Cells(ways.into())))
    }
}

/// What the digits of a grid with `side` cells a side total.
fn total_of(side: usize) -> u64 {
    (side * side * (side + 1) / 2) as u64
}

/// The readings of `list` on the grid that it is known to be on, or else that it fills.
fn readings_of(list: &[Listed], custom: Custom, known: Known) -> Result<Vec<Reading>, Invalid> {
    let on = |side| {
        let ways = ways_of(list, custom, known.cells);
        ways.map(move |(cells, is_conventional)| Reading::new(list, cells, side, is_conventional))
    };
    let size: usize = list.iter().map(|cage| cage.places.len()).sum();
    let total: u64 = list.iter().filter_map(|cage| cage.sum).map(u64::from).sum();
    let side = size.isqrt();
    if side > 9 && side * side == size && total == total_of(side) {
        return Err(Invalid::size(side, side));
    }
    let may_be_small = known.side.is_none() && (4..9).contains(&side) && side * side == size;
    let small = may_be_small.then(|| on(side)).into_iter().flatten();
    let small: Vec<_> = small.filter(|reading| small_side(&reading.cages).is_some()).collect();
    Ok(if small.is_empty() { on(known.side.unwrap_or(9).min(9)).collect() } else { small })
}

/// Whether the notation has a custom that settles a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Custom {
    /// Only `r1c1` has one: it counts from 1.
    Names,
    /// Also, numbers count from 0, and one alone is an index.
    FromZero,
}

/// The cages of the one way of reading any of `lists` that fits best, within what is `stated`.
pub(crate) fn settle(
    lists: &[Vec<Listed>],
    custom: Custom,
    known: Known,
) -> Result<(Vec<Cage>, Settled), Invalid> {
    // Cages that have each of 81 cells once fit no other numbering, so most lists need one reading.
    if let [list] = lists
        && known.side.is_none_or(|side| side == 9)
        && let mut readings =
            ways_of(list, custom, known.cells).map(|it| Reading::new(list, it.0, 9, it.1))
        && let Some(whole) = readings.find(|reading| reading.faults == 0 && reading.is_full())
    {
        return Ok(whole.settled(known, Vec::new()));
    }
    let mut readings = Vec::new();
    for list in lists {
        readings.extend(readings_of(list, custom, known)?);
    }
    readings.sort_by_cached_key(|reading| (reading.rank(), !reading.is_conventional));
    let mut readings = readings.into_iter();
    let best = readings.next().ok_or_else(|| {
        invalid!(
            "the lines are not all alike; give each cage a sum and its cells, as `3 r1c1 r1c2`"
        )
    })?;
    let fits = |other: &Reading| other.faults == 0 && other.side == best.side;
    let rivals: Vec<_> =
        readings.filter(|other| fits(other) && other.cages != best.cages).collect();

    let is_doubtful = best.scattered() > 0 && !best.is_full();
    let tied = rivals.iter().find(|other| other.rank() == best.rank() || is_doubtful);
    if best.faults > 8.max(best.cages.len() / 2) {
        let cure = "put each cage's sum and cells together, as `3 r1c1 r1c2`";
        Err(invalid!("the numbers fit no known layout of cages; {cure}"))
    } else if let Some(misfit) = best.misfit {
        Err(invalid!(
            "cell {} is off the grid, with cells read as {}",
            best.cells.describe(misfit),
            best.cells
        ))
    } else if let Some(rival) = tied.filter(|_| !best.is_conventional) {
        Err(best.tie_with(rival))
    } else {
        Ok(best.settled(known, rivals))
    }
}

/// The ways in which `list` may write its cells, each with whether it is the custom.
fn ways_of(
    list: &[Listed],
    custom: Custom,
    stated: Option<Cells>,
) -> impl Iterator<Item = (Cells, bool)> {
    let places = || list.iter().flat_map(|cage| &cage.places);
    let is_named = places().all(|place| place.is_named());
    let orders = match (stated, places().next()) {
        (Some(stated), _) => vec![stated.order],
        _ if places().any(|place| matches!(place, Place::Number(_))) => {
            vec![CellForm::Index, CellForm::RowCol]
        }
        (None, Some(Place::Xy(..))) => vec![CellForm::ColRow],
        (None, _) => vec![CellForm::RowCol],
    };
    let usual = Cells { order: orders[0], first: Some(is_named.into()) };
    let ways = orders
        .into_iter()
        .flat_map(|order| [0, 1].map(|first| Cells { order, first: Some(first) }));
    let is_allowed =
        move |way: &Cells| stated.is_none_or(|stated| stated.first.is_none() || stated == *way);
    ways.filter(is_allowed)
        .map(move |way| (way, way == usual && (is_named || custom == Custom::FromZero)))
}
