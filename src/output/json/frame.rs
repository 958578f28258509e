//! What stands round the puzzles of a JSON file: an array, or the wrapper in which they came.

use std::io::{self, Write};
use std::sync::Arc;

use super::value::Value;
use crate::format::{Json, Slot, Wrapper};

/// Holds the place of some puzzles while the wrapper is tidied.
const MARK: &str = r#""\u0000puzzles""#;

/// A wrapper that is being written, with puzzles in its slots.
pub(in crate::output) struct Frame {
    wrapper: Arc<Wrapper>,
    /// The text before each slot, and after the last.
    pieces: Vec<String>,
    /// How many of them are written.
    done: usize,
    needs_comma: bool,
    /// Whether a later input had other things round its puzzles.
    pub has_lost_wrapper: bool,
}

impl Frame {
    /// The frame for a first puzzle that stood in `slot`.
    pub fn new(slot: Option<&Slot>) -> io::Result<Self> {
        let wrapper = slot.map_or_else(|| Slot::in_array().wrapper, |it| Arc::clone(&it.wrapper));
        let pieces =
            pieces(&wrapper).ok_or_else(|| refusal("the JSON round the puzzles is broken"))?;
        Ok(Self { wrapper, pieces, done: 0, needs_comma: false, has_lost_wrapper: false })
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
            Some(slot) if slot.wrapper == self.wrapper && slot.number + 1 >= self.done => {
                slot.number
            }
            _ if !self.wrapper.has_rules_of(slot) => {
                return Err(refusal("the inputs state different rules round their puzzles"));
            }
            _ if matches!(self.wrapper.slots[..], [(_, keyed)] if keyed == is_keyed)
                && slot.is_none_or(|slot| slot.wrapper.slots.len() == 1) =>
            {
                self.has_lost_wrapper |= slot.is_some_and(|slot| slot.wrapper.text != "[]");
                0
            }
            _ => return Err(refusal("the inputs group their puzzles in ways that do not merge")),
        };
        self.write_pieces(number + 1, out)?;
        let text = if is_keyed { &text[1..text.len() - 1] } else { text };
        out.write_all(if self.needs_comma { b",\n" } else { b"\n" })?;
        self.needs_comma = true;
        out.write_all(text)
    }

    pub fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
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

/// The wrapper as strict JSON, cut at its slots, without the commas beside them.
fn pieces(wrapper: &Wrapper) -> Option<Vec<String>> {
    let (mut marked, mut from) = (String::new(), 0);
    for &(at, is_keyed) in &wrapper.slots {
        marked.extend([wrapper.text.get(from..at)?, MARK, if is_keyed { ":0," } else { "," }]);
        from = at;
    }
    marked += wrapper.text.get(from..)?;
    let strict = Value::of(&Json::parse(&marked).ok()?).json().to_string();
    let trimmed = |piece: &str| piece.trim_start_matches(":0").trim_matches(',').to_owned();
    let pieces: Vec<String> = strict.split(MARK).map(trimmed).collect();
    (pieces.len() == wrapper.slots.len() + 1).then_some(pieces)
}

fn refusal(why: &str) -> io::Error {
    io::Error::other(format!("cannot keep the shape of the JSON: {why}; `--to jsonl` needs none"))
}
