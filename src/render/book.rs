//! What makes a booklet the interior of a printed book: its front pages, and ink that prints.

use super::scene::{Group, Shape};
use super::style::INK;
use super::{Figure, houses};
use crate::puzzle::Constraint;
use crate::support::text::or;

/// The thinnest line that print-on-demand services take, in points, and the least for a wall.
const THIN: f32 = 0.75;
const THICK: f32 = 1.6;

/// KDP's least margin at the spine, in points, for a book of up to so many pages.
pub(super) const INNER_MARGINS: [(usize, f32); 5] =
    [(150, 27.0), (300, 36.0), (500, 45.0), (700, 54.0), (usize::MAX, 63.0)];

/// Puzzles that follow one another under one heading.
#[derive(Clone, Debug)]
pub(crate) struct Section {
    pub(crate) name: String,
    pub(crate) count: usize,
}

/// The rules of some figures, as sentences.
#[derive(Default)]
pub(super) struct Rules {
    sizes: Vec<usize>,
    has_cages: bool,
    has_regions: bool,
    has_notes: bool,
    has_moves: bool,
    has_signs: bool,
}

impl Rules {
    pub(super) fn add(&mut self, figure: &Figure) {
        let variant = figure.puzzle.variant();
        if !self.sizes.contains(&variant.size()) {
            self.sizes.push(variant.size());
        }
        self.has_cages |= !figure.puzzle.is_classic();
        self.has_regions |= variant.is_jigsaw();
        self.has_notes |= houses::note(variant).is_some();
        for constraint in variant.constraints() {
            match constraint {
                Constraint::Apart(_) => self.has_moves = true,
                Constraint::Sign(_) => self.has_signs = true,
            }
        }
    }

    pub(super) fn paragraphs(&self) -> Vec<String> {
        let digits = or(self.sizes.iter().map(|size| format!("1 to {size}")));
        let fit = if self.sizes.len() > 1 { ", to suit the size of the grid" } else { "" };
        let block = if self.has_regions { "region" } else { "box" };
        let cages = "A dashed line marks a cage. Its digits add up to the small number in its \
                     corner, and no digit repeats within it.";
        let notes = "Where a grid has diagonals, shaded cells or capitals, no digit repeats in \
                     those either. The line under the grid says which.";
        let signs = "A sign on a wall opens towards the greater side, and = joins equals. The line \
                     under the grid says whether it compares two digits or two cages' totals.";
        let moves = "Where the line under a grid says so, cells that are a knight's or a king's move \
                     apart in chess hold different digits.";
        let paragraphs = [
            Some(format!("Fill each empty cell with a digit from {digits}{fit}.")),
            Some(format!(
                "Every row, every column and every {block} with a heavy border holds each digit once."
            )),
            self.has_cages.then(|| cages.to_owned()),
            self.has_notes.then(|| notes.to_owned()),
            self.has_signs.then(|| signs.to_owned()),
            self.has_moves.then(|| moves.to_owned()),
        ];
        paragraphs.into_iter().flatten().collect()
    }
}

impl Figure {
    /// Without the cages and signs, which could not be read at the size of an answer.
    pub(super) fn into_answer(self) -> Self {
        let bare = self
            .puzzle
            .variant()
            .with_signs([])
            .draft(*self.puzzle.givens(), Vec::new())
            .validate();
        Self { puzzle: bare.unwrap_or(self.puzzle), ..self }
    }
}

impl Group {
    /// Leaves only black and greys, and no hairline.
    pub(super) fn make_printable(&mut self) {
        let grey = |colour: [u8; 3]| if colour == INK { [0; 3] } else { [colour[1]; 3] };
        for shape in &mut self.shapes {
            match shape {
                Shape::Square { colour, .. } => *colour = grey(*colour),
                Shape::Lines(lines) => {
                    let is_wall = lines.colour == INK && lines.dash.is_none();
                    lines.width = lines.width.max(if is_wall { THICK } else { THIN } / self.scale);
                    lines.colour = grey(lines.colour);
                }
                Shape::Text(text) => text.colour = [0; 3],
            }
        }
    }
}
