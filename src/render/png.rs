//! A scene as a PNG file.

use tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, Rect, Stroke, StrokeDash, Transform};

use super::PRODUCER;
use super::font::{self, EM};
use super::scene::{Colour, Lines, Scene, Shape, Text};

/// Pixels for each unit of the scene, unless a side would pass [`LONGEST_SIDE`].
const SCALE: f32 = 1.5;
const LONGEST_SIDE: f32 = 6000.0;

pub(super) fn draw(scene: &Scene) -> Vec<u8> {
    let scale = SCALE.min(LONGEST_SIDE / scene.width.max(scene.height));
    let [width, height] = [scene.width, scene.height].map(|side| (side * scale).ceil() as u32);
    let mut pixmap = Pixmap::new(width, height).expect("a scene has a size, and it is capped");
    pixmap.fill(Color::WHITE);
    for group in &scene.groups {
        let place = Transform::from_scale(scale, scale)
            .pre_translate(group.origin[0], group.origin[1])
            .pre_scale(group.scale, group.scale);
        for shape in &group.shapes {
            match shape {
                Shape::Square { corner: [x, y], size, colour } => {
                    if let Some(square) = Rect::from_xywh(*x, *y, *size, *size) {
                        pixmap.fill_rect(square, &paint(*colour), place, None);
                    }
                }
                Shape::Lines(shape) => lines(&mut pixmap, shape, place),
                Shape::Text(shape) => text(&mut pixmap, shape, place),
            }
        }
    }
    encoded(&pixmap).expect("encoding into memory cannot fail")
}

/// The pixels are all opaque, so they need no conversion.
fn encoded(pixmap: &Pixmap) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_chunk(png::chunk::tEXt, format!("Software\0{PRODUCER}").as_bytes())?;
    writer.write_image_data(pixmap.data())?;
    writer.finish()?;
    Ok(file)
}

fn lines(pixmap: &mut Pixmap, lines: &Lines, place: Transform) {
    let mut builder = PathBuilder::new();
    for (i, &[x, y]) in lines.paths.iter().flat_map(|path| path.iter().enumerate()) {
        if i == 0 { builder.move_to(x, y) } else { builder.line_to(x, y) }
    }
    let dash = lines.dash.and_then(|dash| StrokeDash::new(vec![dash; 2], dash / 2.0));
    let stroke = Stroke { width: lines.width, dash, ..Stroke::default() };
    if let Some(path) = builder.finish() {
        pixmap.stroke_path(&path, &paint(lines.colour), &stroke, place, None);
    }
}

fn text(pixmap: &mut Pixmap, text: &Text, place: Transform) {
    let ([x, y], glyphs) = font::set(text);
    let mut place = place.pre_translate(x, y).pre_scale(text.size / EM, -text.size / EM);
    for glyph in glyphs {
        let mut pen = Pen(PathBuilder::new());
        glyph.trace(&mut pen);
        if let Some(path) = pen.0.finish() {
            pixmap.fill_path(&path, &paint(text.colour), FillRule::Winding, place, None);
        }
        place = place.pre_translate(glyph.advance(), 0.0);
    }
}

fn paint([red, green, blue]: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

struct Pen(PathBuilder);

impl ttf_parser::OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

#[cfg(test)]
mod tests {
    use tiny_skia::Pixmap;

    use crate::render::Figure;
    use crate::testing::{cells, puzzle};

    #[test]
    fn marks_and_digits_are_painted_in_their_cells() {
        let png = Figure::new(&puzzle("..1", "")).with_marked(cells("r1c1")).to_png();
        let picture = Pixmap::decode_png(&png).unwrap();
        let blue_in = |column: u32| picture.pixel(81 + 108 * column, 81).unwrap().blue();
        assert_eq!((picture.width(), picture.height()), (1026, 1026));
        assert_eq!([0, 1, 2].map(blue_in), [0x8a, 0xff, 0x11]);
    }
}
