//! A PDF booklet: puzzles in front, answers at the back.

use std::ops::Range;

use super::book::{INNER_MARGINS, Rules, Section};
use super::figure::heading;
use super::scene::{Group, Scene, Text};
use super::slots::{Needs, Slots};
use super::style::{GREY, INK, LEAST_TYPE};
use super::{Figure, font, pdf};

// In points. Lulu wants nothing within 36 of the trimmed edge.
pub(super) const MARGIN: f32 = 42.0;
const HEADING_ROOM: f32 = 24.0;
pub(super) const NUMBER_ROOM: f32 = 14.0;
/// How far a wall or a letter may reach into a margin.
const OVERHANG: f32 = 1.0;
/// The least width between the margins, and the least height of a page, that holds the rules.
const RULES_ROOM: [f32; 2] = [180.0, 288.0];

/// The most puzzles and answers on a page, unless more are asked for.
const PUZZLES_PER_PAGE: usize = 4;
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

/// How puzzles are laid out in a PDF file. By default the paper is A4, and a page has as many as
/// keep all type at 7 points or more, up to four.
#[derive(Clone, Debug)]
pub struct Booklet {
    title: String,
    /// The width and height of a page, in points.
    pub(crate) size: [f32; 2],
    per_page: Option<usize>,
    /// The margin at the spine beyond that at the edge.
    pub(crate) gutter: f32,
    /// Whether it is to be printed and bound.
    pub(crate) is_book: bool,
    /// If there are any, it also has a title page and a page of rules.
    pub(crate) sections: Vec<Section>,
}

/// Paper on which type of 7 points has no room.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SmallPaper {
    #[error(
        "even one puzzle to a page would have type of {0:.1} pt, and printers want 7 pt; give a \
         larger --paper, or --per-page 1 to have it all the same"
    )]
    ForPuzzle(f32),
    #[error("the page of rules needs 2.5 in between the margins, and a --paper 4 in high")]
    ForRules,
}

/// Gives a figure, when told whether an answer is wanted, and which.
type Figures<'a> = &'a dyn Fn(bool, usize) -> Figure;

/// What goes on which page, and where.
struct Plan<'a> {
    booklet: &'a Booklet,
    /// The margin at the spine beyond that at the edge.
    gutter: f32,
    puzzles: Slots,
    answers: Slots,
    /// Those after the title page and the rules.
    pages: Vec<Page>,
}

/// Some puzzles or answers.
struct Page {
    is_answers: bool,
    figures: Range<usize>,
    heading: String,
}

impl Default for Booklet {
    fn default() -> Self {
        let (title, size) = (String::new(), Paper::default().points());
        Self { title, size, per_page: None, gutter: 0.0, is_book: false, sections: Vec::new() }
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
        Self { per_page: Some(per_page.clamp(1, 12)), ..self }
    }

    /// A PDF file of `puzzles`, with `answers`, if there are any, from a new page at the back.
    pub fn to_pdf(&self, puzzles: &[Figure], answers: &[Figure]) -> Vec<u8> {
        let figure =
            |is_answer, index: usize| if is_answer { answers } else { puzzles }[index].clone();
        let pdf = self.draw([puzzles.len(), answers.len()], &figure, &|_| {});
        pdf.expect("every `Paper` has room for a puzzle")
    }

    /// As [`Booklet::to_pdf`], given how many puzzles and answers there are, so that only one
    /// page's figures are in memory at a time. `warn` hears if too many were asked for on a page.
    pub(crate) fn draw(
        &self,
        counts: [usize; 2],
        figures: Figures,
        warn: &dyn Fn(String),
    ) -> Result<Vec<u8>, SmallPaper> {
        let plan = self.plan(counts, figures);
        let has_rules_room = plan.width() >= RULES_ROOM[0] && self.size[1] >= RULES_ROOM[1];
        if plan.front() > 0 && !has_rules_room {
            return Err(SmallPaper::ForRules);
        }
        self.check_type(plan.puzzles.smallest_type.min(plan.answers.smallest_type), warn)?;
        Ok(pdf::draw(self.name(), plan.scenes(counts[0], figures)))
    }

    /// Refuses type that is too small to print, or only warns of it if it was asked for.
    pub(super) fn check_type(
        &self,
        smallest: f32,
        warn: &dyn Fn(String),
    ) -> Result<(), SmallPaper> {
        // Rounded down, so that 6.97 is not called 7.0.
        let shown = (smallest * 10.0).floor() / 10.0;
        match self.per_page {
            _ if smallest >= LEAST_TYPE => {}
            None => return Err(SmallPaper::ForPuzzle(shown)),
            Some(asked) => warn(format!(
                "warning: with --per-page {asked} the smallest type is {shown:.1} pt, and printers \
                 want 7 pt; leave the option out, or give a larger --paper"
            )),
        }
        Ok(())
    }

    /// The slots in `room` for `count` figures. If they are too few to fill a page, they are larger.
    pub(super) fn slots(&self, count: usize, room: [f32; 2], needs: &Needs) -> Slots {
        match self.per_page {
            Some(asked) => Slots::new(asked.min(count).max(1), room, needs),
            None => Slots::legible(PUZZLES_PER_PAGE.min(count).max(1), room, needs),
        }
    }

    /// The plan with the narrowest margin at the spine that its number of pages allows.
    fn plan(&self, counts: [usize; 2], figures: Figures) -> Plan<'_> {
        let needs = [false, true].map(|is_answer| {
            let all = (0..counts[usize::from(is_answer)])
                .map(|index| self.figure(figures, is_answer, index));
            Needs::of(all, usize::from(self.is_book && !is_answer && counts[1] > 0))
        });
        let plan = INNER_MARGINS.into_iter().find_map(|(most_pages, margin)| {
            let gutter = self.gutter.max(margin + OVERHANG - MARGIN);
            let room = [
                self.size[0] - 2.0 * MARGIN - gutter,
                self.size[1] - 2.0 * MARGIN - HEADING_ROOM - NUMBER_ROOM,
            ];
            let puzzles = self.slots(counts[0], room, &needs[0]);
            let most_answers = ANSWERS_PER_PAGE.max(puzzles.count);
            let answers = Slots::legible(most_answers.min(counts[1]).max(1), room, &needs[1]);
            let pages = self.pages(counts, [puzzles.count, answers.count]);
            let plan = Plan { booklet: self, gutter, puzzles, answers, pages };
            (plan.front() + plan.pages.len() <= most_pages).then_some(plan)
        });
        plan.expect("the widest margin is for any number of pages")
    }

    fn figure(&self, figures: Figures, is_answer: bool, index: usize) -> Figure {
        let figure = figures(is_answer, index);
        match (is_answer, self.is_book) {
            (false, _) => figure,
            (true, false) => figure.with_caption(""),
            (true, true) => figure.with_caption("").into_answer(),
        }
    }

    /// A page of `groups`.
    pub(super) fn scene(&self, description: &str, mut groups: Vec<Group>) -> Scene {
        groups.iter_mut().filter(|_| self.is_book).for_each(Group::make_printable);
        let [width, height] = self.size;
        Scene { width, height, description: description.into(), groups }
    }

    fn name(&self) -> &str {
        if self.title.is_empty() { "Sudoku" } else { &self.title }
    }

    fn pages(&self, [puzzles, answers]: [usize; 2], per_page: [usize; 2]) -> Vec<Page> {
        let answers_heading = match self.title.as_str() {
            title if title.is_empty() || !self.sections.is_empty() => "Answers".to_owned(),
            title => format!("Answers: {title}"),
        };
        let (mut parts, mut start) = (Vec::new(), 0);
        for Section { name, count } in &self.sections {
            parts.push((false, start..start + count, heading(name)));
            start += count;
        }
        parts.push((false, start..puzzles, self.title.clone()));
        parts.push((true, 0..answers, answers_heading));
        let mut pages = Vec::new();
        for (is_answers, all, heading) in parts {
            let slots = per_page[usize::from(is_answers)];
            pages.extend(all.clone().step_by(slots).map(|first| {
                let figures = first..all.end.min(first + slots);
                Page { is_answers, figures, heading: heading.clone() }
            }));
        }
        if pages.is_empty() {
            pages.push(Page { is_answers: false, figures: 0..0, heading: self.title.clone() });
        }
        pages
    }
}

impl Plan<'_> {
    /// How many pages come before the puzzles.
    fn front(&self) -> usize {
        if self.booklet.sections.is_empty() { 0 } else { 2 }
    }

    /// The width between the margins.
    fn width(&self) -> f32 {
        self.booklet.size[0] - 2.0 * MARGIN - self.gutter
    }

    /// The left margin of page `number`. Odd pages are right-hand ones.
    fn left(&self, number: usize) -> f32 {
        MARGIN + self.gutter * (number % 2) as f32
    }

    /// Every page, of a booklet with so many `puzzles`.
    fn scenes(&self, puzzles: usize, figures: Figures) -> impl Iterator<Item = Scene> {
        let front = (self.front() > 0).then(|| {
            let mut rules = Rules::default();
            (0..puzzles).for_each(|index| rules.add(&figures(false, index)));
            [self.title_page(puzzles), self.rules_page(&rules)]
        });
        let numbered = self.pages.iter().zip(self.front() + 1..);
        let body = numbered.map(|(page, number)| self.page(page, number, figures));
        // A leaf has two sides.
        let is_odd = self.front() > 0 && self.pages.len() % 2 == 1;
        let blank = is_odd.then(|| self.booklet.scene("", Vec::new()));
        front.into_iter().flatten().chain(body).chain(blank)
    }

    fn page(&self, page: &Page, number: usize, figures: Figures) -> Scene {
        let slots = if page.is_answers { self.answers } else { self.puzzles };
        let corner = [self.left(number), MARGIN + HEADING_ROOM];
        let placed = page.figures.clone().enumerate().flat_map(|(at, index)| {
            let pointer =
                self.answer_page(index).filter(|_| self.booklet.is_book && !page.is_answers);
            slots.place(&self.booklet.figure(figures, page.is_answers, index), at, corner, pointer)
        });
        self.booklet
            .scene(&page.heading, placed.chain([self.margins(&page.heading, number)]).collect())
    }

    /// The number of the page that has the answer to puzzle `index`, if there is one.
    fn answer_page(&self, index: usize) -> Option<usize> {
        let at = self.pages.partition_point(|page| !page.is_answers || page.figures.end <= index);
        (at < self.pages.len()).then_some(self.front() + at + 1)
    }

    fn title_page(&self, puzzles: usize) -> Scene {
        let (name, width, height) = (self.booklet.name(), self.width(), self.booklet.size[1]);
        let (middle, mut y, mut texts) = (self.left(1) + width / 2.0, height * 0.3, Vec::new());
        let lines = |size: f32| font::wrapped(name, true, width / size);
        let mut size = (width.min(height) / 11.0).min(300.0 / (name.chars().count() as f32).sqrt());
        while y + 1.3 * size * lines(size).len() as f32 + 16.0 > height - MARGIN
            && size > LEAST_TYPE
        {
            size = (size * 0.9).max(LEAST_TYPE);
        }
        for line in lines(size) {
            texts.push(font::fitted(Text::new(line, [middle, y], size, INK).bold(), width));
            y += 1.3 * size;
        }
        let count = crate::support::text::counted(puzzles as u64, "puzzle");
        texts.push(Text::new(count, [middle, y + 12.0], 14.0, INK));
        self.booklet.scene(name, vec![Group::of_texts(texts.into_iter().map(Text::centred))])
    }

    /// The rules and, as far as there is room, the contents.
    fn rules_page(&self, rules: &Rules) -> Scene {
        let (left, width, height) = (self.left(2), self.width(), self.booklet.size[1]);
        let size = (width / 28.0).min(height / 42.0).clamp(LEAST_TYPE, 12.0);
        let (mut y, mut texts) = (MARGIN + HEADING_ROOM + 2.0 * size, Vec::new());
        for paragraph in rules.paragraphs() {
            for line in font::wrapped(&paragraph, false, width / size) {
                texts.push(Text::new(line, [left, y], size, INK));
                y += 1.45 * size;
            }
            y += 0.7 * size;
        }
        y += 2.5 * size;
        let rows = (0..).map(|row| y + size * (3.0 + 1.7 * row as f32));
        let rows = rows.take_while(|&y| y < height - MARGIN - NUMBER_ROOM);
        let contents = Text::new("Contents", [left + width / 2.0, y], 15.0, INK).bold().centred();
        texts.extend(rows.clone().next().map(|_| contents));
        let pages = &self.pages;
        let starts =
            (0..pages.len()).filter(|&at| at == 0 || pages[at].heading != pages[at - 1].heading);
        for (at, y) in starts.zip(rows) {
            let name = Text::new(&pages[at].heading, [left + width * 0.2, y], size, INK);
            texts.push(font::fitted(name, width / 2.0));
            texts.push(Text::new(at + 3, [left + width * 0.77, y], size, INK).centred());
        }
        self.booklet
            .scene("How to play", vec![Group::of_texts(texts), self.margins("How to play", 2)])
    }

    /// The heading of page `number`, and that number unless it is the only page.
    fn margins(&self, heading: &str, number: usize) -> Group {
        let middle = self.left(number) + self.width() / 2.0;
        let heading = Text::new(heading, [middle, MARGIN + 12.0], 15.0, INK).bold();
        let number = Text::new(number, [middle, self.booklet.size[1] - MARGIN], 9.0, GREY);
        let number = (self.front() + self.pages.len() > 1).then_some(number);
        let texts = [font::fitted(heading, self.width())].into_iter().chain(number);
        Group::of_texts(texts.map(Text::centred))
    }
}

#[cfg(test)]
mod tests;
