//! The glyphs of DejaVu Sans, so that a PNG or PDF looks the same on every machine.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::scene::{Point, Text};

/// The units of a glyph's outline in one em.
pub(super) const EM: f32 = 2048.0;

static FACES: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()]
        .map(|font| Face::parse(font, 0).expect("the built-in font is well formed"))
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
