//! Puzzles that take several lines each: drawn grids, cage lists and cage maps.

use std::mem;

use super::frames::Frames;
use super::line_kind::{self, LineKind};
use super::pause::{BREAK, Pause, each_line};
use super::window::Window;
use crate::format::error::{excerpt, invalid};
use crate::format::limits::RECORD_LINES;
use crate::format::notation::block::{self, Heading};
use crate::format::read::chunk::Frame;
use crate::format::syntax::{cage_map, grid};
use crate::format::{Invalid, ReadOptions};

#[derive(Debug, Default)]
pub(super) struct Paragraphs {
    /// The titles since the last puzzle, with their line numbers.
    titles: Vec<(u64, String)>,
    open: Option<Paragraph>,
    /// Until one is understood, records are held back: they may be pieces of some other notation.
    pub is_understood: bool,
}

impl Paragraphs {
    pub fn run(&mut self, window: &mut Window, out: &mut Frames) -> Pause {
        let is_given_up =
            |it: &Self, out: &Frames| !it.is_understood && out.count() > RECORD_LINES as u64;
        let pause = each_line(window, out, |number, line, out| {
            if !is_given_up(self, out) {
                self.take(number, line_kind::trimmed(line), out);
            }
        });
        if matches!(pause, Pause::NeedsText) && !is_given_up(self, out) {
            return pause;
        }
        self.close(out);
        if let Some((number, line)) = self.titles.first() {
            let stray =
                invalid!("{} is below the last puzzle; start a comment with `#`", excerpt(line));
            out.push(Frame::Refused(stray), *number, line);
        }
        if let [first, _, ..] = &out.framed().spans[..]
            && !self.is_understood
            && let Err(fault) = out.framed().record(first).puzzle
        {
            out.refuse_all(invalid!(
                "the notation of this file is not known; its first fault: {fault}"
            ));
        }
        Pause::Ended
    }

    fn take(&mut self, number: u64, line: &str, out: &mut Frames) {
        let kind = match &self.open {
            _ if line == BREAK => return self.close(out),
            Some(open) => open.kind_of(line),
            None => LineKind::of_first(line),
        };
        let is_chosen = out.options().format.is_some();
        let kind = if is_chosen && kind == LineKind::Puzzle { LineKind::Numbers(0) } else { kind };
        match (kind, &mut self.open) {
            (LineKind::Comment, _) => out.pass_over_comment(number, line),
            (LineKind::Ruling, _) => {}
            (_, Some(open)) if open.takes(line, kind) => {
                open.add(number, line, kind, out.options())
            }
            (LineKind::Blank, _) => self.close(out),
            (LineKind::Title, _) => {
                // A rule below a puzzle may be its own, as well as the next one's.
                out.check_title(number, line);
                self.close(out);
                self.titles.push((number, line.to_owned()));
                if self.titles.len() > RECORD_LINES {
                    self.pass_over_titles(out);
                }
            }
            (LineKind::Puzzle, _) => {
                self.close(out);
                self.pass_over_titles(out);
                out.push(Frame::Line, number, line);
                self.is_understood = true;
            }
            (_, open) => {
                let is_glued = open.as_ref().is_some_and(|open| !open.gap_above);
                self.close(out);
                let label = self.take_label(out);
                let mut open = Paragraph {
                    text: label,
                    first_line: number,
                    last_line: number - 1,
                    is_glued,
                    ..Paragraph::default()
                };
                open.add(number, line, kind, out.options());
                self.open = Some(open);
            }
        }
    }

    /// The last title that can be a label. The others are passed over.
    fn take_label(&mut self, out: &mut Frames) -> String {
        self.titles.retain(|(_, line)| Heading::of(line).is_none());
        let is_label = |(_, line): &(u64, String)| {
            !line.contains([',', ';', '\t']) && line.contains(char::is_alphabetic)
        };
        let label = self.titles.iter().rposition(is_label).map(|at| self.titles.remove(at));
        self.pass_over_titles(out);
        let Some((number, label)) = label else { return String::new() };
        out.note_once("titles, but for keeping them as labels", number, &label);
        label
    }

    fn pass_over_titles(&mut self, out: &mut Frames) {
        for (number, line) in mem::take(&mut self.titles) {
            out.pass_over_title(number, &line);
        }
    }

    fn close(&mut self, out: &mut Frames) {
        let Some(open) = self.open.take() else { return };
        let is_leftover = open.is_glued
            && !open.is_whole
            && open.grid_rows + open.map_rows == 0
            && open.numbers < 40;
        let leftover = is_leftover.then(|| {
            invalid!("these lines follow a whole puzzle and make no other; remove them, or put a title between the puzzles")
        });
        match open.is_too_long() {
            true => out.push_too_long(open.first_line, &open.text),
            false => out.push(
                open.fault.or(leftover).map_or(Frame::Paragraph, Frame::Refused),
                open.first_line,
                &open.text,
            ),
        }
        if let Some(last) = out.framed().spans.last().filter(|_| !self.is_understood) {
            self.is_understood =
                out.framed().record(last).puzzle.err().is_none_or(|why| why.is_understood());
        }
    }
}

/// The lines so far of one puzzle.
#[derive(Debug, Default)]
struct Paragraph {
    /// The label, and then each line in its place, with those that are ignored left empty.
    text: String,
    first_line: u64,
    last_line: u64,
    /// The first of its lines that is in no known notation.
    fault: Option<Invalid>,
    /// A whole small grid counts as nine.
    grid_rows: usize,
    /// The width of the last row of a grid, and how many in a run have had it.
    run: (usize, usize),
    map_rows: usize,
    cage_lines: usize,
    numbers: usize,
    /// Whether the cages cover the grid.
    is_whole: bool,
    /// Whether it starts right below a whole puzzle of the same kind.
    is_glued: bool,
    has_gaps: bool,
    gap_above: bool,
    heading: Option<Heading>,
}

impl Paragraph {
    fn is_grid_only(&self) -> bool {
        self.cage_lines + self.map_rows == 0
    }

    fn is_within_grid(&self) -> bool {
        !self.grid_rows.is_multiple_of(9) && (self.is_grid_only() || self.is_whole)
    }

    /// What `line` is, here: a row that fits the rows above it, though alone it would not pass.
    fn kind_of(&self, line: &str) -> LineKind {
        use LineKind::*;
        let is_near_row = || {
            grid::row(line)
                .is_some_and(|cells| (7..=11).contains(&cells.len()) || cells.len() == self.run.0)
        };
        let is_within_map = !self.map_rows.is_multiple_of(9);
        match LineKind::of(line) {
            Blank if self.is_within_grid() && is_near_row() => GridRow,
            Numbers(_) | MapRow
                if self.is_within_grid()
                    && (self.grid_rows > 2 || self.run.0 < 9)
                    && is_near_row() =>
            {
                GridRow
            }
            Title | Unknown if self.is_within_grid() && line.len() == 9 && !line.contains(' ') => {
                GridRow
            }
            // A row of sums may be all dashes.
            Ruling if is_within_map && line_kind::is_sums_row(line) => MapRow,
            Title | Unknown | GridRow | Numbers(_)
                if is_within_map && cage_map::names(line, 9).is_some() =>
            {
                MapRow
            }
            Title | Unknown
                if self.map_rows > 0 && !self.is_whole && cage_map::is_sums_line(line) =>
            {
                Numbers(0)
            }
            // A given such as `r1c1=5`, right below whole cages that are written otherwise.
            Numbers(2)
                if self.is_whole
                    && !self.gap_above
                    && line.contains('=')
                    && !self.text.contains('=') =>
            {
                Unknown
            }
            kind => kind,
        }
    }

    /// Whether a line of `kind` is more of this puzzle.
    fn takes(&self, line: &str, kind: LineKind) -> bool {
        let wants_grid = self.heading == Some(Heading::Solution) || self.is_within_grid();
        match kind {
            LineKind::Blank => {
                // Bands may stand apart, but a grid that is a row short must not borrow one.
                let is_short =
                    self.grid_rows == 8 && !self.has_gaps || self.is_glued && self.grid_rows < 3;
                !(self.is_grid_only() && is_short)
            }
            LineKind::Ruling | LineKind::Comment | LineKind::Puzzle => false,
            LineKind::GridRow if self.is_whole => wants_grid || self.grid_rows < 9,
            LineKind::GridRow => wants_grid || !self.is_grid_only() || self.grid_rows == 0,
            LineKind::MapRow | LineKind::Numbers(_) => !self.is_whole,
            LineKind::Unknown => {
                !(self.is_whole && self.gap_above && line.starts_with(|c: char| c.is_ascii_digit()))
            }
            LineKind::Title => match Heading::of(line) {
                Some(Heading::Part) => !self.is_whole || self.grid_rows < 9,
                Some(_) => true,
                // A stray line among cages is a fault of theirs, and must not cut them in two.
                None if self.is_whole || self.gap_above => false,
                None => !self.is_grid_only() || self.grid_rows < 2 && line.parse::<u32>().is_ok(),
            },
        }
    }

    fn add(&mut self, number: u64, line: &str, kind: LineKind, options: &ReadOptions) {
        match kind {
            LineKind::Blank => {
                self.gap_above = true;
                self.has_gaps |= !self.grid_rows.is_multiple_of(3);
                return self.check_whole(self.has_numbers_for(&grid::SMALL_SIDES), options);
            }
            LineKind::GridRow => self.add_row(line),
            LineKind::MapRow => self.map_rows += if line.len() >= 81 { 9 } else { 1 },
            LineKind::Numbers(count) => {
                (self.cage_lines, self.numbers) = (self.cage_lines + 1, self.numbers + count)
            }
            LineKind::Unknown if self.fault.is_none() => {
                self.fault = Some(invalid!(
                    "line {number}, {}, looks like a part of the puzzle, in no known notation; write \
                     givens as nine rows and each cage as `3 r1c1 r1c2`",
                    excerpt(line)
                ));
            }
            _ => {}
        }
        self.heading = if kind == LineKind::Title { Heading::of(line) } else { None };
        self.gap_above = false;
        if self.is_too_long() {
            return;
        }
        self.text.extend((self.last_line..number).take(RECORD_LINES).map(|_| '\n'));
        self.last_line = number;
        if kind != LineKind::Unknown {
            self.text += line;
        }
        let may_be_map =
            self.map_rows > 0 && self.map_rows + self.cage_lines < 100 && self.numbers < 300;
        let is_of_cages = matches!(kind, LineKind::Numbers(_) | LineKind::MapRow);
        self.check_whole(is_of_cages && (may_be_map || self.has_numbers_for(&[9])), options);
    }

    /// Nothing marks the end of cages that cover the grid, so where they `may_be` whole they are read.
    fn check_whole(&mut self, may_be: bool, options: &ReadOptions) {
        let body = || self.text.split_once('\n').unwrap_or_default().1;
        self.is_whole = self.is_whole || may_be && block::is_whole(body(), options);
    }

    fn add_row(&mut self, line: &str) {
        let width = grid::row(line).map_or(0, |cells| cells.len());
        let count = if width == self.run.0 { self.run.1 + 1 } else { 1 };
        // Eight rows of eight with a 9 among them are a 9x9 that lacks a column.
        let count = if line.contains('9') { 0 } else { count };
        let ends_small_grid = count == width && grid::SMALL_SIDES.contains(&width);
        self.grid_rows += if ends_small_grid { 10 - width } else { 1 };
        self.run = (width, if ends_small_grid { 0 } else { count });
    }

    /// Whether the cages have as many numbers as the cells of a grid with one of `sides` take.
    fn has_numbers_for(&self, sides: &[usize]) -> bool {
        let cell_numbers = |beside: usize| self.numbers.saturating_sub(beside * self.cage_lines);
        let fits = |side: &usize, count| (1..=3).any(|each| each * side * side == count);
        (1..=3).any(|beside| sides.iter().any(|side| fits(side, cell_numbers(beside))))
    }

    fn is_too_long(&self) -> bool {
        self.last_line >= self.first_line + RECORD_LINES as u64
    }
}
