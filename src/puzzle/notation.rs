//! A variant as text, such as `6x6;diagonals`, and the text of a grid of its size.

use std::fmt;
use std::str::FromStr;

use super::{
    Cell, CellSet, ChessMove, Constraint, Grid, HouseKind, ParseGridError, Puzzle, Sign, Variant,
    VariantError,
};
use crate::support::names::plain_name;
use crate::support::text::excerpt;

/// One item of the text.
enum Item<'a> {
    Size(usize, usize),
    Diagonals,
    Windoku,
    /// A letter for each cell.
    Jigsaw(&'a str),
    /// The names of its cells.
    House(&'a str),
    Apart(ChessMove),
    Sign,
}

impl<'a> Item<'a> {
    fn of(item: &'a str) -> Option<Self> {
        if Sign::is_meant(item) {
            return Some(Self::Sign);
        }
        let (name, value) = item.split_once(':').map_or((item, None), |(n, v)| (n, Some(v)));
        let name = plain_name(&name.replace('×', "x"));
        match (name.as_str(), value) {
            ("diagonals" | "diagonal" | "x" | "killerx" | "sudokux", None) => Some(Self::Diagonals),
            ("windoku" | "hyper", None) => Some(Self::Windoku),
            ("antiknight", None) => Some(Self::Apart(ChessMove::Knight)),
            ("antiking", None) => Some(Self::Apart(ChessMove::King)),
            ("jigsaw", letters) => Some(Self::Jigsaw(letters.unwrap_or(""))),
            ("house", cells) => Some(Self::House(cells.unwrap_or(""))),
            (_, None) => {
                let (rows, columns) = name.split_once('x')?;
                Some(Self::Size(rows.parse().ok()?, columns.parse().ok()?))
            }
            _ => None,
        }
    }
}

/// The rules as they are stated, in any order.
#[derive(Default)]
struct Stated {
    size: Option<usize>,
    diagonals: bool,
    windoku: bool,
    /// Whether there is a `jigsaw` with no regions.
    bare_jigsaw: bool,
    regions: Vec<CellSet>,
    houses: Vec<CellSet>,
    constraints: Vec<Constraint>,
}

impl Stated {
    fn of<'a>(items: impl Iterator<Item = &'a str>) -> Result<Self, VariantError> {
        let mut stated = Self::default();
        for item in items.map(str::trim).filter(|item| !item.is_empty()) {
            stated.add(item).map_err(VariantError)?;
        }
        Ok(stated)
    }

    fn add(&mut self, item: &str) -> Result<(), String> {
        let known = "4x4, 6x6, 8x8, diagonals, windoku, jigsaw:AABB..., house:r1c1 r2c2 ..., \
                     anti-knight, anti-king, r1c1<r1c2 and sum(r1c1)<sum(r2c1)";
        let unknown = || format!("{} is not a supported rule; those are {known}", excerpt(item));
        match Item::of(item).ok_or_else(unknown)? {
            Item::Size(rows, columns) if rows == columns => self.set_size(rows)?,
            Item::Size(..) => return Err(format!("the grid of {} is not square", excerpt(item))),
            Item::Diagonals => self.diagonals = true,
            Item::Windoku => self.windoku = true,
            Item::Jigsaw(_) if !self.regions.is_empty() => {
                return Err("there are two `jigsaw` rules; keep one".to_owned());
            }
            Item::Jigsaw("") => self.bare_jigsaw = true,
            Item::Jigsaw(letters) => self.set_regions(letters)?,
            Item::Apart(step) => self.constraints.push(Constraint::Apart(step)),
            Item::Sign => self.constraints.push(Constraint::Sign(Sign::parse(item)?)),
            Item::House(names) => {
                let names = names.split([' ', ',']).filter(|name| !name.is_empty());
                let cells: Result<_, _> = names.map(str::parse::<Cell>).collect();
                self.houses.push(cells.map_err(|error| format!("in a house, {error}"))?);
            }
        }
        Ok(())
    }

    fn set_size(&mut self, size: usize) -> Result<(), String> {
        match self.size.replace(size) {
            Some(other) if other != size => {
                Err(format!("the rules are for both a {other}x{other} and a {size}x{size} grid"))
            }
            _ => Ok(()),
        }
    }

    fn set_regions(&mut self, letters: &str) -> Result<(), String> {
        let letters: Vec<char> = letters.chars().filter(|c| !c.is_whitespace()).collect();
        let size = self.size.unwrap_or(letters.len().isqrt());
        if size.checked_mul(size) != Some(letters.len()) {
            let size = self.size.unwrap_or(9).min(99);
            let (count, due) = (letters.len(), size * size);
            return Err(format!("`jigsaw` has {count} letters; a {size}x{size} grid needs {due}"));
        }
        self.regions = Variant::regions_of(size, letters);
        self.set_size(size)
    }

    fn finish(mut self) -> Result<Variant, VariantError> {
        let size = self.size.unwrap_or(9);
        if self.windoku && size != 9 {
            return Err(VariantError(format!("windoku needs a 9x9 grid, not {size}x{size}")));
        }
        if self.diagonals {
            self.houses.extend(Variant::diagonals(size));
        }
        if self.windoku {
            self.houses.extend(Variant::WINDOWS);
        }
        let houses = Variant::new(size, &self.regions, &self.houses)?;
        houses.with_constraints(self.constraints).check_signs()
    }
}

impl FromStr for Variant {
    type Err = VariantError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::of_rules(text.split(';'))
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, has_diagonals) = (self.size(), self.has_diagonals());
        let mut items = Vec::new();
        if size != 9 {
            items.push(format!("{size}x{size}"));
        }
        if has_diagonals {
            items.push("diagonals".to_owned());
        }
        items.extend(self.houses_of_kind(HouseKind::Window).next().map(|_| "windoku".to_owned()));
        items.extend(self.jigsaw_rule());
        for house in self.further_houses() {
            let is_lone_diagonal = house.kind() == HouseKind::Diagonal && !has_diagonals;
            if house.kind() == HouseKind::Extra || is_lone_diagonal {
                items.push(format!("house:{}", house.cells()));
            }
        }
        items.extend(self.constraints().iter().map(Constraint::to_string));
        f.write_str(&items.join(";"))
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Variant({self})")
    }
}

impl Variant {
    /// Whether `item`, from a `cages` field, is a rule, be it right or wrong.
    pub(crate) fn is_rule(item: &str) -> bool {
        Item::of(item).is_some()
    }

    /// The cells on a side, if the rule `item` says.
    pub(crate) fn size_in(item: &str) -> Option<usize> {
        match Item::of(item)? {
            Item::Size(rows, _) => Some(rows),
            Item::Jigsaw(letters) => {
                let count = letters.chars().filter(|c| !c.is_whitespace()).count();
                (4..=9).find(|side| side * side == count)
            }
            _ => None,
        }
    }

    pub(crate) fn of_rules<'a>(items: impl Iterator<Item = &'a str>) -> Result<Self, VariantError> {
        let stated = Stated::of(items)?;
        if stated.bare_jigsaw && stated.regions.is_empty() {
            let cure = "`jigsaw` needs its regions: a letter for each cell, as in jigsaw:AABB...";
            return Err(VariantError(cure.to_owned()));
        }
        stated.finish()
    }

    /// The rule that gives the regions, if they are not the boxes.
    pub(crate) fn jigsaw_rule(&self) -> Option<String> {
        let letters = self.block_numbers().map(|number| char::from(b'A' + number as u8));
        self.is_jigsaw().then(|| format!("jigsaw:{}", letters.collect::<String>()))
    }

    /// Like `parse`, but a bare `jigsaw` gives `true`, and the rows stand in for its regions.
    pub(crate) fn parse_with_open_regions(text: &str) -> Result<(Self, bool), VariantError> {
        let mut stated = Stated::of(text.split(';'))?;
        let is_open = stated.bare_jigsaw && stated.regions.is_empty();
        if is_open {
            let size = stated.size.unwrap_or(9).clamp(1, 9);
            stated.regions = Self::regions_of(size, (0..).map(|index| index / size));
        }
        Ok((stated.finish()?, is_open))
    }

    /// The cells that have each label, given a label for each cell of a grid in reading order.
    pub(crate) fn regions_of<T: PartialEq>(
        size: usize,
        labels: impl IntoIterator<Item = T>,
    ) -> Vec<CellSet> {
        let side = size.min(9);
        let mut regions: Vec<(T, CellSet)> = Vec::with_capacity(9);
        for (cell, label) in CellSet::rectangle(0, 0, side, side).iter().zip(labels) {
            match regions.iter_mut().find(|(known, _)| *known == label) {
                Some((_, cells)) => cells.insert(cell),
                None => regions.push((label, CellSet::single(cell))),
            }
        }
        regions.into_iter().map(|(_, cells)| cells).collect()
    }

    /// The number of each cell's box or region, in reading order.
    pub(crate) fn block_numbers(&self) -> impl Iterator<Item = usize> {
        self.cells().iter().map(|cell| self.block_of(cell).number())
    }

    /// A character for each cell of this variant's grid, with `.` for a blank.
    pub fn grid_text(&self, grid: &Grid) -> String {
        let text = grid.to_ascii();
        self.cells().iter().map(|cell| char::from(text[cell.index()])).collect()
    }

    /// The inverse of [`Variant::grid_text`]. It also takes `0` for a blank, and skips spaces.
    ///
    /// # Errors
    /// If the text has another character, or another number of cells.
    pub fn parse_grid(&self, text: &str) -> Result<Grid, VariantError> {
        let mut digits = Vec::with_capacity(81);
        for c in text.chars().filter(|c| !c.is_whitespace()) {
            let digit = if c == '.' { Some(0) } else { c.to_digit(10) };
            let stray = || VariantError(ParseGridError::Character(c).to_string());
            digits.push(digit.ok_or_else(stray)? as u8);
        }
        self.grid_of(&digits)
    }

    /// The grid of a digit, 0 to 9, for each of this variant's cells.
    pub(crate) fn grid_of(&self, digits: &[u8]) -> Result<Grid, VariantError> {
        let (size, count) = (self.size(), digits.len());
        if count != size * size {
            return Err(VariantError(format!(
                "{count} cells where a {size}x{size} grid has {}; write `.` or `0` for each blank",
                size * size
            )));
        }
        let mut grid = Grid::EMPTY;
        self.cells().iter().zip(digits).for_each(|(cell, &digit)| grid.set(cell, digit));
        Ok(grid)
    }
}

impl Puzzle {
    /// The `cages` field of the puzzle CSV: the rules of a variant, and then the cages.
    pub fn cages_text(&self) -> String {
        let rules = (!self.variant.is_plain()).then(|| self.variant.to_string());
        let cages = self.cages.iter().map(ToString::to_string);
        Vec::from_iter(rules.into_iter().chain(cages)).join(";")
    }
}

#[cfg(test)]
mod tests {
    use crate::Variant;
    use crate::testing::variants;

    fn read(text: &str) -> String {
        text.parse::<Variant>().map_or_else(|error| error.to_string(), |rules| rules.to_string())
    }

    #[test]
    fn every_kind_prints_as_it_parses() {
        for variant in variants() {
            assert_eq!(variant.to_string().parse().as_ref(), Ok(&variant));
            assert!(variant.houses().all(|house| house.len() == variant.size()));
        }
    }

    #[test]
    fn equal_rules_are_one_value_however_they_are_stated() {
        assert!(
            "9x9;house:r1c1 r1c2 r1c3 r2c1 r2c2 r2c3 r3c1 r3c2 r3c3".parse() == Ok(Variant::PLAIN)
        );
        assert_eq!(read(" Killer-X ; 6×6;"), "6x6;diagonals");
        assert_eq!(read("R1C2 > r1c1;AntiKing;r1c1<r1c2"), "anti-king;r1c1<r1c2");
        assert_eq!(read("sum(r2c1)≤SUM(r1c1)"), "sum(r1c1)>=sum(r2c1)");
        assert_eq!(read("sum(r2c1)=sum(r1c1);sum(r1c1)=sum(r2c1)"), "sum(r1c1)=sum(r2c1)");
        assert_eq!(read("jigsaw:1122 1122 3344 3344"), "4x4");
        assert_eq!(read("jigsaw:zzzyzyyyxxwwxxww"), "4x4;jigsaw:AAABABBBCCDDCCDD");
        assert_eq!(read("4x4;house:r1c1 r2c2 r3c3 r4c4"), "4x4;house:r1c1 r2c2 r3c3 r4c4");
        assert_eq!(
            read("4x4;house:r1c1 r2c2 r3c3 r4c4;house:r4c1 r3c2 r2c3 r1c4"),
            "4x4;diagonals"
        );
    }

    #[test]
    fn faults_in_the_rules_are_named() {
        for (text, cause) in [
            ("16x16;diagonals", "the 16x16 grid is not supported"),
            ("0x0;diagonals", "the 0x0 grid is not supported"),
            ("6x9", "not square"),
            ("5x5", "needs jigsaw regions"),
            ("4x4;6x6", "both a 4x4 and a 6x6"),
            ("6x6;windoku", "windoku needs a 9x9"),
            ("antiqueen", "`antiqueen` is not a supported rule"),
            ("r1c1=r1c2", "`r1c1=r1c2` is not a sign"),
            ("r1c1<r1c2<r1c3", "is not a sign"),
            ("r1c1<sum(r1c2)", "is not a sign"),
            ("sum(r1c1)=<sum(r1c2)", "is not a sign"),
            ("sum(r1c1)<sum(r1c2", "is not a sign"),
            ("r1c1<r1c10", "in a sign, `r1c10` is not a cell"),
            ("jigsaw", "needs its regions"),
            ("6x6;jigsaw:AABB", "4 letters; a 6x6 grid needs 36"),
            ("jigsaw:AAABAABBCCDDCCDD", "the region at r1c1 has 5 cells"),
            ("house:r1c1 r2c2", "the house at r1c1 has 2 cells"),
            ("4x4;house:r1c1 r2c2 r3c3 r5c5", "r5c5, which lies outside the 4x4"),
            ("house:r0c1", "`r0c1` is not a cell"),
        ] {
            assert!(read(text).contains(cause), "{text}: {}", read(text));
        }
    }
}
