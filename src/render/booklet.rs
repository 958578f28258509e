//! A PDF booklet: puzzles in front, answers at the back.

use std::ops::Range;

use super::book::{Rules, Section, wrapped};
use super::layout::{self, GREY, GRID, INK, NOTE_ROOM, TITLE_ROOM};
use super::scene::{Group, Scene, Shape, Text};
use super::{Figure, heading, pdf};

// In points.
const MARGIN: f32 = 42.0;
const HEADING_ROOM: f32 = 26.0;
const GAP: f32 = 20.0;
/// The room for the line under a puzzle that gives the page of its answer.
const POINTER_ROOM: f32 = 16.0;

/// The fewest answers on a full page.
const ANSWERS_PER_PAGE: usize = 6;

/// A size of paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 148 by 210 mm.
    A5,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    pub(crate) fn points(self) -> [f32; 2] {
        match self {
            Self::A4 => [595.28, 841.89],
            Self::A5 => [419.53, 595.28],
            Self::Letter => [612.0, 792.0],
        }
    }
}

/// How puzzles are laid out in a PDF file. The default is four to a page of A4.
#[derive(Clone, Debug)]
pub struct Booklet {
    title: String,
    /// The width and height of a page, in points.
    pub(crate) size: [f32; 2],
    per_page: usize,
    /// The margin at the spine beyond that at the edge.
    pub(crate) gutter: f32,
    /// Whether it is to be printed and bound.
    pub(crate) is_book: bool,
    /// If there are any, it also has a title page and a page of rules.
    pub(crate) sections: Vec<Section>,
}

/// Some puzzles or answers, in the first of so many `slots`.
struct Page {
    is_answers: bool,
    figures: Range<usize>,
    heading: String,
    slots: usize,
}

impl Default for Booklet {
    fn default() -> Self {
        let (title, size) = (String::new(), Paper::default().points());
        Self { title, size, per_page: 4, gutter: 0.0, is_book: false, sections: Vec::new() }
    }
}

impl Booklet {
    /// Puts a heading on each page.
    #[must_use]
    pub fn with_title(self, title: &str) -> Self {
        Self { title: heading(title), ..self }
    }

    /// Sets the size of the pages.
    #[must_use]
    pub fn with_paper(self, paper: Paper) -> Self {
        Self { size: paper.points(), ..self }
    }

    /// Sets how many puzzles share a page; the number is brought within 1 to 12.
    #[must_use]
    pub fn with_per_page(self, per_page: usize) -> Self {
        Self { per_page: per_page.clamp(1, 12), ..self }
    }

    /// A PDF file of `puzzles`, with `answers`, if there are any, from a new page at the back.
    pub fn to_pdf(&self, puzzles: &[Figure], answers: &[Figure]) -> Vec<u8> {
        let figure =
            |is_answer, index: usize| if is_answer { answers } else { puzzles }[index].clone();
        self.draw([puzzles.len(), answers.len()], &figure)
    }

    /// As [`Booklet::to_pdf`], given how many puzzles and answers there are. `figure` hears whether
    /// an answer is wanted, and which, so that only one page's figures are in memory at a time.
    pub(crate) fn draw(
        &self,
        counts: [usize; 2],
        figure: &dyn Fn(bool, usize) -> Figure,
    ) -> Vec<u8> {
        let (pages, front) = (self.pages(counts), if self.sections.is_empty() { 0 } else { 2 });
        let answer_page = |index: usize| {
            front + 1 + pages.partition_point(|page| !page.is_answers || page.figures.end <= index)
        };
        let points = self.is_book && counts[1] > 0;
        let body = pages.iter().zip(front + 1..).map(|(page, number)| {
            let figures = page.figures.clone().map(|index| match figure(page.is_answers, index) {
                answer if page.is_answers && self.is_book => answer.into_answer(),
                figure => figure,
            });
            let (figures, points) = (Vec::from_iter(figures), points && !page.is_answers);
            let below = if points { POINTER_ROOM } else { 0.0 };
            let mut groups = self.place(&figures, page.slots, number, below);
            for (at, group) in groups.iter_mut().enumerate().filter(|_| points) {
                let has_notes = !figures[at].notes().is_empty();
                group.add_answer_page(answer_page(page.figures.start + at), has_notes);
            }
            groups.push(self.margins(&page.heading, number, front + pages.len() > 1));
            self.scene(&page.heading, groups)
        });
        let front_pages = (front > 0).then(|| {
            let mut rules = Rules::default();
            (0..counts[0]).for_each(|index| rules.add(&figure(false, index)));
            [self.title_page(counts[0]), self.rules_page(&rules, &pages)]
        });
        // A leaf has two sides.
        let blank = (front > 0 && pages.len() % 2 == 1).then(|| self.scene("", Vec::new()));
        pdf::draw(self.name(), front_pages.into_iter().flatten().chain(body).chain(blank))
    }

    fn name(&self) -> &str {
        if self.title.is_empty() { "Sudoku" } else { &self.title }
    }

    fn pages(&self, [puzzles, answers]: [usize; 2]) -> Vec<Page> {
        let answers_heading = match self.title.as_str() {
            title if title.is_empty() || !self.sections.is_empty() => "Answers".to_owned(),
            title => format!("Answers: {title}"),
        };
        let (mut parts, mut start) = (Vec::new(), 0);
        for Section { name, count } in &self.sections {
            parts.push((false, start..start + count, heading(name), self.per_page));
            start += count;
        }
        parts.push((false, start..puzzles, self.title.clone(), self.per_page));
        parts.push((true, 0..answers, answers_heading, self.per_page.max(ANSWERS_PER_PAGE)));
        let mut pages = Vec::new();
        for (is_answers, all, heading, per_page) in parts {
            // A booklet too short to fill a page is drawn larger.
            let slots = per_page.min(if is_answers { answers } else { puzzles }).max(1);
            pages.extend(all.clone().step_by(slots).map(|first| {
                let figures = first..all.end.min(first + slots);
                Page { is_answers, figures, heading: heading.clone(), slots }
            }));
        }
        if pages.is_empty() {
            pages.push(Page {
                is_answers: false,
                figures: 0..0,
                heading: self.title.clone(),
                slots: 1,
            });
        }
        pages
    }

    fn scene(&self, description: &str, mut groups: Vec<Group>) -> Scene {
        groups.iter_mut().filter(|_| self.is_book).for_each(Group::make_printable);
        Scene { width: self.size[0], height: self.size[1], description: description.into(), groups }
    }

    /// The left edge and the width of what is between the margins. Odd pages are right-hand ones.
    fn column(&self, number: usize) -> (f32, f32) {
        (MARGIN + self.gutter * (number % 2) as f32, self.size[0] - 2.0 * MARGIN - self.gutter)
    }

    fn title_page(&self, puzzles: usize) -> Scene {
        let ((left, width), mut y, mut texts) = (self.column(1), self.size[1] * 0.3, Vec::new());
        let size = (width / 11.0).min(300.0 / (self.name().chars().count() as f32).sqrt());
        for line in wrapped(self.name(), size * 1.3, width) {
            texts.push(Text::new(line, [left + width / 2.0, y], size, INK).bold().fitted(width));
            y += 1.3 * size;
        }
        let count = crate::text::counted(puzzles as u64, "puzzle");
        texts.push(Text::new(count, [left + width / 2.0, y + 12.0], 14.0, INK));
        self.scene(self.name(), vec![group(texts.into_iter().map(Text::centred))])
    }

    /// The rules and, as far as there is room, the contents.
    fn rules_page(&self, rules: &Rules, pages: &[Page]) -> Scene {
        let (left, width) = self.column(2);
        let (size, mut y, mut texts) = ((width / 28.0).min(12.0), MARGIN + 50.0, Vec::new());
        for paragraph in rules.paragraphs() {
            for line in wrapped(&paragraph, size, width) {
                texts.push(Text::new(line, [left, y], size, INK));
                y += 1.45 * size;
            }
            y += 0.7 * size;
        }
        y += 2.5 * size;
        texts.push(Text::new("Contents", [left + width / 2.0, y], 15.0, INK).bold().centred());
        let starts =
            (0..pages.len()).filter(|&at| at == 0 || pages[at].heading != pages[at - 1].heading);
        let places = (0..).map(|row| y + size * (3.0 + 1.7 * row as f32));
        for (at, y) in starts.zip(places.take_while(|&y| y < self.size[1] - MARGIN)) {
            texts.push(
                Text::new(&pages[at].heading, [left + width * 0.2, y], size, INK)
                    .fitted(width / 2.0),
            );
            texts.push(Text::new(at + 3, [left + width * 0.77, y], size, INK).centred());
        }
        self.scene("How to play", vec![group(texts), self.margins("How to play", 2, true)])
    }

    /// `figures` in the first of `slots` places, in as many columns as makes them largest, with
    /// room `below` each.
    fn place(&self, figures: &[Figure], slots: usize, number: usize, below: f32) -> Vec<Group> {
        const TALL: f32 = TITLE_ROOM + GRID + NOTE_ROOM;
        let ((edge, width), height) = (self.column(number), self.size[1]);
        let arrangements = (1..=slots).map(|columns| {
            let across = (width + GAP) / columns as f32;
            let down = (height - 2.0 * MARGIN - HEADING_ROOM) / slots.div_ceil(columns) as f32;
            (((across - GAP) / GRID).min((down - below) / TALL), columns, across, down)
        });
        let Some((scale, columns, across, down)) = arrangements.max_by(|a, b| a.0.total_cmp(&b.0))
        else {
            return Vec::new();
        };
        let left = edge + (across - GAP - GRID * scale) / 2.0;
        let top = MARGIN + HEADING_ROOM + (down - below - TALL * scale) / 4.0 + TITLE_ROOM * scale;
        let groups = figures.iter().enumerate().map(|(i, figure)| Group {
            origin: [left + (i % columns) as f32 * across, top + (i / columns) as f32 * down],
            scale,
            shapes: layout::shapes(figure),
        });
        groups.collect()
    }

    fn margins(&self, heading: &str, number: usize, shows_number: bool) -> Group {
        let (left, width) = self.column(number);
        let (middle, foot) =
            (left + width / 2.0, self.size[1] - if self.is_book { 30.0 } else { 26.0 });
        let heading = Text::new(heading, [middle, MARGIN + 8.0], 15.0, INK).bold().fitted(width);
        let number = shows_number.then(|| Text::new(number, [middle, foot], 9.0, GREY));
        group([heading].into_iter().chain(number).map(Text::centred))
    }
}

fn group(texts: impl IntoIterator<Item = Text>) -> Group {
    Group { origin: [0.0; 2], scale: 1.0, shapes: texts.into_iter().map(Shape::Text).collect() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::puzzle;

    #[test]
    fn answers_start_a_new_page_at_six_to_the_page() {
        let figures = vec![Figure::new(&puzzle("1", "3:r1c1 r1c2")); 9];
        let pages = |puzzles: &[Figure], answers: &[Figure]| {
            let pdf = Booklet::default().to_pdf(puzzles, answers);
            String::from_utf8_lossy(&pdf).matches("/MediaBox").count()
        };
        assert_eq!([pages(&[], &[]), pages(&figures, &[]), pages(&figures, &figures)], [1, 3, 5]);
    }

    #[test]
    fn every_figure_stays_inside_the_margins() {
        for paper in [Paper::A4, Paper::A5, Paper::Letter] {
            for slots in 1..=12 {
                let figures = vec![Figure::new(&puzzle("", "")); slots];
                for group in Booklet::default().with_paper(paper).place(&figures, slots, 1, 0.0) {
                    for (start, side) in group.origin.into_iter().zip(paper.points()) {
                        assert!(start > MARGIN - 0.1);
                        assert!(start + GRID * group.scale < side - MARGIN + 0.1);
                    }
                }
            }
        }
    }
}
