//! Tries the likely grids, shadings and ways up, until the rules confirm a reading.

use super::align::Fit;
use super::decide::{Decision, Evidence, decide};
use super::ink::Colours;
use super::mesh::Mesh;
use super::patches::Corner;
use super::picture::Picture;
use super::straighten::Straightened;
use super::{Deadline, ScanError, locate};
use crate::support::sort;

/// With this many clear marks, a grid is read as it lies before other ways are compared.
const PLAINLY_UPRIGHT: f32 = 17.0;

/// One grid, read one way up.
pub(super) struct Attempt {
    pub(super) mesh: Mesh,
    pub(super) decision: Decision,
}

impl Attempt {
    fn or_better(self, other: Self) -> Self {
        if other.decision.merit() > self.decision.merit() { other } else { self }
    }
}

/// Reads the grid at about `mesh`.
pub(super) fn at(picture: &Picture, mesh: &Mesh, deadline: &Deadline) -> Attempt {
    let shaded = |mixed| read(picture, &Fit::near(picture, mesh.clone(), mixed), deadline);
    let plain = shaded(false);
    if plain.decision.is_confirmed() || deadline.has_passed() {
        plain
    } else {
        plain.or_better(shaded(true))
    }
}

/// Finds a grid and reads it.
pub(super) fn anywhere(picture: &Picture, deadline: &Deadline) -> Result<Attempt, ScanError> {
    let mut best: Option<Attempt> = None;
    for (mixed, tries_in_one_place) in [(false, 2), (true, 1)] {
        let mut tried: Vec<Mesh> = Vec::new();
        let grids = match &best {
            Some(best) if best.decision.is_plain() => break,
            Some(best) => vec![best.mesh.clone()],
            None => locate::grids(picture, mixed, deadline),
        };
        for mesh in grids.into_iter().take_while(|_| !deadline.has_passed()) {
            // A neighbouring puzzle is no substitute for one that was merely hard to read.
            let elsewhere = best.as_ref().is_some_and(|best| !best.mesh.overlaps(&mesh));
            let tries = tried.iter().filter(|other| other.overlaps(&mesh)).count();
            if elsewhere || tries >= tries_in_one_place {
                continue;
            }
            let is_new = |fit: &Fit| !tried.iter().any(|other| other.coincides(&fit.mesh));
            let Some(fit) = Fit::find(picture, mesh, mixed).filter(is_new) else { continue };
            let attempt = read(picture, &fit, deadline);
            if attempt.decision.is_confirmed() {
                return Ok(attempt);
            }
            tried.push(fit.mesh);
            let legible = attempt.decision.is_legible().then_some(attempt);
            best = best.into_iter().chain(legible).reduce(Attempt::or_better);
        }
    }
    let is_sure = best.as_ref().is_some_and(|best| best.decision.is_unique());
    if let Some(size) = (!is_sure).then(|| locate::other_size(picture, deadline)).flatten() {
        return Err(ScanError::OtherSize(size));
    }
    best.ok_or(if deadline.has_passed() { ScanError::Timeout } else { ScanError::NoGrid })
}

/// Reads a grid in the most legible way: as it lies, turned, or with its sums in another corner.
fn read(picture: &Picture, fit: &Fit, deadline: &Deadline) -> Attempt {
    let mut grid = Straightened::new(picture, &fit.mesh, fit.shading);
    let is_crossed = grid.rub_out_diagonals();
    let read = |quarters, corner| {
        let mesh = fit.mesh.turned(quarters);
        let colours = Colours {
            grid: picture.straighten(&mesh),
            light_on_dark: fit.shading.light_on_dark,
            is_crossed,
        };
        let evidence = Evidence::gather(&grid.turned(quarters), corner, picture, &mesh, &colours);
        Attempt { decision: decide(&evidence, is_crossed, deadline), mesh }
    };
    let is_upright = grid.legibility(&[Corner::TopLeft])[0] >= PLAINLY_UPRIGHT;
    let mut upright = is_upright.then(|| read(0, Corner::TopLeft));
    if let Some(done) = upright.take_if(|it| it.decision.is_confirmed() || deadline.has_passed()) {
        return done;
    }
    let mut ways = Vec::new();
    for quarters in 0..4 {
        let corners = if quarters == 0 || !is_upright { &Corner::ALL } else { &Corner::ALL[..1] };
        let scores = grid.turned(quarters).legibility(corners);
        ways.extend(
            scores.into_iter().zip(corners).map(|(score, &corner)| (score, quarters, corner)),
        );
    }
    sort::by(&mut ways, |a, b| b.0.total_cmp(&a.0));
    let mut way = |(_, quarters, corner)| {
        let known = upright.take_if(|_| (quarters, corner) == (0, Corner::TopLeft));
        known.unwrap_or_else(|| read(quarters, corner))
    };
    let first = way(ways[0]);
    let is_settled = first.decision.is_confirmed() || ways[1].0 <= 0.7 * ways[0].0;
    if is_settled || deadline.has_passed() { first } else { first.or_better(way(ways[1])) }
}
