//! Lines that are under no header.

use super::{Framer, Open, Step, no_puzzles};
use crate::format::Format;
use crate::format::chunk::Frame;
use crate::format::decode::BINARY;
use crate::format::notation::block::Heading;
use crate::format::notation::{self, daily_killer, open_sudoku};
use crate::format::split::block::Block;
use crate::format::split::class::{self, Class};
use crate::format::split::wrapped::Wrapped;
use crate::format::syntax::cages::starts_like_cage;

impl Framer {
    /// Takes a line that is under no header. Tells whether it is used up, or is to be seen again.
    #[inline]
    pub(super) fn free_line(&mut self, number: u64, text: &str) -> Step<bool> {
        if self.open.is_none() && self.held.is_empty() && class::starts_with_grid(text) {
            self.out.push(Frame::Line, number, text.trim_ascii_end());
            self.had_title = false;
            return Ok(true);
        }
        // Tabs at the ends may stand for the blanks of a row.
        let line = text.trim_matches(|c: char| c.is_whitespace() && c != '\t');
        let line = if line.matches('\t').count() == 8 { line } else { line.trim() };
        if !self.out.has_had_any() && self.open.is_none() && self.is_markup(line)? {
            return Ok(self.is_web_page);
        } else if self.is_web_page {
            if daily_killer::json_in(line).is_some() {
                self.out.push(Frame::Line, number, line);
            }
            return Ok(true);
        }
        let class = self.classify(line);
        if class == Class::Comment {
            self.out.pass_over_comment(number, line);
        }
        if self.continue_open(number, line, class) {
            return Ok(true);
        }
        let is_headed_cage = self.held.last().is_some_and(|(_, above)| above == "cages")
            && starts_like_cage(text.as_bytes());
        match class {
            Class::Blank | Class::Ruling | Class::Comment => {}
            Class::Prose => self.prose(number, line)?,
            _ if (class == Class::Puzzle || is_headed_cage) && self.adopt_header(text)? => {
                return Ok(false);
            }
            Class::Puzzle | Class::Data => self.puzzle(number, line, class),
            Class::GridRow | Class::MapRow | Class::Numbers(_) => {
                self.start_block(number, line, class)
            }
        }
        Ok(true)
    }

    /// Whether `line`, which is above any record, starts XML or a web page.
    fn is_markup(&mut self, line: &str) -> Step<bool> {
        let starts =
            |tag: &str| line.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag));
        if line.contains('\0') {
            let is_tar = line.contains("\0ustar");
            return Err(no_puzzles(if is_tar {
                "this is a tar archive; unpack it first"
            } else {
                BINARY
            }));
        } else if open_sudoku::marks(line) {
            self.open = Some(Open::Xml);
        } else if !self.is_web_page && (starts("<!doctype") || starts("<html")) {
            self.is_web_page = true;
        }
        Ok(self.open.is_some())
    }

    /// The class of `line`, within what the chosen format allows.
    fn classify(&self, line: &str) -> Class {
        let is_count = line.len() < 9
            && line.bytes().all(|byte| byte.is_ascii_digit())
            && line.starts_with(|c| c != '0');
        let class = match &self.open {
            Some(Open::Block(block)) => block.reclassify(line, Class::of(line)),
            // A number alone is a count of what follows.
            _ if is_count => Class::Prose,
            _ => Class::of(line),
        };
        match (self.format, class) {
            (None | Some(Format::Dzn), _) | (_, Class::Blank | Class::Ruling | Class::Comment) => {
                class
            }
            (
                Some(Format::Grid | Format::CageList | Format::CageMap),
                Class::Puzzle | Class::Data,
            ) => Class::Numbers(0),
            (Some(Format::Grid | Format::CageList | Format::CageMap), _) => class,
            (Some(Format::Csv | Format::Lines), Class::Prose) => class,
            _ => Class::Puzzle,
        }
    }

    /// Adds `line` to the open record, or ends that. Tells whether the line is used up.
    fn continue_open(&mut self, number: u64, line: &str, class: Class) -> bool {
        let is_taken = match &mut self.open {
            Some(Open::Wrapped(_))
                if matches!(class, Class::Blank | Class::Ruling | Class::Comment) =>
            {
                true
            }
            Some(Open::Wrapped(wrapped)) if wrapped.takes(line) => {
                wrapped.add(line);
                if !wrapped.is_open() {
                    self.close();
                }
                true
            }
            Some(Open::Block(block)) if block.is_above_given(line) => {
                block.take_stray(number, line)
            }
            Some(Open::Block(block)) if block.takes(line, class) => {
                block.add(number, line, class, self.out.options());
                true
            }
            Some(Open::Block(block))
                if matches!(class, Class::GridRow | Class::MapRow | Class::Numbers(_)) =>
            {
                let mut next = block.successor(number);
                next.add(number, line, class, self.out.options());
                self.close();
                self.open = Some(Open::Block(next));
                true
            }
            Some(Open::Block(block)) if class == Class::Prose => block.take_stray(number, line),
            _ => false,
        };
        if !is_taken {
            // A rule below a puzzle may be its own as well as the next one's. A header has none.
            if self.open.is_some()
                && class == Class::Prose
                && line.matches([',', ';', '\t']).count() < 2
            {
                self.out.heed(number, line);
            }
            self.close();
        }
        is_taken
    }

    fn start_block(&mut self, number: u64, line: &str, class: Class) {
        let is_title = |(_, text): &&(u64, String)| {
            Heading::of(text).is_none()
                && !text.contains([',', ';', '\t'])
                && text.contains(char::is_alphabetic)
        };
        let (title_line, title) = self.held.iter().rfind(is_title).cloned().unwrap_or_default();
        let mut block = Block::new(&title, number);
        for (above, text) in std::mem::take(&mut self.held) {
            // A mistyped first cage must not pass for a title, and leave its cells in no cage.
            let is_cage = above + 1 == number
                && matches!(class, Class::Numbers(_))
                && class::is_mistyped_cage(&text);
            if (is_cage || class::holds_clues(&text)) && !self.out.options().ignores("title") {
                block.spoil(above, &text);
            } else if above == title_line {
                self.out.heed(above, &text);
                self.out.note_once("titles, but for keeping them as labels", above, &text);
            } else if Heading::of(&text).is_none() {
                self.out.pass_over_title(above, &text);
            }
        }
        block.add(number, line, class, self.out.options());
        self.open = Some(Open::Block(block));
    }

    fn puzzle(&mut self, number: u64, line: &str, class: Class) {
        let format = if class == Class::Data {
            Some(Format::Dzn)
        } else {
            self.format.or_else(|| notation::detect(line))
        };
        // Prose between puzzles is a bad record, unless each puzzle has its name above it.
        self.had_title = !self.held.is_empty()
            && (!self.out.has_had_any() || self.had_title && format.is_some());
        if self.had_title {
            self.drop_titles(line);
        }
        self.release();
        match format.and_then(|format| Wrapped::start(number, line, format)) {
            Some(wrapped) => self.open = Some(Open::Wrapped(wrapped)),
            None => self.out.push(Frame::Line, number, line),
        }
    }
}
