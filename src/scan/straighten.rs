//! The grid as the networks expect it: square, upright and in dark ink.

use std::ops::Range;

use image::RgbImage;

use super::mesh::Mesh;
use super::picture::{COLOUR_PITCH, Picture};
use super::plane::{Plane, median, quantile};
use crate::Cell;

/// Pixels along a cell.
pub(super) const PITCH: usize = 60;
pub(super) const MARGIN: usize = PITCH / 2;
const SIDE: usize = 9 * PITCH + 2 * MARGIN;

/// How a grid's marks differ from their ground.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shading {
    /// Whether most are lighter.
    pub(super) light_on_dark: bool,
    /// Whether some go the other way, as black lines do in a dark theme.
    pub(super) mixed: bool,
}

/// The grid with half a cell around it.
#[derive(Clone)]
pub(super) struct Straightened(pub(super) Plane);

impl Straightened {
    pub(super) fn new(picture: &Picture, mesh: &Mesh, shading: Shading) -> Self {
        let level = picture.level(mesh.pitch() / PITCH as f32);
        let bare = Cell::all().map(|cell| [cell.column() as f32 + 0.75, cell.row() as f32 + 0.6]);
        let paper = median(bare.map(|at| level.grey.linear(level.place(mesh.at(at)))).collect());
        let in_cells = |pixel: usize| (pixel as f32 + 0.5 - MARGIN as f32) / PITCH as f32;
        let mut grid = Self(Plane::from_fn(SIDE, SIDE, |x, y| {
            let point = mesh.at([in_cells(x), in_cells(y)]);
            match picture.contains(point) {
                true => level.grey.cubic(level.place(point)).clamp(0.0, 255.0),
                false => paper,
            }
        }));
        if shading.light_on_dark {
            grid = Self(grid.0.inverted());
        }
        // In a photo, the edge of a shadow could pass for a light mark.
        let on_screen = mesh.is_square_on();
        for cell in Cell::all().filter(|_| shading.mixed || on_screen) {
            let inside = grid.inside(cell);
            let [dark, ground, light] =
                [0.03, 0.5, 0.97].map(|share| quantile(inside.clone(), share));
            if shading.mixed || light - ground > 2.0 * (ground - dark).max(20.0) {
                grid.darken_marks(cell, ground, shading.mixed);
            }
        }
        grid
    }

    /// The grid as it would be under [`Mesh::turned`].
    pub(super) fn turned(&self, quarters: usize) -> Self {
        let turn =
            |grid: Self, _| Self(Plane::from_fn(SIDE, SIDE, |x, y| grid.0.at(SIDE - 1 - y, x)));
        (0..quarters).fold(self.clone(), turn)
    }

    /// How much ink the line has that parts two neighbours, as a width in pixels.
    pub(super) fn line_weight(&self, a: Cell, b: Cell) -> f32 {
        let (left, top) = (MARGIN + b.column() * PITCH, MARGIN + b.row() * PITCH);
        let weight = |along: usize| {
            let at = |across: usize| match a.row() == b.row() {
                true => self.0.at(left + across - 7, top + along),
                false => self.0.at(left + along, top + across - 7),
            };
            let paper = at(0).min(at(13));
            (1..13).map(|across| (paper - at(across)).max(0.0)).sum::<f32>() / (paper + 1.0)
        };
        median((PITCH / 2..PITCH - 8).map(weight).collect())
    }

    /// A sample of the cell's pixels, clear of its lines.
    fn inside(&self, cell: Cell) -> Vec<f32> {
        let span = |i: usize| (MARGIN + i * PITCH + 10..MARGIN + (i + 1) * PITCH - 10).step_by(2);
        span(cell.row()).flat_map(|y| span(cell.column()).map(move |x| self.0.at(x, y))).collect()
    }

    /// Redraws as dark on white whatever differs from `ground` in a cell, and in the margin beside
    /// it if `with_margin`.
    fn darken_marks(&mut self, cell: Cell, ground: f32, with_margin: bool) {
        let span = |i: usize| -> Range<usize> {
            let start = if i == 0 && with_margin { 0 } else { MARGIN + i * PITCH };
            start..if i == 8 && with_margin { SIDE } else { MARGIN + (i + 1) * PITCH }
        };
        for y in span(cell.row()) {
            for value in &mut self.0.values[y * SIDE..][span(cell.column())] {
                *value = (255.0 - 1.3 * (*value - ground).abs()).max(0.0);
            }
        }
    }
}

impl Picture {
    /// The grid under `mesh`, from edge to edge.
    pub(super) fn straighten(&self, mesh: &Mesh) -> RgbImage {
        let pitch = COLOUR_PITCH as f32;
        let level = self.level(mesh.pitch() / pitch);
        RgbImage::from_fn(9 * COLOUR_PITCH, 9 * COLOUR_PITCH, |x, y| {
            level.colour_at(mesh.at([(x as f32 + 0.5) / pitch, (y as f32 + 0.5) / pitch]))
        })
    }
}
