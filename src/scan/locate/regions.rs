//! Parts of the picture that may hold a grid: large webs of connected outlines, and the whole.

use crate::scan::picture::Picture;
use crate::scan::plane::{Plane, Point, distance};
use crate::support::sort;

/// Pixels along a square of the same area as the picture in which regions are sought.
const WORKING_SIDE: f32 = 640.0;
/// Changes in brightness that count as an outline: for clear print, then for faint.
const CONTRASTS: [f32; 2] = [0.22, 0.07];
/// The most regions to take at each contrast.
const MOST: usize = 3;

/// A rectangle, turned to lie along the lines in it.
pub(super) struct Region {
    centre: Point,
    pub(super) size: Point,
    /// The direction of its width, as a unit vector.
    across: Point,
}

impl Region {
    /// Where a point, counted from the centre along the region's sides, is in the picture.
    #[inline]
    pub(super) fn place(&self, [x, y]: Point) -> Point {
        let [cos, sin] = self.across;
        [self.centre[0] + x * cos - y * sin, self.centre[1] + x * sin + y * cos]
    }

    /// The rectangle around `pixels`, each of which is `step` wide in the picture.
    fn around(pixels: &[usize], slopes: &Slopes, step: f32) -> Self {
        let (sin, cos) = slopes.tilt(pixels).sin_cos();
        let (mut least, mut most) = ([f32::INFINITY; 2], [f32::NEG_INFINITY; 2]);
        for &pixel in pixels {
            let [x, y] =
                [pixel % slopes.width, pixel / slopes.width].map(|i| (i as f32 + 0.5) * step);
            for (i, turned) in [x * cos + y * sin, y * cos - x * sin].into_iter().enumerate() {
                (least[i], most[i]) = (least[i].min(turned), most[i].max(turned));
            }
        }
        let size = [most[0] - least[0], most[1] - least[1]];
        let unmoved = Self { centre: [0.0; 2], size, across: [cos, sin] };
        Self { centre: unmoved.place([0, 1].map(|i| (least[i] + most[i]) / 2.0)), ..unmoved }
    }

    fn resembles(&self, other: &Self) -> bool {
        let slack = 0.1 * self.size[0].max(self.size[1]);
        distance(self.centre, other.centre) + distance(self.size, other.size) < slack
    }
}

pub(super) fn find(picture: &Picture) -> Vec<Region> {
    let [width, height] = picture.size();
    let step = ((width * height).sqrt() / WORKING_SIDE).max(1.0);
    let level = picture.level(step);
    let small = Plane::from_fn((width / step) as usize, (height / step) as usize, |x, y| {
        level.grey.linear(level.place([(x as f32 + 0.5) * step, (y as f32 + 0.5) * step]))
    });
    let slopes = Slopes::of(&small);
    let mut webs: Vec<_> = CONTRASTS.iter().flat_map(|&contrast| slopes.webs(contrast)).collect();
    // All the outlines together, for a grid whose lines are broken, and those in the middle, for
    // one that is tangled with its surroundings.
    let all: Vec<usize> =
        (0..small.values.len()).filter(|&i| slopes.exceeds(i, CONTRASTS[1])).collect();
    let central = |at: usize, length: usize| (length / 6..length * 5 / 6).contains(&at);
    let in_middle =
        |i: &usize| central(i % small.width, small.width) && central(i / small.width, small.height);
    let middle = all.iter().copied().filter(in_middle).collect();
    webs.extend([all, middle]);

    let mut regions: Vec<Region> = Vec::new();
    for web in webs.iter().filter(|web| !web.is_empty()) {
        let region = Region::around(web, &slopes, step);
        let (short, long) =
            (region.size[0].min(region.size[1]), region.size[0].max(region.size[1]));
        let roomy = short > 80.0 * step && short > long / 4.0;
        if roomy && !regions.iter().any(|other| other.resembles(&region)) {
            regions.push(region);
        }
    }
    regions
}

/// The gradient at each pixel, as a share of the brightness there; zero along the picture's edge.
struct Slopes {
    width: usize,
    gradients: Vec<Point>,
}

impl Slopes {
    fn of(plane: &Plane) -> Self {
        let mut gradients = vec![[0.0; 2]; plane.values.len()];
        for y in 1..plane.height.saturating_sub(1) {
            let (above, row, below) = (plane.row(y - 1), plane.row(y), plane.row(y + 1));
            for x in 1..plane.width.saturating_sub(1) {
                let column = |x: usize| above[x] + 2.0 * row[x] + below[x];
                let line = |row: &[f32]| row[x - 1] + 2.0 * row[x] + row[x + 1];
                let light = column(x - 1).max(column(x + 1)) + 120.0;
                let gradient = [column(x + 1) - column(x - 1), line(below) - line(above)];
                gradients[y * plane.width + x] = [gradient[0] / light, gradient[1] / light];
            }
        }
        Self { width: plane.width, gradients }
    }

    fn exceeds(&self, pixel: usize, contrast: f32) -> bool {
        let [x, y] = self.gradients[pixel];
        x * x + y * y > contrast * contrast
    }

    /// The largest connected sets of pixels whose slope exceeds `contrast`.
    fn webs(&self, contrast: f32) -> Vec<Vec<usize>> {
        let mut unseen: Vec<bool> =
            (0..self.gradients.len()).map(|i| self.exceeds(i, contrast)).collect();
        let mut webs = Vec::new();
        for start in 0..unseen.len() {
            if !std::mem::take(&mut unseen[start]) {
                continue;
            }
            let (mut web, mut done) = (vec![start], 0);
            while let Some(&pixel) = web.get(done) {
                done += 1;
                for middle in [pixel - self.width, pixel, pixel + self.width] {
                    web.extend(
                        (middle - 1..=middle + 1).filter(|&i| std::mem::take(&mut unseen[i])),
                    );
                }
            }
            if web.len() > 1000 {
                webs.push(web);
            }
        }
        sort::by_key(&mut webs, |web| std::cmp::Reverse(web.len()));
        webs.truncate(MOST);
        webs
    }

    /// The angle, within 45 degrees of level, that the outlines at `pixels` follow or cross.
    fn tilt(&self, pixels: &[usize]) -> f32 {
        // Taking each direction four times over makes lines at right angles agree.
        let double = |[x, y]: Point| [x * x - y * y, 2.0 * x * y];
        let mut total = [0.0; 2];
        for &gradient in pixels.iter().map(|&pixel| &self.gradients[pixel]) {
            let [x, y] = double(double(gradient));
            let square = gradient[0] * gradient[0] + gradient[1] * gradient[1];
            let weight = 1.0 / (square * square.sqrt());
            total = [total[0] + x * weight, total[1] + y * weight];
        }
        total[1].atan2(total[0]) / 4.0
    }
}
