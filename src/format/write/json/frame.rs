//! What stands round the puzzles of a JSON file: an array, or the wrapper in which they came.

use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::sync::Arc;

use tempfile::SpooledTempFile;

use super::counts::{Tally, recount};
use super::value::Value;
use crate::format::{Json, Slot, Wrapper};

/// Holds the place of some puzzles while the wrapper is tidied.
const MARK: &str = r#""\u0000puzzles""#;

/// What a wrapper's count may call its puzzles.
const NOUNS: &str = "* puzzle level item record game grid board sudoku killer entry entrie result";
/// More puzzles than this wait on disk.
const IN_MEMORY: usize = 1 << 20;

/// A wrapper that is being written, with puzzles in its slots.
pub(crate) struct Frame {
    wrapper: Arc<Wrapper>,
    /// The text before each slot, and after the last.
    pieces: Vec<String>,
    /// How many of them are written.
    done: usize,
    needs_comma: bool,
    /// How many puzzles each slot has got.
    counts: Vec<u64>,
    /// Where the puzzles wait, a line for each, if the wrapper has a count that depends on them.
    waiting: Option<BufWriter<SpooledTempFile>>,
    /// The wrapper of the latest input that has another.
    other: Option<Arc<Wrapper>>,
    /// Whether a later input had other things round its puzzles.
    pub has_lost_wrapper: bool,
}

impl Frame {
    /// The frame for a first puzzle that stood in `slot`.
    pub fn new(slot: Option<&Slot>) -> io::Result<Self> {
        let wrapper = slot.map_or_else(|| Slot::in_array().wrapper, |it| Arc::clone(&it.wrapper));
        let counts = vec![0; wrapper.slots.len()];
        let when_empty = pieces(&wrapper, &counts)?;
        let has_count = when_empty != pieces(&wrapper, &wrapper.counts)?;
        Ok(Self {
            pieces: when_empty,
            wrapper,
            done: 0,
            needs_comma: false,
            counts,
            waiting: has_count.then(|| BufWriter::new(SpooledTempFile::new(IN_MEMORY))),
            other: None,
            has_lost_wrapper: false,
        })
    }

    /// Writes the `text` of a puzzle that stood in `slot`.
    pub fn push(
        &mut self,
        slot: Option<&Slot>,
        text: &[u8],
        out: &mut impl Write,
    ) -> io::Result<()> {
        let is_keyed = slot.is_some_and(Slot::is_keyed);
        let number = match slot {
            Some(slot)
                if slot.wrapper == self.wrapper
                    && self.counts[slot.number + 1..].iter().all(|&count| count == 0) =>
            {
                slot.number
            }
            _ if !self.wrapper.has_rules_of(slot) => {
                return Err(refusal("the inputs state different rules round their puzzles"));
            }
            _ if matches!(self.wrapper.slots[..], [(_, keyed)] if keyed == is_keyed)
                && slot.is_none_or(|slot| slot.wrapper.slots.len() == 1) =>
            {
                // Their counts may differ, as those are made anew.
                let other = slot.map(|slot| &slot.wrapper).filter(|it| it.text != "[]");
                if let Some(other) = other.filter(|&it| self.other.as_ref() != Some(it)) {
                    self.has_lost_wrapper |= pieces(other, &[0])? != pieces(&self.wrapper, &[0])?;
                    self.other = Some(Arc::clone(other));
                }
                0
            }
            _ => return Err(refusal("the inputs group their puzzles in ways that do not merge")),
        };
        self.counts[number] += 1;
        let text = if is_keyed { &text[1..text.len() - 1] } else { text };
        match &mut self.waiting {
            Some(waiting) => waiting.write_all(text).and_then(|()| waiting.write_all(b"\n")),
            None => self.write(number, text, out),
        }
    }

    fn write(&mut self, slot: usize, text: &[u8], out: &mut impl Write) -> io::Result<()> {
        self.write_pieces(slot + 1, out)?;
        out.write_all(if self.needs_comma { b",\n" } else { b"\n" })?;
        self.needs_comma = true;
        out.write_all(text)
    }

    pub fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
        if let Some(waiting) = self.waiting.take() {
            self.pieces = pieces(&self.wrapper, &self.counts)?;
            let mut waiting = waiting.into_inner()?;
            waiting.rewind()?;
            let counts = self.counts.clone().into_iter().enumerate();
            let slots = counts.flat_map(|(slot, count)| (0..count).map(move |_| slot));
            for (slot, text) in slots.zip(BufReader::new(waiting).split(b'\n')) {
                self.write(slot, &text?, out)?;
            }
        }
        self.write_pieces(self.pieces.len(), out)?;
        out.write_all(b"\n")
    }

    fn write_pieces(&mut self, count: usize, out: &mut impl Write) -> io::Result<()> {
        for piece in self.pieces[self.done..count].iter().filter(|piece| !piece.is_empty()) {
            let gap = match self.needs_comma {
                true if piece.starts_with([']', '}']) => "\n",
                true => ",\n",
                false => "",
            };
            write!(out, "{gap}{piece}")?;
            self.needs_comma = !piece.ends_with(['[', '{']);
        }
        self.done = count;
        Ok(())
    }
}

/// The wrapper as strict JSON for slots with these `counts` of puzzles, cut at the slots, without
/// the commas beside them.
fn pieces(wrapper: &Wrapper, counts: &[u64]) -> io::Result<Vec<String>> {
    let cut = || {
        let (mut marked, mut from) = (String::new(), 0);
        for &(at, is_keyed) in &wrapper.slots {
            marked.extend([wrapper.text.get(from..at)?, MARK, if is_keyed { ":0," } else { "," }]);
            from = at;
        }
        marked += wrapper.text.get(from..)?;
        let mut value = Value::of(&Json::parse(&marked).ok()?);
        let slots: Vec<_> = wrapper.counts.iter().copied().zip(counts.iter().copied()).collect();
        (slots_in(&value) == slots.len()).then(|| recount_puzzles(&mut value, &slots, &[]))?;
        let trimmed = |piece: &str| piece.trim_start_matches(":0").trim_matches(',').to_owned();
        Some(value.json().to_string().split(MARK).map(trimmed).collect())
    };
    cut().ok_or_else(|| refusal("the JSON round the puzzles is broken"))
}

fn slots_in(value: &Value) -> usize {
    value.json().to_string().matches(MARK).count()
}

/// Brings the counts in `value` up to date. It holds `slots`, each with its old and its new number
/// of puzzles. A part that holds none may count those of the part around it, which are `outer`.
fn recount_puzzles(value: &mut Value, slots: &[(u64, u64)], outer: &[Tally]) {
    let tally = |nouns: &str, slots: &[(u64, u64)]| {
        let (old, new) = slots.iter().fold((0, 0), |sum, slot| (sum.0 + slot.0, sum.1 + slot.1));
        Tally { nouns: nouns.to_owned(), old, new }
    };
    let mut rest = slots;
    let mut parts = Vec::new();
    for (key, part) in value.parts() {
        let is_slot = Value::text(key).json().to_string() == MARK;
        let held = rest.split_off(..slots_in(part) + usize::from(is_slot)).unwrap_or_default();
        parts.push((key, part, held));
    }
    let mut tallies = if slots.is_empty() { outer.to_vec() } else { vec![tally(NOUNS, slots)] };
    let lists = parts.iter().filter(|(key, _, held)| !key.is_empty() && !held.is_empty());
    tallies.extend(lists.map(|(key, _, held)| tally("", held).named(key)));
    parts.into_iter().for_each(|(_, part, held)| recount_puzzles(part, held, &tallies));
    recount(value, &tallies);
}

fn refusal(why: &str) -> io::Error {
    io::Error::other(format!("cannot keep the shape of the JSON: {why}; `--to jsonl` needs none"))
}
