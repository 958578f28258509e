//! Whole records that are not parsed yet, and the choice of what parses each.

use std::ops::Range;
use std::sync::Arc;

use super::layout::{object, row};
use crate::format::notation::{block, line, open_sudoku};
use crate::format::record::origin::Slot;
use crate::format::record::parsed::Parsed;
use crate::format::record::stated::StatedRules;
use crate::format::record::table::Table;
use crate::format::record::unused::Unused;
use crate::format::syntax::json::Json;
use crate::format::{Format, Invalid, Note, ReadOptions, Record};

/// How a record was framed, and so what parses it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Frame {
    /// A puzzle in one string.
    Line,
    /// A row of the table in force.
    Row,
    /// The same, where the input stops without a line end.
    UnendedRow,
    /// A puzzle of several lines, after a first line that is its title or is empty.
    Paragraph,
    Json,
    /// MiniZinc's `name = value;` statements.
    Statements,
    /// An element of XML.
    Element,
    /// Text that could not be framed.
    Refused(Invalid),
}

/// What the lines and keys around some records say of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Context {
    pub table: Option<Table>,
    pub notes: Vec<Note>,
    /// What is judged against each of them.
    pub unused: Vec<Unused>,
    #[serde(skip)]
    pub slot: Option<Slot>,
}

/// Where a record is in the text of its chunk.
#[derive(Debug)]
pub(crate) struct Span {
    pub bytes: Range<usize>,
    pub line: u64,
    pub frame: Frame,
    /// Its place in [`Framed::contexts`].
    pub context: usize,
}

/// Some records of one input.
#[derive(Debug, Default)]
pub(crate) struct Framed {
    pub text: String,
    pub spans: Vec<Span>,
    pub contexts: Vec<Arc<Context>>,
    pub options: Arc<ReadOptions>,
}

impl Framed {
    /// Parses the record of `span`.
    #[inline(always)]
    pub fn record(&self, span: &Span) -> Record<'_> {
        let (text, context) = (&self.text[span.bytes.clone()], &*self.contexts[span.context]);
        let clean = match (&span.frame, &context.table) {
            _ if !context.unused.is_empty() || self.options.variant.is_some() => None,
            (Frame::Line, _) if matches!(self.options.format, None | Some(Format::Lines)) => {
                line::read_clean(text)
            }
            (Frame::Row, Some(table)) => row::read_clean(table, text),
            _ => None,
        };
        let mut record = clean.unwrap_or_else(|| self.parse(span, text, context));
        record.line = span.line;
        record.raw = text.strip_prefix('\n').unwrap_or(text).into();
        record.outer_notes = context.notes.as_slice().into();
        record
    }

    #[inline(never)]
    fn parse<'a>(&self, span: &Span, text: &str, context: &'a Context) -> Record<'a> {
        let mut parsed = Parsed::new(&self.options);
        let outer_rules = context.slot.as_ref().map(|slot| &slot.wrapper.rules);
        parsed.rules = outer_rules.map_or_else(StatedRules::default, StatedRules::clone);
        parsed.unused.clone_from(&context.unused);
        let record = parsed.into_record(|parsed| match (&span.frame, &context.table) {
            (Frame::Refused(refusal), _) => Err(refusal.clone()),
            (frame @ (Frame::Row | Frame::UnendedRow), Some(table)) => {
                row::read(table, text, *frame == Frame::UnendedRow, parsed)
            }
            (Frame::Line | Frame::Row | Frame::UnendedRow, _) => {
                object::read_string(text, self.options.format, parsed)
            }
            (Frame::Paragraph, _) => {
                let (title, body) = text.split_once('\n').unwrap_or(("", text));
                title.clone_into(&mut parsed.label);
                block::read(body, span.line, parsed)
            }
            (Frame::Element, _) => open_sudoku::read(text, parsed),
            (Frame::Statements, _) => {
                parsed.origin.notation = Format::Dzn;
                object::read_commented(Json::parse_data(text, span.line)?, parsed)
            }
            (Frame::Json, _) => {
                (parsed.origin.notation, parsed.origin.is_json) = (Format::Json, true);
                parsed.origin.slot.clone_from(&context.slot);
                object::read_text(text, span.line, parsed)
            }
        });
        let is_row = matches!(span.frame, Frame::Row | Frame::UnendedRow);
        Record { table: context.table.as_ref().filter(|it| is_row && !it.is_by_cage()), ..record }
    }
}

/// Consecutive records of one input, parsed on demand. Clones and slices share the text.
#[derive(Clone, Debug)]
pub(crate) struct Chunk {
    framed: Arc<Framed>,
    range: Range<usize>,
    file: Arc<str>,
    /// How many records of the input come before those of `framed`.
    earlier: u64,
}

impl Chunk {
    pub(crate) fn new(framed: Framed, file: Arc<str>, earlier: u64) -> Self {
        Self { range: 0..framed.spans.len(), framed: Arc::new(framed), file, earlier }
    }

    /// How many records it holds.
    pub(crate) fn len(&self) -> usize {
        self.range.len()
    }

    /// The name of the input.
    pub(crate) fn file(&self) -> &str {
        &self.file
    }

    /// What became of the lines and keys around its records.
    pub(crate) fn outer_notes(&self) -> impl Iterator<Item = &Note> {
        self.framed.contexts.iter().flat_map(|context| &context.notes)
    }

    /// The records at `range`.
    pub(crate) fn slice(&self, range: Range<usize>) -> Self {
        assert!(range.start <= range.end && range.end <= self.len());
        Self { range: self.range.start + range.start..self.range.start + range.end, ..self.clone() }
    }

    /// Parses each record.
    pub(crate) fn records(&self) -> impl ExactSizeIterator<Item = Record<'_>> {
        (0..self.len()).map(|index| self.record(index))
    }

    /// Whether its first record is a row under a header.
    pub(crate) fn is_table(&self) -> bool {
        let first = self.framed.spans[self.range.clone()].first();
        first.is_some_and(|span| self.framed.contexts[span.context].table.is_some())
    }

    /// Parses the records that may have a column which none before them in the chunk had.
    pub(crate) fn records_with_new_columns(&self) -> impl Iterator<Item = Record<'_>> {
        let mut last_context = None;
        let may_have = move |&(_, span): &(usize, &Span)| {
            let text = &self.framed.text[span.bytes.clone()];
            let table = self.framed.contexts[span.context].table.as_ref();
            // JSON has keys, and so has the JSON in a link, which is packed to `N4...`.
            last_context.replace(span.context) != Some(span.context)
                || !matches!(span.frame, Frame::Line | Frame::Row | Frame::Paragraph)
                || table.is_some_and(|table| table.has_unnamed_columns() || table.is_by_cage())
                || text.contains('{')
                || text.contains("N4")
        };
        let spans = self.framed.spans[self.range.clone()].iter().enumerate();
        spans.filter(may_have).map(|(index, _)| self.record(index))
    }

    /// Parses the record at `index`.
    #[inline]
    pub(crate) fn record(&self, index: usize) -> Record<'_> {
        let mut record = self.framed.record(&self.framed.spans[self.range.clone()][index]);
        record.number = self.earlier + (self.range.start + index) as u64 + 1;
        record
    }
}
