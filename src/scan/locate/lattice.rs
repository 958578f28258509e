//! Ten evenly spaced lines each way, in a view that has no perspective left.

use std::ops::Range;

use crate::scan::plane::{Plane, straddle};
use crate::support::sort;

/// The narrowest cell, in pixels of the view.
const LEAST_PITCH: f32 = 13.0;
/// How many combs each way are tried against each other.
const COMBS: usize = 14;
/// The clarity under which a lattice is not worth a closer look.
const LEAST_CLARITY: f32 = 0.15;
/// The clarity of a lattice that tells the size of a grid, and how much of it each line and each
/// strip of cells must have.
const TELLING_CLARITY: f32 = 0.3;
const LEAST_SHARE: f32 = 0.4;

/// Evenly spaced lines: ten, unless the size of the grid is in question.
#[derive(Clone, Copy)]
pub(super) struct Comb {
    start: f32,
    pitch: f32,
    cells: usize,
}

impl Comb {
    pub(super) fn at(self, line: f32) -> f32 {
        self.start + line * self.pitch
    }

    /// The weighted mean of `score` at each line. The border counts less: it is often missing.
    fn mean(self, score: impl Fn(f32) -> f32) -> f32 {
        let inner: f32 = (1..self.cells).map(|line| score(self.at(line as f32))).sum();
        let cells = self.cells as f32;
        (inner + 0.5 * (score(self.at(0.0)) + score(self.at(cells)))) / cells
    }

    fn resembles(self, other: Self) -> bool {
        [0.0, self.cells as f32]
            .iter()
            .all(|&line| (self.at(line) - other.at(line)).abs() < 0.4 * self.pitch)
    }
}

/// The best two lattices, as columns and rows, each with a clarity of up to 1.
pub(super) fn find(across: &Plane, down: &Plane) -> Vec<(f32, [Comb; 2])> {
    lattices(&Totals::of(across), &Totals::of(down), 9, 0.0)
}

/// The cells on a side of the grid that fills the view, if it clearly has one of the usual sizes.
pub(super) fn size(across: &Plane, down: &Plane) -> Option<usize> {
    let (across, down) = (Totals::of(across), Totals::of(down));
    [16, 12, 9, 8, 7, 6, 5, 4].into_iter().find(|&cells| {
        // Eight of a 9x9's cells must not pass for all of a grid.
        let least_span = if matches!(cells, 7 | 8) { 0.77 } else { 0.6 };
        lattices(&across, &down, cells, least_span).into_iter().any(|(clarity, [columns, rows])| {
            let weakest = across.weakest(rows, columns).min(down.weakest(columns, rows));
            clarity > TELLING_CLARITY && weakest > LEAST_SHARE * clarity
        })
    })
}

/// The best two lattices of so many `cells` a side that span at least this share of the view.
fn lattices(across: &Totals, down: &Totals, cells: usize, span: f32) -> Vec<(f32, [Comb; 2])> {
    let (all_columns, all_rows) = (down.combs(cells, span), across.combs(cells, span));
    let mut lattices = Vec::new();
    for &columns in &all_columns {
        for &rows in
            all_rows.iter().filter(|rows| (0.6..1.67).contains(&(rows.pitch / columns.pitch)))
        {
            let clarity = (across.clarity(rows, columns) + down.clarity(columns, rows)) / 2.0;
            lattices.push((clarity, [columns, rows]));
        }
    }
    lattices.retain(|lattice| lattice.0 > LEAST_CLARITY);
    sort::by(&mut lattices, |a, b| b.0.total_cmp(&a.0));
    lattices.truncate(2);
    lattices
}

/// The total of the ridges above and to the left of each corner of a pixel.
struct Totals(Plane);

impl Totals {
    fn of(ridges: &Plane) -> Self {
        let (mut above, mut left) = (vec![0.0; ridges.width + 1], 0.0);
        Self(Plane::from_fn(ridges.width + 1, ridges.height + 1, |x, y| {
            left = if x == 0 || y == 0 { 0.0 } else { left + ridges.at(x - 1, y - 1) };
            above[x] += left;
            above[x]
        }))
    }

    /// How far a line at `y` stands out from the cells on either side, over `span`: -1 to 1. The
    /// line is taken broadly, so that cage outlines beside it add to it.
    fn line(&self, y: f32, pitch: f32, span: &Range<usize>) -> f32 {
        let strip = |y| self.0.at(span.end, y) - self.0.at(span.start, y);
        let above = |y: f32| {
            let ([first, second], share) = straddle(y + 0.5, self.0.height);
            strip(first) * (1.0 - share) + strip(second) * share
        };
        let band = |from: f32, to: f32| {
            (above(y + to * pitch) - above(y + from * pitch)) / ((to - from) * pitch)
        };
        let on = band(-0.06, 0.06) + band(-0.14, 0.14);
        let off = band(-0.45, -0.22) + band(0.22, 0.45);
        let contrast = (on - off) / (2 * span.len().max(1)) as f32;
        contrast / (contrast.abs() + 0.12)
    }

    /// The combs that best fit the lines across the whole view.
    fn combs(&self, cells: usize, least_span: f32) -> Vec<Comb> {
        let (height, span) = (self.0.height - 1, 0..self.0.width - 1);
        let least_pitch = LEAST_PITCH.max(least_span * height as f32 / cells as f32);
        let pitches = std::iter::successors(Some(least_pitch), |pitch| Some(pitch * 1.006));
        let mut peaks = Vec::new();
        for pitch in pitches.take_while(|pitch| cells as f32 * pitch < height as f32) {
            let lines: Vec<f32> = (0..=height).map(|y| self.line(y as f32, pitch, &span)).collect();
            let combs = (0..height - (cells as f32 * pitch) as usize).map(|y| Comb {
                start: y as f32,
                pitch,
                cells,
            });
            let scored: Vec<_> =
                combs.map(|c| (c.mean(|y| lines[(y + 0.5) as usize]), c)).collect();
            let is_peak = |w: &&[(f32, Comb)]| w[1].0 > w[0].0.max(0.0) && w[1].0 >= w[2].0;
            peaks.extend(scored.windows(3).filter(is_peak).map(|w| w[1]));
        }
        sort::by(&mut peaks, |a, b| b.0.total_cmp(&a.0));
        let mut combs: Vec<Comb> = Vec::new();
        for (_, comb) in peaks {
            if combs.len() < COMBS && !combs.iter().any(|other| other.resembles(comb)) {
                combs.push(comb);
            }
        }
        combs
    }

    /// How clearly `lines` show beside each of the cells that `crossing` marks out.
    fn clarity(&self, lines: Comb, crossing: Comb) -> f32 {
        let beside = |cell| lines.mean(|y| self.beside(y, lines, crossing, cell));
        (0..crossing.cells).map(beside).sum::<f32>() / crossing.cells as f32
    }

    /// The least clarity of any inner line, and of the lines beside any one cell of `crossing`.
    fn weakest(&self, lines: Comb, crossing: Comb) -> f32 {
        let count = lines.cells;
        let side = |line: usize, cell| self.beside(lines.at(line as f32), lines, crossing, cell);
        let of_line = |line| (0..count).map(|cell| side(line, cell)).sum::<f32>() / count as f32;
        let of_strip = |cell| (1..count).map(|line| side(line, cell)).sum::<f32>() / count as f32;
        (1..count).map(of_line).chain((0..count).map(of_strip)).fold(1.0, f32::min)
    }

    /// How clearly one of `lines`, at `y`, shows beside one cell of `crossing`.
    fn beside(&self, y: f32, lines: Comb, crossing: Comb, cell: usize) -> f32 {
        let pixel = |line: usize| (crossing.at(line as f32) as usize).min(self.0.width - 1);
        self.line(y, lines.pitch, &(pixel(cell)..pixel(cell + 1)))
    }
}
