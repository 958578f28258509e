//! Greater-than signs, between two cells or between the totals of two cages.

use std::cmp::Ordering;
use std::fmt;

use super::{Cage, Cell, CellSet, Grid};
use crate::support::text::excerpt;

/// How the lesser side of a sign stands to the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Relation {
    Less,
    AtMost,
    Equal,
}

impl Relation {
    pub(crate) fn holds(self, lesser: u32, greater: u32) -> bool {
        match self {
            Self::Less => lesser < greater,
            Self::AtMost => lesser <= greater,
            Self::Equal => lesser == greater,
        }
    }

    /// How it is written with the lesser side first, and with the greater first.
    pub(crate) const fn symbols(self) -> [&'static str; 2] {
        match self {
            Self::Less => ["<", ">"],
            Self::AtMost => ["<=", ">="],
            Self::Equal => ["=", "="],
        }
    }

    /// What is said of the lesser side, and of the greater.
    pub(crate) const fn words(self) -> [&'static str; 2] {
        match self {
            Self::Less => ["is less than", "is greater than"],
            Self::AtMost => ["is no greater than", "is no less than"],
            Self::Equal => ["equals", "equals"],
        }
    }
}

/// A comparison of two digits or of two cages' totals. It prints as `r1c1<r1c2`, or as
/// `sum(r1c1)>=sum(r2c3)` with a cell of each cage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sign {
    /// The lesser first; of two that are equal, the earlier.
    pub(crate) cells: [Cell; 2],
    pub(crate) relation: Relation,
    pub(crate) is_between_cages: bool,
}

/// One side of a sign is at least `gap` less than the other. An `=` makes two of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Inequality {
    pub(crate) sign: Sign,
    /// The cells of the lesser side, and of the greater.
    pub(crate) sides: [CellSet; 2],
    pub(crate) gap: u8,
}

impl Sign {
    /// Says that the first of `cells` holds the smaller digit.
    pub(crate) const fn between_cells(cells: [Cell; 2]) -> Self {
        Self { cells, relation: Relation::Less, is_between_cages: false }
    }

    /// Compares the totals of the cages that hold `cells`, the lesser first.
    pub(crate) fn between_cages(cells: [Cell; 2], relation: Relation) -> Self {
        Self { cells, relation, is_between_cages: true }.with_cells(cells)
    }

    pub(super) fn with_cells(self, mut cells: [Cell; 2]) -> Self {
        if self.relation == Relation::Equal {
            cells.sort_unstable();
        }
        Self { cells, ..self }
    }

    /// The sign that stands where this one does, for a first side that compares to the second so.
    /// `None` for two digits that are equal.
    pub(crate) fn saying(self, ordering: Ordering) -> Option<Self> {
        let [first, second] = self.cells;
        let (cells, relation) = match ordering {
            Ordering::Less => ([first, second], Relation::Less),
            Ordering::Greater => ([second, first], Relation::Less),
            Ordering::Equal if self.is_between_cages => ([first, second], Relation::Equal),
            Ordering::Equal => return None,
        };
        Some(Self { relation, ..self }.with_cells(cells))
    }

    /// The sign that stands where this one does, and is true of `grid`.
    pub(crate) fn true_of(self, cages: &[Cage], grid: &Grid) -> Option<Self> {
        let [first, second] = self.totals(cages, grid);
        self.saying(first.cmp(&second))
    }

    /// The cells of the lesser side, and of the greater. A side whose cage is missing has none.
    pub(crate) fn sides(self, cages: &[Cage]) -> [CellSet; 2] {
        self.cells.map(|cell| {
            if !self.is_between_cages {
                return CellSet::single(cell);
            }
            let cage = cages.iter().find(|cage| cage.cells.contains(cell));
            cage.map_or(CellSet::NONE, |cage| cage.cells)
        })
    }

    /// The two cells that it names.
    pub(crate) fn named_cells(self) -> CellSet {
        self.cells.into_iter().collect()
    }

    /// Whether it compares the total of `cage`.
    pub(crate) fn is_on(self, cage: &Cage) -> bool {
        self.is_between_cages && cage.cells.intersects(self.named_cells())
    }

    pub(crate) fn inequalities(self, cages: &[Cage]) -> impl Iterator<Item = Inequality> + use<> {
        let [lesser, greater] = self.sides(cages);
        let gap = u8::from(self.relation == Relation::Less);
        let count = if self.relation == Relation::Equal { 2 } else { 1 };
        let both_ways = [[lesser, greater], [greater, lesser]].into_iter();
        both_ways.take(count).map(move |sides| Inequality { sign: self, sides, gap })
    }

    /// What each side totals in `grid`.
    pub(crate) fn totals(self, cages: &[Cage], grid: &Grid) -> [u32; 2] {
        let digit = |cell: Cell| u32::from(grid.digits()[cell.index()]);
        self.sides(cages).map(|side| side.iter().map(digit).sum())
    }

    /// Whether it is true of `grid`, which is full.
    pub(crate) fn holds(self, cages: &[Cage], grid: &Grid) -> bool {
        let [lesser, greater] = self.totals(cages, grid);
        self.relation.holds(lesser, greater)
    }

    /// Whether `item` starts as a sign does, and has another side, be it right or wrong.
    pub(super) fn is_meant(item: &str) -> bool {
        let is_side = |text: &str| {
            let text = text.trim_start_matches(|c: char| is_symbol(c) || c.is_whitespace());
            matches!(text.as_bytes(), [b'r' | b'R', b'0'..=b'9', ..]) || inside_sum(text).is_some()
        };
        let Some((left, right)) = item.split_once(is_symbol) else { return false };
        is_side(left) && is_side(right) && (left.trim().len() <= 6 || inside_sum(left).is_some())
    }

    pub(super) fn parse(item: &str) -> Result<Self, String> {
        let malformed = || {
            let forms = "write r1c1<r1c2, or sum(r1c1)<sum(r2c1) with <, >, =, <= or >=";
            format!("{} is not a sign; {forms}", excerpt(item))
        };
        let text = String::from_iter(item.split_whitespace()).replace('≤', "<=").replace('≥', ">=");
        let (left, rest) = text.split_at(text.find(is_symbol).ok_or_else(malformed)?);
        let (symbol, right) = rest.split_at(rest.find(|c| !is_symbol(c)).ok_or_else(malformed)?);
        let relations = [Relation::Less, Relation::AtMost, Relation::Equal].into_iter();
        let relation = relations.clone().find(|it| it.symbols().contains(&symbol));
        let relation = relation.ok_or_else(malformed)?;
        let sides = if symbol.starts_with('>') { [right, left] } else { [left, right] };
        let cells = |names: [&str; 2]| match names.map(str::parse::<Cell>) {
            [Ok(lesser), Ok(greater)] => Ok([lesser, greater]),
            _ if names.iter().any(|name| name.len() > 6) => Err(malformed()),
            [Err(error), _] | [_, Err(error)] => Err(format!("in a sign, {error}")),
        };
        match sides.map(|side| inside_sum(side)?.strip_suffix(')')) {
            [Some(lesser), Some(greater)] => {
                Ok(Self::between_cages(cells([lesser, greater])?, relation))
            }
            [None, None] if relation == Relation::Less => Ok(Self::between_cells(cells(sides)?)),
            _ => Err(malformed()),
        }
    }
}

fn is_symbol(c: char) -> bool {
    matches!(c, '<' | '>' | '=' | '≤' | '≥')
}

/// What follows `sum(`.
fn inside_sum(text: &str) -> Option<&str> {
    let (start, rest) = text.split_at_checked(4)?;
    start.eq_ignore_ascii_case("sum(").then_some(rest)
}

impl fmt::Display for Sign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [lesser, greater] = self.cells;
        let symbol = self.relation.symbols()[usize::from(greater < lesser)];
        let (first, second) = (lesser.min(greater), lesser.max(greater));
        match self.is_between_cages {
            true => write!(f, "sum({first}){symbol}sum({second})"),
            false => write!(f, "{first}{symbol}{second}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{draft, puzzle};

    #[test]
    fn signs_that_cannot_hold_are_named() {
        let reason = |givens, cages| puzzle(givens, cages).plain_contradiction();
        assert_eq!(
            reason("", "r1c1<r1c2;r1c2<r2c2;r1c1>r2c2;r5c5<r5c6").unwrap(),
            "the signs r1c1<r1c2, r1c2<r2c2 and r1c1>r2c2 run in a circle"
        );
        let cages = "?:r1c1 r1c2;?:r2c1 r2c2";
        let circle = format!("sum(r1c1)=sum(r2c1);sum(r1c2)>sum(r2c2);{cages}");
        assert!(reason("", &circle).unwrap().ends_with("run in a circle"));
        let loose = format!("sum(r1c1)<=sum(r2c1);sum(r1c2)>=sum(r2c2);{cages}");
        assert_eq!(reason("", &loose), None);
        assert_eq!(
            reason("", "sum(r1c1)<sum(r2c1);?:r1c1 r1c2 r1c3;6:r2c1 r2c2").unwrap(),
            "the sign sum(r1c1)<sum(r2c1) cannot hold: the cage at r1c1 is at least 6, and the \
             cage at r2c1 at most 6"
        );
        assert!(reason("9", "r1c1<r1c2").unwrap().contains("r1c1 is at least 9"));
    }

    #[test]
    fn a_sign_needs_two_sides_on_the_grid() {
        let fault = |cages| draft("", cages).validate().unwrap_err().to_string();
        assert_eq!(
            fault("sum(r1c1)<sum(r2c1);?:r1c1 r1c2"),
            "the sign sum(r1c1)<sum(r2c1) compares the cage of r2c1, which is in no cage"
        );
        assert!(fault("sum(r1c1)=sum(r1c2);?:r1c1 r1c2").contains("a cage with itself"));
        assert!(fault("r1c1<r1c1").contains("a cell with itself"));
        assert_eq!(fault("4x4;r1c4<r1c5"), "r1c5 lies outside the 4x4 grid");
    }
}
