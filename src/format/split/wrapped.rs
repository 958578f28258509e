//! Gathers a puzzle's string that runs over several lines, as forum posts, ISS and MiniZinc allow.

use super::class::assigned;
use super::frames::Frames;
use crate::CellSet;
use crate::format::Format;
use crate::format::chunk::Frame;
use crate::format::limits::RECORD_BYTES;
use crate::format::notation::{iss, jsudoku};
use crate::format::syntax::cages::clean_cell;

/// No string of 81 numbers is longer, however it is spaced.
const LONGEST_NUMBERS: usize = 2000;

#[derive(Debug)]
pub(super) struct Wrapped {
    format: Format,
    text: String,
    first_line: u64,
    lines: u64,
    /// The cells that an ISS string has in cages, and those that it gives.
    used: [CellSet; 2],
    has_shape: bool,
    /// The name of MiniZinc's first list, and how many of its brackets are open.
    first_name: String,
    depth: usize,
}

impl Wrapped {
    /// The start of a string in `format`, if later lines may add to `line`.
    pub fn start(number: u64, line: &str, format: Format) -> Option<Self> {
        let mut wrapped = Self {
            format,
            text: String::new(),
            first_line: number,
            lines: 0,
            used: Default::default(),
            has_shape: false,
            first_name: assigned(line).unwrap_or_default().0.to_owned(),
            depth: 0,
        };
        wrapped.add(line);
        wrapped.is_open().then_some(wrapped)
    }

    pub fn is_open(&self) -> bool {
        match self.format {
            Format::Iss => self.lines > 1 || !iss::is_closed(&self.text),
            Format::JSudoku => {
                self.text.len() < LONGEST_NUMBERS && jsudoku::is_unfinished(&self.text)
            }
            Format::SumoCue => {
                self.text.len() < LONGEST_NUMBERS && self.text.matches(['=', '+']).count() < 81
            }
            format => format == Format::Dzn,
        }
    }

    pub fn is_in_list(&self) -> bool {
        self.depth > 0
    }

    /// Whether `line` is more of this string.
    pub fn takes(&self, line: &str) -> bool {
        let only =
            |marks: &str| line.chars().all(|c| c.is_ascii_digit() || c == ' ' || marks.contains(c));
        match self.format {
            Format::Dzn => {
                let is_statement = assigned(line).is_some_and(|(name, _)| name != self.first_name);
                self.is_in_list() || is_statement || line.starts_with(['%', ')', ';'])
            }
            Format::JSudoku => only(":") && (line.contains(':') || line.len() < 9),
            Format::SumoCue => only("=+J") && (line.contains(['=', '+']) || line.len() < 9),
            _ if iss::marks(line) => !self.is_another_puzzle(line),
            _ => {
                line == "."
                    || line.contains('~') && !line.contains([',', ':'])
                    || names_one_cell(line)
            }
        }
    }

    /// A line of one constraint always belongs to those above it, even if it clashes with them.
    fn is_another_puzzle(&self, line: &str) -> bool {
        let [caged, given] = cells_of(line);
        let is_long = line.matches('.').count() > 2 || given.len() > 9;
        let clashes = caged.intersects(self.used[0]) || given.intersects(self.used[1]);
        let both_classic = given.len() >= 17 && self.used[1].len() >= 17;
        iss::is_closed(line)
            || self.has_shape && line.starts_with(".Shape")
            || is_long && clashes
            || both_classic
    }

    pub fn add(&mut self, line: &str) {
        self.lines += 1;
        if self.format == Format::Iss {
            let [caged, given] = cells_of(line);
            self.used = [self.used[0] | caged, self.used[1] | given];
            self.has_shape |= line.contains(".Shape");
        } else if self.format == Format::Dzn {
            let code = line.split('%').next().unwrap_or_default();
            self.depth =
                (self.depth + code.matches('[').count()).saturating_sub(code.matches(']').count());
            self.text.extend((1..RECORD_BYTES).contains(&self.text.len()).then_some('\n'));
        }
        if self.text.len() <= RECORD_BYTES {
            self.text += line;
        }
    }

    pub fn finish(self, out: &mut Frames) {
        if self.text.len() > RECORD_BYTES {
            return out.refuse_too_long(self.first_line, &self.text);
        }
        let frame =
            if self.format == Format::Dzn { Frame::Value(Format::Dzn) } else { Frame::Line };
        out.push(frame, self.first_line, &self.text);
    }
}

/// Whether `line` may be the last few characters of a wrapped ISS string.
fn names_one_cell(line: &str) -> bool {
    line.len() <= 6 && line.chars().all(|c| c.is_ascii_digit() || "RC_.".contains(c))
}

/// The cells that the cages of an ISS line name, and those that its givens do.
fn cells_of(line: &str) -> [CellSet; 2] {
    let mut cells = [CellSet::NONE; 2];
    for item in line.split('.') {
        let is_given = item.starts_with('~') || item.starts_with("Given");
        if is_given || item.starts_with("Cage") {
            let names = item.as_bytes().array_windows().filter_map(|&name| clean_cell(name));
            cells[usize::from(is_given)] |= names.collect();
        }
    }
    cells
}
