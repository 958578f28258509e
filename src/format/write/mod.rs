//! Writing records in the notations that can be written.

pub(crate) mod json;
pub(crate) mod models;

use super::notation::{iss, jsudoku, link, solo, sumocue};
use super::{Format, Record, WriteError, push_cages, push_csv_text};
use crate::format::ReadOptions;
use crate::{Cage, Grid, Puzzle, Variant};

/// Appends records to a buffer, one line for each.
#[derive(Clone, Debug)]
pub struct Writer {
    format: Format,
    columns: Vec<String>,
}

impl Writer {
    /// A writer of `format`.
    ///
    /// # Errors
    /// If `format` is only read.
    pub fn new(format: Format) -> Result<Self, WriteError> {
        let writer = Self { format, columns: Vec::new() };
        format.is_writable().then_some(writer).ok_or(WriteError::ReadOnly(format))
    }

    /// Also writes these columns of each record in CSV. JSON Lines always has every extra column.
    #[must_use]
    pub fn with_columns(self, columns: Vec<String>) -> Self {
        Self { columns, ..self }
    }

    /// Appends the line that goes before the first record, if the notation has one.
    pub fn header(&self, out: &mut Vec<u8>) {
        if self.format == Format::Csv {
            out.extend_from_slice(b"id,givens,cages,label,solution");
            for name in &self.columns {
                out.push(b',');
                push_csv_text(out, name);
            }
            out.push(b'\n');
        }
    }

    /// Appends `record` and a line end.
    ///
    /// # Errors
    /// If the record is invalid, or the notation cannot hold all of its puzzle. Nothing is
    /// appended then.
    pub fn write(&self, record: &Record<'_>, out: &mut Vec<u8>) -> Result<(), WriteError> {
        let puzzle = record.puzzle.as_ref().map_err(|why| WriteError::Invalid(why.clone()))?;
        let variant = puzzle.variant();
        let lossy = |part| WriteError::Lossy(self.format, part);
        match self.format {
            // These can say no constraint, of whatever kind.
            Format::Lines | Format::SumoCue | Format::JSudoku | Format::Solo
                if !variant.constraints().is_empty() =>
            {
                return Err(lossy(variant.constraints()[0].in_words()));
            }
            Format::Csv => {
                self.push_row(record, out, |out| {
                    push_puzzle(out, variant, puzzle.givens(), puzzle.cages())
                });
            }
            Format::JsonLines => push_json(record, puzzle, out),
            Format::Lines if !puzzle.is_classic() => return Err(lossy("cages")),
            Format::Lines if variant.is_jigsaw() => return Err(lossy("jigsaw regions")),
            Format::Lines if !variant.further_houses().is_empty() => {
                return Err(lossy("further houses"));
            }
            Format::Lines => push_grid(out, variant, puzzle.givens()),
            Format::SumoCue => out.extend(sumocue::write(puzzle).map_err(lossy)?.bytes()),
            Format::JSudoku => out.extend(jsudoku::write(puzzle).map_err(lossy)?.bytes()),
            Format::Iss => out.extend(iss::write(puzzle).map_err(lossy)?.bytes()),
            Format::Solo => out.extend(solo::write(puzzle).map_err(lossy)?.bytes()),
            Format::FPuzzles => {
                out.extend(link::to_fpuzzles(record, puzzle).map_err(lossy)?.bytes())
            }
            Format::SudokuPad => {
                out.extend(link::to_sudokupad(record, puzzle).map_err(lossy)?.bytes())
            }
            format => return Err(WriteError::ReadOnly(format)),
        }
        out.push(b'\n');
        Ok(())
    }

    /// As [`Writer::write`], but CSV also takes an invalid record, if it can keep all that it said
    /// and would not be read back as a puzzle.
    pub(crate) fn write_any(
        &self,
        record: &Record<'_>,
        out: &mut Vec<u8>,
    ) -> Result<(), WriteError> {
        let (Format::Csv, Err(invalid)) = (self.format, &record.puzzle) else {
            return self.write(record, out);
        };
        let mut text = Vec::new();
        self.header(&mut text);
        let start = text.len();
        self.push_row(record, &mut text, |out| match invalid.draft() {
            Some(draft) => push_puzzle(out, draft.variant(), &draft.givens, &draft.cages),
            None => {
                let [givens, cages] = record.puzzle_fields();
                push_csv_text(out, &givens);
                out.push(b',');
                push_csv_text(out, &cages);
            }
        });
        text.push(b'\n');
        let is_lost = invalid.draft().is_none() && record.raw().is_empty();
        if is_lost
            || ReadOptions::default().read_text(&String::from_utf8_lossy(&text)).puzzle.is_ok()
        {
            return Err(WriteError::Invalid(invalid.clone()));
        }
        out.extend_from_slice(&text[start..]);
        Ok(())
    }

    fn push_row(&self, record: &Record<'_>, out: &mut Vec<u8>, puzzle: impl FnOnce(&mut Vec<u8>)) {
        record.push_id(out);
        out.push(b',');
        puzzle(out);
        out.push(b',');
        push_csv_text(out, &record.label);
        out.push(b',');
        if let Some(solution) = record.solution {
            push_grid(out, record.variant(), &solution);
        } else if let Some(unreadable) = &record.bad_solution {
            push_csv_text(out, &unreadable.text);
        }
        for value in record.values(&self.columns) {
            out.push(b',');
            push_csv_text(out, &value);
        }
    }
}

#[inline]
fn push_grid(out: &mut Vec<u8>, variant: &Variant, grid: &Grid) {
    match variant.size() {
        9 => out.extend_from_slice(&grid.to_ascii()),
        _ => out.extend(variant.grid_text(grid).bytes()),
    }
}

/// Appends the `givens` and `cages` fields.
fn push_puzzle(out: &mut Vec<u8>, variant: &Variant, givens: &Grid, cages: &[Cage]) {
    if cages.is_empty() || *givens != Grid::EMPTY {
        push_grid(out, variant, givens);
    }
    out.push(b',');
    push_rules_and_cages(out, variant, cages);
}

fn push_rules_and_cages(out: &mut Vec<u8>, variant: &Variant, cages: &[Cage]) {
    if !variant.is_plain() {
        out.extend(variant.to_string().bytes());
        if !cages.is_empty() {
            out.push(b';');
        }
    }
    push_cages(out, cages);
}

/// Appends `record` as an object with the fields of the puzzle CSV, and then its extra columns.
fn push_json(record: &Record<'_>, puzzle: &Puzzle, out: &mut Vec<u8>) {
    let has_givens = puzzle.is_classic() || *puzzle.givens() != Grid::EMPTY;
    let text = |grid: &Grid| {
        let mut text = Vec::with_capacity(81);
        push_grid(&mut text, puzzle.variant(), grid);
        String::from_utf8(text).expect("it is ASCII")
    };
    let givens = if has_givens { text(puzzle.givens()) } else { String::new() };
    let mut cages = Vec::new();
    push_rules_and_cages(&mut cages, puzzle.variant(), puzzle.cages());
    let unreadable = || record.bad_solution.as_ref().map(|bad| bad.text.clone());
    let solution = record.solution.as_ref().map(text).or_else(unreadable);

    let fields = [
        ("id".into(), record.id()),
        ("givens".into(), givens.into()),
        ("cages".into(), String::from_utf8_lossy(&cages)),
        ("label".into(), record.label.as_ref().into()),
        ("solution".into(), solution.unwrap_or_default().into()),
    ];
    let mut opener = b'{';
    for (key, value) in fields.into_iter().chain(record.extra_columns()) {
        for (mark, text) in [(std::mem::replace(&mut opener, b','), key), (b':', value)] {
            out.push(mark);
            serde_json::to_writer(&mut *out, &text).expect("a vector takes any string");
        }
    }
    out.push(b'}');
}

/// `puzzle` alone in `format`, with the header if there is one and no last line end.
///
/// # Errors
/// As [`Writer::new`] and [`Writer::write`].
pub fn to_text(puzzle: &Puzzle, format: Format) -> Result<String, WriteError> {
    let (writer, mut out) = (Writer::new(format)?, Vec::new());
    writer.header(&mut out);
    writer.write(&Record::new(puzzle.clone()), &mut out)?;
    Ok(String::from_utf8_lossy(out.trim_ascii_end()).into_owned())
}
