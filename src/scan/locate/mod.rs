//! Proposes where grids are.
//!
//! Connected ink suggests regions. In each, the two families of straight lines give the
//! perspective, and with that undone the grid is ten evenly spaced lines each way. No step needs
//! the border, which may be cut off or run into other print.

mod lattice;
mod perspective;
mod regions;

use perspective::Perspective;
use regions::Region;

use super::Deadline;
use super::mesh::Mesh;
use super::picture::Picture;
use super::plane::{Plane, Point, greater, lesser};
use crate::support::sort;

/// Pixels along the longer side of a region's view.
const VIEW: f32 = 520.0;
/// The most grids to propose, and the most in one place.
const MOST: usize = 7;
const MOST_OVERLAPPING: usize = 4;

/// Likely grids, the best first. If `mixed`, lines may be lighter or darker than their ground.
pub(super) fn grids(picture: &Picture, mixed: bool, deadline: &Deadline) -> Vec<Mesh> {
    let regions = regions::find(picture).into_iter().take_while(|_| !deadline.has_passed());
    let mut found: Vec<_> = regions.flat_map(|region| grids_in(picture, &region, mixed)).collect();
    sort::by(&mut found, |a, b| b.0.total_cmp(&a.0));
    let mut grids: Vec<Mesh> = Vec::new();
    for (_, mesh) in found {
        let crowded = grids.iter().filter(|grid| grid.overlaps(&mesh)).count() >= MOST_OVERLAPPING;
        if grids.len() < MOST && !crowded && !grids.iter().any(|grid| grid.coincides(&mesh)) {
            grids.push(mesh);
        }
    }
    grids
}

/// The cells on a side of the largest grid, if that is clear and none in the picture has nine.
pub(super) fn other_size(picture: &Picture, deadline: &Deadline) -> Option<usize> {
    let regions = regions::find(picture).into_iter().take_while(|_| !deadline.has_passed());
    let sizes = regions.filter_map(|region| {
        let ([across, down], _) = flattened(picture, &region, false);
        Some((region.size[0] * region.size[1], lattice::size(&across, &down)?))
    });
    let mut sizes: Vec<(f32, usize)> = sizes.collect();
    sort::by(&mut sizes, |a, b| b.0.total_cmp(&a.0));
    sizes
        .first()
        .map(|&(_, size)| size)
        .filter(|&size| size > 9 || sizes.iter().all(|it| it.1 != 9))
}

/// Grids, each with a score that grows with its clarity and size.
fn grids_in(picture: &Picture, region: &Region, mixed: bool) -> Vec<(f32, Mesh)> {
    let ([across, down], place) = flattened(picture, region, mixed);
    let scored = lattice::find(&across, &down).into_iter().map(|(clarity, [columns, rows])| {
        let mesh = Mesh::new(|[u, v]| place([columns.at(u), rows.at(v)]));
        (clarity * mesh.pitch(), mesh)
    });
    scored.collect()
}

/// The lines across and down `region` with its perspective undone, and where in the picture each
/// point of that view is.
fn flattened(
    picture: &Picture,
    region: &Region,
    mixed: bool,
) -> ([Plane; 2], impl Fn(Point) -> Point) {
    let step = region.size[0].max(region.size[1]) / VIEW;
    let size = region.size.map(|length| length / step);
    let place = move |[x, y]: Point| region.place([x * step, y * step]);
    let rough = view(picture, size.map(|length| length * 1.04), step, place);
    let light_on_dark = !mixed && rough.is_light_on_dark(24);
    let lines = |view: &Plane| match (mixed, light_on_dark) {
        (true, _) => ridges(&departures(view)),
        (false, true) => ridges(&view.clone().inverted()),
        (false, false) => ridges(view),
    };
    let perspective = Perspective::of(&lines(&rough), &lines(&rough.transposed()));

    let place = move |point| place(perspective.apply(point));
    let flat = view(picture, size.map(|length| length * 1.16), step, &place);
    let middle = [flat.width as f32 / 2.0, flat.height as f32 / 2.0];
    let lines = [lines(&flat), lines(&flat.transposed())];
    (lines, move |[x, y]: Point| place([x - middle[0], y - middle[1]]))
}

/// Samples the picture where `place` puts each pixel, counted from the middle of the view.
fn view(picture: &Picture, size: Point, step: f32, place: impl Fn(Point) -> Point) -> Plane {
    let level = picture.level(step);
    let [width, height] = size.map(|length| length as usize + 16);
    Plane::from_fn(width, height, |x, y| {
        let centred = [x as f32 + 0.5 - width as f32 / 2.0, y as f32 + 0.5 - height as f32 / 2.0];
        level.grey.linear(level.place(place(centred)))
    })
}

/// Dark wherever the view changes from one row to the next, whichever way.
fn departures(view: &Plane) -> Plane {
    let (most, least) = (view.fold_down(1, greater), view.fold_down(1, lesser));
    Plane::from_fn(view.width, view.height, |x, y| {
        (255.0 - 2.0 * (most.at(x, y) - least.at(x, y))).max(0.0)
    })
}

/// How much each pixel looks like part of a thin dark line that runs across, from 0 to 1. It
/// saturates, so that a faint line counts nearly as much as a bold one.
fn ridges(view: &Plane) -> Plane {
    let smooth = Plane::from_fn(view.width, view.height, |x, y| {
        let start = x.saturating_sub(2).min(view.width - 5);
        view.row(y)[start..start + 5].iter().sum::<f32>() / 5.0
    });
    let mut paper = smooth.fold_down(6, greater).fold_down(6, lesser);
    for (paper, value) in paper.values.iter_mut().zip(smooth.values) {
        let depth = greater((*paper - value) / (*paper + 20.0) - 0.015, 0.0);
        *paper = depth / (depth + 0.12);
    }
    paper
}
