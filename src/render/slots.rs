//! How figures share a page: their size, their places, and the lines of text around each.
//!
//! ```text
//!   Title           A figure's text is sized apart from its grid, so that it stays legible
//!   +-------+       under a small grid. Every slot has room for the longest notes of any.
//!   | grid  |
//!   +-------+
//!   Caption
//!   Notes
//!   Answer on page 9
//! ```

use std::collections::BTreeSet;

use super::scene::{Group, Point, Text};
use super::style::{GREY, GRID, INK, LEAST_TYPE};
use super::{Figure, font, layout};

/// Between neighbours, across and down, in points.
pub(super) const GAP: [f32; 2] = [20.0, 6.0];
/// The side of a grid with its outer walls.
const WALLED: f32 = GRID + 6.0;
// As multiples of the size of a note.
const TITLE: f32 = 1.4;
pub(super) const TITLE_ROOM: f32 = 2.4;
pub(super) const LINE: f32 = 1.4;
const DESCENT: f32 = 0.3;

/// What some figures ask of their slots.
pub(super) struct Needs {
    /// The smallest type in any grid, at a scale of 1.
    smallest_type: f32,
    notes: BTreeSet<Vec<String>>,
    has_captions: bool,
    /// The lines that each has besides, such as the one that gives the page of its answer.
    other_lines: usize,
}

impl Needs {
    pub(super) fn of(figures: impl Iterator<Item = Figure>, other_lines: usize) -> Self {
        let mut needs =
            Self { smallest_type: GRID, notes: BTreeSet::new(), has_captions: false, other_lines };
        for figure in figures {
            needs.smallest_type = needs.smallest_type.min(layout::smallest_type(&figure));
            needs.notes.insert(figure.notes());
            needs.has_captions |= !figure.caption.is_empty();
        }
        needs
    }

    /// The height of the text above and below a grid, with notes of `size` in lines of `width`.
    fn text_height(&self, size: f32, width: f32) -> f32 {
        let lines = self.notes.iter().map(|notes| note_lines(notes, size, width).len()).max();
        let lines = lines.unwrap_or(0) + usize::from(self.has_captions) + self.other_lines;
        size * (TITLE_ROOM + LINE * lines as f32 + DESCENT)
    }
}

pub(super) fn note_lines(notes: &[String], size: f32, width: f32) -> Vec<String> {
    notes.iter().flat_map(|note| font::wrapped(note, false, width / size)).collect()
}

/// Equal places for figures, in rows.
#[derive(Clone, Copy)]
pub(super) struct Slots {
    pub(super) count: usize,
    /// The size of the smallest type, in points, if that is under [`LEAST_TYPE`]; else at least that.
    pub(super) smallest_type: f32,
    pub(super) columns: usize,
    /// The width and height of one.
    pub(super) size: [f32; 2],
    pub(super) scale: f32,
    pub(super) note_size: f32,
    /// The height that a figure leaves free.
    spare: f32,
}

impl Slots {
    /// `count` slots in `room`, in as many columns as makes the grids largest.
    pub(super) fn new(count: usize, room: [f32; 2], needs: &Needs) -> Self {
        let arranged = (1..=count).map(|columns| Self::in_columns(count, columns, room, needs));
        arranged.max_by(|a, b| a.scale.total_cmp(&b.scale)).expect("there is at least one slot")
    }

    /// As many slots as are legible, up to `most`; one if none is.
    pub(super) fn legible(most: usize, room: [f32; 2], needs: &Needs) -> Self {
        let mut choices = (2..=most).rev().map(|count| Self::new(count, room, needs));
        choices.find(Self::is_legible).unwrap_or_else(|| Self::new(1, room, needs))
    }

    pub(super) fn is_legible(&self) -> bool {
        self.smallest_type >= LEAST_TYPE
    }

    fn in_columns(count: usize, columns: usize, room: [f32; 2], needs: &Needs) -> Self {
        let counts = [columns, count.div_ceil(columns)];
        let size = [0, 1].map(|at| ((room[at] + GAP[at]) / counts[at] as f32 - GAP[at]).max(1.0));
        let [width, height] = size;
        let mut note_size = (width.min(height) / 38.0).max(LEAST_TYPE);
        // Only a page with far too many figures has so little room.
        while needs.text_height(note_size, width) > 0.6 * height || 6.0 * note_size > width {
            note_size *= 0.9;
        }
        let free = height - needs.text_height(note_size, width);
        let scale = width.min(free) / WALLED;
        let smallest_type = note_size.min(needs.smallest_type * scale);
        Self { count, smallest_type, columns, size, scale, note_size, spare: free - WALLED * scale }
    }

    /// `figure` in slot `at` of the room that starts at `corner`: its grid, and its text.
    pub(super) fn place(
        &self,
        figure: &Figure,
        at: usize,
        corner: Point,
        answer_page: Option<usize>,
    ) -> [Group; 2] {
        let (&Self { size: [width, height], scale, note_size, .. }, side) =
            (self, GRID * self.scale);
        let left = corner[0] + (at % self.columns) as f32 * (width + GAP[0]);
        let top = corner[1] + (at / self.columns) as f32 * (height + GAP[1]) + self.spare / 4.0;
        let wall = (WALLED - GRID) / 2.0 * scale;
        let origin = [left + (width - side) / 2.0, top + TITLE_ROOM * note_size + wall];

        // A line starts with the grid, or further left if it would not end within the slot.
        let in_slot = |text: Text| {
            let mut text = font::fitted(text, width);
            text.at[0] = origin[0].min(left + width - font::width(&text));
            text
        };
        let above = [0.0, top + 1.1 * TITLE * note_size];
        let mut texts =
            vec![in_slot(Text::new(&figure.title, above, TITLE * note_size, INK).bold())];
        let mut y = origin[1] + side + wall + LINE * note_size;
        if !figure.caption.is_empty() {
            texts.push(in_slot(Text::new(&figure.caption, [0.0, y], note_size, INK)));
            y += LINE * note_size;
        }
        for line in note_lines(&figure.notes(), note_size, width) {
            texts.push(in_slot(Text::new(line, [0.0, y], note_size, GREY)));
            y += LINE * note_size;
        }
        texts.extend(answer_page.map(|page| {
            let (words, at) = (format!("Answer on page {page}"), [left + width / 2.0, y]);
            font::fitted(Text::new(words, at, note_size.min(8.0), GREY), width).centred()
        }));
        [self.grid(figure, origin), Group::of_texts(texts)]
    }

    /// The grid of `figure` alone, with its top left corner at `origin`.
    pub(super) fn grid(&self, figure: &Figure, origin: Point) -> Group {
        // The hundredth keeps a reader's rounding from making 7 pt into 6.999.
        let shapes = layout::grid(figure, (LEAST_TYPE + 0.01) / self.scale);
        Group { origin, scale: self.scale, shapes }
    }
}
