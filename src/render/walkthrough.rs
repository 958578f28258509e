//! The steps of a walkthrough on pages of one size.
//!
//! A step's words may be a line or fifty, so the steps run down the columns of a page as text does.
//! Words that are too many for one column go on in the next.

use super::booklet::{MARGIN, NUMBER_ROOM};
use super::scene::{Colour, Group, Text};
use super::slots::{GAP, LINE, Needs, Slots, TITLE_ROOM, note_lines};
use super::style::{GREY, GRID, INK};
use super::{Booklet, Figure, SmallPaper, font, layout, pdf};

/// The lines of words that most steps keep within. A grid is sized to leave room for so many.
const USUAL_LINES: usize = 6;

impl Booklet {
    /// A PDF file of `steps`, each with its words below it.
    pub(crate) fn walkthrough(
        &self,
        steps: &[Figure],
        warn: &dyn Fn(String),
    ) -> Result<Vec<u8>, SmallPaper> {
        let [width, height] = self.size;
        let room = [width - 2.0 * MARGIN, height - 2.0 * MARGIN - NUMBER_ROOM];
        let slots = self.slots(steps.len(), room, &Needs::of(steps.iter().cloned(), USUAL_LINES));
        self.check_type(slots.smallest_type, warn)?;

        let mut flow = Flow::new(slots, room[1]);
        for (step, number) in steps.iter().zip(1..) {
            let title = if steps.len() > 1 { format!("Step {number}") } else { String::new() };
            flow.add(step, &title);
        }
        let has_numbers = flow.pages.len() > 1;
        let pages = flow.pages.into_iter().zip(1..).map(|(mut groups, number): (_, usize)| {
            if has_numbers {
                let number = Text::new(number, [width / 2.0, height - MARGIN], 9.0, GREY);
                groups.push(Group::of_texts([number.centred()]));
            }
            self.scene("Hints", groups)
        });
        Ok(pdf::draw("Hints", pages))
    }
}

/// Pages that are being filled.
struct Flow {
    slots: Slots,
    /// The height of a column.
    height: f32,
    pages: Vec<Vec<Group>>,
    column: usize,
    /// The height that is used in that column, and the steps that start in it.
    used: f32,
    steps: usize,
    steps_on_page: usize,
}

impl Flow {
    fn new(slots: Slots, height: f32) -> Self {
        let pages = vec![Vec::new()];
        Self { slots, height, pages, column: 0, used: 0.0, steps: 0, steps_on_page: 0 }
    }

    fn add(&mut self, step: &Figure, title: &str) {
        let Slots { count, columns, scale, note_size: size, .. } = self.slots;
        let (lines, side, above) = (self.lines(step), GRID * scale, TITLE_ROOM * size + size);
        let height = above + side + LINE * size * (lines.len() as f32 + 0.3);
        while self.steps_on_page == count
            || self.steps == count.div_ceil(columns)
            || self.used > 0.0 && self.used + height > self.height
        {
            self.next_column();
        }
        let (left, top) = (self.left(), MARGIN + self.used);
        let mut texts = layout::line_numbers(step, [left, top + above], side, size);
        texts.push(Text::new(title, [left, top + 1.7 * size], 1.4 * size, INK).bold());
        self.put(self.slots.grid(step, [left, top + above]));
        self.put(Group::of_texts(texts));
        self.used += above + side + 0.3 * size;
        (self.steps, self.steps_on_page) = (self.steps + 1, self.steps_on_page + 1);

        for (line, colour) in lines {
            if self.used + LINE * size > self.height {
                self.next_column();
            }
            self.used += LINE * size;
            let text = Text::new(line, [self.left(), MARGIN + self.used], size, colour);
            self.put(Group::of_texts([text]));
        }
        self.used += GAP[1] + size;
    }

    /// The words of `step`, after the notes on its marks if it is the first.
    fn lines(&self, step: &Figure) -> Vec<(String, Colour)> {
        let Slots { size: [width, _], note_size: size, .. } = self.slots;
        let (width, is_first) = (width - self.indent(), self.pages[0].is_empty());
        let notes = if is_first { note_lines(&step.notes(), size, width) } else { Vec::new() };
        let words = step.words.lines().flat_map(|it| font::wrapped(it, false, width / size));
        notes.into_iter().map(|it| (it, GREY)).chain(words.map(|it| (it, INK))).collect()
    }

    /// How far into its column a grid starts, which centres it.
    fn indent(&self) -> f32 {
        (self.slots.size[0] - GRID * self.slots.scale) / 2.0
    }

    fn left(&self) -> f32 {
        MARGIN + self.column as f32 * (self.slots.size[0] + GAP[0]) + self.indent()
    }

    fn next_column(&mut self) {
        (self.column, self.used, self.steps) = ((self.column + 1) % self.slots.columns, 0.0, 0);
        if self.column == 0 {
            self.pages.push(Vec::new());
            self.steps_on_page = 0;
        }
    }

    fn put(&mut self, group: Group) {
        self.pages.last_mut().expect("there is a first page").push(group);
    }
}
