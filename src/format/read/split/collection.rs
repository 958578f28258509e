//! The puzzles in a JSON object, which wait for its end: a rule for them all may follow them.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::sync::Arc;

use tempfile::SpooledTempFile;

use super::frames::Frames;
use super::window::READ_BYTES;
use crate::format::read::chunk::{Context, Frame};
use crate::format::read::layout::object;
use crate::format::record::origin::{Slot, Wrapper};
use crate::format::record::parsed::Parsed;
use crate::format::record::unused::Unused;
use crate::format::syntax::json::Json;

/// More than this waits on disk.
const IN_MEMORY: usize = 1 << 20;

/// The wrapper so far, and its records, each after its line, its slot and its length.
#[derive(Debug)]
pub(super) struct Waiting {
    pub wrapper: Wrapper,
    records: BufWriter<SpooledTempFile>,
}

impl Waiting {
    pub fn new() -> Self {
        let records = BufWriter::with_capacity(READ_BYTES, SpooledTempFile::new(IN_MEMORY));
        Self { wrapper: Wrapper::default(), records }
    }

    /// Adds a record on `line`, and the text of the wrapper between it and the record `before`.
    pub fn add(&mut self, before: &str, line: u64, record: &str, is_keyed: bool) -> io::Result<()> {
        let Wrapper { text, slots, counts, .. } = &mut self.wrapper;
        if !before.is_empty() {
            text.push_str(before);
            slots.push((text.len(), is_keyed));
            counts.push(0);
        }
        counts[slots.len() - 1] += 1;
        let head = [line, slots.len() as u64 - 1, record.len() as u64].map(u64::to_le_bytes);
        self.records.write_all(head.as_flattened())?;
        self.records.write_all(record.as_bytes())
    }

    /// Ends the wait with the `rest` of the wrapper, and holds all of that against the records.
    pub fn end(mut self, rest: &str, out: &mut Frames) -> io::Result<Collection> {
        self.wrapper.text.push_str(rest);
        let options = Arc::clone(out.options());
        let mut parsed = Parsed::new(&options);
        let read =
            Json::parse_record(&self.wrapper.text, None, None).and_then(|(wrapper, comments)| {
                comments.iter().for_each(|comment| parsed.check_title("a comment", comment));
                object::read_wrapper(&wrapper, &mut parsed)
            });
        let outer = out.context().clone();
        let context = out.context_mut();
        context.notes.append(&mut parsed.origin.notes);
        context.unused.extend(read.err().map(Unused::Refused).into_iter().chain(parsed.unused));
        let wrapper = Arc::new(Wrapper { rules: parsed.rules, ..self.wrapper });
        let mut records = self.records.into_inner()?;
        records.rewind()?;
        Ok(Collection { records: BufReader::with_capacity(READ_BYTES, records), wrapper, outer })
    }
}

/// Records whose wrapper is known.
#[derive(Debug)]
pub(super) struct Collection {
    records: BufReader<SpooledTempFile>,
    wrapper: Arc<Wrapper>,
    /// The context to go back to after them.
    outer: Context,
}

impl Collection {
    /// Frames a chunk's worth of records, and tells whether there are more.
    pub fn frame(&mut self, out: &mut Frames) -> io::Result<bool> {
        let (mut head, mut text) = ([[0; 8]; 3], Vec::new());
        while !self.records.fill_buf()?.is_empty() {
            if out.framed().text.len() > READ_BYTES {
                return Ok(true);
            }
            self.records.read_exact(head.as_flattened_mut())?;
            let [line, number, length] = head.map(u64::from_le_bytes);
            text.resize(length as usize, 0);
            self.records.read_exact(&mut text)?;
            if out.context().slot.as_ref().is_none_or(|slot| slot.number as u64 != number) {
                let wrapper = Arc::clone(&self.wrapper);
                out.context_mut().slot = Some(Slot { wrapper, number: number as usize });
            }
            out.push(Frame::Json, line, str::from_utf8(&text).map_err(io::Error::other)?);
        }
        *out.context_mut() = std::mem::take(&mut self.outer);
        Ok(false)
    }
}
