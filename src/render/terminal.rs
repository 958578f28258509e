//! A figure in box-drawing characters.
//!
//! A solid line is the wall of a cage, with the sum let into its top left corner. The side of a
//! box is heavy where it is such a wall too, and dotted where it is not.

use super::constraints::Shown;
use super::figure::Content;
use super::outline::{self, Piece};
use super::{Figure, houses};
use crate::puzzle::{HouseKind, Relation};
use crate::{Cell, Variant};

/// Columns inside a cell.
const WIDTH: usize = 5;

/// The character where four lines meet. Its place, in base 3, gives their weights: up, right,
/// down and left.
const JUNCTIONS: &str =
    " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";

#[derive(Clone, Copy, PartialEq)]
enum Line {
    None,
    Dotted,
    Light,
    Heavy,
}

struct Drawing<'a> {
    figure: &'a Figure,
    variant: &'a Variant,
    pieces: Vec<Piece>,
    shown: Shown,
    colour: bool,
}

pub(super) fn draw(figure: &Figure, colour: bool) -> String {
    let variant = figure.puzzle.variant();
    let (pieces, shown) = (outline::pieces(&figure.puzzle), Shown::of(&figure.puzzle, false));
    let drawing = Drawing { figure, variant, pieces, shown, colour };
    let mut lines = Vec::new();
    if !figure.title.is_empty() {
        lines.push(drawing.paint("1", &figure.title));
    }
    let numbers: String = (1..=variant.size()).map(|column| format!("{column:>6}")).collect();
    lines.push(drawing.paint("2", &numbers));
    for row in 0..variant.size() {
        lines.extend([drawing.rule(row), drawing.cells(row)]);
    }
    lines.push(drawing.rule(variant.size()));
    lines.extend(Some(figure.caption.clone()).filter(|caption| !caption.is_empty()));
    lines.extend(figure.notes_with(&drawing.shown));
    // A cell has room for only two marks.
    let extras = variant.houses_of_kind(HouseKind::Extra);
    lines.extend(extras.map(|house| format!("Extra house: {}", house.cells())));
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

impl Drawing<'_> {
    fn cell_at(&self, row: usize, column: usize) -> Option<Cell> {
        Cell::new(row, column).filter(|&cell| self.variant.cells().contains(cell))
    }

    /// The line above `row`.
    fn rule(&self, row: usize) -> String {
        let mut text = "  ".to_owned();
        for column in 0..self.variant.size() {
            let label = self.cell_at(row, column).map_or("", |cell| self.label(cell));
            text.push(self.junction(row, column));
            text += &self.paint("1;36", label);
            let stroke = |length| self.stroke(self.above(row, column), ["┈", "─", "━"], length);
            let sign = self.sign([row.wrapping_sub(1), column], [row, column]);
            if sign.is_empty() {
                text += &stroke(WIDTH - label.len());
                continue;
            }
            let start = label.len().max(2);
            text += &stroke(start - label.len());
            text += &self.paint("1;35", sign);
            text += &stroke(WIDTH - start - sign.chars().count());
        }
        text.push(self.junction(row, self.variant.size()));
        text
    }

    fn cells(&self, row: usize) -> String {
        let mut text = self.paint("2", &format!("{} ", row + 1));
        for column in 0..=self.variant.size() {
            text += &match self.sign([row, column.wrapping_sub(1)], [row, column]) {
                "" => self.stroke(self.left_of(row, column), ["┊", "│", "┃"], 1),
                sign => self.paint("1;35", sign),
            };
            text.extend(self.cell_at(row, column).map(|cell| self.cell(cell)));
        }
        text
    }

    /// The sign between a cell and the one after it or below it; empty if there is none.
    fn sign(&self, first: [usize; 2], second: [usize; 2]) -> &'static str {
        let cells = self.cell_at(first[0], first[1]).zip(self.cell_at(second[0], second[1]));
        let Some(mark) = cells.and_then(|(one, other)| self.shown.between(one, other)) else {
            return "";
        };
        let symbols = match (mark.relation, first[0] == second[0]) {
            (Relation::Equal, _) => ["=", "="],
            (Relation::Less, true) => ["<", ">"],
            (Relation::AtMost, true) => ["≤", "≥"],
            (Relation::Less, false) => ["∧", "∨"],
            (Relation::AtMost, false) => ["∧=", "∨="],
        };
        symbols[usize::from(mark.cells[0] > mark.cells[1])]
    }

    fn cell(&self, cell: Cell) -> String {
        let (style, text) = match self.figure.content(cell) {
            Content::Blank => ("2", "·".to_owned()),
            Content::Given(digit) => ("1", digit.to_string()),
            Content::Digit(digit) => ("0", digit.to_string()),
            Content::Either(one, other) => ("0", format!("{one}/{other}")),
            // A lone candidate would pass for a digit, and more than three do not fit.
            Content::Notes(all, _) if (2..=3).contains(&all.len()) => {
                ("2", all.iter().map(|digit| digit.to_string()).collect())
            }
            Content::Notes(..) => ("2", "·".to_owned()),
        };
        if self.figure.marked.contains(cell) {
            self.paint("30;43", &format!("[{text:^3}]"))
        } else if let Some([left, right]) = self.house_marks(cell) {
            let [left, right] = [left, right].map(|mark| self.paint("35", &mark.to_string()));
            format!("{left}{}{right}", self.paint(style, &format!("{text:^3}")))
        } else {
            self.paint(style, &format!("{text:^WIDTH$}"))
        }
    }

    /// What shows the further houses of `cell`, at its left and its right.
    fn house_marks(&self, cell: Cell) -> Option<[char; 2]> {
        let diagonals = self.variant.houses_of(cell).filter(|it| it.kind() == HouseKind::Diagonal);
        let slants = diagonals.fold(0, |slants, house| slants | 1 << house.number());
        let slant = [None, Some('╲'), Some('╱'), Some('╳')][slants];
        let shade = houses::shaded(self.variant).contains(cell).then_some('░');
        let capitals = houses::capitals_in(self.variant, cell);
        let mut marks = slant.into_iter().chain(shade).chain(capitals.chars());
        Some([marks.next()?, marks.next().or(shade).unwrap_or(' ')])
    }

    fn label(&self, cell: Cell) -> &str {
        match self.pieces.iter().find(|piece| piece.cells.first() == Some(cell)) {
            Some(piece) if piece.label.is_empty() => "?",
            Some(piece) => &piece.label,
            None => "",
        }
    }

    fn stroke(&self, line: Line, [dotted, light, heavy]: [&str; 3], length: usize) -> String {
        match line {
            Line::None => " ".repeat(length),
            Line::Dotted => self.paint("2", &dotted.repeat(length)),
            Line::Light => light.repeat(length),
            Line::Heavy => heavy.repeat(length),
        }
    }

    /// The character at the top left of a cell, which may be just off the grid.
    fn junction(&self, row: usize, column: usize) -> char {
        let arms = [
            self.left_of(row.wrapping_sub(1), column),
            self.above(row, column),
            self.left_of(row, column),
            self.above(row, column.wrapping_sub(1)),
        ];
        let place = arms.iter().fold(0, |place, arm| match arm {
            Line::None | Line::Dotted => 3 * place,
            Line::Light => 3 * place + 1,
            Line::Heavy => 3 * place + 2,
        });
        match (place, arms) {
            (0, [_, Line::Dotted, ..]) => '┈',
            (0, [Line::Dotted, ..]) => '┊',
            _ => JUNCTIONS.chars().nth(place).unwrap_or(' '),
        }
    }

    fn above(&self, row: usize, column: usize) -> Line {
        self.between(self.cell_at(row.wrapping_sub(1), column), self.cell_at(row, column))
    }

    fn left_of(&self, row: usize, column: usize) -> Line {
        self.between(self.cell_at(row, column.wrapping_sub(1)), self.cell_at(row, column))
    }

    fn between(&self, one: Option<Cell>, other: Option<Cell>) -> Line {
        let (one, other) = match (one, other) {
            (Some(one), Some(other)) => (one, other),
            (None, None) => return Line::None,
            _ => return Line::Heavy,
        };
        let piece = |cell| self.pieces.iter().position(|piece| piece.cells.contains(cell));
        match (
            piece(one) != piece(other),
            self.variant.block_of(one) != self.variant.block_of(other),
        ) {
            (true, true) => Line::Heavy,
            (true, false) => Line::Light,
            (false, true) if self.pieces.is_empty() => Line::Heavy,
            (false, true) => Line::Dotted,
            (false, false) => Line::None,
        }
    }

    fn paint(&self, style: &str, text: &str) -> String {
        if self.colour && !text.is_empty() {
            format!("\x1b[{style}m{text}\x1b[0m")
        } else {
            text.to_owned()
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::render::Figure;
    use crate::testing::{cells, puzzle};

    #[test]
    fn cages_sums_givens_and_marks_show() {
        let puzzle = puzzle("7", "13:r1c1 r1c2;?:r1c3 r1c4");
        let text = Figure::new(&puzzle).with_marked(cells("r1c2")).to_terminal(false);
        let top: Vec<String> = text.lines().map(|line| line.chars().take(28).collect()).collect();
        assert_eq!(
            top[..4],
            [
                "     1     2     3     4    ",
                "  ┏13━━━━━━━━━┯?━━━━━━━━━━┯━",
                "1 ┃  7   [ · ]│  ·  ┊  ·  │ ",
                "  ┠───────────┴───────────┘ ",
            ]
        );
        assert!(text.lines().skip(1).all(|line| line.chars().count() == 57));
    }
}
