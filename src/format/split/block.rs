//! Gathers the lines of a puzzle that takes several, and tells where the next one starts.

use super::class::{self, Class};
use super::frames::Frames;
use crate::format::chunk::Frame;
use crate::format::error::{excerpt, invalid};
use crate::format::limits::RECORD_LINES;
use crate::format::notation::block::{self, Heading};
use crate::format::syntax::{cage_map, grid};
use crate::format::{Invalid, ReadOptions};

/// The lines so far of a grid, a cage list or a cage map.
#[derive(Debug, Default)]
pub(super) struct Block {
    /// The title, and then each line in its place, with those that are ignored left empty.
    text: String,
    first_line: u64,
    last_line: u64,
    /// A line beside it that holds clues, and that cannot be read.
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

impl Block {
    pub fn new(title: &str, first_line: u64) -> Self {
        Self { text: title.to_owned(), first_line, last_line: first_line - 1, ..Self::default() }
    }

    /// The block that starts on `line`, where this one takes no more.
    pub fn successor(&self, line: u64) -> Self {
        Self { is_glued: !self.gap_above, ..Self::new("", line) }
    }

    fn is_grid_only(&self) -> bool {
        self.cage_lines + self.map_rows == 0
    }

    fn is_within_grid(&self) -> bool {
        !self.grid_rows.is_multiple_of(9) && (self.is_grid_only() || self.is_whole)
    }

    /// What `line` is, here: a row that fits the rows above it, though alone it would not pass.
    pub fn reclassify(&self, line: &str, class: Class) -> Class {
        let is_near_row = || grid::row(line).is_some_and(|cells| (7..=11).contains(&cells.len()));
        let is_within_map = !self.map_rows.is_multiple_of(9);
        match class {
            Class::Blank if self.is_within_grid() && is_near_row() => Class::GridRow,
            Class::Numbers(_) | Class::MapRow
                if self.is_within_grid() && self.grid_rows > 2 && is_near_row() =>
            {
                Class::GridRow
            }
            Class::Prose if self.is_within_grid() && line.len() == 9 && !line.contains(' ') => {
                Class::GridRow
            }
            // A row of sums may be all dashes.
            Class::Ruling if is_within_map && class::is_sums_row(line) => Class::MapRow,
            Class::Prose | Class::GridRow | Class::Numbers(_)
                if is_within_map && cage_map::names(line, 9).is_some() =>
            {
                Class::MapRow
            }
            Class::Prose if self.map_rows > 0 && !self.is_whole && cage_map::is_sums_line(line) => {
                Class::Numbers(0)
            }
            _ => class,
        }
    }

    /// Whether a line of `class` is more of this puzzle.
    pub fn takes(&self, line: &str, class: Class) -> bool {
        let wants_grid = self.heading == Some(Heading::Solution) || self.is_within_grid();
        match class {
            Class::Blank => {
                // Bands may stand apart, but a grid that is a row short must not borrow one.
                let is_short =
                    self.grid_rows == 8 && !self.has_gaps || self.is_glued && self.grid_rows < 3;
                !(self.is_grid_only() && is_short)
            }
            Class::Ruling | Class::Comment => true,
            Class::Puzzle | Class::Data => false,
            Class::GridRow if self.is_whole => wants_grid || self.grid_rows < 9,
            Class::GridRow => wants_grid || !self.is_grid_only() || self.grid_rows == 0,
            Class::MapRow | Class::Numbers(_) => !self.is_whole,
            Class::Prose => match Heading::of(line) {
                Some(Heading::Part) => !self.is_whole || self.grid_rows < 9,
                Some(_) => true,
                // A stray line among cages is a fault of theirs, and must not cut them in two.
                None => !self.is_whole && !self.is_grid_only() && !self.gap_above,
            },
        }
    }

    /// Takes a line that it has no place for, if that holds clues and does not start other cages.
    pub fn take_stray(&mut self, number: u64, line: &str) -> bool {
        let starts_another =
            self.is_whole && self.gap_above && line.starts_with(|c: char| c.is_ascii_digit());
        let is_its_own = !starts_another && class::holds_clues(line);
        if is_its_own {
            self.spoil(number, line);
        }
        is_its_own
    }

    /// Whether `line` is a given such as `r1c1=5`, right below whole cages that are written otherwise.
    pub fn is_above_given(&self, line: &str) -> bool {
        self.is_whole
            && !self.gap_above
            && line.len() < 10
            && class::holds_clues(line)
            && !self.text.contains('=')
    }

    /// Refuses the puzzle, as `line` is a part of it that cannot be read.
    pub fn spoil(&mut self, number: u64, line: &str) {
        self.fault.get_or_insert_with(|| {
            invalid!(
                "line {number}, {}, looks like a part of the puzzle, in no known notation; write \
                 givens as nine rows and each cage as `3 r1c1 r1c2`, or make it a comment with `#`",
                excerpt(line)
            )
        });
    }

    pub fn add(&mut self, number: u64, line: &str, class: Class, options: &ReadOptions) {
        match class {
            Class::Blank => {
                self.gap_above = true;
                self.has_gaps |= !self.grid_rows.is_multiple_of(3);
                if !self.is_whole && self.has_numbers_for(&grid::SMALL_SIDES) {
                    self.check_whole(options);
                }
                return;
            }
            Class::Ruling | Class::Comment => return,
            Class::GridRow => self.add_row(line),
            Class::MapRow => self.map_rows += if line.len() >= 81 { 9 } else { 1 },
            Class::Numbers(count) => {
                (self.cage_lines, self.numbers) = (self.cage_lines + 1, self.numbers + count)
            }
            Class::Puzzle | Class::Data | Class::Prose => {}
        }
        self.heading = if class == Class::Prose { Heading::of(line) } else { None };
        self.gap_above = false;
        if self.is_too_long() {
            return;
        }
        self.text.extend((self.last_line..number).take(RECORD_LINES).map(|_| '\n'));
        self.text += line;
        self.last_line = number;
        if !self.is_whole
            && matches!(class, Class::Numbers(_) | Class::MapRow)
            && self.may_be_whole()
        {
            self.check_whole(options);
        }
    }

    fn check_whole(&mut self, options: &ReadOptions) {
        self.is_whole = block::is_whole(self.text.split_once('\n').unwrap_or_default().1, options);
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

    /// A cheap test that spares most lines the reading of all those above them.
    fn may_be_whole(&self) -> bool {
        self.has_numbers_for(&[9])
            || self.map_rows > 0 && self.map_rows + self.cage_lines < 100 && self.numbers < 300
    }

    pub fn finish(self, out: &mut Frames) {
        if self.is_too_long() {
            return out.refuse_too_long(self.first_line, &self.text);
        }
        let is_leftover = self.is_glued
            && !self.is_whole
            && self.grid_rows + self.map_rows == 0
            && self.numbers < 40;
        let leftover = || {
            invalid!(
                "these lines follow a whole puzzle and make no other; remove them, or put a title \
                 between the puzzles"
            )
        };
        match self.fault.or_else(|| is_leftover.then(leftover)) {
            Some(fault) => out.refuse(fault, self.first_line, &self.text),
            None => out.push(Frame::Block, self.first_line, &self.text),
        }
    }
}
