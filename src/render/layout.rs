//! Where each line and digit of a figure goes.

use super::constraints::Shown;
use super::figure::Content;
use super::outline::{self, Piece};
use super::scene::{Colour, Group, Lines, Point, Scene, Shape, Text};
use super::style::{CELL, GREY, GRID, INK, corner};
use super::{Figure, houses};
use crate::Cell;
use crate::support::text::wrapped;
const INSET: f32 = 6.0;
const PERIOD: f32 = 6.0;
/// The width of the line round a box.
const BOLD: f32 = 3.5;

/// The size of a sum, and the most that it grows to stay legible in a small grid.
const SUM: [f32; 2] = [18.0, 23.0];
/// The same for a candidate.
const CANDIDATE: [f32; 2] = [15.0, 19.5];
/// The sizes of a killer's digit, of a classic's, and of two digits in one cell.
const KILLER_DIGIT: f32 = 40.0;
const CLASSIC_DIGIT: f32 = 46.0;
const EITHER_DIGIT: f32 = 29.0;
/// The room that a title takes above the grid.
const TITLE_ROOM: f32 = 44.0;
/// How many letters fit in a line below the grid, and that line's height.
const LINE_LETTERS: usize = 68;
const LINE: f32 = 25.0;
/// The room for the numbers of the rows and columns.
const NUMBER_ROOM: f32 = 20.0;
const RULE: Colour = [0x99, 0x99, 0x99];
const PEN: Colour = [0x1d, 0x4e, 0xa8];
const STRUCK: Colour = [0xc0, 0x1c, 0x1c];
const HIGHLIGHT: Colour = [0xff, 0xe0, 0x8a];

/// `figures` in rows, on a page that is about square.
pub(super) fn sheet(figures: &[Figure]) -> Scene {
    const MARGIN: f32 = 18.0;
    let room =
        |room, needs: fn(&Figure) -> bool| if figures.iter().any(needs) { room } else { 0.0 };
    let beside = room(NUMBER_ROOM, |figure| !figure.words.is_empty());
    let above = beside + room(TITLE_ROOM, |figure| !figure.title.is_empty());
    let lines = figures.iter().map(|figure| lines_below(figure).len()).max().unwrap_or(0);
    let below = if lines > 0 { (lines as f32 + 0.2) * LINE } else { 0.0 };
    let (width, height) = (beside + GRID + 2.0 * MARGIN, above + GRID + below + 2.0 * MARGIN);
    let columns = ((figures.len() as f32).sqrt().ceil() as usize).max(1);

    let groups = figures.iter().enumerate().map(|(i, figure)| Group {
        origin: [
            (i % columns) as f32 * width + MARGIN + beside,
            (i / columns) as f32 * height + MARGIN + above,
        ],
        scale: 1.0,
        shapes: grid(figure, 0.0)
            .into_iter()
            .chain(texts_around(figure).into_iter().map(Shape::Text))
            .collect(),
    });
    let description = match figures {
        [figure] if !figure.title.is_empty() => figure.title.clone(),
        [figure] if figure.puzzle.is_classic() => "Sudoku".to_owned(),
        [_] => "Killer sudoku".to_owned(),
        _ => format!("{} sudoku puzzles", figures.len()),
    };
    Scene {
        width: columns as f32 * width,
        height: figures.len().div_ceil(columns).max(1) as f32 * height,
        description,
        groups: groups.collect(),
    }
}

/// The size of the smallest type that the [`grid`] of `figure` can have, once that has grown.
#[cfg(feature = "pdf")]
pub(super) fn smallest_type(figure: &Figure) -> f32 {
    let (puzzle, variant) = (&figure.puzzle, figure.puzzle.variant());
    let sizes = [
        (!puzzle.is_classic(), SUM[1]),
        (houses::has_capitals(variant), houses::CAPITAL[1]),
        (!figure.marked.is_empty(), EITHER_DIGIT),
        (!figure.candidates.is_empty(), CANDIDATE[1]),
    ];
    let drawn = sizes.into_iter().filter_map(|(is_drawn, size)| is_drawn.then_some(size));
    drawn.fold(CLASSIC_DIGIT, f32::min) * 9.0 / variant.size() as f32
}

/// The grid of `figure`, with its top left corner at the origin. Sums, capitals and candidates grow
/// towards the size `least_type`, as far as a cell has room.
pub(super) fn grid(figure: &Figure, least_type: f32) -> Vec<Shape> {
    let highlight = |cell| Shape::Square { corner: corner(cell), size: CELL, colour: HIGHLIGHT };
    let variant = figure.puzzle.variant();
    let zoom = 9.0 / variant.size() as f32;
    let [sum_size, capital_size, candidate_size] = [SUM, houses::CAPITAL, CANDIDATE]
        .map(|[usual, most]| (least_type / zoom).clamp(usual, most));
    let mut shapes = houses::shading(variant);
    shapes.extend((figure.marked & variant.cells()).iter().map(highlight));
    shapes.extend(houses::diagonals(variant));
    shapes.push(rules(variant.size(), 1, 1.0, RULE));
    shapes.push(match variant.size() == 9 && !variant.is_jigsaw() {
        true => rules(9, 3, BOLD, INK),
        false => houses::walls(variant, BOLD),
    });

    let pieces = outline::pieces(&figure.puzzle);
    if !pieces.is_empty() {
        let paths = pieces.iter().flat_map(|piece| cage_paths(piece, sum_size)).collect();
        shapes.push(Shape::Lines(Lines {
            paths,
            width: 1.4,
            colour: INK,
            dash: Some(PERIOD / 2.0),
        }));
    }

    shapes.extend(Shown::of(&figure.puzzle, true).shapes());

    let mut texts: Vec<Text> = pieces.iter().filter_map(|piece| label(piece, sum_size)).collect();
    texts.extend(houses::capitals(variant, capital_size));
    texts.extend(variant.cells().iter().filter_map(|cell| digit(figure, cell)));
    shapes.extend(texts.into_iter().map(Shape::Text));
    shapes.extend(variant.cells().iter().flat_map(|cell| candidates(figure, cell, candidate_size)));
    shapes.iter_mut().for_each(|shape| shape.enlarge(zoom));
    shapes
}

/// The caption, the notes and the words of `figure`, line by line.
fn lines_below(figure: &Figure) -> Vec<(String, Colour)> {
    let mut lines = Vec::new();
    if !figure.caption.is_empty() {
        lines.push((figure.caption.clone(), INK));
    }
    for (text, colour) in [(&figure.notes().join("\n"), GREY), (&figure.words, INK)] {
        lines.extend(wrapped(text, LINE_LETTERS).into_iter().map(|line| (line, colour)));
    }
    lines
}

/// The title above the grid, the lines below it, and for a hint the numbers round it.
fn texts_around(figure: &Figure) -> Vec<Text> {
    let mut texts = Vec::new();
    if !figure.title.is_empty() {
        texts.push(Text::new(&figure.title, [0.0, -17.0], 25.0, INK).bold().fitted(GRID));
    }
    for ((line, colour), number) in lines_below(figure).into_iter().zip(1_u16..) {
        let words = line.trim_start();
        let at = [7.0 * (line.len() - words.len()) as f32, GRID + f32::from(number) * LINE];
        let text = Text::new(words, at, 17.0, colour);
        texts.push(if line == figure.caption { text.fitted(GRID) } else { text });
    }
    if !figure.words.is_empty() {
        texts.extend(line_numbers(figure, [0.0; 2], GRID, 17.0));
    }
    texts
}

/// The numbers of the rows and columns, round a grid of this `side` that starts at `origin`.
pub(super) fn line_numbers(figure: &Figure, origin: Point, side: f32, size: f32) -> Vec<Text> {
    let (count, [left, top]) = (figure.puzzle.variant().size(), origin);
    let places = |number: usize| {
        let middle = (number as f32 - 0.5) * side / count as f32;
        [[left + middle, top - 0.45 * size], [left - 0.6 * size, top + middle + 0.35 * size]]
            .map(|at| Text::new(number, at, size, GREY).centred())
    };
    (1..=count).flat_map(places).collect()
}

/// Every `step`th line of the grid, both ways.
fn rules(size: usize, step: usize, width: f32, colour: Colour) -> Shape {
    let (from, to) = (-width / 2.0, size as f32 * CELL + width / 2.0);
    let places = (0..=size).step_by(step).map(|line| line as f32 * CELL);
    let paths = places.flat_map(|at| [vec![[from, at], [to, at]], vec![[at, from], [at, to]]]);
    Shape::Lines(Lines { paths: paths.collect(), width, colour, dash: None })
}

/// The borders of `piece`, left open where its label of `size` goes.
fn cage_paths(piece: &Piece, size: f32) -> Vec<Vec<Point>> {
    let in_dashes = |length: f32| (length / PERIOD).ceil() * PERIOD;
    let mut paths = outline::borders(piece.cells, CELL, INSET);
    for (i, path) in paths.iter_mut().enumerate() {
        let Some([x, y]) = path.pop() else { continue };
        let (across, down) = match piece.label.len() {
            length @ 1.. if i == 0 => (in_dashes(0.636 * size * length as f32), in_dashes(size)),
            _ => (0.0, 0.0),
        };
        path.insert(0, [x + across, y]);
        path.push([x, y + down]);
    }
    paths
}

fn label(piece: &Piece, size: f32) -> Option<Text> {
    let [x, y] = corner(piece.cells.first().filter(|_| !piece.label.is_empty())?);
    Some(Text::new(&piece.label, [x + 4.0, y + 5.0 + 0.75 * size], size, INK))
}

fn digit(figure: &Figure, cell: Cell) -> Option<Text> {
    let [x, y] = corner(cell);
    // A killer's digits are smaller and lower, to stay clear of the sums.
    let (size, drop) =
        if figure.puzzle.is_classic() { (CLASSIC_DIGIT, 0.0) } else { (KILLER_DIGIT, 3.0) };
    let at = |size: f32| [x + CELL / 2.0, y + CELL / 2.0 + 0.365 * size + drop];
    let text = match figure.content(cell) {
        Content::Blank | Content::Notes(..) => return None,
        Content::Given(digit) => Text::new(digit, at(size), size, INK).bold(),
        Content::Digit(digit) => Text::new(digit, at(size), size, PEN),
        Content::Either(one, other) => {
            Text::new(format!("{one}/{other}"), at(EITHER_DIGIT), EITHER_DIGIT, PEN)
        }
    };
    Some(text.centred())
}

/// The candidates of `cell`, each in its own place, clear of the sum.
fn candidates(figure: &Figure, cell: Cell, size: f32) -> Vec<Shape> {
    let Content::Notes(all, struck) = figure.content(cell) else { return Vec::new() };
    let ([left, top], mut shapes) = (corner(cell), Vec::new());
    let (first, step, size) = match figure.puzzle.is_classic() {
        true => (22.0, 20.0, size.max(18.0)),
        false => (28.5 + 0.3 * size, (0.78 * size).max(14.5), size),
    };
    for digit in all.iter() {
        let [column, row] = [(digit - 1) % 3, (digit - 1) / 3].map(f32::from);
        let [x, y] = [left + CELL / 2.0 + (column - 1.0) * 18.0, top + first + row * step];
        let colour = if struck.contains(digit) { STRUCK } else { PEN };
        shapes.push(Shape::Text(Text::new(digit, [x, y], size, colour).centred()));
        if struck.contains(digit) {
            let paths = vec![vec![[x - 7.0, y], [x + 7.0, y - 0.75 * size]]];
            shapes.push(Shape::Lines(Lines { paths, width: 1.2, colour, dash: None }));
        }
    }
    shapes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{random_killer, random_solution, rng};

    #[test]
    fn cage_sides_are_straight_and_whole_numbers_of_dashes() {
        let mut rng = rng(4);
        let solution = random_solution(&mut rng);
        for _ in 0..20 {
            let pieces = outline::pieces(&random_killer(&mut rng, &solution, 9));
            for path in pieces.iter().flat_map(|it| SUM.map(|size| cage_paths(it, size))).flatten()
            {
                for side in path.windows(2) {
                    let [across, down] = [0, 1].map(|axis| side[1][axis] - side[0][axis]);
                    assert!((across == 0.0) != (down == 0.0), "{side:?}");
                    assert_eq!((across + down) % PERIOD, 0.0, "{side:?}");
                }
            }
        }
    }
}
