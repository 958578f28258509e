//! What a record says of its size and its houses, gathered from wherever it says it.

use super::error::invalid;
use super::syntax::cages::{is_rule, small_side};
use super::{Invalid, ReadOptions};
use crate::names::plain_name;
use crate::{Cage, CellSet, Variant};

/// The names of a flag that switches on each rule, less an `is`, `has` or `use` before them.
const FLAGS: [(&str, &str); 3] = [
    (
        "diagonals",
        "diag diags diagonal diagonals diagonalconstraint x killerx sudokux xsudoku xkiller",
    ),
    ("windoku", "windoku hyper hypersudoku"),
    ("jigsaw", "jigsaw irregular"),
];

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) struct Houses {
    /// Each as it would lead a `cages` field.
    rules: Vec<String>,
    /// The cells on a side, as a key or a grid shows them. Unlike a rule, this leaves room for
    /// `--variant`.
    side: Option<usize>,
    /// Whether the boxes of a 6x6 or an 8x8 are two columns wide, and not two rows high.
    pub has_tall_boxes: bool,
}

impl Houses {
    /// The rule that a flag or a word of this `name` switches on.
    pub fn rule_called(name: &str) -> Option<&'static str> {
        let name = plain_name(name);
        let bare = ["is", "has", "use"].iter().find_map(|start| name.strip_prefix(start));
        let is_it = |known| known == name || Some(known) == bare;
        FLAGS.iter().find(|(_, names)| names.split(' ').any(is_it)).map(|&(rule, _)| rule)
    }

    /// Adds `rule`. Unless `options` ask for variants, the record is refused for `what`.
    pub fn add(&mut self, rule: &str, what: &str, options: &ReadOptions) -> Result<(), Invalid> {
        if !options.variants {
            return Err(Invalid::unasked(what));
        }
        if !self.rules.iter().any(|known| known == rule) {
            self.rules.push(rule.to_owned());
        }
        Ok(())
    }

    pub fn drop_rule(&mut self, rule: &str) {
        self.rules.retain(|known| known != rule);
    }

    pub fn add_house(&mut self, cells: CellSet, options: &ReadOptions) -> Result<(), Invalid> {
        self.add(&format!("house:{cells}"), "an extra house", options)
    }

    /// Adds the `regions` of a grid with `side` cells a side, which may be just its boxes.
    pub fn add_regions(
        &mut self,
        side: usize,
        regions: &[CellSet],
        options: &ReadOptions,
    ) -> Result<(), Invalid> {
        self.show_side(side, options)?;
        match Variant::new(side, regions, &[]).map(|variant| variant.jigsaw_rule()) {
            Ok(None) => Ok(()),
            Err(fault) if options.variants => Err(invalid!("in the jigsaw regions, {fault}")),
            rule => self.add(&rule.ok().flatten().unwrap_or_default(), "jigsaw regions", options),
        }
    }

    /// Notes that the grid has `side` cells a side.
    pub fn show_side(&mut self, side: usize, options: &ReadOptions) -> Result<(), Invalid> {
        match self.side {
            _ if !(4..=9).contains(&side) => Err(Invalid::size(side, side)),
            _ if side < 9 && !options.variants => {
                Err(Invalid::unasked(format!("{side}x{side} grid")))
            }
            Some(other) if other != side => Err(invalid!(
                "one part is of a {other}x{other} grid, and another of a {side}x{side}"
            )),
            _ => {
                self.side = Some(side);
                Ok(())
            }
        }
    }

    /// Whether no rule is stated. A bare `jigsaw` only says that there must be regions.
    pub fn is_silent(&self) -> bool {
        self.rules.iter().all(|rule| rule == "jigsaw")
    }

    /// Whether it is plain beyond doubt, so that there is nothing to work out.
    pub fn is_plain(&self, options: &ReadOptions) -> bool {
        self.rules.is_empty() && options.variant.is_none() && self.side.is_none_or(|side| side == 9)
    }

    /// The rules that hold: its own, or else those of `--variant`.
    fn in_force<'a>(&'a self, options: &'a ReadOptions) -> impl Iterator<Item = &'a str> {
        let supplied = options.variant.as_deref().filter(|_| self.is_silent());
        self.rules
            .iter()
            .map(String::as_str)
            .chain(supplied.into_iter().flat_map(|it| it.split(';')))
    }

    /// The cells on a side, if anything says.
    pub fn side(&self, options: &ReadOptions) -> Option<usize> {
        self.in_force(options).find_map(Variant::size_in).or(self.side)
    }

    /// Takes the size from `cages`, if nothing else gives one and they fill a small grid.
    pub fn see_cages(&mut self, cages: &[Cage], options: &ReadOptions) {
        if options.variants && self.side(options).is_none() {
            self.side = small_side(cages);
        }
    }

    pub fn variant(&self, options: &ReadOptions) -> Result<Variant, Invalid> {
        if let Some((stated, shown)) = self.side(options).zip(self.side).filter(|(a, b)| a != b) {
            return Err(invalid!(
                "the rules are for a {stated}x{stated} grid, but it is {shown}x{shown}"
            ));
        }
        let shown = self.side.map(|side| format!("{side}x{side}"));
        let variant = Variant::of_rules(self.in_force(options).chain(shown.as_deref()));
        let variant = variant.map_err(|fault| invalid!("{fault}"))?;
        if self.has_tall_boxes && !variant.is_jigsaw() {
            return Ok(variant.with_tall_boxes());
        }
        Ok(variant)
    }

    /// Adds the rules that lead, or stand among, the cages in `text`, and returns the rest.
    pub fn take_from(&mut self, text: &str, options: &ReadOptions) -> Result<String, Invalid> {
        let mut rest = String::with_capacity(text.len());
        for item in text.split([';', '|', '\n']) {
            match item.trim() {
                rule if is_rule(rule) => {
                    let size = Variant::size_in(rule).filter(|side| !(4..=9).contains(side));
                    size.map_or(Ok(()), |side| Err(Invalid::size(side, side)))?;
                    self.add(rule, rule.split(':').next().unwrap_or(rule), options)?;
                }
                _ => rest.extend([if rest.is_empty() { "" } else { ";" }, item]),
            }
        }
        Ok(rest)
    }
}
