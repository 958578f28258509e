//! The [templates](super::templates) of a grid without the plain boxes, one by one.
//!
//! Such a grid has no bands and stacks to build its templates from. But the odder its houses, the
//! fewer templates it has and the more they say, so a short list serves where it matters.

use super::templates::Places;
use crate::solver::bitset::board::Slot;
use crate::solver::simd::{Lanes, Simd, Vector};
use crate::{Cage, CellSet, Variant};

/// With more templates than this, reading the list costs more than it saves.
const MOST: usize = 4096;

/// Each template has, in each box's lane, a bit for each spot that it takes.
pub(super) struct Listed {
    templates: Vec<Lanes>,
    /// The spots that are off the grid, with those of the spare lanes, which must keep their digits.
    outside: Lanes,
}

impl Listed {
    /// The templates that meet no cage twice and have no two cells a barred move apart;
    /// `None` if there are too many.
    pub(super) fn new(variant: &Variant, cages: &[Cage]) -> Option<Self> {
        let mut peers = variant.peers();
        for cage in cages {
            cage.cells.iter().for_each(|cell| peers[cell.index()] |= cage.cells);
        }
        let mut templates = Vec::new();
        // The cells that a template has taken so far, one in each row, and those still free.
        let mut open = vec![(CellSet::NONE, variant.cells())];
        while let Some((taken, free)) = open.pop() {
            if taken.len() < variant.size() {
                let choices = (free & variant.house_list()[taken.len()].cells()).iter();
                open.extend(
                    choices.map(|it| (taken | CellSet::single(it), free - peers[it.index()])),
                );
            } else if templates.len() < MOST {
                templates.push(spots_of(taken));
            } else {
                return None;
            }
        }
        Some(Self { templates, outside: spots_of(variant.cells()).map(|spots| !spots) })
    }

    /// What the templates leave of `known`; `None` if there are none.
    #[inline(always)]
    pub(super) fn narrow<S: Simd>(&self, simd: S, known: &Places) -> Option<Places> {
        let places = Vector::load(simd, &known.spots);
        let mut used = places.all(0);
        for template in &self.templates {
            let template = places.like(template);
            if !(template & !places).any() {
                used |= template;
            }
        }
        let spots = (places & (used | places.like(&self.outside))).lanes();
        used.any().then_some(Places { spots, ..*known })
    }
}

fn spots_of(cells: CellSet) -> Lanes {
    let mut spots = [0; 16];
    cells.iter().map(Slot::of).for_each(|slot| spots[slot.lane()] |= 1 << slot.spot());
    spots
}
