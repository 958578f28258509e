//! The constraints of a variant: signs on the walls, and a line for each rule that has no mark.

use super::scene::{Lines, Point, Shape};
use super::style::{CELL, INK, corner};
use crate::puzzle::{Constraint, Relation, Sign};
use crate::support::text::or;
use crate::{Cell, Puzzle};

/// The side of the blank square that a sign stands on.
const BACKING: f32 = 22.0;
/// How far a sign on the top of a cell is moved to the right, to stay clear of the sum.
const CLEARANCE: f32 = 8.0;

/// A sign on the wall between two cells.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    /// The cell on the lesser side, and the one on the greater.
    pub(super) cells: [Cell; 2],
    pub(super) relation: Relation,
    /// Whether it is between cells, in a puzzle that also has signs between cages.
    has_ring: bool,
}

/// How the constraints of a puzzle are shown.
#[derive(Default)]
pub(super) struct Shown {
    pub(super) marks: Vec<Mark>,
    /// What the marks mean, and each rule that has none.
    pub(super) notes: Vec<String>,
}

impl Shown {
    /// Without `rings`, a sign that would need one is put in words.
    pub(super) fn of(puzzle: &Puzzle, rings: bool) -> Self {
        let (mut shown, mut moves, mut unmarked) = (Self::default(), Vec::new(), Vec::new());
        let has_cage_signs = puzzle.variant().signs().any(|sign| sign.is_between_cages);
        for constraint in puzzle.variant().constraints() {
            match *constraint {
                Constraint::Apart(step) => moves.push(step),
                Constraint::Sign(sign) => {
                    let has_ring = has_cage_signs && !sign.is_between_cages;
                    match shown.free_wall(sign, puzzle).filter(|_| rings || !has_ring) {
                        Some(cells) => {
                            shown.marks.push(Mark { cells, relation: sign.relation, has_ring });
                        }
                        None => unmarked.push(in_words(sign)),
                    }
                }
            }
        }
        if !moves.is_empty() {
            shown.notes.push(format!("Cells {} apart hold different digits.", or(moves)));
        }
        if shown.marks.iter().any(|mark| !mark.has_ring) {
            let sides = if has_cage_signs { "totals of two cages" } else { "digits beside it" };
            shown.notes.push(format!("A sign compares the {sides}."));
        }
        if shown.marks.iter().any(|mark| mark.has_ring) {
            shown.notes.push("A sign in a ring compares the digits beside it.".to_owned());
        }
        if !unmarked.is_empty() {
            shown.notes.push(unmarked.join(" "));
        }
        shown
    }

    /// A wall between the sides of `sign` that has no mark yet: the one that it names, if it can.
    fn free_wall(&self, sign: Sign, puzzle: &Puzzle) -> Option<[Cell; 2]> {
        let [lesser, greater] = sign.sides(puzzle.cages());
        let walls = lesser.walls_with(greater);
        let free = walls.filter(|&[one, other]| self.between(one, other).is_none());
        free.min_by_key(|&wall| wall != sign.cells)
    }

    /// The mark on the wall between two cells.
    pub(super) fn between(&self, one: Cell, other: Cell) -> Option<Mark> {
        let is_there = |mark: &Mark| mark.cells == [one, other] || mark.cells == [other, one];
        self.marks.iter().copied().find(is_there)
    }

    pub(super) fn shapes(&self) -> Vec<Shape> {
        let (mut shapes, mut signs, mut rings) = (Vec::new(), Vec::new(), Vec::new());
        for mark in &self.marks {
            let corner = mark.middle().map(|length| length - BACKING / 2.0);
            shapes.push(Shape::Square { corner, size: BACKING, colour: [0xff; 3] });
            signs.extend(mark.strokes());
            if mark.has_ring {
                rings.push(ring(mark.middle()));
            }
        }
        for (paths, width) in [(signs, 2.4), (rings, 1.2)] {
            if !paths.is_empty() {
                shapes.push(Shape::Lines(Lines { paths, width, colour: INK, dash: None }));
            }
        }
        shapes
    }
}

impl Mark {
    fn middle(self) -> Point {
        let [one, other] = self.cells.map(corner);
        let shift = if one[0] == other[0] { CLEARANCE } else { 0.0 };
        [(one[0] + other[0] + CELL) / 2.0 + shift, (one[1] + other[1] + CELL) / 2.0]
    }

    fn strokes(self) -> Vec<Vec<Point>> {
        // As `<` is written: the first length runs from the lesser cell to the greater.
        let strokes: &[&[Point]] = match self.relation {
            Relation::Less => &[&[[5.5, -7.0], [-5.5, 0.0], [5.5, 7.0]]],
            Relation::AtMost => {
                &[&[[6.0, -8.0], [-6.0, -3.0], [6.0, 2.0]], &[[-6.0, 7.0], [6.0, 7.0]]]
            }
            Relation::Equal => &[&[[-7.0, -3.5], [7.0, -3.5]], &[[-7.0, 3.5], [7.0, 3.5]]],
        };
        let ([lesser, greater], [x, y]) = (self.cells.map(corner), self.middle());
        let [right, down] = [0, 1].map(|axis| (greater[axis] - lesser[axis]) / CELL);
        let size = if self.has_ring { 0.7 } else { 1.0 };
        let place = |&[along, across]: &Point| {
            let [along, across] = [along * size, across * size];
            [x + along * right + across * down.abs(), y + along * down + across * right.abs()]
        };
        strokes.iter().map(|stroke| stroke.iter().map(place).collect()).collect()
    }
}

fn ring([x, y]: Point) -> Vec<Point> {
    let point = |step: u8| {
        let (sin, cos) = (f32::from(step) * std::f32::consts::TAU / 24.0).sin_cos();
        // In hundredths, so that every machine draws the same.
        [x + cos * BACKING / 2.0, y + sin * BACKING / 2.0].map(|it| (it * 100.0).round() / 100.0)
    };
    (0..=25).map(point).collect()
}

/// A sign that has no wall to stand on, as a sentence.
fn in_words(sign: Sign) -> String {
    let ([lesser, greater], [is, _]) = (sign.cells, sign.relation.words());
    match sign.is_between_cages {
        true => format!("The total of the cage at {lesser} {is} that of the cage at {greater}."),
        false => format!("The digit in {lesser} {is} that in {greater}."),
    }
}

#[cfg(test)]
mod tests {
    use crate::render::Figure;
    use crate::testing::puzzle;

    const CAGES: &str = "?:r1c1 r1c2;?:r2c1 r2c2;?:r4c4";

    #[test]
    fn no_two_constraints_are_drawn_alike() {
        let signs = ["<", ">", "=", "<=", ">="].map(|it| format!("sum(r1c1){it}sum(r2c1)"));
        let others = [
            "",
            "anti-knight",
            "anti-king",
            "r1c1<r2c1",
            "r1c1>r2c1",
            "r1c1<r3c3",
            "r1c1<r2c1;sum(r1c1)<sum(r2c1)",
            "r1c1>r2c1;sum(r1c1)<sum(r2c1)",
            "sum(r1c1)<sum(r4c4)",
        ];
        let rules = signs.iter().map(String::as_str).chain(others);
        let figures =
            Vec::from_iter(rules.map(|it| Figure::new(&puzzle("", &format!("{it};{CAGES}")))));
        for draw in [Figure::to_svg, |figure: &Figure| figure.to_terminal(false)] {
            let drawings: std::collections::HashSet<String> = figures.iter().map(draw).collect();
            assert_eq!(drawings.len(), figures.len());
        }
    }

    #[test]
    fn a_sign_points_at_the_lesser_side_or_is_put_in_words() {
        let text = Figure::new(&puzzle("", "4x4;r1c1>r1c2;r1c3<r2c3;r1c1<r4c4")).to_terminal(false);
        let lines: Vec<&str> = text.lines().collect();
        assert_eq!(lines[2..4], ["1 ┃  ·  >  ·  ┃  ·     ·  ┃", "  ┃           ┃  ∧        ┃"]);
        assert_eq!(lines[11], "The digit in r1c1 is less than that in r4c4.");
    }
}
