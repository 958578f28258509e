//! The houses of a variant: walls round boxes or regions, and marks for the rest.

use super::outline;
use super::scene::{Colour, Lines, Shape, Text};
use super::style::{CELL, GREY, INK, corner};
use crate::puzzle::{House, HouseKind};
use crate::support::text::or;
use crate::{Cell, CellSet, Variant};

/// The size of a capital, and the most that it grows to stay legible in a small grid.
pub(super) const CAPITAL: [f32; 2] = [13.0, 19.0];

/// In grey it is 12% black; a press may lose a shade under 10%.
const SHADE: Colour = [0xdd, 0xe0, 0xe6];
const DIAGONAL: Colour = [0xb4, 0xc4, 0xe4];

/// The cells of the windows, and of an extra house unless there are several to tell apart.
pub(super) fn shaded(variant: &Variant) -> CellSet {
    let has_capitals = needs_capitals(variant);
    let houses = variant.further_houses().iter().filter(|house| match house.kind() {
        HouseKind::Window => true,
        kind => kind == HouseKind::Extra && !has_capitals,
    });
    houses.fold(CellSet::NONE, |cells, house| cells | house.cells())
}

/// Whether shading alone would leave it unclear which cells make an extra house.
fn needs_capitals(variant: &Variant) -> bool {
    let is_shaded = |house: &&House| house.kind() != HouseKind::Diagonal;
    variant.further_houses().iter().filter(is_shaded).count() > 1
}

/// The capitals in `cell`: one for each extra house that needs it, and for a region in pieces.
pub(super) fn capitals_in(variant: &Variant, cell: Cell) -> String {
    let has_capitals = needs_capitals(variant);
    let marked = variant.each_house().filter(|house| match house.kind() {
        HouseKind::Region => !house.cells().is_connected(),
        kind => kind == HouseKind::Extra && has_capitals,
    });
    let lettered = marked.zip("ABCDEFGHJKLMNPQRSTUVWXYZÄÅÆÇÉÑÖØÜÞΓΔΘΛΞΠΣ".chars());
    lettered.filter(|(house, _)| house.cells().contains(cell)).map(|(_, letter)| letter).collect()
}

pub(super) fn has_capitals(variant: &Variant) -> bool {
    !variant.is_plain() && variant.cells().iter().any(|cell| !capitals_in(variant, cell).is_empty())
}

/// What the marks mean, if there are any.
pub(super) fn note(variant: &Variant) -> Option<String> {
    let has = |kind| variant.houses_of_kind(kind).next().is_some();
    let places = [
        (has(HouseKind::Diagonal), "on a marked diagonal"),
        (has(HouseKind::Window), "in a shaded window"),
        (!has(HouseKind::Window) && !shaded(variant).is_empty(), "in the shaded cells"),
        (has_capitals(variant), "with the same capital"),
    ];
    let places: Vec<&str> = places.into_iter().filter_map(|(is, at)| is.then_some(at)).collect();
    (!places.is_empty()).then(|| format!("No digit repeats {}.", or(places)))
}

pub(super) fn shading(variant: &Variant) -> Vec<Shape> {
    let square = |cell| Shape::Square { corner: corner(cell), size: CELL, colour: SHADE };
    shaded(variant).iter().map(square).collect()
}

pub(super) fn diagonals(variant: &Variant) -> Option<Shape> {
    let end = variant.size() as f32 * CELL;
    let line = |house: House| [[[0.0, 0.0], [end, end]], [[end, 0.0], [0.0, end]]][house.number()];
    let paths = Vec::from_iter(variant.houses_of_kind(HouseKind::Diagonal).map(|h| line(h).into()));
    (!paths.is_empty()).then_some(Shape::Lines(Lines {
        paths,
        width: 3.0,
        colour: DIAGONAL,
        dash: None,
    }))
}

/// The border of each box or region.
pub(super) fn walls(variant: &Variant, width: f32) -> Shape {
    let borders = variant.blocks().iter().flat_map(|it| outline::borders(it.cells(), CELL, 0.0));
    // Going over the first side again joins the first corner as the others are.
    let closed = borders.map(|corners| [&corners[..], &corners[..2]].concat());
    Shape::Lines(Lines { paths: closed.collect(), width, colour: INK, dash: None })
}

/// The capitals, at the foot of their cells.
pub(super) fn capitals(variant: &Variant, size: f32) -> Vec<Text> {
    let cells = if variant.is_plain() { CellSet::NONE } else { variant.cells() };
    let text = |cell| {
        let (letters, [x, y]) = (capitals_in(variant, cell), corner(cell));
        (!letters.is_empty()).then(|| Text::new(letters, [x + 9.0, y + 63.0], size, GREY).bold())
    };
    cells.iter().filter_map(text).collect()
}

#[cfg(test)]
mod tests {
    use crate::render::Figure;
    use crate::testing::{puzzle, variants};

    #[test]
    fn no_two_variants_are_drawn_alike() {
        let extra = ["4x4;house:r1c1 r2c3 r3c2 r4c4", "4x4;house:r1c1 r2c2 r3c3 r4c4", ""];
        let rules = variants().into_iter().map(|it| it.to_string()).chain(extra.map(String::from));
        let figures: Vec<Figure> = rules.map(|rules| Figure::new(&puzzle("", &rules))).collect();
        for draw in [Figure::to_svg, |figure: &Figure| figure.to_terminal(false)] {
            let drawings: std::collections::HashSet<String> = figures.iter().map(draw).collect();
            assert_eq!(drawings.len(), figures.len());
        }
    }

    #[test]
    fn a_small_grid_shows_its_boxes_and_diagonals_in_a_terminal() {
        let text = Figure::new(&puzzle(".2", "4x4;diagonals")).to_terminal(false);
        let lines: Vec<&str> = text.lines().collect();
        assert_eq!(lines[2], "1 ┃╲ ·     2  ┃  ·   ╱ ·  ┃");
        assert_eq!(lines[10..], ["No digit repeats on a marked diagonal."]);
    }
}
