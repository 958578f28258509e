//! What a record says of its size and its rules, gathered from wherever it says it.

use crate::format::error::{excerpt, invalid};
use crate::format::syntax::cages::is_rule;
use crate::format::{Invalid, ReadOptions};
use crate::{CellSet, Variant};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct StatedRules {
    /// Each as it would lead a `cages` field.
    items: Vec<String>,
    /// The cells on a side, as a key or a grid shows them. Unlike an item, this leaves room for
    /// `--variant`.
    side: Option<usize>,
    /// Whether the boxes of a 6x6 or an 8x8 are two columns wide, and not two rows high.
    pub has_tall_boxes: bool,
}

impl StatedRules {
    /// Adds `rule`, or refuses it by name if a [`Variant`] cannot have it.
    pub fn add(&mut self, rule: &str) -> Result<(), Invalid> {
        if let Some(side) = Variant::size_in(rule).filter(|side| !(4..=9).contains(side)) {
            return Err(Invalid::size(side, side));
        } else if !Variant::is_rule(rule) {
            return Err(Invalid::rule(excerpt(rule)));
        } else if !self.items.iter().rev().take(32).any(|known| known == rule) {
            self.items.push(rule.to_owned());
        }
        Ok(())
    }

    pub fn add_house(&mut self, cells: CellSet) -> Result<(), Invalid> {
        self.add(&format!("house:{cells}"))
    }

    /// Adds the `regions` of a grid with `side` cells a side, which may be just its boxes.
    pub fn add_regions(&mut self, side: usize, regions: &[CellSet]) -> Result<(), Invalid> {
        self.show_side(side)?;
        let variant = Variant::new(side, regions, &[])
            .map_err(|fault| Invalid::rule(format_args!("jigsaw regions in which {fault}")))?;
        variant.jigsaw_rule().map_or(Ok(()), |rule| self.add(&rule))
    }

    /// Adds the rules that lead, or stand among, the cages in `text`, and returns the cages.
    pub fn take_from(&mut self, text: &str) -> Result<String, Invalid> {
        let (rules, cages): (Vec<_>, Vec<_>) =
            text.split([';', '|', '\n']).partition(|item| is_rule(item.trim()));
        rules.into_iter().try_for_each(|rule| self.add(rule.trim()))?;
        Ok(cages.join(";"))
    }

    /// Notes that the grid has `side` cells a side.
    pub fn show_side(&mut self, side: usize) -> Result<(), Invalid> {
        if !(4..=9).contains(&side) {
            return Err(Invalid::size(side, side));
        }
        match self.side.replace(side) {
            Some(other) if other != side => Err(invalid!(
                "one part is of a {other}x{other} grid, and another of a {side}x{side}"
            )),
            _ => Ok(()),
        }
    }

    /// Whether no rule is stated. A bare `jigsaw` only says that there must be regions.
    pub fn is_silent(&self) -> bool {
        self.items.iter().all(|rule| rule == "jigsaw")
    }

    pub fn is_plain(&self) -> bool {
        self.items.is_empty() && self.side.is_none_or(|side| side == 9)
    }

    /// The rules that hold: its own, or else those of `--variant`.
    fn in_force<'a>(&'a self, options: &'a ReadOptions) -> impl Iterator<Item = &'a str> {
        let supplied = options.variant.iter().filter(|_| self.is_silent());
        self.items.iter().map(String::as_str).chain(supplied.flat_map(|rules| rules.split(';')))
    }

    /// The cells on a side, if anything says.
    pub fn side(&self, options: &ReadOptions) -> Option<usize> {
        self.in_force(options).find_map(Variant::size_in).or(self.side)
    }

    pub fn variant(&self, options: &ReadOptions) -> Result<Variant, Invalid> {
        if self.is_plain() && options.variant.is_none() {
            return Ok(Variant::PLAIN);
        } else if let Some((stated, shown)) = self.side(options).zip(self.side)
            && stated != shown
        {
            return Err(invalid!(
                "the rules are for a {stated}x{stated} grid, but it is {shown}x{shown}"
            ));
        }
        let shown = self.side.map(|side| format!("{side}x{side}"));
        let variant = Variant::of_rules(self.in_force(options).chain(shown.as_deref()));
        let variant = variant.map_err(|fault| invalid!("{fault}"))?;
        let is_turned = self.has_tall_boxes && !variant.is_jigsaw();
        Ok(if is_turned { variant.with_tall_boxes() } else { variant })
    }
}
