//! A PDF booklet: puzzles in front, answers at the back.

use super::layout::{self, GREY, GRID, INK, NOTE_ROOM, TITLE_ROOM};
use super::scene::{Group, Scene, Shape, Text};
use super::{Figure, heading, pdf};

// In points.
const MARGIN: f32 = 42.0;
const HEADING_ROOM: f32 = 26.0;
const GAP: f32 = 20.0;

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
    fn points(self) -> [f32; 2] {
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
    paper: Paper,
    per_page: usize,
}

impl Default for Booklet {
    fn default() -> Self {
        Self { title: String::new(), paper: Paper::default(), per_page: 4 }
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
        Self { paper, ..self }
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
        let answers_heading = match self.title.as_str() {
            "" => "Answers".to_owned(),
            title => format!("Answers: {title}"),
        };
        let sections = [
            (false, self.title.as_str(), self.per_page),
            (true, answers_heading.as_str(), self.per_page.max(ANSWERS_PER_PAGE)),
        ];
        let mut pages = Vec::new();
        for ((is_answer, heading, per_page), count) in sections.into_iter().zip(counts) {
            // A section too short to fill a page is drawn larger.
            let slots = per_page.min(count).max(1);
            let page = |first: usize| (is_answer, first..count.min(first + slots), heading, slots);
            pages.extend((0..count).step_by(slots).map(page));
        }
        if pages.is_empty() {
            pages.push((false, 0..0, &self.title, 1));
        }
        let numbered = pages.len() > 1;
        let scenes =
            pages.into_iter().zip(1..).map(|((is_answer, range, heading, slots), number)| {
                let figures: Vec<Figure> = range.map(|index| figure(is_answer, index)).collect();
                let mut groups = self.place(&figures, slots);
                groups.push(self.margins(heading, numbered.then_some(number)));
                let [width, height] = self.paper.points();
                Scene { width, height, description: heading.to_owned(), groups }
            });
        pdf::draw(if self.title.is_empty() { "Sudoku" } else { &self.title }, scenes)
    }

    /// `figures` in the first of `slots` places, in as many columns as makes them largest.
    fn place(&self, figures: &[Figure], slots: usize) -> Vec<Group> {
        const TALL: f32 = TITLE_ROOM + GRID + NOTE_ROOM;
        let [width, height] = self.paper.points();
        let arrangements = (1..=slots).map(|columns| {
            let across = (width - 2.0 * MARGIN + GAP) / columns as f32;
            let down = (height - 2.0 * MARGIN - HEADING_ROOM) / slots.div_ceil(columns) as f32;
            (((across - GAP) / GRID).min(down / TALL), columns, across, down)
        });
        let Some((scale, columns, across, down)) = arrangements.max_by(|a, b| a.0.total_cmp(&b.0))
        else {
            return Vec::new();
        };
        let left = MARGIN + (across - GAP - GRID * scale) / 2.0;
        let top = MARGIN + HEADING_ROOM + (down - TALL * scale) / 4.0 + TITLE_ROOM * scale;
        let groups = figures.iter().enumerate().map(|(i, figure)| Group {
            origin: [left + (i % columns) as f32 * across, top + (i / columns) as f32 * down],
            scale,
            shapes: layout::shapes(figure),
        });
        groups.collect()
    }

    fn margins(&self, heading: &str, number: Option<usize>) -> Group {
        let [width, height] = self.paper.points();
        let heading = Text::new(heading, [width / 2.0, MARGIN + 8.0], 15.0, INK);
        let mut texts = vec![heading.bold().fitted(width - 2.0 * MARGIN)];
        texts.extend(number.map(|n| Text::new(n, [width / 2.0, height - 26.0], 9.0, GREY)));
        let shapes = texts.into_iter().map(|text| Shape::Text(text.centred())).collect();
        Group { origin: [0.0; 2], scale: 1.0, shapes }
    }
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
                for group in Booklet::default().with_paper(paper).place(&figures, slots) {
                    for (start, side) in group.origin.into_iter().zip(paper.points()) {
                        assert!(start > MARGIN - 0.1);
                        assert!(start + GRID * group.scale < side - MARGIN + 0.1);
                    }
                }
            }
        }
    }
}
