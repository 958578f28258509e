//! The records that have been framed since the last chunk, and what surrounds them.

use std::sync::Arc;

use crate::format::error::{excerpt, invalid};
use crate::format::limits::{RECORD_BYTES, RECORD_LINES};
use crate::format::read::chunk::{Context, Frame, Framed, Span};
use crate::format::record::unused::Unused;
use crate::format::{Invalid, Note, ReadOptions};

/// How many things in titles and comments are held against each record.
const MOST_UNUSED: usize = 100;
/// How many titles above the first record are each named.
const MOST_TITLES: usize = 24;

#[derive(Debug, Default)]
pub(super) struct Frames {
    framed: Framed,
    context: Arc<Context>,
    /// How many records the input has given, in this chunk and earlier ones.
    count: u64,
    /// The line of a title that names a rule, while there is no record below it.
    last_rule: Option<u64>,
}

impl Frames {
    /// No records yet, after `count` in the same input.
    pub fn new(options: Arc<ReadOptions>, context: Context, count: u64) -> Self {
        let framed = Framed { options, ..Framed::default() };
        Self { framed, context: Arc::new(context), count, last_rule: None }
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

    pub fn count(&self) -> u64 {
        self.count
    }

    /// The records that wait for a chunk.
    pub fn framed(&self) -> &Framed {
        &self.framed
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
        (self.count, self.last_rule) = (self.count + 1, None);
    }

    /// Adds a record that is over the limits, of which `text` is the start.
    pub fn push_too_long(&mut self, line: u64, text: &str) {
        self.push(Frame::Refused(too_long()), line, &text[..text.floor_char_boundary(200)]);
    }

    /// Makes one record, refused for `why`, of all so far.
    pub fn refuse_all(&mut self, why: Invalid) {
        self.framed.spans.truncate(1);
        self.framed.spans[0].frame = Frame::Refused(why);
    }

    /// Holds any rule that the title or comment on line `number` names against the records to come.
    pub fn check_title(&mut self, number: u64, line: &str) {
        let is_same = |one: &Unused, other: &Unused| match (one, other) {
            (Unused::Word { word, .. }, Unused::Word { word: other, .. }) => word == other,
            _ => one == other,
        };
        for unused in Unused::in_text(line, false, &format!("line {number}"), "title") {
            let known = &self.context.unused;
            if known.len() < MOST_UNUSED
                && !known.iter().any(|known| is_same(known, &unused))
                && !self.options().ignores("title")
            {
                let given = self.options().variant.as_deref().unwrap_or_default().parse();
                let refuses = unused.refusal(&given.unwrap_or_default()).is_some();
                self.last_rule = self.last_rule.or(refuses.then_some(number));
                self.context_mut().unused.push(unused);
            }
        }
    }

    pub fn pass_over_comment(&mut self, number: u64, line: &str) {
        self.check_title(number, line);
        self.note_once("comments", number, line);
    }

    /// Passes over a title. Only those above all the puzzles bear on each, and are each named.
    pub fn pass_over_title(&mut self, number: u64, line: &str) {
        self.check_title(number, line);
        if self.count == 0 && self.context.notes.len() < MOST_TITLES {
            let note = Note::PassedOver(format!("line {number} ({})", excerpt(line)));
            self.context_mut().notes.push(note);
        } else {
            self.note_once("titles", number, line);
        }
    }

    /// Names the first of some `kind` of lines, for all of them.
    pub fn note_once(&mut self, kind: &str, number: u64, line: &str) {
        let is_of_kind = |note: &Note| matches!(note, Note::Aside(what) if what.starts_with(kind));
        if !self.context.notes.iter().any(is_of_kind) {
            let note = Note::Aside(format!("{kind} (line {number}, {})", excerpt(line)));
            self.context_mut().notes.push(note);
        }
    }

    /// Ends the input. A rule below the last record came too late to refuse it, and is one itself.
    pub fn end(&mut self) {
        if let Some(line) = self.last_rule.filter(|_| self.count > 0) {
            self.push(Frame::Line, line, "");
        }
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

pub(super) fn too_long() -> Invalid {
    invalid!(
        "the record is over the limit of {} MB or {RECORD_LINES} lines; is a line end, a bracket, \
         a quote or a title missing?",
        RECORD_BYTES >> 20
    )
}
