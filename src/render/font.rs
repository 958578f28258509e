//! The glyphs of DejaVu Sans, so that a PNG or PDF looks the same on every machine.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::scene::{Point, Text};

/// The units of a glyph's outline in one em.
pub(super) const EM: f32 = 2048.0;

/// As `build.rs` leaves them: with their outlines and widths, and little else.
static FONTS: [&[u8]; 2] = [
    include_bytes!(concat!(env!("OUT_DIR"), "/regular.ttf")),
    include_bytes!(concat!(env!("OUT_DIR"), "/bold.ttf")),
];

static FACES: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
    FONTS.map(|font| Face::parse(font, 0).expect("the built-in font is well formed"))
});

/// A character in one weight. One that the font lacks is drawn as an empty box.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Glyph {
    pub(super) character: char,
    bold: bool,
}

impl Glyph {
    pub(super) fn advance(self) -> f32 {
        f32::from(self.face().glyph_hor_advance(self.id()).unwrap_or(0))
    }

    /// Traces the outline, in which `y` grows upwards.
    pub(super) fn trace(self, pen: &mut dyn OutlineBuilder) {
        self.face().outline_glyph(self.id(), pen);
    }

    fn face(self) -> &'static Face<'static> {
        &FACES[usize::from(self.bold)]
    }

    fn id(self) -> GlyphId {
        self.face().glyph_index(self.character).unwrap_or_default()
    }
}

impl super::Figure {
    /// Whether the font has every character of the title, and none that is read from the right.
    pub(crate) fn has_drawable_title(&self) -> bool {
        self.title.chars().all(|character| {
            !matches!(character, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
                && Glyph { character, bold: true }.id() != GlyphId::default()
        })
    }
}

/// Where `text` starts, and its glyphs.
pub(super) fn set(text: &Text) -> (Point, Vec<Glyph>) {
    let glyphs = text.text.chars().map(|character| Glyph { character, bold: text.bold }).collect();
    let [x, y] = text.at;
    ([if text.centred { x - width(text) / 2.0 } else { x }, y], glyphs)
}

pub(super) fn width(text: &Text) -> f32 {
    ems(&text.text, text.bold) * text.size
}

fn ems(words: &str, bold: bool) -> f32 {
    words.chars().map(|character| Glyph { character, bold }.advance()).sum::<f32>() / EM
}

/// `text` made to fit in `width` points of a page, and kept legible.
#[cfg(feature = "pdf")]
pub(super) fn fitted(text: Text, width: f32) -> Text {
    let bold = text.bold;
    let em_width = |character| Glyph { character, bold }.advance() / EM;
    text.fitted_by(&em_width, width, super::style::LEAST_TYPE)
}

/// `words` in lines that are at most `width` ems long, unless one word is longer.
#[cfg(feature = "pdf")]
pub(super) fn wrapped(words: &str, bold: bool, width: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words.split(' ') {
        match lines.last_mut() {
            Some(line) if ems(&format!("{line} {word}"), bold) <= width => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Default, PartialEq, Debug)]
    struct Strokes(Vec<Vec<f32>>);

    impl OutlineBuilder for Strokes {
        fn move_to(&mut self, x: f32, y: f32) {
            self.0.push(vec![x, y]);
        }
        fn line_to(&mut self, x: f32, y: f32) {
            self.0.push(vec![x, y]);
        }
        fn quad_to(&mut self, a: f32, b: f32, x: f32, y: f32) {
            self.0.push(vec![a, b, x, y]);
        }
        fn curve_to(&mut self, a: f32, b: f32, c: f32, d: f32, x: f32, y: f32) {
            self.0.push(vec![a, b, c, d, x, y]);
        }
        fn close(&mut self) {
            self.0.push(Vec::new());
        }
    }

    #[test]
    fn every_character_is_as_in_the_whole_font() {
        for (bold, whole) in [(false, dejavu::sans::regular()), (true, dejavu::sans::bold())] {
            let whole = Face::parse(whole, 0).unwrap();
            for character in '\0'..'\u{20000}' {
                let glyph = Glyph { character, bold };
                let id = whole.glyph_index(character).unwrap_or_default();
                let (mut drawn, mut due) = (Strokes::default(), Strokes::default());
                glyph.trace(&mut drawn);
                whole.outline_glyph(id, &mut due);
                let advance = f32::from(whole.glyph_hor_advance(id).unwrap());
                assert_eq!((glyph.id(), glyph.advance(), drawn), (id, advance, due));
            }
        }
    }
}
