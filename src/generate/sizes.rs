//! How often each size of cage occurs.

use std::fmt;
use std::str::FromStr;

use super::GenerateError;

/// Cages in a thousand of each size, from 0, near those of published killers. They have no single
/// cells, so that weight only counts in a range that asks for them.
const PUBLISHED: [u32; 10] = [0, 60, 510, 255, 125, 65, 28, 12, 3, 2];
/// The same for hardening: the sizes of the hardest known killers.
const HARD: [u32; 10] = [0, 0, 10, 30, 40, 20, 0, 0, 0, 0];
/// The same for greater-than killers. Small cages trade digits more often, and so need more signs.
const SIGNED: [u32; 10] = [0, 0, 75, 22, 3, 0, 0, 0, 0, 0];

/// How often each size of cage occurs.
///
/// It parses from a range, `2-5`, in which smaller cages are commoner as in published killers, or
/// from weights, `2:79,3:15,4:6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CageSizes([u32; 10]);

impl CageSizes {
    pub(super) const HARD: Self = Self(HARD);
    pub(super) const SIGNED: Self = Self(SIGNED);

    fn published(least: usize, most: usize) -> Self {
        Self(std::array::from_fn(|size| {
            PUBLISHED[size] * u32::from((least..=most).contains(&size))
        }))
    }

    /// The weight of each size, from 0.
    pub(super) fn weights(&self) -> &[u32; 10] {
        &self.0
    }

    fn sizes(&self) -> impl Iterator<Item = usize> {
        (1..=9).filter(|&size| self.0[size] > 0)
    }

    /// Without the sizes above `most`.
    pub(super) fn up_to(mut self, most: usize) -> Self {
        self.0[most + 1..].fill(0);
        self
    }

    /// Whether cages of these sizes can have so many `cells` in all.
    pub(super) fn can_total(&self, cells: usize) -> bool {
        let mut totals = 1u128;
        for _ in 0..cells {
            totals = self.sizes().fold(totals, |more, size| more | totals << size);
        }
        totals >> cells & 1 != 0
    }
}

/// The sizes of published killers: about 29 cages, half of them pairs.
impl Default for CageSizes {
    fn default() -> Self {
        Self::published(2, 9)
    }
}

impl fmt::Display for CageSizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let weights: Vec<String> =
            self.sizes().map(|size| format!("{size}:{}", self.0[size])).collect();
        f.pad(&weights.join(","))
    }
}

impl FromStr for CageSizes {
    type Err = GenerateError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse(text).filter(|sizes| sizes.sizes().next().is_some()).ok_or_else(|| {
            GenerateError::Options(format!(
                "`{text}` is not a set of cage sizes; write a range within 1 to 9, as in 2-5, or \
                 sizes with weights of up to 65535, as in 2:79,3:15,4:6"
            ))
        })
    }
}

fn parse(text: &str) -> Option<CageSizes> {
    let size = |text: &str| text.trim().parse().ok().filter(|size| (1..=9).contains(size));
    let mut weights = [0; 10];
    for item in text.split(',') {
        if let Some((name, weight)) = item.split_once(':') {
            weights[size(name)?] = weight.trim().parse::<u16>().ok()?.into();
        } else {
            let (least, most) = item.split_once('-').unwrap_or((item, item));
            let (least, most): (usize, usize) = (size(least)?, size(most)?);
            weights.get_mut(least..=most)?.copy_from_slice(&PUBLISHED[least..=most]);
        }
    }
    Some(CageSizes(weights))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_lists_and_weights_parse() {
        let parsed = |text: &str| text.parse::<CageSizes>().unwrap().to_string();
        assert_eq!(parsed("2-3"), "2:510,3:255");
        assert_eq!(parsed("2, 4"), "2:510,4:125");
        assert_eq!(parsed("2:79,3:21,4:0"), "2:79,3:21");
        assert_eq!("2-9".parse(), Ok(CageSizes::default()));
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "0-3", "2-10", "5-2", "3-2", "2:0", "2:-1", "2:70000", "two", "2,,3"] {
            assert!(text.parse::<CageSizes>().is_err(), "{text}");
        }
    }

    #[test]
    fn even_sizes_cannot_cover_the_grid() {
        let covers = |text: &str| text.parse::<CageSizes>().unwrap().can_total(81);
        assert_eq!(["2,4", "5", "2,5", "3", "1"].map(covers), [false, false, true, true, true]);
    }
}
