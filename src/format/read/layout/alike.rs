//! The short path for the usual list of cages in JSON, where all are written like the first.
//!
//! The first cage is parsed and judged as any is. The others go straight from text to cells, as
//! long as they have its keys in its order, and nothing in them needs judging.

use std::ptr;

use super::cages::sum_and_cells;
use crate::format::ReadOptions;
use crate::format::limits::CAGES;
use crate::format::record::parsed::LaterCages;
use crate::format::record::unused::{role_within, says_little};
use crate::format::syntax::cages::clean_cell;
use crate::format::syntax::json::Json;
use crate::format::syntax::numbering::{Listed, Place};
use crate::format::syntax::values;

/// What a member of each cage must be.
enum Wanted<'a> {
    Sum,
    Cells,
    /// Numbers, or words that say little.
    Harmless,
    /// Just what the first cage has, as this may state a rule.
    Same(&'a str),
}

impl LaterCages {
    /// Reads the `text` after the `first` item of a list, up to its closing bracket, and gives the
    /// length of that too. `None` unless all the items are cages that are alike.
    pub fn read(first: &Json<'_>, text: &str, options: &ReadOptions) -> Option<(Self, usize)> {
        let (members, (sum, cells)) = (first.members(), sum_and_cells(first, options)?);
        let mut wanted: Vec<(&str, Wanted)> = Vec::with_capacity(members.len());
        for (key, value) in members {
            let kind = match role_within(key) {
                _ if wanted.len() > 16 || wanted.iter().any(|known| known.0 == key) => return None,
                _ if ptr::addr_eq(value, sum) => Wanted::Sum,
                _ if ptr::addr_eq(value, cells) => Wanted::Cells,
                role if role.may_refuse() => Wanted::Same(value.text()?),
                _ => Wanted::Harmless,
            };
            wanted.push((key, kind));
        }
        wanted.iter().find(|member| matches!(member.1, Wanted::Sum))?;
        let keyed = cells.items().first().and_then(KeyedCell::like);

        let (mut rest, mut cages) = (Rest(text), Vec::with_capacity(40));
        while cages.len() < CAGES && rest.take(b',').is_some() {
            let mut cage = Listed { sum: None, places: Vec::with_capacity(9) };
            for (at, (key, kind)) in wanted.iter().enumerate() {
                rest.key(if at == 0 { b'{' } else { b',' }, key)?;
                match kind {
                    Wanted::Sum => cage.sum = Some(rest.number()?),
                    Wanted::Cells => rest.list(|rest| {
                        cage.places.push(rest.cell(keyed.as_ref())?);
                        Some(())
                    })?,
                    Wanted::Harmless if rest.next()? == b'[' => {
                        rest.list(|it| it.number().map(drop))?
                    }
                    Wanted::Harmless => _ = rest.scalar().filter(|text| says_little(text))?,
                    Wanted::Same(same) => _ = rest.scalar().filter(|text| text == same)?,
                }
            }
            rest.take(b'}')?;
            cages.push(cage);
        }
        let later = Self { first: members.as_ptr().addr(), cages };
        (rest.next()? == b']').then_some((later, text.len() - rest.0.len()))
    }

    pub fn follow(&self, first: &Json<'_>) -> bool {
        self.first == first.members().as_ptr().addr()
    }
}

/// How a cell such as `{"row":0,"col":1}` is written: its keys, and its place if they hold 0 and 1.
struct KeyedCell<'a>([&'a str; 2], Place);

impl<'a> KeyedCell<'a> {
    fn like(cell: &'a Json<'_>) -> Option<Self> {
        let [(first, _), (second, _)] = cell.members() else { return None };
        let probe = vec![(first.clone(), Json::Bare("0")), (second.clone(), Json::Bare("1"))];
        Some(Self([first, second], values::place(&Json::Object(probe))?))
    }
}

/// The text that is left. It takes strict JSON with no escapes, and at anything else gives `None`.
struct Rest<'a>(&'a str);

impl<'a> Rest<'a> {
    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        self.0 = self.0.trim_ascii_start();
        self.0.bytes().next()
    }

    #[inline(always)]
    fn take(&mut self, mark: u8) -> Option<()> {
        (self.next()? == mark).then(|| self.0 = &self.0[1..])
    }

    /// Takes `mark`, and then `key` in quotes with its colon.
    #[inline(always)]
    fn key(&mut self, mark: u8, key: &str) -> Option<()> {
        self.take(mark)?;
        self.take(b'"')?;
        let (name, rest) = self.0.split_at_checked(key.len())?;
        self.0 = rest.strip_prefix('"').filter(|_| name.bytes().eq(key.bytes()))?;
        self.take(b':')
    }

    #[inline(always)]
    fn number(&mut self) -> Option<u32> {
        self.next()?;
        let (number, length) = match *self.0.as_bytes() {
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9', ..] => (10 * (tens - b'0') + (ones - b'0'), 2),
            [ones @ b'0'..=b'9', ..] => (ones - b'0', 1),
            _ => return None,
        };
        self.0 = &self.0[length..];
        Some(number.into())
    }

    /// The text of a string, a number or a word.
    #[inline(always)]
    fn scalar(&mut self) -> Option<&'a str> {
        let is_quoted = self.take(b'"').is_some();
        let is_end = |byte: u8| match is_quoted {
            true => byte == b'"' || byte == b'\\',
            false => !byte.is_ascii_alphanumeric() && byte != b'.' && byte != b'-',
        };
        let (text, rest) = self.0.split_at(self.0.bytes().position(is_end)?);
        self.0 = if is_quoted { rest.strip_prefix('"')? } else { rest };
        (is_quoted || !text.is_empty()).then_some(text)
    }

    /// Takes a list of up to nine items.
    #[inline(always)]
    fn list(&mut self, mut item: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        self.take(b'[')?;
        for _ in 0..9 {
            item(self)?;
            if self.take(b',').is_none() {
                return self.take(b']');
            }
        }
        None
    }

    #[inline(always)]
    fn cell(&mut self, keyed: Option<&KeyedCell>) -> Option<Place> {
        match self.next()? {
            b'[' => {
                let (_, row, _) = (self.take(b'[')?, self.number()?, self.take(b',')?);
                let (column, _) = (self.number()?, self.take(b']')?);
                Some(Place::Pair(row, column))
            }
            b'{' => {
                let KeyedCell([first, second], order) = keyed?;
                let (_, first) = (self.key(b'{', first)?, self.number()?);
                let (_, second, _) = (self.key(b',', second)?, self.number()?, self.take(b'}')?);
                let pick = |which: u32| if which == 0 { first } else { second };
                match *order {
                    Place::Keyed(row, column) => Some(Place::Keyed(pick(row), pick(column))),
                    Place::Xy(x, y) => Some(Place::Xy(pick(x), pick(y))),
                    _ => None,
                }
            }
            b'"' => {
                let name = self.scalar()?;
                match name.as_bytes().as_array().and_then(|&name| clean_cell(name)) {
                    Some(cell) => {
                        Some(Place::Named(cell.row() as u32 + 1, cell.column() as u32 + 1))
                    }
                    None => values::place(&Json::Text(name.into())),
                }
            }
            _ => self.number().map(Place::Number),
        }
    }
}
