//! Scenes as the pages of a PDF file.
//!
//! The glyphs that were used go in as Type 3 fonts: the file is small, needs no font from its
//! reader, and its text can be searched.

use std::collections::HashMap;
use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::{SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::font::{self, EM, Glyph};
use super::scene::{Colour, Lines, Point, Scene, Shape, Text};

/// The most glyphs in one Type 3 font.
const FONT_SIZE: usize = 256;

/// A box round every glyph.
const GLYPH_BOX: Rect = Rect { x1: -1.1 * EM, y1: -0.5 * EM, x2: 2.0 * EM, y2: 1.3 * EM };

pub(super) fn draw(title: &str, pages: impl Iterator<Item = Scene>) -> Vec<u8> {
    let mut file =
        File { pdf: Pdf::new(), next_id: Ref::new(1), glyphs: Vec::new(), codes: HashMap::new() };
    let [catalog, info, tree] = [(); 3].map(|()| file.next_id.bump());
    let pages: Vec<Ref> = pages.map(|scene| file.page(&scene, tree)).collect();
    let glyphs = std::mem::take(&mut file.glyphs);
    let fonts: Vec<Ref> = glyphs.chunks(FONT_SIZE).map(|glyphs| file.font(glyphs)).collect();

    let mut pdf = file.pdf;
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(info).title(TextStr(title)).producer(TextStr(super::PRODUCER));
    let names = numbered("F", fonts.len());
    pdf.pages(tree)
        .count(pages.len() as i32)
        .kids(pages)
        .resources()
        .fonts()
        .pairs(names.iter().map(|name| Name(name.as_bytes())).zip(fonts));
    pdf.finish()
}

struct File {
    pdf: Pdf,
    next_id: Ref,
    /// The glyphs used so far, and the place of each among them.
    glyphs: Vec<Glyph>,
    codes: HashMap<Glyph, usize>,
}

impl File {
    fn page(&mut self, scene: &Scene, tree: Ref) -> Ref {
        let mut content = Content::new();
        for group in &scene.groups {
            let ([x, y], scale) = (group.origin, group.scale);
            content.save_state().transform([scale, 0.0, 0.0, -scale, x, scene.height - y]);
            for shape in &group.shapes {
                match shape {
                    Shape::Square { corner: [x, y], size, colour } => {
                        fill_with(&mut content, *colour);
                        content.rect(*x, *y, *size, *size).fill_nonzero();
                    }
                    Shape::Lines(shape) => lines(&mut content, shape),
                    Shape::Text(shape) => self.text(&mut content, shape),
                }
            }
            content.restore_state();
        }
        let (contents, id) = (self.stream(&content.finish()), self.next_id.bump());
        let paper = Rect::new(0.0, 0.0, scene.width, scene.height);
        self.pdf.page(id).parent(tree).media_box(paper).contents(contents);
        id
    }

    fn text(&mut self, content: &mut Content, text: &Text) {
        let ([x, y], glyphs) = font::set(text);
        let codes: Vec<usize> = glyphs.into_iter().map(|glyph| self.code(glyph)).collect();
        fill_with(content, text.colour);
        content.begin_text().set_text_matrix([1.0, 0.0, 0.0, -1.0, x, y]);
        for run in codes.chunk_by(|a, b| a / FONT_SIZE == b / FONT_SIZE) {
            let bytes: Vec<u8> = run.iter().map(|code| (code % FONT_SIZE) as u8).collect();
            content.set_font(Name(format!("F{}", run[0] / FONT_SIZE).as_bytes()), text.size);
            content.show(Str(&bytes));
        }
        content.end_text();
    }

    fn code(&mut self, glyph: Glyph) -> usize {
        *self.codes.entry(glyph).or_insert_with(|| {
            self.glyphs.push(glyph);
            self.glyphs.len() - 1
        })
    }

    fn font(&mut self, glyphs: &[Glyph]) -> Ref {
        let system = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"UCS"), supplement: 0 };
        let mut characters = UnicodeCmap::<u8>::new(Name(b"Characters"), system);
        let mut outlines = Vec::new();
        for (code, glyph) in (0..=u8::MAX).zip(glyphs) {
            characters.pair(code, glyph.character);
            outlines.push(self.stream(&outline(*glyph).finish()));
        }
        let (characters, id) = (self.stream(&characters.finish()), self.next_id.bump());
        let names = numbered("g", glyphs.len());
        let names = names.iter().map(|name| Name(name.as_bytes()));

        let mut font = self.pdf.type3_font(id);
        font.bbox(GLYPH_BOX).matrix([1.0 / EM, 0.0, 0.0, 1.0 / EM, 0.0, 0.0]);
        font.first_char(0).last_char((glyphs.len() - 1) as u8).to_unicode(characters);
        font.widths(glyphs.iter().map(|glyph| glyph.advance()));
        font.char_procs().pairs(names.clone().zip(outlines));
        font.encoding_custom().differences().consecutive(0, names);
        font.finish();
        id
    }

    fn stream(&mut self, bytes: &[u8]) -> Ref {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
        let packed = encoder.write_all(bytes).and_then(|()| encoder.finish());
        let id = self.next_id.bump();
        let packed = packed.expect("compressing into memory cannot fail");
        self.pdf.stream(id, &packed).filter(Filter::FlateDecode);
        id
    }
}

fn numbered(prefix: &str, count: usize) -> Vec<String> {
    (0..count).map(|number| format!("{prefix}{number}")).collect()
}

fn fractions(colour: Colour) -> [f32; 3] {
    colour.map(|part| f32::from(part) / 255.0)
}

/// A grey is stated as one, so that a press prints it with black ink alone.
fn fill_with(content: &mut Content, colour: Colour) {
    match fractions(colour) {
        [red, green, blue] if red == green && green == blue => content.set_fill_gray(red),
        [red, green, blue] => content.set_fill_rgb(red, green, blue),
    };
}

fn lines(content: &mut Content, lines: &Lines) {
    match fractions(lines.colour) {
        [red, green, blue] if red == green && green == blue => content.set_stroke_gray(red),
        [red, green, blue] => content.set_stroke_rgb(red, green, blue),
    };
    content.set_line_width(lines.width);
    content.set_dash_pattern(lines.dash, lines.dash.unwrap_or(0.0) / 2.0);
    for (i, &[x, y]) in lines.paths.iter().flat_map(|path| path.iter().enumerate()) {
        if i == 0 {
            content.move_to(x, y);
        } else {
            content.line_to(x, y);
        }
    }
    content.stroke();
}

fn outline(glyph: Glyph) -> Content {
    let Rect { x1, y1, x2, y2 } = GLYPH_BOX;
    let mut pen = Pen { content: Content::new(), at: None };
    pen.content.start_shape_glyph(glyph.advance(), x1, y1, x2, y2);
    glyph.trace(&mut pen);
    if pen.at.is_some() {
        pen.content.fill_nonzero();
    }
    pen.content
}

struct Pen {
    content: Content,
    at: Option<Point>,
}

impl ttf_parser::OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.content.move_to(x, y);
        self.at = Some([x, y]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.content.line_to(x, y);
        self.at = Some([x, y]);
    }

    /// PDF has only cubic curves; this one is the same curve.
    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let [x0, y0] = self.at.unwrap_or_default();
        let near = |end: f32, control: f32| ((end + 2.0 * control) / 3.0).round();
        self.curve_to(near(x0, x1), near(y0, y1), near(x, x1), near(y, y1), x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.content.cubic_to(x1, y1, x2, y2, x, y);
        self.at = Some([x, y]);
    }

    fn close(&mut self) {
        self.content.close_path();
    }
}
