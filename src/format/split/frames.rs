//! The records that have been framed since the last chunk, and what surrounds them.

use std::sync::Arc;

use crate::format::chunk::{Context, Frame, Framed, Span};
use crate::format::error::{excerpt, invalid};
use crate::format::ledger::{Ledger, Note};
use crate::format::limits::{RECORD_BYTES, RECORD_LINES};
use crate::format::table::Table;
use crate::format::{Invalid, ReadOptions};

/// How many different titles that name a rule are held against each record.
const MOST_TITLES: usize = 8;

/// A title without the numbers that count puzzles, so that those of a series are alike.
fn plain_words(title: &str) -> Vec<&str> {
    let words = title.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.bytes().all(|byte| byte.is_ascii_digit())).collect()
}

#[derive(Debug, Default)]
pub(super) struct Frames {
    framed: Framed,
    context: Arc<Context>,
    /// How many records the input has given, in this chunk and earlier ones.
    count: u64,
    /// Until one is understood, records are held back: they may be scraps of some unknown notation.
    is_understood: bool,
    /// A rule that refuses the records below it, while there are none.
    unheeded: Option<u64>,
}

impl Frames {
    /// No records yet, after `count` in the same input.
    pub fn new(options: Arc<ReadOptions>, context: Context, count: u64) -> Self {
        let framed = Framed { options, ..Framed::default() };
        Self { framed, context: Arc::new(context), count, is_understood: count > 0, unheeded: None }
    }

    pub fn options(&self) -> &Arc<ReadOptions> {
        &self.framed.options
    }

    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The context of the records to come.
    pub fn context_mut(&mut self) -> &mut Context {
        Arc::make_mut(&mut self.context)
    }

    pub fn table(&self) -> Option<&Table> {
        self.context.table.as_ref()
    }

    pub fn has_had_any(&self) -> bool {
        self.count > 0
    }

    /// The bytes of the records that are ready for a chunk; `None` if there are none.
    pub fn ready(&self) -> Option<usize> {
        (self.is_understood && !self.framed.spans.is_empty()).then_some(self.framed.text.len())
    }

    #[inline]
    pub fn push(&mut self, frame: Frame, line: u64, text: &str) {
        let Framed { text: all, spans, contexts, .. } = &mut self.framed;
        if !contexts.last().is_some_and(|last| Arc::ptr_eq(last, &self.context)) {
            contexts.push(Arc::clone(&self.context));
        }
        let bytes = all.len()..all.len() + text.len();
        all.push_str(text);
        spans.push(Span { bytes, line, frame, context: contexts.len() - 1 });
        (self.count, self.unheeded) = (self.count + 1, None);
        if !self.is_understood {
            self.judge_last();
        }
    }

    pub fn refuse(&mut self, refusal: Invalid, line: u64, text: &str) {
        self.push(Frame::Refused(Box::new(refusal)), line, text);
    }

    /// Adds a record that is over the limits, of which `text` is the start.
    pub fn refuse_too_long(&mut self, line: u64, text: &str) {
        let refusal = invalid!(
            "the record is over the limit of {} MB or {RECORD_LINES} lines; is a line end, a \
             bracket or a title missing?",
            RECORD_BYTES >> 20
        );
        self.refuse(refusal, line, &text[..text.floor_char_boundary(200)]);
    }

    #[cold]
    fn judge_last(&mut self) {
        let Some(span) = self.framed.spans.last() else { return };
        let is_one_of_many =
            matches!(span.frame, Frame::Line | Frame::Value(_)) || self.table().is_some();
        let is_read =
            || self.framed.record(span).puzzle.map_or_else(|why| why.is_understood(), |_| true);
        self.is_understood = is_one_of_many || is_read();
        if self.count > RECORD_LINES as u64 {
            let last = self.framed.spans.pop().filter(|_| self.is_understood);
            self.fold_scraps();
            self.framed.spans.extend(last);
        }
    }

    /// Makes one record of the scraps so far, and frees all but their first.
    fn fold_scraps(&mut self) {
        if self.framed.spans.len() > 1
            && let Err(first) = self.framed.record(&self.framed.spans[0]).puzzle
        {
            let refusal = invalid!(
                "the notation of this file is not known; `killer-batch convert --help` lists those \
                 that are. Its first fault: {first}"
            );
            self.framed.spans.truncate(1);
            self.framed.spans[0].frame = Frame::Refused(Box::new(refusal));
        }
        if let Some(first) = self.framed.spans.first().filter(|_| !self.is_understood) {
            self.framed.text.truncate(first.bytes.end);
        }
    }

    /// Refuses the records to come, if the title or comment on line `number` states a rule that
    /// they lack.
    pub fn heed(&mut self, number: u64, line: &str) {
        let check = |options| Ledger::new(options).check_title(&format!("line {number}"), line);
        // A record that states rules of its own does not get those of `--variant`.
        let bare = self.options().variant.as_ref().map(|_| self.options().without_variant());
        let Err(rule) = check(bare.as_ref().unwrap_or(self.options())) else { return };
        let is_supplied = check(self.options()).is_ok();
        let says_the_same = |(_, known): &(u64, String)| plain_words(known) == plain_words(line);
        if self.context.refusal.is_some() || self.context.titles.iter().any(says_the_same) {
            return;
        } else if self.context.titles.len() < MOST_TITLES {
            self.context_mut().titles.push((number, line.to_owned()));
        } else {
            self.context_mut().refusal = Some(rule.to_string());
        }
        self.unheeded = self.unheeded.or(Some(number).filter(|_| !is_supplied));
    }

    pub fn pass_over_comment(&mut self, number: u64, line: &str) {
        self.heed(number, line);
        self.note_once("comments", number, line);
    }

    /// Passes over a title. Only those above all the puzzles bear on each, and are each named.
    pub fn pass_over_title(&mut self, number: u64, line: &str) {
        self.heed(number, line);
        match self.has_had_any() {
            false => self.note(Note::PassedOver(format!("line {number} ({})", excerpt(line)))),
            true => self.note_once("titles", number, line),
        }
    }

    /// Names the first of some `kind` of lines, for all of them.
    pub fn note_once(&mut self, kind: &str, number: u64, line: &str) {
        if !self
            .context
            .notes
            .iter()
            .any(|note| matches!(note, Note::Aside(what) if what.starts_with(kind)))
        {
            self.note(Note::Aside(format!("{kind} (line {number}, {})", excerpt(line))));
        }
    }

    fn note(&mut self, note: Note) {
        note.add_to(&mut self.context_mut().notes);
    }

    /// Ends the input. A rule below the last record came too late to refuse it, and is one itself.
    pub fn end(&mut self) {
        if let Some(line) = self.unheeded.filter(|_| self.has_had_any()) {
            self.push(Frame::Line, line, "");
        } else if !self.is_understood {
            self.fold_scraps();
        }
        self.is_understood = true;
    }

    /// Takes the records, and keeps room for as many again.
    pub fn take(&mut self) -> Framed {
        let Framed { text, spans, options, .. } = &self.framed;
        let next = Framed {
            text: String::with_capacity(text.len() + text.len() / 16),
            spans: Vec::with_capacity(spans.len() + spans.len() / 16),
            contexts: Vec::new(),
            options: Arc::clone(options),
        };
        std::mem::replace(&mut self.framed, next)
    }
}
